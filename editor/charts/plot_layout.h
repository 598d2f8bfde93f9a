#pragma once

#include "editor/charts/chart_data.h"

#include <QPainter>

namespace warren {

/// The plot area, axis scales and labels of a chart. Qt's own labels use too much of a small chart and are truncated,
/// and its grid lags behind a resize.
class PlotLayout {
public:
    struct Scale {
        double min = 0;
        double max = 1;
        double step = 1;
        bool hasGrid = false;
    };

    PlotLayout() = default;
    PlotLayout(const ChartData& chart, QSize size, bool compact);

    QRectF toPixels(const QRectF& bounds) const;
    QRectF toPixels(const ChartSeries& series, const ChartPoint& point) const;
    QRectF toPixels(const ChartGuide& guide) const;
    void drawGrid(QPainter& painter) const;
    void drawLabels(QPainter& painter, const ChartData& chart) const;

    QRectF area{0, 0, 1, 1};
    Scale xScale;
    Scale yScale;

private:
    QSize size_;
    bool compact_ = false;
    bool rotateLabels_ = false;
};

} // namespace warren
