#include "core/base/diagnostic.h"
#include "core/project/links.h"
#include "core/project/project_store.h"
#include "editor/framework/dialogs.h"
#include "editor/shell/files/project_file_controller.h"

#include <QFileInfo>
#include <QLocale>

// ProjectFileController's crash recovery.
namespace warren {

bool ProjectFileController::offerRecovery() {
    const QString discard = Tr::tr("Discard");
    for (RecoveryFile& recoveryFile : AutosaveManager::findRecoveryFiles()) {
        RecoveredProject recovered;
        try {
            recovered = AutosaveManager::readRecoveryFile(recoveryFile);
        } catch (const InputError& error) {
            if (showQuestionDialog(window_, Tr::tr("Unsaved work was found, but it cannot be read."), error.what(),
                                   {discard, Tr::tr("Later")}) == 0)
                AutosaveManager::removeRecoveryFile(recoveryFile);
            continue;
        }
        QString message =
            Tr::tr("Warren stopped with unsaved work on %1, last autosaved on %2.")
                .arg(recovered.path.empty() ? Tr::tr("an untitled project") : pathToQString(recovered.path),
                     QLocale().toString(recoveryFile.modifiedTime, QLocale::ShortFormat));
        if (QFileInfo(pathToQString(recovered.path)).lastModified() > recoveryFile.modifiedTime)
            message += Tr::tr(" That file has been saved since, so it may be newer than this work.");
        const QString saveCopy = Tr::tr("Save a copy…");
        const QString recover = Tr::tr("Recover");
        QStringList answers{recover, discard, Tr::tr("Later")};
        if (recoveryFile.causedCrash) {
            answers.prepend(saveCopy);
            message +=
                Tr::tr("\nIt stopped again right after recovering this, so saving a copy without opening it is safer.");
        }
        const QString answer = answers[showQuestionDialog(window_, Tr::tr("Recover unsaved work?"), message, answers)];
        if (answer == discard || (answer == saveCopy && saveRecoveredCopy(recovered)))
            AutosaveManager::removeRecoveryFile(recoveryFile);
        if (answer != recover || !confirmClose())
            continue;
        autosave_.adoptRecoveryFile(std::move(recoveryFile));
        untitledName_ = Tr::tr("Recovered");
        document_.resetProject(std::move(recovered.project), recovered.path, recovered.directory);
        document_.markUnsaved();
        recordFileState(recovered.baseHash);
        diskProject_ = nullptr;
        return true;
    }
    return false;
}

bool ProjectFileController::saveRecoveredCopy(RecoveredProject recovered) {
    const std::filesystem::path file = toFilePath(showSaveProjectDialog(window_, Tr::tr("Recovered")));
    if (file.empty())
        return false;
    try {
        requireNonSamplePath(file);
        rebaseLinks(recovered.project, recovered.directory, resolveProjectPath(file).parent_path());
        saveProjectWithBackup(recovered.project, file, readProjectBytes(file));
        return true;
    } catch (const std::runtime_error& error) {
        showErrorDialog(window_, Tr::tr("The copy was not saved."), error.what());
        return false;
    }
}

} // namespace warren
