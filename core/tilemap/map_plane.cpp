#include "core/tilemap/map_plane.h"

#include "core/base/limits.h"

#include <algorithm>

namespace warren {

Real3 getObjectRoomPosition(const MapObject& object, const TileMap& map, MapView view) {
    const Aabb2d bounds = object.getBounds();
    const bool isSideView = view == MapView::Side;
    const Real2 cell = glm::mix(bounds.min, bounds.max, Real2(0.5, isSideView ? 1 : 0.5)) / Real2(map.tileSize);
    const Real3 position = MapPlane{view, map.size.y}.toRoomSpace(cell, isSideView ? 0.5 : 0);
    constexpr double limit = limits::cellCoordinate;
    return glm::clamp(glm::round(position * 1000.0) / 1000.0 + 0.0, -limit, limit);
}

MapDoor getCoveredCells(const MapObject& object, const TileMap& map) {
    // In cells. Ignores small overlaps from imprecise placement.
    constexpr double tolerance = 0.25;
    const Aabb2d bounds = object.getBounds();
    const Real2 lastCell(map.size - 1);
    const Int2 min(glm::clamp(glm::floor(bounds.min / Real2(map.tileSize) + tolerance), Real2{0}, lastCell));
    const Int2 max(glm::clamp(glm::floor(bounds.max / Real2(map.tileSize) - tolerance), Real2{0}, lastCell));
    return {min, glm::max(max - min + 1, 1)};
}

std::vector<Int2> MapDoor::getCells() const {
    std::vector<Int2> result;
    for (int y = 0; y < size.y; ++y)
        for (int x = 0; x < size.x; ++x)
            result.push_back(position + Int2(x, y));
    return result;
}

MapDoor MapPlane::toMapArea(const Box& box) const {
    const TileRect area = TileRect::fromCorners(toMapSpace(box.position), toMapSpace(box.getEnd()));
    return {area.min, area.getSize(), Int2{0}};
}

MapDoor MapPlane::toMapDoor(const Socket& socket, int slide) const {
    MapDoor door = toMapArea(socket.getCells(slide));
    door.normal = toMapSpace(getNormal(socket.face)) - toMapSpace(Real3{0});
    return door;
}

void MapPlane::placeSocket(Socket& socket, const MapDoor& door) const {
    const Box box = toRoomBox(door.position, door.size);
    const Int3 normal(toRoomSpace(door.normal, 0) - toRoomSpace(Real2{0}, 0));
    socket.face = *std::ranges::find(allFaces, normal, getNormal);
    socket.position = box.position;
    socket.size = {box.size[getWidthAxis(socket.face)], box.size[getHeightAxis(socket.face)]};
}

} // namespace warren
