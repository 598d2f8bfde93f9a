#include "core/generation/tile_dungeon/carved_rooms.h"

#include "core/generation/tile_dungeon/tile_regions.h"

namespace warren {
namespace {

/// A wider opening between a room and a corridor gets no door frame.
constexpr int maxDoorWidth = 3;

/// A straight boundary between two regions. `tiles` belong to the first, and the second lies towards `face`.
struct RegionBoundary {
    std::array<int, 2> regions;
    TileRect tiles;
    Face face;
};

std::vector<RegionBoundary> findRegionBoundaries(const TileRegions& regions, int depth) {
    std::vector<RegionBoundary> boundaries;
    // By x, the index of the most recent boundary at that x.
    std::vector<int> lastBoundaryByX;
    for (int z = 1; z < depth; ++z) {
        regions.forEachAdjacentRunPair(z, [&](const TileRun& previousRun, const TileRun& currentRun) {
            if (previousRun.region == currentRun.region)
                return;
            const std::array regionPair{previousRun.region, currentRun.region};
            const int x = std::max(previousRun.x, currentRun.x);
            const int endX = std::min(previousRun.endX, currentRun.endX);
            if (RegionBoundary* last = boundaries.empty() ? nullptr : &boundaries.back();
                last && last->face == Face::PlusZ && last->regions == regionPair && last->tiles.max == Int2{x, z})
                last->tiles.max.x = endX;
            else
                boundaries.push_back({regionPair, {{x, z - 1}, {endX, z}}, Face::PlusZ});
        });
        const std::span<const TileRun> row = regions.getRowRuns(z);
        for (std::size_t index = 1; index < row.size(); ++index) {
            const int x = row[index].x;
            const std::array regionPair{row[index - 1].region, row[index].region};
            if (row[index - 1].endX != x || regionPair[0] == regionPair[1])
                continue;
            lastBoundaryByX.resize(std::max<std::size_t>(lastBoundaryByX.size(), x + 1), -1);
            int& last = lastBoundaryByX[x];
            if (last >= 0 && boundaries[last].regions == regionPair && boundaries[last].tiles.max.y == z) {
                ++boundaries[last].tiles.max.y;
            } else {
                last = static_cast<int>(boundaries.size());
                boundaries.push_back({regionPair, {{x - 1, z}, {x, z + 1}}, Face::PlusX});
            }
        }
    }
    return boundaries;
}

class FloorSegmenter {
public:
    FloorSegmenter(int floor, CarvedRooms& rooms)
        : regions(rooms.map, floor, RegionGrouping::Rooms), firstRoom(static_cast<int>(rooms.layout.rooms.size())),
          map_(rooms.map), floor_(floor), rooms_(rooms) {}

    /// Works row by row, so that a room gets its boxes and sockets while it is still in the CPU cache.
    void addRoomsAndDoors() {
        const std::vector<RegionBoundary> boundaries = findRegionBoundaries(regions, map_.size.y);
        std::vector<int> socketCounts(regions.getCount());
        for (const RegionBoundary& boundary : boundaries)
            for (const int region : boundary.regions)
                ++socketCounts[region];
        auto boundary = boundaries.begin();
        std::vector<int> boxByRun(regions.getRuns().size(), -1);
        const auto getBoxIndex = [&](const TileRun& run) -> int& { return boxByRun[&run - regions.getRuns().data()]; };
        for (int z = 1; z < map_.size.y; ++z) {
            regions.forEachAdjacentRunPair(z, [&](const TileRun& previousRun, const TileRun& currentRun) {
                if (previousRun.x == currentRun.x && previousRun.endX == currentRun.endX &&
                    previousRun.region == currentRun.region)
                    getBoxIndex(currentRun) = getBoxIndex(previousRun);
            });
            for (const TileRun& run : regions.getRowRuns(z)) {
                if (run.region == std::ssize(prefabs_))
                    addRoom(run).sockets.reserve(socketCounts[run.region]);
                std::vector<Box>& boxes = prefabs_[run.region]->boxes;
                if (getBoxIndex(run) >= 0) {
                    ++boxes[getBoxIndex(run)].size.z;
                    continue;
                }
                getBoxIndex(run) = static_cast<int>(boxes.size());
                boxes.emplace_back(toCells(run.toRect())).position -= getPlacement(run.region).position;
            }
            for (; boundary != boundaries.end() && boundary->tiles.min.y + (boundary->face == Face::PlusZ) <= z;
                 ++boundary)
                addDoor(*boundary);
        }
    }

    void addEntranceDoors(const PlacedStamp& stamp, int room) {
        for (const int index : stamp.prefab->reachableSockets) {
            const Socket& socket = stamp.prefab->room->sockets[index];
            Box cells = getCellsOutside(socket, stamp.placement);
            if (cells.position.y != floor_ * map_.floorHeight)
                continue;
            cells.size.y = std::min(cells.size.y, map_.floorHeight);
            const int region = regions.findRegion({cells.position.x, cells.position.z});
            // Manually edited pins may cover each other's entrances.
            if (region < 0)
                continue;
            const Face face = getOppositeFace(stamp.placement.transformFace(socket.face));
            const int entranceSocket = addSocket(*prefabs_[region], getPlacement(region), cells, face, socket.type);
            rooms_.layout.doors.push_back({{room, firstRoom + region}, {index, entranceSocket}});
            const TileRect socketTiles = getFootprint(stamp.placement.transformBox(socket.getCells()));
            rooms_.doorTiles.push_back({{socketTiles, getFootprint(cells)}, floor_, socket.type != passageSocketType});
        }
    }

