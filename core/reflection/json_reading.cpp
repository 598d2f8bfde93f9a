#include "core/reflection/json_reading.h"

#include "core/base/strings.h"
#include "core/reflection/json_parsing.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace warren {
namespace {

using Json = nlohmann::json;
using Kind = TypeDescriptor::Kind;

[[noreturn]] void throwUnexpectedValue(const Json& actual, std::string_view expected) {
    const bool isLongString = actual.is_string() && actual.get_ref<const std::string&>().size() > 60;
    const std::string description = actual.is_array()    ? std::format("a list of {}", actual.size())
                                    : actual.is_object() ? "an object"
                                    : isLongString       ? "a long string"
                                                         : actual.dump();
    throw ValueError{{}, std::format("expected {}, but found {}", expected, description)};
}

void deserializeValue(const Json& json, const TypeDescriptor& type, const FieldDescriptor& field, void* value);

/// Builds the error path during stack unwinding, so that reading a valid file allocates no paths.
template <class Segment>
void deserializeChild(const Segment& segment, const Json& json, const TypeDescriptor& type,
                      const FieldDescriptor& field, void* value) {
    try {
        deserializeValue(json, type, field, value);
    } catch (ValueError& error) {
        error.path.segments.insert(error.path.segments.begin(), std::format("{}", segment));
        throw;
    }
}

double deserializeNumber(const Json& json, const FieldDescriptor& field, bool isInteger) {
    const char* typeName = isInteger ? "an integer" : "a number";
    if (!json.is_number() || (isInteger && std::floor(json.get<double>()) != json.get<double>()))
        throwUnexpectedValue(json, typeName);
    const auto number = json.get<double>();
    if (number >= field.minimum && number <= field.maximum)
        return number;
    const std::string minimum = formatNumber(field.minimum);
    if (number < field.minimum && field.maximum > 1e12)
        throwUnexpectedValue(json, std::format("{} of {} or more", typeName, minimum));
    throwUnexpectedValue(json, std::format("{} from {} to {}", typeName, minimum, formatNumber(field.maximum)));
}

double deserializeEnum(const Json& json, const TypeDescriptor& type) {
    std::vector<std::string> names;
    for (const std::string_view name : type.enumNames) {
        if (json.is_string() && json.get_ref<const std::string&>() == name)
            return static_cast<double>(names.size());
        names.emplace_back(name);
    }
    throwUnexpectedValue(json, formatList(names, "or"));
}

std::string deserializeString(const Json& json, const FieldDescriptor& field) {
    // Accepts an integer as a string, because users write the node id "3" as 3.
    if (!json.is_string() && !json.is_number_integer())
        throwUnexpectedValue(json, "a string");
    std::string text = json.is_string() ? json.get<std::string>() : json.dump();
    if (field.usage == StringUsage::Id && text.empty())
        throwUnexpectedValue(json, "a name");
    const bool isHexColour =
        text.size() == 7 && text[0] == '#' && text.find_first_not_of("0123456789abcdefABCDEF", 1) == std::string::npos;
    if (field.usage == StringUsage::Colour && !text.empty() && !isHexColour)
        throwUnexpectedValue(json, "a colour such as \"#ffa040\"");
    return text;
}

void deserializeTuple(const Json& json, const TypeDescriptor& type, const FieldDescriptor& field, void* value) {
    if (!json.is_array() || json.size() != type.componentNames.size())
        throwUnexpectedValue(json, std::format("a list of {} numbers", type.componentNames.size()));
    const TypeDescriptor& componentType = *type.elementType;
    for (std::size_t index = 0; index < json.size(); ++index) {
        if (type.allowsNullMax && index == 1 && json[index].is_null())
            componentType.setNumber(type.editItem(value, index), unlimited);
        else
            deserializeChild(index, json[index], componentType, field, type.editItem(value, index));
    }
    if (type.isInterval &&
        componentType.getNumber(type.getItem(value, 0)) > componentType.getNumber(type.getItem(value, 1)))
        throw ValueError{{}, std::format("the minimum, {}, is above the maximum, {}", json[0].dump(), json[1].dump())};
}

void checkItemCount(const Json& json, const FieldDescriptor& field) {
    if (json.size() > field.maxItems)
        throw ValueError{{}, std::format("it has {} items, and the limit is {}", json.size(), field.maxItems)};
}

void deserializeArray(const Json& json, const TypeDescriptor& type, const FieldDescriptor& field, void* value) {
    if (!json.is_array())
        throwUnexpectedValue(json, "a list in [ ]");
    checkItemCount(json, field);
    type.reset(value);
    type.resize(value, json.size());
    for (std::size_t index = 0; index < json.size(); ++index)
        deserializeChild(index, json[index], *type.elementType, field, type.editItem(value, index));
}

void deserializeMap(const Json& json, const TypeDescriptor& type, const FieldDescriptor& field, void* value) {
    type.reset(value);
    if (type.kind == Kind::PerDifficulty && !json.is_object())
        return deserializeValue(json, *type.elementType, field, type.editEntry(value, defaultDifficultyKey));
    if (!json.is_object())
        throwUnexpectedValue(json, "an object in { }");
    checkItemCount(json, field);
    type.eraseEntry(value, defaultDifficultyKey);
    for (const auto& [key, entry] : json.get_ref<const Json::object_t&>())
        deserializeChild(key, entry, *type.elementType, field, type.editEntry(value, key));
}

void storeNestedUnknownKeys(const Json& items, const FieldDescriptor& field, Properties& unknownKeys) {
    const TypeDescriptor& type = *field.type->elementType;
    for (std::size_t index = 0; index < items.size(); ++index)
        if (items[index].size() > type.fields.size())
            for (const auto& [key, json] : items[index].get_ref<const Json::object_t&>())
                if (!type.findField(key))
                    unknownKeys[makeNestedKey(field.key, index, key)] = {json.dump()};
}

void deserializeRecord(const Json& json, const TypeDescriptor& type, void* value) {
    if (!json.is_object())
        throwUnexpectedValue(json, std::format("a {} in {{ }}", type.name));
    const auto& members = json.get_ref<const Json::object_t&>();
    const int maxFormat = type.formatVersion;
    if (maxFormat && json.contains("format") && json["format"].is_number() && json["format"] > maxFormat)
        throw ValueError{PropertyPath{} / "format",
                         std::format("this project has format {}, and this version of Warren reads up to "
                                     "format {}; use a newer Warren",
                                     json["format"].dump(), maxFormat)};

    void* record = type.editRecord(value);
    std::size_t knownKeyCount = 0;
    for (const FieldDescriptor& field : type.fields) {
        const auto member = members.find(field.key);
        if (member != members.end() && !type.isSelectedForKey(field, record))
            continue;
        knownKeyCount += member != members.end() ? 1 : 0;
        if (member != members.end() && (!member->second.is_null() || field.required)) {
            deserializeChild(field.key, member->second, *field.type, field, field.accessor(record));
            if (field.type->usesNestedUnknownKeys())
                storeNestedUnknownKeys(member->second, field, *type.getUnknownKeys(record));
        } else if (field.required) {
            throw ValueError{{}, std::format("this {} has no \"{}\"", type.name, field.key)};
        }
    }
    if (type.getUnknownKeys && knownKeyCount < members.size())
        for (const auto& [key, entry] : members)
            if (!type.findField(key))
                (*type.getUnknownKeys(record))[key] = {entry.dump()};
    if (type.finalize)
        type.finalize(record);
}

void deserializeValue(const Json& json, const TypeDescriptor& type, const FieldDescriptor& field, void* value) {
    switch (type.kind) {
    case Kind::Boolean:
        if (!json.is_boolean())
            throwUnexpectedValue(json, "true or false");
        return type.setNumber(value, json.get<bool>() ? 1 : 0);
    case Kind::Integer:
    case Kind::Number:
        return type.setNumber(value, deserializeNumber(json, field, type.kind == Kind::Integer));
    case Kind::Enum:
        return type.setNumber(value, deserializeEnum(json, type));
    case Kind::String:
        *static_cast<std::string*>(value) = deserializeString(json, field);
        return;
    case Kind::Json:
        static_cast<JsonText*>(value)->text = json.dump();
        return;
    case Kind::Optional:
        type.resize(value, json.is_null() ? 0 : 1);
        if (!json.is_null())
            deserializeValue(json, *type.elementType, field, type.editItem(value, 0));
        return;
    case Kind::Tuple:
        return deserializeTuple(json, type, field, value);
    case Kind::Array:
        return deserializeArray(json, type, field, value);
    case Kind::Map:
    case Kind::PerDifficulty:
        return deserializeMap(json, type, field, value);
    case Kind::Record:
        return deserializeRecord(json, type, value);
    }
}

} // namespace

void readJsonValue(std::string_view text, std::string_view fileName, const TypeDescriptor& type,
                   const FieldDescriptor* field, void* value) {
    const Json json = parseJson(text, fileName);
    type.reset(value);
    deserializeValue(json, type, field ? *field : FieldDescriptor{}, value);
}

} // namespace warren
