#pragma once

#include "core/model/level.h"

#include <span>

namespace warren {

/// Point and line-of-sight queries on a level, in metres. Their cost is independent of the level's size.
class LevelSpatialIndex {
public:
    /// A door as seen from one of its rooms.
    struct Exit {
        int targetRoom = 0;
        /// Centre of the opening's bottom edge.
        Real3 position{0};
        Real3 min{0};
        Real3 max{0};
        /// Points out of the room.
        Face face = Face::PlusX;
    };

    explicit LevelSpatialIndex(const Level& level);

    /// Returns the room that contains `point`, or -1. Fastest if that is `hintRoom` or one of its neighbours.
    int findRoomAt(Real3 point, int hintRoom = -1) const;
    std::span<const Exit> getExits(int room) const {
        return std::span(exits_).subspan(exitOffsets_[room], exitOffsets_[room + 1] - exitOffsets_[room]);
    }
    /// Returns where a path from `from` crosses `exit`: its `position`, or on terrain its nearest point.
    Real3 getCrossingPoint(const Exit& exit, Real3 from) const {
        return terrain_ ? glm::clamp(from, exit.min, exit.max) : exit.position;
    }
    /// Whether the segment from `eye` in `room` to `target` in `targetRoom` passes through doors or stays above the
    /// terrain. Ignores obstacles inside rooms, so it has false positives but no false negatives.
    bool hasLineOfSight(int room, Real3 eye, int targetRoom, Real3 target) const {
        return terrain_ ? isAboveTerrain(eye, target) : traceThroughDoors(room, -1, eye, target - eye, targetRoom);
    }

private:
    bool roomContains(int room, Real3 cellPosition) const;
    std::uint64_t hashBucket(Int3 cell) const;
    bool traceThroughDoors(int room, double entryFraction, Real3 eye, Real3 ray, int targetRoom) const;
    bool isAboveTerrain(Real3 eye, Real3 target) const;

    std::shared_ptr<const Project> project_;
    std::shared_ptr<const CopyOnWriteList<Room>> generatedPrefabs_;
    Real3 cellSize_;
    /// Null unless Level::isTerrainOnly.
    std::shared_ptr<const Terrain> terrain_;
    std::vector<PlacedRoom> rooms_;
    std::vector<Box> bounds_;
    std::vector<Exit> exits_;
    std::vector<int> exitOffsets_;
    /// The size of the largest room, so that a room spans at most two buckets per axis.
    Int3 bucketSize_{1};
    /// Sorted pairs of bucket hash and room index.
    using BucketEntry = std::pair<std::uint64_t, int>;
    std::vector<BucketEntry> buckets_;
};

} // namespace warren
