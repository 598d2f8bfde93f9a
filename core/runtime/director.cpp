#include "core/runtime/director.h"

#include "core/base/diagnostic.h"
#include "core/base/random.h"
#include "core/base/strings.h"
#include "core/model/project.h"
#include "core/model/recipe.h"
#include "core/model/room.h"
#include "core/model/theme.h"
#include "core/runtime/resolve_request.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace warren {
namespace {

/// The despawn distance exceeds the spawn distance by this many metres, which prevents flicker at the boundary.
constexpr double despawnHysteresis = 3;

double getSquaredDistance(Real3 lhs, Real3 rhs) {
    return glm::dot(lhs - rhs, lhs - rhs);
}

bool isWithinDistance(Real3 lhs, Real3 rhs, double distance) {
    return distance >= 0 && getSquaredDistance(lhs, rhs) <= distance * distance;
}

} // namespace

Director::Director(const Level& level)
    : spatialIndex_(level), settings_(level.getRecipe().director), isTerrainOnly_(level.isTerrainOnly()),
      eyeHeight_(level.project->player->height * 0.9), rooms_(level.layout.rooms.size()) {
    const std::string& difficulty = level.request.difficulty;
    batchInterval_ = settings_->batchInterval.getValue(difficulty);
    waveDelay_ = settings_->respawnDelay.getValue(difficulty);
    maxLiveEnemies_ = settings_->maxLiveEnemies.getValue(difficulty);
    killTarget_ = settings_->killTarget.getValue(difficulty);

    std::vector<SpawnState> entityDefaults;
    for (const auto& entity : level.project->entities) {
        SpawnState& state = entityDefaults.emplace_back(SpawnState{.isEnemy = entity->kind == EntityKind::Enemy});
        state.respawns = isSurvival_ && state.isEnemy && entity->limit.getValue(difficulty).max == unlimited;
    }

    spawns_.reserve(level.spawns.size());
    std::int64_t maxRoomEnemies = 0;
    auto spawn = level.spawns.begin();
    for (int room = 0; room < std::ssize(rooms_); ++room) {
        const Room& prefab = level.getPrefab(room);
        const Seed stream = deriveSeed(level.layout.rooms[room].seed, hashStreamName("waves"));
        RoomState& roomState = rooms_[room];
        roomState.spawnDistances = {prefab.spawnDistance.value_or(settings_->itemSpawnDistance),
                                    prefab.spawnDistance.value_or(settings_->enemySpawnDistance)};
        maxDistance_ = std::max(maxDistance_, std::ranges::max(roomState.spawnDistances) + despawnHysteresis);
        roomState.firstSpawn = static_cast<int>(spawns_.size());
        for (; spawn != level.spawns.end() && spawn->room == room; ++spawn) {
            const bool sharesPoint =
                spawn != level.spawns.begin() && spawn[-1].room == room && spawn[-1].point == spawn->point;
            const Seed seed =
                sharesPoint ? mixBits(spawns_.back().seed) : deriveSeed(stream, prefab.spawnPoints[spawn->point].uid);
            SpawnState& state = spawns_.emplace_back(entityDefaults[spawn->entity]);
            state.position = level.getPosition(*spawn);
            state.seed = seed;
            state.room = room;
            state.count = state.pendingCount = spawn->count;
            updateTotals(state, 1);
        }
        roomState.endSpawn = static_cast<int>(spawns_.size());
        maxRoomEnemies = std::max(maxRoomEnemies, roomState.pendingCounts[1]);
    }
    if (maxLiveEnemies_ == 0)
        maxLiveEnemies_ = 2 * maxRoomEnemies;
}

void Director::updateTotals(const SpawnState& state, int sign) {
    RoomState& room = rooms_[state.room];
    (state.isEnemy ? liveEnemyCount_ : liveItemCount_) += sign * state.liveCount;
    room.pendingCounts[state.isEnemy] += sign * state.pendingCount;
    if (!state.awake)
        room.despawnableCounts[state.isEnemy] += sign * state.liveCount;
}

std::span<const SpawnEvent> Director::update(double seconds, std::span<const PlayerPosition> players) {
    requirePlayerCount(std::ssize(players));
    if (!std::isfinite(seconds) || seconds < 0)
        throw InputError(std::format("seconds must be finite and at least 0, but is {}.", formatNumber(seconds)));
    time_ += seconds;
    ++updateCount_;
    events_.clear();
    locatePlayers(players);
    findNearbyRooms();
    despawnDistantInstances();
    for (const RoomDistance& nearbyRoom : nearbyRooms_)
        spawnItems(nearbyRoom);
    if (time_ >= nextBatchTime_ && !isObjectiveMet())
        spawnEnemies();
    return events_;
}

