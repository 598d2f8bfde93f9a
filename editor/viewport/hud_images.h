#pragma once

#include "core/scene/style_catalogue.h"
#include "core/scene/view/overlay.h"

#include <QImage>

#include <map>
#include <vector>

// Images for a viewport's HUD, since widgets cannot be drawn over its native window.
namespace warren {

inline QColor toQColor(Vec4 colour) {
    return QColor::fromRgbF(colour.r, colour.g, colour.b, colour.a);
}

inline Vec4 fromQColor(const QColor& colour) {
    return {colour.redF(), colour.greenF(), colour.blueF(), colour.alphaF()};
}

inline QColor getKeyQColor(int key) {
    return toQColor(toOverlayColour(getKeyColour(key)));
}

/// Text wraps at `maxWidth`.
QImage renderLabelImage(const QString& text, Vec4 colour = Vec4(0.9F, 0.92F, 0.95F, 1), int maxWidth = 460);

struct LegendEntry {
    Vec4 colour{1};
    QString text;
};

/// Returns a null image if `entries` is empty.
QImage renderLegendImage(const std::vector<LegendEntry>& entries);

/// Keyed by Qt::Alignment within the view.
using HudImages = std::map<int, QImage>;

} // namespace warren
