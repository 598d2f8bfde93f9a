#include "core/analysis/checks/room_checks.h"
#include "core/model/project.h"
#include "core/model/room.h"
#include "core/model/theme.h"
#include "core/scene/procedural/mesh_builder.h"

#include <algorithm>
#include <format>

namespace warren {
namespace {

/// Result of a vertical ray cast through a point.
struct VerticalHit {
    /// The instance that contains the point, or null.
    const Instance* enclosingInstance = nullptr;
    std::optional<float> floorY;
};

class VerticalRayCaster {
public:
    VerticalRayCaster(const Scene& scene, float stepHeight) : stepHeight_(stepHeight) {
        for (const Instance& instance : scene.instances)
            if (instance.solid)
                forEachTriangle(*scene.meshes[instance.meshIndex], instance.transform, [&](Vec3 a, Vec3 b, Vec3 c) {
                    if (std::abs(glm::cross(b - a, c - a).y) > 1e-8F)
                        triangles_.push_back({{a, b, c}, &instance});
                });
    }

    VerticalHit castRay(Vec3 point) const {
        VerticalHit hit;
        float nearestAbove = std::numeric_limits<float>::max();
        for (const auto& [corners, owner] : triangles_) {
            Vec3 weights; // Barycentric.
            for (int corner = 0; corner < 3; ++corner)
                weights[corner] = glm::cross(corners[(corner + 1) % 3] - point, corners[(corner + 2) % 3] - point).y;
            const float signedArea = weights.x + weights.y + weights.z;
            weights /= signedArea;
            if (!(std::min({weights.x, weights.y, weights.z}) >= -1e-5F))
                continue;
            const float height = glm::dot(weights, Vec3{corners[0].y, corners[1].y, corners[2].y});
            if (height <= point.y + stepHeight_ && signedArea > 0)
                hit.floorY = std::max(height, hit.floorY.value_or(height));
            if (height > point.y + stepHeight_ && height < nearestAbove) {
                nearestAbove = height;
                hit.enclosingInstance = signedArea > 0 ? owner : nullptr;
            }
        }
        return hit;
    }

private:
    std::vector<std::pair<Triangle, const Instance*>> triangles_;
    float stepHeight_;
};

/// Returns the nearest position, in metres, that has a floor and some clearance.
std::optional<Real3> findFreePositionNear(const VerticalRayCaster& caster, Vec3 point) {
    constexpr float spacing = 0.25F;
    constexpr int ringCount = 12;
    constexpr std::array<Vec3, 8> directions{
        {{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}, {1, 0, 1}, {-1, 0, 1}, {1, 0, -1}, {-1, 0, -1}}};
    const auto isFree = [&](Vec3 position) {
        const VerticalHit hit = caster.castRay(position);
        return hit.floorY && !hit.enclosingInstance;
    };
    for (int ring = 1; ring <= ringCount; ++ring)
        for (const Vec3& direction : directions)
            if (const Vec3 position = point + direction * spacing * static_cast<float>(ring);
                isFree(position) && isFree(position - direction * spacing))
                return Real3{position.x, *caster.castRay(position).floorY, position.z};
    return std::nullopt;
}

} // namespace

void checkSpawnPoints(const Project& project, std::size_t roomIndex, const Scene& scene, Diagnostics& diagnostics) {
    const Room& room = *project.rooms[roomIndex];
    if (room.spawnPoints.empty())
        return;
    const auto stepHeight = static_cast<float>(std::max(0.05, project.player->maxStepHeight));
    const VerticalRayCaster caster(scene, stepHeight);
    for (std::size_t index = 0; index < room.spawnPoints.size(); ++index) {
        const Vec3 point(room.spawnPoints[index].position * project.cellSize);
        const VerticalHit hit = caster.castRay(point);
        if (!hit.enclosingInstance && hit.floorY && point.y - *hit.floorY <= stepHeight)
            continue;
        const Instance* const solid = hit.enclosingInstance;
        const bool isInMidAir = !solid && hit.floorY;
        std::string location = solid ? "inside a wall or a structure" : "outside the room, with no floor below it";
        if (isInMidAir)
            location = std::format("in mid-air, {:.1f} m above the floor", point.y - *hit.floorY);
        else if (solid && solid->kind == InstanceKind::Prop)
            location = std::format("inside the {} (prop {})", room.props[solid->itemIndex].piece, solid->itemIndex);
        diagnostics.push_back(makeWarning(PropertyPath{} / collections::rooms / roomIndex / "spawns" / index,
                                          std::format("Spawn point {} of {} is {}.", index, room.id, location)));
        const auto target = isInMidAir ? Real3{point.x, *hit.floorY, point.z} : findFreePositionNear(caster, point);
        if (!target)
            continue;
        const Real3 position = glm::round(*target / project.cellSize * 1000.0) / 1000.0;
        const auto move = [=](Project& edited) {
            edited.rooms[roomIndex].edit().spawnPoints[index].position = position;
        };
        diagnostics.back().fix = {isInMidAir ? "Snap to floor" : "Move to nearest free position", move};
    }
}

} // namespace warren
