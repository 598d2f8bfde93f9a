#include "core/scene/terrain/terrain_mesh.h"

#include "core/geometry/colour.h"
#include "core/tilemap/tile_map.h"

#include <algorithm>
#include <ranges>

namespace warren {
namespace {

class TerrainMeshBuilder {
public:
    TerrainMeshBuilder(const Terrain& terrain, const TileRect& region, TerrainShading shading)
        : field_(terrain.field), region_(region), shading_(shading),
          bands_(resolveHeightBands(terrain.recipe->terrainSettings)), scale_(terrain.scale) {
        if (shading == TerrainShading::Natural)
            waterLevel_ = static_cast<float>(terrain.recipe->terrainSettings.waterLevel);
        for (const HeightBand& band : bands_)
            bandColours_.push_back(parseHexColour(band.colour));
        if (isFlat())
            scale_.y = 0;
    }

    TerrainMeshes buildSmoothMeshes(int stride) {
        bool hasWater = false;
        addGrid(groundPart_, stride, [&](Int2 sample) {
            const float height = field_.getHeightClamped(sample);
            hasWater |= height < waterLevel_;
            const auto getHeightDrop = [&](Int2 step) {
                return (field_.getHeightClamped(sample - step) - field_.getHeightClamped(sample + step)) / 2;
            };
            const Vec2 heightDrops{getHeightDrop({stride, 0}), getHeightDrop({0, stride})};
            const Vec2 slope = heightDrops * scale_.y / (Vec2{scale_.x, scale_.z} * static_cast<float>(stride));
            const bool isBlended = shading_ == TerrainShading::Natural;
            const Vec4 colour = isBlended ? getBlendedColour(height, glm::length(heightDrops)) : getColour(height);
            return Vertex{getPosition(sample, height), glm::normalize(Vec3{slope.x, 1, slope.y}), {}, colour};
        });
        if (hasWater)
            addGrid(waterPart_, 4 * stride, [&](Int2 sample) {
                return Vertex{getPosition(sample, waterLevel_), {0, 1, 0}, {}, getWaterColour(sample)};
            });
        if (!isFlat())
            addSkirt(stride, hasWater);
        return finishMeshes();
    }

    /// A patch at the terrain's far edge also includes the last row or column.
    TerrainMeshes buildHexagonMeshes(int stride) {
        const Int2 end = region_.max + Int2(glm::equal(region_.max, field_.size - 1));
        for (int z = region_.min.y; z < end.y; z += stride)
            for (int x = region_.min.x; x < end.x; x += stride)
                addHexagon({x, z}, stride);
        return finishMeshes();
    }

private:
    bool isFlat() const { return shading_ == TerrainShading::HeightMap || shading_ == TerrainShading::ColourMap; }
    Vec3 getPosition(Vec2 sample, float height) const { return Vec3{sample.x, height, sample.y} * scale_; }

    Vec4 getColour(float height) const {
        if (shading_ == TerrainShading::HeightMap)
            return {srgbToLinear(Vec3{height}), 1};
        return {shading_ == TerrainShading::Uncoloured ? Vec3{0.5F} : bandColours_[findBandIndex(bands_, height)], 1};
    }

    /// Blends bands over `stepHeight`, so that their borders do not follow triangle edges.
    Vec4 getBlendedColour(float height, float stepHeight) const {
        const float blendRate = 1 / std::max(1.6F * stepHeight, 1e-4F);
        Vec3 colour = bandColours_.front();
        for (std::size_t band = 1; band < bands_.size(); ++band) {
            const float weight = (height - static_cast<float>(bands_[band - 1].maxHeight)) * blendRate + 0.5F;
            if (weight <= 0)
                break;
            colour = glm::mix(colour, bandColours_[band], std::min(weight, 1.0F));
        }
        return {colour, 1};
    }

    Vec4 getWaterColour(Int2 sample) const {
        static const Vec3 shallowColour = parseHexColour("#58a3c4");
        static const Vec3 deepColour = parseHexColour("#24558a");
        const float depth = waterLevel_ - field_.getHeightClamped(sample);
        return {glm::mix(shallowColour, deepColour, std::clamp(depth * 7, 0.0F, 1.0F)), 1};
    }

    /// Adds vertical faces down to height 0 along the terrain's border.
    void addSkirt(int stride, bool hasWater) {
        const auto& [min, max] = region_;
        const std::array<Int2, 4> corners{min, {min.x, max.y}, max, {max.x, min.y}};
        for (int side = 0; side < 4; ++side) {
            const int axis = 1 - side % 2;
            const auto [first, last] = TileRect::fromCorners(corners[side], corners[(side + 1) % 4]);
            if (first[1 - axis] != (side % 3 == 0 ? 0 : field_.size[1 - axis] - 1))
                continue;
            for (Int2 from = first, to = first; from != last; from = to) {
                to[axis] = std::min(from[axis] + stride, last[axis]);
                addSkirtSegment(side < 2 ? from : to, side < 2 ? to : from, hasWater);
            }
        }
    }

    void addSkirtSegment(Int2 left, Int2 right, bool hasWater) {
        const Vec3 normal = glm::normalize(Vec3(left.y - right.y, 0, right.x - left.x));
        const Vec2 heights{field_.getHeightClamped(left), field_.getHeightClamped(right)};
        const auto addQuad = [&](MeshPart& part, Vec2 bottom, Vec2 top, Vec4 colour) {
            addFan(part, normal, colour,
                   std::array{getPosition(left, bottom.x), getPosition(right, bottom.y), getPosition(right, top.y),
                              getPosition(left, top.x)});
        };
        addQuad(groundPart_, Vec2{0}, heights, shading_ == TerrainShading::Uncoloured ? getColour(0) : soilColour_);
        if (hasWater && std::min(heights.x, heights.y) < waterLevel_)
            addQuad(waterPart_, glm::min(heights, waterLevel_), Vec2{waterLevel_}, getWaterColour(left));
    }

