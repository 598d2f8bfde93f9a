#include "core/generation/pins.h"
#include "core/generation/prefabs/doorways.h"
#include "core/generation/progression/level_graph.h"
#include "core/generation/progression/solvability.h"
#include "core/graph/flood_fill.h"
#include "core/model/carved_map.h"
#include "core/model/project_file.h"
#include "core/model/room.h"
#include "core/model/stored_layout.h"
#include "core/model/theme.h"
#include "core/runtime/level_hash.h"
#include "tests/core/generation/tile_dungeon/map_test_support.h"

#include <gmock/gmock.h>

#include <set>

namespace warren {
namespace {

using testing::HasSubstr;

std::ptrdiff_t countReachableTiles(const CarvedMap& map) {
    std::vector<bool> visited(map.tiles.size());
    const auto first = static_cast<int>(std::ranges::find_if(map.tiles, isWalkable) - map.tiles.begin());
    floodFill<Int3>({Int3{first % map.size.x, 0, first / map.size.x}}, [&](Int3 position, auto enqueue) {
        const Tile tile = map.getTile(position.y, {position.x, position.z});
        const auto index = map.getRow(position.y, position.z) + position.x - map.tiles.data();
        if (!isWalkable(tile) || visited[index])
            return;
        visited[index] = true;
        for (const Face face : {Face::PlusX, Face::MinusX, Face::PlusZ, Face::MinusZ})
            enqueue(position + getNormal(face));
        if (tile >= Tile::StairUp)
            enqueue(position + Int3{0, tile == Tile::StairUp ? 1 : -1, 0});
    });
    return std::ranges::count(visited, true);
}

/// Returns the first violated invariant of a tile dungeon, or "".
std::string findTileMapViolation(const Level& level) {
    if (countReachableTiles(*level.tileMap) != std::ranges::count_if(level.tileMap->tiles, isWalkable))
        return "a walkable tile is unreachable";
    for (const Door& door : level.layout.doors) {
        const Doorway firstSide = getDoorway(level, door);
        const Doorway secondSide = getDoorway(level, door.rooms[1], door.sockets[1]);
        if (firstSide.opening != secondSide.opening || firstSide.face != getOppositeFace(secondSide.face))
            return "the sockets of a door do not meet";
    }
    for (const PlacedKey& key : level.layout.keys) {
        Level blocked = level;
        if (std::erase_if(blocked.layout.doors, [&key](const Door& door) { return door.lock == key.key; }) != 1)
            return "a lock does not have exactly one door";
        if (LevelGraph(blocked).getDepths()[level.layout.goal] >= 0)
            return "a lock can be bypassed";
        if (level.getPrefab(key.room).id == "stairwell#")
            return "a key is in a stairwell";
    }
    if (level.layout.keys.size() != level.getRecipe().locks.size())
        return "a lock has no key";
    return findSoftlockRoom(level.layout, LevelGraph(level)) >= 0 ? "a room is a softlock" : "";
}

/// Draws a method, and the settings that are valid at any map size that can contain a room.
Project drawDungeonProject(Int2 minSize, Int2 maxSize) {
    const Method method =
        tileDungeonMethods[*genInt(0, tileDungeonMethods.size() - 1).as("index in tileDungeonMethods")];
    const Int2 size{*genInt(minSize.x, maxSize.x).as("size.x"), *genInt(minSize.y, maxSize.y).as("size.y")};
    return makeMapProject(method, size, [](Recipe& recipe) {
        TileDungeonSettings& settings = recipe.tileDungeon;
        settings.corridorWidth = *genInt(1, 3).as("corridorWidth");
        settings.loopCorridorChance = *genFraction().as("loopCorridorChance");
        settings.extraStairChance = *genFraction(0, 20).as("extraStairChance");
        settings.outdoors = *rc::gen::arbitrary<bool>().as("outdoors");
        settings.treeChance = *genFraction().as("treeChance");
        recipe.randomWalk.mergeRooms = *rc::gen::arbitrary<bool>().as("mergeRooms");
        recipe.caves.openFraction = *genFraction(45, 70).as("openFraction");
    });
}

/// Like drawDungeonProject, with floors, stamps, locks and spawns on a map that is large enough for them.
Project drawLockedDungeonProject() {
    Project project = drawDungeonProject({60, 50}, {80, 64});
    Recipe& recipe = project.recipes[0].edit();
    recipe.tileDungeon.floorCount = *genInt(1, 2).as("floorCount");
    recipe.tileDungeon.stamps = {{{}, "chamber", {0, *genInt(0, 2).as("maximum stamp count")}}};
    recipe.locks = {"red", "blue", "green"};
    recipe.locks.resize(*genInt(1, 3).as("lock count"));
    recipe.spawnRules = {{{}, "monsters", 0.05}};
    return project;
}

RC_GTEST_PROP(Carving, IsConnectedForAnySizeAndSettings, ()) {
    Project project = drawDungeonProject({7, 7}, {48, 48});
    if (Recipe& recipe = project.recipes[0].edit(); std::min(recipe.mapSize.x, recipe.mapSize.y) >= 24)
        recipe.tileDungeon.floorCount = *genInt(1, 3).as("floorCount");
    RC_ASSERT(findTileMapViolation(generateLevel(project, {}, *genSeed())) == "");
}

TEST(Carving, IsConnectedAtOddThinAndTinySizes) {
    for (const Method method : tileDungeonMethods) {
        for (const Int2 size : {Int2{7, 7}, {8, 7}, {7, 90}, {101, 9}, {13, 13}, {31, 47}}) {
            for (int seed = 0; seed < 12; ++seed) {
                SCOPED_TRACE(testing::Message() << static_cast<int>(method) << ' ' << size.x << ' ' << seed);
                const Project project = makeMapProject(method, size, [&](Recipe& recipe) {
                    recipe.tileDungeon.floorCount = size.x + size.y > 20 ? 1 + seed % 2 : 1;
                    recipe.tileDungeon.corridorWidth = 1 + seed % 3;
                    recipe.tileDungeon.outdoors = recipe.randomWalk.mergeRooms = seed % 4 == 3;
                    recipe.tileDungeon.treeChance = 1;
                });
                EXPECT_EQ(findTileMapViolation(generateLevel(project, {}, seed)), "");
            }
        }
    }
}

TEST(Carving, WalkableFractionIsInRangeAndMapsDifferBySeed) {
    for (const Method method : tileDungeonMethods) {
        std::set<std::vector<Tile>> distinctMaps;
        for (Seed seed = 0; seed < 10; ++seed) {
            const std::vector<Tile> tiles = generateLevel(makeMapProject(method, {96, 96}), {}, seed).tileMap->tiles;
            EXPECT_NEAR(std::count_if(tiles.begin(), tiles.end(), isWalkable) / (96.0 * 96), 0.425, 0.275);
            distinctMaps.insert(tiles);
        }
        EXPECT_EQ(distinctMaps.size(), 10);
    }
}

TEST(Carving, PlacesStampsLocksAndSpawns) {
    for (const Method method : tileDungeonMethods) {
        const Project project = makeMapProject(method, {70, 60}, [](Recipe& recipe) {
            recipe.tileDungeon.floorCount = 3;
            recipe.tileDungeon.stamps = {{{}, "chamber", {2, 2}}};
            recipe.locks = {"red", "blue"};
            recipe.spawnRules = {{{}, "monsters", 0.05}};
        });
        for (Seed seed = 0; seed < 6; ++seed) {
            Level level = generateLevel(project, {}, seed);
            EXPECT_EQ(findTileMapViolation(level), "");
            const LevelGraph graph(level);
            int chamberCount = 0;
            for (int room = 0; room < std::ssize(level.layout.rooms); ++room)
                if (level.getPrefab(room).id == "chamber")
                    chamberCount += graph.getDoorCounts()[room] == std::ssize(level.getPrefab(room).sockets) ? 1 : 0;
            EXPECT_EQ(chamberCount, 2);
            EXPECT_GT(level.spawns.size(), 10);
        }
    }
}

TEST(Carving, ReportsOutOfRangeMapSizes) {
    EXPECT_THAT(captureGenerationErrorText(makeMapProject(Method::Bsp, {6, 50})),
                HasSubstr("too small for a room_size of 5"));
    EXPECT_THAT(captureGenerationErrorText(
                    makeMapProject(Method::Caves, {5, 5}, [](Recipe& recipe) { recipe.tileDungeon.floorCount = 2; })),
                HasSubstr("stairs"));
    EXPECT_THAT(captureGenerationErrorText(makeMapProject(Method::Grid, {4097, 50})), HasSubstr("at most 4096"));
    EXPECT_THAT(captureGenerationErrorText(makeMapProject(Method::Terrain, {1, 50})), HasSubstr("too small"));
}

TEST(Carving, SerializesFloorsAsAnInteger) {
    const Project project =
        makeMapProject(Method::Bsp, {40, 40}, [](Recipe& recipe) { recipe.tileDungeon.floorCount = 3; });
    EXPECT_THAT(writeProject(project), HasSubstr("\"floors\": 3"));
    EXPECT_EQ(readProject(writeProject(project), "").recipes[0]->tileDungeon.floorCount, 3);
}

RC_GTEST_PROP(Carving, EachLockHasOneDoorThatCannotBeBypassed, ()) {
    const Project project = drawLockedDungeonProject();
    RC_ASSERT(findTileMapViolation(generateLevel(project, {}, *genSeed())) == "");
}

/// Three floors of one room each. The main path has at most 12 doors, and one per stairwell cannot be locked.
Project makeTowerProject(int lockCount) {
    return makeMapProject(Method::Grid, {24, 24}, [lockCount](Recipe& recipe) {
        recipe.tileDungeon.floorCount = 3;
        for (int lock = 0; lock < lockCount; ++lock)
            recipe.locks.push_back(std::to_string(lock));
    });
}
constexpr int maxTowerLockCount = 10;

TEST(Carving, LocksFailOnlyIfThePathIsTooShortAndStairwellsGetNoKeys) {
    for (int seed = 0; seed < 40; ++seed) {
        SCOPED_TRACE(seed);
        const int lockCount = 4 + seed % 10;
        const Project project = makeTowerProject(lockCount);
        if (lockCount <= maxTowerLockCount)
            EXPECT_EQ(findTileMapViolation(generateLevel(project, {}, seed)), "");
        else
            EXPECT_THAT(captureGenerationErrorText(project, {}, seed),
                        HasSubstr("recipes[0].locks: The map is too small"));
    }
}

// This map has 10 lockable doors as carved, but createChokepoints adds a wall that leaves 9.
TEST(Carving, DISABLED_ChokepointsNeverReduceTheLockableDoors) {
    EXPECT_EQ(captureGenerationErrorText(makeTowerProject(10), {}, 20), "");
}

// The message for 8 locks reports 3 chokepoints, although 7 locks succeed.
TEST(Carving, DISABLED_LockErrorReportsTheAchievableLockCount) {
    ASSERT_EQ(captureGenerationErrorText(makeTowerProject(7), {}, 38), "");
    EXPECT_THAT(captureGenerationErrorText(makeTowerProject(8), {}, 38), testing::AnyOf("", HasSubstr("only 7")));
}

TEST(Carving, StairwellCannotBeTheStart) {
    EXPECT_THAT(captureGenerationErrorText(makeMapProject(Method::Grid, {40, 40},
                                                          [](Recipe& recipe) {
                                                              recipe.tileDungeon.floorCount = 2;
                                                              recipe.start = "stairs";
                                                          })),
                HasSubstr("no such room free"));
}

/// Saves `level`, edits its recipe, and rebuilds the level from the serialized project.
Level reloadAfterRecipeEdits(Project project, const Level& level) {
    saveLevel(project, level, "saved");
    Recipe& recipe = project.recipes[0].edit();
    recipe.method = Method::Grid;
    recipe.mapSize = {20, 20};
    recipe.tileDungeon.stamps.clear();
    recipe.pins = {};
    return generateLevel(readProject(writeProject(project), ""), {.savedLevel = "saved"}, 77);
}

bool hasTreeAfterRock(const CarvedMap& map) {
    const auto isTreeAfterRock = [](Tile previous, Tile tile) { return !isWalkable(previous) && isTree(tile); };
    return std::ranges::adjacent_find(map.tiles, isTreeAfterRock) != map.tiles.end();
}

RC_GTEST_PROP(Carving, SavedLevelIsUnaffectedByRecipeEdits, ()) {
    Project project = drawLockedDungeonProject();
    const Level pinSource = generateLevel(project, {}, *genSeed());
    setPinnedRooms(project, pinSource, {*genInt(0, 5).as("pinned room")});
    const Level level = generateLevel(project, {}, *genSeed());
    // The excluded case is DISABLED_SavedLevelKeepsATreeBesideAChokepointWall.
    RC_PRE(!hasTreeAfterRock(*level.tileMap));
    RC_ASSERT(hashLevel(reloadAfterRecipeEdits(project, level)) == hashLevel(level));
}

// A saved level stores a tree only if the tile on its -x side belongs to a room.
TEST(Carving, DISABLED_SavedLevelKeepsATreeBesideAChokepointWall) {
    const Project project = makeMapProject(Method::Caves, {69, 64}, [](Recipe& recipe) {
        recipe.tileDungeon.outdoors = true;
        recipe.tileDungeon.treeChance = 0.13;
        recipe.caves.openFraction = 0.67;
        recipe.locks = {"red", "blue"};
    });
    const Level level = generateLevel(project, {}, 0);
    const std::vector<Tile> reloadedTiles = reloadAfterRecipeEdits(project, level).tileMap->tiles;
    EXPECT_EQ(std::ranges::count_if(reloadedTiles, isTree), std::ranges::count_if(level.tileMap->tiles, isTree));
}

TEST(Carving, RejectsACorruptSavedLevel) {
    Project validProject = makeMapProject(Method::Bsp, {40, 40});
    saveLevel(validProject, generateLevel(validProject, {}, 1), "saved");
    const auto captureErrorAfter = [&](const std::function<void(std::vector<std::string>&)>& corrupt) {
        Project project = validProject;
        corrupt(project.savedLevels[0].edit().layout.rooms[0].tiles);
        return captureGenerationErrorText(project, {.savedLevel = "saved"});
    };
    EXPECT_THAT(captureErrorAfter([](auto& rows) { rows[3].pop_back(); }), HasSubstr("differ in length"));
    EXPECT_THAT(captureErrorAfter([](auto& rows) { rows[3][3] = '?'; }), HasSubstr("unknown character"));
    EXPECT_THAT(captureErrorAfter([](auto& rows) { rows[20].assign(40, '#'); }), HasSubstr("no longer be reached"));
    EXPECT_THAT(captureErrorAfter([](auto& rows) { rows.assign(40, std::string(40, '#')); }), HasSubstr("no room"));
}

TEST(Carving, PinnedRoomsKeepPositionAndContentsForEverySeed) {
    for (const Method method : tileDungeonMethods) {
        Project project = makeMapProject(method, {70, 60}, [](Recipe& recipe) {
            recipe.tileDungeon.floorCount = 2;
            recipe.tileDungeon.floorShrinkChance = 1;
            recipe.tileDungeon.stamps = {{{}, "chamber", {1, 1}}};
            recipe.spawnRules = {{{}, "monsters", 0.2}};
        });
        const Level original = generateLevel(project, {}, 1);
        ASSERT_EQ(original.getPrefab(1).id, "chamber");
        setPinnedRooms(project, original, {0, 1, original.layout.goal});
        const auto getRoomSpawns = [](const Level& level, int room) {
            std::set<std::tuple<double, double, int>> spawns;
            for (const Spawn& spawn : level.spawns)
                if (spawn.room == room)
                    spawns.emplace(level.getPosition(spawn).x, level.getPosition(spawn).z, spawn.count);
            return spawns;
        };
        for (Seed seed = 1; seed < 9; ++seed) {
            SCOPED_TRACE(testing::Message() << static_cast<int>(method) << ' ' << seed);
            const Level level = generateLevel(project, {}, seed);
            EXPECT_EQ(findTileMapViolation(level), "");
            ASSERT_THAT(findPinnedRooms(level), testing::ElementsAre(0, 1, level.layout.goal));
            EXPECT_EQ(level.layout.rooms[1], original.layout.rooms[1]);
            EXPECT_EQ(getRoomSpawns(level, 1), getRoomSpawns(original, 1));
            if (method != Method::Caves) {
                EXPECT_EQ(level.getBounds(level.layout.goal), original.getBounds(original.layout.goal));
                EXPECT_EQ(getRoomSpawns(level, level.layout.goal), getRoomSpawns(original, original.layout.goal));
            }
        }
        project.recipes[0].edit().tileDungeon.floorCount = 1;
        EXPECT_THAT(captureGenerationErrorText(project), HasSubstr("unpin all"));
    }
}

TEST(Carving, ReusedGeneratorMatchesANewGenerator) {
    const auto project = std::make_shared<const Project>(makeMapProject(Method::Digger, {60, 50}, [](Recipe& recipe) {
        recipe.tileDungeon.floorCount = 2;
        recipe.tileDungeon.extraStairChance = 0.2;
        recipe.tileDungeon.stamps = {{{}, "chamber", {0, 2}}};
        recipe.locks = {"red", "blue", "green"};
        recipe.spawnRules = {{{}, "monsters", 0.05}};
        recipe.themes = {"green"};
    }));
    Generator generator(project, {});
    Level level;
    for (Seed seed = 0; seed < 8; ++seed) {
        ASSERT_FALSE(generator.generate(seed, level));
        EXPECT_EQ(hashLevel(level), hashLevel(generateLevel(*project, {}, seed)));
        EXPECT_THAT(level.themes, testing::Each(findIndexById(project->themes, "green")));
    }
}

} // namespace
} // namespace warren
