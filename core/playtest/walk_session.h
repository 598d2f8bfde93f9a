#pragma once

#include "core/playtest/character_controller.h"
#include "core/runtime/director.h"

#include <set>

namespace warren {

/// Headless first-person playtest: character, collected keys, locked and one-way doors, and the spawn director.
class WalkSession {
public:
    WalkSession(std::shared_ptr<const Level> level, const std::shared_ptr<const Scene>& scene);
    WalkSession(const WalkSession&) = delete;
    WalkSession& operator=(const WalkSession&) = delete;

    /// Swaps in another set of rooms of the same endless level, preserving the player's position.
    void replaceLevel(std::shared_ptr<const Level> level, const std::shared_ptr<const Scene>& scene);
    /// Returns whether any instance was spawned, removed or unlocked.
    bool advanceTime(Vec2 velocity, bool jump, float seconds);
    /// Kills one enemy if the first hit of `ray` is an enemy spawn. Returns whether it did.
    bool shootEnemy(const Ray& ray);
    bool isInstanceVisible(const Instance& instance) const;

    const Level& getLevel() const { return *level_; }
    const CharacterController& getController() const { return controller_; }
    const Director& getDirector() const { return *director_; }
    /// The room that contains the player, or that last did.
    int getCurrentRoom() const { return currentRoom_; }
    const std::set<int>& getCollectedKeys() const { return collectedKeys_; }
    bool hasReachedGoal() const { return reachedGoal_; }
    /// The yaw in radians, by Camera's convention, that faces the start room's first door.
    float getInitialYaw() const;

private:
    void updateDoorBarriers();
    bool collectPickups();
    void removeSpawnInstances(int spawn, int count);
    std::pair<Seed, int> getStableSpawnId(int spawn) const;

    std::shared_ptr<const Level> level_;
    SceneIndex sceneIndex_;
    CharacterController controller_;
    std::optional<Director> director_;
    int currentRoom_ = 0;
    Vec3 lastGroundedPosition_{0};
    std::set<int> collectedKeys_;
    /// Depleted spawn points, retained because their rooms may be unloaded and reloaded.
    std::set<std::pair<Seed, int>> depletedSpawns_;
    std::set<std::pair<Seed, int>> depletedBeforeReload_;
    bool reachedGoal_ = false;
};

} // namespace warren
