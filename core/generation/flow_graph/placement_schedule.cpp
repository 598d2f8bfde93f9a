#include "core/generation/flow_graph/placement_schedule.h"

#include "core/graph/graph_algorithms.h"

#include <algorithm>
#include <deque>

namespace warren {
namespace {

class ScheduleBuilder {
public:
    ScheduleBuilder(const FlowGraph& graph, const GraphPins& pins, PlacementSchedule& schedule)
        : neighbours_(graph.buildAdjacency()), schedule_(schedule), taskByNode_(graph.nodes.size(), unplaced),
          edgeScheduled_(graph.edges.size()), predecessorArcs_(graph.nodes.size()),
          firstEdges_(graph.nodes.size(), -1) {
        // Contract the pinned nodes into one, since a path between any two of them must close like a cycle.
        std::vector<int> sources;
        for (int node = 0; node < std::ssize(graph.nodes); ++node)
            if (pins.roomByNode[node] >= 0)
                sources.push_back(node);
        const auto contractPinned = [&](int node) { return pins.roomByNode[node] >= 0 ? sources.front() : node; };
        EdgeList edges;
        for (int edge = 0; edge < std::ssize(graph.edges); ++edge) {
            edges.emplace_back(contractPinned(graph.edges[edge].from), contractPinned(graph.edges[edge].to));
            edgeScheduled_[edge] = pins.doorByEdge[edge] >= 0;
        }
        onCycle_ = findCycleEdges(neighbours_.getVertexCount(), edges);

        if (sources.empty()) {
            sources = {schedule.rootNode = findCentroid()};
            schedule.tasks.emplace_back();
        }
        computeSubtreeWeights(sources);
        for (const int node : sources)
            assignNode(node, static_cast<int>(schedule.tasks.size()) - 1);
    }

    void buildTasks() {
        for (addCycleTasks(); !queue_.empty(); queue_.pop_front()) {
            std::vector<Arc> arcs;
            for (const Arc& arc : neighbours_.getOutArcs(queue_.front()))
                if (!edgeScheduled_[arc.label])
                    arcs.push_back(arc);
            std::ranges::stable_sort(arcs, std::greater{}, [this](const Arc& arc) { return weights_[arc.to]; });
            for (const Arc& arc : arcs)
                addTask({arc}, false);
            addCycleTasks();
        }
        for (PlacementTask& task : schedule_.tasks)
            task.subtreeSize = static_cast<int>(task.arcs.size()) - (task.closesCycle ? 1 : 0);
        for (const PlacementTask& task : schedule_.tasks | std::views::reverse)
            if (task.dependencies[0] >= 0)
                schedule_.tasks[task.dependencies[0]].subtreeSize += task.subtreeSize;
    }

private:
    static constexpr int unplaced = -2;

    /// Weights each node by its BFS subtree. Nodes on cycles count more, because they need more free space.
    void computeSubtreeWeights(std::span<const int> sources) {
        bfs_.run(neighbours_, sources);
        weights_.assign(neighbours_.getVertexCount(), 0);
        std::vector<int> nodesByDepth(neighbours_.getVertexCount());
        schedule_.maxNodesPerDepth = 0;
        for (const int node : bfs_.visitOrder | std::views::reverse) {
            ++weights_[node];
            for (const Arc& arc : neighbours_.getOutArcs(node))
                weights_[node] += onCycle_[arc.label] ? 2 : 0;
            if (const int distance = bfs_.distance[node]; distance > 0) {
                weights_[bfs_.getParent(node)] += weights_[node];
                schedule_.maxNodesPerDepth =
                    std::max(schedule_.maxNodesPerDepth, ++nodesByDepth[distance] / (distance + 1.0));
            }
        }
    }

    int findCentroid() {
        int node = 0;
        computeSubtreeWeights({&node, 1});
        for (const int candidate : bfs_.visitOrder)
            node = 2 * weights_[candidate] > weights_[0] ? candidate : node;
        return node;
    }

