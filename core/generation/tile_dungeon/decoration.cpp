#include "core/generation/prefabs/doorways.h"
#include "core/generation/tile_dungeon/carved_rooms.h"
#include "core/generation/tile_dungeon/density_sampler.h"

namespace warren {
namespace {

bool hasOpenNeighbours(const CarvedMap& map, int floor, Int2 tile) {
    return !containsTileIf(map, floor, TileRect::fromSize(tile).getExpanded(1),
                           [](Tile neighbour) { return neighbour != Tile::Room && neighbour != Tile::Cavern; });
}

} // namespace

void placeTrees(CarvedMap& map, double probability, Seed seed, const ProtectedTileMask& protectedTiles) {
    for (int floor = 0; floor < map.getFloorCount(); ++floor) {
        const TileRect coveredArea =
            floor + 1 < map.getFloorCount() ? map.floorBounds[floor + 1].getExpanded(1) : TileRect{};
        forEachTileIn(map.floorBounds[floor].getExpanded(-1), [&](Int2 tile) {
            const std::size_t index = getTileIndex(map, floor, tile);
            const Seed randomBits = deriveSeed(seed, index);
            if (toUnitInterval(randomBits) < probability && !coveredArea.contains(tile) &&
                hasOpenNeighbours(map, floor, tile) && !protectedTiles.intersects(map, floor, TileRect::fromSize(tile)))
                map.tiles[index] = static_cast<Tile>(static_cast<int>(Tile::Pine) + randomBits % 4);
        });
    }
}

void markDoorTiles(CarvedRooms& rooms) {
    for (std::size_t door = 0; door < rooms.doorTiles.size(); ++door)
        if (const DoorTiles& tiles = rooms.doorTiles[door]; tiles.hasDoorFrame || rooms.layout.doors[door].lock >= 0)
            fillTiles(rooms.map, tiles.floor, tiles.sides[1].toRect(), Tile::Door);
}

void scatterSpawnsAndProps(CarvedRooms& rooms) {
    const CarvedMap& map = rooms.map;
    const Recipe& recipe = rooms.level.getRecipe();
    if (recipe.spawnRules.empty() && recipe.tileDungeon.propRules.empty())
        return;
    DensitySampler sampler(recipe);
    for (int index = 0; index < std::ssize(map.roomKinds); ++index) {
        if (!rooms.isCarved(index))
            continue;
        Room& room = rooms.editPrefab(index);
        sampler.setRoomSeed(rooms.layout.rooms[index].seed);
        const Int3 origin = rooms.layout.rooms[index].placement.position;
        const int floor = origin.y / map.floorHeight;
        // A key, the start or the goal may be placed here.
        const Real3 anchor = getRoomCentre(rooms.level, index) / rooms.level.getCellSize() - Real3(origin);
        for (const Box& box : room.boxes) {
            forEachTileIn(getFootprint(box), [&](Int2 localTile) {
                const Int2 tile = Int2{origin.x, origin.z} + localTile;
                const Real3 position{localTile.x + 0.5, box.position.y, localTile.y + 0.5};
                const std::size_t tileIndex = getTileIndex(map, floor, tile);
                if (index != rooms.layout.start && map.tiles[tileIndex] != Tile::Door &&
                    sampler.tryAddSpawnPoint(tileIndex, rooms.isCorridor(index), room, position))
                    return;
                const Real3 anchorOffset = glm::abs(position - anchor);
                if (!recipe.tileDungeon.propRules.empty() && std::max(anchorOffset.x, anchorOffset.z) > 1.25 &&
                    hasOpenNeighbours(map, floor, tile))
                    sampler.tryAddProp(tileIndex, room, position);
            });
        }
    }
}

} // namespace warren
