#include "core/scene/view/draw_list.h"

#include "core/geometry/colour.h"

#include <glm/ext/matrix_transform.hpp>

#include <algorithm>

namespace warren {
namespace {

constexpr int maxLightsPerRoom = 24;
/// Levels up to this size are inspected room by room, so full detail is worth slower frames.
constexpr std::size_t maxFullDetailRooms = 150;
/// A room with a smaller screen size has no visible detail.
constexpr float minDetailPixels = 14;

/// The inward-facing floor of the unit cube, and its walls if `withWalls`.
std::shared_ptr<const Mesh> makeProxyMesh(bool withWalls) {
    MeshPart part{std::make_shared<Material>(Material{.colour = {0.3F, 0.32F, 0.35F, 1}})};
    for (const Face face : allFaces) {
        if (face == Face::PlusY || (!withWalls && face != Face::MinusY))
            continue;
        const int axis = getAxis(face);
        const Vec3 base = isPositive(face) ? getUnitAxis(axis) : Vec3(0);
        const Vec3 tangent = getUnitAxis((axis + (isPositive(face) ? 2 : 1)) % 3);
        const Vec3 bitangent = getUnitAxis((axis + (isPositive(face) ? 1 : 2)) % 3);
        for (const std::uint32_t index : {0, 1, 2, 0, 2, 3})
            part.indices.push_back(part.vertices.size() + index);
        for (const Vec3 corner : {base, base + tangent, base + tangent + bitangent, base + bitangent})
            part.vertices.push_back({corner, -getNormal(face)});
    }
    return std::make_shared<Mesh>(Mesh{"proxy", {part}});
}

GpuInstance makeGpuInstance(const Mat4& transform, Vec4 tint, Vec2 lightSpan) {
    const Mat4 rows = glm::transpose(transform);
    return {{rows[0], rows[1], rows[2]}, tint, lightSpan};
}

bool intersectsFrustum(const Mat4& rows, const Aabb3f& box) {
    for (const Vec4 plane : {rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1]})
        if (glm::dot(Vec3(plane), box.getCentre()) + glm::dot(glm::abs(Vec3(plane)), box.getSize() * 0.5F) + plane.w <
            0)
            return false;
    return true;
}

class DrawListBuilder {
public:
    DrawListBuilder(const SceneIndex& sceneIndex, const SceneFilter& filter)
        : sceneIndex_(sceneIndex), filter_(filter) {
        for (const auto& mesh : sceneIndex.getScene().meshes)
            for (const bool mirrored : {false, true})
                list_.batches.push_back({mesh, mirrored});
    }

    void addRoom(int room, bool withDetail = true) {
        const auto& entry = sceneIndex_.getRooms()[room];
        const Vec4 tint = getRoomTint(room);
        const Vec2 lightSpan(list_.lights.size() / 2, std::min(entry.lightCount, maxLightsPerRoom));
        for (int offset = 0; offset < lightSpan.y; ++offset) {
            const SceneLight& light = scene_.lights[sceneIndex_.getLightIndexes()[entry.firstLight + offset]];
            list_.lights.emplace_back(light.position, 1 / std::max(0.01F, light.range * light.range));
            list_.lights.emplace_back(light.colour * light.brightness, 0);
        }
        for (const int instanceIndex : sceneIndex_.getInstanceIndexes(entry))
            if (const Instance& instance = scene_.instances[instanceIndex];
                filter_.acceptsInstance(instance) && (withDetail || !isDetailInstance(instance)))
                list_.batches[instance.meshIndex * 2 + int{isMirrored(instance.transform)}].instances.push_back(
                    makeGpuInstance(instance.transform, tint, lightSpan));
    }

    /// Adds a terrain chunk, except for scatter instances smaller than a few pixels.
    void addTerrain(int room, const Camera& camera) {
        const Vec3 cameraPosition = camera.getPosition();
        const float minSize = 5 * camera.getMetresPerPixel(camera.target);
        for (const int instanceIndex : sceneIndex_.getInstanceIndexes(sceneIndex_.getRooms()[room])) {
            const Instance& instance = scene_.instances[instanceIndex];
            const float relativeDistance =
                camera.isOrthographic() ? 1
                                        : glm::distance(cameraPosition, Vec3(instance.transform[3])) / camera.distance;
            const bool isTooSmall =
                instance.kind == InstanceKind::Scatter && !instance.solid &&
                sceneIndex_.getMeshBounds(instance.meshIndex).getSize().y * instance.transform[1].y <
                    minSize * relativeDistance;
            if (!isTooSmall && filter_.acceptsInstance(instance))
                list_.batches[instance.meshIndex * 2].instances.push_back(
                    makeGpuInstance(instance.transform, Vec4(0), {}));
        }
    }

    void addProxy(int room, bool withWalls) {
        const Aabb3f& box = sceneIndex_.getRooms()[room].bounds;
        const Mat4 transform = glm::scale(glm::translate(Mat4(1), box.min), glm::max(box.getSize(), 0.1F));
        // Varies the shade per room, so that distant rooms can be distinguished.
        const Vec4 defaultTint(Vec3(0.35F + 0.04F * (room * 7 % 11)), filter_.roomTints.empty() ? 0.6F : 0);
        proxyInstances_[withWalls].push_back(makeGpuInstance(transform, getRoomTint(room, defaultTint), {}));
        ++list_.proxyCount;
    }

