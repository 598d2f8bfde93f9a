#include "core/editing/cell_edits.h"
#include "core/editing/gizmo.h"
#include "core/editing/project_items.h"
#include "core/model/spawning.h"
#include "core/model/validation.h"
#include "core/scene/scene_builder.h"
#include "core/tilemap/assets.h"
#include "editor/workspaces/room/item_commands.h"
#include "editor/workspaces/room/room_tool.h"
#include "tests/support/test_projects.h"

#include <gmock/gmock.h>

#include <random>
#include <set>

namespace warren {
namespace {

std::int64_t countRoomCells(const Room& room) {
    std::int64_t count = 0;
    for (const Box& box : room.boxes)
        count += box.getVolume();
    return count;
}

/// A room of 4x1x4 cells, each 2x4x2 metres, without a window.
class RoomTools : public testing::Test {
protected:
    RoomTools() {
        Project project = makeDefaultProject();
        project.rooms.emplace_back(makeBoxRoom("hall", {4, 1, 4}, {}));
        QObject::connect(&document, &Document::changed, [this] {
            index = SceneIndex(std::make_shared<Scene>(builder.buildPrefabScene(document.getProject(), 0, -1, {})));
        });
        document.resetProject(project);
        camera.frameBounds(Aabb3f{{-6, 0, -6}, {16, 4, 16}});
        toolContext.spawnTableId = "encounter";
    }

    PointerEvent makePointerEvent(Vec3 point, bool shift = false) const {
        return {camera, *camera.projectToPixel(point), PointerButton::Left, shift};
    }

    void dragTool(const RoomToolPtr& tool, Vec3 from, Vec3 to, bool shift = false) const {
        tool->handlePress(makePointerEvent(from, shift));
        tool->handleDrag(makePointerEvent(to, shift));
        tool->handleRelease(makePointerEvent(to, shift));
    }

    void clickTool(const RoomToolPtr& tool, Vec3 point, bool shift = false) const {
        dragTool(tool, point, point, shift);
    }
    const Room& getRoom() const { return toolContext.getRoom(); }

