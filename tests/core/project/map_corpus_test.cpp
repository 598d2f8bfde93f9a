#include "core/project/project_store.h"
#include "core/tilemap/auto_rules.h"
#include "core/tilemap/composition/tile_level.h"
#include "core/tilemap/door_tiling.h"
#include "core/tilemap/map_canvas.h"
#include "tests/core/project/map_rooms_fixture.h"

#include <nlohmann/json.hpp>

#include <cstring>

namespace warren {
namespace {

using testing::Contains;
using testing::HasSubstr;

/// Third-party maps, checked against the counts that accompany them.
class MapCorpus : public MapRooms {
protected:
    void SetUp() override {
        SKIP_WITHOUT_SHARED_DIRECTORY();
        MapRooms::SetUp();
    }

    static std::vector<Path> listCorpusMaps(const std::string& corpusName) {
        std::vector<Path> maps;
        for (const auto& entry :
             std::filesystem::recursive_directory_iterator(getSharedDirectory() / "corpus" / corpusName))
            if (isMapFile(entry.path()) && entry.path().parent_path().filename() != "schema")
                maps.push_back(entry.path());
        std::ranges::sort(maps);
        return maps;
    }

    static Path getGridVaniaPath() { return getSharedDirectory() / "corpus/ldtk/WorldMap_GridVania_layout.ldtk"; }

    static std::string downgradeToVersion13(const Path& file) {
        nlohmann::json json = nlohmann::json::parse(readFileOrEmpty(file));
        json["jsonVersion"] = "1.3.4";
        for (nlohmann::json& layer : json["defs"]["layers"]) {
            layer.erase("intGridValuesGroups");
            for (nlohmann::json& group : layer["autoRuleGroups"]) {
                for (nlohmann::json& rule : group["rules"]) {
                    rule.erase("tileRectsIds");
                    rule["tileIds"] = {7, 8};
                }
            }
        }
        return json.dump();
    }

    ImportReport importGridVania() {
        project.mapRules.edit().view = MapView::Side;
        project.mapRules.edit().uniqueObjects = {{{}, "Player", RoomRestriction::Start},
                                                 {{}, "Exit", RoomRestriction::Goal}};
        return importMap(getGridVaniaPath());
    }

    /// tmxrasterizer cannot load templates, so Tiled first detaches them in a copy of `map`.
    Image renderWithTemplates(const Path& map) const {
        if (!readFileOrEmpty(map).contains("template="))
            return renderWithTiled(map);
        runProgram({"env", "QT_QPA_PLATFORM=offscreen", "HOME=" + directory.getPath().string(), "tiled", "--export-map",
                    "--detach-templates", "tmx", map, directory / "detached.tmx"});
        return renderWithTiled(directory / "detached.tmx");
    }

