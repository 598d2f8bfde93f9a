#include "core/formats/tiled/tiled_object_writer.h"

#include "core/formats/tiled/tiled_elements.h"
#include "core/tilemap/map_fields.h"
#include "core/tilemap/map_transform.h"

namespace warren {
namespace {

using namespace map_json;

Json toCompactNumber(double number) {
    return number == std::floor(number) ? Json(static_cast<std::int64_t>(number)) : Json(number);
}

void translateCells(MapField& field, Int2 offset) {
    field.cell += offset;
    for (MapField& item : field.items)
        translateCells(item, offset);
}

} // namespace

Json makeTiledObject(const MapObject& object, int id, Real2 position) {
    Json json = parseExtras(object.tiledExtras);
    json["id"] = id;
    json["name"] = object.name.empty() && !object.ldtkExtras.empty() ? object.type : object.name;
    json["type"] = object.type;
    json["visible"] = object.visible;
    json["x"] = toCompactNumber(position.x);
    json["y"] = toCompactNumber(position.y);
    json["width"] = toCompactNumber(object.size.x);
    json["height"] = toCompactNumber(object.size.y);
    json["rotation"] = toCompactNumber(object.rotation);
    for (const auto& [key, shape] : objectShapeKeys) {
        if (shape != object.shape || shape == ObjectShape::Text)
            continue;
        json[key] = shape == ObjectShape::Polygon || shape == ObjectShape::Polyline ? Json::array() : Json(true);
        if (json[key].is_array())
            for (const Real2 point : object.points)
                json[key].push_back({{"x", toCompactNumber(point.x)}, {"y", toCompactNumber(point.y)}});
    }
    return json;
}

TiledObjectWriter::TiledObjectWriter(const TileLevel& level, Int2 cellOffset, std::filesystem::path directory,
                                     GidAllocator& gids)
    : level_(level), cellOffset_(cellOffset), directory_(std::move(directory)), gids_(gids) {
    for (const TileLevelPart& part : level.parts) {
        NameMap<int>& ids = ids_.emplace_back();
        forEachLayer(part.map->layers, [&](const MapLayer& layer) {
            for (const MapObject& object : part.getObjects(layer))
                ids[object.key] = nextId_++;
        });
    }
}

Json TiledObjectWriter::serialize(const MapTile& tile, int partIndex) {
    return serializeObject(makeTileObject(tile), partIndex, nextId_++);
}

Json TiledObjectWriter::serializeField(const MapField& field, int partIndex) const {
    Json json{{"name", field.name}, {"type", getTiledTypeName(field.type)}};
    Json& value = json["value"];
    if (field.type == FieldType::Reference) {
        const auto target = ids_[partIndex].find(field.value.value_or(""));
        value = target == ids_[partIndex].end() ? 0 : target->second;
    } else if (field.type == FieldType::Class || (field.type == FieldType::Array && field.ldtkJson.empty())) {
        value = Json::array();
        for (const MapField& item : field.items)
            if (value.push_back(serializeField(item, partIndex)); field.type == FieldType::Array)
                value.back().erase("name");
    } else if (field.type == FieldType::Array || (field.type == FieldType::Cell && field.value)) {
        // LDtk arrays and points are written as strings, which every Tiled version reads.
        MapField translated = field;
        translateCells(translated, level_.parts[partIndex].position + cellOffset_);
        value = formatFieldJson(translated, directory_);
        json["type"] = "string";
    } else {
        value = Json::parse(formatFieldJson(field, directory_));
    }
    if (value.is_null() && field.type >= FieldType::Integer && field.type <= FieldType::Bool)
        json["type"] = "string";
    if (value.is_null())
        value = "";
    if (!field.typeName.empty())
        json["propertytype"] = field.typeName;
    return json;
}

void TiledObjectWriter::addFields(Json& parent, const std::vector<MapField>& fields, int partIndex) const {
    for (const MapField& field : fields)
        parent["properties"].push_back(serializeField(field, partIndex));
}

Real2 TiledObjectWriter::getPartOrigin(int partIndex) const {
    return (level_.parts[partIndex].position + cellOffset_) * level_.tileSize;
}

Json TiledObjectWriter::serializeObject(const MapObject& object, int partIndex, int id) {
    const Real2 position = object.tile ? object.position : object.toMapPosition(-object.pivot * object.size);
    Json json = makeTiledObject(object, id, position + getPartOrigin(partIndex));
    if (object.tile)
        json["gid"] = gids_.getGid(*object.tile);
    addFields(json, object.fields, partIndex);
    return json;
}

} // namespace warren
