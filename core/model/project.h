#pragma once

#include "core/base/copy_on_write.h"
#include "core/base/value_types.h"
#include "core/geometry/geometry.h"
#include "core/model/collections.h"
#include "core/reflection/traversal.h"

#include <string>
#include <vector>

namespace warren {

// Forward declarations, so that a change to one type does not recompile the users of the others.
struct Entity;
struct GameEstimates;
struct ExportTarget;
struct MapRules;
struct Piece;
struct PlayerCapsule;
struct Recipe;
struct Room;
struct SavedLevel;
struct SizePreset;
struct SocketType;
struct SpawnTable;
struct Theme;
struct Weapon;

inline constexpr int projectFormatVersion = 1;

/// All authored data. A value type that is cheap to copy: copies share their unmodified records.
struct Project : Record {
    Project();

    int formatVersion = projectFormatVersion;
    Real3 cellSize{2, 4, 2};
    CopyOnWriteList<Room> rooms;
    CopyOnWriteList<Piece> pieces;
    CopyOnWriteList<SocketType> socketTypes;
    CopyOnWriteList<Theme> themes;
    CopyOnWrite<PlayerCapsule> player;
    CopyOnWrite<MapRules> mapRules;
    std::vector<std::string> difficulties;
    CopyOnWriteList<SizePreset> sizes;
    CopyOnWriteList<Weapon> weapons;
    std::vector<std::string> loadout;
    CopyOnWriteList<Entity> entities;
    CopyOnWriteList<SpawnTable> tables;
    CopyOnWrite<GameEstimates> estimates;
    CopyOnWriteList<Recipe> recipes;
    CopyOnWriteList<SavedLevel> savedLevels;
    CopyOnWriteList<ExportTarget> exportTargets;

    bool operator==(const Project&) const;
};

const TypeDescriptor& getProjectDescriptor();

inline void traverseProject(const Project& project, const std::function<void(const TraversalNode&)>& visitor) {
    traverseNode({getProjectDescriptor(), &project}, visitor);
}

} // namespace warren
