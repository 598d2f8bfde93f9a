#include "core/tilemap/collision_grid.h"

#include "core/base/diagnostic.h"
#include "core/base/random.h"

#include <algorithm>
#include <format>
#include <functional>

namespace warren {
namespace {

constexpr int maxWallThickness = 8;
constexpr double maxRasterizedCells = 1 << 26;

std::vector<std::string> getLayerLabels(const MapLayer& layer) {
    std::vector<std::string> labels{layer.name, layer.className};
    for (const MapField& field : layer.fields)
        if (field.type == FieldType::Bool && field.value == "true")
            labels.push_back(field.name);
    return labels;
}

/// Collision properties that a list of labels gives to a cell.
struct LabelProperties {
    CollisionGrid::Cell cell;
    bool isOpen = false;

    LabelProperties(const std::vector<std::string>& labels, const MapRules& rules) {
        static const std::vector<std::string> scenery{"back", "background", "bg", "decor", "decoration", "shadow"};
        for (const std::string& label : labels) {
            // An exact match takes precedence, so that "Platforms" or "Back wall" can be made solid.
            const auto equalsLabel = std::bind_front(equalsIgnoringCase, std::string_view(label));
            if (!label.empty() && std::ranges::any_of(rules.solidKeywords, equalsLabel)) {
                cell.flags |= CollisionGrid::Solid;
                continue;
            }
            for (std::size_t fluid = 0; fluid < rules.fluidKeywords.size(); ++fluid)
                if (containsAnyKeyword(label, {rules.fluidKeywords[fluid]}))
                    cell.fluid = fluid + 1;
            const bool solid =
                (containsAnyKeyword(label, rules.solidKeywords) && !containsAnyKeyword(label, scenery)) ||
                equalsIgnoringCase(label, "collides");
            cell.flags |= (solid ? CollisionGrid::Solid : 0) |
                          (containsAnyKeyword(label, rules.climbableNames) ? CollisionGrid::Climbable : 0) |
                          (containsAnyKeyword(label, rules.platformKeywords) ? CollisionGrid::Platform : 0);
            isOpen |= !solid && containsAnyKeyword(label, rules.passableKeywords);
        }
        isOpen |= cell.fluid != 0 || (cell.flags & ~CollisionGrid::Solid) != 0;
    }
    bool isSolid() const { return !isOpen && cell.flags == CollisionGrid::Solid; }
};

/// Calls `visit(cell, properties, hasCollisionShape)` for each map cell that `layer` fills.
void forEachFilledCell(const MapLayer& layer, const TileMap& map, const MapRules& rules, const auto& visit) {
    if (layer.intGridDefinition) {
        std::map<int, LabelProperties> propertyCache;
        for (const auto& [value, definition] : layer.intGridDefinition->values)
            propertyCache.try_emplace(value, std::vector{definition.name}, rules);
        for (int index = 0; index < map.size.x * map.size.y; ++index) {
            const Int2 cell{index % map.size.x, index / map.size.x};
            const Int2 layerCell = (cell * map.tileSize + map.tileSize / 2) / layer.cellSize;
            const int value = layer.intGrid[layerCell.y * layer.intGridSize.x + layerCell.x];
            if (const auto match = propertyCache.find(value); match != propertyCache.end())
                visit(cell, match->second, false);
        }
        return;
    }
    if (layer.kind != LayerKind::Tiles || layer.cellSize != map.tileSize)
        return;
    const LabelProperties defaultProperties({}, rules);
    std::map<const Tileset::Entry*, LabelProperties> propertyCache;
    for (const MapTile& tile : layer.tiles) {
        if (tile.ruleUid >= 0 || !isInGrid(tile.cell, map.size))
            continue;
        if (const auto entry = tile.tileset->entries.find(tile.id); entry != tile.tileset->entries.end())
            visit(tile.cell, propertyCache.try_emplace(&entry->second, entry->second.labels, rules).first->second,
                  entry->second.hasCollisionShape);
        else
            visit(tile.cell, defaultProperties, false);
    }
}

/// Fallback if no label is solid: the layer that covers most of the border without filling the map.
const MapLayer* guessWallLayer(const std::vector<const MapLayer*>& layers, const TileMap& map, const MapRules& rules) {
    const MapLayer* best = nullptr;
    int bestBorderCount = map.size.x + map.size.y - 2;
    for (const MapLayer* layer : layers) {
        int borderCount = 0;
        int filledCount = 0;
        forEachFilledCell(*layer, map, rules, [&](Int2 cell, const LabelProperties& properties, bool) {
            filledCount += properties.isOpen ? 0 : 1;
            borderCount += !properties.isOpen && !isInGrid(cell - 1, map.size - 2) ? 1 : 0;
        });
        const bool isFirstIntGrid =
            layer->intGridDefinition && layer->cellSize == map.tileSize && !best && filledCount > 0;
        if (!LabelProperties(getLayerLabels(*layer), rules).isOpen && filledCount < map.size.x * map.size.y &&
            (borderCount > bestBorderCount || isFirstIntGrid)) {
            best = layer;
            bestBorderCount = std::max(bestBorderCount, borderCount);
        }
    }
    return best;
}

void rasterizePolygon(CollisionGrid& collision, const std::vector<Real2>& outline, Int2 tileSize, MapDoor area,
                      CollisionGrid::Flag flag) {
    for (int y = area.position.y; y < area.position.y + area.size.y; ++y) {
        const double scanlineY = (y + 0.5) * tileSize.y;
        std::vector<double> crossings;
        for (std::size_t corner = 0; corner < outline.size(); ++corner) {
            const Real2 from = outline[corner];
            const Real2 to = outline[(corner + 1) % outline.size()];
            if ((from.y <= scanlineY) != (to.y <= scanlineY))
                crossings.push_back(glm::mix(from.x, to.x, (scanlineY - from.y) / (to.y - from.y)) / tileSize.x);
        }
        std::ranges::sort(crossings);
        for (std::size_t index = 0; index + 1 < crossings.size(); index += 2)
            for (int x = std::lround(std::max(crossings[index], 0.0));
                 x < collision.size.x && x + 0.5 < crossings[index + 1]; ++x)
                collision.cells[collision.getCellIndex({x, y})].flags |= flag;
    }
}

/// LDtk entities are game objects, never walls, regardless of their names.
bool isWallObject(const MapObject& object, const MapLayer& layer, const TileMap& map, const MapRules& rules) {
    const bool hasArea = object.shape == ObjectShape::Polygon ||
                         (object.shape <= ObjectShape::Capsule && object.size.x * object.size.y > 0);
    if (map.ldtk || object.tile || !hasArea || isBoundaryObject(object) || isDoorMarker(object, layer, rules))
        return false;
    const LabelProperties properties({object.type}, rules);
    return properties.isSolid() || (!properties.isOpen && LabelProperties(getLayerLabels(layer), rules).isSolid());
}

void rasterizeObjects(CollisionGrid& collision, const TileMap& map, const MapRules& rules) {
    bool hasBoundary = false;
    double cost = 0;
    const auto rasterizeObject = [&](const MapObject& object, CollisionGrid::Flag flag, bool useOutline) {
        const MapDoor area = getCoveredCells(object, map);
        cost += static_cast<double>(area.size.x + object.points.size()) * area.size.y;
        if (cost > maxRasterizedCells)
            throw InputError("the total area of its wall, ladder and boundary objects exceeds 67108864 cells");
        if (useOutline)
            return rasterizePolygon(collision, object.getOutline(), map.tileSize, area, flag);
        for (const Int2 cell : area.getCells())
            collision.cells[collision.getCellIndex(cell)].flags |= flag;
    };
    forEachLayer(map.layers, [&](const MapLayer& layer) {
        const std::size_t previousWallCount = collision.wallObjectKeys.size();
        for (const MapObject& object : layer.objects) {
            if (isBoundaryObject(object)) {
                rasterizeObject(object, CollisionGrid::Inside, true);
                hasBoundary = true;
            } else if (isWallObject(object, layer, map, rules)) {
                rasterizeObject(object, CollisionGrid::Solid, !object.points.empty() || object.rotation != 0);
                collision.wallObjectKeys.insert(object.key);
            }
            if (containsAnyKeyword(object.getClassName(), rules.climbableNames) ||
                containsAnyKeyword(layer.name, rules.climbableNames)) {
                rasterizeObject(object, CollisionGrid::Climbable, false);
                collision.climbableObjectKeys.insert(object.key);
            }
        }
        if (collision.wallObjectKeys.size() > previousWallCount)
            collision.solidLayerNames.push_back(layer.name);
    });
    if (!hasBoundary)
        for (CollisionGrid::Cell& cell : collision.cells)
            cell.flags |= CollisionGrid::Inside;
}

bool isEdgeMostlySolid(const CollisionGrid& collision) {
    int borderCount = 0;
    for (int index = 0; index < std::ssize(collision.cells); ++index)
        if (const Int2 cell = collision.getCellPosition(index); !isInGrid(cell - 1, collision.size - 2))
            borderCount += collision.hasFlag(cell, CollisionGrid::Solid) ? 1 : 0;
    return borderCount > collision.size.x + collision.size.y - 2;
}

void collectNonCapLayers(const std::vector<MapLayer>& layers, std::vector<const MapLayer*>& result) {
    for (const MapLayer& layer : layers) {
        if (isCapLayer(layer))
            continue;
        result.push_back(&layer);
        collectNonCapLayers(layer.layers, result);
    }
}

} // namespace

std::string computeRoomDigest(const TileMap& map, const MapRules& rules) {
    std::uint64_t digest = deriveSeed(map.digest, rules.jumpHeight.value_or(-1));
    for (const auto* keywords :
         {&rules.climbableNames, &rules.solidKeywords, &rules.fluidKeywords, &rules.platformKeywords,
          &rules.passableKeywords, &rules.doorKeywords, &rules.spawnKeywords}) {
        digest = deriveSeed(digest, keywords->size());
        for (const std::string& keyword : *keywords)
            digest = deriveSeed(digest, hashStreamName(keyword));
    }
    for (const UniqueMapObject& uniqueObject : rules.uniqueObjects)
        digest = deriveSeed(digest, hashStreamName(uniqueObject.object) + static_cast<int>(uniqueObject.allowedRoom));
    return std::format("{} {:016x}", rules.view == MapView::Side ? "side" : "top", digest);
}

std::optional<MapView> parseDigestView(std::string_view digest) {
    if (digest.empty())
        return std::nullopt;
    return digest.starts_with("side") ? MapView::Side : MapView::Top;
}

bool isCapLayer(const MapLayer& layer) {
    return layer.uid < 0 && layer.kind == LayerKind::Tiles && containsAnyKeyword(layer.name.substr(0, 5), {"cap"});
}

bool isDoorMarker(const MapObject& object, const MapLayer& layer, const MapRules& rules) {
    return containsAnyKeyword(object.getClassName(), rules.doorKeywords) ||
           containsAnyKeyword(object.name, rules.doorKeywords) || containsAnyKeyword(layer.name, rules.doorKeywords);
}

bool isBoundaryObject(const MapObject& object) {
    return object.shape == ObjectShape::Polygon && object.points.size() > 2 &&
           (equalsIgnoringCase(object.name, "boundary") || equalsIgnoringCase(object.type, "boundary"));
}

CollisionGrid::CollisionGrid(const TileMap& map, const MapRules& rules)
    : size(map.size), cells(static_cast<std::size_t>(size.x) * size.y) {
    rasterizeObjects(*this, map, rules);
    std::vector<const MapLayer*> layers;
    collectNonCapLayers(map.layers, layers);

    const std::size_t objectLayerCount = solidLayerNames.size();
    // Objects define the walls only if they cover most of the border; a few furniture colliders do not.
    const bool objectsDefineWalls = objectLayerCount > 0 && isEdgeMostlySolid(*this);
    enum class WallSource { Labels, CollisionShapes, Heuristic };
    for (const WallSource source : {WallSource::Labels, WallSource::CollisionShapes, WallSource::Heuristic}) {
        const MapLayer* guessedLayer = source == WallSource::Heuristic ? guessWallLayer(layers, map, rules) : nullptr;
        for (const MapLayer* layer : layers) {
            const LabelProperties layerProperties(getLayerLabels(*layer), rules);
            const bool isWallLayer = layerProperties.isSolid() || layer == guessedLayer;
            bool hasSolidCell = false;
            forEachFilledCell(*layer, map, rules, [&](Int2 position, const LabelProperties& tile, bool hasShape) {
                const bool isWall =
                    isWallLayer || tile.isSolid() || (hasShape && source == WallSource::CollisionShapes);
                const bool solid = isWall && !layerProperties.isOpen && !tile.isOpen;
                Cell& cell = cells[getCellIndex(position)];
                cell.flags |= ((layerProperties.cell.flags | tile.cell.flags) & ~Solid) | Inside | (solid ? Solid : 0);
                cell.fluid = std::max({cell.fluid, layerProperties.cell.fluid, tile.cell.fluid});
                hasSolidCell |= solid;
            });
            if (hasSolidCell)
                solidLayerNames.push_back(layer->name);
        }
        if (objectsDefineWalls || solidLayerNames.size() > objectLayerCount)
            break;
    }
}

std::vector<Int2> CollisionGrid::findWallCellsBehind(const MapDoor& door) const {
    const std::vector<Int2> opening = door.getCells();
    std::vector<Int2> wallCells;
    // Advance inwards row by row, up to the first row that has an open cell.
    for (int depth = 0; depth < maxWallThickness; ++depth) {
        const auto isWall = [&](Int2 cell) { return hasFlag(cell - door.normal * depth, Solid); };
        const bool isFullRow = std::ranges::all_of(opening, isWall);
        for (const Int2 cell : opening)
            if (isFullRow || (depth == 0 && isWall(cell)))
                wallCells.push_back(cell - door.normal * depth);
        if (!isFullRow)
            break;
    }
    return wallCells;
}

} // namespace warren
