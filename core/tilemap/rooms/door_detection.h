#pragma once

#include "core/tilemap/collision_grid.h"

namespace warren {

struct DetectedMapDoor {
    MapDoor opening;
    std::string type;
    /// Key of the door's marker object, or empty.
    std::string markerKey;
    int group = 0;
    SocketDirection direction = SocketDirection::Both;
};

/// Returns the doors that objects mark on the room's edge, then the remaining gaps in its outer walls.
std::vector<DetectedMapDoor> detectMapDoors(const TileMap& map, const CollisionGrid& grid, const MapRules& rules);

struct DoorConnectivity {
    /// A cell to stand in that is reachable from the doors of group 0, if there is one.
    std::optional<Int2> anchor;
    /// If a door is entry-only, the minimum jump height, up to 12, that makes every door an exit.
    std::optional<int> minJumpHeight;
};

/// Sets each door's `group` and, if `rules` has a jump height, its `direction`. Group 0 contains one of
/// `preferredCells`, or else is the largest. Throws InputError if the search exceeds its cost limit.
DoorConnectivity computeDoorConnectivity(std::vector<DetectedMapDoor>& doors, CollisionGrid grid, const MapRules& rules,
                                         const std::vector<Int2>& preferredCells);

} // namespace warren
