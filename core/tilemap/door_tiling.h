#pragma once

#include "core/tilemap/collision_grid.h"

namespace warren {

/// Returns `map` with `openDoors` cut out, `closedDoors` filled with wall, and its cap layers removed.
TileMap applyDoorStates(const TileMap& map, const CollisionGrid& collision, const std::vector<MapDoor>& openDoors,
                        const std::vector<MapDoor>& closedDoors);

/// Returns a typical cell of the wall that contains `door`, or nullopt if the map has no solid cell.
std::optional<Int2> findRepresentativeWallCell(const TileMap& map, const CollisionGrid& collision, const MapDoor& door);

} // namespace warren
