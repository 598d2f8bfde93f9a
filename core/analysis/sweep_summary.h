#pragma once

#include "core/analysis/analytic_prediction.h"
#include "core/analysis/map_usage_counts.h"
#include "core/analysis/metrics.h"
#include "core/base/diagnostic.h"

namespace warren {

/// Occurrence counts, summed over all levels.
struct UsageCounts {
    std::vector<std::uint64_t> rooms;
    /// Counted once per floor, or once per room if themes are assigned by room.
    std::vector<std::uint64_t> themes;
    /// The props of all prefabs, concatenated in prefab order.
    std::vector<std::uint64_t> props;
    std::vector<std::uint64_t> entities;
    /// Per table, the number of its spawn points in generated (non-prefab) rooms.
    std::vector<std::uint64_t> generatedSpawnPoints;
    MapUsageCounts map;

    explicit UsageCounts(const Project& project);
    void accumulate(const UsageCounts& rhs);
};

/// Playtest values for one segment of the route, summed over the playtested levels.
struct RouteSegment {
    double seconds = 0;
    double ammunition = 0;
    double threat = 0;
    double liveCount = 0;
    /// The extreme values in this segment, with their seeds.
    Distribution::Bin minAmmunition;
    Distribution::Bin maxLiveCount;
};

struct FailedSeed {
    Seed seed = 0;
    Diagnostic diagnostic;
};

/// Accumulated results of a seed sweep.
struct SweepSummary {
    static constexpr std::size_t maxExamples = 20;

    /// `resolvedRequest` must have its defaults resolved.
    SweepSummary(std::shared_ptr<const Project> sourceProject, GenerationRequest resolvedRequest);

    std::shared_ptr<const Project> project;
    GenerationRequest request;
    AnalyticPrediction prediction;
    /// Empty unless the recipe generates a tile dungeon or terrain, to which `prediction` does not apply.
    std::vector<MapCategory> mapCategories;
    std::optional<BalanceBand> balanceBand;
    std::vector<Metric> metrics;

    /// Seeds attempted, seeds that failed, and levels that were playtested.
    std::uint64_t seedCount = 0;
    std::uint64_t failedCount = 0;
    std::uint64_t playtestedCount = 0;
    std::uint64_t distinctLayoutCount = 0;
    std::uint64_t inBalanceBandCount = 0;
    /// Each holds at most `maxExamples` entries.
    std::vector<FailedSeed> failures;
    std::vector<Seed> duplicateLayoutSeeds;
    /// One per metric.
    std::vector<Distribution> distributions;
    UsageCounts usage;
    std::vector<std::optional<Seed>> firstSeedByPrefab;
    std::array<RouteSegment, 40> route;

    std::uint64_t getSuccessCount() const { return seedCount - failedCount; }
    double getMeanPerLevel(double total) const { return total / static_cast<double>(getSuccessCount()); }
    bool hasMapCategories() const { return !mapCategories.empty(); }
    /// For tile dungeons and terrain, `roomBits` is the entropy of the map layout.
    DiversityEntropy computeMeasuredDiversity() const;
    /// Each category's fraction of the total map area.
    std::vector<double> computeCategoryFractions() const;
    /// Each prefab's fraction of all placed rooms.
    std::vector<double> computeRoomFractions() const;
    /// Whether the slowest level took under 1 s, so that a game can generate it at run time.
    bool meetsRuntimeBudget() const { return distributions[metric::TotalTime].getMax().value < 1e6; }
};

} // namespace warren
