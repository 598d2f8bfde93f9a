#include "core/generation/tile_dungeon/stamps.h"

#include "core/base/diagnostic.h"
#include "core/generation/tile_dungeon/tile_regions.h"
#include "core/graph/flood_fill.h"
#include "core/model/project.h"
#include "core/model/theme.h"

#include <cmath>
#include <format>
#include <ranges>

namespace warren {
namespace {

/// Returns the cells from `socket` to one tile outside `bounds`.
Box getApproachCells(const Socket& socket, const Box& bounds) {
    Box cells = getCellsOutside(socket, {});
    cells.size.y = 1;
    Box end = cells;
    const int axis = getAxis(socket.face);
    end.position[axis] = isPositive(socket.face) ? bounds.getEnd()[axis] : bounds.position[axis] - 1;
    return cells.getUnion(end);
}

StampPrefab makeOrientedStamp(const Project& project, CopyOnWrite<Room> room, int prefabIndex, int floorHeight) {
    StampPrefab stamp{std::move(room), prefabIndex};
    stamp.bounds = stamp.room->getBounds();
    stamp.floorCount = (stamp.bounds.size.y + floorHeight - 1) / floorHeight;
    for (const int quarterTurns : stamp.room->allowedQuarterTurns)
        for (const bool mirror : {false, true})
            if ((quarterTurns % 2 == 0 || project.cellSize.x == project.cellSize.z) &&
                (!mirror || stamp.room->allowMirror))
                stamp.orientations.push_back({Int3{0}, static_cast<std::uint8_t>(quarterTurns), mirror});
    return stamp;
}

void fillLowestFloor(CarvedMap& map, int floor, const StampPrefab& stamp, const Placement& placement, Tile tile) {
    for (const Box& box : stamp.room->boxes)
        if (box.position.y == stamp.bounds.position.y)
            fillTiles(map, floor, getFootprint(placement.transformBox(box)), tile);
}

bool hasConnectedBaseFloor(const StampPrefab& stamp) {
    CarvedMap footprint{Int2{stamp.bounds.size.x, stamp.bounds.size.z} + 2};
    footprint.tiles.resize(static_cast<std::size_t>(footprint.size.x) * footprint.size.y);
    fillLowestFloor(footprint, 0, stamp, {1 - stamp.bounds.position}, Tile::Room);
    return TileRegions(footprint, 0, RegionGrouping::Connected).getCount() == 1;
}

/// Returns the floors of `map` that `stamp` occupies if its lowest floor is `floor`.
auto getOccupiedFloors(const CarvedMap& map, const StampPrefab& stamp, int floor) {
    return std::views::iota(floor, std::clamp(map.getFloorCount(), floor, floor + stamp.floorCount));
}

void applyStamp(CarvedMap& map, const StampPrefab& stamp, const Placement& placement) {
    const Box box = placement.transformBox(stamp.bounds);
    const TileRect rect = getFootprint(box);
    const int baseFloor = box.position.y / map.floorHeight;
    for (const int floor : getOccupiedFloors(map, stamp, baseFloor)) {
        eraseOverlappingRooms(map, floor, rect.getExpanded(1));
        fillTiles(map, floor, rect.getExpanded(1), Tile::StampBorder);
        if (floor > baseFloor)
            fillTiles(map, floor, rect, Tile::StampUpperFloor);
        recordCarveStep(map, floor, CarveStep::Kind::Stamp, rect);
    }
    fillLowestFloor(map, baseFloor, stamp, placement, Tile::Stamped);
    for (const int socket : stamp.reachableSockets) {
        const Box entrance = placement.transformBox(getApproachCells(stamp.room->sockets[socket], stamp.bounds));
        fillTiles(map, entrance.position.y / map.floorHeight, getFootprint(entrance), Tile::Entrance);
    }
    if (stamp.isStairwell) {
        const TileRect topStep = getFootprint(placement.transformBox(stamp.room->sockets.back().getCells()));
        fillTiles(map, baseFloor, topStep, Tile::StairUp);
        fillTiles(map, baseFloor + 1, topStep, Tile::StairDown);
    }
}

} // namespace

int computeFloorHeight(const Project& project) {
    return static_cast<int>(std::clamp(std::ceil((project.player->height + 0.6) / project.cellSize.y), 1.0, 1e4));
}

Box getCellsOutside(const Socket& socket, const Placement& placement) {
    Box cells = socket.getCells();
    cells.position += getNormal(socket.face);
    return placement.transformBox(cells);
}

StampPrefab makeStampPrefab(const Project& project, int prefabIndex, int floorHeight, Int2 mapSize,
                            const PropertyPath& path) {
    StampPrefab stamp = makeOrientedStamp(project, project.rooms[prefabIndex], prefabIndex, floorHeight);
    const Room& room = *stamp.room;
    const auto throwError = [&](const std::string& reason) {
        throw JobError(makeError(path, std::format("{} cannot be stamped in: {}.", room.id, reason)));
    };
    std::erase_if(stamp.orientations, [&](const Placement& orientation) {
        const Int3 size = orientation.transformBox(stamp.bounds).size + 2 * stampMargin;
        return size.x > mapSize.x || size.z > mapSize.y;
    });
    if (stamp.orientations.empty())
        throwError(std::format("a map of {}×{} tiles is too small for its {}×{} cells and {} more on each side",
                               mapSize.x, mapSize.y, stamp.bounds.size.x, stamp.bounds.size.z, stampMargin));
    if (!hasConnectedBaseFloor(stamp))
        throwError("its lowest floor is not one connected area");
    for (int index = 0; index < std::ssize(room.sockets); ++index) {
        const Socket& socket = room.sockets[index];
        const Box approach = getApproachCells(socket, stamp.bounds);
        if (getAxis(socket.face) != 1 && socket.position.y == stamp.bounds.position.y &&
            socket.direction == SocketDirection::Both && socket.group == 0 &&
            std::ranges::none_of(room.boxes, [&](const Box& box) { return box.overlaps(approach); }))
            stamp.reachableSockets.push_back(index);
        else if (socket.required)
            throwError(std::format("no corridor can reach its required socket {}", index));
    }
    if (stamp.reachableSockets.empty())
        throwError("it has no two-way socket of group 0 in an outer wall of its lowest floor");
    return stamp;
}

StampPrefab makeStairwellPrefab(const Project& project, int floorHeight) {
    constexpr double maxSlope = 0.7;
    const auto length = static_cast<int>(
        std::clamp(std::ceil(floorHeight * project.cellSize.y / (maxSlope * project.cellSize.z)), 1.0, 10'000.0));
    Room room;
    room.id = "stairwell#";
    room.tags = {"stairs"};
    room.boxes = {{Int3{0}, {1, 2 * floorHeight, length}}};
    for (const int end : {0, 1}) {
        Socket& socket = room.sockets.emplace_back();
        socket.uid = room.allocateUid();
        socket.position = {0, end * floorHeight, end * (length - 1)};
        socket.face = end == 0 ? Face::MinusZ : Face::PlusZ;
        socket.size = {1, floorHeight};
    }
    Structure& stairs = room.structures.emplace_back();
    stairs.uid = room.allocateUid();
    stairs.kind = StructureKind::Stairs;
    stairs.size = {1, floorHeight, length};

    auto stamp = makeOrientedStamp(project, std::move(room), static_cast<int>(project.rooms.size()), floorHeight);
    stamp.isStairwell = true;
    stamp.reachableSockets = {0, 1};
    return stamp;
}

void eraseOverlappingRooms(CarvedMap& map, int floor, const TileRect& rect) {
    std::vector<Int2> startTiles;
    forEachTileIn(rect, [&](Int2 tile) { startTiles.push_back(tile); });
    floodFill(std::move(startTiles), [&](Int2 tile, auto enqueue) {
        if (map.getTile(floor, tile) != Tile::Room)
            return;
        map.getRow(floor, tile.y)[tile.x] = Tile::Rock;
        for (const Int2 direction : tileDirections)
            enqueue(tile + direction);
    });
}

bool restoreStamp(CarvedMap& map, const PlacedStamp& placed) {
    const Box box = placed.placement.transformBox(placed.prefab->bounds);
    const TileRect rect = getFootprint(box);
    const auto isOccupied = [](Tile tile) {
        return tile == Tile::StampBorder || tile == Tile::StampUpperFloor || tile >= Tile::Stamped;
    };
    for (const int floor : getOccupiedFloors(map, *placed.prefab, box.position.y / map.floorHeight))
        if (!map.floorBounds[floor].contains(rect.getExpanded(stampMargin)) ||
            containsTileIf(map, floor, rect.getExpanded(1), isOccupied))
            return false;
    applyStamp(map, *placed.prefab, placed.placement);
    return true;
}

std::optional<PlacedStamp> placeStamp(CarvedMap& map, const ProtectedTileMask& protectedTiles, const StampPrefab& stamp,
                                      Range floors, bool exhaustive, Random& random) {
    std::optional<PlacedStamp> best;
    int minCost = unlimited;
    const auto evaluatePosition = [&](Placement placement, int baseFloor, Int2 corner) {
        const Box bounds = placement.transformBox(stamp.bounds);
        const TileRect rect = TileRect::fromSize(corner, {bounds.size.x, bounds.size.z});
        int cost = 0;
        const auto isOccupied = [&cost](Tile tile) {
            cost += tile == Tile::Room ? 4 : isWalkable(tile) ? 1 : 0;
            return tile == Tile::StampBorder || tile == Tile::StampUpperFloor || tile >= Tile::Entrance;
        };
        for (const int floor : getOccupiedFloors(map, stamp, baseFloor))
            if (!map.floorBounds[floor].contains(rect.getExpanded(stampMargin)) ||
                containsTileIf(map, floor, rect.getExpanded(2), isOccupied) ||
                protectedTiles.intersects(map, floor, rect.getExpanded(2)))
                return;
        placement.position = Int3{corner.x, baseFloor * map.floorHeight, corner.y} - bounds.position;
        if (cost < minCost)
            best = PlacedStamp{&stamp, placement};
        minCost = std::min(minCost, cost);
    };
    for (int attempt = 0; attempt < 48; ++attempt) {
        const int floor = random.nextInt(floors.min, floors.max);
        const TileRect& area = map.floorBounds[std::min(floor + stamp.floorCount, map.getFloorCount()) - 1];
        const int x = random.nextInt(area.min.x, area.max.x - 1);
        const int z = random.nextInt(area.min.y, area.max.y - 1);
        evaluatePosition(stamp.orientations[random.nextIndex(stamp.orientations.size())], floor, {x, z});
    }
    for (int floor = floors.min; exhaustive && floor <= floors.max; ++floor)
        for (int tile = 0; !best && tile < map.size.x * map.size.y; ++tile)
            for (const Placement& orientation : stamp.orientations)
                evaluatePosition(orientation, floor, {tile % map.size.x, tile / map.size.x});
    if (best)
        applyStamp(map, stamp, best->placement);
    return best;
}

} // namespace warren
