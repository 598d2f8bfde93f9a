#pragma once

#include "core/scene/view/camera.h"
#include "core/scene/view/overlay.h"

namespace warren {

struct GizmoHandle {
    enum class Operation : std::uint8_t { Move, Rotate, Scale };
    Operation operation = Operation::Move;
    /// 0 to 2 for x, y and z; 3 for uniform scaling.
    int axis = 0;
    bool operator==(const GizmoHandle&) const = default;
};

/// Transform gizmo of constant screen size: translation arrows, a rotation ring and scale handles.
struct Gizmo {
    using Operation = GizmoHandle::Operation;

    Vec3 origin{0};
    bool canRotate = true;
    bool canScale = true;

    /// The drag direction or, for the ring, the rotation axis.
    static Vec3 getHandleAxis(GizmoHandle handle);
    std::vector<GizmoHandle> getHandles(const Camera& camera) const;
    std::vector<Vec3> getHandlePolyline(GizmoHandle handle, const Camera& camera) const;
    std::optional<GizmoHandle> pickHandle(const PointerEvent& pointer) const;
    void drawHandles(OverlayMesh& mesh, const Camera& camera, std::optional<GizmoHandle> highlighted) const;
};

} // namespace warren
