#include "core/analysis/checks/project_checker.h"
#include "core/base/random.h"
#include "core/formats/format_registry.h"
#include "core/model/room.h"
#include "core/project/project_store.h"
#include "core/runtime/generator.h"
#include "core/scene/scene_builder.h"
#include "core/tilemap/assets.h"
#include "tests/support/test_environment.h"

#include <benchmark/benchmark.h>

namespace warren {
namespace {

Project loadFacilitySample() {
    return loadProject(getSourceDirectory() / "resources/samples/facility/facility.warren");
}

void buildLevelScene(benchmark::State& state) {
    const Level level = generateLevel(loadFacilitySample(), {.roomCount = static_cast<int>(state.range(0))}, 1);
    SceneBuilder builder;
    while (state.KeepRunning())
        benchmark::DoNotOptimize(builder.buildLevelScene(level, {}));
}
BENCHMARK(buildLevelScene)->Arg(100)->Arg(10'000)->Unit(benchmark::kMillisecond);

/// The argument is the number of random 4 × 4 boxes on the upper floors.
void rebuildPaintedRoom(benchmark::State& state) {
    Project project;
    Room& room = project.rooms.emplace_back().edit();
    room.boxes.push_back({Int3{0}, {64, 1, 64}});
    Random random(1);
    for (int patch = 0; patch < state.range(0); ++patch)
        room.boxes.push_back({{random.nextIndex(61), 1 + random.nextIndex(3), random.nextIndex(61)}, {4, 1, 4}});
    while (state.KeepRunning())
        benchmark::DoNotOptimize(SceneBuilder().buildPrefabScene(project, 0, -1, {}));
}
BENCHMARK(rebuildPaintedRoom)->Arg(20)->Arg(500)->Unit(benchmark::kMillisecond);

void exportFacility(benchmark::State& state, const char* fileName, bool navmesh) {
    const Level level = generateLevel(loadFacilitySample(), {.roomCount = static_cast<int>(state.range(0))}, 1);
    const TemporaryDirectory directory;
    while (state.KeepRunning())
        exportLevel(level, {}, directory / fileName, {.navmesh = navmesh});
}
void configureLevelSizes(benchmark::internal::Benchmark* registration) {
    registration->Arg(100)->Arg(10'000)->MeasureProcessCPUTime()->Unit(benchmark::kMillisecond);
}
BENCHMARK_CAPTURE(exportFacility, glb, "level.glb", false)->Apply(configureLevelSizes);
BENCHMARK_CAPTURE(exportFacility, gltf, "level.gltf", false)->Apply(configureLevelSizes);
BENCHMARK_CAPTURE(exportFacility, obj, "level.obj", false)->Apply(configureLevelSizes);
BENCHMARK_CAPTURE(exportFacility, png, "level.png", false)->Apply(configureLevelSizes);
BENCHMARK_CAPTURE(exportFacility, svg, "level.svg", false)->Apply(configureLevelSizes);
BENCHMARK_CAPTURE(exportFacility, json, "level.json", false)->Apply(configureLevelSizes);
BENCHMARK_CAPTURE(exportFacility, navmesh, "level.glb", true)->Apply(configureLevelSizes);

void checkAfterPropEdit(benchmark::State& state) {
    Project project = loadFacilitySample();
    ProjectChecker checker;
    checker.checkProject(project, {});
    while (state.KeepRunning()) {
        project.rooms[findIndexById(project.rooms, "storeroom")].edit().props[0].rotation.y += 1e-3;
        benchmark::DoNotOptimize(checker.checkProject(project, {}));
    }
}
BENCHMARK(checkAfterPropEdit)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace warren
