#include "core/formats/json_writer.h"
#include "core/formats/tiled/tiled_document.h"
#include "core/io/file_io.h"

#include <set>

namespace warren {
namespace {

using namespace map_json;

std::string toUnquotedString(const Json& value) {
    return value.is_string() ? value.get<std::string>() : dumpJson(value);
}

constexpr std::size_t flushThreshold = 64 << 10;

class TmxWriter {
public:
    explicit TmxWriter(const ByteSink& sink) : sink_(sink) {}

    void write(const Json& map) {
        text_ = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
        writeElement("map", map);
        sink_(text_);
    }

private:
    void writeEscaped(std::string_view text) {
        for (const char character : text) {
            if (std::string_view("<>&\"\n\r\t").contains(character))
                text_ += "&#" + std::to_string(character) + ";";
            else if (static_cast<unsigned char>(character) < ' ')
                text_ += "\uFFFD"; // XML 1.0 cannot represent the other control characters.
            else
                text_ += character;
        }
    }

    void openTag(std::string_view name) {
        if (text_.size() >= flushThreshold) {
            sink_(text_);
            text_.clear();
        }
        text_.append(depth_++, ' ').append("<").append(name);
        ++tagCount_;
    }

    void writeAttribute(std::string_view name, const Json& value) {
        const auto isLowercase = [](char character) { return character >= 'a' && character <= 'z'; };
        if (name.empty() || !std::ranges::all_of(name, isLowercase))
            return;
        text_.append(" ").append(name).append("=\"");
        writeEscaped(value.is_boolean() ? (value.get<bool>() ? "1" : "0") : toUnquotedString(value));
        text_ += '"';
    }

    template <class ContentWriter>
    void finishElement(std::string_view name, const ContentWriter& writeContent) {
        text_ += ">\n";
        const std::size_t previousCount = tagCount_;
        writeContent();
        --depth_;
        if (tagCount_ == previousCount)
            text_.replace(text_.size() - 2, 2, "/>\n");
        else
            text_.append(depth_, ' ').append("</").append(name).append(">\n");
    }

    void writeProperty(std::string_view tag, const Json& entry) {
        openTag(tag);
        for (const char* key : {"name", "type", "propertytype"})
            if (entry.contains(key))
                writeAttribute(key, entry[key]);
        const Json& value = getMember(entry, "value");
        if (!value.is_array())
            writeAttribute("value", toUnquotedString(value));
        finishElement(tag, [&] {
            if (getMember(entry, "type") == "class" && value.is_array())
                return writeProperties(value);
            for (std::size_t index = 0; value.is_array() && index < value.size(); ++index)
                writeProperty("item", value[index]);
        });
    }

    void writeProperties(const Json& array) {
        if (array.empty())
            return;
        openTag("properties");
        finishElement("properties", [&] {
            for (const Json& entry : array)
                writeProperty("property", entry);
        });
    }

    void finishWithText(std::string_view name, std::string_view text, bool needsEscaping) {
        text_ += '>';
        if (needsEscaping)
            writeEscaped(text);
        else
            text_ += text;
        text_.append("</").append(name).append(">\n");
        --depth_;
    }

    void writeAttributes(std::string_view name, const Json& object) {
        static const std::set<std::string_view> childKeys{"data",    "image", "imagewidth", "imageheight",     "text",
                                                          "ellipse", "point", "capsule",    "transparentcolor"};
        const bool hasType = name == "object" || name == "tile" || name == "wangset";
        for (const auto& [key, value] : object.items()) {
            if (key == "wangid" && value.is_array()) {
                const std::string arrayText = dumpJson(value);
                writeAttribute(key, arrayText.substr(1, arrayText.size() - 2));
            } else if (value.is_primitive() && !childKeys.contains(key) && (hasType || key != "type")) {
                writeAttribute(key, value);
            }
        }
    }

    void writeShapes(const Json& object) {
        for (const char* key : {"ellipse", "point", "capsule"})
            if (object.value(key, Json()) == true)
                writeElement(key, Json::object());
        for (const char* key : {"polygon", "polyline"}) {
            std::string points;
            for (const Json& point : getArray(object, key))
                points += (points.empty() ? "" : " ") + dumpJson(getMember(point, "x")) + "," +
                          dumpJson(getMember(point, "y"));
            if (!points.empty())
                writeElement(key, {{"points", points}});
        }
        if (const Json& text = getMember(object, "text"); text.is_object()) {
            openTag("text");
            writeAttributes("text", text);
            finishWithText("text", getString(text, "text"), true);
        }
    }

