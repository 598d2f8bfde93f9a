#include "editor/charts/plot_view.h"

#include "editor/charts/plot_layout.h"
#include "editor/widgets/string_conversion.h"

#include <QAreaSeries>
#include <QChartView>
#include <QGraphicsLayout>
#include <QLineSeries>
#include <QMouseEvent>
#include <QToolTip>
#include <QValueAxis>

#include <cmath>

namespace warren {
namespace {

using SeriesKind = ChartSeries::Kind;

QColor makeTranslucent(QColor colour, int alpha) {
    colour.setAlpha(alpha);
    return colour;
}

class QtChartsPlotView final : public QChartView, public PlotView {
public:
    QtChartsPlotView(bool compact, std::function<void(const ChartLink&, bool)> onClicked)
        : compact_(compact), onClicked_(std::move(onClicked)) {
        setFrameShape(QFrame::NoFrame);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        setMinimumHeight(60);
        setMouseTracking(true);
        setContextMenuPolicy(Qt::NoContextMenu);
        chart()->setBackgroundVisible(false);
        chart()->legend()->hide();
        chart()->layout()->setContentsMargins(0, 0, 0, 0);
        for (QValueAxis* axis : {xAxis_, yAxis_}) {
            axis->hide();
            chart()->addAxis(axis, axis == xAxis_ ? Qt::AlignBottom : Qt::AlignLeft);
        }
    }

    QWidget* getWidget() override { return this; }
    const ChartData& getData() const override { return data_; }
    QPoint getPointCentre(const ChartSeries& series, const ChartPoint& point) const override {
        return layout_.toPixels(series, point).center().toPoint();
    }

    void setData(ChartData newData) override {
        data_ = std::move(newData);
        hovered_ = {};
        setRenderHint(QPainter::Antialiasing, std::ranges::any_of(data_.series, &ChartSeries::isCurve));
        updateLayout();
        for (std::size_t index = 0; index < std::max(data_.series.size(), seriesItems_.size()); ++index)
            index < data_.series.size() ? updateSeries(index) : seriesItems_[index].hide();
        viewport()->update();
    }

private:
    /// Qt series objects are reused between updates, because creating them is slow.
    struct SeriesItems {
        QAreaSeries* area;
        QLineSeries* line;
        void hide() const {
            area->hide();
            line->hide();
        }
    };
    using PointRef = std::pair<const ChartSeries*, const ChartPoint*>;

    void updateSeries(std::size_t index) {
        if (index == seriesItems_.size()) {
            seriesItems_.push_back({new QAreaSeries(new QLineSeries(this), new QLineSeries(this)), new QLineSeries});
            for (QAbstractSeries* qtSeries :
                 std::initializer_list<QAbstractSeries*>{seriesItems_.back().area, seriesItems_.back().line}) {
                chart()->addSeries(qtSeries);
                qtSeries->attachAxis(xAxis_);
                qtSeries->attachAxis(yAxis_);
            }
        }
        const ChartSeries& series = data_.series[index];
        const auto [area, line] = seriesItems_[index];
        area->setVisible(series.kind == SeriesKind::Bars && !series.points.empty());
        line->setVisible(series.isCurve() || series.kind == SeriesKind::Outline);
        QList<QPointF> outline;
        for (const ChartPoint& point : series.points) {
            const double halfWidth = series.width * (series.kind == SeriesKind::Bars ? 0.46 : 0.5);
            const double left = point.x - halfWidth;
            const double right = point.x + halfWidth;
            if (series.isCurve()) {
                outline.append({point.x, point.y});
            } else if (series.kind == SeriesKind::Outline && !outline.empty() &&
                       left - outline.back().x() < halfWidth / 100) {
                outline.back().setY(point.y);
                outline.append({{right, point.y}, {right, 0}});
            } else {
                outline.append({{left, 0}, {left, point.y}, {right, point.y}, {right, 0}});
            }
        }
        if (area->isVisible()) {
            area->setPen(Qt::NoPen);
            area->setBrush(makeTranslucent(series.colour, 205));
            area->lowerSeries()->replace({outline.front(), outline.back()});
            area->upperSeries()->replace(outline);
        } else if (line->isVisible()) {
            line->setPen(QPen(series.colour, series.kind == SeriesKind::Line ? 2 : 1.2,
                              series.kind == SeriesKind::Dashed ? Qt::DashLine : Qt::SolidLine));
            line->replace(outline);
        }
    }

    void updateLayout() {
        layout_ = PlotLayout(data_, size(), compact_);
        chart()->setPlotArea(layout_.area);
        xAxis_->setRange(layout_.xScale.min, layout_.xScale.max);
        yAxis_->setRange(layout_.yScale.min, layout_.yScale.max);
    }

