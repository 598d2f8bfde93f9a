#include "core/playtest/playtest_simulation.h"

#include "core/base/random.h"
#include "core/generation/populate/compiled_spawn_tables.h"
#include "core/generation/prefabs/doorways.h"
#include "core/generation/progression/level_graph.h"
#include "core/model/director_settings.h"
#include "core/model/project.h"
#include "core/model/recipe.h"
#include "core/model/spawning.h"
#include "core/runtime/director.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace warren {
namespace {

/// Director update interval; longer if a walk or fight would exceed `maxTicksPerAction`.
constexpr double tickSeconds = 0.5;
constexpr double maxTicksPerAction = 64;
/// A survival playtest stops after this many traversals of the level.
constexpr int maxSurvivalTraversals = 100;

/// The simulated player's health and ammunition.
class CombatState {
public:
    CombatState(const Level& level, Random& random)
        : project_(*level.project), health_(project_.estimates->playerHealth) {
        const GameEstimates& estimates = *project_.estimates;
        const double deviation = estimates.accuracySpread * (2 * random.nextDouble() - 1);
        accuracy_ = std::clamp(estimates.accuracy + deviation, 0.01, 1.0);
        for (const int weapon : findCarriedWeapons(project_, level.request))
            if (project_.weapons[weapon]->damage > 0)
                weapons_.push_back({&*project_.weapons[weapon], project_.weapons[weapon]->startRounds});
        std::ranges::sort(weapons_, {}, [](const WeaponState& state) {
            return std::pair(-state.weapon->damage * state.weapon->fireRate, std::string_view(state.weapon->id));
        });
    }

    void collectPickup(const Entity& entity, int count) {
        for (WeaponState& state : weapons_)
            if (const auto rounds = entity.roundsByWeapon.find(state.weapon->id); rounds != entity.roundsByWeapon.end())
                state.rounds += rounds->second * count;
        if (const auto healing = entity.stats.find("healing"); healing != entity.stats.end())
            health_ = std::min(project_.estimates->playerHealth, health_ + healing->second * count);
        isDead_ |= health_ <= 0;
    }

    /// Returns the duration in seconds.
    double fightEnemies(const Entity& enemy, int count) {
        double aliveCount = enemy.health > 0 ? count : 0;
        double seconds = 0;
        for (WeaponState& state : weapons_) {
            if (aliveCount <= 0 || state.rounds <= 0)
                continue;
            const double roundsPerKill = std::ceil(enemy.health / state.weapon->damage) / accuracy_;
            const double firedRounds = std::min(state.rounds, aliveCount * roundsPerKill);
            aliveCount = firedRounds < state.rounds ? 0 : aliveCount - firedRounds / roundsPerKill;
            state.rounds -= firedRounds;
            seconds += firedRounds / state.weapon->fireRate;
        }
        isOutOfAmmo_ |= aliveCount > 1e-9;
        // Enemies die one at a time, so on average about half of them are attacking.
        health_ -= enemy.damagePerSecond * seconds * (count + 1) / 2;
        isDead_ |= health_ <= 0;
        collectPickup(enemy, count);
        return seconds;
    }

    double getRemainingDamage() const {
        double damage = 0;
        for (const WeaponState& state : weapons_)
            damage += state.rounds * state.weapon->damage;
        return damage;
    }
    bool isOutOfAmmo() const { return isOutOfAmmo_; }
    bool hasLost() const { return isOutOfAmmo_ || isDead_; }

private:
    struct WeaponState {
        const Weapon* weapon;
        double rounds;
    };

    const Project& project_;
    double health_;
    double accuracy_ = 1;
    std::vector<WeaponState> weapons_;
    bool isOutOfAmmo_ = false;
    bool isDead_ = false;
};

/// The traversal continues after a loss, so that the live-object metrics cover the whole level.
class PlaytestSimulation {
public:
    explicit PlaytestSimulation(const Level& level)
        : level_(level), estimates_(*level.project->estimates),
          isSurvival_(level.getRecipe().director->mode == GameMode::Survival),
          random_(deriveSeed(level.seed, hashStreamName("play"))), combat_(level, random_), director_(level),
          encounteredCounts_(level.spawns.size()), onMainPath_(level.layout.rooms.size()) {
        const LevelGraph graph(level);
        for (const int room : graph.getMainPath())
            onMainPath_[room] = true;
    }

    PlaytestResult runSimulation() {
        player_ = {findFreeRoomPosition(level_, level_.layout.start), level_.layout.start};
        advanceTime(0);
        result_.initialEnemyCount = director_.getLiveEnemyCount();
        result_.initialItemCount = director_.getLiveItemCount();
        traverseLevel(true);
        for (int traversal = 1; isSurvival_ && !isDecided_ && traversal < maxSurvivalTraversals; ++traversal)
            traverseLevel(false);

        double plannedCount = 0;
        double encounteredCount = 0;
        for (std::size_t spawn = 0; spawn < encounteredCounts_.size(); ++spawn) {
            plannedCount += level_.spawns[spawn].count;
            encounteredCount += std::min<double>(encounteredCounts_[spawn], level_.spawns[spawn].count);
        }
        result_.spawnedOnTimeFraction = plannedCount > 0 ? encounteredCount / plannedCount : 1;
        return std::move(result_);
    }

private:
    /// Depth-first traversal from the player's current room.
    void traverseLevel(bool isFirstTraversal) {
        std::vector<bool> visited(level_.layout.rooms.size());
        std::vector<std::pair<int, Real3>> backtrackStack;
        visited[player_.room] = true;
        clearRoom(isFirstTraversal);
        for (std::size_t remaining = visited.size() - 1; remaining > 0 && (isFirstTraversal || !isDecided_);) {
            const LevelSpatialIndex::Exit* next = nullptr;
            for (const LevelSpatialIndex::Exit& exit : director_.getSpatialIndex().getExits(player_.room))
                if (!visited[exit.targetRoom] && (!next || onMainPath_[next->targetRoom]))
                    next = &exit;
            if (next) {
                walkTo(next->position);
                backtrackStack.emplace_back(player_.room, next->position);
                visited[player_.room = next->targetRoom] = true;
                --remaining;
                clearRoom(isFirstTraversal);
            } else if (backtrackStack.empty()) {
                return;
            } else {
                walkTo(backtrackStack.back().second);
                player_.room = backtrackStack.back().first;
                backtrackStack.pop_back();
            }
        }
    }

