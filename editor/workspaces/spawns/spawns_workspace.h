#pragma once

#include "editor/workspaces/spawns/sheet_grid.h"
#include "editor/workspaces/workspace_utilities.h"

#include <QStackedWidget>
#include <QTabBar>

namespace warren {

/// Spreadsheet editors for spawn tables, entities and weapons.
class SpawnsWorkspace : public Workspace {
public:
    explicit SpawnsWorkspace(const EditorContext& context);

    bool canEditPath(const PropertyPath& path) const override;
    bool handleEditCommand(EditCommand command) override;

private:
    SheetGrid& getCurrentGrid() const { return *grids_[tabs_->currentIndex()]; }
    void addToolBarActions(QToolBar& toolBar);
    void revealPath(const PropertyPath& path);
    void updatePage();
    void addTable();
    /// Prompts for a name, and adds a stat if `isStat`, or else a difficulty.
    void addColumn(bool isStat);
    void importSheetFile();
    void exportSheetFile();

    QTabBar* tabs_;
    QStackedWidget* pages_;
    std::vector<SheetGrid*> grids_;
};

/// Opens a non-blocking dialog that takes a balance target per difficulty, previews the changes that meet the targets,
/// and applies them as one undo step.
void openBalanceTuningDialog(QWidget* parent, Document& document);

} // namespace warren
