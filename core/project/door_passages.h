#pragma once

#include "core/scene/mesh_analysis/room_mesh_analysis.h"

namespace warren {

struct Room;

/// For a `cellSize` that cannot change. If a socket of `room` misses its door in `analysis`, moves the mesh so that the
/// narrowest sockets cover the doors, and joins each door to the next cell boundary by a passage of structures.
/// Returns false, changing nothing, if the sockets fit already or passages cannot connect them.
bool addDoorPassages(Room& room, const RoomMeshAnalysis& analysis, Real3 cellSize);

} // namespace warren
