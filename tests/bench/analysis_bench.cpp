#include "core/analysis/sweep.h"
#include "core/analysis/tuner.h"
#include "core/base/random.h"
#include "core/generation/prefabs/doorways.h"
#include "core/playtest/playtest_simulation.h"
#include "core/runtime/director.h"
#include "core/runtime/generator.h"
#include "tests/bench/quantiles.h"
#include "tests/support/test_environment.h"
#include "tests/support/test_projects.h"

#include <benchmark/benchmark.h>

#include <chrono>

namespace warren {
namespace {

std::shared_ptr<const Project> loadFacilityProject() {
    return std::make_shared<const Project>(loadTestProject("facility"));
}

void sweepTenThousandLevels(benchmark::State& state) {
    const auto project = loadFacilityProject();
    while (state.KeepRunning())
        sweepSeeds(project, {.roomCount = 100}, {.lastSeed = 9999, .threadCount = static_cast<int>(state.range(0))});
}
BENCHMARK(sweepTenThousandLevels)
    ->ArgName("threads")
    ->Arg(1)
    ->Arg(2)
    ->MeasureProcessCPUTime()
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

void tuneTwoDifficulties(benchmark::State& state) {
    const auto project = loadFacilityProject();
    while (state.KeepRunning())
        tuneTables(*project, {}, {.targets = {{"easy", 1.5}, {"hard", 0.5}}});
}
BENCHMARK(tuneTwoDifficulties)->MeasureProcessCPUTime()->UseRealTime()->Unit(benchmark::kMillisecond);

void playtestOneLevel(benchmark::State& state) {
    const Level level = generateLevel(*loadFacilityProject(), {.roomCount = 100}, 1);
    while (state.KeepRunning())
        benchmark::DoNotOptimize(simulatePlaytest(level));
}
BENCHMARK(playtestOneLevel)->Unit(benchmark::kMicrosecond);

/// Players start far apart and change rooms every few updates. The director is reset every 200 updates, and each update
/// may spawn enemies.
void updateDirector(benchmark::State& state) {
    const Level level = generateLevel(*loadFacilityProject(), {.difficulty = "hard", .roomCount = state.range(0)}, 1);
    const Director initialDirector(level);
    Director director = initialDirector;
    Random random(1);
    std::vector<int> playerRooms(state.range(1));
    std::vector<PlayerPosition> players(playerRooms.size());
    std::vector<double> times;
    for (int tick = 0; state.KeepRunning(); ++tick) {
        if (tick % 200 == 0) {
            director = initialDirector;
            for (int& room : playerRooms)
                room = random.nextIndex(level.layout.rooms.size());
        }
        for (std::size_t player = 0; player < playerRooms.size(); ++player) {
            const auto exits = director.getSpatialIndex().getExits(playerRooms[player]);
            playerRooms[player] =
                random.nextBool(0.1) ? exits[random.nextIndex(exits.size())].targetRoom : playerRooms[player];
            players[player].position = findFreeRoomPosition(level, playerRooms[player]);
            for (auto [spawn, end] = director.getSpawnRange(playerRooms[player]); spawn < end; ++spawn)
                director.reportRemoved(spawn, 1);
        }
        const auto start = std::chrono::steady_clock::now();
        director.update(0.25, players);
        state.SetIterationTime(
            times.emplace_back(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count()));
    }
    state.counters["median_us"] = 1e6 * computeMedian(times);
    state.counters["p99_us"] = 1e6 * computeQuantile(times, 0.99);
}
BENCHMARK(updateDirector)
    ->ArgNames({"rooms", "players"})
    ->ArgsProduct({{100, 20'000}, {1, 4}})
    ->Iterations(20'000)
    ->UseManualTime()
    ->Unit(benchmark::kMicrosecond);

} // namespace
} // namespace warren
