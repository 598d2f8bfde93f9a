#pragma once

#include "core/scene/procedural/mesh_builder.h"
#include "core/tilemap/assets.h"

namespace warren {

/// In mesh space, in metres.
struct DetectedDoor {
    Face face = Face::PlusX;
    /// On the room's outer edge.
    Vec3 sillCentre{0};
    float width = 0;
    float height = 0;
};

/// Room properties detected from a mesh.
struct RoomMeshAnalysis {
    Aabb3f bounds;
    /// Height of the lowest sill, or of the lowest vertex if there are no doors.
    float floorY = 0;
    /// The most common wall height above `floorY`. Ornaments may be higher.
    float wallHeight = 0;
    std::vector<DetectedDoor> doors;

    /// `footprint` marks the columns that contain geometry, in `voxelSize`-metre squares from `bounds.min`.
    float voxelSize = 0;
    Int2 footprintSize{0};
    std::vector<bool> footprint;

    bool overlapsFootprint(Vec2 min, Vec2 max) const;
};

/// Detects doors as walkable gaps between two walls on the floor's outer edge. `markers`, if any, override them.
RoomMeshAnalysis analyseRoomMesh(const Mesh& mesh, std::span<const SocketMarker> markers);

} // namespace warren
