#pragma once

#include "core/model/room.h"

// Field documentation, units and ranges are in map_rules_descriptor.cpp.
namespace warren {

enum class MapView : std::uint8_t { Top, Side };

/// A map object that occurs exactly once per level, such as the player.
struct UniqueMapObject : Record {
    std::string object;
    RoomRestriction allowedRoom = RoomRestriction::Anywhere;
    bool operator==(const UniqueMapObject&) const = default;
};

/// Rules for converting Tiled maps and LDtk levels to rooms.
struct MapRules : Record {
    MapView view = MapView::Top;
    std::optional<int> jumpHeight;
    std::vector<std::string> climbableNames;
    std::vector<UniqueMapObject> uniqueObjects;
    std::vector<std::string> solidKeywords{"collision", "col", "solid", "wall"};
    std::vector<std::string> fluidKeywords{"water", "lava", "acid"};
    std::vector<std::string> platformKeywords{"platform", "oneway"};
    std::vector<std::string> passableKeywords{"ladder", "rope", "vine", "floor"};
    std::vector<std::string> doorKeywords{"door"};
    std::vector<std::string> spawnKeywords{"enemy", "mob", "monster", "item", "loot", "pickup"};
    bool operator==(const MapRules&) const = default;
};

} // namespace warren
