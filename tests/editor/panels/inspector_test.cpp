#include "core/model/property_editing.h"
#include "core/model/recipe.h"
#include "core/model/room.h"
#include "core/model/spawning.h"
#include "core/model/validation.h"
#include "core/project/project_store.h"
#include "editor/widgets/string_conversion.h"
#include "tests/editor/support/ui_driver.h"
#include "tests/editor/support/window_fixture.h"
#include "tests/support/test_environment.h"
#include "tests/support/test_projects.h"

#include <QAbstractButton>
#include <QLabel>
#include <QLineEdit>
#include <QTest>

#include <set>

namespace warren {
namespace {

using testing::HasSubstr;

class InspectorTest : public WindowTest {
protected:
    void SetUp() override {
        WindowTest::SetUp();
        getDocument().resetProject(makePopulatedProject());
        window->showWorkspace("Spawns");
        selectPaths({firstRoomPath});
    }

    void selectPaths(const Selection& paths) const {
        getDocument().setSelection(paths);
        QApplication::processEvents();
    }

    QWidget* findField(const QString& name) const {
        QApplication::processEvents();
        return getWidget<QWidget>("inspector").findChild<QWidget*>(name);
    }

    QWidget& getField(const QString& name) const {
        if (QWidget* widget = findField(name))
            return *widget;
        throw std::runtime_error("The inspector has no widget named " + name.toStdString());
    }

    const Room& getRoom() const { return *getProject().rooms[0]; }

