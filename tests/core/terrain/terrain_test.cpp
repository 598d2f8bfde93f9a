#include "core/generation/pins.h"
#include "core/generation/populate/scatter.h"
#include "core/generation/prefabs/doorways.h"
#include "core/model/room.h"
#include "core/runtime/director.h"
#include "core/runtime/level_hash.h"
#include "core/terrain/noise.h"
#include "core/terrain/simd_dispatch.h"
#include "core/terrain/terrain.h"
#include "tests/core/generation/tile_dungeon/map_test_support.h"
#include "tests/support/test_projects.h"

#include <gmock/gmock.h>

#include <set>

namespace warren {
namespace {

double computeReferencePerlin(std::uint32_t key, Real2 point) {
    const Real2 cell = glm::floor(point);
    const Real2 fraction = point - cell;
    const Real2 fade = fraction * fraction * fraction * (fraction * (fraction * 6.0 - 15.0) + 10.0);
    const auto dotGradient = [&](int x, int z) {
        const Vec2 gradient =
            getLatticeGradient(hashLatticePoint(key, static_cast<int>(cell.x) + x, static_cast<int>(cell.y) + z));
        return glm::dot(Real2(gradient), fraction - Real2{x, z});
    };
    return glm::mix(glm::mix(dotGradient(0, 0), dotGradient(1, 0), fade.x),
                    glm::mix(dotGradient(0, 1), dotGradient(1, 1), fade.x), fade.y);
}

Int2 drawMapSize(int minSide, int maxSide) {
    return {*genInt(minSide, maxSide).as("size.x"), *genInt(minSide, maxSide).as("size.y")};
}

/// Draws every setting that affects the heights of an endless terrain.
void drawNoiseSettings(TerrainSettings& settings) {
    settings.frequency = *genFraction(1, 30).as("frequency");
    settings.octaves = *genInt(1, 7).as("octaves");
    settings.persistence = *genFraction(20, 80).as("persistence");
    settings.offset = {*genInt(-500, 500).as("offset.x"), *genInt(-500, 500).as("offset.y")};
}

RC_GTEST_PROP(Terrain, NoiseAgreesWithPerlinsDefinition, ()) {
    const NoiseParameters noise{*genSeed(), *genFraction(1, 30).as("frequency"), *genInt(1, 7).as("octaves")};
    const Int2 corner{*genInt(-200, 200).as("corner.x"), *genInt(-200, 200).as("corner.y")};
    HeightField field;
    field.resize({*genInt(1, 150).as("size.x"), *genInt(1, 6).as("size.y")});
    fillWithNoise(noise, corner, field);
    const std::vector<NoiseOctave> octaves = computeOctaves(noise);
    for (int index = 0; index < std::ssize(field.heights); ++index) {
        const Real2 sample(corner + Int2{index % field.size.x, index / field.size.x});
        double height = 0.5;
        for (const NoiseOctave& octave : octaves)
            height += octave.gain * computeReferencePerlin(octave.key, sample * octave.frequency + octave.shift);
        RC_ASSERT(std::abs(field.heights[index] - std::clamp(height, 0.0, 1.0)) <= 1e-5);
    }
}

bool isIdenticalOnEverySimdTarget(const Project& project, Seed seed) {
    std::set<std::uint64_t> hashes;
    bool areHeightsInRange = true;
    for (const SimdTarget target : {SimdTarget::Baseline, SimdTarget::Avx2, SimdTarget::Avx512}) {
        maxSimdTarget = target;
        const Level level = generateLevel(project, {}, seed);
        hashes.insert(hashLevel(level));
        for (const float height : level.terrain ? level.terrain->field.heights : std::vector<float>())
            areHeightsInRange &= height >= 0 && height <= 1;
    }
    return hashes.size() == 1 && areHeightsInRange;
}

/// HeightSource::Image is omitted, because it has no SIMD code.
constexpr std::array simdHeightSources{HeightSource::Fbm,    HeightSource::Perlin,        HeightSource::Value,
                                       HeightSource::Random, HeightSource::DiamondSquare, HeightSource::Forces};

TEST(Terrain, EverySimdTargetIsBitIdenticalAtBoundarySizes) {
    for (const Int2 size : {Int2{2, 2}, {3, 200}, {131, 3}, {77, 66}}) {
        EXPECT_TRUE(isIdenticalOnEverySimdTarget(makeMapProject(Method::Caves, size + 1), 3));
        for (const HeightSource source : simdHeightSources) {
            Project project = makeMapProject(Method::Terrain, size);
            project.recipes[0].edit().terrainSettings.heightSource = source;
            EXPECT_TRUE(isIdenticalOnEverySimdTarget(project, 3)) << static_cast<int>(source) << ' ' << size.x;
        }
    }
}

RC_GTEST_PROP(Terrain, EverySimdTargetIsBitIdenticalForAnySettings, ()) {
    Project project = makeMapProject(Method::Terrain, drawMapSize(2, 40));
    TerrainSettings& settings = project.recipes[0].edit().terrainSettings;
    settings.heightSource =
        simdHeightSources[*genInt(0, simdHeightSources.size() - 1).as("index in simdHeightSources")];
    settings.roughness = *genFraction().as("roughness");
    settings.iterations = *genInt(1, 4).as("iterations");
    drawNoiseSettings(settings);
    RC_ASSERT(isIdenticalOnEverySimdTarget(project, *genSeed()));
}

/// The terrain of `level` must be one row of square chunks.
bool chunksMatchTerrain(const Level& level) {
    const HeightField& field = level.terrain->field;
    std::multiset<std::tuple<float, float, float, int>> expectedScatter;
    std::multiset<std::tuple<float, float, float, int>> chunkScatter;
    for (const ScatterInstance& instance : level.scatter)
        expectedScatter.emplace(instance.position.x, instance.position.y, instance.position.z, instance.kind);
    const int side = field.size.y;
    for (int x = field.size.x - side; x >= 0; x -= side - 1) {
        const Terrain chunk = generateChunk(*level.terrain, {x, 0}, Int2{side});
        for (int index = 0; index < side * side; ++index)
            if (chunk.field.heights[index] != field.getHeightClamped({x + index % side, index / side}))
                return false;
        std::vector<ScatterInstance> scatter;
        if (!generateScatter(chunk, scatter))
            return false;
        for (const ScatterInstance& instance : scatter)
            chunkScatter.emplace(instance.position.x + x, instance.position.y, instance.position.z, instance.kind);
    }
    return chunkScatter == expectedScatter;
}

RC_GTEST_PROP(Terrain, ChunksMatchTheFullTerrainInHeightsAndScatter, ()) {
    const int side = *genInt(1, 12).as("chunk side");
    const int chunkCount = *genInt(2, 3).as("chunk count");
    Project project = makeMapProject(Method::Terrain, {chunkCount * side + 1, side + 1}, configureGrassAndTrees);
    TerrainSettings& settings = project.recipes[0].edit().terrainSettings;
    drawNoiseSettings(settings);
    for (ScatterKind& kind : settings.scatterKinds) {
        kind.chance = *genFraction().as("scatter chance");
        kind.radius = *genFraction(5, 150).as("scatter radius");
    }
    RC_ASSERT(chunksMatchTerrain(generateLevel(project, {}, *genSeed())));
}

TEST(Terrain, ChunksMatchATerrainThatSpansSeveralScatterBlocks) {
    EXPECT_TRUE(
        chunksMatchTerrain(generateLevel(makeMapProject(Method::Terrain, {1089, 33}, configureGrassAndTrees), {}, 5)));
}

TEST(Terrain, ScatterRespectsHeightRangeDensityAndSpacing) {
    const Level level = generateLevel(makeMapProject(Method::Terrain, {120, 120}, configureGrassAndTrees), {}, 2);
    const std::vector<ScatterKind>& kinds = level.getRecipe().terrainSettings.scatterKinds;
    std::array<double, 2> counts{};
    std::vector<ScatterInstance> instances = level.scatter;
    std::sort(instances.begin(), instances.end(),
              [](const auto& lhs, const auto& rhs) { return lhs.position.x < rhs.position.x; });
    for (auto lhs = instances.begin(); lhs != instances.end(); ++lhs) {
        const ScatterKind& kind = kinds[lhs->kind];
        ++counts[lhs->kind];
        ASSERT_TRUE(lhs->position.y >= kind.heightRange.min && lhs->position.y <= kind.heightRange.max);
        for (auto rhs = lhs + 1; rhs != instances.end() && rhs->position.x < lhs->position.x + 2.4; ++rhs)
            ASSERT_FALSE(std::hypot(rhs->position.x - lhs->position.x, rhs->position.z - lhs->position.z) <
                         kind.radius + kinds[rhs->kind].radius);
    }
    for (const int kind : {0, 1}) {
        double expected = 0;
        for (const float height : level.terrain->field.heights)
            expected += height >= kinds[kind].heightRange.min && height <= kinds[kind].heightRange.max
                            ? kinds[kind].chance * kinds[kind].attemptCount
                            : 0;
        EXPECT_NEAR(counts[kind] / expected, 1, kind == 0 ? 0.1 : 0.4);
    }
}

TEST(Terrain, IsFlatAndClearUnderALevel) {
    Project project = makePopulatedProject();
    project.recipes.push_back(makeMapProject(Method::Terrain, {20, 20}, configureGrassAndTrees).recipes[0]);
    project.recipes[0].edit().terrainRecipe = project.recipes[1].edit().id = "ground";
    const Level level = generateLevel(project, {}, 4);
    ASSERT_FALSE(level.scatter.empty());
    int minFloor = unlimited;
    for (int room = 0; room < std::ssize(level.layout.rooms); ++room)
        minFloor = std::min(minFloor, level.getBounds(room).position.y);
    for (int room = 0; room < std::ssize(level.layout.rooms); ++room) {
        const Box box = level.layout.rooms[room].placement.transformBox(level.getPrefab(room).boxes[0]);
        for (const Int3 corner : {box.position, box.getEnd()})
            EXPECT_NEAR(level.terrain->projectOntoSurface(Real3(corner) * project.cellSize).y,
                        minFloor * project.cellSize.y - 0.1, 1e-3);
        for (const ScatterInstance& instance : level.scatter) {
            const Int3 cell(glm::floor(level.terrain->toWorldPosition(instance.position) / project.cellSize));
            ASSERT_FALSE(box.contains({cell.x, box.position.y, cell.z}));
        }
    }
}

TEST(Terrain, SavedLevelIsUnaffectedByRecipeEdits) {
    Project project = makeMapProject(Method::Terrain, {40, 40}, configureGrassAndTrees);
    const Level level = generateLevel(project, {}, 9);
    saveLevel(project, level, "saved");
    project.recipes[0].edit().terrainSettings.frequency = 0.2;
    EXPECT_EQ(hashLevel(generateLevel(project, {.savedLevel = "saved"}, 0)), hashLevel(level));
}

TEST(Terrain, EnemiesSpawnNearAMovingPlayer) {
    Project project = makeMapProject(Method::Terrain, {200, 200}, [](Recipe& recipe) {
        recipe.terrainSettings.waterLevel = 0;
        recipe.spawnRules = {{{}, "monsters", 0.002}};
    });
    project.cellSize = {2, 4, 2};
    const Level level = generateLevel(project, {}, 1);
    Director director(level);
    std::set<int> spawned;
    int nearbyCount = 0;
    for (int x = 0; x < 398; x += 2) {
        const PlayerPosition player{level.terrain->projectOntoSurface({x, 0, 200})};
        for (const SpawnEvent& event : director.update(0.5, {&player, 1})) {
            EXPECT_LT(glm::distance(level.getPosition(level.spawns[event.spawn]), player.position), 40);
            spawned.insert(event.spawn);
            director.reportRemoved(event.spawn, event.count);
        }
    }
    for (int spawn = 0; spawn < std::ssize(level.spawns); ++spawn) {
        if (const Real3 position = level.getPosition(level.spawns[spawn]);
            std::abs(position.z - 200) < 20 && position.x > 40) {
            EXPECT_TRUE(spawned.contains(spawn)) << spawn;
            ++nearbyCount;
        }
    }
    EXPECT_GT(nearbyCount, 3);
}

} // namespace
} // namespace warren
