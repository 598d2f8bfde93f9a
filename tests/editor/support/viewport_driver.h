#pragma once

#include "editor/viewport/viewport.h"

// Simulated user input in a 3D view. Points are world positions in metres.
namespace warren {

void clickViewport(Viewport& view, Vec3 point, Qt::KeyboardModifiers modifiers = {});
/// Uses the left button, which stays pressed unless `release` is true.
void dragInViewport(Viewport& view, Vec3 from, Vec3 to, Qt::KeyboardModifiers modifiers = {}, bool release = true);
void pressKey(Viewport& view, Qt::Key key, Qt::KeyboardModifiers modifiers = {});
/// Simulates a drag from the library.
void dropOnViewport(Viewport& view, Vec3 point, const QString& mimeType, const QByteArray& id);
/// The on-screen colour at the projection of `point`.
QColor grabPixelColour(Viewport& view, Vec3 point);

} // namespace warren
