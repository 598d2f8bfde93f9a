#pragma once

#include "core/model/level.h"

namespace warren {

/// A tile type or terrain band.
struct MapCategory {
    std::string name;
    /// 0xRRGGBB.
    std::uint32_t colour = 0;
};

std::vector<MapCategory> getMapCategories(const Recipe& recipe);

/// Composition of the maps of a tile dungeon or terrain recipe, summed over all levels. Empty for other recipes.
struct MapUsageCounts {
    /// Layout entropy assumes one independent category choice per square patch of this size.
    static constexpr int patchSize = 8;

    /// Returns the fraction of the level's map that is walkable or above water.
    double accumulate(const Level& level);
    void accumulate(const MapUsageCounts& rhs);

    /// Entropy of the category at `probe`, in bits.
    double computeProbeEntropy(int probe) const;
    /// Both are in bits, summed over all levels.
    double computeLayoutEntropy() const;
    double computePropEntropy() const;

    std::vector<std::uint64_t> categoryAreas;
    /// Grid of positions sampled on each floor of every level, and the category counts of each probe in row-major
    /// order.
    Int2 probeGridSize{0};
    std::vector<std::uint64_t> probeCategoryCounts;
    /// Tiles or height samples, those eligible for a density-placed prop, and the props so placed.
    std::uint64_t tileCount = 0;
    std::uint64_t propEligibleTileCount = 0;
    std::uint64_t propCount = 0;
};

} // namespace warren
