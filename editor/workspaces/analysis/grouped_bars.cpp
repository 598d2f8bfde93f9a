#include "editor/charts/summary_charts.h"
#include "editor/widgets/string_conversion.h"
#include "editor/widgets/style.h"
#include "editor/workspaces/analysis/analysis_charts.h"

#include <cmath>

namespace warren {
namespace {

Distribution::Bin makeBinWithNearestSeed(const Distribution& values, double value) {
    const auto bin = std::ranges::lower_bound(values.getBins(), value, {}, &Distribution::Bin::value);
    return {value, values.getCount(), bin == values.getBins().end() ? values.getMax().seed : bin->seed};
}

} // namespace

BarSpec makeMaxBar(const QString& name, int metric) {
    return {name, [metric](const SweepSummary& summary) { return summary.distributions[metric].getMax(); }};
}

BarSpec makeMedianBar(const QString& name, int metric) {
    return {name, [metric](const SweepSummary& summary) {
                const Distribution& values = summary.distributions[metric];
                return makeBinWithNearestSeed(values, values.getPercentile(50));
            }};
}

BarSpec makeMeanBar(const QString& name, int metric) {
    return {name, [metric](const SweepSummary& summary) {
                return makeBinWithNearestSeed(summary.distributions[metric], summary.distributions[metric].getMean());
            }};
}

ChartData makeGroupedBarChart(const std::vector<AnalysisResults::Sweep>& sweeps,
                              const std::vector<AnalysisResults::Sweep>& baseline,
                              const std::function<QString(const SweepSummary&)>& getGroupName,
                              const std::vector<BarSpec>& specs, const QString& unit) {
    ChartData chart{.y = {unit}};
    for (const AnalysisResults::Sweep& sweep : sweeps)
        chart.x.categories << getGroupName(*sweep);
    const double barWidth = 0.8 / static_cast<double>(specs.size());
    const auto addBar = [&](ChartSeries& series, const SweepSummary& summary, std::size_t specIndex) {
        const qsizetype group = chart.x.categories.indexOf(getGroupName(summary));
        const Distribution::Bin bar = specs[specIndex].getValue(summary);
        if (group < 0 || std::isnan(bar.value))
            return;
        const QString toolTip =
            QString("%1, %2\n%3: %4")
                .arg(getGroupName(summary), specs[specIndex].name, unit, formatChartValue(bar.value));
        series.points.push_back(
            {group - 0.4 + barWidth * (specIndex + 0.5), bar.value,
             series.kind == ChartSeries::Kind::Outline ? Tr::tr("Baseline: %1").arg(toolTip) : toolTip,
             ChartLink{summary.request, bar.seed}});
    };
    for (std::size_t specIndex = 0; specIndex < specs.size(); ++specIndex) {
        chart.series.push_back({specs[specIndex].name, ChartSeries::Kind::Bars,
                                colours::getSeriesColour(static_cast<int>(specIndex)), barWidth});
        for (const AnalysisResults::Sweep& sweep : sweeps)
            addBar(chart.series.back(), *sweep, specIndex);
    }
    if (!baseline.empty())
        chart.series.push_back({Tr::tr("baseline"), ChartSeries::Kind::Outline, colours::text, barWidth * 0.92});
    for (const AnalysisResults::Sweep& sweep : baseline)
        for (std::size_t specIndex = 0; specIndex < specs.size(); ++specIndex)
            addBar(chart.series.back(), *sweep, specIndex);
    return chart;
}

QString getDifficultyLabel(const SweepSummary& summary) {
    return summary.request.difficulty.empty() ? Tr::tr("all") : toQString(summary.request.difficulty);
}

QString getSizeLabel(const SweepSummary& summary) {
    return toQString(formatSizeName(*summary.project, summary.request));
}

} // namespace warren
