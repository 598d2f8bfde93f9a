#include "tests/editor/support/viewport_driver.h"

#include <QDropEvent>
#include <QMimeData>
#include <QScreen>
#include <QTest>
#include <QWindow>
#include <gmock/gmock.h>

namespace warren {
namespace {

QPoint projectToPixel(const Viewport& view, Vec3 point) {
    const Vec2 pixel = view.getCamera().projectToPixel(point).value();
    const QPoint rounded = QPointF(pixel.x, pixel.y).toPoint();
    EXPECT_TRUE(view.rect().contains(rounded))
        << "point is outside the viewport: " << point.x << ", " << point.y << ", " << point.z;
    return rounded;
}

} // namespace

void clickViewport(Viewport& view, Vec3 point, Qt::KeyboardModifiers modifiers) {
    QTest::mouseClick(view.getSurface(), Qt::LeftButton, modifiers, projectToPixel(view, point));
}

void dragInViewport(Viewport& view, Vec3 from, Vec3 to, Qt::KeyboardModifiers modifiers, bool release) {
    const QPoint start = projectToPixel(view, from);
    const QPoint end = projectToPixel(view, to);
    QTest::mousePress(view.getSurface(), Qt::LeftButton, modifiers, start);
    for (const QPoint position : {(start + end) / 2, end})
        QTest::mouseEvent(QTest::MouseMove, view.getSurface(), Qt::NoButton, modifiers, position);
    if (release)
        QTest::mouseRelease(view.getSurface(), Qt::LeftButton, modifiers, end);
}

void pressKey(Viewport& view, Qt::Key key, Qt::KeyboardModifiers modifiers) {
    QTest::keyClick(view.getSurface(), key, modifiers);
}

void dropOnViewport(Viewport& view, Vec3 point, const QString& mimeType, const QByteArray& id) {
    QMimeData mimeData;
    mimeData.setData(mimeType, id);
    QDropEvent dropEvent(projectToPixel(view, point), Qt::CopyAction, &mimeData, Qt::LeftButton, {});
    QCoreApplication::sendEvent(view.getSurface(), &dropEvent);
}

QColor grabPixelColour(Viewport& view, Vec3 point) {
    EXPECT_TRUE(QTest::qWaitFor([&view] { return view.isUpToDate(); }, 30'000));
    return view.screen()->grabWindow(view.getSurface()->winId()).toImage().pixelColor(projectToPixel(view, point));
}

} // namespace warren
