#pragma once

#include "core/model/room.h"

// Edits to the cells that a room occupies.
namespace warren {

/// Both merge aligned boxes to keep the box count low.
void addCells(Room& room, const Box& cells);
void removeCells(Room& room, const Box& cells);

/// Flood fill at the height of `start`, within the room's bounds, of cells with the same occupancy as `start`.
std::vector<Box> findConnectedCells(const Room& room, Int3 start);
/// The cells behind the connected planar region of wall, floor or ceiling that contains `face` of `cell`.
std::vector<Box> findCoplanarFaceCells(const Room& room, Int3 cell, Face face);

/// Whether `socket` overlaps no other socket of `room` on the same face.
bool isSocketAreaFree(const Room& room, const Socket& socket);
/// Copies the sockets of `previous` to `room`. Each moves with its wall, or is dropped if the wall was removed.
void refitSockets(Room& room, const Room& previous);

} // namespace warren
