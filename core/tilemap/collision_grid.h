#pragma once

#include "core/base/name_matching.h"
#include "core/tilemap/map_plane.h"

#include <set>

namespace warren {

/// Collision flags and fluid for each cell of a tile map.
struct CollisionGrid {
    enum Flag : std::uint8_t { Inside = 1, Solid = 2, Climbable = 4, Platform = 8 };
    struct Cell {
        std::uint8_t flags = 0;
        /// Index into MapRules::fluidKeywords plus 1, or 0 for air.
        std::uint8_t fluid = 0;
    };

    /// Throws InputError if the total area of the map's objects exceeds the rasterisation limit.
    CollisionGrid(const TileMap& map, const MapRules& rules);

    Int2 size{0};
    std::vector<Cell> cells;
    /// Names of the layers that make cells solid. If empty, the map has no wall gaps either.
    std::vector<std::string> solidLayerNames;
    /// Keys of the wall objects; Tiled maps often define collision with objects.
    std::set<std::string> wallObjectKeys;
    std::set<std::string> climbableObjectKeys;

    int getCellIndex(Int2 cell) const { return cell.y * size.x + cell.x; }
    Int2 getCellPosition(int index) const { return {index % size.x, index / size.x}; }
    bool hasFlag(Int2 cell, Flag flag) const {
        return isInGrid(cell, size) && (cells[getCellIndex(cell)].flags & flag) != 0;
    }
    bool isPassable(Int2 cell) const {
        return hasFlag(cell, Inside) && (!hasFlag(cell, Solid) || hasFlag(cell, Climbable));
    }
    bool isEdge(Int2 cell, Int2 normal) const { return hasFlag(cell, Inside) && !hasFlag(cell + normal, Inside); }
    /// Returns the solid cells to remove so that a door marked on a wall connects to the interior.
    std::vector<Int2> findWallCellsBehind(const MapDoor& door) const;
};

/// The digest identifies the map and rules that a room was imported from, and starts with the view's name.
std::string computeRoomDigest(const TileMap& map, const MapRules& rules);
std::optional<MapView> parseDigestView(std::string_view digest);

/// A layer named "cap" contains the tiles that close doors. It is excluded from the room until a door is closed.
bool isCapLayer(const MapLayer& layer);
/// Whether `object` or `layer` has a door keyword. A marker becomes a door only on the room's edge.
bool isDoorMarker(const MapObject& object, const MapLayer& layer, const MapRules& rules);
/// A polygon named "boundary" defines the room's outline.
bool isBoundaryObject(const MapObject& object);

} // namespace warren
