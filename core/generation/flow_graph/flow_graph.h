#pragma once

#include "core/generation/prefabs/room_rules.h"
#include "core/generation/progression/solvability.h"

namespace warren {

class Random;
struct GraphNode;

/// A recipe's graph with indexes in place of ids: as authored, or as varied by one seed.
struct FlowGraph {
    struct Node {
        /// Index into the recipe's nodes.
        int sourceIndex = 0;
        /// The index of this room within its run.
        int runIndex = 0;
        int key = -1;
    };
    struct Edge {
        int from = 0;
        int to = 0;
        /// Index into the recipe's edges, or -1 for an edge within a run.
        int sourceIndex = -1;
        int lock = -1;
        bool oneWay = false;
        Range connectorCount{0, 0};

        /// Whether `port` can be this edge's door in the room of `from` (`isExit`) or of `to`.
        bool acceptsPort(const Port& port, bool isExit) const {
            return port.group == 0 && (!oneWay ? port.isTwoWay() : isExit ? port.canLeave : port.canEnter);
        }
        std::pair<int, int> getEndpoints() const { return {from, to}; }
    };

    std::vector<Node> nodes;
    std::vector<Edge> edges;
    std::vector<std::string> keyNames;
    int start = 0;
    int goal = -1;

    /// Has an arc in each direction for every edge, labelled with the edge index.
    AdjacencyList buildAdjacency() const { return makeUndirectedGraph(nodes.size(), edges, &Edge::getEndpoints); }
    SolvabilityResult analyzeSolvability() const;
};

/// Throws JobError if an edge, the start or the goal refers to an unknown node id.
FlowGraph buildFlowGraph(const RoomRules& rules);

const GraphNode& getRecipeNode(const RoomRules& rules, const FlowGraph::Node& node);
/// Returns the number of connectors on an edge that is not direct.
Range getConnectorCountRange(const RoomRules& rules);

/// Returns the node's name in levels: its id, then "id#2" and so on along a run.
std::string getNodeName(const RoomRules& rules, const FlowGraph::Node& node);

/// Whether the recipe has optional nodes or runs.
bool hasGraphVariants(const RoomRules& rules);

/// In `runLengths`, a node that the pins do not constrain. Other values are a run length, or 0 to omit the node.
inline constexpr int unpinnedRunLength = -1;

/// Removes each of `omittedNodes`, and the nodes reachable only through it, if the graph stays solvable. A node with
/// `runLengths[node] > 0` is retained. `graph` must be the authored graph, with a goal.
FlowGraph removeOptionalNodes(FlowGraph graph, std::span<const int> omittedNodes, const std::vector<int>& runLengths);

/// Omits random optional nodes, provided that the graph stays solvable, and expands runs into nodes.
FlowGraph sampleGraphVariant(const RoomRules& rules, const FlowGraph& authoredGraph, const std::vector<int>& runLengths,
                             Random& random);

} // namespace warren
