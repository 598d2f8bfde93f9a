#include "core/base/random.h"
#include "core/generation/prefabs/doorways.h"
#include "core/model/director_settings.h"
#include "core/model/property_editing.h"
#include "core/model/recipe.h"
#include "core/model/room.h"
#include "core/model/spawning.h"
#include "core/runtime/director.h"
#include "core/runtime/generator.h"
#include "tests/support/test_projects.h"

#include <gmock/gmock.h>

#include <set>

namespace warren {
namespace {

Level generateDirectorLevel(const std::string& settingsJson, Seed seed = 1) {
    Project project = makePopulatedProject();
    setValue(project, PropertyPath{} / "recipes" / 0 / "play", settingsJson);
    project.rooms[3].edit().spawnDistance = 9;
    for (auto& room : project.rooms)
        room.edit().allowMirror = true;
    return generateLevel(project, {.difficulty = "hard"}, seed);
}

bool isEnemy(const Level& level, int spawn) {
    return level.project->entities[level.spawns[spawn].entity]->kind == EntityKind::Enemy;
}

/// Linear search. Bounds are exact, because each fixture room is a single box.
int findContainingRoom(const Level& level, Real3 point) {
    for (int room = 0; room < std::ssize(level.layout.rooms); ++room)
        if (level.getBounds(room).contains(Int3(glm::floor(point / level.getCellSize()))))
            return room;
    return -1;
}

/// Samples the segment. It is clear if every room transition is within 0.1 m of a door between the two rooms.
bool isSegmentClear(const Level& level, Real3 from, Real3 to) {
    int room = findContainingRoom(level, from);
    for (int step = 1; step <= 400; ++step) {
        const Real3 point = glm::mix(from, to, step / 400.0);
        if (level.getBounds(room).contains(Int3(glm::floor(point / level.getCellSize()))))
            continue;
        const int nextRoom = findContainingRoom(level, point);
        if (std::ranges::none_of(level.layout.doors, [&](const Door& door) {
                const Box opening = getDoorway(level, door).opening;
                const Real3 nearest = glm::clamp(point, Real3(opening.position) * level.getCellSize(),
                                                 Real3(opening.getEnd()) * level.getCellSize());
                return std::minmax(door.rooms[0], door.rooms[1]) == std::minmax(room, nextRoom) &&
                       glm::distance(nearest, point) < 0.1;
            }))
            return false;
        room = nextRoom;
    }
    return true;
}

/// Players that move randomly within their rooms, sometimes to a neighbouring room, and rarely to any room.
class RandomWalkPlayers {
public:
    RandomWalkPlayers(const Level& level, int count, Seed seed)
        : level_(level), spatialIndex_(level), random_(seed), rooms(count), positions(count) {}

