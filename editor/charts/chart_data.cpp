#include "editor/charts/chart_data.h"

#include "core/formats/csv/csv.h"

#include <array>
#include <cmath>

namespace warren {

QColor getHeatColour(double fraction) {
    const auto lerpChannel = [fraction](int dark, int light) {
        return static_cast<int>(std::lerp(dark, light, std::clamp(fraction, 0.0, 1.0)));
    };
    return {lerpChannel(0x1f, 0xf0), lerpChannel(0x45, 0xe4), lerpChannel(0x80, 0x42)};
}

double computeNiceStep(double span, int maxIntervals) {
    const double minStep = span > 0 && std::isfinite(span) ? span / std::max(maxIntervals, 1) : 1;
    const double power = std::pow(10, std::floor(std::log10(minStep)));
    for (const double factor : {1, 2, 5})
        if (factor * power >= minStep)
            return factor * power;
    return 10 * power;
}

std::string formatChartCsv(const ChartData& data) {
    const auto formatText = [](const QString& label) { return escapeTextCell(label.toStdString()); };
    const auto formatCoordinate = [&formatText](const ChartAxis& axis, double coordinate) {
        return axis.categories.empty() ? formatNumberCell(QString::number(coordinate, 'g', 12).toDouble())
                                       : formatText(axis.categories.value(std::lround(coordinate)));
    };
    std::string csv = std::string(byteOrderMark) +
                      formatCsvLine(std::array<std::string, 5>{"series", formatText(data.x.title),
                                                               formatText(data.y.title), "value", "seed"});
    for (const ChartSeries& series : data.series)
        for (const ChartPoint& point : series.points)
            csv += formatCsvLine(std::array{
                formatText(series.name), formatCoordinate(data.x, point.x), formatCoordinate(data.y, point.y),
                formatNumberCell(series.kind == ChartSeries::Kind::Cells ? point.value : point.y),
                point.link ? std::to_string(point.link->seed) : ""});
    return csv;
}

} // namespace warren
