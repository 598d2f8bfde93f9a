#include "core/tilemap/map_transform.h"

namespace warren {
namespace {

/// Returns the flips that draw a tile one counter-clockwise quarter turn further.
std::uint8_t rotateFlips(std::uint8_t flips) {
    return (~flips & FlipDiagonal) | ((flips & FlipY) != 0 ? FlipX : 0) | ((flips & FlipX) != 0 ? 0 : FlipY);
}

/// One mirror or one quarter turn. Every orientation is a sequence of these.
struct MapTransformStep {
    bool mirror = false;
    Int2 pixelSize{0};

    /// Adding zero converts -0 to 0.
    Real2 transformVector(Real2 vector) const {
        return (mirror ? Real2(-vector.x, vector.y) : Real2(vector.y, -vector.x)) + 0.0;
    }
    auto transformSize(auto size) const { return mirror ? size : decltype(size)(size.y, size.x); }
    /// Returns the new top left corner of a rectangle inside an area of `width`.
    template <class Vector>
    Vector transformCorner(Vector position, Vector size, int width) const {
        const auto mirroredX = width - position.x - size.x;
        return mirror ? Vector(mirroredX, position.y) : Vector(position.y, mirroredX);
    }
    Real2 transformPoint(Real2 position) const { return transformCorner(position, Real2{0}, pixelSize.x); }
    Int2 transformCell(Int2 position, Int2 cellSize) const {
        return transformCorner(position, Int2{1}, (pixelSize.x + cellSize.x - 1) / cellSize.x);
    }
};

void transformFields(std::vector<MapField>& fields, const MapTransformStep& step, Int2 cellSize) {
    for (MapField& field : fields) {
        if (field.type == FieldType::Cell)
            field.cell = step.transformCell(field.cell, cellSize);
        transformFields(field.items, step, cellSize);
    }
}

void transformObject(MapObject& object, const MapTransformStep& step, Int2 cellSize) {
    transformFields(object.fields, step, cellSize);
    const bool isTileOrText = object.tile || object.shape == ObjectShape::Text;
    if (!object.points.empty()) {
        object.position = step.transformPoint(object.position);
        object.rotation = step.mirror ? 0 - object.rotation : object.rotation;
        for (Real2& point : object.points)
            point = step.transformVector(point);
    } else if (step.mirror) {
        object.position = step.transformPoint(object.toMapPosition({(1 - 2 * object.pivot.x) * object.size.x, 0}));
        object.rotation = 0 - object.rotation;
        if (object.tile)
            object.tile->flips ^= FlipX;
    } else if (isTileOrText || object.rotation != 0) {
        object.position = step.transformPoint(object.position);
        object.rotation = std::fmod(object.rotation + 270, 360);
    } else {
        // Swap the size instead of rotating, because games handle axis-aligned rectangles more easily.
        const Real2 corner =
            step.transformCorner(object.position - object.pivot * object.size, object.size, step.pixelSize.x);
        object.size = step.transformSize(object.size);
        object.position = corner + object.pivot * object.size;
    }
}

void transformLayer(MapLayer& layer, const MapTransformStep& step) {
    layer.offset = step.transformVector(layer.offset);
    for (MapTile& tile : layer.tiles) {
        tile.position = step.transformCorner(tile.position, tile.getSize(), step.pixelSize.x);
        tile.cell = step.transformCell(tile.cell, layer.cellSize);
        tile.flips = step.mirror ? tile.flips ^ FlipX : rotateFlips(tile.flips);
    }
    for (MapObject& object : layer.objects)
        transformObject(object, step, layer.cellSize);

    const Int2 oldSize = layer.intGridSize;
    layer.intGridSize = step.transformSize(oldSize);
    std::vector<int> values(layer.intGrid.size());
    for (int index = 0; index < std::ssize(values); ++index) {
        const Int2 cell = step.transformCorner(Int2(index % oldSize.x, index / oldSize.x), Int2{1}, oldSize.x);
        values[cell.y * layer.intGridSize.x + cell.x] = layer.intGrid[index];
    }
    layer.intGrid = std::move(values);
}

} // namespace

void transformMap(TileMap& map, MapOrientation orientation) {
    Int2 pixelSize = map.getPixelSize();
    // Step -1 is the mirror.
    for (int stepIndex = orientation.mirror ? -1 : 0; stepIndex < orientation.quarterTurns; ++stepIndex) {
        const MapTransformStep step{stepIndex < 0, pixelSize};
        forEachLayer(map.layers, [&step](MapLayer& layer) { transformLayer(layer, step); });
        transformFields(map.fields, step, map.tileSize);
        map.size = step.transformSize(map.size);
        pixelSize = step.transformSize(pixelSize);
    }
}

MapObject makeTileObject(const MapTile& tile) {
    MapObject object{.size = tile.tileset->getTileSize(tile.id), .pivot = tile.tileset->pivot, .tile = tile};
    if ((tile.flips & FlipDiagonal) != 0) {
        // Objects have no diagonal flip; it equals a vertical flip followed by a clockwise quarter turn.
        object.rotation = 90;
        object.tile->flips = rotateFlips(tile.flips);
    }
    object.position =
        Real2(tile.position) - object.getBounds().min - (object.toMapPosition(tile.tileset->offset) - object.position);
    return object;
}

} // namespace warren
