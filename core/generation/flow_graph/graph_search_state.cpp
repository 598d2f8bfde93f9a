#include "core/generation/flow_graph/graph_search_state.h"

#include <algorithm>
#include <numeric>

namespace warren {

GraphInstance::GraphInstance(const RoomRules& rules, NodeDomains& nodeDomains, FlowGraph variant,
                             const Layout& recipePins)
    : graph(std::move(variant)), pins(rules, nodeDomains, graph, recipePins), schedule(graph, pins) {
    const AdjacencyList neighbours = graph.buildAdjacency();
    for (int node = 0; node < std::ssize(graph.nodes); ++node) {
        degrees.push_back(static_cast<int>(neighbours.getOutArcs(node).size()));
        nodeNames.push_back(getNodeName(rules, graph.nodes[node]));
    }
}

GraphSearchState::GraphSearchState(const RoomRules& roomRules)
    : rules(roomRules), prefabSet(roomRules.prefabSet), layout(roomRules), clearance_(unlimited) {
    for (const Port& port : prefabSet.ports) {
        int depth = 1;
        for (const Aabb3i& box : prefabSet.getBoxes(prefabSet.orientations[port.orientation]))
            if (box.overlaps(port.getFrontCells(0) + -getNormal(port.face)))
                depth = std::max(depth, box.toBox().size[getAxis(port.face)]);
        clearance_ = std::min(clearance_, depth);
    }
}

void GraphSearchState::reset() {
    const GraphPins& pins = instance->pins;
    layout.load(pins.layout, 2 * static_cast<int>(instance->graph.nodes.size()));
    rooms_.clear();
    for (const PlacedRoom& room : pins.layout.rooms)
        rooms_.push_back({room.node, -1});
    roomByNode = pins.roomByNode;
    doorByEdge_ = pins.doorByEdge;
    isEdgeReversed_ = pins.isEdgeReversed;
    taskRanges_.assign(instance->schedule.tasks.size(), {});
    completedTaskCount_ = 0;
    openEdgeCounts.assign(roomByNode.size(), 0);
    pendingNodeCounts.assign(roomByNode.size(), 0);
    for (int task = 0; task < std::ssize(taskRanges_); ++task) {
        adjustPendingNodeCount(task, 1);
        for (const Arc& arc : instance->schedule.tasks[task].arcs)
            reopenArc(arc);
    }
}

void GraphSearchState::adjustPendingNodeCount(int task, int sign) {
    const PlacementTask& taskInfo = instance->schedule.tasks[task];
    if (!taskInfo.arcs.empty())
        pendingNodeCounts[taskInfo.arcs.front().from] += sign * taskInfo.subtreeSize;
}

void GraphSearchState::beginTask(int task) {
    currentTask_ = task;
    taskRanges_[task] = {{layout.getRoomCount(), 0}, {layout.getDoorCount(), 0}};
}

bool GraphSearchState::canPlace(const OrientedPrefab& orientation, Int3 position, int neighbourRoom) {
    --remainingSteps;
    RejectionReason reason =
        layout.checkPlacement(orientation, position, neighbourRoom < 0 ? -1 : layout.getRoom(neighbourRoom).prefab);
    if (const int overlapping =
            reason == RejectionReason::None ? layout.findOverlappingRoom(orientation, position) : -1;
        overlapping >= 0) {
        blockingTasks.push_back(getTask(overlapping));
        reason = RejectionReason::Overlap;
    }
    rejections.add(reason);
    return reason == RejectionReason::None;
}

int GraphSearchState::addRoom(int orientation, Int3 position, int node) {
    rooms_.push_back({node, currentTask_});
    const int room = layout.addRoom(orientation, position);
    if (node >= 0)
        roomByNode[node] = room;
    if (node >= 0 && hasReservedPrefab[node])
        layout.adjustUseCount(layout.getRoom(room).prefab, -1);
    return room;
}

void GraphSearchState::releaseNode(int room) {
    const int node = getNode(room);
    if (node >= 0)
        roomByNode[node] = -1;
    if (node >= 0 && hasReservedPrefab[node])
        layout.adjustUseCount(layout.getRoom(room).prefab, 1);
}

void GraphSearchState::completeArc(const Arc& arc) {
    --openEdgeCounts[arc.from];
    --openEdgeCounts[arc.to];
    doorByEdge_[arc.label] = layout.getDoorCount() - 1;
    isEdgeReversed_[arc.label] = instance->graph.edges[arc.label].from != arc.from;
}

void GraphSearchState::reopenArc(const Arc& arc) {
    ++openEdgeCounts[arc.from];
    ++openEdgeCounts[arc.to];
    doorByEdge_[arc.label] = -1;
}

void GraphSearchState::truncate(int roomCount, int doorCount) {
    for (; std::ssize(rooms_) > roomCount; rooms_.pop_back())
        releaseNode(static_cast<int>(rooms_.size()) - 1);
    layout.truncate(roomCount, doorCount);
}

void GraphSearchState::commitTask() {
    TaskRange& range = taskRanges_[currentTask_];
    range = {{range.rooms.min, layout.getRoomCount() - 1}, {range.doors.min, layout.getDoorCount() - 1}, true};
    adjustPendingNodeCount(currentTask_, -1);
    ++completedTaskCount_;
}

int GraphSearchState::computeUndoCost(int task, int maxCost) const {
    const PlacementTask& taskInfo = instance->schedule.tasks[task];
    int cost = taskInfo.closesCycle ? 3 * static_cast<int>(taskInfo.arcs.size()) : 1;
    for (const int dependent : taskInfo.dependents)
        if (isTaskCompleted(dependent) && cost < maxCost)
            cost += computeUndoCost(dependent, maxCost - cost);
    return cost;
}

void GraphSearchState::undoTask(int task) {
    std::vector<int>& undoneTasks = scratch_ = {task};
    taskRanges_[task].isCompleted = false;
    for (std::size_t index = 0; index < undoneTasks.size(); ++index)
        for (const int dependent : instance->schedule.tasks[undoneTasks[index]].dependents)
            if (isTaskCompleted(dependent))
                taskRanges_[undoneTasks.emplace_back(dependent)].isCompleted = false;
    for (const int undoneTask : undoneTasks) {
        for (int door = taskRanges_[undoneTask].doors.min; door <= taskRanges_[undoneTask].doors.max; ++door)
            layout.eraseDoor(door);
        for (int room = taskRanges_[undoneTask].rooms.min; room <= taskRanges_[undoneTask].rooms.max; ++room) {
            releaseNode(room);
            layout.eraseRoom(room);
        }
        for (const Arc& arc : instance->schedule.tasks[undoneTask].arcs)
            reopenArc(arc);
        adjustPendingNodeCount(undoneTask, 1);
        --completedTaskCount_;
    }
    layout.recomputeTotalBounds();
    remainingSteps -= rules.isBounded ? layout.getRoomCount() / 8 : 0;
}

bool GraphSearchState::hasDoorClearance(const DoorEnd& end) {
    --remainingSteps;
    const Aabb3i front = layout.getFrontCells(end);
    const int overlapping = layout.findOverlappingRoom(
        front.getUnion(front + getNormal(prefabSet.ports[end.port].face) * (clearance_ - 1)));
    if (overlapping >= 0)
        blockingTasks.push_back(getTask(overlapping));
    return overlapping < 0;
}

int GraphSearchState::countOpenRequiredPorts(int room) const {
    int count = 0;
    for (int port = layout.getOrientation(room).firstPort; port < layout.getOrientation(room).getEndPort(); ++port)
        count += prefabSet.ports[port].required && !layout.hasDoor({room, port}) ? 1 : 0;
    return count;
}

bool GraphSearchState::hasEnoughClearPorts(int room) {
    int missingCount = openEdgeCounts[getNode(room)];
    const OrientedPrefab& orientation = layout.getOrientation(room);
    for (int port = orientation.firstPort; port < orientation.getEndPort() && missingCount > 0; ++port) {
        const Port& exitPort = prefabSet.ports[port];
        const int step = std::max(exitPort.maxSlide / 4, 1);
        for (int offset = 0; offset <= exitPort.maxSlide && missingCount > 0 && exitPort.group == 0; offset += step) {
            if (hasDoorClearance({room, port, offset})) {
                --missingCount;
                offset += std::max(exitPort.size[exitPort.slideAxis], clearance_ / 2 + 1) - 1;
            }
        }
    }
    return missingCount <= 0;
}

bool GraphSearchState::hasSpaceForOpenEdges(int firstRoom) {
    scratch_.clear();
    const auto addIfOpen = [this](int room) {
        if (getNode(room) >= 0 && openEdgeCounts[getNode(room)] > 0 && !std::ranges::contains(scratch_, room))
            scratch_.push_back(room);
        return false;
    };
    const Int3 margin{clearance_, 1, clearance_};
    for (int room = firstRoom; room < layout.getRoomCount() && !layout.isRoomErased(room); ++room)
        layout.getSpatialHash().visitOverlaps(layout.getBounds(room).getExpanded(margin), addIfOpen);
    return std::ranges::all_of(scratch_, [this](int room) { return hasEnoughClearPorts(room); });
}

void GraphSearchState::writeLayout(Layout& output, Seed seed) const {
    const FlowGraph& graph = instance->graph;
    const Seed contentSeed = deriveSeed(seed, hashStreamName("contents"));
    output.rooms = instance->pins.layout.rooms;
    output.doors = instance->pins.layout.doors;
    std::vector<int> roomIndexes(layout.getRoomCount());
    std::vector<int> doorIndexes(layout.getDoorCount());
    std::iota(roomIndexes.begin(), roomIndexes.end(), 0);
    std::iota(doorIndexes.begin(), doorIndexes.end(), 0);
    for (const TaskRange& range : taskRanges_) {
        for (int room = range.rooms.min; range.isCompleted && room <= range.rooms.max; ++room) {
            roomIndexes[room] = static_cast<int>(output.rooms.size());
            PlacedRoom& placed = output.rooms.emplace_back(layout.makePlacedRoom(room));
            placed.node = getNode(room);
            placed.seed = deriveSeed(contentSeed, output.rooms.size());
        }
        for (int door = range.doors.min; range.isCompleted && door <= range.doors.max; ++door) {
            doorIndexes[door] = static_cast<int>(output.doors.size());
            for (int& room : output.doors.emplace_back(layout.makePlacedDoor(door)).rooms)
                room = roomIndexes[room];
        }
    }
    for (int edge = 0; edge < std::ssize(graph.edges); ++edge) {
        if (doorByEdge_[edge] < 0)
            continue;
        Door& door = output.doors[doorIndexes[doorByEdge_[edge]]];
        door.lock = graph.edges[edge].lock;
        door.oneWay = graph.edges[edge].oneWay;
        if (door.oneWay && isEdgeReversed_[edge])
            door.swapSides();
    }
    output.keys.clear();
    for (int node = 0; node < std::ssize(graph.nodes); ++node)
        if (graph.nodes[node].key >= 0 && roomByNode[node] >= 0)
            output.keys.push_back({graph.nodes[node].key, roomIndexes[roomByNode[node]]});
    output.start = roomByNode[graph.start] < 0 ? 0 : roomIndexes[roomByNode[graph.start]];
    output.goal = roomByNode[graph.goal] < 0 ? output.start : roomIndexes[roomByNode[graph.goal]];
    output.keyNames = graph.keyNames;
    output.nodeNames = instance->nodeNames;
}

} // namespace warren
