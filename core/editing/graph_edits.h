#pragma once

#include "core/model/recipe.h"

// Edits to a graph recipe. Nodes and edges are identified by index.
namespace warren {

inline constexpr double flowGridSize = 20;
inline constexpr Real2 flowNodeSpacing{160, 100};

/// The two node indexes of each edge; -1 for an unknown node id.
std::vector<std::pair<int, int>> getEdgeEndpoints(const Recipe& recipe);
int findStartNode(const Recipe& recipe);
/// Nodes with no stored position are positioned automatically.
std::vector<Real2> computeNodePositions(const Recipe& recipe);
void storeNodePositions(Recipe& recipe, const std::vector<Real2>& positions);
void autoLayoutGraph(Recipe& recipe);

int addGraphNode(Recipe& recipe, Real2 position, const std::string& name = "room");
/// Returns the index of the new or existing edge.
int connectNodes(Recipe& recipe, int from, int to);
/// Inserts a node into `edge`, and returns its index.
int splitEdge(Recipe& recipe, int edge, Real2 position);
/// Also removes the edges of removed nodes, and the keys of removed locks.
void removeNodesAndEdges(Recipe& recipe, const std::vector<int>& nodes, const std::vector<int>& edges);

/// Cycles through two-way, one-way and reversed one-way.
void cycleEdgeDirection(Recipe& recipe, int edge);

/// Returns a recipe with only `nodes` and the edges between them.
Recipe extractSubgraph(const Recipe& recipe, const std::vector<int>& nodes);
/// Adds the nodes and edges of `source` under unique names, and returns the new node indexes.
std::vector<int> mergeGraph(Recipe& recipe, const Recipe& source, Real2 offset);

} // namespace warren
