#include "core/scene/view/overlay.h"

#include <numbers>

namespace warren {

void OverlayMesh::addQuad(const std::array<OverlayVertex, 4>& corners) {
    for (const int index : {0, 1, 2, 0, 2, 3})
        vertices.push_back(corners[index]);
}

void OverlayMesh::addLine(Vec3 from, Vec3 to, Vec4 colour, float width) {
    const float halfWidth = width / 2;
    addQuad({{{from, to, {-halfWidth, halfWidth}, {}, colour},
              {from, to, {-halfWidth, -halfWidth}, {}, colour},
              {to, from, {-halfWidth, halfWidth}, {}, colour},
              {to, from, {-halfWidth, -halfWidth}, {}, colour}}});
}

void OverlayMesh::addArrow(Vec3 from, Vec3 to, Vec4 colour, float width) {
    addLine(from, to, colour, width);
    for (const Vec2 pixelOffset : {Vec2(-2.5F, 0), Vec2(2.5F, 2.2F), Vec2(2.5F, -2.2F)})
        vertices.push_back({to, from, pixelOffset * width, {}, colour});
}

void OverlayMesh::addDot(Vec3 position, Vec4 colour, float radius, int segmentCount) {
    const auto getRimOffset = [&](int corner) {
        const float angle = 2 * std::numbers::pi_v<float> * corner / segmentCount;
        return Vec2(std::cos(angle), std::sin(angle)) * radius;
    };
    for (int corner = 2; corner < segmentCount; ++corner)
        for (const int index : {0, corner - 1, corner})
            vertices.push_back({position, position, getRimOffset(index), {}, colour});
}

void OverlayMesh::addBoxEdges(const Aabb3f& box, Vec4 colour, float width, const Mat4& transform) {
    const glm::bvec3 isDegenerate = glm::equal(box.min, box.max);
    const int degenerateMask = int{isDegenerate.x} | int{isDegenerate.y} << 1 | int{isDegenerate.z} << 2;
    for (int corner = 0; corner < 8; ++corner)
        for (const int bit : {1, 2, 4})
            if ((corner & bit) == 0 && ((corner | bit) & degenerateMask) == 0)
                addLine(transformPoint(transform, box.getCorner(corner)),
                        transformPoint(transform, box.getCorner(corner | bit)), colour, width);
}

void OverlayMesh::addBoxFaces(const Aabb3f& box, Vec4 colour) {
    const auto makeVertex = [&](int index) {
        return OverlayVertex{box.getCorner(index), box.getCorner(index), {}, {}, colour};
    };
    for (const Face face : allFaces) {
        const int axis = getAxis(face);
        if (isPositive(face) && box.getSize()[axis] == 0)
            continue;
        const int base = isPositive(face) ? 1 << axis : 0;
        const int firstBit = 1 << (axis + 1) % 3;
        const int secondBit = 1 << (axis + 2) % 3;
        addQuad({makeVertex(base), makeVertex(base | firstBit), makeVertex(base | firstBit | secondBit),
                 makeVertex(base | secondBit)});
    }
}

void OverlayMesh::addBox(const Aabb3f& box, Vec4 colour) {
    addBoxFaces(box, replaceAlpha(colour, 0.2F));
    addBoxEdges(box, colour, 2);
}

} // namespace warren
