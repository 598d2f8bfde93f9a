#include "core/formats/tiled/tile_sublayers.h"

#include <algorithm>
#include <charconv>

namespace warren {

TileSublayers splitIntoSublayers(std::span<const MapTile> tiles, const TileMap& map) {
    TileSublayers sublayers;
    std::vector<int> topDepths(tiles.empty() ? 0 : static_cast<std::size_t>(map.size.x) * map.size.y, -1);
    for (MapTile tile : tiles) {
        const Int2 size = tile.getSize();
        const Int2 anchor = tile.position - tile.tileset->offset + Int2(0, size.y - map.tileSize.y);
        tile.cell = pixelToCell(anchor, map.tileSize);
        const bool isOnGrid = tile.cell * map.tileSize == anchor;
        const Int2 first = glm::max(isOnGrid ? tile.cell : pixelToCell(tile.position, map.tileSize), 0);
        const Int2 last =
            glm::min(isOnGrid ? tile.cell : pixelToCell(tile.position + size - 1, map.tileSize), map.size - 1);
        if (first.x > last.x || first.y > last.y)
            continue;
        const auto forEachCovered = [&](const auto& visit) {
            for (int y = first.y; y <= last.y; ++y)
                for (int x = first.x; x <= last.x; ++x)
                    visit(topDepths[static_cast<std::size_t>(y) * map.size.x + x]);
        };
        int depth = -1;
        forEachCovered([&depth](int topDepth) { depth = std::max(depth, topDepth); });
        depth = isOnGrid ? (depth + 2) / 2 * 2 : std::max(depth, 0) | 1;
        forEachCovered([depth](int& topDepth) { topDepth = depth; });
        sublayers[{depth, tile.alpha}].push_back(tile);
    }
    return sublayers;
}

void GidGrid::setGid(Int2 cell, std::uint32_t gid) {
    const Int2 chunk = cell >> 4;
    static_assert(chunkSize == 1 << 4);
    if (!lastChunk_ || chunk != lastChunkIndex_) {
        lastChunk_ = &chunks_[{chunk.y, chunk.x}];
        lastChunkIndex_ = chunk;
    }
    (*lastChunk_)[(cell.y & (chunkSize - 1)) * chunkSize + (cell.x & (chunkSize - 1))] = gid;
}

std::vector<Int2> GidGrid::getChunkOrigins() const {
    std::vector<Int2> origins;
    for (const auto& entry : chunks_)
        origins.emplace_back(entry.first.second * chunkSize, entry.first.first * chunkSize);
    return origins;
}

std::string GidGrid::formatCsv(Int2 origin, Int2 size) const {
    constexpr std::string_view emptyRun = "0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,";
    std::string text = "\n";
    text.reserve(std::size_t{3} * size.x * size.y);
    std::vector<const Chunk*> row((size.x + chunkSize - 1) / chunkSize);
    for (int y = 0; y < size.y; ++y) {
        for (int column = 0; column < std::ssize(row); ++column) {
            if (y % chunkSize == 0) {
                const auto found = chunks_.find({(origin.y + y) / chunkSize, origin.x / chunkSize + column});
                row[column] = found == chunks_.end() ? nullptr : &found->second;
            }
            const int count = std::min(chunkSize, size.x - column * chunkSize);
            if (!row[column]) {
                text += emptyRun.substr(0, 2 * count);
                continue;
            }
            std::array<char, std::size_t{chunkSize} * 11> digits;
            char* end = digits.data();
            for (int x = 0; x < count; ++x) {
                end = std::to_chars(end, end + 10, (*row[column])[y % chunkSize * chunkSize + x]).ptr;
                *end++ = ',';
            }
            text.append(digits.data(), end - digits.data());
        }
        text += '\n';
    }
    text.erase(text.size() - 2, 1);
    return text;
}

} // namespace warren
