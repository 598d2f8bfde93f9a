#include "core/scene/wall_culler.h"

#include "core/model/room.h"
#include "core/scene/procedural/mesh_builder.h"

#include <algorithm>

namespace warren {
namespace {

/// Whether `point`, just above an upward face, is above floor level and next to the room's boundary.
bool isWallTop(const Room& room, Real3 point, Real3 cellSize) {
    constexpr double probeDistance = 0.2;
    return glm::fract(point.y / cellSize.y) > 0.5 && std::ranges::any_of(allFaces, [&](Face side) {
               return getAxis(side) != 1 &&
                      !room.containsCell(glm::floor((point + Real3(getNormal(side)) * probeDistance) / cellSize));
           });
}

MeshRef removeOuterFaces(const Mesh& shell, const Room& room, Real3 cellSize) {
    auto mesh = std::make_shared<Mesh>(shell);
    for (MeshPart& part : mesh->parts) {
        std::vector<std::uint32_t> retainedIndices;
        forEachPartTriangle(part, [&](const Triangle& triangle, auto indices) {
            const Vec3 normal = part.vertices[indices[0]].normal;
            const Real3 probePoint = (triangle[0] + triangle[1] + triangle[2]) / 3.F + normal * 0.01F;
            if (room.containsCell(glm::floor(probePoint / cellSize)) &&
                !(normal.y > 0.5F && isWallTop(room, probePoint, cellSize)))
                retainedIndices.append_range(indices);
        });
        part.indices = std::move(retainedIndices);
    }
    return mesh;
}

} // namespace

void WallCuller::cullOuterFaces(Scene& scene, const Room& room, Real3 cellSize) {
    cache_.advanceGeneration();
    for (const Instance& instance : scene.instances) {
        // Only the shell generated from cells is culled; imported meshes are unchanged.
        if (instance.kind != InstanceKind::Shell || instance.transform != Mat4(1) || room.mesh || room.map)
            continue;
        MeshRef& mesh = scene.meshes[instance.meshIndex];
        const auto cull = [&] { return std::array{mesh, removeOuterFaces(*mesh, room, cellSize)}; };
        mesh = cache_.getOrCreate(CacheKey().add(mesh.get()), cull)[1];
    }
    cache_.evictUnused();
}

} // namespace warren
