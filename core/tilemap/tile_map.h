#pragma once

#include "core/geometry/aabb.h"
#include "core/io/image.h"

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

// Data model shared by Tiled maps and LDtk levels. Positions are in pixels, with y pointing down.
namespace warren {

struct AutoRules;

/// An image file, decoded on first use, or a generated image.
class MapImage {
public:
    MapImage(std::filesystem::path path, std::string bytes) : path_(std::move(path)), bytes_(std::move(bytes)) {}
    explicit MapImage(Image image) : image_(std::move(image)) {}

    /// Empty for a generated image.
    const std::filesystem::path& getPath() const { return path_; }
    const std::string& getBytes() const { return bytes_; }
    /// Has zero size if the file is missing or invalid.
    const Image& getDecodedImage() const;

private:
    std::filesystem::path path_;
    std::string bytes_;
    mutable std::once_flag decodeOnce_;
    mutable Image image_;
};

using MapImageRef = std::shared_ptr<const MapImage>;

enum class FieldType : std::uint8_t { String, Integer, Float, Bool, Colour, File, Enum, Reference, Cell, Class, Array };

struct MapField {
    std::string name;
    FieldType type = FieldType::String;
    /// Numbers and booleans use JSON syntax, a file is an absolute path, and a reference is an object key.
    std::optional<std::string> value;
    /// The name of its enum or class.
    std::string typeName;
    /// Class members or array items.
    std::vector<MapField> items;
    Int2 cell{0};
    /// The field's original LDtk JSON.
    std::string ldtkJson;
};

struct Tileset {
    struct Entry {
        std::string className;
        /// The class name and the names of the properties that are true.
        std::vector<std::string> labels;
        /// Inherited by the objects that use this tile.
        std::vector<MapField> fields;
        bool hasCollisionShape = false;
        /// In an image collection, the tile is the rectangle at `origin` of `size` in `image`.
        MapImageRef image;
        Int2 origin{0};
        Int2 size{0};
    };

    std::string name;
    /// Tilesets of different maps with equal `deduplicationKey` are the same tileset.
    std::string deduplicationKey;
    Int2 tileSize{16};
    /// If set, overrides the size at which every tile is drawn.
    std::optional<Int2> renderSize;
    Int2 offset{0};
    int margin = 0;
    int spacing = 0;
    int columnCount = 0;
    int tileCount = 0;
    MapImageRef image;
    Int2 imageSize{0};
    std::string transparentColour;
    std::map<int, Entry> entries;
    /// Anchor point of tile objects, as a fraction of the tile size.
    Real2 pivot{0, 1};

    /// Tiled: the path of an external tileset, or the JSON of an embedded one with absolute paths.
    std::filesystem::path file;
    std::string embeddedJson;
    /// LDtk: '1' for each opaque tile.
    std::string opaqueMask;
    int uid = -1;

    Int2 getTileSize(int tileId) const;
    Int2 getTileOrigin(int tileId) const;
};

using TilesetRef = std::shared_ptr<const Tileset>;

/// Creates a tileset from an `image` of tiles with no margin or spacing.
std::shared_ptr<Tileset> makeTileset(std::string name, Image image, Int2 tileSize);

/// The diagonal flip is applied first.
enum TileFlip : std::uint8_t { FlipX = 1, FlipY = 2, FlipDiagonal = 4 };

struct MapTile {
    /// Owned by the map.
    const Tileset* tileset = nullptr;
    int id = 0;
    std::uint8_t flips = 0;
    std::uint8_t alpha = 255;
    /// Top left corner, in pixels.
    Int2 position{0};
    /// The owning layer cell, shared by all tiles of a stamp.
    Int2 cell{0};
    /// Uid of the auto-layer rule that generated the tile, or -1.
    int ruleUid = -1;

    Int2 getSize() const;
};

enum class ObjectShape : std::uint8_t { Rectangle, Ellipse, Capsule, Point, Polygon, Polyline, Text };

struct MapObject {
    /// Unique in its map.
    std::string key;
    std::string name;
    std::string type;
    ObjectShape shape = ObjectShape::Rectangle;
    /// Pivot position. `rotation` is clockwise about it, in degrees.
    Real2 position{0};
    Real2 size{0};
    Real2 pivot{0};
    double rotation = 0;
    std::vector<Real2> points;
    std::optional<MapTile> tile;
    bool visible = true;
    std::string colour;
    std::vector<MapField> fields;
    /// JSON objects with the remaining editor-specific properties.
    std::string tiledExtras;
    std::string ldtkExtras;

