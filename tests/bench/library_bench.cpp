#include "core/model/project_file.h"
#include "core/runtime/c_api/warren/warren.h"
#include "core/runtime/generator.h"
#include "tests/bench/quantiles.h"
#include "tests/support/test_environment.h"
#include "tests/support/test_projects.h"

#include <benchmark/benchmark.h>

#include <chrono>

namespace warren {
namespace {

/// The interfaces are interleaved, so that system load affects them equally.
void compareInterfaceOverhead(benchmark::State& state) {
    const auto project = std::make_shared<const Project>(loadTestProject("facility"));
    const std::string projectJson = writeProject(*project);
    Generator generator(project, {.roomCount = 100});
    Level level;
    warren_context* context = warren_create();
    warren_project projectHandle = 0;
    warren_load(context, projectJson.data(), projectJson.size(), &projectHandle, nullptr);
    warren_settings settings;
    warren_default_settings(&settings);
    settings.rooms = 100;
    std::vector<warren_object> objects(10'000);
    const auto generateViaCApi = [&](bool readObjects) {
        warren_level levelHandle = 0;
        if (warren_generate(context, projectHandle, &settings, &levelHandle, nullptr) != WARREN_OK)
            state.SkipWithError("warren_generate failed");
        std::uint32_t count = 0;
        for (int kind = WARREN_ROOMS; readObjects && kind <= WARREN_SPAWNS; ++kind)
            warren_read(context, levelHandle, kind, objects.data(), objects.size(), &count, nullptr);
        warren_release(context, levelHandle, nullptr);
    };

    std::array<std::vector<double>, 3> times;
    while (state.KeepRunning()) {
        for (std::size_t variant = 0; variant < times.size(); ++variant, ++settings.seed) {
            const auto start = std::chrono::steady_clock::now();
            variant == 0 ? void(generator.generate(settings.seed, level)) : generateViaCApi(variant == 2);
            times[variant].push_back(
                std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count());
        }
    }
    warren_destroy(context);
    state.counters["direct_us"] = computeMedian(times[0]);
    state.counters["c_us"] = computeMedian(times[1]);
    state.counters["c_and_reading_all_us"] = computeMedian(times[2]);

    const TemporaryDirectory directory;
    runProgram({"mcs", "-optimize", "-out:" + (directory / "time.exe").string(),
                getSourceDirectory() / "resources/bindings/csharp/Warren.cs",
                getSourceDirectory() / "tests/game/BindingTest.cs"});
    const ProgramResult monoResult =
        runProgram({"env", "LD_LIBRARY_PATH=" + (getBuildDirectory() / "lib").string(), "mono", directory / "time.exe",
                    directory.writeFile("game.warren", projectJson), "--time"});
    if (monoResult.exitCode != 0)
        return state.SkipWithError(monoResult.standardError.c_str());
    state.counters["csharp_us"] = std::stod(monoResult.standardOutput);
}
BENCHMARK(compareInterfaceOverhead)->Iterations(5000)->Unit(benchmark::kMicrosecond);

} // namespace
} // namespace warren
