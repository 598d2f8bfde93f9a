#pragma once

#include "editor/workspaces/flow/graph_canvas.h"
#include "editor/workspaces/workspace_utilities.h"

#include <QLabel>
#include <QPushButton>
#include <QSplitter>
#include <QStackedWidget>

namespace warren {

/// Shows the current recipe beside its level: a node editor for a graph recipe, or else the recipe's constraints and
/// the generated level's room graph.
class FlowWorkspace : public Workspace {
public:
    explicit FlowWorkspace(const EditorContext& context);

    bool canEditPath(const PropertyPath& path) const override;
    bool hasLevelView() const override { return true; }
    bool handleEditCommand(EditCommand command) override;

protected:
    void showEvent(QShowEvent* event) override;

private:
    void addRecipeActions();
    QWidget* makeGraphPage();
    QWidget* makeLevelDiagramPage();
    QWidget* makeFailureCard();
    void refreshPages();
    void updateLevelDiagramPage();
    void updateFailureCard();

    QSplitter* splitter_ = new QSplitter;
    QStackedWidget* pages_ = new QStackedWidget;
    GraphCanvas* canvas_;
    DiagramView* levelDiagramView_ = new DiagramView;
    QWidget* emptyState_ = nullptr;
    QLabel* constraintSummaryLabel_ = new QLabel;
    QWidget* failureCard_ = nullptr;
    QLabel* failureLabel_ = new QLabel;
    QPushButton* fixButton_ = new QPushButton;
    int displayedRecipe_ = -1;
};

/// A rich-text table of a grow recipe's constraints and the actual values in `level`, which may be null.
QString formatConstraintSummary(const Recipe& recipe, int roomCount, const Level* level);

} // namespace warren
