#include "core/scene/mesh_analysis/room_mesh_analysis.h"

#include "core/tilemap/tile_map.h"

#include <Recast.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace warren {
namespace {

// Permissive limits, in metres: this only detects openings; the project checks test whether the player fits.
constexpr float probeStepHeight = 0.45F;
constexpr float probeHeadroom = 1.6F;
constexpr float minDoorWidth = 0.65F;
constexpr float doorwayDepth = 0.8F;
constexpr float unboundedHeight = 1e6;

constexpr std::array wallFaces{Face::PlusX, Face::MinusX, Face::PlusZ, Face::MinusZ};

class RoomMeshAnalyser {
public:
    RoomMeshAnalyser(const Mesh& mesh, RoomMeshAnalysis& analysis) : mesh_(mesh), analysis_(analysis) {
        const Vec3 size = analysis.bounds.getSize();
        analysis.voxelSize = std::max(0.05F, std::max(size.x, size.z) / 1500);
        analysis.footprintSize = Int2(Vec2{size.x, size.z} / analysis.voxelSize) + 1;
        const Vec3 max = analysis.bounds.max + 1.0F;
        rcContext context(false);
        rcCreateHeightfield(&context, heightfield_, analysis.footprintSize.x, analysis.footprintSize.y,
                            &analysis.bounds.min.x, &max.x, analysis.voxelSize,
                            std::max(0.02F, (size.y + 1) / RC_SPAN_MAX_HEIGHT));
        forEachTriangle(mesh, Mat4{1}, [&](Vec3 a, Vec3 b, Vec3 c) {
            rcRasterizeTriangle(&context, &a.x, &b.x, &c.x, RC_WALKABLE_AREA, heightfield_);
        });
        for (int column = 0; column < heightfield_.width * heightfield_.height; ++column)
            analysis.footprint.push_back(heightfield_.spans[column] != nullptr);
    }

    std::vector<DetectedDoor> findDoors() const {
        std::vector<DetectedDoor> doors;
        for (const Face face : wallFaces) {
            std::vector<EdgeRun> runs;
            const int widthAxis = getWidthAxis(face) / 2;
            for (Int2 column{0}; column[widthAxis] < analysis_.footprintSize[widthAxis]; ++column[widthAxis])
                for (const EdgeRun& exit : findExitsOnLine(column, face))
                    mergeIntoRuns(runs, exit, widthAxis);
            for (const EdgeRun& run : runs)
                if (const auto door = makeDoorFromRun(run, face))
                    doors.push_back(*door);
        }
        return doors;
    }

    /// The door faces the nearest exit from the room, with its sill on the floor below `marker`.
    DetectedDoor makeMarkerDoor(const SocketMarker& marker, const std::vector<DetectedDoor>& detectedDoors) const {
        for (DetectedDoor door : detectedDoors) {
            const Vec3 offset = marker.position - door.sillCentre;
            if (std::abs(offset[getAxis(door.face)]) > doorwayDepth ||
                std::abs(offset[getWidthAxis(door.face)]) > door.width / 2 || offset.y < -probeStepHeight ||
                offset.y > probeHeadroom)
                continue;
            door.sillCentre[getWidthAxis(door.face)] = marker.position[getWidthAxis(door.face)];
            return door;
        }
        const auto& [min, max] = analysis_.bounds;
        const Vec3 voxel = (glm::clamp(marker.position, min, max) - min) / analysis_.voxelSize;
        const Int2 start{voxel.x, voxel.z};
        const int doorwayVoxels = toVoxelCount(doorwayDepth);
        const auto getExitCost = [&](Face face) {
            int outwardSteps = 0;
            while (getFirstSpan(start + (outwardSteps + 1) * getOutwardStep(face)))
                ++outwardSteps;
            int inwardSteps = 0;
            while (inwardSteps < doorwayVoxels && getFirstSpan(start - (inwardSteps + 1) * getOutwardStep(face)))
                ++inwardSteps;
            return outwardSteps - inwardSteps;
        };
        const Face face = std::ranges::min(wallFaces, {}, getExitCost);
        DetectedDoor door{face, marker.position, std::max(1.0F, marker.size[getWidthAxis(face)]),
                          marker.size.y > 0 ? marker.size.y : unboundedHeight};
        for (const rcSpan* span = getFirstSpan(start - doorwayVoxels * getOutwardStep(face)); span; span = span->next)
            if (const float drop = marker.position.y - getSpanTop(*span);
                drop > probeStepHeight && drop < probeHeadroom && door.sillCentre.y == marker.position.y)
                door.sillCentre.y = getSpanTop(*span) - heightfield_.ch;
        return door;
    }

