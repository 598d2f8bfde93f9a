#pragma once

#include "editor/framework/document.h"
#include "editor/shell/main_window.h"

#include <QApplication>

namespace warren {

/// Records the longest CPU time that the GUI thread spends on one event.
class TimedApplication : public QApplication {
public:
    using QApplication::QApplication;

    bool notify(QObject* receiver, QEvent* event) override;
    static void measureOperation(const std::function<void()>& operation);
    /// In milliseconds, since the previous call.
    static double takeLongestStall();
};

/// Runs `operation`, and prints the longest stall and the times until the preview and then all jobs finished.
void measureStep(MainWindow& window, const char* name, const std::function<void()>& operation);
void printPercentiles(const char* name, std::vector<double> times);
/// Loads the facility sample and duplicates its rooms until it has `prefabCount`.
Project makeFacilityProject(std::size_t prefabCount);

/// Starts the editor executable and polls the screen. No other window may be visible.
void benchmarkLaunch();
/// Drags a weight with one mouse move every 16 ms, and measures the wall-clock latency of the charts.
void benchmarkWeightDrag(MainWindow& window);
void benchmarkLevelEdits(MainWindow& window);
void benchmarkPaintStroke(MainWindow& window);
void benchmarkLargeLevels(MainWindow& window);

void benchmarkLargeLibrary(MainWindow& window, int prefabCount);
void benchmarkLargeSpawnTable(MainWindow& window, int rowCount);
void benchmarkLargeGraph(MainWindow& window, int nodeCount);
void benchmarkPropEditing(MainWindow& window, int propCount);
void benchmarkMeshImport(MainWindow& window, int fileCount);
void benchmarkAnalysisCharts(MainWindow& window, int seedCount);

} // namespace warren
