#include "core/tilemap/door_tiling.h"

#include "core/graph/flood_fill.h"
#include "core/tilemap/auto_rules.h"

#include <algorithm>
#include <format>
#include <ranges>
#include <utility>

namespace warren {
namespace {

struct CellLess {
    bool operator()(Int2 lhs, Int2 rhs) const { return std::pair(lhs.x, lhs.y) < std::pair(rhs.x, rhs.y); }
};
using CellSet = std::set<Int2, CellLess>;

bool isSolidLayer(const CollisionGrid& collision, const MapLayer& layer) {
    return layer.kind == LayerKind::Tiles && std::ranges::contains(collision.solidLayerNames, layer.name);
}

/// Edits the tiles, IntGrid values and collision objects of a map copy as its doors are opened and closed.
class DoorTiler {
public:
    DoorTiler(const TileMap& source, const CollisionGrid& collision)
        : source_(source), collision_(collision), map_(source) {
        extractCapLayers(map_.layers);
    }

    void openDoor(const MapDoor& door) {
        openCells_.insert_range(door.getCells());
        const std::vector<Int2> wall = collision_.findWallCellsBehind(door);
        if (wall.empty())
            return;
        bool hasSolidTiles = false;
        forEachLayer(map_.layers, [&](MapLayer& layer) {
            hasSolidTiles |= isSolidLayer(collision_, layer);
            if (isSolidLayer(collision_, layer))
                fillCells(layer, wall, std::nullopt);
            cutWalls(layer, getPixelBounds(wall));
        });
        // If only objects define collision, any layer may draw the wall, so extend the floor behind it on all layers.
        if (!hasSolidTiles)
            fillAllLayers(wall, wall.back() - door.normal);
    }

    void closeDoor(const MapDoor& door) {
        const CellSet stamped = stampCaps(door);
        std::vector<Int2> gap = door.getCells();
        std::erase_if(gap, [&](Int2 cell) {
            return !isInGrid(cell, collision_.size) || collision_.hasFlag(cell, CollisionGrid::Solid) ||
                   openCells_.contains(cell);
        });
        if (!gap.empty())
            addWall(getPixelBounds(gap), door);
        std::erase_if(gap, [&stamped](Int2 cell) { return stamped.contains(cell); });
        if (const auto wall = gap.empty() ? std::nullopt : findRepresentativeWallCell(source_, collision_, door))
            fillAllLayers(gap, *wall);
    }

    TileMap finishMap() {
        for (const auto& [uid, cells] : changedCells_)
            reapplyAutoRules(map_, source_, uid, cells);
        return std::move(map_);
    }

private:
    Aabb2d getPixelBounds(const std::vector<Int2>& cells) const {
        Aabb2d bounds;
        for (const Int2 cell : cells)
            bounds.expand(Aabb2d::fromSize(cell * map_.tileSize, map_.tileSize));
        return bounds;
    }

    void extractCapLayers(std::vector<MapLayer>& layers) {
        std::ranges::copy_if(layers, std::back_inserter(capLayers_), isCapLayer);
        std::erase_if(layers, isCapLayer);
        for (MapLayer& layer : layers)
            extractCapLayers(layer.layers);
    }

    void fillAllLayers(const std::vector<Int2>& cells, Int2 sourceCell) {
        forEachLayer(map_.layers, [&](MapLayer& layer) {
            if (layer.kind == LayerKind::Tiles)
                fillCells(layer, cells, sourceCell);
        });
    }

    /// Copies `sourceCell` to `cells` in `layer`, or clears them if it is nullopt.
    void fillCells(MapLayer& layer, const std::vector<Int2>& cells, std::optional<Int2> sourceCell) {
        const Int2 tileSize = map_.tileSize;
        if (layer.intGridDefinition) {
            const auto getValue = [&layer](Int2 layerCell) -> int& {
                return layer.intGrid[layerCell.y * layer.intGridSize.x + layerCell.x];
            };
            const int value = sourceCell ? getValue((*sourceCell * tileSize + tileSize / 2) / layer.cellSize) : 0;
            for (const Int2 cell : cells) {
                const Int2 first = cell * tileSize / layer.cellSize;
                for (const Int2 layerCell :
                     MapDoor{first, ((cell + 1) * tileSize - 1) / layer.cellSize - first + 1}.getCells()) {
                    getValue(layerCell) = value;
                    changedCells_[layer.uid].push_back(layerCell);
                }
            }
        }
        if (layer.rules || layer.cellSize != tileSize || cells.empty())
            return;
        const auto isSourceTile = [&](const MapTile& tile) { return tile.cell == sourceCell; };
        const std::vector sourceTiles(std::from_range, std::views::filter(layer.tiles, isSourceTile));
        const CellSet replaced(std::from_range, cells);
        std::erase_if(layer.tiles, [&](const MapTile& tile) { return replaced.contains(tile.cell); });
        for (const Int2 cell : cells) {
            for (MapTile tile : sourceTiles) {
                tile.position += (cell - tile.cell) * tileSize;
                tile.cell = cell;
                layer.tiles.push_back(tile);
            }
        }
    }

