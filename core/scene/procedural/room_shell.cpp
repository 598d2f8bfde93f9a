#include "core/scene/procedural/room_shell.h"

#include "core/model/carved_map.h"
#include "core/model/room.h"
#include "core/scene/procedural/rectilinear_grid.h"

namespace warren {
namespace {

enum ShellSurface { NoSurface, FloorTop, InnerWall, OuterWall, TrimEdge, Underside, CeilingFace };

int classifyShellSurface(Occupancy current, Occupancy neighbour, Face face) {
    if (current == Occupancy::Air && neighbour == Occupancy::Outside)
        return face == Face::PlusY ? CeilingFace : NoSurface;
    if (current != Occupancy::Solid || neighbour == Occupancy::Solid)
        return NoSurface;
    if (face == Face::PlusY)
        return neighbour == Occupancy::Outside ? TrimEdge : FloorTop;
    if (face == Face::MinusY)
        return neighbour == Occupancy::Outside ? Underside : TrimEdge;
    return neighbour == Occupancy::Air ? InnerWall : neighbour == Occupancy::Outside ? OuterWall : TrimEdge;
}

/// In cells. Leaves a wall strip on each side, so that the openings of adjacent sockets do not merge.
Aabb3d getSocketCutout(const Socket& socket, const WallStyle& style, Real3 thickness) {
    const int axis = getAxis(socket.face);
    Real3 inset = thickness * Real3{1, 0, 1};
    inset[axis] = 0;
    Aabb3d cutout = Aabb3d::fromBox(getSlideRangeOpening(socket)).getExpanded(-inset);
    if (axis == 1 || isPositive(socket.face))
        cutout.min[axis] -= thickness[axis];
    else
        cutout.max[axis] += thickness[axis];
    if (axis != 1 && socket.type == passageSocketType)
        cutout.max.y -= thickness.y;
    else if (axis != 1)
        cutout.max.y = cutout.min.y + style.getDoorHeight(socket.size.y) / style.cellSize.y;
    return cutout;
}

Aabb3f scaleToMetres(const Aabb3d& box, Real3 cellSize) {
    return {Vec3(box.min * cellSize), Vec3(box.max * cellSize)};
}

} // namespace

Box getSlideRangeOpening(const Socket& socket) {
    return socket.getOpening().getUnion(socket.getOpening(socket.maxSlide));
}

MeshRef buildFloorMesh(const Room& room, const MaterialRef& material, Real3 cellSize) {
    MeshBuilder floor;
    for (const Box& box : room.boxes)
        floor.setMaterial(material).addFace(Aabb3f::fromCells({box.position, box.size * Int3{1, 0, 1}}, cellSize),
                                            Face::PlusY);
    return floor.finishMesh(room.id);
}

RoomShell buildRoomShell(const Room& room, const WallStyle& style, bool lowerFloor) {
    const Real3 thickness = Real3{style.wallThickness, style.slabThickness, style.wallThickness} / style.cellSize;
    const auto getOuterBounds = [&](const Box& box) { return Aabb3d::fromBox(box) + Real3{0, -thickness.y, 0}; };
    std::vector<Aabb3d> boxes;
    for (const Box& box : room.boxes) {
        boxes.push_back(getOuterBounds(box));
        boxes.push_back({Real3(box.position) + thickness * Real3{1, 0, 1}, Real3(box.getEnd()) - thickness});
    }
    for (const Socket& socket : room.sockets)
        boxes.push_back(getSocketCutout(socket, style, thickness));

    MeshBuilder body;
    MeshBuilder ceiling;
    RectilinearGrid grid(boxes);
    if (!grid.isValid())
        return {buildFloorMesh(room, style.floor, style.cellSize), ceiling.finishMesh(room.id + " ceiling")};
    for (const Box& box : room.boxes)
        grid.fillBox(getOuterBounds(box), Occupancy::Air);
    grid.solidifyBoundary({Face::PlusX, Face::MinusX});
    grid.solidifyBoundary({Face::PlusZ, Face::MinusZ});
    grid.solidifyBoundary({Face::MinusY});
    for (const Socket& socket : room.sockets)
        grid.fillBox(getSocketCutout(socket, style, thickness),
                     socket.type == passageSocketType ? Occupancy::Air : Occupancy::Opening);

    grid.forEachSurface(classifyShellSurface, [&](const Aabb3d& rectangle, Face face, int surface) {
        const Aabb3f bounds = scaleToMetres(rectangle, style.cellSize);
        const auto getRaised = [&](double slabs) { return bounds + Vec3(0, slabs * style.slabThickness, 0); };
        if (surface == FloorTop)
            body.setMaterial(style.floor).addFace(getRaised(lowerFloor ? -0.6 : 0), face);
        else if (surface == InnerWall)
            addWallFace(body, bounds, face, style);
        else if (surface == CeilingFace)
            ceiling.setMaterial(style.ceiling).addFace(bounds, Face::MinusY).addFace(getRaised(0.15), Face::PlusY);
        else if (surface == Underside) // Raised to clear the ceiling of a room below.
            body.setMaterial(style.trim).addFace(getRaised(0.3), face);
        else
            body.setMaterial(surface == OuterWall ? style.ceiling : style.trim).addFace(bounds, face);
    });
    return {body.finishMesh(room.id), ceiling.finishMesh(room.id + " ceiling")};
}

std::vector<ExteriorFace> findExteriorFaces(const Room& room, Real3 cellSize) {
    constexpr double epsilon = 1.0 / 1024;
    std::vector<Aabb3d> boxes;
    for (const Box& box : room.boxes)
        boxes.push_back(Aabb3d::fromBox(box));
    for (const Socket& socket : room.sockets) {
        Aabb3d& opening = boxes.emplace_back(Aabb3d::fromBox(getSlideRangeOpening(socket)));
        (isPositive(socket.face) ? opening.max : opening.min) += Real3(getNormal(socket.face)) * epsilon;
    }
    RectilinearGrid grid(boxes);
    std::vector<ExteriorFace> faces;
    if (!grid.isValid())
        return faces;
    for (std::size_t index = 0; index < boxes.size(); ++index)
        grid.fillBox(boxes[index], index < room.boxes.size() ? Occupancy::Air : Occupancy::Opening);
    const auto isExterior = [](Occupancy current, Occupancy neighbour, Face) {
        return current == Occupancy::Air && neighbour == Occupancy::Outside;
    };
    grid.forEachSurface(isExterior, [&](const Aabb3d& rectangle, Face face, int) {
        const Real3 size = rectangle.getSize();
        if (std::min(size[getWidthAxis(face)], size[getHeightAxis(face)]) > 2 * epsilon)
            faces.push_back({scaleToMetres(rectangle, cellSize), face});
    });
    return faces;
}

} // namespace warren
