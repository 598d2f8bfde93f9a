#include "core/generation/flow_graph/graph_search.h"

#include "core/base/strings.h"
#include "core/generation/flow_graph/graph_feasibility.h"
#include "core/generation/prefabs/room_feasibility.h"
#include "core/model/recipe.h"
#include "core/model/room.h"

#include <algorithm>

namespace warren {

void GraphSearch::startSearch(const GraphInstance& instance, Seed seed, std::int64_t stepBudget) {
    state_.instance = &instance;
    state_.random = Random(deriveSeed(seed, hashStreamName("layout")));
    state_.remainingSteps = stepBudget;
    state_.rejections = {};
    seed_ = seed;
    restartCount_ = 0;
    totalFailures_.assign(instance.schedule.tasks.size(), 0);
    violation_.reset();
    bestCompletedCount_ = -1;
    bestLayout_ = {};
    failureBounds_.reset();
}

/// Reserves prefabs before the search: those with a minimum count, and limited ones that a node depends on.
bool GraphSearch::reserveLimitedPrefabs() {
    const RoomRules& rules = state_.rules;
    const GraphInstance& instance = *state_.instance;
    PartialLayout& layout = state_.layout;
    state_.domains.clear();
    for (int node = 0; node < std::ssize(instance.degrees); ++node)
        state_.domains.push_back(&nodeDomains_.getDomain(instance.graph.nodes[node], instance.degrees[node]));
    state_.hasReservedPrefab.assign(instance.degrees.size(), false);
    if (std::ranges::all_of(rules.prefabs, [](const auto& prefab) { return prefab.limit == CountLimit{}; }))
        return true;

    nodeOrder_.clear();
    for (int node = 0; node < std::ssize(instance.degrees); ++node)
        if (state_.roomByNode[node] < 0)
            nodeOrder_.push_back(node);
    state_.random.shuffle(nodeOrder_);
    std::ranges::stable_sort(nodeOrder_, {}, [this](int node) { return state_.domains[node]->prefabs.size(); });
    const std::size_t maxDomainSize = nodeOrder_.empty() ? 0 : state_.domains[nodeOrder_.back()]->prefabs.size();
    for (const int node : nodeOrder_) {
        const PrefabDomain& domain = *state_.domains[node];
        weights_.clear();
        for (const int prefab : domain.prefabs)
            weights_.push_back(layout.isBelowMinimum(prefab) ? 1 : 0);
        const bool isRestricted = domain.prefabs.size() < maxDomainSize;
        const bool skipsMinimums = restartCount_ % 2 == 1 && isRestricted && state_.random.nextBool(0.3);
        int prefabIndex = skipsMinimums ? -1 : sampleWeightedIndex(weights_, state_.random);
        const auto isLimited = [&rules](int prefab) { return rules.prefabs[prefab].limit.max != unlimited; };
        if (prefabIndex < 0 && isRestricted && std::ranges::all_of(domain.prefabs, isLimited)) {
            for (std::size_t index = 0; index < weights_.size(); ++index)
                weights_[index] = layout.isAtLimit(domain.prefabs[index]) ? 0 : domain.weights[index] + 1e-300;
            if (prefabIndex = sampleWeightedIndex(weights_, state_.random); prefabIndex < 0) {
                violation_ = makeFormattedError(rules.recipePath / "nodes" / instance.graph.nodes[node].sourceIndex,
                                                "The rooms' limits left none for {}. Raise a limit, or add a room.",
                                                describeNode(rules, instance.graph, node));
                return false;
            }
        }
        if (prefabIndex >= 0) {
            layout.adjustUseCount(domain.prefabs[prefabIndex], 1);
            state_.hasReservedPrefab[node] = true;
            state_.domains[node] = &nodeDomains_.getSingletonDomain(domain.prefabs[prefabIndex]);
        }
    }
    return true;
}

int GraphSearch::findCheapestBlocker(int task) {
    std::vector<int>& blockingTasks = state_.blockingTasks;
    const PlacementTask& taskInfo = state_.instance->schedule.tasks[task];
    int cheapestTask = -1;
    int minCost = 12 + 8 * attemptFailures_[task];
    // The list has duplicates, so sampling it favours the most frequent blockers.
    for (int sample = 0; sample < 6 && !blockingTasks.empty(); ++sample) {
        const int blockingTask = blockingTasks[state_.random.nextIndex(blockingTasks.size())];
        if (blockingTask < 0 || blockingTask == task || std::ranges::contains(taskInfo.dependencies, blockingTask))
            continue;
        const int cost = state_.computeUndoCost(blockingTask, minCost) + 2 * attemptFailures_[blockingTask];
        if (cost < minCost)
            std::tie(cheapestTask, minCost) = std::pair(blockingTask, cost);
    }
    return cheapestTask;
}

bool GraphSearch::placeOrEvict(int task) {
    constexpr int maxSampleCount = 24;
    const PlacementSchedule& schedule = state_.instance->schedule;
    const PlacementTask& taskInfo = schedule.tasks[task];
    const auto isReady = [this](int dependency) { return dependency < 0 || state_.isTaskCompleted(dependency); };
    for (int evictionCount = 0;; ++evictionCount) {
        const int densitySamples =
            schedule.maxNodesPerDepth > 2 ? static_cast<int>(schedule.maxNodesPerDepth * schedule.maxNodesPerDepth) : 1;
        const int sampleCount = std::max(densitySamples, state_.needsOutwardBias() ? 2 : 1) + 2 * restartCount_ +
                                2 * attemptFailures_[task];
        if (placer_.placeTask(task, std::min(maxSampleCount, sampleCount)))
            return true;
        recordFailure(task);
        const int blockingTask = evictionCount < 2 ? findCheapestBlocker(task) : -1;
        if (blockingTask < 0)
            return false;
        state_.undoTask(blockingTask);
        firstPendingTask_ = std::min(firstPendingTask_, blockingTask);
        if (!std::ranges::all_of(taskInfo.dependencies, isReady))
            return true;
    }
}

/// Returns the task to undo because `task` keeps failing, or -1 if it depends only on pins.
int GraphSearch::findBacktrackTask(int task) {
    constexpr int backtrackThreshold = 3;
    int undoTarget = -1;
    do {
        failuresSinceBacktrack_[task] = 0;
        const auto [first, second] = state_.instance->schedule.tasks[task].dependencies;
        task = std::min(first, second) >= 0 && state_.random.nextBool(0.25) ? std::min(first, second)
                                                                            : std::max(first, second);
        undoTarget = task >= 0 ? task : undoTarget;
    } while (task >= 0 && ++failuresSinceBacktrack_[task] >= backtrackThreshold);
    return undoTarget;
}

void GraphSearch::recordFailure(int task) {
    ++attemptFailures_[task];
    ++totalFailures_[task];
    // Most searches succeed, so copy the partial layout only after a restart or when the budget is low.
    if (restartCount_ == 0 && state_.remainingSteps > 100'000)
        return;
    if (state_.getCompletedTaskCount() > bestCompletedCount_) {
        bestCompletedCount_ = state_.getCompletedTaskCount();
        state_.writeLayout(bestLayout_, seed_);
        consumeSteps(std::ssize(bestLayout_.rooms));
        if (const PlacementTask& taskInfo = state_.instance->schedule.tasks[task]; !taskInfo.arcs.empty())
            failureBounds_ = state_.layout.getBounds(state_.roomByNode[taskInfo.arcs.front().from]).toBox();
    }
}

bool GraphSearch::runAttempt() {
    const int taskCount = static_cast<int>(totalFailures_.size());
    state_.reset();
    consumeSteps(10 + taskCount);
    if (!reserveLimitedPrefabs())
        return false;
    failuresSinceBacktrack_.assign(taskCount, 0);
    attemptFailures_.assign(taskCount, 0);
    // Bad early placements can stall the search indefinitely, so restart after `stallLimit` failures without progress.
    const int stallLimit = (8 + taskCount / 2) * (1 + restartCount_ % 4);
    int maxDoneCount = 0;
    firstPendingTask_ = 0;
    for (int stallCount = 0; state_.getCompletedTaskCount() < taskCount;) {
        while (state_.isTaskCompleted(firstPendingTask_))
            ++firstPendingTask_;
        const int task = firstPendingTask_;
        const int previousFailures = totalFailures_[task];
        if (const int undoTarget = placeOrEvict(task) ? -1 : findBacktrackTask(task); undoTarget >= 0) {
            state_.undoTask(undoTarget);
            ++attemptFailures_[undoTarget];
            firstPendingTask_ = std::min(firstPendingTask_, undoTarget);
        }
        stallCount = state_.getCompletedTaskCount() > maxDoneCount
                         ? 0
                         : stallCount + (totalFailures_[task] > previousFailures ? 1 : 0);
        maxDoneCount = std::max(maxDoneCount, state_.getCompletedTaskCount());
        if (state_.getCompletedTaskCount() < taskCount && (stallCount > stallLimit || state_.remainingSteps <= 0))
            return false;
    }
    return true;
}

std::expected<void, Diagnostic> GraphSearch::checkGlobalRules() const {
    const RoomRules& rules = state_.rules;
    const bool addsSideRooms = rules.recipe.flowGraph.sideRoomCount != state_.instance->pins.sideRoomCount;
    for (int prefab = 0; prefab < std::ssize(rules.prefabs); ++prefab)
        if (state_.layout.isBelowMinimum(prefab) && (!addsSideRooms || rules.prefabs[prefab].isConnector))
            return std::unexpected{
                makeFormattedError(getPrefabPath(prefab) / "limit",
                                   "The limit of {} asks for {}, and no attempt had that many. Lower its minimum.",
                                   rules.getPrefab(prefab).id, rules.prefabs[prefab].limit.min)};
    for (int room = 0; room < std::ssize(state_.instance->pins.layout.rooms); ++room)
        if (state_.countOpenRequiredPorts(room) > 0)
            return std::unexpected{makeFormattedError(
                rules.recipePath / "pins", "A pinned {} has a required socket that no edge leads to. Unpin it.",
                rules.getPrefab(state_.layout.getRoom(room).prefab).id)};
    if (state_.layout.countMissingFloors() > 0)
        return std::unexpected{makeFormattedError(
            rules.recipePath / "floors", "No attempt spanned {}. Raise the weight of stairs, or ask for fewer floors.",
            formatCount(rules.recipe.placement.floorCount.min, "floor"))};
    return {};
}

bool GraphSearch::findLayout(Layout& layout) {
    for (; state_.remainingSteps > 0; ++restartCount_) {
        if (!runAttempt())
            continue;
        const std::expected<void, Diagnostic> result = checkGlobalRules();
        state_.writeLayout(result ? layout : bestLayout_, seed_);
        if (result)
            return true;
        violation_ = result.error();
        bestCompletedCount_ = state_.getCompletedTaskCount();
        failureBounds_.reset();
    }
    return false;
}

LayoutFailure GraphSearch::diagnoseFailure(Layout& layout) const {
    const RoomRules& rules = state_.rules;
    const FlowGraph& graph = state_.instance->graph;
    layout = bestLayout_;
    const auto maxFailures = std::ranges::max_element(totalFailures_);
    if (violation_ || maxFailures == totalFailures_.end())
        return {violation_.value_or(makeError(rules.recipePath, "The step budget is too small for this graph."))};

    const PlacementTask& task = state_.instance->schedule.tasks[maxFailures - totalFailures_.begin()];
    const int node = task.arcs.empty() ? state_.instance->schedule.rootNode : task.arcs.front().to;
    const int edge = task.closesCycle ? graph.edges[task.arcs.back().label].sourceIndex : -1;
    PropertyPath path =
        edge >= 0 ? rules.recipePath / "edges" / edge : rules.recipePath / "nodes" / graph.nodes[node].sourceIndex;
    std::string message = std::format("No position was found for {}.", describeNode(rules, graph, node));
    std::string suggestion = "Other rooms blocked it in most attempts. Give the nodes near it fewer edges, or add "
                             "smaller rooms, or rooms with more or sliding sockets.";
    if (task.closesCycle) {
        std::vector<std::string> names{state_.instance->nodeNames[task.arcs.front().from]};
        for (const Arc& arc : task.arcs)
            if (arc.to != task.arcs.front().from)
                names.push_back(state_.instance->nodeNames[arc.to]);
        message = std::format("The {} through nodes {} could not be closed.",
                              state_.instance->pins.layout.rooms.empty() ? "loop" : "path", formatList(names));
        suggestion = rules.recipe.flowGraph.connectors
                         ? "Allow more connectors on an edge, or add short ones and corners of several lengths."
                         : "Its doors must meet exactly: let sockets slide, or give the recipe connector rooms.";
    }
    if (const std::optional<Diagnostic> rejection = diagnoseDominantRejection(rules, state_.rejections, layout))
        std::tie(path, suggestion) = std::pair(rejection->path, rejection->message);
    if (!state_.instance->pins.layout.rooms.empty())
        suggestion += " Unpinning rooms near it would also help.";
    return {makeError(path, message + " " + suggestion), failureBounds_};
}

} // namespace warren
