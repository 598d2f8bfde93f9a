#include "editor/workspaces/flow/graph_canvas.h"

#include "core/model/collections.h"
#include "editor/framework/preview_model.h"
#include "editor/widgets/style.h"

#include <QMouseEvent>
#include <QPainter>

namespace warren {

GraphCanvas::GraphCanvas(const EditorContext& context) : document_(context.document), preview_(context.preview) {
    setObjectName("flow.canvas");
}

PropertyPath GraphCanvas::getListPath(const char* listKey) const {
    return PropertyPath{} / collections::recipes / document_.getCurrentRecipeIndex() / listKey;
}

void GraphCanvas::rebuildDiagram() {
    const auto recipe = document_.getProject().recipes[document_.getCurrentRecipeIndex()];
    if (recipe->flowGraph.nodes != cachedRecipe_->flowGraph.nodes ||
        recipe->flowGraph.edges != cachedRecipe_->flowGraph.edges)
        positions_ = computeNodePositions(*recipe);
    // An undo or a shortcut may have removed the dragged node.
    if (recipe->flowGraph.nodes.size() != cachedRecipe_->flowGraph.nodes.size()) {
        dragMode_ = DragMode::None;
        hoveredNode_ = -1;
    }
    cachedRecipe_ = recipe;

    Diagram diagram = makeRecipeDiagram(*recipe, positions_, preview_.getLevel().get());
    const GraphSelection selection = getSelection();
    for (const int node : selection.nodes)
        diagram.nodes[node].selected = true;
    for (const int edge : selection.edges)
        diagram.edges[edge].selected = true;
    if (const auto& failure = preview_.getFailure()) {
        const PropertyPath& path = failure->diagnostic.path;
        const auto index = static_cast<std::size_t>(path.getIndex(3));
        if (path.startsWith(getListPath("nodes")) && index < diagram.nodes.size())
            diagram.nodes[index].hasError = true;
        if (path.startsWith(getListPath("edges")) && index < diagram.edges.size())
            diagram.edges[index].hasError = true;
    }
    setDiagram(std::move(diagram));
}

GraphSelection GraphCanvas::getSelection() const {
    const PropertyPath nodesPath = getListPath("nodes");
    const PropertyPath edgesPath = getListPath("edges");
    GraphSelection selection;
    for (const PropertyPath& path : document_.getSelection())
        if (const PropertyPath listPath = path.getParent(); listPath == nodesPath || listPath == edgesPath)
            (listPath == nodesPath ? selection.nodes : selection.edges).push_back(path.getIndex(3));
    return selection;
}

void GraphCanvas::setSelection(const GraphSelection& selection) {
    Selection paths;
    for (const auto& [listPath, indexes] :
         {std::pair(getListPath("nodes"), &selection.nodes), {getListPath("edges"), &selection.edges}})
        for (const std::size_t index : *indexes)
            paths.push_back(listPath / index);
    document_.setSelection(std::move(paths));
}

void GraphCanvas::editGraph(const QString& label, const std::function<void(Recipe&, GraphSelection&)>& change) {
    GraphSelection selection = getSelection();
    const bool succeeded = document_.applyEdit(label, [&](Project& project) {
        Recipe& recipe = project.recipes[document_.getCurrentRecipeIndex()].edit();
        // Otherwise automatically positioned nodes would move when the graph changes.
        storeNodePositions(recipe, positions_);
        change(recipe, selection);
    });
    if (succeeded)
        setSelection(selection);
}

void GraphCanvas::addNodeAtCursor() {
    editGraph(Tr::tr("Add node"), [this](Recipe& recipe, GraphSelection& selection) {
        const int from = selection.nodes.size() == 1 ? selection.nodes[0] : -1;
        const Real2 position = underMouse() ? toReal2(cursorPosition_)
                               : from >= 0  ? positions_[from] + Real2(flowNodeSpacing.x, 0)
                                            : toReal2(toDiagramPoint(rect().center()));
        selection = {{addGraphNode(recipe, snapToStep(findFreePosition(position), flowGridSize))}};
        if (from >= 0)
            connectNodes(recipe, from, selection.nodes[0]);
    });
}

Real2 GraphCanvas::findFreePosition(Real2 position) const {
    while (getDiagram().findNodeAt(toQPoint(position)) >= 0)
        position.y += flowNodeSpacing.y;
    return position;
}

QPointF GraphCanvas::getHandlePosition(int node) const {
    return {getDiagram().getNodeRect(node).right(), getDiagram().nodes[node].position.y()};
}

int GraphCanvas::findHandleAt(QPointF point) const {
    for (int node = static_cast<int>(getDiagram().nodes.size()) - 1; node >= 0; --node)
        if (QLineF(point, getHandlePosition(node)).length() < 11)
            return node;
    return -1;
}

void GraphCanvas::paintOverlay(QPainter& painter) const {
    QColor fillColour = colours::accent;
    fillColour.setAlpha(35);
    painter.setPen(
        QPen(colours::accent, 1.5 / getZoom(), dragMode_ == DragMode::Connect ? Qt::DashLine : Qt::SolidLine));
    painter.setBrush(fillColour);
    if (dragMode_ == DragMode::BoxSelect)
        painter.drawRect(QRectF(pressPosition_, cursorPosition_));
    if (dragMode_ == DragMode::Connect) {
        painter.drawLine(getHandlePosition(sourceNode_), cursorPosition_);
        const int target = getDiagram().findNodeAt(cursorPosition_);
        const QPointF offset = target >= 0 ? QPointF() : toQPoint(getSnappedCursor() - positions_[sourceNode_]);
        painter.drawRoundedRect(getDiagram().getNodeRect(target >= 0 ? target : sourceNode_).translated(offset), 7, 7);
    }
    for (int node = 0; dragMode_ == DragMode::None && node < std::ssize(getDiagram().nodes); ++node) {
        if (node != hoveredNode_ && !getDiagram().nodes[node].selected)
            continue;
        const QPointF handle = getHandlePosition(node);
        painter.setPen(Qt::NoPen);
        painter.setBrush(colours::accent);
        painter.drawEllipse(handle, 8, 8);
        painter.setPen(QPen(colours::canvas, 1.6));
        painter.drawLine(handle - QPointF(4, 0), handle + QPointF(4, 0));
        painter.drawLine(handle - QPointF(0, 4), handle + QPointF(0, 4));
    }
}

void GraphCanvas::selectAt(QPointF point, bool additive) {
    const int node = getDiagram().findNodeAt(point);
    const int index = node >= 0 ? node : getDiagram().findEdgeAt(point, 9 / getZoom());
    GraphSelection selection = getSelection();
    std::vector<int>& indexes = node >= 0 ? selection.nodes : selection.edges;
    const bool wasSelected = std::ranges::contains(indexes, index);
    if (!additive && !wasSelected)
        selection = {};
    if (additive && wasSelected)
        std::erase(indexes, index);
    else if (!wasSelected && index >= 0)
        indexes.push_back(index);
    setSelection(selection);
}

void GraphCanvas::mousePressEvent(QMouseEvent* event) {
    disableAutoFrame();
    pressPosition_ = cursorPosition_ = toDiagramPoint(event->position());
    const bool isOverElement =
        getDiagram().findNodeAt(cursorPosition_) >= 0 || getDiagram().findEdgeAt(cursorPosition_, 9 / getZoom()) >= 0;
    if (event->button() != Qt::LeftButton) {
        if (event->button() == Qt::RightButton && isOverElement)
            selectAt(cursorPosition_, false);
        return DiagramView::mousePressEvent(event);
    }
    sourceNode_ = findHandleAt(cursorPosition_);
    if (sourceNode_ < 0)
        selectAt(cursorPosition_, event->modifiers().testFlag(Qt::ShiftModifier));
    dragMode_ = sourceNode_ >= 0                                ? DragMode::Connect
                : getDiagram().findNodeAt(cursorPosition_) >= 0 ? DragMode::Move
                : isOverElement                                 ? DragMode::None
                                                                : DragMode::BoxSelect;
    positionsAtPress_ = positions_;
}

void GraphCanvas::mouseMoveEvent(QMouseEvent* event) {
    DiagramView::mouseMoveEvent(event);
    cursorPosition_ = toDiagramPoint(event->position());
    const int hoveredNode = std::max(findHandleAt(cursorPosition_), getDiagram().findNodeAt(cursorPosition_));
    if (dragMode_ == DragMode::Move && (gesture_ || QLineF(pressPosition_, cursorPosition_).length() * getZoom() > 4))
        moveSelectedNodes(!event->modifiers().testFlag(Qt::ControlModifier));
    if (std::exchange(hoveredNode_, hoveredNode) != hoveredNode || dragMode_ != DragMode::None)
        update();
}

void GraphCanvas::moveSelectedNodes(bool snapping) {
    if (!gesture_)
        gesture_.emplace(document_, Tr::tr("Move nodes"));
    std::vector<Real2> positions = positionsAtPress_;
    for (const int node : getSelection().nodes) {
        positions[node] += toReal2(cursorPosition_ - pressPosition_);
        if (snapping)
            positions[node] = snapToStep(positions[node], flowGridSize);
    }
    gesture_->replaceEdit([&](Project& project) {
        storeNodePositions(project.recipes[document_.getCurrentRecipeIndex()].edit(), positions);
    });
}

void GraphCanvas::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton)
        return DiagramView::mouseReleaseEvent(event);
    cursorPosition_ = toDiagramPoint(event->position());
    if (gesture_)
        gesture_->commit();
    if (dragMode_ == DragMode::Connect)
        finishConnection();
    else if (dragMode_ == DragMode::BoxSelect)
        finishBoxSelection(event->modifiers().testFlag(Qt::ShiftModifier));
    endDrag();
}

