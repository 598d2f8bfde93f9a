#pragma once

#include "core/terrain/height_field.h"

namespace warren {

struct NoiseParameters {
    std::uint64_t seed = 0;
    double frequency = 0.01;
    int octaves = 1;
    double lacunarity = 2;
    double persistence = 0.5;
    /// Interpolates lattice values instead of the gradients of Perlin noise.
    bool valueNoise = false;
};

/// Sample s has the lattice coordinate s × frequency + shift.
struct NoiseOctave {
    std::uint32_t key = 0;
    double frequency = 0;
    Real2 shift{0};
    /// A height is 0.5 plus the sum over all octaves of noise × gain, clamped to [0, 1].
    float gain = 0;
};

std::vector<NoiseOctave> computeOctaves(const NoiseParameters& noise);

inline constexpr std::uint32_t latticeColumnStep = 0x9E3779B1U;
inline constexpr std::uint32_t latticeRowStep = 0x85EBCA77U;

constexpr std::uint32_t mixLatticeKeys(std::uint32_t column, std::uint32_t row) {
    const std::uint32_t hash = (column ^ row) * 0x2C1B3C6DU;
    return (hash ^ hash >> 15) * 0x297A2D39U;
}

/// The high bits of the result have the best quality.
constexpr std::uint32_t hashLatticePoint(std::uint32_t key, std::uint32_t x, std::uint32_t z) {
    return mixLatticeKeys(x * latticeColumnStep, z * latticeRowStep + key);
}

/// Returns a value in [-0.5, 0.5).
constexpr float getLatticeValue(std::uint32_t hash) {
    return static_cast<float>(static_cast<std::int32_t>(hash)) * 0x1p-32F;
}

/// Returns one of eight unit vectors, none parallel to an axis or a diagonal.
inline Vec2 getLatticeGradient(std::uint32_t hash) {
    constexpr float majorComponent = 0.92387953F;
    constexpr float minorComponent = 0.38268343F;
    const bool isXMajor = static_cast<std::int32_t>(hash) < 0;
    const float x = isXMajor ? majorComponent : minorComponent;
    const float z = isXMajor ? minorComponent : majorComponent;
    return {static_cast<std::int32_t>(hash << 1) < 0 ? -x : x, static_cast<std::int32_t>(hash << 2) < 0 ? -z : z};
}

/// Fills `field` with the region of the unbounded noise that starts at sample `corner`. Each value depends only on its
/// coordinates, so adjacent fields match bit for bit.
void fillWithNoise(const NoiseParameters& noise, Int2 corner, HeightField& field);
/// Like fillWithNoise, but each sample is independent of its neighbours.
void fillWithWhiteNoise(std::uint64_t seed, Int2 corner, HeightField& field);
/// Fills a field of any size by midpoint displacement, with heights in [0, peakHeight].
void fillByDiamondSquare(std::uint64_t seed, double roughness, double peakHeight, HeightField& field);

} // namespace warren
