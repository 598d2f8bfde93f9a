#include "core/generation/pins.h"
#include "core/model/project_file.h"
#include "core/model/property_editing.h"
#include "core/model/recipe.h"
#include "core/model/room.h"
#include "core/model/spawning.h"
#include "core/project/project_store.h"
#include "core/runtime/generator.h"
#include "tests/support/test_environment.h"
#include "tests/support/test_projects.h"

#include <gmock/gmock.h>

#include <future>
#include <map>

namespace warren {
namespace {

class UserFiles : public testing::Test {
protected:
    void copyInputs(const std::string& source, const std::string& projectName) {
        copy(getSourceDirectory() / source, directory.getPath(), std::filesystem::copy_options::recursive);
        projectPath = directory / projectName;
    }

    void copySample(const std::string& name) { copyInputs("resources/samples/" + name, name + ".warren"); }

    void writeProjectWith(const std::string& key, const std::string& json, Project project = makePopulatedProject()) {
        setValue(project, PropertyPath{} / key, json);
        projectPath = directory.writeFile("game/game.warren", writeProject(project));
    }

    std::map<std::filesystem::path, std::size_t> hashFiles() const {
        std::map<std::filesystem::path, std::size_t> hashes;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(directory.getPath()))
            hashes[entry] = entry.is_regular_file() ? std::hash<std::string>()(readFileOrEmpty(entry)) : 0;
        return hashes;
    }

    std::string expectSuccess(const std::vector<std::string>& arguments) const {
        const ProgramResult result = runWarren(arguments);
        EXPECT_EQ(result.exitCode, 0) << result.standardError;
        return result.standardError;
    }

    void expectFailureWithoutWrites(const std::vector<std::string>& arguments, const std::string& message) const {
        const auto before = hashFiles();
        const ProgramResult result = runWarren(arguments);
        EXPECT_EQ(result.exitCode, 1) << message;
        EXPECT_THAT(result.standardError, testing::HasSubstr(message));
        EXPECT_EQ(hashFiles(), before) << message;
    }

    std::vector<std::string> makeGenerateArguments(const std::string& output, const std::string& seed = "0") const {
        return {"generate", projectPath, "--seed", seed, "-o", directory / output};
    }

    std::filesystem::path findFile(const std::string& name) const {
        for (const auto& [path, hash] : hashFiles())
            if (path.filename() == name)
                return path;
        return {};
    }

    TemporaryDirectory directory;
    std::string projectPath;
};

TEST_F(UserFiles, NoCommandOverwritesSourceFileOrItsLinks) {
    copySample("burrow");
    const std::string message = ": cannot be written: the project reads this file";
    const std::filesystem::path tileset = findFile("burrow.png");
    create_hard_link(tileset, directory / "hard3.png");
    create_symlink(tileset, directory / "soft.csv");
    std::filesystem::create_symlink(projectPath, directory / "project.json");
    for (const std::string name : {"burrow.png", "den.tmx", "hard3.png", "project.json"})
        expectFailureWithoutWrites(makeGenerateArguments(findFile(name)), name + message);
    expectFailureWithoutWrites(makeGenerateArguments("new/../hard3.png"), "hard3.png" + message);
    expectFailureWithoutWrites({"generate", projectPath, "--seeds", "1..3", "-o", directory / "hard{seed}.png"},
                               "hard3.png" + message);
    expectFailureWithoutWrites({"pack", projectPath, "-o", tileset}, message);
    expectFailureWithoutWrites({"tables", projectPath, "-o", directory / "soft.csv"}, message);
    expectFailureWithoutWrites({"tune", projectPath, "--target", "1", "-o", tileset}, message);
}

TEST_F(UserFiles, ObjSidecarFilesOverwriteOnlyUneditedExports) {
    copySample("facility");
    directory.writeFile("level.mtl", "newmtl artists_own\n");
    expectFailureWithoutWrites(makeGenerateArguments("level.obj"), "level.mtl: cannot be written");
    std::filesystem::remove(directory / "level.mtl");
    expectSuccess(makeGenerateArguments("level.obj"));
    expectSuccess(makeGenerateArguments("level.obj", "1"));

    const std::string mtl = readFileOrEmpty(directory / "level.mtl");
    const std::size_t nameOffset = mtl.find("map_Kd ") + 7;
    const std::string image = mtl.substr(nameOffset, mtl.find('\n', nameOffset) - nameOffset);
    directory.writeFile("level.mtl", mtl + "Ns 10\n");
    expectFailureWithoutWrites(makeGenerateArguments("level.obj", "1"), "level.mtl: cannot be written");
    directory.writeFile("level.mtl", mtl);
    directory.writeFile(image, "repainted");
    expectFailureWithoutWrites(makeGenerateArguments("level.obj", "1"), image + ": cannot be written");

    // Version 0.1.0 wrote no checksums.
    directory.writeFile("level.mtl", mtl.substr(0, mtl.find("# Warren")));
    expectSuccess(makeGenerateArguments("level.obj", "1"));
    EXPECT_EQ(readFileOrEmpty(directory / "level.mtl"), mtl);
}

TEST_F(UserFiles, ObjExportRemovesUnusedImagesExceptLinkedOnes) {
    copySample("facility");
    expectSuccess(makeGenerateArguments("game/level.obj"));
    const std::size_t fileCount = hashFiles().size();
    writeProjectWith("exports", "[]");
    expectSuccess(makeGenerateArguments("game/level.obj"));
    EXPECT_LT(hashFiles().size(), fileCount);

    std::filesystem::copy_file(getSourceDirectory() / "resources/samples/burrow/burrow.png",
                               directory / "game/art_1.png");
    writeProjectWith("themes", R"([{"id": "a", "wall": {"texture": "art_1.png"}, "floor": {"texture": "art_1.png"}}])");
    expectFailureWithoutWrites(makeGenerateArguments("game/art.obj"),
                               "art_1.png: cannot be written: the project reads");
}

TEST_F(UserFiles, GeneratedImagesOverwriteOnlyGeneratedFiles) {
    for (const auto& [output, image] : {std::pair("a.png", "a.colours.png"), std::pair("a.tmx", "a.tmx.tiles1.png")}) {
        for (const std::string colour : {"#102030", "#405060"}) {
            writeProjectWith("recipes",
                             R"([{"id": "a", "method": "terrain", "size": [8, 8], "bands": [{"id": "b", "colour": ")" +
                                 colour + "\"}]}]");
            const std::string previous = readFileOrEmpty(directory / image);
            expectSuccess(makeGenerateArguments(output));
            EXPECT_NE(readFileOrEmpty(directory / image), previous);
        }
        directory.writeFile(image, readFileOrEmpty(getSourceDirectory() / "resources/samples/burrow/burrow.png"));
        expectFailureWithoutWrites(makeGenerateArguments(output), std::string(image) + ": cannot be written");
    }
}

