#pragma once

#include "core/scene/scene.h"
#include "core/scene/terrain/terrain_mesh.h"

#include <functional>
#include <map>

// Terrain is added to a scene in square patches. Each has its own room index, following the level's rooms.
namespace warren {

struct Level;

/// Returns the mesh of a project or built-in piece by id.
using PieceProvider = std::function<MeshRef(const std::string&)>;

/// Whether `room` has no floor, wall or ceiling geometry.
bool isOutdoorRoom(const Level& level, int room);

/// Adds the level's terrain, water and scatter, and the ground, mountains and trees of an outdoor tile map.
void addTerrainToScene(const Level& level, const PieceProvider& getPiece, TerrainShading shading, Scene& scene);

/// Meshes a tile dungeon as paths and clearings between mountains, in patches numbered from `firstRoom`.
void addOutdoorTileMeshes(const Level& level, int firstRoom, Scene& scene);

Scene copyWithoutTerrain(const Scene& scene);

/// Streams endless terrain around a moving point. Chunks are cached while they stay nearby.
class TerrainChunkStreamer {
public:
    static constexpr int chunkSize = 64;
    /// In chunks.
    static constexpr int loadRadius = 2;

    static Int2 getChunkCoordinates(const Terrain& terrain, Real3 position);

    /// The level's terrain must be endless.
    void addChunksAround(Int2 chunk, const Level& level, const PieceProvider& getPiece, TerrainShading shading,
                         Scene& scene);

private:
    std::shared_ptr<const Terrain> terrain_;
    TerrainShading shading_ = TerrainShading::Natural;
    std::map<std::pair<int, int>, Scene> chunks_;
};

} // namespace warren
