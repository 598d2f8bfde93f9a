#include "core/formats/level_json/level_json.h"
#include "core/generation/pins.h"
#include "core/model/export_target.h"
#include "core/model/project_file.h"
#include "core/model/property_editing.h"
#include "core/model/room.h"
#include "core/model/theme.h"
#include "core/project/backups.h"
#include "core/project/project_store.h"
#include "editor/framework/document_output.h"
#include "editor/shell/files/project_file_controller.h"
#include "editor/widgets/string_conversion.h"
#include "tests/editor/support/ui_driver.h"
#include "tests/editor/support/window_fixture.h"
#include "tests/support/test_environment.h"
#include "tests/support/test_projects.h"

#include <QCheckBox>
#include <QDir>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QSettings>
#include <QSpinBox>
#include <QTest>
#include <sys/resource.h>

#include <csignal>

namespace warren {
namespace {

using testing::HasSubstr;

class FilesTest : public WindowTest {
protected:
    void SetUp() override {
        WindowTest::SetUp();
        window->showWorkspace("Spawns");
        openProjectText(writeProject(makePopulatedProject()));
    }

    void openProjectText(const std::string& text) {
        originalText = text;
        ASSERT_TRUE(window->getFileController().openProject(directory.writeFile("game/maze.warren", text)));
    }

    void setWeight(int weight) const {
        getDocument().setJson(PropertyPath{} / "rooms" / std::size_t{0} / "branch_weight", std::to_string(weight));
    }
    double getWeight() const { return getProject().rooms[0]->branchWeight; }
    std::string getNoticeText() const { return getWidget<QLabel>("notice.text").text().toStdString(); }

    void saveExternally(double weight) const {
        Project external = makePopulatedProject();
        external.rooms[0].edit().branchWeight = weight;
        saveProject(external, file);
    }

    void exportSeeds(const QString& name, int lastSeed) {
        responder.queueHandler([name, lastSeed](QWidget& dialog) {
            dialog.findChild<QLineEdit*>("export.file")->setText(name);
            dialog.findChild<QCheckBox*>("export.range")->setChecked(true);
            dialog.findChild<QSpinBox*>("export.last")->setValue(lastSeed);
            clickButton(dialog, "Export");
        });
        triggerAction("file.export");
    }

    TemporaryDirectory directory;
    std::filesystem::path file = directory / "game/maze.warren";
    std::string originalText;
    DialogResponder responder;
};

TEST_F(FilesTest, AnUnchangedProjectKeepsItsBytesAndItsCommentsGetABackup) {
    openProjectText("\xEF\xBB\xBF// Ours\r\n" + originalText);
    setWeight(2);
    getDocument().undo();
    triggerAction("file.save");
    EXPECT_EQ(readFileOrEmpty(file), originalText);

    setWeight(3);
    responder.queueButton("Cancel").queueButton("Save");
    triggerAction("file.save");
    EXPECT_EQ(readFileOrEmpty(file), originalText);
    triggerAction("file.save");
    EXPECT_THAT(responder.getDialogText(), HasSubstr("comments"));
    EXPECT_EQ(loadProject(file), getProject());
    EXPECT_EQ(readFileOrEmpty(directory / "game/maze.warren.original"), originalText);
    EXPECT_FALSE(hasComments(R"({"file": "a\"//b.glb"})"));
}

TEST_F(FilesTest, FullDiskLeavesOldFileIntactAndDocumentModified) {
    setWeight(2);
    responder.queueButton("OK");
    rlimit originalLimit{};
    getrlimit(RLIMIT_FSIZE, &originalLimit);
    const rlimit smallLimit{100, originalLimit.rlim_max};
    const auto previousHandler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &smallLimit);
    const bool saved = window->getFileController().saveDocument();
    setrlimit(RLIMIT_FSIZE, &originalLimit);
    std::signal(SIGXFSZ, previousHandler);

