#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace warren {

/// A directed edge. `label` is defined by the caller, such as a door index.
struct Arc {
    int from = 0;
    int to = 0;
    int label = 0;
    bool operator==(const Arc&) const = default;
};

/// A directed graph in compressed sparse row form. Rebuilding it reuses its memory.
class AdjacencyList {
public:
    /// Preserves the relative order of each vertex's out-arcs.
    void assign(int vertexCount, std::span<const Arc> arcs);
    /// Adds an arc in each direction for every edge, labelled with the edge's index.
    void assignUndirected(std::size_t vertexCount, const auto& edges, auto getEndpoints) {
        unsortedArcs_.clear();
        for (int index = 0; const auto& edge : edges) {
            const auto [first, second] = std::invoke(getEndpoints, edge);
            unsortedArcs_.push_back({first, second, index});
            unsortedArcs_.push_back({second, first, index++});
        }
        assign(static_cast<int>(vertexCount), unsortedArcs_);
    }

    int getVertexCount() const { return static_cast<int>(firstArc_.size()) - 1; }
    std::span<const Arc> getOutArcs(int vertex) const {
        return {arcs_.data() + firstArc_[vertex], arcs_.data() + firstArc_[vertex + 1]};
    }

private:
    std::vector<int> firstArc_{0};
    std::vector<Arc> arcs_;
    std::vector<Arc> unsortedArcs_;
};

AdjacencyList makeUndirectedGraph(std::size_t vertexCount, const auto& edges, auto getEndpoints) {
    AdjacencyList graph;
    graph.assignUndirected(vertexCount, edges, getEndpoints);
    return graph;
}

/// Unweighted shortest paths from a set of source vertices to all other vertices.
struct BreadthFirstSearch {
    /// By vertex, in arcs; -1 if unreachable.
    std::vector<int> distance;
    /// By vertex, the last arc of its shortest path. Valid only for reached vertices that are not sources.
    std::vector<Arc> predecessorArc;
    /// The reached vertices, by increasing distance.
    std::vector<int> visitOrder;

    BreadthFirstSearch() = default;
    BreadthFirstSearch(const AdjacencyList& graph, int source) { run(graph, source); }

    void run(const AdjacencyList& graph, std::span<const int> sources);
    void run(const AdjacencyList& graph, int source) { run(graph, {&source, 1}); }
    /// Clears the results, for searchFromRoot. No path will enter `blockedVertices`.
    void reset(int vertexCount, std::span<const int> blockedVertices = {});
    /// Visits the unreached vertices that `root` leads to. Returns false if `root` is blocked or already reached.
    bool searchFromRoot(const AdjacencyList& graph, int root);

    bool isReached(int vertex) const { return distance[vertex] >= 0; }
    /// Returns -1 for a source or an unreached vertex.
    int getParent(int vertex) const { return distance[vertex] > 0 ? predecessorArc[vertex].from : -1; }
    /// Stores the vertices and arc labels of the shortest path to `target`. Both are empty if it is unreached.
    void tracePath(int target, std::vector<int>& vertices, std::vector<int>& labels) const;

private:
    void visitFrom(const AdjacencyList& graph, std::span<const int> sources);

    std::vector<std::uint8_t> colours_;
};

} // namespace warren
