#include "core/generation/tile_dungeon/chokepoints.h"

#include "core/graph/flood_fill.h"

#include <utility>

namespace warren {
namespace {

constexpr int maxGateWidth = 3;

class ChokepointBuilder {
public:
    ChokepointBuilder(const CarvedMainPath& path, const ProtectedTileMask& protectedTiles, CarvedRooms& rooms)
        : path_(path), protectedTiles_(protectedTiles), rooms_(rooms), map_(rooms.map),
          depths_(path.startSearch.distance), visitEpochs_(depths_.size()) {
        // No wall can separate a stamp from its entrances, so give them the same depth.
        for (int stamp = 0; stamp < std::ssize(depths_) && !rooms.isCarved(stamp); ++stamp) {
            for (const Arc& arc : rooms.adjacency.getOutArcs(stamp))
                depths_[stamp] = std::min(depths_[stamp], depths_[arc.to]);
            for (const Arc& arc : rooms.adjacency.getOutArcs(stamp))
                depths_[arc.to] = depths_[stamp];
        }
    }

    /// Builds a chokepoint at the path index in [first, last] with the lowest fill cost.
    bool buildInRange(int first, int last, Random* random) {
        std::pair best{unlimited, first};
        for (int pathIndex = first; pathIndex <= std::min(last, depths_[rooms_.layout.goal] - 1); ++pathIndex) {
            int cost = 0;
            for (const int door : findCutDoors(pathIndex))
                cost += rooms_.getDoorWidth(door) + getFillCost(chooseSideToFill(door));
            best = std::min(best, {random ? random->nextInt(1, 2 * cost) : cost, pathIndex});
        }
        if (best.first == unlimited)
            return false;
        const std::vector<int> doors = findCutDoors(best.second);
        const auto getKeepPriority = [this](int door) {
            return std::pair(getFillCost(chooseSideToFill(door)), std::ranges::count(path_.doors, door));
        };
        const int gateDoor = *std::ranges::max_element(doors, {}, getKeepPriority);
        for (const int door : doors)
            if (const DoorSide side = chooseSideToFill(door); door != gateDoor && !isProtected(side))
                fillTiles(map_, side.floor, side.rect, Tile::Rock);
        buildGate(gateDoor);
        return true;
    }

private:
    /// The tiles on one side of a door, and the tiles on the opposite side.
    struct DoorSide {
        int floor;
        TileRect rect;
        TileRect oppositeRect;
    };

    bool isProtected(const DoorSide& side) const {
        return containsTileIf(map_, side.floor, side.rect, [](Tile tile) { return tile >= Tile::Entrance; }) ||
               protectedTiles_.intersects(map_, side.floor, side.rect);
    }

    /// Returns 0 if the open tiles around `side` form one contiguous arc, so that filling it disconnects nothing.
    int getFillCost(const DoorSide& side) const {
        if (isProtected(side))
            return 10'000;
        const TileRect ring = side.rect.getExpanded(1);
        const auto isOpen = [&](Int2 tile) {
            return isWalkable(map_.getTile(side.floor, tile)) && !side.oppositeRect.contains(tile);
        };
        int openArcCount = 0;
        Int2 tile = ring.min;
        for (int edge = 0; edge < 4; ++edge)
            for (int remaining = ring.getSize()[edge % 2] - 1; remaining > 0; --remaining, tile += tileDirections[edge])
                openArcCount += !isOpen(tile) && isOpen(tile + tileDirections[edge]) ? 1 : 0;
        return openArcCount > 1 ? 8 : 0;
    }

    /// Prefers the corridor's side, which preserves the room's shape.
    DoorSide chooseSideToFill(int door) const {
        const DoorTiles& tiles = rooms_.doorTiles[door];
        const DoorSide room{tiles.floor, tiles.sides[0].toRect(), tiles.sides[1].toRect()};
        const DoorSide corridor{tiles.floor, room.oppositeRect, room.rect};
        return getFillCost(corridor) <= getFillCost(room) ? corridor : room;
    }

    /// Returns the doors into the component that is deeper than `depth` and contains the goal.
    std::vector<int> findCutDoors(int depth) {
        std::vector<int> doors;
        visitEpochs_[rooms_.layout.goal] = ++epoch_;
        floodFill<int>({rooms_.layout.goal}, [&](int room, auto enqueue) {
            for (const Arc& arc : rooms_.adjacency.getOutArcs(room))
                if (depths_[arc.to] <= depth)
                    doors.push_back(arc.label);
                else if (std::exchange(visitEpochs_[arc.to], epoch_) != epoch_)
                    enqueue(arc.to);
        });
        return doors;
    }

    /// Converts an open passage to an entrance, which is a separate room, so that its doors survive re-segmentation.
    void buildGate(int door) {
        const DoorSide side = chooseSideToFill(door);
        if (rooms_.doorTiles[door].hasDoorFrame || isProtected(side) ||
            containsTileIf(map_, side.floor, side.rect, std::not_fn(isWalkable)))
            return;
        const Int2 size = side.rect.getSize();
        const Int2 gateSize = getFillCost(side) == 0 && side.rect.getArea() > maxGateWidth ? glm::min(size, 2) : size;
        fillTiles(map_, side.floor, side.rect, Tile::Rock);
        const Int2 corner = side.rect.min + (size - gateSize) / 2;
        fillTiles(map_, side.floor, TileRect::fromSize(corner, gateSize), Tile::Entrance);
    }

