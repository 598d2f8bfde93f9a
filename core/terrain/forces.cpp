#include "core/terrain/forces.h"

#include "core/base/random.h"
#include "core/terrain/noise.h"
#include "core/terrain/simd_dispatch.h"

namespace warren {
namespace {

float getMinFloat(float lhs, float rhs) {
    return lhs < rhs ? lhs : rhs;
}
float getMaxFloat(float lhs, float rhs) {
    return lhs > rhs ? lhs : rhs;
}
float getMedian(float first, float second, float third) {
    return getMaxFloat(getMinFloat(first, second), getMinFloat(getMaxFloat(first, second), third));
}

void applyForce(Vec2 centre, float radius, float strength, HeightField& field) {
    const Int2 first = glm::max(Int2(centre - radius), 0);
    const Int2 end = glm::min(Int2(centre + radius) + 1, field.size);
    const float inverseRadiusSquared = 1 / (radius * radius);
    for (int z = first.y; z < end.y; ++z) {
        float* row = field.getRow(z);
        const float dz = static_cast<float>(z) - centre.y;
        for (int x = first.x; x < end.x; ++x) {
            const float dx = static_cast<float>(x) - centre.x;
            const float falloff = getMaxFloat(1 - (dx * dx + dz * dz) * inverseRadiusSquared, 0);
            row[x] += strength * falloff * falloff * falloff;
        }
    }
}

/// Sets each sample to `filter(previous, current, next)`: its unfiltered 3×3 window by row, clamped at the edges.
void filterRows(HeightField& field, auto filter) {
    const int width = field.size.x;
    std::array<std::vector<float>, 3> rows;
    const auto loadRow = [&](int z) {
        std::rotate(rows.begin(), rows.begin() + 1, rows.end());
        rows[2].resize(width + 2);
        std::copy_n(field.getRow(std::min(z, field.size.y - 1)), width, rows[2].begin() + 1);
        rows[2].front() = rows[2][1];
        rows[2].back() = rows[2][width];
    };
    loadRow(0);
    loadRow(0);
    for (int z = 0; z < field.size.y; ++z) {
        loadRow(z + 1);
        float* __restrict out = field.getRow(z);
        const std::array window{rows[0].data(), rows[1].data(), rows[2].data()};
        for (int x = 0; x < width; ++x)
            out[x] = filter(window[0] + x, window[1] + x, window[2] + x);
    }
}

void smoothField(HeightField& field) {
    filterRows(field, [](const float* previous, const float* current, const float* next) {
        const auto blurRow = [](const float* samples) { return (samples[0] + samples[2]) + 2 * samples[1]; };
        return ((blurRow(previous) + blurRow(next)) + 2 * blurRow(current)) / 16;
    });
    // The median of nine is the median of the largest row minimum, the median row median and the smallest row maximum.
    filterRows(field, [](const float* previous, const float* current, const float* next) {
        const auto getRowMin = [](const float* row) { return getMinFloat(getMinFloat(row[0], row[1]), row[2]); };
        const auto getRowMax = [](const float* row) { return getMaxFloat(getMaxFloat(row[0], row[1]), row[2]); };
        const auto getRowMedian = [](const float* row) { return getMedian(row[0], row[1], row[2]); };
        return getMedian(getMaxFloat(getMaxFloat(getRowMin(previous), getRowMin(current)), getRowMin(next)),
                         getMedian(getRowMedian(previous), getRowMedian(current), getRowMedian(next)),
                         getMinFloat(getMinFloat(getRowMax(previous), getRowMax(current)), getRowMax(next)));
    });
}

} // namespace

std::vector<TerrainForce> resolveForces(const TerrainSettings& settings, std::uint64_t seed) {
    if (!settings.forces.empty())
        return settings.forces;
    Random random(deriveSeed(seed, hashStreamName("forces")));
    std::vector<TerrainForce> forces(12);
    for (std::size_t index = 0; index < forces.size(); ++index) {
        forces[index].position.x = random.nextInt(8, 92) / 100.0;
        forces[index].position.y = random.nextInt(8, 92) / 100.0;
        forces[index].strength = index % 3 == 2 ? random.nextInt(-40, -20) / 100.0 : random.nextInt(25, 60) / 100.0;
        forces[index].radius = random.nextInt(12, 28) / 100.0;
    }
    return forces;
}

void fillByForces(const TerrainSettings& settings, std::uint64_t seed, HeightField& field) {
    const Vec2 extent(field.size - 1);
    const float longerSide = std::max(extent.x, extent.y);
    // Low-amplitude initial noise prevents circular shorelines.
    fillWithNoise({seed, 8.0 / longerSide, 3}, Int2{0}, field);
    for (float& height : field.heights)
        height = 0.32F + 0.16F * height;

    const std::vector<TerrainForce> forces = resolveForces(settings, seed);
    std::vector<Vec2> driftOffsets(forces.size(), Vec2{0});
    for (int iteration = 0; iteration < settings.iterations; ++iteration) {
        runVectorised([&] {
            for (std::size_t index = 0; index < forces.size(); ++index) {
                const TerrainForce& force = forces[index];
                const float radius = static_cast<float>(force.radius) * longerSide;
                applyForce(Vec2(force.position) * extent + driftOffsets[index] * radius, radius,
                           static_cast<float>(force.strength / settings.iterations), field);
                // The offset decays towards zero, so that the hill stays near the force's configured position.
                Random random(deriveSeed(deriveSeed(seed, index), iteration));
                for (const int axis : {0, 1})
                    driftOffsets[index][axis] = 0.7F * driftOffsets[index][axis] +
                                                static_cast<float>((2 * random.nextDouble() - 1) * force.stepDistance);
            }
            smoothField(field);
        });
    }
    for (float& height : field.heights)
        height = getMinFloat(getMaxFloat(height, 0), 1);
}

} // namespace warren
