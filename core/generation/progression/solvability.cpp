#include "core/generation/progression/solvability.h"

#include <algorithm>
#include <map>
#include <utility>

namespace warren {
namespace {

constexpr std::size_t maxPlayStateCount = 1'000'000;

bool isReversible(const AdjacencyList& adjacency, const Arc& arc) {
    return std::ranges::contains(adjacency.getOutArcs(arc.to), Arc{arc.to, arc.from, arc.label});
}

/// If every arc is reversible, skipping a key has no effect, so one flood fill that collects all keys suffices.
void floodFillWithKeys(const LockKeyGraph& graph, SolvabilityResult& result) {
    std::vector<int> stack{graph.start};
    std::vector<Arc> lockedArcs;
    result.isReachable[graph.start] = true;
    const auto visitArc = [&](const Arc& arc) {
        if ((graph.lockMasks[arc.label] & ~result.reachableKeys) != 0) {
            lockedArcs.push_back(arc);
        } else if (!result.isReachable[arc.to]) {
            result.isReachable[arc.to] = true;
            stack.push_back(arc.to);
        }
    };
    while (!stack.empty()) {
        const int vertex = stack.back();
        stack.pop_back();
        if ((graph.keyMasks[vertex] & ~result.reachableKeys) != 0) {
            result.reachableKeys |= graph.keyMasks[vertex];
            for (const Arc& arc : std::exchange(lockedArcs, {}))
                visitArc(arc);
        }
        for (const Arc& arc : graph.adjacency.getOutArcs(vertex))
            visitArc(arc);
    }
    if (graph.goal < 0)
        result.isValidGoal = result.isReachable;
    else if (!result.isReachable[graph.goal])
        result.softlockArc = Arc{graph.start, graph.start, -1};
}

/// The graph of all reachable (vertex, collected keys) states.
struct PlayStateGraph {
    std::vector<std::pair<int, std::uint64_t>> states;
    /// By state, the arc by which it was first reached.
    std::vector<Arc> predecessorArcs;
    /// Arcs lead from each state to its predecessors.
    AdjacencyList reverseAdjacency;

    bool build(const LockKeyGraph& graph) {
        states = {{graph.start, graph.keyMasks[graph.start]}};
        predecessorArcs = {{graph.start, graph.start, -1}};
        std::map<std::pair<int, std::uint64_t>, int> stateIndexes{{states[0], 0}};
        std::vector<Arc> arcs;
        for (int state = 0; state < std::ssize(states) && states.size() < maxPlayStateCount; ++state) {
            const auto [vertex, collectedKeys] = states[state];
            for (const Arc& arc : graph.adjacency.getOutArcs(vertex)) {
                if ((graph.lockMasks[arc.label] & ~collectedKeys) != 0)
                    continue;
                const std::pair nextState(arc.to, collectedKeys | graph.keyMasks[arc.to]);
                const auto [it, inserted] = stateIndexes.try_emplace(nextState, static_cast<int>(states.size()));
                if (inserted) {
                    states.push_back(it->first);
                    predecessorArcs.push_back(arc);
                }
                arcs.push_back({it->second, state});
            }
        }
        reverseAdjacency.assign(static_cast<int>(states.size()), arcs);
        return states.size() < maxPlayStateCount;
    }

    /// Returns the first state from which `vertex` is unreachable, or -1.
    int findStateNotReaching(int vertex, BreadthFirstSearch& bfs) const {
        std::vector<int> targetStates;
        for (int state = 0; state < std::ssize(states); ++state)
            if (states[state].first == vertex)
                targetStates.push_back(state);
        bfs.run(reverseAdjacency, targetStates);
        const auto unreached = std::ranges::find(bfs.distance, -1);
        return unreached == bfs.distance.end() ? -1 : static_cast<int>(unreached - bfs.distance.begin());
    }
};

} // namespace

SolvabilityResult checkSolvability(const LockKeyGraph& graph) {
    const int vertexCount = graph.adjacency.getVertexCount();
    SolvabilityResult result;
    result.isReachable.resize(vertexCount);
    bool allReversible = true;
    for (int vertex = 0; vertex < vertexCount && allReversible; ++vertex)
        for (const Arc& arc : graph.adjacency.getOutArcs(vertex))
            allReversible = allReversible && isReversible(graph.adjacency, arc);
    if (allReversible) {
        floodFillWithKeys(graph, result);
        return result;
    }

    PlayStateGraph stateGraph;
    result.exceedsStateLimit = !stateGraph.build(graph);
    for (const auto& [vertex, collectedKeys] : stateGraph.states) {
        result.isReachable[vertex] = true;
        result.reachableKeys |= collectedKeys;
    }
    if (result.exceedsStateLimit)
        return result;
    BreadthFirstSearch bfs;
    if (graph.goal < 0) {
        for (int vertex = 0; vertex < vertexCount; ++vertex)
            result.isValidGoal.push_back(stateGraph.findStateNotReaching(vertex, bfs) < 0);
    } else if (const int softlockState = stateGraph.findStateNotReaching(graph.goal, bfs); softlockState >= 0) {
        result.softlockArc = stateGraph.predecessorArcs[softlockState];
        result.keysAtSoftlock = stateGraph.states[softlockState].second;
    }
    return result;
}

int findSoftlockRoom(const Layout& layout, const LevelGraph& graph) {
    std::vector<std::uint64_t> lockMasks;
    for (const Door& door : layout.doors)
        lockMasks.push_back(getKeyMask(door.lock));
    const AdjacencyList& adjacency = graph.getAdjacency();
    std::vector<std::uint64_t> keyMasks(adjacency.getVertexCount());
    for (const PlacedKey& key : layout.keys)
        keyMasks[key.room] |= getKeyMask(key.key);

    const SolvabilityResult result = checkSolvability({adjacency, lockMasks, keyMasks, layout.start, layout.goal});
    if (result.exceedsStateLimit)
        return layout.start;
    std::vector<bool> visited(layout.rooms.size());
    for (int vertex = 0; vertex < adjacency.getVertexCount(); ++vertex)
        if (result.isReachable[vertex])
            visited[graph.getVertexRoom(vertex)] = true;
    if (const auto unvisited = std::ranges::find(visited, false); unvisited != visited.end())
        return static_cast<int>(unvisited - visited.begin());
    return result.softlockArc ? graph.getVertexRoom(result.softlockArc->to) : -1;
}

} // namespace warren
