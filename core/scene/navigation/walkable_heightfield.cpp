#include "core/scene/navigation/walkable_heightfield.h"

#include "core/graph/flood_fill.h"
#include "core/model/theme.h"

#include <Recast.h>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace warren {
namespace {

/// Area id of the floor added outside each portal so that it is not treated as a ledge. A separate id also makes Recast
/// emit an edge across the portal.
constexpr unsigned char portalFloorArea = 1;

template <class T>
using RecastPtr = std::unique_ptr<T, void (*)(T*)>;

struct SpanRef {
    int column = 0;
    /// Index into rcCompactHeightfield::spans.
    unsigned index = 0;
};

void forEachWalkableNeighbour(const rcCompactHeightfield& field, SpanRef span, const auto& visit) {
    for (int direction = 0; direction < 4; ++direction) {
        const int layer = rcGetCon(field.spans[span.index], direction);
        const int nextColumn = span.column + rcGetDirOffsetX(direction) + rcGetDirOffsetY(direction) * field.width;
        if (layer != RC_NOT_CONNECTED && field.areas[field.cells[nextColumn].index + layer] == RC_WALKABLE_AREA)
            visit(SpanRef{nextColumn, static_cast<unsigned>(field.cells[nextColumn].index + layer)});
    }
}

} // namespace

