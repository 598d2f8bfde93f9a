#include "core/analysis/tuner.h"
#include "core/formats/csv/sheet_import.h"
#include "core/formats/format_registry.h"
#include "core/model/project_file.h"
#include "core/project/linked_file_cache.h"
#include "core/project/project_store.h"
#include "core/runtime/generator.h"
#include "core/tilemap/collision_grid.h"
#include "tests/support/test_environment.h"
#include "tests/support/test_projects.h"

#include <gmock/gmock.h>

#include <clocale>
#include <cstdlib>

namespace warren {
namespace {

std::vector<std::string> runWorkflowAndCollectOutputs(const TemporaryDirectory& directory) {
    Project project = readProject(writeProject(makePopulatedProject()));
    applyTuning(project,
                tuneTables(project, {}, {.targets = {{"easy", 1.5}}, .seedRange = std::pair<Seed, Seed>{1, 50}}));
    const CsvTable csv = parseCsv("ENTITY,KIND,HEALTH\nimp,enemy,2.5\n");
    importSheet(project, csv, inferSheetMapping(project, csv));
    std::vector<std::string> results{writeProject(project), formatSheetCsv(project, Sheet::Tables, ',')};

    const std::filesystem::path sampleDirectory = getSourceDirectory() / "resources/samples/burrow";
    const Project sampleProject = loadProject(sampleDirectory / "burrow.warren");
    const Assets assets = LinkedFileCache().resolveFiles(sampleProject, sampleDirectory).assets;
    const Level level = generateLevel(sampleProject, {.roomCount = 4}, 1);
    for (const char* name : {"a.json", "a.gltf", "a.obj", "a.tmx", "a.tmj", "a.ldtk", "a.svg"})
        for (const std::filesystem::path& file : exportLevel(level, assets, directory / name))
            results.push_back(readFileOrEmpty(file));
    return results;
}

// Qt and games both adopt the user's locale. Turkish has a decimal comma, and the lower case of its I is not i.
TEST(AnyLocale, ProducesIdenticalFiles) {
    const TemporaryDirectory directory;
    const std::vector<std::string> expected = runWorkflowAndCollectOutputs(directory);
    ASSERT_EQ(runProgram({"localedef", "-i", "tr_TR", "-f", "ISO-8859-9", directory / "tr_TR"}).exitCode, 0);
    setenv("LOCPATH", directory.getPath().c_str(), 1);
    ASSERT_NE(std::setlocale(LC_ALL, "tr_TR"), nullptr);
    const std::vector<std::string> actual = runWorkflowAndCollectOutputs(directory);
    const bool matchesUpperCase = equalsIgnoringCase("SOLID", "solid");
    std::setlocale(LC_ALL, "C");
    EXPECT_TRUE(matchesUpperCase);
    EXPECT_EQ(actual, expected);
}

} // namespace
} // namespace warren
