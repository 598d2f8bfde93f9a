#pragma once

#include "core/geometry/ray.h"
#include "core/scene/scene.h"

#include <functional>
#include <span>

namespace warren {

/// Selects the visible part of a scene, and tints its rooms.
struct SceneFilter {
    /// Geometry with a greater y is clipped.
    float clipHeight = std::numeric_limits<float>::max();
    /// Geometry with a greater z is clipped.
    float clipDepth = std::numeric_limits<float>::max();
    /// Geometry with a smaller y is dimmed, to highlight the active floor.
    float dimBelowHeight = std::numeric_limits<float>::lowest();
    bool showCeilings = false;
    /// Only rooms with a smaller index are visible.
    int visibleRoomCount = std::numeric_limits<int>::max();
    /// One sRGB colour per room, with alpha as the blend factor. May be empty.
    std::vector<Vec4> roomTints;
    /// If set, instances for which it returns false are hidden.
    std::function<bool(const Instance&)> predicate;

    bool isClipped(Vec3 point) const { return point.y > clipHeight || point.z > clipDepth; }
    bool acceptsInstance(const Instance& instance) const {
        return (showCeilings || instance.kind != InstanceKind::Ceiling) && (!predicate || predicate(instance));
    }
};

struct SceneHit {
    /// Index into the scene's instances.
    int instance = 0;
    float distance = 0;
    Vec3 point{0};
    /// Faces the ray's origin.
    Vec3 normal{0};
};

/// A scene's instances and lights grouped by room, with bounds for rendering, picking and collision.
class SceneIndex {
public:
    struct RoomEntry {
        Aabb3f bounds;
        std::size_t triangleCount = 0;
        /// Excludes instances for which isDetailInstance() is true.
        std::size_t baseTriangleCount = 0;
        /// Ranges in `instanceIndexes_` and `lightIndexes_`.
        int firstInstance = 0;
        int instanceCount = 0;
        int firstLight = 0;
        int lightCount = 0;
    };

    /// Reuses the bounds of meshes that `previous` also contains.
    explicit SceneIndex(std::shared_ptr<const Scene> scene = std::make_shared<Scene>(),
                        const SceneIndex* previous = nullptr);

    const Scene& getScene() const { return *scene_; }
    const std::vector<RoomEntry>& getRooms() const { return rooms_; }
    std::span<const int> getInstanceIndexes(const RoomEntry& room) const {
        return std::span(instanceIndexes_).subspan(room.firstInstance, room.instanceCount);
    }
    /// Indexes into the scene's lights, sorted by room.
    const std::vector<int>& getLightIndexes() const { return lightIndexes_; }
    const Aabb3f& getBounds() const { return bounds_; }
    const Aabb3f& getMeshBounds(int mesh) const { return meshBounds_[mesh]; }
    Aabb3f getInstanceBounds(const Instance& instance) const {
        return meshBounds_[instance.meshIndex].getTransformed(instance.transform);
    }

    /// Returns the nearest visible hit, ignoring back faces and whatever `filter` hides.
    std::optional<SceneHit> castRay(const Ray& ray, const SceneFilter& filter) const;

private:
    std::shared_ptr<const Scene> scene_;
    std::vector<Aabb3f> meshBounds_;
    std::vector<RoomEntry> rooms_;
    std::vector<int> instanceIndexes_;
    std::vector<int> lightIndexes_;
    Aabb3f bounds_;
};

inline bool isDetailInstance(const Instance& instance) {
    return instance.kind == InstanceKind::Prop || instance.kind == InstanceKind::Spawn ||
           instance.kind == InstanceKind::Door;
}

inline bool isMirrored(const Mat4& transform) {
    return glm::determinant(glm::mat3(transform)) < 0;
}

} // namespace warren