    /// Returns the first that is not empty of `type`, the tile's class and `name`.
    const std::string& getClassName() const;
    /// Applies `rotation` and `position` to the pivot-relative `localPoint`.
    Real2 toMapPosition(Real2 localPoint) const;
    /// Returns the vertices of the rectangle or polygon.
    std::vector<Real2> getOutline() const;
    Aabb2d getBounds() const;
};

/// Value definitions of an LDtk IntGrid layer.
struct IntGridDefinition {
    struct Value {
        std::string name;
        int group = 0;
        /// Id of the tile in `swatches` that has this value's colour.
        int swatch = 0;
        std::string colour;
    };
    std::map<int, Value> values;
    TilesetRef swatches;
};

enum class LayerKind : std::uint8_t { Tiles, Objects, Image, Group };

struct MapLayer {
    LayerKind kind = LayerKind::Tiles;
    std::string name;
    std::string className;
    bool visible = true;
    double opacity = 1;
    Real2 offset{0};
    std::vector<MapField> fields;
    std::string tiledExtras;
    /// Whether Warren created the layer for its own content.
    bool isGenerated = false;

    Int2 cellSize{16};
    /// In drawing order. An image layer stores its image as a single tile.
    std::vector<MapTile> tiles;
    std::vector<MapObject> objects;
    std::vector<MapLayer> layers;

    /// LDtk: row-major IntGrid values, and the rules that generate this layer's tiles from an IntGrid.
    Int2 intGridSize{0};
    std::vector<int> intGrid;
    std::shared_ptr<const IntGridDefinition> intGridDefinition;
    std::shared_ptr<const AutoRules> rules;
    std::string ldtkExtras;
    int uid = -1;
    int seed = 0;

    /// Returns a swatch tile for each non-zero IntGrid value.
    std::vector<MapTile> makeSwatchTiles() const;
    /// An IntGrid layer without rules is drawn in the colours of its values.
    bool usesSwatches() const { return intGridDefinition && !rules && tiles.empty(); }
};

/// An LDtk project's JSON without its levels.
struct LdtkProject {
    std::filesystem::path file;
    std::string json;
};

struct TileMap {
    std::string name;
    /// An LDtk level's iid.
    std::string key;
    /// In cells.
    Int2 size{0};
    Int2 tileSize{16};
    /// For an infinite map, the source coordinates of cell (0, 0).
    std::optional<Int2> origin;
    std::string backgroundColour;
    std::vector<TilesetRef> tilesets;
    /// Ordered bottom to top.
    std::vector<MapLayer> layers;
    std::vector<MapField> fields;
    std::shared_ptr<const LdtkProject> ldtk;
    std::string tiledExtras;
    std::string ldtkExtras;
    /// Hash of all data that room import depends on.
    std::uint64_t digest = 0;

    Int2 getPixelSize() const { return size * tileSize; }
};

/// The maps loaded from one file.
struct MapFile {
    std::vector<std::shared_ptr<const TileMap>> maps;
    /// Every path that was read or probed.
    std::vector<std::filesystem::path> accessedPaths;
    /// Messages about non-fatal defects.
    std::vector<std::string> warnings;
    /// One message per level that cannot be a room, provided that another level can.
    std::vector<std::string> errors;

    /// Matches `level` against keys, then names. An empty `level` returns the first map.
    std::shared_ptr<const TileMap> findMap(std::string_view level) const;
};

/// Pre-order traversal, including group layers.
template <class Layers, class Visitor>
void forEachLayer(Layers& layers, const Visitor& visit) {
    for (auto& layer : layers) {
        visit(layer);
        forEachLayer(layer.layers, visit);
    }
}

std::uint64_t computeMapDigest(const TileMap& map);

/// Floor division, also for negative coordinates.
inline Int2 pixelToCell(Int2 pixel, Int2 cellSize) {
    return (pixel - Int2(glm::lessThan(pixel, Int2{0})) * (cellSize - 1)) / cellSize;
}

inline bool isInGrid(Int2 cell, Int2 size) {
    return cell.x >= 0 && cell.y >= 0 && cell.x < size.x && cell.y < size.y;
}

} // namespace warren
