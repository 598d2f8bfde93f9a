#include "editor/shell/panel_layout.h"

#include "editor/charts/live_charts.h"
#include "editor/framework/action_registry.h"
#include "editor/panels/inspector/inspector_panel.h"
#include "editor/panels/library/library_panel.h"
#include "editor/panels/problems/problems_panel.h"
#include "editor/workspaces/analysis/analysis_workspace.h"
#include "editor/workspaces/flow/flow_workspace.h"
#include "editor/workspaces/level/level_view.h"
#include "editor/workspaces/level/level_workspace.h"
#include "editor/workspaces/room/room_workspace.h"
#include "editor/workspaces/spawns/spawns_workspace.h"
#include "editor/workspaces/tiles/tiles_workspace.h"

#include <QApplication>
#include <QScreen>
#include <QSettings>

namespace warren {
namespace {

/// Only the widget at `stretchIndex` resizes with the window.
void populateSplitter(QSplitter& splitter, const QString& name, const QList<QWidget*>& widgets, int stretchIndex) {
    splitter.setObjectName(name);
    splitter.setHandleWidth(3);
    splitter.setChildrenCollapsible(false);
    for (QWidget* widget : widgets)
        splitter.addWidget(widget);
    splitter.setStretchFactor(stretchIndex, 1);
}

} // namespace

PanelLayout::PanelLayout(const EditorContext& context, NoticeBar* noticeBar) : context_(context) {
    library_ = new LibraryPanel(context);
    inspector_ = new InspectorPanel(context);
    library_->setMinimumWidth(200);
    inspector_->setMinimumWidth(290);
    tabs_->setObjectName("workspaces");
    tabs_->setExpanding(false);
    tabs_->setFocusPolicy(Qt::NoFocus);
    addWorkspace(new RoomWorkspace(context));
    addWorkspace(new FlowWorkspace(context));
    addWorkspace(new LevelWorkspace(context));
    addWorkspace(new SpawnsWorkspace(context));
    addWorkspace(new AnalysisWorkspace(context));
    addWorkspace(new TilesWorkspace(context));
    levelPreview_ = new LevelView(context);
    levelPreview_->setMinimumSize(160, 120);

    auto* centralWidget = new QWidget;
    QWidget* header = makeHeaderBar({tabs_}, tabs_);
    header->layout()->setContentsMargins({});
    layOutVertically(*centralWidget, {header, noticeBar, workspaces_}, workspaces_);
    // A hidden workspace's size hint must not prevent the window from fitting a small screen.
    workspaces_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    workspaces_->setMinimumSize(360, 220);

    populateSplitter(*topSplitter_, "top", {library_, centralWidget}, 1);
    populateSplitter(*bottomSplitter_, "bottom", {levelPreview_, new LiveCharts(context)}, 1);
    populateSplitter(*mainSplitter_, "rows", {topSplitter_, bottomSplitter_}, 0);
    populateSplitter(*sideSplitter_, "side", {inspector_, new ProblemsPanel(context)}, 0);
    populateSplitter(*this, "desk", {mainSplitter_, sideSplitter_}, 0);
    addPanelToggles();
    resetLayout();
    restoreLayout();

    connect(tabs_, &QTabBar::currentChanged, this, &PanelLayout::onWorkspaceChanged);
    connect(tabs_, &QTabBar::tabBarClicked, this, [this](int tabIndex) {
        if (tabIndex >= 0)
            context_.actions.findAction("view." + getWorkspace(tabIndex)->objectName().toLower())->trigger();
    });
    connect(&context.document, &Document::revealRequested, this, &PanelLayout::revealPath);
    connect(&context.document, &Document::workspaceRequested, this, &PanelLayout::showWorkspace);
    onWorkspaceChanged();
}

void PanelLayout::addWorkspace(Workspace* workspace) {
    const QString key = workspace->objectName().toLower();
    const QString title = translateIdentifier(workspace->objectName());
    workspaces_->addWidget(workspace);
    const int tabIndex = tabs_->addTab(getIcon(key), title);
    ActionSpec spec{"view." + key, Tr::tr("%1 workspace").arg(title), "View", QString("Ctrl+%1").arg(tabIndex + 1),
                    key};
    spec.startsGroup = tabIndex == 0;
    context_.actions.addAction(spec, [this, workspace, tabIndex] {
        // With no selection, the inspector shows this workspace's default item.
        const Selection& selection = context_.document.getSelection();
        if (!selection.empty() && !workspace->canEditPath(selection.front()))
            context_.document.setSelection({});
        tabs_->setCurrentIndex(tabIndex);
    });
}

void PanelLayout::addPanelToggles() {
    const std::initializer_list<std::tuple<QString, QString, QWidget*>> panels{
        {"library", Tr::tr("Library"), library_},
        {"side", Tr::tr("Inspector and problems"), sideSplitter_},
        {"bottom", Tr::tr("Preview and charts"), bottomSplitter_}};
    for (const auto& [id, text, panel] : panels) {
        QAction* toggle =
            context_.actions.addAction({"panel." + id, text, "View", "", "", nullptr, true, panel == library_});
        toggle->setChecked(true);
        connect(toggle, &QAction::toggled, panel, &QWidget::setVisible);
    }
    context_.actions.addAction({"view.reset", Tr::tr("Reset the layout"), "View"}, [this] { resetLayout(); });
}

Workspace* PanelLayout::showWorkspace(const QString& name) {
    for (int tabIndex = 0; tabIndex < tabs_->count(); ++tabIndex) {
        if (getWorkspace(tabIndex)->objectName().compare(name, Qt::CaseInsensitive) == 0) {
            tabs_->setCurrentIndex(tabIndex);
            return getCurrentWorkspace();
        }
    }
    return nullptr;
}

void PanelLayout::onWorkspaceChanged() {
    workspaces_->setCurrentIndex(tabs_->currentIndex());
    const QString name = getCurrentWorkspace()->objectName();
    levelPreview_->setHidden(getCurrentWorkspace()->hasLevelView());
    inspector_->setFallbackCollection(name == "Room"     ? collections::rooms
                                      : name == "Spawns" ? collections::tables
                                                         : collections::recipes);
}

void PanelLayout::revealPath(const PropertyPath& path) {
    context_.actions.findAction("panel.side")->setChecked(true);
    if (path.segments.empty() || getCurrentWorkspace()->canEditPath(path))
        return;
    for (int tabIndex = 0; tabIndex < tabs_->count(); ++tabIndex)
        if (getWorkspace(tabIndex)->canEditPath(path))
            return tabs_->setCurrentIndex(tabIndex);
}

bool PanelLayout::isLibraryFocused() const {
    return library_->isAncestorOf(QApplication::focusWidget());
}

void PanelLayout::dispatchEditCommand(EditCommand command) {
    const bool libraryFocused = isLibraryFocused();
    if (libraryFocused ? library_->handleEditCommand(command) : getCurrentWorkspace()->handleEditCommand(command))
        return;
    // Fall back to the other handler: the clipboard's or selection's type determines which applies.
    if (command == EditCommand::Paste && libraryFocused)
        getCurrentWorkspace()->handleEditCommand(command);
    else if (command == EditCommand::Paste || command == EditCommand::Copy || command == EditCommand::Duplicate)
        library_->handleEditCommand(command);
}

void PanelLayout::beginRename() {
    if (!isLibraryFocused() || !library_->beginRename())
        inspector_->beginRename();
}

void PanelLayout::resetLayout() {
    for (const QString id : {"library", "side", "bottom"})
        context_.actions.findAction("panel." + id)->setChecked(true);
    const int bottomHeight = screen()->availableGeometry().height() > 900 ? 220 : 190;
    setSizes({1000, 316});
    mainSplitter_->setSizes({480, bottomHeight});
    sideSplitter_->setSizes({480, bottomHeight});
    topSplitter_->setSizes({240, 800});
    bottomSplitter_->setSizes({240, 800});
}

void PanelLayout::saveLayout() const {
    QSettings settings;
    for (const QSplitter* splitter : splitters_)
        settings.setValue("layout/" + splitter->objectName(), splitter->saveState());
    for (const QString id : {"library", "side", "bottom"})
        settings.setValue("layout/show_" + id, context_.actions.findAction("panel." + id)->isChecked());
}

void PanelLayout::restoreLayout() {
    const QSettings settings;
    for (QSplitter* splitter : splitters_)
        splitter->restoreState(settings.value("layout/" + splitter->objectName()).toByteArray());
    for (const QString id : {"library", "side", "bottom"})
        context_.actions.findAction("panel." + id)->setChecked(settings.value("layout/show_" + id, true).toBool());
}

} // namespace warren
