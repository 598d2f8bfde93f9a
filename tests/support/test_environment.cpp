#include "tests/support/test_environment.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <test_directories.h>
#include <unistd.h>

#include <fstream>
#include <sstream>

namespace warren {

// RapidCheck would otherwise pick a new seed for each run.
[[maybe_unused]] static const int rapidCheckSeedStatus = ::setenv("RC_PARAMS", "seed=1", /*overwrite=*/0);

std::filesystem::path getSourceDirectory() {
    return WARREN_SOURCE_DIR;
}
std::filesystem::path getBuildDirectory() {
    return WARREN_BUILD_DIR;
}
std::filesystem::path getSharedDirectory() {
    return WARREN_SHARED_DIR;
}
std::filesystem::path getProgramPath(const std::string& name) {
    return getBuildDirectory() / "bin" / name;
}

TemporaryDirectory::TemporaryDirectory() {
    std::string pattern = std::filesystem::temp_directory_path() / "warren-test-XXXXXX";
    if (!::mkdtemp(pattern.data()))
        throw std::system_error(errno, std::generic_category(), pattern);
    path_ = pattern;
}

TemporaryDirectory::~TemporaryDirectory() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path TemporaryDirectory::writeFile(const std::string& name, const std::string& bytes) const {
    std::filesystem::create_directories((path_ / name).parent_path());
    std::ofstream(path_ / name, std::ios::binary) << bytes;
    return path_ / name;
}

std::string readFileOrEmpty(const std::filesystem::path& file) {
    std::ostringstream bytes;
    bytes << std::ifstream(file, std::ios::binary).rdbuf();
    return bytes.str();
}

ProgramResult runProgram(const std::vector<std::string>& arguments) {
    const TemporaryDirectory outputDirectory;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, (outputDirectory / "output").c_str(), O_WRONLY | O_CREAT,
                                     0600);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, (outputDirectory / "errors").c_str(), O_WRONLY | O_CREAT,
                                     0600);
    std::vector<char*> argv(arguments.size() + 1);
    for (std::size_t index = 0; index < arguments.size(); ++index)
        argv[index] = const_cast<char*>(arguments[index].c_str());

    pid_t child = 0;
    int status = 0;
    const bool started = posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), environ) == 0;
    posix_spawn_file_actions_destroy(&actions);
    if (!started || waitpid(child, &status, 0) != child)
        return {-1, "", arguments[0] + " could not be run"};
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
            readFileOrEmpty(outputDirectory / "output"), readFileOrEmpty(outputDirectory / "errors")};
}

ProgramResult runWarren(std::vector<std::string> arguments) {
    // Keeps backups out of the developer's home directory.
    static const TemporaryDirectory dataDirectory;
    arguments.insert(arguments.begin(),
                     {"env", "XDG_DATA_HOME=" + dataDirectory.getPath().string(), getProgramPath("warren")});
    return runProgram(arguments);
}

} // namespace warren
