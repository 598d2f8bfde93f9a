#include "core/base/random.h"
#include "core/model/project_file.h"
#include "core/model/room.h"
#include "core/project/project_store.h"
#include "editor/shell/files/project_file_controller.h"
#include "editor/widgets/string_conversion.h"
#include "tests/editor/support/ui_driver.h"
#include "tests/editor/support/window_fixture.h"
#include "tests/support/test_environment.h"
#include "tests/support/test_projects.h"

#include <QDir>
#include <QProcess>
#include <QSettings>
#include <QStandardPaths>
#include <QTest>

namespace warren {
namespace {

/// Writes `editNumber` to every room, so that a mix of two versions is detectable.
Project makeNumberedProject(int editNumber) {
    Project project = makePopulatedProject();
    for (auto& room : project.rooms)
        room.edit().branchWeight = editNumber;
    return project;
}

int getEditNumber(const Project& project) {
    const int editNumber = static_cast<int>(project.rooms[0]->branchWeight);
    EXPECT_EQ(writeProject(project), writeProject(makeNumberedProject(editNumber)));
    return editNumber;
}

QFileInfoList findAutosaveFiles() {
    return QDir(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/recovery")
        .entryInfoList({"*.warren"}, QDir::Files);
}

/// Run as a subprocess by the tests below. Edits and saves until killed, and prints the number of each edit that has
/// been written to disk.
TEST(EditorSubprocess, DISABLED_EditsAndSaves) {
    qputenv("XDG_DATA_HOME", qgetenv("SUBPROCESS_DATA"));
    QSettings().setValue("autosaveMilliseconds", 1);
    MainWindow window;
    const QString file = qEnvironmentVariable("SUBPROCESS_FILE");
    ASSERT_TRUE(file.isEmpty() || window.getFileController().openProject(toFilePath(file)));
    Document& document = window.getContext().document;
    const auto isAutosaved = [](int editNumber) {
        try {
            return std::ranges::any_of(findAutosaveFiles(), [editNumber](const QFileInfo& autosaveFile) {
                return loadProject(toFilePath(autosaveFile.filePath())).rooms[0]->branchWeight == editNumber;
            });
        } catch (const InputError&) {
            return false;
        }
    };
    for (int editNumber = file.isEmpty() ? 2 : getEditNumber(document.getProject()) + 1; editNumber < 5000;
         ++editNumber) {
        document.applyEdit("Edit", [editNumber](Project& project) { project = makeNumberedProject(editNumber); });
        if (!file.isEmpty() && editNumber % 3 == 0)
            ASSERT_TRUE(window.getFileController().saveDocument());
        else
            while (!isAutosaved(editNumber))
                QTest::qWait(0);
        std::printf("kept %d\n", editNumber);
        std::fflush(stdout);
    }
}

class RecoveryTest : public WindowTest {
protected:
    void SetUp() override {
        WindowTest::SetUp();
        window->showWorkspace("Spawns");
    }

    /// Returns the number of the last edit that the subprocess reported as written.
    int runAndKillEditor(const std::filesystem::path& file, int delayMicroseconds) const {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("SUBPROCESS_FILE", pathToQString(file));
        environment.insert("SUBPROCESS_DATA", qEnvironmentVariable("XDG_DATA_HOME"));
        environment.insert("TMPDIR", pathToQString(directory.getPath()));
        QProcess process;
        process.setProcessEnvironment(environment);
        process.start(QCoreApplication::applicationFilePath(),
                      {"--gtest_filter=EditorSubprocess.*", "--gtest_also_run_disabled_tests"});
        QByteArray output;
        while (!output.contains("kept ") && process.waitForReadyRead(60'000))
            output += process.readAll();
        QThread::usleep(delayMicroseconds);
        process.kill();
        process.waitForFinished();
        output += process.readAll();
        EXPECT_FALSE(output.contains("Failure")) << output.toStdString();
        return output.mid(output.lastIndexOf("kept ") + 5).trimmed().toInt();
    }

    TemporaryDirectory directory;
};

TEST_F(RecoveryTest, KillNeverCorruptsProjectAndLastAutosaveIsRecovered) {
    const std::filesystem::path file = directory / "maze.warren";
    Random random(7);
    int recoveryCount = 0;
    for (int iteration = 0; iteration < std::max(qEnvironmentVariableIntValue("WARREN_KILLS"), 6); ++iteration) {
        saveProject(makeNumberedProject(1), file);
        const int lastPersisted = runAndKillEditor(file, random.nextIndex(60'000));
        ASSERT_GT(lastPersisted, 1);
        int newestEdit = getEditNumber(loadProject(file));
        if (!findAutosaveFiles().isEmpty()) {
            DialogResponder responder;
            responder.queueButton("Recover");
            ASSERT_TRUE(window->getFileController().offerRecovery());
            EXPECT_EQ(getDocument().getFilePath(), file);
            EXPECT_TRUE(getDocument().isModified());
            newestEdit = std::max(newestEdit, getEditNumber(getProject()));
            ++recoveryCount;
            loadDocument({});
        }
        EXPECT_GE(newestEdit, lastPersisted);
        ASSERT_TRUE(QTest::qWaitFor([] { return findAutosaveFiles().isEmpty(); }, 20'000));
    }
    EXPECT_GT(recoveryCount, 0);
    RecordProperty("recoveries", recoveryCount);
}

TEST_F(RecoveryTest, RecoveryFileThatCausedCrashCanBeSavedWithoutOpening) {
    const int lastPersisted = runAndKillEditor({}, 0);
    QFile(findAutosaveFiles().front().filePath() + ".suspect").open(QFile::WriteOnly);
    DialogResponder responder;
    responder.queueButton("Later").queueButton("Save a copy…").queueFile(directory / "rescued.warren");
    EXPECT_FALSE(window->getFileController().offerRecovery());
    EXPECT_FALSE(window->getFileController().offerRecovery());
    EXPECT_THAT(responder.getDialogText(), testing::HasSubstr("stopped again"));
    EXPECT_GE(getEditNumber(loadProject(directory / "rescued.warren")), lastPersisted);
    EXPECT_TRUE(findAutosaveFiles().isEmpty());
}

TEST_F(RecoveryTest, RunningEditorsAutosaveIsNotOfferedAndIsRemovedOnClose) {
    getDocument().applyEdit("Edit", [](Project& project) { project = makeNumberedProject(2); });
    ASSERT_TRUE(QTest::qWaitFor([] { return !findAutosaveFiles().isEmpty(); }, 30'000));
    EXPECT_TRUE(AutosaveManager::findRecoveryFiles().empty());
    window.reset();
    EXPECT_TRUE(findAutosaveFiles().isEmpty());
}

} // namespace
} // namespace warren
