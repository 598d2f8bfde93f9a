#include "editor/shell/commands.h"

#include "core/project/backups.h"
#include "editor/shell/files/sample_projects.h"
#include "editor/widgets/string_conversion.h"
#include "editor/workspaces/walk/walk_view.h"

#include <QApplication>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMessageBox>

namespace warren {
namespace {

using FileEntries = QList<std::pair<QString, QString>>;

/// Adds a submenu that is populated from `getEntries` (label, path) each time it opens.
void addFileSubmenu(QWidget& window, ActionRegistry& actions, const ActionSpec& spec,
                    const std::function<FileEntries()>& getEntries,
                    const std::function<void(const std::filesystem::path&)>& onSelected) {
    auto* menu = new QMenu(&window);
    actions.addAction(spec)->setMenu(menu);
    QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, getEntries, onSelected] {
        menu->clear();
        for (auto [text, file] : getEntries())
            menu->addAction(text.replace('&', "&&"), menu, [onSelected, path = toFilePath(file)] { onSelected(path); });
        if (menu->isEmpty())
            menu->addAction(Tr::tr("None yet"))->setEnabled(false);
    });
}

FileEntries getRecentEntries() {
    FileEntries entries;
    for (const QString& file : ProjectFileController::getRecentFiles())
        entries.emplace_back(file, file);
    return entries;
}

FileEntries getSampleEntries() {
    FileEntries entries;
    for (const QFileInfo& file : findSampleProjects())
        entries.emplace_back(keyToLabel(file.baseName().toStdString()), file.filePath());
    return entries;
}

FileEntries getBackupEntries(const Document& document) {
    FileEntries entries;
    for (const std::filesystem::path& file : listBackups(document.getFilePath())) {
        const QString time = QFileInfo(file).lastModified().toString("d MMM yyyy, HH:mm:ss");
        entries.emplace_back(Tr::tr("Before the save of %1").arg(time), pathToQString(file));
    }
    return entries;
}

/// A text field consumes the Undo and Redo shortcuts only while its text is modified.
class UndoShortcutFilter : public QObject {
public:
    using QObject::QObject;

    bool eventFilter(QObject* target, QEvent* event) override {
        if (event->type() != QEvent::ShortcutOverride)
            return false;
        const auto* keyEvent = static_cast<QKeyEvent*>(event);
        const auto* lineEdit = qobject_cast<QLineEdit*>(target);
        if (!lineEdit)
            lineEdit = target->findChild<QLineEdit*>({}, Qt::FindDirectChildrenOnly);
        return lineEdit && lineEdit->hasFocus() && !lineEdit->isModified() &&
               (keyEvent->matches(QKeySequence::Undo) || keyEvent->matches(QKeySequence::Redo));
    }
};

void addUndoCommands(QWidget& window, const EditorContext& context) {
    Document& document = context.document;
    QAction* undo = context.actions.addAction({"edit.undo", Tr::tr("Undo"), "Edit", "Ctrl+Z", "undo"},
                                              [&document] { document.undo(); });
    QAction* redo = context.actions.addAction({"edit.redo", Tr::tr("Redo"), "Edit", "Ctrl+Shift+Z", "redo"},
                                              [&document] { document.redo(); });
    const auto updateActions = [&document, undo, redo] {
        const auto formatActionText = [](const QString& pattern, QString label) {
            return pattern.arg(label.replace(0, 1, label.left(1).toLower())).trimmed();
        };
        undo->setEnabled(!document.getUndoLabel().isEmpty() || document.isInGesture());
        redo->setEnabled(!document.getRedoLabel().isEmpty());
        undo->setText(formatActionText(Tr::tr("Undo %1"), document.getUndoLabel()));
        redo->setText(formatActionText(Tr::tr("Redo %1"), document.getRedoLabel()));
    };
    QObject::connect(&document, &Document::statusChanged, undo, updateActions);
    updateActions();
    qApp->installEventFilter(new UndoShortcutFilter(&window));
}

} // namespace

