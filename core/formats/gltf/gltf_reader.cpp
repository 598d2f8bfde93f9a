#include "core/base/diagnostic.h"
#include "core/base/limits.h"
#include "core/base/strings.h"
#include "core/formats/gltf/gltf_decoder.h"
#include "core/reflection/json_parsing.h"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <nlohmann/json.hpp>

#include <cstring>
#include <numeric>
#include <set>
#include <utility>

namespace warren {
namespace {

using nlohmann::json;

/// Returns a null value, which has no members or items, if `key` is absent. Unlike map_json::getMember, it accepts an
/// `object` of any type, such as `"extensions": []`.
const json& getJsonMember(const json& object, const char* key) {
    static const json nullValue;
    return object.contains(key) ? object[key] : nullValue;
}

float getJsonFloat(const json& object, const char* key, float defaultValue) {
    return object.contains(key) ? object[key].get<float>() : defaultValue;
}

Vec4 getJsonVec4(const json& object, const char* key, Vec4 defaultValue) {
    const json& array = getJsonMember(object, key);
    for (int component = 0; component < std::min(4, static_cast<int>(array.size())); ++component)
        defaultValue[component] = array.at(component);
    return defaultValue;
}

Mat4 composeTransform(Vec3 translation, Vec4 rotation, Vec3 scale) {
    const glm::quat quaternion = glm::normalize(glm::quat(rotation.w, rotation.x, rotation.y, rotation.z));
    return glm::scale(glm::translate(Mat4{1}, translation) * glm::mat4_cast(quaternion), scale);
}

enum GltfMode : std::size_t { Triangles = 4, Strip, Fan };

/// If `indexAccessor` is empty, the primitive is non-indexed.
std::vector<std::uint32_t> triangulate(const GltfAccessorData& indexAccessor, std::size_t mode,
                                       std::size_t vertexCount) {
    for (const double index : indexAccessor.values)
        if (!(index >= 0 && index < static_cast<double>(vertexCount)))
            throw InputError(std::format("A triangle uses vertex {} of only {}.", formatNumber(index), vertexCount));
    const bool isIndexed = indexAccessor.componentCount > 0;
    const std::size_t count = isIndexed ? indexAccessor.getCount() : vertexCount;
    std::vector<std::uint32_t> indices;
    for (std::size_t offset = 0; offset + 2 < count; offset += mode == Triangles ? 3 : 1) {
        const std::size_t flip = mode == Strip ? offset % 2 : 0;
        for (const std::uint32_t corner : {mode == Fan ? 0 : offset, offset + 1 + flip, offset + 2 - flip})
            indices.push_back(isIndexed ? static_cast<std::uint32_t>(indexAccessor.values[corner]) : corner);
    }
    return indices;
}

/// Primitives may share one large vertex array. Returns the referenced vertices and renumbers `indices`.
std::vector<std::uint32_t> compactIndices(std::vector<std::uint32_t>& indices) {
    if (indices.empty())
        return {};
    std::vector<std::uint32_t> used;
    // If the indices are too sparse for a remap table, each index gets its own vertex.
    const auto [min, max] = std::ranges::minmax(indices);
    if (max - min < 4 * indices.size()) {
        std::vector<std::uint32_t> remap(max - min + 1);
        for (const std::uint32_t index : indices)
            remap[index - min] = 1;
        for (std::uint32_t offset = 0; offset < remap.size(); ++offset)
            if (std::exchange(remap[offset], static_cast<std::uint32_t>(used.size())) != 0)
                used.push_back(min + offset);
        for (std::uint32_t& index : indices)
            index = remap[index - min];
    } else {
        used.swap(indices);
        indices.resize(used.size());
        std::iota(indices.begin(), indices.end(), 0);
    }
    return used;
}

class GltfReader {
public:
    GltfReader(const json& document, std::string_view binaryChunk, DependencyResolver& resolver)
        : document_(document), decoder_(document, binaryChunk, resolver) {}

    ModelNode read() {
        const std::string version = document_.at("asset").at("version");
        if (!version.starts_with("2."))
            throw InputError(std::format("It is glTF {}, and Warren reads glTF 2.", version));
        for (const json& entry : getJsonMember(document_, "extensionsRequired"))
            if (const std::string name = entry; name.ends_with("compression") && name != "KHR_draco_mesh_compression" &&
                                                name != "EXT_meshopt_compression")
                throw InputError(std::format("It requires the unsupported extension {}. Export without it.", name));
        checkTriangleLimit();
        ModelNode root;
        if (document_.contains("scenes"))
            for (const json& node :
                 getJsonMember(decoder_.getItem("scenes", getGltfUnsigned(document_, "scene", 0)), "nodes"))
                root.children.push_back(readNode(node, 0));
        else
            for (std::size_t mesh = 0; mesh < getJsonMember(document_, "meshes").size(); ++mesh)
                root.children.push_back({document_["meshes"].at(mesh).value("name", ""), Mat4{1}, getMeshParts(mesh)});
        return root;
    }

private:
    using MeshParts = std::vector<std::shared_ptr<const MeshPart>>;

