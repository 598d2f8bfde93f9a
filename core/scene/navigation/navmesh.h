#pragma once

#include "core/scene/scene.h"

namespace warren {

struct Level;

/// Triangles, counter-clockwise from above. Triangles that share an edge are connected.
struct Navmesh {
    std::vector<Vec3> vertices;
    std::vector<std::uint32_t> indices;
};

/// Builds the player's walkable surface, connected through every wall door. Hatches are not linked.
Navmesh buildNavmesh(const Level& level, const Scene& scene);

/// Collects the terrain triangles that are above water, within the player's slope limit and clear of solid scatter.
/// Throws JobError for a hexagonal or downsampled terrain.
Navmesh buildTerrainNavmesh(const Level& level);

} // namespace warren
