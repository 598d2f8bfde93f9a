#pragma once

#include "core/base/value_types.h"
#include "core/geometry/geometry.h"

#include <optional>
#include <string>
#include <vector>

// Serialized layouts. They reference prefabs by id and sockets by uid, so they stay valid when rooms are edited.
namespace warren {

struct StoredRoom : Record {
    std::string room;
    Int3 position{0};
    int quarterTurns = 0;
    bool mirror = false;
    std::string node;
    std::string seed;
    std::vector<std::string> tiles;
    bool operator==(const StoredRoom&) const = default;
};

struct StoredDoor : Record {
    Int2 rooms{0};
    Int2 socketUids{0};
    Int2 slideOffsets{0};
    std::string lock;
    bool oneWay = false;
    bool operator==(const StoredDoor&) const = default;
};

struct StoredKey : Record {
    std::string key;
    int room = 0;
    bool operator==(const StoredKey&) const = default;
};

/// A complete level, or the pinned part of one.
struct StoredLayout : Record {
    std::vector<StoredRoom> rooms;
    std::vector<StoredDoor> doors;
    std::vector<StoredKey> keys;
    std::optional<int> start;
    std::optional<int> goal;
    bool operator==(const StoredLayout&) const = default;
};

struct SavedLevel : Record {
    std::string id;
    std::string recipe;
    std::string difficulty;
    int playerCount = 1;
    std::string seed;
    StoredLayout layout;
    bool operator==(const SavedLevel&) const = default;
};

} // namespace warren
