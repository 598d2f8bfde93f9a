#pragma once

#include "core/geometry/geometry.h"

#include <string>

namespace warren {

/// The exact sRGB transfer function and its inverse, for channels in [0, 1]. `linearToSrgb` clamps its input.
Vec3 srgbToLinear(Vec3 srgb);
Vec3 linearToSrgb(Vec3 linear);

/// Converts sRGB "#rgb" or "#rrggbb" to linear RGB. Returns `defaultColour` for any other `text`.
Vec3 parseHexColour(std::string_view text, Vec3 defaultColour = Vec3{1});
std::string formatHexColour(Vec3 linear);

} // namespace warren