    void writeImage(const Json& object) {
        Json image{{"source", object["image"]}};
        for (const auto& [from, to] : {std::pair("imagewidth", "width"), {"imageheight", "height"}})
            if (object.contains(from))
                image[to] = object[from];
        if (const std::string colour = getString(object, "transparentcolor"); !colour.empty())
            image["trans"] = colour.substr(colour.starts_with('#') ? 1 : 0);
        writeElement("image", image);
    }

    void writeData(const Json& layer) {
        openTag("data");
        writeAttribute("encoding", "csv");
        if (layer.contains("data"))
            return finishWithText("data", layer["data"].get_ref<const std::string&>(), false);
        finishElement("data", [&] {
            for (const Json& chunk : getArray(layer, "chunks")) {
                openTag("chunk");
                writeAttributes("chunk", chunk);
                finishWithText("chunk", chunk["data"].get_ref<const std::string&>(), false);
            }
        });
    }

    void writeChildren(std::string_view name, const Json& object) {
        const auto writeEach = [&](const char* key, const char* tag) {
            for (const Json& item : getArray(object, key))
                writeElement(tag, item);
        };
        writeProperties(getMember(object, "properties"));
        if (object.contains("image"))
            writeImage(object);
        for (const char* key : {"tileoffset", "grid", "transformations", "objectgroup"})
            if (getMember(object, key).is_object())
                writeElement(key, object[key]);
        writeEach("tilesets", "tileset");
        writeEach("tiles", "tile");
        writeEach("colors", "wangcolor");
        writeEach("wangtiles", "wangtile");
        writeEach("objects", "object");
        for (const auto& [key, tag] : {std::pair("animation", "frame"), {"wangsets", "wangset"}}) {
            if (!object.contains(key))
                continue;
            openTag(key);
            finishElement(key, [&] { writeEach(key, tag); });
        }
        for (const Json& layer : getArray(object, "layers"))
            writeElement(layer["type"] == "tilelayer" ? "layer" : getString(layer, "type"), layer);
        if (name == "layer")
            writeData(object);
        if (name == "object")
            writeShapes(object);
    }

    void writeElement(std::string_view name, const Json& object) {
        openTag(name);
        writeAttributes(name, object);
        finishElement(name, [&] { writeChildren(name, object); });
    }

    const ByteSink& sink_;
    std::string text_;
    std::size_t tagCount_ = 0;
    std::size_t depth_ = 0;
};

void dropMemberTypes(Json& node) {
    for (Json& item : node)
        if (item.is_structured())
            dropMemberTypes(item);
    if (!node.contains("value") || getMember(node, "type") != "class")
        return;
    Json members = Json::object();
    for (const Json& member : getArray(node, "value"))
        members[getString(member, "name")] = getMember(member, "value");
    node["value"] = std::move(members);
}

void writeTmjObject(JsonWriter& json, const Json& object, const ByteSink& sink) {
    if (json.getText().size() >= flushThreshold)
        json.flush(sink);
    json.beginObject();
    for (const auto& [key, value] : object.items()) {
        json.addKey(key);
        if (key == "data") {
            json.beginArray().addRaw(value.get_ref<const std::string&>()).endArray();
        } else if (key == "layers" || key == "chunks") {
            json.beginArray();
            for (const Json& item : value)
                writeTmjObject(json.breakLine(), item, sink);
            json.endArray();
        } else {
            json.addRaw(dumpJson(value));
        }
    }
    json.endObject();
}

} // namespace

OutputFile makeTiledOutput(const std::filesystem::path& path, Json map) {
    if (!hasExtension(path, {".tmj"}))
        return {path, "", [map = std::move(map)](const ByteSink& sink) { TmxWriter(sink).write(map); }};
    dropMemberTypes(map);
    return {path, "", [map = std::move(map)](const ByteSink& sink) {
                JsonWriter json;
                writeTmjObject(json, map, sink);
                sink(json.takeText() + '\n');
            }};
}

} // namespace warren
