#include "core/terrain/terrain.h"

#include "core/base/random.h"
#include "core/terrain/forces.h"
#include "core/terrain/noise.h"

#include <cmath>
#include <format>

namespace warren {
namespace {

/// Spacing of hexagons within a row, relative to a row spacing of 1.
constexpr double hexagonPitch = 1.1547005383792515;

void fillFromImage(const HeightImage& image, HeightField& field) {
    const Real2 step = Real2(image.size - 1) / Real2(field.size - 1);
    for (int z = 0; z < field.size.y; ++z) {
        const int imageZ = static_cast<int>(z * step.y);
        const std::uint16_t* topRow = &image.pixels[static_cast<std::size_t>(imageZ) * image.size.x];
        const std::uint16_t* bottomRow = topRow + (imageZ + 1 < image.size.y ? image.size.x : 0);
        for (int x = 0; x < field.size.x; ++x) {
            const int left = static_cast<int>(x * step.x);
            const int right = std::min(left + 1, image.size.x - 1);
            const auto interpolateRow = [&](const std::uint16_t* row) {
                return row[left] + (x * step.x - left) * (row[right] - row[left]);
            };
            const double pixel =
                interpolateRow(topRow) + (z * step.y - imageZ) * (interpolateRow(bottomRow) - interpolateRow(topRow));
            field.getRow(z)[x] = static_cast<float>(pixel / 65535);
        }
    }
}

/// Moves `terrain` to `corner` and generates `size` samples from its recipe, seed and scale.
void fillHeights(Int2 corner, Int2 size, Terrain& terrain) {
    terrain.corner = corner;
    terrain.origin = Real3{corner.x, 0, corner.y} * terrain.scale;
    terrain.field.resize(size);
    const TerrainSettings& settings = terrain.recipe->terrainSettings;
    const Seed seed = deriveSeed(terrain.seed, hashStreamName("heights"));
    switch (settings.heightSource) {
    case HeightSource::Random:
        return fillWithWhiteNoise(seed, settings.offset + corner, terrain.field);
    case HeightSource::DiamondSquare:
        return fillByDiamondSquare(seed, settings.roughness, settings.peakHeight, terrain.field);
    case HeightSource::Forces:
        return fillByForces(settings, terrain.seed, terrain.field);
    case HeightSource::Image:
        return fillFromImage(*settings.heightImage, terrain.field);
    default:
        fillWithNoise({seed, settings.frequency, settings.heightSource == HeightSource::Fbm ? settings.octaves : 1,
                       settings.lacunarity, settings.persistence, settings.heightSource == HeightSource::Value},
                      settings.offset + corner, terrain.field);
    }
}

/// Returns the quad that contains or is nearest to `point`, and the local coordinates in it.
std::pair<HeightQuad, Vec2> findHeightQuad(const HeightField& field, Vec2 point) {
    point = glm::clamp(point, Vec2{0}, Vec2(field.size - 1));
    const Int2 quad = glm::min(Int2(point), field.size - 2);
    return {HeightQuad(field, quad), point - Vec2(quad)};
}

} // namespace

Vec2 Terrain::getSampleCentre(Int2 sample) const {
    return Vec2(sample) + Vec2{recipe->terrainSettings.hexagonal && sample.y % 2 != 0 ? 0.5F : 0, 0};
}

float Terrain::getHeight(Vec2 point) const {
    if (!recipe->terrainSettings.hexagonal) {
        const auto [quad, local] = findHeightQuad(field, point);
        return quad.getHeight(local);
    }
    const auto findNearestInRow = [&](int z) {
        const Int2 sample{static_cast<int>(std::floor(point.x - getSampleCentre({0, z}).x + 0.5F)), z};
        const Vec2 offset = point - getSampleCentre(sample);
        return std::pair(4 * offset.x * offset.x + 3 * offset.y * offset.y, field.getHeightClamped(sample));
    };
    const int z = static_cast<int>(std::floor(point.y));
    return std::min(findNearestInRow(z), findNearestInRow(z + 1)).second;
}

float Terrain::getSlopeSquared(Vec2 point) const {
    if (recipe->terrainSettings.hexagonal)
        return 0;
    const auto [quad, local] = findHeightQuad(field, point);
    const Vec2 gradient = quad.getGradient(local) * Vec2(scale.y / scale.x, scale.y / scale.z);
    return gradient.x * gradient.x + gradient.y * gradient.y;
}

Real3 Terrain::projectOntoSurface(Real3 position) const {
    const Real3 offset = position - origin;
    return {position.x, origin.y + scale.y * getHeight(Vec2(offset.x / scale.x, offset.z / scale.z)), position.z};
}

std::pair<std::string, std::string_view> findTerrainError(const Recipe& recipe) {
    if (std::min(recipe.mapSize.x, recipe.mapSize.y) < 2)
        return {std::format("A terrain of {}×{} samples is too small: size must be at least 2 on each axis.",
                            recipe.mapSize.x, recipe.mapSize.y),
                "size"};
    const TerrainSettings& settings = recipe.terrainSettings;
    if (settings.heightSource != HeightSource::Image)
        return {};
    if (settings.imagePath.empty())
        return {"heights is \"image\", but no image file is set. Choose a grey PNG or JPEG.", "image"};
    if (!settings.heightImage)
        return {"The height image " + settings.imagePath + " has not been loaded. A game gets it only in a game pack.",
                "image"};
    return {settings.heightImage->loadError, "image"};
}

void generateTerrain(const CopyOnWrite<Recipe>& recipe, Real3 cellSize, Seed seed, Int2 corner, Int2 size,
                     Terrain& terrain) {
    terrain.recipe = recipe;
    terrain.seed = seed;
    terrain.scale = {cellSize.x * (recipe->terrainSettings.hexagonal ? hexagonPitch : 1),
                     recipe->terrainSettings.heightScale, cellSize.z};
    terrain.scatterRadiusUnit = std::min(cellSize.x, cellSize.z);
    terrain.distanceToLevel.clear();
    fillHeights(corner, size, terrain);
}

Terrain generateChunk(const Terrain& terrain, Int2 corner, Int2 size) {
    Terrain chunk{.recipe = terrain.recipe,
                  .seed = terrain.seed,
                  .scale = terrain.scale,
                  .scatterRadiusUnit = terrain.scatterRadiusUnit};
    fillHeights(corner, size, chunk);
    return chunk;
}

std::vector<HeightBand> resolveHeightBands(const TerrainSettings& settings) {
    std::vector<HeightBand> bands = settings.bands;
    std::ranges::stable_sort(bands, {}, &HeightBand::maxHeight);
    if (!bands.empty())
        return bands;
    const auto getHeightAboveWater = [&settings](double fraction) {
        return settings.waterLevel + fraction * (1 - settings.waterLevel);
    };
    return {{{}, "deep", 0.75 * settings.waterLevel, "#27507a"},
            {{}, "shallows", settings.waterLevel, "#4f8fae"},
            {{}, "sand", getHeightAboveWater(0.05), "#d6c48c"},
            {{}, "grass", getHeightAboveWater(0.3), "#79a64b"},
            {{}, "forest", getHeightAboveWater(0.52), "#4f8340"},
            {{}, "rock", getHeightAboveWater(0.74), "#867b6e"},
            {{}, "snow", 1, "#f0f2f4"}};
}

std::uint32_t getBandRgb(const HeightBand& band) {
    return band.colour.empty() ? 0xFFFFFF : static_cast<std::uint32_t>(std::stoul(band.colour.substr(1), nullptr, 16));
}

int findBandIndex(const std::vector<HeightBand>& bands, float height) {
    int band = 0;
    for (std::size_t index = 0; index + 1 < bands.size(); ++index)
        band += height > bands[index].maxHeight ? 1 : 0;
    return band;
}

} // namespace warren
