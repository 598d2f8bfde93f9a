#pragma once

#include "core/generation/progression/level_graph.h"

namespace warren {

/// How an undirected graph is attached to one of its paths: the path's bridges, and the side branches.
struct PathAnalysis {
    /// `graph` must have an arc in each direction for every edge, and `path` at least one vertex.
    void analyzePath(const AdjacencyList& graph, std::span<const int> path);
    /// Returns, by vertex, whether every path between the ends of `path` contains it. Call analyzePath first.
    std::vector<bool> findCutVertices(const AdjacencyList& graph, std::span<const int> path) const;

    /// By vertex: the distance to the path in edges, the path index of the nearest path vertex, and the branch index
    /// (-1 on the path). A branch is a connected component of the vertices off the path.
    std::vector<int> distanceToPath;
    std::vector<int> nearestPathIndex;
    std::vector<int> branchIndex;
    int branchCount = 0;

    /// Whether every path between the two ends uses the edge that follows `pathIndex`.
    bool isBridge(std::size_t pathIndex) const { return spanningEdgeCounts_[pathIndex] == 1; }

private:
    std::vector<int> spanningEdgeCounts_;
    BreadthFirstSearch search_;
};

/// The analysis of a layout's main path.
struct MainPathAnalysis : PathAnalysis {
    /// Returns whether the goal is reachable from the start. If it is not, only `levelGraph` is valid.
    bool analyzeLayout(const Project& project, const Layout& layout);

    LevelGraph levelGraph;
    /// Has an arc in each direction for every door.
    AdjacencyList undirectedGraph;
};

} // namespace warren
