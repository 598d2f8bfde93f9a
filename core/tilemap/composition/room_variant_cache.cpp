#include "core/tilemap/composition/room_variant_cache.h"

#include "core/base/diagnostic.h"
#include "core/model/level.h"
#include "core/model/project.h"
#include "core/tilemap/assets.h"
#include "core/tilemap/auto_rules.h"
#include "core/tilemap/composition/tile_level.h"
#include "core/tilemap/door_tiling.h"

#include <algorithm>
#include <format>

namespace warren {

RoomVariantCache::RoomVariantCache(const Level& level, const Assets& assets)
    : level_(level), assets_(assets), rules_(*level.project->mapRules),
      usedSockets_(listSocketUsesByRoom(level.layout)) {}

void RoomVariantCache::throwRoomError(int room, const char* key, std::string message) const {
    const auto prefab = static_cast<std::size_t>(level_.layout.rooms[room].prefab);
    throw JobError(makeError(PropertyPath{} / collections::rooms / prefab / key, std::move(message)));
}

bool RoomVariantCache::isSocketUsed(int room, int socket) const {
    return std::ranges::contains(usedSockets_[room], socket, &SocketUse::socket);
}

const RoomVariantCache::Source& RoomVariantCache::loadSource(int room) {
    const int index = level_.layout.rooms[room].prefab;
    if (const auto cached = sources_.find(index); cached != sources_.end())
        return cached->second;
    const Room& prefab = level_.getPrefab(room);
    const std::string& file = prefab.map->file;
    const std::shared_ptr<const TileMap> map = assets_.findMap(file, prefab.map->level);
    if (!map)
        throwRoomError(room, "map", std::format("Room {} requires the map {}, which is missing.", prefab.id, file));
    if (prefab.map->contentHash != computeRoomDigest(*map, rules_))
        throwRoomError(room, "map",
                       std::format("{} has changed since {} was made from it. Import it again.", file, prefab.id));
    if (!sources_.empty() && map->tileSize != tileSize_)
        throwRoomError(room, "map",
                       std::format("{} has tiles of {} by {} pixels and {} of {} by {}, so they cannot be in one map.",
                                   prefab.id, map->tileSize.x, map->tileSize.y, lastRoomId_, tileSize_.x, tileSize_.y));
    tileSize_ = map->tileSize;
    lastRoomId_ = prefab.id;
    Source source{map, CollisionGrid(*map, rules_)};
    forEachLayer(map->layers, [&](const MapLayer& layer) {
        for (const MapObject& object : layer.objects)
            if (!isBoundaryObject(object) && !source.grid.wallObjectKeys.contains(object.key))
                source.objectPositions[object.key] = getObjectRoomPosition(object, *map, rules_.view);
    });
    return sources_.emplace(index, std::move(source)).first->second;
}

MapOrientation RoomVariantCache::getMapOrientation(int room) const {
    const Placement& placement = level_.layout.rooms[room].placement;
    if (placement.quarterTurns % 2 == 1 && (rules_.view == MapView::Side || tileSize_.x != tileSize_.y))
        throwRoomError(room, "turns",
                       level_.getPrefab(room).id +
                           " cannot be rotated by 90 degrees: it is side-view, or its tiles are not square.");
    return rules_.view == MapView::Side ? MapOrientation{placement.mirror != (placement.quarterTurns == 2), 0}
                                        : MapOrientation{placement.mirror, placement.quarterTurns};
}

const RoomVariant& RoomVariantCache::getVariant(int room) {
    const Source& source = loadSource(room);
    const MapOrientation orientation = getMapOrientation(room);
    std::ranges::sort(usedSockets_[room]);
    RoomVariant& variant =
        variants_[{level_.layout.rooms[room].prefab, orientation.mirror, orientation.quarterTurns, usedSockets_[room]}];
    if (variant.map)
        return variant;
    const MapPlane plane{rules_.view, source.map->size.y};
    const std::vector<Socket>& sockets = level_.getPrefab(room).sockets;
    std::vector<MapDoor> openDoors;
    std::vector<MapDoor> sealedDoors;
    for (const SocketUse& use : usedSockets_[room])
        openDoors.push_back(plane.toMapDoor(sockets[use.socket], use.slideOffset));
    for (int socket = 0; socket < std::ssize(sockets); ++socket)
        for (int slideOffset = 0; slideOffset <= sockets[socket].maxSlide; ++slideOffset)
            if (!std::ranges::binary_search(usedSockets_[room], SocketUse{socket, slideOffset}))
                sealedDoors.push_back(plane.toMapDoor(sockets[socket], slideOffset));
    auto map = std::make_shared<TileMap>(applyDoorStates(*source.map, source.grid, openDoors, sealedDoors));
    transformMap(*map, orientation);
    // Auto-layer rules depend on direction, so reapply them to a rotated room.
    if (orientation.quarterTurns != 0)
        reapplyAllAutoRules(*map, nullptr);
    addGeneratedLayers(*map);
    forEachLayer(map->layers, [&](const MapLayer& layer) {
        for (const MapObject& object : layer.objects) {
            const auto found = source.objectPositions.find(object.key);
            variant.objects[object.key] = {
                &layer, &object, found == source.objectPositions.end() ? std::nullopt : std::optional(found->second)};
        }
    });
    variant.map = map;
    variant.sourceSize = source.map->size;
    return variant;
}

} // namespace warren
