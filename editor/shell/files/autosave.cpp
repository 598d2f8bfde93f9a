#include "editor/shell/files/autosave.h"

#include "core/base/diagnostic.h"
#include "core/project/project_store.h"
#include "editor/widgets/string_conversion.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QSettings>
#include <QStandardPaths>
#include <QUuid>

namespace warren {
namespace {

/// An autosave file is an ordinary project file with this additional key.
constexpr const char* originKey = "autosave_of";

QDir getRecoveryDirectory() {
    return {QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/recovery"};
}
QString getCrashMarkerPath(const RecoveryFile& recoveryFile) {
    return recoveryFile.path + ".suspect";
}

RecoveryFile lockRecoveryFile(const QString& file) {
    RecoveryFile recoveryFile{file, QFileInfo(file).lastModified(), false, std::make_unique<QLockFile>(file + ".lock")};
    recoveryFile.causedCrash = QFile::exists(getCrashMarkerPath(recoveryFile));
    // A lock is stale only when its process has exited, never by age.
    recoveryFile.lock->setStaleLockTime(0);
    recoveryFile.lock->tryLock();
    return recoveryFile;
}

} // namespace

AutosaveManager::AutosaveManager(Document& document, std::function<std::uint64_t()> getBaseHash)
    : document_(document), getBaseHash_(std::move(getBaseHash)) {
    getRecoveryDirectory().mkpath(".");
    recoveryFile_ =
        lockRecoveryFile(getRecoveryDirectory().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".warren"));
    writeTimer_.setSingleShot(true);
    crashMarkerTimer_.setSingleShot(true);
    QObject::connect(&writeTimer_, &QTimer::timeout, &writeTimer_, [this] { writeRecoveryFile(); });
    QObject::connect(&crashMarkerTimer_, &QTimer::timeout, &writeTimer_,
                     [this] { QFile::remove(getCrashMarkerPath(recoveryFile_)); });
    QObject::connect(&document, &Document::statusChanged, &writeTimer_, [this] {
        // Do not restart the timer: continuous editing would postpone the autosave indefinitely.
        if (!document_.isModified() && fileMayExist_)
            writeTimer_.start(0);
        else if (!writeTimer_.isActive())
            writeTimer_.start(QSettings().value("autosaveMilliseconds", 2000).toInt());
    });
}

AutosaveManager::~AutosaveManager() {
    job_.reset();
    removeRecoveryFile(recoveryFile_);
}

void AutosaveManager::writeRecoveryFile() {
    const std::filesystem::path file = toFilePath(recoveryFile_.path);
    if (!document_.isModified()) {
        lastWritten_ = nullptr;
        if (std::exchange(fileMayExist_, false))
            job_->start([file](const JobControl&) { QFile::remove(file); });
        return;
    }
    if (lastWritten_ == document_.getSnapshot())
        return;
    lastWritten_ = document_.getSnapshot();
    fileMayExist_ = true;
    const QJsonObject origin{{"path", pathToQString(document_.getFilePath())},
                             {"folder", pathToQString(document_.getDirectory())},
                             {"hash", QString::number(getBaseHash_())}};
    Project copy = *lastWritten_;
    copy.unknownKeys[originKey].text = QJsonDocument(origin).toJson(QJsonDocument::Compact).toStdString();
    job_->start([this, file, copy = std::move(copy)](const JobControl& control) {
        try {
            saveProject(copy, file);
        } catch (const JobError& error) {
            control.runOnUiThread([this, message = QString(error.what())] {
                lastWritten_ = nullptr;
                writeTimer_.start(20'000);
                Q_EMIT document_.errorReported(Tr::tr("Autosave failed. %1").arg(message));
            });
        }
    });
}

std::vector<RecoveryFile> AutosaveManager::findRecoveryFiles() {
    std::vector<RecoveryFile> files;
    for (const QFileInfo& file : getRecoveryDirectory().entryInfoList({"*.warren"}, QDir::Files, QDir::Time))
        if (RecoveryFile recoveryFile = lockRecoveryFile(file.filePath()); recoveryFile.lock->isLocked())
            files.push_back(std::move(recoveryFile));
    // Acquiring and releasing a stale lock deletes its file.
    for (const QFileInfo& lock : getRecoveryDirectory().entryInfoList({"*.lock"}, QDir::Files))
        lockRecoveryFile(lock.filePath().chopped(5));
    return files;
}

RecoveredProject AutosaveManager::readRecoveryFile(const RecoveryFile& recoveryFile) {
    Project project = loadProject(toFilePath(recoveryFile.path));
    const QJsonObject origin =
        QJsonDocument::fromJson(QByteArray::fromStdString(project.unknownKeys[originKey].text)).object();
    project.unknownKeys.erase(originKey);
    return {std::move(project), toFilePath(origin["path"].toString()), toFilePath(origin["folder"].toString()),
            origin["hash"].toString().toULongLong()};
}

void AutosaveManager::removeRecoveryFile(const RecoveryFile& recoveryFile) {
    QFile::remove(recoveryFile.path);
    QFile::remove(getCrashMarkerPath(recoveryFile));
}

void AutosaveManager::adoptRecoveryFile(RecoveryFile recoveryFile) {
    job_.emplace();
    removeRecoveryFile(recoveryFile_);
    recoveryFile_ = std::move(recoveryFile);
    fileMayExist_ = true;
    lastWritten_ = nullptr;
    QFile(getCrashMarkerPath(recoveryFile_)).open(QFile::WriteOnly);
    crashMarkerTimer_.start(20'000);
}

} // namespace warren
