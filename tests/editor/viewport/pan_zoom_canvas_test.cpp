#include "editor/widgets/pan_zoom_canvas.h"
#include "tests/editor/support/ui_driver.h"

#include <QTest>
#include <QWheelEvent>
#include <gmock/gmock.h>

namespace warren {
namespace {

/// A 220 by 120 pixel view of content that fits at a zoom of 2.
class TestCanvas : public PanZoomCanvas {
public:
    TestCanvas() : PanZoomCanvas(1, 4, 20) {
        resize(220, 120);
        setContentBounds({0, 0, 100, 10});
    }

    void scrollWheel(QPointF pixel, int stepCount) {
        QWheelEvent wheel(pixel, pixel, {}, {0, 120 * stepCount}, {}, {}, Qt::NoScrollPhase, false);
        wheelEvent(&wheel);
    }
    using PanZoomCanvas::setContentBounds;

    int clickCount = 0;

private:
    void handleClick(const QMouseEvent& /*event*/) override { ++clickCount; }
};

TEST(PanZoomCanvas, WheelZoomsAtCursorWithinLimits) {
    TestCanvas canvas;
    EXPECT_EQ(canvas.getTransform().toPixel({0, 5}), QPointF(10, 60));
    canvas.scrollWheel({10, 60}, 10);
    EXPECT_EQ(canvas.getTransform().zoom, 4);
    EXPECT_EQ(canvas.getTransform().toPixel({0, 5}), QPointF(10, 60));
    canvas.scrollWheel({10, 60}, -20);
    EXPECT_EQ(canvas.getTransform().zoom, 1);
}

TEST(PanZoomCanvas, DragPansWithoutClickAndSuspendsFraming) {
    TestCanvas canvas;
    dragMouse(canvas, {10, 60}, {40, 80});
    EXPECT_EQ(canvas.clickCount, 0);
    canvas.setContentBounds({0, 0, 200, 10});
    EXPECT_EQ(canvas.getTransform().toPixel({0, 5}), QPointF(40, 80));
    clickWidget(canvas);
    EXPECT_EQ(canvas.clickCount, 1);
    canvas.frameAll();
    EXPECT_EQ(canvas.getTransform().zoom, 1);
}

} // namespace
} // namespace warren
