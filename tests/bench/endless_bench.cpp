#include "core/runtime/endless_level.h"
#include "tests/bench/quantiles.h"
#include "tests/support/resource_usage.h"
#include "tests/support/test_environment.h"
#include "tests/support/test_projects.h"

#include <benchmark/benchmark.h>

#include <algorithm>

namespace warren {
namespace {

void streamMillionRooms(benchmark::State& state) {
    EndlessLevel level(std::make_shared<const Project>(loadTestProject("facility")), {.roomCount = 50}, 1);
    std::vector<double> updateTimes(100'000);
    updateTimes.clear();
    std::size_t roomCount = 0;
    for (Real3 playerPosition = level.getStartPosition(); state.KeepRunning();) {
        for (; roomCount < 1'000'000; playerPosition += Real3{4, 0, 1}) {
            const double start = getThreadCpuMilliseconds();
            if (const EndlessLevel::RegionChange change = level.update({&playerPosition, 1});
                change.kind == EndlessLevel::RegionChange::Kind::Added) {
                updateTimes.push_back((getThreadCpuMilliseconds() - start) * 1e3);
                roomCount += level.findRegionLevel(change.region)->layout.rooms.size();
                if (updateTimes.size() == 100)
                    state.counters["early_mb"] = getPeakMemoryMegabytes();
            }
        }
    }
    state.counters["late_mb"] = getPeakMemoryMegabytes();
    state.counters["rooms_a_region"] = static_cast<double>(roomCount) / static_cast<double>(updateTimes.size());
    state.counters["median_us"] = computeMedian(updateTimes);
    state.counters["p999_us"] = computeQuantile(updateTimes, 0.999);
    state.counters["worst_us"] = std::ranges::max(updateTimes);
}
BENCHMARK(streamMillionRooms)->Iterations(1)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace warren