void Director::locatePlayers(std::span<const PlayerPosition> players) {
    players_.assign(players.begin(), players.end());
    for (std::size_t index = 0; index < players_.size(); ++index) {
        int& room = players_[index].room;
        // The feet are exactly on the room's lower boundary or slightly below it, so the query point is raised.
        if (room < 0 || room >= std::ssize(rooms_))
            room =
                spatialIndex_.findRoomAt(players_[index].position + Real3{0, eyeHeight_ / 4, 0}, playerRooms_[index]);
        room = playerRooms_[index] = room < 0 ? playerRooms_[index] : room;
        if (room >= 0 && !rooms_[room].visited)
            markVisited(room);
    }
}

void Director::markVisited(int room) {
    rooms_[room].visited = true;
    ++visitedRoomCount_;
    if (isSurvival_ || isTerrainOnly_)
        return;
    for (int spawn = rooms_[room].firstSpawn; spawn < rooms_[room].endSpawn; ++spawn) {
        if (SpawnState& state = spawns_[spawn]; state.isEnemy) {
            updateTotals(state, -1);
            state.pendingCount = 0;
            state.awake = true;
            updateTotals(state, 1);
        }
    }
}

void Director::findNearbyRooms() {
    nearbyRooms_.clear();
    for (const PlayerPosition& player : players_) {
        if (player.room < 0)
            continue;
        nearbyRooms_.push_back({0, player.room, player.position});
        rooms_[player.room].lastReachedUpdate = updateCount_;
        rooms_[player.room].distance = 0;
        rooms_[player.room].occupied = !isTerrainOnly_;
    }
    // The frontier is short, so it is a sorted vector, farthest first. Ties have the same order on every platform.
    for (std::size_t next = 0; next < nearbyRooms_.size(); ++next) {
        const RoomDistance current = nearbyRooms_[next];
        for (const LevelSpatialIndex::Exit& exit : spatialIndex_.getExits(current.room)) {
            if (rooms_[exit.targetRoom].lastReachedUpdate == updateCount_)
                continue;
            const Real3 entryPoint = spatialIndex_.getCrossingPoint(exit, current.entryPoint);
            const double distance = current.distance + glm::distance(current.entryPoint, entryPoint);
            if (!(distance <= maxDistance_))
                continue;
            frontier_.emplace(std::ranges::upper_bound(frontier_, distance, std::greater{}, &RoomDistance::distance),
                              distance, exit.targetRoom, entryPoint);
        }
        for (; next + 1 == nearbyRooms_.size() && !frontier_.empty(); frontier_.pop_back()) {
            RoomState& room = rooms_[frontier_.back().room];
            if (room.lastReachedUpdate == updateCount_)
                continue;
            room.lastReachedUpdate = updateCount_;
            room.distance = frontier_.back().distance;
            room.occupied = false;
            nearbyRooms_.push_back(frontier_.back());
        }
    }
}

void Director::despawnDistantInstances() {
    std::erase_if(despawnCandidateRooms_, [this](int room) {
        const RoomState& roomState = rooms_[room];
        for (const bool enemies : {false, true})
            if (roomState.despawnableCounts[enemies] > 0 &&
                (roomState.lastReachedUpdate != updateCount_ ||
                 roomState.distance > roomState.spawnDistances[enemies] + despawnHysteresis))
                despawnInRoom(room, enemies);
        return roomState.despawnableCounts[0] + roomState.despawnableCounts[1] == 0;
    });
}

void Director::despawnInRoom(int room, bool enemies) {
    for (int spawn = rooms_[room].firstSpawn; spawn < rooms_[room].endSpawn; ++spawn) {
        SpawnState& state = spawns_[spawn];
        if (state.isEnemy != enemies || state.liveCount == 0 || state.awake)
            continue;
        const Seed seed = deriveSeed(state.seed, state.wave);
        events_.push_back({SpawnEvent::Kind::Despawn, spawn, state.liveCount, state.wave, seed});
        updateTotals(state, -1);
        state.pendingCount += std::exchange(state.liveCount, 0);
        updateTotals(state, 1);
    }
}

void Director::activateSpawn(int spawn, int count) {
    SpawnState& state = spawns_[spawn];
    events_.push_back({SpawnEvent::Kind::Spawn, spawn, count, state.wave, deriveSeed(state.seed, state.wave)});
    updateTotals(state, -1);
    state.pendingCount -= count;
    state.liveCount += count;
    state.awake |= state.isEnemy && isSurvival_;
    updateTotals(state, 1);
    if (const auto matches = std::ranges::equal_range(despawnCandidateRooms_, state.room); matches.empty())
        despawnCandidateRooms_.insert(matches.begin(), state.room);
}

