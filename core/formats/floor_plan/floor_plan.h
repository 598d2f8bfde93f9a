#pragma once

#include "core/formats/floor_plan/vector_drawing.h"

#include <span>

namespace warren {

struct Level;

/// Renderer-independent 2D plan of a level, shared by the editor's map and the PNG and SVG exports.
struct FloorPlan {
    explicit FloorPlan(const Level& level);

    struct RoomInfo {
        Box bounds;
        bool isOnMainPath = false;
    };
    struct DoorInfo {
        /// Has zero thickness.
        Box opening;
        /// Index of the key that opens the door, or -1.
        int lock = -1;
        bool isOneWay = false;
    };
    struct Marker {
        enum class Kind : std::uint8_t { Start, Goal, Key };
        Kind kind = Kind::Start;
        /// In metres.
        Real3 position{0};
        int key = -1;
    };

    /// Projects a level position to plan coordinates, in metres, with y pointing down.
    Real2 projectPoint(Real3 point) const { return {point.x, isSideProjection ? -point.y : point.z}; }

    bool isSideProjection = false;
    /// In cells, like the room and door boxes.
    Box bounds;
    std::vector<RoomInfo> rooms;
    /// Excludes the open passages between the regions of a tile dungeon.
    std::vector<DoorInfo> doors;
    /// In drawing order.
    std::vector<Marker> markers;
    /// Ascending y coordinates at which a room or a door starts. A side-view level has one floor.
    std::vector<int> floors;
};

/// Draws `floors` of `plan` side by side at one scale, with a legend.
VectorDrawing drawFloorPlan(const Level& level, const FloorPlan& plan, std::span<const int> floors);

} // namespace warren
