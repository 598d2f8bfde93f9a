#pragma once

#include "editor/framework/background_job.h"
#include "editor/workspaces/tiles/tile_view.h"
#include "editor/workspaces/workspace_utilities.h"

#include <QSpinBox>

namespace warren {

/// Shows the current room's map and doors, or the level as exported to Tiled and LDtk.
class TilesWorkspace : public Workspace {
public:
    explicit TilesWorkspace(const EditorContext& context);

    bool canEditPath(const PropertyPath& path) const override;

private:
    void showEvent(QShowEvent* /*event*/) override { refreshView(); }
    void refreshView();
    void showRoom();
    void showLevel();

    TileView* view_ = new TileView;
    QComboBox* sourceCombo_ = new QComboBox;
    QComboBox* projectionCombo_ = new QComboBox;
    QSpinBox* floorSpin_ = new QSpinBox;
    QAction* floorSpinAction_ = nullptr;
    BackgroundJob job_;
};

} // namespace warren
