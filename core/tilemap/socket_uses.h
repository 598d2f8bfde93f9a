#pragma once

#include "core/model/layout.h"

namespace warren {

/// One end of a door. Comparisons ignore `isLocked`.
struct SocketUse {
    int socket = 0;
    int slideOffset = 0;
    bool isLocked = false;

    auto operator<=>(const SocketUse& rhs) const {
        return std::pair(socket, slideOffset) <=> std::pair(rhs.socket, rhs.slideOffset);
    }
    bool operator==(const SocketUse& rhs) const { return std::is_eq(*this <=> rhs); }
};

/// Each room's list is in door order.
inline std::vector<std::vector<SocketUse>> listSocketUsesByRoom(const Layout& layout) {
    std::vector<std::vector<SocketUse>> uses(layout.rooms.size());
    for (const Door& door : layout.doors)
        for (const int side : {0, 1})
            uses[door.rooms[side]].push_back({door.sockets[side], door.slideOffsets[side], door.lock >= 0});
    return uses;
}

} // namespace warren
