#pragma once

#include "editor/framework/background_job.h"
#include "editor/framework/preview_model.h"
#include "editor/panels/map/map_painter.h"

namespace warren {

/// Floor plan of the preview's level. A double click on the background fits the level in the view.
class LevelMapView : public PanZoomCanvas {
public:
    explicit LevelMapView(PreviewModel& preview);

    /// `floor` is a height in cells.
    void setFloorAndSelection(std::optional<int> floor, const std::set<int>& selectedRooms);
    /// The pixel at which the room's centre is drawn.
    QPoint getRoomPixel(int room) const;

    /// Receives the room index, or -1, and whether Ctrl or Shift was pressed.
    std::function<void(int, bool)> onRoomClicked = [](int, bool) {};
    std::function<void(int)> onRoomOpened = [](int) {};

    QSize sizeHint() const override { return {300, 300}; }

private:
    void paintEvent(QPaintEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void handleViewChanged() override;
    void handleClick(const QMouseEvent& event) override;
    QString getToolTipAt(QPointF pixel) const override;
    MapViewState getViewState() const { return {getTransform(), devicePixelRatioF(), floor_, selectedRooms_}; }
    int findRoomAt(QPointF pixel) const { return mapPainter_ ? mapPainter_->findRoomAt(getViewState(), pixel) : -1; }

    PreviewModel& preview_;
    std::shared_ptr<const MapPainter> mapPainter_;
    std::optional<int> floor_;
    std::set<int> selectedRooms_;
    /// The last rendered image and its area in metres. It is scaled to the current view until the next is ready.
    QImage image_;
    QRectF imageBounds_;
    BackgroundJob job_{BackgroundJob::StalePolicy::Deliver};
};

} // namespace warren
