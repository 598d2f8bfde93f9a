#include "core/editing/graph_edits.h"
#include "core/editing/graph_patterns.h"
#include "core/generation/pins.h"
#include "core/generation/progression/level_graph.h"
#include "core/graph/graph_drawing.h"
#include "core/model/room.h"
#include "core/model/validation.h"
#include "editor/workspaces/flow/graph_canvas.h"
#include "tests/editor/support/ui_driver.h"
#include "tests/editor/support/viewport_driver.h"
#include "tests/editor/support/window_fixture.h"
#include "tests/support/test_projects.h"

#include <QLabel>
#include <QTest>

#include <set>

namespace warren {
namespace {

using testing::HasSubstr;

class FlowTest : public WindowTest {
protected:
    void SetUp() override {
        WindowTest::SetUp();
        Project fixture = makeSmallProject();
        for (const char* id : {"passage", "corner"})
            fixture.rooms[findIndexById(fixture.rooms, id)].edit().tags = {"corridor"};
        getDocument().resetProject(fixture);
        window->showWorkspace("Flow");
        waitUntilIdle();
    }

    GraphCanvas& getCanvas() const { return static_cast<GraphCanvas&>(getWidget<QWidget>("flow.canvas")); }
    const Recipe& getRecipe() const { return *getProject().recipes[getDocument().getCurrentRecipeIndex()]; }
    QPoint getNodePixel(int node) const { return getCanvas().toPixel(getCanvas().getDiagram().nodes[node].position); }
    void dragFromHandle(int node, QPoint to) const {
        dragMouse(getCanvas(), getCanvas().toPixel(getCanvas().getHandlePosition(node)), to);
    }
    void clickCanvas(QPoint pixel) const { QTest::mouseClick(&getCanvas(), Qt::LeftButton, {}, pixel); }
    void pressShortcut(const char* keys) const { QTest::keySequence(window->windowHandle(), QKeySequence(keys)); }

    const Level& waitForLevel() const {
        waitUntilIdle();
        if (getPreview().getFailure())
            throw std::runtime_error(getPreview().getFailure()->diagnostic.message);
        return *getPreview().getLevel();
    }

