#include "core/generation/tile_dungeon/tile_dungeon_plan.h"

#include "core/base/limits.h"
#include "core/generation/prefabs/room_feasibility.h"
#include "core/generation/tile_dungeon/density_sampler.h"
#include "core/model/project.h"
#include "core/model/stored_layout.h"

#include <format>

namespace warren {
namespace {

void checkDungeonSettings(const TileDungeonPlan& plan) {
    const Recipe& recipe = plan.recipe;
    const TileDungeonSettings& settings = recipe.tileDungeon;
    const Int2 size = recipe.mapSize;
    const int minSide = std::min(size.x, size.y);
    const int maxSide = std::max(size.x, size.y);
    const auto throwError = [&]<class... Args>(const char* key, std::format_string<Args...> message, Args&&... args) {
        throwConstraintError(plan.recipePath / key, std::format(message, std::forward<Args>(args)...));
    };
    if (maxSide > limits::tilesPerAxis)
        throwError("size", "A carved map's size is at most {} tiles each way, not {}.", limits::tilesPerAxis, maxSide);
    if (static_cast<double>(size.x) * size.y * settings.floorCount > limits::tiles)
        throwError("floors", "{} floors of {}×{} are more than the {} tiles that a level may have.",
                   settings.floorCount, size.x, size.y, limits::tiles);
    const auto requireSize = [&](const std::string& subject, int minWidth, int minLength) {
        if (minSide < minWidth || maxSide < minLength)
            throwError("size", "A map of {}×{} tiles is too small for {}: it needs at least {}×{}.", size.x, size.y,
                       subject, minWidth, minLength);
    };
    requireSize(recipe.method == Method::Caves ? "caves" : std::format("a room_size of {}", settings.roomSize.min),
                plan.minFloorSize, plan.minFloorSize);
    if (settings.floorCount > 1)
        requireSize("the stairs between its floors", 7, plan.stairwell.bounds.size.z + 6);
    const auto requireWidthFitsRooms = [&](const char* key, int width) {
        if (width > settings.roomSize.min)
            throwError(key, "A {} of {} does not fit a room whose side is {}. Raise the room_size.", key, width,
                       settings.roomSize.min);
    };
    if (plan.algorithm.usesCorridorWidth)
        requireWidthFitsRooms("corridor_width", settings.corridorWidth);
    if (recipe.method == Method::Tunnel)
        requireWidthFitsRooms("tunnel_width", recipe.tunnel.tunnelWidth.min);
    for (std::size_t index = 0; recipe.method == Method::Digger && index < recipe.randomWalk.agents.size(); ++index)
        if (!TileRect{Int2{1}, size - 1}.contains(recipe.randomWalk.agents[index].position.value_or(Int2{1})))
            throwConstraintError(
                plan.recipePath / "agents" / index / "at",
                std::format("This agent starts outside the map. Its x runs from 1 to {}, and its z from 1 to {}.",
                            size.x - 2, size.y - 2));
}

} // namespace

TileDungeonPlan::TileDungeonPlan(const Project& sourceProject, int recipeIndex, int savedLevelIndex,
                                 const TileAlgorithm& tileAlgorithm)
    : algorithm(tileAlgorithm), project(sourceProject), recipe(*sourceProject.recipes[recipeIndex]),
      recipePath(PropertyPath{} / collections::recipes / recipeIndex), floorHeight(computeFloorHeight(sourceProject)),
      minFloorSize(2 + (recipe.method == Method::Caves ? 1 : recipe.tileDungeon.roomSize.min)),
      stairwell(makeStairwellPrefab(sourceProject, floorHeight)) {
    if (savedLevelIndex >= 0) {
        const SavedLevel& saved = *project.savedLevels[savedLevelIndex];
        pinned = {PropertyPath{} / collections::savedLevels / savedLevelIndex,
                  std::format("The saved level {} cannot be rebuilt: ", saved.id)};
        pinned.isSavedLevel = true;
        readPinnedRegions(saved.layout, *this);
    } else {
        checkDungeonSettings(*this);
        for (const Stamp& stamp : recipe.tileDungeon.stamps)
            stamps.push_back(makeStampPrefab(project, findIndexById(project.rooms, stamp.room), floorHeight,
                                             recipe.mapSize, recipePath / "stamps" / stamps.size()));
        pinned = {recipePath / "pins", "The pins no longer fit, so unpin all: ", recipe.mapSize,
                  recipe.tileDungeon.floorCount};
        readPinnedRegions(*recipe.pins, *this);
    }
    checkDensityLimits(recipe, recipePath,
                       static_cast<double>(pinned.mapSize.x) * pinned.mapSize.y * pinned.floorCount);
}

} // namespace warren
