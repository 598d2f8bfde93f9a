#pragma once

#include "core/io/file_links.h"

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>

namespace warren {

/// Ignores case. Each of `extensions` includes the leading dot.
bool hasExtension(const std::filesystem::path& path, std::initializer_list<std::string_view> extensions);

/// Throws InputError, naming `path`, if the file is unreadable or larger than `maxBytes`.
std::string readFile(const std::filesystem::path& path, std::size_t maxBytes);

/// Replaces `path` atomically through a temporary file in the same directory. Follows symbolic links and keeps the
/// permissions of an existing file. Each method throws JobError with the path and the cause.
class StagedFile {
public:
    explicit StagedFile(std::filesystem::path path);
    StagedFile(const StagedFile&) = delete;
    StagedFile& operator=(const StagedFile&) = delete;
    ~StagedFile();

    void write(std::string_view bytes);
    void close();
    /// Renames the closed temporary file to `path`. Without this call, the destructor deletes it.
    void commit();

private:
    [[noreturn]] void throwWriteError(std::error_code error = {errno, std::generic_category()}) const;

    std::filesystem::path path_;
    std::filesystem::path targetPath_;
    std::filesystem::path temporaryPath_;
    bool isReplacing_ = false;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, std::fclose};
};

/// Writes and commits `bytes` through a StagedFile.
void writeFileAtomically(const std::filesystem::path& path, std::string_view bytes);

} // namespace warren
