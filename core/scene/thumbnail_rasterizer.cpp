#include "core/scene/thumbnail_rasterizer.h"

#include "core/geometry/aabb.h"
#include "core/geometry/colour.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace warren {
namespace {

/// View axes: x right, y down, z towards the viewer.
Vec3 projectToView(ThumbnailView view, Vec3 point) {
    if (view != ThumbnailView::Oblique)
        return view == ThumbnailView::Top ? Vec3(point.x, point.z, point.y) : Vec3(point.x, -point.y, point.z);
    return {glm::dot(point, Vec3(0.829F, 0, -0.559F)), glm::dot(point, Vec3(0.395F, -0.707F, 0.586F)),
            glm::dot(point, Vec3(0.395F, 0.707F, 0.586F))};
}

float computeSignedPixelArea(Vec3 a, Vec3 b, Vec3 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

struct RasterVertex {
    Vec3 world;
    Vec3 pixel;
    const Vertex* vertex;
};

Vec3 sampleLinearTexel(const Image& texture, Vec2 uv) {
    static const auto linearValues = [] {
        std::array<float, 256> values;
        for (std::size_t byte = 0; byte < values.size(); ++byte)
            values[byte] = srgbToLinear(Vec3(static_cast<float>(byte) / 255)).x;
        return values;
    }();
    const Int2 texel = glm::clamp(Int2(glm::fract(uv) * Vec2(texture.size)), Int2(0), texture.size - 1);
    const std::uint8_t* rgb = &texture.bytes[4 * (texel.y * texture.size.x + texel.x)];
    return {linearValues[rgb[0]], linearValues[rgb[1]], linearValues[rgb[2]]};
}

struct TriangleRasterizer {
    Int2 size;
    float clipHeight;
    /// Linear RGB, and a coverage of 0 or 1.
    std::vector<Vec4> samples = std::vector<Vec4>(size.x * size.y, Vec4(0));
    std::vector<float> depths = std::vector<float>(samples.size(), -HUGE_VALF);

    void drawTriangle(RasterVertex a, RasterVertex b, RasterVertex c, const Material& material, const Image* texture) {
        float area = computeSignedPixelArea(a.pixel, b.pixel, c.pixel);
        if (area > 0 && material.doubleSided) {
            std::swap(b, c);
            area = -area;
        }
        const Vec3 min = glm::max(glm::min(a.pixel, glm::min(b.pixel, c.pixel)), Vec3(0));
        const Vec3 max = glm::min(glm::max(a.pixel, glm::max(b.pixel, c.pixel)), Vec3(size - 1, 0));
        if (!(area < 0))
            return;
        const Vec3 normal = glm::normalize(glm::cross(b.world - a.world, c.world - a.world));
        const float light = 0.3F + 1.1F * std::max(0.0F, glm::dot(normal, Vec3(0.2F, 0.85F, 0.48F)));
        for (int y = static_cast<int>(std::ceil(min.y)); y <= max.y; ++y) {
            for (int x = static_cast<int>(std::ceil(min.x)); x <= max.x; ++x) {
                const Vec3 samplePoint(x, y, 0);
                const Vec3 weights = Vec3(computeSignedPixelArea(samplePoint, b.pixel, c.pixel),
                                          computeSignedPixelArea(a.pixel, samplePoint, c.pixel),
                                          computeSignedPixelArea(a.pixel, b.pixel, samplePoint)) /
                                     area;
                const auto interpolate = [&weights](auto valueA, auto valueB, auto valueC) {
                    return valueA * weights.x + valueB * weights.y + valueC * weights.z;
                };
                const float depth = interpolate(a.pixel.z, b.pixel.z, c.pixel.z);
                float& storedDepth = depths[y * size.x + x];
                if (std::min({weights.x, weights.y, weights.z}) < -1e-4F || depth <= storedDepth ||
                    interpolate(a.world.y, b.world.y, c.world.y) > clipHeight)
                    continue;
                storedDepth = depth;
                Vec3 colour = Vec3(material.colour * interpolate(a.vertex->colour, b.vertex->colour, c.vertex->colour));
                if (texture)
                    colour *= sampleLinearTexel(*texture, interpolate(a.vertex->uv, b.vertex->uv, c.vertex->uv));
                samples[y * size.x + x] = Vec4(glm::min(colour * light + material.emissive, 1.0F), 1);
            }
        }
    }

    /// Averages each 2x2 block of samples into one sRGB pixel.
    Image resolveSamples() const {
        Image image{size / 2};
        for (int y = 0; y < size.y; y += 2)
            for (int x = 0; x < size.x; x += 2) {
                const Vec4* corner = &samples[y * size.x + x];
                const Vec4 sum = corner[0] + corner[1] + corner[size.x] + corner[size.x + 1];
                const Vec4 srgb(linearToSrgb(Vec3(sum) / std::max(sum.a, 1.0F)), sum.a / 4);
                for (int channel = 0; channel < 4; ++channel)
                    image.bytes.push_back(static_cast<std::uint8_t>(std::lround(srgb[channel] * 255)));
            }
        return image;
    }
};

/// Cached: rooms share textures, and decoding one takes longer than rendering a room.
const Image* getDecodedTexture(const std::shared_ptr<const Texture>& texture) {
    thread_local std::map<std::weak_ptr<const Texture>, Image, std::owner_less<>> cache;
    if (!texture)
        return nullptr;
    const auto [entry, isNew] = cache.try_emplace(texture);
    Image& image = entry->second;
    if (isNew) {
        std::erase_if(cache, [](const auto& cached) { return cached.first.expired(); });
        const Image source = decodeImage(texture->bytes);
        image.size = glm::min(source.size, 256);
        for (int index = 0; index < image.size.x * image.size.y; ++index) {
            const Int2 texel = Int2(index % image.size.x, index / image.size.x) * source.size / image.size;
            const auto first = source.bytes.begin() + std::ptrdiff_t{4} * (texel.y * source.size.x + texel.x);
            image.bytes.insert(image.bytes.end(), first, first + 4);
        }
    }
    return image.bytes.empty() ? nullptr : &image;
}

} // namespace

Image rasterizeThumbnail(Scene scene, Int2 size, ThumbnailView view, float clipHeight) {
    std::erase_if(scene.instances, [](const Instance& instance) { return instance.kind == InstanceKind::Ceiling; });
    Aabb<Vec2> bounds;
    for (const Instance& instance : scene.instances)
        for (const MeshPart& part : scene.meshes[instance.meshIndex]->parts)
            for (const Vertex& vertex : part.vertices) {
                const Vec3 world = transformPoint(instance.transform, vertex.position);
                bounds.expand(Vec2(projectToView(view, {world.x, std::min(world.y, clipHeight), world.z})));
            }

    // 2x supersampling for antialiasing.
    TriangleRasterizer rasterizer{size * 2, clipHeight};
    const Vec2 axisScales = Vec2(rasterizer.size) * 0.92F / glm::max(bounds.getSize(), 1e-4F);
    const float scale = std::min(axisScales.x, axisScales.y);
    const Vec3 offset(Vec2(size) - bounds.getCentre() * scale, 0);
    std::vector<RasterVertex> vertices;
    for (const Instance& instance : scene.instances) {
        const int mirrored = glm::determinant(instance.transform) < 0 ? 1 : 0;
        for (const MeshPart& part : scene.meshes[instance.meshIndex]->parts) {
            vertices.clear();
            for (const Vertex& vertex : part.vertices) {
                const Vec3 world = transformPoint(instance.transform, vertex.position);
                vertices.push_back({world, projectToView(view, world) * scale + offset, &vertex});
            }
            const Material material = part.material ? *part.material : Material{};
            const Image* texture = getDecodedTexture(material.texture);
            for (std::size_t index = 0; index + 2 < part.indices.size(); index += 3)
                rasterizer.drawTriangle(vertices[part.indices[index]], vertices[part.indices[index + 1 + mirrored]],
                                        vertices[part.indices[index + 2 - mirrored]], material, texture);
        }
    }
    return rasterizer.resolveSamples();
}

} // namespace warren
