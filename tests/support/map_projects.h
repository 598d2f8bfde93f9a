#pragma once

#include "core/model/project.h"
#include "core/model/recipe.h"

#include <array>
#include <functional>

namespace warren {

inline constexpr std::array tileDungeonMethods{Method::Grid, Method::Bsp, Method::Tunnel, Method::Digger,
                                               Method::Caves};

/// makePopulatedProject with its first recipe set to a tile or terrain `method` and `size`.
Project makeMapProject(Method method, Int2 size, const std::function<void(Recipe&)>& configure = [](Recipe&) {});

/// Sets up low hills with two scatter kinds: grass (index 0) and trees (index 1).
void configureGrassAndTrees(Recipe& recipe);

} // namespace warren
