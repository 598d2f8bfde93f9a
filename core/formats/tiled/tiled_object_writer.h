#pragma once

#include "core/formats/tiled/gid_allocator.h"
#include "core/tilemap/composition/tile_level.h"

namespace warren {

/// Serialises `object` without its tile and fields.
map_json::Json makeTiledObject(const MapObject& object, int id, Real2 position);

/// Serialises the objects and fields of all parts with the positions and ids of one Tiled map.
class TiledObjectWriter {
public:
    /// `cellOffset` translates level cells to map cells.
    TiledObjectWriter(const TileLevel& level, Int2 cellOffset, std::filesystem::path directory, GidAllocator& gids);

    /// `object` must belong to the part.
    map_json::Json serialize(const MapObject& object, int partIndex) {
        return serializeObject(object, partIndex, ids_[partIndex].at(object.key));
    }
    /// Creates an object for a tile that a tile layer cannot store.
    map_json::Json serialize(const MapTile& tile, int partIndex);
    void addFields(map_json::Json& parent, const std::vector<MapField>& fields, int partIndex) const;
    /// In map pixels.
    Real2 getPartOrigin(int partIndex) const;
    int getNextId() const { return nextId_; }

private:
    map_json::Json serializeField(const MapField& field, int partIndex) const;
    map_json::Json serializeObject(const MapObject& object, int partIndex, int id);

    const TileLevel& level_;
    Int2 cellOffset_;
    std::filesystem::path directory_;
    GidAllocator& gids_;
    std::vector<NameMap<int>> ids_;
    int nextId_ = 1;
};

} // namespace warren
