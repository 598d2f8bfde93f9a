#include "editor/workspaces/level/level_view.h"

#include "core/model/collections.h"
#include "core/model/room.h"
#include "core/model/side_view.h"
#include "editor/framework/document.h"
#include "editor/framework/preview_model.h"
#include "editor/workspaces/level/level_annotations.h"
#include "editor/workspaces/workspace_utilities.h"

#include <utility>

namespace warren {

LevelView::LevelView(const EditorContext& context, QWidget* parent) : Panel(context, parent), viewport_(new Viewport) {
    stackVertically(this, {viewport_});
    viewport_->setInputHandler(this);
    throttleTimer_.setSingleShot(true);
    connect(&throttleTimer_, &QTimer::timeout, this, &LevelView::syncWithPreview);
    connect(&getPreview(), &PreviewModel::levelUpdated, this, [this] {
        // Throttles updates during a drag if frames are slow, so that the drag does not stutter.
        const int frameMilliseconds = static_cast<int>(viewport_->getFrameStats().frameTimeMs);
        if (!getDocument().isInGesture() || frameMilliseconds < 8)
            syncWithPreview();
        else if (!throttleTimer_.isActive())
            throttleTimer_.start(4 * frameMilliseconds);
    });
    connect(&getDocument(), &Document::projectReplaced, this, [this] { needsReframe_ = true; });
    connect(&getDocument(), &Document::selectionChanged, this, [this] {
        if (isVisible())
            updateDecorations();
    });
}

void LevelView::syncWithPreview() {
    throttleTimer_.stop();
    if (!isVisible())
        return;
    const auto previous = std::exchange(level_, getPreview().getLevel());
    viewport_->setScene(getPreview().getScene());
    // A search that failed before its first room does not determine the projection.
    if (level_ && (level_->terrain || !level_->layout.rooms.empty()) &&
        isSideView(*level_) != viewport_->isSideView()) {
        viewport_->setSideView(!viewport_->isSideView());
        needsReframe_ = true;
    }
    // A manually positioned camera is preserved across edits, but a different level could be outside its view.
    const bool isDifferentLevel =
        !previous || !level_ || previous->seed != level_->seed || previous->request.recipe != level_->request.recipe;
    if (std::exchange(needsReframe_, getPreview().isBusy() && needsReframe_) || isDifferentLevel ||
        viewport_->isFramed())
        frameAll();

    QImage message;
    const int messageWidth = std::clamp(width() - 40, 160, 560);
    if (getDocument().getProject().rooms.empty() && !level_)
        message = renderLabelImage(Tr::tr("Paint a room and give it sockets, and the level appears here."),
                                   makeRgbColour(0x969eac), messageWidth);
    else if (getPreview().getFailure())
        message = renderLabelImage(toQString(getPreview().getFailure()->diagnostic.message), levelColours::failure,
                                   messageWidth);
    const bool isSceneEmpty = viewport_->getSceneIndex().getRooms().empty();
    viewport_->setHudImage(Qt::AlignCenter, isSceneEmpty ? message : QImage());
    viewport_->setHudImage(Qt::AlignTop, isSceneEmpty ? QImage() : message);
    handleLevelChanged();
}

void LevelView::updateDecorations() {
    SceneFilter filter;
    Overlay overlay;
    if (level_) {
        const Selection& selection = getDocument().getSelection();
        const int prefab = !selection.empty() && selection.front().startsWith(PropertyPath{} / collections::rooms)
                               ? getDocument().getCurrentRoomIndex()
                               : -1;
        for (const PlacedRoom& room : level_->layout.rooms)
            filter.roomTints.push_back(replaceAlpha(levelColours::selected, room.prefab == prefab ? 0.35F : 0));
        clipFrontWall(filter, overlay);
        drawFailureBounds(overlay, *level_, getPreview().getFailure());
    }
    viewport_->setFilter(std::move(filter));
    viewport_->setOverlay(std::move(overlay));
}

void LevelView::clipFrontWall(SceneFilter& filter, Overlay& overlay) const {
    if (!viewport_->isSideView() || level_->layout.rooms.empty() || level_->getPrefab(0).map ||
        level_->getPrefab(0).mesh)
        return;
    filter.clipDepth = static_cast<float>((level_->getBounds(0).position.z + 0.75) * level_->project->cellSize.z);
    drawRoomOutlines(overlay, *level_, filter);
}

void LevelView::handleClick(const PointerEvent& pointer) {
    if (pointer.button == PointerButton::Left && !pointer.alt && level_)
        revealPrefab(getDocument(), *level_, pickRoom(pointer));
}

void LevelView::frameAll() {
    std::vector<Aabb3f> boxes;
    for (const SceneIndex::RoomEntry& room : viewport_->getSceneIndex().getRooms())
        boxes.push_back(room.bounds);
    // Adds a margin, so that the error message does not cover the failure bounds.
    if (level_ && getPreview().getFailure() && getPreview().getFailure()->failureBounds && !boxes.empty())
        boxes.push_back(Aabb3f::fromCells(*getPreview().getFailure()->failureBounds, level_->getCellSize())
                            .getExpanded(glm::length(viewport_->getSceneIndex().getBounds().getSize()) / 10));
    viewport_->frameBounds(std::move(boxes));
}

int LevelView::pickRoom(const PointerEvent& pointer) const {
    const SceneIndex& sceneIndex = viewport_->getSceneIndex();
    const auto hit = sceneIndex.castRay(pointer.getRay(), viewport_->getFilter());
    const Instance* instance = hit && level_ ? &sceneIndex.getScene().instances[hit->instance] : nullptr;
    return instance && !isTerrainKind(instance->kind) ? instance->room : -1;
}

void revealPrefab(Document& document, const Level& level, int room) {
    if (room < 0 || room >= std::ssize(level.layout.rooms))
        return;
    if (const int prefab = findIndexById(document.getProject().rooms, level.getPrefab(room).id); prefab >= 0)
        document.revealPath(PropertyPath{} / collections::rooms / prefab);
}

} // namespace warren
