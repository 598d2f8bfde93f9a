#include "core/generation/tile_dungeon/carve_context.h"
#include "core/generation/tile_dungeon/tile_regions.h"
#include "core/terrain/noise.h"
#include "core/terrain/simd_dispatch.h"

namespace warren {
namespace {

/// In tiles. Smaller caverns are filled instead of being connected.
constexpr int minCavernArea = 12;

/// One byte per tile of a floor, including its border.
struct ByteGrid {
    Int2 size;
    std::vector<std::uint8_t> bytes = std::vector<std::uint8_t>(static_cast<std::size_t>(size.x) * size.y);

    std::uint8_t* getRow(int z) { return bytes.data() + static_cast<std::size_t>(z) * size.x; }
};

/// Low-frequency noise shapes the caverns, and per-tile noise roughens their walls.
void fillWithHardness(CarveContext& context, ByteGrid& grid) {
    constexpr int bandRows = 128;
    const NoiseParameters noise{context.random.nextBits(), 1 / context.recipe.caves.caveSize, 2};
    const auto key = static_cast<std::uint32_t>(context.random.nextBits());
    HeightField band;
    for (int firstRow = 0; firstRow < grid.size.y; firstRow += bandRows) {
        band.resize({grid.size.x, std::min(bandRows, grid.size.y - firstRow)});
        fillWithNoise(noise, {0, firstRow}, band);
        runVectorised([&band, &grid, firstRow, key, width = grid.size.x] {
            for (int z = 0; z < band.size.y; ++z) {
                const float* __restrict heights = band.getRow(z);
                std::uint8_t* __restrict output = grid.getRow(firstRow + z);
                for (int x = 0; x < width; ++x)
                    output[x] = static_cast<int>(heights[x] * 191) + (hashLatticePoint(key, x, firstRow + z) >> 26);
            }
        });
    }
}

/// Sets the fraction `openFraction` of tiles with the lowest hardness to 1, and the rest and the border to 0.
void applyOpenThreshold(double openFraction, ByteGrid& grid) {
    std::array<int, 256> histogram{};
    for (const std::uint8_t hardness : grid.bytes)
        ++histogram[hardness];
    int threshold = 0;
    for (double remaining = openFraction * static_cast<double>(grid.bytes.size()); remaining > 0 && threshold < 256;)
        remaining -= histogram[threshold++];
    for (std::uint8_t& tile : grid.bytes)
        tile = tile < threshold ? 1 : 0;
    std::fill_n(grid.getRow(0), grid.size.x, 0);
    std::fill_n(grid.getRow(grid.size.y - 1), grid.size.x, 0);
    for (int z = 0; z < grid.size.y; ++z)
        grid.getRow(z)[0] = grid.getRow(z)[grid.size.x - 1] = 0;
}

void applyMajorityFilter(ByteGrid& source, ByteGrid& target) {
    const int width = source.size.x;
    for (int z = 1; z + 1 < source.size.y; ++z) {
        const std::uint8_t* __restrict previousRow = source.getRow(z - 1);
        const std::uint8_t* __restrict currentRow = source.getRow(z);
        const std::uint8_t* __restrict nextRow = source.getRow(z + 1);
        std::uint8_t* __restrict output = target.getRow(z);
        const auto sumColumn = [=](int x) { return previousRow[x] + currentRow[x] + nextRow[x]; };
        for (int x = 1; x + 1 < width; ++x)
            output[x] = static_cast<std::uint8_t>(sumColumn(x - 1) + sumColumn(x) + sumColumn(x + 1)) >= 5 ? 1 : 0;
    }
}

} // namespace

void carveCaves(CarveContext& context) {
    CarvedMap& map = context.map;
    const TileRect floorRect = map.floorBounds[context.floor];
    const CaveSettings& caves = context.recipe.caves;
    ByteGrid grid{floorRect.getSize()};
    ByteGrid nextGrid{grid.size};
    fillWithHardness(context, grid);
    runVectorised([&] {
        applyOpenThreshold(caves.openFraction, grid);
        for (int iteration = 0; iteration < caves.smoothingPasses; ++iteration) {
            applyMajorityFilter(grid, nextGrid);
            grid.bytes.swap(nextGrid.bytes);
        }
        for (int z = 0; z < grid.size.y; ++z)
            std::transform(grid.getRow(z), grid.getRow(z + 1),
                           map.getRow(context.floor, floorRect.min.y + z) + floorRect.min.x,
                           [](std::uint8_t isOpen) { return isOpen != 0 ? Tile::Cavern : Tile::Rock; });
    });

    const TileRegions caverns(map, context.floor, RegionGrouping::Connected);
    for (const TileRun& run : caverns.getRuns()) {
        if (caverns.getAreas()[run.region] < minCavernArea && run.region != caverns.getLargestRegion())
            fillTiles(map, context.floor, run.toRect(), Tile::Rock);
        else
            context.recordStep(CarveStep::Kind::Room, run.toRect());
    }
    if (caverns.getRuns().empty()) {
        fillTiles(map, context.floor, context.area, Tile::Cavern);
        context.recordStep(CarveStep::Kind::Room, context.area);
    }
    // Count one room per `caveSize` × `caveSize` open tiles.
    const double roomsPerTile = caves.openFraction / std::max(caves.caveSize * caves.caveSize, 100.0);
    context.roomCount = static_cast<int>(roomsPerTile * floorRect.getArea());
}

} // namespace warren
