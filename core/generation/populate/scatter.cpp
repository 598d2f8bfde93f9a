#include "core/generation/populate/scatter.h"

#include "core/base/limits.h"
#include "core/base/random.h"
#include "core/geometry/aabb.h"
#include "core/model/project.h"
#include "core/model/theme.h"
#include "core/terrain/terrain.h"

#include <cmath>
#include <numbers>
#include <ranges>
#include <utility>

// Kinds are placed by decreasing radius, and avoid earlier kinds. Within a kind, a candidate is rejected if it overlaps
// one of higher priority, placed or not, so no result depends on anything more than a few radii away.
namespace warren {
namespace {

/// Positions are fixed-point numbers with this resolution, which makes overlap tests exact.
constexpr int unitsPerSample = 256;
constexpr int maxScatterAttempts = 16;

struct ScatterCandidate {
    Int2 position;
    std::uint32_t priority;
    float height;
};

/// Uses a Taylor series, because the C library's tan differs between platforms.
float computeTanSquared(double degrees) {
    const double angle = degrees * (std::numbers::pi / 180);
    double cosine = 1;
    for (int power = 24; power > 0; power -= 2)
        cosine = 1 - cosine * angle * angle / (power * (power - 1));
    return static_cast<float>(1 / std::max(cosine * cosine, 1e-30) - 1);
}

/// Uniform grid of equal-radius discs, bucketed by centre.
class DiscGrid {
public:
    DiscGrid(std::vector<ScatterCandidate> discs, int radius, Int2 sampleCounts)
        : discs_(std::move(discs)), radius_(radius) {
        const auto getGridSize = [&] { return ((sampleCounts * unitsPerSample) >> shift_) + 1; };
        while ((1 << shift_) < 2 * radius ||
               std::int64_t{getGridSize().x} * getGridSize().y > 16 * std::ssize(discs_) + 64)
            ++shift_;
        size_ = getGridSize();
        cellHeads_.assign(static_cast<std::size_t>(size_.x) * size_.y, -1);
        nextInCell_.reserve(discs_.size());
        for (const ScatterCandidate& disc : discs_) {
            int& head = cellHeads_[(disc.position.y >> shift_) * size_.x + (disc.position.x >> shift_)];
            nextInCell_.push_back(std::exchange(head, static_cast<int>(nextInCell_.size())));
        }
    }

    const std::vector<ScatterCandidate>& getDiscs() const { return discs_; }

    bool overlaps(Int2 centre, int radius, auto predicate) const {
        const int radiusSum = radius + radius_;
        const Int2 first = glm::max(centre - radiusSum, 0) >> shift_;
        const Int2 last = glm::min((centre + radiusSum) >> shift_, size_ - 1);
        for (int z = first.y; z <= last.y; ++z)
            for (int x = first.x; x <= last.x; ++x)
                for (int index = cellHeads_[z * size_.x + x]; index >= 0; index = nextInCell_[index])
                    if (const glm::i64vec2 offset(discs_[index].position - centre);
                        offset.x * offset.x + offset.y * offset.y < radiusSum * radiusSum && predicate(discs_[index]))
                        return true;
        return false;
    }

private:
    std::vector<ScatterCandidate> discs_;
    int radius_;
    int shift_ = 6;
    Int2 size_{0};
    std::vector<int> cellHeads_;
    std::vector<int> nextInCell_;
};

/// Samples a position in a quad: uniformly if `strataPerAxis` is 0, and otherwise in a separate stratum per attempt, at
/// least `radius` from its edges.
class StratifiedSampler {
public:
    StratifiedSampler(int strataPerAxis, int radius)
        : jitterRange_(strataPerAxis > 0 ? unitsPerSample / strataPerAxis - 2 * radius : unitsPerSample) {
        for (int index = 0, side = strataPerAxis; side > 0 && index < std::ssize(corners_); ++index)
            corners_[index] = Int2{index % side, index / side % side} * (unitsPerSample / side) + radius;
    }

    Int2 samplePosition(Seed randomBits, Seed permutation, int attempt) const {
        // 7 is coprime with every stratum count, so the attempts use different strata.
        return corners_[permutation % 144 + 7 * attempt] +
               ((Int2(randomBits & 0xFFFF, randomBits >> 16 & 0xFFFF) * jitterRange_) >> 16);
    }

private:
    int jitterRange_;
    std::array<Int2, 144 + 7 * maxScatterAttempts> corners_{};
};

class ScatterPlacer {
public:
    explicit ScatterPlacer(const Terrain& terrain) : terrain_(terrain) {}

