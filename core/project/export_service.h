#pragma once

#include "core/base/diagnostic.h"
#include "core/formats/export_options.h"
#include "core/model/generation_request.h"
#include "core/model/layout.h"
#include "core/project/source_files.h"

namespace warren {

/// The levels to export and their output paths.
struct ExportJob {
    /// The extension selects the format, and "{seed}" is replaced with each seed.
    std::filesystem::path outputPattern;
    GenerationRequest request;
    /// The seed range is inclusive.
    Seed firstSeed = 0;
    Seed lastSeed = 0;
    ExportOptions options;

    std::filesystem::path getOutputPath(Seed seed) const;
    /// Returns the main files that already exist. Checks only the first 10,000 seeds, as a range may have 2^64.
    std::vector<std::filesystem::path> listExistingOutputs() const;
};

/// `defaults` supplies the request and seeds that `target` leaves unset.
ExportJob makeExportJob(const ExportTarget& target, const Project& project, const std::filesystem::path& directory,
                        ExportJob defaults);

struct ExportCallbacks {
    /// Called for an invalid linked file, or a seed whose generation fails.
    std::function<void(const Diagnostic&)> reportDiagnostic;
    std::function<void(const std::filesystem::path& mainFile)> reportWritten = [](const auto&) {};
    /// Called before each seed.
    std::function<bool()> shouldContinue = [] { return true; };
};

/// Writes nothing if the format needs an unreadable linked file, and skips seeds that fail; both are reported through
/// `callbacks`. Throws InputError for an invalid `job`, and JobError if a write is rejected or fails.
void runExportJob(const ExportJob& job, const Project& project, const ProjectLocation& location,
                  LinkedFileCache& linkedFiles, const ExportCallbacks& callbacks);

} // namespace warren
