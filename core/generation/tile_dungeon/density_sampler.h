#pragma once

#include "core/base/property_path.h"
#include "core/model/layout.h"
#include "core/model/recipe.h"
#include "core/model/room.h"

namespace warren {

/// Samples a recipe's spawn point and prop densities. Each rule and tile has its own random value, so editing one rule
/// does not affect the others.
class DensitySampler {
public:
    explicit DensitySampler(const Recipe& recipe);

    /// Samples depend on the room's seed, so a pinned room keeps its contents.
    void setRoomSeed(Seed seed) { roomSeed_ = seed; }

    /// `tileIndex` is unique within the level, and `position` is in room cells. Returns whether one was added.
    bool tryAddSpawnPoint(std::size_t tileIndex, bool inCorridor, Room& room, Real3 position) const;
    void tryAddProp(std::size_t tileIndex, Room& room, Real3 position) const;

private:
    const Recipe& recipe_;
    Seed roomSeed_ = 0;
    std::vector<Seed> spawnStreams_;
    std::vector<Seed> propStreams_;
};

/// Throws JobError if the densities would exceed the instance limit on `tileCount` tiles.
void checkDensityLimits(const Recipe& recipe, const PropertyPath& recipePath, double tileCount);

} // namespace warren