    /// "cap decor" targets the layer "decor"; any other cap layer targets the solid layer.
    MapLayer* findTargetLayer(const MapLayer& capLayer) {
        MapLayer* namedLayer = nullptr;
        MapLayer* solidLayer = nullptr;
        MapLayer* topLayer = nullptr;
        const std::size_t suffixStart = capLayer.name.find_first_not_of(" :_-", capLayer.name.find_first_of(" :_-"));
        forEachLayer(map_.layers, [&](MapLayer& layer) {
            if (layer.kind != LayerKind::Tiles)
                return;
            topLayer = &layer;
            if (!solidLayer && isSolidLayer(collision_, layer))
                solidLayer = &layer;
            if (suffixStart != std::string::npos && equalsIgnoringCase(layer.name, capLayer.name.substr(suffixStart)))
                namedLayer = &layer;
        });
        return namedLayer ? namedLayer : solidLayer ? solidLayer : topLayer;
    }

    /// Stamps each connected component of cap tiles that overlaps `door`. Returns the cells that became solid.
    CellSet stampCaps(const MapDoor& door) {
        CellSet capCells;
        for (const MapLayer& capLayer : capLayers_)
            for (const MapTile& tile : capLayer.tiles)
                if (!openCells_.contains(tile.cell))
                    capCells.insert(tile.cell);
        CellSet component;
        floodFill(door.getCells(), [&](Int2 cell, const auto& enqueue) {
            if (capCells.contains(cell) && component.insert(cell).second)
                for (const Int2 normal : mapSideNormals)
                    enqueue(cell + normal);
        });
        // Clear the layers above the solid one, or their ladders and water would pass through the new wall.
        std::vector<Int2> covered = door.getCells();
        std::erase_if(covered, [&component](Int2 cell) { return !component.contains(cell); });
        bool isAboveSolidLayer = false;
        forEachLayer(map_.layers, [&](MapLayer& layer) {
            if (isSolidLayer(collision_, layer))
                isAboveSolidLayer = true;
            else if (isAboveSolidLayer && layer.kind == LayerKind::Tiles)
                fillCells(layer, covered, std::nullopt);
        });
        CellSet wallCells;
        for (const MapLayer& capLayer : capLayers_) {
            MapLayer* target = findTargetLayer(capLayer);
            if (!target)
                continue;
            std::vector<MapTile> stamp = capLayer.tiles;
            std::erase_if(stamp, [&component](const MapTile& tile) { return !component.contains(tile.cell); });
            const std::vector cells(std::from_range, std::views::transform(stamp, &MapTile::cell));
            if (isSolidLayer(collision_, *target))
                wallCells.insert_range(cells);
            fillCells(*target, cells, std::nullopt);
            target->tiles.append_range(stamp);
        }
        return wallCells;
    }

    /// Replaces each wall rectangle that overlaps `opening` with its fragments outside it. Rotated ones are not cut.
    void cutWalls(MapLayer& layer, const Aabb2d& opening) {
        std::vector<MapObject> fragments;
        std::erase_if(layer.objects, [&](const MapObject& object) {
            if (!isWall(object) || !isOverlappingRectangle(object, opening))
                return false;
            Aabb2d remainder = object.getBounds();
            for (const int axis : {0, 1}) {
                Aabb2d lowerPart = remainder;
                Aabb2d upperPart = remainder;
                lowerPart.max[axis] = remainder.min[axis] = std::max(remainder.min[axis], opening.min[axis]);
                upperPart.min[axis] = remainder.max[axis] = std::min(remainder.max[axis], opening.max[axis]);
                for (const Aabb2d& fragment : {lowerPart, upperPart})
                    if (fragment.min[axis] < fragment.max[axis])
                        fragments.push_back(makeWall(object, fragment));
            }
            return true;
        });
        layer.objects.append_range(fragments);
    }

