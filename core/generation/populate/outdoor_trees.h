#pragma once

#include "core/model/carved_map.h"

namespace warren {

struct Level;

/// In metres and degrees.
struct OutdoorTree {
    Tile kind;
    int floor;
    Int2 tile;
    Real3 position;
    double yaw;
    double radius;
};

/// Returns the placement of each tree of an outdoor tile map. Empty for other levels.
std::vector<OutdoorTree> computeOutdoorTrees(const Level& level);

} // namespace warren
