#include "core/generation/grow/grow_state.h"

#include "core/model/recipe.h"

namespace warren {

void GrowState::reset(int targetRoomCount) {
    layout.reset(targetRoomCount);
    reservations.reset(targetRoomCount);
    topology.clear();
    targetRoomCount_ = targetRoomCount;
    remainingRequiredCount_ = static_cast<int>(rules.requiredRoomCount);
    reservedCount_ = branchCount = loopCount = start = goal = 0;
    hasOptionalRules_ =
        remainingRequiredCount_ > 0 || rules.hasPathRules || !rules.recipe.goal.empty() || !rules.recipe.start.empty();
}

bool GrowState::loadLayout(const Layout& source, int targetRoomCount) {
    reset(targetRoomCount);
    layout.load(source, targetRoomCount);
    topology.resize(source.rooms.size());
    start = source.start;
    goal = source.goal;
    remainingRequiredCount_ = 0;
    for (const int prefab : rules.requiredPrefabs)
        remainingRequiredCount_ += std::max(0, rules.roomRules.prefabs[prefab].limit.min - layout.getUseCount(prefab));
    for (const Door& door : source.doors)
        for (const int side : {1, 0})
            if (const int port = layout.getOrientation(door.rooms[side]).firstPort + door.sockets[side];
                prefabSet.ports[port].group != 0)
                topology[door.rooms[side]].entryPort = port;
    for (int room = 0; room < layout.getRoomCount(); ++room)
        for (int port = layout.getOrientation(room).firstPort; port < layout.getOrientation(room).getEndPort(); ++port)
            if (prefabSet.ports[port].required && !layout.hasDoor({room, port}) &&
                layout.isInRegion(layout.getFrontCells({room, port, 0})) &&
                !reservations.tryReserve(layout, {room, port}, false, random.nextBits()) &&
                !reservations.tryReserve(layout, {room, port}, true, random.nextBits()))
                return false;
    return true;
}

void GrowState::adjustPrefabReservation(int prefab, int delta) {
    remainingRequiredCount_ -= delta > 0 && isBelowMinimum(prefab) ? 1 : 0;
    layout.adjustUseCount(prefab, delta);
    remainingRequiredCount_ += delta < 0 && isBelowMinimum(prefab) ? 1 : 0;
    reservedCount_ += delta;
}

int GrowState::sampleRequiredPrefab() {
    std::size_t index = random.nextIndex(rules.requiredPrefabs.size());
    while (!isBelowMinimum(rules.requiredPrefabs[index]))
        index = (index + 1) % rules.requiredPrefabs.size();
    return rules.requiredPrefabs[index];
}

bool GrowState::areAdjacent(int room, int otherRoom) const {
    return layout.visitDoors(
        room, [otherRoom](int, const DoorEnd&, const DoorEnd& remoteEnd) { return remoteEnd.room == otherRoom; });
}

void GrowState::rollBack(const Checkpoint& checkpoint) {
    reservations.rollBack(checkpoint.reservations);
    layout.truncate(layout.getRoomCount(), checkpoint.doorCount);
    while (layout.getRoomCount() > checkpoint.roomCount) {
        const int prefab = layout.getRoom(layout.getRoomCount() - 1).prefab;
        layout.truncate(layout.getRoomCount() - 1, checkpoint.doorCount);
        remainingRequiredCount_ += isBelowMinimum(prefab) ? 1 : 0;
    }
    topology.resize(checkpoint.roomCount);
    branchCount = checkpoint.branchCount;
    loopCount = checkpoint.loopCount;
}

bool GrowState::placeFirstRoom(int orientation, const PlacementConstraints& constraints) {
    --remainingSteps;
    const OrientedPrefab& oriented = prefabSet.orientations[orientation];
    const RejectionReason reason = layout.checkPlacement(oriented, Int3{0}, -1);
    statistics.rejections.add(reason);
    if (reason != RejectionReason::None ||
        remainingRequiredCount_ - (isBelowMinimum(oriented.prefab) ? 1 : 0) + reservedCount_ >= getRemainingRoomCount())
        return false;
    const Checkpoint checkpoint = getCheckpoint();
    remainingRequiredCount_ -= isBelowMinimum(oriented.prefab) ? 1 : 0;
    // With the lowest cell on floor 0, floor numbers mean the same for every seed.
    layout.addRoom(orientation, {0, -oriented.bounds.min.y, 0});
    topology.emplace_back();
    if (!rules.hasRequiredPorts || reserveRequiredPorts(0, constraints.remainingPathLength, constraints))
        return true;
    rollBack(checkpoint);
    return false;
}

bool GrowState::passesOptionalRules(int parentRoom, int entry, const PlacementConstraints& constraints) {
    const int prefab = prefabSet.getPrefabIndex(entry);
    if (remainingRequiredCount_ - (isBelowMinimum(prefab) ? 1 : 0) + reservedCount_ >= getRemainingRoomCount())
        return false;
    if (!constraints.isOnPath && rules.hasPathRules && !isEndless) {
        const int pathDistance = topology[parentRoom].pathDistance;
        if (pathDistance >= rules.recipe.grow.maxBranchDepth.value_or(unlimited) ||
            (pathDistance == 0 && branchCount >= rules.recipe.grow.branchCount.max)) {
            ++statistics.branchRuleRejections;
            return false;
        }
    }
    statistics.excludedTagRejections +=
        (rules.prefabs[prefab].segmentTagMask & constraints.excludedTagMask) != 0 ? 1 : 0;
    return constraints.passesDynamicChecks(rules, entry);
}

bool GrowState::attachRoom(const DoorEnd& from, int entry, int entryOffset, const PlacementConstraints& constraints) {
    --remainingSteps;
    const Port& entryPort = prefabSet.ports[entry];
    const OrientedPrefab& orientation = prefabSet.orientations[entryPort.orientation];
    const Int3 position = layout.getCorner(from) - entryPort.getCorner(entryOffset);
    if (hasOptionalRules_ && !passesOptionalRules(from.room, entry, constraints))
        return false;
    RejectionReason reason = layout.checkPlacement(orientation, position, layout.getRoom(from.room).prefab);
    if (reason == RejectionReason::None && layout.findOverlappingRoom(orientation, position) >= 0)
        reason = RejectionReason::Overlap;
    if (reason != RejectionReason::None) {
        statistics.rejections.add(reason);
        return false;
    }

    const Checkpoint checkpoint = getCheckpoint();
    remainingRequiredCount_ -= isBelowMinimum(orientation.prefab) ? 1 : 0;
    const int room = layout.addRoom(entryPort.orientation, position);
    layout.addDoor(from, {room, entry, entryOffset});
    const RoomTopology parent = topology[from.room];
    const bool startsBranch = !constraints.isOnPath && parent.pathDistance == 0;
    topology.push_back({entry, parent.depth + 1, constraints.isOnPath ? 0 : parent.pathDistance + 1,
                        startsBranch ? branchCount : parent.branchIndex, parent.lockZone});
    branchCount += startsBranch ? 1 : 0;
    if (!rules.hasRequiredPorts)
        return true;

    reservations.resolvePort({from.room, from.port});
    const int pendingRoomReduction =
        constraints.remainingPathLength > 0 ? rules.entryInfos[entry].pendingRoomReduction : 0;
    if (reserveRequiredPorts(room, pendingRoomReduction, constraints))
        return true;
    rollBack(checkpoint);
    return false;
}

void GrowState::addDoor(const DoorEnd& first, const DoorEnd& second) {
    loopCount += areAdjacent(first.room, second.room) ? 0 : 1;
    layout.addDoor(first, second);
    reservations.resolvePort({first.room, first.port});
    reservations.resolvePort({second.room, second.port});
}

bool GrowState::tryConnect(PortRef newPort, PortRef existingPort) {
    DoorEnd ends[2];
    if (rules.recipe.method != Method::Grow ||
        topology[newPort.room].lockZone != topology[existingPort.room].lockZone ||
        !prefabSet.ports[existingPort.port].matchesDirection(prefabSet.ports[newPort.port]) ||
        !layout.canBeAdjacent(newPort.room, existingPort.room) ||
        !layout.findDoorEnds(existingPort, newPort, random.nextBits(), ends))
        return false;
    addDoor(ends[0], ends[1]);
    return true;
}

bool GrowState::connectReservation(int room, int reservation) {
    const DoorEnd end = reservations[reservation].end;
    if (allowsReservationOverlap || areAdjacent(room, end.room))
        for (int port = layout.getOrientation(room).firstPort; port < layout.getOrientation(room).getEndPort(); ++port)
            if (tryConnect({room, port}, {end.room, end.port}))
                return true;
    ++statistics.requiredPortRejections[end.port];
    return false;
}

bool GrowState::connectFacingRoom(PortRef portRef) {
    const int facingRoom = layout.findFacingRoom({portRef.room, portRef.port});
    if (facingRoom < 0 || !(allowsReservationOverlap || areAdjacent(portRef.room, facingRoom)))
        return false;
    const OrientedPrefab& orientation = layout.getOrientation(facingRoom);
    for (int port = orientation.firstPort; port < orientation.getEndPort(); ++port)
        if (tryConnect(portRef, {facingRoom, port}))
            return true;
    return false;
}

bool GrowState::reserveRequiredPorts(int room, int pendingRoomReduction, const PlacementConstraints& constraints) {
    reservations.findOverlappedReservations(layout, room, overlappedReservations_);
    for (const int reservation : overlappedReservations_)
        if (!connectReservation(room, reservation))
            return false;
    int lastPort = -1;
    for (int port = layout.getOrientation(room).firstPort; port < layout.getOrientation(room).getEndPort(); ++port) {
        if (!prefabSet.ports[port].required || port == constraints.chainExitPort || layout.hasDoor({room, port}) ||
            connectFacingRoom({room, port}))
            continue;
        lastPort = port;
        remainingSteps -= 2;
        if (!reservations.tryReserve(layout, {room, port}, allowsReservationOverlap, random.nextBits())) {
            ++statistics.requiredPortRejections[port];
            return false;
        }
    }
    // With dense packing, one room can resolve several reservations.
    const int roomCost = reservations.getPendingRoomCount();
    const int pendingCount =
        allowsReservationOverlap ? (roomCost + 1) / 2 + reservations.estimateDetourRooms(layout) : roomCost;
    if (pendingCount - (lastPort >= 0 ? std::min(pendingRoomReduction, pendingCount) : 0) +
            constraints.remainingPathLength <=
        getRemainingRoomCount())
        return true;
    if (lastPort >= 0)
        ++statistics.requiredPortRejections[lastPort];
    return false;
}

void GrowState::writeLayout(Layout& output, Seed seed) const {
    const int firstRoom = static_cast<int>(output.rooms.size());
    const int firstDoor = static_cast<int>(output.doors.size());
    const Seed contentSeed = deriveSeed(seed, hashStreamName("contents"));
    output.rooms.resize(layout.getRoomCount());
    for (int room = firstRoom; room < layout.getRoomCount(); ++room) {
        output.rooms[room] = layout.makePlacedRoom(room);
        output.rooms[room].seed = deriveSeed(contentSeed, room);
    }
    output.doors.resize(layout.getDoorCount());
    for (int door = firstDoor; door < layout.getDoorCount(); ++door)
        output.doors[door] = layout.makePlacedDoor(door);
    output.start = start;
    output.goal = goal;
}

} // namespace warren
