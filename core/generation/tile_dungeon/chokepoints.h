#pragma once

#include "core/generation/tile_dungeon/carved_main_path.h"

namespace warren {

/// Each lock needs a bridge door, and a map with many loops has few. For each lock with no bridge near its ideal index,
/// this fills all passages towards the goal except one. Updates `path` and `rooms`.
void createChokepoints(int lockCount, bool trimsDeadEnds, Random random, ProtectedTileMask& protectedTiles,
                       CarvedMainPath& path, CarvedRooms& rooms);

} // namespace warren
