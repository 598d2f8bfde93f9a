#pragma once

#include "core/formats/export_options.h"
#include "core/formats/output_files.h"

namespace warren {

class Assets;
struct Level;

struct ExportInput {
    const Level& level;
    const Assets& assets;
    const std::filesystem::path& file;
    const ExportOptions& options;
};

struct ExportFormat {
    /// Includes the leading dot.
    std::string_view extension;
    std::string_view name;
    /// Returns the main file first. Throws JobError if the format cannot represent the level.
    std::vector<OutputFile> (*encodeLevel)(const ExportInput&) = nullptr;
    /// True if the format stores meshes, and so uses ExportOptions.
    bool hasMeshes = false;
    bool hasTiles = false;

    bool needsLinkedFiles() const { return hasMeshes || hasTiles; }
};

std::span<const ExportFormat> getExportFormats();
/// Selects by the extension of `file`. Throws InputError, listing the supported extensions.
const ExportFormat& resolveExportFormat(const std::filesystem::path& file);

/// Returns the written paths, `file` first. Throws JobError if `guard` rejects a path or a write fails; existing files
/// then stay intact.
std::vector<std::filesystem::path> exportLevel(const Level& level, const Assets& assets,
                                               const std::filesystem::path& file, const ExportOptions& options = {},
                                               const WriteGuard& guard = {});

} // namespace warren
