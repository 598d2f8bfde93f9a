#include "core/formats/mesh/node_extras.h"

#include "core/formats/json_writer.h"
#include "core/generation/populate/socket_variants.h"
#include "core/generation/prefabs/doorways.h"
#include "core/model/project.h"
#include "core/model/room.h"
#include "core/model/spawning.h"
#include "core/model/theme.h"
#include "core/runtime/level_hash.h"

namespace warren {

std::string formatLevelExtras(const Level& level) {
    JsonWriter json;
    json.addMembers("kind", "level", "generator", generatorVersion, "seed", std::to_string(level.seed));
    json.addMembers("hash", std::format("{:016x}", hashLevel(level)));
    json.addMembers("start", level.layout.start, "goal", level.layout.goal);
    return json.addNonEmptyMembers("recipe", level.request.recipe, "difficulty", level.request.difficulty).takeText();
}

std::string formatRoomExtras(const Level& level, int room, int depth, const std::vector<int>& doors) {
    const Room& prefab = level.getPrefab(room);
    const PlacedRoom& placed = level.layout.rooms[room];
    const auto getNeighbour = [&](int door) {
        const auto [first, second] = level.layout.doors[door].rooms;
        return first == room ? second : first;
    };
    JsonWriter json;
    json.addMembers("kind", "room", "index", room, "depth", depth, "mirror", placed.placement.mirror);
    json.addNonEmptyMembers("room", prefab.id);
    if (!level.themes.empty() && level.themes[room] >= 0)
        json.addNonEmptyMembers("theme", level.project->themes[level.themes[room]]->id);
    if (placed.node >= 0)
        json.addNonEmptyMembers("node", level.layout.nodeNames[placed.node]);
    json.addMembers("doors", doors, "neighbours", std::views::transform(doors, getNeighbour), "tags", prefab.tags);
    return json.addNonEmptyMembers("asset", prefab.asset, "properties", prefab.properties).takeText();
}

std::string formatDoorExtras(const Level& level, int doorIndex) {
    const Door& door = level.layout.doors[doorIndex];
    const Doorway doorway = getDoorway(level, door);
    const auto [min, max] = Aabb3f::fromCells(doorway.opening, level.getCellSize());
    std::array portal{min, min, max, max};
    const int widthAxis = getWidthAxis(doorway.face);
    std::swap(portal[1][widthAxis], portal[3][widthAxis]);
    const Socket& first = level.getPrefab(door.rooms[0]).sockets[door.sockets[0]];
    const Socket& second = level.getPrefab(door.rooms[1]).sockets[door.sockets[1]];
    JsonWriter json(JsonWriter::FloatNotation::Readable);
    json.addMembers("kind", "door", "index", doorIndex, "one_way", door.oneWay, "rooms", door.rooms, "portal", portal);
    json.addNonEmptyMembers("type", first.type, "lock", door.lock < 0 ? "" : level.layout.keyNames[door.lock]);
    if (const SocketVariant* variant = selectDoorVariant(level, door))
        json.addNonEmptyMembers("asset", variant->asset);
    return json.addNonEmptyMembers("properties", first.properties, "far_properties", second.properties).takeText();
}

std::string formatInstanceExtras(const Level& level, const Instance& instance) {
    const auto& [meshIndex, transform, kind, room, item, isSolid] = instance;
    JsonWriter json;
    if (kind == InstanceKind::Cap) {
        json.addMembers("kind", "cap", "socket", item);
        if (const SocketVariant* variant = selectCapVariant(level, room, item))
            json.addNonEmptyMembers("asset", variant->asset);
        json.addNonEmptyMembers("properties", level.getPrefab(room).sockets[item].properties);
    } else if (kind == InstanceKind::Structure) {
        json.addMembers("kind", "structure");
        json.addNonEmptyMembers("properties", level.getPrefab(room).structures[item].properties);
    } else if (kind == InstanceKind::Prop) {
        const Prop& prop = level.getPrefab(level.props[item].room).props[level.props[item].prop];
        json.addMembers("kind", "prop");
        json.addNonEmptyMembers("id", prop.piece, "asset", prop.asset, "properties", prop.properties);
    } else if (kind == InstanceKind::Spawn) {
        const Spawn& spawn = level.spawns[item];
        const SpawnPoint& point = level.getPrefab(spawn.room).spawnPoints[spawn.point];
        const Entity& entity = *level.project->entities[spawn.entity];
        json.addMembers("kind", "spawn", "room", spawn.room, "point", point.uid, "count", spawn.count);
        json.addNonEmptyMembers("entity", entity.id, "asset", entity.asset);
        json.addNonEmptyMembers("properties", entity.properties, "point_properties", point.properties);
    } else if (kind == InstanceKind::Key) {
        json.addMembers("kind", "key", "room", level.layout.keys[item].room);
        json.addNonEmptyMembers("key", level.layout.keyNames[level.layout.keys[item].key]);
    }
    // A copy has no spare capacity, which matters for hundreds of thousands of nodes.
    return std::string(json.getText());
}

} // namespace warren
