#include "core/analysis/sweep.h"
#include "core/analysis/sweep_summary.h"
#include "core/model/recipe.h"
#include "core/project/project_store.h"
#include "tests/support/test_environment.h"

#include <gtest/gtest.h>

namespace warren {
namespace {

TEST(SampleBalanceTest, EveryRecipeIsWinnableAndBalanceFallsWithDifficulty) {
    for (const std::string name : {"facility", "burrow"}) {
        const auto project = std::make_shared<const Project>(
            loadProject(getSourceDirectory() / "resources/samples" / name / (name + ".warren")));
        for (const auto& recipe : project->recipes) {
            double previousBalance = 3;
            for (const std::string& difficulty :
                 project->difficulties.empty() ? std::vector<std::string>{""} : project->difficulties) {
                SCOPED_TRACE(testing::Message() << name << " " << recipe->id << " " << difficulty);
                const SweepSummary summary =
                    sweepSeeds(project, {recipe->id, difficulty}, {.lastSeed = 59, .playtestCount = 60});
                EXPECT_GT(summary.distributions[metric::Won].getMean(), 0.15);
                const double balance = summary.distributions[metric::Balance].getMean();
                EXPECT_GT(balance, 1);
                EXPECT_LT(balance, previousBalance);
                previousBalance = balance;
            }
        }
    }
}

} // namespace
} // namespace warren
