#pragma once

#include "core/base/value_types.h"
#include "core/geometry/geometry.h"

#include <memory>
#include <string>
#include <vector>

// Field documentation, units and ranges are in tile_and_terrain_descriptor.cpp.
namespace warren {

struct HeightImage;

enum class HeightSource { Fbm, Perlin, Value, Random, DiamondSquare, Forces, Image };

/// Both bounds are inclusive.
struct Interval {
    double min = 0;
    double max = 1;
    bool operator==(const Interval&) const = default;
};

struct TerrainForce : Record {
    Real2 position{0.5};
    double strength = 0.4;
    double radius = 0.2;
    double stepDistance = 0.3;
    bool operator==(const TerrainForce&) const = default;
};

struct HeightBand : Record {
    std::string id;
    double maxHeight = 1;
    std::string colour = "#6f9a4a";
    bool operator==(const HeightBand&) const = default;
};

struct ScatterKind : Record {
    std::string id;
    std::string piece;
    Interval heightRange;
    Interval slopeRange{0, 90};
    double chance = 0.01;
    int attemptCount = 1;
    double radius = 1;
    std::string asset;
    bool operator==(const ScatterKind&) const = default;
};

/// Recipe settings of the terrain method.
struct TerrainSettings {
    HeightSource heightSource = HeightSource::Fbm;
    double frequency = 0.01;
    int octaves = 5;
    double lacunarity = 2;
    double persistence = 0.5;
    Int2 offset{0};
    double roughness = 0.5;
    double peakHeight = 1;
    std::vector<TerrainForce> forces;
    int iterations = 12;
    std::string imagePath;
    /// Decoded contents of `imagePath`. Not serialized: the code that reads files sets it.
    std::shared_ptr<const HeightImage> heightImage;
    double heightScale = 40;
    double waterLevel = 0.36;
    bool hexagonal = false;
    std::vector<HeightBand> bands;
    std::vector<ScatterKind> scatterKinds;
    bool operator==(const TerrainSettings&) const = default;
};

} // namespace warren