    const CarvedMainPath& path_;
    const ProtectedTileMask& protectedTiles_;
    CarvedRooms& rooms_;
    CarvedMap& map_;
    std::vector<int> depths_;
    std::vector<int> visitEpochs_;
    int epoch_ = 0;
};

/// Returns false, with nothing changed, if the unreachable rooms are protected, stamped or over 2% of the map.
bool fillUnreachableRooms(const CarvedMainPath& path, const ProtectedTileMask& protectedTiles, CarvedRooms& rooms) {
    std::vector<std::pair<int, TileRect>> unreachableRects;
    std::size_t area = 0;
    for (int room = 0; room < std::ssize(rooms.layout.rooms); ++room) {
        if (path.startSearch.isReached(room))
            continue;
        if (!rooms.isCarved(room))
            return false;
        for (const Box& localBox : rooms.getPrefab(room).boxes) {
            const Box box = rooms.layout.rooms[room].placement.transformBox(localBox);
            const auto [floor, rect] =
                unreachableRects.emplace_back(box.position.y / rooms.map.floorHeight, getFootprint(box));
            area += rect.getArea();
            if (protectedTiles.intersects(rooms.map, floor, rect) || area > rooms.map.tiles.size() / 50)
                return false;
        }
    }
    for (const auto& [floor, rect] : unreachableRects)
        fillTiles(rooms.map, floor, rect, Tile::Rock);
    return true;
}

/// Returns the first bridge index >= `first` whose door is no wider than `maxWidth`, or `unlimited`.
int findBridge(int first, int maxWidth, const CarvedMainPath& path, const CarvedRooms& rooms) {
    const auto it = std::ranges::find_if(path.lockableBridges, [&](int pathIndex) {
        return pathIndex >= first && rooms.getDoorWidth(path.doors[pathIndex]) <= maxWidth;
    });
    return it == path.lockableBridges.end() ? unlimited : *it;
}

/// Segments the map again after walls were added. Restores `previousTiles` if they disconnect too much.
void resegmentOrRevert(std::vector<Tile> previousTiles, const ProtectedTileMask& protectedTiles, CarvedMainPath& path,
                       CarvedRooms& rooms) {
    segmentIntoRooms(rooms);
    path = CarvedMainPath(rooms);
    if (path.reachesAllRooms())
        return;
    if (!fillUnreachableRooms(path, protectedTiles, rooms))
        rooms.map.tiles = std::move(previousTiles);
    segmentIntoRooms(rooms);
    path = CarvedMainPath(rooms);
}

} // namespace

void createChokepoints(int lockCount, bool trimsDeadEnds, Random random, ProtectedTileMask& protectedTiles,
                       CarvedMainPath& path, CarvedRooms& rooms) {
    constexpr int maxAttempts = 12;
    rooms.roomRefs[0] = rooms.makeStableRef(rooms.layout.start);
    rooms.roomRefs[1] = rooms.makeStableRef(rooms.layout.goal);
    for (const StableRoomRef& endpoint : {rooms.roomRefs[0], rooms.roomRefs[1]})
        if (endpoint.floor >= 0)
            protectedTiles.add(rooms.map, endpoint.floor, endpoint.tile);
    // Walls change the path only after the previous lock, so each lock divides the remaining path.
    for (int remaining = lockCount, nextIndex = 0; remaining > 0; --remaining) {
        int bridge = unlimited;
        for (int attempt = 0; attempt < maxAttempts && nextIndex + remaining <= path.getLength(); ++attempt) {
            const int spacing = (path.getLength() - nextIndex) / (remaining + 1);
            const int tolerance = spacing / 2 + attempt / 2;
            const int first = std::max(nextIndex, nextIndex + spacing - tolerance);
            const int last = std::min(nextIndex + spacing + tolerance, path.getLength() - remaining);
            bridge = findBridge(first, maxGateWidth, path, rooms);
            if (bridge <= last)
                break;
            std::vector<Tile> previousTiles = rooms.map.tiles;
            if (!ChokepointBuilder(path, protectedTiles, rooms)
                     .buildInRange(std::max(first, nextIndex + spacing - 4 - attempt),
                                   std::min(last, nextIndex + spacing + 4 + attempt), attempt > 0 ? &random : nullptr))
                continue;
            if (trimsDeadEnds)
                trimDeadEnds(rooms.map, protectedTiles);
            resegmentOrRevert(std::move(previousTiles), protectedTiles, path, rooms);
            bridge = findBridge(first, unlimited, path, rooms);
            if (bridge <= last + 1)
                break;
            bridge = unlimited;
        }
        if (bridge == unlimited || bridge + remaining > path.getLength())
            bridge = findBridge(nextIndex, unlimited, path, rooms);
        if (bridge == unlimited)
            return;
        nextIndex = bridge + 1;
    }
}

} // namespace warren
