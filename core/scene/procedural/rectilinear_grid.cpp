#include "core/scene/procedural/rectilinear_grid.h"

#include <algorithm>

namespace warren {
namespace {

constexpr double maxRectilinearCells = 64e6;
constexpr int occupancyCount = 4;

/// Greedily covers the non-zero entries of `mask` with rectangles of equal value, and clears them.
void extractRectangles(std::vector<std::int8_t>& mask, Int2 size, const auto& visit) {
    for (int row = 0; row < size.y; ++row) {
        std::int8_t* const rowData = mask.data() + static_cast<std::size_t>(row) * size.x;
        for (int column = 0; column < size.x; ++column) {
            const std::int8_t surfaceId = rowData[column];
            if (surfaceId == 0)
                continue;
            const auto hasSameId = [surfaceId](std::int8_t candidate) { return candidate == surfaceId; };
            const auto width =
                static_cast<int>(std::find_if_not(rowData + column, rowData + size.x, hasSameId) - rowData) - column;
            int height = 0;
            for (auto* run = rowData + column; row + height < size.y && std::all_of(run, run + width, hasSameId);
                 run += size.x, ++height)
                std::fill_n(run, width, 0);
            visit(Int2{column, row}, Int2{column + width, row + height}, surfaceId);
            column += width - 1;
        }
    }
}

} // namespace

RectilinearGrid::RectilinearGrid(const std::vector<Aabb3d>& boxes) {
    if (boxes.empty())
        return;
    for (int axis = 0; axis < 3; ++axis) {
        std::vector<double>& planes = planes_[axis];
        for (const Aabb3d& box : boxes)
            planes.insert(planes.end(), {box.min[axis], box.max[axis]});
        std::ranges::sort(planes);
        planes.erase(std::unique(planes.begin(), planes.end()), planes.end());
        // Pad with empty cells so that every filled cell has neighbours.
        planes.insert(planes.begin(), planes.front() - 1);
        planes.push_back(planes.back() + 1);
        cellCount_[axis] = static_cast<int>(planes.size()) - 1;
    }
    if (static_cast<double>(cellCount_.x) * cellCount_.y * cellCount_.z <= maxRectilinearCells)
        cells_.resize(getStride(1) * cellCount_.y);
}

std::size_t RectilinearGrid::getStride(int axis) const {
    return axis == 0 ? 1 : static_cast<std::size_t>(cellCount_.x) * (axis == 1 ? cellCount_.z : 1);
}

void RectilinearGrid::fillBox(const Aabb3d& box, Occupancy occupancy) {
    Int3 min;
    Int3 max;
    for (int axis = 0; axis < 3; ++axis) {
        const std::vector<double>& planes = planes_[axis];
        min[axis] = static_cast<int>(std::ranges::lower_bound(planes, box.min[axis]) - planes.begin());
        max[axis] = static_cast<int>(std::ranges::lower_bound(planes, box.max[axis]) - planes.begin());
    }
    for (int y = min.y; y < max.y; ++y)
        for (int z = min.z; z < max.z; ++z)
            std::fill_n(&cells_[y * getStride(1) + z * getStride(2) + min.x], max.x - min.x, occupancy);
}

void RectilinearGrid::solidifyBoundary(std::initializer_list<Face> faces) {
    const std::vector<Occupancy> previous = cells_;
    const std::size_t margin = getStride(1);
    const std::size_t count = previous.size() - 2 * margin;
    for (const Face face : faces) {
        const std::size_t stride = getStride(getAxis(face));
        const Occupancy* const neighbours = previous.data() + (isPositive(face) ? margin + stride : margin - stride);
        Occupancy* const cells = cells_.data() + margin;
        for (std::size_t index = 0; index < count; ++index)
            cells[index] = ((cells[index] == Occupancy::Air) & (neighbours[index] != Occupancy::Air)) ? Occupancy::Solid
                                                                                                      : cells[index];
    }
}

void RectilinearGrid::forEachSurface(const SurfaceClassifier& classify,
                                     const std::function<void(const Aabb3d&, Face, int)>& visit) const {
    for (int axis = 0; axis < 3; ++axis) {
        const Face positiveFace = makeFace(axis, true);
        // Surface ids by occupancy pair; negative if the surface faces the negative axis direction.
        std::array<std::int8_t, std::size_t{occupancyCount} * occupancyCount> surfaceIds{};
        for (int pair = 0; pair < occupancyCount * occupancyCount; ++pair) {
            const auto lower = static_cast<Occupancy>(pair / occupancyCount);
            const auto upper = static_cast<Occupancy>(pair % occupancyCount);
            const int surface = classify(lower, upper, positiveFace);
            surfaceIds[pair] = static_cast<std::int8_t>(
                surface > 0 ? surface : -classify(upper, lower, getOppositeFace(positiveFace)));
        }
        const int widthAxis = getWidthAxis(positiveFace);
        const int heightAxis = getHeightAxis(positiveFace);
        const Int2 size{cellCount_[widthAxis], cellCount_[heightAxis]};
        const std::size_t stride = getStride(axis);
        const std::size_t columnStride = getStride(widthAxis);
        std::vector<std::int8_t> mask(static_cast<std::size_t>(size.x) * size.y);
        for (int plane = 1; plane < cellCount_[axis]; ++plane) {
            std::int8_t* output = mask.data();
            for (int row = 0; row < size.y; ++row) {
                const Occupancy* lower = &cells_[(plane - 1) * stride + row * getStride(heightAxis)];
                for (int column = 0; column < size.x; ++column, lower += columnStride)
                    *output++ = surfaceIds[static_cast<int>(*lower) * occupancyCount + static_cast<int>(lower[stride])];
            }
            extractRectangles(mask, size, [&](Int2 min, Int2 max, int surface) {
                const auto getCorner = [&](Int2 corner) {
                    Real3 point{planes_[axis][plane]};
                    point[widthAxis] = planes_[widthAxis][corner.x];
                    point[heightAxis] = planes_[heightAxis][corner.y];
                    return point;
                };
                visit({getCorner(min), getCorner(max)}, makeFace(axis, surface > 0), std::abs(surface));
            });
        }
    }
}

} // namespace warren
