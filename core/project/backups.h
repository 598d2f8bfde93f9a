#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

namespace warren {

inline constexpr int maxBackupCount = 20;

/// A directory in the user's application data. `projectPath` must be absolute.
std::filesystem::path getBackupDirectory(const std::filesystem::path& projectPath);
/// Stores `bytes`, the project file's contents before a save, and returns the backup's path. Throws JobError.
std::filesystem::path createBackup(const std::filesystem::path& projectPath, std::string_view bytes);
/// Sorted newest first.
std::vector<std::filesystem::path> listBackups(const std::filesystem::path& projectPath);

/// True if the project JSON in `text` has comments, which a save discards.
bool hasComments(std::string_view text);
/// Returns an unused path beside `projectPath`, for a copy that backup rotation never deletes.
std::filesystem::path makePermanentBackupPath(const std::filesystem::path& projectPath);

} // namespace warren
