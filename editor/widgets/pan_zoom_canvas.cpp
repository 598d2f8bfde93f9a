#include "editor/widgets/pan_zoom_canvas.h"

#include <QMouseEvent>
#include <QToolTip>

namespace warren {

CanvasTransform CanvasTransform::fitBounds(const QRectF& bounds, QSize viewSize, int margin) {
    const Real2 available = glm::max(Real2(viewSize.width() - margin, viewSize.height() - margin), 1.0);
    const Real2 scale = available / glm::max(Real2(bounds.width(), bounds.height()), 1e-3);
    return {bounds.center(), std::min(scale.x, scale.y), viewSize};
}

void PanZoomCanvas::frameAll() {
    autoFrame_ = true;
    updateTransform();
    handleViewChanged();
}

void PanZoomCanvas::setContentBounds(const QRectF& bounds, double maxFitZoom) {
    contentBounds_ = bounds;
    maxFitZoom_ = maxFitZoom;
    updateTransform();
    update();
}

void PanZoomCanvas::updateTransform() {
    transform_.size = size();
    if (!autoFrame_)
        return;
    transform_ = CanvasTransform::fitBounds(contentBounds_, size(), margin_);
    transform_.zoom = std::min(transform_.zoom, maxFitZoom_);
}

void PanZoomCanvas::moveAnchorTo(QPointF anchor, QPointF pixel) {
    transform_.centre += anchor - transform_.toCanvas(pixel);
    disableAutoFrame();
    handleViewChanged();
}

bool PanZoomCanvas::event(QEvent* event) {
    if (event->type() == QEvent::Show || event->type() == QEvent::Resize) {
        updateTransform();
        handleViewChanged();
    }
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto& helpEvent = static_cast<QHelpEvent&>(*event);
    QToolTip::showText(helpEvent.globalPos(), getToolTipAt(helpEvent.pos()), this);
    return true;
}

void PanZoomCanvas::wheelEvent(QWheelEvent* event) {
    const QPointF anchor = transform_.toCanvas(event->position());
    transform_.zoom = std::clamp(transform_.zoom * std::pow(1.25, event->angleDelta().y() / 120.0), minZoom_, maxZoom_);
    moveAnchorTo(anchor, event->position());
}

void PanZoomCanvas::mousePressEvent(QMouseEvent* event) {
    panAnchor_ = transform_.toCanvas(event->position());
    hasPanned_ = false;
}

void PanZoomCanvas::mouseMoveEvent(QMouseEvent* event) {
    if (!panAnchor_)
        return;
    hasPanned_ |= (event->position() - transform_.toPixel(*panAnchor_)).manhattanLength() > 4;
    if (hasPanned_)
        moveAnchorTo(*panAnchor_, event->position());
}

void PanZoomCanvas::mouseReleaseEvent(QMouseEvent* event) {
    if (std::exchange(panAnchor_, std::nullopt) && !hasPanned_)
        handleClick(*event);
}

} // namespace warren
