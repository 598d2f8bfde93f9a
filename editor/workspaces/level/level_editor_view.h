#pragma once

#include "editor/workspaces/level/level_annotations.h"
#include "editor/workspaces/level/level_view.h"
#include "editor/workspaces/level/room_selection.h"
#include "editor/workspaces/level/terrain_tools.h"

namespace warren {

/// The Level workspace's 3D view, with cutaway, annotations, replay and room selection.
class LevelEditorView : public LevelView {
public:
    LevelEditorView(const EditorContext& context, QWidget& scope);

    RoomSelection& getRoomSelection() { return *roomSelection_; }
    TerrainTools& getTerrainTools() { return terrainTools_; }
    bool isIdle() const override { return LevelView::isIdle() && !terrainTools_.isBusy(); }
    const std::vector<int>& getFloorHeights() const { return floorHeights_; }
    void frameSelection();
    /// Call after changing any of the public members below.
    void updateDecorations() override;

    AnnotationOptions annotationOptions;
    /// Index into getFloorHeights() above which the level is clipped, or -1 for no clipping.
    int cutawayFloor = -1;
    bool showCeilings = false;
    /// During a replay, the number of rooms or carve steps to display.
    std::optional<int> replayStep;
    /// Called for each new level, before updateDecorations().
    std::function<void()> onLevelChanged = [] {};
    /// Called when the cutaway or the selection may have changed.
    std::function<void()> onDecorationsUpdated = [] {};

private:
    void handleLevelChanged() override;
    void updateOverlay();
    bool shouldOrbitOnLeftDrag() const override { return !terrainTools_.hasActiveForce(); }
    void handlePress(const PointerEvent& pointer) override { terrainTools_.handlePress(pointer); }
    void handleRelease(const PointerEvent& /*pointer*/) override { terrainTools_.endDrag(true); }
    void handleMove(const PointerEvent& pointer) override;
    void handleClick(const PointerEvent& pointer) override;
    void handleLeave() override { setHoveredRoom(-1); }
    void handleEscape() override {
        terrainTools_.endDrag(false);
        roomSelection_->setRooms({});
    }
    void setHoveredRoom(int room);

    std::optional<RoomSelection> roomSelection_;
    TerrainTools terrainTools_{*this, [this] { updateDecorations(); }};
    std::vector<int> floorHeights_;
    std::vector<int> pinnedRooms_;
    Overlay baseOverlay_;
    int hoveredRoom_ = -1;
};

} // namespace warren
