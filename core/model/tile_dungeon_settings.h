#pragma once

#include "core/base/value_types.h"
#include "core/geometry/geometry.h"

#include <optional>
#include <string>
#include <vector>

// Field documentation, units and ranges are in tile_and_terrain_descriptor.cpp.
namespace warren {

enum class AgentDirection { Any, PlusX, PlusZ, MinusX, MinusZ };

struct RandomWalkAgent : Record {
    std::optional<Int2> position;
    AgentDirection direction = AgentDirection::Any;
    bool startsWithRoom = true;
    bool operator==(const RandomWalkAgent&) const = default;
};

/// An authored room to insert into a tile dungeon.
struct Stamp : Record {
    std::string room;
    Range count;
    bool operator==(const Stamp&) const = default;
};

enum class SpawnRegionFilter { Rooms, Corridors, Anywhere };

struct SpawnDensityRule : Record {
    std::string table;
    double chance = 0.02;
    SpawnRegionFilter regionFilter = SpawnRegionFilter::Rooms;
    bool operator==(const SpawnDensityRule&) const = default;
};

struct PropDensityRule : Record {
    std::string piece;
    double chance = 0.02;
    std::string asset;
    bool operator==(const PropDensityRule&) const = default;
};

/// Recipe settings shared by several tile methods.
struct TileDungeonSettings {
    int floorCount = 1;
    Range roomSize{5, 12};
    int corridorWidth = 1;
    double loopCorridorChance = 0.15;
    double fillFraction = 0.35;
    double turnChance = 0.25;
    double roomChance = 0.3;
    double extraStairChance = 0.02;
    double floorShrinkChance = 0.3;
    std::vector<Stamp> stamps;
    std::vector<PropDensityRule> propRules;
    bool outdoors = false;
    double treeChance = 0.08;
    bool operator==(const TileDungeonSettings&) const = default;
};

struct TunnelSettings {
    Range tunnelWidth{1, 3};
    bool operator==(const TunnelSettings&) const = default;
};

struct RandomWalkSettings {
    std::vector<RandomWalkAgent> agents;
    std::optional<int> stepCount;
    bool mergeRooms = false;
    bool operator==(const RandomWalkSettings&) const = default;
};

struct CaveSettings {
    double openFraction = 0.48;
    double caveSize = 14;
    int smoothingPasses = 3;
    bool operator==(const CaveSettings&) const = default;
};

} // namespace warren
