#include "core/formats/tiled/layer_data.h"
#include "core/formats/tiled/tiled_document.h"
#include "core/formats/tiled/tiled_elements.h"
#include "core/io/file_links.h"
#include "core/tilemap/collision_grid.h"
#include "core/tilemap/map_fields.h"

#include <format>
#include <set>

namespace warren {
namespace {

using namespace map_json;

/// The tilesets of one file, keyed by firstgid.
using GidTable = std::map<std::uint32_t, const Tileset*>;

MapTile resolveGid(std::uint32_t gid, const GidTable& gidTable) {
    const std::uint32_t maskedGid = gid & gidMask;
    auto found = gidTable.upper_bound(maskedGid);
    if (found == gidTable.begin())
        throw MapFormatError{std::format("it uses tile {}, which is in none of the map's tilesets", maskedGid)};
    --found;
    return {found->second, static_cast<int>(maskedGid - found->first), decodeGidFlips(gid)};
}

/// Appends the missing `inherited` fields. Precedence is the object, then its template, then its tile.
void inheritFields(std::vector<MapField>& fields, const std::vector<MapField>& inherited) {
    for (const MapField& field : inherited)
        addFieldIfAbsent(fields, field);
}

class TiledReader {
public:
    explicit TiledReader(MapReadContext& context) : context_(context) {}

    TileMap read(const Json& json, const std::filesystem::path& file) {
        const std::string orientation = getString(json, "orientation");
        if (orientation.empty())
            throw MapFormatError{"it is not a Tiled map: \"orientation\" is missing"};
        if (orientation != "orthogonal")
            throw MapFormatError{std::format("it is {}, and only an orthogonal map can be a room", orientation)};
        map_.name = pathToUtf8(file.stem());
        map_.size = {getInt(json, "width"), getInt(json, "height")};
        map_.tileSize = {getInt(json, "tilewidth", 0, 1, limits::tileSizeInPixels),
                         getInt(json, "tileheight", 0, 1, limits::tileSizeInPixels)};
        const bool isInfinite = getBool(json, "infinite");
        checkRoomSize(isInfinite ? Int2{1} : map_.size, map_.tileSize);
        map_.backgroundColour = getString(json, "backgroundcolor");
        map_.fields = parseTiledFields(json);
        Json extras = Json::object();
        for (const char* key : {"renderorder", "class", "parallaxoriginx", "parallaxoriginy"})
            if (json.contains(key))
                extras[key] = json[key];
        map_.tiledExtras = dumpJson(extras);
        for (const Json& entry : getArray(json, "tilesets"))
            addTileset(entry, gidTable_);
        map_.layers = parseLayers(json, 0);
        if (isInfinite)
            cropToContents();
        return std::move(map_);
    }

private:
    struct Template {
        Json object;
        GidTable gidTable;
    };

    void addTileset(const Json& entry, GidTable& gidTable) {
        const std::filesystem::path source = pathFromUtf8(getString(entry, "source"));
        auto found = std::ranges::find(map_.tilesets, source, &Tileset::file);
        if (source.empty() || found == map_.tilesets.end())
            found = map_.tilesets.insert(map_.tilesets.end(), readTiledTileset(entry, map_.tileSize, context_));
        gidTable[getInt(entry, "firstgid", 1, 1, gidMask)] = found->get();
    }

    std::vector<MapLayer> parseLayers(const Json& parent, int depth) {
        checkNestingDepth(depth);
        std::vector<MapLayer> layers;
        for (const Json& json : getArray(parent, "layers")) {
            layerBudget_.consume(1);
            MapLayer& layer = layers.emplace_back();
            layer.name = getString(json, "name");
            if (getString(json, "type") == "group") {
                layer.kind = LayerKind::Group;
                layer.layers = parseLayers(json, depth + 1);
            }
            try {
                readLayer(layer, json);
            } catch (const MapFormatError& error) {
                throw MapFormatError{std::format("in the layer \"{}\", {}", layer.name, error.cause)};
            }
        }
        return layers;
    }

