#pragma once

#include "core/analysis/metrics.h"

#include <span>
#include <string_view>

namespace warren {

/// A comparison of a named value with a constant, such as "loops >= 2".
struct MetricCondition {
    /// The source text.
    std::string sourceText;
    std::string name;
    bool acceptsLess = false;
    bool acceptsEqual = false;
    bool acceptsGreater = false;
    double threshold = 0;
    /// Index of the metric called `name`, or -1.
    int metricIndex = -1;

    /// Always false for undefinedMetric.
    bool isSatisfiedBy(double value) const {
        return (acceptsLess && value < threshold) || (acceptsEqual && value == threshold) ||
               (acceptsGreater && value > threshold);
    }
};

/// Parses conditions separated by commas or "and". Throws InputError for a name not in `metrics` or `extraNames`.
std::vector<MetricCondition> parseConditions(std::string_view text, std::span<const Metric> metrics,
                                             std::span<const std::string> extraNames = {});

/// `values` are the metrics of one level.
bool areAllSatisfied(std::span<const MetricCondition> conditions, std::span<const double> values);
/// Whether any condition uses a playtest metric, so that every level must be simulated.
bool requiresPlaytest(std::span<const MetricCondition> conditions, std::span<const Metric> metrics);

} // namespace warren
