#pragma once

#include "core/scene/navigation/navmesh.h"
#include "core/scene/procedural/mesh_builder.h"

struct rcCompactHeightfield; // NOLINT(readability-identifier-naming): Recast's own name.

namespace warren {

struct PlayerCapsule;

/// A wall opening: a zero-thickness box and its outward face.
struct Portal {
    Aabb3f opening;
    Face face;
};

/// Recast compact heightfield of the positions in one room where the player can stand.
class WalkableHeightfield {
public:
    /// Instances that are not solid are ignored.
    WalkableHeightfield(const Scene& scene, std::span<const Instance> instances, const Aabb3f& roomBounds,
                        std::vector<Portal> portals, const PlayerCapsule& player);

    /// False if the room is too large to voxelise finely enough. No other method may then be called.
    bool isValid() const { return heightfield_ != nullptr; }

    /// Per portal, a region id shared by mutually reachable portals, or -1 if the player cannot stand in it.
    std::vector<int> findPortalRegions() const { return labelRegions().byPortal; }

    struct RoomNavmesh {
        Navmesh mesh;
        /// Per portal, the vertex indices of the mesh edge across it, in the winding order of their triangle.
        std::vector<std::optional<glm::uvec2>> portalEdges;
    };
    /// Excludes the areas unreachable from every portal, unless no portal is walkable.
    RoomNavmesh buildNavmesh();

private:
    /// Connected component ids; -1 if unreachable from every portal.
    struct Regions {
        std::vector<int> bySpan;
        std::vector<int> byPortal;
    };

    Aabb3f getPortalFloorBounds(const Portal& portal) const;
    Regions labelRegions() const;

    std::vector<Portal> portals_;
    float voxelSize_ = 0;
    float portalFloorDepth_ = 0;
    float stepHeight_ = 0;
    std::shared_ptr<rcCompactHeightfield> heightfield_;
};

} // namespace warren
