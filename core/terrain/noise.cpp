#include "core/terrain/noise.h"

#include "core/base/random.h"
#include "core/terrain/simd_dispatch.h"

#include <cmath>
#include <utility>

// Lattice noise is separable on a grid. For one lattice row, each column has a height and a slope along z that are
// valid for all samples up to the next row. A sample then costs four multiply-adds per octave.
namespace warren {
namespace {

/// Columns processed together: few enough for their terms to fit in the L1 cache.
constexpr int stripWidth = 128;
/// Columns whose sums stay in registers.
constexpr int blockWidth = 64;

using NoiseStrip = std::array<float, stripWidth>;

float computeFade(float fraction) {
    return fraction * fraction * fraction * (fraction * (fraction * 6 - 15) + 10);
}

struct LatticeCoordinate {
    std::uint32_t index;
    float fraction;
};

LatticeCoordinate toLatticeCoordinate(std::int64_t sample, double frequency, double shift) {
    const double position = static_cast<double>(sample) * frequency + shift;
    const double integerPart = std::floor(position);
    return {static_cast<std::uint32_t>(static_cast<std::int64_t>(integerPart)),
            static_cast<float>(position - integerPart)};
}

/// Weights of the two lattice rows that enclose a row of samples. Index 0 is the even row and 1 the odd row.
struct RowBlend {
    std::uint32_t lowerRow;
    std::array<float, 2> heightWeights;
    std::array<float, 2> slopeWeights;
};

RowBlend computeRowBlend(const NoiseOctave& octave, std::int64_t z) {
    const auto [lowerRow, fraction] = toLatticeCoordinate(z, octave.frequency, octave.shift.y);
    const float upperWeight = computeFade(fraction) * octave.gain;
    const float lowerWeight = octave.gain - upperWeight;
    RowBlend blend{lowerRow, {lowerWeight, upperWeight}, {lowerWeight * fraction, upperWeight * (fraction - 1)}};
    if (lowerRow % 2 != 0) {
        std::swap(blend.heightWeights[0], blend.heightWeights[1]);
        std::swap(blend.slopeWeights[0], blend.slopeWeights[1]);
    }
    return blend;
}

struct alignas(64) OctaveStrip {
    std::array<NoiseStrip, 2> heights;
    std::array<NoiseStrip, 2> slopes;
    std::array<std::uint32_t, stripWidth> columnKeys;
    NoiseStrip fractions;
    NoiseStrip fades;
    /// The lattice rows whose terms are in `heights` and `slopes`.
    std::array<std::uint32_t, 2> cachedRows;

    void initialise(const NoiseOctave& octave, std::int64_t firstColumn) {
        for (int column = 0; column < stripWidth; ++column) {
            const auto [index, fraction] = toLatticeCoordinate(firstColumn + column, octave.frequency, octave.shift.x);
            columnKeys[column] = index * latticeColumnStep;
            fractions[column] = fraction;
            fades[column] = computeFade(fraction);
        }
        // Marks both slots as empty: slot 0 caches only even rows, and slot 1 only odd rows.
        cachedRows = {1, 0};
    }

