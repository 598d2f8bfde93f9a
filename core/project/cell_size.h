#pragma once

#include "core/geometry/geometry.h"

namespace warren {

struct Project;

/// Sets `cellSize` and rescales rooms, pins and saved levels to keep their size in metres. On an axis whose ratio is
/// not an integer, boxes keep their cell count. Throws InputError if a limit is exceeded.
void changeCellSize(Project& project, Real3 cellSize);

/// True if a recipe generates a tile dungeon or terrain, which has one tile or sample per cell and cannot rescale.
bool hasTileOrTerrainRecipes(const Project& project);

} // namespace warren
