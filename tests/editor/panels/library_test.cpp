#include "core/editing/project_items.h"
#include "core/model/property_editing.h"
#include "core/model/room.h"
#include "core/model/theme.h"
#include "core/tilemap/assets.h"
#include "editor/framework/action_registry.h"
#include "editor/panels/library/library_list_view.h"
#include "editor/panels/library/thumbnail_cache.h"
#include "editor/shell/files/project_file_controller.h"
#include "editor/widgets/string_conversion.h"
#include "tests/editor/support/ui_driver.h"
#include "tests/editor/support/window_fixture.h"
#include "tests/support/test_environment.h"
#include "tests/support/test_projects.h"

#include <QAction>
#include <QApplication>
#include <QLineEdit>
#include <QMimeData>
#include <QTabBar>
#include <QTest>
#include <QTreeWidget>

namespace warren {
namespace {

using testing::ElementsAre;

constexpr const char* triangleObj = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

class LibraryTest : public WindowTest {
protected:
    LibraryListView& getListView(const QString& name) const {
        return static_cast<LibraryListView&>(getWidget<QListView>("library." + name));
    }

    std::vector<std::string> getListedRooms() const {
        std::vector<std::string> names;
        for (const LibraryListModel::Item& item : getListView("rooms").getListModel().getItems())
            names.push_back(item.name.toStdString());
        return names;
    }

    void clickRoom(int row) const {
        LibraryListView& view = getListView("rooms");
        QTest::mouseClick(view.viewport(), Qt::LeftButton, {},
                          view.visualRect(view.getListModel().index(row)).center());
    }

