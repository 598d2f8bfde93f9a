#pragma once

#include "core/geometry/geometry.h"

#include <QWidget>

#include <optional>

namespace warren {

inline QPointF toQPoint(Real2 point) {
    return {point.x, point.y};
}
inline Real2 toReal2(QPointF point) {
    return {point.x(), point.y()};
}

/// Converts between canvas coordinates and the pixels of a view.
struct CanvasTransform {
    /// The canvas point at the centre of the view.
    QPointF centre;
    /// In pixels per canvas unit.
    double zoom = 1;
    QSize size;

    /// Centres `bounds` in a view of `viewSize`, leaving a total of `margin` pixels on the tighter axis.
    static CanvasTransform fitBounds(const QRectF& bounds, QSize viewSize, int margin);
    QPointF toPixel(QPointF point) const { return (point - centre) * zoom + QRectF({}, size).center(); }
    QRectF toPixelRect(const QRectF& rect) const { return {toPixel(rect.topLeft()), toPixel(rect.bottomRight())}; }
    QPointF toCanvas(QPointF pixel) const { return (pixel - QRectF({}, size).center()) / zoom + centre; }
    QRectF getVisibleRect() const { return {toCanvas({0, 0}), QSizeF(size) / zoom}; }
};

/// Base class of the 2D views. A drag pans, and the wheel zooms at the cursor.
class PanZoomCanvas : public QWidget {
public:
    const CanvasTransform& getTransform() const { return transform_; }
    /// Fits the content in the view, and again after each change until a pan, a zoom or disableAutoFrame().
    void frameAll();

protected:
    /// `minZoom` and `maxZoom` limit the wheel. `margin` is passed to CanvasTransform::fitBounds().
    PanZoomCanvas(double minZoom, double maxZoom, int margin) : minZoom_(minZoom), maxZoom_(maxZoom), margin_(margin) {}

    /// Sets the area that frameAll() fits, at a zoom of at most `maxFitZoom`, and repaints.
    void setContentBounds(const QRectF& bounds, double maxFitZoom = HUGE_VAL);
    bool isAutoFramed() const { return autoFrame_; }
    void disableAutoFrame() { autoFrame_ = false; }

    /// Called after a pan, a zoom, a resize or frameAll().
    virtual void handleViewChanged() { update(); }
    /// Called for a press and release that did not pan.
    virtual void handleClick(const QMouseEvent& /*event*/) {}
    virtual QString getToolTipAt(QPointF /*pixel*/) const { return {}; }

    bool event(QEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    void updateTransform();
    /// Pans so that the canvas point `anchor` is drawn at `pixel`.
    void moveAnchorTo(QPointF anchor, QPointF pixel);

    double minZoom_;
    double maxZoom_;
    int margin_;
    QRectF contentBounds_;
    double maxFitZoom_ = 1;
    bool autoFrame_ = true;
    CanvasTransform transform_;
    /// The canvas point under the cursor at the press; unset while no button is pressed.
    std::optional<QPointF> panAnchor_;
    bool hasPanned_ = false;
};

} // namespace warren