    const TileRegions regions;
    const int firstRoom;

private:
    Box toCells(const TileRect& rect) const {
        const int height = map_.floorHeight;
        return {{rect.min.x, floor_ * height, rect.min.y}, {rect.getSize().x, height, rect.getSize().y}};
    }
    const Placement& getPlacement(int region) const { return rooms_.layout.rooms[firstRoom + region].placement; }

    void addDoor(const RegionBoundary& boundary) {
        std::array<Box, 2> cells{toCells(boundary.tiles), toCells(boundary.tiles)};
        cells[1].position += getNormal(boundary.face);
        const auto isRoom = [&](int end) { return map_.roomKinds[firstRoom + boundary.regions[end]] == Tile::Room; };
        const bool hasDoor = !rooms_.isOutdoors && isRoom(0) != isRoom(1) && boundary.tiles.getArea() <= maxDoorWidth;
        const std::string_view type = hasDoor ? "door" : passageSocketType;
        Door& door = rooms_.layout.doors.emplace_back();
        DoorTiles& tiles = rooms_.doorTiles.emplace_back(DoorTiles{{}, floor_, hasDoor});
        for (const int end : {0, 1}) {
            // The room is end 0, and the door occupies the tiles outside it.
            const int side = isRoom(1) ? 1 - end : end;
            const int region = boundary.regions[side];
            door.rooms[end] = firstRoom + region;
            const Face face = side == 0 ? boundary.face : getOppositeFace(boundary.face);
            door.sockets[end] = addSocket(*prefabs_[region], getPlacement(region), cells[side], face, type);
            tiles.sides[end] = getFootprint(cells[side]);
        }
    }

    Room& addRoom(const TileRun& firstRun) {
        const char* kind = firstRun.tile == Tile::Room ? "room" : firstRun.tile == Tile::Cavern ? "cavern" : "corridor";
        Room& room = *prefabs_.emplace_back(&rooms_.addRoom(kind, toCells(firstRun.toRect()).position));
        if (rooms_.isOutdoors)
            room.tags.emplace_back(outdoorsTag);
        map_.roomKinds.push_back(firstRun.tile);
        return room;
    }

    CarvedMap& map_;
    int floor_;
    CarvedRooms& rooms_;
    std::vector<Room*> prefabs_;
};

} // namespace

int addSocket(Room& room, const Placement& placement, const Box& cells, Face face, std::string_view type) {
    Socket& socket = room.sockets.emplace_back();
    socket.uid = static_cast<int>(room.sockets.size()) - 1;
    socket.position = cells.position - placement.position;
    socket.face = face;
    socket.size = {cells.size[getWidthAxis(face)], cells.size.y};
    socket.type = type;
    return socket.uid;
}

Room& GeneratedRoomBuilder::addRoom(std::string_view kind, Int3 position) {
    if (nextPrefab == std::ssize(prefabs)) {
        // Generated prefabs are never sampled or rotated, and a large map has over 100,000, so free these lists.
        Room& newPrefab = prefabs.emplace_back().edit();
        newPrefab.weight.values.clear();
        newPrefab.allowedQuarterTurns = std::vector<int>();
    }
    Room& room = prefabs[nextPrefab].edit();
    room.id.assign(kind).append(1, '#').append(std::to_string(layout.rooms.size()));
    room.tags.clear();
    room.tags.emplace_back(kind);
    room.boxes.clear();
    room.sockets.clear();
    room.props.clear();
    room.spawnPoints.clear();
    layout.rooms.push_back({authoredCount + nextPrefab++, {position}});
    return room;
}

StableRoomRef CarvedRooms::makeStableRef(int room) const {
    if (!isCarved(room))
        return {.room = room};
    const Box& largestBox = *std::ranges::max_element(getPrefab(room).boxes, {}, &Box::getVolume);
    const Int3 cell = layout.rooms[room].placement.position + largestBox.position + largestBox.size / 2;
    return {cell.y / map.floorHeight, {cell.x, cell.z}, room};
}

void segmentIntoRooms(CarvedRooms& rooms) {
    const std::vector<PlacedStamp>& stamps = rooms.stamps;
    rooms.nextPrefab = rooms.firstPrefab;
    Layout& layout = rooms.layout;
    layout.rooms.clear();
    layout.doors.clear();
    rooms.doorTiles.clear();
    rooms.map.roomKinds.assign(stamps.size(), Tile::Stamped);
    for (const PlacedStamp& stamp : stamps)
        layout.rooms.push_back({stamp.prefab->prefabIndex, stamp.placement});
    for (int floor = 0; floor < rooms.map.getFloorCount(); ++floor) {
        FloorSegmenter segmenter(floor, rooms);
        segmenter.addRoomsAndDoors();
        for (int room = 0; room < std::ssize(stamps); ++room)
            segmenter.addEntranceDoors(stamps[room], room);
        for (StableRoomRef& roomRef : rooms.roomRefs) {
            if (roomRef.floor != floor)
                continue;
            const int region = segmenter.regions.findRegion(roomRef.tile);
            roomRef.room = region < 0 ? -1 : segmenter.firstRoom + region;
        }
    }
    rooms.eraseUnusedPrefabs();
    layout.start = std::max(rooms.roomRefs[0].room, 0);
    layout.goal = std::max(rooms.roomRefs[1].room, 0);

    rooms.adjacency.assignUndirected(layout.rooms.size(), layout.doors, &Door::rooms);
}

} // namespace warren