    void readLayer(MapLayer& layer, const Json& json) {
        layer.className = getString(json, "class");
        layer.visible = getBool(json, "visible", true);
        layer.opacity = getDouble(json, "opacity", 1, 0, 1);
        layer.offset = {getDouble(json, "offsetx"), getDouble(json, "offsety")};
        layer.cellSize = map_.tileSize;
        layer.fields = parseTiledFields(json);
        layer.tiledExtras = dumpJsonWithout(
            json, {"id",     "name",    "type",     "visible",     "opacity", "offsetx",    "offsety",    "properties",
                   "x",      "y",       "width",    "height",      "startx",  "starty",     "data",       "chunks",
                   "layers", "objects", "encoding", "compression", "image",   "imagewidth", "imageheight"});
        const std::string type = getString(json, "type");
        if (type == "tilelayer") {
            if (json.contains("data"))
                readTiles(layer, json, json, Int2{0});
            for (const Json& chunk : getArray(json, "chunks"))
                readTiles(layer, json, chunk,
                          {getInt(chunk, "x", 0, -maxCellCoordinate, maxCellCoordinate),
                           getInt(chunk, "y", 0, -maxCellCoordinate, maxCellCoordinate)});
        } else if (type == "objectgroup") {
            layer.kind = LayerKind::Objects;
            context_.objectBudget.consume(std::ssize(getArray(json, "objects")));
            for (const Json& object : getArray(json, "objects"))
                layer.objects.push_back(parseObject(object, layer.name));
        } else if (type == "imagelayer") {
            layer.kind = LayerKind::Image;
            readImageLayer(layer, json);
        } else if (type != "group") {
            throw MapFormatError{std::format("the layer type \"{}\" is not supported", type)};
        }
    }

    void readTiles(MapLayer& layer, const Json& json, const Json& chunk, Int2 origin) {
        const Int2 size{getInt(chunk, "width", map_.size.x, 0, maxCellCoordinate),
                        getInt(chunk, "height", map_.size.y, 0, maxCellCoordinate)};
        context_.cellBudget.consume(std::int64_t{size.x} * size.y);
        const std::vector<std::uint32_t> gids = decodeLayerData(getMember(chunk, "data"), getString(json, "encoding"),
                                                                getString(json, "compression"), size.x * size.y);
        context_.tileBudget.consume(std::ssize(gids) - std::ranges::count(gids, 0U));
        for (int index = 0; index < std::ssize(gids); ++index) {
            if ((gids[index] & gidMask) == 0)
                continue;
            MapTile tile = resolveGid(gids[index], gidTable_);
            tile.cell = origin + Int2(index % size.x, index / size.x);
            if (tile.id >= tile.tileset->tileCount) {
                context_.recordMissingTile(tile.tileset, layer.name, tile.cell);
                continue;
            }
            // An oversized tile is anchored at the bottom left corner of its cell.
            tile.position =
                tile.cell * map_.tileSize + Int2(0, map_.tileSize.y - tile.getSize().y) + tile.tileset->offset;
            layer.tiles.push_back(tile);
        }
    }

    void readImageLayer(MapLayer& layer, const Json& json) {
        const std::string imagePath = getString(json, "image");
        if (imagePath.empty())
            return;
        const Int2 size = glm::max(readImageSize(context_.loadImage(imagePath)->getBytes()), 1);
        const Json tile{{"id", 0}, {"image", imagePath}, {"imagewidth", size.x}, {"imageheight", size.y}};
        const Json collection{{"name", layer.name}, {"tilewidth", size.x}, {"tileheight", size.y},
                              {"tilecount", 1},     {"columns", 0},        {"tiles", Json::array({tile})}};
        layer.tiles.push_back(
            {map_.tilesets.emplace_back(readTiledTileset(collection, map_.tileSize, context_)).get()});
    }

    const Template& loadTemplate(const std::string& file) {
        const auto [entry, isNew] = templates_.try_emplace(file);
        if (isNew && !file.empty()) {
            const Json json = readTiledFile(pathFromUtf8(file), "template", context_);
            entry->second.object = getMember(json, "object");
            if (json.contains("tileset"))
                addTileset(json["tileset"], entry->second.gidTable);
        }
        return entry->second;
    }

    void setTile(MapObject& object, const MapTile& tile, const std::string& layerName) {
        object.pivot = tile.tileset->pivot;
        if (object.size == Real2{0})
            object.size = tile.getSize();
        if (tile.id >= tile.tileset->tileCount)
            return context_.recordMissingTile(tile.tileset, layerName, pixelToCell(object.position, map_.tileSize));
        object.tile = tile;
        if (const auto entry = tile.tileset->entries.find(tile.id); entry != tile.tileset->entries.end())
            inheritFields(object.fields, entry->second.fields);
    }

