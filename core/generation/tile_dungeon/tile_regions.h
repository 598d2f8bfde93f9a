#pragma once

#include "core/graph/disjoint_sets.h"
#include "core/model/carved_map.h"

#include <span>

namespace warren {

/// A horizontal run of tiles of one type.
struct TileRun {
    std::int16_t x;
    std::int16_t endX;
    std::int16_t z;
    Tile tile;
    int region;

    TileRect toRect() const { return {{x, z}, {endX, z + 1}}; }
};

enum class RegionGrouping {
    /// Connected components of walkable tiles.
    Connected,
    /// Each room, with corridors and caverns split into pieces of about room size.
    Rooms,
};

/// Labels the walkable, unstamped tiles of one floor by region. It works on runs, which are far fewer than tiles.
class TileRegions {
public:
    TileRegions(const CarvedMap& map, int floor, RegionGrouping grouping);

    /// Sorted by z, then x.
    const std::vector<TileRun>& getRuns() const { return runs_; }
    std::span<const TileRun> getRowRuns(int z) const {
        return {runs_.data() + firstRun_[z], runs_.data() + firstRun_[z + 1]};
    }
    /// By region, in tiles.
    const std::vector<int>& getAreas() const { return areas_; }
    int getCount() const { return static_cast<int>(areas_.size()); }
    int getLargestRegion() const { return largestRegion_; }
    /// Returns -1 if `tile` is in no region.
    int findRegion(Int2 tile) const;

    /// Calls `visit(previous, current)` for each pair of adjacent runs in rows z - 1 and z, by increasing x.
    void forEachAdjacentRunPair(int z, auto visit) const {
        const std::span<const TileRun> previousRow = getRowRuns(z - 1);
        const std::span<const TileRun> currentRow = getRowRuns(z);
        for (auto previous = previousRow.begin(), current = currentRow.begin();
             previous != previousRow.end() && current != currentRow.end();) {
            if (previous->x < current->endX && current->x < previous->endX)
                visit(*previous, *current);
            if (previous->endX < current->endX)
                ++previous;
            else
                ++current;
        }
    }

private:
    void findRuns(const CarvedMap& map, int floor, RegionGrouping grouping);

    std::vector<TileRun> runs_;
    std::vector<int> firstRun_;
    std::vector<int> areas_;
    int largestRegion_ = 0;
};

} // namespace warren
