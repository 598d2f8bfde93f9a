#include "core/analysis/map_usage_counts.h"

#include "core/analysis/analytic_prediction.h"
#include "core/model/carved_map.h"
#include "core/terrain/terrain.h"

#include <algorithm>
#include <mdspan>
#include <numeric>

namespace warren {
namespace {

enum class TileCategory { Rock, Corridor, Room, Cavern, Stamped, Tree, Count };

/// Returns a TileCategory.
int classifyTile(Tile tile) {
    using enum TileCategory;
    const TileCategory floor = tile == Tile::Room ? Room : tile == Tile::Cavern ? Cavern : Corridor;
    return static_cast<int>(isTree(tile) ? Tree : !isWalkable(tile) ? Rock : tile >= Tile::Stamped ? Stamped : floor);
}

/// Calls `visit(index)` for every cell of a small map, or for evenly spaced cells of a large one.
void forEachMapSample(std::size_t cellCount, int width, const auto& visit) {
    std::size_t stride = cellCount / 65'536 + 1;
    while (stride > 1 && std::gcd(stride, 2 * static_cast<std::size_t>(width)) > 1)
        ++stride;
    for (std::size_t index = 0; index < cellCount; index += stride)
        visit(index);
}

void countProbeCategories(Int2 size, int floorCount, const auto& getCategory, MapUsageCounts& usage) {
    const Int2 gridSize = usage.probeGridSize = glm::clamp(size / 3, 1, 16);
    usage.probeCategoryCounts.resize(usage.categoryAreas.size() * gridSize.x * gridSize.y);
    const std::mdspan counts(usage.probeCategoryCounts.data(), gridSize.y, gridSize.x, usage.categoryAreas.size());
    for (int floor = 0; floor < floorCount; ++floor)
        for (int y = 0; y < gridSize.y; ++y)
            for (int x = 0; x < gridSize.x; ++x)
                ++counts[y, x, getCategory(floor, (2 * Int2{x, y} + 1) * size / (2 * gridSize))];
    usage.tileCount += static_cast<std::uint64_t>(size.x) * size.y * floorCount;
}

double countTileCategories(const Level& level, MapUsageCounts& usage) {
    const CarvedMap& map = *level.tileMap;
    usage.categoryAreas.resize(static_cast<int>(TileCategory::Count));
    const auto getCategory = [&map](int floor, Int2 position) { return classifyTile(map.getTile(floor, position)); };
    countProbeCategories(map.size, map.getFloorCount(), getCategory, usage);
    std::array<std::uint64_t, 16> counts{};
    forEachMapSample(map.tiles.size(), map.size.x,
                     [&](std::size_t index) { ++counts[static_cast<int>(map.tiles[index])]; });
    std::uint64_t walkableCount = 0;
    for (std::size_t tile = 0; tile < counts.size(); ++tile) {
        usage.categoryAreas[classifyTile(static_cast<Tile>(tile))] += counts[tile];
        walkableCount += isWalkable(static_cast<Tile>(tile)) ? counts[tile] : 0;
    }
    const std::uint64_t sampleCount = std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
    usage.propEligibleTileCount += (counts[static_cast<int>(Tile::Room)] + counts[static_cast<int>(Tile::Cavern)]) *
                                   map.tiles.size() / sampleCount;
    usage.propCount += std::ranges::count_if(
        level.props, [&map](const PlacedProp& prop) { return map.roomKinds[prop.room] != Tile::Stamped; });
    return static_cast<double>(walkableCount) / static_cast<double>(sampleCount);
}

double countHeightBands(const Terrain& terrain, MapUsageCounts& usage) {
    const HeightField& field = terrain.field;
    const std::vector<HeightBand> bands = resolveHeightBands(terrain.recipe->terrainSettings);
    usage.categoryAreas.resize(bands.size());
    countProbeCategories(
        field.size, 1, [&](int, Int2 position) { return findBandIndex(bands, field.getHeightClamped(position)); },
        usage);
    double dryCount = 0;
    double sampleCount = 0;
    forEachMapSample(field.heights.size(), field.size.x, [&](std::size_t index) {
        ++usage.categoryAreas[findBandIndex(bands, field.heights[index])];
        dryCount += field.heights[index] >= terrain.recipe->terrainSettings.waterLevel ? 1 : 0;
        ++sampleCount;
    });
    return dryCount / sampleCount;
}

} // namespace

std::vector<MapCategory> getMapCategories(const Recipe& recipe) {
    if (recipe.hasCapability(capability::TileMap))
        return {{"rock", 0x6b7280},   {"corridor", 0xe6cf94}, {"room", 0x56b4e9},
                {"cavern", 0x009e73}, {"stamped", 0xcc79a7},  {"tree", 0x86a04e}};
    std::vector<MapCategory> categories;
    if (!recipe.hasCapability(capability::PrefabPlacement))
        for (const HeightBand& band : resolveHeightBands(recipe.terrainSettings))
            categories.push_back({band.id, getBandRgb(band)});
    return categories;
}

double MapUsageCounts::accumulate(const Level& level) {
    if (level.tileMap)
        return countTileCategories(level, *this);
    return level.isTerrainOnly() ? countHeightBands(*level.terrain, *this) : undefinedMetric;
}

void MapUsageCounts::accumulate(const MapUsageCounts& rhs) {
    probeGridSize = glm::max(probeGridSize, rhs.probeGridSize);
    for (const auto member : {&MapUsageCounts::categoryAreas, &MapUsageCounts::probeCategoryCounts}) {
        (this->*member).resize(std::max((this->*member).size(), (rhs.*member).size()));
        std::ranges::transform(rhs.*member, this->*member, (this->*member).begin(), std::plus{});
    }
    tileCount += rhs.tileCount;
    propEligibleTileCount += rhs.propEligibleTileCount;
    propCount += rhs.propCount;
}

double MapUsageCounts::computeProbeEntropy(int probe) const {
    const auto first = probeCategoryCounts.begin() + probe * std::ssize(categoryAreas);
    return computeEntropy({first, first + std::ssize(categoryAreas)});
}

double MapUsageCounts::computeLayoutEntropy() const {
    double bits = 0;
    for (int probe = 0; probe < probeGridSize.x * probeGridSize.y; ++probe)
        bits += computeProbeEntropy(probe) / (probeGridSize.x * probeGridSize.y);
    return bits * static_cast<double>(tileCount) / (patchSize * patchSize);
}

double MapUsageCounts::computePropEntropy() const {
    const auto placedCount = static_cast<double>(propCount);
    const double candidateCount = std::max(static_cast<double>(propEligibleTileCount), placedCount);
    return candidateCount * computeEntropy({placedCount, candidateCount - placedCount});
}

} // namespace warren
