#pragma once

#include "core/geometry/geometry.h"

#include <array>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace warren {

using Seed = std::uint64_t;

struct PlacedRoom {
    /// Index into Project::rooms followed by Level::generatedPrefabs; see Level::getPrefab.
    int prefab = 0;
    Placement placement;
    /// Index into Layout::nodeNames, or -1.
    int node = -1;
    /// Determines the room's contents. A pinned or saved room keeps its seed, and therefore its contents.
    Seed seed = 0;
    bool operator==(const PlacedRoom&) const = default;
};

struct Door {
    std::array<int, 2> rooms{};
    /// Indexes into each prefab's sockets.
    std::array<int, 2> sockets{};
    std::array<int, 2> slideOffsets{};
    /// Index into Layout::keyNames, or -1.
    int lock = -1;
    /// Passable only from rooms[0] to rooms[1].
    bool oneWay = false;
    bool operator==(const Door&) const = default;

    void swapSides() {
        for (std::array<int, 2>* pair : {&rooms, &sockets, &slideOffsets})
            std::swap((*pair)[0], (*pair)[1]);
    }
};

struct PlacedKey {
    /// Index into Layout::keyNames.
    int key = 0;
    int room = 0;
    bool operator==(const PlacedKey&) const = default;
};

/// Rooms and doors, in placement order.
struct Layout {
    std::vector<PlacedRoom> rooms;
    std::vector<Door> doors;
    std::vector<PlacedKey> keys;
    int start = 0;
    int goal = 0;
    std::vector<std::string> keyNames;
    std::vector<std::string> nodeNames;
    bool operator==(const Layout&) const = default;
};

} // namespace warren
