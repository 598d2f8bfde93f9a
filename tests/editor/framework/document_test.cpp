#include "core/model/project_file.h"
#include "core/model/property_editing.h"
#include "core/model/room.h"
#include "editor/framework/background_job.h"
#include "editor/framework/document.h"
#include "tests/support/test_projects.h"

#include <QSemaphore>
#include <QTest>
#include <gmock/gmock.h>

namespace warren {
namespace {

using testing::ElementsAre;

class DocumentTest : public testing::Test {
protected:
    DocumentTest() { document.resetProject(makePopulatedProject()); }

    static PropertyPath getRoomPath(std::size_t index) { return PropertyPath{} / "rooms" / index; }
    std::string getWeightJson() const { return getValueJson(document.getProject(), getRoomPath(0) / "weight"); }

    Document document;
};

TEST_F(DocumentTest, UndoAndRedoRestoreTheProjectTheSelectionAndTheModifiedFlag) {
    const std::string before = writeProject(document.getProject());
    document.setSelection({getRoomPath(1) / "sockets" / std::size_t{1}});
    document.applyEdit("Delete room", [](Project& project) { removeValue(project, getRoomPath(1)); });
    document.setSelection({});
    EXPECT_TRUE(document.isModified());

    document.undo();
    EXPECT_EQ(writeProject(document.getProject()), before);
    EXPECT_THAT(document.getSelection(), ElementsAre(getRoomPath(1) / "sockets" / std::size_t{1}));
    EXPECT_FALSE(document.isModified());
    document.redo();
    EXPECT_EQ(document.getProject().rooms.size(), makePopulatedProject().rooms.size() - 1);
}

TEST_F(DocumentTest, RejectedOrNoOpEditAddsNoUndoStep) {
    QString errorMessage;
    QObject::connect(&document, &Document::errorReported,
                     [&errorMessage](const QString& text) { errorMessage = text; });
    EXPECT_FALSE(document.setJson(getRoomPath(0) / "weight", "-1"));
    EXPECT_TRUE(errorMessage.contains("0 or more"));
    EXPECT_TRUE(document.setJson(getRoomPath(0) / "weight", getWeightJson()));
    EXPECT_TRUE(document.getUndoLabel().isEmpty());
}

TEST_F(DocumentTest, MergedEditsAreOneStepButNotAcrossASave) {
    document.setJson(getRoomPath(0) / "weight", "2", true);
    document.setJson(getRoomPath(0) / "weight", "3", true);
    document.markSaved("a.warren");
    document.setJson(getRoomPath(0) / "weight", "4", true);
    document.undo();
    EXPECT_EQ(getWeightJson(), "3");
    document.undo();
    EXPECT_TRUE(document.getUndoLabel().isEmpty());
}

TEST_F(DocumentTest, GestureAddsAtMostOneUndoStep) {
    const auto incrementWeight = [](Project& project) { project.rooms[0].edit().mainPathWeight += 1; };
    {
        EditGesture uncommitted(document, "Drag");
        uncommitted.replaceEdit(incrementWeight);
        uncommitted.replaceEdit(incrementWeight);
        EXPECT_EQ(document.getProject().rooms[0]->mainPathWeight, 2);
    }
    EXPECT_FALSE(document.isModified());

    EditGesture stroke(document, "Paint");
    stroke.appendEdit(incrementWeight);
    stroke.appendEdit(incrementWeight);
    stroke.commit();
    EXPECT_FALSE(stroke.appendEdit(incrementWeight));
    EXPECT_EQ(document.getProject().rooms[0]->mainPathWeight, 3);
    document.undo();
    EXPECT_FALSE(document.isModified());
}

TEST_F(DocumentTest, SelectionAndRequestAreRemappedAfterEdit) {
    document.setSelection({getRoomPath(3)});
    document.setRequest({.difficulty = "hard"});
    document.applyEdit("Change", [](Project& project) {
        removeValue(project, getRoomPath(0));
        renameItem(project, PropertyPath{} / "difficulties" / std::size_t{1}, "brutal");
    });
    EXPECT_THAT(document.getSelection(), ElementsAre(getRoomPath(2)));
    EXPECT_EQ(document.getCurrentRoomIndex(), 2);
    EXPECT_EQ(document.getRequest().difficulty, "brutal");
}

TEST_F(DocumentTest, DeletingSelectedItemDoesNotSelectNextItem) {
    document.setSelection({getRoomPath(1) / "sockets" / std::size_t{0}});
    document.applyEdit("Delete room", [](Project& project) { removeValue(project, getRoomPath(1)); });
    EXPECT_TRUE(document.getSelection().empty());
}

TEST_F(DocumentTest, EachRelinkAppliesOnceToEveryHistoryStep) {
    const auto saveAs = [this](const char* file) {
        document.markSaved(file, [](Project& project) { project.rooms[0].edit().asset += "+"; });
    };
    document.setJson(getRoomPath(0) / "weight", "2");
    document.setJson(getRoomPath(0) / "weight", "3");
    document.undo();
    saveAs("/one/a.warren");
    document.redo();
    document.setJson(getRoomPath(0) / "weight", "4");
    saveAs("/two/a.warren");
    for (const auto step : {&Document::undo, &Document::redo})
        for (int count = 0; count < 3; ++count) {
            (document.*step)();
            EXPECT_EQ(document.getProject().rooms[0]->asset, "++");
        }
    EXPECT_FALSE(document.isModified());
}

TEST(BackgroundJobTest, OnlyLatestTaskDeliversResults) {
    QSemaphore started;
    std::vector<int> delivered;
    BackgroundJob job;
    job.start([&](const JobControl& control) {
        started.release();
        while (!control.isCancelled())
            QThread::yieldCurrentThread();
        control.runOnUiThread([&delivered] { delivered.push_back(0); });
    });
    started.acquire();
    for (int taskId = 1; taskId <= 50; ++taskId)
        job.start([&delivered, taskId](const JobControl& control) {
            control.runOnUiThread([&delivered, taskId] { delivered.push_back(taskId); });
        });
    ASSERT_TRUE(QTest::qWaitFor([&job] { return !job.isBusy(); }, 30'000));
    EXPECT_THAT(delivered, ElementsAre(50));
}

} // namespace
} // namespace warren
