#include "editor/workspaces/level/level_editor_view.h"

#include "core/generation/pins.h"
#include "core/model/recipe.h"
#include "core/model/room.h"
#include "editor/framework/document.h"
#include "editor/framework/preview_model.h"
#include "editor/widgets/string_conversion.h"

#include <utility>

namespace warren {

LevelEditorView::LevelEditorView(const EditorContext& context, QWidget& scope) : LevelView(context) {
    roomSelection_.emplace(*this, scope, [this] {
        if (roomSelection_ && isVisible())
            updateDecorations();
    });
}

void LevelEditorView::handleLevelChanged() {
    hoveredRoom_ = -1;
    floorHeights_ = getLevel() ? findFloorHeights(*getLevel()) : std::vector<int>();
    cutawayFloor = std::min(cutawayFloor, static_cast<int>(floorHeights_.size()) - 1);
    const bool canHavePins = getLevel() && !getPreview().getFailure() && !getLevel()->isTerrainOnly();
    pinnedRooms_ = canHavePins ? findPinnedRooms(*getLevel()) : std::vector<int>();
    terrainTools_.handleLevelChanged();
    onLevelChanged();
    roomSelection_->syncWithPreview();
}

void LevelEditorView::updateDecorations() {
    SceneFilter filter;
    LevelAnnotations annotations;
    if (getLevel()) {
        filter.showCeilings = showCeilings;
        filter.visibleRoomCount = replayStep && getLevel()->tileMap ? 0 : replayStep.value_or(filter.visibleRoomCount);
        if (cutawayFloor >= 0) {
            const float cellHeight = static_cast<float>(getLevel()->project->cellSize.y);
            const int floorY = floorHeights_[cutawayFloor];
            const bool isTopFloor = cutawayFloor + 1 >= std::ssize(floorHeights_);
            const float floorSpacing = isTopFloor ? 1e6F : (floorHeights_[cutawayFloor + 1] - floorY) * cellHeight;
            filter.clipHeight = floorY * cellHeight + 0.85F * std::min(std::max(cellHeight, 3.F), floorSpacing);
            filter.dimBelowHeight = floorY * cellHeight - 0.25F;
        }
        annotations = annotateLevel(*getLevel(), annotationOptions, filter);
        clipFrontWall(filter, annotations.overlay);
        drawFailureBounds(annotations.overlay, *getLevel(), getPreview().getFailure());
        const auto tintRooms = [&](const auto& rooms, Vec4 colour, const QString& legendText) {
            if (rooms.empty())
                return;
            annotations.roomTints.resize(getLevel()->layout.rooms.size(), Vec4(0));
            for (const int room : rooms)
                if (room < std::ssize(annotations.roomTints))
                    annotations.roomTints[room] = replaceAlpha(colour, 0.6F);
            annotations.legend.push_back({colour, legendText});
        };
        tintRooms(pinnedRooms_, levelColours::pinned, Tr::tr("Pinned"));
        tintRooms(roomSelection_->getRooms(), levelColours::selected, Tr::tr("Selected"));
        terrainTools_.applyDecorations(filter, annotations.overlay);
        if (replayStep && getLevel()->tileMap)
            drawCarveSteps(*getLevel(), *replayStep, annotations.overlay);
        else if (replayStep)
            tintRooms(std::array{*replayStep - 1}, Vec4(1), Tr::tr("Just placed"));
    }
    filter.roomTints = std::move(annotations.roomTints);
    baseOverlay_ = std::move(annotations.overlay);
    getViewport().setFilter(std::move(filter));
    getViewport().setHudImage(Qt::AlignLeft | Qt::AlignBottom, renderLegendImage(annotations.legend));
    updateOverlay();
}

void LevelEditorView::updateOverlay() {
    onDecorationsUpdated();
    Overlay overlay = baseOverlay_;
    if (hoveredRoom_ >= 0) {
        const Aabb3f bounds = Aabb3f::fromCells(getLevel()->getBounds(hoveredRoom_), getLevel()->getCellSize());
        overlay.onTop.addBoxEdges(bounds, Vec4(1, 1, 1, 0.7F));
        overlay.labels.push_back(
            {{bounds.getCentre().x, bounds.max.y, bounds.getCentre().z}, getLevel()->getPrefab(hoveredRoom_).id});
    }
    getViewport().setOverlay(std::move(overlay));
}

void LevelEditorView::frameSelection() {
    Aabb3f bounds;
    for (const int room : roomSelection_->getRooms())
        bounds.expand(Aabb3f::fromCells(getLevel()->getBounds(room), getLevel()->getCellSize()));
    if (bounds.isEmpty())
        return frameAll();
    Camera camera = getViewport().getCamera();
    camera.frameBounds(bounds);
    getViewport().setCamera(camera);
}

void LevelEditorView::setHoveredRoom(int room) {
    if (std::exchange(hoveredRoom_, room) == room)
        return;
    updateOverlay();
    if (room >= 0 && getLevel()->getRecipe().hasCapability(capability::PrefabPlacement))
        Q_EMIT getDocument().messagePosted(
            Tr::tr("Click to open its prefab. Shift+click to select it. Right-click to pin, swap or re-roll it."));
    else if (room >= 0 && getLevel()->tileMap)
        Q_EMIT getDocument().messagePosted(Tr::tr("Shift+click to select it. Right-click to pin it."));
}

void LevelEditorView::handleMove(const PointerEvent& pointer) {
    terrainTools_.handleMove(pointer);
    setHoveredRoom(terrainTools_.hasActiveForce() ? -1 : pickRoom(pointer));
}

void LevelEditorView::handleClick(const PointerEvent& pointer) {
    const int room = pickRoom(pointer);
    if (pointer.button == PointerButton::Right) {
        if (room >= 0 && !roomSelection_->getRooms().contains(room))
            roomSelection_->setRooms({room});
        getViewport().showContextMenu(pointer.pixel, [this](QMenu& menu) { roomSelection_->populateMenu(menu); });
    } else if (pointer.button == PointerButton::Left && !pointer.alt) {
        if (room < 0)
            roomSelection_->setRooms({});
        else if (pointer.shift || pointer.control)
            roomSelection_->toggleRoom(room);
        else
            revealPrefab(getDocument(), *getLevel(), room);
    }
}

} // namespace warren
