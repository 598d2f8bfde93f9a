#include "core/base/random.h"
#include "core/terrain/noise.h"
#include "core/terrain/simd_dispatch.h"

// Each pass writes a new grid with twice the samples per axis, so that every loop accesses contiguous memory.
namespace warren {
namespace {

struct Displacement {
    std::uint32_t key;
    float amplitude;

    float sample(int x, int z) const { return amplitude * getLatticeValue(hashLatticePoint(key, x, z)); }
};

/// Returns the size of the grid with spacing `1 << subdivisionCount` that covers `size` samples.
Int2 getCoarseSize(Int2 size, int subdivisionCount) {
    return ((size - 2) >> subdivisionCount) + 2;
}

/// Diamond step: computes the centres of a row of squares, padded by repeating the first and the last.
void computeCentres(const HeightField& coarse, int z, Displacement displacement, std::vector<float>& centres) {
    const int squareCount = coarse.size.x - 1;
    const float* __restrict row = coarse.getRow(z);
    const float* __restrict nextRow = coarse.getRow(z + 1);
    float* __restrict out = centres.data() + 1;
    for (int x = 0; x < squareCount; ++x)
        out[x] =
            ((row[x] + row[x + 1]) + (nextRow[x] + nextRow[x + 1])) * 0.25F + displacement.sample(2 * x + 1, 2 * z + 1);
    out[-1] = out[0];
    out[squareCount] = out[squareCount - 1];
}

/// Square step for a row that exists in the coarse grid.
void fillEvenRow(const float* __restrict coarseRow, const float* __restrict previous, const float* __restrict next,
                 int z, int width, Displacement displacement, float* __restrict out) {
    for (int x = 0; x < width / 2; ++x) {
        out[2 * x] = coarseRow[x];
        out[2 * x + 1] = ((coarseRow[x] + coarseRow[x + 1]) + (previous[x + 1] + next[x + 1])) * 0.25F +
                         displacement.sample(2 * x + 1, z);
    }
    if (width % 2 != 0)
        out[width - 1] = coarseRow[width / 2];
}

/// Square step for a row of square centres.
void fillOddRow(const float* __restrict centres, const float* __restrict previous, const float* __restrict next, int z,
                int width, Displacement displacement, float* __restrict out) {
    const auto interpolate = [=](int x) {
        return ((previous[x] + next[x]) + (centres[x] + centres[x + 1])) * 0.25F + displacement.sample(2 * x, z);
    };
    for (int x = 0; x < width / 2; ++x) {
        out[2 * x] = interpolate(x);
        out[2 * x + 1] = centres[x + 1];
    }
    if (width % 2 != 0)
        out[width - 1] = interpolate(width / 2);
}

void subdivideField(const HeightField& coarse, Displacement displacement, HeightField& fine) {
    std::vector<float> previous(coarse.size.x + 1);
    computeCentres(coarse, 0, displacement, previous);
    std::vector<float> next = previous;
    for (int z = 0; 2 * z < fine.size.y; ++z) {
        if (z + 1 < coarse.size.y)
            computeCentres(coarse, z, displacement, next);
        else
            next = previous;
        fillEvenRow(coarse.getRow(z), previous.data(), next.data(), 2 * z, fine.size.x, displacement,
                    fine.getRow(2 * z));
        if (2 * z + 1 < fine.size.y)
            fillOddRow(next.data(), coarse.getRow(z), coarse.getRow(z + 1), 2 * z + 1, fine.size.x, displacement,
                       fine.getRow(2 * z + 1));
        previous.swap(next);
    }
}

void normaliseHeights(float peakHeight, HeightField& field) {
    std::vector<float> columnMins(field.getRow(0), field.getRow(1));
    std::vector<float> columnMaxes = columnMins;
    for (int z = 1; z < field.size.y; ++z) {
        const float* row = field.getRow(z);
        for (std::size_t x = 0; x < columnMins.size(); ++x) {
            columnMins[x] = row[x] < columnMins[x] ? row[x] : columnMins[x];
            columnMaxes[x] = row[x] > columnMaxes[x] ? row[x] : columnMaxes[x];
        }
    }
    const float minHeight = *std::ranges::min_element(columnMins);
    const float heightRange = std::max(*std::ranges::max_element(columnMaxes) - minHeight, 1e-9F);
    for (float& height : field.heights)
        height = (height - minHeight) / heightRange * peakHeight;
}

} // namespace

void fillByDiamondSquare(std::uint64_t seed, double roughness, double peakHeight, HeightField& field) {
    int subdivisionCount = 1;
    // Starting from a few squares instead of one produces several hills per map.
    while ((2 << subdivisionCount) < std::max(field.size.x, field.size.y) - 1)
        ++subdivisionCount;
    const Int2 size = field.size;
    // The two grids alternate, in the order that leaves the result in `field`.
    HeightField scratch;
    HeightField* coarse = subdivisionCount % 2 == 0 ? &field : &scratch;
    HeightField* fine = subdivisionCount % 2 == 0 ? &scratch : &field;
    coarse->resize(getCoarseSize(size, subdivisionCount));
    fillWithWhiteNoise(seed, Int2{0}, *coarse);
    scratch.heights.reserve(static_cast<std::size_t>(getCoarseSize(size, 1).x) * getCoarseSize(size, 1).y);

    float amplitude = 1;
    while (subdivisionCount-- > 0) {
        amplitude *= static_cast<float>(0.3 + 0.5 * roughness);
        fine->resize(getCoarseSize(size, subdivisionCount));
        const Displacement displacement{static_cast<std::uint32_t>(deriveSeed(seed, subdivisionCount)), amplitude};
        runVectorised([&] { subdivideField(*coarse, displacement, *fine); });
        std::swap(coarse, fine);
    }
    runVectorised([&] { normaliseHeights(static_cast<float>(peakHeight), field); });
}

} // namespace warren
