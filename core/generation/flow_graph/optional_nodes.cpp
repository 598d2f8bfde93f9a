#include "core/generation/flow_graph/flow_graph.h"
#include "core/generation/progression/main_path_analysis.h"

#include <algorithm>

namespace warren {
namespace {

/// Returns the edge that replaces `first` and `second` when `node` is removed, or nothing if they conflict.
std::optional<FlowGraph::Edge> mergeEdges(FlowGraph::Edge first, FlowGraph::Edge second, int node) {
    const auto isReversed = [&] {
        return (first.oneWay && first.from == node) || (second.oneWay && second.to == node);
    };
    if (isReversed())
        std::swap(first, second);
    if (isReversed() || (first.lock >= 0 && second.lock >= 0 && first.lock != second.lock))
        return {};
    FlowGraph::Edge merged{first.from + first.to - node, second.from + second.to - node, first.sourceIndex};
    merged.lock = std::max(first.lock, second.lock);
    merged.oneWay = first.oneWay || second.oneWay;
    merged.connectorCount = std::ranges::max(second.connectorCount, first.connectorCount, {}, &Range::max);
    return merged;
}

/// Removes the nodes that are not connected to the start.
FlowGraph extractStartComponent(const FlowGraph& graph) {
    const BreadthFirstSearch bfs(graph.buildAdjacency(), graph.start);
    FlowGraph subgraph{{}, {}, graph.keyNames};
    std::vector<int> newIndexes(graph.nodes.size(), -1);
    for (int node = 0; node < std::ssize(graph.nodes); ++node) {
        if (bfs.isReached(node)) {
            newIndexes[node] = static_cast<int>(subgraph.nodes.size());
            subgraph.nodes.push_back(graph.nodes[node]);
        }
    }
    for (FlowGraph::Edge edge : graph.edges) {
        edge.from = newIndexes[edge.from];
        edge.to = newIndexes[edge.to];
        if (edge.from >= 0)
            subgraph.edges.push_back(edge);
    }
    subgraph.start = newIndexes[graph.start];
    subgraph.goal = newIndexes[graph.goal];
    return subgraph;
}

/// Returns, by node, whether every path from start to goal contains it, ignoring locks and directions.
std::vector<bool> findMandatoryNodes(const FlowGraph& graph) {
    const AdjacencyList adjacency = graph.buildAdjacency();
    std::vector<int> path;
    std::vector<int> pathEdges;
    BreadthFirstSearch(adjacency, graph.start).tracePath(graph.goal, path, pathEdges);
    PathAnalysis analysis;
    analysis.analyzePath(adjacency, path);
    return analysis.findCutVertices(adjacency, path);
}

/// Disconnects nodes one at a time, each in time proportional to its degree.
class NodeContractor {
public:
    explicit NodeContractor(FlowGraph graph) : graph_(std::move(graph)), edgesByNode_(graph_.nodes.size()) {
        for (int edge = 0; edge < std::ssize(graph_.edges); ++edge)
            indexEdge(edge);
    }

    /// If `node` has exactly two edges, its neighbours are connected directly.
    void contractNode(int node, bool isMandatory) {
        std::vector<int>& incidentEdges = edgesByNode_[node];
        std::erase_if(incidentEdges, [this](int edge) { return isRemoved(graph_.edges[edge]); });
        const bool hasTwoEdges = incidentEdges.size() == 2;
        const auto bypass = hasTwoEdges
                                ? mergeEdges(graph_.edges[incidentEdges[0]], graph_.edges[incidentEdges[1]], node)
                                : std::nullopt;
        if (node == graph_.start || node == graph_.goal || (hasTwoEdges ? !bypass : isMandatory))
            return;
        for (const int edge : incidentEdges)
            graph_.edges[edge].from = -1;
        if (bypass && bypass->from != bypass->to && !areAdjacent(bypass->from, bypass->to)) {
            graph_.edges.push_back(*bypass);
            indexEdge(static_cast<int>(graph_.edges.size()) - 1);
        }
    }

    FlowGraph buildGraph() {
        std::erase_if(graph_.edges, isRemoved);
        return extractStartComponent(graph_);
    }

private:
    static bool isRemoved(const FlowGraph::Edge& edge) { return edge.from < 0; }

    void indexEdge(int edge) {
        edgesByNode_[graph_.edges[edge].from].push_back(edge);
        edgesByNode_[graph_.edges[edge].to].push_back(edge);
    }

    bool areAdjacent(int lhs, int rhs) const {
        const std::vector<int>& shorterList =
            edgesByNode_[edgesByNode_[lhs].size() < edgesByNode_[rhs].size() ? lhs : rhs];
        return std::ranges::any_of(shorterList, [&](int edge) {
            return std::minmax(graph_.edges[edge].from, graph_.edges[edge].to) == std::minmax(lhs, rhs);
        });
    }

    FlowGraph graph_;
    std::vector<std::vector<int>> edgesByNode_;
};

struct OptionalNodeRemover {
    FlowGraph graph;
    const std::vector<int>& runLengths;
    /// By authored node. Removing nodes creates no new path, so it stays valid.
    std::vector<bool> isMandatory = findMandatoryNodes(graph);

    /// Each trial checks the whole graph's solvability, so try large batches first and bisect on failure.
    void removeNodes(std::span<const int> nodes) {
        constexpr std::size_t batchThreshold = 16;
        if (nodes.size() <= batchThreshold) {
            for (const int& node : nodes)
                tryRemoveNodes({&node, 1});
        } else if (!tryRemoveNodes(nodes)) {
            removeNodes(nodes.first(nodes.size() / 2));
            removeNodes(nodes.subspan(nodes.size() / 2));
        }
    }

    bool tryRemoveNodes(std::span<const int> nodes) {
        NodeContractor contractor(graph);
        for (const int sourceIndex : nodes) {
            const auto node = std::ranges::lower_bound(graph.nodes, sourceIndex, {}, &FlowGraph::Node::sourceIndex);
            if (node != graph.nodes.end() && node->sourceIndex == sourceIndex)
                contractor.contractNode(static_cast<int>(node - graph.nodes.begin()), isMandatory[sourceIndex]);
        }
        FlowGraph subgraph = contractor.buildGraph();
        const auto isPinned = [this](const FlowGraph::Node& node) { return runLengths[node.sourceIndex] > 0; };
        if (subgraph.goal < 0 ||
            std::ranges::count_if(subgraph.nodes, isPinned) < std::ranges::count_if(graph.nodes, isPinned))
            return false;
        const SolvabilityResult solvability = subgraph.analyzeSolvability();
        if (solvability.exceedsStateLimit || solvability.softlockArc ||
            std::ranges::contains(solvability.isReachable, false))
            return false;
        graph = std::move(subgraph);
        return true;
    }
};

} // namespace

FlowGraph removeOptionalNodes(FlowGraph graph, std::span<const int> omittedNodes, const std::vector<int>& runLengths) {
    if (omittedNodes.empty())
        return graph;
    OptionalNodeRemover remover{std::move(graph), runLengths};
    remover.removeNodes(omittedNodes);
    return std::move(remover.graph);
}

} // namespace warren
