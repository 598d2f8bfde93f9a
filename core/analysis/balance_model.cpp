#include "core/analysis/balance_model.h"

#include "core/generation/populate/id_index.h"
#include "core/model/project.h"
#include "core/model/room.h"
#include "core/model/spawning.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace warren {
namespace {

/// ln(10,000): a larger factor would amount to a different table.
constexpr double logScaleLimit = 9.21;
/// Limits each step, because the gradient is valid only locally.
constexpr double maxLogStep = 0.25;
constexpr int depthSampleCount = 8;

} // namespace

std::vector<std::pair<std::size_t, int>> listSpawnPointTables(const Project& project) {
    const IdIndex tableIds(project.tables);
    std::vector<std::pair<std::size_t, int>> points;
    for (std::size_t prefab = 0; prefab < project.rooms.size(); ++prefab)
        for (const SpawnPoint& point : project.rooms[prefab]->spawnPoints)
            if (const int table = tableIds(point.table); table >= 0)
                points.emplace_back(prefab, table);
    return points;
}

BalanceModel::BalanceModel(const Project& project, const GenerationRequest& request,
                           std::span<const double> meanPrefabCounts, std::vector<double> generatedPointCounts)
    : tables_(project, request), spawnPointCounts_(std::move(generatedPointCounts)) {
    for (const auto& [prefab, table] : listSpawnPointTables(project))
        spawnPointCounts_[table] += meanPrefabCounts[prefab];

    // A weight or chance of 0 disables its entry or table, so it is not tuned.
    for (int table = 0; table < std::ssize(project.tables); ++table) {
        const auto& compiledTable = tables_.tables[table];
        if (const double chance = compiledTable.chance; !project.tables[table]->chanceLocked && chance > 0)
            variables_.push_back({table, -1, chance, 0, std::min(logScaleLimit, -std::log(chance))});
        for (int entry = 0; entry < std::ssize(compiledTable.entries); ++entry)
            if (!project.tables[table]->entries[entry].weightLocked && compiledTable.entries[entry].weight > 0)
                variables_.push_back({table, entry, compiledTable.entries[entry].weight, 0, logScaleLimit});
    }
}

void BalanceModel::setLogScale(TuningVariable& variable, double logScale) {
    variable.logScale = std::clamp(logScale, -logScaleLimit, variable.maxLogScale);
    auto& table = tables_.tables[variable.tableIndex];
    double& value = variable.entryIndex < 0 ? table.chance : table.entries[variable.entryIndex].weight;
    value = variable.initialValue * std::exp(variable.logScale);
}

BalanceTotals BalanceModel::computeLevelTotals() const {
    const std::vector<BalanceTotals> tableTotals = tables_.computeMeanBalances(depthSampleCount);
    BalanceTotals totals{tables_.startSupply, 0};
    for (std::size_t table = 0; table < tableTotals.size(); ++table)
        totals.addScaled(tableTotals[table], spawnPointCounts_[table]);
    return totals;
}

double BalanceModel::computeBalance() const {
    const BalanceTotals totals = computeLevelTotals();
    return totals.supply / totals.demand;
}

