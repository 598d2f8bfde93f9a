#pragma once

#include "core/project/mesh_import.h"

#include <functional>

namespace warren {

struct ImportSettings {
    MeshImportMode meshMode = MeshImportMode::Auto;
    bool detectSideView = true;
    /// Imports one CSV or TSV file and returns messages, or throws InputError. If unset, sheets are rejected.
    std::function<std::vector<std::string>(Project&, const std::filesystem::path&)> importSheetFile;
};

struct ImportResult {
    ImportReport report;
    /// False if every input was rejected, so that the project should not be saved.
    bool isAnyImported = false;
};

/// Imports meshes, maps and sheets. A directory is searched recursively for meshes and maps. An unreadable file is
/// reported and skipped. Throws InputError if `project` would exceed a limit.
ImportResult importPaths(Project& project, const std::filesystem::path& projectDirectory,
                         const std::vector<std::filesystem::path>& paths, const ImportSettings& settings);

} // namespace warren
