#pragma once

#include "core/base/weighted_choice.h"
#include "core/generation/prefabs/compiled_prefab_set.h"

#include <optional>
#include <unordered_map>

namespace warren {

/// The entry and exit ports by which a chain passes through one room.
struct PortTraversal {
    int entry = 0;
    int entryOffset = 0;
    int exit = 0;
    int exitOffset = 0;

    Int3 getDisplacement(const CompiledPrefabSet& prefabSet) const {
        return prefabSet.ports[exit].getCorner(exitOffset) - prefabSet.ports[entry].getCorner(entryOffset);
    }
};

/// The traversals that share one displacement and one exit port kind.
struct PortHop {
    Int3 displacement{0};
    int exitKind = 0;
    std::vector<PortTraversal> traversals;
    std::vector<double> traversalWeights;
};

/// The exit port of a chain of rooms, relative to the chain's start.
struct ChainEnd {
    Int3 displacement;
    int kind;
};

/// Lookup tables of the displacements that chains of rooms can reach, ignoring collisions, to test whether a loop can
/// close. Each port kind's table is built lazily, for chains as long as a fixed work limit allows.
class ChainReachabilityTable {
public:
    /// Chains use the prefabs with a positive weight, through two-way ports of the same group.
    ChainReachabilityTable(const CompiledPrefabSet& prefabSet, std::vector<double> weights, int maxChainLength);

    /// `kind` is that of the exit port of the room that is already placed.
    const std::vector<PortHop>& getHops(int kind);
    /// Returns the hop with exactly this `displacement` and `endKind`, or null.
    const PortHop* findHop(int kind, Int3 displacement, int endKind);
    /// Samples by prefab weight; null if `kind` has no traversal.
    const PortTraversal* sampleTraversal(int kind, Random& random);
    /// Returns the maximum chain length, in rooms, that the table covers.
    int getMaxCoveredLength(int kind) { return getTable(kind).maxCoveredLength; }
    /// Bit n is set if a chain of n rooms leads from a port of `kind` to a port of `endKind` at `displacement`.
    std::uint32_t getLengthMask(int kind, Int3 displacement, int endKind);
    /// Returns the maximum displacement of one hop along each axis.
    Int3 getMaxHopSize() const { return maxHopSize_; }

private:
    struct HopSet {
        std::vector<PortHop> hops;
        std::unordered_map<std::uint64_t, std::size_t> indexByHash;
        WeightedChoice sampler;
    };
    struct Slot {
        std::uint32_t hashTag = 0;
        std::uint32_t lengthMask = 0;
    };
    struct Table {
        int maxCoveredLength = -1;
        std::vector<Slot> slots;
        Slot& findSlot(Int3 displacement, int kind);
    };

    Table& getTable(int kind) { return tables_[kind].maxCoveredLength >= 0 ? tables_[kind] : buildTable(kind); }
    Table& buildTable(int kind);

    const CompiledPrefabSet& prefabSet_;
    std::vector<double> weights_;
    int maxChainLength_;
    Int3 maxHopSize_{0};
    /// By port kind; built on first use.
    std::vector<std::optional<HopSet>> hopSets_;
    std::vector<Table> tables_;
};

} // namespace warren
