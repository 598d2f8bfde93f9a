#include "app/textures/patterns.h"

#include "core/base/random.h"

#include <algorithm>
#include <vector>

namespace warren {
namespace {

/// Returns a value in [0, 1] that repeats every `period`.
float sampleWhiteNoise(Vec2 point, Vec2 period, int salt = 0) {
    const Int2 cell = Int2(point + period) % Int2(period);
    return static_cast<float>(deriveSeed(salt, cell.x + 1024 * cell.y) >> 48) / 65535;
}

float sampleValueNoise(Vec2 uv, Vec2 period) {
    const Vec2 point = uv * period;
    const Vec2 blend = glm::smoothstep(Vec2{0}, Vec2{1}, glm::fract(point));
    const auto sampleRow = [&](float y) {
        return glm::mix(sampleWhiteNoise(point + Vec2{0, y}, period), sampleWhiteNoise(point + Vec2{1, y}, period),
                        blend.x);
    };
    return glm::mix(sampleRow(0), sampleRow(1), blend.y);
}

/// Returns a multiplier close to 1, with darker patches.
float sampleDirt(Vec2 uv, float strength) {
    static const std::vector<float> dirt = [] {
        std::vector<float> values(std::size_t{patternSize} * patternSize);
        for (int pixel = 0; pixel < patternSize * patternSize; ++pixel) {
            const Vec2 point = Vec2(Int2{pixel % patternSize, pixel / patternSize}) / float{patternSize};
            values[pixel] = 0.5F * sampleValueNoise(point, Vec2{4}) + 0.3F * sampleValueNoise(point, Vec2{16}) +
                            0.2F * sampleWhiteNoise(point * 128.0F, Vec2{128});
        }
        return values;
    }();
    const Int2 pixel(uv * float{patternSize});
    return 1 - strength * dirt[pixel.x + pixel.y * patternSize];
}

/// Slabs with dark joints and a highlighted top edge. Odd rows are shifted by `rowOffset` slab widths.
float sampleSlabs(Vec2 uv, Vec2 count, float jointWidth, float variation, float rowOffset = 0) {
    Vec2 point = uv * count;
    point.x += rowOffset * glm::mod(glm::floor(point.y), 2.0F);
    const Vec2 local = glm::fract(point);
    const Vec2 edgeDistance = glm::min(local, 1.0F - local) / count;
    const float bevel = edgeDistance.y < 2 * jointWidth ? (local.y < 0.5F ? 1.04F : 0.9F) : 1.0F;
    const float brightness = (0.96F - variation * sampleWhiteNoise(point, count, 1)) * bevel;
    return glm::mix(0.55F, brightness,
                    glm::smoothstep(jointWidth * 0.4F, jointWidth, std::min(edgeDistance.x, edgeDistance.y)));
}

float sampleRivets(Vec2 uv, Vec2 count, float inset, float radius) {
    const Vec2 local = glm::fract(uv * count);
    const float distance = glm::length(glm::min(local, 1.0F - local) / count - inset);
    return glm::mix(0.68F, 1.0F, glm::smoothstep(radius * 0.6F, radius, distance));
}

float sampleTriangleWave(float value) {
    return std::abs(2 * glm::fract(value) - 1);
}

float sampleTreadPlate(Vec2 uv) {
    const Vec2 point = uv * 16.0F;
    Vec2 local = glm::fract(point) - 0.5F;
    if (static_cast<int>(glm::floor(point.x) + glm::floor(point.y)) % 2 == 0)
        local.x = -local.x;
    const float studDistance = glm::length(Vec2{(local.x + local.y) / 0.62F, (local.x - local.y) / 0.2F});
    return glm::mix(1.0F, 0.84F, glm::smoothstep(0.7F, 1.1F, studDistance)) * sampleSlabs(uv, Vec2{1}, 0.008F, 0) *
           sampleDirt(uv, 0.14F);
}

float sampleRock(Vec2 uv) {
    constexpr Vec2 count{4, 5};
    const Vec2 point = uv * count;
    float nearest = 9;
    float secondNearest = 9;
    float cellShade = 0;
    for (int index = 0; index < 9; ++index) {
        const Vec2 cell = glm::floor(point) + Vec2(Int2{index % 3 - 1, index / 3 - 1});
        const float distance =
            glm::distance(point, cell + Vec2{sampleWhiteNoise(cell, count, 2), sampleWhiteNoise(cell, count, 3)});
        secondNearest = std::min(secondNearest, std::max(nearest, distance));
        if (distance < nearest) {
            nearest = distance;
            cellShade = sampleWhiteNoise(cell, count, 4);
        }
    }
    return glm::mix(0.62F, 1 - 0.16F * cellShade, glm::smoothstep(0.0F, 0.14F, secondNearest - nearest)) *
           sampleDirt(uv, 0.2F);
}

float sampleHexagons(Vec2 uv) {
    constexpr Vec2 pitch{1, 1.732F};
    const Vec2 point = uv * Vec2{3, 2} * pitch;
    const auto getHexDistance = [&](Vec2 shifted) {
        const Vec2 local = glm::abs(glm::mod(shifted, pitch) - pitch / 2.0F);
        return std::max(local.x, glm::dot(local, pitch / 2.0F));
    };
    const float distance = std::min(getHexDistance(point), getHexDistance(point + pitch / 2.0F));
    return glm::mix(1 - 0.16F * distance, 0.58F, glm::smoothstep(0.455F, 0.485F, distance)) * sampleDirt(uv, 0.06F);
}

float sampleChequer(Vec2 uv) {
    const bool isDark = static_cast<int>(glm::floor(uv.x * 4) + glm::floor(uv.y * 4)) % 2 == 1;
    return (isDark ? 0.66F : 1.0F) * sampleSlabs(uv, Vec2{4}, 0.003F, 0.03F);
}

constexpr std::array surfacePatterns{
    SurfacePattern{"paint", nullptr, 0.6F},
    SurfacePattern{"glow", nullptr, 0.4F},
    SurfacePattern{"concrete",
                   [](Vec2 uv) {
                       return sampleSlabs(uv, Vec2{1}, 0.006F, 0) * sampleRivets(uv, Vec2{1}, 0.2F, 0.014F) *
                              sampleDirt(uv, 0.2F);
                   }},
    SurfacePattern{"panels",
                   [](Vec2 uv) {
                       return sampleSlabs(uv, {2, 1}, 0.009F, 0.07F) * sampleRivets(uv, {2, 1}, 0.04F, 0.011F) *
                              sampleDirt(uv, 0.07F);
                   },
                   0.5F},
    SurfacePattern{"tiles", [](Vec2 uv) { return sampleSlabs(uv, Vec2{4}, 0.005F, 0.06F) * sampleDirt(uv, 0.05F); },
                   0.35F},
    SurfacePattern{"bricks",
                   [](Vec2 uv) { return sampleSlabs(uv, {4, 10}, 0.007F, 0.2F, 0.5F) * sampleDirt(uv, 0.16F); }},
    SurfacePattern{"blocks",
                   [](Vec2 uv) { return sampleSlabs(uv, {2, 4}, 0.011F, 0.15F, 0.5F) * sampleDirt(uv, 0.22F); }},
    SurfacePattern{"planks",
                   [](Vec2 uv) {
                       return sampleSlabs(uv, {1, 8}, 0.005F, 0.2F, 0.4F) * (1 - 0.14F * sampleValueNoise(uv, {4, 96}));
                   },
                   0.7F},
    SurfacePattern{"plate", sampleTreadPlate, 0.5F},
    SurfacePattern{
        "grating",
        [](Vec2 uv) { return sampleSlabs(uv, {16, 8}, 0.016F, 0.04F) * sampleSlabs(uv, Vec2{1}, 0.012F, 0); }, 0.5F},
    SurfacePattern{"ribs",
                   [](Vec2 uv) {
                       return (0.76F + 0.24F * glm::smoothstep(0.2F, 0.8F, sampleTriangleWave(uv.x * 8))) *
                              sampleDirt(uv, 0.18F);
                   },
                   0.6F},
    SurfacePattern{"rock", sampleRock},
    SurfacePattern{"earth",
                   [](Vec2 uv) { return sampleDirt(uv, 0.3F) * (1 - 0.15F * sampleValueNoise(uv, Vec2{48})); }},
    SurfacePattern{"hexagons", sampleHexagons, 0.4F},
    SurfacePattern{"chequer", sampleChequer, 0.35F},
    SurfacePattern{
        "stripes",
        [](Vec2 uv) { return 0.2F + 0.8F * glm::smoothstep(0.45F, 0.55F, sampleTriangleWave((uv.x + uv.y) * 6)); }},
};

} // namespace

std::span<const SurfacePattern> getSurfacePatterns() {
    return surfacePatterns;
}

} // namespace warren
