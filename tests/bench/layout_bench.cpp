#include "core/model/recipe.h"
#include "core/runtime/generator.h"
#include "tests/bench/quantiles.h"
#include "tests/support/test_environment.h"
#include "tests/support/test_projects.h"

#include <benchmark/benchmark.h>

#include <algorithm>

namespace warren {
namespace {

/// Generates layouts for consecutive seeds. Returns the median time in microseconds.
double timeLayouts(benchmark::State& state, const Project& project, const GenerationRequest& request) {
    Generator generator(std::make_shared<const Project>(project), request);
    Level level;
    std::vector<double> times;
    int failedCount = 0;
    for (Seed seed = 0; state.KeepRunning(); ++seed) {
        failedCount += generator.generateLayout(seed, level) ? 1 : 0;
        times.push_back(generator.getStageTimes().layoutTime);
    }
    state.counters["failed"] = failedCount;
    state.counters["p99_us"] = computeQuantile(times, 0.99);
    return state.counters["median_us"] = computeMedian(times);
}

void compareGrowWithPeer(benchmark::State& state) {
    GenerationRequest request;
    request.roomCount = static_cast<int>(state.range(0));
    const double median = timeLayouts(state, loadTestProject("bare"), request);
    state.counters["us_a_room"] = median / *request.roomCount;
    if (*request.roomCount > 1000)
        return;
    const ProgramResult peerResult =
        runProgram({"node", getSourceDirectory() / "tests/bench/peers/dungeon_generator.js",
                    std::to_string(*request.roomCount), std::to_string(20'000 / *request.roomCount)});
    if (peerResult.exitCode != 0)
        return state.SkipWithError(peerResult.standardError.c_str());
    state.counters["peer_us"] = 1000 * std::stod(peerResult.standardOutput);
    state.counters["times_faster"] = state.counters["peer_us"] / median;
}

void registerLayoutBenchmarks() {
    for (const int roomCount : {10, 50, 100, 1000, 100'000})
        benchmark::RegisterBenchmark("grow", compareGrowWithPeer)
            ->Arg(roomCount)
            ->Iterations(std::min(20'000, 2'000'000 / roomCount))
            ->Unit(benchmark::kMicrosecond);
    for (const std::string name :
         {"facility", "rules", "starved", "sideview", "graphs_basic", "graphs_smart", "flow3d"}) {
        const Project project = loadTestProject(name);
        for (const CopyOnWrite<Recipe>& recipe : project.recipes) {
            const auto runBenchmark = [project, id = recipe->id](benchmark::State& state) {
                timeLayouts(state, project, {id});
            };
            benchmark::RegisterBenchmark((name + "/" + recipe->id).c_str(), runBenchmark)
                ->Iterations(300)
                ->Unit(benchmark::kMicrosecond);
        }
    }
}

[[maybe_unused]] const bool layoutsRegistered = (registerLayoutBenchmarks(), true);

} // namespace
} // namespace warren