TEST_F(UserFiles, ImportKeepsComments) {
    const std::string original = "// Do not touch the rat\n" + writeProject(makePopulatedProject());
    projectPath = directory.writeFile("game.warren", original);
    EXPECT_THAT(expectSuccess({"import", projectPath, directory.writeFile("e.csv", "entity,health\nrat,35\n")}),
                testing::HasSubstr("game.warren.original"));
    EXPECT_EQ(readFileOrEmpty(projectPath + ".original"), original);
    EXPECT_EQ(loadProject(projectPath).entities[0]->health, 35);
}

TEST_F(UserFiles, RemovedEntriesAreListedAndBackedUp) {
    copySample("facility");
    const std::string original = readFileOrEmpty(projectPath);
    const std::string messages = expectSuccess(
        {"import", projectPath, directory.writeFile("one.csv", "table,entity,weight:hard\nhorde,juggernaut,2\n")});
    EXPECT_THAT(messages, testing::ContainsRegex("removed from the table horde.*: drone, sentry, stalker"));
    const std::size_t pathOffset = messages.find("version: ") + 9;
    EXPECT_TRUE(readFileOrEmpty(messages.substr(pathOffset, messages.find('\n', pathOffset) - pathOffset)) == original);
}

TEST_F(UserFiles, EachConcurrentImportIsSavedOrFails) {
    writeProjectWith("exports", "[]");
    std::map<std::string, std::future<ProgramResult>> imports;
    for (const std::string name : {"a", "b", "c", "d", "e", "f"})
        imports[name] =
            std::async(std::launch::async, runWarren,
                       std::vector<std::string>{"import", projectPath,
                                                directory.writeFile(name + ".csv", "entity,health\n" + name + ",1\n")});
    for (const auto& [name, result] : imports)
        result.wait();
    const Project saved = loadProject(projectPath);
    for (auto& [name, result] : imports)
        EXPECT_EQ(result.get().exitCode, findById(saved.entities, name) ? 0 : 1) << name;
}

TEST_F(UserFiles, SaveFailsIfFileChangedSinceRead) {
    ::setenv("XDG_DATA_HOME", directory.getPath().c_str(), 1);
    writeProjectWith("exports", "[]");
    const std::optional<std::string> bytesRead = readProjectBytes(projectPath);
    expectSuccess({"import", projectPath, directory.writeFile("e.csv", "entity,health\nrat,35\n")});
    EXPECT_THROW(saveProjectWithBackup(makePopulatedProject(), projectPath, bytesRead), JobError);
    EXPECT_THROW(saveProjectWithBackup(makePopulatedProject(), projectPath, std::nullopt), JobError);
    EXPECT_EQ(loadProject(projectPath).entities[0]->health, 35);
}

