#include "core/graph/graph_algorithms.h"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/biconnected_components.hpp>
#include <boost/graph/boyer_myrvold_planar_test.hpp>

#include <map>

namespace warren {
namespace {

using BoostUndirectedGraph = boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS, boost::no_property,
                                                   boost::property<boost::edge_index_t, int>>;

/// Both algorithms require a graph without parallel edges or self-loops.
struct SimplifiedGraph {
    BoostUndirectedGraph graph;
    /// By input edge, its index in `graph`, or -1 for a self-loop.
    std::vector<int> edgeIndexes;

    SimplifiedGraph(int vertexCount, const EdgeList& edges) : graph(vertexCount) {
        std::map<std::pair<int, int>, int> indexByEdge;
        for (const auto& [from, to] : edges) {
            if (from == to) {
                edgeIndexes.push_back(-1);
                continue;
            }
            const auto [edge, inserted] = indexByEdge.try_emplace(std::minmax(from, to), indexByEdge.size());
            if (inserted)
                boost::add_edge(from, to, edge->second, graph);
            edgeIndexes.push_back(edge->second);
        }
    }
};

} // namespace

std::vector<bool> findCycleEdges(int vertexCount, const EdgeList& edges) {
    const SimplifiedGraph simplified(vertexCount, edges);
    std::vector<std::size_t> componentByEdge(boost::num_edges(simplified.graph));
    const auto componentMap =
        boost::make_iterator_property_map(componentByEdge.begin(), get(boost::edge_index, simplified.graph));
    std::vector<int> componentSizes(boost::biconnected_components(simplified.graph, componentMap));
    for (const int index : simplified.edgeIndexes)
        if (index >= 0)
            ++componentSizes[componentByEdge[index]];
    std::vector<bool> onCycle;
    for (const int index : simplified.edgeIndexes)
        onCycle.push_back(index < 0 || componentSizes[componentByEdge[index]] > 1);
    return onCycle;
}

std::vector<int> findNonPlanarVertices(int vertexCount, const EdgeList& edges) {
    const auto isPlanar = [vertexCount](const EdgeList& subset) {
        return boost::boyer_myrvold_planarity_test(SimplifiedGraph(vertexCount, subset).graph);
    };
    // The smallest non-planar graph, K3,3, has four independent cycles.
    if (std::ssize(edges) - vertexCount + 1 < 4 || isPlanar(edges))
        return {};
    // Remove ever smaller chunks of edges while the rest stays non-planar, up to a cost limit.
    EdgeList subgraph = edges;
    std::ptrdiff_t cost = 0;
    for (std::ptrdiff_t chunkSize = std::ssize(edges) / 2; chunkSize > 0; chunkSize /= 2) {
        for (std::ptrdiff_t first = 0; first < std::ssize(subgraph) && (cost += vertexCount) < 200'000;) {
            EdgeList reduced = subgraph;
            reduced.erase(reduced.begin() + first, reduced.begin() + std::min(first + chunkSize, std::ssize(reduced)));
            if (isPlanar(reduced))
                first += chunkSize;
            else
                subgraph = std::move(reduced);
        }
    }
    std::vector<int> degrees(vertexCount);
    for (const auto& [from, to] : subgraph) {
        ++degrees[from];
        ++degrees[to];
    }
    std::vector<int> branchVertices;
    for (int vertex = 0; vertex < vertexCount; ++vertex)
        if (degrees[vertex] > 2)
            branchVertices.push_back(vertex);
    return branchVertices;
}

} // namespace warren
