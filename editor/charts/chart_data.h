#pragma once

#include "core/model/generation_request.h"
#include "core/model/layout.h"
#include "editor/widgets/style.h"

namespace warren {

/// The level that a click on a bar or point opens.
struct ChartLink {
    GenerationRequest request;
    Seed seed = 0;
};

struct ChartPoint {
    double x = 0;
    double y = 0;
    QString toolTip;
    std::optional<ChartLink> link;
    /// For cell series: the value that `colour` encodes, and an optional label.
    double value = 0;
    QColor colour;
    QString text;
};

struct ChartSeries {
    /// Outline draws unfilled bars; Ticks draws short horizontal lines.
    enum class Kind { Bars, Outline, Ticks, Line, Dashed, Cells };

    QString name;
    Kind kind = Kind::Bars;
    QColor colour;
    /// Size of a bar or cell, in axis units.
    double width = 1;
    double height = 1;
    std::vector<ChartPoint> points;

    bool isCurve() const { return kind == Kind::Line || kind == Kind::Dashed; }
};

/// A dashed line across the plot, or a band if `from` differs from `to`.
struct ChartGuide {
    QString name;
    Qt::Orientation orientation = Qt::Vertical;
    double from = 0;
    double to = 0;
    QColor colour;
};

struct ChartAxis {
    QString title;
    /// If not empty, these label the coordinates 0, 1, 2 and so on.
    QStringList categories;
    /// If positive, the axis covers at least the range from 0 to this value.
    double minUpperBound = 0;
    bool isInteger = false;
};

/// The complete contents of a chart, as a value type.
struct ChartData {
    /// The main value and a supporting line. With no series, `detail` is the empty-state message.
    QString headline;
    QString detail;
    ChartAxis x;
    ChartAxis y;
    std::vector<ChartSeries> series;
    std::vector<ChartGuide> guides;
};

/// Dark blue at 0 to yellow at 1, with monotonically increasing lightness.
QColor getHeatColour(double fraction);

/// The smallest 1, 2 or 5 times a power of ten that divides `span` into at most `maxIntervals`.
double computeNiceStep(double span, int maxIntervals);

/// One row per point.
std::string formatChartCsv(const ChartData& data);

} // namespace warren
