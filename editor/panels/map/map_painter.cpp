#include "editor/panels/map/map_painter.h"

#include "core/formats/heightmap/heightmap_writer.h"
#include "core/model/level.h"
#include "core/model/project.h"
#include "core/model/room.h"
#include "core/terrain/terrain.h"
#include "editor/viewport/hud_images.h"
#include "editor/widgets/string_conversion.h"
#include "editor/widgets/style.h"

#include <QPainter>

#include <map>
#include <ranges>

namespace warren {

MapPainter::MapPainter(std::shared_ptr<const Level> level)
    : level_(std::move(level)), plan_(*level_),
      drawOrder_(std::from_range, std::views::iota(0, static_cast<int>(plan_.rooms.size()))) {
    if (level_->terrain && level_->terrain->distanceToLevel.empty()) {
        const Image bands = makeBandImage(*level_->terrain);
        terrainImage_ =
            QImage(bands.bytes.data(), bands.size.x, bands.size.y, bands.size.x, QImage::Format_Indexed8).copy();
        QList<QRgb> colourTable;
        for (const auto channels : bands.palette | std::views::chunk(3))
            colourTable << qRgb(channels[0], channels[1], channels[2]);
        terrainImage_.setColorTable(colourTable);
    }
    std::ranges::stable_sort(drawOrder_, {}, [this](int room) { return getFloorY(room); });
}

QRectF MapPainter::toMapRect(const Box& cells) const {
    const Real3 cellSize = level_->getCellSize();
    return QRectF(projectToMap(Real3(cells.position) * cellSize), projectToMap(Real3(cells.getEnd()) * cellSize))
        .normalized();
}

bool MapPainter::isOnActiveFloor(int room, const MapViewState& viewState) const {
    const Box& cells = plan_.rooms[room].bounds;
    return plan_.isSideProjection || !viewState.floor ||
           (cells.position.y <= *viewState.floor && *viewState.floor < cells.getEnd().y);
}

QPainterPath MapPainter::buildRoomOutline(int room) const {
    const Placement& placement = level_->layout.rooms[room].placement;
    QPainterPath outline;
    outline.setFillRule(Qt::WindingFill);
    for (const Box& box : level_->getPrefab(room).boxes)
        outline.addRect(toMapRect(Placement{Int3{0}, placement.quarterTurns, placement.mirror}.transformBox(box)));
    return outline;
}

void MapPainter::paintRooms(QPainter& painter, const MapViewState& viewState, bool onActiveFloor) const {
    const QRectF visibleRect = viewState.getVisibleRect();
    const int minY = getFloorY(drawOrder_.front());
    const auto heightRange = static_cast<float>(getFloorY(drawOrder_.back()) - minY);
    QPen pen(colours::canvas, viewState.zoom > 2 ? 3 : 1.2, Qt::SolidLine, Qt::FlatCap, Qt::MiterJoin);
    pen.setCosmetic(true);
    std::map<std::tuple<int, int, bool>, QPainterPath> outlines;
    for (const int room : drawOrder_) {
        const QRectF bounds = toMapRect(plan_.rooms[room].bounds);
        if (isOnActiveFloor(room, viewState) != onActiveFloor || !visibleRect.intersects(bounds))
            continue;
        const QColor baseColour = viewState.selectedRooms.contains(room) ? colours::warning
                                  : plan_.rooms[room].isOnMainPath       ? colours::accent
                                                                         : colours::muted;
        const float relativeHeight =
            viewState.floor || heightRange == 0 ? 0.6F : (getFloorY(room) - minY) / heightRange;
        const float opacity = onActiveFloor ? 0.32F + 0.45F * relativeHeight : 0.13F;
        const QColor fillColour = toQColor(glm::mix(fromQColor(colours::canvas), fromQColor(baseColour), opacity));
        if (std::max(bounds.width(), bounds.height()) * viewState.zoom < 3) {
            painter.fillRect(bounds, fillColour);
            continue;
        }
        const PlacedRoom& placed = level_->layout.rooms[room];
        QPainterPath& outline = outlines[{placed.prefab, placed.placement.quarterTurns, placed.placement.mirror}];
        if (outline.isEmpty())
            outline = buildRoomOutline(room);
        // The fill covers the inner half of the stroke, which hides the seams between a room's boxes.
        const QPainterPath roomPath = outline.translated(projectToMap(level_->getPosition(room, Real3{0})));
        painter.strokePath(roomPath, pen);
        painter.fillPath(roomPath, fillColour);
    }
}

void MapPainter::paintMarkers(QPainter& painter, const MapViewState& viewState) const {
    const auto isAtActiveHeight = [&](double height) {
        return plan_.isSideProjection || !viewState.floor || std::abs(height - *viewState.floor) < 0.5;
    };
    for (const FloorPlan::DoorInfo& door : plan_.doors) {
        if ((door.lock < 0 && viewState.zoom < 1.5) || !isAtActiveHeight(door.opening.position.y))
            continue;
        const QRectF rect = viewState.toPixelRect(toMapRect(door.opening));
        const double halfThickness = door.lock >= 0 ? 2.5 : 1.2;
        const double marginX = rect.width() > 0 ? -0.15 * rect.width() : halfThickness;
        const double marginY = rect.height() > 0 ? -0.15 * rect.height() : halfThickness;
        const QColor unlockedColour = door.isOneWay ? colours::warning : colours::text;
        painter.fillRect(rect.adjusted(-marginX, -marginY, marginX, marginY),
                         door.lock >= 0 ? getKeyQColor(door.lock) : unlockedColour);
    }
    const double radius = viewState.size.width() < 260 ? 4 : 7;
    const auto paintMarker = [&](Real3 position, const QColor& colour, const QString& label) {
        const QPointF pixel = viewState.toPixel(projectToMap(position));
        painter.setOpacity(isAtActiveHeight(position.y / level_->project->cellSize.y) ? 1 : 0.35);
        painter.setPen(QPen(colours::canvas, 1.5));
        painter.setBrush(colour);
        const QRectF rect(pixel - QPointF(radius, radius), pixel + QPointF(radius, radius));
        painter.drawEllipse(rect);
        if (radius > 5)
            painter.drawText(rect, Qt::AlignCenter, label);
    };
    QFont font = painter.font();
    font.setPixelSize(9);
    font.setBold(true);
    painter.setFont(font);
    for (const FloorPlan::Marker& marker : plan_.markers) {
        if (marker.kind == FloorPlan::Marker::Kind::Key)
            paintMarker(marker.position, getKeyQColor(marker.key), Tr::tr("K"));
        else if (marker.kind == FloorPlan::Marker::Kind::Goal)
            paintMarker(marker.position, colours::text, Tr::tr("G"));
        else
            paintMarker(marker.position, colours::success, Tr::tr("S"));
    }
}

QImage MapPainter::renderImage(const MapViewState& viewState) const {
    QImage image(viewState.size * viewState.pixelRatio, QImage::Format_ARGB32_Premultiplied);
    image.setDevicePixelRatio(viewState.pixelRatio);
    image.fill(colours::canvas);
    if (drawOrder_.empty() || image.isNull())
        return image;
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(viewState.toPixel({0, 0}));
    painter.scale(viewState.zoom, viewState.zoom);
    if (terrainImage_.isNull()) {
        paintRooms(painter, viewState, false);
        paintRooms(painter, viewState, true);
    } else {
        painter.drawImage(getBounds(), terrainImage_);
    }
    painter.resetTransform();
    paintMarkers(painter, viewState);
    return image;
}

int MapPainter::findRoomAt(const MapViewState& viewState, QPointF pixel) const {
    const QPointF point = viewState.toCanvas(pixel);
    for (const int room : drawOrder_ | std::views::reverse)
        if (isOnActiveFloor(room, viewState) && toMapRect(plan_.rooms[room].bounds).contains(point) &&
            buildRoomOutline(room).contains(point - projectToMap(level_->getPosition(room, Real3{0}))))
            return room;
    return -1;
}

} // namespace warren
