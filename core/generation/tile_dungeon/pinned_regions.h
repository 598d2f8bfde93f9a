#pragma once

#include "core/base/diagnostic.h"
#include "core/generation/tile_dungeon/stamps.h"

// Pins and saved levels of tile dungeons. Stamps are stored by id and position, and carved rooms as tile rows.
namespace warren {

struct Level;
struct StoredLayout;

/// A room reference that survives re-segmentation: a tile of a carved room, or the room index of a stamp.
struct StableRoomRef {
    int floor = -1;
    Int2 tile{0};
    int room = -1;
};

struct PinnedRegions {
    struct Patch {
        int floor;
        TileRect rect;
        const std::vector<std::string>* rows;
    };
    struct PinnedStamp {
        StampPrefab prefab;
        Placement placement;
    };

    /// The property path and message prefix of diagnostics.
    PropertyPath path;
    std::string messagePrefix;
    Int2 mapSize{0};
    int floorCount = 0;
    /// A saved level has exactly one patch per floor.
    bool isSavedLevel = false;
    std::vector<Patch> patches;
    std::vector<PinnedStamp> stamps;
    /// The rooms whose contents are preserved, and their seeds.
    std::vector<StableRoomRef> roomRefs;
    std::vector<Seed> roomSeeds;
    std::optional<StableRoomRef> start;
    std::optional<StableRoomRef> goal;

    Diagnostic makeDiagnostic(const std::string& cause) const { return makeError(path, messagePrefix + cause); }
};

/// Writes the patches to `map`, with a rock border around each pin. Trees become open ground unless `isOutdoors`.
void applyPatches(const PinnedRegions& pinned, bool isOutdoors, CarvedMap& map, ProtectedTileMask& protectedTiles);

StoredLayout storeCarvedRooms(const Level& level, const std::vector<int>& rooms);
StoredLayout storeCarvedLevel(const Level& level);
/// Returns the rooms that the level's recipe pins, or that were stored with its saved level.
std::vector<int> findPinnedCarvedRooms(const Level& level);

} // namespace warren