// Reverse-mode differentiation: one pass from outer to inner tables gives the roll counts and all derivatives.
std::vector<double> BalanceModel::computeGradient() const {
    const BalanceTotals levelTotals = computeLevelTotals();
    const auto getEffect = [&levelTotals](const BalanceTotals& part) {
        return part.supply / levelTotals.supply - part.demand / levelTotals.demand;
    };
    // Per table: the derivative for its chance, then those for its entries.
    std::vector<std::vector<double>> tableGradients(spawnPointCounts_.size());
    std::vector<double> probabilities;
    const int sampleCount = tables_.usesDepth ? depthSampleCount : 1;
    for (int sample = 0; sample < sampleCount; ++sample) {
        const double depth = (sample + 0.5) / sampleCount;
        const std::vector<BalanceTotals> tableTotals = tables_.computeExpectedBalances(depth);
        std::vector<double> rollCounts = spawnPointCounts_;
        for (const int table : std::views::reverse(tables_.topologicalOrder)) {
            const CompiledSpawnTables::CompiledTable& compiledTable = tables_.tables[table];
            const double chance = compiledTable.getChance(depth);
            const double tableEffect = getEffect(tableTotals[table]);
            tableGradients[table].resize(compiledTable.entries.size() + 1);
            if (compiledTable.chance * evaluateCurve(compiledTable.depthChance, depth) <= 1 + 1e-9)
                tableGradients[table][0] += rollCounts[table] * tableEffect / sampleCount;
            compiledTable.computeProbabilities(depth, probabilities);
            for (std::size_t index = 0; index < probabilities.size() && chance > 0; ++index) {
                const CompiledSpawnTables::Entry& entry = compiledTable.entries[index];
                const double count = compiledTable.getMeanCount(entry);
                const double entryEffect = count * getEffect(tables_.getEntryBalance(entry, tableTotals));
                tableGradients[table][index + 1] +=
                    rollCounts[table] * probabilities[index] * (entryEffect - tableEffect / chance) / sampleCount;
                if (entry.table >= 0)
                    rollCounts[entry.table] += rollCounts[table] * probabilities[index] * count;
            }
        }
    }
    const auto getDerivative = [&](const TuningVariable& variable) {
        const double derivative = tableGradients[variable.tableIndex][variable.entryIndex + 1];
        return std::abs(derivative) < 1e-9 ? 0 : derivative;
    };
    return {std::from_range, std::views::transform(variables_, getDerivative)};
}

double BalanceModel::predictLogBalanceChange(std::span<const double> gradient, double multiplier) const {
    double sum = 0;
    for (const auto& [variable, slope] : std::views::zip(variables_, gradient))
        sum += slope * (std::clamp(multiplier * slope, -logScaleLimit, variable.maxLogScale) - variable.logScale);
    return sum;
}

// At the optimum, each unclamped `logScale` is proportional to its derivative. Each iteration bisects for the
// multiplier that cancels the residual and steps towards it. The final iterations only reduce the residual.
bool BalanceModel::solveForTarget(double target) {
    constexpr int minimisingIterations = 120;
    for (int iteration = 0; iteration < 2 * minimisingIterations; ++iteration) {
        const double residual = std::log(target / computeBalance());
        if (!std::isfinite(residual))
            return false;
        const std::vector<double> gradient = computeGradient();
        std::vector<double> steps(variables_.size());
        if (iteration < minimisingIterations) {
            double lower = -40;
            double upper = 40;
            for (int bisection = 0; bisection < 60; ++bisection)
                (predictLogBalanceChange(gradient, std::sinh((lower + upper) / 2)) < residual ? lower : upper) =
                    (lower + upper) / 2;
            const double scale = std::sinh(lower);
            for (auto [variable, slope, step] : std::views::zip(variables_, gradient, steps))
                step = (std::clamp(scale * slope, -logScaleLimit, variable.maxLogScale) - variable.logScale) / 2;
        } else {
            double sumOfSquares = 0;
            for (auto [variable, slope, step] : std::views::zip(variables_, gradient, steps)) {
                const bool isAtBound = residual * slope > 0 ? variable.logScale >= variable.maxLogScale
                                                            : variable.logScale <= -logScaleLimit;
                step = isAtBound ? 0 : slope;
                sumOfSquares += step * step;
            }
            for (double& step : steps)
                step *= sumOfSquares > 0 ? residual / sumOfSquares : 0;
        }
        const double maxStep =
            std::ranges::fold_left(steps, 0.0, [](double max, double step) { return std::max(max, std::abs(step)); });
        if (maxStep < 1e-5 && (std::abs(residual) < 1e-4 || iteration >= minimisingIterations))
            break;
        for (auto [variable, step] : std::views::zip(variables_, steps))
            setLogScale(variable, variable.logScale + step * std::min(1.0, maxLogStep / maxStep));
    }
    return std::abs(std::log(target / computeBalance())) < 1e-3;
}

} // namespace warren
