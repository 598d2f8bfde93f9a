#pragma once

#include "editor/charts/chart.h"
#include "editor/framework/background_job.h"
#include "editor/framework/workspace.h"
#include "editor/widgets/string_conversion.h"

namespace warren {

struct SweepSummary;

/// Balance, diversity and load time over many seeds of the document's request, recomputed after every edit.
class LiveCharts : public Panel {
    Q_OBJECT
public:
    explicit LiveCharts(const EditorContext& context);

    /// Null while there is no level to measure.
    std::shared_ptr<const SweepSummary> getSummary() const { return summary_; }

Q_SIGNALS:
    void refreshed();

private:
    void startSweepIfStale();
    void updateCharts(const std::shared_ptr<const SweepSummary>& summary);
    void showEvent(QShowEvent*) override { startSweepIfStale(); }

    Chart* balanceChart_ = new Chart(getDocument(), "live-balance", Tr::tr("Balance"), Chart::Size::Compact);
    Chart* diversityChart_ = new Chart(getDocument(), "live-diversity", Tr::tr("Diversity"), Chart::Size::Compact);
    Chart* loadTimeChart_ = new Chart(getDocument(), "live-load-time", Tr::tr("Load time"), Chart::Size::Compact);
    std::shared_ptr<const SweepSummary> summary_;
    /// Source of the diversity and load-time charts. After a spawn-only edit, only as many levels or more replace it.
    std::shared_ptr<const SweepSummary> layoutSummary_;
    bool stale_ = true;
    BackgroundJob job_{BackgroundJob::StalePolicy::Deliver};
};

} // namespace warren
