#include "tests/support/level_oracle.h"

#include "core/model/level.h"
#include "core/model/project.h"
#include "core/model/recipe.h"
#include "core/model/room.h"

#include <algorithm>
#include <format>
#include <functional>
#include <map>
#include <ranges>
#include <set>
#include <unordered_map>

namespace warren {
namespace {

/// A room index and one of its socket groups.
using RoomGroup = std::pair<int, int>;

/// A passable direction between the rooms of two nodes: the source room, the target room and the lock name.
using RoomEdge = std::tuple<int, int, std::string>;
using RoomEdges = std::multiset<RoomEdge>;

struct DoorTransition {
    RoomGroup to;
    int lock;
};

template <class Node, class Expand>
std::map<Node, int> computeBfsDistances(const std::vector<Node>& sources, const Expand& forEachNeighbour) {
    std::map<Node, int> distances;
    std::vector<Node> queue = sources;
    for (const Node& source : sources)
        distances[source] = 0;
    for (std::size_t head = 0; head < queue.size(); ++head) {
        const Node current = queue[head];
        forEachNeighbour(current, [&](const Node& next) {
            if (distances.emplace(next, distances[current] + 1).second)
                queue.push_back(next);
        });
    }
    return distances;
}

class LevelOracle {
public:
    explicit LevelOracle(const Level& level)
        : level_(level), layout_(level.layout), recipe_(level.getRecipe()), neighbours_(layout_.rooms.size()) {
        for (const Door& door : layout_.doors) {
            for (const int side : {0, 1}) {
                const Socket& exitSocket = getSocket(door, side);
                const Socket& entrySocket = getSocket(door, 1 - side);
                if (exitSocket.direction != SocketDirection::In && entrySocket.direction != SocketDirection::Out &&
                    (side == 0 || !door.oneWay))
                    transitions_[{door.rooms[side], exitSocket.group}].push_back(
                        {{door.rooms[1 - side], entrySocket.group}, door.lock});
                neighbours_[door.rooms[side]].insert(door.rooms[1 - side]);
            }
        }
    }

    std::vector<std::string> findViolations() {
        checkRooms();
        checkDoors();
        checkSolvability();
        if (!violations_.empty())
            return violations_;
        if (recipe_.method == Method::Graph) {
            checkFlowGraph();
        } else {
            checkGrowRules();
            checkMainPath();
        }
        return violations_;
    }

    std::map<RoomGroup, int> computeStartDistances(int blockedLock = -2) {
        return computeBfsDistances<RoomGroup>({{layout_.start, 0}}, [&](const RoomGroup& node, const auto& enqueue) {
            for (const DoorTransition& transition : transitions_[node])
                if (transition.lock != blockedLock)
                    enqueue(transition.to);
        });
    }

private:
    const Socket& getSocket(const Door& door, int side) const {
        return level_.getPrefab(door.rooms[side]).sockets.at(door.sockets[side]);
    }
    int getRoomCount() const { return static_cast<int>(layout_.rooms.size()); }
    bool hasTag(int room, const std::string& tag) const { return level_.getPrefab(room).hasTag(tag); }

    void checkRule(bool isSatisfied, const char* violation) {
        if (!isSatisfied)
            violations_.emplace_back(violation);
    }

    void checkRooms() {
        std::unordered_map<std::int64_t, int> roomByCell;
        std::map<int, int> prefabCounts;
        Box levelBounds = level_.getBounds(0);
        for (int index = 0; index < getRoomCount(); ++index) {
            const Room& room = level_.getPrefab(index);
            const Placement& placement = layout_.rooms[index].placement;
            checkRule(std::count(room.allowedQuarterTurns.begin(), room.allowedQuarterTurns.end(),
                                 placement.quarterTurns) > 0 &&
                          (room.allowMirror || !placement.mirror),
                      "a disallowed rotation or mirroring");
            ++prefabCounts[layout_.rooms[index].prefab];
            for (const Box& local : room.boxes) {
                const Box box = placement.transformBox(local);
                levelBounds = levelBounds.getUnion(box);
                for (std::int64_t x = box.position.x; x < box.getEnd().x; ++x)
                    for (std::int64_t y = box.position.y; y < box.getEnd().y; ++y)
                        for (std::int64_t z = box.position.z; z < box.getEnd().z; ++z)
                            checkRule(roomByCell.emplace((x * 1'000'003 + y) * 1'000'003 + z, index).first->second ==
                                          index,
                                      "rooms overlap");
            }
        }
        for (int prefab = 0; prefab < std::ssize(level_.project->rooms); ++prefab)
            checkRule(level_.project->rooms[prefab]->limit.contains(prefabCounts[prefab]),
                      "a room count limit is violated");
        checkRule(recipe_.placement.floorCount.contains(levelBounds.size.y), "the wrong number of floors");
        checkRule(glm::all(glm::lessThanEqual(levelBounds.size, recipe_.placement.maxSize.value_or(levelBounds.size))),
                  "out of bounds");
    }

