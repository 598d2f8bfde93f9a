#include "core/editing/graph_keys.h"

#include "core/base/diagnostic.h"
#include "core/base/unique_name_generator.h"
#include "core/editing/graph_edits.h"
#include "core/generation/progression/locks_and_keys.h"
#include "core/model/stored_layout.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace warren {
namespace {

std::string makeUniqueKeyName(const Recipe& recipe) {
    std::set<std::string> usedNames = collectLockNames(recipe);
    for (const GraphNode& node : recipe.flowGraph.nodes)
        usedNames.insert(node.key);
    return UniqueNameGenerator(usedNames).generateName("key");
}

/// The nodes that a player can reach while collecting keys, in visit order.
std::vector<int> findReachableNodes(const Recipe& recipe) {
    const auto endpoints = getEdgeEndpoints(recipe);
    std::vector<int> order{findStartNode(recipe)};
    std::vector<bool> reached(recipe.flowGraph.nodes.size());
    reached[order[0]] = true;
    std::set<std::string> keys{"", recipe.flowGraph.nodes[order[0]].key};
    for (std::size_t previousCount = 0; std::exchange(previousCount, order.size()) != order.size();) {
        for (std::size_t edge = 0; edge < endpoints.size(); ++edge) {
            const auto [from, to] = endpoints[edge];
            const GraphEdge& graphEdge = recipe.flowGraph.edges[edge];
            if (from < 0 || to < 0 || reached[from] == reached[to] || !keys.contains(graphEdge.lock) ||
                (graphEdge.oneWay && !reached[from]))
                continue;
            const int next = order.emplace_back(reached[from] ? to : from);
            reached[next] = true;
            keys.insert(recipe.flowGraph.nodes[next].key);
        }
    }
    return order;
}

/// Prefers dead ends, and then the node reached last, to make the longest detour.
int chooseKeyNode(const Recipe& recipe) {
    std::vector<int> degrees(recipe.flowGraph.nodes.size() + 1);
    for (const auto& [from, to] : getEdgeEndpoints(recipe)) {
        ++degrees[from + 1];
        ++degrees[to + 1];
    }
    const std::vector<int> nodes = findReachableNodes(recipe);
    const int best = chooseKeyLocation(nodes.size(), TieBreak::Last, [&](int index) -> std::optional<int> {
        const GraphNode& node = recipe.flowGraph.nodes[nodes[index]];
        if (!node.key.empty() || node.chance != GraphNode{}.chance)
            return {};
        return index == 0 || node.id == recipe.goal ? 0 : degrees[nodes[index] + 1] == 1 ? 2 : 1;
    });
    return best < 0 ? -1 : nodes[best];
}

} // namespace

std::set<std::string> collectLockNames(const Recipe& recipe) {
    return recipe.flowGraph.edges | std::views::transform(&GraphEdge::lock) | std::ranges::to<std::set>();
}

void removeOrphanedKeys(Recipe& recipe, const std::set<std::string>& previousLocks) {
    const std::set<std::string> locks = collectLockNames(recipe);
    for (GraphNode& node : recipe.flowGraph.nodes)
        if (previousLocks.contains(node.key) && !locks.contains(node.key))
            node.key.clear();
}

void toggleEdgeLock(Recipe& recipe, int edge) {
    const std::set<std::string> previousLocks = collectLockNames(recipe);
    std::string& lock = recipe.flowGraph.edges[edge].lock;
    lock = lock.empty() ? makeUniqueKeyName(recipe) : "";
    if (lock.empty())
        removeOrphanedKeys(recipe, previousLocks);
    else if (const int keyNode = chooseKeyNode(recipe); keyNode >= 0)
        recipe.flowGraph.nodes[keyNode].key = lock;
}

void toggleNodeKey(Recipe& recipe, int node) {
    if (!std::exchange(recipe.flowGraph.nodes[node].key, "").empty())
        return;
    // A lock with no key takes priority over the newest lock.
    std::string key;
    for (const GraphEdge& edge : recipe.flowGraph.edges) {
        if (edge.lock.empty())
            continue;
        key = edge.lock;
        if (!std::ranges::contains(recipe.flowGraph.nodes, key, &GraphNode::key))
            break;
    }
    if (key.empty())
        throw InputError("There is no lock for a key to open. Select a connection and lock it first.");
    for (GraphNode& graphNode : recipe.flowGraph.nodes)
        if (graphNode.key == key)
            graphNode.key.clear();
    recipe.flowGraph.nodes[node].key = key;
}

void renameGraphKey(Recipe& recipe, const std::string& oldName, const std::string& newName) {
    const auto replaceName = [&](auto& items, auto member) {
        for (auto& item : items)
            if (item.*member == oldName)
                item.*member = newName;
    };
    replaceName(recipe.flowGraph.nodes, &GraphNode::key);
    replaceName(recipe.flowGraph.edges, &GraphEdge::lock);
    replaceName(recipe.pins.edit().keys, &StoredKey::key);
    replaceName(recipe.pins.edit().doors, &StoredDoor::lock);
}

} // namespace warren