    /// Returns null if there are too many candidates.
    const std::vector<ScatterCandidate>* placeKind(const ScatterKind& kind, bool isLast) {
        const int radius = static_cast<int>(std::ceil(kind.radius * unitsPerSample));
        // With a small radius, each attempt gets its own stratum of the quad, so candidates cannot overlap.
        int strataPerAxis = 1;
        while (strataPerAxis * strataPerAxis < kind.attemptCount)
            ++strataPerAxis;
        const bool isStratified = 2 * radius < unitsPerSample / strataPerAxis;
        if (!findCandidates(kind, radius, isStratified ? strataPerAxis : 0))
            return nullptr;
        if (!isStratified) {
            const DiscGrid grid(std::exchange(candidates_, {}), radius, terrain_.field.size);
            for (const ScatterCandidate& candidate : grid.getDiscs()) {
                const auto hasPriority = [&candidate](const ScatterCandidate& neighbour) {
                    return &neighbour != &candidate && neighbour.priority >= candidate.priority;
                };
                if (!grid.overlaps(candidate.position, radius, hasPriority))
                    candidates_.push_back(candidate);
            }
        }
        if (isLast)
            return &candidates_;
        return &placedGrids_.emplace_back(std::exchange(candidates_, {}), radius, terrain_.field.size).getDiscs();
    }

private:
    bool findCandidates(const ScatterKind& kind, int radius, int strataPerAxis) {
        const Seed stream = deriveSeed(deriveSeed(terrain_.seed, hashStreamName("scatter")), hashStreamName(kind.id));
        const Int2 corner = terrain_.recipe->terrainSettings.offset + terrain_.corner;
        const auto threshold = static_cast<std::uint64_t>(kind.chance * 0x1p32);
        const StratifiedSampler sampler(strataPerAxis, radius);
        slopeSquaredRange_ = {computeTanSquared(kind.slopeRange.min), computeTanSquared(kind.slopeRange.max)};
        candidates_.clear();
        candidates_.reserve(static_cast<std::size_t>(
            std::min(static_cast<double>(terrain_.field.heights.size()) * kind.chance * kind.attemptCount, 1e6)));
        for (int z = 0; z + 1 < terrain_.field.size.y; ++z) {
            const Seed rowSeed = deriveSeed(stream, corner.y + z);
            for (int x = 0; x + 1 < terrain_.field.size.x; ++x) {
                // Branch-free: writes every attempt and advances only on success, because a random branch mispredicts.
                std::array<std::pair<Seed, int>, maxScatterAttempts> successes;
                int count = 0;
                for (int attempt = 0; attempt < kind.attemptCount; ++attempt) {
                    const Seed randomBits = deriveSeed(rowSeed, (corner.x + x) * Seed{maxScatterAttempts} + attempt);
                    successes[count] = {randomBits, attempt};
                    count += randomBits >> 32 < threshold ? 1 : 0;
                }
                if (count == 0)
                    continue;
                std::array<ScatterCandidate, maxScatterAttempts> candidates;
                const Seed permutation = deriveSeed(~rowSeed, corner.x + x);
                for (int index = 0; index < count; ++index) {
                    const auto [randomBits, attempt] = successes[index];
                    const Int2 offset = sampler.samplePosition(randomBits, permutation, attempt);
                    const auto priority = static_cast<std::uint32_t>(randomBits * goldenGamma >> 32);
                    candidates[index] = {Int2{x, z} * unitsPerSample + offset, priority};
                }
                acceptValidCandidates(kind, {x, z}, std::span(candidates).first(count), radius);
            }
            if (candidates_.size() > 2 * limits::scatterInstances)
                return false;
        }
        return true;
    }

    bool overlapsLargerKind(Int2 centre, int radius) const {
        return std::ranges::any_of(placedGrids_, [&](const DiscGrid& grid) {
            return grid.overlaps(centre, radius, [](const ScatterCandidate&) { return true; });
        });
    }

    /// Keeps the `candidates` of one quad that pass the height, slope, clearance and overlap tests.
    void acceptValidCandidates(const ScatterKind& kind, Int2 quadPosition, std::span<ScatterCandidate> candidates,
                               int radius) {
        const HeightQuad quad(terrain_.field, quadPosition);
        const bool hexagonal = terrain_.recipe->terrainSettings.hexagonal;
        const auto [minHeight, maxHeight] = kind.heightRange;
        if (!hexagonal && (quad.maxHeight < minHeight - 1e-6 || quad.minHeight > maxHeight + 1e-6))
            return;
        const bool isNearLargerKind =
            candidates.size() == 1 ||
            overlapsLargerKind(quadPosition * unitsPerSample + unitsPerSample / 2, radius + 3 * unitsPerSample / 4);
        const bool allowsAnySlope = kind.slopeRange == Interval{0, 90};
        for (ScatterCandidate& candidate : candidates) {
            const Vec2 point = Vec2(candidate.position) / static_cast<float>(unitsPerSample);
            candidate.height = hexagonal ? terrain_.getHeight(point) : quad.getHeight(point - Vec2(quadPosition));
            if (candidate.height < minHeight || candidate.height > maxHeight)
                continue;
            if (const float slopeSquared = allowsAnySlope ? slopeSquaredRange_.x : terrain_.getSlopeSquared(point);
                slopeSquared < slopeSquaredRange_.x || slopeSquared > slopeSquaredRange_.y)
                continue;
            if (const Int2 nearest(point + 0.5F);
                !terrain_.distanceToLevel.empty() &&
                terrain_.distanceToLevel[nearest.y * terrain_.field.size.x + nearest.x] < 3 + 3.3 * kind.radius)
                continue;
            if (!isNearLargerKind || !overlapsLargerKind(candidate.position, radius))
                candidates_.push_back(candidate);
        }
    }

