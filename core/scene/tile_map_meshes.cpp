#include "core/scene/tile_map_meshes.h"

#include "core/scene/procedural/mesh_builder.h"
#include "core/tilemap/door_tiling.h"
#include "core/tilemap/map_canvas.h"

namespace warren {
namespace {

constexpr double maxMapTextureSize = 2048;

MaterialRef makeTileMapMaterial(const TileMap& map, const std::string& name) {
    const Real2 pixelSize(map.getPixelSize());
    const double scale = std::min(1.0, maxMapTextureSize / std::max(pixelSize.x, pixelSize.y));
    MapCanvas canvas(glm::max(Int2(pixelSize * scale), 1));
    canvas.scale = scale;
    canvas.fillRect(Real2{0}, pixelSize, "#3b4250");
    canvas.draw(map, Real2{0});
    const auto texture = std::make_shared<const Texture>(Texture{name, "image/png", encodePng(canvas.image), true});
    return std::make_shared<const Material>(Material{.name = name, .texture = texture});
}

class TileMapMesher {
public:
    TileMapMesher(MapPlane plane, Int2 mapSize, Real3 cellSize, MaterialRef material)
        : plane_(plane), mapSize_(mapSize), cellSize_(cellSize), part_{std::move(material)} {}

    /// Adds the camera-facing quad of `area`, `depth` cells in front of the ground or backdrop.
    void addFrontFace(const MapDoor& area, double depth) {
        Int3 normal{0};
        normal[plane_.getDepthAxis()] = 1;
        addQuad({Real3(area.position, depth), Real3(area.position + Int2(0, area.size.y), depth),
                 Real3(area.position + area.size, depth), Real3(area.position + Int2(area.size.x, 0), depth)},
                normal, [](Real3 corner) { return Real2(corner); });
    }

    /// Adds one side of a wall cell, textured with that cell's image.
    void addSideFace(Int2 cell, Int2 normal) {
        const Real2 centre = Real2(cell) + 0.5;
        const Real2 tangent(normal.y, -normal.x);
        const Real2 from = centre + (Real2(normal) - tangent) / 2.0;
        const Real2 to = from + tangent;
        addQuad({Real3(from, 1), Real3(from, 0), Real3(to, 0), Real3(to, 1)},
                plane_.toRoomSpace(normal, 0) - plane_.toRoomSpace(Real2{0}, 0),
                [&](Real3 corner) { return glm::mix(centre, Real2(corner) - Real2(normal) * (1 - corner.z), 0.98); });
    }

    MeshRef finishMesh(const std::string& name, Int3 origin = Int3{0}) {
        for (Vertex& vertex : part_.vertices)
            vertex.position -= Real3(origin) * cellSize_;
        return std::make_shared<const Mesh>(Mesh{name, {std::move(part_)}});
    }

private:
    void addQuad(const std::array<Real3, 4>& corners, Vec3 normal, const auto& getUv) {
        for (const Real3 corner : corners)
            part_.vertices.push_back(
                {plane_.toRoomSpace(corner, corner.z) * cellSize_, normal, getUv(corner) / mapSize_});
        addFanIndices(part_, corners.size());
    }

    MapPlane plane_;
    Real2 mapSize_;
    Real3 cellSize_;
    MeshPart part_;
};

} // namespace

TileMapMeshes buildTileMapMeshes(const std::shared_ptr<const TileMap>& map, const MapRules& rules, const Room& room,
                                 Real3 cellSize) {
    const MapPlane plane{rules.view, map->size.y};
    const CollisionGrid closedCollision(*map, rules);
    CollisionGrid collision = closedCollision;
    std::vector<MapDoor> doors;
    for (const Socket& socket : room.sockets)
        for (const Int2 wallCell : closedCollision.findWallCellsBehind(doors.emplace_back(plane.toMapDoor(socket))))
            collision.cells[collision.getCellIndex(wallCell)].flags &= ~CollisionGrid::Solid;
    const auto material = makeTileMapMaterial(applyDoorStates(*map, closedCollision, doors, {}), room.id);

    const auto getCellHeight = [&collision](Int2 cell) {
        return !collision.hasFlag(cell, CollisionGrid::Inside) ? -1 : collision.isPassable(cell) ? 0 : 1;
    };
    TileMapMesher body(plane, map->size, cellSize, material);
    for (Int2 cell{0}; cell.y < map->size.y; ++cell.y) {
        int runStart = 0;
        for (cell.x = 0; cell.x < map->size.x; ++cell.x) {
            const int height = getCellHeight(cell);
            for (const Int2 normal : mapSideNormals)
                if (height == 1 && getCellHeight(cell - normal) != 1)
                    body.addSideFace(cell, -normal);
            if (getCellHeight(cell + Int2(1, 0)) == height)
                continue;
            if (height >= 0)
                body.addFrontFace({{runStart, cell.y}, {cell.x + 1 - runStart, 1}}, height);
            runStart = cell.x + 1;
        }
    }

    TileMapMeshes meshes{map, body.finishMesh(room.id)};
    for (const MapDoor& door : doors) {
        const Int2 wall = findRepresentativeWallCell(*map, collision, door).value_or(Int2{0});
        TileMapMesher cap(plane, map->size, cellSize, material);
        cap.addFrontFace({wall}, 1);
        for (const Int2 normal : mapSideNormals)
            cap.addSideFace(wall, -normal);
        meshes.caps.push_back(cap.finishMesh(room.id + " cap", plane.toRoomBox(wall, Int2{1}).position));
    }
    forEachLayer(map->layers, [&meshes](const MapLayer& layer) {
        for (const MapObject& object : layer.objects)
            if (object.tile)
                meshes.bakedObjectKeys.insert(object.key);
    });
    return meshes;
}

} // namespace warren