    /// Object name of the first row whose message contains `substring`, or empty.
    QString findDiagnosticRow(const std::string& substring) const {
        waitUntilIdle();
        const Diagnostics& diagnostics = getListedDiagnostics();
        const auto found = std::ranges::find_if(
            diagnostics, [&](const Diagnostic& diagnostic) { return diagnostic.message.contains(substring); });
        return found == diagnostics.end() ? QString() : QString("problem.%1").arg(found - diagnostics.begin());
    }
};

TEST_F(LibraryTest, FiltersByNameAndTagAndOpensClickedItem) {
    Project project = makeSmallProject();
    project.rooms[1].edit().tags = project.rooms[3].edit().tags = {"gloomy"};
    loadDocument(project);
    enterText(getWidget<QWidget>("library.search"), "GLOO cham");
    EXPECT_THAT(getListedRooms(), ElementsAre("chamber"));
    enterText(getWidget<QWidget>("library.search"), "");
    selectComboItem(getWidget<QWidget>("library.tag"), "gloomy");
    EXPECT_THAT(getListedRooms(), ElementsAre("corner", "chamber"));
    clickRoom(1);
    EXPECT_EQ(getDocument().getCurrentRoomIndex(), 3);
    EXPECT_EQ(window->getCurrentWorkspace()->objectName(), "Room");
}

TEST_F(LibraryTest, ShortcutsDuplicateRenameDeleteAndCopyToAnotherProject) {
    loadDocument(makePopulatedProject());
    clickRoom(0);
    sendShortcut("Ctrl+D");
    EXPECT_EQ(getProject().rooms.back()->id, "passage_2");
    sendShortcut("F2");
    enterText(*QApplication::focusWidget(), "gallery");
    waitUntilIdle();
    EXPECT_EQ(getProject().rooms.back()->id, "gallery");
    sendShortcut("Ctrl+X");
    EXPECT_EQ(getProject(), makePopulatedProject());

    loadDocument(makeDefaultProject());
    triggerAction("edit.paste");
    EXPECT_THAT(getIds(getProject(), "rooms"), ElementsAre("gallery"));
    EXPECT_THAT(getIds(getProject(), "tables"), testing::Contains("monsters"));
}

TEST_F(LibraryTest, ThumbnailsRenderRoomAndUpdateAfterEdit) {
    loadDocument(makeSmallProject());
    ThumbnailCache thumbnails(window->getContext(), [] {});
    const auto renderRoom = [&](int room) {
        thumbnails.getRoomImage(room, 1);
        waitUntilIdle();
        return thumbnails.getRoomImage(room, 1).toImage();
    };
    const QImage before = renderRoom(3);
    EXPECT_EQ(before.pixelColor(before.rect().center()).alpha(), 255);
    EXPECT_EQ(before.pixelColor(0, 0).alpha(), 0);
    getDocument().applyEdit("Grow",
                            [](Project& project) { project.rooms[3].edit().boxes.push_back({{0, 0, -9}, {1, 1, 9}}); });
    EXPECT_NE(renderRoom(3), before);
}

TEST_F(LibraryTest, ADroppedMeshBecomesAPieceThatReloadsAndCanBeLocated) {
    const TemporaryDirectory directory;
    loadDocument(makeDefaultProject());
    ASSERT_TRUE(window->getFileController().saveDocumentAs(directory / "game.warren"));
    dropFiles(*window,
              {directory.writeFile("art/shard.obj", triangleObj), directory.writeFile("art/chip.obj", triangleObj)});
    waitUntilIdle();
    ASSERT_THAT(getIds(getProject(), "pieces"), testing::UnorderedElementsAre("shard", "chip"));
    const std::unique_ptr<QMimeData> mimeData(
        getListView("pieces").getListModel().mimeData({getListView("pieces").getListModel().index(0)}));
    EXPECT_EQ(mimeData->data(pieceMimeType).toStdString(), getProject().pieces[0]->id);

    const auto getIndexCount = [this] {
        const auto mesh = getPreview().getAssets()->findMesh("art/shard.obj", "");
        return mesh ? mesh->parts[0].indices.size() : 0;
    };
    EXPECT_EQ(getIndexCount(), 3U);
    directory.writeFile("art/shard.obj", std::string(triangleObj) + "v 1 1 0\nf 2 4 3\n");
    EXPECT_TRUE(QTest::qWaitFor([&] { return getIndexCount() == 6; }, 20'000));

    std::filesystem::rename(directory / "art", directory / "meshes");
    ASSERT_TRUE(QTest::qWaitFor([&] { return getIndexCount() == 0; }, 20'000));
    QWidget& locateButton = getWidget<QWidget>(findDiagnosticRow("shard.obj") + ".fix");
    DialogResponder responder;
    responder.queueFile(directory / "meshes/shard.obj");
    clickWidget(locateButton);
    EXPECT_EQ(findById(getProject().pieces, "chip")->file, "meshes/chip.obj");
    EXPECT_EQ(findDiagnosticRow(".obj"), "");
}

TEST_F(LibraryTest, TypedDirectoryImportsWithoutSiblings) {
    const TemporaryDirectory directory;
    loadDocument(makeDefaultProject());
    ASSERT_TRUE(window->getFileController().saveDocumentAs(directory / "game.warren"));
    directory.writeFile("kit/shard.obj", triangleObj);
    directory.writeFile("other/chip.obj", triangleObj);
    DialogResponder responder;
    responder.queueHandler([&directory](QWidget& dialog) {
        QTest::keyClicks(dialog.findChild<QLineEdit*>("fileNameEdit"), pathToQString(directory / "kit"));
        clickButton(dialog, "Choose");
    });
    triggerAction("file.import_folder");
    waitUntilIdle();
    EXPECT_THAT(getIds(getProject(), "pieces"), ElementsAre("shard"));
}

TEST_F(LibraryTest, DiagnosticRevealsPathAndAppliesFix) {
    Project project = makePopulatedProject();
    project.rooms[2].edit().spawnPoints[1].table = "lot";
    loadDocument(project);
    const QString rowName = findDiagnosticRow("\"lot\"");
    clickWidget(getWidget<QWidget>(rowName));
    EXPECT_THAT(getDocument().getSelection(),
                ElementsAre(PropertyPath{} / "rooms" / std::size_t{2} / "spawns" / std::size_t{1}));
    saveScreenshot("problem");
    clickWidget(getWidget<QWidget>(rowName + ".fix"));
    EXPECT_EQ(getProject().rooms[2]->spawnPoints[1].table, "loot");
    EXPECT_EQ(findDiagnosticRow("\"lot\""), "");
}

TEST_F(LibraryTest, PaletteRunsCommandsAndFindsItems) {
    loadDocument(makeSmallProject());
    for (const QString query : {"next seed", "strwl"}) {
        triggerAction("view.palette");
        enterText(*getWidget<QWidget>("palette").findChild<QLineEdit*>(), query);
        waitUntilIdle();
    }
    EXPECT_EQ(getDocument().getSeed(), 2U);
    EXPECT_EQ(getProject().rooms[getDocument().getCurrentRoomIndex()]->id, "stairwell");
}

TEST_F(LibraryTest, VisibleActionsHaveUniqueShortcuts) {
    loadDocument(makePopulatedProject());
    triggerAction("recipe.new_graph");
    for (const QString name : {"Room", "Flow", "Level", "Spawns", "Analysis"}) {
        window->showWorkspace(name);
        std::map<QKeySequence, QString> actionByShortcut;
        for (const auto& [spec, action] : window->getContext().actions.getEntries())
            if (action->isVisible() && !action->shortcut().isEmpty()) {
                EXPECT_EQ(actionByShortcut.try_emplace(action->shortcut(), spec.id).first->second.toStdString(),
                          spec.id.toStdString());
            }
    }
}

TEST_F(LibraryTest, ShortcutsAndLayoutPersist) {
    DialogResponder responder;
    responder.queueHandler([](QWidget& dialog) {
        auto* list = dialog.findChild<QTreeWidget*>();
        list->setCurrentItem(list->findItems("Random seed", Qt::MatchExactly).front());
        QTest::keyClick(dialog.findChild<QWidget*>("keys"), Qt::Key_F5);
        EXPECT_EQ(list->currentItem()->text(2), "F5");
        dialog.close();
    });
    triggerAction("edit.shortcuts");
    triggerAction("panel.library");
    ASSERT_TRUE(window->close());

    window = std::make_unique<MainWindow>();
    EXPECT_EQ(window->getContext().actions.findAction("seed.random")->shortcut(), QKeySequence("F5"));
    EXPECT_TRUE(window->getContext().actions.findAction("file.export_again")->shortcut().isEmpty());
    EXPECT_TRUE(getWidget<QWidget>("library").isHidden());
}

} // namespace
} // namespace warren
