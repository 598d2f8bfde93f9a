#pragma once

#include "core/analysis/sweep.h"
#include "core/model/director_settings.h"

#include <stop_token>

namespace warren {

/// Returns a copy of `request` per project difficulty, or `request` alone if there are none.
std::vector<GenerationRequest> expandByDifficulty(const Project& project, const GenerationRequest& request);
/// Returns a copy of `request` per project size, or for 10, 50 and 100 rooms if there are none. A flow graph or saved
/// level has a fixed size.
std::vector<GenerationRequest> expandBySize(const Project& project, const GenerationRequest& request);
/// For example, "small (10)", "50 rooms" or "as drawn".
std::string formatSizeName(const Project& project, const GenerationRequest& request);

/// One cell of the mode × size × difficulty grid.
struct CombinationResult {
    GenerationRequest request;
    GameMode mode = GameMode::Cleanup;
    std::uint64_t seedCount = 0;
    std::uint64_t failedCount = 0;
    double balance = undefinedMetric;
    bool meetsRuntimeBudget = false;
    std::optional<FailedSeed> firstFailure;
};

struct AdaptabilityResult {
    /// Every recipe at every size and difficulty.
    std::vector<CombinationResult> combinations;
    /// Number of distinct (mode, size, difficulty) tuples for which some recipe succeeds on every tested seed.
    int supportedCombinationCount = 0;
    int targetCombinationCount = 0;
};

/// Generates the first 25 seeds of each combination, until a stop is requested.
AdaptabilityResult measureAdaptability(const std::shared_ptr<const Project>& project, const GenerationRequest& request,
                                       int threadCount, const std::stop_token& stopToken = {});

/// Results of one request across all difficulties and sizes.
struct RequestComparison {
    std::vector<SweepSummary> difficultySweeps;
    std::vector<SweepSummary> sizeSweeps;
    AdaptabilityResult adaptability;
};

} // namespace warren