TEST_F(UserFiles, InPlaceTuneBacksUpOriginal) {
    projectPath = directory.writeFile("game.warren", "// Notes\n" + writeProject(makePopulatedProject()));
    expectSuccess({"tune", projectPath, "--target", "easy=2", "--seeds", "0..19", "-o", projectPath});
    EXPECT_NE(loadProject(projectPath).tables, makePopulatedProject().tables);
    EXPECT_THAT(readFileOrEmpty(projectPath + ".original"), testing::StartsWith("// Notes"));
}

TEST_F(UserFiles, LinksAreRelativeToTheRealProjectFile) {
    copySample("burrow");
    const std::filesystem::path link = directory / "other/link.warren";
    create_directory(link.parent_path());
    std::filesystem::create_symlink("../burrow.warren", link);
    expectSuccess({"generate", link, "-o", directory / "new/level.tmx"});
    expectSuccess({"import", link, directory.writeFile("crate.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")});
    EXPECT_TRUE(is_symlink(link));
    EXPECT_THAT(readFileOrEmpty(projectPath), testing::HasSubstr("\"crate.obj\""));
}

TEST_F(UserFiles, ParentOfLinkedDirectoryIsThatOfItsTarget) {
    copySample("burrow");
    directory.writeFile("kïste.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    create_directories(directory / "target");
    create_directories(directory / "other");
    std::filesystem::create_directory_symlink("../target", directory / "other/link");
    const std::filesystem::path parent = directory / "other/link/..";
    projectPath = directory / "new.warren";
    expectSuccess({"import", directory / "missing/../new.warren", parent / "kïste.obj", parent / "den.tmx"});
    EXPECT_THAT(readFileOrEmpty(projectPath), testing::HasSubstr("\"kïste.obj\""));
    EXPECT_THAT(readFileOrEmpty(projectPath), testing::HasSubstr("\"den.tmx\""));
    expectSuccess({"tables", projectPath, "-o", directory / "missing/../new/tables.csv"});
    EXPECT_TRUE(exists(directory / "new/tables.csv"));
}

TEST_F(UserFiles, ImportPreservesSizeOfTileDungeonsAndTerrain) {
    copyInputs("tests/inputs/import_shrinks_maps", "game.warren");
    const Project before = loadProject(projectPath);
    EXPECT_THAT(expectSuccess({"import", projectPath, directory / "room.obj"}), testing::HasSubstr("The cell stays"));
    const Project after = loadProject(projectPath);
    EXPECT_EQ(after.rooms.size(), before.rooms.size() + 1);
    EXPECT_TRUE(after.cellSize == before.cellSize && after.recipes == before.recipes);
    expectSuccess(makeGenerateArguments("level.json"));
    // The 7.5 m room gets sockets that the player can reach, and that match those of the other rooms.
    EXPECT_EQ(expectSuccess({"check", projectPath}), "No problems.\n");
    const Room& imported = *after.rooms.back();
    EXPECT_EQ(imported.boxes, (std::vector<Box>{{{0, 0, 0}, {5, 1, 5}}}));
    EXPECT_THAT(imported.sockets,
                testing::AllOf(testing::SizeIs(4), testing::Each(testing::Field(&Socket::size, Int2{1}))));

    projectPath = directory.writeFile("land.warren", R"({"format": 1, "recipes": [{"id": "a", "method": "terrain"}]})");
    expectSuccess({"import", projectPath, getSourceDirectory() / "resources/samples/burrow"});
    EXPECT_TRUE(loadProject(projectPath).cellSize == before.cellSize);
}

TEST_F(UserFiles, ImportTakesADirectoryAndDetectsASideView) {
    copySample("burrow");
    projectPath = directory / "new.warren";
    EXPECT_THAT(expectSuccess({"import", projectPath, directory.getPath()}), testing::HasSubstr("taken as side-view"));
    EXPECT_THAT(expectSuccess({"import", directory / "top.warren", directory.getPath(), "--view", "top"}),
                testing::HasSubstr("taken as top-down"));
}

TEST_F(UserFiles, ExportWritesTheSavedTargets) {
    Project project = makePopulatedProject();
    saveLevel(project, generateLevel(project, {}, 7), "best");
    writeProjectWith("exports", R"([{"id": "a", "file": "out/{seed}.json", "seeds": [1, 2]},
                            {"id": "b", "file": "../best.json", "level": "best"}])",
                     project);
    expectSuccess({"export", projectPath, "--seed", "9"});
    expectSuccess(makeGenerateArguments("2.json", "2"));
    EXPECT_EQ(readFileOrEmpty(directory / "game/out/2.json"), readFileOrEmpty(directory / "2.json"));
    EXPECT_THAT(readFileOrEmpty(directory / "best.json"), testing::HasSubstr(R"("seed":"7")"));
    expectFailureWithoutWrites({"export", projectPath}, "--force");
    expectSuccess({"export", projectPath, "a"});
    expectSuccess({"export", projectPath, "--force"});
    EXPECT_EQ(runWarren({"export", projectPath, "c"}).exitCode, 2);
}

} // namespace
} // namespace warren
