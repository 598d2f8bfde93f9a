#include "core/generation/grow/socket_reservations.h"

#include <algorithm>

namespace warren {

void SocketReservations::reset(int expectedRoomCount) {
    if (rules_.hasRequiredPorts)
        spatialHash_.reset(rules_.prefabSet.medianSize, rules_.prefabSet.maxSize, expectedRoomCount);
    reservations_.clear();
    resolvedIndexes_.clear();
    indexesWithoutDeadEnd_.clear();
    pendingRoomCount_ = 0;
}

void SocketReservations::activateReservation(int index) {
    reservations_[index].isResolved = false;
    spatialHash_.insert(reservations_[index].bounds, index);
    pendingRoomCount_ += getRoomCost(reservations_[index]);
    if (rules_.portClosures[rules_.prefabSet.ports[reservations_[index].end.port].kind].deadEndPorts.empty())
        indexesWithoutDeadEnd_.push_back(index);
}

void SocketReservations::deactivateReservation(int index) {
    reservations_[index].isResolved = true;
    spatialHash_.remove(reservations_[index].bounds, index);
    pendingRoomCount_ -= getRoomCost(reservations_[index]);
    std::erase(indexesWithoutDeadEnd_, index);
}

void SocketReservations::rollBack(Checkpoint checkpoint) {
    for (; std::ssize(resolvedIndexes_) > checkpoint.resolvedCount; resolvedIndexes_.pop_back())
        activateReservation(resolvedIndexes_.back());
    for (; getCount() > checkpoint.reservationCount; reservations_.pop_back())
        deactivateReservation(getCount() - 1);
}

int SocketReservations::estimateDetourRooms(const PartialLayout& layout) const {
    constexpr std::size_t maxComparedCount = 24;
    if (indexesWithoutDeadEnd_.size() < 2 || indexesWithoutDeadEnd_.size() > maxComparedCount)
        return 0;
    const auto getCorner = [&](int index) { return layout.getCorner(reservations_[index].end); };
    const Int3 roomSize = rules_.prefabSet.medianSize;
    int roomCount = 0;
    for (const int index : indexesWithoutDeadEnd_) {
        int minDistance = unlimited;
        for (const int other : indexesWithoutDeadEnd_)
            if (other != index)
                minDistance =
                    std::min(minDistance, getManhattanLength((getCorner(index) - getCorner(other)) / roomSize));
        roomCount += std::max(minDistance - 1, 0);
    }
    // Reserved ports rarely face each other, and obstruct each other more as their number grows.
    return roomCount + 4 * std::max(static_cast<int>(indexesWithoutDeadEnd_.size()) - 3, 0);
}

bool SocketReservations::tryReserve(const PartialLayout& layout, PortRef portRef, bool allowOverlap,
                                    std::uint64_t randomBits) {
    const CompiledPrefabSet& prefabSet = rules_.prefabSet;
    const Port& port = prefabSet.ports[portRef.port];
    const auto tryAdd = [&](const DoorEnd& end, const Aabb3i& bounds) {
        if (!allowOverlap && spatialHash_.visitOverlaps(bounds, [](int) { return true; }))
            return false;
        reservations_.push_back({end, bounds});
        activateReservation(getCount() - 1);
        return true;
    };
    const std::vector<int>& deadEndPorts = rules_.portClosures[port.kind].deadEndPorts;
    for (int step = 0; step <= port.maxSlide; step += port.maxSlide / 4 + 1) {
        const int offset = static_cast<int>(((randomBits >> 32) + step) % (port.maxSlide + 1));
        const DoorEnd end{portRef.room, portRef.port, offset};
        for (std::size_t index = 0; index < deadEndPorts.size() && !allowOverlap; ++index) {
            const Port& entry = prefabSet.ports[deadEndPorts[index]];
            const OrientedPrefab& orientation = prefabSet.orientations[entry.orientation];
            const Int3 position = layout.getCorner(end) - entry.getCorner(entry.maxSlide / 2);
            const RejectionReason reason = layout.checkPlacement(orientation, position, -1);
            if ((reason == RejectionReason::None || reason == RejectionReason::CountLimit) &&
                layout.findOverlappingRoom(orientation, position) < 0 && tryAdd(end, orientation.bounds + position))
                return true;
        }
        if ((allowOverlap || deadEndPorts.empty()) && layout.findFacingRoom(end) < 0 &&
            tryAdd(end, layout.getFrontCells(end)))
            return true;
    }
    return false;
}

void SocketReservations::resolvePort(PortRef portRef) {
    auto it = std::ranges::lower_bound(reservations_, portRef.room, {}, [](const auto& item) { return item.end.room; });
    for (; it != reservations_.end() && it->end.room == portRef.room; ++it)
        if (it->end.port == portRef.port && !it->isResolved)
            deactivateReservation(resolvedIndexes_.emplace_back(static_cast<int>(it - reservations_.begin())));
}

void SocketReservations::findOverlappedReservations(const PartialLayout& layout, int room,
                                                    std::vector<int>& result) const {
    result.clear();
    for (const Aabb3i& box : rules_.prefabSet.getBoxes(layout.getOrientation(room)))
        spatialHash_.visitOverlaps(box + layout.getRoom(room).position, [&result](int index) {
            if (!std::ranges::contains(result, index))
                result.push_back(index);
            return false;
        });
}

} // namespace warren
