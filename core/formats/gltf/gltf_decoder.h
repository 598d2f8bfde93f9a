#pragma once

#include "core/formats/mesh/model_tree.h"

#include <nlohmann/json_fwd.hpp>

namespace warren {

/// Decoded accessor: `componentCount` values per element. A double represents any index exactly.
struct GltfAccessorData {
    std::size_t componentCount = 0;
    std::vector<double> values;

    std::size_t getCount() const { return componentCount == 0 ? 0 : values.size() / componentCount; }
    /// Missing components are taken from `defaultValue`.
    Vec4 getVec4(std::size_t element, Vec4 defaultValue = Vec4{0}) const {
        for (int component = 0; component < std::min(static_cast<int>(componentCount), 4); ++component)
            defaultValue[component] = static_cast<float>(values[element * componentCount + component]);
        return defaultValue;
    }
};

/// Reads a count, size or enum code. Throws if it is negative, or if `key` is absent with no `defaultValue`.
std::size_t getGltfUnsigned(const nlohmann::json& object, const std::string& key,
                            std::optional<std::size_t> defaultValue = {});

/// Reads the binary data of a glTF document, with bounds checks and decompression.
class GltfDecoder {
public:
    GltfDecoder(const nlohmann::json& document, std::string_view binaryChunk, DependencyResolver& resolver)
        : document_(document), binaryChunk_(binaryChunk), resolver_(resolver) {}

    /// Returns element `index` of the top-level array `arrayKey`.
    const nlohmann::json& getItem(const char* arrayKey, const nlohmann::json& index) const;
    /// Returns the declared count, without decoding.
    std::size_t getElementCount(const nlohmann::json& accessor) const;
    /// Cached, since primitives may share an accessor.
    const GltfAccessorData& readAccessor(const nlohmann::json& index);
    /// `name` is an attribute of `primitive`, or "indices". If it is absent, `componentCount` is 0.
    const GltfAccessorData& readAttribute(const nlohmann::json& primitive, const std::string& name);
    std::shared_ptr<const Texture> readImage(const nlohmann::json& index);

private:
    std::string_view readBuffer(const nlohmann::json& index);
    std::string_view readBufferView(const nlohmann::json& index);
    std::vector<double> readComponents(const nlohmann::json& accessor, std::size_t type, std::size_t count,
                                       std::size_t componentCount);

    const nlohmann::json& document_;
    std::string_view binaryChunk_;
    DependencyResolver& resolver_;
    std::map<std::size_t, std::string> buffers_;
    std::map<std::size_t, std::string> decodedViews_;
    std::map<const nlohmann::json*, GltfAccessorData> accessors_;
    std::map<const nlohmann::json*, NameMap<GltfAccessorData>> decodedPrimitives_;
    std::size_t zeroFilledElementCount_ = 0;
    std::map<std::size_t, std::shared_ptr<const Texture>> images_;
};

} // namespace warren
