#include "editor/charts/map_charts.h"

#include "editor/charts/summary_charts.h"
#include "editor/widgets/string_conversion.h"

#include <algorithm>

namespace warren {

ChartData makeMapCoverageChart(const SweepSummary& summary, const SweepSummary* baseline) {
    ChartData chart{.x = {Tr::tr("Part of the map")}, .y = {Tr::tr("Share of the map (%)")}};
    ChartSeries baselineSeries{Tr::tr("baseline"), ChartSeries::Kind::Outline, colours::text, 0.8};
    const std::vector<double> fractions = summary.computeCategoryFractions();
    const std::vector<double> baselineFractions =
        baseline ? baseline->computeCategoryFractions() : std::vector<double>();
    for (std::size_t kind = 0; kind < fractions.size(); ++kind) {
        if (fractions[kind] == 0)
            continue;
        const auto& [name, colour] = summary.mapCategories[kind];
        const auto x = static_cast<double>(chart.x.categories.size());
        chart.x.categories << toQString(name);
        const QString toolTip = Tr::tr("%1: %2 of the map").arg(toQString(name), formatPercentLabel(fractions[kind]));
        const ChartLink link{summary.request, summary.distributions[metric::WalkableFraction].getMax().seed};
        const ChartPoint point{x, fractions[kind] * 100, toolTip, link};
        chart.series.push_back({"", ChartSeries::Kind::Bars, QColor::fromRgb(colour), 0.85, 1, {point}});
        for (std::size_t index = 0; index < baselineFractions.size(); ++index)
            if (baseline->mapCategories[index].name == name)
                baselineSeries.points.push_back(makeBaselinePoint(x, toQString(name), baselineFractions[index]));
    }
    if (!baselineSeries.points.empty())
        chart.series.push_back(std::move(baselineSeries));
    return chart;
}

ChartData makeMapEntropyChart(const SweepSummary& summary) {
    const MapUsageCounts& map = summary.usage.map;
    const Real2 cellSize = 100.0 / Real2(map.probeGridSize);
    ChartData chart{.x = {Tr::tr("Along x (%)")},
                    .y = {Tr::tr("Along −z (%)")},
                    .series = {{Tr::tr("bits"), ChartSeries::Kind::Cells, {}, cellSize.x, cellSize.y}}};
    std::vector<ChartPoint>& points = chart.series[0].points;
    double maxBits = 0;
    for (int probe = 0; probe < map.probeGridSize.x * map.probeGridSize.y; ++probe) {
        const double bits = map.computeProbeEntropy(probe);
        const Real2 position = (Real2(Int2{probe % map.probeGridSize.x, probe / map.probeGridSize.x}) + 0.5) * cellSize;
        points.push_back({position.x, 100 - position.y, Tr::tr("This place: %1 bits").arg(formatChartValue(bits)),
                          std::nullopt, bits});
        maxBits = std::max(maxBits, bits);
    }
    for (ChartPoint& point : points)
        point.colour = getHeatColour(maxBits > 0 ? point.value / maxBits : 0);
    chart.detail =
        maxBits > 0 ? Tr::tr("From blue, the same in every level, to yellow, %1 bits.").arg(formatChartValue(maxBits))
                    : Tr::tr("Every seed gives the same plan.");
    return chart;
}

} // namespace warren
