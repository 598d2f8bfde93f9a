#include "editor/charts/plot_layout.h"

#include <cmath>

namespace warren {
namespace {

/// In axis units.
QRectF getDataBounds(const ChartSeries& series, const ChartPoint& point) {
    if (series.isCurve())
        return {point.x, point.y, 0, 0};
    if (series.kind == ChartSeries::Kind::Cells)
        return {point.x - series.width / 2, point.y - series.height / 2, series.width, series.height};
    return QRectF(point.x - series.width / 2, 0, series.width, point.y).normalized();
}

struct AxisRange {
    double min = HUGE_VAL;
    double max = -HUGE_VAL;

    void expand(double from, double to) {
        min = std::min(min, from);
        max = std::max(max, to);
    }
};

/// A `tight` scale ends at the data bounds; any other ends at a multiple of its step.
PlotLayout::Scale computeAxisScale(const ChartAxis& axis, AxisRange range, double tickCount, bool tight) {
    if (!axis.categories.empty())
        return {-0.5, static_cast<double>(axis.categories.size()) - 0.5, static_cast<double>(axis.categories.size())};
    if (axis.minUpperBound > 0)
        range.expand(0, axis.minUpperBound);
    if (!std::isfinite(range.max - range.min))
        range = {0, 1};
    if (range.max == range.min)
        range.max += std::max(1.0, std::abs(range.max));
    const double step = std::max(computeNiceStep(range.max - range.min, std::max(static_cast<int>(tickCount), 2)),
                                 axis.isInteger ? 1.0 : 0.0);
    if (tight || axis.isInteger)
        return {range.min, range.max, step, !tight};
    return {std::floor(range.min / step) * step, std::ceil(range.max / step - 1e-9) * step, step, true};
}

int measureMaxLabelWidth(const QStringList& labels) {
    const QFontMetrics metrics(getCaptionFont());
    int maxWidth = 0;
    for (const QString& label : labels.mid(0, 200))
        maxWidth = std::max(maxWidth, metrics.horizontalAdvance(label));
    return maxWidth;
}

/// Returns (position, label) pairs. Categories are subsampled to at most `maxLabels`.
std::vector<std::pair<double, QString>> computeTicks(const PlotLayout::Scale& scale, const QStringList& categories,
                                                     double maxLabels) {
    std::vector<std::pair<double, QString>> ticks;
    const auto stride = static_cast<qsizetype>(std::ceil(static_cast<double>(categories.size()) / maxLabels));
    for (qsizetype index = 0; index < categories.size(); index += stride)
        ticks.emplace_back(index, categories[index]);
    const double maxMagnitude = std::max(-scale.min, scale.max);
    const auto [unit, suffix] = maxMagnitude >= 1e6   ? std::pair(1e6, "M")
                                : maxMagnitude >= 1e4 ? std::pair(1e3, "k")
                                                      : std::pair(1.0, "");
    for (int index = 0; categories.empty() && index < 100; ++index) {
        const double position = (std::ceil(scale.min / scale.step - 1e-9) + index) * scale.step;
        if (position > scale.max + scale.step * 1e-6)
            break;
        ticks.emplace_back(position, position == 0 ? "0" : QString::number(position / unit) + suffix);
    }
    return ticks;
}

} // namespace

PlotLayout::PlotLayout(const ChartData& chart, QSize size, bool compact) : size_(size), compact_(compact) {
    AxisRange xRange;
    AxisRange yRange;
    bool hasCells = false;
    for (const ChartSeries& series : chart.series) {
        hasCells |= series.kind == ChartSeries::Kind::Cells;
        for (const ChartPoint& point : series.points) {
            const QRectF bounds = getDataBounds(series, point);
            xRange.expand(bounds.left(), bounds.right());
            yRange.expand(series.isCurve() ? 0 : bounds.top(), bounds.bottom());
        }
    }
    for (const ChartGuide& guide : chart.guides)
        (guide.orientation == Qt::Vertical ? xRange : yRange).expand(guide.from, guide.to);

    const int leftMargin = !chart.y.categories.empty()
                               ? std::min(measureMaxLabelWidth(chart.y.categories) + 10, size.width() / 3)
                           : compact ? 22
                                     : 46;
    const int labelWidth = measureMaxLabelWidth(chart.x.categories);
    rotateLabels_ = !compact && (labelWidth + 4) * chart.x.categories.size() > size.width() - leftMargin;
    const int bottomMargin = rotateLabels_                ? std::min(labelWidth, 60) * 7 / 10 + 12
                             : chart.x.categories.empty() ? 28
                                                          : 17;
    area = QRectF(leftMargin, 6, std::max(10, size.width() - leftMargin - 12),
                  std::max(10, size.height() - bottomMargin - 6));
    xScale = computeAxisScale(chart.x, xRange, area.width() / 40, hasCells);
    yScale = computeAxisScale(chart.y, yRange, area.height() / 18, hasCells);
}

QRectF PlotLayout::toPixels(const QRectF& bounds) const {
    const double scaleX = area.width() / (xScale.max - xScale.min);
    const double scaleY = area.height() / (yScale.max - yScale.min);
    return {area.left() + (bounds.left() - xScale.min) * scaleX,
            area.bottom() - (bounds.bottom() - yScale.min) * scaleY, bounds.width() * scaleX, bounds.height() * scaleY};
}

QRectF PlotLayout::toPixels(const ChartSeries& series, const ChartPoint& point) const {
    return toPixels(getDataBounds(series, point));
}

QRectF PlotLayout::toPixels(const ChartGuide& guide) const {
    return toPixels(guide.orientation == Qt::Vertical
                        ? QRectF(guide.from, yScale.min, guide.to - guide.from, yScale.max - yScale.min)
                        : QRectF(xScale.min, guide.from, xScale.max - xScale.min, guide.to - guide.from));
}

void PlotLayout::drawGrid(QPainter& painter) const {
    if (xScale.hasGrid)
        for (const auto& [position, text] : computeTicks(xScale, {}, 1))
            painter.fillRect(QRectF(std::round(toPixels({position, 0, 0, 0}).x()), area.top(), 1, area.height()),
                             colours::raised);
    if (yScale.hasGrid)
        for (const auto& [position, text] : computeTicks(yScale, {}, 1))
            painter.fillRect(QRectF(area.left(), std::round(toPixels({0, position, 0, 0}).y()), area.width(), 1),
                             colours::raised);
}

void PlotLayout::drawLabels(QPainter& painter, const ChartData& chart) const {
    const QFontMetrics metrics(getCaptionFont());
    const auto drawLabel = [&](const QRectF& box, Qt::Alignment alignment, const QString& text) {
        painter.drawText(box, static_cast<int>(alignment | Qt::AlignVCenter),
                         metrics.elidedText(text, Qt::ElideRight, static_cast<int>(box.width())));
    };
    painter.setPen(colours::muted);
    for (const auto& [position, text] : computeTicks(yScale, chart.y.categories, area.height() / 11))
        drawLabel(QRectF(0, toPixels({0, position, 0, 0}).y() - 8, area.left() - 4, 16), Qt::AlignRight, text);
    const bool hasCategories = !chart.x.categories.empty();
    auto xTicks = computeTicks(xScale, chart.x.categories, area.width() / 14);
    if (compact_ && hasCategories)
        xTicks.clear();
    for (const auto& [position, text] : xTicks) {
        painter.save();
        painter.translate(toPixels({position, 0, 0, 0}).x(), area.bottom() + 2);
        painter.rotate(rotateLabels_ ? -45 : 0);
        drawLabel(rotateLabels_ ? QRectF(-66, -3, 62, 14) : QRectF(-150, 0, 300, 14),
                  rotateLabels_ ? Qt::AlignRight : Qt::AlignHCenter, text);
        painter.restore();
    }
    if (!hasCategories || compact_)
        drawLabel(QRectF(0, size_.height() - 14, size_.width(), 14), Qt::AlignHCenter, chart.x.title);
    if (!compact_ && chart.y.categories.empty()) {
        painter.rotate(-90);
        drawLabel(QRectF(-size_.height(), 0, size_.height(), 14), Qt::AlignHCenter, chart.y.title);
    }
}

} // namespace warren
