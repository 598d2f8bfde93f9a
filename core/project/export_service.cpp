#include "core/project/export_service.h"

#include "core/base/random.h"
#include "core/formats/format_registry.h"
#include "core/io/file_io.h"
#include "core/model/stored_layout.h"
#include "core/project/linked_file_cache.h"
#include "core/project/map_import.h"
#include "core/runtime/generator.h"

#include <boost/algorithm/string/replace.hpp>

#include <algorithm>
#include <format>

namespace warren {

std::filesystem::path ExportJob::getOutputPath(Seed seed) const {
    return pathFromUtf8(boost::replace_all_copy(pathToUtf8(outputPattern), "{seed}", std::to_string(seed)));
}

std::vector<std::filesystem::path> ExportJob::listExistingOutputs() const {
    std::vector<std::filesystem::path> paths;
    for (Seed offset = 0; offset <= std::min<Seed>(lastSeed - firstSeed, 9'999); ++offset)
        if (std::error_code ignored; exists(getOutputPath(firstSeed + offset), ignored))
            paths.push_back(getOutputPath(firstSeed + offset));
    return paths;
}

ExportJob makeExportJob(const ExportTarget& target, const Project& project, const std::filesystem::path& directory,
                        ExportJob defaults) {
    ExportJob job = std::move(defaults);
    job.outputPattern = resolveLink(target.file, directory);
    job.options = {target.engine, target.collision, target.navmesh, target.mergeMeshes};
    if (target.seeds) {
        job.firstSeed = target.seeds->min;
        job.lastSeed = target.seeds->max;
    }
    if (target.seeds || !target.recipe.empty())
        job.request.savedLevel.clear();
    if (!target.savedLevel.empty())
        job.request = {.savedLevel = target.savedLevel};
    if (const SavedLevel* savedLevel = findById(project.savedLevels, job.request.savedLevel))
        job.firstSeed = job.lastSeed = parseSeed(savedLevel->seed);
    for (const auto& [value, field] : {std::pair(&target.recipe, &job.request.recipe),
                                       {&target.size, &job.request.size},
                                       {&target.difficulty, &job.request.difficulty}})
        if (!value->empty())
            *field = *value;
    return job;
}

void runExportJob(const ExportJob& job, const Project& project, const ProjectLocation& location,
                  LinkedFileCache& linkedFiles, const ExportCallbacks& callbacks) {
    const bool isSeedRange = job.lastSeed > job.firstSeed;
    if (isSeedRange && job.getOutputPath(0) == job.outputPattern)
        throw InputError(std::format("{}: a range of seeds needs {{seed}} in the output path, or each level would "
                                     "replace the last.",
                                     pathToUtf8(job.outputPattern)));
    const bool needsFiles = resolveExportFormat(job.outputPattern).needsLinkedFiles();
    const ResolvedFiles files =
        needsFiles || hasMapRooms(project) ? linkedFiles.resolveFiles(project, location.directory) : ResolvedFiles{};
    if (needsFiles) {
        std::ranges::for_each(files.diagnostics, callbacks.reportDiagnostic);
        // An export with placeholder assets would look complete and overwrite the previous one.
        if (std::ranges::contains(files.diagnostics, Severity::Error, &Diagnostic::severity))
            return;
    }
    const WriteGuard guard = makeWriteGuard(project, location, &linkedFiles);
    if (isSeedRange)
        for (const std::filesystem::path& path : job.listExistingOutputs())
            guard.checkWritable({path});

    // A linked map may have changed since its room was built.
    const auto refreshedProject = std::make_shared<Project>(project);
    if (hasMapRooms(project))
        refreshMapRooms(*refreshedProject, files.assets, location.directory);
    Generator generator(refreshedProject, job.request);
    Level level;
    for (Seed seed = job.firstSeed; callbacks.shouldContinue(); ++seed) {
        if (std::optional<LayoutFailure> failure = generator.generate(seed, level)) {
            failure->diagnostic.message = std::format("Seed {}: {}", seed, failure->diagnostic.message);
            callbacks.reportDiagnostic(failure->diagnostic);
        } else {
            callbacks.reportWritten(
                exportLevel(level, files.assets, job.getOutputPath(level.seed), job.options, guard).front());
        }
        if (seed == job.lastSeed)
            break;
    }
}

} // namespace warren