void GraphCanvas::finishConnection() {
    // A click on the handle appends a node to the right.
    const bool isClick = findHandleAt(cursorPosition_) == sourceNode_;
    const int target = isClick ? -1 : getDiagram().findNodeAt(cursorPosition_);
    const Real2 position =
        isClick ? findFreePosition(positions_[sourceNode_] + Real2(flowNodeSpacing.x, 0)) : getSnappedCursor();
    if (target == sourceNode_)
        return;
    editGraph(target < 0 ? Tr::tr("Add node") : Tr::tr("Connect nodes"),
              [&](Recipe& recipe, GraphSelection& selection) {
                  const int to = target < 0 ? addGraphNode(recipe, position) : target;
                  const int edge = connectNodes(recipe, sourceNode_, to);
                  selection = target < 0 ? GraphSelection{{to}} : GraphSelection{{}, {edge}};
              });
}

void GraphCanvas::finishBoxSelection(bool additive) {
    GraphSelection selection = additive ? getSelection() : GraphSelection{};
    for (int node = 0; node < std::ssize(getDiagram().nodes); ++node)
        if (QRectF(pressPosition_, cursorPosition_).normalized().intersects(getDiagram().getNodeRect(node)) &&
            !std::ranges::contains(selection.nodes, node))
            selection.nodes.push_back(node);
    setSelection(selection);
}

void GraphCanvas::endDrag() {
    dragMode_ = DragMode::None;
    gesture_.reset();
    update();
}

void GraphCanvas::mouseDoubleClickEvent(QMouseEvent* event) {
    disableAutoFrame();
    cursorPosition_ = toDiagramPoint(event->position());
    if (event->button() != Qt::LeftButton || getDiagram().findNodeAt(cursorPosition_) >= 0 ||
        findHandleAt(cursorPosition_) >= 0)
        return DiagramView::mouseDoubleClickEvent(event);
    const int edge = getDiagram().findEdgeAt(cursorPosition_, 9 / getZoom());
    const Real2 position = getSnappedCursor();
    editGraph(Tr::tr("Add node"), [&](Recipe& recipe, GraphSelection& selection) {
        selection = {{edge >= 0 ? splitEdge(recipe, edge, position) : addGraphNode(recipe, position)}};
    });
}

void GraphCanvas::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Escape)
        return DiagramView::keyPressEvent(event);
    if (dragMode_ == DragMode::None)
        setSelection({});
    endDrag();
}

} // namespace warren
