#include "core/playtest/walk_session.h"

#include "core/generation/prefabs/doorways.h"
#include "core/generation/progression/level_graph.h"
#include "core/model/project.h"
#include "core/model/room.h"
#include "core/model/spawning.h"

#include <ranges>

namespace warren {

WalkSession::WalkSession(std::shared_ptr<const Level> level, const std::shared_ptr<const Scene>& scene)
    : level_(std::move(level)), sceneIndex_(scene), controller_(sceneIndex_, *level_->project->player),
      director_(*level_), currentRoom_(level_->layout.start) {
    controller_.teleportNear(findFreeRoomPosition(*level_, currentRoom_));
    lastGroundedPosition_ = controller_.getPosition();
    updateDoorBarriers();
}

void WalkSession::replaceLevel(std::shared_ptr<const Level> level, const std::shared_ptr<const Scene>& scene) {
    level_ = std::move(level);
    sceneIndex_ = SceneIndex(scene, &sceneIndex_);
    controller_.setScene(sceneIndex_);
    director_.emplace(*level_);
    depletedBeforeReload_ = depletedSpawns_;
    currentRoom_ = std::max(0, director_->getSpatialIndex().findRoomAt(controller_.getEyePosition()));
    updateDoorBarriers();
}

float WalkSession::getInitialYaw() const {
    const std::span<const LevelSpatialIndex::Exit> exits = director_->getSpatialIndex().getExits(currentRoom_);
    const Vec3 direction = exits.empty() ? Vec3(0, 0, -1) : Vec3(exits.front().position) - controller_.getPosition();
    return std::atan2(-direction.x, -direction.z);
}

/// Adds collision triangles for each door that cannot be traversed from the current room.
void WalkSession::updateDoorBarriers() {
    std::vector<Triangle> barriers;
    for (const Door& door : level_->layout.doors) {
        const int side = door.rooms[0] == currentRoom_ ? 0 : 1;
        if (door.rooms[side] != currentRoom_)
            continue;
        const Socket& exit = level_->getPrefab(currentRoom_).sockets[door.sockets[side]];
        const Socket& entry = level_->getPrefab(door.rooms[1 - side]).sockets[door.sockets[1 - side]];
        if ((door.lock < 0 || collectedKeys_.contains(door.lock)) && canPassDoor(door, side, exit, entry))
            continue;
        const Doorway doorway = getDoorway(*level_, door);
        const Aabb3f opening = Aabb3f::fromCells(doorway.opening, level_->getCellSize());
        const int widthBit = 1 << getWidthAxis(doorway.face);
        const int heightBit = 1 << getHeightAxis(doorway.face);
        barriers.push_back({opening.min, opening.getCorner(widthBit), opening.max});
        barriers.push_back({opening.min, opening.getCorner(heightBit), opening.max});
    }
    controller_.setBarriers(std::move(barriers));
}

std::pair<Seed, int> WalkSession::getStableSpawnId(int spawn) const {
    return {level_->layout.rooms[level_->spawns[spawn].room].seed, level_->spawns[spawn].point};
}

void WalkSession::removeSpawnInstances(int spawn, int count) {
    director_->reportRemoved(spawn, count);
    if (director_->getLiveCount(spawn) == 0)
        depletedSpawns_.insert(getStableSpawnId(spawn));
}

bool WalkSession::collectPickups() {
    constexpr double pickupRadius = 1.4;
    const auto isInRange = [this](Real3 position) {
        return glm::distance(position, Real3(controller_.getPosition())) < pickupRadius;
    };
    bool collected = false;
    for (const PlacedKey& key : level_->layout.keys)
        if (key.room == currentRoom_ && isInRange(findFreeRoomPosition(*level_, key.room)))
            collected |= collectedKeys_.insert(key.key).second;
    if (collected)
        updateDoorBarriers();
    for (auto [spawn, end] = director_->getSpawnRange(currentRoom_); spawn < end; ++spawn) {
        const Spawn& spawnInfo = level_->spawns[spawn];
        if (director_->getLiveCount(spawn) > 0 &&
            level_->project->entities[spawnInfo.entity]->kind == EntityKind::Item &&
            isInRange(level_->getPosition(spawnInfo))) {
            removeSpawnInstances(spawn, spawnInfo.count);
            collected = true;
        }
    }
    return collected;
}

bool WalkSession::advanceTime(Vec2 velocity, bool jump, float seconds) {
    controller_.moveCharacter(velocity, jump, seconds);
    if (controller_.isGrounded())
        lastGroundedPosition_ = controller_.getPosition();
    else if (controller_.getPosition().y < sceneIndex_.getBounds().min.y - 10)
        controller_.teleportNear(lastGroundedPosition_);
    const Vec3 centre = (controller_.getPosition() + controller_.getEyePosition()) / 2.F;
    if (const int room = director_->getSpatialIndex().findRoomAt(centre, currentRoom_);
        room >= 0 && room != currentRoom_) {
        currentRoom_ = room;
        updateDoorBarriers();
    }
    reachedGoal_ = reachedGoal_ || currentRoom_ == level_->layout.goal;

    const PlayerPosition player{controller_.getPosition(), currentRoom_};
    const auto events = std::ranges::to<std::vector>(director_->update(seconds, {&player, 1}));
    for (const SpawnEvent& event : events)
        if (event.kind == SpawnEvent::Kind::Spawn && event.wave == 0 &&
            depletedBeforeReload_.contains(getStableSpawnId(event.spawn)))
            director_->reportRemoved(event.spawn, event.count);
    return collectPickups() || !events.empty();
}

bool WalkSession::isInstanceVisible(const Instance& instance) const {
    const Layout& layout = level_->layout;
    switch (instance.kind) {
    case InstanceKind::Spawn:
        return director_->getLiveCount(instance.itemIndex) > 0;
    case InstanceKind::Key:
        return !collectedKeys_.contains(layout.keys[instance.itemIndex].key);
    case InstanceKind::Door:
        return !collectedKeys_.contains(layout.doors[instance.itemIndex].lock);
    default:
        return true;
    }
}

bool WalkSession::shootEnemy(const Ray& ray) {
    SceneFilter filter{.showCeilings = true};
    filter.predicate = [this](const Instance& instance) { return isInstanceVisible(instance); };
    const std::optional<SceneHit> hit = sceneIndex_.castRay(ray, filter);
    const Instance* hitInstance = hit ? &sceneIndex_.getScene().instances[hit->instance] : nullptr;
    if (!hitInstance || hitInstance->kind != InstanceKind::Spawn ||
        level_->project->entities[level_->spawns[hitInstance->itemIndex].entity]->kind != EntityKind::Enemy)
        return false;
    removeSpawnInstances(hitInstance->itemIndex, 1);
    return true;
}

} // namespace warren