void addFileCommands(QWidget& window, const EditorContext& context, ProjectFileController& files,
                     ImportController& importer, ExportController& exporter) {
    ActionRegistry& actions = context.actions;
    const auto openProject = [&files](const std::filesystem::path& file) { files.openProject(file); };
    const auto withSeparator = [](ActionSpec spec) {
        spec.startsGroup = true;
        return spec;
    };
    const auto importAs = [&](MeshImportMode mode) {
        return [&importer, mode] { importer.importFilesWithDialog(mode); };
    };
    actions.addAction({"file.new", Tr::tr("New project"), "File", "Ctrl+N", "new"}, [&] { files.createProject(); });
    actions.addAction({"file.open", Tr::tr("Open…"), "File", "Ctrl+O", "open"}, [&] { files.openWithDialog(); });
    addFileSubmenu(window, actions, {"file.recent", Tr::tr("Open recent"), "File"}, getRecentEntries, openProject);
    addFileSubmenu(window, actions, {"file.samples", Tr::tr("Open a sample"), "File"}, getSampleEntries, openProject);
    actions.addAction(withSeparator({"file.save", Tr::tr("Save"), "File", "Ctrl+S", "save"}),
                      [&] { files.saveDocument(); });
    actions.addAction({"file.save_as", Tr::tr("Save as…"), "File", "Ctrl+Shift+S"}, [&] { files.saveWithDialog(); });
    addFileSubmenu(
        window, actions, {"file.backups", Tr::tr("Restore a backup"), "File"},
        [context] { return getBackupEntries(context.document); },
        [&files](const std::filesystem::path& backup) { files.restoreBackup(backup); });
    actions.addAction(withSeparator({"file.import", Tr::tr("Import…"), "File", "Ctrl+I", "import"}),
                      importAs(MeshImportMode::Auto));
    actions.addAction({"file.import_folder", Tr::tr("Import a folder…"), "File", "", "open"},
                      [&] { importer.importDirectoryWithDialog(); });
    actions.addAction({"file.import_rooms", Tr::tr("Import meshes as rooms…"), "File", "", "room"},
                      importAs(MeshImportMode::Rooms));
    actions.addAction({"file.import_pieces", Tr::tr("Import meshes as pieces…"), "File", "", "piece"},
                      importAs(MeshImportMode::Pieces));
    actions.addAction(withSeparator({"file.export", Tr::tr("Export…"), "File", "Ctrl+E", "export"}),
                      [&] { exporter.exportWithDialog(); });
    actions.addAction({"file.export_again", Tr::tr("Export again"), "File", "F5"},
                      [&] { exporter.exportSavedTargets(); });
    actions.addAction({"file.export_pack", Tr::tr("Export a game pack…"), "File"}, [&] { exporter.exportGamePack(); });
    actions.addAction(withSeparator({"file.quit", Tr::tr("Quit"), "File", "Ctrl+Q"}), [&] { window.close(); });
}

void addEditCommands(QWidget& window, const EditorContext& context, PanelLayout& panelLayout) {
    ActionRegistry& actions = context.actions;
    addUndoCommands(window, context);
    const std::initializer_list<std::pair<ActionSpec, EditCommand>> edits{
        {{"edit.cut", Tr::tr("Cut"), "Edit", "Ctrl+X", "", nullptr, false, true}, EditCommand::Cut},
        {{"edit.copy", Tr::tr("Copy"), "Edit", "Ctrl+C", "copy"}, EditCommand::Copy},
        {{"edit.paste", Tr::tr("Paste"), "Edit", "Ctrl+V"}, EditCommand::Paste},
        {{"edit.duplicate", Tr::tr("Duplicate"), "Edit", "Ctrl+D"}, EditCommand::Duplicate},
        {{"edit.delete", Tr::tr("Delete"), "Edit", "Del", "delete"}, EditCommand::Delete},
        {{"edit.select_all", Tr::tr("Select all"), "Edit", "Ctrl+A"}, EditCommand::SelectAll},
    };
    for (const auto& [spec, command] : edits)
        actions.addAction(spec, [&panelLayout, command] { panelLayout.dispatchEditCommand(command); });
    actions.addAction({"edit.rename", Tr::tr("Rename"), "Edit", "F2"}, [&panelLayout] { panelLayout.beginRename(); });
    actions.addAction({"edit.shortcuts", Tr::tr("Keyboard shortcuts…"), "Edit", "", "", nullptr, false, true},
                      [&window, &actions] { showShortcutDialog(window, actions); });
    actions.addAction({"project.settings", Tr::tr("Project settings"), "Project", "Ctrl+,", "settings"},
                      [&document = context.document] { document.revealPath({}); });
    actions.addAction({"view.palette", Tr::tr("Command palette…"), "Help", "Ctrl+Shift+P", "search"},
                      [&window, context] { showCommandPalette(window, context); });
    actions.addAction({"help.about", Tr::tr("About Warren"), "Help"}, [&window] {
        QMessageBox::about(&window, Tr::tr("About Warren"),
                           Tr::tr("<b>Warren %1</b><p>A level-design editor for rooms, mazes and spawn tables.</p>"
                                  "<p>Running on Qt %2.</p>")
                               .arg(QApplication::applicationVersion(), qVersion()));
    });
}

void addWalkCommand(const EditorContext& context, QStackedWidget& pages, PanelLayout& panelLayout) {
    QAction* walkAction =
        context.actions.addAction({"level.walk", Tr::tr("Walk"), "Level", "F6", "walk", nullptr, true});
    const auto stopWalk = [walkAction] { walkAction->setChecked(false); };
    auto* view = new WalkView(context, stopWalk);
    view->setParent(&pages);
    view->hide();
    QObject::connect(walkAction, &QAction::toggled, view, [view, &pages, &panelLayout](bool checked) {
        if (!checked) {
            pages.setCurrentWidget(&panelLayout);
            return pages.removeWidget(view);
        }
        pages.setCurrentIndex(pages.addWidget(view));
        view->startWalk(panelLayout.getCurrentWorkspace()->objectName() == "Room" ? WalkView::Mode::Room
                                                                                  : WalkView::Mode::Level);
    });
    QObject::connect(&context.document, &Document::projectReplaced, view, stopWalk);
    QObject::connect(&context.document, &Document::revealRequested, view, stopWalk);
}

} // namespace warren