WalkableHeightfield::WalkableHeightfield(const Scene& scene, std::span<const Instance> instances,
                                         const Aabb3f& roomBounds, std::vector<Portal> portals,
                                         const PlayerCapsule& player)
    : portals_(std::move(portals)) {
    constexpr float maxColumns = 1e6;
    const auto radius = static_cast<float>(player.radius);
    const Vec3 roomSize = roomBounds.getSize();
    voxelSize_ = std::max(radius / 4, std::sqrt(roomSize.x * roomSize.z / maxColumns));
    const float voxelHeight = std::max(static_cast<float>(player.height) / 36, 2 * roomSize.y / RC_SPAN_MAX_HEIGHT);
    if (roomBounds.isEmpty() || voxelSize_ > radius || std::max(roomSize.x, roomSize.z) / voxelSize_ > 30'000)
        return;
    // Conservative rasterisation of the walls accounts for one voxel of the radius.
    const int erosionRadius = std::max(1, static_cast<int>(std::lround(radius / voxelSize_)) - 1);
    const int walkableHeight = static_cast<int>(std::ceil(player.height / voxelHeight - 1e-3));
    const int walkableClimb = static_cast<int>(player.maxStepHeight / voxelHeight + 1e-3);
    portalFloorDepth_ = static_cast<float>(erosionRadius + 5) * voxelSize_;
    stepHeight_ = static_cast<float>(player.maxStepHeight) + 2 * voxelHeight;

    const Vec3 margin{portalFloorDepth_ + voxelSize_, stepHeight_ + voxelHeight / 2, portalFloorDepth_ + voxelSize_};
    const auto [min, max] = roomBounds.getExpanded(margin);
    const Int3 size((max - min) / voxelSize_ + 1.0F);
    rcContext context(false);
    const RecastPtr<rcHeightfield> solidField(rcAllocHeightfield(), rcFreeHeightField);
    if (!rcCreateHeightfield(&context, *solidField, size.x, size.z, &min.x, &max.x, voxelSize_, voxelHeight))
        return;
    const auto minNormalY = static_cast<float>(std::cos(glm::radians(player.maxSlope)));
    const auto rasterizeMesh = [&](const Mesh& mesh, const Mat4& transform, bool allowWalking) {
        forEachTriangle(mesh, transform, [&](Vec3 a, Vec3 b, Vec3 c) {
            const Vec3 normal = glm::cross(b - a, c - a);
            const bool isFloor = allowWalking && normal.y > minNormalY * glm::length(normal);
            const unsigned char area = isFloor ? RC_WALKABLE_AREA : RC_NULL_AREA;
            rcRasterizeTriangle(&context, &a.x, &b.x, &c.x, area, *solidField, walkableClimb);
        });
    };
    for (const Instance& instance : instances)
        if (instance.solid)
            rasterizeMesh(*scene.meshes[instance.meshIndex], instance.transform,
                          instance.kind != InstanceKind::Ceiling);
    MeshBuilder portalFloors;
    for (const Portal& portal : portals_) {
        Aabb3f portalFloor = getPortalFloorBounds(portal);
        portalFloor.max.y = portal.opening.min.y;
        portalFloors.setMaterial(nullptr).addFace(portalFloor, Face::PlusY);
    }
    rasterizeMesh(*portalFloors.finishMesh({}), Mat4{1}, true);

    rcFilterLowHangingWalkableObstacles(&context, walkableClimb, *solidField);
    rcFilterWalkableLowHeightSpans(&context, walkableHeight - 1, *solidField);
    heightfield_ = {rcAllocCompactHeightfield(), rcFreeCompactHeightfield};
    if (!rcBuildCompactHeightfield(&context, walkableHeight, walkableClimb, *solidField, *heightfield_) ||
        !rcErodeWalkableArea(&context, erosionRadius, *heightfield_)) {
        heightfield_ = nullptr;
        return;
    }
    for (const Portal& portal : portals_) {
        const Aabb3f portalFloor = getPortalFloorBounds(portal);
        rcMarkBoxArea(&context, &portalFloor.min.x, &portalFloor.max.x, portalFloorArea, *heightfield_);
    }
}

Aabb3f WalkableHeightfield::getPortalFloorBounds(const Portal& portal) const {
    const Vec3 normal(getNormal(portal.face));
    const auto& [min, max] = portal.opening;
    return Aabb3f::fromCorners(min - normal * voxelSize_ - Vec3{0, stepHeight_, 0},
                               Vec3{max.x, min.y + stepHeight_, max.z} + normal * portalFloorDepth_);
}

WalkableHeightfield::Regions WalkableHeightfield::labelRegions() const {
    const rcCompactHeightfield& field = *heightfield_;
    const Vec3 origin = glm::make_vec3(field.bmin);
    Regions regions{std::vector(field.spanCount, -1), std::vector(portals_.size(), -1)};
    const auto expand = [&](SpanRef current, const auto& enqueue) {
        forEachWalkableNeighbour(field, current, [&](SpanRef next) {
            if (regions.bySpan[next.index] < 0) {
                regions.bySpan[next.index] = regions.bySpan[current.index];
                enqueue(next);
            }
        });
    };
    for (int column = 0; column < field.width * field.height; ++column) {
        for (unsigned span = field.cells[column].index, end = span + field.cells[column].count; span < end; ++span) {
            if (field.areas[span] != portalFloorArea)
                continue;
            const Int3 voxel(column % field.width, field.spans[span].y, column / field.width);
            const Vec3 position = origin + (Vec3(voxel) + Vec3{0.5, 0, 0.5}) * Vec3{field.cs, field.ch, field.cs};
            forEachWalkableNeighbour(field, {column, span}, [&](SpanRef inner) {
                if (regions.bySpan[inner.index] < 0) {
                    regions.bySpan[inner.index] = static_cast<int>(inner.index);
                    floodFill(std::vector{inner}, expand);
                }
                for (auto [portal, region] : std::views::zip(portals_, regions.byPortal))
                    if (region < 0 && getPortalFloorBounds(portal).getDistanceTo(position) <= voxelSize_)
                        region = regions.bySpan[inner.index];
            });
        }
    }
    return regions;
}

WalkableHeightfield::RoomNavmesh WalkableHeightfield::buildNavmesh() {
    const Regions regions = labelRegions();
    if (std::ranges::any_of(regions.byPortal, [](int region) { return region >= 0; }))
        for (int span = 0; span < heightfield_->spanCount; ++span)
            if (regions.bySpan[span] < 0 && heightfield_->areas[span] == RC_WALKABLE_AREA)
                heightfield_->areas[span] = RC_NULL_AREA;

    RoomNavmesh result{{}, decltype(RoomNavmesh::portalEdges)(portals_.size())};
    rcContext context(false);
    const RecastPtr<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
    const RecastPtr<rcPolyMesh> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
    constexpr int verticesPerPolygon = 3;
    if (!rcBuildDistanceField(&context, *heightfield_) || !rcBuildRegions(&context, *heightfield_, 0, 0, 0) ||
        !rcBuildContours(&context, *heightfield_, 1.3F, 0, *contours) || contours->nconts == 0 ||
        !rcBuildPolyMesh(&context, *contours, verticesPerPolygon, *polygons))
        return result;
    std::vector<Vec3>& vertices = result.mesh.vertices;
    for (int vertex = 0; vertex < polygons->nverts; ++vertex)
        vertices.push_back(glm::make_vec3(polygons->bmin) + Vec3(glm::make_vec3(&polygons->verts[3 * vertex])) *
                                                                Vec3{voxelSize_, heightfield_->ch, voxelSize_});
    const auto getEdgeLength = [&](glm::uvec2 edge) { return glm::distance(vertices[edge.x], vertices[edge.y]); };
    for (int triangle = 0; triangle < polygons->npolys; ++triangle) {
        const unsigned short* const polygon = &polygons->polys[2 * verticesPerPolygon * triangle];
        for (int corner = 0; corner < verticesPerPolygon && polygons->areas[triangle] != portalFloorArea; ++corner) {
            result.mesh.indices.push_back(polygon[corner]);
            if (polygon[verticesPerPolygon + corner] == RC_MESH_NULL_IDX ||
                polygons->areas[polygon[verticesPerPolygon + corner]] != portalFloorArea)
                continue;
            const glm::uvec2 edge{polygon[corner], polygon[(corner + 1) % verticesPerPolygon]};
            const Vec3 midpoint = (vertices[edge[0]] + vertices[edge[1]]) / 2.0F;
            for (auto [portal, longestEdge] : std::views::zip(portals_, result.portalEdges))
                if (getPortalFloorBounds(portal).getDistanceTo(midpoint) <= 2 * voxelSize_ &&
                    (!longestEdge || getEdgeLength(edge) > getEdgeLength(*longestEdge)))
                    longestEdge = edge;
        }
    }
    return result;
}

} // namespace warren