    void drawBackground(QPainter* painter, const QRectF& exposed) override {
        painter->fillRect(exposed, colours::panel);
        layout_.drawGrid(*painter);
    }

    void drawForeground(QPainter* painter, const QRectF&) override {
        painter->save();
        painter->setFont(getCaptionFont());
        for (const ChartGuide& guide : data_.guides) {
            const QRectF bounds = layout_.toPixels(guide);
            painter->setPen(QPen(guide.colour, 1.2, Qt::DashLine));
            guide.from == guide.to ? painter->drawLine(bounds.topLeft(), bounds.bottomRight())
                                   : painter->fillRect(bounds, makeTranslucent(guide.colour, 45));
        }
        for (const ChartSeries& series : data_.series) {
            for (const ChartPoint& point : series.points) {
                const QRectF bounds = layout_.toPixels(series, point);
                if (series.kind == SeriesKind::Ticks)
                    painter->fillRect(QRectF(bounds.left(), bounds.top() - 1, bounds.width(), 2), series.colour);
                if (series.kind != SeriesKind::Cells)
                    continue;
                painter->fillRect(bounds.adjusted(0.5, 0.5, -0.5, -0.5), point.colour);
                painter->setPen(point.colour.lightness() > 110 ? colours::canvas : colours::text);
                painter->drawText(bounds, Qt::AlignCenter, point.text);
            }
        }
        if (hovered_.first) {
            const QRectF bounds = layout_.toPixels(*hovered_.first, *hovered_.second);
            painter->setPen(QPen(Qt::white, 1.5));
            hovered_.first->isCurve() ? painter->drawEllipse(bounds.center(), 3.5, 3.5) : painter->drawRect(bounds);
        }
        layout_.drawLabels(*painter, data_);
        painter->restore();
    }

    /// A short bar can be picked from anywhere above it, since outliers are the levels of interest.
    PointRef findNearestPoint(QPointF position) const {
        PointRef nearest;
        double minDistance = 16;
        for (const ChartSeries& series : data_.series) {
            for (const ChartPoint& point : series.points) {
                const QRectF bounds = layout_.toPixels(series, point);
                const double dx = std::max({0.0, bounds.left() - position.x(), position.x() - bounds.right()});
                const double dy = std::max({0.0, bounds.top() - position.y(), position.y() - bounds.bottom()});
                const double distance =
                    dx + dy * (series.kind == SeriesKind::Cells ? 1 : 0.02) + (point.link ? bounds.height() * 1e-4 : 1);
                if (distance < minDistance && layout_.area.adjusted(-4, -4, 4, 4).contains(position)) {
                    minDistance = distance;
                    nearest = {&series, &point};
                }
            }
        }
        return nearest;
    }

    void setHoveredPoint(PointRef pointRef) {
        if (std::exchange(hovered_, pointRef) != pointRef)
            viewport()->update();
        viewport()->setCursor(pointRef.second && pointRef.second->link ? Qt::PointingHandCursor : Qt::ArrowCursor);
    }

    void mouseMoveEvent(QMouseEvent* event) override {
        setHoveredPoint(findNearestPoint(event->position()));
        const ChartPoint* point = hovered_.second;
        if (!point)
            return QToolTip::hideText();
        const QString linkHint = point->link ? '\n' + Tr::tr("Click to open seed %1").arg(point->link->seed) : "";
        QToolTip::showText(event->globalPosition().toPoint(), escapeAsRichText(point->toolTip + linkHint), this);
    }
    void mousePressEvent(QMouseEvent* event) override {
        const ChartPoint* point = findNearestPoint(event->position()).second;
        if (event->button() == Qt::LeftButton && point && point->link)
            onClicked_(ChartLink(*point->link), event->type() == QEvent::MouseButtonDblClick);
    }
    void mouseDoubleClickEvent(QMouseEvent* event) override { mousePressEvent(event); }
    void leaveEvent(QEvent*) override { setHoveredPoint({}); }
    void resizeEvent(QResizeEvent* event) override {
        QChartView::resizeEvent(event);
        updateLayout();
        viewport()->update();
    }

    bool compact_;
    std::function<void(const ChartLink&, bool)> onClicked_;
    QValueAxis* xAxis_ = new QValueAxis;
    QValueAxis* yAxis_ = new QValueAxis;
    ChartData data_;
    std::vector<SeriesItems> seriesItems_;
    PlotLayout layout_;
    PointRef hovered_;
};

} // namespace

PlotView* PlotView::create(bool compact, std::function<void(const ChartLink&, bool)> onClicked) {
    return new QtChartsPlotView(compact, std::move(onClicked));
}

} // namespace warren