    static void addFan(MeshPart& part, Vec3 normal, Vec4 colour, const auto& points) {
        for (const Vec3 point : points)
            part.vertices.push_back({point, normal, {}, colour});
        addFanIndices(part, points.size());
    }

    void addGrid(MeshPart& part, int stride, const auto& makeVertex) const {
        const Int2 quadCount = (region_.getSize() + stride - 1) / stride;
        part.vertices.reserve(static_cast<std::size_t>(quadCount.x + 1) * (quadCount.y + 1));
        for (int z = 0; z <= quadCount.y; ++z)
            for (int x = 0; x <= quadCount.x; ++x)
                part.vertices.push_back(makeVertex(glm::min(region_.min + Int2{x, z} * stride, region_.max)));
        part.indices.resize(std::size_t{6} * quadCount.x * quadCount.y);
        auto index = part.indices.begin();
        for (int z = 0; z < quadCount.y; ++z) {
            for (int x = 0; x < quadCount.x; ++x) {
                const std::uint32_t nearIndex = z * (quadCount.x + 1) + x;
                const std::uint32_t farIndex = nearIndex + quadCount.x + 1;
                for (const std::uint32_t corner :
                     {nearIndex, farIndex, nearIndex + 1, nearIndex + 1, farIndex, farIndex + 1})
                    *index++ = corner;
            }
        }
    }

    void addHexagon(Int2 sample, int stride) {
        constexpr float third = 1.0F / 3;
        // Counter-clockwise from above. Side n runs from corner n to corner n + 1.
        constexpr std::array<Vec2, 6> corners{Vec2{0, 2 * third}, {0.5, third},   {0.5, -third},
                                              {0, -2 * third},    {-0.5, -third}, {-0.5, third}};
        const int rowParity = sample.y / stride % 2;
        const std::array<Int2, 6> neighbourOffsets{Int2{rowParity, 1},  {1, 0},  {rowParity, -1},
                                                   {rowParity - 1, -1}, {-1, 0}, {rowParity - 1, 1}};
        const float groundHeight = field_.getHeightClamped(sample);
        const float top = std::max(groundHeight, waterLevel_);
        MeshPart& part = groundHeight < waterLevel_ ? waterPart_ : groundPart_;
        const Vec2 centre = Vec2(sample) + Vec2(0.5 * rowParity * stride, 0);
        const auto getCorner = [&](int corner, float height) {
            return getPosition(centre + corners[corner % 6] * static_cast<float>(stride), height);
        };
        // Adjacent hexagons get different shades out of three, so that the tiling is visible on flat ground.
        const float shade = 1 - 0.07F * static_cast<float>((sample.x / stride + 2 * rowParity) % 3);
        const Vec4 colour = getColour(groundHeight) * Vec4{Vec3{shade}, 1};
        const auto getTopCorner = [&](int corner) { return getCorner(corner, top); };
        addFan(part, {0, 1, 0}, colour, std::views::iota(0, 6) | std::views::transform(getTopCorner));
        for (int side = 0; side < 6 && scale_.y > 0; ++side) {
            const Int2 next = sample + neighbourOffsets[side] * stride;
            const float bottom = isInGrid(next, field_.size) ? std::max(field_.getHeightClamped(next), waterLevel_) : 0;
            const Vec2 normal = corners[side] + corners[(side + 1) % 6];
            if (bottom < top)
                addFan(part, glm::normalize(Vec3{normal.x * scale_.x, 0, normal.y * scale_.z}), colour,
                       std::array{getCorner(side, top), getCorner(side, bottom), getCorner(side + 1, bottom),
                                  getCorner(side + 1, top)});
        }
    }

    TerrainMeshes finishMeshes() {
        static const auto ground = std::make_shared<const Material>(Material{.name = "ground", .roughness = 1});
        static const auto water = std::make_shared<const Material>(Material{.name = "water", .roughness = 0.2F});
        const auto makeMesh = [](MeshPart& part, const MaterialRef& material) -> MeshRef {
            const auto mesh = std::make_shared<Mesh>(material->name);
            mesh->parts.emplace_back(std::move(part)).material = material;
            return mesh->parts.front().indices.empty() ? nullptr : mesh;
        };
        return {makeMesh(groundPart_, ground), makeMesh(waterPart_, water)};
    }

    const HeightField& field_;
    TileRect region_;
    TerrainShading shading_;
    std::vector<HeightBand> bands_;
    std::vector<Vec3> bandColours_;
    Vec3 scale_;
    float waterLevel_ = 0;
    Vec4 soilColour_{parseHexColour("#7a6248"), 1};
    MeshPart groundPart_;
    MeshPart waterPart_;
};

} // namespace

TerrainMeshes buildTerrainMeshes(const Terrain& terrain, const TileRect& region, int stride, TerrainShading shading) {
    TerrainMeshBuilder builder(terrain, region, shading);
    return terrain.recipe->terrainSettings.hexagonal ? builder.buildHexagonMeshes(stride)
                                                     : builder.buildSmoothMeshes(stride);
}

} // namespace warren
