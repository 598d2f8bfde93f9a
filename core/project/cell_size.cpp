#include "core/project/cell_size.h"

#include "core/base/diagnostic.h"
#include "core/base/limits.h"
#include "core/model/project.h"
#include "core/model/recipe.h"
#include "core/model/room.h"
#include "core/model/stored_layout.h"

#include <algorithm>
#include <format>

namespace warren {
namespace {

void rescaleRoom(Room& room, Int3 factor, Real3 ratio) {
    for (Box& box : room.boxes) {
        box = {box.position * factor, box.size * factor};
        const Int3 extent = glm::max(glm::abs(box.position), box.size);
        if (std::max({extent.x, extent.y, extent.z}) > limits::cellCoordinate)
            throw InputError(
                std::format("At the required cell size, room {} would exceed the cell coordinate limit.", room.id));
    }
    for (Socket& socket : room.sockets) {
        socket.position = socket.position * factor + glm::max(getNormal(socket.face), 0) * (factor - 1);
        socket.size *= Int2{factor[getWidthAxis(socket.face)], factor[getHeightAxis(socket.face)]};
        socket.maxSlide *= factor[getWidthAxis(socket.face)];
    }
    for (Structure& structure : room.structures) {
        structure.position *= ratio;
        structure.size *= ratio;
    }
    for (Prop& prop : room.props)
        prop.position *= ratio;
    for (SpawnPoint& point : room.spawnPoints)
        point.position *= ratio;
}

void rescaleLayout(StoredLayout& layout, Int3 factor) {
    for (StoredRoom& room : layout.rooms)
        room.position *= factor;
    for (StoredDoor& door : layout.doors)
        door.slideOffsets *= factor.x;
}

} // namespace

bool hasTileOrTerrainRecipes(const Project& project) {
    const auto placesPrefabs = [](const auto& recipe) { return recipe->hasCapability(capability::PrefabPlacement); };
    return !std::ranges::all_of(project.recipes, placesPrefabs);
}

void changeCellSize(Project& project, Real3 cellSize) {
    if (cellSize == project.cellSize)
        return;
    const Real3 ratio = project.cellSize / cellSize;
    const Int3 factor(
        glm::mix(Real3{1}, glm::round(ratio), glm::lessThan(glm::abs(ratio - glm::round(ratio)), Real3{1e-6})));
    for (CopyOnWrite<Room>& room : project.rooms)
        rescaleRoom(room.edit(), factor, ratio);
    for (CopyOnWrite<Recipe>& sharedRecipe : project.recipes) {
        Recipe& recipe = sharedRecipe.edit();
        rescaleLayout(recipe.pins.edit(), factor);
        if (recipe.placement.maxSize)
            *recipe.placement.maxSize *= factor;
    }
    for (CopyOnWrite<SavedLevel>& level : project.savedLevels)
        rescaleLayout(level.edit().layout, factor);
    project.cellSize = cellSize;
}

} // namespace warren
