#include "editor/shell/files/import_controller.h"

#include "core/formats/csv/sheet_import.h"
#include "core/model/room.h"
#include "core/model/theme.h"
#include "editor/widgets/string_conversion.h"
#include "editor/workspaces/spawns/sheet_import_dialog.h"

#include <QFileDialog>
#include <QSettings>

namespace warren {
namespace {

QString getLastImportDirectory(const Document& document) {
    return QSettings().value("importFolder", pathToQString(document.getDirectory())).toString();
}

} // namespace

ImportController::ImportController(QWidget& window, Document& document, NoticeBar& noticeBar)
    : window_(window), document_(document), noticeBar_(noticeBar) {
    connect(&document, &Document::projectReplaced, this, &ImportController::cancelImports);
}

void ImportController::cancelImports() {
    job_.cancel();
    queue_.clear();
}

void ImportController::importFilesWithDialog(MeshImportMode mode) {
    const QStringList files = QFileDialog::getOpenFileNames(
        &window_, mode == MeshImportMode::Pieces ? Tr::tr("Import pieces") : Tr::tr("Import"),
        getLastImportDirectory(document_),
        Tr::tr("Meshes, maps and sheets (*.glb *.gltf *.obj *.fbx *.tmx *.tmj *.ldtk *.csv *.tsv);;All files (*)"));
    if (files.isEmpty())
        return;
    QSettings().setValue("importFolder", QFileInfo(files.front()).path());
    startImport(files, mode);
}

void ImportController::importDirectoryWithDialog() {
    QFileDialog dialog(&window_, Tr::tr("Import a folder"), getLastImportDirectory(document_));
    dialog.setFileMode(QFileDialog::Directory);
    dialog.setOption(QFileDialog::ShowDirsOnly);
    if (dialog.exec() != QDialog::Accepted)
        return;
    // While a path is typed, Qt's non-native dialog also leaves its ancestor directories selected.
    const QString directory = dialog.selectedFiles().back();
    QSettings().setValue("importFolder", directory);
    startImport({directory}, MeshImportMode::Auto);
}

void ImportController::startImport(const QStringList& paths, MeshImportMode mode) {
    std::vector<std::filesystem::path> queuedPaths;
    for (const QString& path : paths) {
        if (isSheetFile(toFilePath(path)))
            importSheetWithDialog(&window_, document_, toFilePath(path));
        else
            queuedPaths.push_back(toFilePath(path));
    }
    if (queuedPaths.empty())
        return;
    queue_.push_back({queuedPaths, mode});
    if (queue_.size() == 1)
        startNextBatch();
}

void ImportController::startNextBatch() {
    noticeBar_.showProgress(Tr::tr("Importing…"), 0, 0, [this] { cancelImports(); });
    job_.start([this, batch = queue_.front(), before = document_.getSnapshot(),
                directory = document_.getDirectory()](const JobControl& control) {
        Project after = *before;
        ImportResult result;
        try {
            result = importPaths(after, directory, batch.paths, {batch.mode});
        } catch (const std::exception& error) {
            result.report.errors = {error.what()};
        }
        control.runOnUiThread([this, before, after, result] { applyResult(before, after, result); });
    });
}

void ImportController::applyResult(const ProjectSnapshot& before, const Project& after, const ImportResult& result) {
    // An import may rescale every room, so it cannot be merged with concurrent edits; run it again.
    if (before != document_.getSnapshot())
        return startNextBatch();
    queue_.erase(queue_.begin());
    const ImportReport& report = result.report;
    if (result.isAnyImported) {
        document_.applyEdit(Tr::tr("Import"), [&after](Project& project) { project = after; });
        QStringList counts;
        if (!report.addedRoomIds.empty())
            counts << formatPlural(report.addedRoomIds.size(), Tr::tr("%1 room"), Tr::tr("%1 rooms"));
        if (!report.addedPieceIds.empty())
            counts << formatPlural(report.addedPieceIds.size(), Tr::tr("%1 piece"), Tr::tr("%1 pieces"));
        QString summary =
            counts.empty() ? Tr::tr("Imported.") : Tr::tr("Imported %1.").arg(counts.join(Tr::tr(" and ")));
        if (!report.errors.empty())
            summary += Tr::tr(" %1 failed to import.").arg(report.errors.size());
        noticeBar_.showResult(report.errors.empty() ? NoticeKind::Success : NoticeKind::Warning, summary,
                              toQStringList(report.errors) + toQStringList(report.messages));
        if (!report.addedRoomIds.empty())
            document_.revealPath(PropertyPath{} / collections::rooms /
                                 findIndexById(after.rooms, report.addedRoomIds[0]));
        else if (!report.addedPieceIds.empty())
            document_.revealPath(PropertyPath{} / collections::pieces /
                                 findIndexById(after.pieces, report.addedPieceIds[0]));
    } else {
        noticeBar_.showResult(NoticeKind::Warning, Tr::tr("Nothing was imported."), toQStringList(report.errors));
    }
    if (!queue_.empty())
        startNextBatch();
}

} // namespace warren
