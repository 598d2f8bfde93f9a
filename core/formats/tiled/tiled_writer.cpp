#include "core/formats/tiled/tiled_writer.h"

#include "core/base/strings.h"
#include "core/formats/tiled/tile_sublayers.h"
#include "core/formats/tiled/tiled_document.h"
#include "core/formats/tiled/tiled_object_writer.h"
#include "core/io/file_links.h"

namespace warren {
namespace {

using namespace map_json;

/// More engines support finite maps, but their size grows with the level's bounds rather than its rooms.
constexpr std::int64_t maxFiniteMapCells = 1 << 20;

/// Translates level cells to map cells. If the start room is an infinite map, it keeps its coordinates.
Int2 getMapCellOffset(const TileLevel& level) {
    const TileLevelPart& firstPart = level.parts.front();
    return firstPart.map->origin ? *firstPart.map->origin - firstPart.position : -level.getBounds().first;
}

class TiledWriter {
public:
    TiledWriter(const TileLevel& level, const std::filesystem::path& file)
        : level_(level), directory_(absolute(file).lexically_normal().parent_path()), files_{{file}},
          size_(level.getBounds().second - level.getBounds().first), cellOffset_(getMapCellOffset(level)),
          isInfinite_(level.parts.front().map->origin || std::int64_t{size_.x} * size_.y > maxFiniteMapCells),
          gids_(directory_, files_), objects_(level, cellOffset_, directory_, gids_) {}

    std::vector<OutputFile> write() {
        const TileMap& firstMap = *level_.parts.front().map;
        Json map = parseExtras(firstMap.tiledExtras);

        map["layers"] = serializeLayers(mergeLayers(level_, true));
        map["infinite"] = isInfinite_;
        const Json defaults = makeTiledMap(size_, level_.tileSize, nextLayerId_, objects_.getNextId());
        map.insert(defaults.begin(), defaults.end());
        if (!firstMap.backgroundColour.empty())
            map["backgroundcolor"] = firstMap.backgroundColour;
        objects_.addFields(map, level_.fields, 0);
        map["tilesets"] = std::move(gids_.tilesets);
        files_.front() = makeTiledOutput(files_.front().path, std::move(map));
        return std::move(files_);
    }

private:
    Json makeLayerJson(const MergedLayer& merged, const char* type, const std::string& suffix = "",
                       bool keepsLayerKind = true) {
        const MapLayer& layer = merged.getPrototype();
        Json json = parseExtras(layer.tiledExtras);
        if (!keepsLayerKind)
            for (const char* key : {"repeatx", "repeaty", "transparentcolor"})
                json.erase(key);
        json.update(makeTiledLayer(nextLayerId_++, type, merged.name + suffix));
        json.update({{"visible", layer.visible}, {"opacity", layer.opacity}});
        if (layer.offset != Real2{0})
            json.update({{"offsetx", layer.offset.x}, {"offsety", layer.offset.y}});
        if (type == std::string_view("objectgroup"))
            json.emplace("draworder", keepsLayerKind ? "topdown" : "index");
        objects_.addFields(json, layer.fields, merged.sources.front().first);
        return json;
    }

    void addCells(Json& layer, const GidGrid& grid) const {
        layer["width"] = size_.x;
        layer["height"] = size_.y;
        if (!isInfinite_) {
            layer["data"] = grid.formatCsv(Int2{0}, size_);
            return;
        }
        Json& chunks = layer["chunks"] = Json::array();
        for (const Int2 origin : grid.getChunkOrigins()) {
            Json& chunk = chunks.emplace_back(Json::object_t{
                {"x", origin.x}, {"y", origin.y}, {"width", GidGrid::chunkSize}, {"height", GidGrid::chunkSize}});
            chunk["data"] = grid.formatCsv(origin, Int2{GidGrid::chunkSize});
        }
    }

