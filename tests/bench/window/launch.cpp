#include "editor/widgets/string_conversion.h"
#include "tests/bench/window/timing.h"
#include "tests/support/test_environment.h"

#include <QElapsedTimer>
#include <QProcess>
#include <QScreen>
#include <QThread>
#include <sys/resource.h>

namespace warren {
namespace {

/// Counts only terminated child processes.
double getChildCpuMilliseconds() {
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1e3 +
           static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e3;
}

/// Detects coloured pixels at the screen's centre: the full-screen window is grey, and the level is not.
bool isLevelVisible() {
    QScreen* screen = QApplication::primaryScreen();
    const QPoint centre = screen->geometry().center();
    const QImage screenshot = screen->grabWindow(0, centre.x() - 100, centre.y() - 120, 160, 160).toImage();
    int colouredCount = 0;
    for (int y = 0; y < screenshot.height(); y += 4)
        for (int x = 0; x < screenshot.width(); x += 4)
            colouredCount += qRed(screenshot.pixel(x, y)) > qBlue(screenshot.pixel(x, y)) + 40 ? 1 : 0;
    return colouredCount > 20;
}

} // namespace

void benchmarkLaunch() {
    std::vector<double> wallTimes;
    std::vector<double> cpuTimes;
    for (int iteration = 0; iteration < 7; ++iteration) {
        while (isLevelVisible())
            QThread::msleep(10);
        QProcess editor;
        QElapsedTimer timer;
        timer.start();
        editor.start(pathToQString(getProgramPath("warren-editor")),
                     {pathToQString(getSourceDirectory() / "resources/samples/facility/facility.warren")});
        while (!isLevelVisible() && timer.elapsed() < 20'000)
            QThread::msleep(10);
        wallTimes.push_back(static_cast<double>(timer.elapsed()));
        const double previousCpuTime = getChildCpuMilliseconds();
        editor.kill();
        editor.waitForFinished();
        cpuTimes.push_back(getChildCpuMilliseconds() - previousCpuTime);
    }
    std::puts("Starting the editor on the facility sample, until the level is on the screen");
    printPercentiles("by the clock", wallTimes);
    printPercentiles("processor time, of all its threads", cpuTimes);
}

} // namespace warren
