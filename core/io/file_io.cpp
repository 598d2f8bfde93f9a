#include "core/io/file_io.h"

#include "core/base/diagnostic.h"
#include "core/base/name_matching.h"

#include <algorithm>
#include <format>
#include <fstream>
#include <functional>
#include <random>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace warren {
namespace {

std::FILE* openFile(const std::filesystem::path& path, const char* mode) {
#ifdef _WIN32
    return _wfopen(path.c_str(), std::filesystem::path(mode).c_str());
#else
    return std::fopen(path.c_str(), mode);
#endif
}

bool syncToDisk(std::FILE* file) {
#ifdef _WIN32
    return _commit(_fileno(file)) == 0;
#else
    return fsync(fileno(file)) == 0;
#endif
}

} // namespace

bool hasExtension(const std::filesystem::path& path, std::initializer_list<std::string_view> extensions) {
    return std::ranges::any_of(extensions, std::bind_front(equalsIgnoringCase, pathToUtf8(path.extension())));
}

std::string readFile(const std::filesystem::path& path, std::size_t maxBytes) {
    const auto makeReadError = [&path](const std::string& cause) {
        return InputError(std::format("{}: cannot be read: {}", pathToUtf8(path), cause));
    };
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    if (error)
        throw makeReadError(error == std::errc::not_supported ? "it is not a regular file" : error.message());
    if (size > maxBytes)
        throw makeReadError(
            std::format("it is larger than the limit of {:g} MB", static_cast<double>(maxBytes) / (1 << 20)));
    std::string bytes(size, '\0');
    std::ifstream file(path, std::ios::binary);
    if (!file || file.read(bytes.data(), std::ssize(bytes)).bad())
        throw makeReadError(std::generic_category().message(errno));
    bytes.resize(file.gcount());
    return bytes;
}

StagedFile::StagedFile(std::filesystem::path path) : path_(std::move(path)) {
    std::error_code ignored;
    const std::filesystem::file_status oldStatus = status(path_, ignored);
    if (exists(oldStatus) && !is_regular_file(oldStatus)) {
        // Write directly: a rename would replace a device or pipe with a regular file.
        file_.reset(openFile(path_, "wb"));
    } else if (!exists(oldStatus) || std::ofstream(path_, std::ios::app)) {
        isReplacing_ = exists(oldStatus);
        targetPath_ = isReplacing_ ? std::filesystem::canonical(path_, ignored) : path_;
        std::random_device random;
        temporaryPath_ = targetPath_.parent_path() / std::format(".warren-{:08x}{:08x}.tmp", random(), random());
        file_.reset(openFile(temporaryPath_, "wbx"));
    }
    if (!file_)
        throwWriteError();
    if (isReplacing_)
        permissions(temporaryPath_, oldStatus.permissions(), ignored);
}

StagedFile::~StagedFile() {
    file_.reset();
    if (std::error_code ignored; !temporaryPath_.empty())
        std::filesystem::remove(temporaryPath_, ignored);
}

void StagedFile::throwWriteError(std::error_code error) const {
    throw JobError(std::format("{}: cannot be written: {}", pathToUtf8(path_), error.message()));
}

void StagedFile::write(std::string_view bytes) {
    if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size())
        throwWriteError();
}

void StagedFile::close() {
    // Sync only when replacing a file, where a power failure could otherwise lose both versions.
    if (std::fflush(file_.get()) != 0 || (isReplacing_ && !syncToDisk(file_.get())) ||
        std::fclose(file_.release()) != 0)
        throwWriteError();
}

void StagedFile::commit() {
    std::error_code error;
    if (!temporaryPath_.empty())
        std::filesystem::rename(temporaryPath_, targetPath_, error);
    if (error)
        throwWriteError(error);
    temporaryPath_.clear();
}

void writeFileAtomically(const std::filesystem::path& path, std::string_view bytes) {
    StagedFile file(path);
    file.write(bytes);
    file.close();
    file.commit();
}

} // namespace warren
