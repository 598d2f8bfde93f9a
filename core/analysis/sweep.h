#pragma once

#include "core/analysis/sweep_summary.h"

#include <functional>

namespace warren {

struct LevelMetrics;

/// Callbacks run serially and in seed order, on any of the sweep's threads.
struct SweepOptions {
    /// Inclusive range.
    Seed firstSeed = 0;
    Seed lastSeed = 999;
    /// Number of initial seeds to playtest; a playtest costs many times more than generation.
    std::uint64_t playtestCount = 100;
    /// 0 uses every core.
    int threadCount = 0;
    std::function<void(const LevelMetrics&)> onLevel;
    /// Called after each batch. `getSnapshot` returns the current summary. Return false to stop the sweep.
    std::function<bool(std::uint64_t completedCount, const std::function<SweepSummary()>& getSnapshot)> onProgress;
};

/// Generates and measures one level per seed. Except for timings, the result is independent of the thread count. Throws
/// the same exceptions as the generator.
SweepSummary sweepSeeds(const std::shared_ptr<const Project>& project, const GenerationRequest& request,
                        const SweepOptions& options);

} // namespace warren
