#pragma once

#include "editor/framework/workspace.h"
#include "editor/widgets/notice_bar.h"

#include <QSplitter>
#include <QStackedWidget>
#include <QTabBar>

namespace warren {

class InspectorPanel;
class LibraryPanel;

/// Arranges the panels around the workspace tabs, and persists the arrangement.
class PanelLayout : public QSplitter {
public:
    PanelLayout(const EditorContext& context, NoticeBar* noticeBar);

    Workspace* showWorkspace(const QString& name);
    Workspace* getCurrentWorkspace() const { return getWorkspace(workspaces_->currentIndex()); }
    void dispatchEditCommand(EditCommand command);
    void beginRename();
    void saveLayout() const;

private:
    Workspace* getWorkspace(int tabIndex) const { return static_cast<Workspace*>(workspaces_->widget(tabIndex)); }
    void addWorkspace(Workspace* workspace);
    void addPanelToggles();
    void onWorkspaceChanged();
    void revealPath(const PropertyPath& path);
    void resetLayout();
    void restoreLayout();
    bool isLibraryFocused() const;

    EditorContext context_;
    QTabBar* tabs_ = new QTabBar;
    QStackedWidget* workspaces_ = new QStackedWidget;
    LibraryPanel* library_ = nullptr;
    InspectorPanel* inspector_ = nullptr;
    QWidget* levelPreview_ = nullptr;
    QSplitter* mainSplitter_ = new QSplitter(Qt::Vertical);
    QSplitter* topSplitter_ = new QSplitter;
    QSplitter* bottomSplitter_ = new QSplitter;
    QSplitter* sideSplitter_ = new QSplitter(Qt::Vertical);
    std::array<QSplitter*, 5> splitters_{this, mainSplitter_, topSplitter_, bottomSplitter_, sideSplitter_};
};

} // namespace warren
