#pragma once

#include "core/generation/prefabs/chain_reachability_table.h"
#include "core/generation/prefabs/room_rules.h"

#include <optional>

namespace warren {

class Random;

/// The division of an endless level into equal regions. A gateway room connects each pair of neighbours. All regions
/// have the same four gateways, so each can be generated independently.
struct RegionGrid {
    struct Gateway {
        /// The ports that face the negative and positive directions of its axis.
        int negativePort = 0;
        int positivePort = 0;
        /// On the minimum border of region (0, 0).
        Int3 position{0};
    };

    /// x and z, or x and y for a side view.
    int axes[2]{0, 2};
    Gateway gateways[2];
    /// The distance between region origins along each of `axes`, in cells.
    Int2 period{0};
    /// The cells of region (0, 0), excluding the border strips that contain the gateways.
    Aabb3i interior;

    Int3 getOrigin(Int2 region) const;
    Int2 findRegion(Real3 position) const;
};

/// Samples region grids whose gateways the prefabs may be able to connect.
class RegionGridSampler {
public:
    /// Throws JobError if no prefab can be a gateway, or none turns a corner.
    RegionGridSampler(const RoomRules& rules, const std::vector<double>& weights, int roomsPerRegion);

    /// The region size varies with `attempt`, and later attempts also vary the gateways.
    std::optional<RegionGrid> sampleGrid(int attempt, Random& random);

private:
    std::vector<ChainEnd> findChainEnds(int kind);

    const CompiledPrefabSet& prefabSet_;
    ChainReachabilityTable reachability_;
    int axes_[2]{0, 2};
    /// By axis, the port pairs that pass straight through a prefab along it.
    std::vector<RegionGrid::Gateway> gatewayCandidates_[2];
    double targetArea_ = 0;
    int thickness_ = 1;
};

} // namespace warren
