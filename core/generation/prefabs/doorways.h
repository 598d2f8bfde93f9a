#pragma once

#include "core/geometry/geometry.h"

#include <vector>

namespace warren {

struct Door;
struct Level;

/// The position and size of a socket's opening in level space.
struct Doorway {
    /// In cells, with zero thickness.
    Box opening;
    /// Points out of the queried room; for a door, out of its first room.
    Face face = Face::PlusX;
    /// In metres: the centre of the bottom edge, or of the whole opening if it is in a floor or ceiling.
    Real3 position{0};
    /// Width and height in metres.
    Real2 size{0};
};

Doorway getDoorway(const Level& level, int room, int socket, int slide = 0);
Doorway getDoorway(const Level& level, const Door& door);

struct SealedSocket {
    int room = 0;
    /// Index into the prefab's sockets.
    int socket = 0;
};

/// Returns the sockets that have no door, in room order.
std::vector<SealedSocket> findSealedSockets(const Level& level);

/// In metres, on the floor of the room's socket group 0.
Real3 getRoomCentre(const Level& level, int room);
/// Returns the position for a key or the player start: near the centre, and clear of obstacles.
Real3 findFreeRoomPosition(const Level& level, int room);

} // namespace warren
