#pragma once

#include "core/base/copy_on_write.h"
#include "core/base/value_types.h"
#include "core/geometry/geometry.h"
#include "core/model/generation_methods.h"
#include "core/model/terrain_settings.h"
#include "core/model/tile_dungeon_settings.h"

#include <algorithm>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

// Field documentation, units and ranges are in recipe_descriptor.cpp.
namespace warren {

struct DirectorSettings;
struct StoredLayout;

enum class ThemeScope { Floor, Room };
enum class PathSegmentRule { Required, Forbidden };

/// Requires or forbids a room with `tag` in the interval [from, to] of the main path.
struct PathSegmentConstraint : Record {
    std::string tag;
    PathSegmentRule rule = PathSegmentRule::Required;
    double from = 0;
    double to = 1;
    bool operator==(const PathSegmentConstraint&) const = default;
};

/// Rooms with `tag` must not share a door with rooms with `neighbourTag`.
struct AdjacencyExclusion : Record {
    std::string tag;
    std::string neighbourTag;
    bool operator==(const AdjacencyExclusion&) const = default;
};

struct GraphNode : Record {
    std::string id;
    std::vector<std::string> tags;
    std::string key;
    PerDifficulty<double> chance = 1.0;
    Range repeatCount;
    std::optional<Real2> position;
    bool operator==(const GraphNode&) const = default;
};

struct GraphEdge : Record {
    std::string from;
    std::string to;
    std::string lock;
    bool oneWay = false;
    bool skipsConnectors = false;
    bool operator==(const GraphEdge&) const = default;
};

struct ConnectorSettings : Record {
    std::string tag;
    Range count{1, 4};
    bool operator==(const ConnectorSettings&) const = default;
};

struct BalanceRule : Record {
    PerDifficulty<double> target = 1.0;
    double tolerance = 0.1;
    bool operator==(const BalanceRule&) const = default;
};

struct GrowSettings {
    int roomCount = 20;
    double branching = 0.5;
    int minLoopCount = 0;
    int minLoopLength = 3;
    CountLimit mainPathLength;
    CountLimit branchCount;
    std::optional<int> maxBranchDepth;
    std::vector<PathSegmentConstraint> segmentConstraints;
    bool operator==(const GrowSettings&) const = default;
};

struct FlowGraphSettings {
    std::vector<GraphNode> nodes;
    std::vector<GraphEdge> edges;
    std::optional<ConnectorSettings> connectors;
    int sideRoomCount = 0;
    bool operator==(const FlowGraphSettings&) const = default;
};

/// Shared by the methods with capability::PrefabPlacement.
struct PlacementSettings {
    CountLimit floorCount;
    std::optional<Int3> maxSize;
    std::vector<AdjacencyExclusion> adjacencyExclusions;
    bool allowAdjacentRepeats = true;
    bool operator==(const PlacementSettings&) const = default;
};

struct Recipe : Record {
    Recipe();

    bool hasCapability(capability::Flags flag) const {
        return (generationMethods[static_cast<std::size_t>(method)].capabilities & flag) != 0;
    }
    bool allowsTheme(const std::string& theme) const { return themes.empty() || std::ranges::contains(themes, theme); }

    std::string id;
    Method method = Method::Grow;
    /// Tags for `grow`, node ids for `graph`. Empty means unconstrained.
    std::string start;
    std::string goal;
    std::vector<std::string> locks;
    CopyOnWrite<StoredLayout> pins;

    Int2 mapSize{128};
    std::vector<SpawnDensityRule> spawnRules;
    /// Id of the terrain recipe on which the levels are placed.
    std::string terrainRecipe;

    std::vector<std::string> themes;
    ThemeScope themeScope = ThemeScope::Floor;
    std::optional<BalanceRule> balance;
    CopyOnWrite<DirectorSettings> director;

    // Inactive methods keep their values, so that changing `method` loses nothing.
    GrowSettings grow;
    FlowGraphSettings flowGraph;
    PlacementSettings placement;
    TileDungeonSettings tileDungeon;
    TunnelSettings tunnel;
    RandomWalkSettings randomWalk;
    CaveSettings caves;
    TerrainSettings terrainSettings;
    /// Lets a field descriptor select one of these structs by type.
    auto tieSettings() {
        return std::tie(grow, flowGraph, placement, tileDungeon, tunnel, randomWalk, caves, terrainSettings);
    }

    bool operator==(const Recipe&) const;
};

/// A named room count, such as "small".
struct SizePreset : Record {
    std::string id;
    int roomCount = 20;
    bool operator==(const SizePreset&) const = default;
};

} // namespace warren
