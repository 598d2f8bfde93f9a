#pragma once

#include "core/tilemap/tile_map.h"

#include <span>

// A Tiled layer has one grid-aligned tile per cell and one opacity, so a MapLayer may need several sublayers.
namespace warren {

struct SublayerKey {
    /// Even for grid-aligned tiles; odd for unaligned tiles, which become objects.
    int depth = 0;
    int alpha = 255;

    bool isObjectLayer() const { return depth % 2 == 1; }
    auto operator<=>(const SublayerKey&) const = default;
};

/// Bottom sublayer first. Each tile's `cell` is its Tiled anchor cell; tiles outside the map are dropped.
using TileSublayers = std::map<SublayerKey, std::vector<MapTile>>;
TileSublayers splitIntoSublayers(std::span<const MapTile> tiles, const TileMap& map);

/// Sparse grid of one layer's GIDs, stored in the chunks of an infinite Tiled map.
class GidGrid {
public:
    static constexpr int chunkSize = 16;

    void setGid(Int2 cell, std::uint32_t gid);
    /// Returns the top left cell of each non-empty chunk, in row-major order.
    std::vector<Int2> getChunkOrigins() const;
    /// `origin` must be chunk-aligned. Rows end with a comma and a newline, as in Tiled's output.
    std::string formatCsv(Int2 origin, Int2 size) const;

private:
    using Chunk = std::array<std::uint32_t, std::size_t{chunkSize} * chunkSize>;

    std::map<std::pair<int, int>, Chunk> chunks_;
    Chunk* lastChunk_ = nullptr;
    Int2 lastChunkIndex_{0};
};

} // namespace warren
