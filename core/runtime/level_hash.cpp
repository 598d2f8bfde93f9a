#include "core/runtime/level_hash.h"

#include "core/base/random.h"
#include "core/model/carved_map.h"
#include "core/model/level.h"
#include "core/model/project.h"
#include "core/model/room.h"
#include "core/model/spawning.h"
#include "core/model/theme.h"
#include "core/runtime/byte_io.h"
#include "core/terrain/terrain.h"

namespace warren {

std::uint64_t hashLevel(const Level& level) {
    const Layout& layout = level.layout;
    const auto hashName = [](const std::vector<std::string>& names, int index) {
        return index < 0 ? 0 : hashBytes(names[index]);
    };
    std::string bytes;
    const auto addValues = [&bytes](auto... values) { appendLittleEndian<std::uint32_t>(bytes, values...); };
    addValues(layout.rooms.size(), layout.doors.size(), layout.keys.size(), level.props.size(), level.spawns.size(),
              layout.start, layout.goal);
    for (int index = 0; const PlacedRoom& room : layout.rooms) {
        const auto& [position, quarterTurns, mirror] = room.placement;
        addValues(hashBytes(level.getPrefab(index++).id), position.x, position.y, position.z, quarterTurns, mirror,
                  hashName(layout.nodeNames, room.node));
    }
    for (const Door& door : layout.doors) {
        for (const int side : {0, 1})
            addValues(door.rooms[side], level.getPrefab(door.rooms[side]).sockets[door.sockets[side]].uid,
                      door.slideOffsets[side]);
        addValues(hashName(layout.keyNames, door.lock), door.oneWay);
    }
    for (const PlacedKey& key : layout.keys)
        addValues(hashName(layout.keyNames, key.key), key.room);
    for (const int theme : level.themes)
        addValues(theme < 0 ? 0 : hashBytes(level.project->themes[theme]->id));
    for (const PlacedProp& prop : level.props)
        addValues(prop.room, level.getPrefab(prop.room).props[prop.prop].uid);
    for (const Spawn& spawn : level.spawns)
        addValues(spawn.room, level.getPrefab(spawn.room).spawnPoints[spawn.point].uid,
                  hashBytes(level.project->entities[spawn.entity]->id), spawn.count);
    if (level.tileMap)
        addValues(hashBytes(viewAsBytes(level.tileMap->tiles)));
    if (level.terrain)
        addValues(hashBytes(viewAsBytes(level.terrain->field.heights)), hashBytes(viewAsBytes(level.scatter)));
    return hashBytes(bytes);
}

} // namespace warren
