#include "core/model/side_view.h"

#include "core/model/level.h"
#include "core/model/map_rules.h"
#include "core/model/project.h"

#include <algorithm>
#include <ranges>

namespace warren {
namespace {

bool areRoomsSideView(const Project& project, std::ranges::range auto rooms) {
    bool arePlanar = true;
    bool hasVerticalExtent = false;
    for (const Room& room : rooms) {
        if (room.map)
            return project.mapRules->view == MapView::Side;
        if (!arePlanar || room.boxes.empty())
            continue;
        const auto hasSocketOnAxis = [&room](int axis) {
            return std::ranges::contains(room.sockets, axis, [](const Socket& socket) { return getAxis(socket.face); });
        };
        const Int3 size = room.getBounds().size;
        arePlanar = size.z == 1 && !hasSocketOnAxis(2) &&
                    std::ranges::none_of(room.allowedQuarterTurns, [](int rotation) { return rotation % 2 == 1; });
        hasVerticalExtent |= size.y > 1 || hasSocketOnAxis(1);
    }
    return arePlanar && hasVerticalExtent;
}

} // namespace

bool isSideView(const Project& project) {
    return areRoomsSideView(project, std::views::transform(project.rooms, &CopyOnWrite<Room>::operator*));
}

bool isSideView(const Level& level) {
    const auto roomIndexes = std::views::iota(0, static_cast<int>(level.layout.rooms.size()));
    return areRoomsSideView(*level.project,
                            std::views::transform(roomIndexes, std::bind_front(&Level::getPrefab, &level)));
}

} // namespace warren
