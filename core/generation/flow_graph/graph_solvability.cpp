#include "core/base/strings.h"
#include "core/generation/flow_graph/graph_feasibility.h"
#include "core/generation/prefabs/room_feasibility.h"
#include "core/model/recipe.h"

#include <algorithm>

namespace warren {
namespace {

void checkConnected(const RoomRules& rules, const FlowGraph& graph, const BreadthFirstSearch& bfs) {
    std::vector<std::string> disconnectedIds;
    for (int node = 0; node < std::ssize(graph.nodes); ++node)
        if (!bfs.isReached(node))
            disconnectedIds.push_back(std::format("\"{}\"", rules.recipe.flowGraph.nodes[node].id));
    const int firstNode = static_cast<int>(std::ranges::find(bfs.distance, -1) - bfs.distance.begin());
    if (!disconnectedIds.empty())
        throwConstraintError(
            rules.recipePath / "nodes" / firstNode,
            "The graph is in separate parts: {} {} {} not connected to the start, {}. Draw an edge between the parts.",
            disconnectedIds.size() > 1 ? "nodes" : "node", formatList(disconnectedIds),
            disconnectedIds.size() > 1 ? "are" : "is", describeNode(rules, graph, graph.start));
}

[[noreturn]] void throwLockError(const RoomRules& rules, const FlowGraph& graph, int edge) {
    const int lock = graph.edges[edge].lock;
    const std::string& name = graph.keyNames[lock];
    const auto keyNode = std::ranges::find(graph.nodes, lock, &FlowGraph::Node::key);
    if (keyNode == graph.nodes.end())
        throwConstraintError(
            rules.recipePath / "edges" / edge,
            "This edge has the lock \"{}\", but no node holds that key. Put the key in a node before it.", name);

    FlowGraph singleLockGraph = graph;
    singleLockGraph.goal = graph.start;
    for (FlowGraph::Edge& otherEdge : singleLockGraph.edges)
        otherEdge.lock = otherEdge.lock == lock ? lock : -1;
    const bool isBehindOwnLock = !singleLockGraph.analyzeSolvability().canCollectKey(lock);
    throwConstraintError(
        rules.recipePath / "nodes" / keyNode->sourceIndex / "key",
        "The key \"{}\" lies in {}, {}, so it can never be picked up. Move the key to a node before the lock.", name,
        describeNode(rules, graph, keyNode->sourceIndex),
        isBehindOwnLock ? "behind its own lock" : "behind another lock whose key cannot be reached first");
}

void checkReachable(const RoomRules& rules, const FlowGraph& graph, const SolvabilityResult& solvability) {
    int blockingEdge = -1;
    for (int index = 0; index < std::ssize(graph.edges); ++index) {
        const FlowGraph::Edge& edge = graph.edges[index];
        if (solvability.isReachable[edge.from] == solvability.isReachable[edge.to])
            continue;
        if (edge.lock >= 0 && !solvability.canCollectKey(edge.lock) &&
            (solvability.isReachable[edge.from] || !edge.oneWay))
            throwLockError(rules, graph, index);
        blockingEdge = index;
    }
    if (blockingEdge < 0)
        return;
    const FlowGraph::Edge& edge = graph.edges[blockingEdge];
    throwConstraintError(rules.recipePath / "edges" / blockingEdge, "No player can reach {}: {}.",
                         describeNode(rules, graph, solvability.isReachable[edge.from] ? edge.to : edge.from),
                         edge.oneWay && !solvability.isReachable[edge.from]
                             ? "this one-way door only leads out of it. Reverse it, or draw another edge into it"
                             : "one-way doors keep its key from being brought to this lock. Move the key");
}

[[noreturn]] void throwSoftlockError(const RoomRules& rules, const FlowGraph& graph,
                                     const SolvabilityResult& solvability) {
    const Arc arc = *solvability.softlockArc;
    std::vector<std::string> missingKeys;
    for (int key = 0; key < std::ssize(graph.keyNames); ++key)
        if ((solvability.keysAtSoftlock & getKeyMask(key)) == 0)
            missingKeys.push_back(std::format("\"{}\"", graph.keyNames[key]));
    FlowGraph unlockedGraph = graph;
    unlockedGraph.start = arc.to;
    for (FlowGraph::Edge& edge : unlockedGraph.edges)
        edge.lock = -1;
    const bool isKeyMissing = unlockedGraph.analyzeSolvability().isReachable[graph.goal];
    throwConstraintError(arc.label < 0 ? rules.recipePath / "goal" : rules.recipePath / "edges" / arc.label,
                         "A player who takes the one-way door from {} to {}{} is stranded, and can no longer reach the "
                         "goal, {}. Draw an edge back{}.",
                         describeNode(rules, graph, arc.from), describeNode(rules, graph, arc.to),
                         isKeyMissing ? " without the key " + formatList(missingKeys, "or") : "",
                         describeNode(rules, graph, graph.goal), isKeyMissing ? ", or move the key" : " or onward");
}

} // namespace

std::string describeNode(const RoomRules& rules, const FlowGraph& graph, int node) {
    return std::format("node \"{}\"", getNodeName(rules, graph.nodes[node]));
}

void checkGraphSolvability(const RoomRules& rules, FlowGraph& graph) {
    const BreadthFirstSearch bfs(graph.buildAdjacency(), graph.start);
    checkConnected(rules, graph, bfs);
    SolvabilityResult solvability = graph.analyzeSolvability();
    if (solvability.exceedsStateLimit)
        throwConstraintError(rules.recipePath / "edges",
                             "This graph has one-way doors, and so many keys that can be picked up in any order that "
                             "it cannot be shown never to strand a player. Put some keys behind other keys' locks.");
    checkReachable(rules, graph, solvability);
    for (int edge = 0; edge < std::ssize(graph.edges); ++edge)
        if (graph.edges[edge].lock >= 0 && !solvability.canCollectKey(graph.edges[edge].lock))
            throwLockError(rules, graph, edge);

    if (graph.goal < 0) {
        // Take the farthest valid goal, preferring one that no seed omits.
        graph.goal = std::ranges::max(bfs.visitOrder | std::views::reverse, {}, [&](int node) {
            const bool isAlwaysPresent = rules.recipe.flowGraph.nodes[node].chance.getValue(rules.difficulty) >= 1;
            return !solvability.isValidGoal[node] ? 0 : isAlwaysPresent ? 2 : 1;
        });
        solvability = graph.analyzeSolvability();
    }
    if (solvability.softlockArc)
        throwSoftlockError(rules, graph, solvability);
}

} // namespace warren
