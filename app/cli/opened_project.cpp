#include "app/cli/opened_project.h"

#include "core/base/limits.h"
#include "core/io/file_io.h"
#include "core/model/project_file.h"
#include "core/model/validation.h"
#include "core/project/map_import.h"
#include "core/project/project_store.h"

#include <algorithm>

namespace warren {

OpenedProject::OpenedProject(std::filesystem::path path)
    : path_(std::move(path)), location_{resolveProjectPath(path_), resolveProjectPath(path_).parent_path()},
      sourceText_(readFile(path_, limits::projectBytes)) {
    Project project = parseProjectFile(sourceText_, path_);
    if (hasMapRooms(project)) {
        const Assets assets = linkedFiles_.resolveFiles(project, location_.directory).assets;
        const ImportReport refreshReport = refreshMapRooms(project, assets, location_.directory);
        if (!refreshReport.addedRoomIds.empty())
            std::fprintf(stderr, "The maps of %s changed since import. Import them again to save the changes.\n",
                         formatList(refreshReport.addedRoomIds).c_str());
    }
    project_ = std::make_shared<const Project>(std::move(project));
}

int OpenedProject::reportDiagnostics(const Diagnostics& diagnostics, std::FILE* stream) const {
    for (const std::string& line : formatLocatedDiagnostics(diagnostics, sourceText_, pathToUtf8(path_)))
        std::fprintf(stream, "%s\n", line.c_str());
    return std::ranges::contains(diagnostics, Severity::Error, &Diagnostic::severity) ? 1 : 0;
}

int runProjectJob(const std::filesystem::path& path, const std::function<int(const OpenedProject&)>& job) {
    const OpenedProject openedProject(path);
    openedProject.reportDiagnostics(findProjectWarnings(*openedProject.getProject()));
    try {
        return job(openedProject);
    } catch (const JobError& error) {
        if (error.diagnostic.path.segments.empty())
            throw;
        return openedProject.reportDiagnostics({error.diagnostic});
    }
}

int OpenedProject::exportLevels(const ExportJob& job) const {
    int status = 0;
    runExportJob(job, *project_, location_, linkedFiles_,
                 {[&](const Diagnostic& diagnostic) { status |= reportDiagnostics({diagnostic}); }});
    return status;
}

void saveProjectAndReport(const Project& project, const std::filesystem::path& path,
                          const std::optional<std::string>& expectedBytes) {
    std::error_code ignoredError;
    create_directories(resolveProjectPath(path).parent_path(), ignoredError);
    const SaveResult result = saveProjectWithBackup(project, path, expectedBytes);
    if (!result.permanentBackupPath.empty())
        std::fprintf(stderr, "Saving drops comments, so the original is kept as %s.\n",
                     pathToUtf8(result.permanentBackupPath).c_str());
    if (!result.backupPath.empty())
        std::fprintf(stderr, "Backup of the previous version: %s\n", pathToUtf8(result.backupPath).c_str());
    if (!result.backupError.empty())
        std::fprintf(stderr, "The backup could not be written: %s\n", result.backupError.c_str());
}

} // namespace warren
