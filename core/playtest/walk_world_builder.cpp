#include "core/playtest/walk_world_builder.h"

#include "core/base/diagnostic.h"
#include "core/generation/prefabs/doorways.h"
#include "core/model/project.h"
#include "core/model/recipe.h"
#include "core/runtime/generator.h"
#include "core/runtime/resolve_request.h"

#include <utility>

namespace warren {

WalkWorld WalkWorldBuilder::buildWorld(Level level, const Assets& assets) {
    auto scene = std::make_shared<const Scene>(sceneBuilder_.buildLevelScene(level, assets));
    return {std::make_shared<const Level>(std::move(level)), std::move(scene)};
}

WalkWorld WalkWorldBuilder::buildRoomWorld(const Project& project, int prefab, const Assets& assets) {
    if (prefab < 0 || project.rooms[prefab]->boxes.empty())
        throw JobError("There is no room to walk in yet. Paint one first.");
    Project previewProject = project;
    previewProject.recipes = {Recipe{}};
    Level level{std::make_shared<const Project>(std::move(previewProject))};
    level.layout.rooms = {{prefab}};
    level.themes = {project.themes.empty() ? -1 : 0};
    for (int prop = 0; prop < std::ssize(project.rooms[prefab]->props); ++prop)
        level.props.push_back({0, prop});
    return buildWorld(std::move(level), assets);
}

WalkWorld WalkWorldBuilder::startEndlessWorld(std::shared_ptr<const Project> project, GenerationRequest request,
                                              Seed seed, const Assets& assets) {
    request.savedLevel.clear();
    worldWithoutTerrain_ = {};
    if (findById(project->recipes, resolveRequest(*project, request).recipe)->hasCapability(capability::HeightField)) {
        const WalkWorld world = buildWorld(generateLevel(*project, request, seed), assets);
        if (!world.level->terrain->isEndless())
            throw JobError(
                "This terrain is finite. Endless terrain requires heights from fbm, perlin, value or random.");
        worldWithoutTerrain_ = {world.level, std::make_shared<const Scene>(copyWithoutTerrain(*world.scene))};
        currentChunk_.reset();
        return *updateTerrainWorld(findFreeRoomPosition(*world.level, world.level->layout.start), assets);
    }
    const Real3 start = endlessLevel_.emplace(std::move(project), request, seed).getStartPosition();
    endlessLevel_->updateUntilIdle({&start, 1});
    return buildWorld(endlessLevel_->getMergedLevel(), assets);
}

std::optional<WalkWorld> WalkWorldBuilder::updateTerrainWorld(Real3 playerPosition, const Assets& assets) {
    const Level& level = *worldWithoutTerrain_.level;
    const Int2 chunk = TerrainChunkStreamer::getChunkCoordinates(*level.terrain, playerPosition);
    if (std::exchange(currentChunk_, chunk) == chunk)
        return {};
    const auto scene = std::make_shared<Scene>(*worldWithoutTerrain_.scene);
    const auto getPiece = [&](const std::string& id) {
        return sceneBuilder_.buildPieceMesh(*level.project, id, assets);
    };
    chunkStreamer_.addChunksAround(chunk, level, getPiece, TerrainShading::Natural, *scene);
    return WalkWorld{worldWithoutTerrain_.level, scene};
}

std::optional<WalkWorld> WalkWorldBuilder::updateEndlessWorld(Real3 playerPosition, const Assets& assets) {
    if (worldWithoutTerrain_.level)
        return updateTerrainWorld(playerPosition, assets);
    if (!endlessLevel_ || !endlessLevel_->updateUntilIdle({&playerPosition, 1}))
        return {};
    return buildWorld(endlessLevel_->getMergedLevel(), assets);
}

} // namespace warren
