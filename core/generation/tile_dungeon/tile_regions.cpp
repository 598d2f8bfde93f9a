#include "core/generation/tile_dungeon/tile_regions.h"

#include <algorithm>
#include <ranges>

namespace warren {
namespace {

/// In tiles. A smaller piece of a split region is merged with its neighbour.
constexpr int minRegionArea = 20;

/// Regions of `tile` are split wherever `coordinate & mask` is 0. Larger maps use larger pieces, to bound the room
/// count.
int getSplitMask(Tile tile, RegionGrouping grouping, Int2 mapSize) {
    if (grouping == RegionGrouping::Connected || (tile != Tile::Cavern && tile != Tile::Corridor))
        return -1;
    return mapSize.x * mapSize.y <= 512 * 512 ? 15 : mapSize.x * mapSize.y <= 2048 * 2048 ? 31 : 63;
}

} // namespace

void TileRegions::findRuns(const CarvedMap& map, int floor, RegionGrouping grouping) {
    const int width = map.size.x;
    std::vector<std::int16_t> runStarts(width + 1);
    for (int z = 0; z < map.size.y; ++z) {
        firstRun_.push_back(static_cast<int>(runs_.size()));
        const Tile* row = map.getRow(floor, z);
        // Branchless, as tile changes are unpredictable: write every x, and advance only at a change.
        int runCount = 1;
        for (int x = 1; x < width; ++x) {
            runStarts[runCount] = static_cast<std::int16_t>(x);
            runCount += row[x] != row[x - 1] ? 1 : 0;
        }
        runStarts[runCount] = static_cast<std::int16_t>(width);
        for (int runIndex = 0; runIndex < runCount; ++runIndex) {
            const Tile tile = row[runStarts[runIndex]];
            if (!isWalkable(tile) || tile >= Tile::Stamped)
                continue;
            const int mask = getSplitMask(tile, grouping, map.size);
            for (std::int16_t x = runStarts[runIndex], end = runStarts[runIndex + 1]; x < end; x = runs_.back().endX)
                runs_.push_back({x, mask < 0 ? end : std::min(end, static_cast<std::int16_t>((x | mask) + 1)),
                                 static_cast<std::int16_t>(z), tile, static_cast<int>(runs_.size())});
        }
    }
    firstRun_.push_back(static_cast<int>(runs_.size()));
}

TileRegions::TileRegions(const CarvedMap& map, int floor, RegionGrouping grouping) {
    findRuns(map, floor, grouping);
    const auto getLength = [](const TileRun& run) { return run.endX - run.x; };
    DisjointSets sets(runs_ | std::views::transform(getLength) | std::ranges::to<std::vector>());

    std::vector<std::pair<int, int>> splitPairs;
    const auto mergeRuns = [&](const TileRun& lhs, const TileRun& rhs, int coordinate) {
        if (grouping == RegionGrouping::Rooms && lhs.tile != rhs.tile)
            return;
        if ((coordinate & getSplitMask(lhs.tile, grouping, map.size)) == 0)
            splitPairs.emplace_back(lhs.region, rhs.region);
        else
            sets.unite(lhs.region, rhs.region);
    };
    for (int z = 0; z < map.size.y; ++z) {
        const std::span<const TileRun> row = getRowRuns(z);
        for (std::size_t index = 1; index < row.size(); ++index)
            if (row[index - 1].endX == row[index].x)
                mergeRuns(row[index - 1], row[index], row[index].x);
        if (z > 0)
            forEachAdjacentRunPair(
                z, [&](const TileRun& previous, const TileRun& current) { mergeRuns(previous, current, z); });
    }
    for (const auto& [lhs, rhs] : splitPairs)
        if (std::min(sets.getSetSize(lhs), sets.getSetSize(rhs)) < minRegionArea)
            sets.unite(lhs, rhs);

    for (int index = 0; index < std::ssize(runs_); ++index) {
        const int root = sets.findRoot(index);
        runs_[index].region = root == index ? getCount() : runs_[root].region;
        if (root == index)
            areas_.push_back(sets.getSetSize(index));
    }
    largestRegion_ = static_cast<int>(std::ranges::max_element(areas_) - areas_.begin());
}

int TileRegions::findRegion(Int2 tile) const {
    const std::span<const TileRun> row = getRowRuns(tile.y);
    const auto run = std::ranges::upper_bound(row, tile.x, {}, &TileRun::endX);
    return run != row.end() && run->x <= tile.x ? run->region : -1;
}

} // namespace warren