    /// Draws a cycle of nodes 0 to 3, with node 4 attached to 2 and node 5 to 3.
    void drawLoop() const {
        triggerAction("recipe.new_graph");
        waitUntilIdle();
        QTest::mouseDClick(&getCanvas(), Qt::LeftButton, {}, {70, 60});
        dragFromHandle(0, {230, 60});
        dragFromHandle(1, {230, 160});
        dragFromHandle(2, {70, 160});
        dragFromHandle(3, getNodePixel(0));
        dragFromHandle(2, {390, 160});
        dragFromHandle(3, {70, 260});
    }
};

TEST_F(FlowTest, DrawsLoopWithLockAndKeyAndPinnedRoomsSurviveReroll) {
    getDocument().applyEdit("Keep to one floor", [](Project& project) {
        project.rooms.erase(project.rooms.begin() + findIndexById(project.rooms, "stairwell"));
    });
    drawLoop();
    clickCanvas(getNodePixel(4));
    pressShortcut("Shift+G");
    clickCanvas((getNodePixel(2) + getNodePixel(4)) / 2);
    pressShortcut("L");
    EXPECT_EQ(getRecipe().goal, getRecipe().flowGraph.nodes[4].id);
    EXPECT_EQ(getRecipe().flowGraph.nodes[5].key, "key");
    const Level before = waitForLevel();
    saveScreenshot("flow_drawn");
    EXPECT_EQ(LevelGraph(before).getLoopCount(), 1);
    EXPECT_EQ(std::ranges::count(before.layout.doors, 0, &Door::lock), 1);
    ASSERT_EQ(before.layout.keys.size(), 1U);

    window->showWorkspace("Level");
    waitUntilIdle();
    const int keyRoom = before.layout.keys[0].room;
    const Door& lastDoor = *std::ranges::find_if(
        before.layout.doors, [keyRoom](const Door& door) { return std::ranges::count(door.rooms, keyRoom) > 0; });
    const int adjacentRoom = lastDoor.rooms[0] + lastDoor.rooms[1] - keyRoom;
    const Box bounds = before.getBounds(adjacentRoom);
    warren::clickViewport(static_cast<Viewport&>(getWidget<QWidget>("level.viewport")),
                          (Real3(bounds.position) + Real3(bounds.size) / 2.0) * getProject().cellSize,
                          Qt::ShiftModifier);
    triggerAction("level.wing");
    triggerAction("level.pin");
    const std::vector<int> dominatedRooms = findDominatedRooms(before, adjacentRoom);
    EXPECT_GE(dominatedRooms.size(), 2U);
    EXPECT_GE(findPinnedRooms(waitForLevel()).size(), dominatedRooms.size());

    triggerAction("level.reroll");
    const Layout& after = waitForLevel().layout;
    const auto isPreserved = [&](const PlacedRoom& room) {
        return std::ranges::any_of(after.rooms, [&room](const PlacedRoom& candidate) {
            return candidate.prefab == room.prefab && candidate.placement == room.placement &&
                   candidate.seed == room.seed;
        });
    };
    for (const int room : dominatedRooms)
        EXPECT_TRUE(isPreserved(before.layout.rooms[room]));
    EXPECT_FALSE(std::ranges::all_of(before.layout.rooms, isPreserved));
    EXPECT_EQ(LevelGraph(waitForLevel()).getLoopCount(), 1);
}

TEST_F(FlowTest, NodesMoveOnTheGridAsOneStepAndEscapeCancels) {
    drawLoop();
    const Real2 before = *getRecipe().flowGraph.nodes[1].position;
    dragMouse(getCanvas(), getNodePixel(1), getNodePixel(1) + QPoint(43, 0));
    EXPECT_EQ(*getRecipe().flowGraph.nodes[1].position, before + Real2(40, 0));
    dragMouse(getCanvas(), getNodePixel(1), getNodePixel(1) + QPoint(0, 40), false);
    QTest::keyClick(&getCanvas(), Qt::Key_Escape);
    QTest::mouseRelease(&getCanvas(), Qt::LeftButton);
    EXPECT_EQ(*getRecipe().flowGraph.nodes[1].position, before + Real2(40, 0));
    getDocument().undo();
    EXPECT_EQ(*getRecipe().flowGraph.nodes[1].position, before);
}

TEST_F(FlowTest, ShortcutsEditSelectionAndDeleteLeavesNoDanglingReferences) {
    drawLoop();
    const QPoint edgePixel = (getNodePixel(2) + getNodePixel(4)) / 2;
    clickCanvas(edgePixel);
    const GraphEdge bidirectional = getRecipe().flowGraph.edges[4];
    pressShortcut("O");
    EXPECT_TRUE(getRecipe().flowGraph.edges[4].oneWay && getRecipe().flowGraph.edges[4].from == bidirectional.from);
    pressShortcut("O");
    EXPECT_TRUE(getRecipe().flowGraph.edges[4].oneWay && getRecipe().flowGraph.edges[4].from == bidirectional.to);
    pressShortcut("O");
    EXPECT_EQ(getRecipe().flowGraph.edges[4], bidirectional);

    pressShortcut("L");
    waitUntilIdle();
    enterText(*getWidget<QWidget>("inspector").findChild<QWidget*>("lock"), "brass");
    EXPECT_EQ(getRecipe().flowGraph.nodes[5].key, "brass");
    clickCanvas(getNodePixel(4));
    pressShortcut("P");
    pressShortcut("R");
    EXPECT_EQ(getRecipe().flowGraph.nodes[4].chance.getValue(""), 0.5);
    EXPECT_EQ(getRecipe().flowGraph.nodes[4].repeatCount, (Range{2, 3}));
    pressShortcut("Del");
    EXPECT_EQ(getRecipe().flowGraph.nodes[4].key, "");

    dragMouse(getCanvas(), {3, 3}, getNodePixel(1));
    pressShortcut("Ctrl+D");
    EXPECT_EQ(getRecipe().flowGraph.nodes.size(), 7U);
    EXPECT_EQ(getRecipe().flowGraph.edges.size(), 6U);
    pressShortcut("Del");
    EXPECT_THAT(validateProject(getProject()), testing::IsEmpty());
}

TEST_F(FlowTest, EachPatternGeneratesAloneAndCombined) {
    for (const GraphPattern& pattern : getGraphPatterns()) {
        triggerAction("recipe.new_graph");
        triggerAction(QString("flow.") + pattern.id);
        EXPECT_GE(waitForLevel().layout.rooms.size(), getRecipe().flowGraph.nodes.size());
    }
    for (const GraphPattern& pattern : getGraphPatterns())
        triggerAction(QString("flow.") + pattern.id);
    EXPECT_EQ(waitForLevel().layout.keys.size(), 2U);
    saveScreenshot("flow_patterns");
}

TEST_F(FlowTest, KeyBehindItsLockShowsFailureMessage) {
    triggerAction("recipe.new_graph");
    triggerAction("flow.detour");
    getCanvas().setSelection({{4}});
    triggerAction("flow.key");
    waitUntilIdle();
    EXPECT_TRUE(getWidget<QLabel>("flow.failure").isVisible());
    EXPECT_THAT(getWidget<QLabel>("flow.failure").text().toStdString(), HasSubstr("lock"));
    saveScreenshot("flow_failure");
}

TEST_F(FlowTest, GrowLevelShowsGraphAndConvertsToGraphRecipe) {
    const auto& diagramView = static_cast<DiagramView&>(getWidget<QWidget>("flow.level"));
    triggerAction("size.new");
    waitUntilIdle();
    enterText(*getWidget<QWidget>("inspector").findChild<QWidget*>("rooms"), "33");
    selectComboItem(getWidget<QWidget>("request.size"), "size (33)");
    const std::size_t doorCount = waitForLevel().layout.doors.size();
    EXPECT_EQ(diagramView.getDiagram().nodes.size(), 33U);
    EXPECT_THAT(getWidget<QLabel>("flow.rules").text().toStdString(), HasSubstr("exactly 33"));
    saveScreenshot("flow_grow");
    triggerAction("flow.from_level");
    EXPECT_EQ(getRecipe().method, Method::Graph);
    EXPECT_EQ(waitForLevel().layout.doors.size(), doorCount);
    saveScreenshot("flow_from_level");
}

TEST_F(FlowTest, ToolbarRestoresSavedLevelRegardlessOfSeed) {
    const Layout savedLayout = waitForLevel().layout;
    triggerAction("level.save");
    triggerAction("seed.next");
    EXPECT_NE(waitForLevel().layout, savedLayout);
    selectComboItem(getWidget<QWidget>("request.recipe"), "maze-1");
    EXPECT_EQ(waitForLevel().layout, savedLayout);
    triggerAction("seed.next");
    EXPECT_NE(waitForLevel().layout, savedLayout);
}

TEST(ArrangementTest, PositionsAreUniqueAndMainPathIsStraight) {
    for (Seed seed = 0; seed < 50; ++seed) {
        const Level level = generateLevel(makeSmallProject(), {.roomCount = 60}, seed);
        DiagramEdges links;
        for (const Door& door : level.layout.doors)
            links.emplace_back(door.rooms[0], door.rooms[1]);
        const std::vector<Real2> positions = computeLayeredLayout(60, links, level.layout.start, level.layout.goal);
        std::set<std::pair<double, double>> uniquePositions;
        for (const Real2 position : positions)
            uniquePositions.emplace(position.x, position.y);
        EXPECT_EQ(uniquePositions.size(), 60U);
        EXPECT_EQ(positions[level.layout.goal].y, 0);
    }
}

} // namespace
} // namespace warren
