#pragma once

#include "core/generation/flow_graph/edge_router.h"

namespace warren {

/// Scores a candidate node position without placing it: low room density, and close enough to close its cycle.
class PlacementHeuristic {
public:
    static constexpr float infeasibleCost = 1e9F;

    PlacementHeuristic(GraphSearchState& state, const NodeDomains& nodeDomains, EdgeRouter& edgeRouter);

    /// Precomputed data for scoring the node at the end of one arc. The search has one per arc.
    struct Context {
        struct Repulsor {
            Vec3 position;
            float strength;
        };
        std::vector<Repulsor> repulsors;
        const PlacementTask* task = nullptr;
        int arcIndex = 0;
        /// For a cycle: the number of nodes after this one, whether no connectors remain, and the distance that they
        /// can easily span.
        int remainingNodes = 0;
        bool hasNoConnectors = true;
        Vec3 expectedReach{0};
        /// Whether the reachability tables apply and, if so, the door ends at which the cycle can close.
        bool usesReachability = false;
        std::vector<DoorEnd> targetEnds;
    };

    void prepareContext(Context& context, const PlacementTask& task, int arcIndex, bool useDensityCost);
    /// Lower is better.
    float computeCost(const Context& context, int entry, Int3 position);

    /// Appends every traversal that connects `from` directly to the end of the cycle. Requires
    /// `context.usesReachability`.
    void findClosingTraversals(const Context& context, const DoorEnd& from,
                               std::vector<const PortTraversal*>& traversals);

private:
    float computeCycleCost(const Context& context, int entry, Int3 position);
    bool alignsWithTarget(const Context& context, const OrientedPrefab& orientation, Int3 position) const;
    /// Returns nothing if the chain is longer than the reachability tables cover.
    std::optional<bool> canCloseCycle(const Context& context, int entry, Int3 position);
    Vec3 getScaledCentre(const Aabb3i& bounds) const { return Vec3(bounds.min + bounds.max) * halfInverseSize_; }

    GraphSearchState& state_;
    const CompiledPrefabSet& prefabSet_;
    EdgeRouter& edgeRouter_;
    ChainReachabilityTable nodeReachability_;
    bool canUseReachability_;
    Vec3 halfInverseSize_;
    std::vector<int> nearbyRooms_;
};

} // namespace warren
