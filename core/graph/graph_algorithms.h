#pragma once

#include <utility>
#include <vector>

// Queries on undirected graphs, implemented with Boost.Graph.
namespace warren {

using EdgeList = std::vector<std::pair<int, int>>;

/// Returns, by edge, whether it lies on a cycle.
std::vector<bool> findCycleEdges(int vertexCount, const EdgeList& edges);

/// Returns the vertices of degree > 2 in a small non-planar subgraph; empty if the graph is planar.
std::vector<int> findNonPlanarVertices(int vertexCount, const EdgeList& edges);

} // namespace warren
