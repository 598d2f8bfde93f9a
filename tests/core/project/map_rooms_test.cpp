#include "core/generation/prefabs/doorways.h"
#include "core/project/project_store.h"
#include "core/tilemap/map_canvas.h"
#include "core/tilemap/map_transform.h"
#include "tests/core/project/map_rooms_fixture.h"
#include "tests/support/test_projects.h"

namespace warren {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST_F(MapRooms, GapsBecomeSocketsWithFluidTypeAndGroup) {
    importMap(writeMap({"#####", ".....", "#####", "~~~##", "#####"}));
    EXPECT_THAT(getSocketValues(&Socket::type), ElementsAre("air", "water", "air"));
    EXPECT_THAT(getSocketValues(&Socket::group), ElementsAre(0, 1, 0));
    EXPECT_THAT(getSocketValues(&Socket::face), ElementsAre(Face::MinusX, Face::MinusX, Face::PlusX));
}

TEST_F(MapRooms, DoorIsOneWayUnlessReachableByJumpOrClimb) {
    const Path file = writeMap({"######", "....##", "##H.##", "##H.##", "##H...", "######"});
    const auto getDirections = [&](int jumpHeight, std::vector<std::string> climbable) {
        MapRules& rules = project.mapRules.edit();
        rules.view = MapView::Side;
        rules.jumpHeight = jumpHeight;
        rules.climbableNames = std::move(climbable);
        importMap(file);
        return getSocketValues(&Socket::direction);
    };
    EXPECT_THAT(getDirections(2, {}), ElementsAre(SocketDirection::In, SocketDirection::Both));
    EXPECT_THAT(getDirections(3, {}), ElementsAre(SocketDirection::Both, SocketDirection::Both));
    EXPECT_THAT(getDirections(1, {"ladder"}), ElementsAre(SocketDirection::Both, SocketDirection::Both));
    EXPECT_THAT(project.rooms[0]->allowedQuarterTurns, ElementsAre(0));
}

TEST_F(MapRooms, ConnectedDoorMarkerClearsWall) {
    importMap(
        writeMap({"######", "##..##", "######"},
                 R"(<objectgroup><object id="1" type="door" x="0" y="16" width="16" height="16"/></objectgroup>)"));
    const auto map = readMapFile(generateAndExportLevel("level.tmx", 2)).maps.front();
    EXPECT_EQ(map->layers.front().tiles.size(), 2 * 14U);
}

TEST_F(MapRooms, RefreshUpdatesRoomAndPreservesUserEdits) {
    importMap(writeMap({"###", "..#", "###"}));
    project.rooms[0].edit().sockets[0].required = true;
    writeMap({"####", "....", "####"});
    EXPECT_EQ(
        refreshMapRooms(project, linkedFiles.resolveFiles(project, directory.getPath()).assets, directory.getPath())
            .addedRoomIds.size(),
        1U);
    EXPECT_THAT(getSocketValues(&Socket::required), ElementsAre(true, false));
}

TEST_F(MapRooms, RejectsInvalidMapsWithCause) {
    const std::string validText = readFileOrEmpty(writeMap({"#.#"}));
    for (const auto& [from, to, cause] : {std::tuple("orthogonal", "isometric", "it is isometric"),
                                          {"1,0,1", "1,0", "holds 2 tile numbers"},
                                          {"Walls", "Mur\xE9", "not in UTF-8"},

                                          {"width=\"3\"", "width=\"99999\"", "at most 4096"},
                                          {"burrow.tsx", "gone.tsx", "gone.tsx: cannot be read"}}) {
        std::string text = validText;
        const Path file =
            directory.writeFile("bad.tmx", text.replace(text.find(from), std::string_view(from).size(), to));
        EXPECT_THAT(importMap(file).errors, ElementsAre(HasSubstr(cause)));
    }
    for (std::size_t length = 0; length < validText.size(); length += 7)
        EXPECT_EQ(importMap(directory.writeFile("cut.tmx", validText.substr(0, length))).errors.size(), 1U);
    EXPECT_TRUE(project.rooms.empty());
}

TEST_F(MapRooms, RotatedMapRendersRotatedPixels) {
    TileMap map = *readMapFile(getBurrowSampleDirectory() / "gallery.tmx").maps.front();
    MapCanvas before(map.getPixelSize());
    before.draw(map, Real2{0});
    transformMap(map, {true, 1});
    MapCanvas after(map.getPixelSize());
    after.draw(map, Real2{0});
    // Mirroring plus a 90-degree rotation swaps x and y.
    const Int2 size = before.image.size;
    for (int pixel = 0; pixel < size.x * size.y; ++pixel)
        ASSERT_EQ(before.image.bytes[4 * pixel], after.image.bytes[4 * (pixel % size.x * size.y + pixel / size.x)])
            << pixel;
}

TEST_F(MapRooms, EscapesSpecialCharactersInNames) {
    const std::string name = "../<b>\"&\n洞";
    importMap(writeMap({"#.#"}));
    project.rooms[0].edit().id = name;
    for (const char* file : {"level.tmx", "level.tmj", "level.ldtk"})
        EXPECT_EQ(readMapFile(generateAndExportLevel(file, 1))
                      .maps.front()
                      ->layers.back()
                      .objects.front()
                      .fields.front()
                      .value,
                  name);
}

TEST_F(MapRooms, SampleLevelsAreEnclosedAndRenderInTiled) {
    project = loadProject(getBurrowSampleDirectory() / "burrow.warren");
    for (CopyOnWrite<Room>& room : project.rooms)
        room.edit().map->file = getBurrowSampleDirectory() / room->map->file;
    for (Seed seed = 0; seed < 10; ++seed)
        expectEnclosedAndConnected(generateAndExportLevel("level.tmx", 15, seed), 15);
    const Image image = renderWithTiled(generateAndExportLevel("level.tmx", 15));
    EXPECT_GT(image.size.x, 0);
    EXPECT_TRUE(image.bytes == renderWithTiled(generateAndExportLevel("level.tmj", 15)).bytes);
}

TEST_F(MapRooms, PaintedRoomsExportWithGeneratedTileset) {
    project = makePopulatedProject();
    const Path file = generateAndExportLevel("level.tmx", 20);
    EXPECT_GT(renderWithTiled(file).size.x, 0);
    EXPECT_THAT(readMapFile(file).maps.front()->layers.front().name, testing::StartsWith("Floor "));
    EXPECT_TRUE(readMapFile(generateAndExportLevel("level.ldtk", 20)).warnings.empty());
}

TEST_F(MapRooms, SkipsOutOfRangeTileWithWarning) {
    std::string text = readFileOrEmpty(writeMap({"#.#"}));
    const ImportReport report =
        importMap(directory.writeFile("old.tmx", text.replace(text.find("1,0,1"), 5, "1,0,999")));
    EXPECT_THAT(report.messages,
                testing::Contains(HasSubstr("at 2, 0 in the layer \"Walls\", is past the end of burrow")));
    EXPECT_EQ(readMapFile(generateAndExportLevel("level.tmx", 1)).maps.front()->tilesets.size(), 1U);
}

TEST_F(MapRooms, InvalidLevelDoesNotAbortImport) {
    const ImportReport report = importMap(directory.writeFile("world.json", R"({"defs": {}, "levels": [
        {"identifier": "Gone", "iid": "a", "externalRelPath": "gone.ldtkl"},
        {"identifier": "Good", "iid": "b", "pxWid": 32, "pxHei": 32},
        {"identifier": "Vast", "iid": "c", "pxWid": 999999, "pxHei": 32}]})"));
    EXPECT_THAT(report.addedRoomIds, ElementsAre("Good"));
    EXPECT_THAT(report.errors, ElementsAre(HasSubstr("gone.ldtkl"), HasSubstr("The level Vast of world.json")));
}

