#include "editor/shell/files/project_file_controller.h"

#include "core/base/limits.h"
#include "core/base/random.h"
#include "core/editing/project_items.h"
#include "core/io/file_io.h"
#include "core/io/file_links.h"
#include "core/model/project_file.h"
#include "core/project/backups.h"
#include "core/project/links.h"
#include "core/project/project_store.h"
#include "editor/framework/dialogs.h"
#include "editor/shell/files/sample_projects.h"

#include <QApplication>
#include <QFileDialog>
#include <QSettings>

namespace warren {
namespace {

constexpr const char* projectFilter = QT_TRANSLATE_NOOP("Tr", "Warren projects (*.warren)");

QString getLastProjectDirectory() {
    const QStringList recent = ProjectFileController::getRecentFiles();
    return recent.isEmpty() ? QDir::homePath() : QFileInfo(recent.front()).path();
}

} // namespace

QString showSaveProjectDialog(QWidget& window, const QString& name) {
    const QString initialPath = QDir(getLastProjectDirectory()).filePath(name + ".warren");
    return showSaveFileDialog(window, Tr::tr("Save the project as"), initialPath, Tr::tr(projectFilter), "warren");
}

void requireNonSamplePath(const std::filesystem::path& file) {
    if (isSampleProject(file))
        throw JobError(Tr::tr("%1 is a bundled sample, which is read-only.").arg(pathToQString(file)).toStdString());
}

ProjectFileController::ProjectFileController(QWidget& window, Document& document, NoticeBar& noticeBar)
    : window_(window), document_(document), noticeBar_(noticeBar), watcher_([this] { reloadIfChanged(); }),
      autosave_(document, [this] { return diskHash_; }) {
    retryTimer_.setSingleShot(true);
    QObject::connect(&retryTimer_, &QTimer::timeout, &retryTimer_, [this] { reloadIfChanged(); });
    QObject::connect(&document, &Document::projectReplaced, &retryTimer_, [this] { watcher_.setFiles({}); });
}

QString ProjectFileController::getDisplayName() const {
    return document_.getFilePath().empty() ? untitledName_ : pathToQString(document_.getFilePath().stem());
}

QStringList ProjectFileController::getRecentFiles() {
    QStringList files = QSettings().value("recentFiles").toStringList();
    files.removeIf([](const QString& file) { return !QFileInfo::exists(file); });
    return files;
}

void ProjectFileController::recordFileState(std::uint64_t hash) {
    diskHash_ = hash;
    diskProject_ = document_.getSnapshot();
    if (document_.getFilePath().empty())
        return;
    watcher_.setFiles({document_.getFilePath()});
    QStringList recent = QStringList{pathToQString(document_.getFilePath())} + getRecentFiles();
    recent.removeDuplicates();
    QSettings().setValue("recentFiles", recent.mid(0, 10));
}

bool ProjectFileController::createProject() {
    if (!confirmClose())
        return false;
    untitledName_ = Tr::tr("Untitled");
    document_.resetProject(makeDefaultProject(), {}, toFilePath(getLastProjectDirectory()));
    return true;
}

bool ProjectFileController::openWithDialog() {
    const QString file = QFileDialog::getOpenFileName(&window_, Tr::tr("Open a project"), getLastProjectDirectory(),
                                                      Tr::tr(projectFilter));
    return !file.isEmpty() && openProject(toFilePath(file));
}

bool ProjectFileController::openProject(const std::filesystem::path& requestedPath) {
    const std::filesystem::path path = resolveProjectPath(requestedPath);
    if (!confirmClose())
        return false;
    try {
        std::string bytes;
        Project project;
        runBlockingTask([&] {
            bytes = readFile(path, limits::projectBytes);
            project = parseProjectFile(bytes, path);
        });
        const QFileInfo file(pathToQString(path));
        untitledName_ = file.completeBaseName();
        document_.resetProject(std::move(project), isSampleProject(path) ? "" : path, toFilePath(file.absolutePath()));
        recordFileState(hashBytes(bytes));
        return true;
    } catch (const InputError& error) {
        showErrorDialog(window_, Tr::tr("The project could not be opened."), error.what());
        return false;
    }
}

bool ProjectFileController::saveDocument() {
    return document_.getFilePath().empty() ? saveWithDialog() : saveDocumentAs(document_.getFilePath());
}

bool ProjectFileController::saveWithDialog() {
    const QString file = showSaveProjectDialog(window_, getDisplayName());
    return !file.isEmpty() && saveDocumentAs(toFilePath(file));
}

bool ProjectFileController::saveDocumentAs(const std::filesystem::path& path) {
    commitPendingInput();
    const std::filesystem::path file = resolveProjectPath(path);
    const ProjectEdit updateLinks = [from = document_.getDirectory(), to = file.parent_path()](Project& project) {
        if (from != to)
            rebaseLinks(project, from, to);
    };
    try {
        requireNonSamplePath(file);
        const std::optional<std::string> oldBytes = readProjectBytes(file);
        const bool isUpToDate = oldBytes && file == document_.getFilePath() && hashBytes(*oldBytes) == diskHash_ &&
                                diskProject_ && *diskProject_ == document_.getProject();
        if (!isUpToDate && oldBytes && !confirmOverwrite(file, *oldBytes))
            return false;
        const std::shared_ptr<const Project> project = document_.getSnapshot();
        SaveResult result{diskHash_};
        if (!isUpToDate)
            runBlockingTask([&] {
                Project relinked = *project;
                updateLinks(relinked);
                result = saveProjectWithBackup(relinked, file, oldBytes);
            });
        if (!result.backupError.empty())
            noticeBar_.showResult(NoticeKind::Warning, Tr::tr("The previous file could not be backed up."),
                                  {toQString(result.backupError)});
        // An import may have finished while the file was being written.
        const bool isLatest = project == document_.getSnapshot();
        document_.markSaved(file, updateLinks);
        recordFileState(result.contentHash);
        if (!isLatest) {
            document_.markUnsaved();
            diskProject_ = nullptr;
        }
        return isLatest || saveDocumentAs(file);
    } catch (const std::runtime_error& error) {
        showErrorDialog(
            window_, Tr::tr("The project was not saved."),
            Tr::tr("%1\nYour work is still open, and the old file is untouched. Try Save as.").arg(error.what()));
        return false;
    }
}

bool ProjectFileController::confirmOverwrite(const std::filesystem::path& path, const std::string& oldBytes) {
    const QString fileName = pathToQString(path.filename());
    if (path == document_.getFilePath() && hashBytes(oldBytes) != diskHash_ &&
        showQuestionDialog(
            window_, Tr::tr("%1 has changed on disk since you opened it.").arg(fileName),
            Tr::tr("Saving replaces those changes with yours. They can be brought back with File > Restore a backup."),
            {Tr::tr("Replace"), Tr::tr("Cancel")}) != 0)
        return false;
    const QString copyName = pathToQString(makePermanentBackupPath(path).filename());
    return !hasComments(oldBytes) ||
           showQuestionDialog(window_, Tr::tr("Saving drops the comments that were typed into %1.").arg(fileName),
                              Tr::tr("The file as it is now will be kept as %1.").arg(copyName),
                              {Tr::tr("Save"), Tr::tr("Cancel")}) == 0;
}

bool ProjectFileController::confirmClose() {
    commitPendingInput();
    if (!document_.isModified())
        return true;
    const int answer = showQuestionDialog(window_, Tr::tr("Save the changes to %1?").arg(getDisplayName()),
                                          Tr::tr("They will be lost otherwise."),
                                          {Tr::tr("Save"), Tr::tr("Discard"), Tr::tr("Cancel")});
    return answer == 1 || (answer == 0 && saveDocument());
}

void ProjectFileController::restoreBackup(const std::filesystem::path& backup) {
    document_.applyEdit(Tr::tr("Restore backup"), [&backup](Project& project) {
        project = readProject(readFile(backup, limits::projectBytes), pathToUtf8(backup));
    });
}

void ProjectFileController::reloadIfChanged() {
    if (document_.getFilePath().empty())
        return;
    if (QApplication::activeModalWidget() || isBlockingTaskRunning() || document_.isInGesture())
        return retryTimer_.start(300);
    const QString fileName = pathToQString(document_.getFilePath().filename());
    const auto hasLocalEdits = [this] { return !diskProject_ || *diskProject_ != document_.getProject(); };
    try {
        const std::string bytes = readFile(document_.getFilePath(), limits::projectBytes);
        if (hashBytes(bytes) == diskHash_) {
            if (!hasLocalEdits())
                document_.markSaved(document_.getFilePath());
            return;
        }
        Project loaded;
        runBlockingTask([&, name = pathToUtf8(document_.getFilePath())] { loaded = readProject(bytes, name); });
        if (hasLocalEdits() &&
            showQuestionDialog(window_, Tr::tr("%1 has changed on disk, and you have unsaved edits.").arg(fileName),
                               Tr::tr("If you reload it, Undo brings your version back."),
                               {Tr::tr("Reload"), Tr::tr("Keep mine")}) != 0)
            return document_.markUnsaved();
        document_.applyEdit(Tr::tr("Reload from disk"), [&loaded](Project& project) { project = loaded; });
        document_.markSaved(document_.getFilePath());
        recordFileState(hashBytes(bytes));
        noticeBar_.showResult(NoticeKind::Success, Tr::tr("%1 changed on disk, and was reloaded.").arg(fileName));
    } catch (const InputError& error) {
        document_.markUnsaved();
        noticeBar_.showResult(NoticeKind::Warning,
                              Tr::tr("%1 changed on disk and cannot be read. Your version stays open.").arg(fileName),
                              {error.what()});
    }
}

} // namespace warren
