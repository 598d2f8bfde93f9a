#include "core/editing/gizmo.h"

#include "core/geometry/vector_math.h"

namespace warren {

Vec3 Gizmo::getHandleAxis(GizmoHandle handle) {
    return handle.axis == 3 ? glm::normalize(Vec3(-1, 0, 1)) : getUnitAxis(handle.axis);
}

std::vector<GizmoHandle> Gizmo::getHandles(const Camera& camera) const {
    std::vector<GizmoHandle> result;
    const auto addIfDraggable = [&](GizmoHandle handle) {
        // A handle that is viewed end-on or edge-on cannot be dragged.
        const float alignment = std::abs(glm::dot(getHandleAxis(handle), camera.getForward()));
        if (handle.operation == Operation::Rotate ? alignment > 0.1F : alignment < 0.98F)
            result.push_back(handle);
    };
    for (int axis = 0; canScale && axis < 4; ++axis)
        addIfDraggable({Operation::Scale, axis});
    for (int axis = 0; axis < 3; ++axis)
        addIfDraggable({Operation::Move, axis});
    if (canRotate)
        addIfDraggable({Operation::Rotate, 1});
    return result;
}

std::vector<Vec3> Gizmo::getHandlePolyline(GizmoHandle handle, const Camera& camera) const {
    const float metresPerPixel = camera.getMetresPerPixel(origin);
    const auto getAxisPoint = [&](float pixels) { return origin + getHandleAxis(handle) * metresPerPixel * pixels; };
    if (handle.operation == Operation::Move)
        return {getAxisPoint(16), getAxisPoint(68)};
    if (handle.operation == Operation::Scale)
        return {getAxisPoint(98), getAxisPoint(98)};
    std::vector<Vec3> ring;
    for (int degrees = 0; degrees <= 360; degrees += 10)
        ring.push_back(origin + Vec3(std::sin(glm::radians(1.F * degrees)), 0, std::cos(glm::radians(1.F * degrees))) *
                                    metresPerPixel * 48.F);
    return ring;
}

std::optional<GizmoHandle> Gizmo::pickHandle(const PointerEvent& pointer) const {
    for (const GizmoHandle handle : getHandles(pointer.camera)) {
        const std::vector<Vec3> points = getHandlePolyline(handle, pointer.camera);
        for (std::size_t index = 1; index < points.size(); ++index) {
            const auto from = pointer.camera.projectToPixel(points[index - 1]);
            const auto to = pointer.camera.projectToPixel(points[index]);
            if (from && to &&
                getDistanceToSegment(pointer.pixel, *from, *to) < (handle.operation == Operation::Rotate ? 5.F : 8.F))
                return handle;
        }
    }
    return std::nullopt;
}

void Gizmo::drawHandles(OverlayMesh& mesh, const Camera& camera, std::optional<GizmoHandle> highlighted) const {
    const std::array axisColours{makeRgbColour(0xf2635f), makeRgbColour(0x79d865), makeRgbColour(0x5aa2f5),
                                 makeRgbColour(0xdde1e8)};
    for (const GizmoHandle handle : getHandles(camera)) {
        const Vec4 colour = handle == highlighted
                                ? makeRgbColour(0xffee70)
                                : axisColours[handle.operation == Operation::Rotate ? 3 : handle.axis];
        const std::vector<Vec3> points = getHandlePolyline(handle, camera);
        if (handle.operation == Operation::Move)
            mesh.addArrow(points[0], points[1], colour, 2.6F);
        else if (handle.operation == Operation::Scale)
            mesh.addDot(points[0], colour, 7, 4);
        else
            for (std::size_t index = 1; index < points.size(); ++index)
                mesh.addLine(points[index - 1], points[index], colour, 2);
    }
}

} // namespace warren
