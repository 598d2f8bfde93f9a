#pragma once

#include "core/analysis/request_comparison.h"
#include "core/base/value_types.h"

namespace warren {

struct LevelMetrics;

/// Formats to 3 or 4 significant digits, with an exponent only at extreme magnitudes, and undefinedMetric as "-".
std::string formatRounded(double value);

/// `comparison` may be null.
std::string formatTextReport(const SweepSummary& summary, const RequestComparison* comparison);
std::string formatJsonReport(const SweepSummary& summary, const RequestComparison* comparison);

/// Returns every number of the JSON report by path, such as "balance.mean". Null becomes undefinedMetric.
NameMap<double> flattenReport(const SweepSummary& summary);

/// The CSV report has one row per seed.
std::string formatCsvHeader(std::span<const Metric> metrics);
std::string formatCsvRow(const LevelMetrics& level, std::size_t metricCount);

} // namespace warren
