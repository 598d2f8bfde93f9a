#include "core/scene/procedural/mesh_builder.h"

#include <glm/gtc/constants.hpp>

#include <algorithm>
#include <cmath>

namespace warren {

Aabb3f computeMeshBounds(const Mesh& mesh, const Mat4& transform) {
    Aabb3f bounds;
    for (const MeshPart& part : mesh.parts)
        for (const Vertex& vertex : part.vertices)
            bounds.expand(transformPoint(transform, vertex.position));
    return bounds;
}

std::size_t countTriangles(const Mesh& mesh) {
    std::size_t count = 0;
    for (const MeshPart& part : mesh.parts)
        count += part.indices.size() / 3;
    return count;
}

Mat4 makeYawTransform(Vec3 position, double yaw) {
    return makeTransformMatrix(position, {0, yaw, 0}, Real3{1});
}

MeshBuilder& MeshBuilder::setMaterial(const MaterialRef& material) {
    currentPart_ = std::ranges::find(parts_, material, &MeshPart::material) - parts_.begin();
    if (currentPart_ == parts_.size())
        parts_.push_back({material});
    return *this;
}

void MeshBuilder::addVertex(Vec3 position, Vec3 normal, Vec3 uvProjectionNormal) {
    const Vec3 magnitude = glm::abs(uvProjectionNormal);
    const Vec2 wallUv{magnitude.x > magnitude.z ? position.z : position.x, -position.y};
    const Vec2 uv = magnitude.y >= std::max(magnitude.x, magnitude.z) ? Vec2{position.x, position.z} : wallUv;
    parts_[currentPart_].vertices.push_back({position, normal, uv / textureRepeatSize});
}

void addFanIndices(MeshPart& part, std::size_t vertexCount) {
    const auto first = static_cast<std::uint32_t>(part.vertices.size() - vertexCount);
    for (std::uint32_t corner = 2; corner < vertexCount; ++corner)
        for (const std::uint32_t index : {first, first + corner - 1, first + corner})
            part.indices.push_back(index);
}

MeshBuilder& MeshBuilder::addPolygon(std::initializer_list<Vec3> corners) {
    const Vec3* corner = corners.begin();
    const Vec3 areaNormal = glm::cross(corner[1] - corner[0], corner[2] - corner[0]);
    if (glm::dot(areaNormal, areaNormal) < 1e-20F)
        return *this;
    const Vec3 normal = glm::normalize(areaNormal);
    for (const Vec3& point : corners)
        addVertex(point, normal, normal);
    addFanIndices(parts_[currentPart_], corners.size());
    return *this;
}

MeshBuilder& MeshBuilder::addFace(const Aabb3f& box, Face face) {
    const int axis = getAxis(face);
    const int tangentAxis = (axis + (isPositive(face) ? 1 : 2)) % 3;
    Vec3 start = box.min;
    Vec3 end = box.max;
    start[axis] = end[axis] = isPositive(face) ? box.max[axis] : box.min[axis];
    Vec3 afterStart = start;
    Vec3 afterEnd = end;
    afterStart[tangentAxis] = end[tangentAxis];
    afterEnd[tangentAxis] = start[tangentAxis];
    return addPolygon({start, afterStart, end, afterEnd});
}

MeshBuilder& MeshBuilder::addBox(const Aabb3f& box) {
    for (const Face face : allFaces)
        addFace(box, face);
    return *this;
}

MeshBuilder& MeshBuilder::addBoxAtBase(Vec3 base, Vec3 size) {
    const Vec3 min = base - Vec3{size.x / 2, 0, size.z / 2};
    return addBox({min, min + size});
}

MeshBuilder& MeshBuilder::addCylinder(Vec3 from, Vec3 to, float radius, float taper, int sideCount) {
    const Vec3 axis = glm::normalize(to - from);
    const Vec3 right = glm::normalize(glm::cross(axis, std::abs(axis.y) > 0.9F ? Vec3{0, 0, 1} : Vec3{0, 1, 0}));
    const Vec3 forward = glm::cross(axis, right);
    const auto getRadialDirection = [&](int index) {
        const float angle = glm::two_pi<float>() * (index % sideCount) / sideCount;
        return right * std::cos(angle) + forward * std::sin(angle);
    };
    const Vec3 normalTilt = axis * radius * (1 - taper) / glm::distance(from, to);
    for (int index = 0; index < sideCount; ++index) {
        const Vec3 current = getRadialDirection(index);
        const Vec3 next = getRadialDirection(index + 1);
        addVertex(from + current * radius, glm::normalize(current + normalTilt), current);
        addVertex(from + next * radius, glm::normalize(next + normalTilt), current);
        addVertex(to + next * radius * taper, glm::normalize(next + normalTilt), current);
        if (taper > 0)
            addVertex(to + current * radius * taper, glm::normalize(current + normalTilt), current);
        addFanIndices(parts_[currentPart_], taper > 0 ? 4 : 3);
    }
    const auto addEndCap = [&](Vec3 centre, float capRadius, bool isTop) {
        const Vec3 normal = isTop ? axis : -axis;
        for (int index = 0; index < sideCount; ++index)
            addVertex(centre + getRadialDirection(isTop ? index : sideCount - index) * capRadius, normal, axis);
        addFanIndices(parts_[currentPart_], sideCount);
    };
    addEndCap(from, radius, false);
    if (taper > 0)
        addEndCap(to, radius * taper, true);
    return *this;
}

MeshBuilder& MeshBuilder::addEllipsoid(Vec3 centre, Vec3 radii) {
    constexpr int ringCount = 4;
    constexpr int sideCount = 8;
    const auto addRingVertex = [&](int ring, int index) {
        const float polarAngle = glm::pi<float>() * static_cast<float>(ring) / ringCount;
        const float azimuth = glm::two_pi<float>() * static_cast<float>(index) / sideCount;
        const Vec3 direction{std::sin(polarAngle) * std::cos(azimuth), std::cos(polarAngle),
                             std::sin(polarAngle) * std::sin(azimuth)};
        addVertex(centre + direction * radii, glm::normalize(direction / radii), Vec3{0, 1, 0});
    };
    for (int ring = 0; ring < ringCount; ++ring) {
        for (int index = 0; index < sideCount; ++index) {
            addRingVertex(ring, index);
            if (ring > 0)
                addRingVertex(ring, index + 1);
            addRingVertex(ring + 1, index + 1);
            if (ring + 1 < ringCount)
                addRingVertex(ring + 1, index);
            addFanIndices(parts_[currentPart_], ring > 0 && ring + 1 < ringCount ? 4 : 3);
        }
    }
    return *this;
}

void MeshBuilder::append(const MeshPart& part, const Mat4& transform) {
    setMaterial(part.material);
    MeshPart& target = parts_[currentPart_];
    const auto first = static_cast<std::uint32_t>(target.vertices.size());
    const glm::mat3 linear(transform);
    const glm::mat3 normalMatrix = glm::transpose(glm::inverse(linear));
    for (Vertex vertex : part.vertices) {
        vertex.position = transformPoint(transform, vertex.position);
        const Vec3 normal = normalMatrix * vertex.normal;
        const float length = glm::length(normal);
        vertex.normal = std::isnormal(length) ? normal / length : Vec3{0, 1, 0};
        target.vertices.push_back(vertex);
    }
    const std::size_t secondOffset = glm::determinant(linear) < 0 ? 2 : 1;
    for (std::size_t offset = 0; offset < part.indices.size(); offset += 3)
        for (const std::size_t corner : {offset, offset + secondOffset, offset + 3 - secondOffset})
            target.indices.push_back(first + part.indices[corner]);
}

void MeshBuilder::append(const Mesh& mesh, const Mat4& transform) {
    for (const MeshPart& part : mesh.parts)
        append(part, transform);
}

MeshRef MeshBuilder::finishMesh(std::string name) {
    std::erase_if(parts_, [](const MeshPart& part) { return part.indices.empty(); });
    return std::make_shared<const Mesh>(Mesh{std::move(name), std::move(parts_)});
}

} // namespace warren
