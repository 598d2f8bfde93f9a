#include "core/generation/prefabs/chain_router.h"

#include "core/base/weighted_choice.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace warren {

int ChainRouter::findMinChainLength(int kind, Int3 corner, PortRef to, Range length) {
    const Port& targetPort = prefabSet_.ports[to.port];
    std::uint32_t lengthMask = 0;
    for (int offset = 0; offset <= targetPort.maxSlide; offset += targetPort.maxSlide / 8 + 1, ++lookupCount_)
        lengthMask |= reachability_.getLengthMask(kind, layout_.getCorner({to.room, to.port, offset}) - corner,
                                                  targetPort.kind ^ 1);
    const int minLength = std::clamp(length.min, 0, 31);
    const int shortest = minLength + std::countr_zero(lengthMask >> minLength);
    return shortest < 32 && shortest <= length.max ? shortest : -1;
}

bool ChainRouter::findRoute(ChainBuilder& builder, Random& random, const DoorEnd& from, PortRef to, Range length,
                            int maxAttempts) {
    builder_ = &builder;
    random_ = &random;
    target_ = to;
    lengthRange_ = length;
    remainingAttempts_ = maxAttempts;
    candidates_.clear();
    return extendChain(from, 0);
}

void ChainRouter::rankHops(const DoorEnd& from, int placedCount) {
    const Range remaining{lengthRange_.min - placedCount - 1, lengthRange_.max - placedCount - 1};
    const Port& targetPort = prefabSet_.ports[target_.port];
    const Int3 corner = layout_.getCorner(from);
    const Int3 targetCorner = layout_.getCorner({target_.room, target_.port, targetPort.maxSlide / 2});
    const Int3 hopSize = glm::max(reachability_.getMaxHopSize(), 1);
    const Real3 maxReach = Real3(reachability_.getMaxHopSize()) * static_cast<double>(remaining.max);
    // Aim at a point in front of the target port, so that the chain arrives facing it.
    const Int3 approachPoint = targetCorner + getNormal(targetPort.face) * (hopSize / 2);
    for (const PortHop& hop : reachability_.getHops(prefabSet_.ports[from.port].kind)) {
        const Int3 nextCorner = corner + hop.displacement;
        const Int3 gap = glm::abs(targetCorner - nextCorner) - targetPort.maxSlide;
        if (glm::any(glm::greaterThan(Real3(gap), maxReach)))
            continue;
        if (const int chainLength = findMinChainLength(hop.exitKind, nextCorner, target_, remaining);
            chainLength >= 0) {
            candidates_.push_back({chainLength + 1.5 * random_->nextDouble(), &hop});
        } else if (remaining.max > reachability_.getMaxCoveredLength(hop.exitKind)) {
            const Real3 distance = Real3(glm::abs(approachPoint - nextCorner)) / Real3(hopSize);
            candidates_.push_back({100 + distance.x + distance.y + distance.z + 0.6 * random_->nextDouble(), &hop});
        }
    }
}

bool ChainRouter::extendChain(const DoorEnd& from, int placedCount) {
    DoorEnd ends[2];
    if (placedCount >= lengthRange_.min && from.room != target_.room &&
        layout_.findDoorEnds({from.room, from.port}, target_, random_->nextBits(), ends))
        return builder_->closeChain(ends[0], ends[1], placedCount);
    if (placedCount >= lengthRange_.max || layout_.findFacingRoom(from) >= 0)
        return false;

    // Kept small so that the search backtracks from a bad early hop before `maxAttempts` is exhausted.
    constexpr int maxHopsPerRoom = 3;
    const std::ptrdiff_t firstCandidate = std::ssize(candidates_);
    rankHops(from, placedCount);
    for (int triedCount = 0;
         triedCount < maxHopsPerRoom && std::ssize(candidates_) > firstCandidate && remainingAttempts_-- > 0;) {
        const auto best =
            std::ranges::min_element(candidates_.begin() + firstCandidate, candidates_.end(), {}, &HopCandidate::cost);
        const PortHop& hop = *std::exchange(*best, candidates_.back()).hop;
        candidates_.pop_back();

        // Sample by weight. If that traversal is rejected, try one other traversal of the same hop.
        const PortTraversal* traversal = &hop.traversals[sampleWeightedIndex(hop.traversalWeights, *random_)];
        lookupCount_ += lookupsPerStep;
        if (!builder_->pushRoom(from, *traversal)) {
            const PortTraversal* alternative = &hop.traversals[random_->nextIndex(hop.traversals.size())];
            if (alternative == std::exchange(traversal, alternative) || !builder_->pushRoom(from, *alternative))
                continue;
        }
        if (extendChain({layout_.getRoomCount() - 1, traversal->exit, traversal->exitOffset}, placedCount + 1))
            return true;
        builder_->popRoom();
        ++triedCount;
    }
    candidates_.resize(firstCandidate);
    return false;
}

} // namespace warren
