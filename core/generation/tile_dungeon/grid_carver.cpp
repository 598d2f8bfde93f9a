#include "core/generation/tile_dungeon/carve_context.h"
#include "core/generation/tile_dungeon/corridor_routing.h"

namespace warren {
namespace {

/// Connects all cells by randomised depth-first search. Calls `connect(firstCell, secondCell, axis)` for each wall that
/// it opens.
void generateMaze(CarveContext& context, Int2 cellCount, auto connect) {
    // By cell, bit n is set if side n has been processed.
    std::vector<std::uint8_t> sideMasks(static_cast<std::size_t>(cellCount.x) * cellCount.y);
    const auto getSideMask = [&](Int2 cell) -> std::uint8_t& { return sideMasks[cell.y * cellCount.x + cell.x]; };
    const int firstCell = context.random.nextIndex(sideMasks.size());
    for (std::vector<Int2> stack{{firstCell % cellCount.x, firstCell / cellCount.x}}; !stack.empty();) {
        const Int2 cell = stack.back();
        if (getSideMask(cell) == 15) {
            stack.pop_back();
            continue;
        }
        int side = context.random.nextIndex(4);
        while ((getSideMask(cell) >> side & 1) != 0)
            side = (side + 1) % 4;
        getSideMask(cell) |= 1 << side;
        const Int2 next = cell + tileDirections[side];
        if (!TileRect::fromSize(Int2{0}, cellCount).contains(next))
            continue;
        const bool isUnvisited = getSideMask(next) == 0;
        getSideMask(next) |= 1 << (side ^ 2);
        if (isUnvisited)
            stack.push_back(next);
        if (isUnvisited || context.random.nextBool(context.settings.loopCorridorChance))
            connect(glm::min(cell, next), glm::max(cell, next), side % 2);
    }
}

} // namespace

void carveGrid(CarveContext& context) {
    const TileRect& area = context.area;
    const int corridorWidth = context.settings.corridorWidth;
    const int gap = corridorWidth + 2;
    const Int2 span = area.getSize() + gap;
    const Int2 cellCount = glm::max(span / (context.settings.roomSize.max + gap), 1);
    const auto getCellCorner = [&](Int2 cell) { return area.min + cell * span / cellCount; };
    for (int x = 1; x < cellCount.x; ++x)
        context.recordStep(CarveStep::Kind::Split, TileRect::fromSize(getCellCorner({x, 0}) - Int2{gap - 1, 0},
                                                                      {corridorWidth, area.getSize().y}));
    for (int z = 1; z < cellCount.y; ++z)
        context.recordStep(CarveStep::Kind::Split, TileRect::fromSize(getCellCorner({0, z}) - Int2{0, gap - 1},
                                                                      {area.getSize().x, corridorWidth}));

    // Centring each room in its cell keeps the corridors straight.
    std::vector<PackedTileRect> rooms;
    forEachTileIn({Int2{0}, cellCount}, [&](Int2 cell) {
        const Int2 cellSize = getCellCorner(cell + 1) - getCellCorner(cell) - gap;
        const Int2 size = context.sampleRoomSize(cellSize);
        const Int2 corner = getCellCorner(cell) + (cellSize - size) / 2;
        context.carveRoom(rooms.emplace_back(TileRect::fromSize(corner, size)).toRect());
    });
    generateMaze(context, cellCount, [&](Int2 firstCell, Int2 secondCell, int axis) {
        routeCorridor(rooms[firstCell.y * cellCount.x + firstCell.x], rooms[secondCell.y * cellCount.x + secondCell.x],
                      axis, getCellCorner(secondCell)[axis] - gap + 1, corridorWidth, context.random.nextBits(),
                      [&context](int, PackedTileRect segment) { context.carveCorridor(segment.toRect()); });
    });
}

} // namespace warren
