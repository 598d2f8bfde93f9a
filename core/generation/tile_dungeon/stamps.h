#pragma once

#include "core/base/property_path.h"
#include "core/generation/tile_dungeon/carve_context.h"
#include "core/model/layout.h"
#include "core/model/room.h"

namespace warren {

struct Project;

/// The tiles needed on each side of a stamp: a wall, a corridor and the map border.
inline constexpr int stampMargin = 3;

/// A prefab that is inserted unchanged into a tile map: an authored room or the stairwell.
struct StampPrefab {
    CopyOnWrite<Room> room;
    /// Index into the level's prefabs.
    int prefabIndex = 0;
    bool isStairwell = false;
    Box bounds;
    /// The number of floors that it occupies.
    int floorCount = 1;
    /// The allowed rotations and mirrorings.
    std::vector<Placement> orientations;
    /// The indexes of the sockets that a corridor can reach.
    std::vector<int> reachableSockets;
};

/// Returns the height of a floor in cells: the player's height plus 0.6 m, rounded up.
int computeFloorHeight(const Project& project);

/// Throws JobError at `path` if the prefab cannot be stamped into a map of `mapSize`.
StampPrefab makeStampPrefab(const Project& project, int prefabIndex, int floorHeight, Int2 mapSize,
                            const PropertyPath& path);
/// Straight stairs with a walkable slope. Its prefab index follows the project's prefabs.
StampPrefab makeStairwellPrefab(const Project& project, int floorHeight);

struct PlacedStamp {
    const StampPrefab* prefab = nullptr;
    Placement placement;
};

/// Places `stamp` where it overwrites the fewest open tiles, with a wall around it and an entrance at each socket. Its
/// lowest floor is in `floors`. With `exhaustive`, it tries every position before failing.
std::optional<PlacedStamp> placeStamp(CarvedMap& map, const ProtectedTileMask& protectedTiles, const StampPrefab& stamp,
                                      Range floors, bool exhaustive, Random& random);
/// Applies a stamp at its stored placement. Returns false if it overlaps another stamp or the floor's border.
bool restoreStamp(CarvedMap& map, const PlacedStamp& placed);

/// Fills each carved room that overlaps `rect` completely, which looks better than a partly filled room.
void eraseOverlappingRooms(CarvedMap& map, int floor, const TileRect& rect);

/// Returns the cells directly outside `socket`.
Box getCellsOutside(const Socket& socket, const Placement& placement);

inline TileRect getFootprint(const Box& box) {
    return {{box.position.x, box.position.z}, {box.getEnd().x, box.getEnd().z}};
}

} // namespace warren
