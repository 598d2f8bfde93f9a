#include "core/scene/scene_builder.h"

#include "core/generation/populate/socket_variants.h"
#include "core/generation/prefabs/doorways.h"
#include "core/geometry/colour.h"
#include "core/model/level.h"
#include "core/model/project.h"
#include "core/model/spawning.h"
#include "core/model/theme.h"
#include "core/scene/built_in/pieces.h"
#include "core/scene/room_geometry.h"
#include "core/scene/terrain/terrain_scene.h"
#include "core/tilemap/socket_uses.h"

#include <algorithm>
#include <ranges>

namespace warren {
namespace {

/// Converts room parts to scene instances. `placements` has each room's transform.
class SceneAccumulator {
public:
    SceneAccumulator(MeshCache& cache, const Project& project, Real3 cellSize)
        : cache_(cache), project_(project), cellSize_(cellSize) {}

    void addPart(const RoomPart& part, int room, bool isInSceneSpace = false) {
        if (part.mesh->parts.empty())
            return;
        const auto [entry, isNew] = meshIndices_.try_emplace(part.mesh.get(), static_cast<int>(scene.meshes.size()));
        if (isNew)
            scene.meshes.push_back(part.mesh);
        const Mat4 transform = (isInSceneSpace ? Mat4{1} : placements[room]) * part.transform;
        scene.instances.push_back({entry->second, transform, part.kind, room, part.itemIndex, part.solid});
    }

    void addProp(const Room& prefab, int propIndex, int itemIndex, int room) {
        const Prop& prop = prefab.props[propIndex];
        if (const auto* maps = cache_.getTileMapMeshes(prefab);
            maps && maps->bakedObjectKeys.contains(prop.sourceElement))
            return;
        const MeshRef mesh = cache_.getPiece(prop.piece);
        const Mat4 local = makeTransformMatrix(prop.position * project_.cellSize, prop.rotation, prop.scale);
        addPart({mesh, local, InstanceKind::Prop, itemIndex, prop.role != PropRole::Decoration}, room);
        if (prop.light)
            scene.lights.emplace_back(transformPoint(placements[room] * local, cache_.getMeshInfo(mesh).lightPosition),
                                      parseHexColour(prop.light->colour), prop.light->brightness, prop.light->range,
                                      room);
    }

    void addSpawn(const SpawnPoint& point, const MeshRef& marker, int itemIndex, int room) {
        const Mat4 transform = makeYawTransform(point.position * cellSize_, point.yaw);
        addPart({marker, transform, InstanceKind::Spawn, itemIndex, false}, room);
    }

    Scene scene;
    std::vector<Mat4> placements;

private:
    MeshCache& cache_;
    const Project& project_;
    Real3 cellSize_;
    std::unordered_map<const Mesh*, int> meshIndices_;
};

MeshRef getMarkerMesh(bool isEnemy) {
    return findBuiltInPiece(isEnemy ? "enemy_marker" : "item_marker");
}

bool canSpawnEnemies(const Project& project, const std::string& tableId, int depth = 0) {
    constexpr int maxDepth = 3;
    const SpawnTable* table = findById(project.tables, tableId);
    return table && std::ranges::any_of(table->entries, [&](const SpawnTableEntry& entry) {
               const Entity* entity = entry.entity ? findById(project.entities, *entry.entity) : nullptr;
               return entity ? entity->kind == EntityKind::Enemy
                             : depth < maxDepth && canSpawnEnemies(project, entry.table, depth + 1);
           });
}

class LevelSceneBuilder {
public:
    LevelSceneBuilder(MeshCache& cache, const Level& level) : cache_(cache), level_(level) {}

