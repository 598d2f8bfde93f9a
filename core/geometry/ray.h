#pragma once

#include "core/geometry/aabb.h"

#include <optional>

namespace warren {

using Triangle = std::array<Vec3, 3>;

/// Not normalised.
inline Vec3 getTriangleNormal(const Triangle& triangle) {
    return glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
}

inline Vec3 getUnitAxis(int axis) {
    Vec3 unit{0};
    unit[axis] = 1;
    return unit;
}

/// Distances are in multiples of `direction`, so they are invariant under getTransformed().
struct Ray {
    Vec3 origin{0};
    Vec3 direction{0, 0, -1};

    Vec3 getPoint(float distance) const { return origin + direction * distance; }
    Ray getTransformed(const Mat4& transform) const;

    /// Returns the entry and exit distances. The entry distance is 0 if `origin` is inside `box`.
    std::optional<Vec2> intersectBox(const Aabb3f& box) const;
    /// Returns the distance to `triangle`, hitting both sides.
    std::optional<float> intersectTriangle(const Triangle& triangle) const;
    std::optional<Vec3> intersectPlane(Vec3 point, Vec3 normal) const;
    /// The parameter, on the line through `point`, of the closest approach to the ray; nullopt if they are parallel.
    std::optional<float> findClosestLineParameter(Vec3 point, Vec3 lineDirection) const;
};

} // namespace warren
