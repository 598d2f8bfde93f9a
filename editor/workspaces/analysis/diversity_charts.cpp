#include "editor/charts/summary_charts.h"
#include "editor/widgets/string_conversion.h"
#include "editor/widgets/style.h"
#include "editor/workspaces/analysis/analysis_charts.h"

#include <cmath>

namespace warren {

ChartData makeEntropyChart(const AnalysisResults& results, const AnalysisResults& baseline) {
    const SweepSummary& summary = *results.currentSweep;
    ChartData chart{
        Tr::tr("%1 bits").arg(formatChartValue(summary.computeMeasuredDiversity().getTotalBits())),
        summary.hasMapCategories()
            ? Tr::tr("The formula counts authored rooms, so a map has none.")
            : Tr::tr("The formula gives %1.").arg(formatChartValue(summary.prediction.diversity.getTotalBits())),
        {Tr::tr("Source"),
         {summary.hasMapCategories() ? Tr::tr("plan") : Tr::tr("rooms"), Tr::tr("themes"), Tr::tr("props")}},
        {Tr::tr("Entropy (bits)")}};
    const auto addSeries = [&](const QString& name, const DiversityEntropy& diversity, double offset,
                               ChartSeries::Kind kind, const QColor& colour) {
        ChartSeries& series = chart.series.emplace_back(ChartSeries{name, kind, colour, 0.4});
        for (const double value : {diversity.roomBits, diversity.themeBits, diversity.propBits}) {
            const qsizetype source = std::ssize(series.points);
            series.points.push_back(
                {static_cast<double>(source) + offset, value,
                 Tr::tr("%1, %2: %3 bits a level").arg(chart.x.categories[source], name, formatChartValue(value)),
                 ChartLink{summary.request, summary.distributions[metric::Rooms].getMin().seed}});
        }
    };
    const double offset = summary.hasMapCategories() ? 0 : 0.2;
    if (!summary.hasMapCategories())
        addSeries(Tr::tr("formula"), summary.prediction.diversity, -offset, ChartSeries::Kind::Bars,
                  colours::getSeriesColour(1));
    addSeries(Tr::tr("measured"), summary.computeMeasuredDiversity(), offset, ChartSeries::Kind::Bars,
              colours::getSeriesColour(0));
    if (baseline.currentSweep)
        addSeries(Tr::tr("baseline"), baseline.currentSweep->computeMeasuredDiversity(), offset,
                  ChartSeries::Kind::Outline, colours::text);
    return chart;
}

ChartData makeDistinctLayoutsChart(const AnalysisResults& results, const AnalysisResults& baseline) {
    const auto makePercentBin = [](const SweepSummary& sweep, std::uint64_t count, Seed seed) {
        return Distribution::Bin{static_cast<double>(count) / static_cast<double>(sweep.seedCount) * 100, count, seed};
    };
    const auto getDistinct = [&](const SweepSummary& sweep) {
        return makePercentBin(sweep, sweep.distinctLayoutCount, sweep.distributions[metric::Rooms].getMin().seed);
    };
    const auto getRepeated = [&](const SweepSummary& sweep) {
        const Seed seed = sweep.duplicateLayoutSeeds.empty() ? 0 : sweep.duplicateLayoutSeeds[0];
        return makePercentBin(sweep, sweep.getSuccessCount() - sweep.distinctLayoutCount, seed);
    };
    const auto getFailed = [&](const SweepSummary& sweep) {
        return makePercentBin(sweep, sweep.failedCount, sweep.failures.empty() ? 0 : sweep.failures[0].seed);
    };
    const std::vector<BarSpec> specs{
        {Tr::tr("distinct"), getDistinct}, {Tr::tr("repeated"), getRepeated}, {Tr::tr("failed"), getFailed}};
    ChartData chart =
        makeGroupedBarChart(results.sizeSweeps, baseline.sizeSweeps, getSizeLabel, specs, Tr::tr("Seeds (%)"));
    chart.headline =
        Tr::tr("%1 repeated").arg(results.currentSweep->getSuccessCount() - results.currentSweep->distinctLayoutCount);
    chart.x.title = Tr::tr("Size");
    return chart;
}

ChartData makeHeatMapChart(const AnalysisResults& results, int xMetric, int yMetric) {
    const SweepSummary& summary = *results.currentSweep;
    const auto getCellCentre = [&summary](int metric, double value, double size) {
        return (std::floor(value / size) + 0.5) * size - (summary.metrics[metric].isInteger ? 0.5 : 0);
    };
    const double width = computeBinWidth(summary, xMetric, 24);
    const double height = computeBinWidth(summary, yMetric, 16);
    std::map<std::pair<double, double>, std::pair<int, const LevelSample*>> cells;
    int maxCount = 0;
    for (const LevelSample& level : *results.samples) {
        if (std::isnan(level.metricValues[xMetric]) || std::isnan(level.metricValues[yMetric]))
            continue;
        const std::pair centre(getCellCentre(xMetric, level.metricValues[xMetric], width),
                               getCellCentre(yMetric, level.metricValues[yMetric], height));
        maxCount = std::max(maxCount, ++cells.try_emplace(centre, 0, &level).first->second.first);
    }
    if (cells.empty())
        return {.detail = Tr::tr("No level has a value for both.")};

    ChartData chart{"",
                    Tr::tr("From blue, one level, to yellow, %1 of %2.").arg(maxCount).arg(results.samples->size()),
                    makeMetricAxis(summary.metrics[xMetric]),
                    makeMetricAxis(summary.metrics[yMetric]),
                    {{Tr::tr("levels"), ChartSeries::Kind::Cells, {}, width, height}}};
    for (const auto& [position, cell] : cells) {
        const auto [count, level] = cell;
        chart.series[0].points.push_back(
            {position.first, position.second,
             Tr::tr("Levels: %1, such as one with\n%2: %3\n%4: %5")
                 .arg(QString::number(count), chart.x.title, formatChartValue(level->metricValues[xMetric]),
                      chart.y.title, formatChartValue(level->metricValues[yMetric])),
             ChartLink{summary.request, level->seed}, static_cast<double>(count),
             getHeatColour(std::sqrt((count - 1.0) / std::max(1, maxCount - 1)))});
    }
    return chart;
}

ChartData makeAdaptabilityChart(const AnalysisResults& results, const AnalysisResults& baseline) {
    if (!results.adaptability)
        return {.detail = Tr::tr("Trying each combination…")};
    const AdaptabilityResult& grid = *results.adaptability;
    ChartData chart{QString("%1/%2").arg(grid.supportedCombinationCount).arg(grid.targetCombinationCount),
                    Tr::tr("Combinations of mode, size and difficulty that work, of those wanted. A cell shows its "
                           "mean balance, or how many seeds failed."),
                    {Tr::tr("Difficulty")},
                    {Tr::tr("Recipe and size")},
                    {{Tr::tr("seeds that gave a level"), ChartSeries::Kind::Cells}}};
    if (baseline.adaptability)
        chart.headline.prepend(QString("%1 → ").arg(baseline.adaptability->supportedCombinationCount));
    const auto findOrAddCategory = [](QStringList& names, const QString& name) {
        if (!names.contains(name))
            names << name;
        return static_cast<double>(names.indexOf(name));
    };
    for (const CombinationResult& cell : grid.combinations) {
        const QString row = QString("%1 (%2), %3")
                                .arg(toQString(cell.request.recipe),
                                     cell.mode == GameMode::Cleanup ? Tr::tr("Cleanup") : Tr::tr("Survival"),
                                     toQString(formatSizeName(*results.currentSweep->project, cell.request)));
        const QString column = cell.request.difficulty.empty() ? Tr::tr("all") : toQString(cell.request.difficulty);
        const QString cellText = cell.firstFailure
                                     ? Tr::tr("✕ %1 of %2 failed").arg(cell.failedCount).arg(cell.seedCount)
                                 : std::isnan(cell.balance) ? "✓"
                                                            : "✓ " + QString::number(cell.balance, 'f', 2);
        const QString speed = cell.meetsRuntimeBudget ? Tr::tr("each in under a second (online)")
                                                      : Tr::tr("some in over a second (offline)");
        const QString outcome = cell.firstFailure
                                    ? toQString(cell.firstFailure->diagnostic.message)
                                    : Tr::tr("All %1 seeds tried gave a level, %2.").arg(cell.seedCount).arg(speed);
        chart.series[0].points.push_back(
            {findOrAddCategory(chart.x.categories, column), findOrAddCategory(chart.y.categories, row),
             row + ", " + column + "\n" + outcome,
             ChartLink{cell.request, cell.firstFailure ? cell.firstFailure->seed : 0},
             static_cast<double>(cell.seedCount - cell.failedCount),
             cell.firstFailure ? colours::getSeriesColour(1) : getHeatColour(0), cellText});
    }
    // Flip the y axis so that the first recipe is at the top.
    std::ranges::reverse(chart.y.categories);
    for (ChartPoint& point : chart.series[0].points)
        point.y = static_cast<double>(chart.y.categories.size() - 1) - point.y;
    return chart;
}

} // namespace warren
