#pragma once

#include "core/generation/endless/region_grid.h"
#include "core/generation/grow/branch_grower.h"

#include <memory>

namespace warren {

/// Generates each region of an endless level from its seed alone, within a fixed step budget. If the budget is
/// exhausted it uses one of a few precomputed fallback layouts, so generation never fails.
class RegionGenerator {
public:
    /// Rooms 0 and 1 are the region's own gateways; 2 and 3 belong to the next region along each axis.
    static constexpr int gatewayCount = 4;

    /// `roomCount` is the target per region. Throws JobError if the prefabs cannot reliably fill a region.
    RegionGenerator(std::shared_ptr<const RoomRules> rules, int roomCount);

    const RegionGrid& getGrid() const { return grid_; }
    /// Positions are in the coordinates of region (0, 0).
    void generateRegion(Seed seed, Layout& layout);

private:
    bool searchLayout(Seed seed, Layout& layout);
    bool runAttempt();
    bool tryGrid(const RegionGrid& grid);

    std::shared_ptr<const RoomRules> roomRules_;
    GrowRules rules_;
    GrowState state_;
    RoomPicker picker_;
    LoopCloser loopCloser_;
    BranchGrower branchGrower_;
    int targetRoomCount_;
    RegionGrid grid_;
    Layout gatewayLayout_;
    std::vector<Layout> fallbackLayouts_;
    bool hasConnectedGateways_ = false;
};

} // namespace warren
