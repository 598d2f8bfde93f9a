#pragma once

#include "core/io/image.h"

#include <filesystem>
#include <functional>
#include <optional>
#include <span>

namespace warren {

using ByteSink = std::function<void(std::string_view)>;

struct OutputFile {
    std::filesystem::path path;
    std::string bytes;
    /// If set, streams the data that follows `bytes`, so that a large file is never fully in memory.
    std::function<void(const ByteSink&)> streamRemainingBytes;
    /// Set only for a side file, which the user did not name: true if Warren wrote `existingBytes` to `path`.
    std::function<bool(std::string_view existingBytes)> isPreviousExport;
};

/// Decides whether an output file may be written.
class WriteGuard {
public:
    using SourceFileProvider = std::function<std::vector<std::filesystem::path>()>;

    WriteGuard() = default;
    /// `listSourceFiles` may load every linked file, so it is called at most once, and only if an output exists.
    explicit WriteGuard(SourceFileProvider listSourceFiles) : listSourceFiles_(std::move(listSourceFiles)) {}

    /// Throws JobError if `output` would replace a source file, or a side file that Warren did not write.
    void checkWritable(const OutputFile& output) const;
    /// Compares file identity, so it handles links and case-insensitive paths. Returns null if none matches.
    const std::filesystem::path* findSourceFile(const std::filesystem::path& path) const;

private:
    SourceFileProvider listSourceFiles_;
    mutable std::optional<std::vector<std::filesystem::path>> sourceFiles_;
};

/// Writes all of `files` or none, and creates their directories. The first is the main file. Throws JobError.
void writeOutputFiles(std::span<const OutputFile> files, const WriteGuard& guard);
void writeOutputFile(const std::filesystem::path& path, std::string bytes, const WriteGuard& guard);

/// Returns an empty string if `path` is unreadable or larger than 512 MB.
std::string readSideFile(const std::filesystem::path& path);
/// A generated image. An existing one is recognised by the chunk layout and compression level of encodePng.
OutputFile makePngSideFile(std::filesystem::path path, const Image& image);
/// Derived only from the name of `files.front()` and the file count, never from project data.
std::string getNextTilesetImageName(const std::vector<OutputFile>& files);
/// Appends `image` to `files` as a PNG side file and returns its file name.
std::string addTilesetImage(std::vector<OutputFile>& files, const Image& image);

} // namespace warren
