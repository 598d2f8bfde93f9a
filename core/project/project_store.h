#pragma once

#include "core/model/project.h"

#include <filesystem>
#include <optional>

namespace warren {

/// Returns the absolute `path` with symbolic links resolved. Project links are relative to its directory.
std::filesystem::path resolveProjectPath(const std::filesystem::path& path);

/// Returns nullopt if `path` does not exist. Throws InputError.
std::optional<std::string> readProjectBytes(const std::filesystem::path& path);
/// Parses `bytes`, which were read from `path`, and loads the height images. Throws InputError.
Project parseProjectFile(std::string_view bytes, const std::filesystem::path& path);

/// Throws InputError with the file name, the location in the file and the cause.
Project loadProject(const std::filesystem::path& path);

/// Returns the project file's text. Throws JobError with the property path if `project` exceeds a limit, so that the
/// text could not be loaded again.
std::string serializeForSave(const Project& project);

/// Throws JobError and leaves the existing file intact on failure.
void saveProject(const Project& project, const std::filesystem::path& path);

struct SaveResult {
    std::uint64_t contentHash = 0;
    /// Path of the copy of the previous version, if that had comments.
    std::filesystem::path permanentBackupPath;
    std::filesystem::path backupPath;
    /// Set if the backup failed, which does not abort the save.
    std::string backupError;
};

/// Save for the editor and the CLI; links must be relative to `path`. `expectedBytes` is the file as last read. Throws
/// JobError, changing nothing, if the file now differs or is a linked file of `project`.
SaveResult saveProjectWithBackup(const Project& project, const std::filesystem::path& path,
                                 const std::optional<std::string>& expectedBytes);

} // namespace warren
