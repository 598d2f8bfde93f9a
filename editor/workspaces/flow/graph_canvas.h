#pragma once

#include "core/editing/graph_edits.h"
#include "core/geometry/vector_math.h"
#include "editor/framework/document.h"
#include "editor/workspaces/flow/diagram.h"
#include "editor/workspaces/workspace_utilities.h"

namespace warren {

/// Indexes of the selected nodes and edges of the current recipe.
struct GraphSelection {
    std::vector<int> nodes;
    std::vector<int> edges;
};

/// Node editor for the current recipe, which must be a graph recipe.
class GraphCanvas : public DiagramView {
public:
    explicit GraphCanvas(const EditorContext& context);

    void rebuildDiagram();
    GraphSelection getSelection() const;
    void setSelection(const GraphSelection& selection);
    /// Applies `change` as one undo step, then selects what it left in its GraphSelection.
    void editGraph(const QString& label, const std::function<void(Recipe&, GraphSelection&)>& change);
    /// Also connects the node to the selected node, if any. Picks a free position if the cursor is outside.
    void addNodeAtCursor();
    /// Position of the handle from which a new edge is dragged.
    QPointF getHandlePosition(int node) const;

protected:
    void paintOverlay(QPainter& painter) const override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    enum class DragMode { None, Move, Connect, BoxSelect };

    PropertyPath getListPath(const char* listKey) const;
    Real2 getSnappedCursor() const { return snapToStep(toReal2(cursorPosition_), flowGridSize); }
    /// Returns `position`, moved down until no node is there.
    Real2 findFreePosition(Real2 position) const;
    int findHandleAt(QPointF point) const;
    void selectAt(QPointF point, bool additive);
    void moveSelectedNodes(bool snapping);
    void finishConnection();
    void finishBoxSelection(bool additive);
    void endDrag();

    Document& document_;
    const PreviewModel& preview_;
    /// The recipe for which `positions_` was computed.
    CopyOnWrite<Recipe> cachedRecipe_;
    std::vector<Real2> positions_;
    DragMode dragMode_ = DragMode::None;
    int sourceNode_ = -1;
    int hoveredNode_ = -1;
    QPointF pressPosition_;
    QPointF cursorPosition_;
    std::vector<Real2> positionsAtPress_;
    std::optional<EditGesture> gesture_;
};

/// Adds the node editor's actions to `toolBar` and the context menu. They are active while `toolBar` is visible.
void addGraphCommands(const EditorContext& context, GraphCanvas& canvas, QToolBar& toolBar);
bool executeGraphCommand(const EditorContext& context, GraphCanvas& canvas, EditCommand command);

} // namespace warren
