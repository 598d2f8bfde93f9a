#include "core/model/generation_request.h"
#include "core/model/project.h"
#include "core/model/recipe.h"
#include "core/runtime/generator.h"
#include "core/scene/scene_builder.h"
#include "core/tilemap/assets.h"
#include "tests/bench/quantiles.h"
#include "tests/support/test_environment.h"

#include <benchmark/benchmark.h>
#include <libtcod/bsp.h>
#include <libtcod/heightmap.h>
#include <libtcod/mersenne.h>
#include <stb/stb_perlin.h>

#include <algorithm>
#include <cstring>
#include <ctime>

namespace warren {
namespace {

/// In milliseconds of process CPU time.
double measureMedianTime(int runCount, const std::function<void(int)>& operation) {
    std::vector<double> times;
    for (int run = 0; run < runCount; ++run) {
        const std::clock_t start = std::clock();
        operation(run);
        times.push_back(1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    }
    return computeMedian(times);
}

Project makeSquareMapProject(Method method, int mapSize, HeightSource heights = HeightSource::Fbm) {
    Project project;
    Recipe& recipe = project.recipes.emplace_back().edit();
    recipe.id = "map";
    recipe.method = method;
    recipe.mapSize = Int2{mapSize};
    recipe.terrainSettings.heightSource = heights;
    return project;
}

/// Carves a room in each leaf and an L-shaped corridor between the centres of each pair of siblings.
Int2 carveTcodNode(TCOD_bsp_t* node, TCOD_random_t random, int mapSize, std::vector<char>& tiles) {
    const auto fillRect = [&](Int2 origin, Int2 size) {
        for (int z = origin.y; z < origin.y + size.y; ++z)
            std::memset(&tiles[z * mapSize + origin.x], '.', size.x);
    };
    if (TCOD_bsp_is_leaf(node)) {
        const Int2 size{TCOD_random_get_int(random, 5, node->w - 2), TCOD_random_get_int(random, 5, node->h - 2)};
        const Int2 origin{node->x + TCOD_random_get_int(random, 1, node->w - size.x - 1),
                          node->y + TCOD_random_get_int(random, 1, node->h - size.y - 1)};
        fillRect(origin, size);
        return origin + size / 2;
    }
    const Int2 leftCentre = carveTcodNode(TCOD_bsp_left(node), random, mapSize, tiles);
    const Int2 rightCentre = carveTcodNode(TCOD_bsp_right(node), random, mapSize, tiles);
    fillRect({std::min(leftCentre.x, rightCentre.x), leftCentre.y}, {std::abs(leftCentre.x - rightCentre.x) + 1, 1});
    fillRect({rightCentre.x, std::min(leftCentre.y, rightCentre.y)}, {1, std::abs(leftCentre.y - rightCentre.y) + 1});
    return leftCentre;
}

/// A minimum leaf size of 11 gives the same room count as Warren's defaults.
double timeTcodBsp(int mapSize) {
    std::vector<char> tiles;
    TCOD_random_t random = TCOD_random_new_from_seed(TCOD_RNG_CMWC, 1);
    const double time = measureMedianTime(101, [&](int) {
        tiles.assign(static_cast<std::size_t>(mapSize) * mapSize, '#');
        TCOD_bsp_t* root = TCOD_bsp_new_with_size(0, 0, mapSize, mapSize);
        TCOD_bsp_split_recursive(root, random, 30, 11, 11, 1.5F, 1.5F);
        carveTcodNode(root, random, mapSize, tiles);
        TCOD_bsp_delete(root);
    });
    TCOD_random_delete(random);
    return time;
}

double timeTcodDiamondSquare(int mapSize) {
    TCOD_heightmap_t* map = TCOD_heightmap_new(mapSize, mapSize);
    const double time = measureMedianTime(5, [map](int) { TCOD_heightmap_mid_point_displacement(map, nullptr, 0.5F); });
    TCOD_heightmap_delete(map);
    return time;
}

/// The cost per sample is constant, so time 1/16 of the rows and scale the result.
double timeStbPerlin(int mapSize) {
    return 16 * measureMedianTime(3, [mapSize](int) {
               for (int z = 0; z < mapSize / 16; ++z)
                   for (int x = 0; x < mapSize; ++x)
                       benchmark::DoNotOptimize(stb_perlin_fbm_noise3(0.01F * static_cast<float>(x),
                                                                      0.01F * static_cast<float>(z), 0, 2, 0.5F, 5));
           });
}

double timeRotJs(const std::string& method, int mapSize) {
    const ProgramResult result =
        runProgram({"node", getSourceDirectory() / "tests/bench/peers/rot.js", method, std::to_string(mapSize)});
    return result.exitCode == 0 ? std::stod(result.standardOutput) : 0;
}
double timeRotDigger(int mapSize) {
    return timeRotJs("digger", mapSize);
}
double timeRotCaves(int mapSize) {
    return timeRotJs("caves", mapSize);
}

void compareMapWithPeer(benchmark::State& state, Method method, HeightSource heights, int mapSize,
                        double (*timePeer)(int)) {
    const auto project = std::make_shared<const Project>(makeSquareMapProject(method, mapSize, heights));
    const int runCount = mapSize > 256 ? 21 : 201;
    while (state.KeepRunning()) {
        const std::unique_ptr<LayoutGenerator> layoutGenerator = makeLayoutGenerator(*project, 0, {});
        Generator generator(project, {});
        Level level;
        state.counters["map_ms"] =
            measureMedianTime(runCount, [&](int seed) { layoutGenerator->generateLayout(seed, level.layout); });
        state.counters["level_ms"] =
            measureMedianTime(runCount / 4, [&](int seed) { generator.generate(seed, level); });
        state.counters["peer_ms"] = timePeer(mapSize);
        state.counters["times_faster"] = state.counters["peer_ms"] / state.counters["map_ms"];
    }
}

/// The editor's work for one slider step, up to a scene that is ready to render.
void rebuildTerrainScene(benchmark::State& state) {
    Project project = makeSquareMapProject(Method::Terrain, 255);
    project.cellSize = Real3{1};
    project.recipes[0].edit().terrainSettings.scatterKinds = {
        {{}, "tree", "", {0.47, 0.65}, {0, 90}, 0.001, 1, 1.5},
        {{}, "rock", "", {0.3, 0.9}, {0, 90}, 0.002, 1, 0.8},
        {{}, "grass", "", {0.4, 0.8}, {0, 90}, 0.65, static_cast<int>(state.range(0)), 0.1}};
    SceneBuilder builder;
    while (state.KeepRunning())
        state.counters["scene_ms"] = measureMedianTime(21, [&](int step) {
            project.recipes[0].edit().terrainSettings.frequency = 0.01 + 0.0001 * step;
            state.counters["instances"] = builder.buildLevelScene(generateLevel(project, {}, 1), {}).instances.size();
        });
}

constexpr HeightSource fbm = HeightSource::Fbm;
BENCHMARK_CAPTURE(compareMapWithPeer, bsp_256, Method::Bsp, fbm, 256, timeTcodBsp)->Iterations(1);
BENCHMARK_CAPTURE(compareMapWithPeer, bsp_1024, Method::Bsp, fbm, 1024, timeTcodBsp)->Iterations(1);
BENCHMARK_CAPTURE(compareMapWithPeer, bsp_2048, Method::Bsp, fbm, 2048, timeTcodBsp)->Iterations(1);
BENCHMARK_CAPTURE(compareMapWithPeer, digger_256, Method::Digger, fbm, 256, timeRotDigger)->Iterations(1);
BENCHMARK_CAPTURE(compareMapWithPeer, tunnel_256, Method::Tunnel, fbm, 256, timeRotDigger)->Iterations(1);
BENCHMARK_CAPTURE(compareMapWithPeer, caves_256, Method::Caves, fbm, 256, timeRotCaves)->Iterations(1);
BENCHMARK_CAPTURE(compareMapWithPeer, fbm_2048, Method::Terrain, fbm, 2048, timeStbPerlin)->Iterations(1);
BENCHMARK_CAPTURE(compareMapWithPeer, diamond_square_1025, Method::Terrain, HeightSource::DiamondSquare, 1025,
                  timeTcodDiamondSquare)
    ->Iterations(1);
BENCHMARK(rebuildTerrainScene)->Arg(1)->Arg(10)->Iterations(1);

} // namespace
} // namespace warren
