
#include "core/base/diagnostic.h"
#include "core/formats/ldtk/ldtk_definitions.h"
#include "core/io/file_links.h"
#include "core/reflection/json_parsing.h"

#include <format>
#include <ranges>

namespace warren {
namespace {

using namespace map_json;

class LdtkReader {
public:
    LdtkReader(const std::filesystem::path& file, const Json& root, MapReadContext& context)
        : directory_(file.parent_path()), context_(context), definitions_(root["defs"], context),
          gridSize_(getInt(root, "defaultGridSize", 16, 1, limits::tileSizeInPixels)),
          project_(std::make_shared<LdtkProject>(file, dumpJsonWithout(root, {"levels", "worlds", "toc"}))) {
        // The room grid is that of the IntGrid (wall) layers, which may differ from defaultGridSize.
        int maxGridSize = 0;
        for (const Json& layer : getArray(root["defs"], "layers"))
            if (getString(layer, "__type") == "IntGrid" && maxGridSize != gridSize_)
                maxGridSize = getInt(layer, "gridSize", 16) == gridSize_
                                  ? gridSize_
                                  : std::max(maxGridSize, getInt(layer, "gridSize", 16));
        gridSize_ = maxGridSize > 0 ? maxGridSize : gridSize_;
    }

    /// Returns the error message if the level cannot be a room.
    std::optional<std::string> tryAddLevel(const Json& entry) {
        try {
            const std::string link = getString(entry, "externalRelPath");
            if (getMember(entry, "layerInstances").is_null() && !link.empty()) {
                const std::filesystem::path file = resolveLink(link, directory_);
                addLevel(parseJson(context_.readText(file), pathToUtf8(file)));
            } else {
                addLevel(entry);
            }
        } catch (const MapFormatError& error) {
            if (error.isFatal)
                throw;
            return error.cause;
        } catch (const InputError& error) {
            return std::format("it needs {}", error.what());
        }
        return std::nullopt;
    }

private:
    MapField parseFieldValue(std::string_view type, const Json& value) const {
        static const std::map<std::string_view, FieldType> types{
            {"Int", FieldType::Integer},  {"Float", FieldType::Float},   {"Bool", FieldType::Bool},
            {"Color", FieldType::Colour}, {"FilePath", FieldType::File}, {"EntityRef", FieldType::Reference},
            {"Point", FieldType::Cell}};
        MapField field;
        if (type.starts_with("Array<") && value.is_array()) {
            field.type = FieldType::Array;
            for (const Json& item : value)
                field.items.push_back(parseFieldValue(type.substr(6, type.size() - 7), item));
            return field;
        }
        if (const auto found = types.find(type); found != types.end()) {
            field.type = found->second;
        } else if (const std::size_t enumOffset = type.find("Enum."); enumOffset != std::string_view::npos) {
            field.type = FieldType::Enum;
            field.typeName = type.substr(enumOffset + 5);
        }
        if (value.is_null())
            return field;
        field.value = value.is_string() ? value.get<std::string>() : dumpJson(value);
        if (field.type == FieldType::Reference)
            field.value = getString(value, "entityIid");
        else if (field.type == FieldType::Cell)
            field.cell = {getInt(value, "cx"), getInt(value, "cy")};
        else if (field.type == FieldType::File)
            field.value = pathToUtf8(resolveLink(*field.value, directory_));
        else if (field.type <= FieldType::Bool && !value.is_number() && !value.is_boolean())
            field.type = FieldType::String;
        return field;
    }

    std::vector<MapField> parseFields(const Json& parent) const {
        std::vector<MapField> fields;
        for (const Json& json : getArray(parent, "fieldInstances")) {
            MapField& field =
                fields.emplace_back(parseFieldValue(getString(json, "__type"), getMember(json, "__value")));
            field.name = getString(json, "__identifier");
            field.ldtkJson = dumpJson(json);
        }
        return fields;
    }

