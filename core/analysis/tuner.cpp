#include "core/analysis/tuner.h"

#include "core/analysis/balance_model.h"
#include "core/analysis/sweep.h"
#include "core/base/strings.h"
#include "core/model/difficulty_values.h"
#include "core/model/recipe.h"
#include "core/model/spawning.h"
#include "core/runtime/resolve_request.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace warren {
namespace {

constexpr Seed firstTuningSeed = 1'000'000'000'000;
/// Target standard error of a measurement, relative to the mean, and the maximum number of rooms it may place.
constexpr double targetStandardError = 0.00125;
constexpr double maxMeasuredRooms = 2'000'000;
constexpr int maxTuningIterations = 12;

double roundToFourDigits(double value) {
    const std::string text = std::format("{:.4g}", value);
    std::from_chars(text.data(), text.data() + text.size(), value);
    return value;
}

void applyTunedValue(Project& project, const TunedValue& value) {
    SpawnTable& table = project.tables[value.tableIndex].edit();
    setForDifficulty(value.entryIndex < 0 ? table.chance : table.entries[value.entryIndex].weight, value.difficulty,
                     value.newValue, project.difficulties);
}

double computeRelativeDeviation(const Distribution& values) {
    double sumOfSquares = 0;
    for (const Distribution::Bin& bin : values.getBins())
        sumOfSquares += static_cast<double>(bin.count) * std::pow(bin.value / values.getMean() - 1, 2);
    return std::sqrt(sumOfSquares / static_cast<double>(values.getCount()));
}

/// Tunes one difficulty. The model ignores limits and variation between levels, so each iteration measures generated
/// levels and corrects the model by the ratio of measured to predicted balance.
class DifficultyTuner {
public:
    DifficultyTuner(const Project& project, GenerationRequest request, const TuneOptions& options)
        : project_(project), request_(std::move(request)), options_(options),
          difficulty_(request_.difficulty.empty() ? defaultDifficultyKey : request_.difficulty) {
        Recipe& recipe = project_.recipes[findIndexById(project_.recipes, request_.recipe)].edit();
        recipe.balance.reset();
        // Scatter and terrain cost time and do not affect spawns.
        recipe.terrainSettings.scatterKinds.clear();
        recipe.terrainRecipe.clear();
    }

    void tuneToTarget(double target, TuningResult& tuning) {
        const SweepSummary baseline = runSweep({}, 200);
        const auto computeMeans = [&baseline](const std::vector<std::uint64_t>& counts) {
            std::vector<double> means(counts.begin(), counts.end());
            for (double& mean : means)
                mean = baseline.getMeanPerLevel(mean);
            return means;
        };
        BalanceModel model(project_, request_, computeMeans(baseline.usage.rooms),
                           computeMeans(baseline.usage.generatedSpawnPoints));
        const double levelCost = baseline.hasMapCategories() ? estimateGenerationCost(project_, request_)
                                                             : baseline.distributions[metric::Rooms].getMean();
        const double maxLevelCount = std::max(200.0, maxMeasuredRooms / levelCost);

        Distribution measured = baseline.distributions[metric::Balance];
        std::vector<TunedValue> values;
        bool isPrecise = false;
        for (int iteration = 0; iteration < maxTuningIterations; ++iteration) {
            const double relativeError = std::abs(measured.getMean() / target - 1);
            const double deviation = computeRelativeDeviation(measured);
            const double standardError = deviation / std::sqrt(measured.getCount());
            if (isPrecise && relativeError < std::max(targetStandardError, iteration > 4 ? 2 * standardError : 0))
                break;
            const double correction = measured.getMean() / model.computeBalance();
            const bool isSolved = model.solveForTarget(target / correction);
            if (!isSolved && iteration >= 2)
                throwUnreachableTarget(target, measured.getMean(), model);
            values = collectTunedValues(model);
            // The correction remains valid for an error this small.
            if (isPrecise && isSolved && relativeError < 0.02)
                break;
            isPrecise = isSolved && (iteration > 0 || relativeError < 0.02);
            const double preciseCount = std::clamp(std::pow(deviation / targetStandardError, 2), 200.0, maxLevelCount);
            measured = runSweep(values, isPrecise ? preciseCount : 400).distributions[metric::Balance];
            if (iteration + 1 == maxTuningIterations)
                throwUnreachableTarget(target, measured.getMean(), model);
        }
        const double oldBalance = baseline.distributions[metric::Balance].getMean();
        measured = runSweep(values, std::min(maxLevelCount, 2000.0)).distributions[metric::Balance];
        tuning.difficulties.push_back({difficulty_, target, oldBalance, measured.getMean()});
        tuning.values.append_range(values);
    }

private:
    SweepSummary runSweep(const std::vector<TunedValue>& values, double levelCount) {
        const auto tunedProject = std::make_shared<Project>(project_);
        for (const TunedValue& value : values)
            applyTunedValue(*tunedProject, value);
        const auto [first, last] =
            options_.seedRange.value_or(std::pair(nextSeed_, nextSeed_ + static_cast<Seed>(levelCount) - 1));
        nextSeed_ = last + 1;
        const auto shouldContinue = [&](auto, auto&) { return !options_.stopToken.stop_requested(); };
        const SweepOptions sweepOptions{first, last, 0, options_.threadCount, {}, shouldContinue};
        SweepSummary summary = sweepSeeds(tunedProject, request_, sweepOptions);
        if (options_.stopToken.stop_requested())
            throw JobError("Tuning was cancelled.");
        if (summary.getSuccessCount() == 0)
            throw JobError(summary.failures.front().diagnostic);
        if (!(summary.distributions[metric::Balance].getMean() > 0))
            throw JobError(
                makeError(PropertyPath{} / collections::tables,
                          "There is no balance to tune for " + difficulty_ +
                              ": levels need enemies with health, and a weapon in the loadout with rounds for it."));
        return summary;
    }

