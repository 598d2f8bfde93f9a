#include "core/generation/flow_graph/flow_graph.h"

#include "core/base/name_suggestion.h"
#include "core/base/random.h"
#include "core/generation/prefabs/room_feasibility.h"
#include "core/model/recipe.h"

#include <algorithm>
#include <format>

namespace warren {
namespace {

void expandRun(FlowGraph& graph, int firstNode, int runLength, Range connectorCount) {
    const int lastNode = static_cast<int>(graph.nodes.size()) + runLength - 2;
    for (FlowGraph::Edge& edge : graph.edges)
        edge.from = edge.from == firstNode ? lastNode : edge.from;
    for (int runIndex = 1, previous = firstNode; runIndex < runLength; ++runIndex) {
        const int next = static_cast<int>(graph.nodes.size());
        graph.nodes.push_back({graph.nodes[firstNode].sourceIndex, runIndex});
        graph.edges.push_back({previous, next, -1, -1, false, connectorCount});
        previous = next;
    }
    std::swap(graph.nodes[firstNode].key, graph.nodes[lastNode].key);
    graph.goal = graph.goal == firstNode ? lastNode : graph.goal;
}

} // namespace

const GraphNode& getRecipeNode(const RoomRules& rules, const FlowGraph::Node& node) {
    return rules.recipe.flowGraph.nodes[node.sourceIndex];
}

Range getConnectorCountRange(const RoomRules& rules) {
    return rules.recipe.flowGraph.connectors ? rules.recipe.flowGraph.connectors->count : Range{0, 0};
}

SolvabilityResult FlowGraph::analyzeSolvability() const {
    std::vector<Arc> arcs;
    std::vector<std::uint64_t> lockMasks;
    for (int edge = 0; edge < std::ssize(edges); ++edge) {
        arcs.push_back({edges[edge].from, edges[edge].to, edge});
        if (!edges[edge].oneWay)
            arcs.push_back({edges[edge].to, edges[edge].from, edge});
        lockMasks.push_back(getKeyMask(edges[edge].lock));
    }
    std::vector<std::uint64_t> keyMasks(nodes.size());
    std::ranges::transform(nodes, keyMasks.begin(), getKeyMask, &Node::key);
    AdjacencyList adjacency;
    adjacency.assign(static_cast<int>(nodes.size()), arcs);
    return checkSolvability({adjacency, lockMasks, keyMasks, start, goal});
}

FlowGraph buildFlowGraph(const RoomRules& rules) {
    const Recipe& recipe = rules.recipe;
    const PropertyPath nodesPath = rules.recipePath / "nodes";
    if (recipe.flowGraph.nodes.empty())
        throwConstraintError(nodesPath, "The graph has no nodes yet. Draw one for each room.");
    FlowGraph graph;
    const auto internKey = [&](const std::string& name) {
        return internKeyName(graph.keyNames, name, nodesPath, "The graph is invalid: ");
    };
    NameMap<int> nodeById;
    std::vector<std::string> ids;
    for (const GraphNode& node : recipe.flowGraph.nodes) {
        nodeById.emplace(ids.emplace_back(node.id), static_cast<int>(graph.nodes.size()));
        graph.nodes.push_back({static_cast<int>(graph.nodes.size()), 0, internKey(node.key)});
    }
    const auto findNode = [&](const std::string& id, const auto& getPath) {
        const auto it = nodeById.find(id);
        if (it == nodeById.end())
            throwConstraintError(getPath(), "The graph has no node \"{}\".{}", id, formatSuggestion(id, ids));
        return it->second;
    };
    for (const GraphEdge& edge : recipe.flowGraph.edges) {
        const int index = static_cast<int>(graph.edges.size());
        const auto getEdgePath = [&] { return rules.recipePath / "edges" / index; };
        graph.edges.push_back({findNode(edge.from, getEdgePath), findNode(edge.to, getEdgePath), index,
                               internKey(edge.lock), edge.oneWay,
                               edge.skipsConnectors ? Range{0, 0} : getConnectorCountRange(rules)});
        if (edge.from == edge.to)
            throwConstraintError(getEdgePath(),
                                 "This edge leads from node \"{}\" to itself. Remove it, or insert a node into it.",
                                 edge.from);
    }
    graph.start = recipe.start.empty() ? 0 : findNode(recipe.start, [&] { return rules.recipePath / "start"; });
    graph.goal = recipe.goal.empty() ? -1 : findNode(recipe.goal, [&] { return rules.recipePath / "goal"; });
    return graph;
}

std::string getNodeName(const RoomRules& rules, const FlowGraph::Node& node) {
    const std::string& id = getRecipeNode(rules, node).id;
    return node.runIndex == 0 ? id : std::format("{}#{}", id, node.runIndex + 1);
}

bool hasGraphVariants(const RoomRules& rules) {
    return std::ranges::any_of(rules.recipe.flowGraph.nodes, [&rules](const GraphNode& node) {
        return node.repeatCount.max > 1 || node.chance.getValue(rules.difficulty) < 1;
    });
}

FlowGraph sampleGraphVariant(const RoomRules& rules, const FlowGraph& authoredGraph, const std::vector<int>& runLengths,
                             Random& random) {
    std::vector<int> omittedNodes;
    for (int index = 0; index < std::ssize(authoredGraph.nodes); ++index) {
        const double probability = rules.recipe.flowGraph.nodes[index].chance.getValue(rules.difficulty);
        if (probability < 1 &&
            (runLengths[index] == unpinnedRunLength ? !random.nextBool(probability) : runLengths[index] == 0))
            omittedNodes.push_back(index);
    }
    FlowGraph graph = removeOptionalNodes(authoredGraph, omittedNodes, runLengths);
    for (int node = 0, nodeCount = static_cast<int>(graph.nodes.size()); node < nodeCount; ++node) {
        const int index = graph.nodes[node].sourceIndex;
        const Range run = rules.recipe.flowGraph.nodes[index].repeatCount;
        const int runLength =
            runLengths[index] > 0 ? std::clamp(runLengths[index], run.min, run.max) : random.nextInt(run.min, run.max);
        if (runLength > 1)
            expandRun(graph, node, runLength, getConnectorCountRange(rules));
    }
    return graph;
}

} // namespace warren
