#pragma once

#include "core/generation/tile_dungeon/pinned_regions.h"
#include "core/graph/adjacency_list.h"
#include "core/model/level.h"
#include "core/model/project.h"

namespace warren {

/// Appends generated rooms to a level, as prefabs and as layout entries.
struct GeneratedRoomBuilder {
    /// The entries from `nextPrefab` on are left from a previous level, and their memory is reused.
    CopyOnWriteList<Room>& prefabs;
    Level& level;
    int nextPrefab;
    Layout& layout = level.layout;
    int authoredCount = static_cast<int>(level.project->rooms.size());

    /// Appends an empty room with the id "kind#index" and the tag `kind`.
    Room& addRoom(std::string_view kind, Int3 position);
    void eraseUnusedPrefabs() { prefabs.erase(prefabs.begin() + nextPrefab, prefabs.end()); }
    Room& editPrefab(int room) { return prefabs[layout.rooms[room].prefab - authoredCount].edit(); }
    const Room& getPrefab(int room) const { return level.getPrefab(room); }
};

struct DoorTiles {
    /// The tiles directly behind each end of the door.
    std::array<PackedTileRect, 2> sides;
    int floor;
    /// False for an open passage.
    bool hasDoorFrame;
};

/// A tile map segmented into rooms and doors.
struct CarvedRooms : GeneratedRoomBuilder {
    CarvedMap& map;
    const std::vector<PlacedStamp>& stamps;
    bool isOutdoors;
    /// The start, the goal, and then any other rooms to track across segmentations.
    std::vector<StableRoomRef> roomRefs;
    int firstPrefab = nextPrefab;
    /// Indexed by door.
    std::vector<DoorTiles> doorTiles{};
    /// Every door is two-way. Arcs are labelled with door indexes.
    AdjacencyList adjacency{};

    bool isCarved(int room) const { return map.roomKinds[room] != Tile::Stamped; }
    /// A stairwell is filled by its stairs, so nothing can be placed in it.
    bool isStairwell(int room) const { return !isCarved(room) && stamps[room].prefab->isStairwell; }
    bool isCorridor(int room) const {
        return map.roomKinds[room] == Tile::Corridor || map.roomKinds[room] == Tile::Entrance;
    }
    int getDoorWidth(int door) const { return doorTiles[door].sides[0].toRect().getArea(); }
    StableRoomRef makeStableRef(int room) const;
};

/// Adds a room for each stamp, then for each region of each floor, and a door at each boundary. Each of `roomRefs` that
/// has a tile is assigned that tile's room, or -1.
void segmentIntoRooms(CarvedRooms& rooms);

void markDoorTiles(CarvedRooms& rooms);
/// Applies the recipe's spawn and prop densities to the carved rooms. The start room gets no spawn points.
void scatterSpawnsAndProps(CarvedRooms& rooms);

/// Adds a socket to a generated room and returns its index. `cells`, in level space, lie behind the socket.
int addSocket(Room& room, const Placement& placement, const Box& cells, Face face, std::string_view type);

} // namespace warren
