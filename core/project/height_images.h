#pragma once

#include <filesystem>

namespace warren {

struct Project;

/// Loads the height image of each terrain recipe, or stores the error in it. Rereads only changed files. `directory`
/// contains the project file.
void loadHeightImages(Project& project, const std::filesystem::path& directory);

/// True if loadHeightImages would read a file.
bool hasStaleHeightImages(const Project& project, const std::filesystem::path& directory);

} // namespace warren
