#include "core/analysis/conditions.h"
#include "core/analysis/metric_calculator.h"
#include "core/analysis/report.h"
#include "core/analysis/tuner.h"
#include "core/base/random.h"
#include "core/model/property_editing.h"
#include "core/model/room.h"
#include "core/model/spawning.h"
#include "core/runtime/generator.h"
#include "tests/support/test_environment.h"
#include "tests/support/test_projects.h"

#include <gmock/gmock.h>

namespace warren {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

SweepSummary runSweep(const Project& project, const GenerationRequest& request = {},
                      const SweepOptions& options = {.playtestCount = 0}) {
    return sweepSeeds(std::make_shared<const Project>(project), request, options);
}

double measureMeanBalance(const Project& project, const std::string& difficulty) {
    return runSweep(project, {.difficulty = difficulty}, {.lastSeed = 19999, .playtestCount = 0})
        .distributions[metric::Balance]
        .getMean();
}

TEST(Prediction, MatchesPublishedValues) {
    const Project facility = loadTestProject("facility");
    for (const auto& [difficulty, balance] :
         {std::pair("original", 0.50), {"easy", 1.59}, {"medium", 1.05}, {"hard", 0.46}})
        EXPECT_NEAR(runSweep(facility, {.difficulty = difficulty}, {.lastSeed = 0}).prediction.balance, balance, 0.005);
    EXPECT_NEAR(runSweep(facility, {.roomCount = 10}, {.lastSeed = 0}).prediction.diversity.getTotalBits(), 218.70,
                0.005);
    EXPECT_NEAR(
        runSweep(loadTestProject("bare"), {.roomCount = 10}, {.lastSeed = 0}).prediction.diversity.getTotalBits(),
        37.00, 0.005);
}

TEST(Sweep, StatisticsMatchDirectComputation) {
    Project project = makePopulatedProject();
    setValue(project, PropertyPath{} / "entities" / 1 / "stats", R"({"gold": 7})");
    const SweepSummary summary = runSweep(project, {.difficulty = "hard"}, {.lastSeed = 200});
    std::vector<double> balances;
    std::vector<double> prefabCounts(project.rooms.size());
    double gold = 0;
    double peak = 0;
    for (Seed seed = 0; seed <= 200; ++seed) {
        const Level level = generateLevel(project, {.difficulty = "hard"}, seed);
        std::array<double, 3> totals{};
        for (const Spawn& spawn : level.spawns)
            totals[spawn.entity] += spawn.count;
        for (const PlacedRoom& room : level.layout.rooms)
            ++prefabCounts[room.prefab];
        balances.push_back((800 + 160 * totals[2]) / (30 * totals[0] + 200 * totals[1]));
        gold += 7 * totals[1] / 201;
        peak = std::max(peak, totals[0] + totals[1] + totals[2]);
    }
    const NameMap<double> values = flattenReport(summary);
    EXPECT_EQ(balances[summary.distributions[metric::Balance].getMin().seed], values.at("balance.min"));
    std::ranges::sort(balances);
    for (const auto& [name, rank] : {std::pair("min", 0), {"p5", 10}, {"median", 100}, {"p95", 190}, {"max", 200}})
        EXPECT_DOUBLE_EQ(values.at(std::string("balance.") + name), balances[rank]);
    EXPECT_NEAR(values.at("metrics.stats.gold.mean"), gold, 1e-9);
    EXPECT_EQ(values.at("live.eager_peak"), peak);
    EXPECT_NEAR(values.at("diversity.measured.rooms"), 20 * computeEntropy(prefabCounts), 1e-9);
    EXPECT_NEAR(values.at("diversity.measured.props"), 20, 0.1);
    EXPECT_NEAR(values.at("diversity.measured.themes"), values.at("metrics.floors.mean") * std::log2(3), 0.05);
    EXPECT_NEAR(values.at("balance.formula"), (800 + 20 * 0.4 * 160) / (20 * (6 * 60 + 4 * 200) / 13.0), 1e-9);
}

TEST(Sweep, IsIndependentOfThreadCountUpToMaxSeed) {
    const auto sweepWithThreads = [](int threadCount) {
        NameMap<double> values =
            flattenReport(runSweep(makePopulatedProject(), {}, {UINT64_MAX - 2999, UINT64_MAX, 50, threadCount}));
        std::erase_if(values,
                      [](const auto& entry) { return entry.first.starts_with("time_us") || std::isnan(entry.second); });
        return values;
    };
    EXPECT_EQ(sweepWithThreads(1), sweepWithThreads(4));
    EXPECT_EQ(sweepWithThreads(2).at("levels"), 3000);
}

TEST(Sweep, CountsTranslatedRotatedOrMirroredLayoutsOnce) {
    // Straight passages form only a line, and two corners form a U or an S.
    Project project = makeSmallProject();
    project.rooms = {project.rooms[0]};
    EXPECT_EQ(runSweep(project, {.roomCount = 4}).distinctLayoutCount, 1U);
    project.rooms = {makeSmallProject().rooms[1]};
    EXPECT_EQ(runSweep(project, {.roomCount = 2}).distinctLayoutCount, 2U);
    EXPECT_EQ(runSweep(makeSmallProject(), {.roomCount = 40}).distinctLayoutCount, 1000U);

    Level level = generateLevel(makeSmallProject(), {}, 5);
    CanonicalLayoutHasher hasher(*level.project);
    const std::uint64_t expectedHash = hasher.hashLayout(level);
    for (PlacedRoom& room : level.layout.rooms)
        room.placement = {Placement{{7, 2, -9}, 1, true}.transformPoint(room.placement.position),
                          static_cast<std::uint8_t>((5 - room.placement.quarterTurns) % 4), !room.placement.mirror};
    EXPECT_EQ(hasher.hashLayout(level), expectedHash);
}

TEST(Distribution, StaysBoundedAndAccurateForMillionSamples) {
    Distribution values;
    Random random(1);
    for (Seed seed = 0; seed < 1'000'000; ++seed)
        values.addSample(1 + random.nextDouble(), seed);
    values.finalize();
    EXPECT_LE(values.getBins().size(), Distribution::maxBinCount);
    EXPECT_NEAR(values.getPercentile(95), 1.95, 0.001);
    EXPECT_EQ(values.getCount(), 1'000'000U);
}

TEST(SimulatedPlay, WinRateDependsOnAmmunitionAndHealth) {
    const auto playtestWith = [](std::initializer_list<std::pair<PropertyPath, const char*>> changes) {
        Project project = makePopulatedProject();
        for (const auto& [path, json] : changes)
            setValue(project, path, json);
        return runSweep(project, {.difficulty = "hard"}, {.lastSeed = 99}).distributions;
    };
    const PropertyPath roundsPath = PropertyPath{} / "weapons" / 0 / "start_rounds";
    const auto ampleAmmo = playtestWith({{roundsPath, "5000"}});
    EXPECT_EQ(ampleAmmo[metric::Won].getMean(), 1);
    EXPECT_EQ(ampleAmmo[metric::RoomsUntilOutOfAmmo].getCount(), 0U);
    const auto noAmmo = playtestWith({{roundsPath, "0"}});
    EXPECT_LT(noAmmo[metric::Won].getMean(), 0.2);
    EXPECT_LT(noAmmo[metric::RoomsUntilOutOfAmmo].getMean(), playtestWith({})[metric::RoomsUntilOutOfAmmo].getMean());
    EXPECT_LT(
        playtestWith({{roundsPath, "150"}, {PropertyPath{} / "estimates" / "accuracy", "0.3"}})[metric::Won].getMean(),
        playtestWith({{roundsPath, "150"}})[metric::Won].getMean());

    const std::pair attack{PropertyPath{} / "entities" / 1 / "attack", "20"};
    const double winRateUnderAttack = playtestWith({{roundsPath, "5000"}, attack})[metric::Won].getMean();
    EXPECT_LT(winRateUnderAttack, 0.6);
    EXPECT_GT(playtestWith({{roundsPath, "5000"},
                            attack,
                            {PropertyPath{} / "entities" / 2 / "stats", R"({"healing": 100})"}})[metric::Won]
                  .getMean(),
              winRateUnderAttack);

    const std::pair survival{PropertyPath{} / "recipes" / 0 / "play", R"({"mode": "survival", "kill_target": 100})"};
    EXPECT_EQ(playtestWith({{roundsPath, "5000"}, survival})[metric::Won].getMean(), 1);
    EXPECT_EQ(playtestWith({survival})[metric::Won].getMean(), 0);
}

TEST(SimulatedPlay, StreamingReducesLiveObjectsTenfoldAndReleasesPlannedSpawns) {
    for (const char* recipe : {"maze", "tunnel"}) {
        for (const char* difficulty : {"original", "hard"}) {
            const auto values = flattenReport(runSweep(loadTestProject("facility"),
                                                       {.recipe = recipe, .difficulty = difficulty, .roomCount = 100},
                                                       {.lastSeed = 49}));
            EXPECT_GE(values.at("metrics.live_eager.min"), 10 * values.at("live.streamed_peak"));
            EXPECT_GE(values.at("live.released"), 0.95);
        }
    }
}

TEST(Adaptability, CountsSupportedCombinations) {
    Project project = makePopulatedProject();
    insertValue(project, PropertyPath{} / "recipes" / 1,
                R"({"id": "siege", "method": "grow", "play": {"mode": "survival"}})");
    setValue(project, PropertyPath{} / "entities" / 1 / "limit", R"({"easy": [0, null], "hard": [11, null]})");
    const AdaptabilityResult adaptability = measureAdaptability(std::make_shared<const Project>(project), {}, 0);
    EXPECT_EQ(adaptability.combinations.size(), 12U);
    EXPECT_EQ(adaptability.supportedCombinationCount, 10) << "a 10-room level cannot satisfy a minimum of 11 ogres";
}

TEST(Conditions, ParseValidTextAndRejectInvalidText) {
    const std::vector<Metric> metrics = listMetrics(makePopulatedProject());
    const auto conditions = parseConditions("Loops>=2 and branching < 50%, floors != 1", metrics);
    ASSERT_EQ(conditions.size(), 3U);
    EXPECT_TRUE(conditions[0].isSatisfiedBy(2) && !conditions[0].isSatisfiedBy(1) &&
                conditions[0].metricIndex == metric::Loops);
    EXPECT_TRUE(conditions[1].isSatisfiedBy(0.49) && !conditions[1].isSatisfiedBy(0.5));
    EXPECT_TRUE(conditions[2].isSatisfiedBy(2) && !conditions[2].isSatisfiedBy(1) &&
                !conditions[2].isSatisfiedBy(undefinedMetric));
    EXPECT_THAT([&] { parseConditions("balence > 1", metrics); }, ThrowsMessage<InputError>(HasSubstr("\"balance\"")));
    for (const char* text : {"", "loops", "loops > ", "loops => 2", "balance > 0,5", "loops > nan"})
        EXPECT_THROW(parseConditions(text, metrics), InputError) << text;
}

TEST(Tuner, ReachesTargetAndPreservesLockedValuesAndOtherDifficulties) {
    Project project = makePopulatedProject();
    setValue(project, PropertyPath{} / "tables" / 0 / "entries" / 0 / "locked", "true");
    setValue(project, PropertyPath{} / "tables" / 0 / "chance_locked", "true");
    setValue(project, PropertyPath{} / "tables" / 0 / "entries" / 1 / "depth_weight", "[[0, 0.2], [1, 2]]");
    const double easyBalance = measureMeanBalance(project, "easy");
    for (const double target : {0.6, 2.5}) {
        Project tuned = project;
        applyTuning(tuned, tuneTables(project, {}, {.targets = {{"hard", target}}}));
        EXPECT_NEAR(measureMeanBalance(tuned, "hard") / target, 1, 0.01);
        EXPECT_EQ(measureMeanBalance(tuned, "easy"), easyBalance);
        EXPECT_EQ(tuned.tables[0]->entries[0], project.tables[0]->entries[0]);
        EXPECT_EQ(tuned.tables[0]->chance, project.tables[0]->chance);
    }
}

TEST(Tuner, ChangesLessThanSingleVariableSolution) {
    const auto measureChange = [](const Project& project) {
        double sumOfSquares = 0;
        for (const TunedValue& value : tuneTables(project, {}, {.targets = {{"hard", 1.6}}}).values)
            sumOfSquares += std::pow(std::log(value.newValue / value.oldValue), 2);
        return sumOfSquares;
    };
    const double unconstrainedChange = measureChange(makePopulatedProject());
    EXPECT_GT(unconstrainedChange, 0);
    for (const int lockedTable : {0, 1}) {
        Project project = makePopulatedProject();
        for (SpawnTableEntry& entry : project.tables[0].edit().entries)
            entry.weightLocked = true;
        project.tables[lockedTable].edit().chanceLocked = true;
        EXPECT_LT(unconstrainedChange, measureChange(project));
    }
}

TEST(Tuner, ReportsUnreachableAndInvalidTargets) {
    const auto makeTuneCall = [](const Project& project, const char* difficulty, double target) {
        return [=] { tuneTables(project, {}, {.targets = {{difficulty, target}}}); };
    };
    EXPECT_THAT(makeTuneCall(makePopulatedProject(), "hard", 0.01),
                ThrowsMessage<JobError>(HasSubstr("is unreachable")));
    EXPECT_THAT(makeTuneCall(makeSmallProject(), "default", 1),
                ThrowsMessage<JobError>(HasSubstr("no balance to tune")));
    EXPECT_THAT(makeTuneCall(makePopulatedProject(), "brutal", 1),
                ThrowsMessage<InputError>(HasSubstr("no difficulty")));
    EXPECT_THAT(makeTuneCall(makePopulatedProject(), "hard", -1),
                ThrowsMessage<InputError>(HasSubstr("must lie between")));
}

} // namespace
} // namespace warren
