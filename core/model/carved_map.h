#pragma once

#include "core/geometry/aabb.h"

#include <string_view>
#include <vector>

namespace warren {

enum class Tile : std::uint8_t {
    Rock,
    /// Rock around a stamped room, which no method may carve.
    StampBorder,
    /// Space that a stamped room or a stairwell occupies on an upper floor.
    StampUpperFloor,
    Pine,
    Oak,
    Birch,
    DeadTree,
    // Every value from here on is walkable.
    Corridor,
    Room,
    /// Walkable area of irregular shape.
    Cavern,
    /// The end of a corridor at a stamped room's socket.
    Entrance,
    Door,
    Stamped,
    StairUp,
    StairDown,
};

constexpr bool isWalkable(Tile tile) {
    return tile >= Tile::Corridor;
}
constexpr bool isTree(Tile tile) {
    return tile >= Tile::Pine && tile <= Tile::DeadTree;
}
/// The tile's character in the level JSON.
constexpr char toTileSymbol(Tile tile) {
    return "###POBD....+.<>"[static_cast<int>(tile)];
}
inline constexpr std::array<std::string_view, 4> treeNames{"pine", "oak", "birch", "dead_tree"};
constexpr std::string_view getTreeName(Tile tree) {
    return treeNames[static_cast<int>(tree) - static_cast<int>(Tile::Pine)];
}

/// A TileRect packed in 64 bits and indexed by axis, so that one branch-free code path handles x and z.
class PackedTileRect {
public:
    PackedTileRect() = default;
    /// Spans [min, end) along `axis` and [crossMin, crossEnd) along the other axis.
    PackedTileRect(int axis, int min, int end, int crossMin, int crossEnd)
        : bits_(packInterval(min, end) << 16 * axis | packInterval(crossMin, crossEnd) << 16 * (1 - axis)) {}
    PackedTileRect(const TileRect& rect) : PackedTileRect(0, rect.min.x, rect.max.x, rect.min.y, rect.max.y) {}

    int getMin(int axis) const { return static_cast<std::uint16_t>(bits_ >> 16 * axis); }
    int getEnd(int axis) const { return static_cast<std::uint16_t>(bits_ >> (32 + 16 * axis)); }
    int getSize(int axis) const { return getEnd(axis) - getMin(axis); }
    TileRect toRect() const { return {{getMin(0), getMin(1)}, {getEnd(0), getEnd(1)}}; }

private:
    static std::uint64_t packInterval(std::uint32_t min, std::uint32_t end) { return min | std::uint64_t{end} << 32; }

    std::uint64_t bits_;
};

/// One operation of a tile method, recorded for the replay.
struct CarveStep {
    enum class Kind : std::uint8_t { Split, Corridor, Room, Stamp };
    PackedTileRect rect;
    Kind kind;
    std::uint8_t floor;
    /// Index of the agent or tunneller that performed the step, or -1.
    std::int16_t agentIndex;
};

/// Tile grid of a tile dungeon. Tile (x, z) of a floor is the cell [x, floor × floorHeight, z].
struct CarvedMap {
    Int2 size{0};
    /// In cells.
    int floorHeight = 1;
    /// The rectangle of the map that each floor occupies.
    std::vector<TileRect> floorBounds;
    /// Ordered by floor, then z, then x.
    std::vector<Tile> tiles;
    std::vector<CarveStep> steps;
    /// Tile kind of each room of the level: Stamped, Room, Cavern, Corridor or Entrance.
    std::vector<Tile> roomKinds;

    int getFloorCount() const { return static_cast<int>(floorBounds.size()); }
    auto* getRow(this auto& self, int floor, int z) {
        return self.tiles.data() + (static_cast<std::size_t>(floor) * self.size.y + z) * self.size.x;
    }
    /// Returns Tile::Rock if `tile` is out of bounds.
    Tile getTile(int floor, Int2 tile) const {
        return TileRect{{0, 0}, size}.contains(tile) ? getRow(floor, tile.y)[tile.x] : Tile::Rock;
    }
};

/// Socket type of a carved passage without a door.
inline constexpr std::string_view passageSocketType = "passage";
/// Tag of a carved room or terrain region that has no floor, wall or ceiling geometry.
inline constexpr std::string_view outdoorsTag = "outdoors";

} // namespace warren
