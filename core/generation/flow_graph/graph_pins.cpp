#include "core/generation/flow_graph/graph_pins.h"

#include "core/model/recipe.h"

#include <algorithm>
#include <charconv>
#include <set>

namespace warren {
namespace {

/// A connected component of non-node rooms, or a single door between two nodes: an edge or a side branch.
struct NonNodeComponent {
    std::vector<int> rooms;
    std::vector<int> doors;
    /// The adjacent node rooms, as (room, door).
    std::vector<std::pair<int, int>> ends;
};

std::vector<NonNodeComponent> findNonNodeComponents(const Layout& layout) {
    const AdjacencyList neighbours = makeUndirectedGraph(layout.rooms.size(), layout.doors, &Door::rooms);
    std::vector<bool> doorVisited(layout.doors.size());
    std::vector<bool> roomVisited(layout.rooms.size());
    std::vector<NonNodeComponent> components;
    for (int firstDoor = 0; firstDoor < std::ssize(layout.doors); ++firstDoor) {
        if (doorVisited[firstDoor])
            continue;
        NonNodeComponent& component = components.emplace_back(NonNodeComponent{{}, {firstDoor}});
        doorVisited[firstDoor] = true;
        for (std::size_t index = 0; index < component.doors.size(); ++index) {
            for (const int room : layout.doors[component.doors[index]].rooms) {
                if (layout.rooms[room].node >= 0) {
                    component.ends.emplace_back(room, component.doors[index]);
                } else if (!roomVisited[room]) {
                    roomVisited[component.rooms.emplace_back(room)] = true;
                    for (const Arc& arc : neighbours.getOutArcs(room))
                        if (!doorVisited[arc.label])
                            doorVisited[component.doors.emplace_back(arc.label)] = true;
                }
            }
        }
    }
    return components;
}

/// Returns, by pinned room, its node in `graph`, or -1.
std::vector<int> matchPinnedNodes(const RoomRules& rules, NodeDomains& nodeDomains, const FlowGraph& graph,
                                  const Layout& pins) {
    NameMap<int> nodeByName;
    for (int node = 0; node < std::ssize(graph.nodes); ++node)
        nodeByName.emplace(getNodeName(rules, graph.nodes[node]), node);
    const AdjacencyList neighbours = graph.buildAdjacency();
    std::vector<int> nodeByRoom(pins.rooms.size(), -1);
    for (int room = 0; room < std::ssize(pins.rooms); ++room) {
        const auto it =
            pins.rooms[room].node < 0 ? nodeByName.end() : nodeByName.find(pins.nodeNames[pins.rooms[room].node]);
        if (it == nodeByName.end())
            continue;
        const int node = nodeByName.extract(it).mapped();
        const int degree = static_cast<int>(neighbours.getOutArcs(node).size());
        if (std::ranges::binary_search(nodeDomains.getDomain(graph.nodes[node], degree).prefabs,
                                       pins.rooms[room].prefab))
            nodeByRoom[room] = node;
    }
    return nodeByRoom;
}

bool allowsEdgeDirection(const RoomRules& rules, const Layout& pins, const NonNodeComponent& component,
                         const FlowGraph::Edge& edge, int fromEnd) {
    const auto getPort = [&](int end) -> const Port& {
        const auto [room, door] = component.ends[end];
        return rules.prefabSet.ports[rules.prefabSet.prefabs[pins.rooms[room].prefab].firstPort +
                                     pins.doors[door].sockets[pins.doors[door].rooms[0] == room ? 0 : 1]];
    };
    return edge.acceptsPort(getPort(fromEnd), true) && edge.acceptsPort(getPort(1 - fromEnd), false);
}

} // namespace

GraphPins::GraphPins(const RoomRules& rules, NodeDomains& nodeDomains, const FlowGraph& graph, const Layout& pins)
    : roomByNode(graph.nodes.size(), -1), doorByEdge(graph.edges.size(), -1), isEdgeReversed(graph.edges.size()) {
    if (pins.rooms.empty())
        return;
    const std::vector<int> nodeByRoom = matchPinnedNodes(rules, nodeDomains, graph, pins);
    std::vector<int> newIndexes(pins.rooms.size(), -1);
    const auto copyRoom = [&](int room) {
        newIndexes[room] = static_cast<int>(layout.rooms.size());
        layout.rooms.emplace_back(pins.rooms[room]).node = nodeByRoom[room];
        return newIndexes[room];
    };
    const auto copyComponent = [&](const NonNodeComponent& component) {
        std::ranges::for_each(component.rooms, copyRoom);
        for (const int index : component.doors) {
            const Door& door = pins.doors[index];
            layout.doors.push_back(
                {{newIndexes[door.rooms[0]], newIndexes[door.rooms[1]]}, door.sockets, door.slideOffsets});
        }
    };
    for (int room = 0; room < std::ssize(pins.rooms); ++room)
        if (nodeByRoom[room] >= 0)
            roomByNode[nodeByRoom[room]] = copyRoom(room);

    const auto isConnector = [&](int room) { return rules.prefabs[pins.rooms[room].prefab].isConnector; };
    const auto isUnmatched = [&](const auto& end) { return newIndexes[end.first] < 0; };
    const AdjacencyList neighbours = graph.buildAdjacency();
    for (const NonNodeComponent& component : findNonNodeComponents(pins)) {
        const int length = static_cast<int>(component.rooms.size());
        const auto connectorCount = std::ranges::count_if(component.rooms, isConnector);
        if (component.ends.empty() || std::ranges::any_of(component.ends, isUnmatched))
            continue;
        if (component.ends.size() == 1 && connectorCount == 0 &&
            sideRoomCount + length <= rules.recipe.flowGraph.sideRoomCount) {
            copyComponent(component);
            sideRoomCount += length;
        }
        if (component.ends.size() != 2 || connectorCount != length || std::ssize(component.doors) != length + 1)
            continue;
        for (const Arc& arc : neighbours.getOutArcs(nodeByRoom[component.ends[0].first])) {
            const FlowGraph::Edge& edge = graph.edges[arc.label];
            const int fromEnd = edge.from == arc.from ? 0 : 1;
            if (arc.to != nodeByRoom[component.ends[1].first] || doorByEdge[arc.label] >= 0 ||
                !edge.connectorCount.contains(length) || !allowsEdgeDirection(rules, pins, component, edge, fromEnd))
                continue;
            const auto [toRoom, toDoor] = component.ends[1 - fromEnd];
            const auto doorOffset = std::ranges::find(component.doors, toDoor) - component.doors.begin();
            doorByEdge[arc.label] = static_cast<int>(std::ssize(layout.doors) + doorOffset);
            isEdgeReversed[arc.label] = pins.doors[toDoor].rooms[0] == toRoom;
            copyComponent(component);
            break;
        }
    }
}

std::vector<int> findPinnedRunLengths(const RoomRules& rules, const FlowGraph& authoredGraph, const Layout& pins) {
    std::vector<int> runLengths(authoredGraph.nodes.size(), unpinnedRunLength);
    NameMap<int> nodeById;
    for (int node = 0; node < std::ssize(authoredGraph.nodes) && !pins.rooms.empty(); ++node)
        nodeById.emplace(rules.recipe.flowGraph.nodes[node].id, node);
    std::vector<int> nodeByName(pins.nodeNames.size(), -1);
    for (std::size_t index = 0; index < pins.nodeNames.size(); ++index) {
        std::string_view name = pins.nodeNames[index];
        int runLength = 1;
        if (const std::size_t separator = name.rfind('#');
            !nodeById.contains(name) && separator != std::string_view::npos) {
            std::from_chars(name.data() + separator + 1, name.data() + name.size(), runLength);
            name = name.substr(0, separator);
        }
        if (const auto it = nodeById.find(name); it != nodeById.end())
            runLengths[nodeByName[index] = it->second] = std::max(runLengths[it->second], runLength);
    }

    // Omit an optional node if its two neighbours are pinned adjacent to each other.
    std::set<std::pair<int, int>> adjacentPairs;
    for (const NonNodeComponent& component : findNonNodeComponents(pins))
        if (component.ends.size() == 2)
            adjacentPairs.insert(std::minmax(nodeByName[pins.rooms[component.ends[0].first].node],
                                             nodeByName[pins.rooms[component.ends[1].first].node]));
    const AdjacencyList neighbours = authoredGraph.buildAdjacency();
    for (int node = 0; node < std::ssize(authoredGraph.nodes); ++node)
        if (const std::span<const Arc> arcs = neighbours.getOutArcs(node);
            runLengths[node] == unpinnedRunLength && arcs.size() == 2 &&
            adjacentPairs.contains(std::minmax(arcs[0].to, arcs[1].to)))
            runLengths[node] = 0;
    return runLengths;
}

void addRoomsOfSameEdges(const Layout& layout, std::vector<int>& rooms) {
    const std::set<int> selected(rooms.begin(), rooms.end());
    for (const NonNodeComponent& component : findNonNodeComponents(layout)) {
        if (std::ranges::none_of(component.rooms, [&selected](int room) { return selected.contains(room); }))
            continue;
        rooms.insert(rooms.end(), component.rooms.begin(), component.rooms.end());
        for (const auto& [room, door] : component.ends)
            rooms.push_back(room);
    }
}

} // namespace warren
