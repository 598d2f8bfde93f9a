#pragma once

#include "core/model/map_rules.h"
#include "core/tilemap/tile_map.h"

namespace warren {

/// The outward normals of a cell's sides. Their order determines the order of detected doors.
inline constexpr std::array mapSideNormals{Int2(-1, 0), Int2(1, 0), Int2(0, -1), Int2(0, 1)};

/// The rectangle of map cells directly behind an opening.
struct MapDoor {
    Int2 position{0};
    Int2 size{1};
    /// Unit vector that points out of the room.
    Int2 normal{1, 0};

    std::vector<Int2> getCells() const;
    int getNormalAxis() const { return normal.x != 0 ? 0 : 1; }
    bool operator==(const MapDoor&) const = default;
};

/// Converts between map cells (y down) and room cells.
struct MapPlane {
    MapView view = MapView::Top;
    /// Map height in cells; 0 for the plane of a whole level.
    int height = 0;

    /// The room axis perpendicular to the map.
    int getDepthAxis() const { return view == MapView::Side ? 2 : 1; }
    Real3 toRoomSpace(Real2 point, double depth) const {
        return view == MapView::Side ? Real3(point.x, height - point.y, depth) : Real3(point.x, depth, point.y);
    }
    Real2 toMapSpace(Real3 point) const { return {point.x, view == MapView::Side ? height - point.y : point.z}; }
    Box toRoomBox(Int2 position, Int2 size) const {
        return Box::fromCorners(toRoomSpace(position, 0), toRoomSpace(position + size, 1));
    }
    /// The result's `normal` is zero.
    MapDoor toMapArea(const Box& box) const;
    /// The result's `normal` is zero if `socket` faces along the depth axis.
    MapDoor toMapDoor(const Socket& socket, int slide = 0) const;
    /// Sets the position, face and size of `socket` from `door`.
    void placeSocket(Socket& socket, const MapDoor& door) const;
};

/// Returns the centre of `object` in room cells, or its bottom centre in a side view.
Real3 getObjectRoomPosition(const MapObject& object, const TileMap& map, MapView view);

/// Returns the cells that `object` covers, clamped to the map; at least one, even for a point or line.
MapDoor getCoveredCells(const MapObject& object, const TileMap& map);

/// Covers the cells of `area` for which `isFilled` is true with horizontal runs, merging equal runs of adjacent rows.
std::vector<TileRect> mergeCellRuns(const TileRect& area, const auto& isFilled) {
    std::vector<TileRect> rectangles;
    std::map<std::pair<int, int>, std::size_t> lastIndexByRun;
    for (int y = area.min.y; y < area.max.y; ++y) {
        for (int x = area.min.x; x < area.max.x; ++x) {
            const int first = x;
            while (x < area.max.x && isFilled(Int2{x, y}))
                ++x;
            if (x == first)
                continue;
            const auto [last, isNew] = lastIndexByRun.try_emplace({first, x});
            if (isNew || rectangles[last->second].max.y != y) {
                last->second = rectangles.size();
                rectangles.push_back({{first, y}, {x, y}});
            }
            ++rectangles[last->second].max.y;
        }
    }
    return rectangles;
}

} // namespace warren
