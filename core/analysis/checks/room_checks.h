#pragma once

#include "core/base/diagnostic.h"
#include "core/scene/scene.h"

// `scene` is the room's worst case: all obstacle props and no walkway props.
namespace warren {

/// Checks that each wall socket is reachable from the others in its group.
void checkTraversability(const Project& project, std::size_t roomIndex, const Scene& scene, Diagnostics& diagnostics);

/// Checks that each spawn point is on a floor and outside solid geometry.
void checkSpawnPoints(const Project& project, std::size_t roomIndex, const Scene& scene, Diagnostics& diagnostics);

} // namespace warren
