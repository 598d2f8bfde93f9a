#pragma once

#include "core/generation/grow/grow_state.h"
#include "core/generation/prefabs/entry_port_table.h"

namespace warren {

/// Selects and attaches a room at a port. The `attach` functions return whether they succeeded.
class RoomPicker {
public:
    explicit RoomPicker(GrowState& state);

    /// Tries up to `sampleCount` weighted samples.
    bool attachSampledRoom(PortRef portRef, const PlacementConstraints& constraints, int sampleCount);
    /// Tries every candidate, in a weighted random order.
    bool attachAnyRoom(PortRef portRef, const PlacementConstraints& constraints);
    /// Tries every entry port of `prefab`, regardless of its weight.
    bool attachPrefab(PortRef portRef, int prefab, const PlacementConstraints& constraints);

    /// Samples `prefabs` by weight, or uniformly if all weights are 0. Returns -1 if all are at their limits.
    int samplePrefab(std::span<const int> prefabs, const PlacementConstraints& constraints);
    /// Whether the depth curve or the path or branch weight reduces a positive prefab weight to 0 here.
    bool isWeightZeroed(int prefab, const PlacementConstraints& constraints) const;
    /// Caches GrowRules::computeDistancesTo.
    const std::vector<int>& getDistancesTo(int prefab);

private:
    static constexpr int tablesPerKind = 3 * 2 * std::to_underlying(ExitRequirement::Count);

    double getBaseWeight(int prefab, const PlacementConstraints& constraints) const;
    /// The base weight, or 0 if the prefab is at its limit or excluded.
    double getEffectiveWeight(int prefab, const PlacementConstraints& constraints) const;
    const EntryPortTable& getTable(int kind, const PlacementConstraints& constraints);
    EntryPortTable buildTable(int kind, const PlacementConstraints& constraints) const;
    int sampleEntryPort(const EntryPortTable& table, const PlacementConstraints& constraints);
    void computeWeights(const EntryPortTable& table, const PlacementConstraints& constraints);
    bool attachEntryPort(PortRef portRef, int entry, const PlacementConstraints& constraints);
    bool attachAnyEntryPort(PortRef portRef, std::span<const int> entries, const PlacementConstraints& constraints);

    GrowState& state_;
    const GrowRules& rules_;
    const CompiledPrefabSet& prefabSet_;
    bool hasDynamicWeights_ = false;
    bool allowsLoopOnlyPorts_ = false;
    std::vector<int> tableIndexes_;
    std::vector<EntryPortTable> tables_;
    std::vector<double> weights_;
    std::vector<int> entryPorts_;
    std::vector<std::vector<int>> distanceCache_;
};

} // namespace warren
