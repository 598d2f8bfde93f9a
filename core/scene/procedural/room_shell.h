#pragma once

#include "core/scene/procedural/wall_geometry.h"

namespace warren {

struct Room;
struct Socket;
struct Structure;

/// The opening of `socket` over its whole slide range, as a box of zero thickness.
Box getSlideRangeOpening(const Socket& socket);

/// One upward quad at the bottom of each box of `room`.
MeshRef buildFloorMesh(const Room& room, const MaterialRef& material, Real3 cellSize);

/// `lowerFloor` lowers the floor slightly to leave space for kit pieces.
RoomShell buildRoomShell(const Room& room, const WallStyle& style, bool lowerFloor);

/// A rectangle on the boundary of a room's cells, in metres.
struct ExteriorFace {
    Aabb3f bounds;
    Face face;
};

/// Excludes the socket openings.
std::vector<ExteriorFace> findExteriorFaces(const Room& room, Real3 cellSize);

/// The minimum corner of the structure's box is at the origin.
MeshRef buildStructureMesh(const Structure& structure, const WallStyle& style);

} // namespace warren