    MapObject parseEntity(const Json& json) {
        MapObject object{.key = getString(json, "iid"), .type = getString(json, "__identifier")};
        if (object.key.empty())
            object.key = std::format("unnumbered {}", ++unnumberedCount_);
        object.position = getReal2(json, "px");
        object.size = {getDouble(json, "width", gridSize_, 0), getDouble(json, "height", gridSize_, 0)};
        object.pivot = glm::clamp(getReal2(json, "__pivot"), 0.0, 1.0);
        object.colour = getString(json, "__smartColor");
        object.fields = parseFields(json);
        object.ldtkExtras =
            dumpJsonWithout(json, {"iid", "px", "__grid", "width", "height", "fieldInstances", "__worldX", "__worldY"});
        return object;
    }

    void readIntGrid(MapLayer& layer, const Json& json, Int2 declaredSize, Int2 pixelSize) {
        const Json::array_t& numbers = getArray(json, "intGridCsv");
        if (std::ssize(numbers) != std::int64_t{declaredSize.x} * declaredSize.y)
            throw MapFormatError{std::format("the layer {} holds {} numbers, but is {} by {}", layer.name,
                                             numbers.size(), declaredSize.x, declaredSize.y)};
        layer.intGridSize = (pixelSize + layer.cellSize - 1) / layer.cellSize;
        context_.cellBudget.consume(std::int64_t{layer.intGridSize.x} * layer.intGridSize.y);
        layer.intGrid.resize(static_cast<std::size_t>(layer.intGridSize.x) * layer.intGridSize.y);
        for (int index = 0; index < std::ssize(numbers); ++index)
            if (const Int2 cell{index % declaredSize.x, index / declaredSize.x}; isInGrid(cell, layer.intGridSize))
                layer.intGrid[cell.y * layer.intGridSize.x + cell.x] =
                    static_cast<int>(toDouble(numbers[index], "intGridCsv", 0, 1e9));
    }

    void readTiles(MapLayer& layer, const Json& json, const char* key, int width) {
        const Json::array_t& tiles = getArray(json, key);
        if (tiles.empty())
            return;
        context_.tileBudget.consume(std::ssize(tiles));
        const Tileset* tileset = definitions_.findTileset(getInt(json, "__tilesetDefUid", -1));
        for (const Json& entry : tiles) {
            MapTile tile{tileset, getInt(entry, "t", 0, 0)};
            tile.flips = getInt(entry, "f", 0, 0, FlipX | FlipY);
            tile.alpha = std::lround(getDouble(entry, "a", 1, 0, 1) * 255);
            tile.position = getReal2(entry, "px");
            tile.cell = pixelToCell(tile.position, layer.cellSize);
            if (getArray(entry, "d").size() == 2) {
                const Int2 origin(getReal2(entry, "d"));
                tile.ruleUid = origin.x;
                tile.cell = {origin.y % width, origin.y / width};
            }
            if (tileset && tile.id < tileset->tileCount)
                layer.tiles.push_back(tile);
            else
                context_.recordMissingTile(tileset, layer.name, tile.cell);
        }
    }

    MapLayer parseLayer(const Json& json, const Json& level, Int2 pixelSize) {
        MapLayer layer;
        layer.kind = getString(json, "__type") == "Entities" ? LayerKind::Objects : LayerKind::Tiles;
        layer.name = getString(json, "__identifier");
        layer.visible = getBool(json, "visible", true);
        layer.opacity = getDouble(json, "__opacity", 1, 0, 1);
        layer.offset = {getDouble(json, "__pxTotalOffsetX"), getDouble(json, "__pxTotalOffsetY")};
        layer.cellSize = Int2{getInt(json, "__gridSize", gridSize_, 1, limits::tileSizeInPixels)};
        layer.uid = getInt(json, "layerDefUid", 0, 0);
        layer.seed = getInt(json, "seed");
        layer.intGridDefinition = definitions_.getIntGridDefinition(layer.uid);
        layer.rules = definitions_.getRules(json, level);
        const Int2 declaredSize{getInt(json, "__cWid", 1, 1), getInt(json, "__cHei", 1, 1)};
        if (layer.intGridDefinition)
            readIntGrid(layer, json, declaredSize, pixelSize);
        readTiles(layer, json, "gridTiles", declaredSize.x);
        readTiles(layer, json, "autoLayerTiles", declaredSize.x);
        context_.objectBudget.consume(std::ssize(getArray(json, "entityInstances")));
        for (const Json& entity : getArray(json, "entityInstances"))
            layer.objects.push_back(parseEntity(entity));
        layer.ldtkExtras = dumpJsonWithout(json, {"iid", "levelId", "__cWid", "__cHei", "intGrid", "intGridCsv",
                                                  "gridTiles", "autoLayerTiles", "entityInstances"});
        return layer;
    }

