#include "tests/core/generation/generation_fixtures.h"
#include "tests/support/level_oracle.h"

#include <gmock/gmock.h>

namespace warren {
namespace {

using testing::HasSubstr;

void expectGenerationError(const Project& project, const std::string& expectedPath, const std::string& expectedText) {
    const Diagnostic diagnostic = captureGenerationError(project);
    EXPECT_THAT(diagnostic.message, HasSubstr(expectedText));
    EXPECT_EQ(diagnostic.path.toString(), expectedPath) << diagnostic.message;
}

Project makeProjectWithRecipe(const std::string& recipeJson) {
    Project project = makeSmallProject();
    setRecipeJson(project, recipeJson);
    return project;
}

TEST(GrowFailure, ReportsContradictoryConstraints) {
    expectGenerationError(makeProjectWithRecipe(R"("method": "grow", "goal": "boss")"), "recipes[0].goal",
                          "no room is tagged \"boss\"");
    expectGenerationError(makeProjectWithRecipe(R"("method": "grow", "rooms": 3, "locks": ["a", "b", "c"])"),
                          "recipes[0].locks", "needs 4 rooms for 3 locks");
    expectGenerationError(makeProjectWithRecipe(R"("method": "grow", "rooms": 9, "main_path": [10, 12])"),
                          "recipes[0].main_path", "at least 10 rooms");
    expectGenerationError(makeProjectWithRecipe(R"("method": "grow", "rooms": 50, "bounds": [5, 1, 5])"),
                          "recipes[0].bounds", "50 rooms cannot fit");
    expectGenerationError(makeProjectWithRecipe(R"("method": "grow", "rooms": 4, "loops": 1, "loop_length": 8)"),
                          "recipes[0].loops", "at least 8 rooms");

    Project project = makeSmallProject();
    setRoomProperty(project, "fork", "limit", "[21, null]");
    expectGenerationError(project, "recipes[0].rooms", "at least 21 rooms (21 fork)");
    project.rooms = {makeSmallProject().rooms.back()};
    expectGenerationError(project, "recipes[0].rooms", "dead ends");
    setRoomProperty(project, "closet", "sockets", "[]");
    expectGenerationError(project, "rooms", "No two rooms can be joined");
}

TEST(GrowFailure, ReportsMissingSocket) {
    Project project = makeProjectWithRecipe(R"("method": "grow", "goal": "cellar")");
    project.rooms.emplace_back(makeBoxRoom("cellar", {3, 1, 3}, {Face::PlusY})).edit().tags = {"cellar"};
    expectGenerationError(project, "recipes[0].goal", "has a 1×1 \"door\" socket on its underside");
}

TEST(GrowFailure, ExhaustedSearchReportsConstraintAndBestPartialLayout) {
    const Project project = makeProjectWithRecipe(R"("method": "grow", "rooms": 60, "bounds": [8, 1, 8])");
    Level level;
    const std::optional<LayoutFailure> failure =
        Generator(std::make_shared<const Project>(project), {}).generate(1, level);
    ASSERT_TRUE(failure);
    EXPECT_EQ(failure->diagnostic.path.toString(), "recipes[0].bounds") << failure->diagnostic.message;
    EXPECT_TRUE(failure->failureBounds);
    EXPECT_GT(level.layout.rooms.size(), 10U);
    EXPECT_THAT(findRuleViolations(level), testing::ElementsAre("the wrong number of rooms"));
}

TEST(GrowFailure, ReportsUnclosableLoopsAndUnconnectedRequiredSockets) {
    Project project = makeProjectWithRecipe(R"("method": "grow", "rooms": 12, "loops": 7)");
    expectGenerationError(project, "recipes[0].loops", "of the 7 loops could be closed");

    // With every socket required, four-way rooms and dead ends give only 2, 5, 8, ... rooms.
    project = makeProjectWithRecipe(R"("method": "grow", "rooms": 7)");
    project.rooms = {project.rooms[3], project.rooms[5]};
    for (Socket& socket : project.rooms[0].edit().sockets)
        socket.required = true;
    EXPECT_THAT(captureGenerationError(project).message,
                testing::AllOf(HasSubstr("required socket"), HasSubstr("of chamber")));
}

TEST(GraphFailure, ReportsWhyGraphIsUnsolvable) {
    const auto makeGraphProject = [](const std::string& key, const std::string& edges) {
        return makeProjectWithRecipe(R"("method": "graph", "goal": "c", "nodes": [{"id": "a"}, {"id": "b", "key": ")" +
                                     key + R"("}, {"id": "c"}], "edges": [)" + edges + "]");
    };
    expectGenerationError(makeGraphProject("", R"({"from": "a", "to": "b"})"), "recipes[0].nodes[2]", "not connected");
    expectGenerationError(makeGraphProject("", R"({"from": "a", "to": "B"})"), "recipes[0].edges[0]",
                          "Did you mean \"b\"?");
    expectGenerationError(
        makeGraphProject("red", R"({"from": "a", "to": "b", "lock": "red"}, {"from": "b", "to": "c"})"),
        "recipes[0].nodes[1].key", "behind its own lock");
    expectGenerationError(makeGraphProject("", R"({"from": "a", "to": "b"}, {"from": "b", "to": "c", "lock": "red"})"),
                          "recipes[0].edges[1]", "no node holds that key");
    expectGenerationError(
        makeGraphProject("", R"({"from": "a", "to": "b", "one_way": true}, {"from": "a", "to": "c"})"),
        "recipes[0].edges[0]", "is stranded");
    expectGenerationError(
        makeGraphProject("", R"({"from": "b", "to": "a", "one_way": true}, {"from": "a", "to": "c"})"),
        "recipes[0].edges[0]", "only leads out of it");
    expectGenerationError(
        makeProjectWithRecipe(
            R"("method": "graph", "goal": "d", "nodes": [{"id": "a"}, {"id": "b", "key": "red"}, {"id": "c"}, {"id": "d"}],
        "edges": [{"from": "a", "to": "b"}, {"from": "a", "to": "c", "one_way": true}, {"from": "c", "to": "d", "lock": "red"}])"),
        "recipes[0].edges[1]", "without the key \"red\"");
}