    void checkDoors() {
        std::set<std::pair<int, int>> connectedSockets;
        std::map<int, std::vector<std::pair<Box, Face>>> doorCells;
        for (const Door& door : layout_.doors) {
            Box openings[2];
            Face faces[2];
            for (const int side : {0, 1}) {
                const Socket& socket = getSocket(door, side);
                const Placement& placement = layout_.rooms[door.rooms[side]].placement;
                openings[side] = placement.transformBox(socket.getOpening(door.slideOffsets[side]));
                faces[side] = placement.transformFace(socket.face);
                checkRule(Range{0, socket.maxSlide}.contains(door.slideOffsets[side]),
                          "a slide offset is out of range");
                connectedSockets.emplace(door.rooms[side], door.sockets[side]);
                for (const auto& [cells, face] : doorCells[door.rooms[side]])
                    checkRule(face != socket.face || !cells.overlaps(socket.getCells(door.slideOffsets[side])),
                              "two doors overlap");
                doorCells[door.rooms[side]].emplace_back(socket.getCells(door.slideOffsets[side]), socket.face);
                for (const AdjacencyExclusion& exclusion : recipe_.placement.adjacencyExclusions)
                    checkRule(!hasTag(door.rooms[side], exclusion.tag) ||
                                  !hasTag(door.rooms[1 - side], exclusion.neighbourTag),
                              "an adjacency exclusion is violated");
            }
            const SocketDirection direction = getSocket(door, 0).direction;
            checkRule(openings[0] == openings[1] && faces[0] == getOppositeFace(faces[1]) &&
                          getSocket(door, 0).type == getSocket(door, 1).type,
                      "a door's sockets do not match");
            checkRule(direction == SocketDirection::Both || direction != getSocket(door, 1).direction,
                      "a door is impassable in both directions");
            checkRule(recipe_.placement.allowAdjacentRepeats ||
                          layout_.rooms[door.rooms[0]].prefab != layout_.rooms[door.rooms[1]].prefab,
                      "adjacent rooms have the same prefab");
        }
        for (int room = 0; room < getRoomCount(); ++room)
            for (int socket = 0; socket < std::ssize(level_.getPrefab(room).sockets); ++socket)
                checkRule(!level_.getPrefab(room).sockets[socket].required || connectedSockets.contains({room, socket}),
                          "a required socket has no door");
    }

    void checkSolvability() {
        using State = std::pair<RoomGroup, unsigned>;
        std::map<RoomGroup, unsigned> keys;
        for (const PlacedKey& key : layout_.keys)
            keys[{key.room, 0}] |= 1U << key.key;
        std::map<State, std::vector<State>> predecessors;
        const auto states = computeBfsDistances<State>(
            {{{layout_.start, 0}, keys[{layout_.start, 0}]}}, [&](const State& state, const auto& enqueue) {
                for (const DoorTransition& transition : transitions_[state.first]) {
                    if (const State next{transition.to, state.second | keys[transition.to]};
                        transition.lock < 0 || (state.second >> transition.lock & 1U) != 0) {
                        predecessors[next].push_back(state);
                        enqueue(next);
                    }
                }
            });
        std::set<int> visited;
        std::vector<State> goalStates;
        for (const auto& [state, distance] : states) {
            visited.insert(state.first.first);
            if (state.first == RoomGroup{layout_.goal, 0})
                goalStates.push_back(state);
        }
        checkRule(std::ssize(visited) == getRoomCount(), "a room cannot be reached");
        const auto solvableStates = computeBfsDistances(goalStates, [&](const State& state, const auto& enqueue) {
            std::for_each(predecessors[state].begin(), predecessors[state].end(), enqueue);
        });
        checkRule(solvableStates.size() == states.size(), "a softlock is reachable");
    }

