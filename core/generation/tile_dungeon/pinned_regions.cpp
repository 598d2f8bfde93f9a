#include "core/generation/tile_dungeon/pinned_regions.h"

#include "core/base/limits.h"
#include "core/generation/tile_dungeon/tile_dungeon_plan.h"
#include "core/model/level.h"
#include "core/model/project.h"
#include "core/model/stored_layout.h"

#include <format>
#include <ranges>
#include <set>

namespace warren {
namespace {

constexpr std::string_view storedFloorId = "floor#";
constexpr std::string_view storedRoomId = "carved#";
/// Indexed by Tile. In a pin, rock marks the tiles that are not part of it.
constexpr std::string_view storedTileCharacters = "###POBDcrvp";

class PinnedRegionReader {
public:
    explicit PinnedRegionReader(TileDungeonPlan& plan) : plan_(plan), pinned_(plan.pinned) {}

    /// A saved level stores its size and floor count only as the patches that precede its rooms.
    void readSavedSize(const StoredLayout& saved) {
        int& floorCount = pinned_.floorCount;
        while (floorCount < std::ssize(saved.rooms) && saved.rooms[floorCount].room == storedFloorId &&
               saved.rooms[floorCount].position.y == floorCount)
            ++floorCount;
        if (floorCount == 0 || saved.rooms[0].tiles.empty())
            throwError("its recipe now generates a tile map, but it was saved without tiles.");
        const Int2 size = pinned_.mapSize = Int2(saved.rooms[0].tiles[0].size(), saved.rooms[0].tiles.size());
        if (size.x > limits::tilesPerAxis || floorCount > limits::carvedFloors ||
            static_cast<std::size_t>(size.x) * size.y * floorCount > limits::tiles)
            throwError(std::format("it exceeds {} floors, {} tiles per side or the total tile limit.",
                                   limits::carvedFloors, limits::tilesPerAxis));
    }

    [[noreturn]] void throwError(const std::string& cause) const { throw JobError(pinned_.makeDiagnostic(cause)); }

    void readLayout(const StoredLayout& stored) {
        if (pinned_.isSavedLevel)
            readSavedSize(stored);
        for (int index = 0; index < std::ssize(stored.rooms); ++index) {
            const StoredRoom& room = stored.rooms[index];
            if (room.position.y < 0 || room.position.y >= pinned_.floorCount)
                throwError(std::format("a room lies on floor {}, and the map has {}.", room.position.y + 1,
                                       pinned_.floorCount));
            if (pinned_.isSavedLevel && index < pinned_.floorCount) {
                addPatch(room);
                continue;
            }
            const StableRoomRef& roomRef =
                pinned_.roomRefs.emplace_back(room.room == storedRoomId ? addCarvedRoom(room) : addStamp(room));
            pinned_.roomSeeds.push_back(parseSeed(room.seed));
            if (stored.start == index)
                pinned_.start = roomRef;
            if (stored.goal == index)
                pinned_.goal = roomRef;
        }
    }

private:
    void requireInside(const TileRect& rect) const {
        if (!TileRect::fromSize(Int2{0}, pinned_.mapSize).contains(rect))
            throwError(std::format("a room lies beyond the map's {}×{} tiles.", pinned_.mapSize.x, pinned_.mapSize.y));
    }

    void addPatch(const StoredRoom& room) {
        const std::size_t width = room.tiles.empty() ? 0 : room.tiles.front().size();
        const auto isValidRow = [width](const std::string& row) {
            return row.size() == width && row.find_first_not_of(storedTileCharacters) == std::string::npos;
        };
        if (width == 0 || !std::ranges::all_of(room.tiles, isValidRow))
            throwError("its rows of tiles are missing, differ in length or have an unknown character.");
        const TileRect rect = TileRect::fromSize({room.position.x, room.position.z}, Int2(width, room.tiles.size()));
        requireInside(rect.getExpanded(pinned_.isSavedLevel ? 0 : 1));
        if (std::min(rect.getSize().x, rect.getSize().y) < 3 && pinned_.isSavedLevel)
            throwError("a floor has fewer than 3 tiles each way.");
        pinned_.patches.push_back({room.position.y, rect, &room.tiles});
    }