    Scene buildScene() {
        const Layout& layout = level_.layout;
        output_.scene.instances.reserve(6 * layout.rooms.size() + level_.props.size() + level_.spawns.size());
        for (int room = 0; room < std::ssize(layout.rooms); ++room) {
            output_.placements.push_back(layout.rooms[room].placement.toMatrix(level_.getCellSize()));
            for (const RoomPart& part : getRoomGeometry(room).parts)
                output_.addPart(part, room);
        }
        for (int door = 0; door < std::ssize(layout.doors); ++door)
            addDoor(door);
        auto socketUses = listSocketUsesByRoom(layout);
        for (int room = 0; room < std::ssize(socketUses); ++room)
            capUnusedSockets(room, socketUses[room]);
        for (int index = 0; index < std::ssize(level_.props); ++index) {
            const auto [room, prop] = level_.props[index];
            output_.addProp(level_.getPrefab(room), prop, index, room);
        }
        for (int index = 0; index < std::ssize(level_.spawns); ++index) {
            const Spawn& spawn = level_.spawns[index];
            const Entity& entity = *project_.entities[spawn.entity];
            const SpawnPoint& point = level_.getPrefab(spawn.room).spawnPoints[spawn.point];
            const MeshRef marker =
                entity.piece.empty() ? getMarkerMesh(entity.kind == EntityKind::Enemy) : cache_.getPiece(entity.piece);
            output_.addSpawn(point, marker, index, spawn.room);
        }
        for (int index = 0; index < std::ssize(layout.keys); ++index) {
            const auto [key, room] = layout.keys[index];
            const Mat4 transform = makeYawTransform(findFreeRoomPosition(level_, room));
            output_.addPart({cache_.getKeyMesh(key), transform, InstanceKind::Key, index, false}, room, true);
        }
        return std::move(output_.scene);
    }

private:
    const RoomGeometry& getRoomGeometry(int room) {
        const int theme = room < std::ssize(level_.themes) ? level_.themes[room] : -1;
        const auto [entry, isNew] = geometries_.try_emplace({level_.layout.rooms[room].prefab, theme});
        if (isNew && isOutdoorRoom(level_, room))
            entry->second.materials = cache_.getThemeMaterials(theme);
        else if (isNew)
            entry->second = buildRoomGeometry(cache_, project_, level_.getPrefab(room), theme);
        return entry->second;
    }

    float getOpeningHeight(const Socket& socket, const RoomGeometry& geometry) const {
        const bool isFullHeight =
            geometry.hasCustomMesh || getAxis(socket.face) == 1 || socket.type == passageSocketType;
        return static_cast<float>(isFullHeight ? socket.size.y * dimensions_.cellSize[getHeightAxis(socket.face)]
                                               : dimensions_.getDoorHeight(socket.size.y));
    }

    void addDoor(int doorIndex) {
        const Door& door = level_.layout.doors[doorIndex];
        const int room = door.rooms[0];
        const Socket& socket = level_.getPrefab(room).sockets[door.sockets[0]];
        const Mat4 transform = getOpeningTransform(level_.getPrefab(room), door.sockets[0], door.slideOffsets[0],
                                                   door.slideOffsets[0] + socket.size.x, dimensions_.cellSize);
        const RoomGeometry& geometry = getRoomGeometry(door.rooms[getRoomGeometry(room).hasCustomMesh ? 1 : 0]);
        const double width = socket.size.x * dimensions_.cellSize[getWidthAxis(socket.face)];
        const Vec2 size{width, getOpeningHeight(socket, geometry)};
        const auto addDoorMesh = [&](const MeshRef& mesh) {
            output_.addPart({mesh, transform, InstanceKind::Door, doorIndex, false}, room);
        };
        const SocketVariant* variant = selectDoorVariant(level_, door);
        if (variant && !variant->piece.empty())
            addDoorMesh(cache_.getPiece(variant->piece));
        else if (!geometry.hasCustomMesh && getAxis(socket.face) != 1 && socket.type != passageSocketType)
            addDoorMesh(cache_.getDoorFrame(size, geometry.materials));
        if (door.lock >= 0)
            addDoorMesh(cache_.getLockedGate(size, door.lock));
    }

    void capUnusedSockets(int room, std::vector<SocketUse>& uses) {
        std::ranges::sort(uses);
        auto use = uses.begin();
        const std::vector<Socket>& sockets = level_.getPrefab(room).sockets;
        for (int socket = 0; socket < std::ssize(sockets); ++socket) {
            int rangeStart = 0;
            for (; use != uses.end() && use->socket == socket; ++use) {
                capSocketRange(room, socket, rangeStart, use->slideOffset);
                rangeStart = use->slideOffset + sockets[socket].size.x;
            }
            capSocketRange(room, socket, rangeStart, sockets[socket].size.x + sockets[socket].maxSlide);
        }
    }

