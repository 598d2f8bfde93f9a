#include "core/formats/tiled/tiled_elements.h"

#include "core/formats/tiled/tiled_document.h"
#include "core/io/file_links.h"
#include "core/tilemap/map_fields.h"

namespace warren {
namespace {

using namespace map_json;

MapField parseTiledProperty(const Json& entry) {
    MapField field{.name = getString(entry, "name"), .typeName = getString(entry, "propertytype")};
    const std::string type = getString(entry, "type");
    const Json& value = getMember(entry, "value");
    if (value.is_array()) {
        field.type = type == "class" ? FieldType::Class : FieldType::Array;
        for (const Json& item : value)
            field.items.push_back(parseTiledProperty(item));
        return field;
    }
    if (!value.is_null())
        field.value = value.is_string() ? value.get<std::string>() : dumpJson(value);
    if (value.is_number() && (type == "object" || type == "float"))
        field.type = type == "object" ? FieldType::Reference : FieldType::Float;
    else if (value.is_number() || value.is_boolean())
        field.type = inferFieldType(value);
    else if (type == "file" || type == "color")
        field.type = type == "file" ? FieldType::File : FieldType::Colour;
    else if (!field.typeName.empty())
        field.type = FieldType::Enum;
    if ((field.type == FieldType::Reference && value == 0) || (field.type == FieldType::File && value == Json("")))
        field.value.reset();
    return field;
}

Real2 parseAlignment(const std::string& alignment) {
    if (alignment.empty() || alignment == "unspecified")
        return {0, 1};
    const double x = alignment.ends_with("left") ? 0 : alignment.ends_with("right") ? 1 : 0.5;
    const double y = alignment.starts_with("top") ? 0 : alignment.starts_with("bottom") ? 1 : 0.5;
    return {x, y};
}

Int2 getPixelPair(const Json& object, const char* xKey, const char* yKey, Int2 defaultValue = Int2{0}) {
    constexpr int maxPixels = 1 << 16;
    return {getInt(object, xKey, defaultValue.x, 0, maxPixels), getInt(object, yKey, defaultValue.y, 0, maxPixels)};
}

Tileset::Entry parseTileEntry(const Json& tile, MapReadContext& context) {
    Tileset::Entry entry{getTiledClass(tile), {getTiledClass(tile)}, parseTiledFields(tile)};
    for (const MapField& field : entry.fields)
        if (field.type == FieldType::Bool && field.value == "true")
            entry.labels.push_back(field.name);
    entry.hasCollisionShape = !getArray(getMember(tile, "objectgroup"), "objects").empty();
    if (const std::string imagePath = getString(tile, "image"); !imagePath.empty()) {
        entry.image = context.loadImage(imagePath);
        entry.origin = getPixelPair(tile, "x", "y");
        entry.size = getPixelPair(tile, "width", "height", getPixelPair(tile, "imagewidth", "imageheight"));
        if (entry.size == Int2{0})
            entry.size = entry.image->getDecodedImage().size;
    }
    return entry;
}

} // namespace

FieldType inferFieldType(const Json& value) {
    return toMapField("", {dumpJson(value)}).type;
}

const char* getTiledTypeName(FieldType type) {
    static constexpr std::array names{"string", "int",    "float",  "bool",  "color", "file",
                                      "string", "object", "string", "class", "list"};
    return names[std::to_underlying(type)];
}

std::vector<MapField> parseTiledFields(const Json& parent) {
    std::vector<MapField> fields;
    for (const Json& entry : getArray(parent, "properties"))
        fields.push_back(parseTiledProperty(entry));
    return fields;
}

std::string getTiledClass(const Json& parent) {
    const std::string type = getString(parent, "type");
    return type.empty() ? getString(parent, "class") : type;
}

TilesetRef readTiledTileset(const Json& entry, Int2 gridSize, MapReadContext& context) {
    auto tileset = std::make_shared<Tileset>();
    tileset->file = pathFromUtf8(getString(entry, "source"));
    const Json json = tileset->file.empty() ? entry : readTiledFile(tileset->file, "tileset", context);
    if (tileset->file.empty())
        tileset->embeddedJson = dumpJsonWithout(entry, {"firstgid"});
    tileset->deduplicationKey = tileset->file.empty() ? tileset->embeddedJson : pathToUtf8(tileset->file);
    tileset->name = getString(json, "name");
    tileset->tileSize = glm::max(getPixelPair(json, "tilewidth", "tileheight"), 1);
    if (getString(json, "tilerendersize") == "grid")
        tileset->renderSize = gridSize;
    tileset->margin = getInt(json, "margin", 0, 0, limits::tileSizeInPixels);
    tileset->spacing = getInt(json, "spacing", 0, 0, limits::tileSizeInPixels);
    tileset->offset = {getInt(getMember(json, "tileoffset"), "x"), getInt(getMember(json, "tileoffset"), "y")};
    tileset->pivot = parseAlignment(getString(json, "objectalignment"));
    tileset->transparentColour = getString(json, "transparentcolor");
    if (const std::string imagePath = getString(json, "image"); !imagePath.empty()) {
        tileset->image = context.loadImage(imagePath);
        // Prefer the actual image size, as Tiled does: the image may have grown since the tileset was saved.
        const Int2 actualSize = readImageSize(tileset->image->getBytes());
        tileset->imageSize = actualSize.x > 0 ? actualSize : getPixelPair(json, "imagewidth", "imageheight");
        const Int2 tileCounts = countFullTiles(*tileset);
        tileset->columnCount = tileCounts.x;
        tileset->tileCount =
            static_cast<int>(std::min<std::int64_t>(std::int64_t{tileCounts.x} * tileCounts.y, limits::mapTiles));
    }
    tileset->tileCount = std::max(tileset->tileCount, getInt(json, "tilecount", 0, 0, limits::mapTiles));
    for (const Json& tile : getArray(json, "tiles")) {
        const int id = getInt(tile, "id", 0, 0, limits::mapTiles);
        tileset->entries[id] = parseTileEntry(tile, context);
        tileset->tileCount = std::max(tileset->tileCount, id + 1);
    }
    return tileset;
}

} // namespace warren
