#include "core/generation/prefabs/doorways.h"

#include "core/model/level.h"
#include "core/model/project.h"
#include "core/model/room.h"
#include "core/terrain/terrain.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace warren {
namespace {

Box getMainBox(const Room& prefab) {
    const auto isInGroupZero = [](const Socket& socket) { return socket.group == 0; };
    const auto groupZeroSocket = std::ranges::find_if(prefab.sockets, isInGroupZero);
    // A group's cells are not stored, but they always include the cells behind its sockets.
    const bool hasMultipleGroups =
        groupZeroSocket != prefab.sockets.end() && !std::ranges::all_of(prefab.sockets, isInGroupZero);
    const auto getRank = [](const Box& box) { return std::pair(box.position.y, -box.getVolume()); };
    return hasMultipleGroups ? groupZeroSocket->getCells() : std::ranges::min(prefab.boxes, {}, getRank);
}

Real3 getFloorCentre(const Box& box) {
    return Real3(box.position) + Real3(box.size) * Real3(0.5, 0, 0.5);
}

/// Returns the distance in metres from `point` to the nearest side of `box` or obstacle, up to `maxClearance`.
double computeClearance(const Room& room, const Box& box, Real3 point, Real3 cellSize) {
    constexpr double maxClearance = 1;
    constexpr double defaultPropRadius = 0.6;
    const Real3 sideDistances = glm::min(point - Real3(box.position), Real3(box.getEnd()) - point) * cellSize;
    double clearance = std::min({maxClearance, sideDistances.x, sideDistances.z});
    const auto addObstacle = [&](Real3 min, Real3 max, double radius) {
        const Real3 gap = (point - glm::clamp(point, min, max)) * cellSize;
        if (std::abs(gap.y) < 2 * maxClearance)
            clearance = std::min(clearance, std::sqrt(gap.x * gap.x + gap.z * gap.z) - radius);
    };
    for (const Structure& structure : room.structures)
        addObstacle(structure.position, structure.position + structure.size, 0);
    for (const Prop& prop : room.props)
        if (prop.role == PropRole::Obstacle)
            addObstacle(prop.position, prop.position, defaultPropRadius * std::max(prop.scale.x, prop.scale.z));
    return clearance;
}

} // namespace

Doorway getDoorway(const Level& level, int room, int socket, int slide) {
    const Placement& placement = level.layout.rooms[room].placement;
    const Socket& prefabSocket = level.getPrefab(room).sockets[socket];
    Doorway doorway{placement.transformBox(prefabSocket.getOpening(slide)), placement.transformFace(prefabSocket.face)};
    const Real3 extent = Real3(doorway.opening.size) * level.getCellSize();
    doorway.position = Real3(doorway.opening.position) * level.getCellSize() + extent * Real3(0.5, 0, 0.5);
    doorway.size = {extent[getWidthAxis(doorway.face)], extent[getHeightAxis(doorway.face)]};
    return doorway;
}

Doorway getDoorway(const Level& level, const Door& door) {
    return getDoorway(level, door.rooms[0], door.sockets[0], door.slideOffsets[0]);
}

std::vector<SealedSocket> findSealedSockets(const Level& level) {
    const int roomCount = static_cast<int>(level.layout.rooms.size());
    std::vector<std::size_t> firstSocket(roomCount + 1);
    for (int room = 0; room < roomCount; ++room)
        firstSocket[room + 1] = firstSocket[room] + level.getPrefab(room).sockets.size();
    std::vector<bool> hasDoor(firstSocket.back());
    for (const Door& door : level.layout.doors)
        for (const int side : {0, 1})
            hasDoor[firstSocket[door.rooms[side]] + door.sockets[side]] = true;

    std::vector<SealedSocket> result;
    for (int room = 0; room < roomCount; ++room)
        for (std::size_t index = firstSocket[room]; index < firstSocket[room + 1]; ++index)
            if (!hasDoor[index])
                result.push_back({room, static_cast<int>(index - firstSocket[room])});
    return result;
}

Real3 getRoomCentre(const Level& level, int room) {
    const Real3 centre = level.getPosition(room, getFloorCentre(getMainBox(level.getPrefab(room))));
    return level.isTerrainOnly() ? level.terrain->projectOntoSurface(centre) : centre;
}

Real3 findFreeRoomPosition(const Level& level, int room) {
    if (level.isTerrainOnly())
        return getRoomCentre(level, room);
    const Room& prefab = level.getPrefab(room);
    if (prefab.map && prefab.map->freePosition)
        return level.getPosition(room, *prefab.map->freePosition);
    // In an imported mesh, only the floor just inside a door is known to be free of obstacles.
    constexpr double inset = 0.6;
    for (const Socket& socket : prefab.sockets)
        if (prefab.mesh && socket.group == 0 && getAxis(socket.face) != 1)
            return level.getPosition(room, getFloorCentre(socket.getOpening()) -
                                               Real3(getNormal(socket.face)) * inset / level.getCellSize());
    const Box box = getMainBox(prefab);
    const Real3 centre = getFloorCentre(box);
    Real3 best = centre;
    double bestScore = std::numeric_limits<double>::lowest();
    // Also sample off-centre points, since the centre is often occupied.
    for (const double z : {0.0, -0.25, 0.25, -0.125, 0.125, -0.375, 0.375}) {
        for (const double x : {0.0, -0.25, 0.25, -0.125, 0.125, -0.375, 0.375}) {
            const Real3 point = centre + Real3(box.size) * Real3(x, 0, z);
            const double score =
                computeClearance(prefab, box, point, level.getCellSize()) - 0.1 * (std::abs(x) + std::abs(z));
            if (score > bestScore)
                std::tie(best, bestScore) = std::pair(point, score);
        }
    }
    return level.getPosition(room, best);
}

} // namespace warren
