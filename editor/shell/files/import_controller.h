#pragma once

#include "core/project/import_service.h"
#include "editor/framework/background_job.h"
#include "editor/framework/document.h"
#include "editor/widgets/notice_bar.h"

namespace warren {

/// Imports files into the document in the background, as one undo step.
class ImportController : public QObject {
public:
    ImportController(QWidget& window, Document& document, NoticeBar& noticeBar);

    void importFilesWithDialog(MeshImportMode mode);
    void importDirectoryWithDialog();
    /// A directory in `paths` expands to its importable files.
    void startImport(const QStringList& paths, MeshImportMode mode);

private:
    struct Batch {
        std::vector<std::filesystem::path> paths;
        MeshImportMode mode = MeshImportMode::Auto;
    };

    void cancelImports();
    void startNextBatch();
    void applyResult(const ProjectSnapshot& before, const Project& after, const ImportResult& result);

    QWidget& window_;
    Document& document_;
    NoticeBar& noticeBar_;
    std::vector<Batch> queue_;
    BackgroundJob job_;
};

} // namespace warren
