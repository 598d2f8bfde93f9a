#pragma once

#include "editor/charts/chart_data.h"

#include <functional>

namespace warren {

/// The axes and data points of a chart, with a tooltip per point.
class PlotView {
public:
    /// A compact plot omits the category labels and the y-axis title.
    static PlotView* create(bool compact, std::function<void(const ChartLink&, bool isDoubleClick)> onClicked);

    virtual QWidget* getWidget() = 0;
    virtual void setData(ChartData chart) = 0;
    virtual const ChartData& getData() const = 0;
    /// In the coordinates of the widget's viewport.
    virtual QPoint getPointCentre(const ChartSeries& series, const ChartPoint& point) const = 0;

protected:
    ~PlotView() = default;
};

} // namespace warren
