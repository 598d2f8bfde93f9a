#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace warren {

std::filesystem::path getSourceDirectory();
std::filesystem::path getBuildDirectory();
/// Directory of external test cases and real-world files. Empty if WARREN_SHARED_DIR is not set.
std::filesystem::path getSharedDirectory();
/// Returns the path of a built executable, such as "warren".
std::filesystem::path getProgramPath(const std::string& name);

#define SKIP_WITHOUT_SHARED_DIRECTORY()                                                                                \
    if (::warren::getSharedDirectory().empty())                                                                        \
    GTEST_SKIP() << "WARREN_SHARED_DIR is not set"

/// Creates an empty directory, and removes it recursively on destruction.
class TemporaryDirectory {
public:
    TemporaryDirectory();
    TemporaryDirectory(const TemporaryDirectory&) = delete;
    TemporaryDirectory& operator=(const TemporaryDirectory&) = delete;
    ~TemporaryDirectory();

    const std::filesystem::path& getPath() const { return path_; }
    std::filesystem::path operator/(const std::string& name) const { return path_ / name; }
    /// Creates missing parent directories, and returns the file's path.
    std::filesystem::path writeFile(const std::string& name, const std::string& bytes) const;

private:
    std::filesystem::path path_;
};

std::string readFileOrEmpty(const std::filesystem::path& file);

struct ProgramResult {
    int exitCode = -1;
    std::string standardOutput;
    std::string standardError;
};

/// `arguments[0]` is the program, looked up in PATH. No shell is involved.
ProgramResult runProgram(const std::vector<std::string>& arguments);
ProgramResult runWarren(std::vector<std::string> arguments);

} // namespace warren
