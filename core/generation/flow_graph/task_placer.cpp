#include "core/generation/flow_graph/task_placer.h"

#include <algorithm>
#include <utility>

namespace warren {

bool TaskPlacer::placeTask(int task, int sampleCount) {
    constexpr int stepsPerArc = 700;
    task_ = &state_.instance->schedule.tasks[task];
    sampleCount_ = sampleCount;
    minRemainingSteps_ = state_.remainingSteps - stepsPerArc * std::ssize(task_->arcs);
    frames_.resize(std::max(frames_.size(), task_->arcs.size()));
    state_.blockingTasks.clear();
    state_.beginTask(task);
    if (!(task_->arcs.empty() ? placeRoot() : placeArc(0)))
        return false;
    state_.commitTask();
    return true;
}

bool TaskPlacer::canPlaceNode(int node, const OrientedPrefab& orientation, Int3 position, int neighbourRoom) {
    // A prefab reserved for this node must not count against the limit here.
    const int reservedCount = state_.hasReservedPrefab[node] ? 1 : 0;
    state_.layout.adjustUseCount(orientation.prefab, -reservedCount);
    const bool accepted = state_.canPlace(orientation, position, neighbourRoom);
    state_.layout.adjustUseCount(orientation.prefab, reservedCount);
    return accepted;
}

bool TaskPlacer::placeRoot() {
    const int node = state_.instance->schedule.rootNode;
    const PrefabDomain& domain = *state_.domains[node];
    for (int sample = 0; sample < 16 && !domain.prefabs.empty(); ++sample) {
        const CompiledPrefabSet::PrefabRanges& ranges =
            state_.prefabSet.prefabs[domain.prefabs[sampleWeightedIndex(domain.weights, state_.random)]];
        const int orientation = state_.random.nextInt(ranges.firstOrientation, ranges.endOrientation - 1);
        const Int3 position{0, -state_.prefabSet.orientations[orientation].bounds.min.y, 0};
        if (canPlaceNode(node, state_.prefabSet.orientations[orientation], position, -1)) {
            state_.addRoom(orientation, position, node);
            return true;
        }
    }
    return false;
}

void TaskPlacer::sampleCandidate(SearchFrame& frame, const Arc& arc) {
    --state_.remainingSteps;
    Random& random = state_.random;
    const CompiledPrefabSet& prefabSet = state_.prefabSet;
    Candidate candidate{0, frame.ends[random.nextIndex(frame.ends.size())], static_cast<int>(frame.traversals.size())};
    Int3 corner = state_.layout.getCorner(candidate.from);
    int kind = prefabSet.ports[candidate.from.port].kind;

    // Prefer short corridors: use the minimum of two sampled lengths.
    if (const auto [minLength, maxLength] = state_.instance->graph.edges[arc.label].connectorCount; maxLength > 0) {
        const int length = random.nextInt(minLength, maxLength);
        candidate.traversalCount = std::min(length, random.nextInt(minLength, maxLength));
    }
    for (int index = 0; index < candidate.traversalCount; ++index) {
        const PortTraversal* traversal = edgeRouter_.getConnectorReachability().sampleTraversal(kind, random);
        if (!traversal)
            return;
        frame.traversals.push_back(traversal);
        corner += traversal->getDisplacement(prefabSet);
        kind = prefabSet.ports[traversal->exit].kind;
    }

    // When space is scarce, also sample low-weight prefabs.
    PrefabDomain& domain = *state_.domains[arc.to];
    candidate.entryPort = sampleCount_ > 4 && random.nextBool(0.5)
                              ? domain.sampleEntryPortUniformly(kind, random.nextBits())
                              : domain.sampleEntryPort(kind, random.nextBits());
    if (candidate.entryPort < 0 || !edgeRouter_.acceptsPort(prefabSet.ports[candidate.entryPort], arc, false))
        return;
    const Port& entry = prefabSet.ports[candidate.entryPort];
    if (nodeDomains_.getRequiredPortCount(prefabSet.getPrefabIndex(candidate.entryPort)) - (entry.required ? 1 : 0) >=
        state_.openEdgeCounts[arc.to])
        return;
    candidate.entryOffset = entry.maxSlide == 0 ? 0 : random.nextInt(0, entry.maxSlide);
    candidate.cost =
        heuristic_.computeCost(frame.context, candidate.entryPort, corner - entry.getCorner(candidate.entryOffset)) +
        0.5F * static_cast<float>(candidate.traversalCount);
    if (candidate.cost < PlacementHeuristic::infeasibleCost)
        frame.candidates.push_back(candidate);
}

void TaskPlacer::listClosingCandidates(SearchFrame& frame, const Arc& arc) {
    for (const DoorEnd& from : frame.ends) {
        frame.traversals.clear();
        heuristic_.findClosingTraversals(frame.context, from, frame.traversals);
        for (const PortTraversal* traversal : frame.traversals)
            if (const double weight =
                    state_.domains[arc.to]->getWeight(state_.prefabSet.getPrefabIndex(traversal->entry));
                weight > 0 && state_.prefabSet.ports[traversal->entry].group == 0)
                frame.candidates.push_back({static_cast<float>(state_.random.nextDouble() / std::max(weight, 1e-30)),
                                            from, 0, 0, traversal->entry, traversal->entryOffset});
    }
}

bool TaskPlacer::applyCandidate(const SearchFrame& frame, const Candidate& candidate, const Arc& arc) {
    PartialLayout& layout = state_.layout;
    DoorEnd from = candidate.from;
    for (const PortTraversal* traversal :
         std::span(frame.traversals).subspan(candidate.firstTraversal, candidate.traversalCount)) {
        if (!edgeRouter_.pushRoom(from, *traversal))
            return false;
        from = {layout.getRoomCount() - 1, traversal->exit, traversal->exitOffset};
    }
    const Port& entry = state_.prefabSet.ports[candidate.entryPort];
    const Int3 position = layout.getCorner(from) - entry.getCorner(candidate.entryOffset);
    if (!canPlaceNode(arc.to, state_.prefabSet.orientations[entry.orientation], position, from.room))
        return false;
    layout.addDoor(from,
                   {state_.addRoom(entry.orientation, position, arc.to), candidate.entryPort, candidate.entryOffset});
    return true;
}

bool TaskPlacer::placeArc(int arcIndex) {
    if (arcIndex == std::ssize(task_->arcs))
        return true;
    const Arc& arc = task_->arcs[arcIndex];
    if (task_->closesCycle && arcIndex + 1 == std::ssize(task_->arcs))
        return edgeRouter_.routeEdge(arc);

    SearchFrame& frame = frames_[arcIndex];
    frame.ends.clear();
    edgeRouter_.appendDoorEnds(arc, true, frame.ends);
    if (frame.ends.empty())
        return false;
    heuristic_.prepareContext(frame.context, *task_, arcIndex, sampleCount_ > 1);
    // The last node of a cycle must touch the target, which leaves too few positions to rank.
    const bool mustTouchTarget =
        task_->closesCycle && frame.context.hasNoConnectors && frame.context.remainingNodes == 0;
    const bool isExhaustive = mustTouchTarget && frame.context.usesReachability &&
                              state_.instance->graph.edges[arc.label].connectorCount.max == 0;
    const int maxSamples = task_->closesCycle && frame.context.usesReachability ? 400 : 120;
    const int batchSize = isExhaustive         ? maxSamples
                          : mustTouchTarget    ? 1
                          : task_->closesCycle ? std::max(sampleCount_, 8)
                                               : sampleCount_;
    const int maxBranchCount = arcIndex == 0 ? 4 : 2;
    const int roomCount = state_.layout.getRoomCount();
    const int doorCount = state_.layout.getDoorCount();

    for (int totalSamples = 0, branchCount = 0;
         totalSamples < maxSamples && branchCount < maxBranchCount && state_.remainingSteps > minRemainingSteps_;
         totalSamples += batchSize) {
        frame.candidates.clear();
        frame.traversals.clear();
        if (isExhaustive)
            listClosingCandidates(frame, arc);
        for (int sample = 0; sample < batchSize && !isExhaustive; ++sample)
            sampleCandidate(frame, arc);
        for (int attempt = 0; attempt <= batchSize / 2 && !frame.candidates.empty(); ++attempt) {
            const auto best = std::ranges::min_element(frame.candidates, {}, &Candidate::cost);
            const Candidate candidate = std::exchange(*best, frame.candidates.back());
            frame.candidates.pop_back();
            if (applyCandidate(frame, candidate, arc)) {
                state_.completeArc(arc);
                // The door that closes the cycle needs no free space, so defer this check until it exists.
                const bool hasSpace = mustTouchTarget || state_.hasSpaceForOpenEdges(roomCount);
                if (hasSpace && placeArc(arcIndex + 1))
                    return true;
                state_.reopenArc(arc);
                if (hasSpace && !mustTouchTarget) {
                    ++branchCount;
                    frame.candidates.clear();
                }
            }
            state_.truncate(roomCount, doorCount);
        }
    }
    return false;
}

} // namespace warren
