#pragma once

#include "core/generation/flow_graph/graph_pins.h"

namespace warren {

/// An atomic unit of placement: one node adjacent to a placed node, or a path of new nodes that closes a cycle between
/// placed nodes.
struct PlacementTask {
    /// Each arc's label is an edge index. Empty for the root task of a level without pins.
    std::vector<Arc> arcs;
    /// Whether the last arc ends at a node that is already placed.
    bool closesCycle = false;
    /// The tasks that placed its two end nodes, or -1.
    int dependencies[2]{-1, -1};
    std::vector<int> dependents;
    /// The number of nodes that this task and its dependents place.
    int subtreeSize = 0;
};

/// The placement order of a graph. Cycles are the most constrained, so they come as soon as they are reached, shortest
/// first. Other nodes go outwards from the centroid, so that branches share the space evenly.
struct PlacementSchedule {
    PlacementSchedule(const FlowGraph& graph, const GraphPins& pins);

    std::vector<PlacementTask> tasks;
    /// The node of the first task, or -1 if the search starts from pins.
    int rootNode = -1;
    /// The maximum, over depths from the root, of node count / (depth + 1). Above about 2, space is scarce.
    double maxNodesPerDepth = 0;
};

} // namespace warren
