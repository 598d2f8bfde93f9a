#include "core/formats/gltf/gltf_decoder.h"

#include "core/base/diagnostic.h"
#include "core/base/strings.h"
#include "core/formats/base64.h"
#include "core/io/file_io.h"

#include <draco/compression/decode.h>
#include <meshoptimizer.h>
#include <nlohmann/json.hpp>

#include <charconv>
#include <cstring>

namespace warren {
namespace {

using nlohmann::json;

std::string decodeDataUri(std::string_view uri) {
    return decodeBase64(uri.substr(uri.find(',') + 1));
}

std::string decodePercentEscapes(std::string_view uri) {
    std::string name;
    for (std::size_t offset = 0; offset < uri.size(); ++offset) {
        unsigned char byte = 0;
        const char* const digits = uri.data() + offset + 1;
        const bool isEscape = uri[offset] == '%' && offset + 2 < uri.size() &&
                              std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        name += isEscape ? static_cast<char>(byte) : uri[offset];
        offset += isEscape ? 2 : 0;
    }
    return name;
}

std::string_view getByteRange(std::string_view bytes, const json& range) {
    const auto offset = getGltfUnsigned(range, "byteOffset", 0);
    const auto length = getGltfUnsigned(range, "byteLength");
    if (offset > bytes.size() || length > bytes.size() - offset)
        throw InputError("A buffer view's byteOffset + byteLength exceeds its buffer. The file may be truncated.");
    return bytes.substr(offset, length);
}

template <class Number>
double loadNumber(const char* bytes) {
    Number number;
    std::memcpy(&number, bytes, sizeof number);
    return number;
}

struct ComponentType {
    std::size_t byteSize;
    double (*load)(const char*);
    double maxValue;
};

ComponentType getComponentType(std::size_t type) {
    static const std::map<std::size_t, ComponentType> types{
        {5120, {1, loadNumber<std::int8_t>, 127}},    {5121, {1, loadNumber<std::uint8_t>, 255}},
        {5122, {2, loadNumber<std::int16_t>, 32767}}, {5123, {2, loadNumber<std::uint16_t>, 65535}},
        {5125, {4, loadNumber<std::uint32_t>, 1}},    {5126, {4, loadNumber<float>, 1}}};
    if (!types.contains(type))
        throw InputError(std::format("An accessor has the unknown component type {}.", type));
    return types.at(type);
}

/// `attributes` maps each attribute name to its unique id in the Draco data.
NameMap<GltfAccessorData> decodeDraco(std::string_view bytes, const NameMap<unsigned>& attributes) {
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok())
        throw InputError("Its Draco data is damaged: " + decoded.status().error_msg_string());
    const draco::Mesh& mesh = *decoded.value();
    NameMap<GltfAccessorData> result;
    for (const auto& [name, id] : attributes) {
        const draco::PointAttribute* attribute = mesh.GetAttributeByUniqueId(id);
        if (!attribute)
            throw InputError("Its Draco data lacks the attribute " + name + ".");
        GltfAccessorData& accessor = result[name];
        accessor.componentCount = attribute->num_components();
        accessor.values.resize(accessor.componentCount * mesh.num_points());
        for (draco::PointIndex point(0); point < mesh.num_points(); ++point)
            attribute->ConvertValue(attribute->mapped_index(point),
                                    &accessor.values[accessor.componentCount * point.value()]);
    }
    GltfAccessorData& indices = result["indices"] = {1};
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face)
        for (const draco::PointIndex& vertex : mesh.face(face))
            indices.values.push_back(vertex.value());
    return result;
}

