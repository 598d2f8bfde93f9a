#include "core/scene/navigation/navmesh.h"

#include "core/base/diagnostic.h"
#include "core/generation/prefabs/doorways.h"
#include "core/model/level.h"
#include "core/model/project.h"
#include "core/model/room.h"
#include "core/scene/built_in/materials.h"
#include "core/scene/navigation/walkable_heightfield.h"
#include "core/scene/procedural/room_shell.h"
#include "core/scene/terrain/terrain_scene.h"

#include <tbb/parallel_for.h>

namespace warren {

// Rooms are meshed separately and then linked, so the cost scales with the rooms, not with the level's extent.
Navmesh buildNavmesh(const Level& level, const Scene& scene) {
    struct RoomNavigation {
        std::vector<Instance> instances;
        std::vector<Portal> portals;
        WalkableHeightfield::RoomNavmesh surface;
    };
    if (level.isTerrainOnly())
        return buildTerrainNavmesh(level);
    const Real3 cellSize = level.getCellSize();
    std::vector<RoomNavigation> rooms(level.layout.rooms.size());
    for (const Instance& instance : scene.instances)
        if (instance.solid && !isTerrainKind(instance.kind))
            rooms[instance.room].instances.push_back(instance);
    // Outdoor ground meshes span several rooms, so each room gets a floor built from its own tiles, without trees.
    Scene sceneWithFloors{scene.meshes};
    for (int room = 0; room < std::ssize(rooms); ++room) {
        if (!isOutdoorRoom(level, room))
            continue;
        const Mat4 placement = level.layout.rooms[room].placement.toMatrix(cellSize);
        rooms[room].instances.push_back({static_cast<int>(sceneWithFloors.meshes.size()), placement});
        sceneWithFloors.meshes.push_back(buildFloorMesh(level.getPrefab(room), getPlaceholderMaterial(), cellSize));
    }
    std::vector<std::array<std::pair<int, std::size_t>, 2>> links;
    for (const Door& door : level.layout.doors) {
        const auto [opening, face, position, size] = getDoorway(level, door);
        if (getAxis(face) == 1)
            continue;
        links.emplace_back();
        for (const int end : {0, 1}) {
            std::vector<Portal>& portals = rooms[door.rooms[end]].portals;
            links.back()[end] = {door.rooms[end], portals.size()};
            portals.push_back({Aabb3f::fromCells(opening, cellSize), end == 0 ? face : getOppositeFace(face)});
        }
    }
    tbb::parallel_for(0, static_cast<int>(rooms.size()), [&](int index) {
        RoomNavigation& room = rooms[index];
        const Aabb3f bounds = Aabb3f::fromCells(level.getBounds(index), cellSize);
        WalkableHeightfield heightfield(sceneWithFloors, room.instances, bounds, room.portals, *level.project->player);
        if (!heightfield.isValid())
            throw JobError(level.getPrefab(index).id +
                           " is too large for a navmesh at the player's radius. Split it into smaller rooms.");
        room.surface = heightfield.buildNavmesh();
    });

    Navmesh result;
    for (RoomNavigation& room : rooms) {
        const auto firstVertex = static_cast<std::uint32_t>(result.vertices.size());
        result.vertices.append_range(room.surface.mesh.vertices);
        for (const std::uint32_t index : room.surface.mesh.indices)
            result.indices.push_back(firstVertex + index);
        for (auto& edge : room.surface.portalEdges)
            if (edge)
                *edge += firstVertex;
    }
    for (const auto& [first, second] : links) {
        const auto& from = rooms[first.first].surface.portalEdges[first.second];
        const auto& to = rooms[second.first].surface.portalEdges[second.second];
        if (from && to)
            result.indices.insert(result.indices.end(), {from->y, from->x, to->y, to->y, to->x, from->y});
    }
    return result;
}

} // namespace warren