void Director::spawnItems(const RoomDistance& nearbyRoom) {
    const RoomState& room = rooms_[nearbyRoom.room];
    const double remainingDistance = room.spawnDistances[0] - nearbyRoom.distance;
    if (remainingDistance < 0)
        return;
    for (int spawn = room.firstSpawn; spawn < room.endSpawn && room.pendingCounts[0] > 0; ++spawn)
        if (!spawns_[spawn].isEnemy && spawns_[spawn].pendingCount > 0 &&
            isWithinDistance(spawns_[spawn].position, nearbyRoom.entryPoint, remainingDistance))
            activateSpawn(spawn, spawns_[spawn].pendingCount);
}

bool Director::isHiddenFromPlayers(const SpawnState& state) const {
    const double minDistance = settings_->enemyMinDistance;
    const Real3 target = state.position + Real3{0, eyeHeight_ / 2, 0};
    return std::ranges::all_of(players_, [&](const PlayerPosition& player) {
        if (getSquaredDistance(player.position, state.position) < minDistance * minDistance)
            return false;
        // Open terrain has little cover, so the last third of the spawn distance counts as out of sight.
        if (isTerrainOnly_ &&
            !isWithinDistance(player.position, state.position, rooms_[state.room].spawnDistances[1] * 2 / 3))
            return true;
        const Real3 eye = player.position + Real3{0, eyeHeight_, 0};
        return !settings_->requireOutOfSight ||
               !(sightTest_ ? sightTest_(eye, target)
                            : player.room >= 0 && spatialIndex_.hasLineOfSight(player.room, eye, state.room, target));
    });
}

/// At the live limit, despawns the enemies that are not awake in a room well beyond `nearbyRoom`. They spawn again
/// later.
bool Director::evictFartherEnemies(const RoomDistance& nearbyRoom) {
    for (auto farRoom = nearbyRooms_.rbegin(); farRoom->distance > nearbyRoom.distance + despawnHysteresis; ++farRoom) {
        if (rooms_[farRoom->room].despawnableCounts[1] > 0) {
            despawnInRoom(farRoom->room, true);
            return true;
        }
    }
    return false;
}

void Director::spawnEnemies() {
    int batchRemaining = settings_->batchSize;
    for (const RoomDistance& nearbyRoom : nearbyRooms_) {
        const RoomState& room = rooms_[nearbyRoom.room];
        const double remainingDistance = room.spawnDistances[1] - nearbyRoom.distance;
        for (int spawn = room.firstSpawn;
             spawn < room.endSpawn && room.pendingCounts[1] > 0 && !room.occupied && remainingDistance >= 0; ++spawn) {
            const SpawnState& state = spawns_[spawn];
            if (!state.isEnemy || state.pendingCount == 0 || state.respawnTime > time_ ||
                !isWithinDistance(state.position, nearbyRoom.entryPoint, remainingDistance) ||
                !isHiddenFromPlayers(state))
                continue;
            if (liveEnemyCount_ >= maxLiveEnemies_ && !evictFartherEnemies(nearbyRoom))
                return;
            const std::int64_t remainingCapacity = maxLiveEnemies_ - liveEnemyCount_;
            activateSpawn(spawn, static_cast<int>(std::min<std::int64_t>(state.pendingCount, remainingCapacity)));
            nextBatchTime_ = time_ + batchInterval_;
            if (--batchRemaining == 0)
                return;
        }
    }
}

void Director::reportRemoved(int spawn, int count) {
    if (spawn < 0 || spawn >= std::ssize(spawns_))
        throw InputError(std::format("The spawn index {} is out of range.", spawn));
    SpawnState& state = spawns_[spawn];
    count = std::clamp(count, 0, state.liveCount);
    updateTotals(state, -1);
    state.liveCount -= count;
    killCount_ += state.isEnemy ? count : 0;
    if (state.respawns && state.liveCount + state.pendingCount == 0) {
        state.pendingCount = state.count;
        state.respawnTime = time_ + waveDelay_ * (0.5 + Random(deriveSeed(state.seed, ++state.wave)).nextDouble());
    }
    updateTotals(state, 1);
}

void Director::wakeSpawn(int spawn) {
    reportRemoved(spawn, 0);
    SpawnState& state = spawns_[spawn];
    updateTotals(state, -1);
    state.awake |= state.isEnemy && state.liveCount > 0;
    updateTotals(state, 1);
}

bool Director::isObjectiveMet() const {
    return isSurvival_ ? killCount_ >= killTarget_ : visitedRoomCount_ == std::ssize(rooms_) && liveEnemyCount_ == 0;
}

} // namespace warren
