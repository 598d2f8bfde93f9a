#pragma once

#include "core/io/image.h"
#include "core/scene/scene.h"

namespace warren {

enum class ThumbnailView { Oblique, Top, Front };

/// Renders `scene` to RGBA in software, so it can run on any thread. Omits ceilings and geometry above `clipHeight`
/// metres, which exposes a room's interior.
Image rasterizeThumbnail(Scene scene, Int2 size, ThumbnailView view, float clipHeight);

} // namespace warren
