#pragma once

#include <QFileSystemWatcher>
#include <QTimer>

#include <filesystem>
#include <functional>
#include <vector>

namespace warren {

/// Calls `onChanged` once the files stop changing. Handles files that are replaced, deleted or not yet created.
class FileWatcher {
public:
    explicit FileWatcher(std::function<void()> onChanged);

    void setFiles(const std::vector<std::filesystem::path>& files);

private:
    void updateWatchedPaths();

    std::vector<std::filesystem::path> files_;
    QStringList fileSignatures_;
    QFileSystemWatcher watcher_;
    QTimer debounceTimer_;
};

} // namespace warren
