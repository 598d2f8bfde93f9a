#pragma once

#include "app/cli/command.h"
#include "core/project/export_service.h"
#include "core/project/linked_file_cache.h"

#include <cstdio>

namespace warren {

/// A project with its source text, so that diagnostics can include line numbers.
class OpenedProject {
public:
    /// Rebuilds the rooms whose tile maps changed since import. Throws InputError.
    explicit OpenedProject(std::filesystem::path path);

    const ProjectLocation& getLocation() const { return location_; }
    const std::string& getSourceText() const { return sourceText_; }
    const std::shared_ptr<const Project>& getProject() const { return project_; }

    ResolvedFiles resolveLinkedFiles() const { return linkedFiles_.resolveFiles(*project_, location_.directory); }
    WriteGuard getWriteGuard() const { return makeWriteGuard(*project_, location_, &linkedFiles_); }
    /// Prints the job's diagnostics and returns the exit status.
    int exportLevels(const ExportJob& job) const;

    /// Prints each as "FILE:LINE:COLUMN: error: path: message". Returns 1 if any is an error, otherwise 0.
    int reportDiagnostics(const Diagnostics& diagnostics, std::FILE* stream = stderr) const;

private:
    std::filesystem::path path_;
    ProjectLocation location_;
    std::string sourceText_;
    std::shared_ptr<const Project> project_;
    mutable LinkedFileCache linkedFiles_;
};

/// Opens the project at `path`, prints its warnings and runs `job`. A JobError is also reported with its line number.
int runProjectJob(const std::filesystem::path& path, const std::function<int(const OpenedProject&)>& job);

/// Calls saveProjectWithBackup and prints the backup path.
void saveProjectAndReport(const Project& project, const std::filesystem::path& path,
                          const std::optional<std::string>& expectedBytes);

} // namespace warren
