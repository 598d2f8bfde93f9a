#include "core/generation/pins.h"
#include "core/generation/prefabs/doorways.h"
#include "core/generation/progression/level_graph.h"
#include "core/model/recipe.h"
#include "core/model/room.h"
#include "core/scene/scene_builder.h"
#include "core/scene/view/camera_controller.h"
#include "core/scene/view/draw_list.h"
#include "core/tilemap/assets.h"
#include "editor/workspaces/level/level_editor_view.h"
#include "editor/workspaces/level/level_workspace.h"
#include "tests/editor/support/viewport_driver.h"
#include "tests/editor/support/window_fixture.h"
#include "tests/support/test_projects.h"

#include <QTest>

namespace warren {
namespace {

TEST(CameraMoves, PreservePointUnderCursor) {
    const Vec3 point{3, 0, -2};
    for (const CameraMode angle : {CameraMode::Perspective, CameraMode::Top}) {
        Camera camera{.mode = angle};
        CameraController navigation(camera, [point](const Ray&) { return point; });
        const Vec2 pixel = *camera.projectToPixel(point);
        navigation.zoomAtPixel(pixel, 3);
        EXPECT_LT(glm::distance(*camera.projectToPixel(point), pixel), 0.1F);
        navigation.beginDrag(CameraController::DragMode::Orbit, pixel);
        navigation.updateDrag(pixel + Vec2(60, 20));
        EXPECT_LT(glm::distance(*camera.projectToPixel(point), pixel), 0.1F);
        navigation.beginDrag(CameraController::DragMode::Pan, pixel);
        navigation.updateDrag(pixel + Vec2(60, 20));
        EXPECT_LT(glm::distance(*camera.projectToPixel(point), pixel + Vec2(60, 20)), 0.1F);
    }
}

TEST(DrawLists, DoNotGrowWithTheRoomCount) {
    const auto buildDraws = [](int roomCount, std::size_t triangleBudget) {
        const Level level = generateLevel(makeSmallProject(), {.roomCount = roomCount}, 1);
        const SceneIndex index(std::make_shared<Scene>(SceneBuilder().buildLevelScene(level, {})));
        Camera camera;
        camera.frameBounds(index.getBounds());
        return buildDrawList(index, {}, camera, triangleBudget);
    };
    EXPECT_EQ(buildDraws(3000, 1'000'000'000).countDrawCalls(), buildDraws(500, 1'000'000'000).countDrawCalls());
    const DrawList limited = buildDraws(3000, 20'000);
    EXPECT_GT(limited.proxyCount, 2000);
    EXPECT_LT(limited.countTriangles(), 60'000U);
}

TEST(Drawing, MirroredInstancesAreFrontFacingAndClippedByCutaway) {
    MeshPart part{std::make_shared<Material>(Material{.colour = {1, 0, 0, 1}}),
                  {{{1, 1, -2}}, {{1, 1, 2}}, {{5, 1, 0}}},
                  {0, 1, 2}};
    auto scene = std::make_shared<Scene>();
    scene->meshes = {std::make_shared<Mesh>(Mesh{"sail", {part}})};
    scene->instances = {{0}, {0, Placement{.mirror = true}.toMatrix(Real3(1))}};
    Viewport view;
    view.setGeometry(0, 0, 300, 300);
    view.setScene(scene);
    view.frameBounds(view.getSceneIndex().getBounds());
    view.show();
    const auto isRed = [&view](float x) { return grabPixelColour(view, {x, 1, 0}).red() > 150; };
    EXPECT_TRUE(isRed(2));
    EXPECT_TRUE(isRed(-2));
    EXPECT_FALSE(isRed(0));
    EXPECT_EQ(view.getSceneIndex().castRay({{-2, 5, 0}, {0, -1, 0}}, {}).value().instance, 1);
    view.setScene(std::make_shared<Scene>(Scene{{std::make_shared<Mesh>(*scene->meshes[0])}, {{0}}}));
    EXPECT_TRUE(isRed(2));
    EXPECT_FALSE(isRed(-2));
    view.setFilter({.clipHeight = 0.5F});
    EXPECT_FALSE(isRed(2));
}

class LevelWindow : public WindowTest {
protected:
    void openProject(Project project) {
        loadDocument(std::move(project));
        editorView = &static_cast<LevelWorkspace*>(window->showWorkspace("Level"))->getView();
        waitUntilIdle();
    }

    /// A room on the top floor, which no other room occludes.
    int findTopRoom() const {
        int highestRoom = 1;
        for (int room = 1; room < std::ssize(getLevel().layout.rooms); ++room)
            highestRoom = getLevel().getBounds(room).position.y > getLevel().getBounds(highestRoom).position.y
                              ? room
                              : highestRoom;
        return highestRoom;
    }

    const Level& getLevel() const { return *editorView->getLevel(); }

    LevelEditorView* editorView = nullptr;
};

TEST_F(LevelWindow, AClickOpensTheRoomsPrefab) {
    openProject(makePopulatedProject());
    triggerAction("level.view_top");
    const int prefab = getLevel().layout.rooms[findTopRoom()].prefab;
    clickViewport(editorView->getViewport(), findFreeRoomPosition(getLevel(), findTopRoom()));
    EXPECT_EQ(window->getCurrentWorkspace()->objectName(), "Room");
    EXPECT_EQ(getDocument().getCurrentRoomIndex(), prefab);
}

TEST_F(LevelWindow, PinnedRoomsSurviveRerollAndSave) {
    openProject(makePopulatedProject());
    triggerAction("level.view_top");
    clickViewport(editorView->getViewport(), findFreeRoomPosition(getLevel(), findTopRoom()), Qt::ShiftModifier);
    triggerAction("level.wing");
    std::vector<PlacedRoom> dominatedRooms;
    for (const int room : findDominatedRooms(getLevel(), findTopRoom()))
        dominatedRooms.push_back(getLevel().layout.rooms[room]);
    const Layout before = getLevel().layout;
    triggerAction("level.pin");
    waitUntilIdle();
    triggerAction("level.reroll");
    waitUntilIdle();
    EXPECT_NE(getLevel().layout.rooms, before.rooms);
    for (const PlacedRoom& room : dominatedRooms)
        EXPECT_EQ(std::ranges::count(getLevel().layout.rooms, room), 1);
    triggerAction("level.save");
    EXPECT_EQ(getProject().savedLevels.size(), 1U);
}

TEST_F(LevelWindow, RerollingOneRoomPreservesOtherRooms) {
    openProject(makePopulatedProject());
    const Layout before = getLevel().layout;
    editorView->getRoomSelection().setRooms({findTopRoom()});
    triggerAction("level.reroll_room");
    waitUntilIdle();
    const auto isUnchanged = [this](const PlacedRoom& room) {
        return std::ranges::count(getLevel().layout.rooms, room) == 1;
    };
    EXPECT_EQ(std::ranges::count_if(before.rooms, isUnchanged), std::ssize(before.rooms) - 1);
}

TEST_F(LevelWindow, FailedSearchShowsPartialLevelAndFailureBounds) {
    Project project = makeSmallProject();
    project.recipes[0].edit().grow.roomCount = 200;
    openProject(project);
    getDocument().setRequest({.stepBudget = 60});
    waitUntilIdle();
    ASSERT_TRUE(getPreview().getFailure());
    EXPECT_GT(editorView->getViewport().getFrameStats().triangleCount, 0U);
    Overlay overlay;
    drawFailureBounds(overlay, getLevel(), getPreview().getFailure());
    EXPECT_EQ(overlay.labels.size(), 1U);
    saveScreenshot("failure");
}

TEST_F(LevelWindow, ReplayStartsWithOneRoomAndEndsWithAll) {
    openProject(makeSmallProject());
    const std::size_t fullTriangleCount = editorView->getViewport().getFrameStats().triangleCount;
    triggerAction("level.replay");
    EXPECT_EQ(editorView->getViewport().getFilter().visibleRoomCount, 1);
    waitUntilIdle();
    EXPECT_LT(editorView->getViewport().getFrameStats().triangleCount, fullTriangleCount);
    triggerAction("level.replay");
    waitUntilIdle();
    EXPECT_EQ(editorView->getViewport().getFrameStats().triangleCount, fullTriangleCount);
}

TEST(LevelMarking, LabelsLocksAndKeysAndTintsMainPath) {
    Project project = makeSmallProject();
    project.recipes[0].edit().locks = {"red"};
    const Level level = generateLevel(project, {}, 3);
    const LevelAnnotations annotations = annotateLevel(level, {RoomColourMode::MainPath}, {});
    std::vector<std::string> labels;
    for (const OverlayLabel& label : annotations.overlay.labels)
        labels.push_back(label.text);
    EXPECT_THAT(labels, testing::UnorderedElementsAre("Start", "Goal", "Key: red", "Lock: red"));
    EXPECT_EQ(std::ranges::count(annotations.roomTints, annotations.roomTints[level.layout.goal]),
              std::ssize(LevelGraph(level).getMainPath()));
}

} // namespace
} // namespace warren
