#include "core/editing/cell_edits.h"

#include "core/base/diagnostic.h"
#include "core/base/limits.h"

#include <algorithm>
#include <format>

namespace warren {
namespace {

constexpr std::int64_t maxFloodFillCells = 4'000'000;

void addMergedBox(std::vector<Box>& boxes, Box box) {
    const auto canMerge = [&box](const Box& neighbour) {
        return box.getUnion(neighbour).getVolume() == box.getVolume() + neighbour.getVolume() &&
               !box.overlaps(neighbour);
    };
    for (auto neighbour = std::ranges::find_if(boxes, canMerge); neighbour != boxes.end();
         neighbour = std::ranges::find_if(boxes, canMerge)) {
        box = box.getUnion(*neighbour);
        boxes.erase(neighbour);
    }
    boxes.push_back(box);
}

void checkBoxCount(const Room& room) {
    if (room.boxes.size() > limits::boxesPerRoom)
        throw InputError(
            std::format("The room would have {} boxes; the maximum is {}.", room.boxes.size(), limits::boxesPerRoom));
}

/// A boolean mask over a one-cell-thick slice of a room's bounds.
class CellSlice {
public:
    CellSlice(const Room& room, int axis, int depth, bool value)
        : bounds_(room.getBounds()), columnAxis_(axis == 0 ? 2 : 0), rowAxis_(axis == 1 ? 2 : 1) {
        bounds_.position[axis] = depth;
        bounds_.size[axis] = 1;
        if (bounds_.getVolume() > maxFloodFillCells)
            throw InputError(
                std::format("Flood fill is limited to {} cells. Use the Rectangle tool.", maxFloodFillCells));
        cells_.assign(bounds_.getVolume(), value);
    }

    /// Assigns `value` to each cell for which `room` contains cell + `offset`.
    void setRoomCells(const Room& room, Int3 offset, bool value) {
        for (const Box& box : room.boxes) {
            const Box shifted{box.position - offset, box.size};
            if (!shifted.overlaps(bounds_))
                continue;
            const Box part = Box::fromCorners(glm::max(shifted.position, bounds_.position),
                                              glm::min(shifted.getEnd(), bounds_.getEnd()));
            for (Int3 row = part.position; row[rowAxis_] < part.getEnd()[rowAxis_]; ++row[rowAxis_])
                std::fill_n(cells_.begin() + getIndex(row), part.size[columnAxis_], value);
        }
    }

    std::vector<Box> floodFill(Int3 start) {
        std::vector<Box> result;
        const auto isSet = [this](Int3 cell) { return bounds_.contains(cell) && cells_[getIndex(cell)]; };
        const Int3 columnStep = getNormal(makeFace(columnAxis_, true));
        const Int3 rowStep = getNormal(makeFace(rowAxis_, true));
        for (std::vector<Int3> stack{start}; !stack.empty();) {
            Int3 cell = stack.back();
            stack.pop_back();
            if (!isSet(cell))
                continue;
            while (isSet(cell - columnStep))
                cell -= columnStep;
            const Int3 first = cell;
            for (; isSet(cell); cell += columnStep) {
                cells_[getIndex(cell)] = false;
                stack.insert(stack.end(), {cell + rowStep, cell - rowStep});
            }
            addMergedBox(result, Box::fromCorners(first, cell - columnStep + 1));
        }
        return result;
    }

private:
    std::ptrdiff_t getIndex(Int3 cell) const {
        return (cell - bounds_.position)[rowAxis_] * bounds_.size[columnAxis_] + (cell - bounds_.position)[columnAxis_];
    }

    Box bounds_;
    int columnAxis_;
    int rowAxis_;
    std::vector<bool> cells_;
};

} // namespace

void removeCells(Room& room, const Box& cells) {
    std::vector<Box> remainders;
    for (const Box& box : room.boxes)
        if (box.overlaps(cells))
            remainders.append_range(getBoxDifference(box, cells));
    std::erase_if(room.boxes, [&cells](const Box& box) { return box.overlaps(cells); });
    for (const Box& remainder : remainders)
        addMergedBox(room.boxes, remainder);
    checkBoxCount(room);
}

void addCells(Room& room, const Box& cells) {
    const Box allowedBounds{Int3(-limits::cellCoordinate / 2), Int3(limits::cellCoordinate)};
    if (allowedBounds.getUnion(cells) != allowedBounds)
        throw InputError(std::format("Paint within {} cells of the room's origin.", limits::cellCoordinate / 2));
    if (cells.getVolume() == 0 || containsAllCells(room, cells))
        return;
    removeCells(room, cells);
    addMergedBox(room.boxes, cells);
    checkBoxCount(room);
}

std::vector<Box> findConnectedCells(const Room& room, Int3 start) {
    const bool isOccupied = room.containsCell(start);
    CellSlice slice(room, 1, start.y, !isOccupied);
    slice.setRoomCells(room, Int3(0), isOccupied);
    return slice.floodFill(start);
}

std::vector<Box> findCoplanarFaceCells(const Room& room, Int3 cell, Face face) {
    CellSlice slice(room, getAxis(face), cell[getAxis(face)], false);
    slice.setRoomCells(room, Int3(0), true);
    slice.setRoomCells(room, getNormal(face), false);
    return slice.floodFill(cell);
}

bool isSocketAreaFree(const Room& room, const Socket& socket) {
    return std::ranges::none_of(room.sockets, [&socket](const Socket& existing) {
        return existing.uid != socket.uid && existing.face == socket.face &&
               existing.getSweptCells().overlaps(socket.getSweptCells());
    });
}

void refitSockets(Room& room, const Room& previous) {
    room.sockets.clear();
    for (Socket socket : previous.sockets) {
        if (!isSocketOnOuterWall(room, socket) && isSocketOnOuterWall(previous, socket)) {
            const int axis = getAxis(socket.face);
            const Int3 direction = getNormal(socket.face) * (containsAllCells(room, socket.getSweptCells()) ? 1 : -1);
            int remainingSteps = room.getBounds().getUnion(previous.getBounds()).size[axis];
            while (remainingSteps-- > 0 && !isSocketOnOuterWall(room, socket))
                socket.position += direction;
            if (!isSocketOnOuterWall(room, socket) || !isSocketAreaFree(previous, socket) ||
                !isSocketAreaFree(room, socket))
                continue;
        }
        room.sockets.push_back(std::move(socket));
    }
}

} // namespace warren
