#include "tests/bench/window/timing.h"
#include "tests/support/resource_usage.h"

#include <QTemporaryDir>

// Benchmarks the editor window. "./dev bench window" runs it on a virtual display. Arguments select scenarios.
int main(int argc, char** argv) try {
    using namespace warren;
    const QTemporaryDir homeDirectory;
    for (const char* name : {"XDG_CONFIG_HOME", "XDG_DATA_HOME"})
        qputenv(name, homeDirectory.path().toUtf8());
    std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
    configureRenderer();
    const TimedApplication application(argc, argv);
    setUpApplication();
    const auto isSelected = [selectedScenarios = QApplication::arguments().mid(1)](const char* scenario) {
        return selectedScenarios.isEmpty() || selectedScenarios.contains(scenario);
    };
    if (isSelected("launch"))
        benchmarkLaunch();

    MainWindow window;
    window.resize(1366, 768);
    window.show();
    window.activateWindow();
    if (isSelected("views"))
        for (const auto run : {benchmarkWeightDrag, benchmarkPaintStroke, benchmarkLargeLevels, benchmarkLevelEdits})
            run(window);

    struct Scenario {
        const char* name;
        void (*run)(MainWindow&, int);
        std::vector<int> sizes;
    };
    for (const Scenario& scenario : {Scenario{"library", benchmarkLargeLibrary, {500, 1000, 5000}},
                                     {"table", benchmarkLargeSpawnTable, {200, 2000}},
                                     {"graph", benchmarkLargeGraph, {100, 1000}},
                                     {"props", benchmarkPropEditing, {500, 5000}},
                                     {"import", benchmarkMeshImport, {50, 500}},
                                     {"charts", benchmarkAnalysisCharts, {1000, 10'000}}})
        for (const int size : scenario.sizes)
            if (isSelected(scenario.name))
                scenario.run(window, size);
    std::printf("Peak memory %.0f MB\n", getPeakMemoryMegabytes());
} catch (const std::exception& error) {
    qFatal("%s", error.what());
}
