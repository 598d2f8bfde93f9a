#include "editor/workspaces/flow/diagram.h"

#include "core/geometry/vector_math.h"
#include "editor/widgets/string_conversion.h"
#include "editor/widgets/style.h"

#include <QMouseEvent>
#include <QPainter>

#include <cmath>

namespace warren {
namespace {

constexpr QSizeF nodeCardSize{108, 44};
constexpr QSizeF nodeDotSize{20, 20};

QColor getOutlineColour(bool selected, bool hasError, const QColor& defaultColour) {
    return selected ? colours::accent.lighter(115) : hasError ? colours::error : defaultColour;
}

void paintIconBadge(QPainter& painter, QPointF centre, const QString& iconName, const QColor& colour, double zoom) {
    painter.setPen(QPen(colour, 1.2));
    painter.setBrush(colours::canvas);
    painter.drawEllipse(centre, 10, 10);
    const int iconSize = qRound(14 * zoom * painter.device()->devicePixelRatio());
    const QPixmap pixmap = getIcon(iconName, colour).pixmap(QSize(iconSize, iconSize), 1);
    painter.drawPixmap(QRectF(centre - QPointF(7, 7), QSizeF(14, 14)), pixmap, pixmap.rect());
}

void paintEdge(QPainter& painter, const Diagram::Edge& edge, const QLineF& line, double zoom) {
    const QColor colour = getOutlineColour(
        edge.selected, edge.hasError, edge.highlighted ? colours::accent.darker(125) : colours::faint.lighter(115));
    painter.setPen(
        QPen(colour, std::max(edge.selected || edge.highlighted ? 3.0 : 2.0, 1 / zoom), Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(line);
    if (edge.oneWay && line.length() > 0) {
        const QPointF direction = (line.p2() - line.p1()) / line.length();
        const QPointF perpendicular(-direction.y(), direction.x());
        const QPointF arrowTip = line.center() + direction * (edge.lockColour.isValid() ? 22 : 6);
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour.lighter(140));
        painter.drawPolygon(QPolygonF{arrowTip, arrowTip - direction * 12 + perpendicular * 7,
                                      arrowTip - direction * 12 - perpendicular * 7});
    }
    if (edge.lockColour.isValid())
        paintIconBadge(painter, line.center(), "lock", edge.lockColour, zoom);
}

void paintElidedText(QPainter& painter, const QRectF& rect, const QString& text, int fontSize, const QColor& colour) {
    QFont font = painter.font();
    font.setPixelSize(fontSize);
    font.setWeight(fontSize > 11 ? QFont::DemiBold : QFont::Normal);
    painter.setFont(font);
    painter.setPen(colour);
    painter.drawText(rect, Qt::AlignCenter, QFontMetricsF(font).elidedText(text, Qt::ElideRight, rect.width()));
}

void paintTextBadge(QPainter& painter, const QRectF& rect, const QString& text, const QColor& colour) {
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawRoundedRect(rect, 4, 4);
    paintElidedText(painter, rect, text, 10, colours::canvas);
}

void paintNodeCard(QPainter& painter, const Diagram::Node& node, const QRectF& rect, double zoom) {
    const QColor roleColour = node.isStart ? colours::success : node.isGoal ? colours::warning : colours::faint;
    painter.setPen(QPen(getOutlineColour(node.selected, node.hasError, roleColour),
                        node.selected || node.hasError ? 2 : 1.2, node.isOptional ? Qt::DashLine : Qt::SolidLine));
    painter.setBrush(node.selected ? colours::selected : colours::raised);
    if (node.highlighted)
        painter.drawRoundedRect(rect.translated(4, 4), 7, 7);
    painter.drawRoundedRect(rect, 7, 7);
    if (zoom < 0.25)
        return;
    // At a small zoom only the title fits, in a larger font.
    const bool showSubtitle = zoom > 0.65 && !node.subtitle.isEmpty();
    paintElidedText(painter, rect.adjusted(6, 4, -6, showSubtitle ? -18 : -4), node.title,
                    std::clamp(qRound(9 / zoom), 13, 24), colours::text);
    if (showSubtitle)
        paintElidedText(painter, rect.adjusted(6, 22, -6, -4), node.subtitle, 11, colours::muted);
    if (node.isStart || node.isGoal)
        paintTextBadge(painter, {rect.left() + 6, rect.top() - 9, 34, 14},
                       node.isStart ? Tr::tr("start") : Tr::tr("goal"), roleColour);
    if (const double width = 8 + 6.0 * node.badge.size(); !node.badge.isEmpty())
        paintTextBadge(painter, {rect.right() - 6 - width, rect.bottom() - 5, width, 14}, node.badge, colours::muted);
}

void paintNodeDot(QPainter& painter, const Diagram::Node& node, const QRectF& rect, double zoom) {
    painter.setPen(QPen(node.selected ? colours::text : colours::canvas, 2));
    painter.setBrush(node.isStart       ? colours::success
                     : node.isGoal      ? colours::warning
                     : node.highlighted ? colours::accent
                                        : colours::faint.lighter(125));
    painter.drawRoundedRect(rect, 6, 6);
    if (zoom >= 0.95)
        paintElidedText(painter, rect.adjusted(-15, 21, 15, 13), node.title, 9, colours::muted);
}

} // namespace

QRectF Diagram::getNodeRect(int node) const {
    QRectF rect({}, compact ? nodeDotSize : nodeCardSize);
    rect.moveCenter(nodes[node].position);
    return rect;
}

QRectF Diagram::getBounds() const {
    QRectF bounds;
    for (int node = 0; node < std::ssize(nodes); ++node)
        bounds |= getNodeRect(node);
    return bounds;
}

int Diagram::findNodeAt(QPointF point) const {
    int node = static_cast<int>(nodes.size()) - 1;
    while (node >= 0 && !getNodeRect(node).contains(point))
        --node;
    return node;
}

int Diagram::findEdgeAt(QPointF point, double maxDistance) const {
    int nearest = -1;
    for (int edge = 0; edge < std::ssize(edges); ++edge) {
        if (edges[edge].from < 0 || edges[edge].to < 0)
            continue;
        const double distance = getDistanceToSegment(toReal2(point), toReal2(nodes[edges[edge].from].position),
                                                     toReal2(nodes[edges[edge].to].position));
        if (distance < maxDistance)
            std::tie(nearest, maxDistance) = std::pair(edge, distance);
    }
    return nearest;
}

void Diagram::paint(QPainter& painter, const QRectF& visibleRect, double zoom) const {
    const QRectF cullRect = visibleRect.adjusted(-80, -40, 80, 40);
    painter.setRenderHint(QPainter::Antialiasing, zoom > 0.1);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    for (const Edge& edge : edges) {
        if (edge.from < 0 || edge.to < 0)
            continue;
        const QLineF line(nodes[edge.from].position, nodes[edge.to].position);
        if (cullRect.intersects(QRectF(line.p1(), line.p2()).normalized().adjusted(-1, -1, 1, 1)))
            paintEdge(painter, edge, line, zoom);
    }
    for (int node = 0; node < std::ssize(nodes); ++node) {
        if (!cullRect.contains(nodes[node].position))
            continue;
        (compact ? paintNodeDot : paintNodeCard)(painter, nodes[node], getNodeRect(node), zoom);
        if (nodes[node].keyColour.isValid())
            paintIconBadge(painter, getNodeRect(node).topRight() + (compact ? QPointF(2, -2) : QPointF(-6, 0)), "key",
                           nodes[node].keyColour, zoom);
    }
}

DiagramView::DiagramView() : PanZoomCanvas(0.005, 3, 50) {
    setFocusPolicy(Qt::ClickFocus);
    setMouseTracking(true);
    setMinimumSize(200, 120);
}

void DiagramView::setDiagram(Diagram diagram) {
    diagram_ = std::move(diagram);
    setContentBounds(diagram_.getBounds(), diagram_.compact ? 1.4 : 1.0);
}

QString DiagramView::getToolTipAt(QPointF pixel) const {
    const int node = diagram_.findNodeAt(toDiagramPoint(pixel));
    return node < 0 ? ""
                    : escapeAsRichText((diagram_.nodes[node].title + "\n" + diagram_.nodes[node].subtitle).trimmed());
}

void DiagramView::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), colours::canvas);
    const QPointF origin = getTransform().toPixel({0, 0});
    double gridSpacing = 20 * getZoom();
    while (gridSpacing < 14)
        gridSpacing *= 2;
    for (int row = 0; row * gridSpacing < height() + gridSpacing; ++row)
        for (int column = 0; column * gridSpacing < width() + gridSpacing; ++column)
            painter.fillRect(qRound(std::fmod(origin.x(), gridSpacing) + column * gridSpacing),
                             qRound(std::fmod(origin.y(), gridSpacing) + row * gridSpacing), 1, 1, colours::line);
    painter.translate(origin);
    painter.scale(getZoom(), getZoom());
    diagram_.paint(painter, getTransform().getVisibleRect(), getZoom());
    paintOverlay(painter);
}

void DiagramView::handleClick(const QMouseEvent& event) {
    if (event.button() == Qt::RightButton && onContextMenu)
        onContextMenu(event.pos());
}

void DiagramView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (const int node = diagram_.findNodeAt(toDiagramPoint(event->position())); node >= 0 && onNodeOpened)
        onNodeOpened(node);
}

} // namespace warren
