#pragma once

#include "core/generation/prefabs/room_rules.h"
#include "core/geometry/spatial_hash.h"
#include "core/model/layout.h"

#include <optional>

namespace warren {

/// Identifies a port of a placed room.
struct PortRef {
    int room = 0;
    int port = 0;
};

/// One side of a door.
struct DoorEnd {
    int room = 0;
    int port = 0;
    int offset = 0;
};

/// Why a room placement was rejected.
enum class RejectionReason { None, Overlap, Bounds, Floors, CountLimit, ExcludedPair, RepeatedPrefab, Count };

/// The number of rejected placements for each reason, used to diagnose a failure.
struct RejectionCounts {
    std::array<std::int64_t, std::to_underlying(RejectionReason::Count)> counts{};

    void add(RejectionReason reason) { ++counts[std::to_underlying(reason)]; }
    std::int64_t operator[](RejectionReason reason) const { return counts[std::to_underlying(reason)]; }
};

/// A layout under construction. Adding or removing a room or door takes constant time. Used ports are not tracked: the
/// room in front of a door blocks any other placement there.
class PartialLayout {
public:
    struct RoomEntry {
        Int3 position;
        int orientation;
        int prefab;
        /// The head of a linked list of 2 × door + side, or -1.
        int firstDoorEnd;
    };
    struct DoorEntry {
        DoorEnd ends[2];
        int nextDoorEnd[2];
    };

    explicit PartialLayout(const RoomRules& rules) : rules_(rules), prefabSet_(rules.prefabSet) {}

    void reset(int expectedRoomCount);
    /// Restricts later placements to `cells`, overriding the recipe's bounds.
    void setRegionBounds(const Aabb3i& cells) { regionBounds_ = cells; }
    bool isInRegion(const Aabb3i& bounds) const {
        return !regionBounds_ || regionBounds_->getUnion(bounds) == *regionBounds_;
    }

    /// The counts include the slots of erased rooms and doors.
    int getRoomCount() const { return static_cast<int>(rooms_.size()); }
    int getDoorCount() const { return static_cast<int>(doors_.size()); }
    const RoomEntry& getRoom(int index) const { return rooms_[index]; }
    const DoorEntry& getDoor(int index) const { return doors_[index]; }
    const OrientedPrefab& getOrientation(int index) const { return prefabSet_.orientations[rooms_[index].orientation]; }
    bool canBeAdjacent(int lhs, int rhs) const { return rules_.canBeAdjacent(rooms_[lhs].prefab, rooms_[rhs].prefab); }
    Aabb3i getBounds(int index) const { return getOrientation(index).bounds + rooms_[index].position; }
    Int3 getCorner(const DoorEnd& end) const {
        return rooms_[end.room].position + prefabSet_.ports[end.port].getCorner(end.offset);
    }
    Aabb3i getFrontCells(const DoorEnd& end) const {
        return prefabSet_.ports[end.port].getFrontCells(end.offset) + rooms_[end.room].position;
    }
    int getUseCount(int prefab) const { return useCounts_[prefab]; }
    bool isAtLimit(int prefab) const { return useCounts_[prefab] >= rules_.prefabs[prefab].limit.max; }
    bool isBelowMinimum(int prefab) const { return useCounts_[prefab] < rules_.prefabs[prefab].limit.min; }
    /// A `delta` of 1 counts an unplaced room against the prefab's limit; -1 releases it.
    void adjustUseCount(int prefab, int delta) { useCounts_[prefab] += delta; }
    /// The bounding box of all rooms. Tracked only if the recipe sets `bounds` or `floors`.
    const Aabb3i& getTotalBounds() const { return totalBounds_.back(); }
    /// Returns how many more floors the recipe's minimum needs; 0 or less if it is met.
    int countMissingFloors() const;

    /// Returns the index of a room that `orientation` would overlap at `position`, or -1.
    int findOverlappingRoom(const OrientedPrefab& orientation, Int3 position) const {
        int overlapping = -1;
        spatialHash_.visitOverlaps(orientation.bounds + position, [&](int otherRoom) {
            const bool hit = (orientation.boxCount == 1 && getOrientation(otherRoom).boxCount == 1) ||
                             overlaps(orientation, position, otherRoom);
            overlapping = hit ? otherRoom : -1;
            return hit;
        });
        return overlapping;
    }
    int findOverlappingRoom(const Aabb3i& bounds) const;
    /// Returns the index of the room directly in front of `end`, or -1.
    int findFacingRoom(const DoorEnd& end) const { return findOverlappingRoom(getFrontCells(end)); }
    /// Stores in `rooms` the sorted indexes of the rooms whose bounding boxes overlap `bounds`.
    void findNearbyRooms(const Aabb3i& bounds, std::vector<int>& rooms) const;
    const SpatialHash& getSpatialHash() const { return spatialHash_; }