TEST_F(MapRooms, LegacyTiledMapKeepsTilePropertiesAndFields) {
    importMap(directory.writeFile("old.json", std::format(R"({{"orientation": "orthogonal", "width": 3, "height": 3,
        "tilewidth": 16, "tileheight": 16, "properties": {{"tint": "#ff0000"}}, "propertytypes": {{"tint": "color"}},
        "tilesets": [{{"firstgid": 1, "name": "old", "tilewidth": 16, "tileheight": 16, "image": "{}",
                       "tiles": {{"1": {{"type": "water"}}}}, "tileproperties": {{"0": {{"solid": true}}}}}}],
        "layers": [{{"type": "tilelayer", "name": "All", "visible": 1, "data": [1,1,1, 2,3,3, 1,1,1]}}]}})",
                                                          (getBurrowSampleDirectory() / "burrow.png").string())));
    EXPECT_THAT(getSocketValues(&Socket::type), ElementsAre("water", "air"));
    for (const char* file : {"level.tmx", "level.tmj"}) {
        const auto map = readMapFile(generateAndExportLevel(file, 1)).maps.front();
        EXPECT_EQ(map->fields.front().type, FieldType::Colour);
        EXPECT_THAT(map->tilesets.front()->entries.at(0).labels, testing::Contains("solid"));
    }
}

