#pragma once

#include "core/formats/map_read_context.h"
#include "core/tilemap/map_json.h"

// The elements that Tiled maps, tilesets and templates share.
namespace warren {

/// The JSON keys that select an object shape other than a rectangle.
inline constexpr std::array<std::pair<const char*, ObjectShape>, 6> objectShapeKeys{
    {{"ellipse", ObjectShape::Ellipse},
     {"capsule", ObjectShape::Capsule},
     {"point", ObjectShape::Point},
     {"polygon", ObjectShape::Polygon},
     {"polyline", ObjectShape::Polyline},
     {"text", ObjectShape::Text}}};

/// Returns Bool, Integer, Float or String.
FieldType inferFieldType(const map_json::Json& value);
const char* getTiledTypeName(FieldType type);
std::vector<MapField> parseTiledFields(const map_json::Json& parent);
/// Tiled 1.9 uses the key "class"; all other versions use "type".
std::string getTiledClass(const map_json::Json& parent);

/// The columns and rows of whole tiles in the image of `tileset`.
inline Int2 countFullTiles(const Tileset& tileset) {
    return glm::max((tileset.imageSize - tileset.margin + tileset.spacing) / (tileset.tileSize + tileset.spacing), 0);
}

/// `entry` is an embedded tileset, or a reference to a tileset file, in a map or template.
TilesetRef readTiledTileset(const map_json::Json& entry, Int2 gridSize, MapReadContext& context);

} // namespace warren