    StableRoomRef addCarvedRoom(const StoredRoom& room) {
        StableRoomRef roomRef{room.position.y, {room.position.x, room.position.z}};
        if (!pinned_.isSavedLevel) {
            addPatch(room);
            if (const auto column = room.tiles.front().find_first_not_of('#'); column != std::string::npos)
                roomRef.tile.x += static_cast<int>(column);
        }
        requireInside(TileRect::fromSize(roomRef.tile));
        return roomRef;
    }

    StableRoomRef addStamp(const StoredRoom& room) {
        const Project& project = plan_.project;
        const int prefab = findIndexById(project.rooms, room.room);
        if (room.room != plan_.stairwell.room->id && (prefab < 0 || project.rooms[prefab]->boxes.empty()))
            throwError(std::format("the room {} is gone, or has no cells.", room.room));
        StampPrefab stampPrefab =
            prefab < 0 ? plan_.stairwell
                       : makeStampPrefab(project, prefab, plan_.floorHeight, pinned_.mapSize, pinned_.path);
        Placement placement{Int3{0}, static_cast<std::uint8_t>(room.quarterTurns), room.mirror};
        if (!std::ranges::contains(stampPrefab.orientations, placement))
            throwError(std::format("{} no longer allows turn {}{}.", room.room, room.quarterTurns,
                                   room.mirror ? ", mirrored" : ""));
        if (stampPrefab.isStairwell && room.position.y + 1 == pinned_.floorCount)
            throwError("stairs lead up from the top floor.");
        placement.position = {room.position.x, room.position.y * plan_.floorHeight - stampPrefab.bounds.position.y,
                              room.position.z};
        requireInside(getFootprint(placement.transformBox(stampPrefab.bounds)));
        pinned_.stamps.push_back({std::move(stampPrefab), placement});
        return {.room = static_cast<int>(pinned_.stamps.size()) - 1};
    }

