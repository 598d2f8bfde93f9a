#include "editor/charts/progressive_sweep.h"

#include "editor/framework/background_job.h"

#include <QElapsedTimer>

namespace warren {

void runProgressiveSweep(const std::shared_ptr<const Project>& project, const GenerationRequest& request,
                         SweepOptions options, const JobControl& control,
                         const std::function<void(std::shared_ptr<const SweepSummary>)>& onSummary) {
    constexpr int firstReportMs = 20;
    constexpr int reportIntervalMs = 200;
    QElapsedTimer timer;
    timer.start();
    std::uint64_t reportedCount = 0;
    bool stopped = false;
    options.onProgress = [&](std::uint64_t completedCount, const std::function<SweepSummary()>& getSummary) {
        if (timer.elapsed() >= (reportedCount == 0 ? firstReportMs : reportIntervalMs)) {
            onSummary(std::make_shared<const SweepSummary>(getSummary()));
            reportedCount = completedCount;
            timer.restart();
        }
        stopped = reportedCount > 0 && control.isCancelled();
        return !stopped;
    };
    SweepSummary summary = sweepSeeds(project, request, options);
    if (!stopped && summary.seedCount > reportedCount)
        onSummary(std::make_shared<const SweepSummary>(std::move(summary)));
}

} // namespace warren