std::string decodeMeshopt(std::string_view bytes, std::size_t count, std::size_t stride, std::string_view mode,
                          std::string_view filter) {
    // meshoptimizer checks these only with assertions.
    const bool isVertices = mode == "ATTRIBUTES";
    const bool isModeValid = isVertices ? stride > 0 && stride % 4 == 0 && stride <= 256
                                        : (stride == 2 || stride == 4) && (mode == "INDICES" || count % 3 == 0);
    const bool isFilterValid =
        filter == "NONE" ||
        (isVertices && (filter == "EXPONENTIAL" || stride == 8 || (filter == "OCTAHEDRAL" && stride == 4)));
    if (!isModeValid || !isFilterValid || count > maxMeshFileBytes / stride)
        throw InputError("Its meshopt count or byteStride is invalid for its mode and filter.");
    std::string result(count * stride, '\0');
    const decltype(&meshopt_decodeVertexBuffer) decodeSequence = meshopt_decodeIndexSequence;
    const decltype(&meshopt_decodeVertexBuffer) decodeTriangles = meshopt_decodeIndexBuffer;
    const auto decode = isVertices ? meshopt_decodeVertexBuffer : mode == "INDICES" ? decodeSequence : decodeTriangles;
    if (decode(result.data(), count, stride, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size()) != 0)
        throw InputError("Its meshopt data is damaged, or of a later version.");
    if (filter == "OCTAHEDRAL")
        meshopt_decodeFilterOct(result.data(), count, stride);
    else if (filter == "QUATERNION")
        meshopt_decodeFilterQuat(result.data(), count, stride);
    else if (filter == "EXPONENTIAL")
        meshopt_decodeFilterExp(result.data(), count, stride);
    return result;
}

} // namespace

std::size_t getGltfUnsigned(const json& object, const std::string& key, std::optional<std::size_t> defaultValue) {
    if (defaultValue && !object.contains(key))
        return *defaultValue;
    const double number = object.at(key);
    if (!(number >= 0 && number < 1e15))
        throw InputError(std::format("Its \"{}\" cannot be {}.", key, formatNumber(number)));
    return static_cast<std::size_t>(number);
}

const json& GltfDecoder::getItem(const char* arrayKey, const json& index) const {
    if (!index.is_number_unsigned() || !document_.contains(arrayKey) ||
        index.get<std::size_t>() >= document_[arrayKey].size())
        throw InputError(std::format("It refers to {}[{}], which does not exist.", arrayKey,
                                     index.is_number() ? index.dump() : "?"));
    return document_[arrayKey].at(index.get<std::size_t>());
}

std::string_view GltfDecoder::readBuffer(const json& index) {
    const json& entry = getItem("buffers", index);
    if (!entry.contains("uri"))
        return binaryChunk_;
    const auto [cached, isNew] = buffers_.try_emplace(index.get<std::size_t>());
    if (const auto& uri = entry["uri"].get_ref<const std::string&>(); isNew)
        cached->second = uri.starts_with("data:")
                             ? decodeDataUri(uri)
                             : readFile(resolver_.addDependency(decodePercentEscapes(uri)), maxMeshFileBytes);
    return cached->second;
}

std::string_view GltfDecoder::readBufferView(const json& index) {
    const json& entry = getItem("bufferViews", index);
    const json::json_pointer meshopt("/extensions/EXT_meshopt_compression");
    if (!entry.contains(meshopt))
        return getByteRange(readBuffer(entry.at("buffer")), entry);
    const auto [cached, isNew] = decodedViews_.try_emplace(index.get<std::size_t>());
    if (const json& extension = entry[meshopt]; isNew)
        cached->second = decodeMeshopt(getByteRange(readBuffer(extension.at("buffer")), extension),
                                       getGltfUnsigned(extension, "count"), getGltfUnsigned(extension, "byteStride"),
                                       extension.value("mode", ""), extension.value("filter", "NONE"));
    return cached->second;
}

std::vector<double> GltfDecoder::readComponents(const json& accessor, std::size_t type, std::size_t count,
                                                std::size_t componentCount) {
    if (count > maxMeshIndices)
        throw InputError(std::format("An accessor has more than {} elements.", maxMeshIndices));
    if (!accessor.contains("bufferView") || count == 0) {
        // Implicit zeros occupy no file space, so a few bytes could request gigabytes.
        constexpr std::size_t maxZeroFilledElementCount = 1'000'000;
        zeroFilledElementCount_ += count;
        if (zeroFilledElementCount_ > maxZeroFilledElementCount)
            throw InputError(
                std::format("Its accessors have more than {} elements with no data.", maxZeroFilledElementCount));
        return std::vector<double>(count * componentCount);
    }
    const ComponentType component = getComponentType(type);
    const std::string_view bytes = readBufferView(accessor["bufferView"]);
    const std::size_t elementSize = component.byteSize * componentCount;
    const std::size_t stride =
        std::max(elementSize, getGltfUnsigned(getItem("bufferViews", accessor["bufferView"]), "byteStride", 0));
    const auto offset = getGltfUnsigned(accessor, "byteOffset", 0);
    if (offset > bytes.size() || elementSize > bytes.size() - offset ||
        count - 1 > (bytes.size() - offset - elementSize) / stride)
        throw InputError("An accessor's byteOffset and count exceed its buffer view.");
    std::vector<double> values;
    values.reserve(count * componentCount);
    for (std::size_t index = 0; index < count; ++index)
        for (std::size_t componentIndex = 0; componentIndex < componentCount; ++componentIndex)
            values.push_back(component.load(&bytes[offset + index * stride + componentIndex * component.byteSize]));
    return values;
}

