#include "core/analysis/sweep_summary.h"
#include "core/formats/level_json/level_json.h"
#include "core/model/room.h"
#include "core/model/spawning.h"
#include "core/scene/scene.h"
#include "editor/charts/live_charts.h"
#include "editor/shell/files/project_file_controller.h"
#include "tests/editor/support/ui_driver.h"
#include "tests/editor/support/viewport_driver.h"
#include "tests/editor/support/window_fixture.h"
#include "tests/support/test_environment.h"

#include <QMenuBar>
#include <QTableView>
#include <QTest>

// These tests follow docs/tutorial.md step by step; "./dev screenshots" saves their screenshots.
namespace warren {
namespace {

class TutorialTest : public WindowTest {
protected:
    Viewport& getRoomViewport() const { return static_cast<Viewport&>(getWidget<QWidget>("room.viewport")); }

    void setInspectorField(const QString& name, const QString& text) const {
        waitUntilIdle();
        QWidget* field = getWidget<QWidget>("inspector").findChild<QWidget*>(name);
        ASSERT_TRUE(field) << name.toStdString();
        enterText(*field, text);
        EXPECT_FALSE(field->hasFocus()) << "Enter must return keyboard focus to the tools";
        waitUntilIdle();
    }

    void createRoom(const QString& name) const {
        sendShortcut("Ctrl+Shift+N");
        sendShortcut("F2");
        ASSERT_TRUE(QApplication::focusWidget());
        QTest::keyClicks(QApplication::focusWidget(), name);
        sendShortcut("Return");
        EXPECT_EQ(getProject().rooms.back()->id, name.toStdString());
    }

    /// `points` must lie on the two walls that face the camera.
    void addSockets(const std::vector<Vec3>& points) const {
        sendShortcut("O");
        for (const Vec3& point : points)
            clickViewport(getRoomViewport(), point);
    }

    void buildHall() const {
        createRoom("hall");
        sendShortcut("R");
        dragInViewport(getRoomViewport(), {1, 0, 1}, {7, 0, 7});
        sendShortcut("F");
        addSockets({{0, 1, 1}, {0, 1, 7}, {5, 1, 0}});
        sendShortcut("N");
        clickViewport(getRoomViewport(), {4, 0, 4});
        waitUntilIdle();
    }

    void buildBend() const {
        createRoom("bend");
        sendShortcut("X");
        dragInViewport(getRoomViewport(), {3, 0, 3}, {3, 0, 1});
        dragInViewport(getRoomViewport(), {1, 0, 1}, {1, 0, 3});
        sendShortcut("B");
        clickViewport(getRoomViewport(), {7, 0, 5});
        addSockets({{0, 1, 5}, {5, 1, 0}});
        waitUntilIdle();
    }

    std::ptrdiff_t countPlacedHalls() const {
        return std::ranges::count(getPreview().getLevel()->layout.rooms, 0, &PlacedRoom::prefab);
    }
    double getBalance() const { return getWidget<LiveCharts>().getSummary()->distributions[metric::Balance].getMean(); }

    void exportTo(const QString& file) {
        responder.queueExport(file);
        sendShortcut("Ctrl+E");
    }

