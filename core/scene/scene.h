#pragma once

#include "core/geometry/mesh.h"

#include <memory>
#include <optional>
#include <vector>

namespace warren {

enum class InstanceKind : std::uint8_t {
    Shell,
    Ceiling,
    Structure,
    Door,
    Cap,
    Prop,
    Spawn,
    Key,
    Ground,
    Water,
    Scatter
};

/// Terrain is split into patches, whose `room` indices follow the level's. For scatter, `itemIndex` is its kind.
constexpr bool isTerrainKind(InstanceKind kind) {
    return kind >= InstanceKind::Ground;
}

/// One placement of a mesh.
struct Instance {
    /// Index into Scene::meshes.
    int meshIndex = 0;
    /// Mesh space to scene space, in metres. A negative determinant reverses the winding.
    Mat4 transform{1};
    InstanceKind kind = InstanceKind::Shell;
    /// Index of the owning room in the level; 0 in a prefab scene.
    int room = 0;
    /// In a level scene, an index into the level's doors, props, spawns or keys, or for caps and structures into the
    /// prefab's sockets or structures. In a prefab scene, always an index into the prefab's lists.
    int itemIndex = -1;
    /// Whether the player collides with it.
    bool solid = true;
};

struct SceneLight {
    Vec3 position{0};
    Vec3 colour{1};
    float brightness = 1;
    float range = 8;
    int room = 0;
};

/// Input of the viewport and the exporters.
struct Scene {
    std::vector<std::shared_ptr<const Mesh>> meshes;
    std::vector<Instance> instances;
    std::vector<SceneLight> lights;
    /// Sky colour; set only for outdoor scenes.
    std::optional<Vec3> skyColour;
};

} // namespace warren