    void assignNode(int node, int task) {
        taskByNode_[node] = task;
        queue_.push_back(node);
        frontier_.push_back(node);
    }

    void addTask(std::vector<Arc> arcs, bool closesCycle) {
        const int index = static_cast<int>(schedule_.tasks.size());
        PlacementTask task{std::move(arcs), closesCycle};
        task.dependencies[0] = taskByNode_[task.arcs.front().from];
        task.dependencies[1] = closesCycle ? taskByNode_[task.arcs.back().to] : -1;
        for (const int dependency : task.dependencies)
            if (dependency >= 0)
                schedule_.tasks[dependency].dependents.push_back(index);
        for (const Arc& arc : task.arcs) {
            edgeScheduled_[arc.label] = true;
            if (taskByNode_[arc.to] == unplaced)
                assignNode(arc.to, index);
        }
        schedule_.tasks.push_back(std::move(task));
    }

    std::vector<Arc> buildCyclePath(const Arc& closingArc) const {
        std::vector<Arc> arcs;
        for (int node = closingArc.from; taskByNode_[node] == unplaced; node = predecessorArcs_[node].from)
            arcs.insert(arcs.begin(), predecessorArcs_[node]);
        arcs.push_back(closingArc);
        for (int node = closingArc.to; taskByNode_[node] == unplaced; node = predecessorArcs_[node].from)
            arcs.push_back({node, predecessorArcs_[node].from, predecessorArcs_[node].label});
        return arcs;
    }

    /// Runs a BFS from all placed nodes until two paths with different first edges meet.
    std::vector<Arc> findShortestCycle() {
        const auto isOpen = [this](const Arc& arc) { return onCycle_[arc.label] && !edgeScheduled_[arc.label]; };
        std::erase_if(frontier_, [&](int node) { return std::ranges::none_of(neighbours_.getOutArcs(node), isOpen); });
        std::vector<int> queue = frontier_;
        std::vector<Arc> best;
        for (std::size_t index = 0, end = 0; index < queue.size() && (best.empty() || index < end); ++index) {
            end = best.empty() ? queue.size() : end;
            const int node = queue[index];
            for (const Arc& arc : neighbours_.getOutArcs(node)) {
                const int firstEdge = taskByNode_[node] == unplaced ? firstEdges_[node] : arc.label;
                if (!isOpen(arc) || (taskByNode_[node] == unplaced && arc.label == predecessorArcs_[node].label) ||
                    firstEdges_[arc.to] == firstEdge)
                    continue;
                if (taskByNode_[arc.to] == unplaced && firstEdges_[arc.to] < 0) {
                    firstEdges_[queue.emplace_back(arc.to)] = firstEdge;
                    predecessorArcs_[arc.to] = arc;
                } else if (std::vector<Arc> arcs = buildCyclePath(arc); best.empty() || arcs.size() < best.size()) {
                    best = std::move(arcs);
                }
            }
        }
        for (const int node : queue)
            firstEdges_[node] = -1;
        return best;
    }

    void addCycleTasks() {
        for (std::vector<Arc> arcs = findShortestCycle(); !arcs.empty(); arcs = findShortestCycle())
            addTask(std::move(arcs), true);
    }

    AdjacencyList neighbours_;
    PlacementSchedule& schedule_;
    BreadthFirstSearch bfs_;
    std::vector<int> weights_;
    std::vector<bool> onCycle_;
    std::vector<int> taskByNode_;
    std::vector<bool> edgeScheduled_;
    std::deque<int> queue_;
    /// The placed nodes that may still have an unscheduled cycle edge.
    std::vector<int> frontier_;
    std::vector<Arc> predecessorArcs_;
    std::vector<int> firstEdges_;
};

} // namespace

PlacementSchedule::PlacementSchedule(const FlowGraph& graph, const GraphPins& pins) {
    ScheduleBuilder(graph, pins, *this).buildTasks();
}

} // namespace warren
