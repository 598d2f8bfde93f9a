#include "editor/workspaces/spawns/spawns_workspace.h"

#include "core/base/diagnostic.h"
#include "core/editing/project_items.h"
#include "core/editing/spawn_table_edits.h"
#include "core/formats/csv/sheet_import.h"
#include "core/model/collections.h"
#include "core/model/spawning.h"
#include "editor/framework/action_registry.h"
#include "editor/framework/dialogs.h"
#include "editor/framework/document.h"
#include "editor/framework/document_output.h"
#include "editor/widgets/style.h"
#include "editor/workspaces/spawns/sheet_import_dialog.h"

#include <QFileDialog>
#include <QInputDialog>

namespace warren {
namespace {

constexpr std::array allSheets{Sheet::Tables, Sheet::Entities, Sheet::Weapons};

QString getSheetFileFilter() {
    return Tr::tr("Spreadsheets (*.csv *.tsv *.tab *.txt)");
}

int findSheetIndex(const PropertyPath& path) {
    const auto match = std::ranges::find_if(
        allSheets, [&path](Sheet sheet) { return path.startsWith(PropertyPath{} / getCollectionKey(sheet)); });
    return match == allSheets.end() ? -1 : static_cast<int>(*match);
}

} // namespace

SpawnsWorkspace::SpawnsWorkspace(const EditorContext& context)
    : Workspace(context, "Spawns"), tabs_(new QTabBar), pages_(new QStackedWidget) {
    tabs_->setObjectName("sheets");
    for (const Sheet sheet : allSheets) {
        tabs_->addTab(std::array{Tr::tr("Tables"), Tr::tr("Entities"), Tr::tr("Weapons")}[std::to_underlying(sheet)]);
        pages_->addWidget(grids_.emplace_back(new SheetGrid(getDocument(), sheet)));
    }
    tabs_->setUsesScrollButtons(false);
    QToolBar* toolBar = makeWorkspaceToolBar();
    toolBar->addWidget(tabs_);
    addToolBarActions(*toolBar);
    const QList<QAction*> emptyStateActions{context.actions.findAction("spawns.add_row"),
                                            context.actions.findAction("spawns.import")};
    pages_->addWidget(makeEmptyState(
        "spawns", Tr::tr("No spawn tables yet"),
        Tr::tr("A table says what a spawn point may give, and how often. Add one, or import a spreadsheet."),
        emptyStateActions));
    pages_->addWidget(makeEmptyState("entity", Tr::tr("No entities yet"),
                                     Tr::tr("Entities are the enemies and items that tables give."),
                                     emptyStateActions));
    pages_->addWidget(makeEmptyState(
        "weapon", Tr::tr("No weapons yet"),
        Tr::tr("Balance compares the damage of the weapons carried with the enemies' health."), emptyStateActions));

    stackVertically(this, {toolBar, pages_}, pages_);
    for (SheetGrid* grid : grids_) {
        grid->setContextMenuPolicy(Qt::ActionsContextMenu);
        grid->addActions({emptyStateActions[0], context.actions.findAction("spawns.remove_rows")});
    }
    connect(tabs_, &QTabBar::currentChanged, this, &SpawnsWorkspace::updatePage);
    connect(&getDocument(), &Document::changed, this, &SpawnsWorkspace::updatePage);
    connect(&getDocument(), &Document::revealRequested, this, &SpawnsWorkspace::revealPath);
    connect(&getDocument(), &Document::selectionChanged, this, [this] {
        // The path is copied, because changing the tab changes the selection.
        if (!getDocument().getSelection().empty())
            revealPath(auto(getDocument().getSelection().back()));
    });
    updatePage();
}

void SpawnsWorkspace::addToolBarActions(QToolBar& toolBar) {
    const auto makeAction = [this](const QString& id, const QString& text, const QString& icon, const auto& handler) {
        return getContext().actions.addAction({id, text, "Spawns", "", icon, this}, handler);
    };
    ActionRegistry& actions = getContext().actions;
    toolBar.addSeparator();
    addTextButton(toolBar,
                  actions.addAction({"spawns.add_row", Tr::tr("Add row"), "Spawns", "Ctrl+Return", "add", this},
                                    [this] { getCurrentGrid().addRow(); }));
    toolBar.addAction(makeAction("spawns.remove_rows", Tr::tr("Remove rows"), "remove",
                                 [this] { getCurrentGrid().removeSelectedRows(); }));
    addTextButton(toolBar, makeAction("spawns.add_table", Tr::tr("Add table"), "spawns", [this] { addTable(); }))
        ->setIconText(Tr::tr("Table"));
    addTextButton(toolBar,
                  makeAction("spawns.add_difficulty", Tr::tr("Add difficulty…"), "add", [this] { addColumn(false); }))
        ->setIconText(Tr::tr("Difficulty"));
    addTextButton(toolBar, makeAction("spawns.add_stat", Tr::tr("Add stat…"), "add", [this] { addColumn(true); }))
        ->setIconText(Tr::tr("Stat"));
    toolBar.addSeparator();
    toolBar.addAction(
        actions.addAction({"spawns.import", Tr::tr("Import CSV or TSV…"), "Spawns", "", "import", nullptr, false, true},
                          [this] { importSheetFile(); }));
    toolBar.addAction(
        makeAction("spawns.export", Tr::tr("Export this sheet…"), "export", [this] { exportSheetFile(); }));
    toolBar.addSeparator();
    const ActionSpec tuneSpec{"spawns.tune", Tr::tr("Tune to target…"), "Spawns", "", "target", nullptr, false, true};
    addTextButton(toolBar, actions.addAction(tuneSpec, [this] { openBalanceTuningDialog(window(), getDocument()); }));
}

void SpawnsWorkspace::addTable() {
    PropertyPath addedPath;
    const auto appendTable = [&](Project& project) { addedPath = addProjectItem(project, collections::tables); };
    if (getDocument().applyEdit(Tr::tr("Add table"), appendTable))
        getDocument().revealPath(addedPath);
}

bool SpawnsWorkspace::canEditPath(const PropertyPath& path) const {
    return findSheetIndex(path) >= 0;
}

void SpawnsWorkspace::revealPath(const PropertyPath& path) {
    if (!canEditPath(path))
        return;
    tabs_->setCurrentIndex(findSheetIndex(path));
    getCurrentGrid().revealPath(path);
}

void SpawnsWorkspace::updatePage() {
    pages_->setCurrentIndex(tabs_->currentIndex() +
                            (getCurrentGrid().getSheetModel().rowCount() == 0 ? tabs_->count() : 0));
}

bool SpawnsWorkspace::handleEditCommand(EditCommand command) {
    if (command == EditCommand::Copy || command == EditCommand::Cut)
        getCurrentGrid().copySelection();
    if (command == EditCommand::Delete || command == EditCommand::Cut)
        getCurrentGrid().deleteSelection();
    if (command == EditCommand::Paste)
        getCurrentGrid().pasteClipboard();
    if (command == EditCommand::SelectAll)
        getCurrentGrid().selectAll();
    if (command == EditCommand::Duplicate)
        getCurrentGrid().duplicateRow();
    return true;
}

void SpawnsWorkspace::addColumn(bool isStat) {
    const QString title = isStat ? Tr::tr("Add stat") : Tr::tr("Add difficulty");
    const QString prompt = isStat ? Tr::tr("The name of the stat:") : Tr::tr("The name of the difficulty:");
    const std::string name = QInputDialog::getText(this, title, prompt).trimmed().toStdString();
    if (name.empty())
        return;
    const int entity = getDocument().getCurrentIndex(collections::entities);
    getDocument().applyEdit(title, [&](Project& project) {
        if (!isStat)
            addDifficulty(project, name);
        else if (entity >= 0)
            project.entities[entity].edit().stats.try_emplace(name, 0);
        else
            throw InputError(Tr::tr("A stat requires an entity. Add an entity first.").toStdString());
    });
    tabs_->setCurrentIndex(static_cast<int>(isStat ? Sheet::Entities : Sheet::Tables));
}

void SpawnsWorkspace::importSheetFile() {
    const QString directory = pathToQString(getDocument().getDirectory());
    const QString file =
        QFileDialog::getOpenFileName(window(), Tr::tr("Import a sheet"), directory, getSheetFileFilter());
    if (!file.isEmpty())
        importSheetWithDialog(window(), getDocument(), toFilePath(file));
}

void SpawnsWorkspace::exportSheetFile() {
    const Sheet sheet = getCurrentGrid().getSheetModel().getSheet();
    const QString defaultFile = pathToQString(getDocument().getDirectory() / getCollectionKey(sheet)) + ".csv";
    const std::filesystem::path file =
        toFilePath(showSaveFileDialog(*this, Tr::tr("Export as CSV or TSV"), defaultFile, getSheetFileFilter(), "csv"));
    if (file.empty())
        return;
    try {
        writeDocumentOutput(getDocument(), file,
                            formatSheetCsv(getDocument().getProject(), sheet, getCsvSeparator(file)));
        Q_EMIT getDocument().messagePosted(Tr::tr("Exported %1").arg(pathToQString(file)));
    } catch (const JobError& error) {
        Q_EMIT getDocument().errorReported(error.what());
    }
}

} // namespace warren
