#include "core/analysis/sweep_summary.h"
#include "core/model/director_settings.h"
#include "core/model/property_editing.h"
#include "core/model/spawning.h"
#include "core/model/validation.h"
#include "editor/charts/chart.h"
#include "editor/charts/live_charts.h"
#include "editor/charts/plot_view.h"
#include "editor/workspaces/spawns/sheet_grid.h"
#include "tests/editor/support/ui_driver.h"
#include "tests/editor/support/window_fixture.h"
#include "tests/support/test_environment.h"
#include "tests/support/test_projects.h"

#include <QAbstractScrollArea>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QLineEdit>
#include <QTabBar>
#include <QTableWidget>
#include <QTest>
#include <QTreeWidget>

namespace warren {
namespace {

using testing::HasSubstr;

class SpawnsWindow : public WindowTest {
protected:
    // Rows: monsters, rat, ogre, nothing, loot, shells. Columns: name, then weights and counts for easy and hard.
    static constexpr int ogreRow = 2;
    static constexpr int easyColumn = 1;

    void SetUp() override {
        WindowTest::SetUp();
        loadDocument(makePopulatedProject());
        window->showWorkspace("Spawns");
        waitUntilIdle();
    }

    SheetGrid& getGrid(const QString& sheet = "tables") const {
        return static_cast<SheetGrid&>(getWidget<QTableView>(sheet + "-grid"));
    }
    QRect getCellRect(int row, int column) const { return getGrid().visualRect(getGrid().model()->index(row, column)); }
    void selectCell(int row, int column) const {
        QTest::mouseClick(getGrid().viewport(), Qt::LeftButton, {}, getCellRect(row, column).topLeft() + QPoint(8, 8));
    }
    double getWeight(int entry, const char* difficulty = "easy") const {
        return getProject().tables[0]->entries[entry].weight.getValue(difficulty);
    }
    double getLiveBalance() const {
        return getWidget<LiveCharts>().getSummary()->distributions[metric::Balance].getMean();
    }

    void editCell(int row, int column, const QString& text) const {
        selectCell(row, column);
        QTest::keyClick(&getGrid(), Qt::Key_Return);
        enterText(*getGrid().indexWidget(getGrid().currentIndex()), text);
        waitUntilIdle();
    }

    Chart& showChart(const QString& name) const {
        window->showWorkspace("Analysis");
        auto& chart = getWidget<Chart>(name);
        auto& pages = getWidget<QTabBar>("analysis-pages");
        for (int page = 0; page < pages.count() && !chart.isVisible(); ++page)
            pages.setCurrentIndex(page);
        waitUntilIdle();
        return chart;
    }

