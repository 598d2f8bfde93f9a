#pragma once

#include "core/geometry/geometry.h"

#include <concepts>
#include <limits>

namespace warren {

/// Axis-aligned bounding box. With integers it is the half-open range [min, max) and defaults to zero size. With
/// floating point it is closed, and defaults to inverted corners so that `expand` can start from it.
template <class Vector>
struct Aabb {
    using Scalar = Vector::value_type;
    static constexpr bool isDiscrete = std::integral<Scalar>;

    Vector min{isDiscrete ? 0 : std::numeric_limits<Scalar>::max()};
    Vector max{isDiscrete ? 0 : std::numeric_limits<Scalar>::lowest()};

    static Aabb fromCorners(Vector lhs, Vector rhs) { return {glm::min(lhs, rhs), glm::max(lhs, rhs)}; }
    static Aabb fromSize(Vector corner, Vector size = Vector{1}) { return {corner, corner + size}; }
    static Aabb fromBox(const Box& box) { return {box.position, box.getEnd()}; }
    /// Converts cells to metres.
    static Aabb fromCells(const Box& box, Real3 cellSize) {
        return {Real3(box.position) * cellSize, Real3(box.getEnd()) * cellSize};
    }
    Box toBox() const { return {min, max - min}; }

    bool isEmpty() const { return isDiscrete ? min.x >= max.x : min.x > max.x; }
    Vector getSize() const { return max - min; }
    Scalar getArea() const { return getSize().x * getSize().y; }
    Vector getCentre() const { return (min + max) / Scalar{2}; }
    /// Bits 0, 1 and 2 of `index` select `max` on x, y and z.
    Vector getCorner(int index) const { return glm::mix(min, max, glm::bvec3(index & 1, index & 2, index & 4)); }
    Scalar getDistanceTo(Vector point) const { return glm::distance(point, glm::clamp(point, min, max)); }

    Aabb operator+(Vector offset) const { return {min + offset, max + offset}; }
    Aabb getUnion(const Aabb& rhs) const { return {glm::min(min, rhs.min), glm::max(max, rhs.max)}; }
    Aabb getExpanded(Vector margin) const { return {min - margin, max + margin}; }
    Aabb getExpanded(Scalar margin) const { return getExpanded(Vector{margin}); }
    Aabb getTransformed(const Mat4& transform) const {
        const Vec3 centre = transformPoint(transform, getCentre());
        const Vec3 half = getSize() * 0.5F;
        const Vec3 extent =
            glm::abs(transform[0]) * half.x + glm::abs(transform[1]) * half.y + glm::abs(transform[2]) * half.z;
        return isEmpty() ? Aabb{} : Aabb{centre - extent, centre + extent};
    }
    void expand(const Aabb& rhs) { *this = getUnion(rhs); }
    void expand(Vector point) { expand(Aabb{point, point}); }

    bool contains(const Aabb& rhs) const {
        for (int axis = 0; axis < Vector::length(); ++axis)
            if (rhs.min[axis] < min[axis] || rhs.max[axis] > max[axis])
                return false;
        return true;
    }
    bool contains(Vector point) const { return contains(Aabb{point, point + Scalar{isDiscrete}}); }
    bool overlaps(const Aabb& rhs) const {
        // One branch on six sign bits, because six separate branches would often be mispredicted during layout.
        if constexpr (isDiscrete)
            return ((min.x - rhs.max.x) & (rhs.min.x - max.x) & (min.y - rhs.max.y) & (rhs.min.y - max.y) &
                    (min.z - rhs.max.z) & (rhs.min.z - max.z)) < 0;
        else
            return glm::all(glm::lessThanEqual(min, rhs.max)) && glm::all(glm::lessThanEqual(rhs.min, max));
    }
    bool operator==(const Aabb&) const = default;
};

using Aabb3i = Aabb<Int3>;
using Aabb3f = Aabb<Vec3>;
using Aabb3d = Aabb<Real3>;
using Aabb2d = Aabb<Real2>;
/// The vectors' y is the map's z.
using TileRect = Aabb<Int2>;

} // namespace warren
