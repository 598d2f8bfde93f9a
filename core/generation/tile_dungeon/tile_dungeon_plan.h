#pragma once

#include "core/generation/tile_dungeon/pinned_regions.h"

namespace warren {

/// What differs between the methods with capability::TileMap.
struct TileAlgorithm {
    void (*carveFloor)(CarveContext&);
    /// Whether carveFloor leaves a single connected region.
    bool carvesConnectedFloor = false;
    /// Whether dead ends are intended, so that those left by stamps and pins need no trimming.
    bool keepsDeadEnds = false;
    bool usesCorridorWidth = false;
};

/// The precomputed data of a tile dungeon recipe.
struct TileDungeonPlan {
    /// If `savedLevelIndex` >= 0, that level is rebuilt instead of carved. Throws JobError for invalid settings.
    TileDungeonPlan(const Project& sourceProject, int recipeIndex, int savedLevelIndex,
                    const TileAlgorithm& tileAlgorithm);

    TileAlgorithm algorithm;
    const Project& project;
    const Recipe& recipe;
    PropertyPath recipePath;
    int floorHeight;
    /// The minimum side length of a floor, in tiles.
    int minFloorSize;
    StampPrefab stairwell;
    /// Parallel to the recipe's stamps.
    std::vector<StampPrefab> stamps;
    /// The recipe's pins, or the saved level.
    PinnedRegions pinned;
};

/// Fills `plan.pinned`. Throws JobError if a stored room is invalid or no longer fits. `stored` must outlive `plan`.
void readPinnedRegions(const StoredLayout& stored, TileDungeonPlan& plan);

} // namespace warren
