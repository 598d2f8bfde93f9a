#pragma once

#include "core/project/export_service.h"
#include "core/project/linked_file_cache.h"
#include "editor/framework/background_job.h"
#include "editor/framework/document.h"
#include "editor/widgets/notice_bar.h"

#include <QSet>

namespace warren {

/// Exports levels in the background, with progress and cancellation.
class ExportController : public QObject {
public:
    ExportController(QWidget& window, Document& document, NoticeBar& noticeBar);

    /// Optionally stores the chosen target in the project.
    void exportWithDialog();
    /// Opens the export dialog if the project has no targets.
    void exportSavedTargets();
    /// Prompts for the output path.
    void exportGamePack();
    /// Returns false if the export did not start.
    bool startExport(const std::vector<ExportTarget>& targets);
    bool isBusy() const { return job_.isBusy(); }

private:
    /// False, with a status message, while an export is running.
    bool checkNoExportRunning();
    bool confirmReplaceFiles(const ExportJob& job);
    bool confirmWrite(const ExportJob& job);

    QWidget& window_;
    Document& document_;
    NoticeBar& noticeBar_;
    /// Output patterns confirmed for the open project, including an untitled one.
    QSet<QString> confirmedOutputPatterns_;
    LinkedFileCache linkedFiles_;
    BackgroundJob job_;
};

} // namespace warren
