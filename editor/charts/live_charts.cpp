#include "editor/charts/live_charts.h"

#include "core/model/recipe.h"
#include "core/model/room.h"
#include "core/model/theme.h"
#include "core/runtime/resolve_request.h"
#include "editor/charts/map_charts.h"
#include "editor/charts/progressive_sweep.h"
#include "editor/charts/summary_charts.h"
#include "editor/framework/preview_model.h"

namespace warren {
namespace {

bool hasSameLayoutInputs(const SweepSummary& lhs, const SweepSummary& rhs) {
    return lhs.request == rhs.request && lhs.project->rooms == rhs.project->rooms &&
           lhs.project->recipes == rhs.project->recipes && lhs.project->themes == rhs.project->themes;
}

ChartData makeLiveBalanceChart(const SweepSummary& summary) {
    if (const QString message = explainMissingBalance(summary); !message.isEmpty())
        return {.detail = message};
    ChartData chart = makeDistributionChart(summary, metric::Balance, nullptr, 30);
    chart.headline = QString::number(summary.distributions[metric::Balance].getMean(), 'f', 2);
    const double predicted = summary.prediction.balance;
    chart.detail =
        std::isnan(predicted) ? Tr::tr("measured; no formula") : Tr::tr("formula %1").arg(predicted, 0, 'f', 2);
    const double inBandFraction = static_cast<double>(summary.inBalanceBandCount) / summary.getSuccessCount();
    if (summary.balanceBand)
        chart.detail = Tr::tr("%1 · %2 on target").arg(chart.detail, formatPercentLabel(inBandFraction));
    chart.x.title = Tr::tr("% of levels by damage ÷ health");
    addBalanceGuides(chart, summary, colours::getSeriesColour(0));
    return chart;
}

ChartData makeLiveDiversityChart(const SweepSummary& summary) {
    ChartData chart = summary.hasMapCategories() ? makeMapCoverageChart(summary) : makeRoomUseChart(summary);
    chart.headline = Tr::tr("%1 bits").arg(formatChartValue(summary.computeMeasuredDiversity().getTotalBits()));
    chart.detail = Tr::tr("%1/%2 distinct").arg(summary.distinctLayoutCount).arg(summary.getSuccessCount());
    const double predictedBits = summary.prediction.diversity.getTotalBits();
    if (!summary.hasMapCategories())
        chart.detail = Tr::tr("formula %1 · %2").arg(formatChartValue(predictedBits), chart.detail);
    chart.x.title =
        summary.hasMapCategories() ? Tr::tr("What the map is made of (%)") : Tr::tr("Room use (%) against weight");
    return chart;
}

ChartData makeLiveLoadTimeChart(const SweepSummary& summary) {
    ChartData chart = makeDistributionChart(summary, metric::TotalTime, nullptr, 30);
    chart.series[0].colour = colours::getSeriesColour(1);
    chart.headline = formatDurationLabel(summary.distributions[metric::TotalTime].getPercentile(50));
    const QString inGameTime = formatDurationLabel(summary.distributions[metric::EagerLoadTime].getMean() * 1e3);
    chart.detail = summary.failedCount > 0
                       ? Tr::tr("%1 of %2 seeds fail").arg(summary.failedCount).arg(summary.seedCount)
                       : Tr::tr("in the game about %1").arg(inGameTime);
    chart.x.title = Tr::tr("% of levels by µs to generate");
    return chart;
}

} // namespace

LiveCharts::LiveCharts(const EditorContext& context) : Panel(context) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(5, 5, 5, 5);
    row->setSpacing(5);
    for (Chart* chart : {balanceChart_, diversityChart_, loadTimeChart_})
        row->addWidget(chart, 1);
    balanceChart_->setToolTip(escapeAsRichText(Tr::tr(
        "The available damage divided by the enemies' health, over many seeds. Below 1 the player runs out of "
        "ammunition. The figure is the mean; the dashed line is the formula, which goes by the weights alone.")));
    diversityChart_->setToolTip(
        escapeAsRichText(Tr::tr("How much levels differ: each bit doubles their number. A bar is how often a "
                                "room is used, and its white line how often its weight says.")));
    loadTimeChart_->setToolTip(
        escapeAsRichText(Tr::tr("How long a level takes to generate here. The time in the game is an estimate, "
                                "from the costs in Analysis > Assumptions.")));
    setMinimumSize(480, 130);
    for (const auto signal : {&Document::changed, &Document::requestChanged})
        connect(&getDocument(), signal, this, [this] { stale_ = true; });
    // Wait for the preview, which takes priority.
    connect(&getPreview(), &PreviewModel::levelUpdated, this, &LiveCharts::startSweepIfStale);
}

void LiveCharts::startSweepIfStale() {
    if (!stale_)
        return;
    stale_ = !isVisible();
    if (stale_)
        return job_.cancel();
    job_.start(
        [this, project = getDocument().getSnapshot(), request = getDocument().getRequest()](const JobControl& control) {
            try {
                // One thread and a bounded total room count keep the UI responsive.
                SweepOptions options{.lastSeed = 0, .playtestCount = 0, .threadCount = 1};
                if (request.savedLevel.empty()) {
                    const auto cost = estimateGenerationCost(*project, resolveRequest(*project, request));
                    options.lastSeed = std::clamp(static_cast<int>(200'000 / cost), 3, 1000) - 1;
                }
                runProgressiveSweep(project, request, options, control,
                                    [&](const std::shared_ptr<const SweepSummary>& summary) {
                                        control.runOnUiThread([this, summary] { updateCharts(summary); });
                                    });
            } catch (const std::runtime_error&) {
                // The Problems panel reports the error.
                control.runOnUiThread([this] { updateCharts(nullptr); });
            }
        });
}

void LiveCharts::updateCharts(const std::shared_ptr<const SweepSummary>& summary) {
    summary_ = summary && summary->getSuccessCount() > 0 ? summary : nullptr;
    if (summary_) {
        balanceChart_->setData(makeLiveBalanceChart(*summary));
        if (!layoutSummary_ || summary->seedCount >= layoutSummary_->seedCount ||
            !hasSameLayoutInputs(*summary, *layoutSummary_)) {
            layoutSummary_ = summary;
            diversityChart_->setData(makeLiveDiversityChart(*summary));
            loadTimeChart_->setData(makeLiveLoadTimeChart(*summary));
        }
    } else {
        layoutSummary_.reset();
        balanceChart_->setMessage(Tr::tr("Shows whether levels are fair, once the rooms make a level."));
        diversityChart_->setMessage(Tr::tr("Shows how much levels differ."));
        loadTimeChart_->setMessage(Tr::tr("Shows how long levels take to make."));
    }
    Q_EMIT refreshed();
}

} // namespace warren
