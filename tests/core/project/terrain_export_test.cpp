#include "core/formats/format_registry.h"
#include "core/model/carved_map.h"
#include "core/model/theme.h"
#include "core/project/game_pack_builder.h"
#include "core/project/height_images.h"
#include "core/project/project_store.h"
#include "core/runtime/game_pack.h"
#include "core/runtime/generator.h"
#include "core/scene/navigation/navmesh.h"
#include "core/scene/scene_builder.h"
#include "core/scene/terrain/terrain_scene.h"
#include "core/tilemap/assets.h"
#include "tests/core/project/external_readers.h"
#include "tests/support/map_projects.h"

#include <gmock/gmock.h>

#include <map>

namespace warren {
namespace {

using testing::HasSubstr;

class LandExport : public testing::Test {
protected:
    std::filesystem::path exportFile(const Level& level, const std::string& name,
                                     const ExportOptions& options = {}) const {
        return exportLevel(level, {}, directory / name, options).front();
    }
    static Project loadSample(const std::string& name) {
        return loadProject(getSourceDirectory() / "resources/samples" / name / (name + ".warren"));
    }
    /// Returns a terrain project whose heights come from the image file `name`.
    Project makeHeightImageProject(const std::string& name, Int2 size) const {
        Project project = makeMapProject(Method::Terrain, size, [&](Recipe& recipe) {
            recipe.terrainSettings.heightSource = HeightSource::Image;
            recipe.terrainSettings.imagePath = name;
        });
        loadHeightImages(project, directory.getPath());
        return project;
    }