    void addLevel(const Json& level) {
        auto map = std::make_shared<TileMap>();
        map->name = getString(level, "identifier");
        map->key = getString(level, "iid");
        map->tileSize = Int2{gridSize_};
        map->size = (Int2(getInt(level, "pxWid"), getInt(level, "pxHei")) + gridSize_ - 1) / gridSize_;
        checkRoomSize(map->size, map->tileSize);
        context_.cellBudget.consume(std::int64_t{map->size.x} * map->size.y);
        map->backgroundColour = getString(level, "__bgColor");
        map->tilesets = definitions_.tilesets;
        map->fields = parseFields(level);
        map->ldtk = project_;
        Json extras = parseExtras(dumpJsonWithout(level, {"__header__", "layerInstances", "fieldInstances"}));
        if (const std::string imagePath = getString(level, "bgRelPath"); !imagePath.empty())
            extras["bgRelPath"] = pathToUtf8(resolveLink(imagePath, directory_));
        map->ldtkExtras = dumpJson(extras);
        const Json::array_t& layers = getArray(level, "layerInstances");
        ResourceBudget(limits::mapLayers, "layers").consume(std::ssize(layers));
        for (const auto& layer : std::views::reverse(layers))
            map->layers.push_back(parseLayer(layer, level, map->getPixelSize()));
        map->digest = computeMapDigest(*map);
        context_.reportMissingTiles(map->name);
        context_.result.maps.push_back(std::move(map));
    }

    std::filesystem::path directory_;
    MapReadContext& context_;
    LdtkDefinitions definitions_;
    int gridSize_;
    std::shared_ptr<const LdtkProject> project_;
    int unnumberedCount_ = 0;
};

} // namespace

void readLdtkProject(Json document, const std::filesystem::path& file, MapReadContext& context) {
    if (!document.is_object() || !getMember(document, "defs").is_object())
        throw MapFormatError{"it is not an LDtk project: the \"defs\" object is missing"};
    rewriteLdtkPaths(document["defs"],
                     [&file](const std::string& link) { return pathToUtf8(resolveLink(link, file.parent_path())); });
    const std::string version = getString(document, "jsonVersion");
    const std::string versionHint =
        version.starts_with("0.") ? std::format(" (it is from LDtk {}: save it with a newer one)", version) : "";
    std::string firstCause = "it has no levels";
    LdtkReader reader(file, document, context);
    const auto addWorldLevels = [&](const Json& world) {
        for (const Json& level : getArray(world, "levels")) {
            const std::optional<std::string> cause = reader.tryAddLevel(level);
            if (!cause)
                continue;
            const std::string name = getString(level, "identifier");
            if (context.result.errors.empty())
                firstCause = std::format("in the level {}, {}{}", name, *cause, versionHint);
            context.result.errors.push_back(std::format("The level {} of {} cannot be a room: {}{}.", name,
                                                        pathToUtf8(file.filename()), *cause, versionHint));
        }
    };
    addWorldLevels(document);
    std::ranges::for_each(getArray(document, "worlds"), addWorldLevels);
    if (context.result.maps.empty())
        throw MapFormatError{firstCause};
}

} // namespace warren
