#include "core/geometry/ray.h"

#include <algorithm>

namespace warren {

Ray Ray::getTransformed(const Mat4& transform) const {
    return {transformPoint(transform, origin), transform * Vec4(direction, 0)};
}

std::optional<Vec2> Ray::intersectBox(const Aabb3f& box) const {
    if (box.isEmpty())
        return std::nullopt;
    Vec2 interval{0, std::numeric_limits<float>::max()};
    for (int axis = 0; axis < 3; ++axis) {
        if (direction[axis] == 0) {
            if (origin[axis] < box.min[axis] || origin[axis] > box.max[axis])
                return std::nullopt;
            continue;
        }
        const float minPlaneDistance = (box.min[axis] - origin[axis]) / direction[axis];
        const float maxPlaneDistance = (box.max[axis] - origin[axis]) / direction[axis];
        interval = {std::max(interval.x, std::min(minPlaneDistance, maxPlaneDistance)),
                    std::min(interval.y, std::max(minPlaneDistance, maxPlaneDistance))};
    }
    return interval.x <= interval.y ? std::optional(interval) : std::nullopt;
}

std::optional<float> Ray::intersectTriangle(const Triangle& triangle) const {
    const Vec3 edge1 = triangle[1] - triangle[0];
    const Vec3 edge2 = triangle[2] - triangle[0];
    const Vec3 directionCrossEdge = glm::cross(direction, edge2);
    const float determinant = glm::dot(edge1, directionCrossEdge);
    if (determinant == 0)
        return std::nullopt;
    const Vec3 offset = origin - triangle[0];
    const Vec3 offsetCrossEdge = glm::cross(offset, edge1);
    const float u = glm::dot(offset, directionCrossEdge) / determinant;
    const float v = glm::dot(direction, offsetCrossEdge) / determinant;
    const float distance = glm::dot(edge2, offsetCrossEdge) / determinant;
    // Tolerance, so that no ray passes between two triangles that share an edge.
    constexpr float epsilon = 1e-5F;
    const bool isInside = u >= -epsilon && v >= -epsilon && u + v <= 1 + epsilon;
    return isInside && distance >= 0 ? std::optional(distance) : std::nullopt;
}

std::optional<Vec3> Ray::intersectPlane(Vec3 point, Vec3 normal) const {
    const float denominator = glm::dot(direction, normal);
    if (std::abs(denominator) < 1e-4F)
        return std::nullopt;
    const float distance = glm::dot(point - origin, normal) / denominator;
    return distance >= 0 ? std::optional(getPoint(distance)) : std::nullopt;
}

std::optional<float> Ray::findClosestLineParameter(Vec3 point, Vec3 lineDirection) const {
    const Vec3 perpendicular =
        lineDirection - direction * (glm::dot(lineDirection, direction) / glm::dot(direction, direction));
    const float lengthSquared = glm::dot(perpendicular, perpendicular);
    return lengthSquared > 1e-4F ? std::optional(glm::dot(origin - point, perpendicular) / lengthSquared)
                                 : std::nullopt;
}

} // namespace warren
