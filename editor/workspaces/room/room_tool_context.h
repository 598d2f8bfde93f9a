#pragma once

#include "core/editing/room_items.h"
#include "core/scene/scene_index.h"
#include "core/scene/view/camera.h"
#include "core/scene/view/overlay.h"
#include "editor/framework/document.h"

#include <map>

namespace warren {

/// A boundary face of a room: the adjacent cell is outside the room.
struct CellFace {
    Int3 cell{0};
    Face face = Face::MinusY;
    Vec3 point{0};
};

/// Position and orientation of an item on a floor or wall.
struct SurfacePlacement {
    /// In cells.
    Real3 position{0};
    /// In degrees, facing away from the wall. Unset on a floor.
    std::optional<double> yaw;
};

/// Bounds in metres of the socket's opening over its entire slide range.
Aabb3f getSweptOpeningBounds(const Socket& socket, Real3 cellSize);

/// State shared by the room tools: the current room, the tool settings and picking queries.
struct RoomToolContext {
    Document& document;
    /// Index of the room's rendered scene.
    const SceneIndex& sceneIndex;
    const Camera& camera;

    /// The active floor's bottom y and its painted height, in cells.
    int floorY = 0;
    int floorHeight = 1;
    bool cutaway = false;
    /// Hides the walls between the camera and the room's interior.
    bool cullNearWalls = true;
    /// In cells.
    double gridStep = 0.25;
    bool snapping = true;
    std::string socketType = "door";
    std::string spawnTableId;
    std::string pieceId = "crate";

    const Room& getRoom() const { return *document.getProject().rooms[document.getCurrentRoomIndex()]; }
    Real3 getCellSize() const { return document.getProject().cellSize; }
    Aabb3f toMetres(const Box& cells) const { return Aabb3f::fromCells(cells, getCellSize()); }
    /// Wraps `change` as a project change that edits the current room.
    ProjectEdit makeRoomEdit(const std::function<void(Room&)>& change) const;
    bool editRoom(const QString& label, const std::function<void(Room&)>& change) const {
        return document.applyEdit(label, makeRoomEdit(change));
    }
    ItemRefs getSelectedItems() const { return toItemRefs(document.getSelection(), document.getCurrentRoomIndex()); }
    /// The selected items that are not locked.
    ItemRefs getMovableItems() const;
    void selectItems(const ItemRefs& items) const {
        document.setSelection(toItemPaths(items, document.getCurrentRoomIndex()));
    }
    /// Adds the items of `source` as one undo step, and selects them.
    void addItems(const QString& label, const Room& source) const;

    /// Ctrl inverts snapping.
    bool shouldSnap(const PointerEvent& pointer) const { return snapping != pointer.control; }
    double getSnapStep(const PointerEvent& pointer) const { return shouldSnap(pointer) ? gridStep : 0; }
    SceneFilter makeFilter() const;

    /// In cells, on the active floor's plane or, in the front and side views, on the room's near side.
    std::optional<Real3> pickPlanePoint(const PointerEvent& pointer) const;
    /// The wall or floor under `pointer`. A margin along an edge-on or culled wall counts as that wall.
    std::optional<CellFace> pickFace(const PointerEvent& pointer) const;
    /// As pickFace(), but with Shift it returns the ceiling above that face.
    std::optional<CellFace> pickFaceOrCeiling(const PointerEvent& pointer) const;
    /// If `allowWalls` is false, a hit on a wall is projected to the floor below it.
    std::optional<SurfacePlacement> pickPlacement(const PointerEvent& pointer, bool allowWalls) const;
    /// Ignores hidden and locked items.
    std::optional<ItemRef> pickItem(const PointerEvent& pointer) const;
    std::map<ItemRef, Aabb3f> getBoundsByItem(const ItemRefs& items) const;
    Aabb3f getBounds(ItemRef item) const { return getBounds(ItemRefs{item}); }
    Aabb3f getBounds(const ItemRefs& items) const;
    /// In metres: the position of a single prop or spawn point, or else the bottom centre of the items' bounds.
    Vec3 getPivot(const ItemRefs& items) const;
};

/// The tool-independent overlay: the grid, the sockets coloured by type, and the selection bounds.
Overlay buildRoomOverlay(const RoomToolContext& context);

} // namespace warren
