#include "core/generation/grow/loop_closer.h"

#include "core/model/recipe.h"
#include "core/model/room.h"

#include <algorithm>

namespace warren {

LoopCloser::LoopCloser(GrowState& state)
    : state_(state), prefabSet_(state.prefabSet),
      router_(prefabSet_, state.layout, {prefabSet_, state.rules.getBranchWeights(), shortChainLength}) {}

bool LoopCloser::pushRoom(const DoorEnd& from, const PortTraversal& traversal) {
    const int prefab = prefabSet_.getPrefabIndex(traversal.entry);
    const int loopOnlyPortCount = state_.rules.entryInfos[traversal.entry].loopOnlyPortCount;
    const Curve& curve = state_.rules.roomRules.getPrefab(prefab).depthWeight;
    if (state_.getRemainingRoomCount() <= 0 ||
        evaluateCurve(curve, (state_.topology[from.room].depth + 1) * depthScale_) <= 0 ||
        (state_.avoidsLoopOnlyPorts && loopOnlyPortCount > 0) || state_.isExcluded(prefab))
        return false;
    // A chain that resolves reservations should rarely create new ones.
    if (resolvesReservation_ && loopOnlyPortCount > 1 && state_.random.nextBool(0.9))
        return false;
    const GrowState::Checkpoint checkpoint = state_.getCheckpoint();
    PlacementConstraints constraints;
    constraints.chainExitPort = traversal.exit;
    if (!state_.attachRoom(from, traversal.entry, traversal.entryOffset, constraints))
        return false;
    checkpoints_.push_back(checkpoint);
    return true;
}

void LoopCloser::popRoom() {
    state_.rollBack(checkpoints_.back());
    checkpoints_.pop_back();
}

bool LoopCloser::closeChain(const DoorEnd& from, const DoorEnd& to, int length) {
    const PartialLayout& layout = state_.layout;
    if (!layout.canBeAdjacent(from.room, to.room) || state_.areAdjacent(from.room, to.room))
        return false;
    state_.addDoor(from, to);
    const GrowState::RoomTopology target = state_.topology[to.room];
    for (int distance = 1; distance <= length; ++distance) {
        GrowState::RoomTopology& topology = state_.topology[layout.getRoomCount() - distance];
        topology.depth = std::min(topology.depth, target.depth + distance);
        topology.pathDistance = std::min(topology.pathDistance, target.pathDistance + distance);
    }
    return true;
}

bool LoopCloser::routeChain(const DoorEnd& from, PortRef to, Range length, int maxAttempts) {
    const GrowState::Checkpoint checkpoint = state_.getCheckpoint();
    checkpoints_.clear();
    state_.reservations.resolvePort(to);
    const bool connected = router_.findRoute(*this, state_.random, from, to, length, maxAttempts);
    state_.remainingSteps -= 1 + router_.getAndResetStepCount();
    if (!connected)
        state_.rollBack(checkpoint);
    return connected;
}

bool LoopCloser::connectPorts(PortRef from, PortRef to, Range length, int maxAttempts) {
    resolvesReservation_ = state_.rules.hasRequiredPorts;
    return routeChain({from.room, from.port, state_.random.nextInt(0, prefabSet_.ports[from.port].maxSlide)}, to,
                      length, maxAttempts);
}

void LoopCloser::computeDistances(int room, int maxDistance) {
    for (const int visitedRoom : visitedRooms_)
        distances_[visitedRoom] = unlimited;
    distances_.resize(std::max<std::size_t>(distances_.size(), state_.getTargetRoomCount()), unlimited);
    visitedRooms_ = {room};
    distances_[room] = 0;
    for (std::size_t index = 0; index < visitedRooms_.size() && distances_[visitedRooms_[index]] < maxDistance;
         ++index) {
        state_.layout.visitDoors(visitedRooms_[index], [this](int, const DoorEnd& localEnd, const DoorEnd& remoteEnd) {
            if (distances_[remoteEnd.room] == unlimited)
                distances_[visitedRooms_.emplace_back(remoteEnd.room)] = distances_[localEnd.room] + 1;
            return false;
        });
    }
    state_.remainingSteps -= std::ssize(visitedRooms_) / 4;
}

bool LoopCloser::canConnect(int room, int otherRoom) const {
    const GrowState::RoomTopology& lhs = state_.topology[room];
    const GrowState::RoomTopology& rhs = state_.topology[otherRoom];
    // A loop across a lock would bypass it, and a loop between two branches would merge them.
    const bool preservesBranches = state_.rules.recipe.grow.branchCount == CountLimit{} || rhs.pathDistance == 0 ||
                                   (lhs.pathDistance > 0 && lhs.branchIndex == rhs.branchIndex);
    return lhs.lockZone == rhs.lockZone && preservesBranches;
}

void LoopCloser::findTargets(const DoorEnd& from, int minLoopLength, int maxChainLength, int maxShortcut) {
    const PartialLayout& layout = state_.layout;
    const int tableDepth = router_.getReachability().getMaxCoveredLength(prefabSet_.ports[from.port].kind);
    const Int3 hopSize = glm::max(router_.getReachability().getMaxHopSize(), 1);
    const Int3 searchRadius = hopSize * (maxChainLength > tableDepth ? 2 : 1);
    layout.findNearbyRooms(layout.getFrontCells(from).getExpanded(searchRadius), nearbyRooms_);
    state_.remainingSteps -= std::ssize(nearbyRooms_);
    computeDistances(from.room, minLoopLength - 2);

    targets_.clear();
    for (const int room : nearbyRooms_) {
        const int depthGap = std::abs(state_.topology[room].depth - state_.topology[from.room].depth);
        const int minChainLength = minLoopLength - 1 - std::min(distances_[room], minLoopLength);
        const Range length{std::max({0, minChainLength, depthGap - maxShortcut}), maxChainLength};
        if (length.min > length.max || !canConnect(from.room, room))
            continue;
        const OrientedPrefab& orientation = layout.getOrientation(room);
        for (int port = orientation.firstPort; port < orientation.getEndPort(); ++port) {
            const Port& targetPort = prefabSet_.ports[port];
            const PortRef portRef{room, port};
            if ((room == from.room && port == from.port) || !targetPort.isTwoWay() ||
                targetPort.group != state_.getEntryGroup(room) || (targetPort.maxSlide == 0 && layout.hasDoor(portRef)))
                continue;
            DoorEnd ends[2];
            if (length.min == 0 && layout.findDoorEnds({from.room, from.port}, portRef, 0, ends)) {
                targets_.push_back({portRef, {0, 0}, 0});
                continue;
            }
            const int chainLength = router_.findMinChainLength(from, portRef, length);
            if ((chainLength < 0 && maxChainLength <= tableDepth) ||
                (targetPort.maxSlide == 0 && layout.findFacingRoom({room, port}) >= 0))
                continue;
            const Int3 gap = layout.getCorner({room, port, 0}) - layout.getCorner(from);
            const int roomCost = chainLength >= 0 ? chainLength : 100 + length.min + getManhattanLength(gap / hopSize);
            targets_.push_back({portRef, length, roomCost * 8 + state_.random.nextIndex(12)});
        }
    }
}

bool LoopCloser::closeLoop(PortRef portRef, const AttemptParameters& parameters, bool relaxLimits) {
    // Players barely notice shorter loops, so those are only a fallback.
    constexpr int preferredMinLoopLength = 5;
    const GrowSettings& grow = state_.rules.recipe.grow;
    const Port& port = prefabSet_.ports[portRef.port];
    const DoorEnd from{portRef.room, portRef.port, state_.random.nextInt(0, port.maxSlide)};
    const int pendingCount =
        std::max(state_.getRemainingRequiredCount(), state_.reservations.getPendingRoomCount() - 2);
    const int spareRoomCount = state_.getRemainingRoomCount() - pendingCount;
    const int remainingLoops = std::max(1, grow.minLoopCount - state_.loopCount);
    resolvesReservation_ = state_.loopCount >= grow.minLoopCount && state_.rules.hasRequiredPorts &&
                           state_.rules.portClosures[port.kind].deadEndPorts.empty();
    const int lengthLimit = relaxLimits ? std::max(2 * shortChainLength, grow.minLoopLength)
                                        : std::max(2, router_.getReachability().getMaxCoveredLength(port.kind));
    const int maxChainLength = std::min({spareRoomCount, 2 * spareRoomCount / remainingLoops + 1, lengthLimit});
    // Main path constraints stay satisfied only if no loop is a shortcut.
    const int maxShortcut = state_.rules.hasPathRules ? 0
                            : relaxLimits             ? state_.getTargetRoomCount()
                                                      : 1 + parameters.pathLength / 6;
    depthScale_ = 1.0 / std::max(1, parameters.pathLength - 1);
    const int minLoopLength = relaxLimits ? grow.minLoopLength : std::max(grow.minLoopLength, preferredMinLoopLength);
    findTargets(from, minLoopLength, maxChainLength, maxShortcut);

    std::ranges::stable_sort(targets_, {}, &LoopTarget::cost);
    targets_.resize(std::min<std::size_t>(targets_.size(), 3));
    state_.remainingSteps -= router_.getAndResetStepCount();
    return std::ranges::any_of(targets_, [&](const LoopTarget& target) {
        return routeChain(from, target.portRef, target.length, 12 * (target.length.max + 1));
    });
}

} // namespace warren
