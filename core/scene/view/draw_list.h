#pragma once

#include "core/scene/scene_index.h"
#include "core/scene/view/camera.h"

namespace warren {

/// Per-instance vertex attributes, as laid out for scene.vert.
struct GpuInstance {
    std::array<Vec4, 3> transformRows{};
    /// Linear RGB, and its blend weight.
    Vec4 tint{0};
    /// Index of the room's first light in DrawList::lights, and the light count.
    Vec2 lightSpan{0};
    bool operator==(const GpuInstance&) const = default;
};

/// Groups the parts that differ only in colour, and so can share a draw call.
std::vector<std::vector<const MeshPart*>> groupMeshParts(const Mesh& mesh);

/// Costs one draw call per group of mesh parts.
struct DrawBatch {
    std::shared_ptr<const Mesh> mesh;
    bool mirrored = false;
    std::vector<GpuInstance> instances;
};

struct DrawList {
    std::vector<DrawBatch> batches;
    /// Two elements per light: its position and 1 / range squared, then its colour.
    std::vector<Vec4> lights;
    /// True if the scene exceeds the triangle budget, so that the list must be rebuilt when the camera moves.
    bool dependsOnCamera = false;
    /// The number of rooms drawn as proxy boxes.
    int proxyCount = 0;
    std::optional<Vec3> skyColour;

    std::size_t countDrawCalls() const;
    std::size_t countTriangles() const;
};

/// If the scene exceeds `triangleBudget`, rooms outside the frustum are culled and the rest get a level of detail by
/// distance: complete, then without detail objects, then a proxy box.
DrawList buildDrawList(const SceneIndex& sceneIndex, const SceneFilter& filter, const Camera& camera,
                       std::size_t triangleBudget);

} // namespace warren
