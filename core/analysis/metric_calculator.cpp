#include "core/analysis/metric_calculator.h"

#include "core/generation/populate/scatter.h"
#include "core/model/director_settings.h"
#include "core/model/project.h"
#include "core/model/recipe.h"
#include "core/model/room.h"
#include "core/model/spawning.h"
#include "core/scene/terrain/scatter_meshes.h"
#include "core/terrain/terrain.h"

#include <algorithm>
#include <cmath>

namespace warren {
namespace {

/// Estimated cost of a level without its spawned entities.
struct StaticGeometryCost {
    double triangleCount = 0;
    double loadTime = 0;
};

/// Terrain and built-in scatter have known triangle counts. Only solid scatter adds load time.
StaticGeometryCost estimateStaticGeometryCost(const Level& level) {
    const GameEstimates& estimates = *level.project->estimates;
    const auto roomCount = static_cast<double>(level.layout.rooms.size());
    const auto propCount = static_cast<double>(level.props.size());
    StaticGeometryCost staticCost{(level.isTerrainOnly() ? 0 : roomCount * estimates.roomTriangles) +
                                      propCount * estimates.propTriangles,
                                  roomCount * estimates.roomCreationMs + propCount * estimates.propCreationMs};
    if (!level.terrain)
        return staticCost;
    const Terrain& terrain = *level.terrain;
    const TerrainSettings& settings = terrain.recipe->terrainSettings;
    // A hexagon has 4 top triangles, and 3 of its 6 sides are visible.
    staticCost.triangleCount += static_cast<double>(terrain.field.heights.size()) * (settings.hexagonal ? 10 : 2);
    std::vector<double> counts(settings.scatterKinds.size());
    for (const ScatterInstance& instance : level.scatter)
        ++counts[instance.kind];
    for (std::size_t kind = 0; kind < counts.size(); ++kind) {
        const ScatterAppearance appearance(*level.project, settings.scatterKinds[kind], terrain.scatterRadiusUnit);
        double triangleCount = appearance.isBuiltIn() ? 0 : estimates.propTriangles;
        for (const std::string_view meshName : appearance.builtInMeshes)
            triangleCount += static_cast<double>(countTriangles(*getScatterMesh(meshName))) /
                             static_cast<double>(appearance.builtInMeshes.size());
        staticCost.triangleCount += std::round(counts[kind] * triangleCount);
        staticCost.loadTime += appearance.hasCollision ? counts[kind] * estimates.propCreationMs : 0;
    }
    return staticCost;
}

void measureTerrain(const Level& level, std::vector<double>& values, UsageCounts& usage) {
    values[metric::WalkableFraction] = usage.map.accumulate(level);
    if (!level.terrain)
        return;
    Aabb<glm::vec<1, float>> heightRange;
    for (const float height : level.terrain->field.heights)
        heightRange.expand(glm::vec<1, float>(height));
    values[metric::HeightRange] = heightRange.getSize().x * level.terrain->scale.y;
    values[metric::ScatterInstances] = static_cast<double>(level.scatter.size());
}

} // namespace

MetricCalculator::MetricCalculator(const Project& project, const GenerationRequest& request)
    : hasher_(project), tables_(project, request) {
    const std::vector<std::string> names = collectStatNames(project);
    statCount_ = names.size();
    for (const auto& entity : project.entities) {
        auto& stats = entityStats_.emplace_back();
        for (const auto& [name, value] : entity->stats)
            stats.emplace_back(metric::FirstStat + (std::ranges::lower_bound(names, name) - names.begin()), value);
    }
    std::size_t propCount = 0;
    for (const auto& room : project.rooms) {
        propOffsets_.push_back(propCount);
        propCount += room->props.size();
        prefabMinY_.push_back(room->getBounds().position.y);
    }
}

void MetricCalculator::measureLayout(const Level& level, std::vector<double>& values, UsageCounts& usage) {
    const std::vector<PlacedRoom>& rooms = level.layout.rooms;
    const bool themeByRoom = level.getRecipe().themeScope == ThemeScope::Room;
    floorHeights_.clear();
    for (std::size_t room = 0; room < rooms.size(); ++room) {
        const bool isPrefab = rooms[room].prefab < std::ssize(prefabMinY_);
        if (isPrefab)
            ++usage.rooms[rooms[room].prefab];
        else
            for (const SpawnPoint& point : level.getPrefab(static_cast<int>(room)).spawnPoints)
                ++usage.generatedSpawnPoints[findIndexById(level.project->tables, point.table)];
        const int floorY = rooms[room].placement.position.y + (isPrefab ? prefabMinY_[rooms[room].prefab] : 0);
        const bool isNewFloor = !std::ranges::binary_search(floorHeights_, floorY);
        if (isNewFloor)
            floorHeights_.insert(std::ranges::lower_bound(floorHeights_, floorY), floorY);
        if ((isNewFloor || themeByRoom) && level.themes[room] >= 0)
            ++usage.themes[level.themes[room]];
    }
    values[metric::Rooms] = static_cast<double>(rooms.size());
    // A terrain level has no room graph.
    if (level.isTerrainOnly())
        return;
    graph_.build(level);
    values[metric::PathLength] = static_cast<double>(graph_.getMainPath().size());
    values[metric::OffPathFraction] = 1 - values[metric::PathLength] / values[metric::Rooms];
    values[metric::DeadEnds] = graph_.getDeadEndCount();
    values[metric::Loops] = graph_.getLoopCount();
    values[metric::Floors] = static_cast<double>(floorHeights_.size());
}

void MetricCalculator::measureContents(const Level& level, std::vector<double>& values, UsageCounts& usage) {
    for (const PlacedProp& prop : level.props)
        if (const int prefab = level.layout.rooms[prop.room].prefab; prefab < std::ssize(propOffsets_))
            ++usage.props[propOffsets_[prefab] + prop.prop];
    values[metric::Props] = static_cast<double>(level.props.size());

    std::fill(values.begin() + metric::FirstStat, values.end(), 0);
    values[metric::Enemies] = values[metric::Items] = 0;
    BalanceTotals totals{tables_.startSupply, 0};
    for (const Spawn& spawn : level.spawns) {
        const double count = spawn.count;
        usage.entities[spawn.entity] += spawn.count;
        totals.addScaled(tables_.entityBalances[spawn.entity], count);
        const bool isEnemy = level.project->entities[spawn.entity]->kind == EntityKind::Enemy;
        values[isEnemy ? metric::Enemies : metric::Items] += count;
        for (const auto& [index, value] : entityStats_[spawn.entity])
            values[index] += value * count;
    }
    values[metric::AvailableDamage] = totals.supply;
    values[metric::EnemyHealth] = totals.demand;
    values[metric::Balance] = totals.demand > 0 ? totals.supply / totals.demand : undefinedMetric;
}

LevelMetrics MetricCalculator::measureLevel(const Level& level, bool runPlaytest, UsageCounts& usage) {
    LevelMetrics metrics{level.seed, std::nullopt, std::vector<double>(metric::FirstStat + statCount_, undefinedMetric),
                         hasher_.hashLayout(level)};
    std::vector<double>& values = metrics.values;
    measureLayout(level, values, usage);
    measureContents(level, values, usage);
    measureTerrain(level, values, usage);

    const GameEstimates& estimates = *level.project->estimates;
    const StaticGeometryCost staticCost = estimateStaticGeometryCost(level);
    const auto getLoadTime = [&](double enemyCount, double itemCount) {
        return staticCost.loadTime + enemyCount * estimates.enemyCreationMs + itemCount * estimates.itemCreationMs;
    };
    values[metric::EagerObjectCount] = values[metric::Enemies] + values[metric::Items];
    values[metric::EagerTriangleCount] = staticCost.triangleCount + values[metric::Enemies] * estimates.enemyTriangles +
                                         values[metric::Items] * estimates.itemTriangles;
    values[metric::EagerLoadTime] = getLoadTime(values[metric::Enemies], values[metric::Items]);
    if (!runPlaytest)
        return metrics;

    PlaytestResult result = simulatePlaytest(level);
    values[metric::Won] = result.won ? 1 : 0;
    values[metric::RoomsUntilOutOfAmmo] =
        result.outOfAmmoRouteIndex >= 0 ? result.outOfAmmoRouteIndex + 1 : undefinedMetric;
    values[metric::PlayTime] = result.route.back().elapsedSeconds;
    values[metric::SpawnedFraction] = result.spawnedOnTimeFraction;
    values[metric::StreamedObjectCount] = static_cast<double>(result.peakLiveCount);
    values[metric::StreamedTriangleCount] = staticCost.triangleCount + result.peakTriangles;
    values[metric::StreamedLoadTime] =
        getLoadTime(static_cast<double>(result.initialEnemyCount), static_cast<double>(result.initialItemCount));
    metrics.route = std::move(result.route);
    return metrics;
}

} // namespace warren
