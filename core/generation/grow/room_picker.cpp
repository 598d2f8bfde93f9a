#include "core/generation/grow/room_picker.h"

#include "core/model/room.h"

#include <algorithm>

namespace warren {

RoomPicker::RoomPicker(GrowState& state)
    : state_(state), rules_(state.rules), prefabSet_(state.prefabSet),
      tableIndexes_(prefabSet_.getKindCount() * std::size_t{tablesPerKind}, -1), distanceCache_(rules_.prefabs.size()) {
    const auto isLimited = [](const RoomRules::PrefabRules& prefab) { return prefab.limit.max != unlimited; };
    hasDynamicWeights_ = rules_.hasDepthCurves || std::ranges::any_of(rules_.roomRules.prefabs, isLimited);
}

const std::vector<int>& RoomPicker::getDistancesTo(int prefab) {
    if (distanceCache_[prefab].empty())
        distanceCache_[prefab] = rules_.computeDistancesTo(prefab);
    return distanceCache_[prefab];
}

EntryPortTable RoomPicker::buildTable(int kind, const PlacementConstraints& constraints) const {
    const auto getWeight = [&](int prefab) { return rules_.prefabs[prefab].weights[constraints.isOnPath ? 0 : 1]; };
    std::vector<int> entries;
    for (const int entry : prefabSet_.portsByKind[kind ^ 1])
        if (getWeight(prefabSet_.getPrefabIndex(entry)) > 0 && constraints.passesStaticChecks(rules_, entry))
            entries.push_back(entry);
    return {prefabSet_, std::move(entries), getWeight};
}

const EntryPortTable& RoomPicker::getTable(int kind, const PlacementConstraints& constraints) {
    const int variant = std::to_underlying(constraints.exitRequirement) * 3 + std::to_underlying(constraints.direction);
    int& index = tableIndexes_[kind * tablesPerKind + variant * 2 + (constraints.isOnPath ? 1 : 0)];
    if (index < 0) [[unlikely]] {
        index = static_cast<int>(tables_.size());
        tables_.push_back(buildTable(kind, constraints));
    }
    return tables_[index];
}

double RoomPicker::getBaseWeight(int prefab, const PlacementConstraints& constraints) const {
    const GrowRules::PrefabInfo& info = rules_.prefabs[prefab];
    const Curve& curve = rules_.roomRules.getPrefab(prefab).depthWeight;
    const double curveFactor = info.curvePeak > 0 ? evaluateCurve(curve, constraints.depth) / info.curvePeak : 1;
    return info.weights[constraints.isOnPath ? 0 : 1] * curveFactor;
}

double RoomPicker::getEffectiveWeight(int prefab, const PlacementConstraints& constraints) const {
    return state_.layout.isAtLimit(prefab) || state_.isExcluded(prefab) ? 0 : getBaseWeight(prefab, constraints);
}

bool RoomPicker::isWeightZeroed(int prefab, const PlacementConstraints& constraints) const {
    return rules_.roomRules.prefabs[prefab].weight > 0 && getBaseWeight(prefab, constraints) == 0;
}

void RoomPicker::computeWeights(const EntryPortTable& table, const PlacementConstraints& constraints) {
    state_.remainingSteps -= std::ssize(table.candidates) / 16;
    weights_.clear();
    for (const EntryPortTable::Candidate& candidate : table.candidates) {
        weights_.push_back(getEffectiveWeight(candidate.prefab, constraints));
        if (state_.layout.isAtLimit(candidate.prefab))
            state_.statistics.rejections.add(RejectionReason::CountLimit);
    }
}

int RoomPicker::sampleEntryPort(const EntryPortTable& table, const PlacementConstraints& constraints) {
    Random& random = state_.random;
    // Rejection sampling: the table stores maximum weights, which limits and depth curves can reduce.
    for (int sample = 0; sample < 3; ++sample) {
        const int entry = table.entries[table.sampler.sampleIndex(random.nextBits())];
        if (!hasDynamicWeights_ && state_.excludedPrefabs.empty())
            return entry;
        const int prefab = prefabSet_.getPrefabIndex(entry);
        if (random.nextDouble() * rules_.prefabs[prefab].weights[constraints.isOnPath ? 0 : 1] <
            getEffectiveWeight(prefab, constraints))
            return entry;
    }
    computeWeights(table, constraints);
    const int candidateIndex = sampleWeightedIndex(weights_, random);
    return candidateIndex < 0 ? -1
                              : table.entries[random.nextInt(table.candidates[candidateIndex].firstEntry,
                                                             table.candidates[candidateIndex].endEntry - 1)];
}

bool RoomPicker::attachEntryPort(PortRef portRef, int entry, const PlacementConstraints& constraints) {
    if (state_.avoidsLoopOnlyPorts && !allowsLoopOnlyPorts_ &&
        rules_.entryInfos[entry].loopOnlyPortCount >
            (constraints.remainingPathLength > 0 && rules_.entryInfos[entry].pathCanUseLoopOnlyPort ? 1 : 0)) {
        --state_.remainingSteps;
        return false;
    }
    const auto sampleOffset = [this](int port) {
        return prefabSet_.ports[port].maxSlide == 0 ? 0 : state_.random.nextInt(0, prefabSet_.ports[port].maxSlide);
    };
    const int offset = sampleOffset(portRef.port);
    return state_.attachRoom({portRef.room, portRef.port, offset}, entry, sampleOffset(entry), constraints);
}

bool RoomPicker::attachSampledRoom(PortRef portRef, const PlacementConstraints& constraints, int sampleCount) {
    const EntryPortTable& table = getTable(prefabSet_.ports[portRef.port].kind, constraints);
    for (int sample = 0; sample < sampleCount && !table.entries.empty(); ++sample) {
        const int entry = sampleEntryPort(table, constraints);
        if (entry >= 0 && attachEntryPort(portRef, entry, constraints))
            return true;
    }
    return false;
}

bool RoomPicker::attachAnyEntryPort(PortRef portRef, std::span<const int> entries,
                                    const PlacementConstraints& constraints) {
    const std::size_t startIndex = state_.random.nextIndex(entries.size());
    const bool hasFewEntries = entries.size() < 4 && !entries.empty();
    const int passCount =
        hasFewEntries && prefabSet_.ports[portRef.port].maxSlide + prefabSet_.ports[entries[0]].maxSlide > 0 ? 4 : 1;
    for (std::size_t step = 0; step < entries.size() * passCount; ++step)
        if (attachEntryPort(portRef, entries[(startIndex + step) % entries.size()], constraints))
            return true;
    return false;
}

bool RoomPicker::attachAnyRoom(PortRef portRef, const PlacementConstraints& constraints) {
    --state_.remainingSteps;
    if (prefabSet_.ports[portRef.port].maxSlide == 0 && state_.layout.findFacingRoom({portRef.room, portRef.port}) >= 0)
        return false;
    const EntryPortTable& table = getTable(prefabSet_.ports[portRef.port].kind, constraints);
    computeWeights(table, constraints);
    for (int sampledIndex = 0;
         state_.remainingSteps > 0 && (sampledIndex = sampleWeightedIndex(weights_, state_.random)) >= 0;
         weights_[sampledIndex] = 0) {
        const auto [prefab, first, end] = table.candidates[sampledIndex];
        state_.remainingSteps -= std::ssize(weights_) / 32;
        if (attachAnyEntryPort(portRef, std::span(table.entries).subspan(first, end - first), constraints))
            return true;
    }
    return false;
}

bool RoomPicker::attachPrefab(PortRef portRef, int prefab, const PlacementConstraints& constraints) {
    --state_.remainingSteps;
    entryPorts_.clear();
    for (int entry = prefabSet_.prefabs[prefab].firstPort; entry < prefabSet_.prefabs[prefab].endPort; ++entry)
        if (prefabSet_.ports[entry].matchesKind(prefabSet_.ports[portRef.port]) &&
            constraints.passesStaticChecks(rules_, entry))
            entryPorts_.push_back(entry);
    if (attachAnyEntryPort(portRef, entryPorts_, constraints))
        return true;
    allowsLoopOnlyPorts_ = state_.avoidsLoopOnlyPorts && state_.random.nextBool(0.2);
    const bool attached = allowsLoopOnlyPorts_ && attachAnyEntryPort(portRef, entryPorts_, constraints);
    allowsLoopOnlyPorts_ = false;
    return attached;
}

int RoomPicker::samplePrefab(std::span<const int> prefabs, const PlacementConstraints& constraints) {
    for (const bool isUniform : {false, true}) {
        weights_.clear();
        for (const int prefab : prefabs) {
            const bool isExcluded = (rules_.prefabs[prefab].segmentTagMask & constraints.excludedTagMask) != 0;
            const bool isAtLimit = state_.layout.isAtLimit(prefab);
            weights_.push_back(isExcluded || isAtLimit ? 0 : isUniform ? 1 : getEffectiveWeight(prefab, constraints));
        }
        if (const int sampledIndex = sampleWeightedIndex(weights_, state_.random); sampledIndex >= 0)
            return prefabs[sampledIndex];
    }
    return -1;
}

} // namespace warren
