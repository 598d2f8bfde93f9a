#pragma once

#include "editor/charts/chart_data.h"
#include "editor/workspaces/analysis/analysis_results.h"

// `results.currentSweep` must be set. `baseline` is empty unless one is frozen.
namespace warren {

ChartData makeBalanceChart(const AnalysisResults& results, const AnalysisResults& baseline);
ChartData makeAmmunitionAndThreatChart(const AnalysisResults& results, const AnalysisResults& baseline);
ChartData makeWinRateChart(const AnalysisResults& results, const AnalysisResults& baseline);
ChartData makeLiveObjectsOverTimeChart(const AnalysisResults& results, const AnalysisResults& baseline);

ChartData makeEntropyChart(const AnalysisResults& results, const AnalysisResults& baseline);
ChartData makeDistinctLayoutsChart(const AnalysisResults& results, const AnalysisResults& baseline);
ChartData makeHeatMapChart(const AnalysisResults& results, int xMetric, int yMetric);
ChartData makeAdaptabilityChart(const AnalysisResults& results, const AnalysisResults& baseline);

ChartData makeMedianGenerationTimeChart(const AnalysisResults& results, const AnalysisResults& baseline);
ChartData makeMaxGenerationTimeChart(const AnalysisResults& results, const AnalysisResults& baseline);
ChartData makeLoadTimeChart(const AnalysisResults& results, const AnalysisResults& baseline);
ChartData makeLiveObjectsChart(const AnalysisResults& results, const AnalysisResults& baseline);
ChartData makeTrianglesChart(const AnalysisResults& results, const AnalysisResults& baseline);

/// Describes one bar of each group.
struct BarSpec {
    QString name;
    /// Returns the bar's height and a representative seed.
    std::function<Distribution::Bin(const SweepSummary&)> getValue;
};

/// The median and mean bars link to the seed whose value is nearest.
BarSpec makeMaxBar(const QString& name, int metric);
BarSpec makeMedianBar(const QString& name, int metric);
BarSpec makeMeanBar(const QString& name, int metric);

/// One group of bars per sweep, with outlines for the `baseline` sweep of the same name.
ChartData makeGroupedBarChart(const std::vector<AnalysisResults::Sweep>& sweeps,
                              const std::vector<AnalysisResults::Sweep>& baseline,
                              const std::function<QString(const SweepSummary&)>& getGroupName,
                              const std::vector<BarSpec>& specs, const QString& unit);

QString getDifficultyLabel(const SweepSummary& summary);
QString getSizeLabel(const SweepSummary& summary);

} // namespace warren