    void checkTriangleLimit() const {
        std::size_t indexCount = 0;
        for (const json& mesh : getJsonMember(document_, "meshes")) {
            for (const json& primitive : mesh.at("primitives")) {
                const json& accessor = primitive.contains("indices")
                                           ? primitive["indices"]
                                           : getJsonMember(primitive.at("attributes"), "POSITION");
                const std::size_t mode = getGltfUnsigned(primitive, "mode", Triangles);
                if (!accessor.is_null() && mode >= Triangles)
                    indexCount += decoder_.getElementCount(accessor) * (mode == Triangles ? 1 : 3);
                checkIndexCount(indexCount);
            }
        }
    }

    ModelNode readNode(const json& index, int depth) {
        const json& entry = decoder_.getItem("nodes", index);
        if (depth > maxModelDepth || !visited_.insert(&entry).second)
            throw InputError("Its nodes do not form a tree, or are nested too deeply.");
        ModelNode node{entry.value("name", "")};
        node.transform = entry.contains("matrix") ? glm::make_mat4(entry["matrix"].get<std::array<float, 16>>().data())
                                                  : composeTransform(getJsonVec4(entry, "translation", Vec4{0}),
                                                                     getJsonVec4(entry, "rotation", {0, 0, 0, 1}),
                                                                     getJsonVec4(entry, "scale", Vec4{1}));
        if (entry.contains("mesh"))
            node.parts = getMeshParts(entry["mesh"]);
        const json& instancing =
            getJsonMember(getJsonMember(getJsonMember(entry, "extensions"), "EXT_mesh_gpu_instancing"), "attributes");
        if (!instancing.empty())
            node.children.push_back({"", Mat4{1}, {}, readInstances(instancing, std::exchange(node.parts, {}))});
        for (const json& child : getJsonMember(entry, "children"))
            node.children.push_back(readNode(child, depth + 1));
        return node;
    }

    std::vector<ModelNode> readInstances(const json& attributes, const MeshParts& parts) {
        constexpr std::size_t maxInstances = 100'000;
        static const GltfAccessorData emptyAccessor;
        const auto readAttribute = [&](const char* name) -> const GltfAccessorData& {
            if (!attributes.contains(name))
                return emptyAccessor;
            if (instanceCount_ + decoder_.getElementCount(attributes[name]) > maxInstances)
                throw InputError(std::format("It has more than {} instances.", maxInstances));
            return decoder_.readAccessor(attributes[name]);
        };
        const GltfAccessorData& translations = readAttribute("TRANSLATION");
        const GltfAccessorData& rotations = readAttribute("ROTATION");
        const GltfAccessorData& scales = readAttribute("SCALE");
        const std::size_t count = std::max({translations.getCount(), rotations.getCount(), scales.getCount()});
        instanceCount_ += count;
        std::vector<ModelNode> instances(count, {.parts = parts});
        for (std::size_t instance = 0; instance < count; ++instance) {
            const auto getElement = [instance](const GltfAccessorData& accessor, Vec4 defaultValue) {
                return instance < accessor.getCount() ? accessor.getVec4(instance, defaultValue) : defaultValue;
            };
            instances[instance].transform = composeTransform(
                getElement(translations, Vec4{0}), getElement(rotations, {0, 0, 0, 1}), getElement(scales, Vec4{1}));
        }
        return instances;
    }

    const MeshParts& getMeshParts(const json& index) {
        const json& mesh = decoder_.getItem("meshes", index);
        const auto [cached, isNew] = meshes_.try_emplace(&mesh);
        if (isNew)
            for (const json& primitive : mesh.at("primitives"))
                if (const std::size_t mode = getGltfUnsigned(primitive, "mode", Triangles);
                    mode >= Triangles && mode <= Fan)
                    cached->second.push_back(std::make_shared<const MeshPart>(readPrimitive(primitive, mode)));
        return cached->second;
    }

