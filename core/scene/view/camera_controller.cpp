#include "core/scene/view/camera_controller.h"

#include <algorithm>

namespace warren {

CameraController::DragMode CameraController::getDragMode(const PointerEvent& pointer, bool leftButtonOrbits) {
    if (pointer.button == PointerButton::Left && !pointer.alt && !leftButtonOrbits)
        return DragMode::None;
    if (pointer.camera.isOrthographic() || pointer.button == PointerButton::Middle)
        return DragMode::Pan;
    return pointer.button == PointerButton::Right && !pointer.alt ? DragMode::FreeLook : DragMode::Orbit;
}

void CameraController::beginDrag(DragMode mode, Vec2 pixel) {
    dragMode_ = mode;
    lastPixel_ = pixel;
    anchor_ = pickPoint(pixel);
}

void CameraController::updateDrag(Vec2 pixel) {
    const Vec2 delta = pixel - lastPixel_;
    lastPixel_ = pixel;
    if (dragMode_ == DragMode::FreeLook)
        camera_.orbitAround(camera_.getPosition(), delta * -0.004F);
    else if (dragMode_ == DragMode::Orbit)
        camera_.orbitAround(anchor_, delta * -0.007F);
    else if (dragMode_ == DragMode::Pan)
        camera_.target +=
            (camera_.getUp() * delta.y - camera_.getRight() * delta.x) * camera_.getMetresPerPixel(anchor_);
}

void CameraController::zoomAtPixel(Vec2 pixel, float wheelSteps) {
    const Vec3 point = pickPoint(pixel);
    if (!camera_.isOrthographic()) {
        // Moves the target to the picked point's depth, so that zooming neither stalls nor overshoots.
        const Vec3 cameraPosition = camera_.getPosition();
        camera_.distance = std::max(0.5F, glm::dot(point - cameraPosition, camera_.getForward()));
        camera_.target = cameraPosition + camera_.getForward() * camera_.distance;
    }
    camera_.zoomTowards(point, std::pow(0.85F, wheelSteps));
}

void CameraController::moveCamera(Vec3 moveInput, float seconds) {
    const Vec3 direction = camera_.isOrthographic() ? camera_.getRight() * moveInput.x + camera_.getUp() * moveInput.z
                                                    : camera_.getRight() * moveInput.x + Vec3(0, moveInput.y, 0) +
                                                          camera_.getForward() * moveInput.z;
    camera_.target += direction * (std::max(5.F, camera_.distance * 0.6F) * seconds);
}

Vec3 CameraController::pickPoint(Vec2 pixel) const {
    const Ray ray = camera_.getPixelRay(pixel);
    if (const auto point = camera_.isOrthographic() ? std::nullopt : pickSurface_(ray))
        return *point;
    return ray.intersectPlane(camera_.target, camera_.getForward()).value_or(camera_.target);
}

} // namespace warren
