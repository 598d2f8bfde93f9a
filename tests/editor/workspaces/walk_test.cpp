#include "core/generation/prefabs/doorways.h"
#include "core/model/project_file.h"
#include "core/model/property_editing.h"
#include "core/model/room.h"
#include "core/model/spawning.h"
#include "core/tilemap/assets.h"
#include "editor/panels/map/level_map_view.h"
#include "editor/workspaces/level/seed_gallery.h"
#include "editor/workspaces/walk/walk_view.h"
#include "tests/editor/support/ui_driver.h"
#include "tests/editor/support/window_fixture.h"
#include "tests/editor/workspaces/walk_driver.h"
#include "tests/support/test_projects.h"

#include <QComboBox>
#include <QTest>
#include <QWindow>

namespace warren {
namespace {

/// A hall 12 cells long and two floors high. `extraJson` is appended to the room's JSON object.
WalkWorld makeHallWorld(const std::string& extraJson) {
    const Project project = readProject(
        R"({"format": 1, "cell": [2, 3, 2], "rooms": [{"id": "hall", "boxes": [{"at": [0, 0, 0], "size": [1, 2, 12]}])" +
        extraJson + "}]}");
    return WalkWorldBuilder().buildRoomWorld(project, 0, Assets());
}

/// Walks from the hall's centre (z = 12) towards its end (z = 24), and returns the final foot position.
Vec3 walkDownHall(const std::string& extraJson, bool jumping = false) {
    const WalkWorld world = makeHallWorld(extraJson);
    WalkSession session(world.level, world.scene);
    for (int frame = 0; frame < 300; ++frame)
        session.advanceTime({0, 4}, jumping && frame < 200, 0.02F);
    return session.getController().getPosition();
}

bool walkIntoRoom(WalkSession& session, int room) {
    for (const LevelSpatialIndex::Exit& exit :
         session.getDirector().getSpatialIndex().getExits(session.getCurrentRoom()))
        if (exit.targetRoom == room)
            return walkToPoint(session, exit.position) &&
                   walkToPoint(session, findFreeRoomPosition(session.getLevel(), room));
    return false;
}

TEST(CharacterController, StopsAtWallsAndStaysOnTheFloor) {
    const Vec3 feet = walkDownHall("");
    EXPECT_NEAR(feet.z, 23.5, 0.2);
    EXPECT_NEAR(feet.y, 0, 0.01);
}

TEST(CharacterController, ClimbsStairsRampsAndLowStepsButNothingSteeper) {
    const std::string landing = R"({"kind": "platform", "at": [0, 0, 10], "size": [1, 1, 2]}])";
    const auto getFinalHeight = [&landing](const std::string& kind) {
        return walkDownHall(R"(, "structures": [{"kind": ")" + kind + R"(", "at": [0, 0, 7], "size": [1, 1, 3]}, )" +
                            landing)
            .y;
    };
    EXPECT_NEAR(getFinalHeight("stairs"), 3, 0.01);
    EXPECT_NEAR(getFinalHeight("ramp"), 3, 0.01);
    EXPECT_LT(walkDownHall(R"(, "structures": [{"kind": "ramp", "at": [0, 0, 9], "size": [1, 1, 1]}, )" + landing).y,
              0.6);

    EXPECT_NEAR(walkDownHall(R"(, "structures": [{"kind": "wall", "at": [0, 0, 9], "size": [1, 0.1, 3]}])").y, 0.3,
                0.01);
    const std::string ledge = R"(, "structures": [{"kind": "wall", "at": [0, 0, 9], "size": [1, 0.25, 3]}])";
    EXPECT_LT(walkDownHall(ledge).z, 18);
    EXPECT_NEAR(walkDownHall(ledge, true).y, 0.75, 0.01);
}

TEST(CharacterController, FallsOffALedge) {
    const Vec3 feet = walkDownHall(R"(, "structures": [{"kind": "stairs", "at": [0, 0, 7], "size": [1, 1, 3]}])");
    EXPECT_GT(feet.z, 23);
    EXPECT_NEAR(feet.y, 0, 0.01);
}

TEST(WalkSession, ALockedDoorOpensOnceItsKeyIsPickedUp) {
    Project project = makeSmallProject();
    project.rooms = {project.rooms[3]};
    setValue(
        project, PropertyPath{} / "recipes" / 0,
        R"({"id": "a", "method": "graph", "goal": "end", "nodes": [{"id": "hub"}, {"id": "side", "key": "red"}, {"id": "end"}],
        "edges": [{"from": "hub", "to": "side"}, {"from": "hub", "to": "end", "lock": "red"}]})");
    const auto level = std::make_shared<const Level>(generateLevel(project, {}, 1));
    WalkSession session(level, std::make_shared<const Scene>(SceneBuilder().buildLevelScene(*level, Assets())));
    const Layout& layout = level->layout;
    EXPECT_FALSE(walkIntoRoom(session, layout.goal));
    EXPECT_EQ(session.getCurrentRoom(), layout.start);
    ASSERT_TRUE(walkIntoRoom(session, layout.keys.at(0).room));
    ASSERT_TRUE(walkIntoRoom(session, layout.start));
    EXPECT_TRUE(walkIntoRoom(session, layout.goal));
    EXPECT_TRUE(session.hasReachedGoal());
}

using WalkWindow = WindowTest;

TEST_F(WalkWindow, KeyboardMovesCharacterWhileDirectorSpawns) {
    loadDocument(makePopulatedProject());
    triggerAction("level.walk");
    waitUntilIdle();
    auto& walkView = getWidget<WalkView>("walk");
    ASSERT_TRUE(walkView.isVisible() && walkView.getSession());
    const int startRoom = walkView.getSession()->getCurrentRoom();
    QTest::keyPress(walkView.getViewport().getSurface(), Qt::Key_W);
    EXPECT_TRUE(QTest::qWaitFor([&] { return walkView.getSession()->getCurrentRoom() != startRoom; }, 30'000));
    QTest::keyRelease(walkView.getViewport().getSurface(), Qt::Key_W);
    const Director& director = walkView.getSession()->getDirector();
    EXPECT_TRUE(
        QTest::qWaitFor([&] { return director.getLiveEnemyCount() + director.getLiveItemCount() > 0; }, 30'000));
    EXPECT_LT(director.getLiveEnemyCount() + director.getLiveItemCount(), std::ssize(getPreview().getLevel()->spawns));
    waitUntilIdle();
    saveScreenshot("walk");

    selectComboItem(getWidget<QComboBox>("walk.where"), "An endless level");
    waitUntilIdle();
    EXPECT_GT(walkView.getSession()->getLevel().layout.rooms.size(), 100U);
    QTest::keyClick(walkView.getViewport().getSurface(), Qt::Key_Escape);
    EXPECT_FALSE(walkView.isVisible());
}

TEST_F(WalkWindow, StartingFromRoomWorkspaceLoadsCurrentRoom) {
    loadDocument(makePopulatedProject());
    getDocument().revealPath(PropertyPath{} / "rooms" / 3);
    triggerAction("level.walk");
    waitUntilIdle();
    const Level& level = getWidget<WalkView>("walk").getSession()->getLevel();
    ASSERT_EQ(level.layout.rooms.size(), 1U);
    EXPECT_EQ(level.getPrefab(0).id, "chamber");
}

using MapWindow = WindowTest;

TEST_F(MapWindow, DoubleClickOpensRoomPrefab) {
    Project project = makePopulatedProject();
    removeValue(project, PropertyPath{} / "rooms" / 4);
    loadDocument(project);
    triggerAction("level.map");
    waitUntilIdle();
    saveScreenshot("map");
    auto& mapView = getWidget<LevelMapView>("level.map_view");
    const int room = getPreview().getLevel()->layout.goal;
    QTest::mouseDClick(&mapView, Qt::LeftButton, {}, mapView.getRoomPixel(room));
    EXPECT_EQ(getDocument().getCurrentRoomIndex(), getPreview().getLevel()->layout.rooms[room].prefab);
    EXPECT_EQ(window->getCurrentWorkspace()->objectName(), "Room");
}

TEST_F(MapWindow, GalleryUpdatesAfterEditAndClickSelectsSeed) {
    loadDocument(makePopulatedProject());
    triggerAction("level.gallery");
    waitUntilIdle();
    auto& gallery = getWidget<SeedGallery>("level.seed_gallery");
    ASSERT_GE(gallery.getTileCount(), 4);
    getDocument().setJson(PropertyPath{} / "recipes" / 0 / "branching", "0");
    waitUntilIdle();
    EXPECT_EQ(gallery.getTileCaption(3), "path 20");
    QTest::mouseClick(&gallery, Qt::LeftButton, {}, gallery.getTileRect(3).center());
    waitUntilIdle();
    EXPECT_EQ(getPreview().getLevel()->seed, gallery.getTileSeed(3));
    saveScreenshot("gallery");
}

} // namespace
} // namespace warren