    EXPECT_FALSE(saved);
    EXPECT_THAT(responder.getDialogText(), HasSubstr("was not saved"));
    EXPECT_EQ(readFileOrEmpty(file), originalText);
    EXPECT_TRUE(getDocument().isModified());
    EXPECT_EQ(QDir(pathToQString(directory / "game")).entryList(QDir::Files | QDir::Hidden).size(), 1);
}

TEST_F(FilesTest, ClosePromptsAndFailedSaveKeepsWindowOpen) {
    setWeight(2);
    responder.queueButton("Cancel");
    EXPECT_FALSE(window->close());
    std::filesystem::remove_all(directory / "game");
    responder.queueButton("Save").queueButton("OK");
    EXPECT_FALSE(window->close());
    EXPECT_TRUE(getDocument().isModified());
    responder.queueButton("Discard");
    EXPECT_TRUE(window->close());
}

TEST_F(FilesTest, CorruptOrNewerFileIsRejectedAndDocumentIsUnchanged) {
    responder.queueButton("OK").queueButton("OK");
    EXPECT_FALSE(
        window->getFileController().openProject(directory.writeFile("cut.warren", originalText.substr(0, 200))));
    EXPECT_FALSE(window->getFileController().openProject(directory.writeFile("new.warren", R"({"format": 2})")));
    EXPECT_THAT(responder.getDialogText(), testing::AllOf(HasSubstr("cut.warren:"), HasSubstr("newer Warren")));
    EXPECT_EQ(getDocument().getFilePath(), file);
}

TEST_F(FilesTest, SaveToAnotherDirectoryPreservesLinksAfterUndo) {
    getDocument().setJson(PropertyPath{} / "themes" / std::size_t{0} / "wall" / "texture", R"("art/brick.png")");
    setWeight(2);
    directory.writeFile("elsewhere/deep/readme", "");
    responder.queueFile(directory / "elsewhere/deep/copy");
    triggerAction("file.save_as");
    EXPECT_EQ(loadProject(directory / "elsewhere/deep/copy.warren").themes[0]->wall.texture,
              "../../game/art/brick.png");
    getDocument().undo();
    EXPECT_EQ(getProject().themes[0]->wall.texture, "../../game/art/brick.png");
    EXPECT_EQ(ProjectFileController::getRecentFiles().front(), pathToQString(directory / "elsewhere/deep/copy.warren"));
}

TEST_F(FilesTest, ExternalChangeReloadsOrPromptsAndIsNeverOverwrittenSilently) {
    saveExternally(5);
    ASSERT_TRUE(QTest::qWaitFor([this] { return getWeight() == 5; }, 20'000));
    EXPECT_FALSE(getDocument().isModified());

    setWeight(6);
    responder.queueButton("Keep mine");
    saveExternally(7);
    ASSERT_TRUE(QTest::qWaitFor([this] { return responder.isQueueEmpty(); }, 20'000));
    responder.queueButton("Cancel");
    triggerAction("file.save");
    EXPECT_EQ(loadProject(file).rooms[0]->branchWeight, 7);

    responder.queueButton("Reload");
    saveExternally(8);
    ASSERT_TRUE(QTest::qWaitFor([this] { return getWeight() == 8; }, 20'000));
    getDocument().undo();
    EXPECT_EQ(getWeight(), 6);

    directory.writeFile("game/maze.warren", "<<<<<<< HEAD\n");
    ASSERT_TRUE(QTest::qWaitFor([this] { return getNoticeText().contains("cannot be read"); }, 20'000));
    EXPECT_EQ(getWeight(), 6);
}

TEST_F(FilesTest, FileChangedDuringPromptIsNotOverwritten) {
    openProjectText("// Ours\n" + originalText);
    setWeight(2);
    responder
        .queueHandler([this](QWidget& dialog) {
            saveExternally(7);
            clickButton(dialog, "Save");
        })
        .queueButton("OK")
        .queueButton("Keep mine");
    EXPECT_FALSE(window->getFileController().saveDocument());
    ASSERT_TRUE(QTest::qWaitFor([this] { return responder.isQueueEmpty(); }, 20'000));
    EXPECT_THAT(responder.getDialogText(), HasSubstr("changed by another program"));
    EXPECT_EQ(loadProject(file).rooms[0]->branchWeight, 7);
    EXPECT_TRUE(getDocument().isModified());
}

TEST_F(FilesTest, EditDuringSaveIsSavedOrLeavesDocumentModified) {
    Project largeProject = makePopulatedProject();
    largeProject.rooms[0].edit().props.resize(30'000, largeProject.rooms[0]->props[0]);
    largeProject.rooms[0].edit().weight = 0.0;
    getDocument().applyEdit("Edit", [&largeProject](Project& project) { project = largeProject; });
    QTimer::singleShot(0, window.get(), [this] { setWeight(4); });
    ASSERT_TRUE(window->getFileController().saveDocument());
    QApplication::processEvents();
    EXPECT_EQ(getWeight(), 4);
    EXPECT_EQ(getDocument().isModified(), loadProject(file).rooms[0]->branchWeight != 4);
}

TEST_F(FilesTest, OneEditChangesOneLineAndUnknownKeysArePreservedAndReported) {
    Project external = makePopulatedProject();
    external.unknownKeys["studio"].text = R"({"build":7})";
    external.rooms[0].edit().unknownKeys["wieght"].text = "3";
    external.rooms[0].edit().branchWeight = 2;
    openProjectText(writeProject(external));
    setWeight(3);
    triggerAction("file.save");
    EXPECT_EQ(toQString(readFileOrEmpty(file)),
              toQString(originalText).replace(R"("branch_weight": 2)", R"("branch_weight": 3)"));
    waitUntilIdle();
    EXPECT_THAT(getListedDiagnostics(), testing::Contains(testing::Field(&Diagnostic::message, HasSubstr("wieght"))));
}

TEST_F(FilesTest, ASampleCopyKeepsItsLinksWhenSavedAndTheSampleIsUntouched) {
    // A copy stands in for the bundled samples, so that a failure cannot modify the checkout.
    std::filesystem::copy(getSourceDirectory() / "resources/samples/burrow", directory / "samples",
                          std::filesystem::copy_options::recursive);
    QSettings().setValue("samplesDirectory", pathToQString(directory / "samples"));
    const std::filesystem::path sample = directory / "samples/burrow.warren";
    const std::string before = readFileOrEmpty(sample);
    ASSERT_TRUE(window->getFileController().openProject(sample));
    ASSERT_TRUE(getDocument().getFilePath().empty());
    setWeight(2);
    responder.queueButton("OK");
    EXPECT_FALSE(window->getFileController().saveDocumentAs(sample));
    EXPECT_THAT(responder.getDialogText(), HasSubstr("is a bundled sample"));
    responder.queueFile(directory / "mine.warren");
    triggerAction("file.save");
    waitUntilIdle();
    EXPECT_EQ(getDocument().getFilePath(), directory / "mine.warren");
    EXPECT_THAT(getPreview().getLinkedFileDiagnostics(), testing::IsEmpty());
    EXPECT_EQ(readFileOrEmpty(sample), before);
}

TEST_F(FilesTest, DirectoryImportAddsEachMeshOnceInPreferredFormat) {
    const std::string triangleObj = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    directory.writeFile("kit/obj/torch.obj", triangleObj);
    directory.writeFile("kit/obj/urn.obj", triangleObj);
    directory.writeFile("kit/gltf/torch.gltf.glb", "damaged");
    dropFiles(*window, {directory / "kit"});
    waitUntilIdle();
    EXPECT_THAT(getIds(getProject(), "pieces"), testing::ElementsAre("urn"));
    EXPECT_THAT(getNoticeText(), testing::AllOf(HasSubstr("torch.gltf.glb"), HasSubstr("Left out 1 file")));
    responder.queueHandler([](QWidget& dialog) {
        EXPECT_TRUE(dialog.findChild<QPlainTextEdit*>()->toPlainText().contains("Piece urn"));
        dialog.close();
    });
    clickWidget(getWidget<QWidget>("notice.details"));
}

TEST_F(FilesTest, BackupsRotateAndCanBeRestored) {
    for (int value = 2; value <= maxBackupCount + 5; ++value) {
        setWeight(value);
        ASSERT_TRUE(window->getFileController().saveDocument());
    }
    const std::vector<std::filesystem::path> backups = listBackups(file);
    ASSERT_EQ(backups.size(), maxBackupCount);
    window->getFileController().restoreBackup(backups.front());
    EXPECT_EQ(getWeight(), maxBackupCount + 4);
}

TEST_F(FilesTest, SeedRangeIsExportedStoredAndReexported) {
    exportSeeds("out/maze.json", 3);
    waitUntilIdle();
    EXPECT_THAT(getNoticeText(), HasSubstr("Exported 3 levels"));
    ASSERT_EQ(getProject().exportTargets.size(), 1U);
    EXPECT_EQ(getProject().exportTargets[0]->file, "out/maze_{seed}.json");

    selectComboItem(getWidget<QWidget>("request.difficulty"), "hard");
    triggerAction("file.export_again");
    waitUntilIdle();
    EXPECT_EQ(readFileOrEmpty(directory / "game/out/maze_3.json"),
              encodeLevelJson(generateLevel(getProject(), {.difficulty = "hard"}, 3)));
}

TEST_F(FilesTest, ATargetForASavedLevelIgnoresTheToolbar) {
    getDocument().applyEdit("Save level",
                            [](Project& project) { saveLevel(project, generateLevel(project, {}, 7), "best"); });
    getDocument().setRequest({.savedLevel = "best"});
    responder.queueExport("best.json");
    triggerAction("file.export");
    waitUntilIdle();
    const std::string expected = encodeLevelJson(generateLevel(getProject(), {.savedLevel = "best"}, 0));
    ASSERT_TRUE(std::filesystem::remove(directory / "game/best.json"));
    getDocument().setRequest({.difficulty = "hard"});
    getDocument().setSeed(8);
    triggerAction("file.export_again");
    waitUntilIdle();
    EXPECT_EQ(readFileOrEmpty(directory / "game/best.json"), expected);

    getDocument().applyEdit("Delete level",
                            [](Project& project) { removeValue(project, PropertyPath{} / "levels" / std::size_t{0}); });
    triggerAction("file.export_again");
    waitUntilIdle();
    EXPECT_THAT(getNoticeText(), HasSubstr("Nothing was exported"));
    EXPECT_EQ(readFileOrEmpty(directory / "game/best.json"), expected);
}

TEST_F(FilesTest, NoOutputReplacesALinkedFile) {
    const std::filesystem::path texture = directory.writeFile("game/brick.png", "source");
    getDocument().setJson(PropertyPath{} / "themes", R"([{"id": "a", "wall": {"texture": "brick.png"}}])");
    getDocument().setJson(PropertyPath{} / "exports", R"([{"id": "a", "file": "brick.png"}])");
    triggerAction("file.export_again");
    waitUntilIdle();
    EXPECT_THAT(getNoticeText(), HasSubstr("Nothing was exported"));
    EXPECT_THROW(writeDocumentOutput(getDocument(), texture, "chart"), JobError);
    EXPECT_THROW(writeDocumentOutput(getDocument(), file, "chart"), JobError);
    EXPECT_EQ(readFileOrEmpty(texture), "source");
}

TEST_F(FilesTest, AProjectOpenedThroughASymlinkUsesItsRealDirectory) {
    std::filesystem::create_symlink(file, directory / "link.warren");
    ASSERT_TRUE(window->getFileController().openProject(directory / "link.warren"));
    EXPECT_EQ(getDocument().getDirectory(), directory / "game");
}

TEST_F(FilesTest, AnExportCanBeCancelled) {
    exportSeeds("out/maze.json", 1'000'000);
    ASSERT_TRUE(QTest::qWaitFor([this] { return exists(directory / "game/out/maze_2.json"); }, 20'000));
    clickWidget(getWidget<QWidget>("notice.button"));
    waitUntilIdle();
    EXPECT_FALSE(exists(directory / "game/out/maze_1000000.json"));
}

TEST_F(FilesTest, UnconfirmedTargetPromptsBeforeOverwrite) {
    const std::filesystem::path existingFile = directory.writeFile("package.json", "mine");
    getDocument().setJson(PropertyPath{} / "exports", R"([{"id": "a", "file": "../package.json"}])");
    responder.queueButton("Cancel");
    triggerAction("file.export_again");
    waitUntilIdle();
    EXPECT_EQ(readFileOrEmpty(existingFile), "mine");
}

TEST_F(FilesTest, OverwritePermissionIsPerProject) {
    const auto exportFrom = [this](const std::string& name, int roomCount) {
        ASSERT_TRUE(window->getFileController().openProject(directory.writeFile(name, originalText)));
        getDocument().setJson(PropertyPath{} / "exports", R"([{"id": "a", "file": "level.json"}])");
        ASSERT_TRUE(window->getFileController().saveDocument());
        getDocument().setRequest({.roomCount = roomCount});
        triggerAction("file.export_again");
        waitUntilIdle();
    };
    exportFrom("game/first.warren", 5);
    const std::string firstExport = readFileOrEmpty(directory / "game/level.json");
    responder.queueButton("Cancel");
    exportFrom("game/second.warren", 6);
    EXPECT_EQ(readFileOrEmpty(directory / "game/level.json"), firstExport);
    exportFrom("game/first.warren", 7);
    EXPECT_NE(readFileOrEmpty(directory / "game/level.json"), firstExport);
}

TEST(EditorProgramTest, ReportsStartupErrors) {
    const std::string editorPath = getProgramPath("warren-editor");
    const ProgramResult noDisplay = runProgram({"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", editorPath});
    EXPECT_EQ(noDisplay.exitCode, 1);
    EXPECT_THAT(noDisplay.standardError, HasSubstr("cannot open a window"));
    const ProgramResult noOpenGl =
        runProgram({"env", "QT_XCB_GL_INTEGRATION=none", editorPath, "--screenshot", "unused.png"});
    EXPECT_EQ(noOpenGl.exitCode, 1);
    EXPECT_THAT(noOpenGl.standardError, HasSubstr("needs OpenGL 3.3"));
    EXPECT_EQ(runProgram({editorPath, "missing.warren", "--screenshot", "unused.png"}).exitCode, 2);
    EXPECT_THAT(runProgram({"env", "-u", "DISPLAY", editorPath, "--help"}).standardOutput, HasSubstr("--screenshot"));
}

} // namespace
} // namespace warren
