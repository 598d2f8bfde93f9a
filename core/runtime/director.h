#pragma once

#include "core/model/director_settings.h"
#include "core/model/spawning.h"
#include "core/runtime/level_spatial_index.h"

#include <functional>

namespace warren {

struct PlayerPosition {
    /// Position of the feet in level coordinates, in metres.
    Real3 position{0};
    /// Room index if the game knows it. With -1 the director looks it up.
    int room = -1;
};

struct SpawnEvent {
    enum class Kind : std::uint8_t { Spawn, Despawn };
    Kind kind = Kind::Spawn;
    /// Index into Level::spawns.
    int spawn = 0;
    /// For Despawn, all live instances of the spawn. They spawn again when a player returns.
    int count = 0;
    int wave = 0;
    /// Unique per spawn point and wave, and independent of the player and of the order of play.
    Seed seed = 0;
    bool operator==(const SpawnEvent&) const = default;
};

/// Schedules a level's generated spawns according to the recipe's DirectorSettings. Never changes their contents.
class Director {
public:
    /// Returns whether a player at `eye` can see an enemy at `target`.
    using SightTest = std::function<bool(Real3 eye, Real3 target)>;

    /// Copies the data that it needs, so `level` may be destroyed afterwards.
    explicit Director(const Level& level);

    /// Advances time by `seconds` for one to four players. The events are valid until the next update.
    std::span<const SpawnEvent> update(double seconds, std::span<const PlayerPosition> players);
    /// Reports `count` enemies killed or items picked up. `count` is clamped to the live count.
    void reportRemoved(int spawn, int count);
    /// Reports that the enemies of `spawn` have detected a player, so that distance no longer despawns them.
    void wakeSpawn(int spawn);
    /// Replaces the built-in line-of-sight test, which considers doors but no obstacles inside rooms.
    void setSightTest(SightTest test) { sightTest_ = std::move(test); }

    bool isObjectiveMet() const;
    std::int64_t getKillCount() const { return killCount_; }
    std::int64_t getKillTarget() const { return killTarget_; }
    std::int64_t getLiveEnemyCount() const { return liveEnemyCount_; }
    std::int64_t getLiveItemCount() const { return liveItemCount_; }
    std::int64_t getMaxLiveEnemies() const { return maxLiveEnemies_; }
    int getVisitedRoomCount() const { return visitedRoomCount_; }
    int getLiveCount(int spawn) const { return spawns_[spawn].liveCount; }
    int getPendingCount(int spawn) const { return spawns_[spawn].pendingCount; }
    /// Returns the half-open range of indexes into Level::spawns that belong to `room`.
    std::pair<int, int> getSpawnRange(int room) const { return {rooms_[room].firstSpawn, rooms_[room].endSpawn}; }
    const LevelSpatialIndex& getSpatialIndex() const { return spatialIndex_; }

    /// The bytes are identical on every platform. A director of the same level that restores them behaves identically.
    std::string saveState() const;
    /// Throws InputError and changes nothing if `bytes` is corrupt or belongs to another level.
    void restoreState(std::string_view bytes);

private:
    struct SpawnState {
        Real3 position{0};
        Seed seed = 0;
        int room = 0;
        int count = 0;
        bool isEnemy = false;
        bool respawns = false;

        bool awake = false;
        int pendingCount = 0;
        int liveCount = 0;
        int wave = 0;
        double respawnTime = 0;
    };
    /// The arrays are indexed by SpawnState::isEnemy.
    struct RoomState {
        int firstSpawn = 0;
        int endSpawn = 0;
        std::array<double, 2> spawnDistances{};
        bool visited = false;
        std::array<std::int64_t, 2> pendingCounts{};
        /// Live instances that can be despawned.
        std::array<std::int64_t, 2> despawnableCounts{};
        /// The last update that reached the room, its distance then, and whether a player was in it.
        std::uint64_t lastReachedUpdate = 0;
        double distance = 0;
        bool occupied = false;
    };
    /// A room, its path distance from the nearest player, and the point where that path enters it.
    struct RoomDistance {
        double distance = 0;
        int room = 0;
        Real3 entryPoint{0};
    };

    void locatePlayers(std::span<const PlayerPosition> players);
    void markVisited(int room);
    void findNearbyRooms();
    void despawnDistantInstances();
    void despawnInRoom(int room, bool enemies);
    void spawnItems(const RoomDistance& nearbyRoom);
    void spawnEnemies();
    bool evictFartherEnemies(const RoomDistance& nearbyRoom);
    bool isHiddenFromPlayers(const SpawnState& state) const;
    void activateSpawn(int spawn, int count);
    /// Adds `state` to the running totals if `sign` is 1, and subtracts it if `sign` is -1.
    void updateTotals(const SpawnState& state, int sign);
    std::uint64_t computeCompatibilityHash() const;

    LevelSpatialIndex spatialIndex_;
    CopyOnWrite<DirectorSettings> settings_;
    bool isSurvival_ = settings_->mode == GameMode::Survival;
    /// The rooms are only terrain regions, so a player's presence in one does not suppress its spawns.
    bool isTerrainOnly_;
    double eyeHeight_;
    double batchInterval_;
    double waveDelay_;
    std::int64_t maxLiveEnemies_;
    std::int64_t killTarget_;
    /// Upper bound of the spawn and despawn distances of all rooms.
    double maxDistance_ = 0;
    SightTest sightTest_;
    std::vector<SpawnState> spawns_;
    std::vector<RoomState> rooms_;

    double time_ = 0;
    double nextBatchTime_ = 0;
    std::int64_t killCount_ = 0;
    /// A player outside all rooms keeps the last room index.
    std::array<int, maxPlayers> playerRooms_{-1, -1, -1, -1};

    std::int64_t liveEnemyCount_ = 0;
    std::int64_t liveItemCount_ = 0;
    int visitedRoomCount_ = 0;
    /// Sorted indexes of the rooms that may contain despawnable instances.
    std::vector<int> despawnCandidateRooms_;
    std::uint64_t updateCount_ = 0;
    std::vector<PlayerPosition> players_;
    std::vector<RoomDistance> nearbyRooms_;
    std::vector<RoomDistance> frontier_;
    std::vector<SpawnEvent> events_;
};

} // namespace warren
