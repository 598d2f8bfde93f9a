#include "app/cli/level_options.h"
#include "app/cli/opened_project.h"
#include "core/model/property_editing.h"

namespace warren {
namespace {

struct ExportArguments {
    LevelOptions level;
    std::vector<std::string> targetIds;
    bool force = false;
};

/// The project is untrusted, and its export targets may contain any path.
void checkReplacedFiles(const ExportJob& job, const std::filesystem::path& projectDirectory) {
    for (const std::filesystem::path& path : job.listExistingOutputs())
        if (*proximate(path, projectDirectory).begin() == "..")
            throw JobError(std::format("{} exists and is outside the project's directory. Add --force to replace it.",
                                       pathToUtf8(path)));
}

int exportTargets(const ExportArguments& arguments, const OpenedProject& openedProject) {
    const Project& project = *openedProject.getProject();
    const std::filesystem::path& directory = openedProject.getLocation().directory;
    const std::vector<std::string> allIds = getIds(project, collections::exportTargets);
    if (allIds.empty())
        throw JobError("The project has no export targets. Add one to \"exports\", or use warren generate.");
    const SeedRange seeds = arguments.level.getSeedRange({0, 0});
    std::vector<ExportJob> jobs;
    for (const std::string& id : arguments.targetIds.empty() ? allIds : arguments.targetIds) {
        const ExportTarget* target = findById(project.exportTargets, id);
        if (!target)
            throw InputError(
                std::format("The project has no export target \"{}\". It has {}.", id, formatList(allIds)));
        jobs.push_back(
            makeExportJob(*target, project, directory, {{}, arguments.level.getRequest(), seeds.first, seeds.last}));
        if (!arguments.force)
            checkReplacedFiles(jobs.back(), directory);
    }
    const WriteGuard guard = openedProject.getWriteGuard();
    for (const ExportJob& job : jobs)
        guard.checkWritable({job.getOutputPath(job.firstSeed)});
    int status = 0;
    for (const ExportJob& job : jobs)
        status |= openedProject.exportLevels(job);
    return status;
}

} // namespace

CliCommand makeExportCommand() {
    const auto arguments = std::make_shared<ExportArguments>();
    return {
        "export", "Write the export targets that the project has saved",
        arguments->level.getOptions(
            {{"TARGET", "The ids of the targets (default: all)", "", &arguments->targetIds},
             {"--force", "Also replace files outside the project's directory", "", &arguments->force}}),
        [arguments] { return runProjectJob(arguments->level.projectPath, std::bind_front(exportTargets, *arguments)); },
        "The level options apply where a target leaves the setting open."};
}

} // namespace warren
