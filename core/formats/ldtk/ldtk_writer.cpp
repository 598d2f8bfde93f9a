#include "core/formats/ldtk/ldtk_writer.h"

#include "core/base/diagnostic.h"
#include "core/formats/ldtk/ldtk_entity_writer.h"
#include "core/io/file_links.h"

#include <format>
#include <ranges>

namespace warren {
namespace {

using namespace map_json;

/// Returns the source project of all parts, or null if they differ or a tile is flipped diagonally.
const LdtkProject* findCommonProject(const TileLevel& level) {
    const LdtkProject* project = level.parts.front().map->ldtk.get();
    // Before LDtk 1.0, fields and entities had a different structure.
    if (!project || project->json.contains(R"("jsonVersion":"0.)"))
        return nullptr;
    const auto isFlippedDiagonally = [](const MapTile& tile) { return (tile.flips & FlipDiagonal) != 0; };
    std::set<const TileMap*> visited;
    for (const TileLevelPart& part : level.parts) {
        if (part.map->ldtk.get() != project)
            return nullptr;
        if (visited.insert(part.map.get()).second)
            for (const MapLayer& layer : part.map->layers)
                if (std::ranges::any_of(layer.tiles, isFlippedDiagonally))
                    return nullptr;
    }
    return project;
}

/// Returns the intGridCsv, gridTiles and autoLayerTiles members of a layer instance that is `width` cells wide.
std::string formatLdtkCells(std::span<const int> values, std::span<const MapTile> tiles, int width) {
    JsonWriter json;
    json.reserve(values.size() * 2 + tiles.size() * 68 + 512);
    json.addMembers("intGridCsv", values);
    for (const bool isAutoLayer : {false, true}) {
        json.addKey(isAutoLayer ? "autoLayerTiles" : "gridTiles").beginArray();
        for (const MapTile& tile : tiles) {
            if ((tile.ruleUid >= 0) != isAutoLayer)
                continue;
            json.beginObject().addMembers("px", tile.position, "src", tile.tileset->getTileOrigin(tile.id));
            json.addMembers("f", tile.flips, "t", tile.id).addKey("d").beginArray();
            if (isAutoLayer)
                json.addValue(tile.ruleUid);
            json.addValue(tile.cell.y * width + tile.cell.x).endArray().addKey("a");
            if (tile.alpha == 255)
                json.addRaw("1");
            else
                json.addRaw(std::format("0.{:02}", std::min(std::lround(tile.alpha / 2.55), 99L)));
            json.endObject();
        }
        json.endArray();
    }
    return json.takeText();
}

/// The items of "levels". Tile data is most of the output, so instances of a room share its text.
struct LevelJsonBuffer {
    JsonWriter json;
    std::vector<std::string> sharedTexts;
    /// Pairs of an offset in the text of `json` and the index in `sharedTexts` to insert there.
    std::vector<std::pair<std::size_t, std::size_t>> insertions;

    void write(const ByteSink& sink) const {
        std::size_t start = 0;
        for (const auto& [offset, index] : insertions) {
            sink(json.getText().substr(start, offset - start));
            sink(sharedTexts[index]);
            start = offset;
        }
        sink(json.getText().substr(start));
        sink("\n");
    }
};

class LdtkWriter {
public:
    LdtkWriter(const TileLevel& level, const std::filesystem::path& file)
        : level_(level), directory_(absolute(file).lexically_normal().parent_path()), files_{{file}},
          source_(findCommonProject(level)), gridSize_(level.tileSize.x), project_(source_, gridSize_, directory_),
          entities_(level, project_, source_ != nullptr, directory_), atlas_(gridSize_),
          atlasUid_(project_.allocateUid()), origin_(level.getBounds().first) {
        addOutputLayers(mergeLayers(level, false));
    }

    std::vector<OutputFile> write() {
        for (int partIndex = 0; partIndex < std::ssize(level_.parts); ++partIndex)
            addLevel(partIndex);
        const auto addTileset = [this](const char* name, int uid, const Image& image) {
            project_.addTileset(name, uid, addTilesetImage(files_, image), image.size);
        };
        if (!source_)
            addTileset("Warren", atlasUid_, atlas_.renderImage());
        if (entities_.atlasUid)
            addTileset("Warren_objects", *entities_.atlasUid, entities_.atlas.renderImage());
        project_.root["toc"] = entities_.buildToc();
        for (const char* key : {"iid", "dummyWorldIid"})
            project_.root.erase(key);
        JsonWriter json;
        json.beginObject(dumpJson(project_.root)).addMembers("iid", makeLdtkIid(level_, -1, "project"));
        json.addMembers("dummyWorldIid", makeLdtkIid(level_, -1, "world")).addKey("levels").beginArray();
        files_.front().bytes = json.takeText();
        levels_.json.endArray().endObject();
        files_.front().streamRemainingBytes = [levels = std::move(levels_)](const ByteSink& sink) {
            levels.write(sink);
        };
        return std::move(files_);
    }

private:
    /// A layer of the exported project, with the source layer of each part.
    struct OutputLayer {
        std::vector<const MapLayer*> layers;
        /// Null if the source project defines the layer.
        Json definition;
        std::string key;
    };

    /// A JSON object with the leading members of a layer instance, cached across levels.
    struct LayerHeader {
        std::string text;
        std::string type;
        int gridSize = 0;
    };

    void addOutputLayers(const std::vector<MergedLayer>& mergedLayers) {
        for (const MergedLayer& merged : mergedLayers) {
            addOutputLayers(merged.layers);
            const MapLayer& prototype = merged.getPrototype();
            OutputLayer output{std::vector<const MapLayer*>(level_.parts.size())};
            for (const auto& [partIndex, layer] : merged.sources)
                output.layers[partIndex] = layer;
            const auto addOutput = [&](const char* type, const std::string& suffix = "") {
                if (type)
                    output.definition = project_.addLayer(merged.name + suffix, type, prototype, atlasUid_);
                output.key = std::format("layer {}", outputLayers_.size());
                outputLayers_.push_back(output);
            };
            if (source_ && !prototype.isGenerated) {
                addOutput(nullptr);
            } else if (prototype.kind == LayerKind::Objects) {
                addOutput("Entities");
            } else if (prototype.kind != LayerKind::Group) {
                if (prototype.intGridDefinition)
                    addOutput("IntGrid");
                if (!prototype.usesSwatches())
                    addOutput("Tiles", prototype.intGridDefinition ? " tiles" : "");
            }
        }
    }

    Json getTilesetPath(const Json& uid) const {
        if (!source_ && !uid.is_null())
            return getNextTilesetImageName(files_);
        for (const Json& tileset : getArray(getMember(project_.root, "defs"), "tilesets"))
            if (getMember(tileset, "uid") == uid)
                return getMember(tileset, "relPath");
        return nullptr;
    }

    const LayerHeader& getLayerHeader(const OutputLayer& output, const MapLayer& layer) {
        const Int2 offset(layer.offset);
        const Json& definition = output.definition;
        LayerHeader& header =
            layerHeaders_[{&output, layer.ldtkExtras, offset.x, offset.y, layer.visible, layer.usesSwatches()}];
        if (!header.text.empty())
            return header;
        Json json = parseExtras(layer.ldtkExtras);
        if (!definition.is_null()) {
            json = {{"__identifier", definition["identifier"]}, {"__type", definition["type"]}, {"seed", 0}};
            json.update({{"__gridSize", definition["gridSize"]}, {"__opacity", definition["displayOpacity"]}});
            json.update({{"__tilesetDefUid", definition["tilesetDefUid"]}, {"layerDefUid", definition["uid"]}});
            json["__pxTotalOffsetX"] = json["pxOffsetX"] = offset.x;
            json["__pxTotalOffsetY"] = json["pxOffsetY"] = offset.y;
            json["optionalRules"] = Json::array();
            json["visible"] = layer.visible && (definition["type"] != "IntGrid" || layer.usesSwatches());
        }
        json["__tilesetRelPath"] = getTilesetPath(getMember(json, "__tilesetDefUid"));
        return header = {dumpJson(json), getString(definition, "type"), getInt(json, "__gridSize", gridSize_)};
    }

    std::string formatCells(const MapLayer& layer, const LayerHeader& header, Int2 size) {
        if (header.type.empty())
            return formatLdtkCells(layer.intGrid, layer.tiles, size.x);
        if (header.type == "IntGrid")
            return formatLdtkCells(layer.intGrid.empty() ? std::vector<int>(size.x * size.y) : layer.intGrid, {},
                                   size.x);
        std::vector<MapTile> converted;
        for (const MapTile& tile : layer.tiles)
            atlas_.repackTile(tile, converted);
        std::erase_if(converted, [size](const MapTile& tile) { return !isInGrid(tile.cell, size); });
        return formatLdtkCells({}, converted, size.x);
    }

    void addLayer(const OutputLayer& output, int partIndex, int levelUid) {
        static const MapLayer emptyLayer;
        const MapLayer& layer = output.layers[partIndex] ? *output.layers[partIndex] : emptyLayer;
        const TileMap& map = *level_.parts[partIndex].map;
        const LayerHeader& header = getLayerHeader(output, layer);
        const Int2 size = (map.getPixelSize() + header.gridSize - 1) / header.gridSize;
        JsonWriter& json = levels_.json.breakLine().beginObject(header.text);
        json.addMembers("iid", makeLdtkIid(level_, partIndex, output.key), "levelId", levelUid);
        json.addMembers("__cWid", size.x, "__cHei", size.y);
        entities_.writeEntities(json.addKey("entityInstances"), layer, header.gridSize);
        const auto [entry, isNew] = cellTextIndices_.try_emplace({&output, &map}, levels_.sharedTexts.size());
        if (isNew)
            levels_.sharedTexts.push_back(formatCells(layer, header, size));
        // The empty text stands for the shared members.
        levels_.insertions.emplace_back(json.addRaw("").getText().size(), entry->second);
        json.endObject();
    }

    const std::string& getLevelHeader(const TileMap& map) {
        std::string& header = levelHeaders_[{map.backgroundColour, map.ldtkExtras}];
        if (!header.empty())
            return header;
        const std::string colour = map.backgroundColour.size() >= 6
                                       ? "#" + map.backgroundColour.substr(map.backgroundColour.size() - 6)
                                       : "#202329";
        Json json{{"__smartColor", "#969EAC"}, {"bgPivotX", 0.5}, {"bgPivotY", 0.5}};
        json["bgColor"] = json["__bgColor"] = colour;
        if (source_)
            json.update(parseExtras(map.ldtkExtras));
        if (const std::string imagePath = getString(json, "bgRelPath"); !imagePath.empty())
            json["bgRelPath"] = makeRelativeLink(pathFromUtf8(imagePath), directory_);
        for (const char* key :
             {"identifier", "uid", "iid", "worldX", "worldY", "worldDepth", "pxWid", "pxHei", "__neighbours"})
            json.erase(key);
        json.update({{"useAutoIdentifier", false}, {"externalRelPath", nullptr}});
        return header = dumpJson(json);
    }

    void addLevel(int index) {
        const TileLevelPart& part = level_.parts[index];
        const Int2 origin = (part.position - origin_) * gridSize_;
        std::vector<std::pair<const MapLayer*, std::string>> layers;
        for (const OutputLayer& output : outputLayers_)
            if (output.layers[index])
                layers.emplace_back(output.layers[index], output.key);
        entities_.beginLevel(index, origin, layers);

        const int uid = project_.allocateUid();
        JsonWriter& json = levels_.json.breakLine().beginObject(getLevelHeader(*part.map));
        json.addMembers("identifier", LdtkProjectBuilder::makeIdentifier(part.name, levelNames_), "uid", uid);
        json.addMembers("iid", makeLdtkIid(level_, index, "level"));
        json.addMembers("worldX", origin.x, "worldY", origin.y, "worldDepth", part.floor);
        json.addMembers("pxWid", part.map->getPixelSize().x, "pxHei", part.map->getPixelSize().y);
        std::set<std::pair<int, std::string_view>> neighbours;
        for (const auto& [neighbour, direction] : part.neighbours)
            neighbours.emplace(neighbour, direction.x > 0 ? "e" : direction.x < 0 ? "w" : direction.y > 0 ? "s" : "n");
        json.addKey("__neighbours").beginArray();
        for (const auto& [neighbour, compassPoint] : neighbours)
            json.addObject("levelIid", makeLdtkIid(level_, neighbour, "level"), "dir", compassPoint);
        entities_.writeLevelFields(json.endArray().addKey("fieldInstances"));
        json.addKey("layerInstances").beginArray();
        for (const auto& output : std::views::reverse(outputLayers_))
            addLayer(output, index, uid);
        json.endArray().endObject();
    }

    const TileLevel& level_;
    std::filesystem::path directory_;
    std::vector<OutputFile> files_;
    const LdtkProject* source_;
    int gridSize_;
    LdtkProjectBuilder project_;
    LdtkEntityWriter entities_;
    TileAtlas atlas_;
    int atlasUid_;
    Int2 origin_;
    std::vector<OutputLayer> outputLayers_;
    std::map<std::tuple<const OutputLayer*, std::string_view, int, int, bool, bool>, LayerHeader> layerHeaders_;
    std::map<std::pair<std::string_view, std::string_view>, std::string> levelHeaders_;
    std::map<std::pair<const OutputLayer*, const TileMap*>, std::size_t> cellTextIndices_;
    std::set<std::string> levelNames_;
    LevelJsonBuffer levels_;
};

} // namespace

std::vector<OutputFile> encodeLdtk(const TileLevel& level, const std::filesystem::path& file) {
    if (level.tileSize.x != level.tileSize.y)
        throw JobError(
            std::format("LDtk has only square tiles, and these are {} by {} pixels. Export to Tiled instead.",
                        level.tileSize.x, level.tileSize.y));
    return LdtkWriter(level, file).write();
}

} // namespace warren
