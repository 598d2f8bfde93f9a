#include "core/editing/project_items.h"
#include "core/model/level.h"
#include "core/model/room.h"
#include "core/model/theme.h"
#include "core/tilemap/assets.h"
#include "editor/widgets/string_conversion.h"
#include "editor/workspaces/walk/walk_view.h"
#include "tests/editor/support/ui_driver.h"
#include "tests/editor/support/viewport_driver.h"
#include "tests/editor/support/window_fixture.h"
#include "tests/support/test_environment.h"

#include <QAction>
#include <QApplication>
#include <QLineEdit>
#include <QTest>
#include <QUrl>
#include <QWindow>

namespace warren {
namespace {

/// Cells are 2x4x2 metres.
class RoomWindow : public WindowTest {
protected:
    void SetUp() override {
        WindowTest::SetUp();
        loadDocument(makeDefaultProject());
        triggerAction("room.new");
        waitUntilIdle();
        view = &getWidget<Viewport>("room.viewport");
        view->frameBounds(Aabb3f{{-2, 0, -2}, {16, 8, 14}});
    }

    static Vec3 getCellCentre(int x, int floor, int z) { return {x * 2 + 1, floor * 4, z * 2 + 1}; }
    const Room& getRoom() const { return *getProject().rooms.at(0); }

    void buildTwoFloorRoom() const {
        pressKey(*view, Qt::Key_R);
        for (const int floor : {0, 1}) {
            dragInViewport(*view, getCellCentre(0, floor, 0), getCellCentre(6, floor, 2));
            dragInViewport(*view, getCellCentre(0, floor, 3), getCellCentre(2, floor, 5));
            if (floor == 0)
                pressKey(*view, Qt::Key_PageUp);
        }
        pressKey(*view, Qt::Key_K);
        dragInViewport(*view, getCellCentre(4, 1, 0), getCellCentre(6, 1, 2));
        pressKey(*view, Qt::Key_PageDown);
        pressKey(*view, Qt::Key_L);
        dragInViewport(*view, getCellCentre(1, 0, 0), getCellCentre(3, 0, 0));
        pressKey(*view, Qt::Key_O);
        clickViewport(*view, {3, 0, 11.8});
        clickViewport(*view, {0, 2, 7});
        clickViewport(*view, {11, 6, 0});
    }

