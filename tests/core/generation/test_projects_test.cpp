#include "tests/core/generation/generation_fixtures.h"
#include "tests/support/level_oracle.h"

#include <gmock/gmock.h>

namespace warren {
namespace {

TEST(TestProjects, EveryRecipeSatisfiesItsConstraints) {
    for (const char* name :
         {"bare", "facility", "rules", "starved", "sideview", "graphs_basic", "graphs_smart", "flow3d"}) {
        const Project project = loadTestProject(name);
        for (const CopyOnWrite<Recipe>& recipe : project.recipes) {
            SCOPED_TRACE(recipe->id);
            expectValidLevels(project, 25, {}, {recipe->id});
        }
    }
}

TEST(TestProjects, TunnelHasLongerMainPathThanMaze) {
    const Project project = loadTestProject("facility");
    expectValidLevels(project, 200, [](const Level& level) { EXPECT_GE(measureMainPathLength(level), 40); },
                      {"tunnel"});
    expectValidLevels(project, 200, [](const Level& level) { EXPECT_LT(measureMainPathLength(level), 25); }, {"maze"});
}

TEST(TestProjects, EachInfeasibleRecipeReportsItsCause) {
    const Project project = loadTestProject("impossible");
    const std::map<std::string, std::string> expectedMessages{{"no_such_room", "no room is tagged \"shop\""},
                                                              {"key_behind_lock", "behind its own lock"},
                                                              {"one_way_trap", "stranded"},
                                                              {"not_planar", "cannot lie flat"},
                                                              {"too_many_doors", "too many doors"},
                                                              {"two_islands", "separate parts"},
                                                              {"over_the_limit", "limits allow at most 60"}};
    for (const CopyOnWrite<Recipe>& recipe : project.recipes)
        EXPECT_THAT([&] { generateLevel(project, {recipe->id}, 0); },
                    testing::ThrowsMessage<JobError>(testing::HasSubstr(expectedMessages.at(recipe->id))));
}

} // namespace
} // namespace warren
