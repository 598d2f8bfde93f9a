#include "core/analysis/checks/socket_compatibility.h"

#include "core/graph/adjacency_list.h"
#include "core/model/collections.h"
#include "core/model/property_editing.h"
#include "core/model/recipe.h"
#include "core/model/room.h"

#include <algorithm>
#include <format>

namespace warren {
namespace {

bool isRequiredByRule(const Project& project, const Room& room) {
    const auto hasTag = [&](const std::string& tag) { return room.hasTag(tag); };
    const auto hasNodeTag = [&](const GraphNode& node) { return std::ranges::any_of(node.tags, hasTag); };
    const auto isRequiredBy = [&](const CopyOnWrite<Recipe>& recipe) {
        return hasTag(recipe->start) || hasTag(recipe->goal) ||
               (recipe->flowGraph.connectors && hasTag(recipe->flowGraph.connectors->tag)) ||
               std::ranges::any_of(recipe->grow.segmentConstraints, hasTag, &PathSegmentConstraint::tag) ||
               std::ranges::any_of(recipe->flowGraph.nodes, hasNodeTag);
    };
    return room.limit.min > 0 || std::ranges::any_of(project.recipes, isRequiredBy);
}

class SocketCompatibilityChecker {
public:
    SocketCompatibilityChecker(const Project& project, Diagnostics& diagnostics)
        : project_(project), diagnostics_(diagnostics), prefabSet_(project) {
        const int roomCount = static_cast<int>(project.rooms.size());
        std::vector<Arc> arcs;
        for (const Port& port : prefabSet_.ports) {
            const int room = prefabSet_.orientations[port.orientation].prefab;
            for (const int direction : {Port::enterBit, Port::leaveBit}) {
                const int firstVertex = roomCount + (direction == Port::enterBit ? 0 : prefabSet_.getKindCount());
                if ((port.getMatchingDirectionMask() & direction) != 0)
                    arcs.push_back({room, firstVertex + (port.kind ^ 1), port.socket});
                if ((port.getDirectionMask() & direction) != 0 && project.rooms[room]->limit.max > 0)
                    arcs.push_back({firstVertex + port.kind, room});
            }
        }
        graph_.assign(roomCount + 2 * prefabSet_.getKindCount(), arcs);

        std::vector<int> startRooms;
        for (int room = 0; room < roomCount; ++room) {
            const auto canStart = [&](const CopyOnWrite<Recipe>& recipe) {
                return !recipe->hasCapability(capability::RoomCount) || recipe->start.empty() ||
                       project.rooms[room]->hasTag(recipe->start);
            };
            if (std::ranges::any_of(project.recipes, canStart))
                startRooms.push_back(room);
        }
        startSearch_.run(graph_, startRooms);
    }

    void checkRoom(int roomIndex) {
        const Room& room = *project_.rooms[roomIndex];
        const PropertyPath path = PropertyPath{} / collections::rooms / roomIndex;
        const auto reportUnusable = [&](const PropertyPath& settingPath, std::string_view cause) -> Diagnostic& {
            const std::string message = std::format("{} can never appear: {}.", room.id, cause);
            return diagnostics_.emplace_back(makeWarning(settingPath, message));
        };
        const bool hasWeight =
            std::ranges::any_of(room.weight.values, [](const auto& pair) { return pair.second > 0; });
        if (room.limit.max == 0)
            reportUnusable(path / "limit", "its limit is 0").fix = {
                "Lift the limit", [roomIndex](Project& project) { project.rooms[roomIndex].edit().limit = {}; }};
        else if (!hasWeight && !isRequiredByRule(project_, room))
            reportUnusable(path / "weight", "its weight is 0, and no rule asks for it").fix = {
                "Give it a weight of 1",
                [roomIndex](Project& project) { project.rooms[roomIndex].edit().weight = 1.0; }};
        else if (room.sockets.empty())
            reportUnusable(path, room.map
                                     ? "it has no door. Leave a gap in the wall at its map's edge, or mark one there"
                                     : "it has no socket. Click one of its walls with the socket tool");
        // If there is no start room, the recipe is reported instead of every room.
        else if (!startSearch_.isReached(roomIndex) && !startSearch_.visitOrder.empty())
            reportUnusable(path, "no chain of sockets leads to it from a start room");
        for (int socket = 0; socket < std::ssize(room.sockets) && room.limit.max > 0; ++socket)
            checkSocket(roomIndex, socket);
    }

private:
    void checkSocket(int roomIndex, int socketIndex) {
        const Room& room = *project_.rooms[roomIndex];
        const Socket& socket = room.sockets[socketIndex];
        // The same prefab counts only if it may repeat and has another socket that matches this one.
        const auto isAvailable = [&](const Arc& match) {
            return match.to != roomIndex || (room.limit.max > 1 && canConnectToOwnCopy(room, socket));
        };
        for (const Arc& arc : graph_.getOutArcs(roomIndex))
            if (arc.label == socketIndex && std::ranges::any_of(graph_.getOutArcs(arc.to), isAvailable))
                return;
        const PropertyPath path = PropertyPath{} / collections::rooms / roomIndex / "sockets" / socketIndex;
        diagnostics_.push_back(
            makeWarning(path, std::format("Nothing else can join socket {} of {}: no other socket of type "
                                          "\"{}\" and size {}×{} can face it with a compatible direction{}.",
                                          socketIndex, room.id, socket.type, socket.size.x, socket.size.y,
                                          socket.required ? ", though it is required" : "")));
        diagnostics_.back().fix = {"Remove the socket", [path](Project& project) { removeValue(project, path); }};
    }

    bool canConnectToOwnCopy(const Room& room, const Socket& socket) const {
        return project_.rooms.size() == 1 || std::ranges::any_of(room.sockets, [&](const Socket& candidate) {
                   return &candidate != &socket && canConnectSockets(room, socket, room, candidate);
               });
    }

    const Project& project_;
    Diagnostics& diagnostics_;
    CompiledPrefabSet prefabSet_;
    /// A vertex for each room, then for each port kind and direction. A room leads to those that its sockets match, by
    /// arcs labelled with the socket index, and those lead to the rooms that have such a port.
    AdjacencyList graph_;
    BreadthFirstSearch startSearch_;
};

} // namespace

void checkSocketCompatibility(const Project& project, Diagnostics& diagnostics) {
    const auto usesSockets = [](const auto& recipe) { return recipe->hasCapability(capability::PrefabPlacement); };
    if (std::ranges::none_of(project.recipes, usesSockets))
        return;
    SocketCompatibilityChecker checker(project, diagnostics);
    for (int roomIndex = 0; roomIndex < std::ssize(project.rooms); ++roomIndex)
        if (!project.rooms[roomIndex]->boxes.empty())
            checker.checkRoom(roomIndex);
}

} // namespace warren
