#include "core/formats/format_registry.h"
#include "core/model/recipe.h"
#include "core/project/linked_file_cache.h"
#include "core/project/map_import.h"
#include "core/project/project_store.h"
#include "core/runtime/generator.h"
#include "tests/support/test_environment.h"

#include <benchmark/benchmark.h>

namespace warren {
namespace {

void exportTiles(benchmark::State& state, const std::string& sample, const std::string& extension) {
    const std::filesystem::path directory = getSourceDirectory() / "resources/samples" / sample;
    Project project;
    if (sample != "vania") {
        project = loadProject(directory / (sample + ".warren"));
    } else if (getSharedDirectory().empty()) {
        return state.SkipWithError("WARREN_SHARED_DIR is not set");
    } else {
        project.recipes.emplace_back().edit().id = "maze";
        project.mapRules.edit().view = MapView::Side;
        importMaps(project, directory, {getSharedDirectory() / "corpus/ldtk/WorldMap_GridVania_layout.ldtk"});
    }
    const Assets assets = LinkedFileCache().resolveFiles(project, directory).assets;
    Level level;
    if (const auto failure =
            Generator(std::make_shared<Project>(project), {.roomCount = static_cast<int>(state.range())})
                .generate(1, level))
        return state.SkipWithError(failure->diagnostic.message.c_str());
    const TemporaryDirectory outputDirectory;
    while (state.KeepRunning())
        exportLevel(level, assets, outputDirectory / ("level" + extension));
}

[[maybe_unused]] const bool tileExportsRegistered = [] {
    for (const std::string sample : {"burrow", "vania", "facility"})
        for (const std::string extension : {".tmx", ".tmj", ".ldtk"})
            benchmark::RegisterBenchmark((sample + extension).c_str(), exportTiles, sample, extension)
                ->RangeMultiplier(10)
                ->Range(100, 10'000)
                ->Unit(benchmark::kMillisecond);
    return true;
}();

} // namespace
} // namespace warren
