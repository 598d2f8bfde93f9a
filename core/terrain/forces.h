#pragma once

#include "core/model/terrain_settings.h"
#include "core/terrain/height_field.h"

namespace warren {

/// Returns `settings.forces`, or forces generated from `seed` if that list is empty.
std::vector<TerrainForce> resolveForces(const TerrainSettings& settings, std::uint64_t seed);

/// Each iteration applies and moves every force, then runs a Gaussian filter and a median filter.
void fillByForces(const TerrainSettings& settings, std::uint64_t seed, HeightField& field);

} // namespace warren
