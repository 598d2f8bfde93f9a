#pragma once

#include "core/base/copy_on_write.h"
#include "core/model/generation_request.h"
#include "core/model/layout.h"

#include <memory>
#include <optional>
#include <vector>

namespace warren {

struct Project;
struct Recipe;
struct Room;
struct Terrain;
struct CarvedMap;

/// Incremented whenever the same project and seed produce a different level.
inline constexpr int generatorVersion = 2;

struct PlacedProp {
    int room = 0;
    /// Index into the prefab's props.
    int prop = 0;
    bool operator==(const PlacedProp&) const = default;
};

struct Spawn {
    int room = 0;
    /// Index into the prefab's spawn points.
    int point = 0;
    /// Index into Project::entities.
    int entity = 0;
    int count = 1;
    bool operator==(const Spawn&) const = default;
};

/// One object scattered on a terrain.
struct ScatterInstance {
    /// x and z are in samples from the terrain's corner; y is the normalised height in [0, 1].
    Vec3 position{0};
    /// Index into TerrainSettings::scatterKinds.
    std::uint8_t kind = 0;
    /// Random bits that select the yaw, the scale and the mesh variant.
    std::uint8_t yawBits = 0;
    std::uint8_t scaleBits = 0;
    std::uint8_t variantBits = 0;
    bool operator==(const ScatterInstance&) const = default;
};

/// Returns the prefab at `index`. Generated prefabs, if any, are numbered after the authored ones.
inline const Room& resolvePrefab(const CopyOnWriteList<Room>& authored, const CopyOnWriteList<Room>* generated,
                                 std::size_t index) {
    return index < authored.size() ? *authored[index] : *(*generated)[index - authored.size()];
}

/// A generated level. Its indexes refer to `project`, which it keeps alive.
struct Level {
    std::shared_ptr<const Project> project;
    /// The resolved request: the recipe, difficulty and loadout are set.
    GenerationRequest request;
    Seed seed = 0;
    Layout layout;
    /// For each room an index into Project::themes, or -1 if there are none.
    std::vector<int> themes;
    /// Both are sorted by room.
    std::vector<PlacedProp> props;
    std::vector<Spawn> spawns;
    /// Null unless the level is a tile dungeon.
    std::shared_ptr<const CarvedMap> tileMap;
    /// Set for a terrain level and for a level placed on a terrain.
    std::shared_ptr<const Terrain> terrain;
    std::vector<ScatterInstance> scatter;
    /// Null unless the method generates its own prefabs.
    std::shared_ptr<const CopyOnWriteList<Room>> generatedPrefabs;
    /// Overrides Project::cellSize.x, which a hexagonal terrain scales.
    std::optional<double> cellWidth;

    /// In metres.
    Real3 getCellSize() const;
    const Room& getPrefab(int room) const;
    const Recipe& getRecipe() const;
    /// Whether the level consists only of terrain, in which case its rooms are regions of the terrain.
    bool isTerrainOnly() const;
    bool isOutdoorTileMap() const;
    /// Converts `localPosition`, in the cells of `room`, to level coordinates in metres.
    Real3 getPosition(int room, Real3 localPosition) const;
    Real3 getPosition(const Spawn& spawn) const;
    /// Bounding box of `room` in level cells. Its minimum y is the room's floor.
    Box getBounds(int room) const;
};

} // namespace warren
