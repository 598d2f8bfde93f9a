#include "core/generation/prefabs/partial_layout.h"

#include "core/model/recipe.h"

#include <algorithm>

namespace warren {

void PartialLayout::reset(int expectedRoomCount) {
    tracksTotalBounds_ = rules_.isBounded || rules_.recipe.placement.floorCount.min > 1;
    spatialHash_.reset(prefabSet_.medianSize, prefabSet_.maxSize, expectedRoomCount);
    rooms_.clear();
    doors_.clear();
    totalBounds_.clear();
    useCounts_.assign(rules_.prefabs.size(), 0);
}

bool PartialLayout::overlaps(const OrientedPrefab& orientation, Int3 position, int otherRoom) const {
    const OrientedPrefab& otherOrientation = getOrientation(otherRoom);
    const Int3 offset = position - rooms_[otherRoom].position;
    for (const Aabb3i& localBox : prefabSet_.getBoxes(orientation)) {
        const Aabb3i box = localBox + offset;
        if (otherOrientation.boxCount > 4 && !box.overlaps(otherOrientation.bounds))
            continue;
        for (const Aabb3i& otherBox : prefabSet_.getBoxes(otherOrientation))
            if (box.overlaps(otherBox))
                return true;
    }
    return false;
}

int PartialLayout::findOverlappingRoom(const Aabb3i& bounds) const {
    int overlapping = -1;
    spatialHash_.visitOverlaps(bounds, [&](int otherRoom) {
        const Aabb3i localBox = bounds + -rooms_[otherRoom].position;
        for (const Aabb3i& box : prefabSet_.getBoxes(getOrientation(otherRoom)))
            overlapping = box.overlaps(localBox) ? otherRoom : overlapping;
        return overlapping >= 0;
    });
    return overlapping;
}

void PartialLayout::findNearbyRooms(const Aabb3i& bounds, std::vector<int>& rooms) const {
    rooms.clear();
    spatialHash_.visitOverlaps(bounds, [&rooms](int room) {
        rooms.push_back(room);
        return false;
    });
    std::ranges::sort(rooms);
    rooms.erase(std::ranges::unique(rooms).begin(), rooms.end());
}

int PartialLayout::countMissingFloors() const {
    const int minFloorCount = rules_.recipe.placement.floorCount.min;
    return minFloorCount > 1 ? minFloorCount - getTotalBounds().toBox().size.y : 0;
}

RejectionReason PartialLayout::checkOptionalRules(const OrientedPrefab& orientation, Int3 position,
                                                  int neighbourPrefab) const {
    if (neighbourPrefab >= 0 && !rules_.canBeAdjacent(orientation.prefab, neighbourPrefab))
        return rules_.isExcludedPair(orientation.prefab, neighbourPrefab) ? RejectionReason::ExcludedPair
                                                                          : RejectionReason::RepeatedPrefab;
    if (!rules_.isBounded || regionBounds_)
        return isInRegion(orientation.bounds + position) ? RejectionReason::None : RejectionReason::Bounds;
    const Int3 size = getTotalBoundsWith(orientation.bounds + position).toBox().size;
    if (size.y > rules_.recipe.placement.floorCount.max)
        return RejectionReason::Floors;
    return glm::any(glm::greaterThan(size, rules_.maxLevelSize)) ? RejectionReason::Bounds : RejectionReason::None;
}

bool PartialLayout::findDoorEnds(PortRef first, PortRef second, std::uint64_t randomBits, DoorEnd (&ends)[2]) const {
    const PortAlignment alignment = alignPorts(prefabSet_.ports[first.port], rooms_[first.room].position,
                                               prefabSet_.ports[second.port], rooms_[second.room].position);
    for (int step = 0; step <= alignment.maxExtraOffset; ++step) {
        const int extraOffset = static_cast<int>(((randomBits >> 32) + step) % (alignment.maxExtraOffset + 1));
        ends[0] = {first.room, first.port, alignment.firstOffset + extraOffset};
        ends[1] = {second.room, second.port, alignment.secondOffset + extraOffset};
        const auto overlapsDoor = [&](int, const DoorEnd& localEnd, const DoorEnd& remoteEnd) {
            return remoteEnd.room == second.room &&
                   prefabSet_.ports[localEnd.port].face == prefabSet_.ports[first.port].face &&
                   getFrontCells(localEnd).overlaps(getFrontCells(ends[0]));
        };
        if (!visitDoors(first.room, overlapsDoor))
            return true;
    }
    return false;
}

void PartialLayout::eraseDoor(int index) {
    for (const int side : {0, 1}) {
        int* link = &rooms_[doors_[index].ends[side].room].firstDoorEnd;
        while (*link != 2 * index + side)
            link = &doors_[*link / 2].nextDoorEnd[*link % 2];
        *link = doors_[index].nextDoorEnd[side];
    }
}

void PartialLayout::eraseRoom(int index) {
    spatialHash_.remove(getBounds(index), index);
    --useCounts_[rooms_[index].prefab];
    rooms_[index].orientation = -1;
}

void PartialLayout::recomputeTotalBounds() {
    if (!tracksTotalBounds_)
        return;
    totalBounds_.clear();
    for (int index = 0; index < getRoomCount(); ++index)
        if (!isRoomErased(index))
            totalBounds_.assign(1, getTotalBoundsWith(getBounds(index)));
}

void PartialLayout::truncate(int roomCount, int doorCount) {
    for (; getDoorCount() > doorCount; doors_.pop_back())
        eraseDoor(getDoorCount() - 1);
    for (; getRoomCount() > roomCount; rooms_.pop_back()) {
        eraseRoom(getRoomCount() - 1);
        if (tracksTotalBounds_)
            totalBounds_.pop_back();
    }
}

void PartialLayout::load(const Layout& layout, int expectedRoomCount) {
    reset(expectedRoomCount);
    for (const PlacedRoom& placed : layout.rooms)
        addRoom(prefabSet_.findOrientation(placed.prefab, placed.placement.quarterTurns, placed.placement.mirror),
                placed.placement.position);
    for (const Door& placed : layout.doors) {
        const auto makeDoorEnd = [&](int side) {
            const int port = getOrientation(placed.rooms[side]).firstPort + placed.sockets[side];
            return DoorEnd{placed.rooms[side], port, prefabSet_.ports[port].toSocketSlide(placed.slideOffsets[side])};
        };
        addDoor(makeDoorEnd(0), makeDoorEnd(1));
    }
}

PlacedRoom PartialLayout::makePlacedRoom(int index) const {
    const OrientedPrefab& orientation = getOrientation(index);
    return {orientation.prefab, {rooms_[index].position, orientation.quarterTurns, orientation.mirror}};
}

Door PartialLayout::makePlacedDoor(int index) const {
    const auto& [first, second] = doors_[index].ends;
    const Port& exitPort = prefabSet_.ports[first.port];
    const Port& entryPort = prefabSet_.ports[second.port];
    return {{first.room, second.room},
            {exitPort.socket, entryPort.socket},
            {exitPort.toSocketSlide(first.offset), entryPort.toSocketSlide(second.offset)}};
}

} // namespace warren
