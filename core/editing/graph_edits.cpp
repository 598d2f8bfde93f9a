#include "core/editing/graph_edits.h"

#include "core/base/unique_name_generator.h"
#include "core/editing/graph_keys.h"
#include "core/graph/graph_drawing.h"

#include <algorithm>
#include <ranges>
#include <set>

namespace warren {
namespace {

using NameSet = std::set<std::string>;

NameSet collectNodeNames(const Recipe& recipe) {
    return {std::from_range, recipe.flowGraph.nodes | std::views::transform(&GraphNode::id)};
}

} // namespace

std::vector<std::pair<int, int>> getEdgeEndpoints(const Recipe& recipe) {
    std::map<std::string_view, int> oneBasedIndexes;
    for (int node = 0; node < std::ssize(recipe.flowGraph.nodes); ++node)
        oneBasedIndexes.emplace(recipe.flowGraph.nodes[node].id, node + 1);
    std::vector<std::pair<int, int>> endpoints;
    endpoints.reserve(recipe.flowGraph.edges.size());
    for (const GraphEdge& edge : recipe.flowGraph.edges)
        endpoints.emplace_back(oneBasedIndexes[edge.from] - 1, oneBasedIndexes[edge.to] - 1);
    return endpoints;
}

int findStartNode(const Recipe& recipe) {
    const auto match = std::ranges::find(recipe.flowGraph.nodes, recipe.start, &GraphNode::id);
    return match == recipe.flowGraph.nodes.end() ? 0 : static_cast<int>(match - recipe.flowGraph.nodes.begin());
}

std::vector<Real2> computeNodePositions(const Recipe& recipe) {
    const int nodeCount = static_cast<int>(recipe.flowGraph.nodes.size());
    std::vector<Real2> positions(nodeCount);
    if (!std::ranges::all_of(recipe.flowGraph.nodes, [](const GraphNode& node) { return node.position.has_value(); })) {
        DiagramEdges edges = getEdgeEndpoints(recipe);
        std::erase_if(edges, [](const auto& edge) { return edge.first < 0 || edge.second < 0; });
        positions = computeStressLayout(nodeCount, edges, findStartNode(recipe));
    }
    for (auto&& [node, position] : std::views::zip(recipe.flowGraph.nodes, positions))
        position = node.position.value_or(glm::round(position * flowNodeSpacing / flowGridSize) * flowGridSize + 0.0);
    return positions;
}

void storeNodePositions(Recipe& recipe, const std::vector<Real2>& positions) {
    for (std::size_t node = 0; node < positions.size(); ++node)
        recipe.flowGraph.nodes[node].position = glm::clamp(glm::round(positions[node]), -1e6, 1e6);
}

void autoLayoutGraph(Recipe& recipe) {
    for (GraphNode& node : recipe.flowGraph.nodes)
        node.position.reset();
    storeNodePositions(recipe, computeNodePositions(recipe));
}

int addGraphNode(Recipe& recipe, Real2 position, const std::string& name) {
    UniqueNameGenerator nameGenerator(collectNodeNames(recipe));
    std::vector<Real2> positions = computeNodePositions(recipe);
    recipe.flowGraph.nodes.emplace_back().id = nameGenerator.generateName(name);
    positions.push_back(position);
    storeNodePositions(recipe, positions);
    return static_cast<int>(recipe.flowGraph.nodes.size()) - 1;
}

int connectNodes(Recipe& recipe, int from, int to) {
    const auto endpoints = getEdgeEndpoints(recipe);
    const auto existing = std::ranges::find_if(endpoints, [&](const auto& endpoint) {
        return endpoint == std::pair(from, to) || endpoint == std::pair(to, from);
    });
    if (existing == endpoints.end()) {
        GraphEdge& edge = recipe.flowGraph.edges.emplace_back();
        edge.from = recipe.flowGraph.nodes[from].id;
        edge.to = recipe.flowGraph.nodes[to].id;
    }
    return static_cast<int>(existing - endpoints.begin());
}

int splitEdge(Recipe& recipe, int edge, Real2 position) {
    const int node = addGraphNode(recipe, position);
    GraphEdge secondEdge = recipe.flowGraph.edges[edge];
    secondEdge.from = recipe.flowGraph.edges[edge].to = recipe.flowGraph.nodes[node].id;
    secondEdge.lock.clear();
    secondEdge.oneWay = false;
    recipe.flowGraph.edges.push_back(std::move(secondEdge));
    return node;
}

void removeNodesAndEdges(Recipe& recipe, const std::vector<int>& nodes, const std::vector<int>& edges) {
    const NameSet previousLocks = collectLockNames(recipe);
    NameSet removedIds{""};
    for (const int node : nodes)
        removedIds.insert(recipe.flowGraph.nodes[node].id);
    for (const int edge : edges)
        recipe.flowGraph.edges[edge].from.clear();
    std::erase_if(recipe.flowGraph.edges, [&removedIds](const GraphEdge& edge) {
        return removedIds.contains(edge.from) || removedIds.contains(edge.to);
    });
    std::erase_if(recipe.flowGraph.nodes, [&](const GraphNode& node) { return removedIds.contains(node.id); });
    for (std::string* nodeId : {&recipe.start, &recipe.goal})
        if (removedIds.contains(*nodeId))
            nodeId->clear();
    removeOrphanedKeys(recipe, previousLocks);
}

void cycleEdgeDirection(Recipe& recipe, int edge) {
    const auto [from, to] = getEdgeEndpoints(recipe)[edge];
    GraphEdge& graphEdge = recipe.flowGraph.edges[edge];
    if (graphEdge.oneWay || from > to)
        std::swap(graphEdge.from, graphEdge.to);
    graphEdge.oneWay = !graphEdge.oneWay || from < to;
}

Recipe extractSubgraph(const Recipe& recipe, const std::vector<int>& nodes) {
    Recipe positioned = recipe;
    storeNodePositions(positioned, computeNodePositions(recipe));
    Recipe subgraph;
    subgraph.id = recipe.id;
    subgraph.method = Method::Graph;
    for (const int node : nodes)
        subgraph.flowGraph.nodes.push_back(positioned.flowGraph.nodes[node]);
    const NameSet includedIds = collectNodeNames(subgraph);
    for (const GraphEdge& edge : recipe.flowGraph.edges)
        if (includedIds.contains(edge.from) && includedIds.contains(edge.to))
            subgraph.flowGraph.edges.push_back(edge);
    return subgraph;
}

std::vector<int> mergeGraph(Recipe& recipe, const Recipe& source, Real2 offset) {
    UniqueNameGenerator nodeNameGenerator(collectNodeNames(recipe));
    UniqueNameGenerator keyNameGenerator(collectLockNames(recipe));
    std::vector<Real2> positions = computeNodePositions(recipe);
    NameMap<std::string> nodeNames;
    NameMap<std::string> keyNames;
    std::vector<int> addedNodes;
    for (const auto& [sourceNode, position] : std::views::zip(source.flowGraph.nodes, computeNodePositions(source))) {
        GraphNode& node = recipe.flowGraph.nodes.emplace_back(sourceNode);
        node.id = nodeNames[sourceNode.id] = nodeNameGenerator.generateName(node.id);
        if (!node.key.empty() && !keyNames.contains(node.key))
            keyNames[node.key] = keyNameGenerator.generateName(node.key);
        node.key = keyNames[node.key];
        addedNodes.push_back(static_cast<int>(positions.size()));
        positions.push_back(position + offset);
    }
    for (GraphEdge edge : source.flowGraph.edges) {
        edge.from = nodeNames[edge.from];
        edge.to = nodeNames[edge.to];
        edge.lock = keyNames.contains(edge.lock) ? keyNames[edge.lock] : edge.lock;
        recipe.flowGraph.edges.push_back(std::move(edge));
    }
    storeNodePositions(recipe, positions);
    return addedNodes;
}

} // namespace warren
