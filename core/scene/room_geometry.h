#pragma once

#include "core/scene/mesh_cache.h"
#include "core/scene/scene.h"

namespace warren {

/// A mesh instance in room space, in metres.
struct RoomPart {
    MeshRef mesh;
    Mat4 transform{1};
    InstanceKind kind = InstanceKind::Shell;
    int itemIndex = -1;
    bool solid = true;
};

/// Geometry shared by all instances of a prefab in one theme: its shell or custom mesh, and its structures.
struct RoomGeometry {
    std::vector<RoomPart> parts;
    /// Materials for the socket caps.
    ThemeMaterials materials;
    bool hasCustomMesh = false;
};

RoomGeometry buildRoomGeometry(MeshCache& cache, const Project& project, const Room& room, int themeIndex);

/// Transform from the door space of wall_geometry.h to room space, for cells [from, to) along the socket's width.
Mat4 getOpeningTransform(const Room& room, int socketIndex, int from, int to, Real3 cellSize);

} // namespace warren
