#pragma once

#include "core/analysis/sweep_summary.h"
#include "editor/charts/chart_data.h"

// Charts of one sweep, shared by LiveCharts and the Analysis workspace.
namespace warren {

QString formatChartValue(double value);
QString formatPercentLabel(double fraction);
/// Uses µs, ms or s, by magnitude.
QString formatDurationLabel(double microseconds);

ChartAxis makeMetricAxis(const Metric& metricInfo);

/// Upper limit of the histogram. Larger values fall into the last bar.
double getHistogramMax(const SweepSummary& summary, int metric);
/// Each bar's height is the percentage of levels in its bin.
ChartSeries makeHistogramSeries(const SweepSummary& summary, int metric, double binWidth);
/// Gives about `barCount` bars.
double computeBinWidth(const SweepSummary& summary, int metric, int barCount);

/// Histogram of `metric`, with `baseline` as an outline unless it is null.
ChartData makeDistributionChart(const SweepSummary& summary, int metric, const SweepSummary* baseline = nullptr,
                                int barCount = 40);
/// Adds the target band and the formula's value.
void addBalanceGuides(ChartData& chart, const SweepSummary& summary, const QColor& colour);
/// Empty if `summary` has balance values.
QString explainMissingBalance(const SweepSummary& summary);
ChartPoint makeBaselinePoint(double x, const QString& name, double fraction);
ChartData makeRoomUseChart(const SweepSummary& summary, const SweepSummary* baseline = nullptr);

} // namespace warren
