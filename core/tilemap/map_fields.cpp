#include "core/tilemap/map_fields.h"

#include "core/base/name_matching.h"
#include "core/io/file_links.h"
#include "core/reflection/json_writing.h"
#include "core/tilemap/map_json.h"

#include <algorithm>
#include <format>

namespace warren {

std::string formatFieldJson(const MapField& field, const std::filesystem::path& directory) {
    if (field.type == FieldType::Class || field.type == FieldType::Array) {
        const bool isClass = field.type == FieldType::Class;
        std::string text;
        for (const MapField& item : field.items)
            text += (text.empty() ? "" : ",") + (isClass ? toJsonString(item.name) + ":" : "") +
                    formatFieldJson(item, directory);
        return isClass ? "{" + text + "}" : "[" + text + "]";
    }
    if (!field.value)
        return "null";
    switch (field.type) {
    case FieldType::Integer:
    case FieldType::Float:
    case FieldType::Bool:
        return *field.value;
    case FieldType::Cell:
        return std::format("[{},{}]", field.cell.x, field.cell.y);
    case FieldType::File:
        return toJsonString(makeRelativeLink(pathFromUtf8(*field.value), directory));
    default:
        return toJsonString(*field.value);
    }
}

JsonText toPropertyValue(const MapField& field, const std::filesystem::path& directory) {
    return {map_json::dumpJson(map_json::Json::parse(formatFieldJson(field, directory)))};
}

MapField toMapField(const std::string& name, const JsonText& value) {
    const map_json::Json json = map_json::Json::parse(value.text);
    const FieldType type = json.is_boolean()          ? FieldType::Bool
                           : json.is_number_integer() ? FieldType::Integer
                           : json.is_number()         ? FieldType::Float
                                                      : FieldType::String;
    return {name, type, json.is_string() ? json.get<std::string>() : value.text};
}

void addFieldIfAbsent(std::vector<MapField>& fields, const MapField& field) {
    if (!std::ranges::contains(fields, field.name, &MapField::name))
        fields.push_back(field);
}

const MapField* findField(const std::vector<MapField>& fields, std::string_view name) {
    for (const MapField& field : fields)
        if (field.value && equalsIgnoringCase(field.name, name))
            return &field;
    return nullptr;
}

} // namespace warren
