#include "core/tilemap/composition/tile_level.h"

#include "core/base/diagnostic.h"
#include "core/model/level.h"
#include "core/model/side_view.h"
#include "core/runtime/level_hash.h"
#include "core/tilemap/composition/room_variant_cache.h"
#include "core/tilemap/coordinate_limits.h"
#include "core/tilemap/map_fields.h"

#include <algorithm>

namespace warren {
namespace {

/// Tiles per cell side of a painted room: two walls and a passage between them.
constexpr int paintedTilesPerCell = 3;

constexpr int maxPixelCoordinate = 1'000'000'000;

/// Includes only the objects that do not depend on the seed: walls, the boundary and door markers.
TileLevelPart makeMapRoomPart(const Level& level, int room, MapView view, RoomVariantCache& variants) {
    const RoomVariant& variant = variants.getVariant(room);
    const Room& prefab = level.getPrefab(room);
    const MapPlane plane{view};
    const Box box = level.layout.rooms[room].placement.transformBox(
        MapPlane{view, variant.sourceSize.y}.toRoomBox(Int2{0}, variant.sourceSize));
    TileLevelPart part{variant.map, plane.toMapArea(box).position, prefab.id, box.position[plane.getDepthAxis()]};
    for (const auto& [key, found] : variant.objects)
        if (!found.sourcePosition)
            part.objects[found.layer].push_back(*found.object);
    for (int socket = 0; socket < std::ssize(prefab.sockets); ++socket) {
        const auto found = variant.objects.find(prefab.sockets[socket].sourceElement);
        if (found == variant.objects.end())
            continue;
        MapObject& marker = part.objects[found->second.layer].emplace_back(*found->second.object);
        if (!variants.isSocketUsed(room, socket))
            marker.fields.push_back(makeBoolMapField("sealed", true));
    }
    return part;
}

} // namespace

void addGeneratedLayers(TileMap& map) {
    MapLayer layer{.kind = LayerKind::Objects, .name = "Objects", .isGenerated = true, .cellSize = map.tileSize};
    map.layers.push_back(layer);
    layer.name = "Warren";
    layer.visible = false;
    map.layers.push_back(layer);
}

TileLevel composeTileLevel(const Level& level, const Assets& assets) {
    if (level.layout.rooms.empty())
        throw JobError("Cannot build a tile map: the level has no rooms.");
    TileLevel result{.view = isSideView(level) ? MapView::Side : MapView::Top, .hash = hashLevel(level)};
    const int roomCount = static_cast<int>(level.layout.rooms.size());
    RoomVariantCache variants(level, assets);
    TileLevelIndex index{std::vector(roomCount, -1)};
    for (int offset = 0; offset < roomCount; ++offset) {
        const int room = (level.layout.start + offset) % roomCount;
        if (!level.getPrefab(room).map)
            continue;
        index.partByRoom[room] = static_cast<int>(result.parts.size());
        index.variants.push_back(&variants.getVariant(room));
        result.tileSize = result.parts.emplace_back(makeMapRoomPart(level, room, result.view, variants)).map->tileSize;
    }
    index.tilesPerCell = result.parts.empty() ? paintedTilesPerCell : 1;
    const int pixelsPerCell = std::max(result.tileSize.x, result.tileSize.y) * index.tilesPerCell;
    checkCoordinateLimit(level, maxPixelCoordinate / pixelsPerCell, "a tile map");
    if (std::ssize(result.parts) < roomCount) {
        for (TileLevelPart& part : rasterizePaintedRooms(level, result.view, result.tileSize, index.tilesPerCell)) {
            index.partByFloor[part.floor] = static_cast<int>(result.parts.size());
            result.parts.push_back(std::move(part));
        }
    }
    result.hasFloors =
        (index.tilesPerCell > 1 && result.view == MapView::Top) ||
        std::ranges::count(result.parts, result.parts.front().floor, &TileLevelPart::floor) < std::ssize(result.parts);
    addLevelObjects(result, level, index);
    if (roomCount == 1)
        result.fields = result.parts.front().map->fields;
    result.fields.push_back(makeStringMapField("warren_seed", std::to_string(level.seed)));
    result.fields.push_back(makeStringMapField("warren_recipe", level.request.recipe));
    return result;
}

} // namespace warren