    void clickChartPoint(Chart& chart, const ChartSeries& series, const ChartPoint& point) const {
        QTest::mouseClick(static_cast<QAbstractScrollArea*>(chart.getPlot().getWidget())->viewport(), Qt::LeftButton,
                          {}, chart.getPlot().getPointCentre(series, point));
        waitUntilIdle();
    }
};

TEST_F(SpawnsWindow, TypingWeightOrPercentageChangesOneDifficultyAndUpdatesChart) {
    const double before = getLiveBalance();
    editCell(ogreRow, easyColumn, "9");
    EXPECT_EQ(getWeight(1), 9);
    EXPECT_EQ(getWeight(1, "hard"), 4);
    EXPECT_DOUBLE_EQ(getGrid().model()->index(ogreRow, easyColumn).data(SheetModel::probabilityRole).toDouble(), 0.5);
    EXPECT_LT(getLiveBalance(), 0.6 * before);
    editCell(ogreRow, easyColumn, "25%");
    EXPECT_EQ(getWeight(1), 3);
    editCell(ogreRow, easyColumn, "-1");
    EXPECT_EQ(getWeight(1), 3);
    triggerAction("edit.undo");
    triggerAction("edit.undo");
    waitUntilIdle();
    EXPECT_EQ(getLiveBalance(), before);
    editCell(ogreRow, easyColumn + 1, "5");
    EXPECT_EQ(getWidget<LiveCharts>().getSummary()->request.difficulty, "hard");
}

TEST_F(SpawnsWindow, DragIsOneUndoStepAndEscapeCancels) {
    const QPoint handle = SheetDelegate::getPercentageRect(getCellRect(ogreRow, easyColumn)).center();
    dragMouse(*getGrid().viewport(), handle, handle + QPoint(120, 0));
    EXPECT_EQ(getWeight(1), 4);
    dragMouse(*getGrid().viewport(), handle, handle + QPoint(60, 0), false);
    EXPECT_EQ(getWeight(1), 8);
    QTest::keyClick(&getGrid(), Qt::Key_Escape);
    QTest::mouseRelease(getGrid().viewport(), Qt::LeftButton, {}, handle + QPoint(60, 0));
    EXPECT_EQ(getWeight(1), 4);
    triggerAction("edit.undo");
    EXPECT_EQ(getProject(), makePopulatedProject());
}

TEST_F(SpawnsWindow, APastedBlockFillsCellsAndAddsRowsOrChangesNothing) {
    selectCell(ogreRow, 0);
    QApplication::clipboard()->setText("Ogre\t2,5\t7\r\nnothing\t1\t1\r\nwolf\t10\t20\t2-4\r\n");
    triggerAction("edit.paste");
    EXPECT_TRUE(getWeight(1) == 2.5 && getWeight(3, "hard") == 20);
    EXPECT_TRUE(getProject().tables[0]->entries[3].entity == "wolf" &&
                getProject().tables[0]->entries[3].count.getValue("easy") == Range(2, 4));
    EXPECT_EQ(getProject().tables[1], makePopulatedProject().tables[1]);
    triggerAction("edit.undo");

    selectCell(1, easyColumn);
    QApplication::clipboard()->setText("5\t5\n5\tmany");
    triggerAction("edit.paste");
    EXPECT_EQ(getProject(), makePopulatedProject());
    getGrid().selectAll();
    triggerAction("edit.copy");
    triggerAction("edit.paste");
    EXPECT_EQ(getProject(), makePopulatedProject());
}

TEST_F(SpawnsWindow, RowsAndDifficultiesAreAddedAndRemoved) {
    selectCell(1, 0);
    triggerAction("spawns.add_row");
    enterText(*getGrid().indexWidget(getGrid().currentIndex()), "table: loot");
    waitUntilIdle();
    EXPECT_EQ(getProject().tables[0]->entries.back().table, "loot");
    selectCell(ogreRow, 0);
    triggerAction("edit.delete");
    EXPECT_EQ(getProject().tables[0]->entries.size(), 3U);

    DialogResponder responder;
    responder.queueHandler([](QWidget& dialog) { enterText(*dialog.findChild<QLineEdit*>(), "brutal"); });
    triggerAction("spawns.add_difficulty");
    EXPECT_EQ(getProject().tables[1]->chance.getValue("brutal"), 0.4);
    EXPECT_THAT(validateProject(getProject()), testing::IsEmpty());
}

TEST_F(SpawnsWindow, ADroppedSheetIsMappedBeforeItIsImported) {
    const TemporaryDirectory directory;
    dropFiles(*window, {directory.writeFile("beasts.csv", "Bestiary;;\nTier;Leben;Gold\nwolf;80,5;3\n")});
    waitUntilIdle();
    auto& dialog = getWidget<QWidget>("sheet-dialog");
    EXPECT_THAT(dialog.findChild<QLabel*>("verdict")->text().toStdString(), HasSubstr("No column names"));
    const auto* table = dialog.findChild<QTableWidget*>();
    selectComboItem(*table->cellWidget(0, 0), "entity");
    selectComboItem(*table->cellWidget(0, 1), "health");
    saveScreenshot("import-sheet");
    clickButton(dialog, "Import");
    const Entity& wolf = *getProject().entities.back();
    EXPECT_TRUE(wolf.id == "wolf" && wolf.health == 80.5 && wolf.kind == EntityKind::Enemy &&
                wolf.stats.at("gold") == 3);
    EXPECT_TRUE(getGrid("entities").isVisible());
}

TEST_F(SpawnsWindow, TuningPreviewsChangesAndAppliesAsOneUndoStep) {
    triggerAction("spawns.tune");
    auto& dialog = getWidget<QWidget>("tune-dialog");
    dialog.findChild<QDoubleSpinBox*>("target-easy")->setValue(2);
    waitUntilIdle();
    EXPECT_GE(dialog.findChild<QTreeWidget*>()->topLevelItem(0)->childCount(), 3);
    EXPECT_EQ(getProject(), makePopulatedProject());
    saveScreenshot("tune");
    clickButton(dialog, "Apply");
    waitUntilIdle();
    EXPECT_NEAR(getLiveBalance(), 2, 0.06);
    EXPECT_EQ(getProject().estimates->balanceTargets.at("easy"), 2);
    getDocument().undo();
    EXPECT_EQ(getProject(), makePopulatedProject());
}

TEST_F(SpawnsWindow, ClickingLowestBarOpensMinimumBalanceSeed) {
    Chart& chart = showChart("balance");
    const ChartSeries& hardSeries = chart.getData().series[1];
    const ChartPoint lowestBar = hardSeries.points.front();
    clickChartPoint(chart, hardSeries, lowestBar);
    EXPECT_EQ(getDocument().getRequest().difficulty, "hard");
    EXPECT_EQ(getPreview().getLevel()->seed,
              getWidget<LiveCharts>().getSummary()->distributions[metric::Balance].getMin().seed);
}

TEST_F(SpawnsWindow, EveryChartHasAxisTitlesToolTipsAndLinksAndSaves) {
    const TemporaryDirectory directory;
    for (const char* name :
         {"balance", "route", "win-rate", "room-use", "bits", "layouts", "heat-map", "stage-times", "worst-times",
          "game-load", "live-objects", "triangles", "live-over-time", "adaptability", "any-metric"}) {
        Chart& chart = showChart(name);
        const ChartData& chartData = chart.getData();
        ASSERT_FALSE(chartData.series.empty() || chartData.series[0].points.empty()) << name;
        EXPECT_FALSE(chartData.x.title.isEmpty() || chartData.y.title.isEmpty() ||
                     chartData.series[0].points[0].toolTip.isEmpty())
            << name;
        EXPECT_TRUE(chartData.series[0].points[0].link) << name;
        chart.saveToFile(directory / "chart.csv");
        EXPECT_GT(std::ranges::count(readFileOrEmpty(directory / "chart.csv"), '\n'),
                  std::ssize(chartData.series[0].points))
            << name;
        saveScreenshot(QString("analysis-") + name);
    }
    showChart("bits").saveToFile(directory / "chart.png");
    EXPECT_EQ(QImage((directory / "chart.png").c_str()).size(), getWidget<Chart>("bits").size() * 2);
}

TEST_F(SpawnsWindow, FrozenBaselineIsShownWithLaterResults) {
    const Chart& chart = showChart("balance");
    const ChartSeries before = chart.getData().series[0];
    triggerAction("analysis.baseline");
    getDocument().setJson(PropertyPath{} / "entities" / 0 / "health", "300");
    waitUntilIdle();
    ASSERT_EQ(chart.getData().series.size(), 4U);
    EXPECT_THAT(chart.getData().series[0].name.toStdString(),
                HasSubstr(before.name.section(' ', 1, 1).toStdString() + " → "));
    EXPECT_LT(chart.getData().series[0].points.back().x, chart.getData().series[1].points.back().x / 2);
    saveScreenshot("baseline");
}

TEST_F(SpawnsWindow, TheSearchListsSeedsThatMeetItsConditions) {
    showChart("any-metric");
    auto& search = getWidget<QWidget>("seed-search");
    enterText(*search.findChild<QLineEdit*>(), "items <= 12, floors >= 2");
    waitUntilIdle();
    auto& resultList = *search.findChild<QTreeWidget*>();
    ASSERT_EQ(resultList.topLevelItemCount(), 100);
    QTest::mouseClick(resultList.viewport(), Qt::LeftButton, {},
                      resultList.visualItemRect(resultList.topLevelItem(3)).center());
    waitUntilIdle();
    EXPECT_LE(std::ranges::count(getPreview().getLevel()->spawns, 2, &Spawn::entity), 12);
    EXPECT_EQ(QString::number(getPreview().getLevel()->seed), resultList.topLevelItem(3)->text(0));
}

TEST_F(SpawnsWindow, ChartsExplainMissingData) {
    loadDocument(makeSmallProject());
    EXPECT_THAT(getWidget<Chart>("live-balance").getData().detail.toStdString(), HasSubstr("needs enemies"));
    loadDocument(Project());
    EXPECT_THAT(showChart("balance").getData().detail.toStdString(), HasSubstr("no recipe"));
}

} // namespace
} // namespace warren
