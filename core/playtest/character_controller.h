#pragma once

#include "core/model/theme.h"
#include "core/scene/scene_index.h"

namespace warren {

/// Kinematic character controller: slides along walls, climbs steps and slopes within the player's limits, jumps and
/// falls.
class CharacterController {
public:
    /// `sceneIndex` must outlive the controller, or be replaced with setScene() first.
    CharacterController(const SceneIndex& sceneIndex, PlayerCapsule capsule)
        : sceneIndex_(&sceneIndex), capsule_(std::move(capsule)) {}

    void setScene(const SceneIndex& sceneIndex);
    /// Additional collision triangles, such as locked doors.
    void setBarriers(std::vector<Triangle> barriers) { barriers_ = std::move(barriers); }

    /// Moves to the walkable position with enough clearance that is nearest to `point`.
    void teleportNear(Vec3 point);
    /// `velocity` is (x, z), in metres per second.
    void moveCharacter(Vec2 velocity, bool jump, float seconds);

    Vec3 getPosition() const { return position_; }
    Vec3 getEyePosition() const { return position_ + Vec3(0, 0.92 * capsule_.height, 0); }
    bool isGrounded() const { return grounded_; }

private:
    struct GroundHit {
        float height;
        bool walkable;
    };

    void cacheTrianglesNear(Vec3 point);
    void simulateStep(Vec2 velocity, float seconds);
    Vec3 resolvePenetration(Vec3 position) const;
    std::optional<GroundHit> findGround(Vec3 position) const;
    bool hitsCeiling(Vec3 position) const;

    const SceneIndex* sceneIndex_;
    PlayerCapsule capsule_;
    Vec3 position_{0};
    float verticalVelocity_ = 0;
    bool grounded_ = false;
    /// The scene's solid triangles that overlap `cachedBounds_`.
    std::vector<Triangle> cachedTriangles_;
    Aabb3f cachedBounds_;
    std::vector<Triangle> barriers_;
};

} // namespace warren
