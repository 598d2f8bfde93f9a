#include "core/base/diagnostic.h"
#include "core/model/level.h"
#include "core/tilemap/composition/tile_level.h"
#include "core/tilemap/map_canvas.h"
#include "core/tilemap/map_plane.h"
#include "core/tilemap/socket_uses.h"

#include <format>
#include <mdspan>
#include <utility>

namespace warren {
namespace {

enum class PaintedTile : std::uint8_t { Floor, Wall, Door, LockedDoor, Stairs, Up, Down, Drop, None };

constexpr std::int64_t maxPaintedTiles = 64 << 20;

TilesetRef makePaintedTileset(Int2 tileSize) {
    struct TileStyle {
        const char* name;
        const char* background;
        const char* foreground;
        /// Rectangles in eighths of a tile: x, y, width, height.
        std::vector<glm::ivec4> rectangles;
    };
    const std::array<TileStyle, 8> styles{{
        {"floor", "#b9b2a2", "#aea796", {{0, 7, 8, 1}, {7, 0, 1, 8}}},
        {"wall", "#3f4654", "#333946", {{0, 3, 8, 1}, {0, 7, 8, 1}, {3, 0, 1, 3}, {7, 4, 1, 3}}},
        {"door", "#b9b2a2", "#b9813f", {{1, 1, 6, 6}}},
        {"locked door", "#c8503f", "#f5d76e", {{3, 2, 2, 4}}},
        {"stairs", "#b9b2a2", "#8a8475", {{0, 1, 8, 1}, {0, 3, 8, 1}, {0, 5, 8, 1}, {0, 7, 8, 1}}},
        {"up", "#7fb8e6", "#ffffff", {{3, 2, 2, 1}, {2, 3, 4, 1}, {1, 4, 6, 1}}},
        {"down", "#3f6f9c", "#ffffff", {{1, 3, 6, 1}, {2, 4, 4, 1}, {3, 5, 2, 1}}},
        {"drop", "#7c7a76", "#6d6b68", {{1, 1, 2, 2}, {5, 5, 2, 2}}},
    }};
    MapCanvas canvas(tileSize * Int2(styles.size(), 1));
    const Real2 eighth = Real2(tileSize) / 8.0;
    for (int id = 0; id < std::ssize(styles); ++id) {
        const Real2 origin(id * tileSize.x, 0);
        canvas.fillRect(origin, tileSize, styles[id].background);
        for (const glm::ivec4 rectangle : styles[id].rectangles)
            canvas.fillRect(origin + Real2(rectangle.x, rectangle.y) * eighth, Real2(rectangle.z, rectangle.w) * eighth,
                            styles[id].foreground);
    }
    const auto tileset = makeTileset("Warren", std::move(canvas.image), tileSize);
    for (int id = 0; id < std::ssize(styles); ++id)
        tileset->entries[id].className = styles[id].name;
    return tileset;
}

/// Rasterises all floors of one room, in the level's orientation.
class RoomRasterizer {
public:
    RoomRasterizer(const Level& level, int room, MapPlane plane, int tilesPerCell)
        : plane_(plane), tilesPerCell_(tilesPerCell), placement_(level.layout.rooms[room].placement) {
        const Box bounds = level.getBounds(room);
        area_ = plane.toMapArea(bounds);
        size_ = area_.size * tilesPerCell;
        minFloor_ = bounds.position[plane.getDepthAxis()];
        tiles_.assign(bounds.getVolume() * tilesPerCell * tilesPerCell, PaintedTile::None);
        floorCount_ = bounds.size[plane.getDepthAxis()];
        const Room& prefab = level.getPrefab(room);
        for (const Box& box : prefab.boxes)
            forEachTile(placement_.transformBox(box), [&](Int3 tile) { getTile(tile) = PaintedTile::Floor; });
        addWalls();
        for (const Structure& structure : prefab.structures)
            addStructure(structure);
    }

    void addDoor(const Socket& socket, int slideOffset, bool isLocked) {
        const Box doorCells = placement_.transformBox(socket.getCells(slideOffset));
        const Face face = placement_.transformFace(socket.face);
        const Int2 direction(plane_.toMapSpace(getNormal(face)));
        const MapDoor area = plane_.toMapArea(doorCells);
        const Int2 min = (area.position - area_.position) * tilesPerCell_;
        const Int2 max = min + area.size * tilesPerCell_ - 1;
        const int widthAxis = direction.x != 0 ? 1 : 0;
        const int jambWidth = tilesPerCell_ > 2 ? 1 : 0;
        forEachTile(doorCells, [&](Int3 tile) {
            if (direction == Int2{0}) {
                if (getTile(tile) != PaintedTile::Wall)
                    getTile(tile) = isPositive(face) ? PaintedTile::Up : PaintedTile::Down;
            } else if (tile[1 - widthAxis] == (direction[1 - widthAxis] > 0 ? max : min)[1 - widthAxis] &&
                       tile[widthAxis] >= min[widthAxis] + jambWidth && tile[widthAxis] <= max[widthAxis] - jambWidth) {
                getTile(tile) = isLocked ? PaintedTile::LockedDoor : PaintedTile::Door;
            }
        });
    }

    void copyTo(std::map<int, std::vector<MapTile>>& floors, const Tileset& tileset) {
        for (int floor = 0; floor < floorCount_; ++floor) {
            std::vector<MapTile>& tiles = floors[minFloor_ + floor];
            forEachTile({0, 0, floor}, Int3(size_, floor + 1), [&](Int3 tile) {
                const Int2 cell = area_.position * tilesPerCell_ + Int2(tile);
                if (getTile(tile) != PaintedTile::None)
                    tiles.push_back({.tileset = &tileset, .id = std::to_underlying(getTile(tile)), .cell = cell});
            });
        }
    }

private:
    PaintedTile& getTile(Int3 tile) {
        return std::mdspan(tiles_.data(), floorCount_, size_.y, size_.x)[tile.z, tile.y, tile.x];
    }
    bool isInside(Int3 tile) {
        return isInGrid(tile, size_) && tile.z >= 0 && tile.z < floorCount_ && getTile(tile) != PaintedTile::None;
    }

