#include "core/formats/gltf/gltf_writer.h"
#include "core/model/room.h"
#include "core/scene/scene_builder.h"
#include "core/tilemap/assets.h"
#include "tests/support/test_environment.h"
#include "tests/support/test_projects.h"

#include <gmock/gmock.h>

namespace warren {
namespace {

TEST(ImportCommand, CreatesProjectThatGeneratesUntilMeshIsDeleted) {
    const TemporaryDirectory directory;
    Project source;
    source.rooms.emplace_back(makeBoxRoom("hall", {3, 1, 3}, {Face::PlusX, Face::MinusX, Face::PlusZ}));
    const MeshRef shell = SceneBuilder().buildPrefabScene(source, 0, -1, {}).meshes[0];
    const std::string meshPath =
        directory.writeFile("art/hall.glb", encodeGlb({{"hall", -1, Mat4{1}, shell}}, TargetEngine::None));
    const std::string projectPath = directory / "game.warren";
    const std::string levelPath = directory / "level.glb";

    const std::string invalidPath = directory.writeFile("broken.glb", "glTF");
    EXPECT_EQ(runWarren({"import", projectPath, invalidPath}).exitCode, 2);
    EXPECT_FALSE(std::filesystem::exists(projectPath));
    const ProgramResult partialImport =
        runWarren({"import", projectPath, invalidPath, meshPath, directory.writeFile("cut.tmx", "<map"), "a.txt"});
    EXPECT_EQ(partialImport.exitCode, 2);
    for (const char* text :
         {"with doors at +x, -x and +z", "broken.glb", "cut.tmx", "a.txt", "3 could not be imported"})
        EXPECT_THAT(partialImport.standardError, testing::HasSubstr(text));
    EXPECT_THAT(readFileOrEmpty(projectPath), testing::HasSubstr("\"art/hall.glb\""));
    EXPECT_EQ(runWarren({"check", projectPath}).standardOutput, "");
    EXPECT_EQ(runWarren({"generate", projectPath, "-o", levelPath, "--engine", "godot", "--navmesh"}).exitCode, 0);
    const std::string levelBytes = readFileOrEmpty(levelPath);
    EXPECT_NE(levelBytes.find("walkable-navmesh"), std::string::npos);
    EXPECT_EQ(runWarren({"generate", projectPath, "-o", levelPath, "--engine", "quake"}).exitCode, 2);

    std::filesystem::remove(meshPath);
    EXPECT_THAT(runWarren({"check", projectPath}).standardOutput, testing::HasSubstr("rooms[0].mesh.file"));
    EXPECT_EQ(runWarren({"generate", projectPath, "-o", levelPath}).exitCode, 1);
    EXPECT_TRUE(readFileOrEmpty(levelPath) == levelBytes);
}

} // namespace
} // namespace warren
