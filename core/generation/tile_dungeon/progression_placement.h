#pragma once

#include "core/generation/tile_dungeon/carved_rooms.h"

namespace warren {

struct TileDungeonPlan;

/// Chooses the start and goal, unless `rooms.roomRefs` fixes them, and places the recipe's locks and keys. To create a
/// chokepoint for a lock, it may fill other passages and segment the map again.
std::optional<Diagnostic> placeStartGoalAndLocks(const TileDungeonPlan& plan, Seed seed,
                                                 ProtectedTileMask& protectedTiles, CarvedRooms& rooms);

} // namespace warren
