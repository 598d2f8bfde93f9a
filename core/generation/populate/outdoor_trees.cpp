#include "core/generation/populate/outdoor_trees.h"

#include "core/base/random.h"
#include "core/model/level.h"

#include <algorithm>

namespace warren {

std::vector<OutdoorTree> computeOutdoorTrees(const Level& level) {
    std::vector<OutdoorTree> trees;
    if (!level.isOutdoorTileMap())
        return trees;
    const CarvedMap& map = *level.tileMap;
    const Real3 cellSize = level.getCellSize();
    for (int index = 0; index < std::ssize(map.tiles); ++index) {
        if (!isTree(map.tiles[index]))
            continue;
        const Int2 tile{index % map.size.x, index / map.size.x % map.size.y};
        const int floor = index / map.size.x / map.size.y;
        Random random(deriveSeed(hashStreamName("trees"), index));
        trees.push_back(
            {map.tiles[index], floor, tile, Real3{tile.x + 0.5, floor * map.floorHeight, tile.y + 0.5} * cellSize,
             360 * random.nextDouble(), std::min(cellSize.x, cellSize.z) * (0.55 + 0.3 * random.nextDouble())});
    }
    return trees;
}

} // namespace warren