    const Terrain& terrain_;
    Vec2 slopeSquaredRange_{0};
    std::vector<ScatterCandidate> candidates_;
    std::vector<DiscGrid> placedGrids_;
};

/// Appends the instances at least `margin` samples inside the edges of `terrain`, translated by `offset` samples.
bool scatterRegion(const Terrain& terrain, int margin, Int2 offset, std::vector<ScatterInstance>& instances) {
    const std::vector<ScatterKind>& kinds = terrain.recipe->terrainSettings.scatterKinds;
    auto order = std::ranges::to<std::vector>(std::views::iota(0, static_cast<int>(kinds.size())));
    std::ranges::stable_sort(order, std::greater{}, [&](int kind) { return kinds[kind].radius; });

    const Int2 end = (terrain.field.size - 1 - 2 * margin) * unitsPerSample;
    ScatterPlacer placer(terrain);
    for (const int kind : order) {
        const std::vector<ScatterCandidate>* accepted = placer.placeKind(kinds[kind], kind == order.back());
        if (!accepted || instances.size() + accepted->size() > limits::scatterInstances)
            return false;
        if (offset == Int2{0})
            instances.reserve(instances.size() + accepted->size());
        for (const ScatterCandidate& candidate : *accepted) {
            const Int2 position = candidate.position - margin * unitsPerSample;
            if (!TileRect{Int2{0}, end}.contains(position))
                continue;
            const Vec2 point = Vec2(position + offset * unitsPerSample) / static_cast<float>(unitsPerSample);
            const auto getByte = [&](int index) { return static_cast<std::uint8_t>(candidate.priority >> 8 * index); };
            instances.emplace_back(Vec3{point.x, candidate.height, point.y}, static_cast<std::uint8_t>(kind),
                                   getByte(0), getByte(1), getByte(2));
        }
    }
    return true;
}

std::span<const std::string_view> findBuiltInScatterMeshes(const Project& project, std::string_view name) {
    struct KeywordRange {
        std::string_view keyword;
        std::size_t first;
        std::size_t count;
    };
    constexpr KeywordRange ranges[]{{"dead", 3, 1}, {"pine", 0, 1},  {"oak", 1, 1},  {"birch", 2, 1},
                                    {"tree", 0, 3}, {"grass", 4, 1}, {"rock", 5, 6}, {"stone", 5, 6}};
    for (const KeywordRange& range : ranges)
        if (name.contains(range.keyword) && !findById(project.pieces, name))
            return std::span(builtInScatterMeshes).subspan(range.first, range.count);
    return {};
}

} // namespace

ScatterAppearance::ScatterAppearance(const Project& project, const ScatterKind& kind, double radiusUnit)
    : piece(kind.piece.empty() ? kind.id : kind.piece), builtInMeshes(findBuiltInScatterMeshes(project, piece)),
      radius(kind.radius * radiusUnit), scale(isBuiltIn() ? radius : 1),
      hasCollision(radius >= 0.25 && !piece.contains("grass")) {}

bool generateScatter(const Terrain& terrain, std::vector<ScatterInstance>& instances) {
    instances.clear();
    if (terrain.recipe->terrainSettings.scatterKinds.empty())
        return true;
    if (!terrain.isEndless())
        return scatterRegion(terrain, 0, Int2{0}, instances);
    // Candidates just outside an edge affect those just inside it.
    double influenceRadius = 1;
    for (const ScatterKind& kind : terrain.recipe->terrainSettings.scatterKinds)
        influenceRadius += kind.radius + 1.0 / unitsPerSample;
    const int margin = 2 * static_cast<int>(std::ceil(influenceRadius));
    // Processes a large map in blocks, to avoid a second full copy of its heights.
    constexpr int blockSize = 1024;
    const Int2 quadCounts = terrain.field.size - 1;
    for (Int2 blockOrigin{0}; blockOrigin.y < quadCounts.y; blockOrigin.y += blockSize)
        for (blockOrigin.x = 0; blockOrigin.x < quadCounts.x; blockOrigin.x += blockSize)
            if (!scatterRegion(generateChunk(terrain, terrain.corner + blockOrigin - margin,
                                             glm::min(quadCounts - blockOrigin, blockSize) + 1 + 2 * margin),
                               margin, blockOrigin, instances))
                return false;
    return true;
}

} // namespace warren
