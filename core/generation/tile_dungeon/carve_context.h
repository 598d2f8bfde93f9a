#pragma once

#include "core/base/random.h"
#include "core/model/carved_map.h"
#include "core/model/recipe.h"

#include <algorithm>
#include <cstring>

namespace warren {

/// Unit offsets in the order +x, +z, -x, -z, which matches the agents' `heading` setting.
inline constexpr std::array<Int2, 4> tileDirections{Int2{1, 0}, Int2{0, 1}, Int2{-1, 0}, Int2{0, -1}};

inline void fillTiles(CarvedMap& map, int floor, const TileRect& rect, Tile tile) {
    const std::size_t stride = map.size.x;
    const std::size_t width = rect.getSize().x;
    Tile* const firstRow = map.getRow(floor, rect.min.y) + rect.min.x;
    // Two fixed-size stores, possibly overlapping, fill a short row several times faster than a memset call.
    const auto fillRows = [&](auto byteCount) {
        Tile* row = firstRow;
        for (int remaining = rect.getSize().y; remaining > 0; --remaining, row += stride) {
            std::memset(row, static_cast<int>(tile), byteCount);
            std::memset(row + width - byteCount, static_cast<int>(tile), byteCount);
        }
    };
    if (width == 1)
        fillRows(std::integral_constant<std::size_t, 1>{});
    else if (width >= 4 && width <= 8)
        fillRows(std::integral_constant<std::size_t, 4>{});
    else if (width > 8 && width <= 16)
        fillRows(std::integral_constant<std::size_t, 8>{});
    else
        fillRows(width);
}

/// Calls `visit(tile)` for each tile of `rect`, row by row.
void forEachTileIn(const TileRect& rect, auto visit) {
    for (int z = rect.min.y; z < rect.max.y; ++z)
        for (int x = rect.min.x; x < rect.max.x; ++x)
            visit(Int2{x, z});
}

bool containsTileIf(const CarvedMap& map, int floor, const TileRect& rect, auto predicate) {
    for (int z = rect.min.y; z < rect.max.y; ++z)
        for (const Tile *tile = map.getRow(floor, z) + rect.min.x, *end = tile + rect.getSize().x; tile != end; ++tile)
            if (predicate(*tile))
                return true;
    return false;
}

inline std::size_t getTileIndex(const CarvedMap& map, int floor, Int2 tile) {
    return map.getRow(floor, tile.y) + tile.x - map.tiles.data();
}

/// The tiles that later stages must not fill or overwrite.
class ProtectedTileMask {
public:
    void clear() { bits_.clear(); }
    void add(const CarvedMap& map, int floor, Int2 tile) {
        bits_.resize(map.tiles.size());
        bits_[getTileIndex(map, floor, tile)] = true;
    }
    bool intersects(const CarvedMap& map, int floor, const TileRect& rect) const {
        bool found = false;
        if (!bits_.empty())
            forEachTileIn(rect, [&](Int2 tile) { found = found || bits_[getTileIndex(map, floor, tile)]; });
        return found;
    }

private:
    std::vector<bool> bits_;
};

inline void recordCarveStep(CarvedMap& map, int floor, CarveStep::Kind kind, PackedTileRect rect, int agentIndex = -1) {
    // Assign each field in place: copying a temporary from the stack causes a store-forwarding stall.
    CarveStep& step = map.steps.emplace_back();
    step.rect = rect;
    step.kind = kind;
    step.floor = static_cast<std::uint8_t>(floor);
    step.agentIndex = static_cast<std::int16_t>(agentIndex);
}

/// The state of one floor while a tile algorithm carves it.
struct CarveContext {
    CarvedMap& map;
    int floor;
    const Recipe& recipe;
    Random random;
    const TileDungeonSettings& settings = recipe.tileDungeon;
    /// The carvable area: the floor without its one-tile border.
    TileRect area = map.floorBounds[floor].getExpanded(-1);
    int roomCount = 0;
    /// A tile of the start room, if the algorithm defines one.
    std::optional<Int2> startTile{};

    void recordStep(CarveStep::Kind kind, const TileRect& rect, int agentIndex = -1) {
        recordCarveStep(map, floor, kind, rect, agentIndex);
    }
    void carveRoom(const TileRect& rect, int agentIndex = -1) {
        fillTiles(map, floor, rect, Tile::Room);
        recordStep(CarveStep::Kind::Room, rect, agentIndex);
        ++roomCount;
    }
    /// Overwrites any existing tiles.
    void carveCorridor(const TileRect& rect, int agentIndex = -1) {
        fillTiles(map, floor, rect, Tile::Corridor);
        recordStep(CarveStep::Kind::Corridor, rect, agentIndex);
    }
    /// Samples a width and depth within `settings.roomSize` and no larger than `maxSize`.
    Int2 sampleRoomSize(Int2 maxSize) {
        const int width = random.nextInt(settings.roomSize.min, std::min(settings.roomSize.max, maxSize.x));
        return {width, random.nextInt(settings.roomSize.min, std::min(settings.roomSize.max, maxSize.y))};
    }
};

// Each algorithm carves at least one tile.
void carveGrid(CarveContext& context);
void carveBsp(CarveContext& context);
void carveTunnels(CarveContext& context);
void carveRandomWalk(CarveContext& context);
void carveCaves(CarveContext& context);

/// Carves the shortest corridors that connect all open tiles of `floor`, avoiding stamped rooms.
void connectRegions(CarvedMap& map, int floor);
/// Fills the dead-end corridors that are one tile wide.
void trimDeadEnds(CarvedMap& map, const ProtectedTileMask& protectedTiles);
/// Places trees on tiles with no floor above and eight open neighbours, so that they block no path.
void placeTrees(CarvedMap& map, double probability, std::uint64_t seed, const ProtectedTileMask& protectedTiles);

} // namespace warren
