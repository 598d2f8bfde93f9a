#include "editor/shell/files/export_controller.h"

#include "core/project/game_pack_builder.h"
#include "core/project/source_files.h"
#include "core/runtime/game_pack.h"
#include "editor/framework/dialogs.h"
#include "editor/shell/files/export_dialog.h"
#include "editor/widgets/string_conversion.h"

#include <QElapsedTimer>
#include <QSettings>

namespace warren {
namespace {

struct ExportStatistics {
    qint64 attemptedCount = 0;
    qint64 writtenCount = 0;
    QString lastFile;
    QStringList messages;
};

void showExportSummary(NoticeBar& noticeBar, const ExportStatistics& statistics, qint64 total) {
    const QString text = statistics.writtenCount == 0 ? Tr::tr("Nothing was exported.")
                         : statistics.writtenCount < total
                             ? Tr::tr("Exported %1 of %2 levels.").arg(statistics.writtenCount).arg(total)
                         : total == 1 ? Tr::tr("Exported %1").arg(statistics.lastFile)
                                      : Tr::tr("Exported %1 levels, up to %2").arg(total).arg(statistics.lastFile);
    noticeBar.showResult(statistics.messages.isEmpty() ? NoticeKind::Success : NoticeKind::Warning, text,
                         statistics.messages);
}

} // namespace

ExportController::ExportController(QWidget& window, Document& document, NoticeBar& noticeBar)
    : window_(window), document_(document), noticeBar_(noticeBar) {
    connect(&document, &Document::projectReplaced, this, [this] { confirmedOutputPatterns_.clear(); });
}

bool ExportController::checkNoExportRunning() {
    if (isBusy())
        Q_EMIT document_.messagePosted(Tr::tr("An export is still running. Wait for it, or cancel it."));
    return !isBusy();
}

void ExportController::exportWithDialog() {
    commitPendingInput();
    const std::optional<ExportDialogResult> result = showExportDialog(window_, document_);
    if (!result || !startExport({result->target}) || !result->saveInProject)
        return;
    document_.applyEdit(Tr::tr("Remember export"), [&target = result->target](Project& project) {
        if (const int index = findIndexById(project.exportTargets, target.id); index >= 0)
            project.exportTargets[index] = target;
        else
            project.exportTargets.emplace_back(target);
    });
}

void ExportController::exportSavedTargets() {
    commitPendingInput();
    std::vector<ExportTarget> targets;
    for (const auto& target : document_.getProject().exportTargets)
        targets.push_back(*target);
    if (targets.empty())
        exportWithDialog();
    else
        startExport(targets);
}

/// Rejects a file that the project reads, rather than offering to replace it.
bool ExportController::confirmReplaceFiles(const ExportJob& job) {
    const std::vector<std::filesystem::path> existing = job.listExistingOutputs();
    if (existing.empty())
        return true;
    try {
        const std::shared_ptr<const Project> project = document_.getSnapshot();
        const WriteGuard guard =
            makeWriteGuard(*project, {document_.getFilePath(), document_.getDirectory()}, &linkedFiles_);
        runBlockingTask([&] {
            for (const std::filesystem::path& path : existing)
                guard.checkWritable({path});
        });
    } catch (const JobError& error) {
        showExportSummary(noticeBar_, {.messages = {error.what()}}, 1);
        return false;
    }
    const QString question = Tr::tr("Replace %1?").arg(pathToQString(existing.front().filename()));
    const QString detail = Tr::tr("This project's exports to %1 will replace what is there, now and from now on.");
    return showQuestionDialog(window_, question, detail.arg(pathToQString(job.outputPattern)),
                              {Tr::tr("Replace"), Tr::tr("Cancel")}) == 0;
}

/// Projects are untrusted, and two may name the same output file, so the user confirms the first time that a target of
/// this project would overwrite files.
bool ExportController::confirmWrite(const ExportJob& job) {
    // Permission to write one saved level does not cover another level with the same output file.
    const QString pattern =
        pathToQString(job.outputPattern) +
        (job.request.savedLevel.empty() ? QString() : QString('\n' + toQString(job.request.savedLevel)));
    const QString permission = pathToQString(document_.getFilePath()) + '\n' + pattern;
    QStringList permissions = QSettings().value("allowedExports").toStringList();
    if (!confirmedOutputPatterns_.contains(pattern) && !permissions.contains(permission) && !confirmReplaceFiles(job))
        return false;
    confirmedOutputPatterns_.insert(pattern);
    if (!document_.getFilePath().empty() && !permissions.contains(permission))
        QSettings().setValue("allowedExports", QStringList{permission} + permissions.mid(0, 200));
    return true;
}

bool ExportController::startExport(const std::vector<ExportTarget>& targets) {
    if (!checkNoExportRunning())
        return false;
    std::vector<std::pair<QString, ExportJob>> jobs;
    qint64 total = 0;
    for (const ExportTarget& target : targets) {
        const ExportJob job = makeExportJob(target, document_.getProject(), document_.getDirectory(),
                                            {{}, document_.getRequest(), document_.getSeed(), document_.getSeed()});
        if (!confirmWrite(job))
            return false;
        jobs.emplace_back(toQString(target.id), job);
        total += static_cast<qint64>(job.lastSeed - job.firstSeed) + 1;
    }
    const auto showProgress = [this, total](qint64 done) {
        noticeBar_.showProgress(Tr::tr("Exporting %1 of %2…").arg(done + 1).arg(total), done, total, [this] {
            job_.cancel();
            Q_EMIT document_.messagePosted(Tr::tr("The export was cancelled. The files already written are complete."));
        });
    };
    showProgress(0);
    const ProjectLocation location{document_.getFilePath(), document_.getDirectory()};
    job_.start(
        [this, jobs, total, showProgress, location, project = document_.getSnapshot()](const JobControl& control) {
            ExportStatistics statistics;
            QElapsedTimer progressTimer;
            progressTimer.start();
            const auto shouldContinue = [&] {
                if (progressTimer.elapsed() > 50) {
                    progressTimer.restart();
                    control.runOnUiThread([showProgress, done = statistics.attemptedCount] { showProgress(done); });
                }
                ++statistics.attemptedCount;
                return !control.isCancelled();
            };
            const auto onDiagnostic = [&statistics](const Diagnostic& diagnostic) {
                if (statistics.messages.size() < 1000)
                    statistics.messages << toQString(diagnostic.message);
            };
            const auto onFileWritten = [&statistics](const std::filesystem::path& file) {
                statistics.lastFile = pathToQString(file);
                ++statistics.writtenCount;
            };
            for (const auto& [targetId, job] : jobs) {
                try {
                    runExportJob(job, *project, location, linkedFiles_, {onDiagnostic, onFileWritten, shouldContinue});
                } catch (const std::exception& error) {
                    statistics.messages.prepend(targetId + ": " + error.what());
                }
            }
            control.runOnUiThread([this, statistics, total] { showExportSummary(noticeBar_, statistics, total); });
        });
    return true;
}

void ExportController::exportGamePack() {
    commitPendingInput();
    if (!checkNoExportRunning())
        return;
    const ProjectLocation location{document_.getFilePath(), document_.getDirectory()};
    const QString extension = toQString(gamePackExtension);
    const QString stemPath =
        pathToQString(location.directory / (location.file.empty() ? "game" : location.file.stem()));
    const QString file = showSaveFileDialog(window_, Tr::tr("Export a game pack"), stemPath + extension,
                                            Tr::tr("Game packs (*%1 *.bytes)").arg(extension), extension);
    if (file.isEmpty())
        return;
    noticeBar_.showProgress(Tr::tr("Packing…"), 0, 0, [this] { job_.cancel(); });
    job_.start([this, file, location, project = document_.getSnapshot()](const JobControl& control) {
        const auto postResult = [&](NoticeKind kind, const QString& text, const QString& detail) {
            control.runOnUiThread([=, this] { noticeBar_.showResult(kind, text, {detail}); });
        };
        try {
            const std::string bytes = buildGamePack(*project, location.directory);
            if (!control.isCancelled())
                writeOutputFile(toFilePath(file), bytes, makeWriteGuard(*project, location, &linkedFiles_));
            postResult(NoticeKind::Success, Tr::tr("Exported %1").arg(file),
                       Tr::tr("Its content hash is %1.").arg(parseGamePack(bytes).hash, 16, 16, QChar('0')));
        } catch (const std::exception& error) {
            postResult(NoticeKind::Warning, Tr::tr("No game pack was written."), error.what());
        }
    });
}

} // namespace warren
