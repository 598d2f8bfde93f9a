#include "core/playtest/character_controller.h"

#include "core/scene/procedural/mesh_builder.h"

#include <algorithm>

namespace warren {
namespace {

constexpr float gravityAcceleration = 18;
constexpr float maxFallSpeed = 30;

Vec3 findClosestOnSegment(Vec3 point, Vec3 from, Vec3 to) {
    const Vec3 direction = to - from;
    const float fraction = glm::dot(point - from, direction) / std::max(glm::dot(direction, direction), 1e-12F);
    return from + direction * std::clamp(fraction, 0.F, 1.F);
}

Vec3 findClosestOnTriangle(Vec3 point, const Triangle& triangle) {
    const Vec3 normal = getTriangleNormal(triangle);
    bool inside = glm::dot(normal, normal) > 1e-16F;
    Vec3 closest = triangle[0];
    for (int edge = 0; edge < 3; ++edge) {
        const Vec3 from = triangle[edge];
        const Vec3 to = triangle[(edge + 1) % 3];
        inside = inside && glm::dot(glm::cross(to - from, point - from), normal) >= 0;
        if (const Vec3 candidate = findClosestOnSegment(point, from, to);
            glm::distance(point, candidate) < glm::distance(point, closest))
            closest = candidate;
    }
    return inside ? point - normal * (glm::dot(point - triangle[0], normal) / glm::dot(normal, normal)) : closest;
}

Aabb3f getTriangleBounds(const Triangle& triangle) {
    Aabb3f bounds = Aabb3f::fromCorners(triangle[0], triangle[1]);
    bounds.expand(triangle[2]);
    return bounds;
}

} // namespace

void CharacterController::setScene(const SceneIndex& sceneIndex) {
    sceneIndex_ = &sceneIndex;
    cachedBounds_ = {};
}

void CharacterController::cacheTrianglesNear(Vec3 point) {
    const auto margin = static_cast<float>(capsule_.height + capsule_.radius + capsule_.maxStepHeight);
    const Aabb3f requiredBounds = Aabb3f{point, point}.getExpanded(margin);
    if (cachedBounds_.contains(requiredBounds))
        return;
    cachedBounds_ = requiredBounds.getExpanded(margin / 2);
    cachedTriangles_.clear();
    const Scene& scene = sceneIndex_->getScene();
    for (const SceneIndex::RoomEntry& room : sceneIndex_->getRooms()) {
        if (!room.bounds.overlaps(cachedBounds_))
            continue;
        for (const int index : sceneIndex_->getInstanceIndexes(room)) {
            const Instance& instance = scene.instances[index];
            if (!instance.solid || !sceneIndex_->getInstanceBounds(instance).overlaps(cachedBounds_))
                continue;
            const Aabb3f localBounds = cachedBounds_.getTransformed(glm::inverse(instance.transform));
            for (const MeshPart& part : scene.meshes[instance.meshIndex]->parts)
                forEachPartTriangle(part, [&](const Triangle& triangle, auto) {
                    if (getTriangleBounds(triangle).overlaps(localBounds))
                        for (Vec3& corner : cachedTriangles_.emplace_back(triangle))
                            corner = transformPoint(instance.transform, corner);
                });
        }
    }
}

/// The collider is a stack of spheres from step height to full height, so lower obstacles can be stepped onto.
Vec3 CharacterController::resolvePenetration(Vec3 position) const {
    const auto radius = static_cast<float>(capsule_.radius);
    const auto topCentreY = static_cast<float>(capsule_.height - capsule_.radius);
    const float bottomCentreY = std::min(topCentreY, static_cast<float>(capsule_.maxStepHeight + capsule_.radius));
    for (int iteration = 0; iteration < 3; ++iteration) {
        const Aabb3f queryBounds{position + Vec3(-2 * radius, bottomCentreY - radius, -2 * radius),
                                 position + Vec3(2 * radius, topCentreY + radius, 2 * radius)};
        for (const std::vector<Triangle>* triangles : {&cachedTriangles_, &barriers_}) {
            for (const Triangle& triangle : *triangles) {
                for (int sphere = 0; sphere < 3 && getTriangleBounds(triangle).overlaps(queryBounds); ++sphere) {
                    const Vec3 centre =
                        position + Vec3(0, std::lerp(bottomCentreY, topCentreY, static_cast<float>(sphere) / 2), 0);
                    const Vec3 separation = centre - findClosestOnTriangle(centre, triangle);
                    const float horizontalDistance = std::hypot(separation.x, separation.z);
                    if (glm::length(separation) < radius && horizontalDistance > 1e-5F)
                        position += Vec3(separation.x, 0, separation.z) *
                                    (std::sqrt(radius * radius - separation.y * separation.y) / horizontalDistance - 1);
                }
            }
        }
    }
    return position;
}

/// The highest surface below `position` plus the step height.
std::optional<CharacterController::GroundHit> CharacterController::findGround(Vec3 position) const {
    const auto probeRadius = static_cast<float>(capsule_.radius / 2);
    const auto minNormalY = static_cast<float>(std::cos(glm::radians(capsule_.maxSlope))) - 1e-3F;
    const Aabb3f queryBounds{position - Vec3(probeRadius, 1e6, probeRadius),
                             position + Vec3(probeRadius, capsule_.maxStepHeight, probeRadius)};
    std::optional<GroundHit> ground;
    for (const Triangle& triangle : cachedTriangles_) {
        if (!getTriangleBounds(triangle).overlaps(queryBounds))
            continue;
        for (const Vec2 offset : {Vec2(0, 0), Vec2(1, 0), Vec2(-1, 0), Vec2(0, 1), Vec2(0, -1)}) {
            const Vec3 origin(offset.x * probeRadius, capsule_.maxStepHeight + 0.01, offset.y * probeRadius);
            const Ray ray{position + origin, {0, -1, 0}};
            if (const std::optional<float> distance = ray.intersectTriangle(triangle);
                distance && (!ground || ray.getPoint(*distance).y > ground->height))
                ground = {ray.getPoint(*distance).y,
                          std::abs(glm::normalize(getTriangleNormal(triangle)).y) >= minNormalY};
        }
    }
    return ground;
}

bool CharacterController::hitsCeiling(Vec3 position) const {
    const Ray ray{position + Vec3(0, capsule_.maxStepHeight + 0.02, 0), {0, 1, 0}};
    return std::ranges::any_of(cachedTriangles_, [&](const Triangle& triangle) {
        return ray.intersectTriangle(triangle).value_or(1e9F) < capsule_.height - capsule_.maxStepHeight - 0.04;
    });
}

void CharacterController::teleportNear(Vec3 point) {
    position_ = point;
    verticalVelocity_ = 0;
    for (int attempt = 0; attempt < 300; ++attempt) {
        // A golden-angle spiral samples the floor evenly, in order of distance.
        const float angle = 2.4F * static_cast<float>(attempt);
        Vec3 candidate = point + Vec3(std::cos(angle), 0, std::sin(angle)) *
                                     static_cast<float>(capsule_.radius * std::sqrt(attempt));
        cacheTrianglesNear(candidate);
        const std::optional<GroundHit> ground = findGround(candidate);
        candidate.y = ground ? ground->height : candidate.y;
        if (ground && ground->walkable && glm::distance(resolvePenetration(candidate), candidate) < 1e-3F &&
            !hitsCeiling(candidate)) {
            position_ = candidate;
            return;
        }
    }
}

void CharacterController::simulateStep(Vec2 velocity, float seconds) {
    cacheTrianglesNear(position_);
    const Vec3 nextPosition = resolvePenetration(position_ + Vec3(velocity.x, 0, velocity.y) * seconds);
    std::optional<GroundHit> ground = findGround(nextPosition);
    const bool isUphill = ground && ground->height > position_.y + 1e-3F;
    if (isUphill && (!ground->walkable || hitsCeiling({nextPosition.x, ground->height, nextPosition.z})) &&
        ground->height > findGround(position_).value_or(GroundHit{position_.y}).height)
        ground = findGround(position_);
    else
        position_ = nextPosition;

    verticalVelocity_ = std::max(verticalVelocity_ - gravityAcceleration * seconds, -maxFallSpeed);
    if (verticalVelocity_ > 0 && hitsCeiling(position_ + Vec3(0, verticalVelocity_ * seconds, 0)))
        verticalVelocity_ = 0;
    position_.y += verticalVelocity_ * seconds;
    // Snaps to the ground within step height, so that the character stays grounded when descending stairs.
    const float snapDistance = grounded_ && verticalVelocity_ <= 0 ? static_cast<float>(capsule_.maxStepHeight) : 0;
    grounded_ = ground && position_.y <= ground->height + snapDistance;
    if (grounded_) {
        position_.y = ground->height;
        verticalVelocity_ = 0;
    }
}

void CharacterController::moveCharacter(Vec2 velocity, bool jump, float seconds) {
    if (jump && grounded_)
        verticalVelocity_ = std::sqrt(gravityAcceleration * static_cast<float>(capsule_.height));
    // Substeps prevent tunnelling through thin walls and floors.
    const float speed = std::max(glm::length(velocity), std::abs(verticalVelocity_)) + 1;
    const int stepCount = std::clamp(static_cast<int>(speed * seconds / (0.3 * capsule_.radius)) + 1, 1, 200);
    for (int index = 0; index < stepCount; ++index)
        simulateStep(velocity, seconds / static_cast<float>(stepCount));
}

} // namespace warren
