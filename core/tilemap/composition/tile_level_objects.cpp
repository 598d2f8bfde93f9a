#include "core/generation/prefabs/doorways.h"
#include "core/model/level.h"
#include "core/model/project.h"
#include "core/model/spawning.h"
#include "core/tilemap/composition/room_variant_cache.h"
#include "core/tilemap/composition/tile_level.h"
#include "core/tilemap/map_fields.h"

#include <algorithm>
#include <format>
#include <ranges>

namespace warren {
namespace {

void addProperties(MapObject& object, const Properties& properties) {
    for (const auto& [name, value] : properties)
        addFieldIfAbsent(object.fields, toMapField(name, value));
}

class TileObjectPlacer {
public:
    TileObjectPlacer(TileLevel& tileLevel, const Level& level, const TileLevelIndex& partIndex)
        : tileLevel_(tileLevel), level_(level), rooms_(level.layout.rooms), index_(partIndex), plane_{tileLevel.view} {}

    void addPropsAndSpawns() {
        for (const auto [room, index] : level_.props) {
            const Prop& prop = level_.getPrefab(room).props[index];
            addItem(room, prop, prop.piece, prop.position);
        }
        const Spawn* previous = nullptr;
        for (const Spawn& spawn : level_.spawns) {
            const SpawnPoint& point = level_.getPrefab(spawn.room).spawnPoints[spawn.point];
            const std::string& entity = level_.project->entities[spawn.entity]->id;
            MapObject& object = addItem(spawn.room, point, entity, point.position);
            if (object.getClassName() != entity) {
                // The table selected another entity, so drop the source object's appearance.
                object.type = entity;
                object.name.clear();
                object.tile.reset();
                object.ldtkExtras.clear();
            }
            if (previous && previous->room == spawn.room && previous->point == spawn.point)
                object.key = std::format("warren {}", ++generatedCount_);
            if (spawn.count != 1)
                object.fields.push_back(makeIntMapField("warren_count", spawn.count));
            previous = &spawn;
        }
        // Restore the source map's object order, which is the drawing order.
        for (const auto& [variant, part] : std::views::zip(index_.variants, tileLevel_.parts))
            for (std::vector<MapObject>& objects : std::views::values(part.objects))
                std::ranges::stable_sort(objects, std::less(), [&](const MapObject& object) {
                    const auto found = variant->objects.find(object.key);
                    return found == variant->objects.end() ? nullptr : found->second.object;
                });
    }

    void addMarkers() {
        const Layout& layout = level_.layout;
        const auto addAnchorMarker = [&](int room, const char* type) -> MapObject& {
            const Real3 position = findFreeRoomPosition(level_, room) / level_.getCellSize();
            return addObject(room, true, type, position, position);
        };
        for (int room = 0; room < std::ssize(rooms_); ++room) {
            const Box bounds = level_.getBounds(room);
            MapObject& object = addObject(room, true, markers::room, bounds.position, bounds.getEnd());
            object.fields = {makeStringMapField("warren_room", level_.getPrefab(room).id),
                             makeIntMapField("warren_index", room)};
            if (index_.partByRoom[room] >= 0)
                object.fields.append_range(tileLevel_.parts[index_.partByRoom[room]].map->fields);
            addProperties(object, level_.getPrefab(room).properties);
        }
        addAnchorMarker(layout.start, markers::start);
        addAnchorMarker(layout.goal, markers::goal);
        for (const PlacedKey& key : layout.keys)
            addAnchorMarker(key.room, markers::key).fields = {makeStringMapField("key", layout.keyNames[key.key])};
        for (const Door& door : layout.doors) {
            const auto [from, to] = door.rooms;
            const Socket& socket = level_.getPrefab(from).sockets[door.sockets[0]];
            const Box cells = rooms_[from].placement.transformBox(socket.getCells(door.slideOffsets[0]));
            addObject(from, true, markers::door, cells.position, cells.getEnd()).fields = {
                makeIntMapField("from", from), makeIntMapField("to", to), makeBoolMapField("one_way", door.oneWay),
                makeStringMapField("lock", door.lock >= 0 ? layout.keyNames[door.lock] : "")};
            const Int2 direction(plane_.toMapSpace(getNormal(rooms_[from].placement.transformFace(socket.face))));
            if (const Int2 parts(index_.partByRoom[from], index_.partByRoom[to]); parts.x >= 0 && parts.y >= 0) {
                tileLevel_.parts[parts.x].neighbours.emplace_back(parts.y, direction);
                tileLevel_.parts[parts.y].neighbours.emplace_back(parts.x, -direction);
            }
        }
    }

private:
    /// Adds an object to a generated layer, spanning `from` to `to` in level cells.
    MapObject& addObject(int room, bool isMarker, const std::string& type, Real3 from, Real3 to) {
        const Box bounds = level_.getBounds(room);
        const int axis = plane_.getDepthAxis();
        const int floor = std::clamp(static_cast<int>(std::floor(std::min(from[axis], to[axis]) + 1e-6)),
                                     bounds.position[axis], bounds.getEnd()[axis] - 1);
        const int roomPart = index_.partByRoom[room];
        TileLevelPart& part =
            tileLevel_.parts[roomPart >= 0 ? roomPart : index_.partByFloor.lower_bound(floor)->second];
        const auto toPartPixels = [&](Real3 point) {
            return (plane_.toMapSpace(point) * Real2(index_.tilesPerCell) - Real2(part.position)) *
                   Real2(tileLevel_.tileSize);
        };
        const Aabb2d pixels = Aabb2d::fromCorners(toPartPixels(from), toPartPixels(to));
        MapObject object{.type = type, .position = pixels.min, .size = pixels.getSize()};
        object.key = std::format("warren {}", ++generatedCount_);
        object.shape = from == to ? ObjectShape::Point : ObjectShape::Rectangle;
        return part.objects[&part.map->layers.end()[isMarker ? -1 : -2]].emplace_back(std::move(object));
    }

    /// Copies the source map object of `item`, moved to `position`; adds a point object if there is none.
    MapObject& addItem(int room, const RoomItem& item, const std::string& type, Real3 position) {
        const Placement& placement = rooms_[room].placement;
        MapObject* object = nullptr;
        if (const int part = index_.partByRoom[room]; part >= 0) {
            const RoomVariant& variant = *index_.variants[part];
            if (const auto found = variant.objects.find(item.sourceElement);
                found != variant.objects.end() && found->second.sourcePosition) {
                object = &tileLevel_.parts[part].objects[found->second.layer].emplace_back(*found->second.object);
                const Real3 displacement = position - *found->second.sourcePosition;
                object->position +=
                    plane_.toMapSpace(placement.transformDirection(displacement)) * Real2(tileLevel_.tileSize);
            }
        }
        if (const Real3 levelPosition = placement.transformPoint(position); !object)
            object = &addObject(room, false, type, levelPosition, levelPosition);
        addProperties(*object, item.properties);
        return *object;
    }

    TileLevel& tileLevel_;
    const Level& level_;
    const std::vector<PlacedRoom>& rooms_;
    const TileLevelIndex& index_;
    MapPlane plane_;
    int generatedCount_ = 0;
};

} // namespace

void addLevelObjects(TileLevel& tileLevel, const Level& level, const TileLevelIndex& partIndex) {
    TileObjectPlacer placer(tileLevel, level, partIndex);
    placer.addPropsAndSpawns();
    placer.addMarkers();
}

} // namespace warren
