#include "core/generation/progression/main_path_analysis.h"

#include "core/model/layout.h"

#include <algorithm>
#include <numeric>

namespace warren {

void PathAnalysis::analyzePath(const AdjacencyList& graph, std::span<const int> path) {
    const int vertexCount = graph.getVertexCount();
    search_.run(graph, path);
    distanceToPath = search_.distance;
    nearestPathIndex.assign(vertexCount, 0);
    for (int pathIndex = 0; pathIndex < std::ssize(path); ++pathIndex)
        nearestPathIndex[path[pathIndex]] = pathIndex;
    for (const int vertex : search_.visitOrder)
        if (distanceToPath[vertex] > 0)
            nearestPathIndex[vertex] = nearestPathIndex[search_.getParent(vertex)];

    // An edge spans the path between its ends' nearest path indexes. A path edge is a bridge if no other spans it.
    spanningEdgeCounts_.assign(path.size(), 0);
    for (int vertex = 0; vertex < vertexCount; ++vertex)
        for (const Arc& arc : graph.getOutArcs(vertex))
            if (const int from = nearestPathIndex[vertex], to = nearestPathIndex[arc.to]; from != to)
                spanningEdgeCounts_[from] += from < to ? 1 : -1;
    std::partial_sum(spanningEdgeCounts_.begin(), spanningEdgeCounts_.end(), spanningEdgeCounts_.begin());

    search_.reset(vertexCount, path);
    for (int root = 0; root < vertexCount; ++root)
        search_.searchFromRoot(graph, root);
    branchIndex.assign(vertexCount, -1);
    branchCount = 0;
    for (const int vertex : search_.visitOrder)
        branchIndex[vertex] = search_.distance[vertex] == 0 ? branchCount++ : branchCount - 1;
}

std::vector<bool> PathAnalysis::findCutVertices(const AdjacencyList& graph, std::span<const int> path) const {
    std::vector<int> lastIndexByBranch(branchCount);
    for (const int vertex : path)
        for (const Arc& arc : graph.getOutArcs(vertex))
            if (branchIndex[arc.to] >= 0)
                lastIndexByBranch[branchIndex[arc.to]] = nearestPathIndex[vertex];
    std::vector<bool> isCutVertex(graph.getVertexCount());
    // The last path index at which an edge or a branch from an earlier vertex rejoins the path.
    int rejoinIndex = 0;
    for (const int vertex : path) {
        isCutVertex[vertex] = rejoinIndex <= nearestPathIndex[vertex];
        for (const Arc& arc : graph.getOutArcs(vertex)) {
            const int branch = branchIndex[arc.to];
            rejoinIndex = std::max(rejoinIndex, branch < 0 ? nearestPathIndex[arc.to] : lastIndexByBranch[branch]);
        }
    }
    return isCutVertex;
}

bool MainPathAnalysis::analyzeLayout(const Project& project, const Layout& layout) {
    levelGraph.build(project, layout);
    if (levelGraph.getMainPath().empty())
        return false;
    undirectedGraph.assignUndirected(layout.rooms.size(), layout.doors, &Door::rooms);
    analyzePath(undirectedGraph, levelGraph.getMainPath());
    return true;
}

} // namespace warren
