#include "core/formats/gltf/gltf_writer.h"

#include "core/base/diagnostic.h"
#include "core/formats/base64.h"
#include "core/formats/gltf/gltf_buffer.h"

#include <glm/gtc/quaternion.hpp>

#include <unordered_map>

namespace warren {
namespace {

/// Importers scale glTF's candela differently; this factor makes a brightness of 1 a typical lamp.
float getLightIntensityScale(TargetEngine engine) {
    return engine == TargetEngine::Godot     ? 1.0F
           : engine == TargetEngine::Unity   ? 3.0F
           : engine == TargetEngine::Blender ? 4000.0F
                                             : 30.0F;
}

void addTransformMembers(JsonWriter& json, const Mat4& transform) {
    const glm::mat3 linear(transform);
    const Vec3 scale{glm::length(linear[0]), glm::length(linear[1]), glm::length(linear[2])};
    const glm::quat rotation =
        glm::normalize(glm::quat_cast(glm::mat3{linear[0] / scale.x, linear[1] / scale.y, linear[2] / scale.z}));
    constexpr float epsilon = 1e-6F;
    if (Vec3(transform[3]) != Vec3{0})
        json.addMembers("translation", Vec3(transform[3]));
    if (glm::length(Vec3{rotation.x, rotation.y, rotation.z}) > epsilon)
        json.addMembers("rotation", glm::clamp(Vec4{rotation.x, rotation.y, rotation.z, rotation.w}, -1.0F, 1.0F));
    if (glm::distance(scale, Vec3{1}) > epsilon)
        json.addMembers("scale", scale);
}

class GltfWriter {
public:
    GltfWriter(const std::vector<ExportNode>& nodes, TargetEngine engine) {
        std::vector<std::vector<int>> children(nodes.size());
        std::size_t length = 0;
        for (int index = 1; index < std::ssize(nodes); ++index) {
            children[nodes[index].parent].push_back(index);
            length += nodes[index].name.size() + nodes[index].extras.size() + 160;
        }
        nodes_.reserve(length);
        for (std::size_t index = 0; index < nodes.size(); ++index)
            addNode(nodes[index], children[index], engine);
        buffer.finish();
    }

    void writeDocument(const ByteSink& sink, bool embedBuffer) const {
        JsonWriter json;
        json.beginObject(R"({"asset":{"version":"2.0","generator":"Warren"},"scene":0,"scenes":[{"nodes":[0]}]})");
        const auto writeArray = [&](const char* key, const GltfArray& array) {
            // glTF forbids empty arrays.
            if (array.count == 0)
                return;
            json.addKey(key).beginArray().flush(sink);
            sink(array.getText());
            json.endArray();
        };
        writeArray("nodes", nodes_);
        writeArray("meshes", meshes_);
        writeArray("materials", materials_);
        writeArray("textures", textures_);
        writeArray("images", images_);
        writeArray("accessors", buffer.accessors);
        writeArray("bufferViews", buffer.views);
        if (textures_.count > 0)
            json.addRaw(R"("samplers":[{"magFilter":9729,"minFilter":9987},{"magFilter":9728,"minFilter":9728}])");
        if (lights_.count > 0) {
            json.addMembers("extensionsUsed", std::array{lightsExtension});
            json.addKey("extensions").beginObject().addKey(lightsExtension).beginObject();
            writeArray("lights", lights_);
            json.endObject().endObject();
        }
        if (buffer.getByteLength() > 0) {
            json.addKey("buffers").beginArray().beginObject().addMembers("byteLength", buffer.getByteLength());
            if (embedBuffer) {
                json.addKey("uri").flush(sink);
                sink("\"data:application/octet-stream;base64,");
                streamBase64(std::bind_front(&GltfBuffer::write, &buffer), sink);
                sink("\"");
            }
            json.endObject().endArray();
        }
        json.endObject().flush(sink);
    }

    GltfBuffer buffer;

private:
    static constexpr const char* lightsExtension = "KHR_lights_punctual";

    void addNode(const ExportNode& node, const std::vector<int>& children, TargetEngine engine) {
        addTransformMembers(nodes_.beginObject().addMembers("name", node.name), node.transform);
        if (node.mesh && !node.mesh->parts.empty())
            nodes_.addMembers("mesh", getOrAddItem(*node.mesh, meshes_));
        nodes_.addNonEmptyMembers("children", children);
        if (node.light) {
            const float intensity = node.light->brightness * getLightIntensityScale(engine);
            lights_.beginObject().addMembers("type", "point", "color", node.light->colour);
            lights_.addMembers("intensity", intensity, "range", node.light->range);
            nodes_.addKey("extensions").addObject(lightsExtension, formatJsonObject("light", lights_.endElement()));
        }
        if (!node.extras.empty())
            nodes_.addKey("extras").beginObject().addRaw(node.extras).endObject();
        nodes_.endElement();
    }

