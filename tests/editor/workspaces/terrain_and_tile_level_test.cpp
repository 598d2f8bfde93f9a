#include "core/generation/pins.h"
#include "core/generation/prefabs/doorways.h"
#include "core/io/image.h"
#include "core/model/carved_map.h"
#include "core/model/room.h"
#include "core/model/stored_layout.h"
#include "core/runtime/level_hash.h"
#include "core/terrain/terrain.h"
#include "core/tilemap/assets.h"
#include "editor/charts/chart.h"
#include "editor/framework/action_registry.h"
#include "editor/workspaces/level/level_editor_view.h"
#include "editor/workspaces/walk/walk_view.h"
#include "tests/editor/support/ui_driver.h"
#include "tests/editor/support/viewport_driver.h"
#include "tests/editor/support/window_fixture.h"
#include "tests/editor/workspaces/walk_driver.h"
#include "tests/support/map_projects.h"
#include "tests/support/test_environment.h"

#include <QAction>
#include <QComboBox>
#include <QSlider>
#include <QTest>

namespace warren {
namespace {

/// Returns the tile centres of a shortest path from the start to the goal.
std::vector<Real3> findTilePath(const Level& level) {
    const CarvedMap& map = *level.tileMap;
    const Real3 size = level.getCellSize() * Real3(1, map.floorHeight, 1);
    const auto getRoomTile = [&](int room) {
        return Int3(findFreeRoomPosition(level, room) / size + Real3{0, 0.5, 0});
    };
    std::vector<std::pair<Int3, int>> queue{{getRoomTile(level.layout.goal), -1}};
    std::set<std::tuple<int, int, int>> visited;
    int index = 0;
    for (; queue.at(index).first != getRoomTile(level.layout.start); ++index) {
        const Int3 from = queue[index].first;
        const Tile tile = map.getTile(from.y, {from.x, from.z});
        for (const Int3 step : {Int3{1, 0, 0},
                                {-1, 0, 0},
                                {0, 0, 1},
                                {0, 0, -1},
                                {0,
                                 tile == Tile::StairUp     ? 1
                                 : tile == Tile::StairDown ? -1
                                                           : 0,
                                 0}})
            if (const Int3 to = from + step;
                isWalkable(map.getTile(to.y, {to.x, to.z})) && visited.emplace(to.x, to.y, to.z).second)
                queue.emplace_back(to, index);
    }
    std::vector<Real3> path;
    for (; index >= 0; index = queue[index].second)
        path.push_back((Real3(queue[index].first) + Real3{0.5, 0, 0.5}) * size);
    return path;
}

TEST(WalkingOnMaps, CharacterClimbsStairsToGoalIndoorsAndOutdoors) {
    for (const Method method : tileDungeonMethods) {
        for (const bool outdoors : {false, true}) {
            const auto level =
                std::make_shared<const Level>(generateLevel(makeMapProject(method, {36, 30},
                                                                           [outdoors](Recipe& recipe) {
                                                                               recipe.tileDungeon.floorCount = 3;
                                                                               recipe.tileDungeon.outdoors = outdoors;
                                                                           }),
                                                            {}, 1));
            WalkSession session(level, std::make_shared<const Scene>(SceneBuilder().buildLevelScene(*level, Assets())));
            const std::vector<Real3> path = findTilePath(*level);
            for (const Real3 point : path)
                walkToPoint(session, point);
            EXPECT_TRUE(session.hasReachedGoal()) << static_cast<int>(method) << outdoors;
            EXPECT_GT(path.back().y, path.front().y);
            EXPECT_NEAR(session.getController().getPosition().y, path.back().y, 0.1);
        }
    }
}

class TerrainAndTileWindow : public WindowTest {
protected:
    void openProject(Project project) const {
        loadDocument(std::move(project));
        waitUntilIdle();
        ASSERT_TRUE(getViewport().isVisible()) << "A project that needs no prefabs must open in the Level workspace.";
    }
    Viewport& getViewport() const { return getWidget<Viewport>("level.viewport"); }
    const Level& getLevel() const { return *getPreview().getLevel(); }
    static bool hasGroundBelow(const Viewport& viewport, Vec3 point) {
        return viewport.getSceneIndex()
            .castRay({point + Vec3{0, 1000, 0}, {0, -1, 0}}, viewport.getFilter())
            .has_value();
    }
};

TEST_F(TerrainAndTileWindow, DraggingForceMovesPeakAsOneUndoStep) {
    openProject(makeMapProject(Method::Terrain, {65, 65}, [](Recipe& recipe) {
        recipe.terrainSettings.heightSource = HeightSource::Forces;
        recipe.terrainSettings.forces = {{{}, {0.25, 0.5}, 0.5, 0.2, 0}};
    }));
    const Vec3 peak(
        getLevel().terrain->toWorldPosition({16, getLevel().terrain->field.getHeightClamped({16, 32}), 32}));
    const Vec3 destination = peak + Vec3(32 * getProject().cellSize.x, 0, 0);
    dragInViewport(getViewport(), peak, destination, {}, false);
    waitUntilIdle();
    EXPECT_GT(getLevel().terrain->field.getHeightClamped({48, 32}),
              getLevel().terrain->field.getHeightClamped({16, 32}) + 0.3)
        << "before the mouse button is released";
    pressKey(getViewport(), Qt::Key_Escape);
    QTest::mouseRelease(getViewport().getSurface(), Qt::LeftButton);
    waitUntilIdle();
    EXPECT_EQ(getProject().recipes[0]->terrainSettings.forces[0].position.x, 0.25);

    dragInViewport(getViewport(), peak, destination);
    waitUntilIdle();
    EXPECT_NEAR(getProject().recipes[0]->terrainSettings.forces[0].position.x, 0.75, 0.02);
    getDocument().undo();
    EXPECT_EQ(getProject().recipes[0]->terrainSettings.forces[0].position.x, 0.25);
}

TEST_F(TerrainAndTileWindow, EachLayerDisplaysInIsolation) {
    openProject(makeMapProject(Method::Terrain, {65, 65}, configureGrassAndTrees));
    const auto showLayer = [this](const QString& layer) {
        selectComboItem(getWidget<QComboBox>("level.layer"), layer);
        waitUntilIdle();
        std::set<std::pair<InstanceKind, int>> visible;
        for (const Instance& instance : getViewport().getSceneIndex().getScene().instances)
            if (getViewport().getFilter().predicate(instance))
                visible.emplace(instance.kind, instance.itemIndex);
        return visible;
    };
    using testing::ElementsAre;
    EXPECT_THAT(showLayer("tree"), ElementsAre(std::pair(InstanceKind::Scatter, 1)));
    EXPECT_THAT(showLayer("Water"), ElementsAre(std::pair(InstanceKind::Water, -1)));
    const Vec3 centre(getLevel().terrain->toWorldPosition({32, 0, 32}));
    EXPECT_THAT(showLayer("Height map"), ElementsAre(std::pair(InstanceKind::Ground, -1)));
    EXPECT_LT(grabPixelColour(getViewport(), centre).saturation(), 30);
    showLayer("Colour map");
    EXPECT_GT(grabPixelColour(getViewport(), centre).saturation(), 50);
}

TEST_F(TerrainAndTileWindow, EndlessTerrainFollowsCameraAndCharacter) {
    openProject(
        makeMapProject(Method::Terrain, {9, 9}, [](Recipe& recipe) { recipe.terrainSettings.heightScale = 5; }));
    const Vec3 farPoint{-5000, 0, 3000};
    triggerAction("level.endless_ground");
    getViewport().setCamera({.target = farPoint});
    waitUntilIdle();
    EXPECT_TRUE(hasGroundBelow(getViewport(), farPoint));
    EXPECT_FALSE(hasGroundBelow(getViewport(), Vec3{1}));

    triggerAction("level.walk");
    waitUntilIdle();
    selectComboItem(getWidget<QComboBox>("walk.where"), "An endless level");
    waitUntilIdle();
    auto& walkView = getWidget<WalkView>("walk");
    const Aabb3f initialBounds = walkView.getViewport().getSceneIndex().getBounds();
    Camera westCamera = walkView.getViewport().getCamera();
    westCamera.yaw = 1.57F;
    walkView.getViewport().setCamera(westCamera);
    QTest::keyPress(walkView.getViewport().getSurface(), Qt::Key_W);
    EXPECT_TRUE(QTest::qWaitFor(
        [&] { return walkView.getViewport().getSceneIndex().getBounds().min.x < initialBounds.min.x - 50; }, 60'000));
    QTest::keyRelease(walkView.getViewport().getSurface(), Qt::Key_W);
    EXPECT_LT(walkView.getSession()->getController().getPosition().x, 0);
    EXPECT_GT(walkView.getSession()->getController().getPosition().y, 0);
}

TEST_F(TerrainAndTileWindow, ChangedHeightImageReloadsAutomatically) {
    const TemporaryDirectory directory;
    const auto writeHeightImage = [&directory](std::uint8_t grey, int width) {
        return directory.writeFile("hills.png", encodePng({{width, 1}, 1, std::vector(width, grey)}));
    };
    openProject(makeMapProject(Method::Terrain, {9, 9}));
    getDocument().applyEdit("Draw", [file = writeHeightImage(51, 2)](Project& project) {
        project.recipes[0].edit().terrainSettings.heightSource = HeightSource::Image;
        project.recipes[0].edit().terrainSettings.imagePath = file.string();
    });
    waitUntilIdle();
    EXPECT_FLOAT_EQ(getLevel().terrain->field.getHeightClamped({4, 4}), 0.2F);
    writeHeightImage(255, 3);
    EXPECT_TRUE(QTest::qWaitFor(
        [this] { return getLevel().terrain && getLevel().terrain->field.getHeightClamped({4, 4}) == 1; }, 20'000));
}

TEST_F(TerrainAndTileWindow, ACarvedRoomIsPinnedAndItsLevelSaved) {
    openProject(makeMapProject(Method::Bsp, {50, 40}));
    EXPECT_FALSE(window->getContext().actions.findAction("level.endless_ground")->isVisible());
    const Box goalBounds = getLevel().getBounds(getLevel().layout.goal);
    const std::vector<Tile> tiles = getLevel().tileMap->tiles;
    clickViewport(getViewport(), findFreeRoomPosition(getLevel(), getLevel().layout.goal), Qt::ShiftModifier);
    triggerAction("level.pin");
    waitUntilIdle();
    EXPECT_TRUE(getLevel().tileMap->tiles == tiles);
    triggerAction("level.reroll");
    waitUntilIdle();
    EXPECT_FALSE(getLevel().tileMap->tiles == tiles);
    ASSERT_EQ(findPinnedRooms(getLevel()).size(), 1);
    EXPECT_EQ(getLevel().getBounds(findPinnedRooms(getLevel())[0]), goalBounds);

    const std::uint64_t hash = hashLevel(getLevel());
    triggerAction("level.save");
    getDocument().setJson(PropertyPath{} / "recipes" / 0 / "size", "[90, 90]");
    getDocument().setRequest({.savedLevel = getProject().savedLevels.at(0)->id});
    waitUntilIdle();
    EXPECT_EQ(hashLevel(getLevel()), hash);
}

TEST_F(TerrainAndTileWindow, ReplayShowsBspSplitsBeforeRooms) {
    openProject(makeMapProject(Method::Bsp, {50, 40}));
    const CarveStep split = getLevel().tileMap->steps.front();
    const Vec3 splitPoint(Real3(split.rect.getMin(0) + 0.5, 0, split.rect.getMin(1) + 3) * getProject().cellSize);
    const Vec3 roomPoint(findFreeRoomPosition(getLevel(), getLevel().layout.goal));
    triggerAction("level.replay");
    auto& slider = getWidget<QSlider>("level.replay_position");
    slider.triggerAction(QSlider::SliderToMinimum);
    waitUntilIdle();
    const int emptyLightness = grabPixelColour(getViewport(), roomPoint).lightness();
    EXPECT_GT(grabPixelColour(getViewport(), splitPoint).red(), grabPixelColour(getViewport(), splitPoint).blue() + 30);
    slider.triggerAction(QSlider::SliderToMaximum);
    waitUntilIdle();
    EXPECT_GT(grabPixelColour(getViewport(), roomPoint).lightness(), emptyLightness + 30);
}

TEST_F(TerrainAndTileWindow, DiversityChartShowsTerrainBands) {
    openProject(makeMapProject(Method::Terrain, {33, 33}, configureGrassAndTrees));
    const ChartData& chartData = getWidget<Chart>("live-diversity").getData();
    EXPECT_TRUE(QTest::qWaitFor(
        [&] { return chartData.x.categories.contains("sand") && chartData.headline != "0 bits"; }, 30'000));
}

} // namespace
} // namespace warren
