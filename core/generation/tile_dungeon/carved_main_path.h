#pragma once

#include "core/generation/progression/main_path_analysis.h"
#include "core/generation/tile_dungeon/carved_rooms.h"

namespace warren {

/// The shortest path from start to goal in a tile dungeon, and its bridge doors.
struct CarvedMainPath : PathAnalysis {
    explicit CarvedMainPath(const CarvedRooms& carved) : startSearch(carved.adjacency, carved.layout.start) {
        startSearch.tracePath(carved.layout.goal, rooms, doors);
        if (!rooms.empty())
            analyzePath(carved.adjacency, rooms);
        // If both doors of a stairwell were locked, it would have to contain a key.
        for (int pathIndex = 0; pathIndex < getLength(); ++pathIndex)
            if (isBridge(pathIndex) && !carved.isStairwell(rooms[pathIndex]))
                lockableBridges.push_back(pathIndex);
    }

    bool reachesAllRooms() const { return startSearch.visitOrder.size() == startSearch.distance.size(); }
    int getLength() const { return static_cast<int>(doors.size()); }
    /// Returns the path index of lock `key` if `lockCount` locks were evenly spaced.
    int getIdealLockIndex(int key, int lockCount) const { return getLength() * (key + 1) / (lockCount + 1); }

    BreadthFirstSearch startSearch;
    /// `doors[n]` connects `rooms[n]` to `rooms[n + 1]`.
    std::vector<int> rooms;
    std::vector<int> doors;
    /// The indexes into `doors` of the bridges that can be locked.
    std::vector<int> lockableBridges;
};

} // namespace warren
