#pragma once

#include "core/geometry/geometry.h"

#include <vector>

// Graph drawing. Positions are in units of one edge length.
namespace warren {

using DiagramEdges = std::vector<std::pair<int, int>>;

/// One column per BFS depth from `start`. The path to `goal` is one row, with branches above and below it.
std::vector<Real2> computeLayeredLayout(int vertexCount, const DiagramEdges& edges, int start, int goal);

/// Minimises stress, so that distances match graph distances and cycles form rings. `start` is on the left.
std::vector<Real2> computeStressLayout(int vertexCount, const DiagramEdges& edges, int start);

} // namespace warren