    float findMostCommonTop(float minHeight) const {
        std::map<int, int> histogram;
        for (int column = 0; column < heightfield_.width * heightfield_.height; ++column)
            for (const rcSpan* span = heightfield_.spans[column]; span; span = span->next)
                if (!span->next && getSpanTop(*span) > minHeight)
                    ++histogram[static_cast<int>(std::lround((getSpanTop(*span) - heightfield_.ch / 2) * 10))];
        const auto mode = std::ranges::max_element(histogram, {}, [](const auto& entry) { return entry.second; });
        return mode == histogram.end() ? minHeight + 1 : static_cast<float>(mode->first) / 10;
    }

private:
    /// Adjacent columns on the floor's edge.
    struct EdgeRun {
        Int2 first;
        Int2 last;
        float height;
        float headroom;
    };

    static Int2 getOutwardStep(Face face) { return {getNormal(face).x, getNormal(face).z}; }
    int toVoxelCount(float metres) const { return static_cast<int>(std::ceil(metres / analysis_.voxelSize)); }
    float getSpanTop(const rcSpan& span) const {
        return heightfield_.bmin[1] + static_cast<float>(span.smax) * heightfield_.ch;
    }
    float getSpanBottom(const rcSpan& span) const {
        return heightfield_.bmin[1] + static_cast<float>(span.smin) * heightfield_.ch;
    }
    float getHeadroom(const rcSpan& span) const {
        return span.next ? getSpanBottom(*span.next) - getSpanTop(span) : unboundedHeight;
    }

    const rcSpan* getFirstSpan(Int2 column) const {
        const Int2 size = analysis_.footprintSize;
        return isInGrid(column, size) ? heightfield_.spans[column.x + column.y * size.x] : nullptr;
    }

    /// Whether a span of `column` has its top above `minY` and its bottom below `maxY`.
    bool hasSpanInRange(Int2 column, float minY, float maxY) const {
        for (const rcSpan* span = getFirstSpan(column); span; span = span->next)
            if (getSpanTop(*span) > minY && getSpanBottom(*span) < maxY)
                return true;
        return false;
    }

    bool canWalk(Int2 column, Int2 direction, float height) const {
        for (int step = 0; step < toVoxelCount(2 * doorwayDepth); ++step) {
            const rcSpan* span = getFirstSpan(column += direction);
            while (span &&
                   (std::abs(getSpanTop(*span) - height) > probeStepHeight || getHeadroom(*span) < probeHeadroom))
                span = span->next;
            // An obstacle beyond the doorway is allowed, but a drop there indicates a window sill.
            if (!span)
                return step >= toVoxelCount(doorwayDepth) &&
                       hasSpanInRange(column, height - probeStepHeight, height + probeHeadroom);
            height = getSpanTop(*span);
        }
        return true;
    }

    /// Scans one line from the outside for unobstructed floor spans from which the interior is walkable.
    std::vector<EdgeRun> findExitsOnLine(Int2 column, Face face) const {
        const int axis = getAxis(face) / 2;
        column[axis] = isPositive(face) ? analysis_.footprintSize[axis] - 1 : 0;
        std::vector<EdgeRun> exits;
        float minObstacleY = unboundedHeight;
        const auto isAtEdge = [&minObstacleY](float floorY) { return floorY + probeHeadroom < minObstacleY; };
        for (int remaining = analysis_.footprintSize[axis]; remaining > 0 && isAtEdge(heightfield_.bmin[1]);
             --remaining, column -= getOutwardStep(face)) {
            const rcSpan* const firstSpan = getFirstSpan(column);
            for (const rcSpan* span = firstSpan; span && isAtEdge(getSpanTop(*span)); span = span->next)
                if (getHeadroom(*span) >= probeHeadroom && canWalk(column, -getOutwardStep(face), getSpanTop(*span)))
                    exits.push_back({column, column, getSpanTop(*span), getHeadroom(*span)});
            if (firstSpan)
                minObstacleY = std::min(minObstacleY, getSpanBottom(*firstSpan));
        }
        return exits;
    }

    static void mergeIntoRuns(std::vector<EdgeRun>& runs, const EdgeRun& exit, int widthAxis) {
        const auto run = std::ranges::find_if(runs, [&](const EdgeRun& candidate) {
            const Int2 offset = exit.first - candidate.last;
            return offset[widthAxis] == 1 && std::abs(offset[1 - widthAxis]) <= 2 &&
                   std::abs(candidate.height - exit.height) <= probeStepHeight;
        });
        if (run == runs.end())
            runs.push_back(exit);
        else
            *run = {run->first, exit.first, std::min(run->height, exit.height), std::max(run->headroom, exit.headroom)};
    }

