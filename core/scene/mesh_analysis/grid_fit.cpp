#include "core/scene/mesh_analysis/grid_fit.h"

#include "core/base/diagnostic.h"
#include "core/base/limits.h"
#include "core/tilemap/map_plane.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <ranges>

namespace warren {
namespace {

// Allowed deviations of a mesh from the grid, in metres.
constexpr double edgeTolerance = 0.03;
constexpr double centreTolerance = 0.2;
constexpr double sillTolerance = 0.1;
constexpr double defaultWallOverhang = 0.3;
constexpr double maxWallOverhang = 0.8;
constexpr double maxWallInset = 0.6;
constexpr double minCellSize = 0.25;

double getDistanceToGrid(double value, double cellSize) {
    return std::abs(value - std::round(value / cellSize) * cellSize);
}

auto roundToMillimetres(auto value) {
    return glm::round(value * 1000.0) / 1000.0 + 0.0;
}

bool areWidthsSimilar(float lhs, float rhs) {
    return std::abs(lhs - rhs) <= std::max(0.3F, 0.14F * std::max(lhs, rhs));
}

class GridFitter {
public:
    GridFitter(const std::vector<RoomMeshAnalysis>& analyses, std::vector<DoorClass> knownClasses)
        : analyses_(analyses), doorClasses_(std::move(knownClasses)) {
        std::vector<const DetectedDoor*> doors;
        for (const RoomMeshAnalysis& analysis : analyses)
            for (const DetectedDoor& door : analysis.doors)
                doors.push_back(&door);
        std::ranges::sort(doors, {}, &DetectedDoor::width);
        for (const DetectedDoor* door : doors) {
            const auto match = std::ranges::find_if(doorClasses_, [door](const DoorClass& candidate) {
                return areWidthsSimilar(candidate.openingSize.x, door->width);
            });
            classIndices_[door] = match - doorClasses_.begin();
            if (match == doorClasses_.end())
                doorClasses_.push_back({{door->width, door->height}});
            else
                match->openingSize = {std::max(match->openingSize.x, door->width),
                                      std::min(match->openingSize.y, door->height)};
        }
        socketWidths_.resize(doorClasses_.size());
    }

    /// Also sets each class's socket width to the smallest that fits all its doors.
    bool tryCellSize(Real3 cellSize) {
        std::ranges::fill(socketWidths_, 0);
        if (!areAllRoomsAligned(cellSize))
            return false;
        for (auto [doorClass, width] : std::views::zip(doorClasses_, socketWidths_)) {
            const double maxWidth =
                doorClass.socketSize ? doorClass.socketSize->x : std::max(1.6 * doorClass.openingSize.x, 4.0);
            for (width = getMinSocketWidth(doorClass, cellSize.x); !areAllRoomsAligned(cellSize) && width <= maxWidth;)
                width += cellSize.x;
            if (width > maxWidth + edgeTolerance)
                return false;
        }
        return true;
    }

    void assignMinSocketWidths(Real3 cellSize) {
        for (auto [doorClass, width] : std::views::zip(doorClasses_, socketWidths_))
            width = getMinSocketWidth(doorClass, cellSize.x);
    }

    /// Gives distinct socket types to the classes that have the same socket width.
    void assignSocketTypes() {
        for (std::size_t classIndex = 0; classIndex < doorClasses_.size(); ++classIndex)
            for (std::size_t previous = 0; previous < classIndex && !doorClasses_[classIndex].socketSize; ++previous)
                if (std::abs(socketWidths_[previous] - socketWidths_[classIndex]) < edgeTolerance)
                    doorClasses_[classIndex].type = std::format("door_{:.1f}m", doorClasses_[classIndex].openingSize.x);
    }

    Room buildRoom(const RoomMeshAnalysis& analysis, Real3 cellSize) const {
        const Real3 gridOffset{findGridOffset(analysis, 0, cellSize.x).first, analysis.floorY,
                               findGridOffset(analysis, 2, cellSize.z).first};
        const Real3 overhang{getWallOverhang(analysis, cellSize.x), std::max(0.5, cellSize.y / 6),
                             getWallOverhang(analysis, cellSize.z)};
        const Real3 firstCell =
            glm::min(glm::floor((Real3(analysis.bounds.min) + overhang - gridOffset) / cellSize), Real3{1e9, 0, 1e9});
        const Real3 origin = gridOffset + firstCell * cellSize;
        const Real3 extent = glm::max(glm::ceil((Real3(analysis.bounds.max) - overhang - origin) / cellSize), 1.0);
        if (std::max({extent.x, extent.y, extent.z}) > limits::cellCoordinate / 4.0)
            throw InputError(std::format("A room {:.0f} m across is too large for the grid. Meshes must be in metres.",
                                         glm::length(analysis.bounds.getSize())));
        Int3 size(extent);
        Room room;
        room.mesh.emplace().offset = roundToMillimetres(-origin);
        for (const DetectedDoor& door : analysis.doors) {
            Socket& socket = room.sockets.emplace_back(makeSocket(door, origin, cellSize));
            size.y = std::max(size.y, socket.getCells().getEnd().y);
            socket.uid = room.allocateUid();
        }
        addFootprint(room, analysis, origin, size, cellSize);
        return room;
    }

private:
    /// Walls centred on grid lines extend past the floor's edge; the overhang is measured at the doors.
    static double getWallOverhang(const RoomMeshAnalysis& analysis, double cellSize) {
        double overhang = std::min(defaultWallOverhang, cellSize / 4);
        for (const DetectedDoor& door : analysis.doors) {
            const Vec3 corner = isPositive(door.face) ? analysis.bounds.max : analysis.bounds.min;
            if (const double distance = std::abs((corner - door.sillCentre)[getAxis(door.face)]);
                distance <= maxWallOverhang)
                overhang = std::max(overhang, distance + edgeTolerance);
        }
        return overhang;
    }

