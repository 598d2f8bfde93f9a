#pragma once

#include "core/model/room.h"
#include "core/scene/mesh_analysis/room_mesh_analysis.h"

namespace warren {

/// A group of doors of similar width, which are assumed to connect.
struct DoorClass {
    /// Width and height of the opening, in metres.
    Vec2 openingSize{0};
    /// Socket width and height in metres, if the project already has doors of this class.
    std::optional<Real2> socketSize;
    std::string type = "door";
};

struct GridFit {
    Real3 cellSize{0};
    /// One per analysis, with only its boxes, sockets and mesh offset set.
    std::vector<Room> rooms;
    /// False if no grid fits all doors, so that some were snapped to the nearest cell.
    bool isExact = true;
};

/// Finds the coarsest grid aligned with every footprint and door. `currentCellSize` may only be subdivided, or not at
/// all with `isCellFixed`; a height of 0 leaves the storey height unconstrained.
GridFit fitGrid(const std::vector<RoomMeshAnalysis>& analyses, std::vector<DoorClass> knownClasses,
                std::optional<Real3> currentCellSize, bool isCellFixed = false);

} // namespace warren
