#include "editor/workspaces/tiles/tile_view.h"

#include "core/tilemap/map_canvas.h"
#include "editor/widgets/string_conversion.h"
#include "editor/widgets/style.h"

#include <QPainter>

namespace warren {
namespace {

/// Minimum tile sizes in screen pixels for drawing tiles and for labelling objects.
constexpr double minDrawnTilePixels = 0.5;
constexpr double minLabelledTilePixels = 10;

void paintCentredLabel(QPainter& painter, QPointF centre, const QString& text, const QColor& colour) {
    QRectF rect = painter.fontMetrics().boundingRect(text).adjusted(-4, -1, 4, 1);
    rect.moveCenter(centre);
    painter.fillRect(rect, QColor(0, 0, 0, 170));
    painter.setPen(colour);
    painter.drawText(rect, Qt::AlignCenter, text);
}

} // namespace

TileView::TileView() : PanZoomCanvas(1e-4, 32, 64) {
    setObjectName("tiles.view");
    setAccessibleName("Tiles");
    setCursor(Qt::OpenHandCursor);
    setFocusPolicy(Qt::ClickFocus);
}

void TileView::setLevel(std::shared_ptr<const TileLevel> level, std::vector<DoorMarker> doors) {
    level_ = std::move(level);
    doors_ = std::move(doors);
    if (!level_)
        return update();
    const auto [min, max] = level_->getBounds();
    setContentBounds({toQPoint(min * level_->tileSize), toQPoint(max * level_->tileSize)}, 8);
}

void TileView::showMessage(const QString& message) {
    message_ = message;
    setLevel(nullptr);
}

void TileView::setFloor(int floor) {
    floor_ = floor;
    update();
}

QRectF TileView::toScreenRect(Int2 tile, Int2 tileCount) const {
    return {toScreen(tile * level_->tileSize), toScreen((tile + tileCount) * level_->tileSize)};
}

bool TileView::isPartVisible(const TileLevelPart& part) const {
    return (!level_->hasFloors || part.floor == floor_) &&
           toScreenRect(part.position, part.map->size).intersects(rect());
}

void TileView::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), colours::canvas);
    if (!level_) {
        painter.setPen(colours::muted);
        painter.drawText(rect().adjusted(40, 0, -40, 0), Qt::AlignCenter | Qt::TextWordWrap, message_);
        return;
    }
    MapCanvas canvas(Int2(glm::ceil(Real2(width(), height()) * devicePixelRatioF())));
    canvas.scale = getTransform().zoom * devicePixelRatioF();
    canvas.origin = toReal2(getTransform().toCanvas({0, 0}));
    const bool drawTiles = getTransform().zoom * level_->tileSize.x >= minDrawnTilePixels;
    for (const TileLevelPart& part : level_->parts) {
        if (!isPartVisible(part))
            continue;
        if (drawTiles)
            canvas.draw(*part.map, part.position * level_->tileSize);
        else
            canvas.fillRect(part.position * level_->tileSize, part.map->getPixelSize(), "#5f6673");
    }
    QImage image(canvas.image.bytes.data(), canvas.image.size.x, canvas.image.size.y, QImage::Format_RGBA8888);
    image.setDevicePixelRatio(devicePixelRatioF());
    painter.drawImage(0, 0, image);

    painter.setRenderHint(QPainter::Antialiasing);
    for (const TileLevelPart& part : level_->parts)
        if (drawTiles && isPartVisible(part))
            paintObjects(painter, part);
    for (const DoorMarker& door : doors_)
        paintDoor(painter, door);
}

void TileView::paintObjects(QPainter& painter, const TileLevelPart& part) const {
    const Real2 origin(part.position * level_->tileSize);
    forEachLayer(part.map->layers, [&](const MapLayer& layer) {
        for (const MapObject& object : part.getObjects(layer)) {
            const bool isStartOrGoal = object.type == markers::start || object.type == markers::goal;
            if ((!layer.visible && !isStartOrGoal) || object.tile)
                continue;
            QPolygonF outline;
            for (const Real2 point : object.getOutline())
                outline << toScreen(origin + layer.offset + point);
            const QRectF rect = outline.boundingRect();
            const QColor colour = isStartOrGoal           ? colours::success
                                  : object.colour.empty() ? colours::warning
                                                          : QColor(toQString(object.colour));
            painter.setPen(QPen(colour, 1.2));
            if (object.shape == ObjectShape::Point)
                painter.drawEllipse(rect.center(), 3, 3);
            else if (object.shape == ObjectShape::Polyline)
                painter.drawPolyline(outline);
            else
                painter.drawPolygon(outline);
            const QString name = !isStartOrGoal                  ? toQString(object.getClassName())
                                 : object.type == markers::start ? Tr::tr("Start")
                                                                 : Tr::tr("Goal");
            if (!name.isEmpty() && (isStartOrGoal || getTransform().zoom * level_->tileSize.x >= minLabelledTilePixels))
                paintCentredLabel(painter, {rect.center().x(), rect.top() - 12}, name, colour);
        }
    });
}

void TileView::paintDoor(QPainter& painter, const DoorMarker& door) const {
    const QRectF rect = toScreenRect(door.opening.position, door.opening.size);
    QColor fillColour = door.colour;
    fillColour.setAlpha(90);
    painter.fillRect(rect, fillColour);
    painter.setPen(QPen(door.colour, 2, Qt::SolidLine, Qt::RoundCap));
    painter.drawRect(rect);
    const QPointF normal(door.opening.normal.x, door.opening.normal.y);
    const QPointF arrowSide(normal.y() * 5, normal.x() * 5);
    const QPointF halfExtent(normal.x() * rect.width() / 2, normal.y() * rect.height() / 2);
    const QPointF inner = rect.center() + halfExtent + normal * 5;
    const QPointF outer = inner + normal * 20;
    painter.drawLine(inner, outer);
    if (door.direction != SocketDirection::In)
        painter.drawPolyline(QPolygonF{outer - normal * 6 + arrowSide, outer, outer - normal * 6 - arrowSide});
    if (door.direction != SocketDirection::Out)
        painter.drawPolyline(QPolygonF{inner + normal * 6 + arrowSide, inner, inner + normal * 6 - arrowSide});
    const QPointF labelOffset(normal.x() * (painter.fontMetrics().horizontalAdvance(door.label) / 2.0 + 8),
                              normal.y() * 14);
    paintCentredLabel(painter, rect.center() - halfExtent - labelOffset, door.label, door.colour);
}

} // namespace warren