    DrawList finishList(bool dependsOnCamera) {
        static const std::array meshes{makeProxyMesh(false), makeProxyMesh(true)};
        for (const bool withWalls : {false, true})
            list_.batches.push_back({meshes[withWalls], false, std::move(proxyInstances_[withWalls])});
        std::erase_if(list_.batches, [](const DrawBatch& batch) { return batch.instances.empty(); });
        list_.dependsOnCamera = dependsOnCamera;
        list_.skyColour = scene_.skyColour;
        return std::move(list_);
    }

private:
    /// Converts the filter's sRGB tint to linear RGB.
    Vec4 getRoomTint(int room, Vec4 defaultTint = Vec4(0)) const {
        const Vec4 tint = room < std::ssize(filter_.roomTints) ? filter_.roomTints[room] : defaultTint;
        return tint.a > 0 ? Vec4(srgbToLinear(tint), tint.a) : Vec4(0);
    }

    const SceneIndex& sceneIndex_;
    const Scene& scene_ = sceneIndex_.getScene();
    const SceneFilter& filter_;
    DrawList list_;
    std::array<std::vector<GpuInstance>, 2> proxyInstances_;
};

} // namespace

std::vector<std::vector<const MeshPart*>> groupMeshParts(const Mesh& mesh) {
    std::vector<std::vector<const MeshPart*>> groups;
    for (const MeshPart& part : mesh.parts) {
        if (part.indices.empty())
            continue;
        const auto group = std::ranges::find_if(groups, [&part](const auto& parts) {
            const Material& material = *parts.front()->material;
            return material.texture == part.material->texture && material.doubleSided == part.material->doubleSided;
        });
        (group == groups.end() ? groups.emplace_back() : *group).push_back(&part);
    }
    return groups;
}

std::size_t DrawList::countDrawCalls() const {
    std::size_t count = 0;
    for (const DrawBatch& batch : batches)
        count += groupMeshParts(*batch.mesh).size();
    return count;
}

std::size_t DrawList::countTriangles() const {
    std::size_t count = 0;
    for (const DrawBatch& batch : batches)
        for (const MeshPart& part : batch.mesh->parts)
            count += part.indices.size() / 3 * batch.instances.size();
    return count;
}

DrawList buildDrawList(const SceneIndex& sceneIndex, const SceneFilter& filter, const Camera& camera,
                       std::size_t triangleBudget) {
    const auto& rooms = sceneIndex.getRooms();
    std::vector<std::pair<float, int>> roomsByDistance;
    std::size_t triangleCount = 0;
    const Vec3 cameraPosition = camera.isOrthographic() ? camera.target : camera.getPosition();
    for (int room = 0; room < std::min<int>(rooms.size(), filter.visibleRoomCount); ++room)
        if (rooms[room].bounds.min.y <= filter.clipHeight) {
            roomsByDistance.emplace_back(rooms[room].bounds.getDistanceTo(cameraPosition), room);
            triangleCount += rooms[room].triangleCount;
        }

    DrawListBuilder builder(sceneIndex, filter);
    if (triangleCount <= triangleBudget || roomsByDistance.size() == 1) {
        for (const auto& [distance, room] : roomsByDistance)
            builder.addRoom(room);
        return builder.finishList(false);
    }

    const bool useFullDetail = roomsByDistance.size() <= maxFullDetailRooms && triangleCount <= 3 * triangleBudget;
    const Mat4 rows = glm::transpose(camera.getViewProjection());
    std::erase_if(roomsByDistance,
                  [&](const auto& entry) { return !intersectsFrustum(rows, rooms[entry.second].bounds); });
    std::sort(roomsByDistance.begin(), roomsByDistance.end());
    const float targetMetresPerPixel = camera.getMetresPerPixel(camera.target);
    triangleCount = 0;
    for (const auto& [distance, room] : roomsByDistance) {
        const float metresPerPixel =
            camera.isOrthographic() ? targetMetresPerPixel : targetMetresPerPixel * distance / camera.distance;
        const float minDetailSize = minDetailPixels * metresPerPixel;
        const float diagonal = glm::length(rooms[room].bounds.getSize());
        const std::span<const int> instances = sceneIndex.getInstanceIndexes(rooms[room]);
        if (!instances.empty() && isTerrainKind(sceneIndex.getScene().instances[instances.front()].kind)) {
            builder.addTerrain(room, camera);
        } else if (useFullDetail) {
            builder.addRoom(room);
        } else if (diagonal > minDetailSize && triangleCount < triangleBudget) {
            const bool withDetail = triangleCount < triangleBudget / 2 && diagonal > 3 * minDetailSize;
            triangleCount += withDetail ? rooms[room].triangleCount : rooms[room].baseTriangleCount;
            builder.addRoom(room, withDetail);
        } else {
            builder.addProxy(room, diagonal > minDetailSize);
        }
    }
    return builder.finishList(true);
}

} // namespace warren
