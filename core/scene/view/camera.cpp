#include "core/scene/view/camera.h"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <algorithm>

namespace warren {
namespace {

constexpr float maxCameraPitch = 1.55F;
constexpr float minCameraDistance = 0.5F;
constexpr float maxCameraDistance = 50'000;

/// The depth range of an orthographic view on each side of its target.
float getOrthographicDepth(const Camera& camera) {
    return std::max(500.F, camera.distance * 4);
}

} // namespace

Vec3 Camera::getForward() const {
    if (isOrthographic())
        return Vec3(0) - getUnitAxis(getDepthAxis());
    return {-std::sin(yaw) * std::cos(pitch), std::sin(pitch), -std::cos(yaw) * std::cos(pitch)};
}

Vec3 Camera::getRight() const {
    if (isOrthographic())
        return mode == CameraMode::Side ? Vec3(0, 0, -1) : Vec3(1, 0, 0);
    return {std::cos(yaw), 0, -std::sin(yaw)};
}

Vec3 Camera::getPosition() const {
    return target - getForward() * (isOrthographic() ? getOrthographicDepth(*this) : distance);
}

Mat4 Camera::getViewProjection() const {
    const float aspect = viewportSize.x / viewportSize.y;
    const float halfHeight = distance * std::tan(fieldOfView / 2);
    const Mat4 projection = isOrthographic() ? glm::ortho(-halfHeight * aspect, halfHeight * aspect, -halfHeight,
                                                          halfHeight, 0.F, 2 * getOrthographicDepth(*this))
                                             : glm::perspective(fieldOfView, aspect, std::max(0.08F, distance / 100),
                                                                std::max(2000.F, distance * 50));
    return projection * Mat4(glm::transpose(glm::mat3(getRight(), getUp(), -getForward()))) *
           glm::translate(Mat4(1), -getPosition());
}

Ray Camera::getPixelRay(Vec2 pixel) const {
    const Vec2 offset = (pixel - viewportSize * 0.5F) * getMetresPerPixel(target);
    const Vec3 lateralOffset = getRight() * offset.x - getUp() * offset.y;
    return isOrthographic() ? Ray{getPosition() + lateralOffset, getForward()}
                            : Ray{getPosition(), glm::normalize(getForward() * distance + lateralOffset)};
}

std::optional<Vec2> Camera::projectToPixel(Vec3 point) const {
    const float metresPerPixel = getMetresPerPixel(point);
    if (metresPerPixel <= 0)
        return std::nullopt;
    return viewportSize * 0.5F +
           Vec2(glm::dot(point - target, getRight()), -glm::dot(point - target, getUp())) / metresPerPixel;
}

float Camera::getMetresPerPixel(Vec3 point) const {
    const float depth = isOrthographic() ? distance : glm::dot(point - getPosition(), getForward());
    return 2 * depth * std::tan(fieldOfView / 2) / viewportSize.y;
}

void Camera::frameBounds(std::span<const Aabb3f> boxes) {
    const glm::mat3 axes(getRight(), getUp(), getForward());
    const Vec2 slope = Vec2(viewportSize.x / viewportSize.y, 1) * std::tan(fieldOfView / 2) * 0.86F;
    // Each side plane of the frustum has a known slope, and is moved outwards until it touches a corner.
    const Vec2 planeSlope = isOrthographic() ? Vec2(0) : slope;
    Vec2 max{std::numeric_limits<float>::lowest()};
    Vec2 min{std::numeric_limits<float>::max()};
    Aabb3f viewBounds;
    for (const Aabb3f& box : boxes)
        for (int index = 0; index < 8 && !box.isEmpty(); ++index) {
            const Vec3 corner = box.getCorner(index) * axes;
            max = glm::max(max, Vec2(corner) - planeSlope * corner.z);
            min = glm::min(min, Vec2(corner) + planeSlope * corner.z);
            viewBounds.expand(corner);
        }
    if (viewBounds.isEmpty())
        return;
    const Vec2 fitDistance = (max - min) / (2.F * slope);
    target = axes * Vec3((max + min) / 2.F, viewBounds.getCentre().z);
    distance =
        std::max(3.F, std::max(fitDistance.x, fitDistance.y) + (isOrthographic() ? 0 : viewBounds.getCentre().z));
}

void Camera::orbitAround(Vec3 pivot, Vec2 radians) {
    const Vec3 offset = (target - pivot) * glm::mat3(getRight(), getUp(), getForward());
    yaw += radians.x;
    pitch = std::clamp(pitch + radians.y, -maxCameraPitch, maxCameraPitch);
    target = pivot + glm::mat3(getRight(), getUp(), getForward()) * offset;
}

void Camera::zoomTowards(Vec3 point, float factor) {
    const float newDistance = std::clamp(distance * factor, minCameraDistance, maxCameraDistance);
    target = point + (target - point) * (newDistance / distance);
    distance = newDistance;
}

} // namespace warren
