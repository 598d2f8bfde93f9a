#pragma once

#include "core/scene/view/camera.h"

#include <functional>

namespace warren {

/// Right-drag rotates the view, middle-drag pans, Alt-drag orbits the point under the cursor, the wheel zooms at the
/// cursor, and movement keys translate. In an orthographic view every drag pans.
class CameraController {
public:
    using SurfacePicker = std::function<std::optional<Vec3>(const Ray&)>;
    enum class DragMode : std::uint8_t { None, FreeLook, Pan, Orbit };

    CameraController(Camera& camera, SurfacePicker pickSurface)
        : camera_(camera), pickSurface_(std::move(pickSurface)) {}

    /// The drag that this press starts. If `leftButtonOrbits`, the left button does not require Alt.
    static DragMode getDragMode(const PointerEvent& pointer, bool leftButtonOrbits);
    void beginDrag(DragMode mode, Vec2 pixel);
    void updateDrag(Vec2 pixel);
    void endDrag() { dragMode_ = DragMode::None; }
    bool isDragging() const { return dragMode_ != DragMode::None; }

    void zoomAtPixel(Vec2 pixel, float wheelSteps);
    /// `moveInput` is (right, up, forward).
    void moveCamera(Vec3 moveInput, float seconds);

private:
    Vec3 pickPoint(Vec2 pixel) const;

    Camera& camera_;
    SurfacePicker pickSurface_;
    DragMode dragMode_ = DragMode::None;
    Vec2 lastPixel_{0};
    Vec3 anchor_{0};
};

} // namespace warren
