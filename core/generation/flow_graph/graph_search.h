#pragma once

#include "core/generation/flow_graph/task_placer.h"
#include "core/generation/layout_generator.h"

#include <expected>

namespace warren {

/// Runs the placement tasks in order. When a task fails, the search evicts the blocking task that is cheapest to redo.
/// If that also fails, it backtracks through the task's dependencies, further each time.
class GraphSearch {
public:
    GraphSearch(const RoomRules& rules, NodeDomains& nodeDomains)
        : nodeDomains_(nodeDomains), state_(rules), placer_(state_, nodeDomains) {}

    void startSearch(const GraphInstance& instance, Seed seed, std::int64_t stepBudget);
    /// Returns false when the step budget is exhausted. Call it again for another layout.
    bool findLayout(Layout& layout);
    /// Explains why findLayout failed, and stores the best partial layout in `layout`.
    LayoutFailure diagnoseFailure(Layout& layout) const;
    void consumeSteps(std::int64_t stepCount) { state_.remainingSteps -= stepCount; }

private:
    bool reserveLimitedPrefabs();
    bool runAttempt();
    bool placeOrEvict(int task);
    int findCheapestBlocker(int task);
    int findBacktrackTask(int task);
    void recordFailure(int task);
    std::expected<void, Diagnostic> checkGlobalRules() const;

    NodeDomains& nodeDomains_;
    GraphSearchState state_;
    TaskPlacer placer_;
    Seed seed_ = 0;
    int restartCount_ = 0;
    int firstPendingTask_ = 0;
    /// By task, its failures since it last backtracked, in this attempt, and in total.
    std::vector<int> failuresSinceBacktrack_;
    std::vector<int> attemptFailures_;
    std::vector<int> totalFailures_;
    std::vector<int> nodeOrder_;
    std::vector<double> weights_;
    std::optional<Diagnostic> violation_;
    int bestCompletedCount_ = -1;
    Layout bestLayout_;
    std::optional<Box> failureBounds_;
};

} // namespace warren