    TemporaryDirectory directory;
    Level meadow = generateLevel(makeMapProject(Method::Terrain, {40, 30}, configureGrassAndTrees), {}, 3);
};

TEST_F(LandExport, SampleRecipesAndPacksPassKhronosValidator) {
    std::vector<std::string> files;
    for (const Project& project : {loadSample("dungeons"), loadSample("terrain")}) {
        for (const auto& recipe : project.recipes)
            files.push_back(exportFile(generateLevel(project, {.recipe = recipe->id}, 1), recipe->id + ".glb"));
        const std::string pack = buildGamePack(project, {});
        const std::string meshes(parseGamePack(pack).meshes);
        EXPECT_THAT(meshes, testing::AllOf(HasSubstr("piece_oak"),
                                           HasSubstr(project.rooms.empty() ? "piece_rock_6" : "room_stairwell")));
        files.push_back(directory.writeFile(project.recipes[0]->id + "-pack.glb", meshes));
    }
    files.push_back(exportFile(meadow, "walked.glb", {.collision = true, .navmesh = true}));
    EXPECT_EQ(runGltfValidator(files), "");
}

TEST_F(LandExport, NavmeshConnectsIndoorAndOutdoorTileDungeons) {
    for (const bool outdoors : {false, true}) {
        for (const Method method : {Method::Digger, Method::Caves}) {
            const Project project = makeMapProject(method, {36, 30}, [outdoors](Recipe& recipe) {
                recipe.tileDungeon.floorCount = 2;
                recipe.tileDungeon.floorShrinkChance = 1;
                recipe.tileDungeon.outdoors = outdoors;
                recipe.tileDungeon.treeChance = 0.5;
            });
            EXPECT_THAT(findUnreachableNodes(exportFile(generateLevel(project, {}, 2), "map.glb", {.navmesh = true})),
                        testing::IsEmpty())
                << static_cast<int>(method) << outdoors;
        }
    }
}

TEST_F(LandExport, TerrainNavmeshExcludesWaterAndTrees) {
    const Navmesh navmesh = buildNavmesh(meadow, {});
    ASSERT_GT(navmesh.indices.size(), 1000);
    const Terrain& terrain = *meadow.terrain;
    for (std::size_t first = 0; first < navmesh.indices.size(); first += 3) {
        const auto getVertex = [&](int index) { return navmesh.vertices[navmesh.indices[first + index]]; };
        const Vec3 centroid = (getVertex(0) + getVertex(1) + getVertex(2)) / 3.0F;
        ASSERT_GE(glm::normalize(glm::cross(getVertex(1) - getVertex(0), getVertex(2) - getVertex(0))).y,
                  std::cos(glm::radians(50.01)));
        ASSERT_GE(centroid.y, terrain.recipe->terrainSettings.waterLevel * terrain.scale.y);
        for (const ScatterInstance& instance : meadow.scatter)
            ASSERT_FALSE(instance.kind == 1 && Int2(instance.position.x, instance.position.z) ==
                                                   Int2(centroid.x / terrain.scale.x, centroid.z / terrain.scale.z));
    }
}

TEST_F(LandExport, TiledRendersEachSampleInItsBandColour) {
    for (const bool isHexagonal : {false, true}) {
        const Level level = generateLevel(makeMapProject(Method::Terrain, {24, 20},
                                                         [isHexagonal](Recipe& recipe) {
                                                             recipe.terrainSettings.frequency = 0.15;
                                                             recipe.terrainSettings.hexagonal = isHexagonal;
                                                         }),
                                          {}, 1);
        const std::vector<HeightBand> bands = resolveHeightBands(level.getRecipe().terrainSettings);
        for (const std::string name : {"map.tmx", "map.tmj"}) {
            const Image image = renderWithTiled(exportFile(level, name));
            ASSERT_GT(image.size.x, 0);
            int mismatchCount = 0;
            for (int index = 0; index < 24 * 20; ++index) {
                const Int2 sample{index % 24, index / 24};
                const Int2 pixel =
                    isHexagonal ? sample * Int2{28, 24} + Int2{14 + sample.y % 2 * 14, 16} : sample * 16 + 8;
                const std::uint8_t* actualColour = &image.bytes.at(std::size_t{4} * (pixel.y * image.size.x + pixel.x));
                mismatchCount +=
                    std::cmp_not_equal(
                        actualColour[0] << 16 | actualColour[1] << 8 | actualColour[2],
                        getBandRgb(bands[findBandIndex(bands, level.terrain->field.getHeightClamped(sample))]))
                        ? 1
                        : 0;
            }
            // The start and goal markers cover a few samples.
            EXPECT_LE(mismatchCount, 6) << name << isHexagonal;
        }
    }
}

TEST_F(LandExport, HeightmapsRoundTripWith16BitPrecision) {
    exportFile(meadow, "heights.png");
    const std::string raw = readFileOrEmpty(exportFile(meadow, "heights.raw"));
    const Level reimported = generateLevel(makeHeightImageProject("heights.png", {40, 30}), {}, 0);
    ASSERT_EQ(raw.size(), 2 * 40 * 30);
    for (std::size_t index = 0; const float height : meadow.terrain->field.heights) {
        ASSERT_NEAR(reimported.terrain->field.heights[index], height, 0.51 / 65535);
        ASSERT_NEAR(static_cast<std::uint8_t>(raw[2 * index]) + 256 * static_cast<std::uint8_t>(raw[2 * index + 1]),
                    height * 65535, 0.51);
        ++index;
    }
    EXPECT_EQ(decodeImage(readFileOrEmpty(directory / "heights.colours.png")).size, Int2(40, 30));
}

TEST_F(LandExport, InvalidHeightImageErrorNamesFile) {
    const auto capturePackError = [this](const std::string& bytes) {
        directory.writeFile("bad.png", bytes);
        try {
            buildGamePack(makeHeightImageProject("bad.png", {8, 8}), directory.getPath());
        } catch (const JobError& error) {
            return std::string(error.what());
        }
        return std::string();
    };
    const auto makeGreyPng = [](int width) { return encodePng({{width, 1}, 1, std::vector<std::uint8_t>(width)}); };
    EXPECT_EQ(capturePackError(makeGreyPng(8193)), "");
    EXPECT_THAT(capturePackError(makeGreyPng(8194)), HasSubstr("at most 8193"));
    EXPECT_THAT(capturePackError(makeGreyPng(64).substr(0, 40)), HasSubstr("bad.png is damaged"));
    EXPECT_THAT(capturePackError("heights"), HasSubstr("bad.png is not a PNG or JPEG"));
}

TEST(LandScene, ChunksShareEdgeVerticesAndGrassIsDoubleSided) {
    const Level level = generateLevel(makeMapProject(Method::Terrain, {9, 9}, configureGrassAndTrees), {}, 1);
    Scene scene;
    TerrainChunkStreamer().addChunksAround({-7, 3}, level, {}, TerrainShading::Natural, scene);
    std::map<std::pair<float, float>, Vertex> vertexByPosition;
    int sharedCount = 0;
    for (const Instance& instance : scene.instances) {
        const MeshPart& part = scene.meshes[instance.meshIndex]->parts.front();
        if (instance.kind == InstanceKind::Scatter && instance.itemIndex == 0) {
            ASSERT_TRUE(part.material->doubleSided && !instance.solid);
        }
        for (const Vertex& vertex :
             instance.kind == InstanceKind::Ground ? std::span(part.vertices) : std::span<const Vertex>()) {
            const Vec3 position = vertex.position + Vec3(instance.transform[3]);
            const auto [entry, isNew] = vertexByPosition.try_emplace({position.x, position.z}, vertex);
            sharedCount += isNew ? 0 : 1;
            const Vertex& firstVertex = entry->second;
            ASSERT_TRUE(firstVertex.position.y == vertex.position.y && firstVertex.normal == vertex.normal &&
                        firstVertex.colour == vertex.colour);
        }
    }
    EXPECT_EQ(vertexByPosition.size(), 321 * 321);
    EXPECT_EQ(sharedCount, 25 * 65 * 65 - 321 * 321);
}

TEST(LandScene, FloorPiecesCoverEveryTileDungeonRoom) {
    Project project = makeMapProject(Method::Tunnel, {40, 30});
    for (auto& theme : project.themes)
        theme.edit().floor.piece = "crate";
    const Level level = generateLevel(project, {}, 1);
    SceneBuilder builder;
    const MeshRef piece = builder.buildPieceMesh(project, "crate", {});
    const Scene scene = builder.buildLevelScene(level, {});
    std::vector<bool> hasFloorPiece(level.layout.rooms.size());
    for (const Instance& instance : scene.instances) {
        if (instance.kind != InstanceKind::Shell || scene.meshes[instance.meshIndex] != piece)
            continue;
        hasFloorPiece[instance.room] = true;
        const Int3 cell(Real3(instance.transform[3]) / project.cellSize);
        EXPECT_TRUE(isWalkable(level.tileMap->getTile(0, {cell.x, cell.z})));
    }
    EXPECT_THAT(hasFloorPiece, testing::Each(true));
}

} // namespace
} // namespace warren
