#pragma once

#include "core/tilemap/map_limits.h"
#include "core/tilemap/tile_map.h"

#include <nlohmann/json.hpp>

// JSON accessors for Tiled and LDtk documents. A missing or null key gives the default value; a wrong type or an
// out-of-range number throws MapFormatError.
namespace warren::map_json {

using Json = nlohmann::json;

const Json& getMember(const Json& object, const char* key);
const Json::array_t& getArray(const Json& object, const char* key);
std::string getString(const Json& object, const char* key);
bool getBool(const Json& object, const char* key, bool defaultValue = false);
double toDouble(const Json& value, const char* key, double min, double max);
double getDouble(const Json& object, const char* key, double defaultValue = 0, double min = -limits::mapCoordinate,
                 double max = limits::mapCoordinate);
int getInt(const Json& object, const char* key, int defaultValue = 0, int min = -limits::mapCoordinate,
           int max = limits::mapCoordinate);
/// Reads an array of two numbers.
Real2 getReal2(const Json& object, const char* key);

/// Compact serialisation that replaces invalid UTF-8.
std::string dumpJson(const Json& value);
/// Serialises `object` without `keys`. Returns an empty string if no member remains.
std::string dumpJsonWithout(const Json& object, std::initializer_list<std::string_view> keys);
/// Parses the output of dumpJson or dumpJsonWithout; empty `text` gives an empty object.
Json parseExtras(const std::string& text);

} // namespace warren::map_json
