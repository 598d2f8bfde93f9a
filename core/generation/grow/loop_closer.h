#pragma once

#include "core/generation/grow/attempt_parameters.h"
#include "core/generation/grow/grow_state.h"
#include "core/generation/prefabs/chain_router.h"

namespace warren {

/// Connects ports with chains of rooms during growth, to form loops and to connect pinned components.
class LoopCloser final : private ChainBuilder {
public:
    explicit LoopCloser(GrowState& state);

    /// Connects `portRef` to a nearby port so that they form a loop that the rules allow. With `relaxLimits`, it also
    /// tries longer chains and shorter loops than preferred.
    bool closeLoop(PortRef portRef, const AttemptParameters& parameters, bool relaxLimits);
    /// Connects two ports without applying the loop constraints.
    bool connectPorts(PortRef from, PortRef to, Range length, int maxAttempts);

private:
    static constexpr int shortChainLength = 4;

    struct LoopTarget {
        PortRef portRef;
        Range length;
        int cost;
    };

    bool pushRoom(const DoorEnd& from, const PortTraversal& traversal) override;
    void popRoom() override;
    bool closeChain(const DoorEnd& from, const DoorEnd& to, int length) override;

    bool routeChain(const DoorEnd& from, PortRef to, Range length, int maxAttempts);
    void findTargets(const DoorEnd& from, int minLoopLength, int maxChainLength, int maxShortcut);
    bool canConnect(int room, int otherRoom) const;
    void computeDistances(int room, int maxDistance);

    GrowState& state_;
    const CompiledPrefabSet& prefabSet_;
    ChainRouter router_;
    double depthScale_ = 1;
    bool resolvesReservation_ = false;
    std::vector<GrowState::Checkpoint> checkpoints_;
    std::vector<LoopTarget> targets_;
    std::vector<int> nearbyRooms_;
    /// By room, the distance in doors from the last computeDistances; `unlimited` unless in `visitedRooms_`.
    std::vector<int> distances_;
    std::vector<int> visitedRooms_;
};

} // namespace warren
