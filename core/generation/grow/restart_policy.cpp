#include "core/generation/grow/restart_policy.h"

#include "core/model/recipe.h"
#include "core/model/room.h"

#include <algorithm>
#include <cmath>

namespace warren {
namespace {

/// Requires `exponent` < 1. Unlike std::pow, std::sqrt rounds identically on every platform.
double computeFractionalPower(double base, double exponent) {
    double result = 1;
    for (int bit = 0; bit < 12; ++bit) {
        base = std::sqrt(base);
        exponent *= 2;
        if (exponent >= 1) {
            result *= base;
            exponent -= 1;
        }
    }
    return result;
}

} // namespace

RestartPolicy::RestartPolicy(const GrowRules& rules, int roomCount) : rules_(rules), roomCount_(roomCount) {
    const auto isSimple = [](const auto& entry) { return entry.exitCounts[0] > 0 && entry.loopOnlyPortCount == 0; };
    hasPrefabWithoutLoopOnlyPorts_ = std::ranges::any_of(rules.entryInfos, isSimple);
    const Recipe& recipe = rules.recipe;
    const GrowSettings& grow = recipe.grow;
    int deadEndCount = 0;
    for (const int prefab : rules.requiredPrefabs) {
        const Room& room = rules.roomRules.getPrefab(prefab);
        if (!rules.prefabs[prefab].hasEntryAndExit || room.mainPathWeight == 0)
            deadEndCount += room.limit.min - (room.hasTag(recipe.start) || room.hasTag(recipe.goal) ? 1 : 0);
    }
    const int lockCount = static_cast<int>(recipe.locks.size());
    const int sideRoomCount =
        rules.isPathOnly() ? 0 : std::max({deadEndCount, grow.branchCount.min, std::min(lockCount, roomCount / 4)});
    offPathRoomCount_ = std::min(roomCount, sideRoomCount + 4 * grow.minLoopCount);
    sparePortCount_ = sideRoomCount + sideRoomCount / 2 + 2 * grow.minLoopCount;

    allowedLength_.max = std::min(roomCount - grow.branchCount.min, grow.mainPathLength.max);
    allowedLength_.min =
        std::min(allowedLength_.max, rules.isPathOnly() ? roomCount : rules.getMinPathLength(roomCount));

    // Ranges from `roomCount` at branching 0 to just over its square root, a dense maze's width, at branching 1.
    double length = roomCount / computeFractionalPower(roomCount, grow.branching / 2) * (1 + 0.2 * grow.branching);
    const int maxRuleCount = std::max(
        {grow.branchCount.min, static_cast<int>(grow.segmentConstraints.size()), recipe.placement.floorCount.min - 1});
    length = std::max({length, 3.0 * lockCount + 1, 2.0 * maxRuleCount});
    if (grow.maxBranchDepth)
        length = std::max(length, roomCount / (1 + 0.7 * *grow.maxBranchDepth));
    length = std::min<double>(length, roomCount - offPathRoomCount_);
    const double deviation = length * std::min(0.1, grow.branching);
    const auto clampLength = [this](double value) {
        return std::clamp(static_cast<int>(std::floor(value + 0.5)), allowedLength_.min, allowedLength_.max);
    };
    preferredLength_ = {clampLength(length - deviation),
                        clampLength(std::min<double>(length + deviation, roomCount - offPathRoomCount_))};
    if (grow.mainPathLength.max != unlimited && grow.mainPathLength.min > 0)
        preferredLength_ = {allowedLength_.min, clampLength(roomCount - offPathRoomCount_)};
}

AttemptParameters RestartPolicy::makeInitialParameters(Random& random) const {
    return {0, random.nextInt(preferredLength_.min, preferredLength_.max), sparePortCount_};
}

void RestartPolicy::configureAttempt(int attempt, GrowState& state) const {
    state.allowsReservationOverlap = rules_.hasRequiredPorts && (attempt % 3 == 2) == hasPrefabWithoutLoopOnlyPorts_;
    state.avoidsLoopOnlyPorts = rules_.hasRequiredPorts && hasPrefabWithoutLoopOnlyPorts_ && attempt % 8 != 0;
    if (attempt % 16 == 0)
        state.excludedPrefabs.clear();
}

void RestartPolicy::excludeFailingPrefab(const AttemptFailure& failure, GrowState& state) {
    const PartialLayout& layout = state.layout;
    std::vector<int>& excluded = state.excludedPrefabs;
    if (failure.cause == FailureCause::RequiredSocket || failure.cause == FailureCause::Softlock)
        excluded.push_back(layout.getRoom(failure.room).prefab);
    else if (!excluded.empty() && state.random.nextBool(0.5))
        excluded.erase(excluded.begin() + state.random.nextIndex(excluded.size()));
    else if (layout.getRoomCount() > 0 &&
             (failure.cause == FailureCause::PathBlocked || failure.cause == FailureCause::NoOpenPorts ||
              failure.cause == FailureCause::Loops))
        // Sampling the placed rooms favours high-weight prefabs, which are the likeliest cause.
        excluded.push_back(layout.getRoom(state.random.nextIndex(layout.getRoomCount())).prefab);
}

AttemptParameters RestartPolicy::adaptParameters(AttemptParameters parameters, const AttemptFailure& failure,
                                                 GrowState& state) const {
    Random& random = state.random;
    const int attempt = parameters.attempt + 1;
    int& length = parameters.pathLength;
    const auto shortenPath = [&] {
        length -= random.nextIndex(2 + static_cast<std::size_t>(length) * std::min(attempt % 24, 8) / 24);
    };
    // If every socket must connect to another, a long path leaves its ends too far apart.
    switch (!hasPrefabWithoutLoopOnlyPorts_ && failure.cause == FailureCause::NoOpenPorts ? FailureCause::PathBlocked
                                                                                          : failure.cause) {
    case FailureCause::RequiredSocket:
        if (random.nextBool(0.25)) {
            length += 1 + length / 8;
            break;
        }
        [[fallthrough]];
    case FailureCause::PathBlocked:
    case FailureCause::MinimumCount:
        shortenPath();
        parameters.sparePortCount +=
            failure.cause == FailureCause::MinimumCount ? 1 + parameters.sparePortCount / 4 : 0;
        break;
    case FailureCause::NoOpenPorts:
        length += 1 + random.nextInt(state.getRemainingRoomCount() / 4,
                                     state.getRemainingRoomCount() * std::min(attempt, 4) / 4);
        parameters.sparePortCount += 1 + state.getRemainingRoomCount() / 4;
        ++parameters.minOpenPorts;
        break;
    case FailureCause::Loops:
        shortenPath();
        parameters.sparePortCount += 2 + parameters.sparePortCount / 4;
        break;
    case FailureCause::Branches:
        ++length;
        parameters.sparePortCount += 2 + parameters.sparePortCount / 4;
        break;
    case FailureCause::Floors:
    case FailureCause::Locks:
        length += 1 + length / 8;
        break;
    default:
        length += random.nextInt(-1 - length / 8, 1 + length / 8);
    }
    // Adaptation can oscillate around an infeasible length, so reset the parameters periodically.
    if (attempt % 24 == 0) {
        parameters = makeInitialParameters(random);
        if (attempt % 48 == 0)
            length = random.nextInt(allowedLength_.min, allowedLength_.max);
    }
    length = std::clamp(length, allowedLength_.min, allowedLength_.max);
    parameters.sparePortCount = std::min(parameters.sparePortCount, roomCount_);
    parameters.attempt = attempt;
    // Exclusion distorts the prefab weights, so use it only after other adaptations have failed.
    if (hasPrefabWithoutLoopOnlyPorts_ && attempt > (failure.cause == FailureCause::RequiredSocket ? 1 : 6))
        excludeFailingPrefab(failure, state);
    configureAttempt(attempt, state);
    return parameters;
}

} // namespace warren
