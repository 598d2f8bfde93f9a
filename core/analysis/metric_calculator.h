#pragma once

#include "core/analysis/canonical_layout_hasher.h"
#include "core/analysis/sweep_summary.h"
#include "core/generation/populate/compiled_spawn_tables.h"
#include "core/generation/progression/level_graph.h"
#include "core/playtest/playtest_simulation.h"

namespace warren {

/// The metrics of one seed.
struct LevelMetrics {
    Seed seed = 0;
    /// If set, the following members are empty.
    std::optional<Diagnostic> failure;
    /// Indexed by metric::Index.
    std::vector<double> values;
    std::uint64_t layoutHash = 0;
    /// Empty unless the level was playtested.
    std::vector<RoutePoint> route;
};

/// Computes level metrics. Not thread-safe: use one copy per thread.
class MetricCalculator {
public:
    MetricCalculator(const Project& project, const GenerationRequest& request);

    /// Leaves the timing metrics undefined, and also the playtest metrics unless `runPlaytest` is set.
    LevelMetrics measureLevel(const Level& level, bool runPlaytest, UsageCounts& usage);

private:
    void measureLayout(const Level& level, std::vector<double>& values, UsageCounts& usage);
    void measureContents(const Level& level, std::vector<double>& values, UsageCounts& usage);

    CanonicalLayoutHasher hasher_;
    CompiledSpawnTables tables_;
    std::size_t statCount_ = 0;
    /// Per entity, the (metric index, value) pair of each stat.
    std::vector<std::vector<std::pair<std::size_t, double>>> entityStats_;
    std::vector<std::size_t> propOffsets_;
    std::vector<int> prefabMinY_;

    LevelGraph graph_;
    std::vector<int> floorHeights_;
};

} // namespace warren
