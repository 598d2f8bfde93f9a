#include "core/base/strings.h"
#include "core/model/recipe.h"
#include "core/model/room.h"
#include "core/model/spawning.h"
#include "core/project/project_store.h"
#include "editor/framework/action_registry.h"
#include "editor/shell/files/project_file_controller.h"
#include "editor/widgets/string_conversion.h"
#include "tests/bench/window/timing.h"
#include "tests/support/test_environment.h"
#include "tests/support/test_projects.h"

#include <QAction>
#include <QClipboard>
#include <QComboBox>
#include <QDropEvent>
#include <QLineEdit>
#include <QListView>
#include <QMimeData>
#include <QScrollBar>
#include <QTabBar>
#include <QTableView>

// Each scenario runs at a typical size and at 10 times that size, to expose superlinear costs.
namespace warren {
namespace {

void measureCommand(MainWindow& window, const char* name, const QString& id) {
    measureStep(window, name, [&] { window.getContext().actions.findAction(id)->trigger(); });
}

void beginScenario(MainWindow& window, const Project& project, const std::string& title) {
    std::puts(title.c_str());
    window.getContext().document.resetProject(project);
    window.waitUntilIdle(300'000);
}

void enterSetting(MainWindow& window, const char* key, const char* text) {
    auto* field = window.findChild<QWidget*>("inspector")->findChild<QLineEdit*>(key);
    field->setText(text);
    field->setModified(true);
    Q_EMIT field->editingFinished();
}

void timeBulkEdits(MainWindow& window, const char* key) {
    measureCommand(window, "select all", "edit.select_all");
    measureStep(window, "change a setting of all", [&] { enterSetting(window, key, "0.5"); });
    measureCommand(window, "copy all", "edit.copy");
    measureCommand(window, "delete all", "edit.delete");
    measureCommand(window, "paste all", "edit.paste");
    measureCommand(window, "undo", "edit.undo");
}

/// Returns OBJ text for a floor with walls along two sides.
std::string makeCorridorObj(int length) {
    return std::format("v 0 0 0\nv 0 0 4\nv {0} 0 4\nv {0} 0 0\nv 0 3 0\nv 0 3 4\nv {0} 3 4\nv {0} 3 0\n"
                       "f 1 2 3 4\nf 1 4 8 5\nf 2 6 7 3\n",
                       length);
}

} // namespace

void benchmarkLargeLibrary(MainWindow& window, int prefabCount) {
    const TemporaryDirectory directory;
    saveProject(makeFacilityProject(prefabCount), directory / "large.warren");
    Document& document = window.getContext().document;
    beginScenario(window, {}, std::format("A library of {} rooms", prefabCount));
    auto* roomList = window.findChild<QListView*>("library.rooms");
    auto* searchField = window.findChild<QLineEdit*>("library.search");
    measureStep(window, "open, and check", [&] { window.getFileController().openProject(directory / "large.warren"); });
    measureStep(window, "scroll to new thumbnails", [&] { roomList->scrollToBottom(); });
    measureStep(window, "search", [&] { searchField->setText("room_1"); });
    searchField->clear();
    measureStep(window, "open a room", [&] { document.revealPath(PropertyPath{} / "rooms" / 47); });
    measureStep(window, "edit", [&] { enterSetting(window, "branch_weight", "9"); });
    measureStep(window, "save", [&] { window.getFileController().saveDocument(); });
    measureCommand(window, "undo", "edit.undo");
    roomList->setFocus();
    timeBulkEdits(window, "branch_weight");
}

void benchmarkLargeSpawnTable(MainWindow& window, int rowCount) {
    Project project = makeFacilityProject(0);
    for (int row = 0; row < rowCount; ++row) {
        Entity& entity = project.entities.emplace_back(*project.entities[row % 8]).edit();
        entity.id = std::format("entity_{}", row);
        project.tables[0].edit().entries.emplace_back().entity = entity.id;
    }
    beginScenario(window, project, std::format("A table of {} rows, each with its own entity", rowCount));
    auto* grid = window.findChild<QTableView*>("tables-grid");
    QAbstractItemModel& model = *grid->model();
    measureCommand(window, "show it", "view.spawns");
    grid->setFocus();
    measureStep(window, "edit", [&] { model.setData(model.index(5, 1), "7"); });
    grid->selectionModel()->select({model.index(1, 0), model.index(rowCount, 3)}, QItemSelectionModel::ClearAndSelect);
    measureCommand(window, "copy all", "edit.copy");
    measureCommand(window, "delete all", "edit.delete");
    grid->setCurrentIndex(model.index(1, 0));
    measureCommand(window, "paste all", "edit.paste");
    measureCommand(window, "undo", "edit.undo");
}

void benchmarkLargeGraph(MainWindow& window, int nodeCount) {
    Project project = makePopulatedProject();
    Recipe& recipe = project.recipes[0].edit();
    recipe.method = Method::Graph;
    // A long path with a short branch at every fourth node.
    for (int node = 0; node < nodeCount; ++node) {
        recipe.flowGraph.nodes.emplace_back().id = std::format("node_{}", node);
        if (node == 0)
            continue;
        GraphEdge& edge = recipe.flowGraph.edges.emplace_back();
        edge.from = recipe.flowGraph.nodes[node - (node % 4 == 0 ? 2 : 1)].id;
        edge.to = recipe.flowGraph.nodes[node].id;
    }
    beginScenario(window, project, std::format("A graph of {} nodes", nodeCount));
    measureCommand(window, "show it", "view.flow");
    window.findChild<QWidget*>("flow.canvas")->setFocus();
    measureCommand(window, "tidy up", "flow.tidy");
    timeBulkEdits(window, "chance.default");
}

void benchmarkPropEditing(MainWindow& window, int propCount) {
    Project project = makeFacilityProject(0);
    Room& hall = project.rooms.emplace_back(makeBoxRoom("hall", {41, 1, 41}, {Face::PlusX, Face::MinusX})).edit();
    for (int index = 0; index < propCount; ++index) {
        Prop& prop = hall.props.emplace_back();
        prop.piece = index % 2 == 0 ? "crate" : "barrel";
        prop.uid = hall.allocateUid();
        const auto [row, column] = std::div(index, 72);
        prop.position = {2 + column * 0.5, 0, 2 + row * 0.5};
    }
    beginScenario(window, project, std::format("A room with {} props", propCount));
    const PropertyPath roomPath = PropertyPath{} / "rooms" / (project.rooms.size() - 1);
    measureStep(window, "show it", [&] { window.getContext().document.revealPath(roomPath / "props" / 3); });
    window.setFocus();
    measureCommand(window, "turn one", "room.turn");
    window.getContext().document.setJson(roomPath / "sockets" / std::size_t{0} / "locked", "true");
    window.getContext().document.setJson(roomPath / "sockets" / 1 / "locked", "true");
    timeBulkEdits(window, "chance.default");
}

void benchmarkMeshImport(MainWindow& window, int fileCount) {
    const TemporaryDirectory directory;
    for (int file = 0; file < fileCount; ++file)
        directory.writeFile(std::format("corridor_{}.obj", file), makeCorridorObj(4 + file % 4 * 4));
    beginScenario(window, {}, std::format("Importing {} meshes", fileCount));
    QMimeData mimeData;
    mimeData.setUrls({QUrl::fromLocalFile(pathToQString(directory.getPath()))});
    measureStep(window, "drop their folder", [&] {
        QDropEvent dropEvent({}, Qt::CopyAction, &mimeData, Qt::LeftButton, {});
        static_cast<QObject&>(window).event(&dropEvent);
    });
    measureStep(window, "edit", [&] { enterSetting(window, "branch_weight", "9"); });
}

void benchmarkAnalysisCharts(MainWindow& window, int seedCount) {
    beginScenario(window, makeFacilityProject(0), std::format("The charts of {} seeds", seedCount));
    auto* seedCountBox = window.findChild<QComboBox*>("analysis-seeds");
    seedCountBox->setCurrentText(QString::number(seedCount));
    Q_EMIT seedCountBox->activated(0);
    measureCommand(window, "measure", "view.analysis");
    auto* pages = window.findChild<QTabBar*>("analysis-pages");
    for (int page = pages->count() - 1; page >= 0; --page)
        measureStep(window, qUtf8Printable(pages->tabText(page)), [&] { pages->setCurrentIndex(page); });
}

} // namespace warren
