#include "tests/inputs/readers/reader_harness.h"

#include <gmock/gmock.h>
#include <sys/resource.h>

#include <cstdlib>

namespace warren {
namespace {

std::vector<std::filesystem::path> listFilesRecursively(const std::filesystem::path& directory,
                                                        std::string_view extension = {}) {
    std::vector<std::filesystem::path> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(directory))
        if (entry.is_regular_file() && (extension.empty() || entry.path().extension() == extension))
            files.push_back(entry.path());
    EXPECT_FALSE(files.empty()) << directory;
    return files;
}

/// Testing every length takes minutes, so only "./dev fuzz" does it.
std::size_t getTruncationStride(const std::string& bytes) {
    return std::getenv("WARREN_EVERY_LENGTH") ? 1 : bytes.size() / 300 + 1;
}

class DamagedFiles : public testing::Test {
protected:
    static void SetUpTestSuite() {
#ifndef WARREN_SANITIZED
        const rlimit memoryLimit{1 << 30, 1 << 30};
        ASSERT_EQ(setrlimit(RLIMIT_AS, &memoryLimit), 0);
#endif
    }

    void expectTruncationsRejected(std::string_view format, const std::filesystem::path& file) const {
        const std::string bytes = readFileOrEmpty(file);
        ASSERT_EQ(harness.processInput(format, bytes), "") << file;
        const std::size_t end = bytes.find_last_not_of(std::string_view(" \n\0", 3));
        for (std::size_t length = 0; length <= end; length += getTruncationStride(bytes))
            ASSERT_THAT(harness.processInput(format, bytes.substr(0, length)),
                        testing::HasSubstr(format == "project" ? "project:" : "input."))
                << file << " truncated to " << length;
    }

    const std::filesystem::path samplesDirectory = getSourceDirectory() / "resources/samples";
    ReaderHarness harness;
};

TEST_F(DamagedFiles, TruncatedProjectIsRejectedWithLocation) {
    for (const auto& file : listFilesRecursively(samplesDirectory, ".warren"))
        expectTruncationsRejected("project", file);
}

TEST_F(DamagedFiles, TruncatedMapIsRejectedWithFileName) {
    for (const auto& file : listFilesRecursively(samplesDirectory, ".tmx"))
        expectTruncationsRejected("tiled", file);
}

TEST_F(DamagedFiles, TruncatedTilesetIsRejectedButTruncatedImageIsTolerated) {
    const std::string map = readFileOrEmpty(samplesDirectory / "burrow/den.tmx");
    for (const std::string name : {"burrow.png", "burrow.tsx"}) {
        const std::string bytes = readFileOrEmpty(samplesDirectory / "burrow" / name);
        for (std::size_t length = 0; length + 1 < bytes.size(); length += getTruncationStride(bytes)) {
            harness.getDirectory().writeFile(name, bytes.substr(0, length));
            // Trailing spaces change the input hash, which selects the job to run.
            const std::string message = harness.processInput("tiled", map + std::string(length % 32, ' '));
            ASSERT_EQ(message.empty(), name.ends_with(".png")) << name << " truncated to " << length << ": " << message;
        }
    }
}

TEST_F(DamagedFiles, FuzzerRegressionsLoadOrReportError) {
    for (const auto& file : listFilesRecursively(getSourceDirectory() / "tests/inputs/found")) {
        SCOPED_TRACE(file);
        EXPECT_NO_THROW(harness.processWithAllJobs(file.parent_path().filename().string(), readFileOrEmpty(file)));
    }
}

} // namespace
} // namespace warren
