#include "editor/charts/summary_charts.h"
#include "editor/widgets/string_conversion.h"
#include "editor/widgets/style.h"
#include "editor/workspaces/analysis/analysis_charts.h"

#include <cmath>

namespace warren {
namespace {

QString formatTwoDecimals(double value) {
    return std::isnan(value) ? formatChartValue(value) : QString::number(value, 'f', 2);
}

/// Mean of `member` over the simulated plays, against route percentage or, with `byTime`, minutes.
ChartSeries makeRouteSeries(const SweepSummary& summary, const QString& name, const QColor& colour,
                            double RouteSegment::* member, bool byTime) {
    ChartSeries series{name, ChartSeries::Kind::Line, colour};
    const auto playCount = static_cast<double>(summary.playtestedCount);
    const auto segmentCount = static_cast<double>(summary.route.size());
    for (std::size_t index = 0; index < summary.route.size() && playCount > 0; ++index) {
        const RouteSegment& segment = summary.route[index];
        const double x =
            byTime ? segment.seconds / playCount / 60 : (static_cast<double>(index) + 0.5) / segmentCount * 100;
        const double y = segment.*member / playCount;
        const Distribution::Bin& extreme = byTime ? segment.maxLiveCount : segment.minAmmunition;
        const QString toolTip = byTime ? Tr::tr("After %1 min: %2 %3\nThe most in one level: %4")
                                       : Tr::tr("At %1% of the route: %2 %3\nThe least ammunition in one level: %4");
        series.points.push_back(
            {x, y, toolTip.arg(formatChartValue(x), formatChartValue(y), name, formatChartValue(extreme.value)),
             ChartLink{summary.request, extreme.seed}});
    }
    return series;
}

ChartSeries toBaselineSeries(ChartSeries series, bool showInLegend) {
    series.kind = series.kind == ChartSeries::Kind::Line ? ChartSeries::Kind::Dashed : ChartSeries::Kind::Outline;
    series.colour = series.colour.lighter(140);
    series.name = showInLegend ? Tr::tr("baseline") : "";
    for (ChartPoint& point : series.points)
        point.toolTip = Tr::tr("Baseline: %1").arg(point.toolTip);
    return series;
}

QString formatPlayCount(const SweepSummary& summary) {
    return Tr::tr("Estimated from %1 simulated plays.").arg(summary.playtestedCount);
}

} // namespace

ChartData makeBalanceChart(const AnalysisResults& results, const AnalysisResults& baseline) {
    ChartData chart{.detail =
                        (results.currentSweep->balanceBand ? Tr::tr("Shaded: the target band.") + " " : QString()) +
                        (results.currentSweep->hasMapCategories() ? Tr::tr("A map has no formula.")
                                                                  : Tr::tr("Dashed: the formula.")),
                    .x = {Tr::tr("Available damage ÷ enemy health")},
                    .y = {Tr::tr("Levels (%)")}};
    double min = HUGE_VAL;
    double max = 0;
    for (const AnalysisResults::Sweep& sweep : results.difficultySweeps) {
        min = std::fmin(min, sweep->distributions[metric::Balance].getMin().value);
        max = std::fmax(max, getHistogramMax(*sweep, metric::Balance));
    }
    if (min > max)
        return {.detail = explainMissingBalance(*results.currentSweep)};
    const double binWidth = computeNiceStep(std::max(max - min, max / 20), 110);
    for (int index = 0; index < std::ssize(results.difficultySweeps); ++index) {
        const SweepSummary& summary = *results.difficultySweeps[index];
        if (summary.distributions[metric::Balance].getCount() == 0)
            continue;
        ChartSeries bars = makeHistogramSeries(summary, metric::Balance, binWidth);
        bars.colour = colours::getSeriesColour(index);
        const auto baselineSweep =
            std::ranges::find(baseline.difficultySweeps, getDifficultyLabel(summary),
                              [](const AnalysisResults::Sweep& sweep) { return getDifficultyLabel(*sweep); });
        const bool hasBaseline = baselineSweep != baseline.difficultySweeps.end();
        bars.name = getDifficultyLabel(summary) + " ";
        if (hasBaseline)
            bars.name += formatTwoDecimals((*baselineSweep)->distributions[metric::Balance].getMean()) + " → ";
        bars.name += formatTwoDecimals(summary.distributions[metric::Balance].getMean());
        if (!summary.hasMapCategories())
            bars.name = Tr::tr("%1 (formula %2)").arg(bars.name, formatTwoDecimals(summary.prediction.balance));
        for (ChartPoint& point : bars.points)
            point.toolTip.prepend(getDifficultyLabel(summary) + "\n");
        chart.series.push_back(std::move(bars));
        if (hasBaseline) {
            ChartSeries outline = makeHistogramSeries(**baselineSweep, metric::Balance, binWidth);
            outline.colour = colours::getSeriesColour(index);
            chart.series.push_back(
                toBaselineSeries(std::move(outline), index + 1 == std::ssize(results.difficultySweeps)));
        }
        addBalanceGuides(chart, summary, colours::getSeriesColour(index));
    }
    if (const SweepSummary& current = *results.currentSweep; current.balanceBand) {
        const double inBandFraction = static_cast<double>(current.inBalanceBandCount) / current.getSuccessCount();
        chart.headline =
            Tr::tr("%1: %2 on target").arg(getDifficultyLabel(current), formatPercentLabel(inBandFraction));
    }
    return chart;
}

ChartData makeAmmunitionAndThreatChart(const AnalysisResults& results, const AnalysisResults& baseline) {
    const SweepSummary& summary = *results.currentSweep;
    ChartData chart{.x = {Tr::tr("Route (%)"), {}, 100}, .y = {Tr::tr("Damage, health")}};
    const Distribution& ammoOutRooms = summary.distributions[metric::RoomsUntilOutOfAmmo];
    chart.detail = ammoOutRooms.getCount() == 0
                       ? Tr::tr("Estimate: ammunition lasts in all %1 plays.").arg(summary.playtestedCount)
                       : Tr::tr("Estimate: it runs out in %1 of %2 plays, around room %3.")
                             .arg(ammoOutRooms.getCount())
                             .arg(summary.playtestedCount)
                             .arg(std::round(ammoOutRooms.getPercentile(50)));
    const auto makeAmmunition = std::bind_back(makeRouteSeries, Tr::tr("ammunition left"), colours::getSeriesColour(0),
                                               &RouteSegment::ammunition, false);
    const auto makeThreat = std::bind_back(makeRouteSeries, Tr::tr("threat in a room"), colours::getSeriesColour(1),
                                           &RouteSegment::threat, false);
    chart.series = {makeAmmunition(summary), makeThreat(summary)};
    if (baseline.currentSweep) {
        chart.series.push_back(toBaselineSeries(makeAmmunition(*baseline.currentSweep), true));
        chart.series.push_back(toBaselineSeries(makeThreat(*baseline.currentSweep), false));
    }
    return chart;
}

ChartData makeWinRateChart(const AnalysisResults& results, const AnalysisResults& baseline) {
    const auto getWinRate = [](const SweepSummary& summary) {
        const Distribution& outcomes = summary.distributions[metric::Won];
        return Distribution::Bin{outcomes.getMean() * 100, 1, outcomes.getMin().seed};
    };
    const BarSpec wins{Tr::tr("won; a click opens a level that was lost, if any was"), getWinRate};
    ChartData chart = makeGroupedBarChart(results.difficultySweeps, baseline.difficultySweeps, getDifficultyLabel,
                                          {wins}, Tr::tr("Wins (%)"));
    chart.series[0].name = Tr::tr("simulated player");
    chart.headline = formatPercentLabel(results.currentSweep->distributions[metric::Won].getMean());
    chart.detail = formatPlayCount(*results.currentSweep);
    chart.x.title = Tr::tr("Difficulty");
    chart.y.minUpperBound = 100;
    return chart;
}

ChartData makeLiveObjectsOverTimeChart(const AnalysisResults& results, const AnalysisResults& baseline) {
    const SweepSummary& summary = *results.currentSweep;
    const QString releasedLabel = formatPercentLabel(summary.distributions[metric::SpawnedFraction].getMean());
    ChartData chart{Tr::tr("%1 of spawns met").arg(releasedLabel),
                    formatPlayCount(summary),
                    {Tr::tr("Play time (min)")},
                    {Tr::tr("Live objects")}};
    const auto makeSeries = std::bind_back(makeRouteSeries, Tr::tr("alive, streamed"), colours::getSeriesColour(1),
                                           &RouteSegment::liveCount, true);
    chart.series = {makeSeries(summary)};
    if (baseline.currentSweep)
        chart.series.push_back(toBaselineSeries(makeSeries(*baseline.currentSweep), true));
    return chart;
}

} // namespace warren
