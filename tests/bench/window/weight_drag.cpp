#include "core/analysis/sweep_summary.h"
#include "core/model/spawning.h"
#include "editor/charts/live_charts.h"
#include "editor/framework/document.h"
#include "editor/shell/main_window.h"
#include "editor/workspaces/spawns/sheet_grid.h"
#include "tests/bench/window/timing.h"
#include "tests/support/test_environment.h"
#include "tests/support/test_projects.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QMouseEvent>
#include <QTableView>
#include <QThread>

#include <algorithm>
#include <deque>

namespace warren {

void benchmarkWeightDrag(MainWindow& window) {
    Document& document = window.getContext().document;
    document.resetProject(loadTestProject("facility"));
    document.setRequest({.roomCount = 100});
    window.showWorkspace("Spawns");
    window.waitUntilIdle(60'000);
    auto& grid = *window.findChild<QTableView*>("tables-grid");
    auto& charts = *window.findChild<LiveCharts*>();
    const QPoint handlePosition = SheetDelegate::getPercentageRect(grid.visualRect(grid.model()->index(1, 1))).center();
    const auto sendMouseEvent = [&](QEvent::Type type, int offset) {
        const QPoint position = handlePosition + QPoint(offset, 0);
        QMouseEvent event(type, position, grid.viewport()->mapToGlobal(position), Qt::LeftButton, Qt::LeftButton,
                          Qt::NoModifier);
        QApplication::sendEvent(grid.viewport(), &event);
    };
    const auto getWeight = [](const Project& project) {
        return project.tables[0]->entries[0].weight.getValue(project.difficulties[0]);
    };

    QElapsedTimer timer;
    const auto getElapsedTime = [&timer] { return static_cast<double>(timer.nsecsElapsed()) / 1e6; };
    std::deque<std::pair<double, double>> pendingUpdates;
    std::vector<double> latencies;
    std::vector<double> stalls;
    const auto connection = QObject::connect(&charts, &LiveCharts::refreshed, [&] {
        charts.repaint();
        for (; !pendingUpdates.empty() && pendingUpdates.front().first <= getWeight(*charts.getSummary()->project);
             pendingUpdates.pop_front())
            latencies.push_back(getElapsedTime() - pendingUpdates.front().second);
    });
    timer.start();
    sendMouseEvent(QEvent::MouseButtonPress, 0);
    for (int offset = 3; offset < 200; ++offset) {
        const double start = getElapsedTime();
        sendMouseEvent(QEvent::MouseMove, offset);
        pendingUpdates.emplace_back(getWeight(document.getProject()), start);
        double maxStall = 0;
        for (double batchStart = start; getElapsedTime() < start + 16; batchStart = getElapsedTime()) {
            QApplication::processEvents();
            maxStall = std::max(maxStall, getElapsedTime() - batchStart);
            QThread::usleep(500);
        }
        stalls.push_back(std::max(maxStall, getElapsedTime() - start - 16));
    }
    sendMouseEvent(QEvent::MouseButtonRelease, 200);
    window.waitUntilIdle(60'000);
    QObject::disconnect(connection);
    std::puts("Dragging a weight, with levels of 100 rooms");
    printPercentiles("from a move until the charts have drawn it", latencies);
    printPercentiles("the longest stall in each move", stalls);
}

} // namespace warren