    void checkGrowRules() {
        checkRule(getRoomCount() == level_.request.roomCount.value_or(getRoomCount()), "the wrong number of rooms");
        checkRule((recipe_.start.empty() || hasTag(layout_.start, recipe_.start)) &&
                      (recipe_.goal.empty() || hasTag(layout_.goal, recipe_.goal)),
                  "the start or goal lacks its tag");
        checkRule(layout_.start != layout_.goal || getRoomCount() == 1, "the goal is the start");
        int degreeSum = 0;
        for (int room = 0; room < getRoomCount(); ++room) {
            degreeSum += static_cast<int>(neighbours_[room].size());
            for (const int neighbour : recipe_.grow.minLoopLength > 3 ? neighbours_[room] : std::set<int>{}) {
                const auto detourDistances = computeBfsDistances<int>({room}, [&](int current, const auto& enqueue) {
                    for (const int next : neighbours_[current])
                        if (current != room || next != neighbour)
                            enqueue(next);
                });
                checkRule(!detourDistances.contains(neighbour) ||
                              detourDistances.at(neighbour) + 1 >= recipe_.grow.minLoopLength,
                          "a loop is too short");
            }
        }
        checkRule(degreeSum / 2 - getRoomCount() + 1 >= recipe_.grow.minLoopCount, "too few loops");
        checkRule(layout_.keyNames == recipe_.locks, "the wrong keys");
        for (int lock = 0; lock < std::ssize(recipe_.locks); ++lock) {
            checkRule(std::count_if(layout_.doors.begin(), layout_.doors.end(),
                                    [lock](const Door& door) { return door.lock == lock; }) == 1 &&
                          std::count_if(layout_.keys.begin(), layout_.keys.end(),
                                        [lock](const PlacedKey& key) { return key.key == lock; }) == 1,
                      "not one door and one key for a lock");
            checkRule(!computeStartDistances(lock).contains({layout_.goal, 0}), "a lock can be bypassed");
        }
    }

    /// Breaks ties between shortest paths by the lowest door indexes, as the level JSON does.
    std::vector<int> findMainPath() {
        std::map<RoomGroup, RoomGroup> previous{{{layout_.start, 0}, {-1, 0}}};
        computeBfsDistances<RoomGroup>({{layout_.start, 0}}, [&](const RoomGroup& node, const auto& enqueue) {
            for (const DoorTransition& transition : transitions_[node]) {
                previous.emplace(transition.to, node);
                enqueue(transition.to);
            }
        });
        std::vector<int> path;
        for (RoomGroup node{layout_.goal, 0}; node.first >= 0; node = previous.at(node))
            path.insert(path.begin(), node.first);
        return path;
    }

    void checkMainPath() {
        const std::vector<int> path = findMainPath();
        checkRule(recipe_.grow.mainPathLength.contains(static_cast<int>(path.size())),
                  "the main path has the wrong length");
        const auto branchDepths = computeBfsDistances(path, [&](int room, const auto& enqueue) {
            std::for_each(neighbours_[room].begin(), neighbours_[room].end(), enqueue);
        });
        std::set<int> visited(path.begin(), path.end());
        int branchCount = 0;
        for (int room = 0; room < getRoomCount(); ++room) {
            checkRule(branchDepths.at(room) <= recipe_.grow.maxBranchDepth.value_or(unlimited), "a branch is too deep");
            if (!visited.insert(room).second)
                continue;
            ++branchCount;
            computeBfsDistances<int>({room}, [&](int current, const auto& enqueue) {
                for (const int next : neighbours_[current])
                    if (visited.insert(next).second)
                        enqueue(next);
            });
        }
        checkRule(recipe_.grow.branchCount.contains(branchCount), "the wrong number of branches");
        for (const PathSegmentConstraint& constraint : recipe_.grow.segmentConstraints) {
            bool hasTaggedRoom = false;
            bool coversAnyRoom = false;
            for (std::size_t index = 0; index < path.size(); ++index) {
                const double fraction = static_cast<double>(index) / static_cast<double>(path.size() - 1);
                const bool isInSegment = constraint.from - 1e-9 <= fraction && fraction <= constraint.to + 1e-9;
                coversAnyRoom = coversAnyRoom || isInSegment;
                hasTaggedRoom = hasTaggedRoom || (isInSegment && hasTag(path[index], constraint.tag));
            }
            checkRule(!coversAnyRoom || hasTaggedRoom == (constraint.rule == PathSegmentRule::Required),
                      "a path segment constraint is violated");
        }
    }

