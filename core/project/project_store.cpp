#include "core/project/project_store.h"

#include "core/base/limits.h"
#include "core/base/random.h"
#include "core/io/file_io.h"
#include "core/model/project_file.h"
#include "core/project/backups.h"
#include "core/project/height_images.h"
#include "core/project/source_files.h"
#include "core/reflection/json_parsing.h"
#include "core/reflection/json_reading.h"

#include <boost/interprocess/sync/file_lock.hpp>

#include <algorithm>
#include <format>
#include <fstream>

namespace warren {
namespace {

/// Serialises the saves of one project across processes. If locking is unsupported, the save proceeds unlocked.
boost::interprocess::file_lock lockProjectFile(const std::filesystem::path& projectPath) {
    // Canonical, so that a process that opened the project through a symbolic link to its directory gets the same lock.
    std::error_code ignored;
    const std::filesystem::path lockPath = getBackupDirectory(weakly_canonical(projectPath, ignored)) / "lock";
    create_directories(lockPath.parent_path(), ignored);
    std::ofstream(lockPath, std::ios::app).close();
    try {
        boost::interprocess::file_lock lock(lockPath.c_str());
        lock.lock();
        return lock;
    } catch (const boost::interprocess::interprocess_exception&) {
        return {};
    }
}

} // namespace

std::filesystem::path resolveProjectPath(const std::filesystem::path& path) {
    constexpr int maxLinkDepth = 40;
    std::error_code error;
    std::filesystem::path target = absolute(path, error);
    for (int depth = 0; depth < maxLinkDepth && is_symlink(target, error); ++depth)
        target = target.parent_path() / read_symlink(target, error);
    // After a symbolic link to a directory, ".." cannot be removed lexically.
    if (std::ranges::contains(target, ".."))
        if (std::filesystem::path canonicalPath = weakly_canonical(target, error); !error)
            return canonicalPath;
    return target.lexically_normal();
}

std::optional<std::string> readProjectBytes(const std::filesystem::path& path) {
    std::error_code ignored;
    return exists(path, ignored) ? std::optional(readFile(path, limits::projectBytes)) : std::nullopt;
}

Project parseProjectFile(std::string_view bytes, const std::filesystem::path& path) {
    Project project = readProject(bytes, pathToUtf8(path));
    loadHeightImages(project, resolveProjectPath(path).parent_path());
    return project;
}

Project loadProject(const std::filesystem::path& path) {
    return parseProjectFile(readFile(path, limits::projectBytes), path);
}

std::string serializeForSave(const Project& project) {
    std::string text = writeProject(project);
    const auto makeSaveError = [](const std::string& cause) {
        return JobError("The file would not open again: " + cause + ".");
    };
    if (text.size() > limits::projectBytes)
        throw makeSaveError(std::format("it is larger than the limit of {} MB", limits::projectBytes >> 20));
    try {
        Project reparsed;
        readJsonValue(text, "it", getProjectDescriptor(), nullptr, &reparsed);
    } catch (const ValueError& error) {
        throw makeSaveError(error.path.toString() + ": " + error.message);
    } catch (const InputError& error) {
        throw makeSaveError(error.what());
    }
    return text;
}

void saveProject(const Project& project, const std::filesystem::path& path) {
    writeFileAtomically(path, serializeForSave(project));
}

SaveResult saveProjectWithBackup(const Project& project, const std::filesystem::path& path,
                                 const std::optional<std::string>& expectedBytes) {
    const std::filesystem::path file = resolveProjectPath(path);
    // A .warren file cannot be a linked mesh, map or image, so a normal save skips loading the linked files.
    if (file.extension() != ".warren")
        makeWriteGuard(project, {.directory = file.parent_path()}).checkWritable({file});
    const std::string text = serializeForSave(project);
    SaveResult result{hashBytes(text)};
    StagedFile staged(file);
    staged.write(text);
    staged.close();

    const boost::interprocess::file_lock lock = lockProjectFile(file);
    if (readProjectBytes(file) != expectedBytes)
        throw JobError(std::format("{} has been changed by another program since it was read, and was not replaced.",
                                   pathToUtf8(path)));
    if (expectedBytes == text)
        return result;
    if (expectedBytes && hasComments(*expectedBytes))
        writeFileAtomically(result.permanentBackupPath = makePermanentBackupPath(file), *expectedBytes);
    try {
        if (expectedBytes)
            result.backupPath = createBackup(file, *expectedBytes);
    } catch (const JobError& error) {
        result.backupError = error.what();
    }
    staged.commit();
    return result;
}

} // namespace warren
