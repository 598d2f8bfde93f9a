#include "core/tilemap/rooms/door_detection.h"

#include "core/tilemap/map_fields.h"

#include <algorithm>

namespace warren {
namespace {

std::vector<MapDoor> findWallGaps(const CollisionGrid& grid) {
    std::vector<MapDoor> gaps;
    for (const Int2 normal : mapSideNormals) {
        const Int2 tangent = glm::abs(Int2(normal.y, normal.x));
        const auto isGap = [&](Int2 cell) {
            return grid.isEdge(cell, normal) && !grid.hasFlag(cell, CollisionGrid::Solid);
        };
        for (Int2 cell{0}; cell.y < grid.size.y; ++cell.y) {
            for (cell.x = 0; cell.x < grid.size.x; ++cell.x) {
                if (!isGap(cell) || isGap(cell - tangent))
                    continue;
                MapDoor& gap = gaps.emplace_back(cell, Int2{1}, normal);
                while (isGap(cell + tangent * gap.size))
                    gap.size += tangent;
            }
        }
    }
    return gaps;
}

/// Returns the longest side of `object` that lies on the room's edge.
std::optional<MapDoor> findMarkedOpening(const MapObject& object, const TileMap& map, const CollisionGrid& grid) {
    const MapDoor area = getCoveredCells(object, map);
    const Aabb2d bounds = object.getBounds();
    std::optional<MapDoor> best;
    for (const Int2 normal : mapSideNormals) {
        MapDoor side{area.position, area.size, normal};
        const int axis = side.getNormalAxis();
        side.position[axis] += normal[axis] > 0 ? area.size[axis] - 1 : 0;
        side.size[axis] = 1;
        // A line on the border of two cells may refer to either.
        if (bounds.getSize()[axis] < 1 && !grid.hasFlag(side.position, CollisionGrid::Inside))
            side.position[axis] -= 1;
        if (std::ranges::all_of(side.getCells(), [&](Int2 cell) { return grid.isEdge(cell, normal); }) &&
            (!best || side.size.x + side.size.y > best->size.x + best->size.y))
            best = side;
    }
    return best;
}

bool doOpeningsOverlap(const MapDoor& lhs, const MapDoor& rhs) {
    const Int2 overlapEnd = glm::min(lhs.position + lhs.size, rhs.position + rhs.size);
    return lhs.normal == rhs.normal && glm::all(glm::lessThan(glm::max(lhs.position, rhs.position), overlapEnd));
}

std::string getFluidSocketType(const MapDoor& door, const CollisionGrid& grid, const MapRules& rules) {
    std::set<int> fluids;
    for (const Int2 cell : door.getCells())
        fluids.insert(grid.cells[grid.getCellIndex(cell)].fluid);
    // A partly submerged door gets a combined type, which matches neither a dry nor a submerged door.
    std::string type;
    for (const int fluid : fluids)
        type += (type.empty() ? "" : " and ") + (fluid == 0 ? "air" : rules.fluidKeywords[fluid - 1]);
    return type;
}

} // namespace

std::vector<DetectedMapDoor> detectMapDoors(const TileMap& map, const CollisionGrid& grid, const MapRules& rules) {
    const std::vector<MapDoor> gaps = grid.solidLayerNames.empty() ? std::vector<MapDoor>() : findWallGaps(grid);
    std::vector<DetectedMapDoor> doors;
    forEachLayer(map.layers, [&](const MapLayer& layer) {
        for (const MapObject& object : layer.objects) {
            std::optional<MapDoor> opening =
                isDoorMarker(object, layer, rules) ? findMarkedOpening(object, map, grid) : std::nullopt;
            if (!opening)
                continue;
            // A marker in a gap covers the whole gap, or the remainder would stay open.
            for (const MapDoor& gap : gaps)
                if (doOpeningsOverlap(gap, *opening) && gap.size.x + gap.size.y > opening->size.x + opening->size.y)
                    opening = gap;
            const MapField* type = findField(object.fields, "socket");
            doors.push_back({*opening, type ? *type->value : getFluidSocketType(*opening, grid, rules), object.key});
        }
    });
    const auto markedCount = std::ssize(doors);
    for (const MapDoor& gap : gaps)
        if (std::none_of(doors.begin(), doors.begin() + markedCount,
                         [&](const DetectedMapDoor& door) { return doOpeningsOverlap(door.opening, gap); }))
            doors.push_back({gap, getFluidSocketType(gap, grid, rules)});
    return doors;
}

} // namespace warren
