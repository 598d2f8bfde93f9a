#include "core/analysis/sweep_summary.h"

#include "core/model/project.h"
#include "core/model/recipe.h"
#include "core/model/room.h"

#include <algorithm>
#include <numeric>

namespace warren {
namespace {

double computeTotalEntropy(const std::vector<std::uint64_t>& counts) {
    return std::accumulate(counts.begin(), counts.end(), 0.0) * computeEntropy({counts.begin(), counts.end()});
}

} // namespace

UsageCounts::UsageCounts(const Project& project)
    : rooms(project.rooms.size()), themes(project.themes.size()), entities(project.entities.size()),
      generatedSpawnPoints(project.tables.size()) {
    for (const auto& room : project.rooms)
        props.resize(props.size() + room->props.size());
}

void UsageCounts::accumulate(const UsageCounts& rhs) {
    map.accumulate(rhs.map);
    for (const auto member : {&UsageCounts::rooms, &UsageCounts::themes, &UsageCounts::props, &UsageCounts::entities,
                              &UsageCounts::generatedSpawnPoints})
        std::ranges::transform(rhs.*member, this->*member, (this->*member).begin(), std::plus{});
}

SweepSummary::SweepSummary(std::shared_ptr<const Project> sourceProject, GenerationRequest resolvedRequest)
    : project(std::move(sourceProject)), request(std::move(resolvedRequest)),
      prediction(predictFromWeights(*project, request)),
      mapCategories(getMapCategories(*findById(project->recipes, request.recipe))),
      balanceBand(findBalanceBand(*project, request)), metrics(listMetrics(*project)), distributions(metrics.size()),
      usage(*project), firstSeedByPrefab(project->rooms.size()) {}

DiversityEntropy SweepSummary::computeMeasuredDiversity() const {
    double propBits = usage.map.computePropEntropy();
    auto placedCount = usage.props.begin();
    for (std::size_t prefab = 0; prefab < project->rooms.size(); ++prefab)
        for (std::size_t prop = 0; prop < project->rooms[prefab]->props.size(); ++prop, ++placedCount)
            propBits += computeTotalEntropy({*placedCount, usage.rooms[prefab] - *placedCount});
    const double count = getSuccessCount() > 0 ? static_cast<double>(getSuccessCount()) : undefinedMetric;
    return {(hasMapCategories() ? usage.map.computeLayoutEntropy() : computeTotalEntropy(usage.rooms)) / count,
            computeTotalEntropy(usage.themes) / count, propBits / count};
}

std::vector<double> SweepSummary::computeCategoryFractions() const {
    return normalizeWeights({std::from_range, usage.map.categoryAreas});
}

std::vector<double> SweepSummary::computeRoomFractions() const {
    return normalizeWeights({std::from_range, usage.rooms});
}

} // namespace warren