    const TileDungeonPlan& plan_;
    PinnedRegions& pinned_;
};

/// Calls `visit(tile, kind)` for each non-rock tile of `patch`, excluding a border of `borderWidth`.
void forEachPatchTile(const PinnedRegions::Patch& patch, int borderWidth, auto visit) {
    forEachTileIn(patch.rect.getExpanded(-borderWidth), [&](Int2 tile) {
        const Int2 local = tile - patch.rect.min;
        if (const auto kind = static_cast<Tile>(storedTileCharacters.find((*patch.rows)[local.y][local.x]));
            kind != Tile::Rock)
            visit(tile, kind);
    });
}

/// True for the seed in which the patch was pinned; its corridors can then be preserved.
bool isAlreadyCarved(const PinnedRegions::Patch& patch, const CarvedMap& map) {
    bool matches = true;
    forEachPatchTile(patch, 0, [&](Int2 tile, Tile kind) {
        matches = matches && (isTree(kind) || map.getTile(patch.floor, tile) == kind);
        for (const Int2 direction : tileDirections)
            matches = matches && (kind != Tile::Room || patch.rect.contains(tile + direction) ||
                                  map.getTile(patch.floor, tile + direction) != kind);
    });
    return matches;
}

StoredRoom makeEmptyPatch(std::string_view id, int floor, const TileRect& rect) {
    return {.room = std::string(id),
            .position = {rect.min.x, floor, rect.min.y},
            .tiles = std::vector(rect.getSize().y, std::string(rect.getSize().x, '#'))};
}

/// Also writes each tree that directly follows a run of the room's tiles.
void writeRoomToPatch(const Level& level, int room, StoredRoom& patch) {
    const auto toCharacter = [](Tile tile) { return storedTileCharacters[static_cast<int>(tile)]; };
    for (const Box& box : level.getPrefab(room).boxes) {
        const TileRect rect = getFootprint(level.layout.rooms[room].placement.transformBox(box));
        for (int z = rect.min.y; z < rect.max.y; ++z) {
            std::string& row = patch.tiles[z - patch.position.z];
            std::fill_n(&row[rect.min.x - patch.position.x], rect.getSize().x,
                        toCharacter(level.tileMap->roomKinds[room]));
            if (const Tile nextTile = level.tileMap->getTile(patch.position.y, {rect.max.x, z});
                isTree(nextTile) && rect.max.x - patch.position.x < std::ssize(row))
                row[rect.max.x - patch.position.x] = toCharacter(nextTile);
        }
    }
}

/// A carved room's origin is its first tile.
void addStoredRooms(const Level& level, const std::set<int>& rooms, bool includeTiles, StoredLayout& stored) {
    for (const int room : rooms) {
        if (room == level.layout.start)
            stored.start = static_cast<int>(stored.rooms.size());
        if (room == level.layout.goal)
            stored.goal = static_cast<int>(stored.rooms.size());
        const auto& [position, quarterTurns, mirror] = level.layout.rooms[room].placement;
        const Box bounds = level.getBounds(room);
        const int floor = bounds.position.y / level.tileMap->floorHeight;
        const bool isStamp = level.tileMap->roomKinds[room] == Tile::Stamped;
        const std::string id(isStamp ? level.getPrefab(room).id : storedRoomId);
        if (includeTiles && !isStamp)
            writeRoomToPatch(level, room, stored.rooms.emplace_back(makeEmptyPatch(id, floor, getFootprint(bounds))));
        else
            stored.rooms.push_back({{}, id, {position.x, floor, position.z}, quarterTurns, mirror});
        stored.rooms.back().seed = std::to_string(level.layout.rooms[room].seed);
    }
}

} // namespace

void readPinnedRegions(const StoredLayout& stored, TileDungeonPlan& plan) {
    PinnedRegionReader(plan).readLayout(stored);
}

void applyPatches(const PinnedRegions& pinned, bool isOutdoors, CarvedMap& map, ProtectedTileMask& protectedTiles) {
    for (const PinnedRegions::Patch& patch : pinned.patches) {
        if (pinned.isSavedLevel || isAlreadyCarved(patch, map))
            continue;
        forEachPatchTile(patch, 0, [&](Int2 tile, Tile) {
            eraseOverlappingRooms(map, patch.floor, TileRect::fromSize(tile).getExpanded(1));
            fillTiles(map, patch.floor, TileRect::fromSize(tile).getExpanded(1), Tile::Rock);
        });
    }
    for (const PinnedRegions::Patch& patch : pinned.patches) {
        forEachPatchTile(patch, pinned.isSavedLevel ? 1 : 0, [&](Int2 tile, Tile kind) {
            map.getRow(patch.floor, tile.y)[tile.x] = isTree(kind) && !isOutdoors ? Tile::Cavern : kind;
            if (!pinned.isSavedLevel)
                protectedTiles.add(map, patch.floor, tile);
        });
        recordCarveStep(map, patch.floor, CarveStep::Kind::Stamp, patch.rect);
    }
}

StoredLayout storeCarvedRooms(const Level& level, const std::vector<int>& rooms) {
    StoredLayout stored;
    addStoredRooms(level, {rooms.begin(), rooms.end()}, true, stored);
    return stored;
}

StoredLayout storeCarvedLevel(const Level& level) {
    const CarvedMap& map = *level.tileMap;
    StoredLayout stored;
    for (int floor = 0; floor < map.getFloorCount(); ++floor)
        stored.rooms.push_back(makeEmptyPatch(storedFloorId, floor, map.floorBounds[floor]));
    // The seeds of all other rooms are derived again from the level's seed.
    auto storedRooms = std::ranges::to<std::set<int>>(findPinnedCarvedRooms(level));
    storedRooms.insert({level.layout.start, level.layout.goal});
    for (int room = 0; room < std::ssize(map.roomKinds); ++room) {
        if (map.roomKinds[room] == Tile::Stamped)
            storedRooms.insert(room);
        else
            writeRoomToPatch(level, room,
                             stored.rooms[level.layout.rooms[room].placement.position.y / map.floorHeight]);
    }
    addStoredRooms(level, storedRooms, false, stored);
    return stored;
}

std::vector<int> findPinnedCarvedRooms(const Level& level) {
    const SavedLevel* saved = findById(level.project->savedLevels, level.request.savedLevel);
    std::set<Seed> seeds;
    for (const StoredRoom& room : (saved ? saved->layout : *level.getRecipe().pins).rooms)
        seeds.insert(parseSeed(room.seed));
    std::vector<int> rooms;
    for (int room = 0; room < std::ssize(level.layout.rooms) && !seeds.empty(); ++room)
        if (seeds.contains(level.layout.rooms[room].seed))
            rooms.push_back(room);
    return rooms;
}

} // namespace warren
