#pragma once

#include "core/base/value_types.h"
#include "core/tilemap/tile_map.h"

namespace warren {

/// Returns the value of `field` as JSON, with file paths relative to `directory`.
std::string formatFieldJson(const MapField& field, const std::filesystem::path& directory);

JsonText toPropertyValue(const MapField& field, const std::filesystem::path& directory);

/// Converts a custom property, inferring the field type from its JSON `value`.
MapField toMapField(const std::string& name, const JsonText& value);

inline MapField makeStringMapField(std::string name, std::string text) {
    return {std::move(name), FieldType::String, std::move(text)};
}
inline MapField makeIntMapField(std::string name, int value) {
    return {std::move(name), FieldType::Integer, std::to_string(value)};
}
inline MapField makeBoolMapField(std::string name, bool value) {
    return {std::move(name), FieldType::Bool, value ? "true" : "false"};
}

/// Appends `field` unless `fields` contains one with the same name.
void addFieldIfAbsent(std::vector<MapField>& fields, const MapField& field);

/// Case-insensitive. Returns null if no field with `name` has a value.
const MapField* findField(const std::vector<MapField>& fields, std::string_view name);

} // namespace warren