    /// Holds W and steers towards `cellPosition`, in the start room's cell coordinates. False on timeout.
    static bool walkTo(WalkView& walkView, Real3 cellPosition) {
        const Vec3 goal =
            walkView.getSession()->getLevel().getPosition(walkView.getSession()->getLevel().layout.start, cellPosition);
        QTest::keyPress(walkView.getViewport().getSurface(), Qt::Key_W);
        const bool arrived = QTest::qWaitFor(
            [&] {
                const Vec3 offset = goal - walkView.getSession()->getController().getPosition();
                Camera camera = walkView.getViewport().getCamera();
                camera.orbitAround(camera.getPosition(), {std::atan2(-offset.x, -offset.z) - camera.yaw, 0});
                walkView.getViewport().setCamera(camera);
                return glm::length(offset) < 0.5F;
            },
            30'000);
        QTest::keyRelease(walkView.getViewport().getSurface(), Qt::Key_W);
        return arrived;
    }

    Viewport* view = nullptr;
};

TEST_F(RoomWindow, NearWallsMadeOfPiecesAreAlsoHidden) {
    getDocument().setJson(PropertyPath{} / "themes" / std::size_t{0} / "wall" / "piece", R"("partition")");
    waitUntilIdle();
    const auto getVisibleWallCentres = [this] {
        std::vector<Vec3> centres;
        for (const Instance& instance : view->getSceneIndex().getScene().instances)
            if (instance.kind == InstanceKind::Shell && instance.transform != Mat4(1) &&
                view->getFilter().acceptsInstance(instance))
                centres.push_back(view->getSceneIndex().getInstanceBounds(instance).getCentre());
        return centres;
    };
    const std::vector<Vec3> farWalls = getVisibleWallCentres();
    for (const Vec3& centre : farWalls)
        EXPECT_LT(std::min(centre.x, centre.z), 0.5F);
    triggerAction("room.open_walls");
    EXPECT_GT(farWalls.size(), 0U);
    EXPECT_EQ(getVisibleWallCentres().size(), 2 * farWalls.size());
}

TEST_F(RoomWindow, EscapeDiscardsInputAndClearsFocus) {
    for (const QString name : {"id", "tags", "branch_weight", "request.seed"}) {
        QWidget& field = getWidget<QWidget>(name);
        field.setFocus();
        QTest::keyClicks(&field, "7");
        QTest::keyClick(&field, Qt::Key_Escape);
        EXPECT_FALSE(field.hasFocus()) << name.toStdString();
    }
    waitUntilIdle();
    EXPECT_EQ(getDocument().getUndoLabel(), "New room");
    EXPECT_EQ(getDocument().getSeed(), 1U);
    EXPECT_EQ(getWidget<QLineEdit>("id").text(), "room");
}

TEST_F(RoomWindow, RightClickSelectsPropAndOpensContextMenu) {
    pressKey(*view, Qt::Key_P);
    clickViewport(*view, {3, 0, 3});
    getDocument().setSelection({});
    waitUntilIdle();
    const Vec2 pixel = *view->getCamera().projectToPixel({3, 0.3F, 3});
    QTest::mouseClick(view->getSurface(), Qt::RightButton, {}, QPointF(pixel.x, pixel.y).toPoint());
    QWidget* menu = QApplication::activePopupWidget();
    ASSERT_TRUE(menu);
    EXPECT_TRUE(menu->actions().contains(&getWidget<QAction>("edit.delete")));
    menu->close();
    triggerAction("edit.delete");
    EXPECT_TRUE(getRoom().props.empty());
}

TEST_F(RoomWindow, BuildsTwoFloorRoomWithPropsAndWalksThroughIt) {
    buildTwoFloorRoom();
    EXPECT_TRUE(getRoom().containsCell({6, 1, 2}) && getRoom().containsCell({2, 1, 5}) &&
                !getRoom().containsCell({3, 0, 3}));
    ASSERT_EQ(getRoom().structures.size(), 2U);
    ASSERT_EQ(getRoom().sockets.size(), 3U);
    EXPECT_EQ(getRoom().sockets[2].position, Int3(5, 1, 0));

    const auto kitDirectory = getSharedDirectory() / "corpus/kaykit-dungeon/gltf";
    std::vector<std::string> pieces{"barrel", "crate"};
    if (std::filesystem::exists(kitDirectory)) {
        dropFiles(*window, {kitDirectory / "barrel_large.gltf.glb", kitDirectory / "chest.glb"});
        waitUntilIdle();
        ASSERT_EQ(getProject().pieces.size(), 2U);
        ASSERT_TRUE(getPreview().getAssets()->findMesh(getProject().pieces[0]->file, getProject().pieces[0]->node));
        pieces = {getProject().pieces[0]->id, getProject().pieces[1]->id};
    }
    dropOnViewport(*view, getCellCentre(0, 0, 5), pieceMimeType, toQString(pieces[0]).toUtf8());
    dropOnViewport(*view, getCellCentre(6, 1, 2), pieceMimeType, toQString(pieces[1]).toUtf8());
    ASSERT_EQ(getRoom().props.size(), 2U);
    EXPECT_EQ(getRoom().props[1].position, Real3(6.5, 1, 2.5));
    saveScreenshot("workshop");

    window->showWorkspace("Level");
    waitUntilIdle();
    ASSERT_FALSE(getPreview().getFailure());
    triggerAction("level.walk");
    waitUntilIdle();
    auto& walkView = getWidget<WalkView>("walk");
    for (const Real3 cellPosition : {Real3(0.5, 0, 1.7), Real3(0.5, 0, 0.5), Real3(5.5, 1, 0.5)})
        ASSERT_TRUE(walkTo(walkView, cellPosition)) << cellPosition.x;
    saveScreenshot("workshop-walk");
}

TEST_F(RoomWindow, AFileDroppedOnTheViewIsImported) {
    const TemporaryDirectory directory;
    const auto file = directory.writeFile("shard.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    dropOnViewport(*view, getCellCentre(0, 0, 0), "text/uri-list",
                   QUrl::fromLocalFile(pathToQString(file)).toEncoded());
    waitUntilIdle();
    EXPECT_EQ(findIndexById(getProject().pieces, "shard"), 0);
}

TEST_F(RoomWindow, EscapeAndUndoCancelDragInProgress) {
    pressKey(*view, Qt::Key_B);
    const Room before = getRoom();
    for (const auto& [key, modifiers] : {std::pair(Qt::Key_Escape, Qt::NoModifier), {Qt::Key_Z, Qt::ControlModifier}}) {
        dragInViewport(*view, getCellCentre(3, 0, 0), getCellCentre(6, 0, 0), {}, false);
        EXPECT_NE(getRoom(), before);
        pressKey(*view, key, modifiers);
        QTest::mouseMove(view->getSurface(), {20, 20});
        QTest::mouseRelease(view->getSurface(), Qt::LeftButton);
        EXPECT_EQ(getRoom(), before);
    }
}

TEST_F(RoomWindow, ShortcutsDuplicateCopyHideAndDeleteSelection) {
    pressKey(*view, Qt::Key_N);
    clickViewport(*view, getCellCentre(0, 0, 0));
    pressKey(*view, Qt::Key_D, Qt::ControlModifier);
    ASSERT_EQ(getRoom().spawnPoints.size(), 2U);
    EXPECT_EQ(getRoom().spawnPoints[1].position, Real3(1, 0, 1));
    pressKey(*view, Qt::Key_C, Qt::ControlModifier);
    pressKey(*view, Qt::Key_H);
    pressKey(*view, Qt::Key_A, Qt::ControlModifier);
    pressKey(*view, Qt::Key_Delete);
    ASSERT_EQ(getRoom().spawnPoints.size(), 1U);
    EXPECT_TRUE(getRoom().spawnPoints[0].hidden);
    triggerAction("room.new");
    view->setFocus();
    pressKey(*view, Qt::Key_V, Qt::ControlModifier);
    EXPECT_EQ(getProject().rooms.at(1)->spawnPoints.size(), 1U);
}

} // namespace
} // namespace warren