    MapObject parseObject(const Json& instance, const std::string& layerName) {
        const Template& objectTemplate = loadTemplate(getString(instance, "template"));
        Json json = objectTemplate.object.is_object() && instance.is_object() ? objectTemplate.object : Json::object();
        for (const auto& [key, value] : instance.items())
            json[key] = value;
        MapObject object{std::to_string(getInt(instance, "id")), getString(json, "name"), getTiledClass(json)};
        if (object.key == "0" || !objectKeys_.insert(object.key).second)
            object.key = std::format("unnumbered {}", ++unnumberedCount_);
        object.position = {getDouble(json, "x"), getDouble(json, "y")};
        object.size = {getDouble(json, "width"), getDouble(json, "height")};
        object.rotation = getDouble(json, "rotation");
        object.visible = getBool(json, "visible", true);
        object.fields = parseTiledFields(instance);
        inheritFields(object.fields, parseTiledFields(objectTemplate.object));
        if (const auto gid = static_cast<std::uint32_t>(getDouble(json, "gid", 0, 0, 0xFFFF'FFFF)); gid != 0)
            setTile(object, resolveGid(gid, instance.contains("gid") ? gidTable_ : objectTemplate.gidTable), layerName);
        for (const auto& [key, shape] : objectShapeKeys)
            if (const Json& shapeValue = getMember(json, key); !shapeValue.is_null() && shapeValue != false)
                object.shape = shape;
        for (const char* key : {"polygon", "polyline"})
            for (const Json& point : getArray(json, key))
                object.points.emplace_back(getDouble(point, "x"), getDouble(point, "y"));
        object.tiledExtras = dumpJsonWithout(json, {"id", "name", "type", "class", "x", "y", "width", "height",
                                                    "rotation", "visible", "properties", "gid", "template", "ellipse",
                                                    "capsule", "point", "polygon", "polyline"});
        return object;
    }

    /// An infinite map's declared size is arbitrary, so the room is the bounding box of its contents.
    void cropToContents() {
        TileRect bounds{Int2{std::numeric_limits<int>::max()}, Int2{std::numeric_limits<int>::min()}};
        const auto toCell = [this](Real2 pixel) { return Int2(glm::round(pixel / Real2(map_.tileSize))); };
        const auto expandBounds = [&](bool includeAllObjects) {
            forEachLayer(map_.layers, [&](const MapLayer& layer) {
                if (layer.kind == LayerKind::Tiles)
                    for (const MapTile& tile : layer.tiles)
                        bounds.expand(TileRect::fromSize(tile.cell));
                for (const MapObject& object : layer.objects)
                    if (includeAllObjects || isBoundaryObject(object))
                        bounds.expand(TileRect{toCell(object.getBounds().min), toCell(object.getBounds().max)});
            });
            return bounds.min.x <= bounds.max.x;
        };
        if (!expandBounds(false) && !expandBounds(true))
            throw MapFormatError{"it is infinite and empty, so it has no size"};
        const Int2 min = map_.origin.emplace(bounds.min);
        map_.size = glm::max(bounds.getSize(), 1);
        checkRoomSize(map_.size, map_.tileSize);
        forEachLayer(map_.layers, [&](MapLayer& layer) {
            for (MapTile& tile : layer.tiles) {
                tile.cell -= min;
                tile.position -= min * map_.tileSize;
            }
            for (MapObject& object : layer.objects)
                object.position -= min * map_.tileSize;
        });
    }

    static constexpr int maxCellCoordinate = 100'000;

    MapReadContext& context_;
    TileMap map_;
    GidTable gidTable_;
    std::map<std::string, Template> templates_;
    std::set<std::string> objectKeys_;
    int unnumberedCount_ = 0;
    ResourceBudget layerBudget_{limits::mapLayers, "layers"};
};

} // namespace

void readTiledMap(Json document, const std::filesystem::path& file, MapReadContext& context) {
    TileMap map = TiledReader(context).read(normalizeTiledDocument(std::move(document), file, "map"), file);
    context.reportMissingTiles(pathToUtf8(file.filename()));
    map.digest = computeMapDigest(map);
    context.result.maps.push_back(std::make_shared<TileMap>(std::move(map)));
}

} // namespace warren
