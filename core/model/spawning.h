#pragma once

#include "core/base/value_types.h"

#include <optional>
#include <string>
#include <vector>

// Field documentation, units and ranges are in spawning_descriptor.cpp.
namespace warren {

inline constexpr int maxPlayers = 4;

struct Weapon : Record {
    std::string id;
    double damage = 10;
    double startRounds = 0;
    double fireRate = 8;
    bool operator==(const Weapon&) const = default;
};

enum class EntityKind { Enemy, Item };

struct Entity : Record {
    std::string id;
    EntityKind kind = EntityKind::Item;
    double health = 0;
    double damagePerSecond = 0;
    NameMap<double> roundsByWeapon;
    NameMap<double> stats;
    PerDifficulty<CountLimit> limit;
    std::string piece;
    std::string asset;
    Properties properties;
    bool operator==(const Entity&) const = default;
};

/// Yields `entity`, or rolls the nested `table`, or yields nothing if neither is set.
struct SpawnTableEntry : Record {
    std::optional<std::string> entity;
    std::string table;
    PerDifficulty<double> weight = 1.0;
    PerDifficulty<Range> count;
    Curve depthWeight;
    bool weightLocked = false;
    bool operator==(const SpawnTableEntry&) const = default;
};

struct SpawnTable : Record {
    std::string id;
    PerDifficulty<double> chance = 1.0;
    bool chanceLocked = false;
    Curve depthChance;
    std::vector<double> countScaleByPlayerCount;
    double carriedAmmoWeightScale = 1;
    std::vector<SpawnTableEntry> entries;
    bool operator==(const SpawnTable&) const = default;
};

} // namespace warren