std::size_t GltfDecoder::getElementCount(const json& accessor) const {
    return getGltfUnsigned(getItem("accessors", accessor), "count");
}

const GltfAccessorData& GltfDecoder::readAccessor(const json& index) {
    const json& entry = getItem("accessors", index);
    GltfAccessorData& result = accessors_[&entry];
    if (result.componentCount > 0)
        return result;
    const std::string typeName = entry.at("type");
    const std::size_t componentCount = typeName == "VEC2" ? 2 : typeName == "VEC3" ? 3 : typeName == "VEC4" ? 4 : 1;
    const std::size_t type = getGltfUnsigned(entry, "componentType");
    result = {componentCount, readComponents(entry, type, getElementCount(index), componentCount)};
    if (entry.contains("sparse")) {
        const json& sparse = entry["sparse"];
        const auto sparseIndices =
            readComponents(sparse.at("indices"), getGltfUnsigned(sparse["indices"], "componentType"),
                           getGltfUnsigned(sparse, "count"), 1);
        const auto values = readComponents(sparse.at("values"), type, sparseIndices.size(), componentCount);
        for (std::size_t offset = 0; offset < sparseIndices.size(); ++offset) {
            if (!(sparseIndices[offset] >= 0 && sparseIndices[offset] < static_cast<double>(result.getCount())))
                throw InputError("A sparse accessor has an index that is not below its count.");
            std::copy_n(&values[offset * componentCount], componentCount,
                        &result.values[static_cast<std::size_t>(sparseIndices[offset]) * componentCount]);
        }
    }
    if (entry.value("normalized", false))
        for (const double maxValue = getComponentType(type).maxValue; double& value : result.values)
            value = std::max(value / maxValue, -1.0);
    return result;
}

const GltfAccessorData& GltfDecoder::readAttribute(const json& primitive, const std::string& name) {
    static const GltfAccessorData emptyAccessor;
    if (const json::json_pointer draco("/extensions/KHR_draco_mesh_compression"); primitive.contains(draco)) {
        const auto [cached, isNew] = decodedPrimitives_.try_emplace(&primitive);
        if (const json& extension = primitive[draco]; isNew) {
            NameMap<unsigned> ids;
            for (const auto& [attribute, id] : extension.at("attributes").items())
                ids[attribute] = static_cast<unsigned>(getGltfUnsigned(extension["attributes"], attribute));
            cached->second = decodeDraco(readBufferView(extension.at("bufferView")), ids);
        }
        return cached->second[name];
    }
    const json& owner = name == "indices" ? primitive : primitive.at("attributes");
    return owner.contains(name) ? readAccessor(owner[name]) : emptyAccessor;
}

std::shared_ptr<const Texture> GltfDecoder::readImage(const json& index) {
    const json& entry = getItem("images", index);
    auto& cached = images_[index.get<std::size_t>()];
    if (cached)
        return cached;
    const std::string name = entry.value("name", "image " + index.dump());
    if (entry.contains("bufferView"))
        return cached = resolver_.decodeImage(name, std::string(readBufferView(entry["bufferView"])));
    const std::string uri = entry.at("uri");
    return cached = uri.starts_with("data:") ? resolver_.decodeImage(name, decodeDataUri(uri))
                                             : resolver_.loadImage(decodePercentEscapes(uri));
}

} // namespace warren
