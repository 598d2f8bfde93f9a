#pragma once

#include "core/base/random.h"
#include "core/generation/grow/placement_constraints.h"
#include "core/generation/grow/socket_reservations.h"

#include <algorithm>

namespace warren {

/// Counts of rejected placements by cause, used to diagnose a failure.
struct RejectionStatistics {
    RejectionCounts rejections;
    std::int64_t branchRuleRejections = 0;
    std::int64_t excludedTagRejections = 0;
    /// By required port: rejections because it had no free space, or needed more rooms than remained.
    std::vector<std::int64_t> requiredPortRejections;
};

/// The mutable state of the `grow` search. All constraint checks, room insertions and rollbacks go through it.
class GrowState {
public:
    /// A room's position in the level's graph.
    struct RoomTopology {
        /// -1 if there is none.
        int entryPort = -1;
        int depth = 0;
        /// The distance from the main path, in doors.
        int pathDistance = 0;
        int branchIndex = -1;
        /// The number of locks between the room and the start.
        int lockZone = 0;
    };
    struct Checkpoint {
        int roomCount = 0;
        int doorCount = 0;
        int branchCount = 0;
        int loopCount = 0;
        SocketReservations::Checkpoint reservations;
    };

    explicit GrowState(const GrowRules& growRules)
        : rules(growRules), prefabSet(growRules.prefabSet), layout(growRules.roomRules), reservations(growRules) {}

    const GrowRules& rules;
    const CompiledPrefabSet& prefabSet;
    PartialLayout layout;
    SocketReservations reservations;
    Random random{0};
    std::vector<RoomTopology> topology;
    RejectionStatistics statistics;
    std::int64_t remainingSteps = 0;
    int branchCount = 0;
    int loopCount = 0;
    int start = 0;
    int goal = 0;
    /// Lets the reservations of required sockets overlap, and connects those sockets to any room that they face.
    bool allowsReservationOverlap = false;
    /// A region of an endless level has no main path, so path constraints do not apply.
    bool isEndless = false;
    /// Skips prefabs with a required socket that only a loop can connect, unless a constraint requires them.
    bool avoidsLoopOnlyPorts = false;
    /// Prefabs that caused earlier attempts to fail. They are also skipped unless a constraint requires them.
    std::vector<int> excludedPrefabs;

    void reset(int targetRoomCount);
    /// Starts from the rooms of `source`. Returns false if one of their required sockets has no free space.
    bool loadLayout(const Layout& source, int targetRoomCount);
    bool placeFirstRoom(int orientation, const PlacementConstraints& constraints);
    bool attachRoom(const DoorEnd& from, int entry, int entryOffset, const PlacementConstraints& constraints);
    /// Adds a door between two placed rooms.
    void addDoor(const DoorEnd& first, const DoorEnd& second);

    Checkpoint getCheckpoint() const {
        return {layout.getRoomCount(), layout.getDoorCount(), branchCount, loopCount, reservations.getCheckpoint()};
    }
    void rollBack(const Checkpoint& checkpoint);

    int getTargetRoomCount() const { return targetRoomCount_; }
    int getRemainingRoomCount() const { return targetRoomCount_ - layout.getRoomCount(); }
    /// Returns the number of rooms still needed to satisfy the minimum counts.
    int getRemainingRequiredCount() const { return remainingRequiredCount_; }
    bool isBelowMinimum(int prefab) const { return layout.isBelowMinimum(prefab); }
    /// Samples a prefab that is below its minimum count. At least one must exist.
    int sampleRequiredPrefab();
    /// A `delta` of 1 reserves the prefab for a later index of the main path; -1 releases it.
    void adjustPrefabReservation(int prefab, int delta);
    /// Returns the socket group by which the player enters `room`.
    int getEntryGroup(int room) const {
        return topology[room].entryPort < 0 ? 0 : prefabSet.ports[topology[room].entryPort].group;
    }
    bool areAdjacent(int room, int otherRoom) const;
    bool isExcluded(int prefab) const { return std::ranges::contains(excludedPrefabs, prefab); }

    /// Appends the rooms and doors that `output` does not contain yet.
    void writeLayout(Layout& output, Seed seed) const;

private:
    bool passesOptionalRules(int parentRoom, int entry, const PlacementConstraints& constraints);
    bool reserveRequiredPorts(int room, int pendingRoomReduction, const PlacementConstraints& constraints);
    bool connectReservation(int room, int reservation);
    bool connectFacingRoom(PortRef portRef);
    bool tryConnect(PortRef newPort, PortRef existingPort);

    int targetRoomCount_ = 0;
    int remainingRequiredCount_ = 0;
    int reservedCount_ = 0;
    bool hasOptionalRules_ = false;
    std::vector<int> overlappedReservations_;
};

} // namespace warren
