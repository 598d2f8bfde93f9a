#pragma once

#include "core/tilemap/tile_map.h"

namespace warren {

/// A horizontal mirror, then counter-clockwise quarter turns, as in the placement of a top-down room.
struct MapOrientation {
    bool mirror = false;
    int quarterTurns = 0;
};

/// Applies `orientation` to `map`, keeping its top left corner at the origin.
void transformMap(TileMap& map, MapOrientation orientation);

/// Converts an off-grid tile to a tile object that draws the same pixels.
MapObject makeTileObject(const MapTile& tile);

} // namespace warren
