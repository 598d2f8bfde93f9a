#include "core/model/room.h"

#include <algorithm>

namespace warren {

Box Socket::getCells(int slideOffset) const {
    Box box{position, Int3{1}};
    box.position[getWidthAxis(face)] += slideOffset;
    box.size[getWidthAxis(face)] = size.x;
    box.size[getHeightAxis(face)] = size.y;
    return box;
}

Box Socket::getOpening(int slideOffset) const {
    Box box = getCells(slideOffset);
    box.position[getAxis(face)] += isPositive(face) ? 1 : 0;
    box.size[getAxis(face)] = 0;
    return box;
}

bool Room::hasTag(std::string_view tag) const {
    return std::ranges::contains(tags, tag);
}

bool Room::containsCell(Int3 cell) const {
    return std::ranges::any_of(boxes, [cell](const Box& box) { return box.contains(cell); });
}

Box Room::getBounds() const {
    Box result = boxes.empty() ? Box{Int3{0}, Int3{0}} : boxes.front();
    for (const Box& box : boxes)
        result = result.getUnion(box);
    return result;
}

int Room::getMinFreeUid() const {
    int minFreeUid = 0;
    const auto scanItems = [&minFreeUid](const auto& items) {
        for (const RoomItem& item : items)
            minFreeUid = std::max(minFreeUid, item.uid + 1);
    };
    scanItems(sockets);
    scanItems(structures);
    scanItems(props);
    scanItems(spawnPoints);
    return minFreeUid;
}

int Room::allocateUid() {
    nextUid = std::max(nextUid, getMinFreeUid());
    return nextUid++;
}

std::vector<Box> getBoxDifference(Box box, const Box& hole) {
    std::vector<Box> parts;
    for (const int axis : {1, 2, 0}) {
        Box below = box;
        below.size[axis] = std::max(0, hole.position[axis] - box.position[axis]);
        Box above = box;
        above.position[axis] = hole.getEnd()[axis];
        above.size[axis] = std::max(0, box.getEnd()[axis] - hole.getEnd()[axis]);
        for (const Box& part : {below, above})
            if (part.size[axis] > 0)
                parts.push_back(part);
        box.position[axis] += below.size[axis];
        box.size[axis] -= below.size[axis] + above.size[axis];
    }
    return parts;
}

bool containsAllCells(const Room& room, const Box& cells) {
    for (std::vector uncovered{std::pair(cells, room.boxes.begin())}; !uncovered.empty();) {
        auto [remainder, nextBox] = uncovered.back();
        uncovered.pop_back();
        nextBox = std::find_if(nextBox, room.boxes.end(), [&](const Box& box) { return box.overlaps(remainder); });
        if (nextBox == room.boxes.end())
            return false;
        for (const Box& part : getBoxDifference(remainder, *nextBox))
            uncovered.emplace_back(part, nextBox + 1);
    }
    return true;
}

bool isSocketOnOuterWall(const Room& room, const Socket& socket) {
    const Box innerCells = socket.getSweptCells();
    const Box outerCells{innerCells.position + getNormal(socket.face), innerCells.size};
    return std::ranges::none_of(room.boxes, [&outerCells](const Box& box) { return box.overlaps(outerCells); }) &&
           containsAllCells(room, innerCells);
}

} // namespace warren
