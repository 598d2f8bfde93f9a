#include "core/generation/prefabs/doorways.h"
#include "core/generation/progression/level_graph.h"
#include "tests/core/generation/generation_fixtures.h"
#include "tests/support/level_oracle.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

namespace warren {
namespace {

std::map<std::string, double> measurePrefabFrequencies(const Project& project, int seedCount,
                                                       const GenerationRequest& request = {}) {
    std::map<std::string, double> frequencies;
    expectValidLevels(
        project, seedCount,
        [&](const Level& level) {
            for (int room = 0; room < std::ssize(level.layout.rooms); ++room)
                frequencies[level.getPrefab(room).id] +=
                    1.0 / seedCount / static_cast<double>(level.layout.rooms.size());
        },
        request);
    return frequencies;
}

void assertRandomProjectGrows(PrefabFeatures features, const std::function<void(Recipe&)>& addRules = {}) {
    Project project = *genProject(features);
    Recipe& recipe = project.recipes[0].edit();
    recipe.grow.roomCount = pickInt(30, 70);
    recipe.grow.branching = pickInt(0, 4) / 4.0;
    if (addRules)
        addRules(recipe);
    const Seed firstSeed = pickInt(0, 1'000'000);
    for (Seed seed = firstSeed; seed < firstSeed + 2; ++seed)
        RC_ASSERT(findGenerationErrors(project, seed) == std::vector<std::string>{});
}

RC_GTEST_PROP(Grow, SatisfiesConstraintsOnRandomSingleFloorPrefabs, ()) {
    assertRandomProjectGrows({});
}
RC_GTEST_PROP(Grow, SatisfiesConstraintsWithSlidesAndFloors, ()) {
    assertRandomProjectGrows({.hasSlidingSockets = true, .hasMultipleFloors = true});
}
RC_GTEST_PROP(Grow, SatisfiesConstraintsWithSocketTypesDirectionsAndGroups, ()) {
    assertRandomProjectGrows({.hasSlidingSockets = true, .hasMultipleFloors = true, .hasSpecialSockets = true});
}
RC_GTEST_PROP(Grow, SatisfiesConstraintsWithRequiredSockets, ()) {
    assertRandomProjectGrows({.hasMultipleFloors = true, .hasRequiredSockets = true});
}
RC_GTEST_PROP(Grow, SatisfiesConstraintsWithLimits, ()) {
    assertRandomProjectGrows({.hasMultipleFloors = true, .hasCountLimits = true});
}
RC_GTEST_PROP(Grow, SatisfiesConstraintsWithAllFeatures, ()) {
    assertRandomProjectGrows({true, true, true, true, true, true});
}

RC_GTEST_PROP(Grow, PlacesLoopsAndLocksOnRandomPrefabs, ()) {
    const PrefabFeatures features = *rc::gen::element(
        PrefabFeatures{.hasConnectors = true},
        PrefabFeatures{.hasSlidingSockets = true, .hasMultipleFloors = true, .hasConnectors = true},
        PrefabFeatures{
            .hasMultipleFloors = true, .hasRequiredSockets = true, .hasCountLimits = true, .hasConnectors = true});
    assertRandomProjectGrows(features, [](Recipe& recipe) {
        recipe.grow.roomCount += 20;
        recipe.grow.minLoopCount = pickInt(1, 4);
        recipe.grow.minLoopLength = pickInt(3, 9);
        recipe.locks = {"red", "blue", "gold"};
        recipe.locks.resize(pickInt(0, 3));
    });
}

RC_GTEST_PROP(Grow, SatisfiesPathAndAdjacencyConstraintsOnRandomPrefabs, ()) {
    assertRandomProjectGrows({.hasMultipleFloors = true, .hasConnectors = true}, [](Recipe& recipe) {
        recipe.grow.mainPathLength = {recipe.grow.roomCount / 3, recipe.grow.roomCount / 2};
        recipe.grow.branchCount = {pickInt(0, 5), pickInt(8, 14)};
        recipe.grow.maxBranchDepth = pickInt(5, 8);
        recipe.placement.floorCount = {pickInt(1, 3), pickInt(3, 5)};
        recipe.grow.minLoopCount = pickInt(0, 2);
        recipe.placement.allowAdjacentRepeats = false;
        recipe.placement.adjacencyExclusions = {{{}, "red", "blue"}};
        recipe.grow.segmentConstraints = {{{}, "link", PathSegmentRule::Required, 0.4, 0.6},
                                          {{}, "red", PathSegmentRule::Forbidden, 0, 0.3}};
    });
}

TEST(Grow, GeneratesRoomCountsFrom1To12) {
    for (int roomCount = 1; roomCount <= 12; ++roomCount)
        expectValidLevels(makeSmallProject(), 20, {}, {.roomCount = roomCount});
}

TEST(Grow, MainPathShortensAsBranchingIncreases) {
    Project project = makeSmallProject();
    std::vector<int> totalLengths;
    for (const double branching : {0.0, 0.25, 0.5, 1.0}) {
        project.recipes[0].edit().grow.branching = branching;
        int& totalLength = totalLengths.emplace_back();
        expectValidLevels(project, 20, [&](const Level& level) { totalLength += measureMainPathLength(level); },
                          {.roomCount = 50});
    }
    EXPECT_EQ(totalLengths.front(), 20 * 50);
    EXPECT_LT(totalLengths.back(), 20 * 15);
    EXPECT_TRUE(std::is_sorted(totalLengths.rbegin(), totalLengths.rend()));
}

TEST(Grow, PrefabFrequenciesAreProportionalToWeights) {
    for (const double scale : {1e-300, 1.0, 1e300}) {
        Project project = makeSmallProject();
        project.rooms.clear();
        for (const int weight : {1, 3, 6, 0}) {
            Room room = makeBoxRoom(std::to_string(weight), {3, 1, 3}, {Face::PlusX, Face::MinusX, Face::PlusZ});
            room.weight = weight * scale;
            project.rooms.emplace_back(room);
        }
        auto frequencies = measurePrefabFrequencies(project, 100, {.roomCount = 60});
        EXPECT_NEAR(frequencies["1"], 0.1, 0.02);
        EXPECT_NEAR(frequencies["3"], 0.3, 0.02);
        EXPECT_NEAR(frequencies["6"], 0.6, 0.02);
        EXPECT_EQ(frequencies["0"], 0);
    }
}

TEST(Grow, WeightsDependOnDifficulty) {
    Project project = makePopulatedProject();
    setRoomProperty(project, "chamber", "weight", R"({"easy": 0.1, "hard": 10})");
    EXPECT_GT(measurePrefabFrequencies(project, 50, {.difficulty = "hard"})["chamber"],
              10 * measurePrefabFrequencies(project, 50, {.difficulty = "easy"})["chamber"]);
}

TEST(Grow, WeightsDependOnDepthAndMainPath) {
    Project project = makeSmallProject();
    setRecipeJson(project, R"("method": "grow", "rooms": 60, "main_path": [21, 21])");
    setRoomProperty(project, "chamber", "depth_weight", "[[0.5, 0], [1, 5]]");
    setRoomProperty(project, "passage", "main_path_weight", "0");
    setRoomProperty(project, "corner", "branch_weight", "0");
    std::map<std::string, int> useCounts;
    expectValidLevels(project, 40, [&](const Level& level) {
        const LevelGraph graph(level);
        for (int room = 0; room < 60; ++room) {
            const std::string& id = level.getPrefab(room).id;
            const bool isOnPath = std::count(graph.getMainPath().begin(), graph.getMainPath().end(), room) > 0;
            ++useCounts[id];
            EXPECT_TRUE(id != "chamber" || graph.getDepths()[room] > 10);
            EXPECT_NE(id, isOnPath ? "passage" : "corner");
        }
    });
    EXPECT_EQ(useCounts.size(), project.rooms.size());
}

TEST(Grow, SucceedsWhenDeadEndWeightDominates) {
    Project project = makeSmallProject();
    setRoomProperty(project, "closet", "weight", "1e12");
    EXPECT_GT(measurePrefabFrequencies(project, 30, {.roomCount = 80})["closet"], 0.25);
}

TEST(Grow, SucceedsWithOnlyPassagesOrOnlyOneWayDoors) {
    Project project = makeSmallProject();
    project.recipes[0].edit().grow.branching = 1;
    project.rooms.resize(2);
    expectValidLevels(project, 20, {}, {.roomCount = 200});

    project.rooms = makeSmallProject().rooms;
    for (CopyOnWrite<Room>& room : project.rooms)
        for (Socket& socket : room.edit().sockets)
            socket.direction = socket.uid == 0 ? SocketDirection::In : SocketDirection::Out;
    expectValidLevels(project, 20, [](const Level& level) { EXPECT_EQ(measureMainPathLength(level), 40); },
                      {.roomCount = 40});
}

TEST(Grow, ReachesRoomsThatNeedAnAdapter) {
    Project project = makeSmallProject();
    Room adapter = makeBoxRoom("adapter", {3, 1, 2}, {Face::MinusZ, Face::PlusZ});
    adapter.sockets[1].type = "gate";
    adapter.weight = 0.001;
    project.rooms.emplace_back(adapter);
    for (const char* id : {"throne", "vault"}) {
        Room room = makeBoxRoom(id, {5, 1, 5}, {Face::MinusZ});
        room.sockets[0].type = "gate";
        room.tags = {id};
        room.limit = {1, 1};
        room.weight = 0.0;
        project.rooms.emplace_back(room);
    }
    setRecipeJson(project, R"("method": "grow", "rooms": 14, "goal": "throne")");
    expectValidLevels(project, 100);
}

TEST(Grow, UsesEachRoomExactlyOnce) {
    Project project = makeSmallProject();
    for (CopyOnWrite<Room>& room : project.rooms)
        room.edit().limit = {1, 1};
    for (const double branching : {0.0, 1.0}) {
        project.recipes[0].edit().grow.branching = branching;
        expectValidLevels(project, 50, {}, {.roomCount = 6});
    }
}

TEST(Grow, ClosesEveryRequiredSocketEvenWithNoDeadEnds) {
    using enum Face;
    Project project = makeSmallProject();
    project.rooms = {makeBoxRoom("straight", {3, 1, 3}, {MinusZ, PlusZ}),
                     makeBoxRoom("bend", {3, 1, 3}, {MinusZ, PlusX}),
                     makeBoxRoom("tee", {3, 1, 3}, {MinusZ, PlusX, MinusX})};
    for (CopyOnWrite<Room>& room : project.rooms)
        for (Socket& socket : room.edit().sockets)
            socket.required = true;
    for (const int roomCount : {4, 12, 40})
        expectValidLevels(project, 20, {}, {.roomCount = roomCount});
}

TEST(Grow, ClosesLoopsThroughRequiredSockets) {
    Project project = makeSmallProject();
    for (CopyOnWrite<Room>& room : project.rooms)
        for (Socket& socket : room.edit().sockets)
            socket.required = true;
    setRecipeJson(project, R"("method": "grow", "rooms": 50, "loops": 3, "loop_length": 6, "locks": ["red"])");
    expectValidLevels(project, 20);
}

TEST(Grow, FillsTightBounds) {
    Project project = makeSmallProject();
    setRecipeJson(project, R"("method": "grow", "rooms": 40, "bounds": [20, 1, 20])");
    expectValidLevels(project, 30);
}

TEST(Grow, PlacesKeysInSideRooms) {
    Project project = makeSmallProject();
    setRecipeJson(project, R"("method": "grow", "rooms": 40, "locks": ["a", "b", "c"])");
    int keyCount = 0;
    int sideRoomKeyCount = 0;
    expectValidLevels(project, 50, [&](const Level& level) {
        const LevelGraph graph(level);
        for (const PlacedKey& key : level.layout.keys) {
            ++keyCount;
            sideRoomKeyCount +=
                std::count(graph.getMainPath().begin(), graph.getMainPath().end(), key.room) == 0 ? 1 : 0;
        }
    });
    EXPECT_GE(sideRoomKeyCount, keyCount * 97 / 100);
}

TEST(Grow, RoomAnchorAvoidsStructures) {
    Project project = makeSmallProject();
    project.rooms = {project.rooms[3]};
    setRoomProperty(project, "chamber", "structures", R"([{"kind": "pillar", "at": [2, 0, 0], "size": [3, 1, 5]}])");
    setRoomProperty(project, "chamber", "turns", "[0]");
    const Real3 anchor = findFreeRoomPosition(generateLevel(project, {.roomCount = 1}, 0), 0) / project.cellSize;
    EXPECT_THAT(anchor.x, testing::AllOf(testing::Gt(0.4), testing::Lt(1.6)));
    EXPECT_EQ(anchor.y, 0);
}

TEST(Grow, GeneratesLongUnbranchedPathOnOneFloor) {
    Project project = makeSmallProject();
    setRecipeJson(project, R"("method": "grow", "rooms": 20000, "branching": 0, "floors": [1, 1])");
    expectValidLevels(project, 1, [](const Level& level) { EXPECT_GE(measureMainPathLength(level), 16000); });
}

TEST(Grow, LayoutIsIndependentOfPreviousSeeds) {
    Project project = makeRandomProject(3, {true, true, true, true, true, true});
    setRecipeJson(project, R"("method": "grow", "rooms": 60, "loops": 2, "locks": ["red"])");
    expectValidLevels(project, 20, [&](const Level& level) {
        EXPECT_EQ(level.layout, generateLevel(project, {}, level.seed).layout);
    });
}

} // namespace
} // namespace warren