    void movePlayers() {
        for (std::size_t player = 0; player < rooms.size(); ++player) {
            const auto exits = spatialIndex_.getExits(rooms[player]);
            if (random_.nextBool(0.2))
                rooms[player] = random_.nextBool(0.05) ? random_.nextIndex(level_.layout.rooms.size())
                                                       : exits[random_.nextIndex(exits.size())].targetRoom;
            const Box box = level_.getBounds(rooms[player]);
            const Real3 fraction{0.01 + 0.98 * random_.nextDouble(), 0, 0.01 + 0.98 * random_.nextDouble()};
            positions[player].position = (Real3(box.position) + fraction * Real3(box.size)) * level_.getCellSize();
        }
    }

private:
    const Level& level_;
    LevelSpatialIndex spatialIndex_;
    Random random_;

public:
    std::vector<int> rooms;
    std::vector<PlayerPosition> positions;
};

void expectValidSpawnEvent(const Level& level, const RandomWalkPlayers& players, const std::set<int>& visited,
                           int spawn) {
    const DirectorSettings& settings = *level.getRecipe().director;
    const int room = level.spawns[spawn].room;
    const Real3 position = level.getPosition(level.spawns[spawn]);
    double minDistance = 1e9;
    for (const PlayerPosition& player : players.positions)
        minDistance = std::min(minDistance, glm::distance(player.position, position));
    EXPECT_LE(minDistance, level.getPrefab(room).spawnDistance.value_or(
                               isEnemy(level, spawn) ? settings.enemySpawnDistance : settings.itemSpawnDistance) +
                               1e-9);
    if (!isEnemy(level, spawn))
        return;
    EXPECT_GE(minDistance, settings.enemyMinDistance - 1e-9);
    EXPECT_EQ(std::ranges::count(players.rooms, room), 0);
    EXPECT_TRUE(settings.mode == GameMode::Survival || !visited.contains(room));
    for (const PlayerPosition& player : players.positions)
        EXPECT_FALSE(isSegmentClear(level, player.position + Real3{0, 1.62, 0}, position + Real3{0, 0.81, 0}));
}

TEST(Director, RespectsDistanceSightIntervalAndLiveLimit) {
    int enemySpawnCount = 0;
    for (Seed seed = 0; seed < 48; ++seed) {
        Random random(seed);
        const int maxLiveEnemies = random.nextInt(1, 8);
        const Level level =
            generateDirectorLevel(std::string(R"({"wave_delay": 1, "interval": 0.5, "batch": 2, "mode": )") +
                                      (seed % 2 == 0 ? R"("cleanup")" : R"("survival")") +
                                      ", \"live_cap\": " + std::to_string(maxLiveEnemies) +
                                      ", \"enemy_min_distance\": " + std::to_string(random.nextInt(0, 8)) +
                                      ", \"enemy_distance\": " + std::to_string(random.nextInt(10, 40)) +
                                      ", \"item_distance\": " + std::to_string(random.nextInt(2, 30)) + "}",
                                  seed);
        Director director(level);
        RandomWalkPlayers players(level, 1 + static_cast<int>(seed / 2 % 4), seed);
        std::vector<int> liveCounts(level.spawns.size());
        std::vector<int> removedCounts(level.spawns.size());
        std::set<int> visited;
        int lastBatchTick = -2;
        for (int tick = 0; tick < 150; ++tick) {
            players.movePlayers();
            visited.insert(players.rooms.begin(), players.rooms.end());
            int batchSize = 0;
            for (const SpawnEvent& event : director.update(0.25, players.positions)) {
                const bool isSpawn = event.kind == SpawnEvent::Kind::Spawn;
                liveCounts[event.spawn] += isSpawn ? event.count : -event.count;
                batchSize += isSpawn && isEnemy(level, event.spawn) ? 1 : 0;
                if (isSpawn)
                    expectValidSpawnEvent(level, players, visited, event.spawn);
                EXPECT_LE(liveCounts[event.spawn] + removedCounts[event.spawn],
                          level.spawns[event.spawn].count * (event.wave + 1));
            }
            EXPECT_LE(batchSize, tick - lastBatchTick < 2 ? 0 : 2);
            lastBatchTick = batchSize > 0 ? tick : lastBatchTick;
            enemySpawnCount += batchSize;
            int liveEnemyCount = 0;
            for (int spawn = 0; spawn < std::ssize(liveCounts); ++spawn) {
                ASSERT_EQ(director.getLiveCount(spawn), liveCounts[spawn]);
                liveEnemyCount += isEnemy(level, spawn) ? liveCounts[spawn] : 0;
                if (liveCounts[spawn] > 0 && random.nextBool(0.1)) {
                    director.reportRemoved(spawn, 1);
                    --liveCounts[spawn];
                    ++removedCounts[spawn];
                }
            }
            EXPECT_LE(liveEnemyCount, maxLiveEnemies);
            EXPECT_EQ(director.getVisitedRoomCount(), std::ssize(visited));
        }
    }
    EXPECT_GT(enemySpawnCount, 500);
}

TEST(Director, CleanupRequiresAllRoomsVisitedAndNoLiveEnemies) {
    const Level level = generateDirectorLevel(R"({"interval": 0})");
    Director director(level);
    for (int room = 0; room < 20; ++room) {
        EXPECT_FALSE(director.isObjectiveMet());
        director.update(1, std::array{PlayerPosition{findFreeRoomPosition(level, room)}});
    }
    ASSERT_GT(director.getLiveEnemyCount(), 0);
    EXPECT_FALSE(director.isObjectiveMet());
    for (int spawn = 0; spawn < std::ssize(level.spawns); ++spawn)
        director.reportRemoved(spawn, isEnemy(level, spawn) ? 1000 : 0);
    EXPECT_TRUE(director.isObjectiveMet());
}

TEST(Director, SurvivalRepeatsPlannedSpawnsInWavesSeededByPointAndWave) {
    const Level level = generateDirectorLevel(R"({"mode": "survival", "kill_target": 150, "wave_delay": 2})");
    std::map<std::pair<int, int>, Seed> seeds;
    for (const Seed routeSeed : {1, 2}) {
        Director director(level);
        RandomWalkPlayers players(level, 2, routeSeed);
        for (int tick = 0; tick < 5000 && !director.isObjectiveMet(); ++tick) {
            players.movePlayers();
            for (const SpawnEvent& event : director.update(0.25, players.positions)) {
                EXPECT_EQ(seeds.try_emplace({event.spawn, event.wave}, event.seed).first->second, event.seed);
                EXPECT_TRUE(event.wave == 0 || isEnemy(level, event.spawn));
                director.reportRemoved(event.spawn, event.count);
            }
        }
        EXPECT_TRUE(director.isObjectiveMet());
        EXPECT_GE(director.getKillCount(), 150);
        for (const SpawnEvent& event : director.update(100, players.positions))
            EXPECT_FALSE(isEnemy(level, event.spawn));
    }
    std::set<Seed> distinctSeeds;
    for (const auto& [key, seed] : seeds)
        distinctSeeds.insert(seed);
    EXPECT_EQ(distinctSeeds.size(), seeds.size());
    EXPECT_GT(seeds.size(), 2 * level.spawns.size());
}

TEST(Director, UsesCustomSightTestAndKeepsAwakeEnemies) {
    const Level level = generateDirectorLevel(R"({"enemy_distance": 14, "live_cap": 100})");
    const std::array start{PlayerPosition{findFreeRoomPosition(level, level.layout.start)}};
    Director director(level);
    director.setSightTest([](Real3, Real3) { return true; });
    director.update(1, start);
    EXPECT_EQ(director.getLiveEnemyCount(), 0);
    director.setSightTest([](Real3, Real3) { return false; });
    const auto events = director.update(1, start);
    ASSERT_FALSE(events.empty());
    const SpawnEvent wokenEvent = events.front();
    director.wakeSpawn(wokenEvent.spawn);
    for (int room = 0; room < 20; ++room) {
        director.update(
            1, std::array{PlayerPosition{findFreeRoomPosition(level, room) + Real3{500, 0, 0}, level.layout.start}});
        EXPECT_EQ(director.getLiveEnemyCount(), wokenEvent.count);
    }
}

TEST(Director, RestoredClientMatchesTheHost) {
    for (const char* settingsJson : {R"({"live_cap": 5})", R"({"mode": "survival", "wave_delay": 1})"}) {
        const Level level = generateDirectorLevel(settingsJson);
        Director host(level);
        Director client(level);
        RandomWalkPlayers players(level, 3, 7);
        for (int tick = 0; tick < 200; ++tick) {
            if (tick % 20 == 10)
                (client = Director(level)).restoreState(host.saveState());
            players.movePlayers();
            const auto events = host.update(0.1, players.positions);
            EXPECT_TRUE(std::ranges::equal(events, client.update(0.1, players.positions)));
            for (Director* director : {&host, &client})
                director->reportRemoved(tick * 7 % static_cast<int>(level.spawns.size()), 3);
        }
        EXPECT_EQ(host.saveState(), client.saveState());
    }
}

TEST(Director, RejectsCorruptStateAndInvalidArgumentsWithoutChangingState) {
    const Level level = generateDirectorLevel("{}");
    Director director(level);
    director.update(1, std::array{PlayerPosition{findFreeRoomPosition(level, 0)}});
    const std::string saved = director.saveState();
    for (std::size_t offset = 0; offset < saved.size(); ++offset) {
        std::string corrupted = saved;
        corrupted[offset] ^= 1;
        EXPECT_THROW(director.restoreState(corrupted), InputError);
        EXPECT_THROW(director.restoreState(saved.substr(0, offset)), InputError);
    }
    EXPECT_THROW(director.restoreState(Director(generateDirectorLevel("{}", 2)).saveState()), InputError);
    EXPECT_THROW(director.update(1, {}), InputError);
    EXPECT_THROW(director.update(1, std::vector<PlayerPosition>(5)), InputError);
    EXPECT_THROW(director.update(-1, std::vector<PlayerPosition>(1)), InputError);
    EXPECT_THROW(director.reportRemoved(-1, 1), InputError);
    EXPECT_EQ(director.saveState(), saved);
    director.update(1, std::array{PlayerPosition{Real3{NAN, 1e300, 0}}});
    EXPECT_EQ(director.getVisitedRoomCount(), 1);
}

TEST(LevelSpatialIndex, FindsTheRoomOfEveryCellInRotatedAndMirroredConcaveRooms) {
    Project project = makeSmallProject();
    project.rooms[0].edit().boxes.push_back({{1, 0, 1}, {2, 1, 1}});
    project.rooms[0].edit().allowMirror = true;
    const Level level = generateLevel(project, {.roomCount = 60}, 3);
    const LevelSpatialIndex spatialIndex(level);
    for (int room = 0; room < 60; ++room) {
        const Box bounds = level.getPrefab(room).getBounds();
        for (int x = 0; x < bounds.size.x; ++x)
            for (int z = 0; z < bounds.size.z; ++z)
                EXPECT_EQ(spatialIndex.findRoomAt(level.getPosition(room, {x + 0.5, 0.5, z + 0.5})) == room,
                          level.getPrefab(room).containsCell({x, 0, z}));
    }
    EXPECT_EQ(spatialIndex.findRoomAt({1e5, 0, 0}), -1);
}

} // namespace
} // namespace warren
