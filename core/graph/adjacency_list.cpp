#include "core/graph/adjacency_list.h"

#include <boost/graph/breadth_first_search.hpp>

template <>
struct boost::graph_traits<warren::AdjacencyList> {
    using vertex_descriptor = int;
    using edge_descriptor = warren::Arc;
    using out_edge_iterator = const warren::Arc*;
    using directed_category = directed_tag;
    using edge_parallel_category = allow_parallel_edge_tag;
    using traversal_category = incidence_graph_tag;
    using degree_size_type = std::size_t;
};

template <>
struct boost::color_traits<std::uint8_t> {
    static std::uint8_t white() { return 0; }
    static std::uint8_t gray() { return 1; }
    static std::uint8_t black() { return 2; }
};

namespace warren {

// NOLINTBEGIN(readability-identifier-naming): Boost.Graph looks these up by name.
inline std::pair<const Arc*, const Arc*> out_edges(int vertex, const AdjacencyList& graph) {
    const std::span<const Arc> arcs = graph.getOutArcs(vertex);
    return {arcs.data(), arcs.data() + arcs.size()};
}
inline std::size_t out_degree(int vertex, const AdjacencyList& graph) {
    return graph.getOutArcs(vertex).size();
}
inline int source(const Arc& arc, const AdjacencyList&) {
    return arc.from;
}
inline int target(const Arc& arc, const AdjacencyList&) {
    return arc.to;
}

namespace {

struct PredecessorRecorder : boost::default_bfs_visitor {
    BreadthFirstSearch* bfs;

    void tree_edge(const Arc& arc, const AdjacencyList&) const {
        bfs->distance[arc.to] = bfs->distance[arc.from] + 1;
        bfs->predecessorArc[arc.to] = arc;
    }
};
// NOLINTEND(readability-identifier-naming)

using ColourTraits = boost::color_traits<std::uint8_t>;

/// A FIFO queue that retains popped items, so that `items` records the visit order.
struct VisitOrderQueue {
    using value_type = int;
    using size_type = std::size_t;

    std::vector<int>& items;
    std::size_t head = items.size();

    void push(int vertex) { items.push_back(vertex); }
    void pop() { ++head; }
    int& top() const { return items[head]; }
    std::size_t size() const { return items.size() - head; }
    bool empty() const { return head == items.size(); }
};

} // namespace

void AdjacencyList::assign(int vertexCount, std::span<const Arc> arcs) {
    firstArc_.assign(vertexCount + 2, 0);
    for (const Arc& arc : arcs)
        ++firstArc_[arc.from + 2];
    for (int vertex = 2; vertex < vertexCount + 2; ++vertex)
        firstArc_[vertex] += firstArc_[vertex - 1];
    arcs_.resize(arcs.size());
    for (const Arc& arc : arcs)
        arcs_[firstArc_[arc.from + 1]++] = arc;
    firstArc_.pop_back();
}

void BreadthFirstSearch::reset(int vertexCount, std::span<const int> blockedVertices) {
    distance.assign(vertexCount, -1);
    predecessorArc.resize(vertexCount);
    colours_.assign(vertexCount, ColourTraits::white());
    visitOrder.clear();
    for (const int vertex : blockedVertices)
        colours_[vertex] = ColourTraits::black();
}

void BreadthFirstSearch::run(const AdjacencyList& graph, std::span<const int> sources) {
    reset(graph.getVertexCount());
    visitFrom(graph, sources);
}

bool BreadthFirstSearch::searchFromRoot(const AdjacencyList& graph, int root) {
    if (colours_[root] != ColourTraits::white())
        return false;
    visitFrom(graph, {&root, 1});
    return true;
}

void BreadthFirstSearch::tracePath(int target, std::vector<int>& vertices, std::vector<int>& labels) const {
    vertices.assign(distance[target] + 1, target);
    labels.resize(std::max(distance[target], 0));
    for (std::size_t index = labels.size(); index-- > 0;) {
        vertices[index] = predecessorArc[vertices[index + 1]].from;
        labels[index] = predecessorArc[vertices[index + 1]].label;
    }
}

void BreadthFirstSearch::visitFrom(const AdjacencyList& graph, std::span<const int> sources) {
    for (const int vertex : sources)
        distance[vertex] = 0;
    VisitOrderQueue queue{visitOrder};
    boost::breadth_first_visit(graph, sources.begin(), sources.end(), queue, PredecessorRecorder{{}, this},
                               colours_.data());
}

} // namespace warren
