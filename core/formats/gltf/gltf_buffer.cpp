#include "core/formats/gltf/gltf_buffer.h"

#include <cstring>

namespace warren {
namespace {

/// Floats per vertex, indexed by Stream.
constexpr std::array componentCounts{3, 3, 2, 4};

std::size_t alignTo4(std::size_t byteCount) {
    return (byteCount + 3) / 4 * 4;
}

/// glTF reserves the index 0xFFFF.
bool hasShortIndices(const MeshPart& part) {
    return part.vertices.size() < 0xFFFF;
}

template <class Item, class Projection>
void appendValues(std::string& bytes, const std::vector<Item>& items, Projection projection) {
    using Stored = std::decay_t<std::invoke_result_t<Projection, const Item&>>;
    const std::size_t start = bytes.size();
    bytes.resize(start + alignTo4(items.size() * sizeof(Stored)));
    char* out = &bytes[start];
    for (const Item& item : items) {
        const Stored stored = std::invoke(projection, item);
        std::memcpy(out, &stored, sizeof stored);
        out += sizeof stored;
    }
}

} // namespace

int GltfBuffer::addAccessor(Stream stream, const MeshPart& part, const Aabb3f* bounds) {
    int& index = viewByStream_[stream];
    if (index < 0) {
        index = static_cast<int>(views_.size());
        views_.push_back({stream});
    }
    View& view = views_[index];
    view.parts.push_back(&part);
    accessors.beginObject().addMembers("bufferView", index, "byteOffset", view.length);
    if (stream == Indices) {
        view.length += alignTo4(part.indices.size() * (hasShortIndices(part) ? 2 : 4));
        accessors.addMembers("componentType", hasShortIndices(part) ? 5123 : 5125, "type", "SCALAR");
    } else {
        view.length += part.vertices.size() * sizeof(float) * componentCounts[stream];
        accessors.addMembers("componentType", 5126, "type", "VEC" + std::to_string(componentCounts[stream]));
    }
    accessors.addMembers("count", stream == Indices ? part.indices.size() : part.vertices.size());
    if (bounds)
        accessors.addMembers("min", bounds->min, "max", bounds->max);
    return accessors.endElement();
}

void GltfBuffer::addPrimitive(const MeshPart& part, JsonWriter& json) {
    Aabb3f bounds;
    bool hasColours = false;
    for (const Vertex& vertex : part.vertices) {
        bounds.expand(vertex.position);
        hasColours |= vertex.colour != Vec4{1};
    }
    json.addKey("attributes").beginObject().addMembers("POSITION", addAccessor(Positions, part, &bounds));
    json.addMembers("NORMAL", addAccessor(Normals, part));
    if (part.material->texture)
        json.addMembers("TEXCOORD_0", addAccessor(Uvs, part));
    if (hasColours)
        json.addMembers("COLOR_0", addAccessor(Colours, part));
    json.endObject().addMembers("indices", addAccessor(Indices, part));
}

int GltfBuffer::addImage(const Texture& texture) {
    views_.push_back({Image, texture.bytes.size(), {}, &texture});
    return static_cast<int>(views_.size()) - 1;
}

void GltfBuffer::finish() {
    for (const View& view : views_) {
        views.beginObject().addMembers("buffer", 0, "byteOffset", size_, "byteLength", view.length);
        if (view.stream == Indices)
            views.addMembers("target", 34963);
        else if (view.stream != Image)
            views.addMembers("target", 34962, "byteStride", sizeof(float) * componentCounts[view.stream]);
        views.endElement();
        size_ += alignTo4(view.length);
    }
}

void GltfBuffer::write(const ByteSink& sink) const {
    constexpr std::size_t batchSize = 64 << 10;
    const auto getClampedColour = [](const Vertex& vertex) { return glm::clamp(vertex.colour, 0.0F, 1.0F); };
    std::string bytes;
    for (const View& view : views_) {
        if (view.image)
            bytes.append(view.image->bytes).append(alignTo4(view.length) - view.length, '\0');
        for (const MeshPart* part : view.parts) {
            if (view.stream == Positions)
                appendValues(bytes, part->vertices, &Vertex::position);
            else if (view.stream == Normals)
                appendValues(bytes, part->vertices, &Vertex::normal);
            else if (view.stream == Uvs)
                appendValues(bytes, part->vertices, &Vertex::uv);
            else if (view.stream == Colours)
                appendValues(bytes, part->vertices, getClampedColour);
            else if (hasShortIndices(*part))
                appendValues(bytes, part->indices, [](std::uint32_t index) -> std::uint16_t { return index; });
            else
                appendValues(bytes, part->indices, std::identity{});
            if (bytes.size() >= batchSize) {
                sink(bytes);
                bytes.clear();
            }
        }
    }
    sink(bytes);
}

} // namespace warren
