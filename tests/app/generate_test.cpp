#include "core/model/project_file.h"
#include "core/model/property_editing.h"
#include "tests/support/test_environment.h"
#include "tests/support/test_projects.h"

#include <gmock/gmock.h>

namespace warren {
namespace {

using testing::HasSubstr;

class GenerateCommand : public testing::Test {
protected:
    std::string writeProjectFile(const Project& project) const {
        return directory.writeFile("game.warren", writeProject(project));
    }

    std::string runGenerate(std::vector<std::string> options) const {
        options.insert(options.begin(), {"generate", projectPath, "-o", outputPath});
        const ProgramResult result = runWarren(options);
        EXPECT_EQ(result.exitCode, 0) << result.standardError;
        EXPECT_EQ(result.standardOutput, "");
        return readFileOrEmpty(outputPath);
    }

    void expectFailure(std::vector<std::string> options, int expectedStatus, const std::string& expectedMessage) const {
        directory.writeFile("level.json", "previous");
        options.insert(options.begin(), {"generate", projectPath, "-o", outputPath});
        const ProgramResult result = runWarren(options);
        EXPECT_EQ(result.exitCode, expectedStatus) << expectedMessage;
        EXPECT_THAT(result.standardError, HasSubstr(expectedMessage));
        EXPECT_EQ(readFileOrEmpty(outputPath), "previous");
    }

    TemporaryDirectory directory;
    std::string projectPath = writeProjectFile(makePopulatedProject());
    std::string outputPath = directory / "level.json";
};

TEST_F(GenerateCommand, SameSeedProducesIdenticalOutput) {
    const std::string first = runGenerate({"--seed", "7", "--rooms", "012", "--difficulty", "hard"});
    EXPECT_THAT(first, testing::AllOf(HasSubstr(R"("seed":"7")"), HasSubstr(R"("room_count":12)"),
                                      HasSubstr(R"("difficulty":"hard")")));
    EXPECT_EQ(runGenerate({"--seed", "7", "--rooms", "12", "--difficulty", "hard"}), first);
    EXPECT_NE(runGenerate({"--seed", "seven", "--rooms", "12", "--difficulty", "hard"}), first);
    EXPECT_THAT(runGenerate({"--seed", "18446744073709551615"}), HasSubstr(R"("seed":"18446744073709551615")"));
}

TEST_F(GenerateCommand, SeedRangeIsInclusive) {
    ASSERT_EQ(runWarren({"generate", projectPath, "--seeds", "3..5", "-o", directory / "{seed}.json"}).exitCode, 0);
    EXPECT_EQ(readFileOrEmpty(directory / "5.json"), runGenerate({"--seed", "5"}));
    EXPECT_EQ(readFileOrEmpty(directory / "3.json"), runGenerate({"--seed", "3"}));
    EXPECT_EQ(readFileOrEmpty(directory / "6.json"), "");
}

TEST_F(GenerateCommand, SizeOptionSelectsRoomCount) {
    Project projectWithSizes = makePopulatedProject();
    setValue(projectWithSizes, PropertyPath{} / "sizes", R"([{"id": "small", "rooms": 7}])");
    writeProjectFile(projectWithSizes);
    EXPECT_THAT(runGenerate({"--size", "small"}), HasSubstr(R"("room_count":7)"));
    expectFailure({"--size", "huge"}, 2, "no size \"huge\". It has small.");
}

TEST_F(GenerateCommand, BadUsageAndUnreadableFilesExitWith2) {
    expectFailure({"--recipe", "nope"}, 2, "no recipe \"nope\"");
    expectFailure({"--rooms", "0"}, 2, "from 1 to 1000000");
    expectFailure({"--rooms", "many"}, 2, "--rooms");
    expectFailure({"--seeds", "5..1"}, 2, "the lower first");
    expectFailure({"--seeds", "1..5"}, 2, "{seed}");
    directory.writeFile("game.warren", "{\"format\": 1,\n \"rooms\": [{\"id\": 1.5}]}");
    expectFailure({}, 2, "game.warren:2:");
    std::filesystem::remove(projectPath);
    expectFailure({}, 2, "game.warren: cannot be read: No such file");
}

TEST_F(GenerateCommand, InfeasibleRecipeExitsWith1AndReportsPath) {
    Project invalidProject = makePopulatedProject();
    setValue(invalidProject, PropertyPath{} / "recipes" / 0 / "goal", R"("boss")");
    writeProjectFile(invalidProject);
    expectFailure({}, 1, "error: recipes[0].goal: The goal needs a room, but no room is tagged \"boss\"");
    const ProgramResult checkResult = runWarren({"check", projectPath});
    EXPECT_EQ(checkResult.exitCode, 1);
    EXPECT_THAT(checkResult.standardOutput, HasSubstr("no room is tagged \"boss\""));
}

TEST_F(GenerateCommand, FailedWritePreservesOldFileAndLeavesNoTemporaryFile) {
    directory.writeFile("level.json", "previous");
    const ProgramResult result =
        runProgram({"prlimit", "--fsize=1000", getProgramPath("warren"), "generate", projectPath, "-o", outputPath});
    EXPECT_EQ(result.exitCode, 1);
    EXPECT_THAT(result.standardError, HasSubstr("level.json: cannot be written: File too large"));
    EXPECT_EQ(readFileOrEmpty(outputPath), "previous");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(directory.getPath()), {}), 2);
}

