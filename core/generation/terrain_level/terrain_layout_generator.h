#pragma once

#include "core/generation/layout_generator.h"

namespace warren {

/// Returns the index of the terrain recipe under this recipe's levels, or -1. Throws JobError if it is invalid.
int findBaseTerrainRecipe(const Project& project, int recipeIndex);

/// Gives `level` a terrain that is flat under its rooms and large enough to contain them.
std::optional<LayoutFailure> placeOnTerrain(int terrainRecipe, Level& level);

} // namespace warren
