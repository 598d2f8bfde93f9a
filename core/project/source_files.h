#pragma once

#include "core/formats/output_files.h"

namespace warren {

class LinkedFileCache;
struct Project;

struct ProjectLocation {
    /// Empty for a project that has not been saved.
    std::filesystem::path file;
    /// Base directory of the project's links.
    std::filesystem::path directory;
};

/// Protects the project file and every file that it links to, directly or through a mesh or a map.
/// `project` and the optional `cache` must outlive the guard.
WriteGuard makeWriteGuard(const Project& project, ProjectLocation location, LinkedFileCache* cache = nullptr);

} // namespace warren
