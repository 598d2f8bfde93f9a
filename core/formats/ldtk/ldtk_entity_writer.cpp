#include "core/formats/ldtk/ldtk_entity_writer.h"

#include "core/base/random.h"
#include "core/tilemap/map_fields.h"

namespace warren {
namespace {

using namespace map_json;

/// LDtk cannot represent a sealed door, so its marker is omitted.
bool shouldExport(const MapObject& object) {
    return object.fields.empty() || object.fields.back().name != "sealed" || !object.fields.back().ldtkJson.empty();
}

bool needsRelocation(const MapField& field) {
    return field.type == FieldType::Cell || field.type == FieldType::Reference || field.type == FieldType::File;
}

/// Encodes as fields the Tiled object data that an entity cannot store: name, points and text.
std::vector<MapField> makeShapeFields(const MapObject& object) {
    std::vector<MapField> fields;
    if (!object.name.empty() && object.name != object.getClassName())
        fields.push_back(makeStringMapField("name", object.name));
    if (!object.points.empty() || (object.rotation != 0 && !object.tile)) {
        JsonWriter points;
        points.beginArray();
        for (const Vec2 point : object.getOutline())
            points.addValue(std::array{point.x, point.y});
        fields.push_back(makeStringMapField("points", points.endArray().takeText()));
    }
    if (object.shape == ObjectShape::Text)
        fields.push_back(
            makeStringMapField("text", getString(getMember(parseExtras(object.tiledExtras), "text"), "text")));
    return fields;
}

void writeFieldInstance(JsonWriter& json, const Json& definition, const JsonText& runtimeValue,
                        const JsonText& editorValue, const JsonText& tile = {}) {
    json.beginObject().addMembers("__identifier", getString(definition, "identifier"));
    json.addMembers("__type", getString(definition, "__type"), "defUid", getInt(definition, "uid"), "__tile", tile);
    json.addMembers("__value", runtimeValue, "realEditorValues", std::span(&editorValue, 1)).endObject();
}

} // namespace

JsonText makeLdtkIid(const TileLevel& level, int partIndex, std::string_view key) {
    Random random(deriveSeed(deriveSeed(level.hash, partIndex), hashBytes(key)));
    std::string iid = R"("xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx")";
    std::uint64_t bits = 0;
    for (std::size_t index = 0; index < iid.size(); ++index, bits >>= 4) {
        if (index % 16 == 0)
            bits = random.nextBits();
        if (iid[index] == 'x')
            iid[index] = "0123456789abcdef"[bits & 15];
    }
    return {std::move(iid)};
}

void LdtkEntityWriter::beginLevel(int partIndex, Int2 origin,
                                  const std::vector<std::pair<const MapLayer*, std::string>>& layers) {
    partIndex_ = partIndex;
    origin_ = origin;
    layerKeyByObject_.clear();
    for (const auto& [layer, key] : layers)
        for (const MapObject& object : level_.parts[partIndex].getObjects(*layer))
            if (shouldExport(object))
                layerKeyByObject_[object.key] = key;
}

JsonText LdtkEntityWriter::formatEntityRef(const std::string& key) const {
    const auto layer = layerKeyByObject_.find(key);
    if (layer == layerKeyByObject_.end())
        return {};
    const auto makeIid = std::bind_front(makeLdtkIid, std::cref(level_), partIndex_);
    return formatJsonObject("entityIid", makeIid(key), "layerIid", makeIid(layer->second), "levelIid", makeIid("level"),
                            "worldIid", makeLdtkIid(level_, -1, "world"));
}

LdtkEntityWriter::FieldValue LdtkEntityWriter::encodeValue(const MapField& field) const {
    JsonText runtimeValue{formatFieldJson(field, directory_)};
    if (field.type >= FieldType::Class)
        runtimeValue.text = toJsonString(runtimeValue.text);
    JsonText parameter = runtimeValue;
    if (field.type == FieldType::Reference && field.value) {
        runtimeValue = formatEntityRef(*field.value);
        parameter = makeLdtkIid(level_, partIndex_, *field.value);
    } else if (field.type == FieldType::Cell && field.value) {
        runtimeValue = formatJsonObject("cx", field.cell.x, "cy", field.cell.y);
        parameter.text = toJsonString(std::format("{},{}", field.cell.x, field.cell.y));
    }
    if (runtimeValue.text == "null")
        return {};
    const char* id = parameter.text.starts_with('"')    ? "V_String"
                     : field.type == FieldType::Bool    ? "V_Bool"
                     : field.type == FieldType::Integer ? "V_Int"
                                                        : "V_Float";
    return {std::move(runtimeValue), formatJsonObject("id", id, "params", std::span(&parameter, 1))};
}

void LdtkEntityWriter::writeField(JsonWriter& json, const MapField& field, bool isDefined, Json& definitions) {
    if (!isDefined || field.ldtkJson.empty()) {
        const auto [runtimeValue, editorValue] = encodeValue(field);
        return writeFieldInstance(json, project_.getOrAddField(definitions, field), runtimeValue, editorValue);
    }
    if (!needsRelocation(field) && std::ranges::none_of(field.items, needsRelocation)) {
        json.addRaw(field.ldtkJson);
        return;
    }
    Json instance = Json::parse(field.ldtkJson);
    instance["realEditorValues"] = Json::array();
    const auto assignValue = [&](Json& target, const MapField& item) {
        const auto [runtimeValue, editorValue] = encodeValue(item);
        target = Json::parse(runtimeValue.text);
        instance["realEditorValues"].push_back(Json::parse(editorValue.text));
    };
    if (needsRelocation(field))
        assignValue(instance["__value"], field);
    for (std::size_t index = 0; index < field.items.size(); ++index)
        assignValue(instance["__value"][index], field.items[index]);
    json.addRaw(dumpJson(instance));
}

JsonText LdtkEntityWriter::writeTileField(JsonWriter& json, const MapObject& object, Json& definitions) {
    if (!atlasUid)
        atlasUid = project_.allocateUid();
    const auto [origin, size] = atlas.getOrAddRegion(object);
    JsonText tile = formatJsonObject("tilesetUid", *atlasUid, "x", origin.x, "y", origin.y, "w", size.x, "h", size.y);
    const std::array parameters{std::format("{},{},{},{}", origin.x, origin.y, size.x, size.y)};
    const JsonText editorValue = formatJsonObject("id", "V_String", "params", parameters);
    writeFieldInstance(json, project_.getOrAddTileField(definitions, *atlasUid), tile, editorValue, tile);
    return tile;
}

void LdtkEntityWriter::writeEntity(JsonWriter& json, const MapObject& object, int gridSize) {
    Json& definition = project_.getOrAddEntityDefinition(object);
    Json& fieldDefinitions = definition["fieldDefs"];
    const bool isDefined = hasSourceDefs_ && !object.ldtkExtras.empty();
    JsonWriter fields;
    for (const MapField& field : object.fields)
        writeField(fields, field, isDefined, fieldDefinitions);
    for (const MapField& field : makeShapeFields(object))
        writeField(fields, field, false, fieldDefinitions);

    const std::size_t previousSize = json.getText().size();
    json.beginObject(isDefined ? std::string_view(object.ldtkExtras) : "{}");
    Real2 pivot = object.pivot;
    if (!isDefined) {
        pivot = {getDouble(definition, "pivotX"), getDouble(definition, "pivotY")};
        const Json& tile = getMember(definition, "tileRect");
        const Json::array_t& tags = getArray(definition, "tags");
        json.addMembers("__identifier", getString(definition, "identifier"), "defUid", getInt(definition, "uid"));
        json.addKey("__tags").addRaw(tags.empty() ? "[]" : dumpJson(tags));
        json.addMembers("__smartColor", getString(definition, "color"), "__pivot", pivot).addKey("__tile");
        json.addValue(object.tile      ? writeTileField(fields, object, fieldDefinitions)
                      : tile.is_null() ? JsonText{}
                                       : JsonText{dumpJson(tile)});
    }
    const Aabb2d bounds = object.getBounds();
    const Int2 size = glm::max(Int2(glm::round(bounds.getSize())), 1);
    const Int2 position(glm::round(glm::mix(bounds.min, bounds.max, pivot)));
    const Int2 cell = pixelToCell(position - Int2(glm::equal(pivot, Real2{1})), Int2{gridSize});
    json.addMembers("iid", makeLdtkIid(level_, partIndex_, object.key), "px", position, "__grid", cell);
    json.addMembers("width", size.x, "height", size.y);
    json.addMembers("__worldX", origin_.x + position.x, "__worldY", origin_.y + position.y);
    json.addKey("fieldInstances").beginArray().addRaw(fields.getText()).endArray().endObject();
    if (const std::string_view text = json.getText(); getBool(definition, "exportToToc"))
        addTocEntry(Json::parse(text.substr(text.find('{', previousSize))), definition, object.key);
}

void LdtkEntityWriter::addTocEntry(const Json& entity, const Json& definition, const std::string& key) {
    Json tocFields = Json::object();
    for (const Json& field : getArray(entity, "fieldInstances"))
        for (const Json& fieldDefinition : getArray(definition, "fieldDefs"))
            if (getBool(fieldDefinition, "exportToToc") &&
                getMember(fieldDefinition, "uid") == getMember(field, "defUid"))
                tocFields[getString(field, "__identifier")] = getMember(field, "__value");
    Json entry{{"iids", Json::parse(formatEntityRef(key).text)}, {"fields", tocFields}};
    for (const auto& [to, from] :
         {std::pair("worldX", "__worldX"), {"worldY", "__worldY"}, {"widPx", "width"}, {"heiPx", "height"}})
        entry[to] = getMember(entity, from);
    tocEntries_[getString(definition, "identifier")].push_back(std::move(entry));
}

void LdtkEntityWriter::writeEntities(JsonWriter& json, const MapLayer& layer, int gridSize) {
    json.beginArray();
    for (const MapObject& object : level_.parts[partIndex_].getObjects(layer))
        if (shouldExport(object))
            writeEntity(json, object, gridSize);
    json.endArray();
}

void LdtkEntityWriter::writeLevelFields(JsonWriter& json) {
    json.beginArray();
    for (const MapField& field : level_.parts[partIndex_].map->fields)
        writeField(json, field, hasSourceDefs_, project_.root["defs"]["levelFields"]);
    json.endArray();
}

Json LdtkEntityWriter::buildToc() const {
    Json toc = Json::array();
    for (const auto& [identifier, instances] : tocEntries_)
        toc.push_back({{"identifier", identifier}, {"instancesData", instances}});
    return toc;
}

} // namespace warren
