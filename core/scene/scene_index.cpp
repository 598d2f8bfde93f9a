#include "core/scene/scene_index.h"

#include "core/scene/procedural/mesh_builder.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace warren {
namespace {

/// Counting sort: returns the indexes of `items` ordered by room, and stores each range in `rooms`.
std::vector<int> sortByRoom(const auto& items, std::vector<SceneIndex::RoomEntry>& rooms,
                            int SceneIndex::RoomEntry::* firstMember, int SceneIndex::RoomEntry::* countMember) {
    for (const auto& item : items) {
        if (item.room >= std::ssize(rooms))
            rooms.resize(item.room + 1);
        ++(rooms[item.room].*countMember);
    }
    int start = 0;
    for (auto& room : rooms) {
        room.*firstMember = start;
        start += std::exchange(room.*countMember, 0);
    }
    std::vector<int> sorted(items.size());
    for (int index = 0; index < std::ssize(items); ++index) {
        auto& room = rooms[items[index].room];
        sorted[room.*firstMember + (room.*countMember)++] = index;
    }
    return sorted;
}

} // namespace

SceneIndex::SceneIndex(std::shared_ptr<const Scene> scene, const SceneIndex* previous) : scene_(std::move(scene)) {
    std::unordered_map<const Mesh*, Aabb3f> boundsCache;
    for (std::size_t mesh = 0; previous != nullptr && mesh < previous->meshBounds_.size(); ++mesh)
        boundsCache[previous->scene_->meshes[mesh].get()] = previous->meshBounds_[mesh];
    std::vector<std::size_t> triangleCounts;
    for (const auto& mesh : scene_->meshes) {
        const auto [entry, isNew] = boundsCache.try_emplace(mesh.get());
        if (isNew)
            for (const MeshPart& part : mesh->parts)
                for (const Vertex& vertex : part.vertices)
                    entry->second.expand(vertex.position);
        triangleCounts.push_back(countTriangles(*mesh));
        meshBounds_.push_back(entry->second);
    }

    instanceIndexes_ = sortByRoom(scene_->instances, rooms_, &RoomEntry::firstInstance, &RoomEntry::instanceCount);
    lightIndexes_ = sortByRoom(scene_->lights, rooms_, &RoomEntry::firstLight, &RoomEntry::lightCount);
    for (const Instance& instance : scene_->instances) {
        rooms_[instance.room].triangleCount += triangleCounts[instance.meshIndex];
        rooms_[instance.room].baseTriangleCount += isDetailInstance(instance) ? 0 : triangleCounts[instance.meshIndex];
        rooms_[instance.room].bounds.expand(getInstanceBounds(instance));
    }
    for (const RoomEntry& room : rooms_)
        bounds_.expand(room.bounds);
}

std::optional<SceneHit> SceneIndex::castRay(const Ray& ray, const SceneFilter& filter) const {
    std::optional<SceneHit> nearest;
    const auto mayHaveCloserHit = [&](const Aabb3f& box) {
        const auto interval = ray.intersectBox(box.getExpanded(0.01F));
        return interval && box.min.y <= filter.clipHeight && (!nearest || interval->x < nearest->distance);
    };
    const auto intersectInstance = [&](int index, const Instance& instance) {
        const Mat4 toLocal = glm::inverse(instance.transform);
        const Ray localRay = ray.getTransformed(toLocal);
        for (const MeshPart& part : scene_->meshes[instance.meshIndex]->parts)
            forEachPartTriangle(part, [&](const Triangle& triangle, auto) {
                const Vec3 faceNormal = getTriangleNormal(triangle);
                const bool isBackFace = glm::dot(faceNormal, localRay.direction) > 0;
                if (isBackFace && !part.material->doubleSided)
                    return;
                const auto distance = localRay.intersectTriangle(triangle);
                if (!distance || (nearest && *distance >= nearest->distance) ||
                    filter.isClipped(ray.getPoint(*distance)))
                    return;
                const Vec3 normal = glm::normalize((isBackFace ? -faceNormal : faceNormal) * glm::mat3(toLocal));
                nearest = SceneHit{index, *distance, ray.getPoint(*distance), normal};
            });
    };
    for (const RoomEntry& room : std::span(rooms_).first(std::min<std::size_t>(rooms_.size(), filter.visibleRoomCount)))
        if (mayHaveCloserHit(room.bounds))
            for (const int index : getInstanceIndexes(room))
                if (const Instance& instance = scene_->instances[index];
                    filter.acceptsInstance(instance) && mayHaveCloserHit(getInstanceBounds(instance)))
                    intersectInstance(index, instance);
    return nearest;
}

} // namespace warren