    /// Returns the rooms of each node's run, in order; empty for an omitted node.
    std::map<std::string, std::vector<int>> checkNodeRooms() {
        std::map<std::string, int> roomByName;
        for (int room = 0; room < getRoomCount(); ++room)
            if (const int node = layout_.rooms[room].node; node >= 0)
                checkRule(roomByName.emplace(layout_.nodeNames[node], room).second, "a node is filled twice");
        std::map<std::string, std::vector<int>> runs;
        std::multiset<std::pair<int, std::string>> expectedKeys;
        for (const GraphNode& node : recipe_.flowGraph.nodes) {
            std::vector<int>& run = runs[node.id];
            for (std::string name = node.id; roomByName.contains(name);
                 name = std::format("{}#{}", node.id, run.size() + 1))
                run.push_back(roomByName.extract(name).mapped());
            checkRule(run.empty() || node.repeatCount.contains(static_cast<int>(run.size())),
                      "a run has the wrong length");
            for (const int room : run)
                for (const std::string& tag : node.tags)
                    checkRule(hasTag(room, tag), "a node's room lacks a tag");
            if (!run.empty() && !node.key.empty())
                expectedKeys.emplace(run.back(), node.key);
        }
        checkRule(roomByName.empty(), "a room fills an unknown node");
        std::multiset<std::pair<int, std::string>> actualKeys;
        for (const PlacedKey& key : layout_.keys)
            actualKeys.emplace(key.room, layout_.keyNames[key.key]);
        checkRule(actualKeys == expectedKeys, "the keys differ from the graph's keys");
        const std::vector<int>& start = runs[recipe_.start.empty() ? recipe_.flowGraph.nodes[0].id : recipe_.start];
        const std::vector<int> goal = recipe_.goal.empty() ? std::vector{layout_.goal} : runs[recipe_.goal];
        checkRule(!start.empty() && layout_.start == start.front() && !goal.empty() && layout_.goal == goal.back(),
                  "the wrong start or goal");
        return runs;
    }

    /// A path from a node that is present, through omitted optional nodes only.
    struct BypassPath {
        std::vector<std::string> nodes;
        std::set<std::string> locks;
        bool isPassable = true;
        /// Whether every omitted node has exactly two edges, so that the level must connect the two ends.
        bool isChain = true;
    };

    /// Calls `visit` for each extension of `path` that ends at a node that is present or not optional.
    void visitBypassPaths(const BypassPath& path, const std::map<std::string, std::vector<int>>& runs,
                          const std::function<void(const BypassPath&)>& visit) {
        const std::string& id = path.nodes.back();
        const GraphNode& node = *std::ranges::find(recipe_.flowGraph.nodes, id, &GraphNode::id);
        const bool isInterior = path.nodes.size() > 1;
        if (isInterior && (!runs.at(id).empty() || node.chance.getValue(level_.request.difficulty) >= 1))
            return visit(path);
        const auto isIncident = [&](const GraphEdge& edge) { return edge.from == id || edge.to == id; };
        for (const GraphEdge& edge : recipe_.flowGraph.edges | std::views::filter(isIncident)) {
            BypassPath next = path;
            next.nodes.push_back(edge.from == id ? edge.to : edge.from);
            if (!edge.lock.empty())
                next.locks.insert(edge.lock);
            next.isPassable &= edge.from == id || !edge.oneWay;
            next.isChain &= !isInterior || std::ranges::count_if(recipe_.flowGraph.edges, isIncident) == 2;
            if (!std::ranges::contains(path.nodes, next.nodes.back()))
                visitBypassPaths(next, runs, visit);
        }
    }

