#include "tests/bench/window/timing.h"

#include "core/model/room.h"
#include "core/project/project_store.h"
#include "editor/framework/preview_model.h"
#include "tests/support/resource_usage.h"
#include "tests/support/test_environment.h"

#include <QElapsedTimer>
#include <QThread>

#include <algorithm>
#include <format>

namespace warren {
namespace {

double longestStall = 0;
int eventDepth = 0;

} // namespace

bool TimedApplication::notify(QObject* receiver, QEvent* event) {
    if (QThread::currentThread() != thread())
        return QApplication::notify(receiver, event);
    bool handled = false;
    measureOperation([&] { handled = QApplication::notify(receiver, event); });
    return handled;
}

void TimedApplication::measureOperation(const std::function<void()>& operation) {
    const double startTime = eventDepth++ == 0 ? getThreadCpuMilliseconds() : 0;
    operation();
    if (--eventDepth == 0)
        longestStall = std::max(longestStall, getThreadCpuMilliseconds() - startTime);
}

double TimedApplication::takeLongestStall() {
    return std::exchange(longestStall, 0);
}

void measureStep(MainWindow& window, const char* name, const std::function<void()>& operation) {
    window.waitUntilIdle(300'000);
    TimedApplication::takeLongestStall();
    const double startTime = getProcessCpuMilliseconds();
    QElapsedTimer timer;
    timer.start();
    TimedApplication::measureOperation(operation);
    const qint64 returnTime = timer.elapsed();
    for (; window.getContext().preview.isBusy(); QThread::msleep(1))
        QApplication::processEvents();
    const qint64 previewTime = timer.elapsed();
    window.waitUntilIdle(300'000);
    std::printf("  %-26s longest stall %6.1f ms, all threads %6.0f ms; by the clock: done %5lld ms, level %5lld ms\n",
                name, TimedApplication::takeLongestStall(), getProcessCpuMilliseconds() - startTime, returnTime,
                previewTime);
}

void printPercentiles(const char* name, std::vector<double> times) {
    std::ranges::sort(times);
    std::printf("  %-44s median %5.1f ms, p95 %5.1f ms, worst %5.1f ms\n", name, times[times.size() / 2],
                times[times.size() * 95 / 100], times.back());
}

Project makeFacilityProject(std::size_t prefabCount) {
    Project project = loadProject(getSourceDirectory() / "resources/samples/facility/facility.warren");
    for (std::size_t sourceIndex = 0; project.rooms.size() < prefabCount; ++sourceIndex) {
        Room room = *project.rooms[sourceIndex];
        room.id = std::format("room_{}", sourceIndex);
        room.limit.min = 0;
        project.rooms.emplace_back(std::move(room));
    }
    return project;
}

} // namespace warren
