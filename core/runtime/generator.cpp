#include "core/runtime/generator.h"

#include "core/base/limits.h"
#include "core/base/random.h"
#include "core/generation/populate/scatter.h"
#include "core/generation/terrain_level/terrain_layout_generator.h"
#include "core/model/project.h"
#include "core/model/stored_layout.h"
#include "core/runtime/resolve_request.h"

#include <chrono>
#include <format>

namespace warren {
namespace {

double getClockMicroseconds() {
    return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

} // namespace

Generator::Generator(std::shared_ptr<const Project> project, const GenerationRequest& request)
    : project_(std::move(project)), request_(resolveRequestAndValidateProject(*project_, request)),
      recipeIndex_(findIndexById(project_->recipes, request_.recipe)),
      layoutGenerator_(makeLayoutGenerator(*project_, recipeIndex_, request_)),
      baseTerrainRecipe_(findBaseTerrainRecipe(*project_, recipeIndex_)),
      populator_(*project_, *project_->recipes[recipeIndex_], request_) {
    if (const SavedLevel* saved = findById(project_->savedLevels, request.savedLevel))
        savedLevelSeed_ = parseSeed(saved->seed);
}

Generator::Generator(const Generator& other)
    : project_(other.project_), request_(other.request_), recipeIndex_(other.recipeIndex_),
      layoutGenerator_(other.layoutGenerator_->clone()), baseTerrainRecipe_(other.baseTerrainRecipe_),
      populator_(other.populator_), savedLevelSeed_(other.savedLevelSeed_) {}

std::optional<Diagnostic> Generator::populate(Level& level) {
    if (!level.terrain || generateScatter(*level.terrain, level.scatter))
        return populator_.populate(level);
    const int terrainRecipe = baseTerrainRecipe_ >= 0 ? baseTerrainRecipe_ : recipeIndex_;
    return makeError(
        PropertyPath{} / collections::recipes / terrainRecipe / "scatter",
        std::format("The scatter exceeds the limit of {} instances. Lower a chance, the tries or the size.",
                    limits::scatterInstances));
}

std::optional<LayoutFailure> Generator::generateLayout(Seed seed, Level& level) {
    const double startTime = getClockMicroseconds();
    level.project = project_;
    level.request = request_;
    level.seed = savedLevelSeed_.value_or(seed);
    level.themes.clear();
    level.props.clear();
    level.spawns.clear();
    level.tileMap.reset();
    level.terrain.reset();
    level.scatter.clear();
    level.generatedPrefabs.reset();
    level.cellWidth.reset();
    std::optional<LayoutFailure> failure = layoutGenerator_->generateLayout(level.seed, level.layout);
    times_ = {getClockMicroseconds() - startTime, 0};
    if (!failure)
        failure = layoutGenerator_->completeLevel(level);
    if (!failure && baseTerrainRecipe_ >= 0)
        failure = placeOnTerrain(baseTerrainRecipe_, level);
    if (level.tileMap || level.terrain)
        times_.populateTime = getClockMicroseconds() - startTime - times_.layoutTime;
    return failure;
}

std::optional<LayoutFailure> Generator::generate(Seed seed, Level& level) {
    std::optional<LayoutFailure> failure = generateLayout(seed, level);
    if (!failure) {
        const double startTime = getClockMicroseconds();
        if (std::optional<Diagnostic> diagnostic = populate(level))
            failure = LayoutFailure{std::move(*diagnostic)};
        times_.populateTime += getClockMicroseconds() - startTime;
    }
    if (failure) {
        level.themes.assign(level.layout.rooms.size(), -1);
        level.props.clear();
        level.spawns.clear();
        level.scatter.clear();
    }
    return failure;
}

Level generateLevel(const Project& project, const GenerationRequest& request, Seed seed) {
    Level level;
    if (auto failure = Generator(std::make_shared<const Project>(project), request).generate(seed, level))
        throw JobError(std::move(failure->diagnostic));
    return level;
}

} // namespace warren