    /// `extraEdges` are the edges of the level that the recipe lacks. Each must replace a path of omitted nodes.
    void checkOmittedNodes(const std::map<std::string, std::vector<int>>& runs, const RoomEdges& actualEdges,
                           RoomEdges extraEdges) {
        for (const auto& [id, run] : runs) {
            if (run.empty())
                continue;
            visitBypassPaths({{id}}, runs, [&](const BypassPath& path) {
                const std::vector<int>& endRun = runs.at(path.nodes.back());
                checkRule(!path.isChain || !endRun.empty(), "a node has no room");
                const auto connectsEnds = [&](const RoomEdge& edge) {
                    return std::ranges::contains(run, std::get<0>(edge)) &&
                           std::ranges::contains(endRun, std::get<1>(edge));
                };
                const auto connectsEitherWay = [&](const RoomEdge& edge) {
                    return connectsEnds(edge) || connectsEnds({std::get<1>(edge), std::get<0>(edge), ""});
                };
                checkRule(!path.isChain || endRun.empty() || std::ranges::any_of(actualEdges, connectsEitherWay),
                          "the neighbours of an omitted node are not connected");
                const auto bypass = std::ranges::find_if(extraEdges, [&](const RoomEdge& edge) {
                    const std::string& lock = std::get<2>(edge);
                    return connectsEnds(edge) &&
                           path.locks == (lock.empty() ? std::set<std::string>{} : std::set{lock});
                });
                if (path.nodes.size() > 2 && path.isPassable && bypass != extraEdges.end())
                    extraEdges.erase(bypass);
            });
        }
        checkRule(extraEdges.empty(), "a door matches no edge of the graph");
    }

    void checkFlowGraph() {
        const std::map<std::string, std::vector<int>> runs = checkNodeRooms();
        if (!violations_.empty())
            return;

        RoomEdges expectedEdges;
        RoomEdges actualEdges;
        const auto expectEdge = [&](int from, int to, const std::string& lock, bool oneWay) {
            expectedEdges.emplace(from, to, lock);
            if (!oneWay)
                expectedEdges.emplace(to, from, lock);
        };
        for (const GraphEdge& edge : recipe_.flowGraph.edges)
            if (!runs.at(edge.from).empty() && !runs.at(edge.to).empty())
                expectEdge(runs.at(edge.from).back(), runs.at(edge.to).front(), edge.lock, edge.oneWay);
        for (const auto& [id, run] : runs)
            for (std::size_t index = 1; index < run.size(); ++index)
                expectEdge(run[index - 1], run[index], "", false);
        const std::function<void(int, int, DoorTransition, int)> followConnectors =
            [&](int sourceRoom, int previous, DoorTransition transition, int length) {
                if (layout_.rooms[transition.to.first].node >= 0 && (length > 0 || transition.to.first != sourceRoom)) {
                    checkRule(recipe_.flowGraph.connectors ? recipe_.flowGraph.connectors->count.contains(length)
                                                           : length == 0,
                              "the wrong number of connectors");
                    actualEdges.emplace(sourceRoom, transition.to.first,
                                        transition.lock < 0 ? "" : layout_.keyNames[transition.lock]);
                    return;
                }
                for (const DoorTransition& next : transitions_[transition.to])
                    if (next.to.first != previous)
                        followConnectors(sourceRoom, transition.to.first,
                                         {next.to, std::max(transition.lock, next.lock)}, length + 1);
            };
        for (const int room : runs | std::views::values | std::views::join)
            for (const DoorTransition& transition : transitions_[{room, 0}])
                followConnectors(room, room, transition, 0);
        checkRule(std::ranges::includes(actualEdges, expectedEdges), "an edge of the graph has no door");
        RoomEdges extraEdges;
        std::ranges::set_difference(actualEdges, expectedEdges, std::inserter(extraEdges, extraEdges.end()));
        checkOmittedNodes(runs, actualEdges, std::move(extraEdges));
    }

    const Level& level_;
    const Layout& layout_;
    const Recipe& recipe_;
    std::map<RoomGroup, std::vector<DoorTransition>> transitions_;
    std::vector<std::set<int>> neighbours_;
    std::vector<std::string> violations_;
};

} // namespace

std::vector<std::string> findRuleViolations(const Level& level) {
    return LevelOracle(level).findViolations();
}

int measureMainPathLength(const Level& level) {
    return LevelOracle(level).computeStartDistances().at({level.layout.goal, 0}) + 1;
}

} // namespace warren