TEST_F(MapRooms, ClassMembersKeepTypesAndEnumsBecomeTags) {
    importMap(writeMap({"#.#"}, R"(<properties><property name="mood" type="class" propertytype="Mood"><properties>
        <property name="kinds" propertytype="Kind" value="Cave,Dark"/><property name="song" type="file" value="a.ogg"/>
        </properties></property></properties>)"));
    EXPECT_THAT(project.rooms[0]->tags, ElementsAre("Cave", "Dark"));
    std::filesystem::create_directory(directory / "out");
    EXPECT_THAT(readFileOrEmpty(generateAndExportLevel("out/level.tmx", 1)),
                HasSubstr(R"(name="song" type="file" value="../a.ogg")"));
    EXPECT_THAT(readFileOrEmpty(generateAndExportLevel("out/level.tmj", 1)),
                HasSubstr(R"({"kinds":"Cave,Dark","song":"../a.ogg"})"));
}

TEST_F(MapRooms, TileObjectKeepsImageInLdtkExport) {
    importMap(writeMap({"...", "..."},
                       R"(<objectgroup><object id="1" type="Exit" gid="2147483674" x="16" y="0" width="32" height="32"
        rotation="90"/></objectgroup>)"));
    const MapFile source = readMapFile(directory / "room.tmx");
    MapObject object = source.maps.front()->layers.back().objects.front();
    object.position = Real2{0};
    object.size = Real2{16};
    MapCanvas expected(Int2{16});
    expected.draw(object);
    EXPECT_THAT(readFileOrEmpty(generateAndExportLevel("level.ldtk", 1)),
                testing::ContainsRegex(R"("__tile":\{"tilesetUid":[0-9]+,"x":0,"y":0,"w":16,"h":16)"));
    EXPECT_TRUE(decodeImage(readFileOrEmpty(directory / "level.ldtk.tiles2.png")).bytes == expected.image.bytes);
    EXPECT_THAT(expected.image.bytes, testing::Contains(255));
}

TEST_F(MapRooms, LayerNamesDetermineSolidity) {
    const std::string baseText = readFileOrEmpty(writeMap({"###", "...", "###"}));
    const auto countDoors = [&](const std::string& name, const std::string& extraXml) {
        std::string text = baseText;
        text.replace(text.find("Walls"), 5, name);
        text.insert(text.find("</map>"), extraXml);
        importMap(directory.writeFile("room.tmx", text));
        return project.rooms[0]->sockets.size();
    };
    const std::string solidLayerXml = R"("><data encoding="csv">1,1,1,1,1,1,1,1,1</data></layer>)";
    EXPECT_EQ(countDoors("Walls", "<layer name=\"Back walls" + solidLayerXml), 2U);
    EXPECT_EQ(countDoors("Walls", "<layer name=\"More\u00A0walls" + solidLayerXml), 0U);
    EXPECT_EQ(countDoors("Platforms", ""), 0U);
    project.mapRules.edit().solidKeywords.emplace_back("Platforms");
    EXPECT_EQ(countDoors("Platforms", ""), 2U);
}

TEST_F(MapRooms, WallObjectsAreSealedAndOpenedAtDoors) {
    importMap(writeMap({".....", ".....", ".....", ".....", "....."}, R"(<objectgroup name="Collision">
        <object id="1" x="0" y="0" width="80" height="16"/><object id="2" x="0" y="64" width="80" height="16"/>
        <object id="3" x="64" y="0" width="16" height="80"/><object id="4" x="0" y="16" width="16" height="16"/>
        <object id="5" x="0" y="48" width="16" height="16"/>
        <object id="6" type="door" x="64" y="32" width="16" height="16"/></objectgroup>)"));
    EXPECT_THAT(getSocketValues(&Socket::face), ElementsAre(Face::PlusX, Face::MinusX));
    EXPECT_TRUE(project.rooms[0]->props.empty());
    project.rooms[0].edit().allowedQuarterTurns = {0};
    project.rooms[0].edit().allowMirror = false;
    const CollisionGrid grid(*readMapFile(generateAndExportLevel("level.tmx", 2)).maps.front(), *project.mapRules);
    std::string rows;
    for (int index = 10; index < 40; ++index)
        rows += grid.hasFlag({index % 10, index / 10}, CollisionGrid::Solid) ? '#' : '.';
    EXPECT_EQ(rows, "#...##...#"
                    "#........#"
                    "#...##...#");
}

TEST_F(MapRooms, StartAnchorIsOnOpenFloorCell) {
    const ImportReport report =
        importMaps(project, directory.getPath(), {writeMap({"#####", "...##", "#####", "#####", "#####"})}, true);
    EXPECT_THAT(report.messages.front(), HasSubstr("taken as side-view"));
    const Level level = generateLevel(project, {.roomCount = 1}, 1);
    EXPECT_EQ(findFreeRoomPosition(level, 0), level.getPosition(0, {2.5, 3, 0.5}));
}

} // namespace
} // namespace warren
