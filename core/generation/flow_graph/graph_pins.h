#pragma once

#include "core/generation/flow_graph/node_domains.h"

namespace warren {

/// The subset of a recipe's pins that is still consistent with its graph. The other rooms are regenerated, so the graph
/// can be edited while rooms are pinned.
struct GraphPins {
    GraphPins(const RoomRules& rules, NodeDomains& nodeDomains, const FlowGraph& graph, const Layout& pins);

    /// Each room's `node` is an index into the flow graph's nodes.
    Layout layout;
    /// By node, its room in `layout`; by edge, its last door in `layout`. -1 if not pinned.
    std::vector<int> roomByNode;
    std::vector<int> doorByEdge;
    /// By edge, whether the first room of that door is on the edge's `to` side.
    std::vector<bool> isEdgeReversed;
    int sideRoomCount = 0;
};

/// Returns, by authored node, the run length that the pins imply, for sampleGraphVariant.
std::vector<int> findPinnedRunLengths(const RoomRules& rules, const FlowGraph& authoredGraph, const Layout& pins);

/// Adds to `rooms` the rest of each connector's edge and each side room's branch, and their adjacent node rooms.
void addRoomsOfSameEdges(const Layout& layout, std::vector<int>& rooms);

} // namespace warren
