#include "core/formats/floor_plan/floor_plan.h"
#include "core/formats/format_registry.h"
#include "core/formats/mesh/export_tree.h"
#include "core/io/image.h"
#include "core/model/recipe.h"
#include "core/model/room.h"
#include "core/project/linked_file_cache.h"
#include "core/project/mesh_import.h"
#include "core/project/project_store.h"
#include "core/runtime/generator.h"
#include "core/scene/scene_builder.h"
#include "tests/core/project/external_readers.h"
#include "tests/support/test_projects.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <format>
#include <set>

namespace warren {
namespace {

class LevelExport : public testing::Test {
protected:
    std::string exportFile(const std::string& name, const ExportOptions& options = {}) const {
        return exportLevel(level, assets, directory / name, options).front().string();
    }

    static std::string openInBlender(const std::string& file) {
        // Blender loads its standard library from the first Python on PATH.
        const ProgramResult result = runProgram({"env", "PATH=/usr/bin:/bin", "blender", "-b", "--factory-startup",
                                                 "-P", getReaderScriptPath("blender_level.py"), "--", file});
        return result.standardOutput + result.standardError;
    }

    void expectNavmeshConnected(Seed seedCount) {
        for (Seed seed = 0; seed < seedCount; ++seed) {
            level = generateLevel(
                facility, {facility.recipes[seed % facility.recipes.size()]->id, facility.difficulties[seed % 3]},
                seed);
            EXPECT_THAT(findUnreachableNodes(exportFile("level.glb", {.navmesh = true})), testing::IsEmpty())
                << "seed " << seed;
        }
    }

    std::string formatCounts() const {
        return std::format("rooms {} doors {} spawns {}\n", level.layout.rooms.size(), level.layout.doors.size(),
                           level.spawns.size());
    }

