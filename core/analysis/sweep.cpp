#include "core/analysis/sweep.h"

#include "core/analysis/metric_calculator.h"
#include "core/model/project.h"
#include "core/runtime/generator.h"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <ranges>

namespace warren {
namespace {

struct SeedBatch {
    Seed first = 0;
    Seed last = 0;
};

struct MeasuredBatch {
    UsageCounts usage;
    std::vector<LevelMetrics> levels;
    std::vector<std::optional<Seed>> firstSeedByPrefab;
};

struct SweepWorker {
    Generator generator;
    MetricCalculator calculator;
    Level level;
    double averageTime = 0;

    /// Times an outlier again, since most are caused by preemption and the maximum should identify a seed that is
    /// reproducibly slow.
    StageTimes measureStageTimes(Seed seed) {
        StageTimes times = generator.getStageTimes();
        if (const double total = times.layoutTime + times.populateTime; total > 3 * averageTime && total < 1e5) {
            generator.generate(seed, level);
            times = {std::min(times.layoutTime, generator.getStageTimes().layoutTime),
                     std::min(times.populateTime, generator.getStageTimes().populateTime)};
        }
        averageTime += (times.layoutTime + times.populateTime - averageTime) / (averageTime == 0 ? 1 : 16);
        return times;
    }

    std::shared_ptr<MeasuredBatch> measureBatch(const Project& project, SeedBatch seeds, const SweepOptions& options) {
        auto batch = std::make_shared<MeasuredBatch>(MeasuredBatch{UsageCounts(project)});
        batch->firstSeedByPrefab.resize(project.rooms.size());
        Seed seed = seeds.first;
        do {
            if (std::optional<LayoutFailure> failure = generator.generate(seed, level)) {
                batch->levels.push_back({seed, std::move(failure->diagnostic)});
                continue;
            }
            LevelMetrics& metrics = batch->levels.emplace_back(
                calculator.measureLevel(level, seed - options.firstSeed < options.playtestCount, batch->usage));
            const StageTimes times = measureStageTimes(seed);
            metrics.values[metric::LayoutTime] = times.layoutTime;
            metrics.values[metric::PopulateTime] = times.populateTime;
            metrics.values[metric::TotalTime] = times.layoutTime + times.populateTime;
            for (const PlacedRoom& room : level.layout.rooms)
                if (room.prefab < std::ssize(batch->firstSeedByPrefab) && !batch->firstSeedByPrefab[room.prefab])
                    batch->firstSeedByPrefab[room.prefab] = seed;
        } while (seed++ != seeds.last);
        return batch;
    }
};

/// Each segment takes the mean of its rooms, or on a short route the value of the room that contains it.
void accumulateRoute(SweepSummary& summary, const LevelMetrics& level) {
    ++summary.playtestedCount;
    const std::size_t segmentCount = summary.route.size();
    for (std::size_t index = 0; index < segmentCount; ++index) {
        const std::size_t first = index * level.route.size() / segmentCount;
        const std::size_t count = std::max<std::size_t>(1, (index + 1) * level.route.size() / segmentCount - first);
        RouteSegment& segment = summary.route[index];
        const double weight = 1.0 / static_cast<double>(count);
        for (const RoutePoint& point : std::span(level.route).subspan(first, count)) {
            segment.seconds += point.elapsedSeconds * weight;
            segment.ammunition += point.remainingDamage * weight;
            segment.threat += point.enemyHealth * weight;
            segment.liveCount += point.peakLiveCount * weight;
            if (segment.minAmmunition.count == 0 || point.remainingDamage < segment.minAmmunition.value)
                segment.minAmmunition = {point.remainingDamage, 1, level.seed};
            if (segment.maxLiveCount.count == 0 || point.peakLiveCount > segment.maxLiveCount.value)
                segment.maxLiveCount = {point.peakLiveCount, 1, level.seed};
        }
    }
}

void accumulateLevel(SweepSummary& summary, LayoutHashSet& layoutHashes, const LevelMetrics& level) {
    ++summary.seedCount;
    if (level.failure) {
        if (summary.failedCount++ < SweepSummary::maxExamples)
            summary.failures.push_back({level.seed, *level.failure});
        return;
    }
    for (std::size_t index = 0; index < level.values.size(); ++index)
        summary.distributions[index].addSample(level.values[index], level.seed);
    if (!layoutHashes.insert(level.layoutHash) && summary.duplicateLayoutSeeds.size() < SweepSummary::maxExamples)
        summary.duplicateLayoutSeeds.push_back(level.seed);
    summary.distinctLayoutCount = layoutHashes.size();
    const std::optional<BalanceBand>& band = summary.balanceBand;
    if (band && std::abs(level.values[metric::Balance] / band->target - 1) <= band->tolerance + 1e-9)
        ++summary.inBalanceBandCount;
    if (!level.route.empty())
        accumulateRoute(summary, level);
}

SweepSummary finalizeSummary(SweepSummary summary) {
    for (Distribution& distribution : summary.distributions)
        distribution.finalize();
    return summary;
}

/// Targets about 1 ms per batch, for low result and cancellation latency. Batches start small because the time per seed
/// is initially unknown.
std::uint64_t chooseBatchSize(double levelCost, std::uint64_t completedCount, bool isPlaytested) {
    const double cost = std::max(levelCost, 16.0) * (isPlaytested ? 16 : 1);
    return std::min(1 + completedCount / 4, static_cast<std::uint64_t>(std::max(1.0, 3200 / cost)));
}

} // namespace

SweepSummary sweepSeeds(const std::shared_ptr<const Project>& project, const GenerationRequest& request,
                        const SweepOptions& options) {
    const Generator generator(project, request);
    SweepSummary summary(project, generator.getRequest());
    LayoutHashSet layoutHashes;
    const double levelCost = estimateGenerationCost(*project, summary.request);
    tbb::enumerable_thread_specific<SweepWorker> workers(
        SweepWorker{generator, MetricCalculator(*project, summary.request)});
    std::atomic<bool> stopped = false;
    std::optional<Seed> nextSeed = options.firstSeed;

    const auto produceBatch = [&](tbb::flow_control& control) -> SeedBatch {
        if (!nextSeed || stopped) {
            control.stop();
            return {};
        }
        const std::uint64_t completedCount = *nextSeed - options.firstSeed;
        const std::uint64_t size = chooseBatchSize(levelCost, completedCount, completedCount < options.playtestCount);
        const SeedBatch batch{*nextSeed, *nextSeed + std::min(options.lastSeed - *nextSeed, size - 1)};
        nextSeed = batch.last == options.lastSeed ? std::nullopt : std::optional(batch.last + 1);
        return batch;
    };
    const auto processBatch = [&](SeedBatch seeds) {
        return stopped ? nullptr : workers.local().measureBatch(*project, seeds, options);
    };
    const auto mergeBatch = [&](const std::shared_ptr<MeasuredBatch>& batch) {
        if (stopped)
            return;
        summary.usage.accumulate(batch->usage);
        for (auto [firstSeed, batchSeed] : std::views::zip(summary.firstSeedByPrefab, batch->firstSeedByPrefab))
            firstSeed = firstSeed ? firstSeed : batchSeed;
        for (const LevelMetrics& level : batch->levels) {
            accumulateLevel(summary, layoutHashes, level);
            if (options.onLevel)
                options.onLevel(level);
        }
        stopped = options.onProgress &&
                  !options.onProgress(summary.seedCount, [&summary] { return finalizeSummary(summary); });
    };

    const int coreCount = tbb::this_task_arena::max_concurrency();
    const int threadCount = options.threadCount > 0 ? std::min(options.threadCount, coreCount) : coreCount;
    tbb::task_arena(threadCount).execute([&] {
        using enum tbb::filter_mode;
        tbb::parallel_pipeline(8 * static_cast<std::size_t>(threadCount),
                               tbb::make_filter<void, SeedBatch>(serial_in_order, produceBatch) &
                                   tbb::make_filter<SeedBatch, std::shared_ptr<MeasuredBatch>>(parallel, processBatch) &
                                   tbb::make_filter<std::shared_ptr<MeasuredBatch>, void>(serial_in_order, mergeBatch));
    });
    return finalizeSummary(std::move(summary));
}

} // namespace warren
