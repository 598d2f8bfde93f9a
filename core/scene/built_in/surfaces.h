#pragma once

#include <span>
#include <string_view>

namespace warren {

struct BuiltInSurface {
    std::string_view name;
    /// Tileable greyscale image, tinted by the material colour. Empty if untextured.
    std::string_view png;
    float roughness = 0.9F;
};

/// Generated at build time by the program in app/textures.
std::span<const BuiltInSurface> getBuiltInSurfaces();

} // namespace warren