    TemporaryDirectory directory;
    Project facility = loadProject(getSourceDirectory() / "resources/samples/facility/facility.warren");
    Level level = generateLevel(facility, {.recipe = "cleanup", .roomCount = 14}, 5);
    Assets assets;
};

TEST_F(LevelExport, GltfPassesKhronosValidatorWithEveryOption) {
    EXPECT_EQ(runGltfValidator({exportFile("text.gltf"),
                                exportFile("merged.glb", {.collision = true, .mergeRoomMeshes = true}),
                                exportFile("unreal.glb", {TargetEngine::Unreal}),
                                exportFile("unity.glb", {.engine = TargetEngine::Unity, .navmesh = true})}),
              "");
}

TEST_F(LevelExport, AllSampleRecipesPassExternalReaders) {
    std::map<std::string, std::vector<std::string>> files;
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(getSourceDirectory() / "resources/samples")) {
        if (entry.path().extension() != ".warren")
            continue;
        const Project sample = loadProject(entry.path());
        assets = LinkedFileCache().resolveFiles(sample, entry.path().parent_path()).assets;
        for (const auto& recipe : sample.recipes) {
            level = generateLevel(sample, {recipe->id}, 1);
            for (const std::string format : {".glb", ".json", ".tmx", ".tmj", ".ldtk"})
                if (format != ".ldtk" || recipe->method != Method::Terrain)
                    files[format].push_back(exportFile(entry.path().stem().string() + "-" + recipe->id + format));
            const Image image = renderWithTiled(files[".tmx"].back(), 2);
            EXPECT_THAT(image.bytes, testing::Contains(255)) << recipe->id;
            EXPECT_TRUE(image.bytes == renderWithTiled(files[".tmj"].back(), 2).bytes) << recipe->id;
        }
    }
    EXPECT_GE(files[".glb"].size(), 14U);
    EXPECT_EQ(runGltfValidator(files[".glb"]), "");
    EXPECT_EQ(runSchemaValidator(getSourceDirectory() / "resources/schemas/level.schema.json", files[".json"]), "");
    if (!getSharedDirectory().empty()) {
        EXPECT_EQ(runLdtkValidator(files[".ldtk"]), "");
    }
}

TEST_F(LevelExport, UnrealHullNamesMatchMeshNames) {
    const std::vector<ExportNode> nodes =
        buildExportTree(level, SceneBuilder().buildLevelScene(level, assets), {TargetEngine::Unreal});
    std::multiset<std::string> hulls;
    for (const ExportNode& node : nodes)
        if (node.name.starts_with("UCX_") && node.mesh->name == node.name)
            hulls.insert(node.name);
    for (const ExportNode& node : nodes)
        EXPECT_TRUE(!node.name.starts_with("cap_") || hulls.count("UCX_" + node.mesh->name + "_00") == 1) << node.name;
    EXPECT_GT(hulls.size(), 5U);
}

TEST_F(LevelExport, BlenderImportsRoomsMarkersAndTriangles) {
    const Scene scene = SceneBuilder().buildLevelScene(level, assets);
    std::size_t triangleTotal = 0;
    for (const Instance& instance : scene.instances)
        triangleTotal += instance.kind == InstanceKind::Spawn ? 0 : countTriangles(*scene.meshes[instance.meshIndex]);
    const std::string expectedMeshes = std::format("triangles {} textured True", triangleTotal);
    EXPECT_THAT(openInBlender(exportFile("level.glb")), testing::HasSubstr(formatCounts() + expectedMeshes));
    EXPECT_THAT(openInBlender(exportFile("merged.glb", {.mergeRoomMeshes = true})),
                testing::HasSubstr(formatCounts() + expectedMeshes));
    EXPECT_THAT(openInBlender(exportFile("my level.obj")), testing::HasSubstr(expectedMeshes));
}

TEST_F(LevelExport, GodotSpawnsAreGroundedAndGoalIsReachable) {
    exportFile("level.glb", {.engine = TargetEngine::Godot, .navmesh = true});
    const ProgramResult result = runProgram({getReaderScriptPath("godot_level.sh"), directory.getPath().string()});
    EXPECT_THAT(result.standardOutput,
                testing::HasSubstr(formatCounts() + std::format("grounded {}\narrived True", level.spawns.size())))
        << result.standardError;
}

TEST_F(LevelExport, NavmeshReachesGoalAndAllDoors) {
    expectNavmeshConnected(12);
}

// Takes 30 s. Run it with --gtest_also_run_disabled_tests after changing the navmesh or the sample.
TEST_F(LevelExport, DISABLED_NavmeshReachesGoalAndAllDoorsFor100Seeds) {
    expectNavmeshConnected(100);
}

TEST_F(LevelExport, NavmeshDoesNotReachSealedRoom) {
    std::erase_if(level.layout.doors,
                  [this](const Door& door) { return std::ranges::count(door.rooms, level.layout.goal) > 0; });
    EXPECT_THAT(findUnreachableNodes(exportFile("level.glb", {.navmesh = true})), testing::Contains("goal"));
}

TEST_F(LevelExport, KenneyLevelIsValidAndWalkable) {
    SKIP_WITHOUT_SHARED_DIRECTORY();
    std::vector<std::filesystem::path> files;
    for (const auto& entry : std::filesystem::directory_iterator(getSharedDirectory() / "corpus/kenney-dungeon"))
        if (isMeshFile(entry.path()))
            files.push_back(entry.path());
    std::ranges::sort(files);
    Project dungeon;
    importMeshes(dungeon, directory.getPath(), files);
    assets = LinkedFileCache().resolveFiles(dungeon, directory.getPath()).assets;
    level = generateLevel(dungeon, {.roomCount = 50}, 1);
    EXPECT_GT(FloorPlan(level).floors.size(), 1U);
    EXPECT_EQ(runGltfValidator({exportFile("dungeon.glb", {.navmesh = true})}), "");
    EXPECT_THAT(openInBlender(directory / "dungeon.glb"),
                testing::AllOf(testing::HasSubstr(formatCounts()), testing::HasSubstr("textured True")));
    EXPECT_THAT(findUnreachableNodes(directory / "dungeon.glb"), testing::IsEmpty());
}

TEST_F(LevelExport, NodeTransformsMatchLevelWithoutReflection) {
    ASSERT_TRUE(std::ranges::any_of(level.layout.rooms, [](const PlacedRoom& room) { return room.placement.mirror; }));
    const std::vector<ExportNode> nodes = buildExportTree(level, SceneBuilder().buildLevelScene(level, assets), {});
    std::size_t spawnIndex = 0;
    for (const ExportNode& node : nodes) {
        EXPECT_GT(glm::determinant(node.transform), 0) << node.name;
        if (node.name.starts_with("spawn_")) {
            EXPECT_LT(glm::distance(Real3((nodes[node.parent].transform * node.transform)[3]),
                                    level.getPosition(level.spawns[spawnIndex++])),
                      1e-3);
        }
    }
    EXPECT_EQ(spawnIndex, level.spawns.size());
}

TEST_F(LevelExport, EscapesSpecialCharactersInNamesAndProperties) {
    const std::string specialName = "../<a> \"b\" & 部屋\n-COL";
    Room& airlock = facility.rooms[0].edit();
    airlock.id = specialName;
    airlock.properties["music"] = {R"("calm")"};
    airlock.sockets[0].properties["alarm"] = {"true"};
    airlock.props[0].properties["loot"] = {"[1,2]"};
    airlock.props[0].chance = 1.0;
    facility.recipes[findIndexById(facility.recipes, "cleanup")].edit().locks = {specialName};
    level = generateLevel(facility, {.recipe = "cleanup", .roomCount = 14}, 5);
    const std::string gltf = readFileOrEmpty(exportFile("odd.gltf"));
    for (const char* text :
         {R"("room":"../<a> \"b\" & 部屋\n-COL")", R"("music")", R"("alarm")", R"("loot")", "部屋__COLx\""})
        EXPECT_NE(gltf.find(text), std::string::npos) << text;
    EXPECT_EQ(runGltfValidator({directory / "odd.gltf"}), "");
    EXPECT_EQ(sanitizeName("wheel-2"), "wheel_2x");
    EXPECT_THAT(readFileOrEmpty(exportFile("odd.png")), testing::HasSubstr("Key: " + specialName));
    const ProgramResult svg = runProgram(
        {"python3", "-c", "import sys, xml.etree.ElementTree as x; print(*x.parse(sys.argv[1]).getroot().itertext())",
         exportFile("odd.svg")});
    EXPECT_THAT(svg.standardOutput, testing::HasSubstr("Key: ../<a> \"b\" & 部屋 -COL")) << svg.standardError;
    for (const auto& file : exportLevel(level, assets, directory / "odd.obj"))
        EXPECT_EQ(file.parent_path(), directory.getPath());
}

