#include "core/formats/tiled/tiled_document.h"

#include "core/base/strings.h"
#include "core/formats/tiled/tiled_elements.h"
#include "core/io/file_links.h"
#include "core/reflection/json_parsing.h"

namespace warren {
namespace {

using namespace map_json;

Json convertMembers(const Json& members, const Json& types);

/// Tiled's JSON omits the types of class members, so they are inferred from the values.
void inferPropertyType(Json& property) {
    if (!property.is_object())
        throw MapFormatError{"each item of \"properties\" must be an object"};
    Json& value = property["value"];
    if (value.is_object()) {
        value = convertMembers(value, nullptr);
        property["type"] = "class";
    } else if (value.is_array() && getMember(property, "type") != "class") {
        for (Json& item : value) {
            if (!item.contains("value"))
                item = Json{{"value", item}};
            inferPropertyType(item);
        }
        property["type"] = "list";
    } else if (getMember(property, "type").is_null()) {
        property["type"] = getTiledTypeName(inferFieldType(value));
    }
}

Json convertMembers(const Json& members, const Json& types) {
    Json properties = Json::array();
    for (const auto& [name, value] : members.items())
        inferPropertyType(
            properties.emplace_back(Json{{"name", name}, {"type", getMember(types, name.c_str())}, {"value", value}}));
    return properties;
}

/// Before Tiled 1.2, "tiles", "tileproperties" and "tilepropertytypes" were objects keyed by tile id.
void migrateLegacyTiles(Json& tileset) {
    Json tilesById = getMember(tileset, "tiles");
    for (const auto& [from, to] : {std::pair("tileproperties", "properties"), {"tilepropertytypes", "propertytypes"}}) {
        for (const auto& [id, value] : getMember(tileset, from).items())
            tilesById[id][to] = value;
        tileset.erase(from);
    }
    Json& tiles = tileset["tiles"] = Json::array();
    for (const auto& [id, tile] : tilesById.items())
        tiles.emplace_back(std::move(tile))["id"] = Json::parse(id, nullptr, false);
}

void migrateLegacyJson(Json& node) {
    if (node.is_object() && (getMember(node, "tiles").is_object() || node.contains("tileproperties")))
        migrateLegacyTiles(node);
    if (node.contains("properties")) {
        Json& properties = node["properties"];
        if (properties.is_object())
            properties = convertMembers(properties, getMember(node, "propertytypes"));
        else
            std::ranges::for_each(properties, inferPropertyType);
        node.erase("propertytypes");
    }
    for (const auto& [key, item] : node.items())
        if (item.is_structured() && key != "data" && key != "properties")
            migrateLegacyJson(item);
}

} // namespace

Json parseMapDocument(const std::filesystem::path& file, MapReadContext& context) {
    const std::string text = context.readText(file);
    const std::size_t firstOffset = text.find_first_of("<{");
    if (firstOffset == std::string::npos)
        throw MapFormatError{std::format("{} is empty, or is neither XML nor JSON", pathToUtf8(file.filename()))};
    return text[firstOffset] == '<' ? parseTiledXml(text) : parseJson(text, pathToUtf8(file));
}

Json normalizeTiledDocument(Json document, const std::filesystem::path& file, std::string_view type) {
    // Before Tiled 1.0, documents had no "type".
    if (!document.is_object() || (document.contains("type") && getString(document, "type") != type))
        throw MapFormatError{std::format("{} is not a Tiled {}", pathToUtf8(file.filename()), type)};
    migrateLegacyJson(document);
    rewriteTiledPaths(document,
                      [&file](const std::string& link) { return pathToUtf8(resolveLink(link, file.parent_path())); });
    return document;
}

void rewriteTiledPaths(Json& value, const std::function<std::string(const std::string&)>& rewrite) {
    if (!value.is_structured())
        return;
    const bool isProperty = value.contains("value");
    const bool isFile = isProperty && getMember(value, "type") == "file";
    for (const auto& [key, item] : value.items()) {
        const bool isPath =
            isProperty ? isFile && key == "value" : key == "source" || key == "image" || key == "template";
        if (isPath && item.is_string() && item != Json(""))
            item = rewrite(item.get<std::string>());
        else if (key != "data")
            rewriteTiledPaths(item, rewrite);
    }
}

} // namespace warren
