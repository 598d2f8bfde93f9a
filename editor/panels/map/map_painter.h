#pragma once

#include "core/formats/floor_plan/floor_plan.h"
#include "editor/widgets/pan_zoom_canvas.h"

#include <QImage>
#include <QPainterPath>

#include <set>

namespace warren {

/// View transform, floor filter and selection of a map. The canvas unit is the metre.
struct MapViewState : CanvasTransform {
    double pixelRatio = 1;
    /// Height in cells; rooms that do not span it are dimmed. If unset, all floors are drawn, higher ones lighter.
    std::optional<int> floor;
    std::set<int> selectedRooms;
};

/// Renders a level's floor plan: top-down, or side-on if its rooms share a vertical plane. Usable on any thread.
class MapPainter {
public:
    /// In pixels, around a fitted level.
    static constexpr int margin = 20;

    explicit MapPainter(std::shared_ptr<const Level> level);

    const Level& getLevel() const { return *level_; }
    QPointF projectToMap(Real3 metres) const { return toQPoint(plan_.projectPoint(metres)); }
    QRectF getBounds() const { return toMapRect(plan_.bounds); }
    /// Returns a view of `size` pixels that contains the entire level.
    CanvasTransform makeFittedView(QSize size) const { return CanvasTransform::fitBounds(getBounds(), size, margin); }
    QImage renderImage(const MapViewState& viewState) const;
    /// Returns the topmost room at `pixel`, or -1.
    int findRoomAt(const MapViewState& viewState, QPointF pixel) const;

private:
    QRectF toMapRect(const Box& cells) const;
    int getFloorY(int room) const { return plan_.isSideProjection ? 0 : plan_.rooms[room].bounds.position.y; }
    bool isOnActiveFloor(int room, const MapViewState& viewState) const;
    QPainterPath buildRoomOutline(int room) const;
    void paintRooms(QPainter& painter, const MapViewState& viewState, bool onActiveFloor) const;
    void paintMarkers(QPainter& painter, const MapViewState& viewState) const;

    std::shared_ptr<const Level> level_;
    FloorPlan plan_;
    /// A terrain's colour map, drawn instead of the rooms.
    QImage terrainImage_;
    /// Room indexes by ascending getFloorY().
    std::vector<int> drawOrder_;
};

} // namespace warren