    TemporaryDirectory directory;
    DialogResponder responder;
};

TEST_F(TutorialTest, FromAnEmptyProjectToAnExportedLevel) {
    window->showWelcomePage();
    saveScreenshot("tutorial-welcome");
    sendShortcut("Ctrl+N");
    EXPECT_THAT(getListedDiagnostics(), testing::IsEmpty());
    buildHall();
    EXPECT_EQ(getProject().rooms[0]->getBounds().size, Int3(4, 1, 4));
    ASSERT_EQ(getProject().rooms[0]->sockets.size(), 3U);
    ASSERT_EQ(getProject().rooms[0]->spawnPoints.size(), 1U);
    saveScreenshot("tutorial-room");
    buildBend();
    EXPECT_FALSE(getProject().rooms[1]->containsCell({0, 0, 0}));
    EXPECT_TRUE(getProject().rooms[1]->containsCell({3, 0, 2}));
    ASSERT_EQ(getProject().rooms[1]->sockets.size(), 2U);
    ASSERT_FALSE(getPreview().getFailure()) << getPreview().getFailure()->diagnostic.message;
    EXPECT_THAT(getListedDiagnostics(), testing::IsEmpty());

    sendShortcut("Ctrl+3");
    setInspectorField("rooms", "30");
    sendShortcut("Ctrl+Right");
    EXPECT_EQ(getDocument().getSeed(), 2U);
    ASSERT_EQ(getPreview().getLevel()->layout.rooms.size(), 30U);
    saveScreenshot("tutorial-level");

    const auto hallCount = countPlacedHalls();
    const double balanceBefore = getBalance();
    const std::size_t instanceCountBefore = getPreview().getScene()->instances.size();
    getDocument().revealPath(PropertyPath{} / "rooms" / std::size_t{1});
    setInspectorField("weight.default", "6");
    EXPECT_LT(countPlacedHalls(), hallCount);
    EXPECT_NE(getPreview().getScene()->instances.size(), instanceCountBefore);
    EXPECT_GT(getBalance(), balanceBefore * 1.1);
    sendShortcut("Ctrl+Z");
    EXPECT_EQ(countPlacedHalls(), hallCount);
    EXPECT_DOUBLE_EQ(getBalance(), balanceBefore);

    sendShortcut("Ctrl+4");
    auto& grid = getWidget<QTableView>("tables-grid");
    QTest::mouseClick(grid.viewport(), Qt::LeftButton, {}, grid.visualRect(grid.model()->index(1, 1)).center());
    QTest::keyClick(&grid, Qt::Key_Return);
    enterText(*grid.indexWidget(grid.currentIndex()), "4");
    waitUntilIdle();
    EXPECT_LT(getBalance(), balanceBefore * 0.9);
    saveScreenshot("tutorial-spawns");

    responder.queueFile(directory / "first.warren");
    sendShortcut("Ctrl+S");
    const Project saved = getProject();
    sendShortcut("Ctrl+N");
    responder.queueFile(directory / "first.warren");
    sendShortcut("Ctrl+O");
    EXPECT_EQ(getProject(), saved);

    exportTo("first.glb");
    exportTo("first.json");
    EXPECT_THAT(readFileOrEmpty(directory / "first.glb"), testing::StartsWith("glTF"));
    EXPECT_EQ(readFileOrEmpty(directory / "first.json"), encodeLevelJson(*getPreview().getLevel()));
}

TEST_F(TutorialTest, TheSampleOpensAsACopyAndEveryWorkspaceFitsASmallScreen) {
    window->showWelcomePage();
    clickWidget(getWidget<QWidget>("sample.facility"));
    waitUntilIdle();
    EXPECT_TRUE(getDocument().getFilePath().empty());
    ASSERT_TRUE(getPreview().getLevel());
    saveScreenshot("editor");
    for (const QString name : {"Room", "Level", "Spawns", "Analysis", "Flow"}) {
        const Workspace* workspace = window->showWorkspace(name);
        waitUntilIdle();
        EXPECT_EQ(window->size(), QSize(1366, 768));
        EXPECT_EQ(workspace->minimumSizeHint().expandedTo(workspace->size()), workspace->size()) << name.toStdString();
    }
    for (const QAction* menuAction : window->menuBar()->actions())
        EXPECT_TRUE(menuAction->isVisible()) << "Top-level menus must stay visible";
    for (const QString name : {"Room", "Level", "Flow"}) {
        window->showWorkspace(name);
        for (const QAction* menuAction : window->menuBar()->actions())
            EXPECT_LT(menuAction->menu()->sizeHint().height(), 720) << menuAction->text().toStdString();
    }
    triggerAction("recipe.new_graph");
    triggerAction("flow.detour");
    waitUntilIdle();
    EXPECT_FALSE(getPreview().getFailure());
    saveScreenshot("flow");
}

} // namespace
} // namespace warren
