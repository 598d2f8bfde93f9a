#pragma once

#include "core/scene/scene_builder.h"
#include "core/scene/wall_culler.h"
#include "editor/framework/workspace.h"
#include "editor/viewport/viewport.h"
#include "editor/workspaces/room/room_tool.h"

namespace warren {

/// 3D view of the current room. Forwards mouse input to the active tool, and accepts drops from the library.
class RoomView : public Panel, private ViewportInputHandler {
public:
    explicit RoomView(const EditorContext& context);
    ~RoomView() override;

    Viewport& getViewport() const { return *viewport_; }
    RoomToolContext& getToolContext() { return toolContext_; }
    bool hasRoom() const { return getDocument().getCurrentRoomIndex() >= 0; }

    void setTool(RoomToolPtr tool, const QString& hint);
    /// If true, the cutaway is enabled for every tool.
    void setForceCutaway(bool cutaway);
    void setCullNearWalls(bool enabled);
    void setTheme(int theme);
    /// Call after changing the settings in getToolContext().
    void applyToolSettings();
    void frameSelection();

    bool isIdle() const override { return viewport_->isUpToDate(); }

    /// Called when the current room changes, and on Escape with no drag to cancel, respectively.
    std::function<void()> onRoomChanged = [] {};
    std::function<void()> onEscape = [] {};

private:
    void showEvent(QShowEvent* /*event*/) override { rebuildScene(); }
    void rebuildScene();
    void updateOverlay();

    bool shouldOrbitOnLeftDrag() const override { return false; }
    void handlePress(const PointerEvent& pointer) override;
    void handleMove(const PointerEvent& pointer) override;
    void handleRelease(const PointerEvent& pointer) override;
    void handleClick(const PointerEvent& pointer) override;
    void handleLeave() override;
    void handleEscape() override;
    bool handleDragOver(const QMimeData& mimeData, const PointerEvent& pointer) override;
    void handleDrop(const QMimeData& mimeData, const PointerEvent& pointer) override;

    Viewport* viewport_;
    RoomToolContext toolContext_;
    SceneBuilder sceneBuilder_;
    WallCuller wallCuller_;
    RoomToolPtr tool_;
    std::optional<PointerEvent> pointer_;
    /// The room id and cell size for which the camera and the active floor were initialised.
    std::optional<std::pair<std::string, Real3>> displayedRoom_;
    int theme_ = 0;
    bool forceCutaway_ = false;
    bool isPressed_ = false;
};

} // namespace warren
