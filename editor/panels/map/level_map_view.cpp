#include "editor/panels/map/level_map_view.h"

#include "core/generation/prefabs/doorways.h"
#include "core/model/room.h"
#include "editor/widgets/string_conversion.h"
#include "editor/widgets/style.h"

#include <QMouseEvent>
#include <QPainter>

namespace warren {

LevelMapView::LevelMapView(PreviewModel& preview) : PanZoomCanvas(1e-4, 200, MapPainter::margin), preview_(preview) {
    setObjectName("level.map_view");
    setMinimumSize(160, 120);
    connect(&preview, &PreviewModel::levelUpdated, this, &LevelMapView::handleViewChanged);
}

void LevelMapView::setFloorAndSelection(std::optional<int> floor, const std::set<int>& selectedRooms) {
    if (floor == floor_ && selectedRooms == selectedRooms_)
        return;
    floor_ = floor;
    selectedRooms_ = selectedRooms;
    handleViewChanged();
}

QPoint LevelMapView::getRoomPixel(int room) const {
    return getTransform()
        .toPixel(mapPainter_->projectToMap(findFreeRoomPosition(mapPainter_->getLevel(), room)))
        .toPoint();
}

void LevelMapView::handleViewChanged() {
    if (!isVisible())
        return;
    update();
    job_.start([this, mapPainter = mapPainter_, level = preview_.getLevel(), viewState = getViewState(),
                autoFrame = isAutoFramed()](const JobControl& control) mutable {
        if (!mapPainter || &mapPainter->getLevel() != level.get())
            mapPainter = level ? std::make_shared<const MapPainter>(level) : nullptr;
        if (mapPainter && autoFrame)
            static_cast<CanvasTransform&>(viewState) = mapPainter->makeFittedView(viewState.size);
        const QImage image = mapPainter ? mapPainter->renderImage(viewState) : QImage();
        control.runOnUiThread([this, mapPainter, image, imageBounds = viewState.getVisibleRect()] {
            std::tie(mapPainter_, image_, imageBounds_) = std::tie(mapPainter, image, imageBounds);
            setContentBounds(mapPainter ? mapPainter->getBounds() : QRectF());
        });
    });
}

QString LevelMapView::getToolTipAt(QPointF pixel) const {
    const int room = findRoomAt(pixel);
    return room < 0 ? QString() : escapeAsRichText(toQString(mapPainter_->getLevel().getPrefab(room).id));
}

void LevelMapView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), colours::canvas);
    painter.drawImage(getTransform().toPixelRect(imageBounds_), image_);

    int left = 10;
    for (const auto& [colour, text] :
         {std::pair(colours::accent, Tr::tr("Main path")), std::pair(colours::muted, Tr::tr("Side rooms"))}) {
        painter.fillRect(left, height() - 17, 8, 8, colour);
        painter.setPen(colours::muted);
        painter.drawText(left + 13, height() - 9, text);
        left += 26 + fontMetrics().horizontalAdvance(text);
    }
}

void LevelMapView::handleClick(const QMouseEvent& event) {
    const bool additive = event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::ShiftModifier);
    if (event.button() == Qt::LeftButton)
        onRoomClicked(findRoomAt(event.position()), additive);
}

void LevelMapView::mouseDoubleClickEvent(QMouseEvent* event) {
    const int room = findRoomAt(event->position());
    room >= 0 ? onRoomOpened(room) : frameAll();
}

} // namespace warren