TEST_F(GenerateCommand, ProjectsAndLevelsConformToSchemas) {
    Project projectWithLocks = makePopulatedProject();
    setValue(projectWithLocks, PropertyPath{} / "recipes" / 0 / "locks", R"(["<rot> \"ключ\"\n"])");
    writeProjectFile(projectWithLocks);
    runGenerate({});
    for (const auto& [path, schema] : {std::pair(projectPath, "project"), std::pair(outputPath, "level")}) {
        const ProgramResult result =
            runProgram({"/usr/bin/python3", "-m", "jsonschema", "-i", path,
                        getSourceDirectory() / "resources/schemas" / (std::string(schema) + ".schema.json")});
        EXPECT_EQ(result.exitCode, 0) << result.standardError;
    }
}

TEST(DescribeCommand, CommittedSchemaAndReferenceAreUpToDate) {
    EXPECT_TRUE(runWarren({"describe", "--schema"}).standardOutput ==
                readFileOrEmpty(getSourceDirectory() / "resources/schemas/project.schema.json"))
        << "run ./dev reference";
    EXPECT_TRUE(runWarren({"describe"}).standardOutput ==
                readFileOrEmpty(getSourceDirectory() / "docs/project-reference.md"))
        << "run ./dev reference";
}

TEST(SharedLevelChecker, AcceptsLevelOfEveryPrefabRecipe) {
    SKIP_WITHOUT_SHARED_DIRECTORY();
    for (const std::string name :
         {"bare", "facility", "rules", "starved", "sideview", "graphs_basic", "graphs_smart", "flow3d"}) {
        const TemporaryDirectory outputDirectory;
        const std::string path = getSourceDirectory() / "tests/inputs/projects" / (name + ".warren");
        std::vector<std::string> checkerCommand{"python3", getSharedDirectory() / "tools/check_level.py", path};
        for (const std::string& recipe : getIds(loadTestProject(name), "recipes"))
            ASSERT_EQ(runWarren({"generate", path, "--recipe", recipe, "--seed", "1000", "-o",
                                 checkerCommand.emplace_back(outputDirectory / (recipe + ".json"))})
                          .exitCode,
                      0)
                << recipe;
        const ProgramResult result = runProgram(checkerCommand);
        EXPECT_EQ(result.exitCode, 0) << result.standardOutput << result.standardError;
    }
}

} // namespace
} // namespace warren
