#pragma once

#include "core/geometry/mesh.h"
#include "core/geometry/ray.h"

#include <span>

namespace warren {

using MeshRef = std::shared_ptr<const Mesh>;
using MaterialRef = std::shared_ptr<const Material>;

Aabb3f computeMeshBounds(const Mesh& mesh, const Mat4& transform = Mat4{1});
std::size_t countTriangles(const Mesh& mesh);

/// Rotates by `yaw` degrees about y, then translates to `position`.
Mat4 makeYawTransform(Vec3 position, double yaw = 0);

/// Triangulates the last `vertexCount` vertices of `part` as a convex polygon.
void addFanIndices(MeshPart& part, std::size_t vertexCount);

/// Calls `visit(triangle, vertexIndices)` for each triangle of `part`, in mesh space.
void forEachPartTriangle(const MeshPart& part, const auto& visit) {
    for (std::size_t offset = 0; offset + 2 < part.indices.size(); offset += 3) {
        const std::span<const std::uint32_t, 3> indices(&part.indices[offset], 3);
        const auto getPosition = [&](int corner) { return part.vertices[indices[corner]].position; };
        visit(Triangle{getPosition(0), getPosition(1), getPosition(2)}, indices);
    }
}

/// Calls `visit` with the vertices of each triangle, in counter-clockwise order even if `transform` mirrors.
template <class Visitor>
void forEachTriangle(const Mesh& mesh, const Mat4& transform, Visitor visit) {
    const int secondOffset = glm::determinant(glm::mat3(transform)) < 0 ? 2 : 1;
    std::vector<Vec3> points;
    for (const MeshPart& part : mesh.parts) {
        points.clear();
        for (const Vertex& vertex : part.vertices)
            points.emplace_back(transform * Vec4(vertex.position, 1));
        for (std::size_t offset = 0; offset < part.indices.size(); offset += 3)
            visit(points[part.indices[offset]], points[part.indices[offset + secondOffset]],
                  points[part.indices[offset + 3 - secondOffset]]);
    }
}

/// Builds a mesh from primitives, with one part per material. UVs are projected along the dominant axis.
class MeshBuilder {
public:
    /// In metres.
    static constexpr float textureRepeatSize = 2;

    /// Applies to the primitives added afterwards.
    MeshBuilder& setMaterial(const MaterialRef& material);

    /// `corners` must be coplanar, convex and counter-clockwise from the front.
    MeshBuilder& addPolygon(std::initializer_list<Vec3> corners);
    MeshBuilder& addFace(const Aabb3f& box, Face face);
    MeshBuilder& addBox(const Aabb3f& box);
    /// Adds a box whose bottom face is centred on `base`.
    MeshBuilder& addBoxAtBase(Vec3 base, Vec3 size);
    /// `taper` scales the radius at `to`; 0 gives a cone.
    MeshBuilder& addCylinder(Vec3 from, Vec3 to, float radius, float taper = 1, int sideCount = 10);
    MeshBuilder& addEllipsoid(Vec3 centre, Vec3 radii);

    /// The appended parts keep their own materials.
    void append(const MeshPart& part, const Mat4& transform);
    void append(const Mesh& mesh, const Mat4& transform);

    MeshRef finishMesh(std::string name);

private:
    void addVertex(Vec3 position, Vec3 normal, Vec3 uvProjectionNormal);

    std::vector<MeshPart> parts_;
    std::size_t currentPart_ = 0;
};

} // namespace warren
