#include "core/geometry/spatial_hash.h"

#include <algorithm>
#include <bit>

namespace warren {

void SpatialHash::reset(Int3 medianSize, Int3 maxSize, int roomCount) {
    for (int axis = 0; axis < 3; ++axis) {
        // The lower bound keeps one very large room from covering thousands of buckets.
        const int bucketWidth = std::max(2 * medianSize[axis] - 1, maxSize[axis] / 16);
        bucketShift_[axis] = static_cast<int>(std::bit_width(static_cast<unsigned>(bucketWidth - 1)));
    }
    const std::uint32_t slotCount = std::bit_ceil(static_cast<std::uint32_t>(std::max(roomCount, 32)) * 2);
    slotMask_ = slotCount - 1;
    // Strides that are irrational fractions of the table size reduce collisions between rows and floors.
    strideZ_ = static_cast<std::uint32_t>(slotCount * 0.6180339887) | 1U;
    strideY_ = static_cast<std::uint32_t>(slotCount * 0.4142135623) | 1U;
    heads_.assign(slotCount, -1);
    entries_.clear();
    firstFree_ = -1;
}

void SpatialHash::remove(const Aabb3i& bounds, int id) {
    visitSlots(bounds, [&](std::uint32_t slot) {
        int* link = &heads_[slot];
        while (entries_[*link].id != id)
            link = &entries_[*link].next;
        const int entry = *link;
        *link = entries_[entry].next;
        entries_[entry].next = firstFree_;
        firstFree_ = entry;
        return false;
    });
}

} // namespace warren