    bool hasAdjacentWall(Int2 column, Int2 sideStep, Face face, float headY) const {
        for (int sideOffset = 1; sideOffset <= toVoxelCount(doorwayDepth); ++sideOffset)
            for (int depth = 0; depth <= toVoxelCount(doorwayDepth); ++depth)
                if (hasSpanInRange(column + sideOffset * sideStep - depth * getOutwardStep(face), headY, headY))
                    return true;
        return false;
    }

    std::optional<DetectedDoor> makeDoorFromRun(const EdgeRun& run, Face face) const {
        const int widthAxis = getWidthAxis(face) / 2;
        const Int2 sideStep = Int2{1 - widthAxis, widthAxis};
        const float width = static_cast<float>(run.last[widthAxis] - run.first[widthAxis] + 2) * analysis_.voxelSize;
        if (width < minDoorWidth || !hasAdjacentWall(run.first, -sideStep, face, run.height + probeHeadroom) ||
            !hasAdjacentWall(run.last, sideStep, face, run.height + probeHeadroom))
            return std::nullopt;
        const Vec2 centre = (Vec2(run.first + run.last) / 2.0F + 0.5F) * analysis_.voxelSize;
        DetectedDoor door{
            face, {heightfield_.bmin[0] + centre.x, run.height, heightfield_.bmin[2] + centre.y}, width, run.headroom};
        refineSill(door);
        return door;
    }

    /// Replaces the voxel estimate of the sill position with the exact one from the floor triangles.
    void refineSill(DetectedDoor& door) const {
        const int axis = getAxis(door.face);
        const int widthAxis = getWidthAxis(door.face);
        const Vec3 estimate = door.sillCentre;
        const float sign = isPositive(door.face) ? 1 : -1;
        float maxProjection = -unboundedHeight;
        forEachTriangle(mesh_, Mat4{1}, [&](Vec3 a, Vec3 b, Vec3 c) {
            const Vec3 normal = glm::cross(b - a, c - a);
            if (normal.y <= 0.5F * glm::length(normal) ||
                std::min({a[widthAxis], b[widthAxis], c[widthAxis]}) > estimate[widthAxis] + door.width / 4 ||
                std::max({a[widthAxis], b[widthAxis], c[widthAxis]}) < estimate[widthAxis] - door.width / 4)
                return;
            for (const Vec3& corner : {a, b, c}) {
                if (std::abs(corner[axis] - estimate[axis]) > 3 * analysis_.voxelSize ||
                    std::abs(corner.y - estimate.y) > 0.15F || corner[axis] * sign <= maxProjection)
                    continue;
                maxProjection = corner[axis] * sign;
                door.sillCentre[axis] = corner[axis];
                door.sillCentre.y = corner.y;
            }
        });
    }

    const Mesh& mesh_;
    RoomMeshAnalysis& analysis_;
    rcHeightfield heightfield_;
};

} // namespace

bool RoomMeshAnalysis::overlapsFootprint(Vec2 min, Vec2 max) const {
    const Vec2 corner{bounds.min.x, bounds.min.z};
    const Int2 first = glm::max(Int2(glm::floor((min - corner) / voxelSize)), 0);
    const Int2 last = glm::min(Int2(glm::floor((max - corner) / voxelSize)), footprintSize - 1);
    for (int z = first.y; z <= last.y; ++z)
        for (int x = first.x; x <= last.x; ++x)
            if (footprint[x + z * footprintSize.x])
                return true;
    return false;
}

RoomMeshAnalysis analyseRoomMesh(const Mesh& mesh, std::span<const SocketMarker> markers) {
    RoomMeshAnalysis analysis{computeMeshBounds(mesh)};
    const RoomMeshAnalyser analyser(mesh, analysis);
    const std::vector<DetectedDoor> detectedDoors = analyser.findDoors();
    if (markers.empty())
        analysis.doors = detectedDoors;
    for (const SocketMarker& marker : markers)
        analysis.doors.push_back(analyser.makeMarkerDoor(marker, detectedDoors));
    analysis.floorY = analysis.doors.empty() ? analysis.bounds.min.y : unboundedHeight;
    for (const DetectedDoor& door : analysis.doors)
        analysis.floorY = std::min(analysis.floorY, door.sillCentre.y);
    analysis.wallHeight = analyser.findMostCommonTop(analysis.floorY + probeHeadroom) - analysis.floorY;
    for (DetectedDoor& door : analysis.doors)
        door.height = std::min(
            {door.height, analysis.wallHeight, std::max(probeHeadroom, analysis.bounds.max.y - door.sillCentre.y)});
    return analysis;
}

} // namespace warren
