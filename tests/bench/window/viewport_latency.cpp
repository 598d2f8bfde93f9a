#include "core/model/room.h"
#include "core/scene/scene_builder.h"
#include "editor/framework/action_registry.h"
#include "editor/framework/preview_model.h"
#include "editor/viewport/viewport.h"
#include "tests/bench/window/timing.h"
#include "tests/support/resource_usage.h"

#include <QAction>
#include <QMouseEvent>
#include <QWindow>

#include <algorithm>

namespace warren {
namespace {

void timeEdits(MainWindow& window, const char* name, const std::function<void(Project&, int)>& edit) {
    Document& document = window.getContext().document;
    std::vector<double> times;
    std::vector<double> cpuTimes;
    SceneBuilder builder;
    for (int iteration = 0; iteration < 21; ++iteration) {
        double startTime = getThreadCpuMilliseconds();
        document.applyEdit("Edit", [&](Project& project) { edit(project, iteration); });
        cpuTimes.push_back(getThreadCpuMilliseconds() - startTime);
        window.waitUntilIdle(60'000);
        // Repeat the preview's work on this thread, for a CPU time that other processes do not affect.
        startTime = getThreadCpuMilliseconds();
        builder.buildLevelScene(generateLevel(document.getProject(), document.getRequest(), document.getSeed()),
                                *window.getContext().preview.getAssets());
        cpuTimes.back() += getThreadCpuMilliseconds() - startTime;
        times.push_back(window.getContext().preview.getLatencyMs());
    }
    std::ranges::sort(times);
    std::ranges::sort(cpuTimes);
    std::printf("%-20s median %.1f ms of processor time; by the clock %.1f ms, worst %.1f ms\n", name,
                cpuTimes[cpuTimes.size() / 2], times[times.size() / 2], times.back());
}

void sendMouseEvent(const Viewport& view, QEvent::Type type, Vec2 pixel) {
    const QPointF position(pixel.x, pixel.y);
    QMouseEvent event(type, position, position, type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton,
                      Qt::LeftButton, {});
    QApplication::sendEvent(view.getSurface(), &event);
}

} // namespace

void benchmarkLevelEdits(MainWindow& window) {
    window.getContext().document.resetProject(makeFacilityProject(0));
    window.getContext().document.setRequest({.roomCount = 100});
    window.waitUntilIdle(60'000);
    std::puts("From an edit until a 100-room level of the facility is ready to draw");
    timeEdits(window, "  a weight",
              [](Project& project, int iteration) { project.rooms[1].edit().weight = 2.0 + iteration; });
    timeEdits(window, "  a room's props",
              [](Project& project, int) { project.rooms[1].edit().props[0].position.x += 0.01; });
    timeEdits(window, "  a room's cells", [](Project& project, int iteration) {
        Room& room = project.rooms[1].edit();
        room.boxes.resize(room.boxes.size() + (iteration % 2 == 0 ? 1 : -1),
                          {{room.boxes[0].position.x, room.getBounds().getEnd().y, room.boxes[0].position.z}});
    });
}

void benchmarkPaintStroke(MainWindow& window) {
    Project project = makeFacilityProject(0);
    Room& hall = project.rooms[1].edit();
    hall.boxes = {{{0, 0, 0}, {64, 4, 64}}};
    hall.sockets.clear();
    window.getContext().document.resetProject(project);
    window.getContext().document.revealPath(PropertyPath{} / "rooms" / std::size_t{1});
    window.getContext().actions.findAction("room.eraser")->trigger();
    window.waitUntilIdle(60'000);
    const Viewport& view = *window.findChild<Viewport*>("room.viewport");
    const auto getPixel = [&](int step) {
        return *view.getCamera().projectToPixel(Real3(step + 0.5, 0, step + 0.5) * project.cellSize);
    };
    sendMouseEvent(view, QEvent::MouseButtonPress, getPixel(1));
    std::vector<double> times;
    for (int step = 2; step < 62; ++step) {
        const double startTime = getThreadCpuMilliseconds();
        sendMouseEvent(view, QEvent::MouseMove, getPixel(step));
        times.push_back(getThreadCpuMilliseconds() - startTime);
        window.waitUntilIdle(60'000);
    }
    sendMouseEvent(view, QEvent::MouseButtonRelease, getPixel(61));
    std::ranges::sort(times);
    std::printf(
        "A step of a stroke across a 64x64x4 room, until ready to draw: median %.1f ms, worst %.1f ms (%zu boxes)\n",
        times[times.size() / 2], times.back(), window.getContext().document.getProject().rooms[1]->boxes.size());
}

void benchmarkLargeLevels(MainWindow& window) {
    Document& document = window.getContext().document;
    document.resetProject(makeFacilityProject(0));
    window.waitUntilIdle(60'000);
    const Viewport& view = *window.findChild<Viewport*>("level.viewport");
    for (const int roomCount : {30, 100, 1000, 10'000}) {
        TimedApplication::takeLongestStall();
        document.setRequest({.recipe = "survival", .roomCount = roomCount});
        window.waitUntilIdle(300'000);
        const double loadStall = TimedApplication::takeLongestStall();
        std::vector<double> frameTimes;
        sendMouseEvent(view, QEvent::MouseButtonPress, {300, 200});
        for (int step = 1; step < 12; ++step) {
            sendMouseEvent(view, QEvent::MouseMove, {300 + 5 * step, 200});
            window.waitUntilIdle(60'000);
            frameTimes.push_back(view.getFrameStats().frameTimeMs);
        }
        sendMouseEvent(view, QEvent::MouseButtonRelease, {355, 200});
        std::ranges::sort(frameTimes);

        std::printf("%5zu rooms: longest stall %.0f ms loading, %.0f ms orbiting; frame %.0f ms by the clock, %zu draw "
                    "calls, %zu triangles; peak memory %.0f MB\n",
                    view.getSceneIndex().getRooms().size(), loadStall, TimedApplication::takeLongestStall(),
                    frameTimes[frameTimes.size() / 2], view.getFrameStats().drawCallCount,
                    view.getFrameStats().triangleCount, getPeakMemoryMegabytes());
    }
}

} // namespace warren
