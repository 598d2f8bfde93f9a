#pragma once

#include "core/formats/json_writer.h"
#include "core/geometry/aabb.h"
#include "core/geometry/mesh.h"

namespace warren {

/// A JSON array of a glTF document, serialised without its brackets.
struct GltfArray : JsonWriter {
    int count = 0;

    /// Ends an object and returns its index.
    int endElement() {
        endObject();
        return count++;
    }
};

/// The binary buffer of a glTF file, with its views and accessors. It stores only offsets and pointers; the meshes and
/// textures are read in write() and must outlive it.
class GltfBuffer {
public:
    /// Adds the primitive's "attributes" and "indices" members to `json`.
    void addPrimitive(const MeshPart& part, JsonWriter& json);
    /// Returns the buffer view index. Nothing may be added after finish().
    int addImage(const Texture& texture);
    void finish();

    std::size_t getByteLength() const { return size_; }
    void write(const ByteSink& sink) const;

    GltfArray accessors;
    GltfArray views;

private:
    /// Accessors of the same stream share a buffer view.
    enum Stream : std::uint8_t { Positions, Normals, Uvs, Colours, Indices, Image };
    struct View {
        Stream stream = Image;
        std::size_t length = 0;
        std::vector<const MeshPart*> parts;
        const Texture* image = nullptr;
    };

    int addAccessor(Stream stream, const MeshPart& part, const Aabb3f* bounds = nullptr);

    std::vector<View> views_;
    std::array<int, Image> viewByStream_{-1, -1, -1, -1, -1};
    std::size_t size_ = 0;
};

} // namespace warren
