#include "core/analysis/checks/project_checker.h"
#include "core/analysis/checks/socket_compatibility.h"
#include "core/model/map_rules.h"
#include "core/model/recipe.h"
#include "core/model/room.h"
#include "core/model/spawning.h"
#include "core/model/theme.h"
#include "core/project/linked_file_cache.h"
#include "core/project/project_store.h"
#include "tests/support/test_environment.h"
#include "tests/support/test_projects.h"

#include <gmock/gmock.h>

namespace warren {
namespace {

class ProjectChecks : public testing::Test {
protected:
    ProjectChecks() {
        project.rooms.emplace_back(makeBoxRoom("hall", {3, 1, 5}, {Face::MinusZ, Face::PlusZ}));
        project.recipes.emplace_back().edit().id = "maze";
        project.tables.emplace_back().edit().id = "loot";
    }

    Room& editHall() { return project.rooms[0].edit(); }

    std::string collectMessages() {
        std::string messages;
        for (const Diagnostic& diagnostic : checker.checkProject(project, {}))
            messages += diagnostic.path.toString() + ": " + diagnostic.message + "\n";
        return messages;
    }

    /// Expects exactly one diagnostic, containing `message`, and none after its fix is applied.
    void expectFixable(const std::string& message) {
        EXPECT_THAT(collectMessages(), testing::HasSubstr(message));
        const Diagnostics diagnostics = checker.checkProject(project, {});
        ASSERT_TRUE(diagnostics.size() == 1 && diagnostics[0].fix) << collectMessages();
        diagnostics[0].fix->apply(project);
        EXPECT_EQ(collectMessages(), "");
    }

    Project project;
    ProjectChecker checker;
};

TEST_F(ProjectChecks, ReportsBlockingPropUnlessDecoration) {
    editHall().props = {{{}, "barrel", {0.3, 0, 4.6}}, {{}, "crate", {1.5, 0, 4.75}}, {{}, "table", {1.5, 0, 2}}};
    editHall().props[1].role = PropRole::Decoration;
    EXPECT_EQ(collectMessages(), "");
    editHall().props[1].role = PropRole::Obstacle;
    editHall().props[1].chance = 0.1;
    expectFixable("rooms[0].props[1]: The crate (prop 1) blocks the way to socket 1 of hall.");
}

TEST_F(ProjectChecks, ReportsGapNarrowerThanPlayer) {
    editHall().structures = {{{}, StructureKind::Wall, {0, 0, 2}, {2.45, 1, 0.2}}};
    EXPECT_EQ(collectMessages(), "");
    project.player.edit().radius = 0.55;
    EXPECT_THAT(collectMessages(), testing::HasSubstr("cannot walk from socket 0 to socket 1"));
    editHall().sockets[1].group = 1;
    EXPECT_THAT(collectMessages(), testing::Not(testing::HasSubstr("cannot walk")));
}

TEST_F(ProjectChecks, UpperSocketRequiresStairsAndIgnoresWalkwayProps) {
    editHall().boxes[0].size.y = 2;
    editHall().sockets[1].position.y = 1;
    editHall().structures = {{{}, StructureKind::Platform, {0, 0.9, 4}, {3, 0.1, 1}}};
    EXPECT_THAT(collectMessages(), testing::HasSubstr("Add stairs or a ramp"));
    editHall().structures.push_back({{}, StructureKind::Stairs, {0, 0, 1}, {1, 1, 3}});
    EXPECT_EQ(collectMessages(), "");
    editHall().structures[1].size.z = 2;
    editHall().props = {{{}, "walkway", {0.5, 1, 3.5}}};
    EXPECT_EQ(collectMessages(), "");
    editHall().props[0].role = PropRole::Walkway;
    EXPECT_THAT(collectMessages(), testing::HasSubstr("cannot walk"));
}

TEST_F(ProjectChecks, FixMovesInvalidSpawnPoints) {
    editHall().spawnPoints = {{{}, "loot", {1, 0.5, 1}}};
    expectFixable("in mid-air, 2.0 m above the floor");
    editHall().spawnPoints[0].position = {0.03, 0, 1};
    expectFixable("inside a wall");
    editHall().spawnPoints[0].position = {-0.3, 0, 1};
    expectFixable("outside the room");
    editHall().props = {{{}, "crate", editHall().spawnPoints[0].position}};
    expectFixable("inside the crate");
}

TEST_F(ProjectChecks, ReportsUnmatchedSocketsAndUnusableRooms) {
    project.rooms.emplace_back(makeBoxRoom("cell", {3, 1, 3}, {Face::MinusZ, Face::PlusX}));
    project.rooms[1].edit().sockets[1].type = "vent";
    expectFixable("rooms[1].sockets[1]: Nothing else can join");
    project.rooms[1].edit().weight = 0.0;
    expectFixable("cell can never appear: its weight is 0");
    project.themes.emplace_back(Theme{{}, "deep", "reactr"});
    expectFixable("no built-in look");
    project.themes.back().edit().floor.piece = "palet";
    expectFixable("no piece \"palet\"");
    editHall().limit.max = 2;
    project.rooms[1].edit().limit.max = 2;
    EXPECT_EQ(checker.checkProject(project, {}).at(0).severity, Severity::Error);
}

TEST_F(ProjectChecks, ReportsMisspeltUniqueMapObject) {
    project = loadProject(getSourceDirectory() / "resources/samples/burrow/burrow.warren");
    project.mapRules.edit().uniqueObjects.at(0).object += 'r';
    expectFixable("maps.once[0].object: No room's map contains");
}

TEST(SocketCompatibility, RespectsRotationsAndDirection) {
    Room first = makeBoxRoom("one", Int3{1}, {Face::PlusX});
    Room second = makeBoxRoom("other", Int3{1}, {Face::PlusZ});
    const auto canConnect = [&] { return canConnectSockets(first, first.sockets[0], second, second.sockets[0]); };
    first.allowedQuarterTurns = {0};
    first.sockets[0].direction = SocketDirection::Out;
    EXPECT_TRUE(canConnect());
    second.sockets[0].direction = SocketDirection::Out;
    EXPECT_FALSE(canConnect());
    second.sockets[0].direction = SocketDirection::In;
    second.allowedQuarterTurns = {0, 2};
    EXPECT_FALSE(canConnect());
}

TEST(Samples, HaveNoDiagnostics) {
    int sampleCount = 0;
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(getSourceDirectory() / "resources/samples")) {
        if (entry.path().extension() != ".warren")
            continue;
        ++sampleCount;
        const Project sample = loadProject(entry.path());
        const ResolvedFiles resolvedFiles = LinkedFileCache().resolveFiles(sample, entry.path().parent_path());
        for (const Diagnostics& diagnostics : {resolvedFiles.diagnostics, checkProject(sample, resolvedFiles.assets)})
            for (const Diagnostic& diagnostic : diagnostics)
                ADD_FAILURE() << entry.path() << ": " << diagnostic.message;
    }
    EXPECT_GT(sampleCount, 0);
}

} // namespace
} // namespace warren
