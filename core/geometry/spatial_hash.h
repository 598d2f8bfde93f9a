#pragma once

#include "core/geometry/aabb.h"

#include <vector>

namespace warren {

/// A spatial hash of boxes. Buckets are about two rooms wide, so query cost is independent of cell size. Distant
/// buckets may hash to the same slot, which is harmless because boxes are tested exactly.
class SpatialHash {
public:
    /// Removes all boxes and sizes the table for `roomCount` boxes of the given median and maximum size.
    void reset(Int3 medianSize, Int3 maxSize, int roomCount);

    void insert(const Aabb3i& bounds, int id) {
        visitSlots(bounds, [&](std::uint32_t slot) {
            int entry = firstFree_;
            if (entry < 0) {
                entry = static_cast<int>(entries_.size());
                entries_.emplace_back();
            } else {
                firstFree_ = entries_[entry].next;
            }
            entries_[entry] = {bounds, id, heads_[slot]};
            heads_[slot] = entry;
            return false;
        });
    }

    void remove(const Aabb3i& bounds, int id);

    /// Calls `predicate(id)` for each box that overlaps `bounds`, possibly repeatedly, until it returns true.
    template <class Visitor>
    bool visitOverlaps(const Aabb3i& bounds, const Visitor& predicate) const {
        return visitSlots(bounds, [&](std::uint32_t slot) {
            for (int entry = heads_[slot]; entry >= 0; entry = entries_[entry].next)
                if (entries_[entry].bounds.overlaps(bounds) && predicate(entries_[entry].id))
                    return true;
            return false;
        });
    }

private:
    struct Entry {
        Aabb3i bounds;
        int id;
        int next;
    };

    template <class Visitor>
    bool visitSlots(const Aabb3i& bounds, const Visitor& predicate) const {
        const Int3 firstBucket = bounds.min >> bucketShift_;
        const Int3 lastBucket = (bounds.max - 1) >> bucketShift_;
        for (int y = firstBucket.y; y <= lastBucket.y; ++y)
            for (int z = firstBucket.z; z <= lastBucket.z; ++z)
                for (int x = firstBucket.x; x <= lastBucket.x; ++x)
                    if (predicate((static_cast<std::uint32_t>(x) + static_cast<std::uint32_t>(z) * strideZ_ +
                                   static_cast<std::uint32_t>(y) * strideY_) &
                                  slotMask_))
                        return true;
        return false;
    }

    Int3 bucketShift_{0};
    std::uint32_t slotMask_ = 0;
    std::uint32_t strideY_ = 0;
    std::uint32_t strideZ_ = 0;
    int firstFree_ = -1;
    std::vector<int> heads_;
    std::vector<Entry> entries_;
};

} // namespace warren
