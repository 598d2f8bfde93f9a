#pragma once

#include <glm/glm.hpp>

#include <array>
#include <cstdint>
#include <string_view>

namespace warren {

using Int2 = glm::ivec2;
using Int3 = glm::ivec3;
/// User-entered values. Double precision, so that they are saved exactly as entered.
using Real2 = glm::dvec2;
using Real3 = glm::dvec3;
using Vec2 = glm::vec2;
using Vec3 = glm::vec3;
using Vec4 = glm::vec4;
using Mat4 = glm::mat4;

enum class Face : std::uint8_t { PlusX, MinusX, PlusY, MinusY, PlusZ, MinusZ };

inline constexpr std::array allFaces{Face::PlusX, Face::MinusX, Face::PlusY, Face::MinusY, Face::PlusZ, Face::MinusZ};
inline constexpr std::array<std::string_view, 6> faceKeys{"+x", "-x", "+y", "-y", "+z", "-z"};

constexpr int getAxis(Face face) {
    return static_cast<int>(face) / 2;
}
constexpr bool isPositive(Face face) {
    return static_cast<int>(face) % 2 == 0;
}
constexpr Face getOppositeFace(Face face) {
    return static_cast<Face>(static_cast<int>(face) ^ 1);
}
constexpr Face makeFace(int axis, bool positive) {
    return static_cast<Face>(axis * 2 + (positive ? 0 : 1));
}

/// The axes of the width and of the height of an opening in `face`.
constexpr int getWidthAxis(Face face) {
    return getAxis(face) == 0 ? 2 : 0;
}
constexpr int getHeightAxis(Face face) {
    return getAxis(face) == 1 ? 2 : 1;
}

inline Int3 getNormal(Face face) {
    Int3 normal{0};
    normal[getAxis(face)] = isPositive(face) ? 1 : -1;
    return normal;
}

inline int getManhattanLength(Int3 offset) {
    return std::abs(offset.x) + std::abs(offset.y) + std::abs(offset.z);
}

inline Vec3 transformPoint(const Mat4& transform, Vec3 point) {
    return transform * Vec4(point, 1);
}

/// The cells [position, position + size), as a project file stores them. Computed bounds use Aabb.
struct Box {
    Int3 position{0};
    Int3 size{1};

    static Box fromCorners(Int3 corner, Int3 oppositeCorner) {
        return {glm::min(corner, oppositeCorner), glm::abs(oppositeCorner - corner)};
    }

    Int3 getEnd() const { return position + size; }
    std::int64_t getVolume() const { return std::int64_t{size.x} * size.y * size.z; }
    bool contains(Int3 cell) const { return overlaps({cell, Int3{1}}); }
    bool overlaps(const Box& other) const {
        return glm::all(glm::lessThan(position, other.getEnd())) && glm::all(glm::lessThan(other.position, getEnd()));
    }
    Box getUnion(const Box& other) const {
        return fromCorners(glm::min(position, other.position), glm::max(getEnd(), other.getEnd()));
    }
    bool operator==(const Box&) const = default;
};

/// Room transform: mirror (x to -x), then `quarterTurns` times (x, z) to (z, -x), then translate by `position`.
struct Placement {
    Int3 position{0};
    std::uint8_t quarterTurns = 0;
    bool mirror = false;

    template <class Vector>
    Vector transformDirection(Vector local) const {
        const auto x = mirror ? -local.x : local.x;
        switch (quarterTurns) {
        case 0:
            return {x, local.y, local.z};
        case 1:
            return {local.z, local.y, -x};
        case 2:
            return {-x, local.y, -local.z};
        default:
            return {-local.z, local.y, x};
        }
    }

    template <class Vector>
    Vector transformPoint(Vector local) const {
        return transformDirection(local) + Vector(position);
    }

    Box transformBox(const Box& local) const {
        return Box::fromCorners(transformPoint(local.position), transformPoint(local.getEnd()));
    }
    Face transformFace(Face local) const;
    /// Yaw is the rotation about y in degrees, in [0, 360). Yaw 0 faces +z.
    double transformYaw(double local) const;
    /// Room-to-level transform in metres. The determinant is negative for a mirrored room.
    Mat4 toMatrix(Real3 cellSize) const;
    bool operator==(const Placement&) const = default;
};

/// Applies `scale`, then `rotation` in degrees about x, z and y in that order, then translates by `position`.
Mat4 makeTransformMatrix(Real3 position, Real3 rotation, Real3 scale);

} // namespace warren
