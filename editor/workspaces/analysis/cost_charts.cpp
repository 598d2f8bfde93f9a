#include "core/model/project.h"
#include "editor/charts/summary_charts.h"
#include "editor/widgets/string_conversion.h"
#include "editor/widgets/style.h"
#include "editor/workspaces/analysis/analysis_charts.h"

namespace warren {
namespace {

ChartData makeBarsBySize(const AnalysisResults& results, const AnalysisResults& baseline,
                         const std::vector<BarSpec>& specs, const QString& unit) {
    ChartData chart = makeGroupedBarChart(results.sizeSweeps, baseline.sizeSweeps, getSizeLabel, specs, unit);
    chart.x.title = Tr::tr("Size");
    return chart;
}

ChartData makeBudgetChart(const AnalysisResults& results, const AnalysisResults& baseline, int eagerMetric,
                          int streamedMetric, int budget, const QString& unit) {
    ChartData chart = makeBarsBySize(
        results, baseline,
        {makeMaxBar(Tr::tr("all at load"), eagerMetric), makeMaxBar(Tr::tr("streamed"), streamedMetric)}, unit);
    chart.guides.push_back(
        {Tr::tr("budget"), Qt::Horizontal, static_cast<double>(budget), static_cast<double>(budget), colours::text});
    const double peak = results.currentSweep->distributions[streamedMetric].getMax().value;
    chart.headline = Tr::tr("%1 of budget").arg(formatPercentLabel(peak / budget));
    chart.detail = Tr::tr("Estimated peak for %1: %2 streamed, %3 at load.")
                       .arg(getSizeLabel(*results.currentSweep), formatChartValue(peak),
                            formatChartValue(results.currentSweep->distributions[eagerMetric].getMax().value));
    return chart;
}

} // namespace

ChartData makeMedianGenerationTimeChart(const AnalysisResults& results, const AnalysisResults& baseline) {
    ChartData chart = makeBarsBySize(
        results, baseline,
        {makeMedianBar(Tr::tr("layout"), metric::LayoutTime), makeMedianBar(Tr::tr("populate"), metric::PopulateTime)},
        Tr::tr("Time (µs)"));
    chart.headline = formatDurationLabel(results.currentSweep->distributions[metric::TotalTime].getPercentile(50));
    chart.detail = Tr::tr("Measured on this machine. The figure is for %1.").arg(getSizeLabel(*results.currentSweep));
    return chart;
}

ChartData makeMaxGenerationTimeChart(const AnalysisResults& results, const AnalysisResults& baseline) {
    ChartData chart = makeBarsBySize(
        results, baseline,
        {makeMaxBar(Tr::tr("layout"), metric::LayoutTime), makeMaxBar(Tr::tr("populate"), metric::PopulateTime)},
        Tr::tr("Time (µs)"));
    chart.headline = formatDurationLabel(results.currentSweep->distributions[metric::TotalTime].getMax().value);
    QStringList offlineSizes;
    for (const AnalysisResults::Sweep& sweep : results.sizeSweeps)
        if (sweep->getSuccessCount() > 0 && !sweep->meetsRuntimeBudget())
            offlineSizes << getSizeLabel(*sweep);
    chart.detail = offlineSizes.empty()
                       ? Tr::tr("Online at every size: no level took a second.")
                       : Tr::tr("Offline at %1, where a level took over a second.").arg(offlineSizes.join(", "));
    return chart;
}

ChartData makeLoadTimeChart(const AnalysisResults& results, const AnalysisResults& baseline) {
    ChartData chart = makeBarsBySize(results, baseline,
                                     {makeMeanBar(Tr::tr("all at load"), metric::EagerLoadTime),
                                      makeMeanBar(Tr::tr("streamed"), metric::StreamedLoadTime)},
                                     Tr::tr("Time (ms)"));
    const double milliseconds = results.currentSweep->distributions[metric::StreamedLoadTime].getMean();
    chart.headline = Tr::tr("%1 streamed").arg(formatDurationLabel(milliseconds * 1e3));
    chart.detail =
        Tr::tr("Estimated from the cost of each room, prop, enemy and item. Enter your game's under Assumptions.");
    return chart;
}

ChartData makeLiveObjectsChart(const AnalysisResults& results, const AnalysisResults& baseline) {
    return makeBudgetChart(results, baseline, metric::EagerObjectCount, metric::StreamedObjectCount,
                           results.currentSweep->project->estimates->liveEntityBudget, Tr::tr("Live objects"));
}

ChartData makeTrianglesChart(const AnalysisResults& results, const AnalysisResults& baseline) {
    return makeBudgetChart(results, baseline, metric::EagerTriangleCount, metric::StreamedTriangleCount,
                           results.currentSweep->project->estimates->triangleBudget, Tr::tr("Triangles"));
}

} // namespace warren
