#pragma once

#include "core/formats/map_read_context.h"
#include "core/formats/output_files.h"
#include "core/tilemap/map_json.h"

// Tiled's XML and JSON formats are equivalent, so files of every version and syntax are normalised to a JSON form. It
// keeps two XML features: a layer's "data" may be a CSV string, and a class value is an array of typed properties.
namespace warren {

/// Converts a map, tileset or template to the JSON form. Throws MapFormatError.
map_json::Json parseTiledXml(std::string_view text);
/// Detects XML or JSON from the content. Throws MapFormatError or InputError.
map_json::Json parseMapDocument(const std::filesystem::path& file, MapReadContext& context);

/// Migrates `document` to the current structure and makes its paths absolute. Throws unless it has this `type`.
map_json::Json normalizeTiledDocument(map_json::Json document, const std::filesystem::path& file,
                                      std::string_view type);

inline map_json::Json readTiledFile(const std::filesystem::path& file, std::string_view type, MapReadContext& context) {
    return normalizeTiledDocument(parseMapDocument(file, context), file, type);
}

/// Applies `rewrite` to each file path in a Tiled document.
void rewriteTiledPaths(map_json::Json& value, const std::function<std::string(const std::string&)>& rewrite);

/// Serialises `map` as JSON if `path` ends in .tmj, otherwise as XML.
OutputFile makeTiledOutput(const std::filesystem::path& path, map_json::Json map);

} // namespace warren
