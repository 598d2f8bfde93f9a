#include "core/project/project_schema.h"

#include "core/base/strings.h"
#include "core/model/project.h"
#include "core/reflection/json_writing.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <ranges>

namespace warren {
namespace {

using Schema = nlohmann::ordered_json;
using Kind = TypeDescriptor::Kind;

/// Returns each record descriptor of a project once, in breadth-first order.
std::vector<const TypeDescriptor*> listRecordDescriptors() {
    std::vector<const TypeDescriptor*> records{&getProjectDescriptor()};
    for (std::size_t index = 0; index < records.size(); ++index) {
        for (const FieldDescriptor& field : records[index]->fields) {
            const TypeDescriptor* descriptor = field.type;
            while (descriptor->elementType)
                descriptor = descriptor->elementType;
            if (descriptor->kind == Kind::Record &&
                !std::ranges::contains(records, descriptor->name, &TypeDescriptor::name))
                records.push_back(descriptor);
        }
    }
    return records;
}

std::string getAnchor(const TypeDescriptor& record) {
    std::string anchor(record.name);
    std::ranges::replace(anchor, ' ', '-');
    return anchor;
}

std::string joinNames(const std::vector<std::string_view>& names, std::string_view separator) {
    return {std::from_range, names | std::views::join_with(separator)};
}

std::string getDefaultJson(const TypeDescriptor& record, const FieldDescriptor& field) {
    return writeJsonValue(*field.type, field.getValue(record.defaults));
}

Schema buildSchema(const TypeDescriptor& descriptor, const FieldDescriptor& field) {
    const auto buildElement = [&] { return buildSchema(*descriptor.elementType, field); };
    switch (descriptor.kind) {
    case Kind::Boolean:
        return {{"type", "boolean"}};
    case Kind::Integer:
    case Kind::Number:
        return {{"type", descriptor.kind == Kind::Integer ? "integer" : "number"},
                {"minimum", field.minimum},
                {"maximum", field.maximum}};
    case Kind::Enum:
        return {{"enum", descriptor.enumNames}};
    case Kind::String:
        return {{"type", Schema::array({"string", "integer"})}};
    case Kind::Json:
        return Schema::object();
    case Kind::Optional:
        return {{"anyOf", Schema::array({buildElement(), {{"type", "null"}}})}};
    case Kind::Tuple: {
        Schema itemSchema = buildElement();
        if (descriptor.allowsNullMax)
            itemSchema["type"] = Schema::array({itemSchema["type"], "null"});
        const std::size_t count = descriptor.componentNames.size();
        return {{"type", "array"}, {"items", itemSchema}, {"minItems", count}, {"maxItems", count}};
    }
    case Kind::Array:
        return {{"type", "array"}, {"items", buildElement()}, {"maxItems", field.maxItems}};
    case Kind::Map:
        return {{"type", "object"}, {"additionalProperties", buildElement()}};
    case Kind::PerDifficulty:
        return {
            {"anyOf", Schema::array({buildElement(), {{"type", "object"}, {"additionalProperties", buildElement()}}})}};
    default:
        return {{"$ref", "#/$defs/" + getAnchor(descriptor)}};
    }
}

std::string formatTypeDescription(const TypeDescriptor& descriptor, const FieldDescriptor& field) {
    const auto formatElement = [&] { return formatTypeDescription(*descriptor.elementType, field); };
    switch (descriptor.kind) {
    case Kind::Boolean:
        return "true or false";
    case Kind::Integer:
    case Kind::Number: {
        const bool hasRange = field.minimum != FieldDescriptor{}.minimum || field.maximum != FieldDescriptor{}.maximum;
        const std::string maximum = field.maximum >= 1e6 ? "" : " to " + formatNumber(field.maximum);
        const std::string range = hasRange ? " from " + formatNumber(field.minimum) + maximum : "";
        const std::string unit = field.unit.empty() ? "" : std::format(" ({})", field.unit);
        return (descriptor.kind == Kind::Integer ? "whole number" : "number") + range + unit;
    }
    case Kind::Enum:
        return "`" + joinNames(descriptor.enumNames, "`, `") + "`";
    case Kind::String:
        return "text";
    case Kind::Json:
        return "any JSON";
    case Kind::Optional:
        return formatElement() + ", or null";
    case Kind::Tuple:
        return std::format("`[{}]`, each a {}{}", joinNames(descriptor.componentNames, ", "), formatElement(),
                           descriptor.allowsNullMax ? "; max may be null" : "");
    case Kind::Array:
        return "list of " + formatElement();
    case Kind::Map:
        return "map from name to " + formatElement();
    case Kind::PerDifficulty:
        return formatElement() + "; may be by difficulty";
    default:
        return std::format("[{}](#{})", descriptor.name, getAnchor(descriptor));
    }
}

} // namespace

std::string generateProjectSchema() {
    Schema schema{{"$schema", "https://json-schema.org/draft/2020-12/schema"},
                  {"title", "Warren project"},
                  {"$ref", "#/$defs/project"}};
    for (const TypeDescriptor* record : listRecordDescriptors()) {
        Schema& definition = schema["$defs"][getAnchor(*record)] = {
            {"type", "object"}, {"properties", Schema::object()}, {"required", Schema::array()}};
        for (const FieldDescriptor& field : record->fields) {
            Schema& property = definition["properties"][std::string(field.key)] = buildSchema(*field.type, field);
            property["description"] = field.help;
            if (field.required)
                definition["required"].push_back(field.key);
            else
                property["default"] = Schema::parse(getDefaultJson(*record, field));
        }
    }
    return schema.dump(1) + "\n";
}

std::string generateProjectReference() {
    std::string page = "# Project reference\n\nEvery key of a `.warren` file. [The project file](project-file.md) "
                       "explains the format as a whole.\n"
                       "`./dev reference` writes this page.\n";
    for (const TypeDescriptor* record : listRecordDescriptors()) {
        page += std::format("\n## {}{}\n\n| Key | Holds | Default | Meaning |\n|---|---|---|---|\n",
                            static_cast<char>(std::toupper(record->name.front())), record->name.substr(1));
        for (const FieldDescriptor& field : record->fields)
            page += std::format("| `{}` | {} | {} | {}{} |\n", field.key, formatTypeDescription(*field.type, field),
                                field.required ? "required" : "`" + getDefaultJson(*record, field) + "`", field.help,
                                field.conditionKey.empty()
                                    ? ""
                                    : std::format(" For `{}` {}.", field.conditionKey, field.conditionValues));
    }
    return page;
}

} // namespace warren