    /// Adds a wall object to the first layer that has one, and clips the ladders that would pass through it.
    void addWall(const Aabb2d& wall, const MapDoor& door) {
        const int axis = door.getNormalAxis();
        const bool facesMax = door.normal[axis] > 0;
        bool isAdded = false;
        forEachLayer(map_.layers, [&](MapLayer& layer) {
            const auto prototype = std::ranges::find_if(layer.objects, [this](auto& object) { return isWall(object); });
            if (prototype != layer.objects.end() && !std::exchange(isAdded, true))
                layer.objects.push_back(makeWall(*prototype, wall));
            for (MapObject& object : layer.objects) {
                if (!collision_.climbableObjectKeys.contains(object.key) || !isOverlappingRectangle(object, wall))
                    continue;
                Aabb2d bounds = object.getBounds();
                (facesMax ? bounds.max : bounds.min)[axis] = (facesMax ? wall.min : wall.max)[axis];
                if (bounds.min[axis] < bounds.max[axis]) {
                    object.size = bounds.getSize();
                    object.position = bounds.min + object.pivot * object.size;
                }
            }
        });
    }

    static bool isOverlappingRectangle(const MapObject& object, const Aabb2d& area) {
        const Aabb2d bounds = object.getBounds();
        return object.shape == ObjectShape::Rectangle && object.rotation == 0 &&
               glm::all(glm::lessThan(glm::max(bounds.min, area.min), glm::min(bounds.max, area.max)));
    }

    bool isWall(const MapObject& object) const {
        return collision_.wallObjectKeys.contains(object.key) || (!map_.ldtk && object.key.starts_with("wall "));
    }

    MapObject makeWall(const MapObject& prototype, const Aabb2d& bounds) {
        MapObject wall{.type = prototype.type, .visible = prototype.visible, .fields = prototype.fields};
        wall.key = std::format("wall {}", ++addedWallCount_);
        wall.position = bounds.min;
        wall.size = bounds.getSize();
        return wall;
    }

    const TileMap& source_;
    const CollisionGrid& collision_;
    TileMap map_;
    std::vector<MapLayer> capLayers_;
    CellSet openCells_;
    int addedWallCount_ = 0;
    std::map<int, std::vector<Int2>> changedCells_;
};

} // namespace

std::optional<Int2> findRepresentativeWallCell(const TileMap& map, const CollisionGrid& collision,
                                               const MapDoor& door) {
    // Tiles adjacent to an opening are its frame, so use the most frequent tile along the whole side.
    const int axis = door.getNormalAxis();
    std::map<Int2, int, CellLess> tileCodes;
    forEachLayer(map.layers, [&](const MapLayer& layer) {
        if (isSolidLayer(collision, layer) && !layer.intGridDefinition)
            for (const MapTile& tile : layer.tiles)
                if (tile.cell[axis] == door.position[axis])
                    tileCodes[tile.cell] = (tile.id % 100'000'000) * 8 + tile.flips;
    });
    std::map<int, int> useCounts;
    for (const auto& tileCode : tileCodes)
        ++useCounts[tileCode.second];

    std::optional<Int2> best;
    std::tuple<bool, int, int> bestScore;
    for (int index = 0; index < std::ssize(collision.cells); ++index) {
        const Int2 cell = collision.getCellPosition(index);
        if (!collision.hasFlag(cell, CollisionGrid::Solid))
            continue;
        const bool isOnDoorLine = cell[axis] == door.position[axis];
        const auto tileCode = isOnDoorLine ? tileCodes.find(cell) : tileCodes.end();
        const Int2 offset = glm::abs(cell - door.position);
        const int useCount = tileCode == tileCodes.end() ? 0 : useCounts[tileCode->second];
        if (const std::tuple score(isOnDoorLine, useCount, -offset.x - offset.y); !best || score > bestScore)
            std::tie(best, bestScore) = std::pair(cell, score);
    }
    return best;
}

TileMap applyDoorStates(const TileMap& map, const CollisionGrid& collision, const std::vector<MapDoor>& openDoors,
                        const std::vector<MapDoor>& closedDoors) {
    DoorTiler tiler(map, collision);
    for (const MapDoor& door : openDoors)
        tiler.openDoor(door);
    for (const MapDoor& door : closedDoors)
        tiler.closeDoor(door);
    return tiler.finishMap();
}

} // namespace warren