    static double getMinSocketWidth(const DoorClass& doorClass, double cellSize) {
        const double cellCount = std::max(1.0, std::ceil((doorClass.openingSize.x - centreTolerance) / cellSize));
        return doorClass.socketSize ? doorClass.socketSize->x : cellCount * cellSize;
    }

    bool areAllRoomsAligned(Real3 cellSize) const {
        return std::ranges::all_of(analyses_, [&](const RoomMeshAnalysis& analysis) {
            return findGridOffset(analysis, 0, cellSize.x).second && findGridOffset(analysis, 2, cellSize.z).second;
        });
    }

    bool isAligned(const RoomMeshAnalysis& analysis, int axis, double cellSize, double gridOffset) const {
        for (const DetectedDoor& door : analysis.doors) {
            const double width = socketWidths_[classIndices_.at(&door)];
            const double centre = door.sillCentre[axis];
            const bool isOffCentre = getDistanceToGrid(centre - width / 2 - gridOffset, cellSize) > centreTolerance;
            if (getAxis(door.face) == axis
                    ? getDistanceToGrid(centre - gridOffset, cellSize) > edgeTolerance
                    : width > 0 && (getDistanceToGrid(width, cellSize) > edgeTolerance || isOffCentre))
                return false;
        }
        const double overhang = getWallOverhang(analysis, cellSize);
        const auto getGap = [&](double extent) {
            return std::ceil((extent - overhang) / cellSize) * cellSize - extent;
        };
        const auto& [min, max] = analysis.bounds;
        return std::max(getGap(max[axis] - gridOffset), getGap(gridOffset - min[axis])) <= maxWallInset;
    }

    /// Returns the coordinate of a grid line on `axis`, and whether the room is aligned with that grid.
    std::pair<double, bool> findGridOffset(const RoomMeshAnalysis& analysis, int axis, double cellSize) const {
        std::vector<double> offsets;
        for (const DetectedDoor& door : analysis.doors)
            if (getAxis(door.face) == axis)
                offsets.push_back(door.sillCentre[axis]);
        const double centre = analysis.bounds.getCentre()[axis];
        offsets.insert(offsets.end(), {0, cellSize / 2, centre, centre + cellSize / 2, analysis.bounds.min[axis],
                                       analysis.bounds.max[axis]});
        const auto match = std::ranges::find_if(
            offsets, [&](double gridOffset) { return isAligned(analysis, axis, cellSize, gridOffset); });
        return {match == offsets.end() ? offsets.front() : *match, match != offsets.end()};
    }

    Socket makeSocket(const DetectedDoor& door, Real3 origin, Real3 cellSize) const {
        const std::size_t classIndex = classIndices_.at(&door);
        const DoorClass& doorClass = doorClasses_[classIndex];
        const int widthAxis = getWidthAxis(door.face);
        Real3 corner = Real3(door.sillCentre) - origin;
        corner[widthAxis] -= socketWidths_[classIndex] / 2;
        Socket socket;
        socket.face = door.face;
        socket.type = doorClass.type;
        socket.position = Int3(glm::round(corner / cellSize)) - glm::max(getNormal(door.face), 0);
        const double minHeight = std::ceil((doorClass.openingSize.y - defaultWallOverhang) / cellSize.y);
        const double height = doorClass.socketSize ? std::round(doorClass.socketSize->y / cellSize.y) : minHeight;
        socket.size = glm::max(Int2{std::round(socketWidths_[classIndex] / cellSize[widthAxis]), height}, 1);
        return socket;
    }

    static void addFootprint(Room& room, const RoomMeshAnalysis& analysis, Real3 origin, Int3 size, Real3 cellSize) {
        const auto isOccupied = [&](Int2 column) {
            for (const Socket& socket : room.sockets) {
                const Int3 cell{column.x, socket.position.y, column.y};
                if (socket.getCells().contains(cell) || socket.getCells().contains(cell - getNormal(socket.face)))
                    return socket.getCells().contains(cell);
            }
            const Vec2 min{origin.x + column.x * cellSize.x, origin.z + column.y * cellSize.z};
            const double minCellSide = std::min(cellSize.x, cellSize.z);
            const auto inset = static_cast<float>(
                std::min(getWallOverhang(analysis, minCellSide) + analysis.voxelSize, 0.45 * minCellSide));
            return isInGrid(column, {size.x, size.z}) &&
                   analysis.overlapsFootprint(min + inset, min + Vec2{cellSize.x, cellSize.z} - inset);
        };
        for (const TileRect& area : mergeCellRuns({Int2{-1}, Int2{size.x, size.z} + 1}, isOccupied))
            room.boxes.push_back(Box::fromCorners({area.min.x, 0, area.min.y}, {area.max.x, size.y, area.max.y}));
    }

