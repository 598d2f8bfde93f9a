#pragma once

#include "core/tilemap/map_limits.h"
#include "core/tilemap/tile_map.h"

#include <nlohmann/json_fwd.hpp>

namespace warren {

/// Counts a resource that a reader consumes, up to a limit.
class ResourceBudget {
public:
    ResourceBudget(std::int64_t limit, const char* unitName) : limit_(limit), unitName_(unitName) {}
    /// Throws MapFormatError once the total exceeds the limit.
    void consume(std::int64_t amount);

private:
    std::int64_t limit_;
    std::int64_t consumed_ = 0;
    const char* unitName_;
};

/// Loads the files of one map within resource budgets, and records their paths in `result`.
class MapReadContext {
public:
    /// Throws InputError or MapFormatError.
    std::string readText(const std::filesystem::path& file);
    /// A missing image only adds a warning, since layout and export work without it.
    MapImageRef loadImage(const std::string& utf8Path);

    /// Tiled and LDtk keep tiles that are no longer in their tileset (after a crop, say), so these only warn.
    void recordMissingTile(const Tileset* tileset, const std::string& layerName, Int2 cell);
    /// Adds one warning for the tiles recorded since the previous call.
    void reportMissingTiles(const std::string& mapName);

    MapFile result;
    ResourceBudget cellBudget{limits::mapLayerCells, "cells in its layers"};
    ResourceBudget tileBudget{limits::mapTiles, "tiles"};
    ResourceBudget objectBudget{limits::mapObjects, "objects"};

private:
    ResourceBudget byteBudget_{limits::mapBytes, "bytes in its files"};
    std::size_t imageBytes_ = 0;
    std::int64_t missingTileCount_ = 0;
    std::string firstMissingTile_;
    std::map<std::string, MapImageRef> images_;
};

/// Throws MapFormatError if `size` or `tileSize` is below 1, or `size` exceeds the room limits.
void checkRoomSize(Int2 size, Int2 tileSize);
void checkNestingDepth(int depth);

/// Both readers add the maps of `document`, which was parsed from `file`, to `context.result`, and throw MapFormatError
/// or InputError. An invalid LDtk level only adds an error, provided that another level is valid.
void readTiledMap(nlohmann::json document, const std::filesystem::path& file, MapReadContext& context);
void readLdtkProject(nlohmann::json document, const std::filesystem::path& file, MapReadContext& context);

} // namespace warren
