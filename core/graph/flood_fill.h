#pragma once

#include <vector>

namespace warren {

/// Breadth-first traversal of an implicit graph, such as a grid. Calls `expand(node, enqueue)` for each queued node,
/// starting with `queue`; `expand` tracks visited nodes itself. Returns all queued nodes in visit order.
template <class Node>
std::vector<Node> floodFill(std::vector<Node> queue, auto&& expand) {
    const auto enqueue = [&queue](const Node& node) { queue.push_back(node); };
    for (std::size_t index = 0; index < queue.size(); ++index)
        expand(Node(queue[index]), enqueue);
    return queue;
}

} // namespace warren