    const std::vector<RoomMeshAnalysis>& analyses_;
    std::vector<DoorClass> doorClasses_;
    std::map<const DetectedDoor*, std::size_t> classIndices_;
    /// Socket width per door class, in metres; 0 until assigned.
    std::vector<double> socketWidths_;
};

/// Derives the storey height from the sill heights, or from the wall height if all sills are level.
double findStoreyHeight(const std::vector<RoomMeshAnalysis>& analyses, double currentHeight, bool& isExact) {
    std::vector<double> sillHeights;
    double minWallHeight = analyses.front().wallHeight;
    for (const RoomMeshAnalysis& analysis : analyses) {
        minWallHeight = std::min<double>(minWallHeight, analysis.wallHeight);
        for (const DetectedDoor& door : analysis.doors)
            if (door.sillCentre.y - analysis.floorY > 2 * sillTolerance)
                sillHeights.push_back(door.sillCentre.y - analysis.floorY);
    }
    const double baseHeight = currentHeight > 0     ? currentHeight
                              : sillHeights.empty() ? std::round(minWallHeight * 10) / 10
                                                    : roundToMillimetres(std::ranges::min(sillHeights));
    for (int divisor = 1; baseHeight / divisor >= minCellSize; ++divisor) {
        const double storeyHeight = baseHeight / divisor;
        const auto isOnGrid = [&](double height) { return getDistanceToGrid(height, storeyHeight) <= sillTolerance; };
        if ((currentHeight > 0 || storeyHeight < 1.5 * minWallHeight) && std::ranges::all_of(sillHeights, isOnGrid))
            return storeyHeight;
    }
    isExact = false;
    return baseHeight;
}

/// In descending order: integer subdivisions of `currentCellSize`, or else round sizes and subdivided door spans.
std::vector<Real3> listCandidateCellSizes(const std::vector<RoomMeshAnalysis>& analyses,
                                          std::optional<Real3> currentCellSize) {
    constexpr int maxDivisor = 64;
    std::vector<Real3> cellSizes;
    if (currentCellSize) {
        for (int divisor = 1; divisor == 1 || (divisor <= maxDivisor && currentCellSize->x / divisor >= minCellSize);
             ++divisor)
            cellSizes.push_back(*currentCellSize / static_cast<double>(divisor));
        return cellSizes;
    }
    for (int multiple = 64; multiple > 0; --multiple)
        cellSizes.emplace_back(multiple * minCellSize);
    // Kits modelled in feet or power-of-two units have no round size in metres.
    for (const RoomMeshAnalysis& analysis : analyses)
        for (const DetectedDoor& first : analysis.doors)
            for (const DetectedDoor& second : analysis.doors)
                if (const double span = roundToMillimetres((first.sillCentre - second.sillCentre)[getAxis(first.face)]);
                    second.face == getOppositeFace(first.face) && getDistanceToGrid(span, minCellSize) > edgeTolerance)
                    for (int divisor = 1; divisor <= maxDivisor && span / divisor >= minCellSize; ++divisor)
                        cellSizes.emplace_back(span / divisor);
    std::ranges::sort(cellSizes, std::greater{}, [](const Real3& cellSize) { return cellSize.x; });
    cellSizes.erase(std::unique(cellSizes.begin(), cellSizes.end()), cellSizes.end());
    return cellSizes;
}

} // namespace

GridFit fitGrid(const std::vector<RoomMeshAnalysis>& analyses, std::vector<DoorClass> knownClasses,
                std::optional<Real3> currentCellSize, bool isCellFixed) {
    GridFitter fitter(analyses, std::move(knownClasses));
    const bool isFixed = currentCellSize && isCellFixed;
    const auto cellSizes = isFixed ? std::vector{*currentCellSize} : listCandidateCellSizes(analyses, currentCellSize);
    const auto match = std::ranges::find_if(cellSizes, [&](Real3 cellSize) { return fitter.tryCellSize(cellSize); });
    GridFit fit{match == cellSizes.end() ? cellSizes.back() : *match, {}, match != cellSizes.end()};
    if (!fit.isExact)
        fitter.assignMinSocketWidths(fit.cellSize);
    fitter.assignSocketTypes();
    fit.cellSize.y = findStoreyHeight(analyses, currentCellSize ? currentCellSize->y : 0, fit.isExact);
    if (isFixed && fit.cellSize.y != currentCellSize->y) {
        fit.cellSize.y = currentCellSize->y;
        fit.isExact = false;
    }
    for (const RoomMeshAnalysis& analysis : analyses)
        fit.rooms.push_back(fitter.buildRoom(analysis, fit.cellSize));
    return fit;
}

} // namespace warren