    Document document;
    SceneBuilder builder;
    SceneIndex index;
    Camera camera;
    RoomToolContext toolContext{document, index, camera};
};

TEST(CellEdits, BoxesCoverPaintedCellsWithoutOverlap) {
    std::mt19937 random(7);
    Room room;
    std::set<std::array<int, 3>> cells;
    for (int edit = 0; edit < 300; ++edit) {
        const auto randomCell = [&random](int limit) {
            return Int3(random() % limit, random() % limit, random() % limit);
        };
        const Box box{randomCell(6), randomCell(3) + 1};
        const bool isAdd = random() % 3 != 0;
        (isAdd ? addCells : removeCells)(room, box);
        for (int index = 0; index < 512; ++index) {
            const Int3 cell{index % 8, index / 8 % 8, index / 64};
            if (box.contains(cell) && isAdd)
                cells.insert({cell.x, cell.y, cell.z});
            else if (box.contains(cell))
                cells.erase({cell.x, cell.y, cell.z});
            ASSERT_EQ(room.containsCell(cell), cells.contains({cell.x, cell.y, cell.z}));
        }
        ASSERT_EQ(countRoomCells(room), std::ssize(cells));
    }
}

TEST_F(RoomTools, FastStrokeIsContiguousAndOneUndoStep) {
    dragTool(makePaintTool(toolContext, PaintShape::Brush), {9, 0, 1}, {15, 0, 7});
    EXPECT_EQ(countRoomCells(getRoom()), 16 + 7);
    Room connected;
    connected.boxes = findConnectedCells(getRoom(), {7, 0, 3});
    EXPECT_EQ(countRoomCells(connected), 16 + 7);
    document.undo();
    EXPECT_EQ(countRoomCells(getRoom()), 16);
}

TEST_F(RoomTools, CancellingADragUndoesIt) {
    const RoomToolPtr tool = makePaintTool(toolContext, PaintShape::Rectangle);
    tool->handlePress(makePointerEvent({9, 0, 1}));
    tool->handleDrag(makePointerEvent({13, 0, 7}));
    EXPECT_EQ(getRoom().boxes, (std::vector{Box{{0, 0, 0}, {7, 1, 4}}}));
    tool->cancelDrag();
    EXPECT_EQ(countRoomCells(getRoom()), 16);
    EXPECT_TRUE(document.getUndoLabel().isEmpty());
}

TEST_F(RoomTools, FillClosesHoleOnActiveFloorOnly) {
    toolContext.floorY = 1;
    dragTool(makePaintTool(toolContext, PaintShape::Rectangle), {1, 4, 1}, {7, 4, 7});
    dragTool(makePaintTool(toolContext, PaintShape::Rectangle), {3, 4, 3}, {5, 4, 5}, true);
    EXPECT_EQ(countRoomCells(getRoom()), 28);
    clickTool(makePaintTool(toolContext, PaintShape::Fill), {3, 4, 3});
    EXPECT_EQ(countRoomCells(getRoom()), 32);
}

TEST_F(RoomTools, MovingWallMovesItsSocket) {
    clickTool(makeSocketTool(toolContext), {3, 2, 0});
    ASSERT_EQ(getRoom().sockets.size(), 1U);
    EXPECT_EQ(getRoom().sockets[0].face, Face::MinusZ);
    dragTool(makePushPullTool(toolContext), {5, 2, 0}, {5, 2, -4});
    EXPECT_EQ(getRoom().boxes, (std::vector{Box{{0, 0, -2}, {4, 1, 6}}}));
    EXPECT_EQ(getRoom().sockets.at(0).position, Int3(1, 0, -2));
    dragTool(makePushPullTool(toolContext), {5, 2, -4}, {5, 2, 2});
    EXPECT_EQ(getRoom().sockets.at(0).position, Int3(1, 0, 1));
    EXPECT_THAT(validateProject(document.getProject()), testing::IsEmpty());
}

TEST_F(RoomTools, TopViewPlacesSocketsOnEveryWallWithoutDuplicates) {
    camera.mode = CameraMode::Top;
    for (const Vec3 point : {Vec3(3, 0, 0.2), Vec3(3, 0, 7.8), Vec3(0.2, 0, 3), Vec3(7.8, 0, 3), Vec3(7.8, 0, 3)})
        clickTool(makeSocketTool(toolContext), point);
    std::vector<Face> faces;
    for (const Socket& socket : getRoom().sockets)
        faces.push_back(socket.face);
    EXPECT_THAT(faces, testing::ElementsAre(Face::MinusZ, Face::PlusZ, Face::MinusX, Face::PlusX));
}

TEST_F(RoomTools, FrontViewPaintsFullDepthAndPicksFacesAtEdges) {
    camera.mode = CameraMode::Front;
    clickTool(makePaintTool(toolContext, PaintShape::Brush), {1, 6, 0});
    EXPECT_TRUE(containsAllCells(getRoom(), {{0, 1, 0}, {1, 1, 4}}));
    for (const auto& [point, face] :
         {std::pair(Vec3(7.8, 2, 0), Face::PlusX), {{5, 3.8, 0}, Face::PlusY}, {{5, 0.2, 0}, Face::MinusY}})
        EXPECT_EQ(toolContext.pickFace(makePointerEvent(point)).value().face, face);
}

TEST_F(RoomTools, AnImportedMeshIsMovedByTheGizmo) {
    document.applyEdit("", toolContext.makeRoomEdit([](Room& edited) { edited.mesh = RoomMesh{{}, "missing.glb"}; }));
    toolContext.selectItems({{ItemKind::Mesh}});
    const Vec3 moveHandle = Gizmo{toolContext.getPivot(toolContext.getSelectedItems())}.getHandlePolyline(
        {GizmoHandle::Operation::Move, 2}, camera)[1];
    dragTool(makeSelectTool(toolContext), moveHandle, moveHandle + Vec3(0, 0, 1));
    EXPECT_EQ(getRoom().mesh->offset, Real3(0, 0, 1));
}

TEST_F(RoomTools, StairsRiseInDragDirection) {
    dragTool(makeStructureTool(toolContext, StructureKind::Stairs), {7, 0, 3}, {3, 0, 3});
    const Structure& stairs = getRoom().structures.at(0);
    EXPECT_EQ(stairs.riseDirection, Face::MinusX);
    EXPECT_EQ(stairs.position, Real3(1, 0, 1));
    EXPECT_EQ(stairs.size, Real3(3, 1, 1));
}

TEST_F(RoomTools, GizmoSnapsTranslationRotationAndScale) {
    clickTool(makePlacementTool(toolContext, true), {3, 0, 3});
    ASSERT_EQ(getRoom().props.at(0).position, Real3(1.5, 0, 1.5));
    const RoomToolPtr selectTool = makeSelectTool(toolContext);
    const auto getHandlePoint = [&](GizmoHandle handle, int point) {
        return Gizmo{toolContext.getPivot(toolContext.getSelectedItems())}.getHandlePolyline(handle, camera)[point];
    };
    const Vec3 moveHandle = getHandlePoint({GizmoHandle::Operation::Move, 0}, 1);
    dragTool(selectTool, moveHandle, moveHandle + Vec3(1.1, 0, 0));
    EXPECT_EQ(getRoom().props[0].position, Real3(2, 0, 1.5));
    dragTool(selectTool, getHandlePoint({GizmoHandle::Operation::Rotate, 1}, 4),
             getHandlePoint({GizmoHandle::Operation::Rotate, 1}, 13));
    EXPECT_EQ(getRoom().props[0].rotation.y, 90);
    const Vec3 scaleHandle = getHandlePoint({GizmoHandle::Operation::Scale, 1}, 0);
    dragTool(selectTool, scaleHandle, scaleHandle * Vec3(1, 1.5, 1));
    EXPECT_EQ(getRoom().props[0].scale, Real3(1, 1.5, 1));
}

TEST_F(RoomTools, BoxSelectionSkipsLockedAndHiddenItems) {
    camera.mode = CameraMode::Top;
    for (const float x : {1.F, 3.F, 5.F, 7.F})
        clickTool(makePlacementTool(toolContext, false), {x, 0, 3});
    document.applyEdit("", toolContext.makeRoomEdit([](Room& edited) {
        edited.spawnPoints.at(0).locked = edited.spawnPoints.at(1).hidden = true;
    }));
    toolContext.selectItems({});
    dragTool(makeSelectTool(toolContext), {-3, 0, -3}, {11, 0, 11});
    EXPECT_EQ(toolContext.getSelectedItems(), (ItemRefs{{ItemKind::Spawn, 2}, {ItemKind::Spawn, 3}}));
}

TEST_F(RoomTools, PasteIntoAnotherProjectCopiesTableAndSnapsSocketToWall) {
    clickTool(makePlacementTool(toolContext, false), {3, 0, 3});
    clickTool(makeSocketTool(toolContext), {7, 2, 0});
    Project target;
    target.rooms.emplace_back(makeBoxRoom("closet", {2, 1, 2}, {}));
    EXPECT_EQ(
        deserializeRoomItems(target, 0, document.getDirectory(), serializeRoomItems(document, listAllItems(getRoom())))
            .size(),
        2U);
    EXPECT_EQ(target.rooms.size(), 1U);
    EXPECT_EQ(findIndexById(target.tables, "encounter"), 0);
    EXPECT_TRUE(isSocketOnOuterWall(*target.rooms[0], target.rooms[0]->sockets.at(0)));
}

TEST_F(RoomTools, DeletedUidIsNotReused) {
    clickTool(makePlacementTool(toolContext, false), {3, 0, 3});
    const int firstUid = getRoom().spawnPoints.at(0).uid;
    document.applyEdit(
        "", toolContext.makeRoomEdit([this](Room& edited) { removeItems(edited, toolContext.getSelectedItems()); }));
    clickTool(makePlacementTool(toolContext, false), {3, 0, 3});
    EXPECT_GT(getRoom().spawnPoints.at(0).uid, firstUid);
}

} // namespace
} // namespace warren
