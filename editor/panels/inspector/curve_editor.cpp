#include "core/reflection/json_writing.h"
#include "editor/panels/inspector/fields.h"
#include "editor/widgets/number_field.h"

#include <QMouseEvent>
#include <QPainter>

#include <cmath>

namespace warren {
namespace {

class CurveEditor : public QWidget {
public:
    CurveEditor(PropertyForm& form, FieldBinding binding) : form_(form), binding_(std::move(binding)) {
        setObjectName(binding_.getObjectName());
        setFixedHeight(78);
        setFocusPolicy(Qt::ClickFocus);
        setToolTip(Tr::tr("Click to add a point, drag to move it, and right-click to remove it."));
    }

    void loadCurve() {
        const ValueRef ref = form_.findValue(binding_.path);
        curve_ = ref ? *static_cast<const Curve*>(ref.value) : Curve();
        // Freeze the scale during a drag, or the point would move away from the cursor.
        if (draggedIndex_ < 0) {
            maxValue_ = 2;
            for (const CurvePoint& point : curve_)
                maxValue_ = std::max(maxValue_, std::ceil(point.value * 1.2));
        }
        update();
    }

protected:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(colours::raised);
        painter.setBrush(colours::canvas);
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
        painter.drawLine(pointToPixel({0, 0}), pointToPixel({1, 0}));
        painter.drawLine(pointToPixel({0, 1}), pointToPixel({1, 1}));

        painter.setFont(getCaptionFont());
        painter.setPen(colours::muted);
        const QRect textRect = rect().adjusted(6, 2, -6, -2);
        painter.drawText(textRect, Qt::AlignLeft | Qt::AlignTop, "×" + formatFieldNumber(maxValue_));
        painter.drawText(textRect, Qt::AlignLeft | Qt::AlignBottom, Tr::tr("start"));
        painter.drawText(textRect, Qt::AlignRight | Qt::AlignBottom, Tr::tr("deepest"));

        QPolygonF polyline{pointToPixel({0, evaluateCurve(curve_, 0)})};
        for (const CurvePoint& point : curve_)
            polyline << pointToPixel(point);
        polyline << pointToPixel({1, evaluateCurve(curve_, 1)});
        painter.setPen(QPen(curve_.empty() ? colours::faint : colours::accent, 1.5));
        painter.drawPolyline(polyline);
        painter.setBrush(colours::text);
        for (const CurvePoint& point : curve_)
            painter.drawEllipse(pointToPixel(point), 3.5, 3.5);
    }

    void mousePressEvent(QMouseEvent* event) override {
        Curve curve = curve_;
        auto hit = std::ranges::find_if(curve, [&](const CurvePoint& point) {
            return (pointToPixel(point) - event->position()).manhattanLength() < 11;
        });
        if (event->button() == Qt::RightButton && hit != curve.end() && draggedIndex_ < 0) {
            curve.erase(hit);
        } else if (event->button() == Qt::LeftButton) {
            const CurvePoint newPoint = pixelToPoint(event->position());
            if (hit == curve.end())
                hit = curve.insert(std::ranges::upper_bound(curve, newPoint.position, {}, &CurvePoint::position),
                                   newPoint);
            draggedIndex_ = static_cast<int>(hit - curve.begin());
            form_.beginDrag(binding_.path);
        }
        storeCurve(curve);
    }

    void mouseMoveEvent(QMouseEvent* event) override {
        if (draggedIndex_ < 0 || draggedIndex_ >= std::ssize(curve_))
            return;
        Curve curve = curve_;
        CurvePoint& point = curve[draggedIndex_] = pixelToPoint(event->position());
        if (draggedIndex_ > 0)
            point.position = std::max(point.position, curve[draggedIndex_ - 1].position);
        if (draggedIndex_ + 1 < std::ssize(curve))
            point.position = std::min(point.position, curve[draggedIndex_ + 1].position);
        storeCurve(curve);
    }

    void mouseReleaseEvent(QMouseEvent*) override { endDrag(true); }

    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() == Qt::Key_Escape)
            endDrag(false);
    }

private:
    QRectF getPlotRect() const { return QRectF(rect()).adjusted(8, 8, -8, -17); }

    QPointF pointToPixel(const CurvePoint& point) const {
        const QRectF plot = getPlotRect();
        return plot.bottomLeft() + QPointF(point.position * plot.width(), -point.value / maxValue_ * plot.height());
    }

    CurvePoint pixelToPoint(QPointF pixel) const {
        const auto snap = [](double value, double max) { return std::round(std::clamp(value, 0.0, max) * 20) / 20; };
        return {snap((pixel.x() - getPlotRect().left()) / getPlotRect().width(), 1),
                snap((getPlotRect().bottom() - pixel.y()) / getPlotRect().height() * maxValue_, maxValue_)};
    }

    void storeCurve(const Curve& curve) {
        form_.setJson(binding_.path, writeJsonValue(*binding_.descriptor, &curve));
        loadCurve();
    }

    void endDrag(bool commit) {
        draggedIndex_ = -1;
        form_.endDrag(commit);
        loadCurve();
    }

    PropertyForm& form_;
    FieldBinding binding_;
    Curve curve_;
    double maxValue_ = 2;
    int draggedIndex_ = -1;
};

} // namespace

QWidget* makeCurveEditor(PropertyForm& form, const FieldBinding& binding) {
    auto* editor = new CurveEditor(form, binding);
    form.addRefreshHandler([editor] { editor->loadCurve(); });
    return editor;
}

} // namespace warren
