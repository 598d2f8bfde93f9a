#pragma once

#include "core/scene/mesh_cache.h"
#include "core/scene/scene.h"

namespace warren {

struct Level;

/// Converts levels and prefabs to scenes. Meshes are cached, so after an edit only the changed ones are rebuilt and the
/// others keep their addresses. Not thread-safe.
class SceneBuilder {
public:
    Scene buildLevelScene(const Level& level, const Assets& assets);
    /// Builds one prefab in room space, with all sockets open and all props and spawn points. `themeIndex` indexes the
    /// project's themes; -1 selects the default style.
    Scene buildPrefabScene(const Project& project, int prefabIndex, int themeIndex, const Assets& assets);
    /// Returns the mesh of the project or built-in piece `id`, as used by a prop.
    std::shared_ptr<const Mesh> buildPieceMesh(const Project& project, const std::string& id, const Assets& assets);

private:
    MeshCache cache_;
};

} // namespace warren