    void clearRoom(bool isFirstTraversal) {
        walkTo(getRoomCentre(level_, player_.room));
        const auto [begin, end] = director_.getSpawnRange(player_.room);
        for (int spawn = begin; spawn < end && isFirstTraversal; ++spawn)
            if (getEntity(spawn).kind == EntityKind::Item)
                searchSpawnPoint(spawn);

        double enemyHealth = 0;
        double seconds = 0;
        for (int spawn = begin; spawn < end && !isSurvival_; ++spawn)
            if (getEntity(spawn).kind == EntityKind::Enemy)
                pendingEnemySpawns_.push_back(spawn);
        for (const int spawn : pendingEnemySpawns_) {
            const int count = director_.getLiveCount(spawn);
            enemyHealth += getEntity(spawn).health * count;
            seconds += combat_.fightEnemies(getEntity(spawn), count);
            encounteredCounts_[spawn] += count;
            director_.reportRemoved(spawn, count);
            updateOutcome();
        }
        pendingEnemySpawns_.clear();
        waitForDuration(seconds);
        updateOutcome();
        result_.route.emplace_back(player_.room, elapsedSeconds_, combat_.getRemainingDamage(), enemyHealth,
                                   std::exchange(roomPeakLiveCount_, 0));
    }

    void searchSpawnPoint(int spawn) {
        if (director_.getPendingCount(spawn) > 0)
            walkTo(level_.getPosition(level_.spawns[spawn]));
        const int count = director_.getLiveCount(spawn);
        encounteredCounts_[spawn] += count;
        if (random_.nextBool(estimates_.itemFindRate)) {
            combat_.collectPickup(getEntity(spawn), count);
            director_.reportRemoved(spawn, count);
        }
    }

    void updateOutcome() {
        if (isDecided_ || !(combat_.hasLost() || director_.isObjectiveMet()))
            return;
        isDecided_ = true;
        result_.won = !combat_.hasLost();
        result_.outOfAmmoRouteIndex = combat_.isOutOfAmmo() ? static_cast<int>(result_.route.size()) : -1;
    }

    void walkTo(Real3 target) {
        const Real3 from = player_.position;
        const double seconds = glm::distance(from, target) / estimates_.playerSpeed;
        const int stepCount = static_cast<int>(std::clamp(std::ceil(seconds / tickSeconds), 1.0, maxTicksPerAction));
        for (int step = 1; step <= stepCount; ++step) {
            player_.position = glm::mix(from, target, static_cast<double>(step) / stepCount);
            advanceTime(seconds / stepCount);
        }
    }

    /// After an update without spawn events, the remaining time is advanced in one step.
    void waitForDuration(double seconds) {
        seconds = std::min(seconds, 1e9);
        for (int ticks = 0; seconds > tickSeconds && ticks < maxTicksPerAction; ++ticks) {
            seconds -= tickSeconds;
            if (!advanceTime(tickSeconds))
                break;
        }
        if (seconds > 0)
            advanceTime(seconds);
    }

    bool advanceTime(double seconds) {
        elapsedSeconds_ += seconds;
        const auto events = director_.update(seconds, {&player_, 1});
        for (const SpawnEvent& event : events)
            if (isSurvival_ && getEntity(event.spawn).kind == EntityKind::Enemy)
                pendingEnemySpawns_.push_back(event.spawn);
        const Real2 liveCounts(director_.getLiveEnemyCount(), director_.getLiveItemCount());
        const double triangleCount = liveCounts.x * estimates_.enemyTriangles + liveCounts.y * estimates_.itemTriangles;
        roomPeakLiveCount_ = std::max(roomPeakLiveCount_, director_.getLiveEnemyCount() + director_.getLiveItemCount());
        result_.peakLiveCount = std::max(result_.peakLiveCount, roomPeakLiveCount_);
        result_.peakTriangles = std::max(result_.peakTriangles, triangleCount);
        return !events.empty();
    }

    const Entity& getEntity(int spawn) const { return *level_.project->entities[level_.spawns[spawn].entity]; }

    const Level& level_;
    const GameEstimates& estimates_;
    bool isSurvival_;
    Random random_;
    CombatState combat_;
    Director director_;
    std::vector<double> encounteredCounts_;
    std::vector<bool> onMainPath_;
    /// Indices of the spawns whose enemies are fought next.
    std::vector<int> pendingEnemySpawns_;
    PlayerPosition player_;
    double elapsedSeconds_ = 0;
    std::int64_t roomPeakLiveCount_ = 0;
    bool isDecided_ = false;
    PlaytestResult result_;
};

} // namespace

PlaytestResult simulatePlaytest(const Level& level) {
    return PlaytestSimulation(level).runSimulation();
}

} // namespace warren
