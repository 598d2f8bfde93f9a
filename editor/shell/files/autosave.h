#pragma once

#include "editor/framework/background_job.h"
#include "editor/framework/document.h"

#include <QDateTime>
#include <QLockFile>
#include <QTimer>

namespace warren {

/// An autosave file left by an editor process that exited abnormally.
struct RecoveryFile {
    QString path;
    QDateTime modifiedTime;
    /// The editor crashed again shortly after last recovering this file.
    bool causedCrash = false;
    /// While locked, other editor processes do not offer this file.
    std::unique_ptr<QLockFile> lock;
};

struct RecoveredProject {
    Project project;
    std::filesystem::path path;
    std::filesystem::path directory;
    /// Hash of the contents of `path` that the unsaved changes are based on.
    std::uint64_t baseHash = 0;
};

/// Writes unsaved changes to the application data directory, and removes the file once they are saved or discarded.
class AutosaveManager {
public:
    AutosaveManager(Document& document, std::function<std::uint64_t()> getBaseHash);
    ~AutosaveManager();

    /// Newest first.
    static std::vector<RecoveryFile> findRecoveryFiles();
    /// Throws InputError.
    static RecoveredProject readRecoveryFile(const RecoveryFile& recoveryFile);
    static void removeRecoveryFile(const RecoveryFile& recoveryFile);
    /// Takes over `recoveryFile`, and keeps a crash marker beside it until the editor has run for 20 s.
    void adoptRecoveryFile(RecoveryFile recoveryFile);

private:
    void writeRecoveryFile();

    Document& document_;
    std::function<std::uint64_t()> getBaseHash_;
    RecoveryFile recoveryFile_;
    bool fileMayExist_ = false;
    std::shared_ptr<const Project> lastWritten_;
    QTimer writeTimer_;
    QTimer crashMarkerTimer_;
    std::optional<BackgroundJob> job_{std::in_place};
};

} // namespace warren
