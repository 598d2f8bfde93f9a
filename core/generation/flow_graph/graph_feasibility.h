#pragma once

#include "core/generation/flow_graph/node_domains.h"

namespace warren {

/// Throws JobError, with the node or edge and a fix, if a node is unreachable or a softlock is possible. If the recipe
/// has no goal, sets `graph.goal` to the farthest valid node.
void checkGraphSolvability(const RoomRules& rules, FlowGraph& graph);

/// Throws JobError if the prefabs provably cannot realise `graph`.
void checkPlacementFeasibility(const RoomRules& rules, NodeDomains& nodeDomains, const FlowGraph& graph);

/// Example: `node "shop"`.
std::string describeNode(const RoomRules& rules, const FlowGraph& graph, int node);

} // namespace warren
