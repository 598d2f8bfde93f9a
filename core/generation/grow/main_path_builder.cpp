#include "core/generation/grow/main_path_builder.h"

#include "core/model/recipe.h"

#include <algorithm>
#include <bit>
#include <functional>

namespace warren {

MainPathBuilder::MainPathBuilder(GrowState& state, RoomPicker& picker)
    : state_(state), picker_(picker), rules_(state.rules),
      startPrefabs_(rules_.roomRules.findPrefabsWithTag(rules_.recipe.start)),
      goalPrefabs_(rules_.roomRules.findPrefabsWithTag(rules_.recipe.goal)) {
    for (const PathSegmentConstraint& segment : rules_.recipe.grow.segmentConstraints)
        segmentPrefabs_.push_back(rules_.roomRules.findPrefabsWithTag(segment.tag));
    // A prefab with neither a weight nor a minimum count cannot be the start.
    std::ranges::copy_if(startPrefabs_, std::back_inserter(weightedStartPrefabs_), [this](int prefab) {
        return rules_.prefabs[prefab].weights[0] > 0 || rules_.roomRules.prefabs[prefab].limit.min > 0;
    });
}

PlacementConstraints MainPathBuilder::makeConstraints(int pathIndex, int direction) const {
    const int lastIndex = parameters_.pathLength - 1;
    PlacementConstraints constraints{
        direction > 0 ? TravelDirection::Forward : TravelDirection::Backward,
        pathIndex == (direction > 0 ? lastIndex : 0) ? ExitRequirement::PathEnd : ExitRequirement::AnyExit, true};
    constraints.depth = rules_.hasDepthCurves && lastIndex > 0 ? static_cast<double>(pathIndex) / lastIndex : 0;
    for (std::size_t index = 0; index < segmentPrefabs_.size(); ++index) {
        const PathSegmentConstraint& segment = rules_.recipe.grow.segmentConstraints[index];
        if (segment.rule == PathSegmentRule::Forbidden &&
            getSegmentIndexes(segment, parameters_.pathLength).contains(pathIndex))
            constraints.excludedTagMask |= 1U << index;
    }
    return constraints;
}

bool MainPathBuilder::reservePrefabAtIndex(int pathIndex, const std::vector<int>& prefabs,
                                           std::uint32_t requiredTagMask) {
    const int lastIndex = parameters_.pathLength - 1;
    candidates_.clear();
    for (const int prefab : prefabs)
        if ((rules_.prefabs[prefab].segmentTagMask & requiredTagMask) == requiredTagMask &&
            (pathIndex != 0 || std::ranges::binary_search(startPrefabs_, prefab)) &&
            (pathIndex != lastIndex || std::ranges::binary_search(goalPrefabs_, prefab)) &&
            (pathIndex == 0 || pathIndex == lastIndex || rules_.prefabs[prefab].hasEntryAndExit))
            candidates_.push_back(prefab);
    const int prefab = picker_.samplePrefab(candidates_, makeConstraints(pathIndex, 1));
    if (prefab < 0)
        return false;
    state_.adjustPrefabReservation(prefab, 1);
    reservations_.push_back({pathIndex, prefab});
    return true;
}

AttemptResult MainPathBuilder::reservePrefabs(Range pinnedRange) {
    const int lastIndex = parameters_.pathLength - 1;
    const auto isFree = [&](int pathIndex) {
        return !pinnedRange.contains(pathIndex) &&
               !std::ranges::contains(reservations_, pathIndex, &PathReservation::pathIndex);
    };
    const auto reserveEndpoints = [&]() -> AttemptResult {
        if (!rules_.recipe.goal.empty() && isFree(lastIndex) && !reservePrefabAtIndex(lastIndex, goalPrefabs_, 0))
            return makeAttemptFailure(FailureCause::StartOrGoal, goalPrefabs_.front());
        if (!rules_.recipe.start.empty() && isFree(0) && !reservePrefabAtIndex(0, startPrefabs_, 0))
            return makeAttemptFailure(FailureCause::StartOrGoal, startPrefabs_.front());
        return {};
    };
    reservations_.clear();
    // Endpoints and segments may compete for one prefab, so attempts alternate which reserves first.
    if (const AttemptResult result = parameters_.attempt % 2 == 0 ? reserveEndpoints() : AttemptResult{}; !result)
        return result;
    for (int index = 0; index < std::ssize(segmentPrefabs_); ++index) {
        const PathSegmentConstraint& segment = rules_.recipe.grow.segmentConstraints[index];
        const Range indexes = getSegmentIndexes(segment, parameters_.pathLength);
        const auto satisfiesSegment = [&](const PathReservation& reservation) {
            return indexes.contains(reservation.pathIndex) &&
                   (rules_.prefabs[reservation.prefab].segmentTagMask >> index & 1U) != 0;
        };
        bool isSatisfied =
            segment.rule == PathSegmentRule::Forbidden || std::ranges::any_of(reservations_, satisfiesSegment);
        // A pinned room may already satisfy the segment; the finished layout is checked for that.
        const bool overlapsPins =
            pinnedRange.min <= pinnedRange.max && pinnedRange.min <= indexes.max && indexes.min <= pinnedRange.max;
        for (int sample = 0; sample < 8 && !isSatisfied && (!overlapsPins || parameters_.attempt % 4 > 1); ++sample) {
            const int pathIndex = state_.random.nextInt(indexes.min, indexes.max);
            isSatisfied = isFree(pathIndex) && reservePrefabAtIndex(pathIndex, segmentPrefabs_[index], 1U << index);
        }
        if (!isSatisfied && !overlapsPins)
            return makeAttemptFailure(FailureCause::PathSegment, index);
    }
    return reserveEndpoints();
}

const MainPathBuilder::PathReservation* MainPathBuilder::findNextReservation(int pathIndex, int direction) const {
    const PathReservation* next = nullptr;
    for (const PathReservation& reservation : reservations_)
        if ((reservation.pathIndex - pathIndex) * direction >= 0 &&
            (!next || (reservation.pathIndex - next->pathIndex) * direction < 0))
            next = &reservation;
    return next;
}

AttemptResult MainPathBuilder::placeStart() {
    PlacementConstraints constraints = makeConstraints(0, 1);
    constraints.remainingPathLength = parameters_.pathLength - 1;
    const PathReservation* reservation = findNextReservation(0, 1);
    const bool isReserved = reservation && reservation->pathIndex == 0;
    if (isReserved)
        state_.adjustPrefabReservation(reservation->prefab, -1);
    int prefab = -1;
    for (int sample = 0; sample < 16; ++sample) {
        const bool useRequiredPrefab = state_.getRemainingRequiredCount() > 0 && sample % 2 == 1;
        prefab = isReserved          ? reservation->prefab
                 : useRequiredPrefab ? state_.sampleRequiredPrefab()
                                     : picker_.samplePrefab(weightedStartPrefabs_, constraints);
        if (prefab < 0)
            break;
        const CompiledPrefabSet::PrefabRanges& ranges = rules_.prefabSet.prefabs[prefab];
        // A single room keeps its authored orientation, if the rules allow it.
        const int lastOrientation =
            state_.getRemainingRoomCount() == 1 && sample == 0 ? ranges.firstOrientation : ranges.endOrientation - 1;
        if (state_.placeFirstRoom(state_.random.nextInt(ranges.firstOrientation, lastOrientation), constraints))
            return {};
    }
    return makeAttemptFailure(FailureCause::StartOrGoal, prefab);
}

AttemptResult MainPathBuilder::buildPath(const AttemptParameters& parameters) {
    parameters_ = parameters;
    return reservePrefabs({0, -1}).and_then([this] { return placeStart(); }).and_then([this] {
        const AttemptResult result = buildSection(0, 1, 1, 0);
        state_.goal = state_.layout.getRoomCount() - 1;
        return result;
    });
}

AttemptResult MainPathBuilder::buildAroundPins(const AttemptParameters& parameters, Range pinnedRange, int firstRoom,
                                               int lastRoom) {
    parameters_ = parameters;
    if (const AttemptResult result = reservePrefabs(pinnedRange); !result)
        return result;
    const int laterRoomCount = parameters.pathLength - 1 - pinnedRange.max;
    if (const AttemptResult result = buildSection(firstRoom, pinnedRange.min - 1, -1, laterRoomCount); !result)
        return result;
    state_.start = pinnedRange.min > 0 ? state_.layout.getRoomCount() - 1 : firstRoom;
    const AttemptResult result = buildSection(lastRoom, pinnedRange.max + 1, 1, 0);
    state_.goal = laterRoomCount > 0 ? state_.layout.getRoomCount() - 1 : lastRoom;
    return result;
}

AttemptResult MainPathBuilder::buildSection(int parentRoom, int pathIndex, int direction, int laterRoomCount) {
    const int length = direction > 0 ? parameters_.pathLength - pathIndex : pathIndex + 1;
    const int maxFailures = 32 + length / 2;
    const auto countSparePorts = [this](int room) {
        return std::max(0, rules_.entryInfos[state_.topology[room].entryPort].exitCounts[0] - 1);
    };
    checkpoints_.clear();
    sparePortCount_ = 0;
    ascends_ = rules_.recipe.placement.floorCount.min > 1 && state_.random.nextBool(0.5);
    for (int placedCount = 0, maxPlacedCount = 0, failureCount = 0; placedCount < length;) {
        const int tipRoom = placedCount == 0 ? parentRoom : state_.layout.getRoomCount() - 1;
        const int currentIndex = pathIndex + placedCount * direction;
        checkpoints_.push_back(state_.getCheckpoint());
        if (extendPath(tipRoom, currentIndex, direction, laterRoomCount)) {
            sparePortCount_ += countSparePorts(state_.layout.getRoomCount() - 1);
            if (++placedCount > maxPlacedCount) {
                maxPlacedCount = placedCount;
                failureCount = 0;
            }
            continue;
        }
        if (++failureCount > maxFailures || state_.remainingSteps <= 0 || (placedCount == 0 && maxPlacedCount == 0)) {
            const int blockedIndex = pathIndex + maxPlacedCount * direction;
            const PathReservation* next = findNextReservation(blockedIndex, direction);
            if (next && (next->pathIndex == blockedIndex || maxPlacedCount == 0))
                return makeAttemptFailure(FailureCause::ReservedPrefab, next->prefab, tipRoom);
            return makeAttemptFailure(FailureCause::PathBlocked, -1, tipRoom);
        }
        // The backtrack distance grows at every 4th consecutive failure, more at every 8th, and so on. This escapes an
        // enclosed area of any size, unlike exhaustive search, and costs little in open space.
        const int maxBacktrack = 3 << (2 * std::countr_zero(static_cast<unsigned>(failureCount)) / 3);
        const int retainedCount = std::max(0, placedCount - 1 - state_.random.nextIndex(maxBacktrack));
        for (int room = checkpoints_[retainedCount].roomCount; room < state_.layout.getRoomCount(); ++room)
            sparePortCount_ -= countSparePorts(room);
        state_.rollBack(checkpoints_[retainedCount]);
        for (const PathReservation& reservation : reservations_)
            if (const int offset = (reservation.pathIndex - pathIndex) * direction;
                offset >= retainedCount && offset < placedCount)
                state_.adjustPrefabReservation(reservation.prefab, 1);
        checkpoints_.resize(placedCount = retainedCount);
    }
    return {};
}

bool MainPathBuilder::attachAtAnyExit(int prefab, const PlacementConstraints& constraints) {
    return std::ranges::any_of(exits_, [&](PortRef exit) { return picker_.attachPrefab(exit, prefab, constraints); });
}

ExitRequirement MainPathBuilder::chooseExitRequirement(int remainingPathLength) {
    const int missingFloors = state_.layout.countMissingFloors();
    if (missingFloors > 0 && state_.random.nextIndex(remainingPathLength) < 2 * missingFloors + parameters_.attempt)
        return ascends_ ? ExitRequirement::Ascent : ExitRequirement::Descent;
    const int missingPorts = parameters_.sparePortCount - sparePortCount_;
    return missingPorts > 0 && state_.random.nextIndex(remainingPathLength) < missingPorts ? ExitRequirement::Fork
                                                                                           : ExitRequirement::AnyExit;
}

bool MainPathBuilder::attachPreferredRoom(PlacementConstraints constraints) {
    const int requiredCount = state_.getRemainingRequiredCount();
    if (requiredCount > 0 &&
        state_.random.nextIndex(state_.getRemainingRoomCount()) < requiredCount + requiredCount / 2) {
        const int prefab = state_.sampleRequiredPrefab();
        if (!picker_.isWeightZeroed(prefab, constraints) && attachAtAnyExit(prefab, constraints))
            return true;
    }
    if (constraints.exitRequirement != ExitRequirement::AnyExit)
        return false;
    constraints.exitRequirement = chooseExitRequirement(constraints.remainingPathLength);
    return constraints.exitRequirement != ExitRequirement::AnyExit &&
           std::ranges::any_of(exits_, [&](PortRef exit) { return picker_.attachSampledRoom(exit, constraints, 2); });
}

/// An unconstrained long path encloses itself, so its distance from the start must grow with its length.
bool MainPathBuilder::isTooCloseToStart(int parentRoom) const {
    constexpr int unconstrainedLength = 500;
    constexpr int roomsPerUnitDistance = 12;
    const int placedCount = static_cast<int>(checkpoints_.size());
    if (placedCount <= unconstrainedLength || rules_.recipe.placement.maxSize)
        return false;
    const Int3 displacement =
        state_.layout.getRoom(parentRoom).position - state_.layout.getRoom(checkpoints_.front().roomCount).position;
    return getManhattanLength(displacement / rules_.prefabSet.medianSize) <
           (placedCount - unconstrainedLength) / roomsPerUnitDistance;
}

bool MainPathBuilder::extendPath(int parentRoom, int pathIndex, int direction, int laterRoomCount) {
    if (isTooCloseToStart(parentRoom))
        return false;
    PlacementConstraints constraints = makeConstraints(pathIndex, direction);
    constraints.remainingPathLength =
        laterRoomCount + (direction > 0 ? parameters_.pathLength - 1 - pathIndex : pathIndex);
    const PathReservation* next = findNextReservation(pathIndex, direction);
    const bool isReserved = next && next->pathIndex == pathIndex;
    const std::vector<int>* distances = next ? &picker_.getDistancesTo(next->prefab) : nullptr;
    if (const PathReservation* following = isReserved ? findNextReservation(pathIndex + direction, direction) : next) {
        constraints.targetDistances = &picker_.getDistancesTo(following->prefab);
        constraints.maxTargetDistance = (following->pathIndex - pathIndex) * direction;
    }

    exits_.clear();
    const OrientedPrefab& orientation = state_.layout.getOrientation(parentRoom);
    const int group = state_.getEntryGroup(parentRoom);
    for (int port = orientation.firstPort; port < orientation.getEndPort(); ++port) {
        const Port& exit = rules_.prefabSet.ports[port];
        if ((port != state_.topology[parentRoom].entryPort || exit.fitsMultipleDoors()) && exit.group == group &&
            canExit(exit, constraints.direction) &&
            (!distances || (*distances)[exit.kind] <= (next->pathIndex - pathIndex) * direction + 1))
            exits_.push_back({parentRoom, port});
    }
    state_.random.shuffle(exits_);
    // Prefer to continue the path through a required socket that accepts no branch.
    const auto rejectsBranch = [this](PortRef exit) {
        return rules_.prefabSet.ports[exit.port].required && !rules_.acceptsBranch(rules_.prefabSet.ports[exit.port]);
    };
    if (rules_.hasRequiredPorts && std::ranges::any_of(exits_, rejectsBranch))
        std::erase_if(exits_, std::not_fn(rejectsBranch));

    if (isReserved) {
        state_.adjustPrefabReservation(next->prefab, -1);
        if (attachAtAnyExit(next->prefab, constraints))
            return true;
        state_.adjustPrefabReservation(next->prefab, 1);
        return false;
    }
    return attachPreferredRoom(constraints) ||
           std::ranges::any_of(exits_, [&](PortRef exit) { return picker_.attachSampledRoom(exit, constraints, 3); }) ||
           std::ranges::any_of(exits_, [&](PortRef exit) { return picker_.attachAnyRoom(exit, constraints); }) ||
           (state_.getRemainingRequiredCount() > 0 && attachAtAnyExit(state_.sampleRequiredPrefab(), constraints));
}

} // namespace warren
