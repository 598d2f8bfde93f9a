#include "core/tilemap/map_json.h"

#include "core/base/strings.h"

#include <algorithm>

namespace warren::map_json {

const Json& getMember(const Json& object, const char* key) {
    static const Json nullValue;
    if (!object.is_object() && !object.is_null())
        throw MapFormatError{
            std::format("expected an object with the key \"{}\", but found a {}", key, object.type_name())};
    const auto found = object.find(key);
    return found == object.end() ? nullValue : *found;
}

const Json::array_t& getArray(const Json& object, const char* key) {
    static const Json::array_t emptyArray;
    const Json& value = getMember(object, key);
    if (!value.is_array() && !value.is_null())
        throw MapFormatError{std::format("\"{}\" must be an array", key)};
    return value.is_null() ? emptyArray : value.get_ref<const Json::array_t&>();
}

std::string getString(const Json& object, const char* key) {
    const Json& value = getMember(object, key);
    if (!value.is_string() && !value.is_null())
        throw MapFormatError{std::format("\"{}\" must be a string", key)};
    return value.is_null() ? std::string() : value.get<std::string>();
}

bool getBool(const Json& object, const char* key, bool defaultValue) {
    const Json& value = getMember(object, key);
    if (value == 0 || value == 1)
        return value == 1;
    if (!value.is_boolean() && !value.is_null())
        throw MapFormatError{std::format("\"{}\" must be true or false", key)};
    return value.is_null() ? defaultValue : value.get<bool>();
}

double toDouble(const Json& value, const char* key, double min, double max) {
    if (!value.is_number() || !(value.get<double>() >= min && value.get<double>() <= max))
        throw MapFormatError{std::format("\"{}\" must be a number from {} to {}, not {}", key, formatNumber(min),
                                         formatNumber(max),
                                         value.is_primitive() ? dumpJson(value).substr(0, 40) : value.type_name())};
    return value.get<double>();
}

double getDouble(const Json& object, const char* key, double defaultValue, double min, double max) {
    const Json& value = getMember(object, key);
    return value.is_null() ? defaultValue : toDouble(value, key, min, max);
}

int getInt(const Json& object, const char* key, int defaultValue, int min, int max) {
    return static_cast<int>(getDouble(object, key, defaultValue, min, max));
}

Real2 getReal2(const Json& object, const char* key) {
    const Json::array_t& pair = getArray(object, key);
    if (pair.size() != 2)
        throw MapFormatError{std::format("\"{}\" must be an array of two numbers", key)};
    return {toDouble(pair[0], key, -limits::mapCoordinate, limits::mapCoordinate),
            toDouble(pair[1], key, -limits::mapCoordinate, limits::mapCoordinate)};
}

std::string dumpJson(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string dumpJsonWithout(const Json& object, std::initializer_list<std::string_view> keys) {
    Json filtered = Json::object();
    for (const auto& [key, value] : object.items())
        if (!std::ranges::contains(keys, key))
            filtered[key] = value;
    return filtered.empty() ? std::string() : dumpJson(filtered);
}

Json parseExtras(const std::string& text) {
    return text.empty() ? Json::object() : Json::parse(text);
}

} // namespace warren::map_json
