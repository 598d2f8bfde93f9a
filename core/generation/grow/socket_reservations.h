#pragma once

#include "core/generation/grow/grow_rules.h"
#include "core/generation/prefabs/partial_layout.h"

namespace warren {

/// Reserves space in front of each required socket without a door, sized for the smallest room that closes it.
/// Otherwise a room could block a socket placed much earlier, beyond the reach of backtracking.
class SocketReservations {
public:
    struct Reservation {
        DoorEnd end;
        Aabb3i bounds;
        bool isResolved = false;
    };
    struct Checkpoint {
        int reservationCount = 0;
        int resolvedCount = 0;
    };

    explicit SocketReservations(const GrowRules& rules) : rules_(rules) {}

    void reset(int expectedRoomCount);
    Checkpoint getCheckpoint() const { return {getCount(), static_cast<int>(resolvedIndexes_.size())}; }
    void rollBack(Checkpoint checkpoint);

    int getCount() const { return static_cast<int>(reservations_.size()); }
    const Reservation& operator[](int index) const { return reservations_[index]; }
    /// Returns the number of rooms needed to resolve the open reservations.
    int getPendingRoomCount() const { return pendingRoomCount_; }

    /// Estimates the extra rooms needed to connect the open reservations that no dead end can close.
    int estimateDetourRooms(const PartialLayout& layout) const;

    /// With `allowOverlap`, reservations may overlap, so that one room can resolve several.
    bool tryReserve(const PartialLayout& layout, PortRef portRef, bool allowOverlap, std::uint64_t randomBits);
    /// Call when `portRef` gets its door. Does nothing if it has no open reservation.
    void resolvePort(PortRef portRef);
    /// Stores in `result` the indexes of the open reservations that `room` overlaps.
    void findOverlappedReservations(const PartialLayout& layout, int room, std::vector<int>& result) const;

private:
    int getRoomCost(const Reservation& reservation) const {
        return rules_.portClosures[rules_.prefabSet.ports[reservation.end.port].kind].roomCost;
    }
    void activateReservation(int index);
    void deactivateReservation(int index);

    const GrowRules& rules_;
    SpatialHash spatialHash_;
    /// Sorted by room index.
    std::vector<Reservation> reservations_;
    std::vector<int> resolvedIndexes_;
    int pendingRoomCount_ = 0;
    /// The indexes of the open reservations that no dead end can close.
    std::vector<int> indexesWithoutDeadEnd_;
};

} // namespace warren
