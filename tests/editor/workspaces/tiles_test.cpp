#include "core/model/map_rules.h"
#include "core/model/room.h"
#include "core/project/project_store.h"
#include "editor/framework/preview_model.h"
#include "editor/workspaces/tiles/tile_view.h"
#include "tests/editor/support/window_fixture.h"
#include "tests/support/test_environment.h"

#include <QTest>

namespace warren {
namespace {

class TilesTest : public WindowTest {
protected:
    void SetUp() override {
        WindowTest::SetUp();
        std::filesystem::copy(getSourceDirectory() / "resources/samples/burrow", directory.getPath());
        getDocument().resetProject(loadProject(directory / "burrow.warren"), directory / "burrow.warren",
                                   directory.getPath());
        window->showWorkspace("Tiles");
        waitUntilIdle();
    }

    TemporaryDirectory directory;
};

TEST_F(TilesTest, ShowsLevelThenSelectedRoom) {
    const TileView& view = dynamic_cast<TileView&>(getWidget<QWidget>("tiles.view"));
    ASSERT_TRUE(view.getLevel());
    EXPECT_EQ(view.getLevel()->parts.size(), 15U);
    EXPECT_FALSE(getDocument().isModified());
    saveScreenshot("tiles-level");
    getDocument().setSelection(
        {PropertyPath{} / "rooms" / static_cast<std::size_t>(findIndexById(getProject().rooms, "drop"))});
    waitUntilIdle();
    EXPECT_EQ(view.getLevel()->parts.size(), 1U);
    saveScreenshot("tiles-room");
}

TEST_F(TilesTest, RoomReloadsWhenMapFileChanges) {
    const auto countSockets = [this] { return findById(getProject().rooms, "larder")->sockets.size(); };
    ASSERT_EQ(countSockets(), 1U);
    directory.writeFile("larder.tmx", readFileOrEmpty(directory / "gallery.tmx"));
    EXPECT_TRUE(QTest::qWaitFor([&] { return countSockets() == 2; }, 30'000));
    getDocument().undo();
    waitUntilIdle();
    EXPECT_EQ(countSockets(), 1U);
}

TEST_F(TilesTest, MapChangedDuringDragReloadsAfterCommit) {
    const auto assets = window->getContext().preview.getAssets();
    EditGesture drag(getDocument(), "Drag");
    drag.replaceEdit([](Project& project) { project.rooms[0].edit().mainPathWeight = 2; });
    directory.writeFile("larder.tmx", readFileOrEmpty(directory / "gallery.tmx"));
    ASSERT_TRUE(QTest::qWaitFor([&] { return window->getContext().preview.getAssets() != assets; }, 30'000));
    waitUntilIdle();
    EXPECT_EQ(findById(getProject().rooms, "larder")->sockets.size(), 1U);
    drag.commit();
    EXPECT_TRUE(QTest::qWaitFor([&] { return findById(getProject().rooms, "larder")->sockets.size() == 2; }, 30'000));
}

TEST_F(TilesTest, ExportReadsCurrentMapsAndFailsIfMissing) {
    getDocument().setJson(PropertyPath{} / "exports", R"([{"id": "a", "file": "level.tmx"}])");
    waitUntilIdle();
    std::string denXml = readFileOrEmpty(directory / "den.tmx");
    directory.writeFile("den.tmx", denXml.insert(denXml.rfind("</map>"), R"(<objectgroup name="fresh"/>)"));
    triggerAction("file.export_again");
    waitUntilIdle();
    EXPECT_NE(readFileOrEmpty(directory / "level.tmx").find("fresh"), std::string::npos);
    getDocument().setJson(PropertyPath{} / "exports", R"([{"id": "a", "file": "level.glb"}])");
    std::filesystem::remove(directory / "den.tmx");
    triggerAction("file.export_again");
    waitUntilIdle();
    EXPECT_FALSE(std::filesystem::exists(directory / "level.glb"));
}

TEST_F(TilesTest, RevealScrollsToMapRules) {
    getDocument().revealPath(PropertyPath{} / "maps");
    waitUntilIdle();
    EXPECT_FALSE(getWidget<QWidget>("maps.jump").visibleRegion().isEmpty());
}

TEST_F(TilesTest, JumpHeightEditUpdatesDoorsInSameUndoStep) {
    const auto getSocketDirection = [this] { return findById(getProject().rooms, "drop")->sockets.front().direction; };
    ASSERT_EQ(getSocketDirection(), SocketDirection::In);
    getDocument().setJson(PropertyPath{} / "maps" / "jump", "12");
    EXPECT_TRUE(QTest::qWaitFor([&] { return getSocketDirection() == SocketDirection::Both; }, 30'000));
    getDocument().undo();
    waitUntilIdle();
    EXPECT_EQ(getSocketDirection(), SocketDirection::In);
    EXPECT_EQ(getProject().mapRules->jumpHeight, 3);
}

} // namespace
} // namespace warren