    /// Caps cells [from, to) of a socket, including the wall strip beside a door at either end.
    void capSocketRange(int room, int socketIndex, int from, int to) {
        const Room& prefab = level_.getPrefab(room);
        const Socket& socket = prefab.sockets[socketIndex];
        const int socketWidth = socket.size.x + socket.maxSlide;
        if (from == to && (from == 0 || to == socketWidth))
            return;
        const auto addCap = [&](const MeshRef& mesh, const Mat4& capTransform, InstanceKind capKind) {
            output_.addPart({mesh, capTransform, capKind, socketIndex}, room);
        };
        if (const TileMapMeshes* meshes = cache_.getTileMapMeshes(prefab)) {
            for (int cell = from * socket.size.y; cell < to * socket.size.y; ++cell) {
                Real3 position(socket.position);
                position[getWidthAxis(socket.face)] += std::div(cell, socket.size.y).quot;
                position[getHeightAxis(socket.face)] += cell % socket.size.y;
                addCap(meshes->caps[socketIndex], makeYawTransform(position * project_.cellSize), InstanceKind::Cap);
            }
            return;
        }
        const RoomGeometry& geometry = getRoomGeometry(room);
        const Mat4 transform = getOpeningTransform(prefab, socketIndex, from, to, dimensions_.cellSize);
        const InstanceKind kind = socket.face == Face::PlusY ? InstanceKind::Ceiling : InstanceKind::Cap;
        const SocketVariant* variant = to - from == socketWidth ? selectCapVariant(level_, room, socketIndex) : nullptr;
        if (variant && !variant->piece.empty()) {
            addCap(cache_.getPiece(variant->piece), transform, kind);
            if (geometry.hasCustomMesh && socket.maxSlide == 0)
                return;
        }
        const int widthAxis = getWidthAxis(socket.face);
        const double halfWidth = (to - from) * dimensions_.cellSize[widthAxis] / 2;
        const double stripWidth = geometry.hasCustomMesh ? 0 : dimensions_.wallThickness;
        const double left = -halfWidth + (from == 0 ? stripWidth : -stripWidth);
        const double right = halfWidth + (to == socketWidth ? -stripWidth : stripWidth);
        const Vec2 span = transform[0][widthAxis] > 0 ? Vec2{left, right} : -Vec2{right, left};
        if (const float height = getOpeningHeight(socket, geometry); span.x < span.y)
            addCap(cache_.getCap(socket.face, span, height, geometry.materials), transform, kind);
    }

    MeshCache& cache_;
    const Level& level_;
    const Project& project_ = *level_.project;
    WallDimensions dimensions_{level_.getCellSize()};
    SceneAccumulator output_{cache_, project_, level_.getCellSize()};
    std::map<std::pair<int, int>, RoomGeometry> geometries_;
};

} // namespace

Scene SceneBuilder::buildLevelScene(const Level& level, const Assets& assets) {
    if (!level.project)
        return {};
    cache_.beginBuild(*level.project, assets);
    Scene scene = LevelSceneBuilder(cache_, level).buildScene();
    const auto getPiece = [this](const std::string& id) { return cache_.getPiece(id); };
    addTerrainToScene(level, getPiece, TerrainShading::Natural, scene);
    // Generated rooms rarely repeat, and caching those of many levels would exhaust memory.
    if (level.tileMap)
        cache_.evictUnusedProceduralMeshes();
    return scene;
}

Scene SceneBuilder::buildPrefabScene(const Project& project, int prefabIndex, int themeIndex, const Assets& assets) {
    cache_.beginBuild(project, assets);
    const Room& room = *project.rooms[prefabIndex];
    SceneAccumulator output(cache_, project, project.cellSize);
    output.placements = {Mat4{1}};
    for (const RoomPart& part : buildRoomGeometry(cache_, project, room, themeIndex).parts)
        output.addPart(part, 0);
    for (int prop = 0; prop < std::ssize(room.props); ++prop)
        output.addProp(room, prop, prop, 0);
    for (const auto& [index, point] : std::views::enumerate(room.spawnPoints))
        output.addSpawn(point, getMarkerMesh(canSpawnEnemies(project, point.table)), static_cast<int>(index), 0);
    return std::move(output.scene);
}

MeshRef SceneBuilder::buildPieceMesh(const Project& project, const std::string& id, const Assets& assets) {
    cache_.beginBuild(project, assets);
    return cache_.getPiece(id);
}

} // namespace warren