    /// Copies the door cells from `source` to `exported`. Returns the number of doors that differed.
    int copyDoorPixels(const TileMap& map, const Image& source, Image& exported) const {
        // An infinite map is rendered in complete 16-tile chunks.
        const Int2 chunkOffset = map.origin.value_or(Int2{0}) & 15;
        int differingCount = 0;
        for (const Socket& socket : project.rooms[0]->sockets) {
            const MapDoor door = MapPlane{MapView::Top, map.size.y}.toMapDoor(socket);
            const Int2 min = (door.position + chunkOffset) * map.tileSize;
            const Int2 size = door.size * map.tileSize;
            bool isDifferent = false;
            for (int y = min.y; y < min.y + size.y; ++y) {
                const std::size_t offset = std::size_t{4} * (y * source.size.x + min.x);
                isDifferent |= std::memcmp(&exported.bytes[offset], &source.bytes[offset], 4 * size.x) != 0;
                std::memcpy(&exported.bytes[offset], &source.bytes[offset], 4 * size.x);
            }
            differingCount += isDifferent ? 1 : 0;
        }
        return differingCount;
    }
};

TEST_F(MapCorpus, ImportsAllOrthogonalMapsAndLdtkProjects) {
    const std::vector<Path> maps = listCorpusMaps("tiled");
    const ImportReport report = importMaps(project, directory.getPath(), maps);
    EXPECT_THAT(report.errors, testing::ElementsAre(HasSubstr("tiled_oblique.tmx cannot be a room: it is oblique")));
    EXPECT_EQ(report.addedRoomIds.size(), maps.size() - 1);
    for (const Path& file : listCorpusMaps("ldtk"))
        EXPECT_THAT(importMap(file).errors, testing::IsEmpty());
    EXPECT_EQ(importMap(getSharedDirectory() / "corpus/ldtk/SeparateLevelFiles.ldtk").addedRoomIds.size(), 3U);
    // These maps mark their doors with polylines.
    EXPECT_EQ(findById(project.rooms, "basic")->sockets.size(), 4U);
    EXPECT_EQ(findById(project.rooms, "limit")->sockets.size(), 3U);
}

TEST_F(MapCorpus, AllEncodingsDecodeToSameTilesAndObjects) {
    const std::map<std::string, std::size_t> expectedCounts{{"csv", 161},
                                                            {"base64", 161},
                                                            {"base64_external", 161},
                                                            {"base64_gzip", 161},
                                                            {"base64_zlib", 161},
                                                            {"base64_zstandard", 161},
                                                            {"base64_zlib_infinite", 2580},
                                                            {"group_layers", 27},
                                                            {"xml", 70},
                                                            {"flipped", 4}};
    for (const auto& [name, expected] : expectedCounts) {
        const MapFile file = readMapFile(getSharedDirectory() / "corpus/tiled/rs-tiled" / ("tiled_" + name + ".tmx"));
        std::size_t tileCount = 0;
        std::size_t flippedCount = 0;
        std::size_t objectCount = 0;
        forEachLayer(file.maps.front()->layers, [&](const MapLayer& layer) {
            tileCount += layer.tiles.size();
            flippedCount += layer.tiles.size() - std::ranges::count(layer.tiles, 0, &MapTile::flips);
            objectCount += layer.objects.size();
        });
        EXPECT_EQ(tileCount, expected) << name;
        EXPECT_TRUE(expected != 161 || objectCount == 4) << name;
        EXPECT_TRUE(name != "flipped" || flippedCount == 4);
    }
}

TEST_F(MapCorpus, SingleRoomMatchesSourceExceptSealedDoors) {
    std::map<std::string, int> sealedCounts;
    for (const Path& file : listCorpusMaps("tiled")) {
        project.rooms.clear();
        if (importMap(file).addedRoomIds.empty())
            continue;
        const Image source = renderWithTemplates(file);
        Image exported =
            renderWithTiled(generateAndExportLevel(file.extension() == ".tmx" ? "level.tmx" : "level.tmj", 1));
        ASSERT_TRUE(exported.size == source.size && source.size.x > 0) << file;
        if (const int doorCount = copyDoorPixels(*readMapFile(file).maps.front(), source, exported); doorCount > 0)
            sealedCounts[file.stem()] = doorCount;
        EXPECT_TRUE(exported.bytes == source.bytes) << file;
    }
    // The other doors of "basic" and "limit" are marked on walls, which sealing does not change.
    EXPECT_THAT(sealedCounts,
                testing::ElementsAre(std::pair("basic", 2), std::pair("example", 8), std::pair("limit", 1)));
}

TEST_F(MapCorpus, ImportsGridVaniaRoomsDoorsAndEntities) {
    project.mapRules.edit().climbableNames = {"Ladder"};
    const ImportReport report = importGridVania();
    std::map<std::string, int> socketCounts;
    std::set<std::string> multiGroupRooms;
    std::size_t entityCount = 0;
    for (const auto& room : project.rooms) {
        entityCount += room->props.size() + room->spawnPoints.size();
        for (const Socket& socket : room->sockets)
            if (++socketCounts[socket.type]; socket.group > 0)
                multiGroupRooms.insert(room->id);
    }
    EXPECT_EQ(project.rooms.size(), 21U);
    EXPECT_EQ(entityCount, 77U);
    EXPECT_EQ(socketCounts, (std::map<std::string, int>{{"air", 36}, {"water", 8}}));
    EXPECT_THAT(multiGroupRooms, testing::ElementsAre("Boss_room", "Water_supply"));
    EXPECT_THAT(report.messages, Contains(HasSubstr("no door")).Times(2));
    for (const std::string room : {"Shop", "Shortcut_passage"})
        EXPECT_THAT(report.messages, Contains(HasSubstr("Room " + room + ": 48 × 48 tiles, with no door")));
}

TEST_F(MapCorpus, GridVaniaLevelsAreEnclosedAndConnected) {
    importGridVania();
    for (Seed seed = 0; seed < 10; ++seed)
        expectEnclosedAndConnected(generateAndExportLevel("level.tmx", 15, seed), 15);
}

TEST_F(MapCorpus, AllExportsPassLdtkSchema) {
    importGridVania();
    std::vector<std::string> files{generateAndExportLevel("vania.ldtk", 15)};
    project = Project();
    SetUp();
    for (const char* corpusName : {"ldtk", "tiled"}) {
        for (const Path& file : listCorpusMaps(corpusName)) {
            project.rooms.clear();
            if (!importMap(file).addedRoomIds.empty())
                files.push_back(generateAndExportLevel(std::format("{}.ldtk", files.size()), 1));
        }
    }
    project.rooms.clear();
    importMap(directory.writeFile("old.ldtk",
                                  downgradeToVersion13(getSharedDirectory() / "corpus/ldtk/AutoLayers_1_basic.ldtk")));
    const Path upgraded = generateAndExportLevel("upgraded.ldtk", 1);
    EXPECT_THAT(readFileOrEmpty(upgraded), HasSubstr(R"("tileRectsIds":[[7],[8]])"));
    EXPECT_EQ(runLdtkValidator({upgraded}), "");
    EXPECT_EQ(runLdtkValidator(files), "");
    for (const std::string& file : files)
        EXPECT_THAT(readMapFile(file).warnings, testing::IsEmpty()) << file;
    std::string corrupted = readFileOrEmpty(files.front());
    corrupted.replace(corrupted.rfind("\"src\""), 5, "\"crs\"");
    EXPECT_THAT(runLdtkValidator({directory.writeFile("spoilt.ldtk", corrupted)}), HasSubstr("src"));
}

TEST_F(MapCorpus, LdtkExportRendersSameTilesAsLevel) {
    const auto renderTiles = [](const TileMap& map) {
        MapCanvas canvas(map.getPixelSize());
        for (const MapLayer& layer : map.layers)
            for (const MapTile& tile : layer.tiles)
                canvas.draw(tile);
        return canvas.image.bytes;
    };
    importGridVania();
    for (const bool keepsRules : {true, false}) {
        const MapFile exportedFile = readMapFile(generateAndExportLevel("level.ldtk", 15));
        const TileLevel tileLevel = composeTileLevel(generateLevel(project, {}, 1),
                                                     linkedFiles.resolveFiles(project, directory.getPath()).assets);
        ASSERT_EQ(exportedFile.maps.size(), 15U);
        for (std::size_t partIndex = 0; partIndex < 15; ++partIndex)
            EXPECT_TRUE(renderTiles(*exportedFile.maps[partIndex]) == renderTiles(*tileLevel.parts[partIndex].map))
                << exportedFile.maps[partIndex]->name;
        EXPECT_EQ(std::ranges::any_of(exportedFile.maps[0]->layers,
                                      [](const MapLayer& layer) { return layer.rules != nullptr; }),
                  keepsRules);
        project = loadProject(getBurrowSampleDirectory() / "burrow.warren");
        for (CopyOnWrite<Room>& room : project.rooms)
            room.edit().map->file = getBurrowSampleDirectory() / room->map->file;
    }
}

TEST_F(MapCorpus, InsufficientJumpHeightErrorSuggestsFix) {
    project.mapRules.edit().climbableNames = {"Ladder"};
    project.mapRules.edit().jumpHeight = 4;
    EXPECT_THAT(importGridVania().messages, Contains(testing::ContainsRegex("The_ponds.*with a jump of 5")));
    EXPECT_EQ(findById(project.rooms, "The_ponds")->sockets[1].direction, SocketDirection::In);
    EXPECT_THAT([&] { generateAndExportLevel("level.tmx", 15); },
                testing::ThrowsMessage<JobError>(testing::ContainsRegex("Cross_roads.*raise the jump height")));
    project.recipes[0].edit().start.clear();
    EXPECT_THAT([&] { generateAndExportLevel("level.tmx", 15); },
                testing::ThrowsMessage<JobError>(HasSubstr("raise the jump height")));
    project.mapRules.edit().jumpHeight = 8;
    importGridVania();
    for (Seed seed = 0; seed < 5; ++seed)
        expectEnclosedAndConnected(generateAndExportLevel("level.tmx", 15, seed), 15);
}

TEST_F(MapCorpus, AutoRulesReproduceLdtkTiles) {
    const auto collectTiles = [](const MapLayer& layer) {
        std::multiset<std::array<int, 5>> tiles;
        for (const MapTile& tile : layer.tiles)
            tiles.insert({tile.ruleUid, tile.position.x, tile.position.y, tile.id, tile.flips});
        return tiles;
    };
    for (const std::string name :
         {"WorldMap_GridVania_layout", "Typical_2D_platformer_example", "AutoLayers_1_basic", "Entities"}) {
        for (const auto& map : readMapFile(getSharedDirectory() / "corpus/ldtk" / (name + ".ldtk")).maps) {
            TileMap regenerated = *map;
            reapplyAllAutoRules(regenerated, map.get());
            for (std::size_t layer = 0; layer < regenerated.layers.size(); ++layer)
                EXPECT_TRUE(collectTiles(regenerated.layers[layer]) == collectTiles(map->layers[layer]))
                    << map->name << " " << regenerated.layers[layer].name << " "
                    << regenerated.layers[layer].tiles.size() << " " << map->layers[layer].tiles.size();
        }
    }
}

TEST_F(MapCorpus, NoiseRulesApplyToSealedDoors) {
    const auto countNoiseTiles = [](const TileMap& map, const MapDoor& door) {
        std::ptrdiff_t count = 0;
        for (const MapLayer& layer : map.layers)
            for (std::size_t rule = 0; layer.rules && rule < layer.rules->rules.size(); ++rule)
                if (const AutoRule& autoRule = *layer.rules->rules[rule]; autoRule.noiseScale)
                    count += std::ranges::count_if(layer.tiles, [&](const MapTile& tile) {
                        return tile.ruleUid == autoRule.uid && isInGrid(tile.cell - door.position, door.size);
                    });
        return count;
    };
    int increasedCount = 0;
    importGridVania();
    for (const auto& map : readMapFile(getGridVaniaPath()).maps) {
        for (const Socket& socket : findById(project.rooms, map->name)->sockets) {
            const MapDoor door = MapPlane{MapView::Side, map->size.y}.toMapDoor(socket);
            const TileMap sealedMap = applyDoorStates(*map, CollisionGrid(*map, *project.mapRules), {}, {door});
            increasedCount += countNoiseTiles(sealedMap, door) > countNoiseTiles(*map, door) ? 1 : 0;
        }
    }
    // The noise mask of a sealed door is inferred from the nearest original tiles, so most doors gain no noise tile.
    EXPECT_EQ(increasedCount, 1);
}

} // namespace
} // namespace warren