    template <bool valueNoise>
    void cacheRow(std::uint32_t row, std::uint32_t key) {
        if (std::exchange(cachedRows[row % 2], row) == row)
            return;
        const std::uint32_t rowKey = row * latticeRowStep + key;
        float* __restrict height = heights[row % 2].data();
        float* __restrict slope = slopes[row % 2].data();
        for (int column = 0; column < stripWidth; ++column) {
            const std::uint32_t leftHash = mixLatticeKeys(columnKeys[column], rowKey);
            const std::uint32_t rightHash = mixLatticeKeys(columnKeys[column] + latticeColumnStep, rowKey);
            const Vec2 leftGradient = valueNoise ? Vec2{0} : getLatticeGradient(leftHash);
            const Vec2 rightGradient = valueNoise ? Vec2{0} : getLatticeGradient(rightHash);
            const float leftValue = valueNoise ? getLatticeValue(leftHash) : leftGradient.x * fractions[column];
            const float rightValue =
                valueNoise ? getLatticeValue(rightHash) : rightGradient.x * (fractions[column] - 1);
            height[column] = leftValue + fades[column] * (rightValue - leftValue);
            slope[column] = leftGradient.y + fades[column] * (rightGradient.y - leftGradient.y);
        }
    }
};

void sumBlock(const std::vector<OctaveStrip>& strips, const RowBlend* blends, int first, float* __restrict out) {
    std::array<float, blockWidth> sums;
    sums.fill(0.5F);
    for (const OctaveStrip& strip : strips) {
        const RowBlend blend = *blends++;
        for (int lane = 0; lane < blockWidth; ++lane) {
            const int column = first + lane;
            sums[lane] +=
                (strip.heights[0][column] * blend.heightWeights[0] + strip.slopes[0][column] * blend.slopeWeights[0]) +
                (strip.heights[1][column] * blend.heightWeights[1] + strip.slopes[1][column] * blend.slopeWeights[1]);
        }
    }
    for (int lane = 0; lane < blockWidth; ++lane) {
        const float nonNegative = sums[lane] > 0 ? sums[lane] : 0;
        out[lane] = nonNegative < 1 ? nonNegative : 1;
    }
}

template <bool valueNoise>
void fillStrips(const std::vector<NoiseOctave>& octaves, Int2 corner, HeightField& field) {
    std::vector<RowBlend> blends;
    blends.reserve(octaves.size() * field.size.y);
    for (int z = 0; z < field.size.y; ++z)
        for (const NoiseOctave& octave : octaves)
            blends.push_back(computeRowBlend(octave, std::int64_t{corner.y} + z));

    std::vector<OctaveStrip> strips(octaves.size());
    std::array<float, blockWidth> scratch{};
    for (int x = 0; x < field.size.x; x += stripWidth) {
        for (std::size_t octave = 0; octave < octaves.size(); ++octave)
            strips[octave].initialise(octaves[octave], std::int64_t{corner.x} + x);
        const int width = std::min(stripWidth, field.size.x - x);
        for (int z = 0; z < field.size.y; ++z) {
            const RowBlend* blend = &blends[z * octaves.size()];
            for (std::size_t octave = 0; octave < octaves.size(); ++octave)
                for (std::uint32_t row = 0; row < 2; ++row)
                    strips[octave].cacheRow<valueNoise>(blend[octave].lowerRow + row, octaves[octave].key);
#ifdef __GNUC__
            // The hardware prefetcher does not predict writes that are a whole row apart.
            const float* prefetchRow = field.getRow(std::min(z + 4, field.size.y - 1)) + x;
            for (int column = 0; column < width; column += 16)
                __builtin_prefetch(prefetchRow + column, 1);
#endif
            for (int first = 0; first < width; first += blockWidth) {
                float* out = field.getRow(z) + x + first;
                const bool isFullBlock = first + blockWidth <= width;
                sumBlock(strips, blend, first, isFullBlock ? out : scratch.data());
                if (!isFullBlock)
                    std::copy_n(scratch.begin(), width - first, out);
            }
        }
    }
}

} // namespace

std::vector<NoiseOctave> computeOctaves(const NoiseParameters& noise) {
    std::vector<NoiseOctave> octaves;
    double sumOfSquares = 0;
    double amplitude = 1;
    double frequency = noise.frequency;
    for (int index = 0; index < noise.octaves; ++index) {
        Random random(deriveSeed(noise.seed, index));
        // Perlin noise is 0 at lattice points, so each octave's lattice gets a different offset.
        const auto key = static_cast<std::uint32_t>(random.nextBits());
        octaves.push_back({key, frequency, {random.nextDouble(), random.nextDouble()}, static_cast<float>(amplitude)});
        sumOfSquares += amplitude * amplitude;
        amplitude *= noise.persistence;
        frequency *= noise.lacunarity;
    }
    // Makes the height variance independent of the octave count, and small enough that heights seldom reach 0 or 1.
    const auto normalisation = static_cast<float>(0.65 / std::sqrt(sumOfSquares));
    for (NoiseOctave& octave : octaves)
        octave.gain *= normalisation;
    return octaves;
}

void fillWithNoise(const NoiseParameters& noise, Int2 corner, HeightField& field) {
    const std::vector<NoiseOctave> octaves = computeOctaves(noise);
    if (noise.valueNoise)
        runVectorised([&] { fillStrips<true>(octaves, corner, field); });
    else
        runVectorised([&] { fillStrips<false>(octaves, corner, field); });
}

void fillWithWhiteNoise(std::uint64_t seed, Int2 corner, HeightField& field) {
    const auto key = static_cast<std::uint32_t>(mixBits(seed));
    runVectorised([&field, corner, key, size = field.size] {
        for (int z = 0; z < size.y; ++z) {
            float* row = field.getRow(z);
            for (int x = 0; x < size.x; ++x)
                row[x] = 0.5F + getLatticeValue(hashLatticePoint(key, corner.x + x, corner.y + z));
        }
    });
}

} // namespace warren