TEST_F(LevelExport, FloorPlanDrawsStartOnlyOnItsFloor) {
    level = generateLevel(facility, {"survival"}, 1);
    const std::vector<int> floors = FloorPlan(level).floors;
    const auto files = exportLevel(level, assets, directory / "floor-{floor}.png");
    ASSERT_EQ(files.size(), floors.size());
    ASSERT_GT(files.size(), 1U);
    EXPECT_EQ(files[1].filename(), "floor-2.png");
    for (std::size_t index = 0; index < files.size(); ++index) {
        const Image image = decodeImage(readFileOrEmpty(files[index]));
        int greenPixelCount = 0;
        for (std::size_t offset = 0; offset < image.bytes.size(); offset += 4)
            greenPixelCount += image.bytes[offset] == 0x58 && image.bytes[offset + 1] == 0xd6;
        // The legend's disc alone has about 200 pixels.
        EXPECT_EQ(greenPixelCount > 260, floors[index] == level.getBounds(level.layout.start).position.y)
            << greenPixelCount;
    }
}

TEST_F(LevelExport, FloorPlansAreDeterministic) {
    for (const std::string extension : {".png", ".svg"})
        EXPECT_TRUE(readFileOrEmpty(exportFile("first" + extension)) ==
                    readFileOrEmpty(exportFile("second" + extension)))
            << extension;
}

TEST(VectorDrawingLabels, RendersDistinctNonLatinGlyphs) {
    const auto renderText = [](const std::string& text) {
        return decodeImage(encodeDrawingPng({.size = {60, 20}, .labels = {{{0, 14}, text}}})).bytes;
    };
    EXPECT_EQ(
        (std::set{renderText("部屋"), renderText("洞窟"), renderText("Жи"), renderText("??"), renderText("")}).size(),
        5U);
}

TEST_F(LevelExport, OnlyJsonAcceptsCoordinatesBeyondLimit) {
    for (PlacedRoom& room : level.layout.rooms)
        room.placement.position.x -= 100'000'000;
    for (const char* name : {"level.tmx", "level.ldtk", "level.glb", "level.obj", "level.png", "level.svg"})
        EXPECT_THAT([&] { exportFile(name); }, testing::ThrowsMessage<JobError>(testing::HasSubstr("too far")));
    EXPECT_NO_THROW(exportFile("level.json"));
}

TEST_F(LevelExport, RejectsUnknownExtensionAndKeepsFilesOnWriteFailure) {
    EXPECT_THAT([&] { exportFile("level.fbx"); }, testing::ThrowsMessage<InputError>(testing::HasSubstr(".glb")));
    directory.writeFile("level.obj", "old");
    directory.writeFile("level.mtl/existing_file", "");
    EXPECT_THROW(exportFile("level.obj"), JobError);
    EXPECT_EQ(readFileOrEmpty(directory / "level.obj"), "old");
    directory.writeFile("other.mtl", "old");
    directory.writeFile("other.obj/existing_file", "");
    EXPECT_THROW(exportFile("other.obj"), JobError);
    EXPECT_EQ(readFileOrEmpty(directory / "other.mtl"), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(directory.getPath()), {}), 4);
}

} // namespace
} // namespace warren
