#include "core/formats/tiled/gid_allocator.h"

#include "core/formats/tiled/layer_data.h"
#include "core/formats/tiled/tiled_document.h"
#include "core/formats/tiled/tiled_elements.h"
#include "core/io/file_links.h"

namespace warren {

using namespace map_json;

Json GidAllocator::serializeTileset(const Tileset& tileset) {
    if (!tileset.file.empty())
        return {{"source", makeRelativeLink(tileset.file, directory_)}};
    if (!tileset.embeddedJson.empty()) {
        Json json = Json::parse(tileset.embeddedJson);
        rewriteTiledPaths(json,
                          [this](const std::string& path) { return makeRelativeLink(pathFromUtf8(path), directory_); });
        return json;
    }
    const Int2 gridSize = glm::max(countFullTiles(tileset), 1);
    Json json{{"name", tileset.name}, {"margin", tileset.margin}, {"spacing", tileset.spacing}};
    json.update({{"tilewidth", tileset.tileSize.x}, {"tileheight", tileset.tileSize.y}});
    json.update({{"imagewidth", tileset.imageSize.x}, {"imageheight", tileset.imageSize.y}});
    json.update({{"columns", gridSize.x}, {"tilecount", gridSize.x * gridSize.y}});
    json["image"] = tileset.image->getPath().empty() ? addTilesetImage(files_, tileset.image->getDecodedImage())
                                                     : makeRelativeLink(tileset.image->getPath(), directory_);
    for (const auto& [id, entry] : tileset.entries)
        json["tiles"].push_back({{"id", id}, {"type", entry.className}});
    return json;
}

std::uint32_t GidAllocator::getGid(const MapTile& tile) {
    const Tileset& tileset = *tile.tileset;
    if (&tileset != lastTileset_) {
        if (!tileset.image && tileset.uid >= 0)
            return 0;
        auto cached = firstGidByTileset_.find(&tileset);
        if (cached == firstGidByTileset_.end()) {
            const auto [entry, isNew] = firstGidByIdentity_.try_emplace(tileset.deduplicationKey, nextGid_);
            if (isNew) {
                tilesets.emplace_back(serializeTileset(tileset))["firstgid"] = nextGid_;
                nextGid_ += std::max(tileset.tileCount, 1);
            }
            cached = firstGidByTileset_.emplace(&tileset, entry->second).first;
        }
        lastTileset_ = &tileset;
        lastFirstGid_ = cached->second;
        lastColumnCount_ = tileset.uid >= 0 ? std::max(countFullTiles(tileset).x, 1) : tileset.columnCount;
    }
    if (lastColumnCount_ == tileset.columnCount)
        return (lastFirstGid_ + tile.id) | encodeGidFlips(tile.flips);
    // LDtk counts a partial last column, which Tiled lacks.
    const Int2 cell{tile.id % tileset.columnCount, tile.id / tileset.columnCount};
    const std::uint32_t gid = lastFirstGid_ + cell.y * lastColumnCount_ + cell.x;
    return cell.x < lastColumnCount_ ? gid | encodeGidFlips(tile.flips) : 0;
}

} // namespace warren
