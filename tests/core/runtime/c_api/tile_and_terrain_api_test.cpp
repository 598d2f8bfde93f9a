#include "core/model/carved_map.h"
#include "core/model/project_file.h"
#include "core/runtime/game_pack.h"
#include "core/runtime/generator.h"
#include "core/terrain/terrain.h"
#include "tests/core/runtime/c_api/c_api_fixture.h"
#include "tests/support/map_projects.h"

#include <gmock/gmock.h>

namespace warren {
namespace {

static_assert(sizeof(warren_land_info) == 64 && sizeof(warren_band) == 12, "the bindings hard-code these sizes");

class CTileAndTerrainApi : public CApiFixture {
protected:
    warren_level chunk = 0;
    warren_land_info landInfo{};
};

TEST_F(CTileAndTerrainApi, ReadsTilesRoomsPropsAndTreesOfATileDungeon) {
    const Project dungeonProject = makeMapProject(Method::Bsp, {50, 40}, [](Recipe& recipe) {
        recipe.tileDungeon.floorCount = 2;
        recipe.tileDungeon.outdoors = true;
        recipe.tileDungeon.propRules = {{{}, "barrels", 0.1, "Props/Barrels"}};
    });
    ASSERT_EQ(loadAndGenerate(writeProject(dungeonProject)), WARREN_OK) << error.message;
    ASSERT_EQ(warren_describe_land(context, level, &landInfo, &error), WARREN_OK);
    EXPECT_THAT(landInfo.tiles, testing::ElementsAre(50, 2, 40));
    EXPECT_EQ(landInfo.flags, WARREN_OUTDOORS);
    const std::vector<char> tiles = readArray<char>(warren_read_tiles, level);
    EXPECT_TRUE(std::ranges::equal(tiles, generateLevel(dungeonProject, {}, 0).tileMap->tiles, {}, {}, toTileSymbol));

    const auto getTileUnder = [&](const warren_object& object) {
        const Int3 tilePosition(Vec3{object.position[0], object.position[1], object.position[2]} /
                                Vec3{landInfo.tile_size[0], landInfo.tile_size[1], landInfo.tile_size[2]});
        return tiles[(tilePosition.y * 40 + tilePosition.z) * 50 + tilePosition.x];
    };
    const auto trees = readObjects(WARREN_SCATTER);
    EXPECT_EQ(std::ssize(trees), std::ranges::count_if(tiles, [](char tile) { return tile >= 'A'; }));
    for (const warren_object& tree : trees)
        EXPECT_EQ(getTileUnder(tree), getString(tree.piece).at(0) - 'a' + 'A');
    const auto props = readObjects(WARREN_PROPS);
    ASSERT_FALSE(trees.empty() || props.empty());
    EXPECT_EQ(getString(props[0].asset) + getTileUnder(props[0]), "Props/Barrels.");
    for (const warren_object& room : readObjects(WARREN_ROOMS))
        EXPECT_THAT(getString(room.name), testing::AnyOf("stairwell", "room", "corridor"));

    float height = 0;
    EXPECT_THAT(readArray<float>(warren_read_heights, level), testing::IsEmpty());
    EXPECT_EQ(warren_ground_at(context, level, 0, 0, &height, &error), WARREN_BAD_INPUT);
}

TEST_F(CTileAndTerrainApi, ChunksAreSeamlessAndScatterIsOnTheSurface) {
    ASSERT_EQ(loadAndGenerate(writeProject(makeMapProject(Method::Terrain, {33, 33}, configureGrassAndTrees))),
              WARREN_OK)
        << error.message;
    ASSERT_EQ(warren_ground_chunk(context, level, -1, 0, 32, &chunk, &error), WARREN_OK) << error.message;
    const std::vector<float> levelHeights = readArray<float>(warren_read_heights, level);
    ASSERT_EQ(warren_release(context, level, &error), WARREN_OK);
    const std::vector<float> chunkHeights = readArray<float>(warren_read_heights, chunk);
    for (std::size_t z = 0; z < 33; ++z)
        EXPECT_EQ(chunkHeights.at(z * 33 + 32), levelHeights.at(z * 33));
    ASSERT_EQ(warren_describe_land(context, chunk, &landInfo, &error), WARREN_OK);
    EXPECT_EQ(landInfo.origin[0], -32 * landInfo.scale[0]);
    EXPECT_EQ(getString(readArray<warren_band>(warren_read_bands, chunk).back().name), "snow");

    const auto instances = readArray<warren_object>(warren_read, chunk, WARREN_SCATTER);
    ASSERT_GT(instances.size(), 50);
    for (const warren_object& instance : instances) {
        float terrainHeight = 0;
        ASSERT_EQ(warren_ground_at(context, chunk, instance.position[0], instance.position[2], &terrainHeight, &error),
                  WARREN_OK);
        EXPECT_NEAR(instance.position[1], terrainHeight, 1e-3);
        EXPECT_THAT(getString(instance.name) + ' ' + getString(instance.piece),
                    testing::AnyOf("grass grass", "tree pine", "tree oak", "tree birch"));
    }

    std::uint32_t unusedHandle = 0;
    std::int32_t room = 0;
    warren_level_info info;
    EXPECT_EQ(warren_describe_level(context, chunk, &info, &error), WARREN_OK);
    EXPECT_EQ(warren_room_at(context, chunk, -1, 0, 1, &room, &error), WARREN_OK);
    EXPECT_EQ(room, -1);
    EXPECT_EQ(warren_direct(context, chunk, &unusedHandle, &error), WARREN_BAD_INPUT);
    for (const Int3 invalid : {Int3{0, 0, 0}, {0, 0, 8192}, {INT32_MIN, 0, 64}, {0, INT32_MAX, 1}})
        EXPECT_EQ(warren_ground_chunk(context, chunk, invalid.x, invalid.y, invalid.z, &unusedHandle, &error),
                  WARREN_BAD_INPUT);
    EXPECT_EQ(warren_ground_chunk(context, chunk, 0, 0, 8, nullptr, &error), WARREN_BAD_ARGUMENT);
    EXPECT_EQ(warren_ground_chunk(context, level, 0, 0, 8, &unusedHandle, &error), WARREN_BAD_HANDLE);
}

TEST_F(CTileAndTerrainApi, GamePackIncludesHeightImages) {
    const Project imageProject = makeMapProject(Method::Terrain, {3, 2}, [](Recipe& recipe) {
        recipe.terrainSettings.heightSource = HeightSource::Image;
        recipe.terrainSettings.imagePath = "hills.png";
        recipe.terrainSettings.heightImage =
            std::make_shared<const HeightImage>(HeightImage{{2, 2}, {0, 65535, 65535, 65535}});
    });
    const std::string projectJson = writeProject(imageProject);
    const std::string images = packHeightImages(imageProject);
    ASSERT_EQ(loadAndGenerate(serializeGamePack(projectJson, "", images)), WARREN_OK) << error.message;
    EXPECT_THAT(readArray<float>(warren_read_heights, level), testing::ElementsAre(0, 0.5, 1, 1, 1, 1));
    EXPECT_EQ(warren_ground_chunk(context, level, 0, 0, 8, &chunk, &error), WARREN_BAD_INPUT);

    EXPECT_EQ(loadAndGenerate(projectJson), WARREN_NO_LEVEL);
    EXPECT_THAT(error.message, testing::HasSubstr("only in a game pack"));
    for (std::size_t size = 1; size < images.size(); ++size)
        EXPECT_EQ(loadAndGenerate(serializeGamePack(projectJson, "", images.substr(0, size))), WARREN_BAD_INPUT);
}

} // namespace
} // namespace warren
