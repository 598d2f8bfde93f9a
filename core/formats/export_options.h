#pragma once

#include "core/model/export_target.h"

namespace warren {

/// Options of the 3D formats; other formats ignore them.
struct ExportOptions {
    TargetEngine engine = TargetEngine::None;
    /// Implied by any `engine` other than None.
    bool collision = false;
    bool navmesh = false;
    /// Write one merged mesh per room instead of instanced meshes.
    bool mergeRoomMeshes = false;
    bool operator==(const ExportOptions&) const = default;
};

} // namespace warren