    /// Returns the index in `array` of a mesh, material or texture.
    int getOrAddItem(const auto& item, GltfArray& array) {
        const auto [entry, isNew] = indexByObject_.try_emplace(&item, array.count);
        if (!isNew)
            return entry->second;
        addItemMembers(array.beginObject(), item);
        return array.endElement();
    }

    void addItemMembers(JsonWriter& json, const Texture& texture) {
        images_.beginObject().addMembers("name", sanitizeName(texture.name), "mimeType", texture.mimeType);
        images_.addMembers("bufferView", buffer.addImage(texture));
        json.addMembers("source", images_.endElement(), "sampler", texture.nearestFilter ? 1 : 0);
    }

    void addItemMembers(JsonWriter& json, const Material& material) {
        const auto saturate = [](auto value) { return glm::clamp(value, 0.0F, 1.0F); };
        json.addMembers("name", sanitizeName(material.name)).addKey("pbrMetallicRoughness").beginObject();
        json.addMembers("metallicFactor", saturate(material.metallic), "roughnessFactor", saturate(material.roughness));
        json.addMembers("baseColorFactor", saturate(material.colour));
        if (material.texture)
            json.addKey("baseColorTexture").addObject("index", getOrAddItem(*material.texture, textures_));
        json.endObject().addMembers("emissiveFactor", saturate(material.emissive));
        if (material.doubleSided)
            json.addMembers("doubleSided", true);
        if (material.colour.a < 1)
            json.addMembers("alphaMode", material.colour.a == 0 ? "MASK" : "BLEND");
    }

    void addItemMembers(JsonWriter& json, const Mesh& mesh) {
        json.addMembers("name", sanitizeName(mesh.name)).addKey("primitives").beginArray();
        for (const MeshPart& part : mesh.parts) {
            const int material = getOrAddItem(*part.material, materials_);
            buffer.addPrimitive(part, json.beginObject());
            json.addMembers("material", material).endObject();
        }
        json.endArray();
    }

    GltfArray nodes_, meshes_, materials_, textures_, images_, lights_;
    std::unordered_map<const void*, int> indexByObject_;
};

std::string encodeUint32Le(std::size_t word) {
    return {char(word), char(word >> 8), char(word >> 16), char(word >> 24)};
}

std::string streamToString(decltype(streamGlb) stream, const std::vector<ExportNode>& nodes, TargetEngine engine) {
    std::string result;
    stream(nodes, engine, [&result](std::string_view bytes) { result += bytes; });
    return result;
}

} // namespace

void streamGlb(const std::vector<ExportNode>& nodes, TargetEngine engine, const ByteSink& sink) {
    const GltfWriter writer(nodes, engine);
    const std::size_t binaryLength = writer.buffer.getByteLength();
    std::size_t jsonLength = 0;
    writer.writeDocument([&jsonLength](std::string_view chunk) { jsonLength += chunk.size(); }, false);
    const std::string padding((4 - jsonLength % 4) % 4, ' ');
    jsonLength += padding.size();
    const std::size_t length = 20 + jsonLength + (binaryLength == 0 ? 0 : 8 + binaryLength);
    if (length > std::numeric_limits<std::uint32_t>::max())
        throw JobError("The level exceeds the GLB size limit of 4 GB. Export it without merging rooms.");
    sink("glTF" + encodeUint32Le(2) + encodeUint32Le(length) + encodeUint32Le(jsonLength) + "JSON");
    writer.writeDocument(sink, false);
    sink(padding);
    if (binaryLength > 0) {
        sink(encodeUint32Le(binaryLength).append("BIN", 4));
        writer.buffer.write(sink);
    }
}

void streamGltf(const std::vector<ExportNode>& nodes, TargetEngine engine, const ByteSink& sink) {
    GltfWriter(nodes, engine).writeDocument(sink, true);
}

std::string encodeGlb(const std::vector<ExportNode>& nodes, TargetEngine engine) {
    return streamToString(streamGlb, nodes, engine);
}

std::string encodeGltf(const std::vector<ExportNode>& nodes, TargetEngine engine) {
    return streamToString(streamGltf, nodes, engine);
}

} // namespace warren