    /// Checks every constraint except overlap. `neighbourPrefab` is the prefab across the new door, or -1.
    RejectionReason checkPlacement(const OrientedPrefab& orientation, Int3 position, int neighbourPrefab) const {
        if (isAtLimit(orientation.prefab))
            return RejectionReason::CountLimit;
        const bool hasOptionalRules = rules_.isBounded || rules_.hasAdjacencyRules || regionBounds_;
        return hasOptionalRules ? checkOptionalRules(orientation, position, neighbourPrefab) : RejectionReason::None;
    }

    int addRoom(int orientation, Int3 position) {
        const OrientedPrefab& oriented = prefabSet_.orientations[orientation];
        const int index = getRoomCount();
        rooms_.push_back({position, orientation, oriented.prefab, -1});
        spatialHash_.insert(oriented.bounds + position, index);
        ++useCounts_[oriented.prefab];
        if (tracksTotalBounds_)
            totalBounds_.push_back(getTotalBoundsWith(oriented.bounds + position));
        return index;
    }

    int addDoor(const DoorEnd& first, const DoorEnd& second) {
        const int index = getDoorCount();
        doors_.push_back({{first, second}, {rooms_[first.room].firstDoorEnd, rooms_[second.room].firstDoorEnd}});
        rooms_[first.room].firstDoorEnd = 2 * index;
        rooms_[second.room].firstDoorEnd = 2 * index + 1;
        return index;
    }

    /// Finds offsets at which two ports align and overlap no existing door between their rooms.
    bool findDoorEnds(PortRef first, PortRef second, std::uint64_t randomBits, DoorEnd (&ends)[2]) const;

    /// Calls `predicate(door, localEnd, remoteEnd)` for each door of a room. Stops and returns true if it does.
    bool visitDoors(int index, const auto& predicate) const {
        for (int end = rooms_[index].firstDoorEnd; end >= 0; end = doors_[end / 2].nextDoorEnd[end % 2])
            if (predicate(end / 2, doors_[end / 2].ends[end % 2], doors_[end / 2].ends[1 - end % 2]))
                return true;
        return false;
    }
    bool hasDoor(PortRef portRef) const {
        const auto usesPort = [portRef](int, const DoorEnd& end, const DoorEnd&) { return end.port == portRef.port; };
        return visitDoors(portRef.room, usesPort);
    }

    /// Removes the most recent doors and rooms until `roomCount` and `doorCount` remain.
    void truncate(int roomCount, int doorCount);
    /// These leave unused slots. Erase a room's doors first, and call recomputeTotalBounds after the last room.
    void eraseDoor(int index);
    void eraseRoom(int index);
    void recomputeTotalBounds();
    bool isRoomErased(int index) const { return rooms_[index].orientation < 0; }

    /// Replaces the contents with `layout`, preserving indexes. Its orientations must be allowed by the prefabs.
    void load(const Layout& layout, int expectedRoomCount);
    PlacedRoom makePlacedRoom(int index) const;
    Door makePlacedDoor(int index) const;

private:
    Aabb3i getTotalBoundsWith(const Aabb3i& bounds) const {
        return totalBounds_.empty() ? bounds : totalBounds_.back().getUnion(bounds);
    }
    bool overlaps(const OrientedPrefab& orientation, Int3 position, int otherRoom) const;
    RejectionReason checkOptionalRules(const OrientedPrefab& orientation, Int3 position, int neighbourPrefab) const;

    const RoomRules& rules_;
    const CompiledPrefabSet& prefabSet_;
    bool tracksTotalBounds_ = false;
    std::optional<Aabb3i> regionBounds_;
    SpatialHash spatialHash_;
    std::vector<RoomEntry> rooms_;
    std::vector<DoorEntry> doors_;
    std::vector<int> useCounts_;
    std::vector<Aabb3i> totalBounds_;
};

} // namespace warren
