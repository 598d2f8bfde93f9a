#pragma once

#include "core/model/map_rules.h"
#include "core/tilemap/tile_map.h"

#include <span>

namespace warren {

class Assets;
struct Level;
struct RoomVariant;

/// A map room, or one floor of the painted rooms, positioned in the level.
struct TileLevelPart {
    /// Shared by room instances with the same orientation and doors. `objects` replaces the map's own objects.
    std::shared_ptr<const TileMap> map;
    /// In cells.
    Int2 position{0};
    std::string name;
    int floor = 0;
    /// The objects of this instance, by layer of `map`.
    std::map<const MapLayer*, std::vector<MapObject>> objects;
    /// For each door, the index of the adjacent part and the unit direction to it.
    std::vector<std::pair<int, Int2>> neighbours;

    std::span<const MapObject> getObjects(const MapLayer& layer) const;
};

/// A level composed as tile maps, for the Tiled and LDtk exports and the editor's tile view.
struct TileLevel {
    MapView view = MapView::Top;
    Int2 tileSize{16};
    /// The start room's part is first.
    std::vector<TileLevelPart> parts;
    /// True if parts overlap vertically, so that each floor needs separate layers.
    bool hasFloors = false;
    std::vector<MapField> fields;
    /// Hash of the level; seeds the exported ids.
    std::uint64_t hash = 0;

    /// Returns the minimum and the exclusive maximum, in cells.
    std::pair<Int2, Int2> getBounds() const;
};

/// Class names of the marker objects that Warren adds in a hidden layer.
namespace markers {
inline constexpr const char* room = "warren_room";
inline constexpr const char* start = "warren_start";
inline constexpr const char* goal = "warren_goal";
inline constexpr const char* door = "warren_door";
inline constexpr const char* key = "warren_key";
} // namespace markers

/// Appends an object layer for props and spawns, then a hidden one for markers.
void addGeneratedLayers(TileMap& map);

/// Rasterises the rooms that have no map with a generated tileset, and returns one part per floor. Walls occupy each
/// room's outermost tiles. Throws JobError if the tile count exceeds the limit.
std::vector<TileLevelPart> rasterizePaintedRooms(const Level& level, MapView view, Int2 tileSize, int tilesPerCell);

/// Maps the rooms and floors of a level to indices into TileLevel::parts.
struct TileLevelIndex {
    /// -1 for a painted room, which belongs to the parts of its floors.
    std::vector<int> partByRoom;
    std::map<int, int> partByFloor;
    /// Indexed by part; covers the map-room parts, which come first.
    std::vector<const RoomVariant*> variants;
    /// Tiles per side of a level cell.
    int tilesPerCell = 1;
};

/// Adds the props and spawns of `level` to the parts, and markers for its rooms, doors, keys, start and goal.
void addLevelObjects(TileLevel& tileLevel, const Level& level, const TileLevelIndex& partIndex);

/// Throws JobError if a room's map is missing or has changed, or if the rooms' tile sizes differ.
TileLevel composeTileLevel(const Level& level, const Assets& assets);

/// The same-named layers of all parts, merged into one layer of the level.
struct MergedLayer {
    std::string name;
    /// Pairs of a part index and that part's layer.
    std::vector<std::pair<int, const MapLayer*>> sources;
    std::vector<MergedLayer> layers;
    std::string mergeKey;

    const MapLayer& getPrototype() const { return *sources.front().second; }
};

/// Returns the bottom layer first, without empty generated layers. If `isSingleMap`, layers that differ in floor,
/// offset, opacity or visibility are not merged.
std::vector<MergedLayer> mergeLayers(const TileLevel& level, bool isSingleMap);

} // namespace warren