    const PropertyPath firstRoomPath = PropertyPath{} / "rooms" / std::size_t{0};
};

TEST_F(InspectorTest, TypedNumbersAreValidatedAndUndoWorksFromField) {
    enterText(getField("branch_weight"), ".25");
    EXPECT_EQ(getRoom().branchWeight, 0.25);
    for (const char* invalidInput : {"-3", "lots", "1,000"}) {
        enterText(getField("branch_weight"), invalidInput);
        EXPECT_TRUE(getField("inspector.error").isVisible()) << invalidInput;
        EXPECT_EQ(static_cast<QLineEdit&>(getField("branch_weight")).text(), "0.25");
    }
    QTest::keyClick(window->windowHandle(), Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(getRoom().branchWeight, 1);
}

TEST_F(InspectorTest, DraggingANumberIsOneStepAndEscapeCancelsIt) {
    dragMouse(getField("branch_weight"), {20, 10}, {60, 10});
    EXPECT_EQ(getRoom().branchWeight, 2);
    dragMouse(getField("branch_weight"), {20, 10}, {60, 10}, false);
    QTest::keyClick(&getField("branch_weight"), Qt::Key_Escape);
    QTest::mouseRelease(&getField("branch_weight"), Qt::LeftButton);
    EXPECT_EQ(getRoom().branchWeight, 2);
    getDocument().undo();
    EXPECT_FALSE(getDocument().isModified());
}

TEST_F(InspectorTest, PendingInputCommitsToPreviousSelection) {
    getField("asset").setFocus();
    QTest::keyClicks(&getField("asset"), "Hall");
    selectPaths({PropertyPath{} / "rooms" / std::size_t{1}});
    EXPECT_EQ(getRoom().asset, "Hall");
    EXPECT_EQ(getProject().rooms[1]->asset, "");
}

TEST_F(InspectorTest, EditsRangesTagsTurnsCurvesDifficultiesAndProperties) {
    enterText(getField("limit[1]"), "2");
    enterText(getField("limit[0]"), "3");
    EXPECT_EQ(getRoom().limit, (CountLimit{3, 3}));
    enterText(getField("limit[1]"), "");
    EXPECT_EQ(getRoom().limit, (CountLimit{3, unlimited}));

    enterText(getField("tags"), "dark");
    EXPECT_TRUE(getRoom().hasTag("dark"));
    clickWidget(getField("turns1"));
    EXPECT_EQ(getRoom().allowedQuarterTurns, (std::vector{0, 2, 3}));

    dragMouse(getField("depth_weight"), {40, 30}, {500, -50});
    EXPECT_EQ(getRoom().depthWeight, (Curve{{1, 2}}));
    enterText(getField("depth_weight[0][1]"), "7");
    EXPECT_EQ(getRoom().depthWeight, (Curve{{1, 7}}));

    clickWidget(getField("weight.split"));
    enterText(getField("weight.hard"), "5");
    EXPECT_EQ(getRoom().weight.getValue("hard"), 5);
    EXPECT_EQ(getRoom().weight.getValue("easy"), makePopulatedProject().rooms[0]->weight.getValue("easy"));

    clickWidget(getField("properties.add"));
    enterText(getField("properties.name"), "say \"hi\"");
    enterText(getField("properties.name.key"), "greeting");
    EXPECT_EQ(getRoom().properties, (Properties{{"greeting", {R"("say \"hi\"")"}}}));
    saveScreenshot("inspector");
}

TEST_F(InspectorTest, RenameUpdatesAllReferencesAndReferencesAreComboBoxes) {
    selectPaths({PropertyPath{} / "tables" /
                 static_cast<std::size_t>(findIndexById(getProject().tables, getRoom().spawnPoints[0].table))});
    enterText(getField("id"), "beasts");
    EXPECT_EQ(getRoom().spawnPoints[0].table, "beasts");

    selectPaths({firstRoomPath / "spawns" / std::size_t{0}, firstRoomPath / "spawns" / std::size_t{1}});
    selectComboItem(getField("table"), "beasts");
    EXPECT_EQ(getRoom().spawnPoints[1].table, "beasts");
    enterText(getField("at[1]"), "0.5");
    EXPECT_EQ(getRoom().spawnPoints[0].position, Real3(makePopulatedProject().rooms[0]->spawnPoints[0].position.x, 0.5,
                                                       makePopulatedProject().rooms[0]->spawnPoints[0].position.z));
    EXPECT_EQ(getRoom().spawnPoints[1].position.y, 0.5);
}

TEST_F(InspectorTest, AddingAndRemovingDifficultiesKeepsValuesValid) {
    getDocument().setJson(firstRoomPath / "weight", R"({"easy": 2, "hard": 3})");
    selectPaths({PropertyPath{}});
    clickWidget(getField("difficulties.add"));
    clickWidget(getField("difficulties[0].close"));
    EXPECT_EQ(getProject().difficulties, (std::vector<std::string>{"hard", "new"}));
    EXPECT_THAT(validateProject(getProject()), testing::IsEmpty());
    EXPECT_EQ(getRoom().weight.getValue("hard"), 3);
}

TEST_F(InspectorTest, ASocketListsTheRoomsThatCanJoinIt) {
    selectPaths({firstRoomPath / "sockets" / std::size_t{0}});
    const auto getMatchesText = [this] {
        return static_cast<QLabel&>(getField("socket.matches")).text().toStdString();
    };
    EXPECT_THAT(getMatchesText(), HasSubstr("chamber"));
    saveScreenshot("socket");
    enterText(getField("type"), "vent");
    EXPECT_THAT(getMatchesText(), testing::Not(HasSubstr("chamber")));
}

/// Collects one path per record type that occurs in a list.
void collectRecordPaths(const Project& project, const PropertyPath& path,
                        std::map<std::string_view, PropertyPath>& records) {
    const ValueRef ref = resolvePath(project, path);
    records.emplace(ref.type->name, path);
    for (const FieldDescriptor& field : ref.type->fields)
        if (field.type->kind == TypeDescriptor::Kind::Array &&
            field.type->elementType->kind == TypeDescriptor::Kind::Record)
            for (std::size_t index = 0; resolvePath(project, path / field.key / index); ++index)
                collectRecordPaths(project, path / field.key / index, records);
}

TEST_F(InspectorTest, EveryFieldOfEveryRecordHasAnEditor) {
    getDocument().resetProject(loadProject(getSourceDirectory() / "tests/inputs/projects/every_record.warren"));
    std::map<std::string_view, PropertyPath> records;
    collectRecordPaths(getProject(), {}, records);
    EXPECT_GE(records.size(), 22U);
    for (const auto& [name, path] : records) {
        selectPaths({path});
        const ValueRef ref = resolvePath(getProject(), path);
        for (const FieldDescriptor& field : ref.type->fields) {
            if (field.hiddenInInspector || !ref.type->isConditionMet(field, ref.type->getRecord(ref.value)))
                continue;
            const QString key = toQString(field.key);
            EXPECT_TRUE(std::ranges::any_of(QStringList{"", "[0]", "0", ".add", ".split"},
                                            [&](const QString& suffix) { return findField(key + suffix); }))
                << name << ": " << field.key;
            // Every addable or optional value must be initialised to one that the field accepts.
            auto* addButton = qobject_cast<QAbstractButton*>(
                findField(field.type->kind == TypeDescriptor::Kind::Optional ? key : key + ".add"));
            if (addButton) {
                const auto before = getDocument().getSnapshot();
                addButton->click();
                EXPECT_NE(*before, getProject()) << name << ": " << field.key;
                getDocument().undo();
            }
        }
    }
}

} // namespace
} // namespace warren
