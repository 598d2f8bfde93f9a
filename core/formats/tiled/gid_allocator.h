#pragma once

#include "core/base/value_types.h"
#include "core/formats/output_files.h"
#include "core/tilemap/map_json.h"

namespace warren {

/// Assigns GIDs to the tiles of an exported map, and appends each tileset to `tilesets` on first use.
class GidAllocator {
public:
    /// `files.front()` is the map. Generated tileset images are appended to `files`.
    GidAllocator(std::filesystem::path directory, std::vector<OutputFile>& files)
        : directory_(std::move(directory)), files_(files) {}

    /// Returns 0 for a tile that Tiled cannot display, such as a built-in LDtk icon.
    std::uint32_t getGid(const MapTile& tile);

    map_json::Json tilesets = map_json::Json::array();

private:
    map_json::Json serializeTileset(const Tileset& tileset);

    std::filesystem::path directory_;
    std::vector<OutputFile>& files_;
    NameMap<std::uint32_t> firstGidByIdentity_;
    /// Avoids comparing identities, which can be the whole JSON of a tileset.
    std::map<const Tileset*, std::uint32_t> firstGidByTileset_;
    std::uint32_t nextGid_ = 1;
    const Tileset* lastTileset_ = nullptr;
    std::uint32_t lastFirstGid_ = 0;
    int lastColumnCount_ = 0;
};

} // namespace warren
