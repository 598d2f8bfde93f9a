#include "core/project/door_passages.h"

#include "core/model/room.h"

#include <algorithm>
#include <ranges>

namespace warren {
namespace {

/// In metres: how far a door may be from its socket, and the thickness of a passage's floor, walls and ceiling.
constexpr double doorTolerance = 0.1;
constexpr double passageThickness = 0.1;

/// Returns the door's opening in metres, with zero thickness, for a mesh at `offset`.
Aabb3d getDoorway(const DetectedDoor& door, Real3 offset) {
    const Real3 halfWidth = Real3(getNormal(makeFace(getWidthAxis(door.face), true))) * (door.width / 2.0);
    return Aabb3d{-halfWidth, halfWidth + Real3{0, door.height, 0}} + (Real3(door.sillCentre) + offset);
}

Box getCoveringCells(const Aabb3d& bounds, Real3 cellSize) {
    const Int3 min = glm::floor((bounds.min + doorTolerance) / cellSize);
    return {min, glm::max(Int3(glm::ceil((bounds.max - doorTolerance) / cellSize)) - min, 1)};
}

/// Tries the offsets that centre a door in a socket of the minimum width, and keeps the mesh in cells from 0 upwards.
Real3 findMeshOffset(const Room& room, const RoomMeshAnalysis& analysis, Real3 cellSize) {
    Real3 bestOffset = room.mesh->offset;
    const auto sumSocketWidths = [&](Real3 offset) {
        return std::ranges::fold_left(analysis.doors, 0, [&](int sum, const DetectedDoor& door) {
            return sum + getCoveringCells(getDoorway(door, offset), cellSize).size[getWidthAxis(door.face)];
        });
    };
    for (const auto& [door, socket] : std::views::zip(analysis.doors, room.sockets)) {
        const int axis = getWidthAxis(door.face);
        Real3 offset = bestOffset;
        offset[axis] = socket.size.x * cellSize[axis] / 2 - door.sillCentre[axis];
        bestOffset = sumSocketWidths(offset) < sumSocketWidths(bestOffset) ? offset : bestOffset;
    }
    const Int3 firstCell = glm::floor((Real3(analysis.bounds.min) + bestOffset + doorTolerance) / cellSize);
    return glm::round((bestOffset - Real3(firstCell.x, 0, firstCell.z) * cellSize) * 1000.0) / 1000.0 + 0.0;
}

/// Returns the cells that contain geometry. Equal runs in consecutive rows share a box.
std::vector<Box> findFootprint(const RoomMeshAnalysis& analysis, Real3 offset, Real3 cellSize, int height) {
    const Int3 end = getCoveringCells(Aabb3d{analysis.bounds.min, analysis.bounds.max} + offset, cellSize).getEnd();
    std::vector<Box> boxes;
    const auto isOccupied = [&](int x, int z) {
        const Aabb3d cell = Aabb3d::fromCells({{x, 0, z}}, cellSize).getExpanded(-doorTolerance) + -offset;
        return x < end.x && analysis.overlapsFootprint(Vec2(cell.min.x, cell.min.z), Vec2(cell.max.x, cell.max.z));
    };
    for (int z = 0; z < end.z; ++z) {
        for (int x = 0; x < end.x; ++x) {
            Box run{{x, 0, z}, {0, height, 1}};
            for (; isOccupied(x, z); ++x)
                ++run.size.x;
            const auto previous = std::ranges::find_if(boxes, [&](const Box& box) {
                return box.position.x == run.position.x && box.getEnd() == Int3{x, height, z};
            });
            if (previous != boxes.end())
                ++previous->size.z;
            else if (run.size.x > 0)
                boxes.push_back(run);
        }
    }
    return boxes;
}

/// Fills the space between `doorway` and `opening` with a floor, a ceiling and two walls around the doorway.
void addPassage(Room& room, Face face, const Aabb3d& doorway, const Aabb3d& opening, Real3 cellSize) {
    const Real3 margin = (1.0 - glm::abs(Real3(getNormal(face)))) * passageThickness;
    Aabb3d remainder = doorway.getExpanded(margin).getUnion(opening);
    for (const int axis : {1, getWidthAxis(face)}) {
        Aabb3d below = remainder;
        Aabb3d above = remainder;
        below.max[axis] = remainder.min[axis] = doorway.min[axis];
        above.min[axis] = remainder.max[axis] = doorway.max[axis];
        for (const Aabb3d& part : {below, above}) {
            Structure structure;
            structure.uid = room.allocateUid();
            structure.kind = axis == 1 ? StructureKind::Platform : StructureKind::Wall;
            structure.position = glm::round(part.min / cellSize * 1e4) / 1e4 + 0.0;
            structure.size = glm::max(glm::round(part.getSize() / cellSize * 1e4) / 1e4, 0.001);
            room.structures.push_back(structure);
        }
    }
}

} // namespace

bool addDoorPassages(Room& room, const RoomMeshAnalysis& analysis, Real3 cellSize) {
    const auto isAligned = [&](const auto& doorAndSocket) {
        const auto& [door, socket] = doorAndSocket;
        Aabb3d doorway = getDoorway(door, room.mesh->offset);
        doorway.max.y = doorway.min.y;
        return Aabb3d::fromCells(socket.getOpening(), cellSize).getExpanded(2 * doorTolerance).contains(doorway);
    };
    if (std::ranges::all_of(std::views::zip(analysis.doors, room.sockets), isAligned))
        return false;
    Room result = room;
    const Real3 offset = result.mesh->offset = findMeshOffset(room, analysis, cellSize);
    result.boxes = findFootprint(analysis, offset, cellSize, room.getBounds().size.y);
    for (auto&& [door, socket] : std::views::zip(analysis.doors, result.sockets)) {
        const Aabb3d doorway = getDoorway(door, offset);
        // Without the shift, a door on a cell boundary would always select the cell on its positive side.
        const Real3 shift = Real3(getNormal(door.face)) * (isPositive(door.face) ? -2 * doorTolerance : 0.0);
        const Box cells = getCoveringCells(doorway + shift, cellSize);
        socket.position = cells.position;
        socket.size.x = cells.size[getWidthAxis(door.face)];
        const Aabb3d opening = Aabb3d::fromCells(socket.getOpening(), cellSize);
        if (!isSocketOnOuterWall(result, socket) || doorway.min.y - opening.min.y > 2 * doorTolerance)
            return false;
        if (glm::dot(opening.min - doorway.min, Real3(getNormal(door.face))) > doorTolerance / 10)
            addPassage(result, door.face, doorway, opening, cellSize);
    }
    room = std::move(result);
    return true;
}

} // namespace warren
