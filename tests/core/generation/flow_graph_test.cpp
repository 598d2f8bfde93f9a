#include "core/generation/progression/level_graph.h"
#include "tests/core/generation/generation_fixtures.h"
#include "tests/support/level_oracle.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <format>
#include <set>

namespace warren {
namespace {

/// Returns a graph recipe with the level's rooms and doors, so that a solution is known to exist. With
/// `withConnectors`, rooms tagged "link" that have two doors become the connectors of an edge.
Recipe makeGraphRecipeFromLevel(const Level& level, bool withConnectors) {
    const LevelGraph graph(level);
    const auto isNode = [&](int room) { return !withConnectors || !level.getPrefab(room).hasTag("link"); };
    Recipe recipe;
    recipe.id = "drawn";
    recipe.method = Method::Graph;
    int maxLength = 0;
    for (int room = 0; room < std::ssize(level.layout.rooms); ++room) {
        if (!isNode(room))
            continue;
        recipe.flowGraph.nodes.emplace_back().id = std::to_string(room);
        for (Arc arc : graph.getAdjacency().getOutArcs(room)) {
            int length = 0;
            for (; !isNode(arc.to) && graph.getDoorCounts()[arc.to] == 2; ++length)
                arc = graph.getAdjacency().getOutArcs(
                    arc.to)[graph.getAdjacency().getOutArcs(arc.to)[0].label == arc.label ? 1 : 0];
            maxLength = std::max(maxLength, length);
            if (isNode(arc.to) && room < arc.to)
                recipe.flowGraph.edges.push_back({{}, std::to_string(room), std::to_string(arc.to)});
        }
    }
    if (withConnectors)
        recipe.flowGraph.connectors = ConnectorSettings{{}, "link", {0, maxLength}};
    return recipe;
}

/// A kind of flow graph that is extracted from a grown level, and therefore has a solution.
struct PlantedGraphKind {
    PrefabFeatures features;
    int roomCount;
    int loopCount;
    bool withConnectors = false;
};

constexpr PlantedGraphKind trees{{}, 120, 0};
constexpr PlantedGraphKind slidingCycles{{.hasSlidingSockets = true, .hasConnectors = true}, 40, 3};
constexpr PlantedGraphKind fixedCycles{{.hasMultipleFloors = true, .hasConnectors = true}, 30, 2};
constexpr PlantedGraphKind connectorCycles{{.hasMultipleFloors = true, .hasConnectors = true}, 70, 4, true};
constexpr PlantedGraphKind constrainedTrees{
    {.hasMultipleFloors = true, .hasRequiredSockets = true, .hasCountLimits = true}, 30, 0};

constexpr Seed unsolvedConstrainedTreeSeed = 16;

Project plantGraph(Project project, const PlantedGraphKind& kind, Seed seed) {
    Recipe& recipe = project.recipes[0].edit();
    recipe.grow.roomCount = kind.roomCount;
    recipe.grow.minLoopCount = kind.loopCount;
    recipe.grow.branching = static_cast<double>(seed % 3 + 2) / 4;
    project.recipes[0] = makeGraphRecipeFromLevel(generateLevel(project, {}, seed), kind.withConnectors);
    return project;
}

void assertPlantedGraphIsSolved(const PlantedGraphKind& kind) {
    const Project project = *genProject(kind.features);
    const Seed seed = pickInt(0, 1'000'000);
    RC_ASSERT(findGenerationErrors(plantGraph(project, kind, seed), seed + 1) == std::vector<std::string>{});
}

void expectPlantedGraphIsSolved(const PlantedGraphKind& kind, Seed seed) {
    const Project project = plantGraph(makeRandomProject(seed, kind.features), kind, seed);
    EXPECT_THAT(findGenerationErrors(project, seed + 1), testing::IsEmpty()) << "seed " << seed;
}

TEST(Graph, SolvesPlantedGraphsOfFixedSeeds) {
    for (const PlantedGraphKind* kind : {&trees, &slidingCycles, &fixedCycles, &connectorCycles, &constrainedTrees}) {
        SCOPED_TRACE(std::format("{} rooms, {} loops", kind->roomCount, kind->loopCount));
        for (Seed seed = 0; seed < 30; ++seed)
            if (kind != &constrainedTrees || seed != unsolvedConstrainedTreeSeed)
                expectPlantedGraphIsSolved(*kind, seed);
    }
}

RC_GTEST_PROP(Graph, RoutesConnectorCyclesOnMultipleFloors, ()) {
    assertPlantedGraphIsSolved(connectorCycles);
}

RC_GTEST_PROP(Graph, EveryLayoutOfPlantedGraphSatisfiesConstraints, ()) {
    const PlantedGraphKind kind = *rc::gen::element(trees, slidingCycles, fixedCycles, constrainedTrees);
    const Project prefabs = *genProject(kind.features);
    const Seed seed = pickInt(0, 1'000'000);
    Generator generator(std::make_shared<const Project>(plantGraph(prefabs, kind, seed)), {.stepBudget = 200'000});
    Level level;
    const bool hasLayout = !generator.generateLayout(seed + 1, level);
    RC_PRE(hasLayout);
    RC_ASSERT(findRuleViolations(level) == std::vector<std::string>{});
}

// Known failures: each has a solvable graph on which the search exhausts its step budget.
TEST(Graph, DISABLED_SolvesBlockedTreeWithLimitsAndRequiredSockets) {
    expectPlantedGraphIsSolved(constrainedTrees, unsolvedConstrainedTreeSeed);
}
RC_GTEST_PROP(Graph, DISABLED_SolvesEveryTreeFromSingleFloorLayouts, ()) {
    assertPlantedGraphIsSolved(trees);
}
RC_GTEST_PROP(Graph, DISABLED_SolvesEveryCycleWithSlidingSockets, ()) {
    assertPlantedGraphIsSolved(slidingCycles);
}
RC_GTEST_PROP(Graph, DISABLED_SolvesEveryCycleWithFixedSockets, ()) {
    assertPlantedGraphIsSolved(fixedCycles);
}
RC_GTEST_PROP(Graph, DISABLED_SolvesEveryTreeWithLimitsAndRequiredSockets, ()) {
    assertPlantedGraphIsSolved(constrainedTrees);
}

Project makeConnectorProject(const std::string& graphJson) {
    Project project = makeSmallProject();
    for (const char* id : {"passage", "corner", "stairwell"})
        setRoomProperty(project, id, "tags", R"(["link"])");
    project.rooms.emplace_back(makeBoxRoom("step", {1, 1, 1}, {Face::MinusZ, Face::PlusZ})).edit().tags = {"link"};
    setRoomProperty(project, "closet", "tags", R"(["small"])");
    setRecipeJson(project, R"("method": "graph", "connectors": {"tag": "link", "count": [1, 6]}, )" + graphJson);
    return project;
}

std::set<std::string> getNodeNames(const Level& level) {
    std::set<std::string> names;
    for (const PlacedRoom& room : level.layout.rooms)
        if (room.node >= 0)
            names.insert(level.layout.nodeNames[room.node]);
    return names;
}

TEST(Graph, BuildsLocksKeysAndOneWayDoors) {
    const Project project = makeConnectorProject(R"("goal": "end",
        "nodes": [{"id": "hub"}, {"id": "a"}, {"id": "b", "key": "red"}, {"id": "end", "tags": ["small"]}],
        "edges": [{"from": "hub", "to": "a"}, {"from": "a", "to": "b"}, {"from": "b", "to": "hub", "one_way": true},
                  {"from": "hub", "to": "end", "lock": "red"}])");
    expectValidLevels(project, 50, [](const Level& level) {
        ASSERT_EQ(level.layout.keys.size(), 1U);
        EXPECT_EQ(level.layout.nodeNames[level.layout.rooms[level.layout.keys[0].room].node], "b");
    });
}

TEST(Graph, UsesMultipleFloorsForNonPlanarGraph) {
    std::string edges;
    for (const char from : {'a', 'b', 'c'})
        for (const char to : {'x', 'y', 'z'})
            edges += std::string(edges.empty() ? "" : ",") + R"({"from": ")" + from + R"(", "to": ")" + to + R"("})";
    Project project = makeConnectorProject(
        R"("nodes": [{"id": "a"}, {"id": "b"}, {"id": "c"}, {"id": "x"}, {"id": "y"}, {"id": "z"}], "edges": [)" +
        edges + "]");
    project.recipes[0].edit().flowGraph.connectors->count.max = 10;
    expectValidLevels(project, 10);
}

TEST(Graph, SamplesOptionalNodesButRetainsRequiredKeys) {
    const Project project = makeConnectorProject(R"("goal": "end",
        "nodes": [{"id": "hub"}, {"id": "between", "chance": 0.5}, {"id": "end"}, {"id": "key", "key": "red", "chance": 0.1}],
        "edges": [{"from": "hub", "to": "between"}, {"from": "between", "to": "end", "lock": "red"}, {"from": "hub", "to": "key"}])");
    int presentCount = 0;
    expectValidLevels(project, 200, [&](const Level& level) {
        presentCount += getNodeNames(level).contains("between") ? 1 : 0;
        EXPECT_THAT(getNodeNames(level), testing::IsSupersetOf({"hub", "end", "key"}));
        EXPECT_EQ(std::count_if(level.layout.doors.begin(), level.layout.doors.end(),
                                [](const Door& door) { return door.lock >= 0; }),
                  1);
    });
    EXPECT_NEAR(presentCount, 100, 25);
}

TEST(Graph, RemovesManyOptionalNodesButRetainsJunctionsAndKey) {
    // Every fourth path node has a mandatory dead end, and the key is in an optional dead end.
    std::string nodes = R"({"id": "n0"}, {"id": "end"}, {"id": "key", "key": "red", "chance": 0})";
    std::string edges = R"({"from": "n0", "to": "key"}, {"from": "n80", "to": "end", "lock": "red"})";
    for (int node = 1; node <= 80; ++node) {
        nodes += std::format(R"(, {{"id": "n{}", "chance": 0}})", node);
        edges += std::format(R"(, {{"from": "n{}", "to": "n{}"}})", node - 1, node);
        if (node % 4 != 0)
            continue;
        nodes += std::format(R"(, {{"id": "side{}"}})", node);
        edges += std::format(R"(, {{"from": "n{0}", "to": "side{0}"}})", node);
    }
    expectValidLevels(makeConnectorProject(std::format(R"("goal": "end", "nodes": [{}], "edges": [{}])", nodes, edges)),
                      3, [](const Level& level) {
                          EXPECT_THAT(getNodeNames(level), testing::IsSupersetOf({"key", "n4", "n80", "side80"}));
                          EXPECT_EQ(getNodeNames(level).size(), 3U + 2 * 20);
                      });
}

TEST(Graph, ExpandsRunIntoConsecutiveRooms) {
    const Project project = makeConnectorProject(R"("nodes": [{"id": "a"}, {"id": "way", "run": [2, 4]}, {"id": "z"}],
        "edges": [{"from": "a", "to": "way"}, {"from": "way", "to": "z"}])");
    std::set<std::size_t> nodeCounts;
    expectValidLevels(project, 40, [&](const Level& level) {
        nodeCounts.insert(getNodeNames(level).size());
        EXPECT_EQ(LevelGraph(level).getMainPath().size(), level.layout.rooms.size());
    });
    EXPECT_THAT(nodeCounts, testing::ElementsAre(4, 5, 6));
}

TEST(Graph, AddsSideRoomsToGraphLayout) {
    const Project project = makeConnectorProject(R"("side_rooms": 12, "nodes": [{"id": "a"}, {"id": "b"}, {"id": "c"}],
        "edges": [{"from": "a", "to": "b"}, {"from": "b", "to": "c"}, {"from": "c", "to": "a"}])");
    expectValidLevels(project, 30, [](const Level& level) {
        int sideRoomCount = 0;
        for (int room = 0; room < std::ssize(level.layout.rooms); ++room)
            sideRoomCount += level.layout.rooms[room].node < 0 && !level.getPrefab(room).hasTag("link") ? 1 : 0;
        EXPECT_EQ(sideRoomCount, 12);
    });
}

TEST(Graph, LayoutIsIndependentOfPreviousSeeds) {
    const Project project = makeConnectorProject(
        R"("side_rooms": 3, "nodes": [{"id": "a"}, {"id": "b", "run": [1, 3]}, {"id": "c", "chance": 0.5}, {"id": "d"}],
        "edges": [{"from": "a", "to": "b"}, {"from": "b", "to": "c"}, {"from": "c", "to": "d"}, {"from": "d", "to": "a"}])");
    expectValidLevels(project, 20, [&](const Level& level) {
        EXPECT_EQ(level.layout, generateLevel(project, {}, level.seed).layout);
    });
}

} // namespace
} // namespace warren