    void addTileLayers(Json& layers, const MergedLayer& merged, bool isIntGrid) {
        std::map<const MapLayer*, TileSublayers> sublayers;
        std::map<SublayerKey, std::vector<std::pair<int, const std::vector<MapTile>*>>> tilesBySublayer;
        for (const auto& [partIndex, layer] : merged.sources) {
            const auto [entry, isNew] = sublayers.try_emplace(layer);
            if (isNew)
                entry->second = isIntGrid ? splitIntoSublayers(layer->makeSwatchTiles(), *level_.parts[partIndex].map)
                                          : splitIntoSublayers(layer->tiles, *level_.parts[partIndex].map);
            for (const auto& [key, tiles] : entry->second)
                tilesBySublayer[key].emplace_back(partIndex, &tiles);
        }
        if (tilesBySublayer.empty() && (isIntGrid || !merged.getPrototype().intGridDefinition))
            tilesBySublayer[{}];
        int sublayerNumber = 0;
        for (const auto& [key, partTiles] : tilesBySublayer) {
            const bool isHidden = isIntGrid && !merged.getPrototype().usesSwatches();
            const std::string suffix =
                (isHidden ? " values" : "") + (++sublayerNumber > 1 ? std::format(" {}", sublayerNumber) : "");
            Json json =
                makeLayerJson(merged, key.isObjectLayer() ? "objectgroup" : "tilelayer", suffix, !key.isObjectLayer());
            json["opacity"] = merged.getPrototype().opacity * (key.alpha / 255.0);
            json["visible"] = merged.getPrototype().visible && !isHidden;
            GidGrid grid;
            for (const auto& [partIndex, tiles] : partTiles) {
                for (const MapTile& tile : *tiles) {
                    if (!key.isObjectLayer())
                        grid.setGid(tile.cell + level_.parts[partIndex].position + cellOffset_, gids_.getGid(tile));
                    else if (gids_.getGid(tile) != 0)
                        json["objects"].push_back(objects_.serialize(tile, partIndex));
                }
            }
            if (!key.isObjectLayer())
                addCells(json, grid);
            layers.push_back(std::move(json));
        }
    }

    /// An image layer has one unflipped image, so flipped images and those of several rooms become objects.
    Json serializeImageLayer(const MergedLayer& merged) {
        const auto [partIndex, layer] = merged.sources.front();
        const Json extras = parseExtras(layer->tiledExtras);
        const bool isRepeating = getBool(extras, "repeatx") || getBool(extras, "repeaty");
        if (layer->tiles.empty() || isRepeating || (merged.sources.size() == 1 && layer->tiles.front().flips == 0)) {
            Json json = makeLayerJson(merged, "imagelayer");
            json["image"] = "";
            for (const MapTile& tile : layer->tiles) {
                const Real2 offset = layer->offset + Real2(tile.position) + objects_.getPartOrigin(partIndex);
                json.update({{"image", makeRelativeLink(tile.tileset->entries.at(0).image->getPath(), directory_)},
                             {"imagewidth", tile.tileset->tileSize.x},
                             {"imageheight", tile.tileset->tileSize.y}});
                if (offset != layer->offset)
                    json.update({{"offsetx", offset.x}, {"offsety", offset.y}});
            }
            return json;
        }
        Json json = makeLayerJson(merged, "objectgroup", "", false);
        for (const auto& source : merged.sources)
            for (const MapTile& tile : source.second->tiles)
                json["objects"].push_back(objects_.serialize(tile, source.first));
        return json;
    }

    Json serializeLayers(const std::vector<MergedLayer>& mergedLayers) {
        Json layers = Json::array();
        for (const MergedLayer& merged : mergedLayers) {
            switch (merged.getPrototype().kind) {
            case LayerKind::Tiles:
                if (merged.getPrototype().intGridDefinition)
                    addTileLayers(layers, merged, true);
                addTileLayers(layers, merged, false);
                break;
            case LayerKind::Objects: {
                Json& objects = layers.emplace_back(makeLayerJson(merged, "objectgroup"))["objects"];
                for (const auto& [partIndex, layer] : merged.sources)
                    for (const MapObject& object : level_.parts[partIndex].getObjects(*layer))
                        objects.push_back(objects_.serialize(object, partIndex));
                break;
            }
            case LayerKind::Image:
                layers.push_back(serializeImageLayer(merged));
                break;
            case LayerKind::Group:
                layers.push_back(makeLayerJson(merged, "group"));
                layers.back()["layers"] = serializeLayers(merged.layers);
                break;
            }
        }
        return layers;
    }

    const TileLevel& level_;
    std::filesystem::path directory_;
    std::vector<OutputFile> files_;
    Int2 size_;
    Int2 cellOffset_;
    bool isInfinite_;
    GidAllocator gids_;
    TiledObjectWriter objects_;
    int nextLayerId_ = 1;
};

} // namespace

Json makeTiledMap(Int2 size, Int2 tileSize, int nextLayerId, int nextObjectId) {
    Json map{{"type", "map"}, {"version", "1.8"}, {"orientation", "orthogonal"}, {"renderorder", "right-down"}};
    map.update({{"width", size.x}, {"height", size.y}, {"tilewidth", tileSize.x}, {"tileheight", tileSize.y}});
    map.update({{"infinite", false}, {"nextlayerid", nextLayerId}, {"nextobjectid", nextObjectId}});
    return map;
}

Json makeTiledLayer(int id, const char* type, const std::string& name) {
    Json layer{{"id", id}, {"type", type}, {"name", name}, {"visible", true}, {"opacity", 1}, {"x", 0}, {"y", 0}};
    if (type == std::string_view("objectgroup"))
        layer["objects"] = Json::array();
    return layer;
}

std::vector<OutputFile> encodeTiled(const TileLevel& level, const std::filesystem::path& file) {
    return TiledWriter(level, file).write();
}

} // namespace warren
