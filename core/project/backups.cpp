#include "core/project/backups.h"

#include "core/base/random.h"
#include "core/base/strings.h"
#include "core/base/unique_name_generator.h"
#include "core/io/file_io.h"

#include <algorithm>
#include <cstdlib>
#include <ranges>

namespace warren {
namespace {

/// Matches QStandardPaths on Linux and Windows, where the editor keeps its recovery files.
std::filesystem::path getUserDataDirectory() {
    for (const auto& [variable, suffix] : {std::pair("XDG_DATA_HOME", ""), {"APPDATA", ""}, {"HOME", ".local/share"}})
        if (const char* value = std::getenv(variable); value && std::filesystem::path(value).is_absolute())
            return std::filesystem::path(value) / suffix;
    std::error_code ignored;
    return std::filesystem::temp_directory_path(ignored);
}

} // namespace

std::filesystem::path getBackupDirectory(const std::filesystem::path& projectPath) {
    constexpr int maxNameLength = 40;
    std::string name = pathToUtf8(projectPath.stem());
    int codePointCount = 0;
    std::erase_if(name, [&](char byte) { return (codePointCount += (byte & 0xC0) != 0x80 ? 1 : 0) > maxNameLength; });
    return getUserDataDirectory() / "Warren/Warren/backups" /
           pathFromUtf8(std::format("{}-{:016x}", name, hashBytes(pathToUtf8(projectPath))));
}

std::filesystem::path createBackup(const std::filesystem::path& projectPath, std::string_view bytes) {
    // Use sequence numbers: the clock can go back, and two saves can have the same timestamp.
    const std::vector<std::filesystem::path> backups = listBackups(projectPath);
    const auto number = backups.empty() ? 1 : parseDecimal<long long>(pathToUtf8(backups[0].stem())).value_or(0) + 1;
    std::filesystem::path backup = getBackupDirectory(projectPath) / std::format("{:09}.warren", number);
    std::error_code ignored;
    create_directories(backup.parent_path(), ignored);
    writeFileAtomically(backup, bytes);
    for (const std::filesystem::path& expired : backups | std::views::drop(maxBackupCount - 1))
        std::filesystem::remove(expired, ignored);
    return backup;
}

std::vector<std::filesystem::path> listBackups(const std::filesystem::path& projectPath) {
    std::vector<std::filesystem::path> backups;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(getBackupDirectory(projectPath), ignored))
        if (entry.path().extension() == ".warren")
            backups.push_back(entry.path());
    std::ranges::sort(backups, std::greater());
    return backups;
}

bool hasComments(std::string_view text) {
    bool inQuotes = false;
    for (std::size_t index = 0; index < text.size(); ++index) {
        if (text[index] == '\\')
            ++index;
        else if (text[index] == '"')
            inQuotes = !inQuotes;
        else if (text[index] == '/' && !inQuotes)
            return true;
    }
    return false;
}

std::filesystem::path makePermanentBackupPath(const std::filesystem::path& projectPath) {
    std::error_code ignored;
    const auto isUsed = [&](const std::string& name) { return exists(symlink_status(pathFromUtf8(name), ignored)); };
    return pathFromUtf8(UniqueNameGenerator(isUsed, "").generateName(pathToUtf8(projectPath) + ".original"));
}

} // namespace warren
