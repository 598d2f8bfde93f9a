#pragma once

#include "core/model/carved_map.h"
#include "core/scene/procedural/mesh_builder.h"
#include "core/terrain/terrain.h"

namespace warren {

/// Larger terrains are meshed from every 2nd, 4th or 8th sample.
inline constexpr int maxTerrainQuadsPerSide = 1024;

/// HeightMap and ColourMap are flat; Uncoloured has the relief without band colours.
enum class TerrainShading { Natural, HeightMap, ColourMap, Uncoloured };

/// Relative to the terrain's origin. Either mesh may be null.
struct TerrainMeshes {
    MeshRef ground;
    MeshRef water;
};

/// Meshes the quads in `region`, using every `stride`-th sample.
TerrainMeshes buildTerrainMeshes(const Terrain& terrain, const TileRect& region, int stride, TerrainShading shading);

} // namespace warren
