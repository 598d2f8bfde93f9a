#pragma once

#include <filesystem>
#include <string>

namespace warren {

struct Project;

inline constexpr std::string_view gamePackExtension = ".warrenpack";

/// Returns the game pack: the project data, and one mesh per room and piece. `directory` contains the project file.
/// Throws JobError if `project` has an error or a linked file is unreadable.
std::string buildGamePack(const Project& project, const std::filesystem::path& directory);

} // namespace warren