    std::vector<TunedValue> collectTunedValues(const BalanceModel& model) const {
        std::vector<TunedValue> values;
        for (const BalanceModel::TuningVariable& variable : model.getVariables()) {
            const SpawnTable& table = *project_.tables[variable.tableIndex];
            const double oldValue = (variable.entryIndex < 0 ? table.chance : table.entries[variable.entryIndex].weight)
                                        .getValue(difficulty_);
            const double newValue = roundToFourDigits(
                std::clamp(oldValue * std::exp(variable.logScale), 1e-300, variable.entryIndex < 0 ? 1 : 1e308));
            if (std::abs(variable.logScale) > 1e-4 && newValue != oldValue)
                values.push_back({difficulty_, variable.tableIndex, variable.entryIndex, oldValue, newValue});
        }
        return values;
    }

    [[noreturn]] void throwUnreachableTarget(double target, double nearestBalance, const BalanceModel& model) const {
        const char* reason = model.getVariables().empty() ? "with every weight and chance locked or zero"
                                                          : "with the unlocked weights and chances";
        throw JobError(makeError(PropertyPath{} / collections::tables,
                                 std::format("Target balance {:g} for {} is unreachable: {}, the nearest is {:.3g}. "
                                             "Unlock more values, or change counts, limits, health or starting rounds.",
                                             target, difficulty_, reason, nearestBalance)));
    }

    Project project_;
    GenerationRequest request_;
    const TuneOptions& options_;
    std::string difficulty_;
    Seed nextSeed_ = firstTuningSeed;
};

} // namespace

TuningResult tuneTables(const Project& project, const GenerationRequest& request, const TuneOptions& options) {
    const auto makeRequest = [&](const std::string& difficulty) {
        GenerationRequest variant = request;
        variant.difficulty = difficulty == defaultDifficultyKey && project.difficulties.empty() ? "" : difficulty;
        return resolveRequest(project, variant);
    };
    for (const auto& [difficulty, target] : options.targets) {
        makeRequest(difficulty);
        if (!(target >= 1e-6 && target <= 1e6))
            throw InputError(std::format("The target for {} must lie between 0.000001 and 1000000, not {}.", difficulty,
                                         formatNumber(target)));
    }
    TuningResult tuning;
    for (const std::string& difficulty :
         project.difficulties.empty() ? std::vector<std::string>{defaultDifficultyKey} : project.difficulties)
        if (const auto target = options.targets.find(difficulty); target != options.targets.end())
            DifficultyTuner(project, makeRequest(difficulty), options).tuneToTarget(target->second, tuning);
    return tuning;
}

void applyTuning(Project& project, const TuningResult& tuning) {
    for (const TunedValue& value : tuning.values)
        applyTunedValue(project, value);
}

std::string formatTunedValueName(const Project& project, const TunedValue& value) {
    const SpawnTable& table = *project.tables[value.tableIndex];
    if (value.entryIndex < 0)
        return table.id + ": chance";
    const SpawnTableEntry& entry = table.entries[value.entryIndex];
    return table.id + ": " + (entry.table.empty() ? entry.entity.value_or("nothing") : entry.table);
}

} // namespace warren
