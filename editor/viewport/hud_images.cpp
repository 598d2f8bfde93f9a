#include "editor/viewport/hud_images.h"

#include <QGuiApplication>
#include <QPainter>

namespace warren {
namespace {

/// A dark rounded rectangle of `size` logical pixels, rendered at the device pixel ratio.
QImage renderHudBackground(QSize size) {
    const qreal pixelRatio = qGuiApp->devicePixelRatio();
    QImage image(size * pixelRatio, QImage::Format_ARGB32_Premultiplied);
    image.setDevicePixelRatio(pixelRatio);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(14, 16, 20, 215));
    painter.drawRoundedRect(QRect({0, 0}, size), 4, 4);
    return image;
}

} // namespace

QImage renderLabelImage(const QString& text, Vec4 colour, int maxWidth) {
    constexpr int flags = Qt::TextWordWrap | Qt::AlignCenter;
    const QSize textSize = QFontMetrics(QGuiApplication::font()).boundingRect({0, 0, maxWidth, 0}, flags, text).size();
    const QRect textRect({7, 3}, textSize.boundedTo({maxWidth, 400}));
    QImage image = renderHudBackground(textRect.size() + QSize(14, 6));
    QPainter painter(&image);
    painter.setPen(toQColor(colour));
    painter.drawText(textRect.adjusted(-1, 0, 1, 0), flags, text);
    return image;
}

QImage renderLegendImage(const std::vector<LegendEntry>& entries) {
    if (entries.empty())
        return {};
    const QFontMetrics metrics(QGuiApplication::font());
    const int lineHeight = metrics.height() + 2;
    int width = 0;
    for (const LegendEntry& entry : entries)
        width = std::clamp(metrics.horizontalAdvance(entry.text) + 2, width, 220);
    QImage image = renderHudBackground({width + 34, lineHeight * static_cast<int>(entries.size()) + 10});
    QPainter painter(&image);
    painter.setPen(QColor(225, 229, 236));
    int top = 5;
    for (const LegendEntry& entry : entries) {
        painter.fillRect(8, top + lineHeight / 2 - 5, 11, 11, toQColor(entry.colour));
        painter.drawText(QRect(26, top, width, lineHeight), Qt::AlignVCenter,
                         metrics.elidedText(entry.text, Qt::ElideRight, width));
        top += lineHeight;
    }
    return image;
}

} // namespace warren
