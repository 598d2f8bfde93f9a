#include "core/model/level.h"

#include "core/model/project.h"
#include "core/model/recipe.h"
#include "core/model/room.h"

namespace warren {

Real3 Level::getCellSize() const {
    return {cellWidth.value_or(project->cellSize.x), project->cellSize.y, project->cellSize.z};
}

const Room& Level::getPrefab(int room) const {
    return resolvePrefab(project->rooms, generatedPrefabs.get(), layout.rooms[room].prefab);
}

const Recipe& Level::getRecipe() const {
    return *findById(project->recipes, request.recipe);
}

bool Level::isTerrainOnly() const {
    return terrain && getRecipe().hasCapability(capability::HeightField);
}

bool Level::isOutdoorTileMap() const {
    return tileMap && getRecipe().tileDungeon.outdoors;
}

Real3 Level::getPosition(int room, Real3 localPosition) const {
    return layout.rooms[room].placement.transformPoint(localPosition) * getCellSize();
}

Real3 Level::getPosition(const Spawn& spawn) const {
    return getPosition(spawn.room, getPrefab(spawn.room).spawnPoints[spawn.point].position);
}

Box Level::getBounds(int room) const {
    return layout.rooms[room].placement.transformBox(getPrefab(room).getBounds());
}

} // namespace warren
