#pragma once

#include "editor/workspaces/room/room_view.h"
#include "editor/workspaces/workspace_utilities.h"

#include <QSpinBox>
#include <QStackedLayout>

namespace warren {

/// The room editor: a 3D view with its tools and their options.
class RoomWorkspace : public Workspace {
public:
    explicit RoomWorkspace(const EditorContext& context);

    bool canEditPath(const PropertyPath& path) const override;
    bool handleEditCommand(EditCommand command) override;

    RoomView& getView() const { return *view_; }

private:
    void showEvent(QShowEvent* /*event*/) override { syncWithProject(); }
    void addTools(QToolBar& toolBar);
    void addFloorOptions();
    void addSnapOptions();
    void addToolOptions();
    void syncWithProject();

    RoomView* view_;
    QStackedLayout* pages_;
    QToolBar* optionsBar_;
    QSpinBox* floorSpin_ = nullptr;
    QSpinBox* heightSpin_ = nullptr;
    QComboBox* socketTypeCombo_ = nullptr;
    QComboBox* tableCombo_ = nullptr;
    QComboBox* pieceCombo_ = nullptr;
    QComboBox* themeCombo_ = nullptr;
    /// The toolbar action of each option widget, by tool id.
    std::map<QString, QAction*> optionActionsByTool_;
};

} // namespace warren
