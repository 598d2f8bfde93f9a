#include "core/base/limits.h"
#include "core/formats/tiled/tiled_document.h"

#include <boost/locale/encoding_utf.hpp>
#include <pugixml.hpp>

#include <charconv>
#include <format>
#include <set>

namespace warren {
namespace {

using map_json::Json;
using AttributeNames = std::set<std::string_view>;

/// Non-numeric `text` stays a string, which a later numeric accessor rejects.
Json parseScalar(std::string_view text) {
    const char* first = text.data();
    const char* end = first + text.size();
    if (std::int64_t integer = 0; !text.empty() && std::from_chars(first, end, integer) == std::from_chars_result{end})
        return integer;
    if (double real = 0; std::from_chars(first, end, real) == std::from_chars_result{end} && std::isfinite(real))
        return real;
    return text;
}

Json parseNumberArray(std::string_view text) {
    Json numbers = Json::array();
    for (std::size_t offset = 0; (offset = text.find_first_not_of(", ", offset)) != std::string_view::npos;) {
        const std::size_t end = std::min(text.find_first_of(", ", offset), text.size());
        numbers.push_back(parseScalar(text.substr(offset, end - offset)));
        if (constexpr std::size_t maxPoints = 100'000; numbers.size() > 2 * maxPoints)
            throw MapFormatError{std::format("a shape has more than the limit of {} points", maxPoints)};
        offset = end;
    }
    return numbers;
}

Json parseAttributes(pugi::xml_node node) {
    static const AttributeNames stringKeys{"name",    "type",         "class",      "source",      "template",
                                           "color",   "trans",        "tintcolor",  "value",       "backgroundcolor",
                                           "version", "tiledversion", "fontfamily", "propertytype"};
    static const AttributeNames boolKeys{"visible", "infinite", "locked",    "repeatx",   "repeaty",
                                         "bold",    "italic",   "underline", "strikeout", "kerning",
                                         "wrap",    "hflip",    "vflip",     "rotate",    "preferuntransformed"};
    Json object = Json::object();
    for (const pugi::xml_attribute attribute : node.attributes()) {
        const std::string_view name = attribute.name();
        object[attribute.name()] = stringKeys.contains(name) ? Json(attribute.value())
                                   : boolKeys.contains(name) ? Json(attribute.as_bool())
                                   : name == "wangid"        ? parseNumberArray(attribute.value())
                                                             : parseScalar(attribute.value());
    }
    return object;
}

Json parseXmlProperty(pugi::xml_node node, int depth) {
    checkNestingDepth(depth);
    Json property = parseAttributes(node);
    const std::string type = property.emplace("type", "string").first->get<std::string>();
    const std::string text = node.attribute("value") ? node.attribute("value").value() : node.child_value();
    Json& value = property["value"];
    if (type == "class" || type == "list") {
        value = Json::array();
        for (const pugi::xml_node item :
             type == "list" ? node.children("item") : node.child("properties").children("property"))
            value.push_back(parseXmlProperty(item, depth + 1));
    } else if (type == "bool") {
        value = text == "true" || text == "1";
    } else {
        value = type == "int" || type == "float" || type == "object" ? parseScalar(text) : Json(text);
        if (type == "float" && value.is_number())
            value = value.get<double>();
    }
    return property;
}

void readXmlCells(Json& parent, pugi::xml_node node, bool isEncoded) {
    parent["data"] = isEncoded ? Json(node.child_value()) : Json::array();
    if (!isEncoded)
        for (const pugi::xml_node tile : node.children("tile"))
            parent["data"].push_back(parseScalar(tile.attribute("gid").as_string("0")));
}

void readXmlData(Json& layer, pugi::xml_node data) {
    layer.update(parseAttributes(data));
    const bool isEncoded = !data.attribute("encoding").empty();
    for (const pugi::xml_node chunk : data.children("chunk"))
        readXmlCells(layer["chunks"].emplace_back(parseAttributes(chunk)), chunk, isEncoded);
    if (!data.text().empty() || !data.child("tile").empty())
        readXmlCells(layer, data, isEncoded);
}

void readXmlImage(Json& parent, pugi::xml_node node) {
    const Json image = parseAttributes(node);
    for (const auto& [from, to] : {std::pair("source", "image"), {"width", "imagewidth"}, {"height", "imageheight"}})
        if (image.contains(from))
            parent[to] = image[from];
    if (const std::string colour = map_json::getString(image, "trans"); !colour.empty())
        parent["transparentcolor"] = colour.starts_with('#') ? colour : "#" + colour;
}

Json parseXmlElement(pugi::xml_node node, int depth) {
    static const std::map<std::string_view, const char*> arrayKeys{
        {"tileset", "tilesets"},  {"object", "objects"},     {"tile", "tiles"},
        {"wangcolor", "colors"},  {"layer", "layers"},       {"group", "layers"},
        {"imagelayer", "layers"}, {"objectgroup", "layers"}, {"wangtile", "wangtiles"}};
    checkNestingDepth(depth);
    Json object = parseAttributes(node);
    const std::string_view tag = node.name();
    if (const auto arrayKey = arrayKeys.find(tag);
        arrayKey != arrayKeys.end() && arrayKey->second == std::string_view("layers"))
        object["type"] = tag == "layer" ? "tilelayer" : tag;
    for (const pugi::xml_node child : node.children()) {
        const std::string name = child.name();
        if (name == "properties" || name == "animation" || name == "wangsets") {
            Json& items = object[name] = Json::array();
            for (const pugi::xml_node item : child.children())
                if (item.type() == pugi::node_element)
                    items.push_back(name == "properties" ? parseXmlProperty(item, depth + 1)
                                                         : parseXmlElement(item, depth + 1));
        } else if (name == "data") {
            readXmlData(object, child);
        } else if (name == "image") {
            readXmlImage(object, child);
        } else if (name == "ellipse" || name == "point" || name == "capsule") {
            object[name] = true;
        } else if (name == "polygon" || name == "polyline") {
            const Json numbers = parseNumberArray(child.attribute("points").value());
            Json& points = object[name] = Json::array();
            for (std::size_t offset = 0; offset + 1 < numbers.size(); offset += 2)
                points.push_back({{"x", numbers[offset]}, {"y", numbers[offset + 1]}});
        } else if (name == "text") {
            (object[name] = parseAttributes(child))["text"] = child.child_value();
        } else if (tag == "template" || name == "tileoffset" || name == "grid" || name == "transformations" ||
                   (tag == "tile" && name == "objectgroup")) {
            object[name] = parseXmlElement(child, depth + 1);
        } else if (const auto arrayKey = arrayKeys.find(name); arrayKey != arrayKeys.end()) {
            object[arrayKey->second].push_back(parseXmlElement(child, depth + 1));
        }
    }
    return object;
}

} // namespace

Json parseTiledXml(std::string_view text) {
    // Each element and attribute becomes a JSON value.
    if (std::cmp_greater(std::ranges::count(text, '<') + std::ranges::count(text, '='), limits::jsonValues))
        throw MapFormatError{
            std::format("it has more than the limit of {} elements and attributes", limits::jsonValues)};
    pugi::xml_document document;
    const pugi::xml_parse_result result = document.load_buffer(text.data(), text.size());
    if (!result)
        throw MapFormatError{std::format("line {} is not valid XML: {}",
                                         std::ranges::count(text.substr(0, result.offset), '\n') + 1,
                                         result.description())};
    // pugixml accepts invalid UTF-8, but Tiled would reject an exported map that contains it.
    if (result.encoding == pugi::encoding_utf8 &&
        boost::locale::conv::utf_to_utf<char>(text.data(), text.data() + text.size()) != text)
        throw MapFormatError{"it is not in UTF-8, and names no other encoding"};
    Json root = parseXmlElement(document.document_element(), 0);
    root["type"] = document.document_element().name();
    return root;
}

} // namespace warren