    void forEachTile(Int3 min, Int3 max, const auto& visit) {
        min = glm::max(min, 0);
        max = glm::min(max, Int3(size_, floorCount_));
        for (int floor = min.z; floor < max.z; ++floor)
            for (int y = min.y; y < max.y; ++y)
                for (int x = min.x; x < max.x; ++x)
                    visit(Int3(x, y, floor));
    }

    void forEachTile(const Box& box, const auto& visit) {
        const MapDoor area = plane_.toMapArea(box);
        const Int3 min((area.position - area_.position) * tilesPerCell_,
                       box.position[plane_.getDepthAxis()] - minFloor_);
        forEachTile(min, min + Int3(area.size * tilesPerCell_, box.size[plane_.getDepthAxis()]), visit);
    }

    void addWalls() {
        forEachTile(Int3{0}, Int3(size_, floorCount_), [&](Int3 tile) {
            if (!isInside(tile))
                return;
            bool isEnclosed = true;
            for (int neighbour = 0; neighbour < 9 && isEnclosed; ++neighbour)
                isEnclosed = isInside(tile + Int3(neighbour % 3 - 1, neighbour / 3 - 1, 0));
            const PaintedTile interior = isInside(tile - Int3(0, 0, 1)) ? PaintedTile::Drop : PaintedTile::Floor;
            getTile(tile) = isEnclosed ? interior : PaintedTile::Wall;
        });
    }

    void addStructure(const Structure& structure) {
        const auto toTileSpace = [&](Real3 roomPoint) {
            const Real3 point = placement_.transformPoint(roomPoint);
            return Real3((plane_.toMapSpace(point) - Real2(area_.position)) * Real2(tilesPerCell_),
                         point[plane_.getDepthAxis()] - minFloor_);
        };
        const auto [min, max] =
            Aabb3d::fromCorners(toTileSpace(structure.position), toTileSpace(structure.position + structure.size));
        Int3 first(glm::round(Real2(min)), std::floor(min.z));
        Int3 end(glm::max(Int2(glm::round(Real2(max))), Int2(first) + 1), std::ceil(max.z));
        const bool isSloped = structure.kind == StructureKind::Stairs || structure.kind == StructureKind::Ramp;
        PaintedTile tileType = isSloped ? PaintedTile::Stairs : PaintedTile::Wall;
        if (plane_.view == MapView::Top && structure.kind == StructureKind::Platform) {
            first.z = static_cast<int>(std::lround(max.z));
            tileType = PaintedTile::Floor;
        }
        if (tileType != PaintedTile::Wall)
            end.z = static_cast<int>(std::max<long>(std::lround(max.z), first.z)) + 1;
        forEachTile(first, end, [&](Int3 tile) {
            if (isInside(tile) && getTile(tile) != PaintedTile::Wall)
                getTile(tile) = tileType;
        });
    }

    MapPlane plane_;
    int tilesPerCell_;
    Placement placement_;
    MapDoor area_;
    Int2 size_{0};
    int minFloor_ = 0;
    int floorCount_ = 0;
    std::vector<PaintedTile> tiles_;
};

TileLevelPart makeFloorPart(int floor, std::vector<MapTile> tiles, const TilesetRef& tileset) {
    const Int2 tileSize = tileset->tileSize;
    TileRect bounds = TileRect::fromSize(tiles.front().cell);
    for (const MapTile& tile : tiles)
        bounds.expand(TileRect::fromSize(tile.cell));
    for (MapTile& tile : tiles) {
        tile.cell -= bounds.min;
        tile.position = tile.cell * tileSize;
    }
    auto map =
        std::make_shared<TileMap>(TileMap{.size = bounds.getSize(), .tileSize = tileSize, .tilesets = {tileset}});
    map->layers.push_back({.name = "Tiles", .cellSize = tileSize, .tiles = std::move(tiles)});
    addGeneratedLayers(*map);
    return {map, bounds.min, std::format("Floor {}", floor), floor};
}

} // namespace

std::vector<TileLevelPart> rasterizePaintedRooms(const Level& level, MapView view, Int2 tileSize, int tilesPerCell) {
    const auto socketUses = listSocketUsesByRoom(level.layout);

    const TilesetRef tileset = makePaintedTileset(tileSize);
    std::map<int, std::vector<MapTile>> floors;
    std::int64_t tileCount = 0;
    for (int room = 0; room < std::ssize(socketUses); ++room) {
        const Room& prefab = level.getPrefab(room);
        if (prefab.map)
            continue;
        tileCount += level.getBounds(room).getVolume() * tilesPerCell * tilesPerCell;
        if (tileCount > maxPaintedTiles)
            throw JobError(std::format("The level needs more than the limit of {} tiles.", maxPaintedTiles));
        RoomRasterizer rasterizer(level, room, {view}, tilesPerCell);
        for (const SocketUse& use : socketUses[room])
            rasterizer.addDoor(prefab.sockets[use.socket], use.slideOffset, use.isLocked);
        rasterizer.copyTo(floors, *tileset);
    }
    std::vector<TileLevelPart> parts;
    for (auto& [floor, tiles] : floors)
        if (!tiles.empty())
            parts.push_back(makeFloorPart(floor, std::move(tiles), tileset));
    return parts;
}

} // namespace warren
