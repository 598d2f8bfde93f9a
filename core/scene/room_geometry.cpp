#include "core/scene/room_geometry.h"

#include "core/model/project.h"
#include "core/model/theme.h"
#include "core/scene/built_in/materials.h"
#include "core/scene/built_in/pieces.h"
#include "core/scene/procedural/room_shell.h"
#include "core/scene/style_catalogue.h"

#include <algorithm>

namespace warren {
namespace {

/// Local z points into the room; x and y run along the width and height of an opening in `face`.
Mat4 getFaceTransform(Face face, Vec3 origin) {
    const Vec3 inwardNormal(-getNormal(face));
    const Vec3 up(getNormal(makeFace(getHeightAxis(face), true)));
    return {Vec4(glm::cross(up, inwardNormal), 0), Vec4(up, 0), Vec4(inwardNormal, 0), Vec4(origin, 1)};
}

/// Tiles the face with the nearest whole number of copies of `piece`, scaled to fit exactly.
void tileFaceWithPiece(const MeshCache::MeshInfo& piece, const ExteriorFace& exterior, const WallDimensions& dimensions,
                       RoomGeometry& geometry) {
    constexpr float maxCopiesPerAxis = 128;
    const Aabb3f& bounds = piece.bounds;
    const bool isWall = getAxis(exterior.face) != 1;
    const Vec3 pieceSize = glm::max(bounds.getSize(), 1e-3F);
    const bool isRotated = isWall && bounds.getSize().z > bounds.getSize().x;
    const Vec3 size = isRotated ? Vec3{pieceSize.z, pieceSize.y, pieceSize.x} : pieceSize;
    const int widthAxis = getWidthAxis(exterior.face);
    const int heightAxis = getHeightAxis(exterior.face);
    const Vec2 faceSize{exterior.bounds.getSize()[widthAxis], exterior.bounds.getSize()[heightAxis]};
    const Vec2 count = glm::clamp(glm::round(faceSize / Vec2{size.x, size[heightAxis]}), 1.0F, maxCopiesPerAxis);
    const Vec2 tileSize = faceSize / count;

    const auto wallThickness = static_cast<float>(dimensions.wallThickness);
    const auto slabThickness = static_cast<float>(dimensions.slabThickness);
    // Wall pieces are embedded in the shell wall to close their corners, and thinned to stay out of adjacent rooms.
    const Vec3 scale = isWall ? Vec3{tileSize.x / size.x, (tileSize.y - slabThickness * 0.8F) / size.y,
                                     std::min(1.0F, 3.6F * wallThickness / size.z)}
                              : Vec3{tileSize.x / size.x, 1, tileSize.y / size.z};
    const float baseY = isWall ? bounds.min.y : exterior.face == Face::PlusY ? bounds.max.y : 0;
    const Mat4 fitTransform = makeTransformMatrix(Real3{0}, Real3{0}, scale) *
                              makeYawTransform(Vec3{0}, isRotated ? 90 : 0) *
                              makeYawTransform(-Vec3{bounds.getCentre().x, baseY, bounds.getCentre().z});
    for (int index = 0; index < static_cast<int>(count.x * count.y); ++index) {
        const Int2 tile{index % static_cast<int>(count.x), index / static_cast<int>(count.x)};
        Vec3 position = exterior.bounds.min;
        position[widthAxis] += (static_cast<float>(tile.x) + 0.5F) * tileSize.x;
        position[heightAxis] += (static_cast<float>(tile.y) + (isWall ? 0 : 0.5F)) * tileSize.y;
        if (exterior.face != Face::MinusY)
            position -= Vec3(getNormal(exterior.face)) * (isWall ? wallThickness : slabThickness) * 1.05F;
        const Mat4 placement = isWall ? getFaceTransform(exterior.face, position) : makeYawTransform(position);
        geometry.parts.push_back({piece.mesh, placement * fitTransform,
                                  exterior.face == Face::PlusY ? InstanceKind::Ceiling : InstanceKind::Shell});
    }
}

void addSurfaces(MeshCache& cache, const Project& project, const Room& room, Theme theme, RoomGeometry& geometry) {
    auto& [floor, wall, roof, trim, accent] = geometry.materials;
    for (auto [surface, material] : {std::pair{&theme.floor, &floor}, {&theme.wall, &wall}, {&theme.ceiling, &roof}}) {
        if (!surface->piece.empty() && cache.getPiece(surface->piece) == findBuiltInPiece("placeholder")) {
            surface->piece.clear();
            *material = getPlaceholderMaterial();
        }
    }
    const auto [shell, ceiling] = cache.getShell(room, geometry.materials, !theme.floor.piece.empty());
    geometry.parts.push_back({shell});
    geometry.parts.push_back({ceiling, Mat4{1}, InstanceKind::Ceiling});
    if (theme.floor.piece.empty() && theme.wall.piece.empty() && theme.ceiling.piece.empty())
        return;
    const WallDimensions dimensions(project.cellSize);
    for (const ExteriorFace& exterior : findExteriorFaces(room, project.cellSize)) {
        const ThemeSurface& slab = exterior.face == Face::MinusY ? theme.floor : theme.ceiling;
        if (const std::string& piece = (getAxis(exterior.face) == 1 ? slab : theme.wall).piece; !piece.empty())
            tileFaceWithPiece(cache.getMeshInfo(cache.getPiece(piece)), exterior, dimensions, geometry);
    }
}

} // namespace

RoomGeometry buildRoomGeometry(MeshCache& cache, const Project& project, const Room& room, int themeIndex) {
    RoomGeometry geometry{{}, cache.getThemeMaterials(themeIndex)};
    if (const MeshRef customMesh = cache.getRoomMesh(room)) {
        geometry = {
            {{customMesh, makeYawTransform(room.mesh->offset)}}, cache.getWallColourMaterials(customMesh), true};
    } else if (const TileMapMeshes* meshes = cache.getTileMapMeshes(room)) {
        geometry = {{{meshes->body}}, geometry.materials, true};
    } else if (room.mesh || room.map) {
        geometry.materials.wall = geometry.materials.floor = getPlaceholderMaterial();
        addSurfaces(cache, project, room, {}, geometry);
    } else {
        addSurfaces(cache, project, room, getThemeOrDefault(project, themeIndex), geometry);
    }
    for (int index = 0; index < std::ssize(room.structures); ++index) {
        const Structure& structure = room.structures[index];
        const MeshRef mesh = cache.getStructure(structure, geometry.materials);
        geometry.parts.push_back(
            {mesh, makeYawTransform(structure.position * project.cellSize), InstanceKind::Structure, index});
    }
    return geometry;
}

Mat4 getOpeningTransform(const Room& room, int socketIndex, int from, int to, Real3 cellSize) {
    const Socket& socket = room.sockets[socketIndex];
    Real3 origin(socket.getOpening().position);
    origin[getWidthAxis(socket.face)] += (from + to) / 2.0;
    return getFaceTransform(socket.face, origin * cellSize);
}

} // namespace warren
