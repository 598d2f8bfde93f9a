#pragma once

#include <array>
#include <string_view>

namespace warren {

enum class Method { Grow, Graph, Grid, Bsp, Tunnel, Digger, Caves, Terrain };

/// What code outside a method may depend on. Every method has exactly one of the first three.
namespace capability {
enum Flags : unsigned {
    /// Joins authored prefabs at their sockets.
    PrefabPlacement = 1 << 0,
    /// Carves a tile map, and generates a prefab for each of its regions.
    TileMap = 1 << 1,
    /// Generates a height field with no buildings.
    HeightField = 1 << 2,
    /// Chooses its own topology for a requested room count, between rooms tagged `start` and `goal`.
    RoomCount = 1 << 3,
    /// Follows an authored graph, in which `start` and `goal` are node ids.
    FlowGraph = 1 << 4,
    /// Places the recipe's `locks` itself.
    Locks = 1 << 5,
    Endless = 1 << 6,
    /// Its carve steps trace agents that have a position.
    Agents = 1 << 7,
};
} // namespace capability

struct MethodDescriptor {
    Method method;
    /// The value of `method` in a project file.
    std::string_view key;
    unsigned capabilities;
};

/// Each row needs a makeGeneratorForMethod<method>, or the library does not link.
inline constexpr auto generationMethods = std::to_array<MethodDescriptor>({
    {Method::Grow, "grow",
     capability::PrefabPlacement | capability::RoomCount | capability::Locks | capability::Endless},
    {Method::Graph, "graph", capability::PrefabPlacement | capability::FlowGraph},
    {Method::Grid, "grid", capability::TileMap | capability::Locks},
    {Method::Bsp, "bsp", capability::TileMap | capability::Locks},
    {Method::Tunnel, "tunnel", capability::TileMap | capability::Locks},
    {Method::Digger, "digger", capability::TileMap | capability::Locks | capability::Agents},
    {Method::Caves, "caves", capability::TileMap | capability::Locks},
    {Method::Terrain, "terrain", capability::HeightField},
});

static_assert(
    [] {
        for (int index = 0; const MethodDescriptor& descriptor : generationMethods)
            if (descriptor.method != static_cast<Method>(index++))
                return false;
        return true;
    }(),
    "generationMethods is indexed by Method");

} // namespace warren
