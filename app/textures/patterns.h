#pragma once

#include "core/geometry/geometry.h"

#include <span>
#include <string_view>

namespace warren {

/// In pixels.
inline constexpr int patternSize = 192;

/// A tileable greyscale texture, tinted by the material colour.
struct SurfacePattern {
    std::string_view name;
    /// Returns the brightness, at most 1, at `uv` in [0, 1]. Null for an untextured surface.
    float (*getBrightness)(Vec2 uv);
    float roughness = 0.9F;
};

std::span<const SurfacePattern> getSurfacePatterns();

} // namespace warren
