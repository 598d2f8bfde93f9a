#pragma once

#include "editor/framework/file_watcher.h"
#include "editor/shell/files/autosave.h"
#include "editor/widgets/notice_bar.h"
#include "editor/widgets/string_conversion.h"

namespace warren {

/// Opens and saves the document, confirms before data could be lost, and reloads the file when it changes. A false
/// return value means that the user cancelled, or that an error was already shown.
class ProjectFileController {
public:
    ProjectFileController(QWidget& window, Document& document, NoticeBar& noticeBar);

    bool createProject();
    bool openWithDialog();
    /// A sample project opens as an untitled copy.
    bool openProject(const std::filesystem::path& path);
    bool saveDocument();
    bool saveWithDialog();
    bool saveDocumentAs(const std::filesystem::path& path);
    /// Offers to save unsaved changes. True if the document may be closed.
    bool confirmClose();
    /// Replaces the project as one undo step.
    void restoreBackup(const std::filesystem::path& backup);
    /// Offers the recovery files left by a crash. True if one was opened.
    bool offerRecovery();

    QString getDisplayName() const;
    static QStringList getRecentFiles();

private:
    void recordFileState(std::uint64_t hash);
    bool confirmOverwrite(const std::filesystem::path& path, const std::string& oldBytes);
    void reloadIfChanged();
    bool saveRecoveredCopy(RecoveredProject recovered);

    QWidget& window_;
    Document& document_;
    NoticeBar& noticeBar_;
    QString untitledName_ = Tr::tr("Untitled");
    /// State of the file when this process last read or wrote it.
    std::uint64_t diskHash_ = 0;
    std::shared_ptr<const Project> diskProject_;
    FileWatcher watcher_;
    QTimer retryTimer_;
    AutosaveManager autosave_;
};

/// Throws JobError if `file` is a bundled sample.
void requireNonSamplePath(const std::filesystem::path& file);
/// Empty if the user cancels.
QString showSaveProjectDialog(QWidget& window, const QString& name);

} // namespace warren
