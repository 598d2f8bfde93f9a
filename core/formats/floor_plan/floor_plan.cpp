#include "core/formats/floor_plan/floor_plan.h"

#include "core/generation/prefabs/doorways.h"
#include "core/generation/progression/level_graph.h"
#include "core/model/carved_map.h"
#include "core/model/level.h"
#include "core/model/room.h"
#include "core/model/side_view.h"

#include <set>

namespace warren {

FloorPlan::FloorPlan(const Level& level) {
    const Layout& layout = level.layout;
    if (layout.rooms.empty())
        return;
    isSideProjection = isSideView(level);
    bounds = level.getBounds(0);
    std::set<int> heights;
    for (int room = 0; room < std::ssize(layout.rooms); ++room) {
        bounds = bounds.getUnion(rooms.emplace_back(level.getBounds(room)).bounds);
        heights.insert(rooms.back().bounds.position.y);
    }
    const LevelGraph graph(level);
    for (const int room : graph.getMainPath())
        rooms[room].isOnMainPath = true;
    for (const Door& door : layout.doors) {
        const Box opening = getDoorway(level, door).opening;
        heights.insert(opening.position.y);
        if (door.lock >= 0 || level.getPrefab(door.rooms[0]).sockets[door.sockets[0]].type != passageSocketType)
            doors.push_back({opening, door.lock, door.oneWay});
    }
    markers = {{Marker::Kind::Goal, findFreeRoomPosition(level, layout.goal)},
               {Marker::Kind::Start, findFreeRoomPosition(level, layout.start)}};
    for (const PlacedKey& key : layout.keys)
        markers.push_back({Marker::Kind::Key, findFreeRoomPosition(level, key.room), key.key});
    floors = isSideProjection ? std::vector{0} : std::vector(heights.begin(), heights.end());
}

} // namespace warren
