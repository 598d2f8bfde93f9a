#include "core/analysis/analytic_prediction.h"

#include "core/analysis/balance_model.h"
#include "core/model/director_settings.h"
#include "core/model/project.h"
#include "core/model/recipe.h"
#include "core/model/room.h"
#include "core/model/spawning.h"
#include "core/model/stored_layout.h"
#include "core/model/theme.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace warren {
namespace {

double getRangeMidpoint(const Range& range) {
    return (range.min + range.max) / 2.0;
}

double estimateRoomCount(const Project& project, const GenerationRequest& request) {
    if (request.roomCount)
        return *request.roomCount;
    if (const SavedLevel* savedLevel = findById(project.savedLevels, request.savedLevel))
        return static_cast<double>(savedLevel->layout.rooms.size());
    const auto& graph = findById(project.recipes, request.recipe)->flowGraph;
    double roomCount = graph.sideRoomCount;
    for (const GraphNode& node : graph.nodes)
        roomCount += node.chance.getValue(request.difficulty) * getRangeMidpoint(node.repeatCount);
    for (const GraphEdge& edge : graph.edges)
        roomCount += graph.connectors && !edge.skipsConnectors ? getRangeMidpoint(graph.connectors->count) : 0;
    return roomCount;
}

/// Assumes that a grouped prop appears in proportion to its weight in the group.
double computePropEntropy(const Room& room, const std::string& difficulty) {
    NameMap<double> groupWeights;
    for (const Prop& prop : room.props)
        groupWeights[prop.group] += prop.chance.getValue(difficulty);
    NameMap<double> groupScales;
    for (const PropGroup& group : room.propGroups)
        groupScales[group.id] = groupWeights[group.id] > 0 ? getRangeMidpoint(group.count) / groupWeights[group.id] : 0;
    double bits = 0;
    for (const Prop& prop : room.props) {
        const auto scale = groupScales.find(prop.group);
        const double factor = scale == groupScales.end() ? 1 : scale->second;
        const double chance = std::min(1.0, prop.chance.getValue(difficulty) * factor);
        bits += computeEntropy({chance, 1 - chance});
    }
    return bits;
}

} // namespace

std::vector<double> normalizeWeights(std::vector<double> weights) {
    const double maxWeight = weights.empty() ? 0 : std::ranges::max(weights);
    if (maxWeight <= 0)
        return weights;
    double total = 0;
    for (double& weight : weights)
        total += weight /= maxWeight;
    for (double& weight : weights)
        weight /= total;
    return weights;
}

double computeEntropy(std::vector<double> weights) {
    double bits = 0;
    for (const double probability : normalizeWeights(std::move(weights)))
        bits -= probability > 0 ? probability * std::log2(probability) : 0;
    return bits;
}

AnalyticPrediction predictFromWeights(const Project& project, const GenerationRequest& request) {
    const auto getWeight = [&request](const auto& item) { return item->weight.getValue(request.difficulty); };
    // The prediction counts prefabs, so it is undefined for tile dungeons and terrain.
    const Recipe* recipe = findById(project.recipes, request.recipe);
    const bool usesPrefabs = !recipe || recipe->hasCapability(capability::PrefabPlacement);
    const double roomCount = usesPrefabs ? estimateRoomCount(project, request) : undefinedMetric;
    AnalyticPrediction prediction;
    prediction.roomFractions = normalizeWeights({std::from_range, std::views::transform(project.rooms, getWeight)});
    std::vector themeWeights(std::from_range, std::views::transform(project.themes, getWeight));
    for (std::size_t theme = 0; recipe && theme < themeWeights.size(); ++theme)
        themeWeights[theme] *= recipe->allowsTheme(project.themes[theme]->id) ? 1 : 0;
    prediction.diversity = {roomCount * computeEntropy(prediction.roomFractions),
                            roomCount * computeEntropy(themeWeights), roomCount * 0};

    const CompiledSpawnTables tables(project, request);
    const std::vector<BalanceTotals> tableTotals = tables.computeMeanBalances(64);
    BalanceTotals totals{tables.startSupply, 0};
    for (const auto& [room, fraction] : std::views::zip(project.rooms, prediction.roomFractions))
        prediction.diversity.propBits += roomCount * fraction * computePropEntropy(*room, request.difficulty);
    for (const auto& [prefab, table] : listSpawnPointTables(project))
        totals.addScaled(tableTotals[table], roomCount * prediction.roomFractions[prefab]);
    prediction.balance = totals.demand > 0 ? totals.supply / totals.demand : undefinedMetric;
    return prediction;
}

double estimateGenerationCost(const Project& project, const GenerationRequest& request) {
    const Recipe& recipe = *findById(project.recipes, request.recipe);
    const auto getMapCost = [](const Recipe& mapRecipe) {
        return static_cast<double>(mapRecipe.mapSize.x) * mapRecipe.mapSize.y *
               (mapRecipe.hasCapability(capability::TileMap) ? mapRecipe.tileDungeon.floorCount : 1) / 32;
    };
    const Recipe* terrainRecipe =
        recipe.hasCapability(capability::HeightField) ? nullptr : findById(project.recipes, recipe.terrainRecipe);
    const bool usesPrefabs = recipe.hasCapability(capability::PrefabPlacement);
    const double cost = usesPrefabs ? request.roomCount.value_or(400) : getMapCost(recipe);
    return std::max(1.0, cost) + (terrainRecipe ? getMapCost(*terrainRecipe) : 0);
}

std::optional<BalanceBand> findBalanceBand(const Project& project, const GenerationRequest& request) {
    if (const Recipe* recipe = findById(project.recipes, request.recipe); recipe && recipe->balance)
        return BalanceBand{recipe->balance->target.getValue(request.difficulty), recipe->balance->tolerance};
    const auto target = project.estimates->balanceTargets.find(request.difficulty);
    const bool hasTarget = target != project.estimates->balanceTargets.end();
    return hasTarget ? std::optional(BalanceBand{target->second, project.estimates->balanceTolerance}) : std::nullopt;
}

} // namespace warren
