#pragma once

#include "editor/workspaces/level/level_editor_view.h"
#include "editor/workspaces/workspace_utilities.h"

#include <QSlider>
#include <QSplitter>

namespace warren {

/// Shows the generated level, with tools to inspect it and to pin its rooms.
class LevelWorkspace : public Workspace {
public:
    explicit LevelWorkspace(const EditorContext& context);

    bool canEditPath(const PropertyPath& path) const override;
    bool hasLevelView() const override { return true; }
    bool handleEditCommand(EditCommand command) override;

    LevelEditorView& getView() const { return *view_; }

private:
    void addCutawayControls();
    void addOverlayMenu();
    void addReplayControls();
    void addMapViews();
    void updateFloorList();

    LevelEditorView* view_;
    QToolBar* toolBar_;
    QSplitter* splitter_ = new QSplitter;
    QComboBox* floorCombo_ = nullptr;
    QSlider* replaySlider_ = new QSlider(Qt::Horizontal);
    QAction* replayAction_ = nullptr;
    QTimer replayTimer_;
};

} // namespace warren
