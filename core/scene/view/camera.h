#pragma once

#include "core/geometry/ray.h"

#include <span>

namespace warren {

enum class CameraMode : std::uint8_t { Perspective, Top, Front, Side };

/// Orbit camera at `distance` from `target`. Pixel coordinates start at the view's top-left corner.
struct Camera {
    Vec3 target{0};
    float distance = 24;
    /// In radians. With both at 0 the camera faces -z; a negative pitch faces down.
    float yaw = 0.5F;
    float pitch = -0.95F;
    float fieldOfView = 0.75F;
    /// All modes except Perspective are axis-aligned orthographic views, which ignore yaw and pitch.
    CameraMode mode = CameraMode::Perspective;
    Vec2 viewportSize{800, 600};

    bool isOrthographic() const { return mode != CameraMode::Perspective; }
    bool isFrontOrSide() const { return isOrthographic() && mode != CameraMode::Top; }
    /// The world axis (0 to 2) normal to the editing plane: the view axis if orthographic, or else y.
    int getDepthAxis() const { return mode == CameraMode::Front ? 2 : mode == CameraMode::Side ? 0 : 1; }
    Vec3 getForward() const;
    Vec3 getRight() const;
    Vec3 getUp() const { return glm::cross(getRight(), getForward()); }
    Vec3 getPosition() const;
    /// Transforms world space, in metres, to clip space.
    Mat4 getViewProjection() const;

    Ray getPixelRay(Vec2 pixel) const;
    /// Returns nullopt for a point behind the camera.
    std::optional<Vec2> projectToPixel(Vec3 point) const;
    float getMetresPerPixel(Vec3 point) const;

    /// Translates the camera, without rotating it, so that `boxes` fill the view.
    void frameBounds(std::span<const Aabb3f> boxes);
    void frameBounds(const Aabb3f& box) { frameBounds({&box, 1}); }
    /// Rotates about `pivot`, whose screen position is preserved.
    void orbitAround(Vec3 pivot, Vec2 radians);
    /// Scales the camera's distance to `point` by `factor`.
    void zoomTowards(Vec3 point, float factor);

    bool operator==(const Camera&) const = default;
};

enum class PointerButton : std::uint8_t { None, Left, Middle, Right };

/// Mouse state over a view, independent of the window system.
struct PointerEvent {
    Camera camera;
    Vec2 pixel{0};
    PointerButton button = PointerButton::None;
    bool shift = false;
    bool control = false;
    bool alt = false;

    Ray getRay() const { return camera.getPixelRay(pixel); }
    /// Whether the distance from `start` is too large for a click.
    bool exceedsDragThreshold(Vec2 start) const { return glm::distance(pixel, start) > 4; }
};

} // namespace warren