TEST(GraphFailure, ReportsMissingPrefabsAndSockets) {
    Project project = makeProjectWithRecipe(
        R"("method": "graph", "nodes": [{"id": "hub", "tags": ["pit"]}, {"id": "shop", "tags": ["shop"]}], "edges": [{"from": "hub", "to": "shop"}])");
    project.rooms.emplace_back(makeBoxRoom("pit", {3, 1, 3}, {Face::PlusY})).edit().tags = {"pit"};
    expectGenerationError(project, "recipes[0].nodes[1].tags", "no room is tagged \"shop\"");
    setRoomProperty(project, "closet", "tags", R"(["shop"])");
    expectGenerationError(project, "recipes[0].edges[0]",
                          "No room tagged shop has a 1×1 \"door\" socket on its underside");

    Recipe& recipe = project.recipes[0].edit();
    recipe.flowGraph.nodes.resize(6);
    recipe.flowGraph.edges.clear();
    for (int node = 0; node < 6; ++node) {
        recipe.flowGraph.nodes[node] = {{}, std::to_string(node)};
        if (node > 0)
            recipe.flowGraph.edges.push_back({{}, "0", std::to_string(node)});
    }
    expectGenerationError(project, "recipes[0].nodes[0]",
                          "it has 5 edges, but no room can have more than 4 doors (chamber)");

    recipe.flowGraph.edges.clear();
    for (int edge = 0; edge < 9; ++edge)
        recipe.flowGraph.edges.push_back({{}, std::to_string(edge / 3), std::to_string(3 + edge % 3)});
    recipe.placement.floorCount.max = 1;
    expectGenerationError(project, "recipes[0].nodes[0]", "cannot lie flat");
}

TEST(GraphFailure, ReportsUnclosableCycleAndPartialLayout) {
    Project project = makeProjectWithRecipe(R"("method": "graph", "nodes": [{"id": "a"}, {"id": "b"}, {"id": "c"}],
        "edges": [{"from": "a", "to": "b"}, {"from": "b", "to": "c"}, {"from": "c", "to": "a"}])");
    project.rooms = {project.rooms[3]};
    Level level;
    const std::optional<LayoutFailure> failure =
        Generator(std::make_shared<const Project>(project), {}).generate(1, level);
    ASSERT_TRUE(failure);
    EXPECT_THAT(failure->diagnostic.message,
                testing::AllOf(HasSubstr("loop through nodes"), HasSubstr("connector rooms")));
    EXPECT_TRUE(failure->failureBounds);
    EXPECT_FALSE(level.layout.rooms.empty());
}

} // namespace
} // namespace warren