    MeshPart readPrimitive(const json& primitive, std::size_t mode) {
        const json& material = primitive.contains("material") ? decoder_.getItem("materials", primitive["material"])
                                                              : getJsonMember(primitive, "material");
        const json& textureInfo = getJsonMember(getJsonMember(material, "pbrMetallicRoughness"), "baseColorTexture");
        const json& uvTransform = getJsonMember(getJsonMember(textureInfo, "extensions"), "KHR_texture_transform");
        const Vec2 uvScale = getJsonVec4(uvTransform, "scale", Vec4{1});
        const Vec2 uvOffset = getJsonVec4(uvTransform, "offset", Vec4{0});
        const float angle = getJsonFloat(uvTransform, "rotation", 0);
        const glm::mat2 uvRotation{std::cos(angle), -std::sin(angle), std::sin(angle), std::cos(angle)};

        const GltfAccessorData& positions = decoder_.readAttribute(primitive, "POSITION");
        const GltfAccessorData& normals = decoder_.readAttribute(primitive, "NORMAL");
        const GltfAccessorData& colours = decoder_.readAttribute(primitive, "COLOR_0");
        const float uvSet = getJsonFloat(uvTransform, "texCoord", getJsonFloat(textureInfo, "texCoord", 0));
        const GltfAccessorData& uvs = decoder_.readAttribute(primitive, "TEXCOORD_" + formatNumber(uvSet));
        for (const GltfAccessorData* attribute : {&normals, &colours, &uvs})
            if (attribute->componentCount > 0 && attribute->getCount() < positions.getCount())
                throw InputError("A mesh has fewer normals, colours or texture coordinates than positions.");
        MeshPart part{getMaterial(material, textureInfo)};
        part.indices = triangulate(decoder_.readAttribute(primitive, "indices"), mode, positions.getCount());
        indexCount_ += part.indices.size();
        checkIndexCount(indexCount_);
        for (const std::uint32_t vertex : compactIndices(part.indices))
            part.vertices.push_back({positions.getVec4(vertex), normals.getVec4(vertex),
                                     uvOffset + uvRotation * (uvScale * Vec2(uvs.getVec4(vertex))),
                                     colours.getVec4(vertex, Vec4{1})});
        if (normals.componentCount == 0)
            applyFlatShading(part);
        return part;
    }

    std::shared_ptr<const Material> getMaterial(const json& entry, const json& textureInfo) {
        auto& cached = materials_[&entry];
        if (cached)
            return cached;
        const json& pbr = getJsonMember(entry, "pbrMetallicRoughness");
        Material material{entry.contains("name") ? entry["name"].get<std::string>() : "material",
                          getJsonVec4(pbr, "baseColorFactor", Vec4{1})};
        // These factors scale textures that are not loaded; alone, they would apply to the whole surface.
        if (!entry.contains("emissiveTexture"))
            material.emissive = getJsonVec4(entry, "emissiveFactor", Vec4{0});
        if (!pbr.contains("metallicRoughnessTexture"))
            material.metallic = getJsonFloat(pbr, "metallicFactor", entry.is_null() ? 0 : 1);
        material.roughness = getJsonFloat(pbr, "roughnessFactor", 1);
        material.doubleSided = getJsonMember(entry, "doubleSided") == true;
        if (getJsonMember(entry, "alphaMode") != "BLEND")
            material.colour.a = 1;
        if (textureInfo.contains("index")) {
            const json& texture = decoder_.getItem("textures", textureInfo["index"]);
            // An image that only an extension references (WebP or KTX) is later reported as unreadable.
            const json& extensions = getJsonMember(texture, "extensions");
            const json& sourceOwner = texture.contains("source") || extensions.empty() ? texture : extensions.front();
            material.texture = sourceOwner.contains("source") ? decoder_.readImage(sourceOwner["source"]) : nullptr;
        }
        return cached = std::make_shared<const Material>(std::move(material));
    }

    const json& document_;
    GltfDecoder decoder_;
    std::set<const json*> visited_;
    std::map<const json*, MeshParts> meshes_;
    std::map<const json*, std::shared_ptr<const Material>> materials_;
    std::size_t instanceCount_ = 0;
    std::size_t indexCount_ = 0;
};

/// Removes the first GLB chunk from `remaining` and returns its data.
std::string_view consumeChunk(std::string_view& remaining) {
    std::uint32_t length = 0;
    if (remaining.size() >= 8)
        std::memcpy(&length, remaining.data(), sizeof length);
    if (remaining.size() < std::size_t{8} + length)
        throw InputError("A GLB chunk extends past the end of the file, which may be truncated.");
    const std::string_view chunk = remaining.substr(8, length);
    remaining.remove_prefix(std::size_t{8} + length);
    return chunk;
}

} // namespace

ModelNode readGltfModel(std::string_view bytes, DependencyResolver& resolver) {
    if (bytes.starts_with("version https://git-lfs"))
        throw InputError("It is a Git LFS pointer, and not the mesh itself. Run \"git lfs pull\".");
    std::string_view binaryChunk;
    if (bytes.starts_with("glTF")) {
        std::string_view remaining = bytes.substr(std::min<std::size_t>(12, bytes.size()));
        bytes = consumeChunk(remaining);
        binaryChunk = remaining.empty() ? remaining : consumeChunk(remaining);
    }
    if (hasTooManyJsonValues(bytes))
        throw InputError(std::format("It holds more than the limit of {} values.", limits::jsonValues));
    try {
        const json document = json::parse(bytes);
        return GltfReader(document, binaryChunk, resolver).read();
    } catch (const json::exception& error) {
        const std::string_view cause = error.what();
        throw InputError(std::format("It is not valid glTF: {}.", cause.substr(cause.find(']') + 2, 200)));
    }
}

} // namespace warren
