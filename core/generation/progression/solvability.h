#pragma once

#include "core/generation/progression/level_graph.h"
#include "core/generation/progression/locks_and_keys.h"

namespace warren {

/// A directed graph with locked arcs and keys on vertices. Each key is one bit of a mask.
struct LockKeyGraph {
    const AdjacencyList& adjacency;
    /// By arc label, the key that the arc requires, or 0.
    std::span<const std::uint64_t> lockMasks;
    /// By vertex, the keys located there.
    std::span<const std::uint64_t> keyMasks;
    int start = 0;
    /// -1 computes reachability only.
    int goal = -1;
};

struct SolvabilityResult {
    /// Indexed by vertex.
    std::vector<bool> isReachable;
    /// The mask of the keys that a player can collect.
    std::uint64_t reachableKeys = 0;
    /// The arc after which the goal is unreachable, and the keys collected by then. Its label is -1 if the goal is
    /// unreachable from the start.
    std::optional<Arc> softlockArc;
    std::uint64_t keysAtSoftlock = 0;
    /// By vertex, whether it is reachable from every state. Computed only if the graph has no goal.
    std::vector<bool> isValidGoal;
    /// Whether the key orders produced too many states. If so, the other members are invalid.
    bool exceedsStateLimit = false;

    bool canCollectKey(int key) const { return (reachableKeys & getKeyMask(key)) != 0; }
};

/// Searches every state that a player can reach, whether keys are collected or skipped.
SolvabilityResult checkSolvability(const LockKeyGraph& graph);

/// Returns a room that is unreachable, or from which the goal is unreachable; -1 if there is none.
int findSoftlockRoom(const Layout& layout, const LevelGraph& graph);

} // namespace warren
