#include "core/analysis/metric_calculator.h"
#include "core/analysis/report.h"
#include "core/base/strings.h"
#include "core/formats/csv/csv.h"
#include "core/model/project.h"
#include "core/model/room.h"

#include <cmath>
#include <ranges>

namespace warren {
namespace {

/// Empty for tile dungeons and terrain, because the prediction counts prefabs.
std::string formatPrediction(double value, std::string_view unit = {}) {
    return std::isnan(value) ? "" : std::format("formula {:.2f}{}, ", value, unit);
}

std::string formatPercent(double fraction) {
    return std::isnan(fraction) ? "-" : std::format("{:.1f}%", fraction * 100);
}

void appendKeyResults(std::string& out, const SweepSummary& summary) {
    const GameEstimates& estimates = *summary.project->estimates;
    using enum metric::Index;
    const auto& values = summary.distributions;
    const auto formatPeak = [&](int index) { return formatRounded(values[index].getMax().value); };
    if (const Distribution& balance = values[Balance]; balance.getCount() == 0) {
        out += "Balance      none, as there are no enemies with health\n";
    } else {
        out += std::format("Balance      {}measured {:.2f}; from {:.2f} (seed {}) to {:.2f} (seed {})\n",
                           formatPrediction(summary.prediction.balance), balance.getMean(), balance.getMin().value,
                           balance.getMin().seed, balance.getMax().value, balance.getMax().seed);
        if (summary.balanceBand)
            out += std::format("             {} of levels lie within {:g}% of the target {:g}\n",
                               formatPercent(summary.getMeanPerLevel(summary.inBalanceBandCount)),
                               summary.balanceBand->tolerance * 100, summary.balanceBand->target);
    }
    const DiversityEntropy measured = summary.computeMeasuredDiversity();
    out += std::format("Diversity    {}measured {:.2f}{} ({} {:.2f}, themes {:.2f}, props {:.2f}); {}\n",
                       formatPrediction(summary.prediction.diversity.getTotalBits(), " bits"), measured.getTotalBits(),
                       summary.hasMapCategories() ? " bits" : "", summary.hasMapCategories() ? "plan" : "rooms",
                       measured.roomBits, measured.themeBits, measured.propBits,
                       formatCount(summary.distinctLayoutCount, "distinct layout"));
    out += std::format("Generation   median {} µs, worst {} µs: ", formatRounded(values[TotalTime].getPercentile(50)),
                       formatPeak(TotalTime));
    out += summary.meetsRuntimeBudget() ? "online\n" : "offline\n";

    out += std::format("\nEstimates, from the project's costs and {}\n",
                       formatCount(summary.playtestedCount, "simulated play"));
    out += std::format("Win rate     {}", formatPercent(values[Won].getMean()));
    if (const Distribution& ammoOutRooms = values[RoomsUntilOutOfAmmo]; ammoOutRooms.getCount() > 0)
        out += std::format("; ammunition ran out in {} of them, typically in room {:.0f} of the route",
                           ammoOutRooms.getCount(), ammoOutRooms.getPercentile(50));
    out +=
        std::format("\nLoad time    {} ms with all spawned at load, {} ms streamed\n",
                    formatRounded(values[EagerLoadTime].getMean()), formatRounded(values[StreamedLoadTime].getMean()));
    out += std::format("Live objects {} at load, {} streamed; the budget is {}\n", formatPeak(EagerObjectCount),
                       formatPeak(StreamedObjectCount), estimates.liveEntityBudget);
    out += std::format("Triangles    {} at load, {} streamed; the budget is {}\n", formatPeak(EagerTriangleCount),
                       formatPeak(StreamedTriangleCount), estimates.triangleBudget);
}

std::vector<std::string> formatValues(std::initializer_list<double> values) {
    return {std::from_range, std::views::transform(values, formatRounded)};
}

void appendTableRow(std::string& out, std::string_view name, const std::vector<std::string>& cells) {
    out += std::format("{:<28}", name);
    for (const std::string& cell : cells)
        out += std::format(" {:>10}", cell);
    out += '\n';
}

void appendMetrics(std::string& out, const SweepSummary& summary) {
    out += '\n';
    appendTableRow(out, "Metric", {"mean", "min", "p5", "median", "p95", "max"});
    for (std::size_t index = 0; index < summary.metrics.size(); ++index) {
        const Distribution& values = summary.distributions[index];
        const Metric& info = summary.metrics[index];
        const bool showsUnit = info.unit == "ms" || info.unit == "µs" || info.unit == "s" || info.unit == "m";
        if (values.getCount() > 0)
            appendTableRow(out, showsUnit ? std::format("{} ({})", info.name, info.unit) : info.name,
                           formatValues({values.getMean(), values.getMin().value, values.getPercentile(5),
                                         values.getPercentile(50), values.getPercentile(95), values.getMax().value}));
    }
}

void appendUsageFractions(std::string& out, const SweepSummary& summary) {
    out += '\n';
    if (summary.hasMapCategories()) {
        appendTableRow(out, "Part of the map", {"share"});
        for (std::size_t category = 0; const double fraction : summary.computeCategoryFractions())
            appendTableRow(out, summary.mapCategories[category++].name, {formatPercent(fraction)});
        return;
    }
    appendTableRow(out, "Room", {"weight", "used"});
    const std::vector<double> fractions = summary.computeRoomFractions();
    for (std::size_t room = 0; room < fractions.size(); ++room)
        appendTableRow(out, summary.project->rooms[room]->id,
                       {formatPercent(summary.prediction.roomFractions[room]), formatPercent(fractions[room])});
}

void appendComparison(std::string& out, const Project& project, const RequestComparison& comparison) {
    out += '\n';
    appendTableRow(out, "Balance by difficulty", {"target", "formula", "measured", "p5", "p95", "win rate"});
    for (const SweepSummary& summary : comparison.difficultySweeps) {
        const Distribution& balance = summary.distributions[metric::Balance];
        auto cells = formatValues({summary.balanceBand ? summary.balanceBand->target : undefinedMetric,
                                   summary.prediction.balance, balance.getMean(), balance.getPercentile(5),
                                   balance.getPercentile(95)});
        cells.push_back(formatPercent(summary.distributions[metric::Won].getMean()));
        appendTableRow(out, summary.request.difficulty, cells);
    }
    out += '\n';
    appendTableRow(out, "Load time by size",
                   {"layout µs", "fill µs", "worst µs", "at load ms", "stream ms", "peak live"});
    for (const SweepSummary& summary : comparison.sizeSweeps) {
        using enum metric::Index;
        const auto& values = summary.distributions;
        appendTableRow(out, formatSizeName(project, summary.request),
                       formatValues({values[LayoutTime].getPercentile(50), values[PopulateTime].getPercentile(50),
                                     values[TotalTime].getMax().value, values[EagerLoadTime].getMean(),
                                     values[StreamedLoadTime].getMean(), values[StreamedObjectCount].getMax().value}));
    }
    out +=
        std::format("\nAdaptability {}/{} combinations of mode, size and difficulty\n",
                    comparison.adaptability.supportedCombinationCount, comparison.adaptability.targetCombinationCount);
    for (const CombinationResult& combination : comparison.adaptability.combinations)
        if (combination.firstFailure)
            out += std::format("  {}, {}, {}: {} of {} failed. {}\n", combination.request.recipe,
                               formatSizeName(project, combination.request), combination.request.difficulty,
                               combination.failedCount, combination.seedCount,
                               combination.firstFailure->diagnostic.message);
}

} // namespace

std::string formatRounded(double value) {
    const bool isWhole = std::abs(value) >= 100 && std::abs(value) < 1e10;
    return std::isnan(value) ? "-" : isWhole ? std::format("{:.0f}", value) : std::format("{:.3g}", value);
}

std::string formatTextReport(const SweepSummary& summary, const RequestComparison* comparison) {
    const GenerationRequest& request = summary.request;
    std::string out = std::format("{} of \"{}\", {}{}: {} failed\n\n", formatCount(summary.seedCount, "level"),
                                  request.recipe, formatSizeName(*summary.project, request),
                                  request.difficulty.empty() ? "" : ", " + request.difficulty, summary.failedCount);
    if (summary.getSuccessCount() > 0) {
        appendKeyResults(out, summary);
        appendMetrics(out, summary);
        appendUsageFractions(out, summary);
    }
    if (comparison)
        appendComparison(out, *summary.project, *comparison);
    return out;
}

std::string formatCsvHeader(std::span<const Metric> metrics) {
    std::vector<std::string> cells{"seed"};
    for (const Metric& column : metrics)
        cells.push_back(escapeTextCell(column.name));
    cells.emplace_back("failure");
    return formatCsvLine(cells);
}

std::string formatCsvRow(const LevelMetrics& level, std::size_t metricCount) {
    std::vector<std::string> cells{std::to_string(level.seed)};
    for (std::size_t index = 0; index < metricCount; ++index)
        cells.push_back(formatNumberCell(level.failure ? undefinedMetric : level.values[index]));
    cells.push_back(level.failure ? escapeTextCell(level.failure->message) : "");
    return formatCsvLine(cells);
}

} // namespace warren
