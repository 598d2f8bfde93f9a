#include "core/base/diagnostic.h"
#include "core/generation/populate/scatter.h"
#include "core/model/project.h"
#include "core/model/theme.h"
#include "core/scene/navigation/navmesh.h"
#include "core/scene/terrain/terrain_mesh.h"

#include <algorithm>
#include <cmath>
#include <format>

namespace warren {
namespace {

/// Returns whether each quad contains solid scatter. Only the trunk of a built-in tree is solid.
std::vector<bool> findBlockedQuads(const Level& level) {
    const Terrain& terrain = *level.terrain;
    const Int2 quadCount = terrain.field.size - 1;
    std::vector<ScatterAppearance> appearances;
    for (const ScatterKind& kind : terrain.recipe->terrainSettings.scatterKinds)
        appearances.emplace_back(*level.project, kind, terrain.scatterRadiusUnit);
    std::vector<bool> blocked(static_cast<std::size_t>(quadCount.x) * quadCount.y);
    for (const ScatterInstance& instance : level.scatter) {
        const ScatterAppearance& appearance = appearances[instance.kind];
        if (!appearance.hasCollision)
            continue;
        const bool isTree = appearance.isBuiltIn() && !appearance.builtInMeshes.front().starts_with("rock");
        const Real2 radius = (appearance.radius * (isTree ? 0.2 : 1) + level.project->player->radius) /
                             Real2{terrain.scale.x, terrain.scale.z};
        const Real2 centre{instance.position.x, instance.position.z};
        const Int2 first = glm::max(Int2(centre - radius), 0);
        const Int2 last = glm::min(Int2(centre + radius), quadCount - 1);
        for (int z = first.y; z <= last.y; ++z)
            for (int x = first.x; x <= last.x; ++x)
                blocked[z * quadCount.x + x] = true;
    }
    return blocked;
}

} // namespace

Navmesh buildTerrainNavmesh(const Level& level) {
    const Terrain& terrain = *level.terrain;
    const HeightField& field = terrain.field;
    const TerrainSettings& settings = terrain.recipe->terrainSettings;
    if (settings.hexagonal || std::max(field.size.x, field.size.y) - 1 > maxTerrainQuadsPerSide)
        throw JobError(std::format(
            "A terrain navmesh requires no hexagons and at most {} samples per side. Export without a navmesh.",
            maxTerrainQuadsPerSide + 1));
    const std::vector<bool> blocked = findBlockedQuads(level);
    const double maxGradient = std::tan(glm::radians(level.project->player->maxSlope));
    Navmesh mesh;
    std::vector<int> vertexIndices(field.heights.size(), -1);
    const auto addIfWalkable = [&](std::array<Int2, 3> corners) {
        const auto isSubmerged = [&](Int2 sample) { return field.getHeightClamped(sample) < settings.waterLevel; };
        if (terrain.getSlopeSquared(Vec2(corners[0] + corners[1] + corners[2]) / 3.0F) > maxGradient * maxGradient ||
            std::ranges::any_of(corners, isSubmerged))
            return;
        for (const Int2 corner : corners) {
            int& vertexIndex = vertexIndices[corner.y * field.size.x + corner.x];
            if (vertexIndex < 0) {
                vertexIndex = static_cast<int>(mesh.vertices.size());
                mesh.vertices.emplace_back(
                    terrain.toWorldPosition(Vec3(corner.x, field.getHeightClamped(corner), corner.y)));
            }
            mesh.indices.push_back(vertexIndex);
        }
    };
    for (int z = 0; z + 1 < field.size.y; ++z) {
        for (int x = 0; x + 1 < field.size.x; ++x) {
            if (blocked[z * (field.size.x - 1) + x])
                continue;
            addIfWalkable({Int2{x, z}, {x, z + 1}, {x + 1, z}});
            addIfWalkable({Int2{x + 1, z}, {x, z + 1}, {x + 1, z + 1}});
        }
    }
    return mesh;
}

} // namespace warren
