#include "editor/charts/summary_charts.h"

#include "core/analysis/report.h"
#include "core/model/project.h"
#include "core/model/room.h"
#include "editor/widgets/string_conversion.h"

#include <cmath>
#include <ranges>

namespace warren {

QString formatChartValue(double value) {
    return toQString(formatRounded(value));
}

QString formatPercentLabel(double fraction) {
    return std::isnan(fraction) ? "-"
                                : QString::number(fraction * 100, 'f', fraction > 0 && fraction < 0.995 ? 1 : 0) + "%";
}

QString formatDurationLabel(double microseconds) {
    return microseconds < 1e3   ? Tr::tr("%1 µs").arg(formatChartValue(microseconds))
           : microseconds < 1e6 ? Tr::tr("%1 ms").arg(formatChartValue(microseconds / 1e3))
                                : Tr::tr("%1 s").arg(formatChartValue(microseconds / 1e6));
}

ChartAxis makeMetricAxis(const Metric& metricInfo) {
    return {.title = toQString(metricInfo.getTitle()), .isInteger = metricInfo.isInteger};
}

double getHistogramMax(const SweepSummary& summary, int metric) {
    const Distribution& values = summary.distributions[metric];
    // System load makes a few levels far slower than the rest, and a level with one enemy has a huge balance.
    const bool hasOutliers = summary.metrics[metric].source == Metric::Source::Timer ||
                             (metric == metric::Balance && values.getMax().value > 2 * values.getPercentile(98));
    return hasOutliers ? values.getPercentile(98) : values.getMax().value;
}

double computeBinWidth(const SweepSummary& summary, int metric, int barCount) {
    const Distribution& values = summary.distributions[metric];
    const double maxValue = getHistogramMax(summary, metric);
    const double binWidth =
        computeNiceStep(std::max(maxValue - values.getMin().value, std::abs(maxValue) * 0.02), barCount);
    return summary.metrics[metric].isInteger ? std::max(binWidth, 1.0) : binWidth;
}

ChartSeries makeHistogramSeries(const SweepSummary& summary, int metric, double binWidth) {
    const Distribution& values = summary.distributions[metric];
    const Metric& metricInfo = summary.metrics[metric];
    const double lastBar = std::floor(getHistogramMax(summary, metric) / binWidth);
    ChartSeries series{"", ChartSeries::Kind::Bars, colours::getSeriesColour(0), binWidth};
    for (auto bin = values.getBins().begin(); bin != values.getBins().end();) {
        const auto getBarIndex = [&](const Distribution::Bin& entry) {
            return std::min(std::floor(entry.value / binWidth), lastBar);
        };
        const auto first = bin;
        std::uint64_t count = 0;
        for (; bin != values.getBins().end() && getBarIndex(*bin) == getBarIndex(*first); ++bin)
            count += bin->count;
        const double fraction = static_cast<double>(count) / static_cast<double>(values.getCount());
        QString range = formatChartValue(first->value);
        if (first != bin - 1)
            range = Tr::tr("%1 to %2").arg(range, formatChartValue(bin[-1].value));
        const QString toolTip = Tr::tr("%1: %2\n%3 of %4 levels (%5)")
                                    .arg(toQString(metricInfo.getTitle()), range, QString::number(count),
                                         QString::number(values.getCount()), formatPercentLabel(fraction));
        // Link to the bar's most extreme level.
        const ChartLink link{summary.request, first->value < values.getMean() ? first->seed : bin[-1].seed};
        const double x = (getBarIndex(*first) + 0.5) * binWidth - (metricInfo.isInteger ? 0.5 : 0);
        series.points.push_back({x, fraction * 100, toolTip, link});
    }
    return series;
}

ChartData makeDistributionChart(const SweepSummary& summary, int metric, const SweepSummary* baseline, int barCount) {
    const Distribution& values = summary.distributions[metric];
    if (values.getCount() == 0)
        return {.detail = Tr::tr("No level has a value for this.")};
    ChartData chart{Tr::tr("mean %1").arg(formatChartValue(values.getMean())),
                    Tr::tr("From %1 to %2; nine in ten lie between %3 and %4.")
                        .arg(formatChartValue(values.getMin().value), formatChartValue(values.getMax().value),
                             formatChartValue(values.getPercentile(5)), formatChartValue(values.getPercentile(95))),
                    makeMetricAxis(summary.metrics[metric]),
                    {Tr::tr("Levels (%)")}};
    const double binWidth = computeBinWidth(summary, metric, barCount);
    chart.series.push_back(makeHistogramSeries(summary, metric, binWidth));
    for (int index = 0; baseline && index < std::ssize(baseline->metrics); ++index) {
        if (baseline->metrics[index].name != summary.metrics[metric].name)
            continue;
        ChartSeries& baselineSeries = chart.series.emplace_back(makeHistogramSeries(*baseline, index, binWidth));
        baselineSeries.name =
            Tr::tr("baseline, mean %1").arg(formatChartValue(baseline->distributions[index].getMean()));
        baselineSeries.kind = ChartSeries::Kind::Outline;
        baselineSeries.colour = colours::text;
    }
    return chart;
}

void addBalanceGuides(ChartData& chart, const SweepSummary& summary, const QColor& colour) {
    if (const auto& band = summary.balanceBand)
        chart.guides.push_back({"", Qt::Vertical, band->getMin(), band->getMax(), colour});
    if (const double predicted = summary.prediction.balance; !std::isnan(predicted))
        chart.guides.push_back({"", Qt::Vertical, predicted, predicted, colour.lighter(130)});
}

QString explainMissingBalance(const SweepSummary& summary) {
    if (summary.distributions[metric::Balance].getCount() > 0)
        return {};
    if (summary.hasMapCategories())
        return Tr::tr(
            "Balance needs enemies. Add a table in Spawns, and spread it over the map under the recipe's Spawns.");
    return summary.project->tables.empty()
               ? Tr::tr("Balance needs enemies. Add a table in Spawns, and spawn points to the rooms.")
               : Tr::tr("No enemy with health appears. Put one in a table that a spawn point rolls.");
}

ChartPoint makeBaselinePoint(double x, const QString& name, double fraction) {
    return {x, fraction * 100, Tr::tr("%1\nBaseline: %2").arg(name, formatPercentLabel(fraction))};
}

ChartData makeRoomUseChart(const SweepSummary& summary, const SweepSummary* baseline) {
    ChartData chart{.x = {Tr::tr("Room")}, .y = {Tr::tr("Share of rooms (%)")}};
    chart.series = {{Tr::tr("used"), ChartSeries::Kind::Bars, colours::getSeriesColour(2), 0.85},
                    {Tr::tr("by weight"), ChartSeries::Kind::Ticks, colours::text, 0.9}};
    if (baseline)
        chart.series.push_back({Tr::tr("baseline"), ChartSeries::Kind::Outline, colours::muted, 0.8});
    const std::vector<double> usage = summary.computeRoomFractions();
    const std::vector<double>& predicted = summary.prediction.roomFractions;
    const std::vector<double> baselineUsage = baseline ? baseline->computeRoomFractions() : std::vector<double>{};
    // More bars would be illegible and slow to draw.
    constexpr std::size_t maxRooms = 60;
    auto rooms = std::ranges::to<std::vector>(std::views::iota(std::size_t{0}, usage.size()));
    if (rooms.size() > maxRooms) {
        std::ranges::sort(rooms, {}, [&](std::size_t room) { return -std::abs(usage[room] - predicted[room]); });
        rooms.resize(maxRooms);
        std::ranges::sort(rooms);
        chart.detail =
            Tr::tr("The %1 of %2 rooms whose use is furthest from their weight.").arg(maxRooms).arg(usage.size());
    }
    for (const std::size_t room : rooms) {
        const std::string& id = summary.project->rooms[room]->id;
        const auto x = static_cast<double>(chart.x.categories.size());
        chart.x.categories << toQString(id);
        const QString toolTip =
            Tr::tr("%1\n%2 of the rooms placed; %3 by weight")
                .arg(toQString(id), formatPercentLabel(usage[room]), formatPercentLabel(predicted[room]));
        const std::optional<Seed> seed = summary.firstSeedByPrefab[room];
        chart.series[0].points.push_back(
            {x, usage[room] * 100, toolTip, seed ? std::optional(ChartLink{summary.request, *seed}) : std::nullopt});
        chart.series[1].points.push_back({x, predicted[room] * 100, toolTip});
        if (const int baselineIndex = baseline ? findIndexById(baseline->project->rooms, id) : -1; baselineIndex >= 0)
            chart.series[2].points.push_back(makeBaselinePoint(x, toQString(id), baselineUsage[baselineIndex]));
    }
    return chart;
}

} // namespace warren
