#include "core/graph/graph_drawing.h"

#include "core/base/random.h"
#include "core/graph/adjacency_list.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <set>

namespace warren {
namespace {

/// Stress minimisation is quadratic in the vertex count.
constexpr int maxStressLayoutVertices = 400;

} // namespace

std::vector<Real2> computeLayeredLayout(int vertexCount, const DiagramEdges& edges, int start, int goal) {
    if (vertexCount == 0)
        return {};
    const AdjacencyList neighbours = makeUndirectedGraph(vertexCount, edges, std::identity{});
    BreadthFirstSearch forest(neighbours, start);
    for (int offset = 1; offset < vertexCount; ++offset)
        forest.searchFromRoot(neighbours, (start + offset) % vertexCount);
    // A vertex shares its row with the child that leads to `goal`, or else with the child with the longest chain.
    std::vector<int> chainLengths(vertexCount, 1);
    std::vector<int> successors(vertexCount, -1);
    for (const auto& vertex : std::views::reverse(forest.visitOrder)) {
        chainLengths[vertex] += vertex == goal ? vertexCount : 0;
        if (const int parent = forest.getParent(vertex); parent >= 0 && chainLengths[vertex] >= chainLengths[parent]) {
            chainLengths[parent] = chainLengths[vertex] + 1;
            successors[parent] = vertex;
        }
    }

    std::vector<Real2> positions(vertexCount);
    std::set<std::pair<int, int>> occupied;
    // Deeper branches are placed first, so that they nest inside those that span them.
    std::vector<std::vector<int>> children(vertexCount);
    std::vector<int> pendingHeads;
    for (const int vertex : forest.visitOrder)
        if (forest.getParent(vertex) < 0)
            pendingHeads.insert(pendingHeads.begin(), vertex);
        else if (successors[forest.getParent(vertex)] != vertex)
            children[forest.getParent(vertex)].push_back(vertex);
    while (!pendingHeads.empty()) {
        const int head = pendingHeads.back();
        pendingHeads.pop_back();
        const int parentRow = forest.getParent(head) < 0 ? 0 : static_cast<int>(positions[forest.getParent(head)].y);
        const auto isRowFree = [&](int row) {
            for (int vertex = head; vertex >= 0; vertex = successors[vertex])
                if (occupied.contains({row, forest.distance[vertex]}))
                    return false;
            return true;
        };
        int row = parentRow;
        while (!isRowFree(row))
            row = parentRow != 0 ? row + (parentRow > 0 ? 1 : -1) : row > 0 ? -row : 1 - row;
        for (int vertex = head; vertex >= 0; vertex = successors[vertex]) {
            occupied.emplace(row, forest.distance[vertex]);
            positions[vertex] = Real2(forest.distance[vertex], row);
            pendingHeads.insert(pendingHeads.end(), children[vertex].begin(), children[vertex].end());
        }
    }
    return positions;
}

std::vector<Real2> computeStressLayout(int vertexCount, const DiagramEdges& edges, int start) {
    std::vector<Real2> positions = computeLayeredLayout(vertexCount, edges, start, -1);
    if (vertexCount < 3 || vertexCount > maxStressLayoutVertices)
        return positions;
    struct Spring {
        int first, second;
        double length;
    };
    const AdjacencyList neighbours = makeUndirectedGraph(vertexCount, edges, std::identity{});
    std::vector<Spring> springs;
    for (int first = 0; first < vertexCount; ++first) {
        const BreadthFirstSearch bfs(neighbours, first);
        for (int second = 0; second < first; ++second)
            springs.push_back({first, second, bfs.isReached(second) ? bfs.distance[second] : std::sqrt(vertexCount)});
    }

    // Stochastic gradient descent: relaxes one vertex pair at a time, with a decaying step size.
    Random random(1);
    for (Real2& position : positions)
        position += Real2(random.nextDouble(), random.nextDouble()) / 10.0;
    const double maxLength = std::ranges::max(springs, {}, &Spring::length).length;
    constexpr int iterationCount = 30;
    for (int iteration = 0; iteration < iterationCount; ++iteration) {
        const double stepSize =
            maxLength * maxLength * std::pow(0.02 / (maxLength * maxLength), iteration / (iterationCount - 1.0));
        random.shuffle(springs);
        for (const Spring& spring : springs) {
            const Real2 delta = positions[spring.first] - positions[spring.second];
            const double distance = std::max(1e-6, std::sqrt(glm::dot(delta, delta)));
            const Real2 displacement = delta * std::min(1.0, stepSize / (spring.length * spring.length)) *
                                       (distance - spring.length) / (2 * distance);
            positions[spring.first] -= displacement;
            positions[spring.second] += displacement;
        }
    }

    const Real2 origin = positions[start];
    const Real2 direction = positions[BreadthFirstSearch(neighbours, start).visitOrder.back()] - origin;
    const double angle = std::atan2(direction.y, direction.x);
    for (Real2& position : positions) {
        const Real2 offset = position - origin;
        position = {offset.x * std::cos(angle) + offset.y * std::sin(angle),
                    offset.y * std::cos(angle) - offset.x * std::sin(angle)};
    }
    return positions;
}

} // namespace warren
