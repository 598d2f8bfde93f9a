#pragma once

#include "core/base/property_path.h"
#include "core/base/value_types.h"
#include "core/generation/prefabs/compiled_prefab_set.h"

#include <string>

namespace warren {

struct Recipe;
struct GenerationRequest;
struct Room;

PropertyPath getPrefabPath(int prefab);

/// The compiled prefabs, and the per-room and adjacency constraints that every placement method enforces.
struct RoomRules {
    /// The project must outlive this object.
    RoomRules(const Project& project, int recipe, const GenerationRequest& request);

    struct PrefabRules {
        /// Relative to the maximum weight, so that sums cannot overflow.
        double weight = 0;
        CountLimit limit;
        /// Bit n is set if the prefab has the `tag`, or the `neighbourTag`, of AdjacencyExclusion n.
        std::uint32_t exclusionTagMask = 0;
        std::uint32_t exclusionNeighbourMask = 0;
        /// False if the prefab has no cells, a maximum count of 0, or a required socket with no matching port.
        bool usable = false;
        /// Whether the prefab has the tag of the flow graph's connectors.
        bool isConnector = false;
    };

    const Project& project;
    const Recipe& recipe;
    const PropertyPath recipePath;
    const std::string difficulty;
    const CompiledPrefabSet prefabSet;
    std::vector<PrefabRules> prefabs;
    /// In cells, from the recipe's `bounds` and `floors`.
    Int3 maxLevelSize{unlimited};
    bool isBounded = false;
    bool hasAdjacencyRules = false;

    const Room& getPrefab(int prefab) const;
    bool isExcludedPair(int prefab, int otherPrefab) const {
        return ((prefabs[prefab].exclusionTagMask & prefabs[otherPrefab].exclusionNeighbourMask) |
                (prefabs[prefab].exclusionNeighbourMask & prefabs[otherPrefab].exclusionTagMask)) != 0;
    }
    bool canBeAdjacent(int prefab, int otherPrefab) const;
    /// An empty `tag` matches every prefab.
    bool matchesTag(int prefab, const std::string& tag) const;
    bool hasAllTags(int prefab, std::span<const std::string> tags) const;
    /// Returns the usable prefabs that match `tag`.
    std::vector<int> findPrefabsWithTag(const std::string& tag) const;
    /// Returns a required socket of `prefab` that no usable prefab matches in any orientation, or -1.
    int findUnmatchedSocket(int prefab) const;
    /// Whether any usable prefab has a port that can connect to `port`.
    bool hasMatchingPort(const Port& port) const {
        return (directionMasks_[port.kind ^ 1] & port.getMatchingDirectionMask()) != 0;
    }

private:
    /// By port kind, the union of Port::getDirectionMask over the usable prefabs.
    std::vector<std::uint8_t> directionMasks_;
};

} // namespace warren
