#include "core/base/random.h"
#include "core/generation/pins.h"
#include "core/generation/progression/level_graph.h"
#include "core/model/project_file.h"
#include "core/model/stored_layout.h"
#include "tests/core/generation/generation_fixtures.h"
#include "tests/support/level_oracle.h"

#include <gmock/gmock.h>

#include <numeric>

namespace warren {
namespace {

bool containsPlacedRoom(const Level& level, const PlacedRoom& expected) {
    return std::any_of(level.layout.rooms.begin(), level.layout.rooms.end(), [&](const PlacedRoom& room) {
        return room.prefab == expected.prefab && room.placement == expected.placement && room.seed == expected.seed;
    });
}

void expectPinsPreserved(Project project, const Level& original, const std::vector<int>& rooms) {
    setPinnedRooms(project, original, rooms);
    int changedCount = 0;
    expectValidLevels(readProject(writeProject(project)), 4, [&](const Level& level) {
        for (const int room : rooms)
            EXPECT_TRUE(containsPlacedRoom(level, original.layout.rooms[room]));
        EXPECT_GE(findPinnedRooms(level).size(), rooms.size());
        changedCount += level.layout.rooms != original.layout.rooms ? 1 : 0;
    });
    EXPECT_GT(changedCount, 0);
}

Project makePinTestProject(Seed seed, bool useFlowGraph) {
    Project project = makeRandomProject(seed, {.hasMultipleFloors = true, .hasConnectors = true});
    setRecipeJson(
        project,
        !useFlowGraph
            ? R"("method": "grow", "rooms": 50, "loops": 1, "locks": ["red"], "start": "link")"
            : R"("method": "graph", "connectors": {"tag": "link", "count": [1, 7]}, "side_rooms": 2, "goal": "f",
        "nodes": [{"id": "a"}, {"id": "b"}, {"id": "c", "key": "red"}, {"id": "d"}, {"id": "e", "run": [1, 2]}, {"id": "f"}],
        "edges": [{"from": "a", "to": "b"}, {"from": "b", "to": "c"}, {"from": "c", "to": "d"}, {"from": "d", "to": "a", "one_way": true},
                  {"from": "d", "to": "e", "lock": "red"}, {"from": "e", "to": "f"}])");
    return project;
}

TEST(Pins, DominatedRoomsArePreservedAcrossSeeds) {
    for (Seed seed = 0; seed < 40 && !HasFailure(); ++seed) {
        const Project project = makePinTestProject(seed, seed % 2 == 1);
        const Level level = generateLevel(project, {}, 100 + seed);
        const std::vector<int> path = LevelGraph(level).getMainPath();
        expectPinsPreserved(project, level, findDominatedRooms(level, path[path.size() * 3 / 4]));
    }
}

TEST(Pins, DisconnectedPinsAreReconnected) {
    for (Seed seed = 0; seed < 40 && !HasFailure(); ++seed) {
        const Project project = makePinTestProject(seed, seed % 2 == 1);
        const Level level = generateLevel(project, {}, 100 + seed);
        Random random(seed);
        expectPinsPreserved(
            project, level,
            {random.nextIndex(5), random.nextInt(5, 8), static_cast<int>(level.layout.rooms.size()) - 1});
    }
}

TEST(Pins, FullyPinnedLevelIsIdenticalForEverySeed) {
    for (const bool useFlowGraph : {false, true}) {
        Project project = makePinTestProject(5, useFlowGraph);
        const Level original = generateLevel(project, {}, 100);
        std::vector<int> allRooms(original.layout.rooms.size());
        std::iota(allRooms.begin(), allRooms.end(), 0);
        setPinnedRooms(project, original, allRooms);
        expectValidLevels(project, 3, [&](const Level& level) {
            EXPECT_EQ(findPinnedRooms(level).size(), allRooms.size());
            EXPECT_EQ(level.layout.rooms.size(), allRooms.size());
            EXPECT_EQ(level.layout.rooms[level.layout.keys.at(0).room].placement,
                      original.layout.rooms[original.layout.keys[0].room].placement);
        });
    }
}

TEST(Pins, SwapChangesOnlyTheSelectedRoom) {
    Project project = makeSmallProject();
    const Level original = generateLevel(project, {}, 7);
    int swapCount = 0;
    for (int room = 0; room < 20; ++room) {
        for (const int prefab : findSwapCandidates(original, room)) {
            Project editedProject = project;
            ASSERT_TRUE(swapRoom(editedProject, original, room, prefab, 1));
            swapCount += prefab != original.layout.rooms[room].prefab ? 1 : 0;
            expectValidLevels(editedProject, 1, [&](const Level& level) {
                EXPECT_EQ(level.layout.rooms[room].prefab, prefab);
                for (int otherRoom = 0; otherRoom < 20; ++otherRoom)
                    EXPECT_EQ(containsPlacedRoom(level, original.layout.rooms[otherRoom]), otherRoom != room);
            });
        }
    }
    EXPECT_GT(swapCount, 5);
    EXPECT_FALSE(
        swapRoom(project, original, LevelGraph(original).getMainPath()[1], findIndexById(project.rooms, "closet"), 1));
}

TEST(SavedLevels, RoundTripAndReflectPrefabContentEdits) {
    Project project = makePopulatedProject();
    setRecipeJson(project, R"("method": "grow", "rooms": 30, "locks": ["red"])");
    const Level original = generateLevel(project, {.difficulty = "hard"}, 9);
    saveLevel(project, original, "favourite");
    setRoomProperty(project, "chamber", "weight", "100");
    project = readProject(writeProject(project));
    const Level restoredLevel = generateLevel(project, {.savedLevel = "favourite"}, 0);
    EXPECT_EQ(restoredLevel.layout, original.layout);
    EXPECT_EQ(restoredLevel.themes, original.themes);
    EXPECT_EQ(restoredLevel.props, original.props);
    EXPECT_EQ(restoredLevel.spawns, original.spawns);

    for (std::size_t room = 0; room < project.rooms.size(); ++room) {
        insertValue(project, PropertyPath{} / "rooms" / room / "props" / 1, R"({"id": "lamp", "at": [0.5, 0, 0.5]})");
        std::reverse(project.rooms[room].edit().sockets.begin(), project.rooms[room].edit().sockets.end());
    }
    const Level editedLevel = generateLevel(project, {.savedLevel = "favourite"}, 0);
    EXPECT_EQ(editedLevel.props.size(), original.props.size() + 30);
    EXPECT_THAT(findRuleViolations(editedLevel), testing::IsEmpty());
}

TEST(SavedLevels, InvalidatingEditIsReportedWithoutDataLoss) {
    Project project = makeSmallProject();
    const Level original = generateLevel(project, {}, 9);
    saveLevel(project, original, "favourite");
    const int prefab = original.layout.rooms[0].prefab;
    const CopyOnWrite<Room> originalPrefab = project.rooms[prefab];
    project.rooms[prefab].edit().sockets.clear();
    project = readProject(writeProject(project));
    EXPECT_THAT([&] { generateLevel(project, {.savedLevel = "favourite"}, 0); },
                testing::ThrowsMessage<JobError>(testing::HasSubstr(originalPrefab->id + " has lost the socket")));
    project.rooms[prefab] = originalPrefab;
    EXPECT_EQ(generateLevel(project, {.savedLevel = "favourite"}, 0).layout, original.layout);
}

} // namespace
} // namespace warren
