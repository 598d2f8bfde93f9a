#include "core/base/limits.h"
#include "core/generation/populate/scatter.h"
#include "core/model/carved_map.h"
#include "core/model/project.h"
#include "core/runtime/c_api/level_object.h"
#include "core/terrain/terrain.h"

#include <cmath>
#include <format>

namespace warren {
namespace {

const Terrain& requireTerrain(const Level& level) {
    if (!level.terrain)
        throw InputError(std::format("The recipe {} has no terrain.", level.request.recipe));
    return *level.terrain;
}

Level generateChunkLevel(const Level& level, Int2 chunk, int side) {
    // Sample coordinates plus the recipe's offset must fit in 32 bits.
    constexpr std::int64_t maxSampleCoordinate = 1'000'000'000;
    const Terrain& terrain = requireTerrain(level);
    if (!terrain.isEndless())
        throw InputError("This terrain is not endless. Chunks require heights of fbm, perlin, value or random, "
                         "and no level placed on the terrain.");
    if (side < 1 || side >= limits::samplesPerAxis || (terrain.recipe->terrainSettings.hexagonal && side % 2 != 0))
        throw InputError(std::format("side must be from 1 to {}, and even for hexagons, but is {}.",
                                     limits::samplesPerAxis - 1, side));
    if (std::max(std::abs(std::int64_t{chunk.x}), std::abs(std::int64_t{chunk.y})) * side > maxSampleCoordinate)
        throw InputError(std::format("A chunk must be within {} samples of the origin.", maxSampleCoordinate));
    Level result{level.project, level.request, level.seed};
    result.terrain = std::make_shared<const Terrain>(generateChunk(terrain, chunk * side, Int2{side + 1}));
    if (!generateScatter(*result.terrain, result.scatter))
        throw JobError(std::format("This chunk exceeds the limit of {} scatter instances. Use a smaller side.",
                                   limits::scatterInstances));
    return result;
}

} // namespace
} // namespace warren

using namespace warren;

warren_status warren_describe_land(warren_context* context, warren_level level, warren_land_info* info,
                                   warren_error* error) {
    return callWithObject<LevelObject>(context, level, error, [&](const LevelObject& object) {
        requireNonNull(info, "info") = {};
        if (const CarvedMap* map = object.level.tileMap.get()) {
            *info = {.tiles = {map->size.x, map->getFloorCount(), map->size.y},
                     .flags = object.level.getRecipe().tileDungeon.outdoors ? WARREN_OUTDOORS : 0};
            copyPoint(object.level.getCellSize() * Real3(1, map->floorHeight, 1), info->tile_size);
        }
        if (const Terrain* terrain = object.level.terrain.get()) {
            info->samples[0] = terrain->field.size.x;
            info->samples[1] = terrain->field.size.y;
            copyPoint(terrain->origin, info->origin);
            copyPoint(terrain->scale, info->scale);
            info->water = static_cast<float>(terrain->recipe->terrainSettings.waterLevel);
            info->flags |= (terrain->recipe->terrainSettings.hexagonal ? WARREN_HEXAGONS : 0) |
                           (terrain->isEndless() ? WARREN_ENDLESS_GROUND : 0);
        }
    });
}

warren_status warren_read_tiles(warren_context* context, warren_level level, char* tiles, uint32_t capacity,
                                uint32_t* count, warren_error* error) {
    return callWithObject<LevelObject>(context, level, error, [&](const LevelObject& object) {
        const auto levelTiles = object.level.tileMap ? std::span(object.level.tileMap->tiles) : std::span<const Tile>();
        if (prepareOutputBuffer(levelTiles.size(), tiles, capacity, count))
            std::ranges::transform(levelTiles, tiles, toTileSymbol);
    });
}

warren_status warren_read_heights(warren_context* context, warren_level level, float* heights, uint32_t capacity,
                                  uint32_t* count, warren_error* error) {
    return callWithObject<LevelObject>(context, level, error, [&](const LevelObject& object) {
        copyToBuffer(object.level.terrain ? std::span(object.level.terrain->field.heights) : std::span<const float>(),
                     heights, capacity, count);
    });
}

warren_status warren_read_bands(warren_context* context, warren_level level, warren_band* bands, uint32_t capacity,
                                uint32_t* count, warren_error* error) {
    return callWithObject<LevelObject>(context, level, error, [&](const LevelObject& object) {
        std::vector<warren_band> levelBands;
        if (const Terrain* terrain = object.level.terrain.get())
            for (const HeightBand& band : resolveHeightBands(terrain->recipe->terrainSettings))
                levelBands.push_back({object.projectBuilder->findStringIndex(band.id), getBandRgb(band),
                                      static_cast<float>(band.maxHeight)});
        copyToBuffer(levelBands, bands, capacity, count);
    });
}

warren_status warren_ground_at(warren_context* context, warren_level level, float x, float z, float* y,
                               warren_error* error) {
    return callWithObject<LevelObject>(context, level, error, [&](const LevelObject& object) {
        requireNonNull(y, "y") = 0;
        const Terrain& terrain = requireTerrain(object.level);
        if (std::isnan(x) || std::isnan(z))
            throw InputError("x or z is NaN.");
        const Real3 maxCorner = terrain.toWorldPosition(Vec3(terrain.field.size.x, 0, terrain.field.size.y));
        *y = static_cast<float>(terrain.projectOntoSurface(glm::clamp(Real3{x, 0, z}, terrain.origin, maxCorner)).y);
    });
}

warren_status warren_ground_chunk(warren_context* context, warren_level level, int32_t x, int32_t z, int32_t side,
                                  warren_level* chunk, warren_error* error) {
    return callWithObject<LevelObject>(context, level, error, [&](const LevelObject& object) {
        requireNonNull(chunk, "chunk") = 0;
        Level chunkLevel = generateChunkLevel(object.level, {x, z}, side);
        *chunk = context->addObject(std::make_shared<LevelObject>(std::move(chunkLevel), object.projectBuilder));
    });
}
