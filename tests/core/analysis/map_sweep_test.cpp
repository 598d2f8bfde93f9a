#include "core/analysis/sweep.h"
#include "core/analysis/tuner.h"
#include "core/model/carved_map.h"
#include "core/runtime/generator.h"
#include "core/terrain/height_field.h"
#include "tests/support/map_projects.h"

#include <gmock/gmock.h>

namespace warren {
namespace {

SweepSummary sweepMapSeeds(const Project& project, Seed lastSeed, const GenerationRequest& request = {}) {
    return sweepSeeds(std::make_shared<const Project>(project), request, {.lastSeed = lastSeed, .playtestCount = 0});
}

TEST(MapSweep, TranslatedOrRotatedRoomsCountAsOneLayout) {
    // One room of 5 to 8 tiles per side, at any position on the map.
    const SweepSummary summary = sweepMapSeeds(makeMapProject(Method::Bsp, {10, 10}), 499);
    EXPECT_EQ(summary.distinctLayoutCount, 10);
}

TEST(MapSweep, OpenMetricEqualsWalkableTileFraction) {
    const Project project = makeMapProject(Method::Digger, {60, 40});
    const std::vector<Tile> tiles = generateLevel(project, {}, 0).tileMap->tiles;
    const double walkableFraction = static_cast<double>(std::ranges::count_if(tiles, isWalkable)) / 2400;
    const SweepSummary summary = sweepMapSeeds(project, 0);
    EXPECT_DOUBLE_EQ(summary.distributions[metric::WalkableFraction].getMean(), walkableFraction);
    EXPECT_DOUBLE_EQ(summary.computeCategoryFractions()[0], 1 - walkableFraction);
}

TEST(MapSweep, LayoutEntropyMeasuresVariationAcrossSeeds) {
    Project project = makeMapProject(Method::Terrain, {64, 32}, [](Recipe& recipe) {
        recipe.terrainSettings.heightSource = HeightSource::Random;
        recipe.terrainSettings.bands = {{{}, "low", 0.5}, {{}, "high", 1}};
    });
    // One bit of entropy for each of the 8 × 4 patches.
    EXPECT_NEAR(sweepMapSeeds(project, 199).computeMeasuredDiversity().roomBits, 32, 0.3);

    Recipe& recipe = project.recipes[0].edit();
    recipe.terrainSettings.heightSource = HeightSource::Image;
    recipe.terrainSettings.imagePath = "ramp.png";
    recipe.terrainSettings.heightImage = std::make_shared<const HeightImage>(HeightImage{{2, 1}, {0, 65535}});
    const SweepSummary imageSummary = sweepMapSeeds(project, 19);
    EXPECT_EQ(imageSummary.computeMeasuredDiversity().roomBits, 0);
    EXPECT_EQ(imageSummary.distinctLayoutCount, 1);
    EXPECT_THAT(imageSummary.computeCategoryFractions(), testing::ElementsAre(0.5, 0.5));
    EXPECT_EQ(imageSummary.distributions[metric::HeightRange].getMean(), recipe.terrainSettings.heightScale);
    EXPECT_EQ(imageSummary.distributions[metric::PathLength].getCount(), 0);
}

TEST(MapSweep, TuningReachesTargetForMapRecipes) {
    for (const Method method : {Method::Bsp, Method::Terrain}) {
        Project project = makeMapProject(
            method, {64, 64}, [](Recipe& recipe) { recipe.spawnRules = {{{}, "monsters", 0.05}, {{}, "loot", 0.05}}; });
        const std::string difficulty = project.difficulties.front();
        const double target = 1.3 * sweepMapSeeds(project, 99).distributions[metric::Balance].getMean();
        applyTuning(project,
                    tuneTables(project, {},
                               {.targets = {{difficulty, target}}, .seedRange = std::pair<Seed, Seed>(1000, 1199)}));
        EXPECT_NEAR(sweepMapSeeds(project, 499).distributions[metric::Balance].getMean() / target, 1, 0.04);
    }
}

} // namespace
} // namespace warren
