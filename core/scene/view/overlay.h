#pragma once

#include "core/geometry/colour.h"
#include "core/geometry/ray.h"

#include <string>
#include <vector>

namespace warren {

/// `hex` is 0xRRGGBB. Overlay colours are sRGB and unlit.
inline Vec4 makeRgbColour(std::uint32_t hex, float alpha = 1) {
    return {Vec3(hex >> 16 & 255, hex >> 8 & 255, hex & 255) / 255.F, alpha};
}

inline Vec4 toOverlayColour(Vec3 linear) {
    return {linearToSrgb(linear), 1};
}

inline Vec4 replaceAlpha(Vec4 colour, float alpha) {
    return {Vec3(colour), alpha};
}

struct OverlayVertex {
    Vec3 position{0};
    /// `pixelOffset` is along and across the line to `otherEnd`, or right and up if `otherEnd` equals `position`.
    Vec3 otherEnd{0};
    Vec2 pixelOffset{0};
    Vec2 uv{0};
    Vec4 colour{1};
};

/// Unlit triangles. Widths and radii are in pixels, independent of distance.
struct OverlayMesh {
    std::vector<OverlayVertex> vertices;

    void addLine(Vec3 from, Vec3 to, Vec4 colour, float width = 1.5F);
    void addArrow(Vec3 from, Vec3 to, Vec4 colour, float width = 3);
    void addDot(Vec3 position, Vec4 colour, float radius = 5, int segmentCount = 12);
    /// Adds twelve edges, or four for a box of zero thickness.
    void addBoxEdges(const Aabb3f& box, Vec4 colour, float width = 1.5F, const Mat4& transform = Mat4(1));
    void addBoxFaces(const Aabb3f& box, Vec4 colour);
    /// Adds translucent faces and opaque edges.
    void addBox(const Aabb3f& box, Vec4 colour);
    /// `corners` are in perimeter order.
    void addQuad(const std::array<OverlayVertex, 4>& corners);
};

struct OverlayLabel {
    Vec3 position{0};
    std::string text;
    Vec4 colour{1};
};

/// Geometry and labels drawn over a scene.
struct Overlay {
    /// Occluded by scene geometry.
    OverlayMesh depthTested;
    OverlayMesh onTop;
    std::vector<OverlayLabel> labels;
};

} // namespace warren
