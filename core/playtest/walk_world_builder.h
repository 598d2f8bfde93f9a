#pragma once

#include "core/runtime/endless_level.h"
#include "core/scene/scene_builder.h"
#include "core/scene/terrain/terrain_scene.h"

#include <optional>

namespace warren {

struct WalkWorld {
    std::shared_ptr<const Level> level;
    std::shared_ptr<const Scene> scene;
};

/// Builds the single-room and endless worlds that the preview does not provide. Not thread-safe.
class WalkWorldBuilder {
public:
    /// One prefab with all its props and with sealed sockets. Throws JobError if it has no cells.
    WalkWorld buildRoomWorld(const Project& project, int prefab, const Assets& assets);
    /// Throws the same exceptions as EndlessLevel.
    WalkWorld startEndlessWorld(std::shared_ptr<const Project> project, GenerationRequest request, Seed seed,
                                const Assets& assets);
    /// Returns nullopt if the regions around `playerPosition` are unchanged.
    std::optional<WalkWorld> updateEndlessWorld(Real3 playerPosition, const Assets& assets);

private:
    WalkWorld buildWorld(Level level, const Assets& assets);
    std::optional<WalkWorld> updateTerrainWorld(Real3 playerPosition, const Assets& assets);

    SceneBuilder sceneBuilder_;
    std::optional<EndlessLevel> endlessLevel_;
    /// An endless terrain's world without its terrain meshes. `currentChunk_` is the player's last chunk.
    WalkWorld worldWithoutTerrain_;
    TerrainChunkStreamer chunkStreamer_;
    std::optional<Int2> currentChunk_;
};

} // namespace warren
