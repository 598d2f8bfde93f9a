#include "core/runtime/level_spatial_index.h"

#include "core/base/random.h"
#include "core/generation/prefabs/doorways.h"
#include "core/geometry/aabb.h"
#include "core/model/project.h"
#include "core/model/room.h"
#include "core/terrain/terrain.h"

#include <numeric>

namespace warren {

LevelSpatialIndex::LevelSpatialIndex(const Level& level)
    : project_(level.project), generatedPrefabs_(level.generatedPrefabs), cellSize_(level.getCellSize()),
      terrain_(level.isTerrainOnly() ? level.terrain : nullptr), rooms_(level.layout.rooms),
      exits_(2 * level.layout.doors.size()), exitOffsets_(rooms_.size() + 1) {
    for (int room = 0; room < std::ssize(rooms_); ++room)
        bucketSize_ = glm::max(bucketSize_, bounds_.emplace_back(level.getBounds(room)).size);
    for (int room = 0; room < std::ssize(rooms_); ++room)
        buckets_.emplace_back(hashBucket(bounds_[room].position), room);
    std::ranges::sort(buckets_);

    for (const Door& door : level.layout.doors)
        for (const int room : door.rooms)
            ++exitOffsets_[room];
    std::partial_sum(exitOffsets_.begin(), exitOffsets_.end(), exitOffsets_.begin());
    for (const Door& door : level.layout.doors) {
        Doorway doorway = getDoorway(level, door);
        doorway.position = terrain_ ? terrain_->projectOntoSurface(doorway.position) : doorway.position;
        const auto [min, max] = Aabb3d::fromCells(doorway.opening, cellSize_);
        for (const int side : {0, 1})
            exits_[--exitOffsets_[door.rooms[side]]] = {door.rooms[1 - side], doorway.position, min, max,
                                                        side == 0 ? doorway.face : getOppositeFace(doorway.face)};
    }
}

std::uint64_t LevelSpatialIndex::hashBucket(Int3 cell) const {
    const Int3 bucket(glm::floor(Real3(cell) / Real3(bucketSize_)));
    return deriveSeed(deriveSeed(mixBits(bucket.x), bucket.y), bucket.z);
}

bool LevelSpatialIndex::roomContains(int room, Real3 cellPosition) const {
    const Int3 cell(glm::floor(cellPosition));
    if (!bounds_[room].contains(cell))
        return false;
    const Placement& placement = rooms_[room].placement;
    const Placement inverseRotation{Int3{0}, static_cast<std::uint8_t>((4 - placement.quarterTurns) % 4)};
    Real3 local = inverseRotation.transformDirection(Real3(cell - placement.position) + 0.5);
    local.x *= placement.mirror ? -1 : 1;
    return resolvePrefab(project_->rooms, generatedPrefabs_.get(), rooms_[room].prefab)
        .containsCell(Int3(glm::floor(local)));
}

int LevelSpatialIndex::findRoomAt(Real3 point, int hintRoom) const {
    const Real3 cellPosition = point / cellSize_;
    if (!glm::all(glm::lessThan(glm::abs(cellPosition), Real3{1e9})))
        return -1;
    if (hintRoom >= 0) {
        if (roomContains(hintRoom, cellPosition))
            return hintRoom;
        for (const Exit& exit : getExits(hintRoom))
            if (roomContains(exit.targetRoom, cellPosition))
                return exit.targetRoom;
    }
    for (int corner = 0; corner < 8; ++corner) {
        const std::uint64_t bucket =
            hashBucket(Int3(glm::floor(cellPosition)) - Int3(corner & 1, corner >> 1 & 1, corner >> 2) * bucketSize_);
        for (const BucketEntry& entry : std::ranges::equal_range(buckets_, bucket, {}, &BucketEntry::first))
            if (roomContains(entry.second, cellPosition))
                return entry.second;
    }
    return -1;
}

bool LevelSpatialIndex::isAboveTerrain(Real3 eye, Real3 target) const {
    constexpr int stepCount = 16;
    for (int step = 1; step < stepCount; ++step)
        if (const Real3 point = eye + (target - eye) * (static_cast<double>(step) / stepCount);
            terrain_->projectOntoSurface(point).y > point.y)
            return false;
    return true;
}

bool LevelSpatialIndex::traceThroughDoors(int room, double entryFraction, Real3 eye, Real3 ray, int targetRoom) const {
    // In metres. The edge of a body is visible past a door frame before its centre is.
    constexpr double margin = 0.3;
    if (room == targetRoom)
        return true;
    for (const Exit& exit : getExits(room)) {
        const int axis = getAxis(exit.face);
        if (isPositive(exit.face) ? ray[axis] <= 0 : ray[axis] >= 0)
            continue;
        const double fraction = (exit.min[axis] - eye[axis]) / ray[axis];
        if (fraction <= entryFraction || fraction < -1e-6 || fraction > 1 + 1e-6)
            continue;
        const Real3 intersection = eye + ray * fraction;
        if (glm::all(glm::greaterThan(intersection, exit.min - margin)) &&
            glm::all(glm::lessThan(intersection, exit.max + margin)) &&
            traceThroughDoors(exit.targetRoom, fraction, eye, ray, targetRoom))
            return true;
    }
    return false;
}

} // namespace warren
