#pragma once

#include "core/analysis/request_comparison.h"

namespace warren {

struct JobControl;

/// One level's values, indexed by metric.
struct LevelSample {
    Seed seed = 0;
    std::vector<double> metricValues;
};

/// The data of the Analysis workspace, possibly partial. Cheap to copy.
struct AnalysisResults {
    using Sweep = std::shared_ptr<const SweepSummary>;

    /// Sweeps of the document's request, and of that request at each difficulty and each size.
    Sweep currentSweep;
    std::vector<Sweep> difficultySweeps;
    std::vector<Sweep> sizeSweeps;
    /// The first levels of `currentSweep`.
    std::shared_ptr<const std::vector<LevelSample>> samples;
    std::shared_ptr<const AdaptabilityResult> adaptability;
    /// From 0 to 1.
    double progress = 0;
    /// Set if the analysis could not run.
    std::string errorMessage;
};

/// Runs a short sweep of every request, then each full sweep in turn. Passes partial results to `onResults`.
void runAnalysis(const std::shared_ptr<const Project>& project, const GenerationRequest& request,
                 std::uint64_t seedCount, const JobControl& control,
                 const std::function<void(AnalysisResults)>& onResults);

} // namespace warren
