#include "tests/inputs/readers/reader_harness.h"

#include "core/analysis/checks/project_checker.h"
#include "core/analysis/sweep.h"
#include "core/base/random.h"
#include "core/formats/csv/sheet_import.h"
#include "core/formats/format_registry.h"
#include "core/model/project_file.h"
#include "core/model/recipe.h"
#include "core/model/stored_layout.h"
#include "core/project/linked_file_cache.h"
#include "core/project/map_import.h"
#include "core/runtime/generator.h"
#include "tests/support/test_projects.h"

namespace warren {
namespace {

/// One per export format, plus the project checks and the analysis.
std::size_t getJobCount() {
    return getExportFormats().size() + 2;
}

void requireSaveRoundTrip(const Project& project) {
    const std::string saved = writeProject(project);
    try {
        if (writeProject(readProject(saved)) == saved)
            return;
    } catch (const InputError& error) {
        throw std::logic_error(std::string("A saved project does not open: ") + error.what());
    }
    throw std::logic_error("A project changes when it is saved and opened.");
}

/// Limits the level size, because large jobs would consume the fuzzer's time.
GenerationRequest makeSmallRequest(Project& project, std::uint64_t selector) {
    GenerationRequest request;
    request.stepBudget = 2000;
    for (CopyOnWrite<Recipe>& sharedRecipe : project.recipes) {
        Recipe& recipe = sharedRecipe.edit();
        recipe.grow.roomCount = std::min(recipe.grow.roomCount, 12);
        recipe.mapSize = glm::min(recipe.mapSize, Int2{40});
    }
    if (const std::size_t count = project.recipes.size() + project.savedLevels.size(); count > 0) {
        const std::size_t index = selector % count;
        if (index < project.recipes.size())
            request.recipe = project.recipes[index]->id;
        else
            request.savedLevel = project.savedLevels[index - project.recipes.size()]->id;
    }
    return request;
}

void runProjectJob(Project project, const std::filesystem::path& directory, std::uint64_t selector) {
    const GenerationRequest request = makeSmallRequest(project, selector >> 16);
    const Assets assets = LinkedFileCache().resolveFiles(project, directory).assets;
    const auto sharedProject = std::make_shared<const Project>(std::move(project));
    const std::span<const ExportFormat> formats = getExportFormats();
    const std::size_t job = selector % getJobCount();
    if (job == formats.size()) {
        checkProject(*sharedProject, assets);
    } else if (job > formats.size()) {
        sweepSeeds(sharedProject, request, {.firstSeed = 0, .lastSeed = 1, .playtestCount = 1, .threadCount = 1});
    } else {
        Level level;
        if (!Generator(sharedProject, request).generate(selector, level))
            exportLevel(level, assets, (directory / "level").replace_extension(formats[job].extension));
    }
}

Project importSheetProject(const std::filesystem::path& path) {
    static const Project baseProject = makePopulatedProject();
    Project project = baseProject;
    const CsvTable csv = readSheetFile(path);
    SheetMapping mapping = inferSheetMapping(project, csv);
    mapping.defaultTable = "loot";
    importSheet(project, csv, mapping);
    for (const Sheet sheet : {Sheet::Tables, Sheet::Entities, Sheet::Weapons})
        parseCsv(formatSheetCsv(project, sheet, ','));
    return project;
}

Project importRoomProject(const std::filesystem::path& path, bool isSideView) {
    Project project;
    Recipe& recipe = project.recipes.emplace_back().edit();
    recipe.id = "maze";
    recipe.grow.roomCount = 2;
    if (isSideView)
        project.mapRules = readProject(R"({"format": 1, "maps": {"view": "side", "jump": 3}})").mapRules;
    const ImportReport report = isMeshFile(path) ? importMeshes(project, path.parent_path(), {path})
                                                 : importMaps(project, path.parent_path(), {path});
    if (report.addedRoomIds.empty() && !report.errors.empty())
        throw InputError(report.errors.front());
    return project;
}

} // namespace

ReaderHarness::ReaderHarness() {
    for (const char* name : {"burrow.tsx", "burrow.png"})
        copy_file(getSourceDirectory() / "resources/samples/burrow" / name, directory_ / name);
}

std::string ReaderHarness::processInput(std::string_view format, std::string_view bytes) const {
    return processInput(format, bytes, hashBytes(bytes));
}

void ReaderHarness::processWithAllJobs(std::string_view format, std::string_view bytes) const {
    for (std::uint64_t selector = 0; selector < 2 * getJobCount(); ++selector)
        processInput(format, bytes, selector);
}

std::string ReaderHarness::processInput(std::string_view format, std::string_view bytes, std::uint64_t selector) const {
    const auto writeInputFile = [&] {
        return directory_.writeFile("input." + std::string(format == "tiled" ? "tmx" : format), std::string(bytes));
    };
    Project project;
    try {
        project = format == "project" ? readProject(bytes)
                  : format == "csv"   ? importSheetProject(writeInputFile())
                                      : importRoomProject(writeInputFile(), selector / getJobCount() % 2 == 1);
    } catch (const InputError& error) {
        return error.what();
    }
    requireSaveRoundTrip(project);
    // A job costs many times more than an import, so run one for only a quarter of the imports.
    if (format != "project" && (selector >> 32) % 4 != 0)
        return {};
    // A reported error is a valid outcome of a job, and the file itself was read successfully.
    try {
        runProjectJob(std::move(project), directory_.getPath(), selector);
    } catch (const InputError&) { // NOLINT(bugprone-empty-catch)
    } catch (const JobError&) {   // NOLINT(bugprone-empty-catch)
    }
    return {};
}

} // namespace warren
