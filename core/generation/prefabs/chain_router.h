#pragma once

#include "core/base/random.h"
#include "core/generation/prefabs/chain_reachability_table.h"
#include "core/generation/prefabs/partial_layout.h"

namespace warren {

/// The interface through which ChainRouter places rooms, so that each method applies its own constraints.
class ChainBuilder {
public:
    virtual ~ChainBuilder() = default;
    /// Appends a room and its door to the partial layout. Returns false if the placement is rejected.
    virtual bool pushRoom(const DoorEnd& from, const PortTraversal& traversal) = 0;
    virtual void popRoom() = 0;
    /// Adds the final door of a chain of `length` rooms.
    virtual bool closeChain(const DoorEnd& from, const DoorEnd& to, int length) = 0;
};

/// Connects two ports with a chain of rooms: greedy towards the target, then exact by the reachability tables.
class ChainRouter {
public:
    ChainRouter(const CompiledPrefabSet& prefabSet, const PartialLayout& layout, ChainReachabilityTable reachability)
        : prefabSet_(prefabSet), layout_(layout), reachability_(std::move(reachability)) {}

    /// Tries up to `maxAttempts` rooms. On failure, every room pushed to `builder` has been popped.
    bool findRoute(ChainBuilder& builder, Random& random, const DoorEnd& from, PortRef to, Range length,
                   int maxAttempts);
    /// Returns the shortest chain length within `length` that the table contains, ignoring collisions; or -1.
    int findMinChainLength(const DoorEnd& from, PortRef to, Range length) {
        return findMinChainLength(prefabSet_.ports[from.port].kind, layout_.getCorner(from), to, length);
    }
    ChainReachabilityTable& getReachability() { return reachability_; }
    /// Returns the placement attempts and table lookups since the last call, in budget steps.
    int getAndResetStepCount() { return std::exchange(lookupCount_, 0) / lookupsPerStep; }

private:
    static constexpr int lookupsPerStep = 4;

    struct HopCandidate {
        double cost;
        const PortHop* hop;
    };

    int findMinChainLength(int kind, Int3 corner, PortRef to, Range length);
    bool extendChain(const DoorEnd& from, int placedCount);
    void rankHops(const DoorEnd& from, int placedCount);

    const CompiledPrefabSet& prefabSet_;
    const PartialLayout& layout_;
    ChainReachabilityTable reachability_;
    ChainBuilder* builder_ = nullptr;
    Random* random_ = nullptr;
    PortRef target_;
    Range lengthRange_;
    int remainingAttempts_ = 0;
    int lookupCount_ = 0;
    std::vector<HopCandidate> candidates_;
};

} // namespace warren
