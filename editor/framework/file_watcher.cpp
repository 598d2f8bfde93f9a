#include "editor/framework/file_watcher.h"

#include "editor/widgets/string_conversion.h"

#include <QDateTime>
#include <QFileInfo>

namespace warren {

FileWatcher::FileWatcher(std::function<void()> onChanged) {
    // Debounce: programs save in several writes, and a partial file is unreadable.
    debounceTimer_.setInterval(200);
    debounceTimer_.setSingleShot(true);
    QObject::connect(&watcher_, &QFileSystemWatcher::fileChanged, &debounceTimer_, [this] { debounceTimer_.start(); });
    // Do not restart the timer: a busy directory would postpone the check indefinitely.
    QObject::connect(&watcher_, &QFileSystemWatcher::directoryChanged, &debounceTimer_, [this] {
        if (!debounceTimer_.isActive())
            debounceTimer_.start();
    });
    QObject::connect(&debounceTimer_, &QTimer::timeout, &debounceTimer_, [this, onChanged = std::move(onChanged)] {
        const QStringList previousSignatures = fileSignatures_;
        updateWatchedPaths();
        if (fileSignatures_ != previousSignatures)
            onChanged();
    });
}

void FileWatcher::setFiles(const std::vector<std::filesystem::path>& files) {
    if (files == files_)
        return;
    files_ = files;
    updateWatchedPaths();
}

void FileWatcher::updateWatchedPaths() {
    if (const QStringList watchedPaths = watcher_.files() + watcher_.directories(); !watchedPaths.isEmpty())
        watcher_.removePaths(watchedPaths);
    QStringList paths;
    for (const std::filesystem::path& file : files_) {
        if (QFileInfo::exists(pathToQString(file)))
            paths << pathToQString(file);
        std::filesystem::path directory = file.parent_path();
        while (directory.has_relative_path() && !QFileInfo::exists(pathToQString(directory)))
            directory = directory.parent_path();
        // Only the parent directory is notified when a directory is renamed.
        if (directory.has_parent_path())
            paths << pathToQString(directory) << pathToQString(directory.parent_path());
    }
    paths.removeDuplicates();
    if (!paths.isEmpty())
        watcher_.addPaths(paths);
    fileSignatures_.clear();
    for (const std::filesystem::path& file : files_) {
        const QFileInfo info(pathToQString(file));
        fileSignatures_ << QString("%1 %2").arg(info.size()).arg(info.metadataChangeTime().toMSecsSinceEpoch());
    }
}

} // namespace warren
