#pragma once

#include "editor/widgets/pan_zoom_canvas.h"

namespace warren {

struct Level;
struct Recipe;

/// Drawable form of a recipe's nodes and edges, or of a level's rooms and doors.
struct Diagram {
    struct Node {
        QPointF position;
        QString title;
        QString subtitle;
        /// Corner text, such as "×2–3".
        QString badge;
        /// Invalid if the node has no key.
        QColor keyColour;
        bool isStart = false;
        bool isGoal = false;
        bool isOptional = false;
        bool highlighted = false;
        bool selected = false;
        bool hasError = false;
    };
    struct Edge {
        /// Node indexes. The edge is not drawn if either is -1.
        int from = -1;
        int to = -1;
        QColor lockColour;
        bool oneWay = false;
        bool highlighted = false;
        bool selected = false;
        bool hasError = false;
    };

    std::vector<Node> nodes;
    std::vector<Edge> edges;
    /// Draws nodes as dots instead of cards, for the large graph of a level.
    bool compact = false;

    QRectF getNodeRect(int node) const;
    QRectF getBounds() const;
    /// Both return -1 if nothing is found.
    int findNodeAt(QPointF point) const;
    int findEdgeAt(QPointF point, double maxDistance) const;
    /// Draws the elements that intersect `visibleRect`. Text is omitted at a small `zoom`.
    void paint(QPainter& painter, const QRectF& visibleRect, double zoom) const;
};

/// `level` may be null. If it was generated from `recipe`, each node shows the id of its prefab.
Diagram makeRecipeDiagram(const Recipe& recipe, const std::vector<Real2>& positions, const Level* level);
Diagram makeLevelDiagram(const Level& level);

/// Displays a Diagram.
class DiagramView : public PanZoomCanvas {
public:
    DiagramView();

    const Diagram& getDiagram() const { return diagram_; }
    void setDiagram(Diagram diagram);
    QPoint toPixel(QPointF point) const { return getTransform().toPixel(point).toPoint(); }
    QPointF toDiagramPoint(QPointF pixel) const { return getTransform().toCanvas(pixel); }

    std::function<void(int node)> onNodeOpened;
    /// Called for a right click that did not pan.
    std::function<void(QPoint pixel)> onContextMenu;

protected:
    double getZoom() const { return getTransform().zoom; }
    /// Paints over the diagram, in diagram coordinates.
    virtual void paintOverlay(QPainter&) const {}

    void paintEvent(QPaintEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    void handleClick(const QMouseEvent& event) override;
    QString getToolTipAt(QPointF pixel) const override;

    Diagram diagram_;
};

} // namespace warren
