#pragma once

#include "core/generation/prefabs/room_rules.h"

namespace warren {

struct PathSegmentConstraint;

/// The directions in which a new door must be passable. Side branches need Both, so that the player can return.
enum class TravelDirection : std::uint8_t { Both, Forward, Backward };

inline bool allowsTravel(const Port& existingPort, const Port& newPort, TravelDirection direction) {
    return (direction == TravelDirection::Backward || (existingPort.canLeave && newPort.canEnter)) &&
           (direction == TravelDirection::Forward || (existingPort.canEnter && newPort.canLeave));
}

/// Whether `port` of a placed room can lead to a new room in `direction`.
inline bool canExit(const Port& port, TravelDirection direction) {
    return allowsTravel(port, Port{}, direction);
}

/// A recipe's constraints for the `grow` method, with precomputed data about the prefabs.
struct GrowRules {
    explicit GrowRules(const RoomRules& sourceRules);

    /// Properties of a prefab when it is entered by a given port.
    struct EntryInfo {
        /// By TravelDirection, the number of ports that can then be exits.
        int exitCounts[3]{};
        /// The maximum height gained and lost between this port and an exit.
        int maxAscent = 0;
        int maxDescent = 0;
        /// The pending rooms saved if the path continues through one of the other required ports.
        int pendingRoomReduction = 0;
        /// Whether, as an exit, it is two-way, not required, and matched by some prefab.
        bool canStartBranch = false;
        /// The number of other required ports that no branch can connect (one-way, in another group, or without a dead
        /// end), and whether the main path can continue through one of them.
        int loopOnlyPortCount = 0;
        bool pathCanUseLoopOnlyPort = false;
    };

    /// The cheapest way to give a door to a required port of one kind.
    struct PortClosure {
        /// The number of rooms needed; also 1 if only a loop can close the port.
        int roomCost = 1;
        /// The entry ports of the smallest prefabs that close it at that cost.
        std::vector<int> deadEndPorts;
    };

    struct PrefabInfo {
        /// On and off the main path, multiplied by `curvePeak`.
        double weights[2]{};
        /// The maximum of the depth curve; 0 if there is no curve.
        double curvePeak = 0;
        /// Bit n is set if the prefab has the tag of the recipe's path segment n.
        std::uint32_t segmentTagMask = 0;
        bool hasEntryAndExit = false;
    };

    const RoomRules& roomRules;
    const CompiledPrefabSet& prefabSet;
    const Recipe& recipe;
    std::vector<PrefabInfo> prefabs;
    std::vector<EntryInfo> entryInfos;
    std::vector<PortClosure> portClosures;
    /// The prefabs with a minimum count, and the sum of those minimums.
    std::vector<int> requiredPrefabs;
    std::int64_t requiredRoomCount = 0;
    bool hasRequiredPorts = false;
    bool hasDepthCurves = false;
    /// Whether the recipe has constraints that are measured along or from the main path.
    bool hasPathRules = false;

    /// Whether the recipe allows no side branches.
    bool isPathOnly() const;
    int getMinPathLength(int roomCount) const;
    /// Returns, by prefab, its weight off the main path.
    std::vector<double> getBranchWeights() const;
    /// Returns, by port kind, the fewest rooms that lead to `prefab`, including it; `unlimited` if it is unreachable.
    std::vector<int> computeDistancesTo(int prefab) const;

    /// Whether a branch can connect to the required `port`, provided that the player can reach it.
    bool acceptsBranch(const Port& port) const {
        return port.isTwoWay() && !portClosures[port.kind].deadEndPorts.empty();
    }

private:
    void countExits(const OrientedPrefab& orientation);
    void computeClosures();
};

/// Throws JobError, with the constraint and a fix, if counting shows that no level of `roomCount` rooms is valid.
void checkGrowFeasibility(const GrowRules& rules, int roomCount);

/// Returns the main path indexes that `segment` covers, or the nearest index if it falls between two.
Range getSegmentIndexes(const PathSegmentConstraint& segment, int pathLength);

} // namespace warren
