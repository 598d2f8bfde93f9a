#pragma once

#include "core/geometry/geometry.h"

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace warren {

/// An encoded image file, so that exports contain the original bytes.
struct Texture {
    std::string name;
    /// "image/png" or "image/jpeg".
    std::string mimeType;
    std::string bytes;
    /// Disables interpolation, for pixel art and colour atlases.
    bool nearestFilter = false;
};

struct Material {
    std::string name;
    /// Linear, and multiplied by the texture and the vertex colours.
    Vec4 colour{1};
    Vec3 emissive{0};
    float metallic = 0;
    float roughness = 0.9F;
    std::shared_ptr<const Texture> texture;
    bool doubleSided = false;
};

struct Vertex {
    Vec3 position{0};
    Vec3 normal{0, 1, 0};
    /// As in glTF: (0, 0) is the image's top left corner.
    Vec2 uv{0};
    Vec4 colour{1};
};

/// Triangles of one material, counter-clockwise from the front.
struct MeshPart {
    std::shared_ptr<const Material> material;
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
};

/// In metres. Shared meshes, materials and textures are immutable, so their addresses are valid cache keys.
struct Mesh {
    std::string name;
    std::vector<MeshPart> parts;
};

} // namespace warren
