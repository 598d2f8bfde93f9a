#pragma once

#include "core/tilemap/collision_grid.h"
#include "core/tilemap/composition/tile_level.h"
#include "editor/widgets/pan_zoom_canvas.h"

namespace warren {

/// 2D view of tile maps, their objects and door markers. The canvas unit is the map pixel.
class TileView : public PanZoomCanvas {
public:
    struct DoorMarker {
        MapDoor opening;
        SocketDirection direction = SocketDirection::Both;
        QColor colour;
        QString label;
    };

    TileView();

    void setLevel(std::shared_ptr<const TileLevel> level, std::vector<DoorMarker> doors = {});
    void showMessage(const QString& message);
    /// Selects the floor to draw in a multi-floor level.
    void setFloor(int floor);
    const std::shared_ptr<const TileLevel>& getLevel() const { return level_; }

private:
    void paintEvent(QPaintEvent* event) override;
    QPointF toScreen(Real2 point) const { return getTransform().toPixel(toQPoint(point)); }
    QRectF toScreenRect(Int2 tile, Int2 tileCount) const;
    bool isPartVisible(const TileLevelPart& part) const;
    void paintObjects(QPainter& painter, const TileLevelPart& part) const;
    void paintDoor(QPainter& painter, const DoorMarker& door) const;

    std::shared_ptr<const TileLevel> level_;
    std::vector<DoorMarker> doors_;
    QString message_;
    int floor_ = 0;
};

} // namespace warren
