#include "editor/workspaces/room/room_view.h"

#include "core/model/side_view.h"
#include "editor/framework/action_registry.h"
#include "editor/framework/preview_model.h"
#include "editor/workspaces/workspace_utilities.h"

#include <QMimeData>

#include <utility>

namespace warren {

RoomView::RoomView(const EditorContext& context)
    : Panel(context), viewport_(new Viewport),
      toolContext_{context.document, viewport_->getSceneIndex(), viewport_->getCamera()},
      tool_(makeSelectTool(toolContext_)) {
    stackVertically(this, {viewport_});
    viewport_->setObjectName("room.viewport");
    viewport_->setInputHandler(this);
    connect(&getDocument(), &Document::projectReplaced, this, [this] { displayedRoom_.reset(); });
    connect(&getDocument(), &Document::changed, this, &RoomView::rebuildScene);
    connect(&getDocument(), &Document::revealRequested, this, [this] {
        if (hasRoom() && isVisible() && !toolContext_.getSelectedItems().empty())
            frameSelection();
    });
    connect(&getPreview(), &PreviewModel::assetsChanged, this, &RoomView::rebuildScene);
    connect(&getDocument(), &Document::selectionChanged, this, [this] {
        if (hasRoom() && displayedRoom_ && displayedRoom_->first == toolContext_.getRoom().id)
            updateOverlay();
        else
            rebuildScene();
    });
    connect(viewport_, &Viewport::cameraMoved, this, [this] {
        pointer_.reset();
        applyToolSettings();
    });
}

RoomView::~RoomView() {
    disconnect(&getDocument(), nullptr, this, nullptr);
    viewport_->setInputHandler(nullptr);
}

void RoomView::rebuildScene() {
    if (!isVisible() || !hasRoom())
        return;
    const Project& project = getDocument().getProject();
    const int theme = std::min(theme_, static_cast<int>(project.themes.size()) - 1);
    Scene scene =
        sceneBuilder_.buildPrefabScene(project, getDocument().getCurrentRoomIndex(), theme, *getPreview().getAssets());
    if (toolContext_.cullNearWalls)
        wallCuller_.cullOuterFaces(scene, toolContext_.getRoom(), project.cellSize);
    viewport_->setScene(std::make_shared<Scene>(std::move(scene)));
    if (const std::pair current(toolContext_.getRoom().id, project.cellSize);
        std::exchange(displayedRoom_, current) != current) {
        isPressed_ = false;
        tool_->cancelDrag();
        toolContext_.floorY = toolContext_.getRoom().getBounds().position.y;
        toolContext_.floorHeight = static_cast<int>(std::clamp(std::ceil(2.5 / project.cellSize.y), 1.0, 64.0));
        viewport_->setSideView(isSideView(project));
        frameSelection();
        onRoomChanged();
    }
    applyToolSettings();
}

void RoomView::applyToolSettings() {
    toolContext_.cutaway = forceCutaway_ || (tool_->needsCutaway() && !toolContext_.camera.isFrontOrSide());
    if (hasRoom())
        viewport_->setFilter(toolContext_.makeFilter());
    updateOverlay();
}

void RoomView::updateOverlay() {
    if (!isVisible() || !hasRoom())
        return;
    Overlay overlay = buildRoomOverlay(toolContext_);
    tool_->drawOverlay(overlay, pointer_);
    viewport_->setOverlay(std::move(overlay));
}

void RoomView::setTool(RoomToolPtr tool, const QString& hint) {
    isPressed_ = false;
    tool_->cancelDrag();
    tool_ = std::move(tool);
    viewport_->setHudImage(Qt::AlignBottom, renderLabelImage(hint, makeRgbColour(0xb4bcc9)));
    applyToolSettings();
}

void RoomView::setForceCutaway(bool cutaway) {
    forceCutaway_ = cutaway;
    applyToolSettings();
}

void RoomView::setCullNearWalls(bool enabled) {
    toolContext_.cullNearWalls = enabled;
    rebuildScene();
}

void RoomView::setTheme(int theme) {
    theme_ = theme;
    rebuildScene();
}

void RoomView::frameSelection() {
    if (!hasRoom())
        return;
    Aabb3f bounds = toolContext_.getBounds(toolContext_.getSelectedItems());
    if (bounds.isEmpty())
        bounds = toolContext_.toMetres(toolContext_.getRoom().getBounds());
    // Adds a margin to paint in.
    const Vec3 margin = glm::max(Vec3(1, 0, 1), (Vec3(10, 0, 10) - bounds.getSize()) / 2.F);
    viewport_->frameBounds(bounds.getExpanded(margin));
}

void RoomView::handlePress(const PointerEvent& pointer) {
    pointer_ = pointer;
    isPressed_ = hasRoom();
    if (isPressed_)
        tool_->handlePress(pointer);
    updateOverlay();
}

void RoomView::handleMove(const PointerEvent& pointer) {
    pointer_ = pointer;
    // An undo or another edit has ended the tool's gesture.
    if (isPressed_ && tool_->wasInterrupted())
        handleEscape();
    if (isPressed_ && hasRoom())
        tool_->handleDrag(pointer);
    updateOverlay();
}

void RoomView::handleRelease(const PointerEvent& pointer) {
    if (std::exchange(isPressed_, false) && hasRoom())
        tool_->handleRelease(pointer);
    updateOverlay();
}

void RoomView::handleClick(const PointerEvent& pointer) {
    if (pointer.button != PointerButton::Right || !hasRoom())
        return;
    if (const auto item = toolContext_.pickItem(pointer);
        item && !std::ranges::contains(toolContext_.getSelectedItems(), *item))
        toolContext_.selectItems({*item});
    const QStringList actionIds =
        toolContext_.getSelectedItems().empty()
            ? QStringList{"edit.paste", "edit.select_all", "", "room.show_all", "room.unlock_all", "", "room.frame"}
            : QStringList{"edit.cut",  "edit.copy", "edit.paste", "edit.duplicate", "edit.delete", "", "room.turn",
                          "room.hide", "room.lock", "",           "room.frame"};
    viewport_->showContextMenu(pointer.pixel, [&](QMenu& menu) {
        for (const QString& id : actionIds)
            id.isEmpty() ? void(menu.addSeparator()) : menu.addAction(getContext().actions.findAction(id));
    });
}

void RoomView::handleLeave() {
    pointer_.reset();
    updateOverlay();
}

void RoomView::handleEscape() {
    if (std::exchange(isPressed_, false))
        tool_->cancelDrag();
    else
        onEscape();
    updateOverlay();
}

bool RoomView::handleDragOver(const QMimeData& mimeData, const PointerEvent& pointer) {
    const bool isPiece = mimeData.hasFormat(pieceMimeType);
    if (!hasRoom() || (!isPiece && !mimeData.hasFormat(tableMimeType)))
        return false;
    Overlay overlay = buildRoomOverlay(toolContext_);
    drawPlacementPreview(overlay, toolContext_, pointer,
                         mimeData.data(isPiece ? pieceMimeType : tableMimeType).toStdString(), isPiece);
    viewport_->setOverlay(std::move(overlay));
    return true;
}

void RoomView::handleDrop(const QMimeData& mimeData, const PointerEvent& pointer) {
    if (mimeData.hasFormat(pieceMimeType))
        placeProp(toolContext_, pointer, mimeData.data(pieceMimeType).toStdString());
    else
        placeSpawnPoint(toolContext_, pointer, mimeData.data(tableMimeType).toStdString());
    // Switches to the select tool, so that the new item can be moved immediately.
    getContext().actions.findAction("room.select")->trigger();
    viewport_->setFocus();
}

} // namespace warren
