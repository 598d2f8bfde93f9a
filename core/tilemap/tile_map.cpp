#include "core/tilemap/tile_map.h"

#include "core/base/random.h"

#include <algorithm>

namespace warren {
namespace {

struct MapHasher {
    std::uint64_t value = 0;

    void add(double number) { value = deriveSeed(value, static_cast<std::uint64_t>(std::llround(number * 64))); }
    void add(std::string_view text) { value = deriveSeed(value, hashBytes(text)); }
    void add(Real2 point) {
        add(point.x);
        add(point.y);
    }
    void add(const std::vector<MapField>& fields) {
        for (const MapField& field : fields) {
            add(field.name);
            // Skip absolute paths, so that the digest is independent of the project's location.
            if (field.type != FieldType::File)
                add(field.value.value_or(""));
            add(Real2(field.cell));
            add(field.items);
        }
    }
};

} // namespace

const Image& MapImage::getDecodedImage() const {
    std::call_once(decodeOnce_, [this] {
        if (!bytes_.empty())
            image_ = decodeImage(bytes_);
    });
    return image_;
}

Int2 Tileset::getTileSize(int tileId) const {
    if (renderSize)
        return *renderSize;
    const auto entry = image ? entries.end() : entries.find(tileId);
    return entry == entries.end() ? tileSize : entry->second.size;
}

Int2 Tileset::getTileOrigin(int tileId) const {
    const int columns = std::max(columnCount, 1);
    return margin + Int2(tileId % columns, tileId / columns) * (tileSize + spacing);
}

std::shared_ptr<Tileset> makeTileset(std::string name, Image image, Int2 tileSize) {
    auto tileset = std::make_shared<Tileset>();
    const std::string_view pixels(reinterpret_cast<const char*>(image.bytes.data()), image.bytes.size());
    tileset->deduplicationKey = name + std::to_string(hashBytes(pixels));
    tileset->name = std::move(name);
    tileset->tileSize = tileSize;
    tileset->imageSize = image.size;
    tileset->columnCount = image.size.x / tileSize.x;
    tileset->tileCount = tileset->columnCount * (image.size.y / tileSize.y);
    tileset->image = std::make_shared<MapImage>(std::move(image));
    return tileset;
}

Int2 MapTile::getSize() const {
    const Int2 unflippedSize = tileset->getTileSize(id);
    return (flips & FlipDiagonal) != 0 ? Int2(unflippedSize.y, unflippedSize.x) : unflippedSize;
}

const std::string& MapObject::getClassName() const {
    if (!type.empty() || !tile)
        return type.empty() ? name : type;
    const auto entry = tile->tileset->entries.find(tile->id);
    return entry == tile->tileset->entries.end() || entry->second.className.empty() ? name : entry->second.className;
}

Real2 MapObject::toMapPosition(Real2 localPoint) const {
    // Quarter turns must be exact to keep tiles pixel-aligned.
    const double quarterTurns = rotation / 90;
    Real2 direction{std::cos(glm::radians(rotation)), std::sin(glm::radians(rotation))};
    if (quarterTurns == std::floor(quarterTurns))
        direction = glm::round(direction);
    return position + Real2(localPoint.x * direction.x - localPoint.y * direction.y,
                            localPoint.x * direction.y + localPoint.y * direction.x);
}

std::vector<Real2> MapObject::getOutline() const {
    std::vector<Real2> corners = points;
    if (corners.empty())
        for (const Real2 corner : {Real2(0, 0), Real2(1, 0), Real2(1, 1), Real2(0, 1)})
            corners.push_back((corner - pivot) * size);
    for (Real2& corner : corners)
        corner = toMapPosition(corner);
    return corners;
}

Aabb2d MapObject::getBounds() const {
    Aabb2d bounds;
    for (const Real2 corner : getOutline())
        bounds.expand(corner);
    return bounds;
}

std::vector<MapTile> MapLayer::makeSwatchTiles() const {
    std::vector<MapTile> swatches;
    for (int index = 0; index < std::ssize(intGrid); ++index) {
        const Int2 cell{index % intGridSize.x, index / intGridSize.x};
        const auto& [values, tileset] = *intGridDefinition;
        if (const auto value = values.find(intGrid[index]); intGrid[index] != 0 && value != values.end())
            swatches.push_back(
                {.tileset = tileset.get(), .id = value->second.swatch, .position = cell * cellSize, .cell = cell});
    }
    return swatches;
}

std::shared_ptr<const TileMap> MapFile::findMap(std::string_view level) const {
    for (const auto member : {&TileMap::key, &TileMap::name})
        for (const auto& map : maps)
            if (level.empty() || (*map).*member == level)
                return map;
    return nullptr;
}

std::uint64_t computeMapDigest(const TileMap& map) {
    MapHasher hasher;
    hasher.add(Real2(map.size));
    hasher.add(map.fields);
    for (const TilesetRef& tileset : map.tilesets)
        for (const auto& [id, entry] : tileset->entries) {
            hasher.add(entry.hasCollisionShape ? id : -id);
            for (const std::string& label : entry.labels)
                hasher.add(label);
        }
    forEachLayer(map.layers, [&hasher](const MapLayer& layer) {
        hasher.add(layer.name + "/" + layer.className);
        hasher.add(layer.fields);
        for (const int value : layer.intGrid)
            hasher.add(value);
        if (layer.intGridDefinition)
            for (const auto& definition : layer.intGridDefinition->values)
                hasher.add(definition.second.name);
        for (const MapTile& tile : layer.tiles)
            if (tile.ruleUid < 0)
                hasher.add(Real2(tile.id, tile.cell.y * 8192 + tile.cell.x));
        for (const MapObject& object : layer.objects) {
            hasher.add(object.key + "/" + object.name + "/" + object.type);
            for (const Real2 corner : object.getOutline())
                hasher.add(corner);
            hasher.add(object.fields);
        }
    });
    return hasher.value;
}

} // namespace warren
