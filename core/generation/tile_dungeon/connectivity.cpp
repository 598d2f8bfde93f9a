#include "core/generation/tile_dungeon/carve_context.h"
#include "core/generation/tile_dungeon/tile_regions.h"
#include "core/graph/flood_fill.h"

namespace warren {
namespace {

void trimDeadEnd(Int2 tile, int floor, const ProtectedTileMask& protectedTiles, CarvedMap& map) {
    const auto isOpen = [&](Int2 step) { return isWalkable(map.getRow(floor, tile.y + step.y)[tile.x + step.x]); };
    while (map.getRow(floor, tile.y)[tile.x] == Tile::Corridor && std::ranges::count_if(tileDirections, isOpen) == 1 &&
           !protectedTiles.intersects(map, floor, TileRect::fromSize(tile))) {
        map.getRow(floor, tile.y)[tile.x] = Tile::Rock;
        tile += *std::ranges::find_if(tileDirections, isOpen);
    }
}

} // namespace

// Multi-source BFS through rock from every region but the largest. Where two searches meet, it carves both paths.
void connectRegions(CarvedMap& map, int floor) {
    const TileRegions regions(map, floor, RegionGrouping::Connected);
    if (regions.getCount() <= 1)
        return;
    // Any other label is 4 × region + the side from which the tile was reached.
    constexpr int blocked = -1;
    constexpr int unvisited = -2;
    const int width = map.size.x;
    Tile* const tiles = map.getRow(floor, 0);
    std::vector<int> labels(static_cast<std::size_t>(width) * map.size.y, blocked);
    forEachTileIn(map.floorBounds[floor].getExpanded(-1), [&](Int2 tile) {
        labels[tile.y * width + tile.x] = tiles[tile.y * width + tile.x] == Tile::Rock ? unvisited : blocked;
    });
    std::vector<int> sources;
    for (const TileRun& run : regions.getRuns()) {
        for (int tile = run.z * width + run.x; tile < run.z * width + run.endX; ++tile) {
            labels[tile] = run.region * 4;
            if (run.region != regions.getLargestRegion())
                sources.push_back(tile);
        }
    }

    const std::array sideOffsets{1, width, -1, -width};
    const auto carvePathToSource = [&](int tile) {
        for (; tiles[tile] == Tile::Rock; tile += sideOffsets[labels[tile] % 4]) {
            tiles[tile] = Tile::Corridor;
            recordCarveStep(map, floor, CarveStep::Kind::Corridor, TileRect::fromSize({tile % width, tile / width}));
        }
    };
    DisjointSets sets(regions.getAreas());
    floodFill(std::move(sources), [&](int tile, auto enqueue) {
        const int region = labels[tile] / 4;
        if (sets.findRoot(region) == sets.findRoot(regions.getLargestRegion()))
            return;
        for (int side = 0; side < 4; ++side) {
            const int next = tile + sideOffsets[side];
            if (labels[next] == unvisited) {
                labels[next] = region * 4 + (side ^ 2);
                enqueue(next);
            } else if (labels[next] != blocked && labels[next] / 4 != region && sets.unite(region, labels[next] / 4)) {
                carvePathToSource(tile);
                carvePathToSource(next);
            }
        }
    });
}

void trimDeadEnds(CarvedMap& map, const ProtectedTileMask& protectedTiles) {
    for (int floor = 0; floor < map.getFloorCount(); ++floor)
        forEachTileIn({Int2{1}, map.size - 1}, [&](Int2 tile) { trimDeadEnd(tile, floor, protectedTiles, map); });
}

} // namespace warren
