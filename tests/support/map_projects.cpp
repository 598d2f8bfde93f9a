#include "tests/support/map_projects.h"

#include "tests/support/test_projects.h"

namespace warren {

Project makeMapProject(Method method, Int2 size, const std::function<void(Recipe&)>& configure) {
    Project project = makePopulatedProject();
    Recipe& recipe = project.recipes[0].edit();
    recipe.method = method;
    recipe.mapSize = size;
    configure(recipe);
    return project;
}

void configureGrassAndTrees(Recipe& recipe) {
    recipe.terrainSettings.frequency = 0.04;
    recipe.terrainSettings.scatterKinds = {{{}, "grass", "", {0.4, 0.8}, {0, 90}, 0.3, 3, 0.1},
                                           {{}, "tree", "", {0.45, 0.65}, {0, 90}, 0.01, 1, 1.2}};
}

} // namespace warren
