#include "core/generation/grow/branch_grower.h"

#include "core/model/recipe.h"

#include <algorithm>
#include <utility>

namespace warren {

void BranchGrower::addOpenPorts(int room) {
    const GrowState::RoomTopology& topology = state_.topology[room];
    if (topology.pathDistance >= state_.rules.recipe.grow.maxBranchDepth.value_or(unlimited))
        return;
    const OrientedPrefab& orientation = state_.layout.getOrientation(room);
    const int group = state_.getEntryGroup(room);
    for (int port = orientation.firstPort; port < orientation.getEndPort(); ++port) {
        const Port& exitPort = prefabSet_.ports[port];
        if ((port != topology.entryPort || exitPort.fitsMultipleDoors()) &&
            state_.rules.entryInfos[port].canStartBranch && exitPort.group == group)
            openPorts_.push_back({room, port});
    }
}

void BranchGrower::rebuildOpenPorts() {
    openPorts_.clear();
    // Do not branch from the goal, unless the room count cannot be reached otherwise.
    for (int room = 0; room < state_.layout.getRoomCount(); ++room)
        if (room != state_.goal || retryCount_ > 1 || parameters_.attempt > 2 || state_.goal == state_.start)
            addOpenPorts(room);
    std::erase_if(openPorts_, [this](PortRef portRef) {
        return !prefabSet_.ports[portRef.port].fitsMultipleDoors() && state_.layout.hasDoor(portRef);
    });
    state_.remainingSteps -= state_.layout.getRoomCount() / 4;
    openReservations_.clear();
    for (int reservation = 0; reservation < state_.reservations.getCount(); ++reservation)
        openReservations_.push_back(reservation);
}

void BranchGrower::registerNewRooms(const GrowState::Checkpoint& checkpoint) {
    checkpoints_.push_back(checkpoint);
    for (int room = checkpoint.roomCount; room < state_.layout.getRoomCount(); ++room)
        addOpenPorts(room);
    for (int index = checkpoint.reservations.reservationCount; index < state_.reservations.getCount(); ++index)
        openReservations_.push_back(index);
}

PortRef BranchGrower::takeOpenPort() {
    // Extending the most recent room gives long branches; extending a random room gives a dense maze.
    const std::uint64_t randomBits = state_.random.nextBits();
    const bool isDepthFirst = static_cast<std::uint32_t>(randomBits) < depthFirstThreshold_;
    const std::size_t candidateCount = isDepthFirst ? std::min<std::size_t>(openPorts_.size(), 2) : openPorts_.size();
    const std::size_t index = openPorts_.size() - 1 - ((randomBits >> 32) * candidateCount >> 32);
    const PortRef portRef = std::exchange(openPorts_[index], openPorts_.back());
    openPorts_.pop_back();
    return portRef;
}

PlacementConstraints BranchGrower::makeConstraints(PortRef portRef) const {
    PlacementConstraints constraints;
    if (state_.rules.hasDepthCurves)
        constraints.depth = (state_.topology[portRef.room].depth + 1.0) / std::max(1, parameters_.pathLength - 1);
    return constraints;
}

bool BranchGrower::attachRoom(PortRef portRef, bool exhaustive) {
    PlacementConstraints constraints = makeConstraints(portRef);
    const int openCount = static_cast<int>(openPorts_.size()) + state_.reservations.getPendingRoomCount();
    const int laterRoomCount = state_.getRemainingRoomCount() - 1;
    const int targetOpenCount = std::min(parameters_.minOpenPorts << retryCount_,
                                         laterRoomCount + 2 * std::max(0, targetLoopCount_ - state_.loopCount));
    if (openCount >= targetOpenCount || laterRoomCount == 0)
        return picker_.attachSampledRoom(portRef, constraints, 2) ||
               (exhaustive && picker_.attachAnyRoom(portRef, constraints));

    // Few open ports remain, so use this one for a dead end only if nothing else fits.
    for (const ExitRequirement exitRequirement :
         {ExitRequirement::Fork, ExitRequirement::AnyExit, ExitRequirement::None}) {
        constraints.exitRequirement = exitRequirement;
        if ((exitRequirement != ExitRequirement::Fork || 2 * openCount < targetOpenCount) &&
            (picker_.attachSampledRoom(portRef, constraints, 2) || picker_.attachAnyRoom(portRef, constraints)))
            return true;
    }
    return false;
}

void BranchGrower::startBranches(int lockCount) {
    const int minBranchCount = state_.rules.recipe.grow.branchCount.min;
    if (lockCount == 0 && state_.branchCount >= minBranchCount)
        return;
    state_.random.shuffle(openPorts_);
    std::uint64_t zonesWithKeyRoom = 0;
    const std::size_t portCount = openPorts_.size();
    for (std::size_t index = 0; index < portCount && state_.getRemainingRoomCount() > 0; ++index) {
        const PortRef portRef = openPorts_[index];
        const GrowState::RoomTopology parent = state_.topology[portRef.room];
        const bool needsKeyRoom = parent.lockZone < lockCount && (zonesWithKeyRoom >> parent.lockZone & 1U) == 0;
        const GrowState::Checkpoint checkpoint = state_.getCheckpoint();
        if (parent.pathDistance == 0 && (needsKeyRoom || state_.branchCount < minBranchCount) &&
            attachRoom(portRef, true)) {
            zonesWithKeyRoom |= std::uint64_t{1} << parent.lockZone;
            registerNewRooms(checkpoint);
        }
    }
}

/// Connects the last two open reservations with exactly the remaining rooms.
bool BranchGrower::connectLastReservations(PortRef portRef) {
    const int roomCount = state_.getRemainingRoomCount();
    const auto it = std::find_if(openReservations_.rbegin(), openReservations_.rend(),
                                 [this](int reservation) { return !state_.reservations[reservation].isResolved; });
    if (roomCount > 12 || it == openReservations_.rend())
        return false;
    const DoorEnd end = state_.reservations[*it].end;
    return state_.topology[end.room].lockZone == state_.topology[portRef.room].lockZone &&
           loopCloser_.connectPorts(portRef, {end.room, end.port}, {roomCount, roomCount}, 20 * (roomCount + 1));
}

bool BranchGrower::resolveReservation() {
    // With dense packing, the oldest reservation is the most likely to become enclosed.
    const auto recent = openReservations_.end() - std::min<std::ptrdiff_t>(std::ssize(openReservations_), 64);
    if (state_.allowsReservationOverlap)
        std::iter_swap(std::min_element(recent, openReservations_.end()), openReservations_.end() - 1);
    const bool pickRandomly =
        !state_.allowsReservationOverlap && state_.random.nextBool(state_.rules.recipe.grow.branching);
    const std::size_t index =
        pickRandomly ? state_.random.nextIndex(openReservations_.size()) : openReservations_.size() - 1;
    const int reservation = std::exchange(openReservations_[index], openReservations_.back());
    openReservations_.pop_back();
    if (state_.reservations[reservation].isResolved)
        return true;
    const DoorEnd end = state_.reservations[reservation].end;
    const PortRef portRef{end.room, end.port};
    const Port& port = prefabSet_.ports[end.port];
    // A branch behind a one-way door or in an unreachable socket group must reconnect elsewhere.
    const bool canBranch = port.isTwoWay() && port.group == state_.getEntryGroup(end.room);
    const GrowRules::PortClosure& closure = state_.rules.portClosures[port.kind];
    const bool canLoop = state_.rules.recipe.method == Method::Grow;
    const bool lacksDeadEnd = closure.deadEndPorts.empty();
    const int pendingCount = state_.reservations.getPendingRoomCount();
    if (canLoop && lacksDeadEnd && pendingCount == 2 && connectLastReservations(portRef))
        return true;
    // If no dead end can close the reservations, limit their number by connecting them to each other.
    const bool prefersLoop = state_.loopCount < targetLoopCount_ || (lacksDeadEnd && pendingCount > 3);
    const bool relaxLimits = !canBranch || parameters_.attempt > 0 || lacksDeadEnd;
    if (canLoop && (prefersLoop || !canBranch) && loopCloser_.closeLoop(portRef, parameters_, relaxLimits))
        return true;
    if (canBranch && state_.getRemainingRoomCount() > 0) {
        if ((state_.getRemainingRequiredCount() > 0 &&
             state_.random.nextIndex(state_.getRemainingRoomCount()) < 2 * state_.getRemainingRequiredCount() &&
             picker_.attachPrefab(portRef, state_.sampleRequiredPrefab(), makeConstraints(portRef))) ||
            attachRoom(portRef, true))
            return true;
        for (const int entry : closure.deadEndPorts)
            if (state_.attachRoom(end, entry, prefabSet_.ports[entry].maxSlide / 2, makeConstraints(portRef)))
                return true;
    }
    if (canLoop && canBranch && loopCloser_.closeLoop(portRef, parameters_, true))
        return true;
    unresolvedPort_ = end.port;
    return false;
}

bool BranchGrower::placeRequiredPrefab() {
    if (targetPrefab_ < 0 || !state_.isBelowMinimum(targetPrefab_)) {
        targetPrefab_ = -1;
        // Place required prefabs earlier than an even distribution would, to leave time for retries.
        if (state_.random.nextIndex(state_.getRemainingRoomCount()) >=
            (2 + retryCount_ + parameters_.attempt) * state_.getRemainingRequiredCount())
            return false;
        targetPrefab_ = state_.sampleRequiredPrefab();
    }
    const std::vector<int>& distances = picker_.getDistancesTo(targetPrefab_);
    PortRef nearest = openPorts_[state_.random.nextIndex(openPorts_.size())];
    const auto getDistance = [&](PortRef portRef) { return distances[prefabSet_.ports[portRef.port].kind]; };
    for (std::size_t step = 1; step <= std::min<std::size_t>(openPorts_.size(), 64) && getDistance(nearest) > 1; ++step)
        nearest = std::ranges::min(nearest, openPorts_[openPorts_.size() - step], {}, getDistance);

    PlacementConstraints constraints = makeConstraints(nearest);
    constraints.maxTargetDistance = getDistance(nearest) - 1;
    if (constraints.maxTargetDistance == 0) {
        const bool isSuppressed = picker_.isWeightZeroed(targetPrefab_, constraints) && retryCount_ == 0;
        const bool wouldExhaustPorts = !state_.rules.prefabs[targetPrefab_].hasEntryAndExit && openPorts_.size() < 2 &&
                                       state_.getRemainingRoomCount() > 1;
        return !isSuppressed && !wouldExhaustPorts &&
               picker_.attachPrefab(nearest, std::exchange(targetPrefab_, -1), constraints);
    }
    constraints.targetDistances = &distances;
    constraints.exitRequirement = ExitRequirement::AnyExit;
    if (constraints.maxTargetDistance < state_.getRemainingRoomCount() && picker_.attachAnyRoom(nearest, constraints))
        return true;
    targetPrefab_ = -1;
    return false;
}

bool BranchGrower::closeLoop() {
    const std::int64_t grownCount = state_.layout.getRoomCount() - firstGrownRoom_ + 1;
    const std::int64_t totalCount = state_.getTargetRoomCount() - firstGrownRoom_;
    // Distribute loops over the first two thirds of the rooms, leaving the last third for retries.
    if (state_.loopCount * 2 * totalCount >= targetLoopCount_ * 3 * grownCount &&
        parameters_.attempt + retryCount_ == 0)
        return false;
    const bool relaxLimits = parameters_.attempt + retryCount_ > 1 ||
                             state_.getRemainingRoomCount() < 4 * (targetLoopCount_ - state_.loopCount);
    for (int sample = 0; sample < (relaxLimits ? 4 : 2); ++sample) {
        const std::size_t index = sample == 0 ? openPorts_.size() - 1 : state_.random.nextIndex(openPorts_.size());
        if (loopCloser_.closeLoop(openPorts_[index], parameters_, relaxLimits))
            return true;
    }
    return false;
}

bool BranchGrower::runStep() {
    if (!openReservations_.empty())
        return resolveReservation();
    if (openPorts_.empty() || state_.getRemainingRoomCount() == 0)
        return false;
    if ((state_.loopCount < targetLoopCount_ && closeLoop()) ||
        (state_.getRemainingRequiredCount() > 0 && placeRequiredPrefab()))
        return true;
    const PortRef portRef = takeOpenPort();
    if (state_.getRemainingRequiredCount() >= state_.getRemainingRoomCount()) {
        for (int sample = 0; sample < 4; ++sample)
            if (picker_.attachPrefab(portRef, state_.sampleRequiredPrefab(), makeConstraints(portRef)))
                break;
    } else if (attachRoom(portRef, retryCount_ > 0) && prefabSet_.ports[portRef.port].fitsMultipleDoors()) {
        openPorts_.push_back(portRef);
    }
    return true;
}

AttemptResult BranchGrower::checkTargets() const {
    const int lastRoom = state_.layout.getRoomCount() - 1;
    const int requiredCount = state_.getRemainingRequiredCount();
    const bool hasPendingRooms = state_.reservations.getPendingRoomCount() > 0;
    for (int index = 0; hasPendingRooms && index < state_.reservations.getCount(); ++index)
        if (const auto& [end, bounds, isResolved] = state_.reservations[index];
            !isResolved && end.port == unresolvedPort_)
            return makeAttemptFailure(FailureCause::RequiredSocket, end.port, end.room);
    if (requiredCount > 0 && requiredCount + 2 >= state_.getRemainingRoomCount())
        return makeAttemptFailure(FailureCause::MinimumCount, state_.sampleRequiredPrefab(), lastRoom);
    if (state_.getRemainingRoomCount() > 0 || hasPendingRooms)
        return makeAttemptFailure(FailureCause::NoOpenPorts, -1, lastRoom);
    if (state_.loopCount < targetLoopCount_)
        return makeAttemptFailure(FailureCause::Loops, -1, lastRoom);
    return {};
}

void BranchGrower::growUntilRemaining(int remainingRoomCount) {
    for (GrowState::Checkpoint checkpoint = state_.getCheckpoint();
         state_.remainingSteps > 0 && state_.getRemainingRoomCount() > remainingRoomCount && runStep();
         checkpoint = state_.getCheckpoint())
        if (state_.layout.getDoorCount() > checkpoint.doorCount)
            registerNewRooms(checkpoint);
}

/// Grows a very large level one chunk at a time, so that the rooms in use stay in the CPU cache.
void BranchGrower::growInChunks() {
    std::swap(deferredPorts_, openPorts_);
    openPorts_.clear();
    const std::int64_t roomCount = state_.getRemainingRoomCount();
    const std::int64_t chunkCount = roomCount / roomsPerChunk;
    for (std::int64_t chunk = 0; chunk < chunkCount && unresolvedPort_ < 0; ++chunk) {
        // Carry over some open ports of the previous chunk, in case its rooms have blocked this chunk's ports.
        if (constexpr std::ptrdiff_t carriedCount = 32; std::ssize(openPorts_) > carriedCount)
            openPorts_.erase(openPorts_.begin(), openPorts_.end() - carriedCount);
        openPorts_.insert(openPorts_.end(), deferredPorts_.begin() + std::ssize(deferredPorts_) * chunk / chunkCount,
                          deferredPorts_.begin() + std::ssize(deferredPorts_) * (chunk + 1) / chunkCount);
        growUntilRemaining(static_cast<int>(roomCount - roomCount * (chunk + 1) / chunkCount));
    }
}

void BranchGrower::reset(const AttemptParameters& parameters, int targetLoopCount) {
    parameters_ = parameters;
    targetLoopCount_ = targetLoopCount;
    firstGrownRoom_ = state_.layout.getRoomCount();
    retryCount_ = 0;
    targetPrefab_ = unresolvedPort_ = -1;
    depthFirstThreshold_ = static_cast<std::uint32_t>((1 - state_.rules.recipe.grow.branching) * 0xFFFFFFFFU);
    checkpoints_.clear();
}

bool BranchGrower::growUntilFull(const AttemptParameters& parameters) {
    reset(parameters, 0);
    rebuildOpenPorts();
    growUntilRemaining(-1);
    return state_.reservations.getPendingRoomCount() == 0 && state_.getRemainingRequiredCount() == 0;
}

AttemptResult BranchGrower::growBranches(const AttemptParameters& parameters, int targetLoopCount, int lockCount) {
    constexpr int maxRetryCount = 10;
    reset(parameters, targetLoopCount);
    for (;; ++retryCount_) {
        rebuildOpenPorts();
        startBranches(retryCount_ == 0 ? lockCount : 0);
        if (retryCount_ == 0 && state_.getRemainingRoomCount() > 4 * roomsPerChunk)
            growInChunks();
        growUntilRemaining(-1);
        const AttemptResult result = checkTargets();
        if (result)
            return result;
        const AttemptFailure& failure = result.error();
        // If a required socket on the main path has failed twice, regrowing other branches will not help.
        const bool isUnrecoverable = failure.cause == FailureCause::RequiredSocket && failure.room < firstGrownRoom_ &&
                                     retryCount_ > (state_.allowsReservationOverlap ? 3 : 0);
        if (isUnrecoverable || state_.remainingSteps <= 0 || retryCount_ == maxRetryCount ||
            (checkpoints_.empty() && retryCount_ > 1))
            return result;
        // On the first retry, the ports that were skipped after a few samples may suffice, so do not roll back.
        if (!checkpoints_.empty() && (retryCount_ > 0 || failure.cause != FailureCause::NoOpenPorts)) {
            const int undoCount = (1 << retryCount_) + state_.random.nextIndex(std::size_t{2} << retryCount_);
            const std::size_t retainedCount = std::max<std::ptrdiff_t>(0, std::ssize(checkpoints_) - undoCount);
            state_.rollBack(checkpoints_[retainedCount]);
            checkpoints_.resize(retainedCount);
        }
    }
}

} // namespace warren
