#include "core/model/project_file.h"
#include "core/model/property_editing.h"
#include "core/model/spawning.h"
#include "tests/support/test_environment.h"
#include "tests/support/test_projects.h"

#include <gmock/gmock.h>

namespace warren {
namespace {

using testing::HasSubstr;

class AnalysisCommands : public testing::Test {
protected:
    ProgramResult runAnalyze(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), {"analyze", projectPath, "--seeds", "0..99"});
        return runWarren(arguments);
    }

    TemporaryDirectory directory;
    std::string projectPath = directory.writeFile("game.warren", writeProject(makePopulatedProject()));
};

TEST_F(AnalysisCommands, AnalyzePrintsTextJsonOrCsv) {
    EXPECT_THAT(runAnalyze({}).standardOutput, HasSubstr("Balance      formula 3.00"));
    EXPECT_THAT(runAnalyze({"--all"}).standardOutput, HasSubstr("Adaptability 6/27"));
    EXPECT_THAT(
        runAnalyze({"--json"}).standardOutput,
        testing::AllOf(HasSubstr("\"levels\": 100,"), HasSubstr("\"streamed_peak\""), HasSubstr("\"distinct\": 100")));
    const std::string csv = runAnalyze({"--csv"}).standardOutput;
    EXPECT_TRUE(csv.starts_with("seed,rooms,path_length"));
    EXPECT_EQ(std::ranges::count(csv, '\n'), 101);
    projectPath = directory.writeFile("bare.warren", writeProject(makeSmallProject()));
    EXPECT_THAT(runAnalyze({"--json"}).standardOutput, HasSubstr("\"balance\": null"));
}

TEST_F(AnalysisCommands, ViolatedRequirementExitsWith1AndReportsSeed) {
    EXPECT_EQ(runAnalyze({"--require", "failed = 0", "--require", "balance.mean > 2, rooms = 20"}).exitCode, 0);
    EXPECT_EQ(runAnalyze({"--require", "play.win_rate > 100%"}).exitCode, 1);
    const ProgramResult violation = runAnalyze({"--require", "balance > 2"});
    EXPECT_EQ(violation.exitCode, 1);
    const std::string seeds = runAnalyze({"--find", "balance <= 2"}).standardOutput;
    EXPECT_THAT(violation.standardError, HasSubstr("The first is seed " + seeds.substr(0, seeds.find('\n')) + ","));
    for (const auto& arguments : std::vector<std::vector<std::string>>{
             {"--require", "fun > 1"}, {"--threads", "0"}, {"--play", "some"}, {"--json", "--csv"}})
        EXPECT_EQ(runAnalyze(arguments).exitCode, 2) << arguments[0];
}

TEST_F(AnalysisCommands, TunedProjectMeetsTargetAndPreservesLinks) {
    Project projectWithLinks = makePopulatedProject();
    setValue(projectWithLinks, PropertyPath{} / "pieces", R"([{"id": "crate", "file": "art/crate.glb"}])");
    directory.writeFile("game.warren", writeProject(projectWithLinks));
    const std::string tunedPath = directory.writeFile("out/tuned.warren", "old");
    EXPECT_EQ(runWarren({"tune", projectPath, "--target", "hard=0.01", "-o", tunedPath}).exitCode, 1);
    EXPECT_EQ(runWarren({"tune", projectPath, "--target", "hard=x", "-o", tunedPath}).exitCode, 2);
    EXPECT_EQ(readFileOrEmpty(tunedPath), "old");
    EXPECT_THAT(runWarren({"tune", projectPath, "--target", "easy=2", "hard=1", "-o", tunedPath}).standardOutput,
                HasSubstr("loot: chance"));
    EXPECT_THAT(readFileOrEmpty(tunedPath), HasSubstr("../art/crate.glb"));
    EXPECT_EQ(runWarren({"analyze", tunedPath, "--seeds", "0..19999", "--require",
                         "balance.mean > 1.98, balance.mean < 2.02"})
                  .exitCode,
              0);
}

TEST_F(AnalysisCommands, TablesRoundTripAndImportWithColumnMapping) {
    const std::string sheetPath = directory / "tables.tsv";
    ASSERT_EQ(runWarren({"tables", projectPath, "-o", sheetPath}).exitCode, 0);
    ASSERT_EQ(runWarren({"import", projectPath, sheetPath}).exitCode, 0);
    EXPECT_EQ(readFileOrEmpty(projectPath), writeProject(makePopulatedProject()));

    const std::string entitiesPath = directory.writeFile("beasts.csv", "Tier;Leben\nwolf;1.250\n");
    EXPECT_THAT(
        runWarren({"import", projectPath, entitiesPath, "--map", "Tier=entity", "--map", "Leben=health"}).standardError,
        HasSubstr("beasts.csv: Cell B2"));
    EXPECT_EQ(runWarren({"import", projectPath, "--map", "Tier=entity", "--map", "Leben=health", "--decimal", "comma",
                         entitiesPath})
                  .exitCode,
              0);
    EXPECT_EQ(readProject(readFileOrEmpty(projectPath)).entities.back()->health, 1250);
}

} // namespace
} // namespace warren
