#pragma once

#include "core/generation/populate/populator.h"

namespace warren {

class RegionGenerator;

/// An unbounded level that loads regions near the players and unloads distant ones. Each region depends only on the
/// seed and its coordinates, so it is identical whenever and from whichever side it is loaded. The recipe's room count,
/// the room limits and the balance rule apply per region.
class EndlessLevel {
public:
    /// Result of one update.
    struct RegionChange {
        enum class Kind { None, Added, Removed };
        Kind kind = Kind::None;
        Int2 region{0};
    };

    /// Throws the same exceptions as Generator, and JobError if the recipe is not `grow` or its rooms cannot always
    /// fill a region.
    EndlessLevel(std::shared_ptr<const Project> project, const GenerationRequest& request, Seed seed);
    ~EndlessLevel();

    /// Adds or removes at most one region, most urgent first, to bound the time per call. Loads each player's region
    /// and its eight neighbours, and unloads regions more than two from every player. `players` are in metres.
    RegionChange update(std::span<const Real3> players);
    /// Calls update until no change remains. Returns whether anything changed.
    bool updateUntilIdle(std::span<const Real3> players);

    /// In metres, at floor height.
    Real3 getStartPosition() const { return startPosition_; }
    Int2 toRegionCoordinates(Real3 position) const;
    /// Returns null if `region` is not loaded. Its doors to the +x and +z regions exist only in the merged level.
    const Level* findRegionLevel(Int2 region) const;
    /// Returns all loaded regions as one level, in which doors to unloaded regions are sealed sockets. Indexes change
    /// between updates; PlacedRoom::seed is a stable room identifier.
    const Level& getMergedLevel();

private:
    struct LoadedRegion {
        Int2 coordinates{0};
        Level level;
        /// Per axis, the door into the next region. Its rooms[0] is that region's gateway index, 0 or 1.
        Door exits[2];
    };

    const LoadedRegion* findRegion(Int2 coordinates) const;
    void copyScratchLayout(LoadedRegion& region);
    void loadRegion(Int2 coordinates);
    void mergeRegions();

    std::shared_ptr<const Project> project_;
    GenerationRequest request_;
    Seed seed_;
    std::unique_ptr<RegionGenerator> regionGenerator_;
    Populator populator_;
    Layout scratchLayout_;
    /// Sorted by coordinates, so that the merged level does not depend on the load order.
    std::vector<LoadedRegion> regions_;
    /// The last unloaded region, whose memory the next load reuses.
    LoadedRegion recycledRegion_;
    Level mergedLevel_;
    bool isMergedLevelValid_ = false;
    Real3 startPosition_{0};
};

} // namespace warren
