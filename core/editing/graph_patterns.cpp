#include "core/editing/graph_patterns.h"

#include "core/base/limits.h"
#include "core/editing/graph_edits.h"
#include "core/model/level.h"
#include "core/model/project_file.h"
#include "core/model/property_editing.h"
#include "core/model/room.h"

#include <algorithm>
#include <array>
#include <format>
#include <ranges>

namespace warren {

std::span<const GraphPattern> getGraphPatterns() {
    static constexpr std::array<GraphPattern, 3> patterns{{
        {"hub", "Hub", R"(
            "nodes": [{"id": "entry", "position": [0, 0]}, {"id": "hub", "position": [160, 0]},
                      {"id": "north", "position": [160, -100]}, {"id": "south", "position": [160, 100]},
                      {"id": "exit", "position": [320, 0]}],
            "edges": [{"from": "entry", "to": "hub"}, {"from": "hub", "to": "north"}, {"from": "hub", "to": "south"},
                      {"from": "hub", "to": "exit"}])"},
        {"loop", "Loop with a shortcut", R"(
            "nodes": [{"id": "entry", "position": [0, 0]}, {"id": "fork", "position": [160, 0]},
                      {"id": "outward", "position": [160, -100]}, {"id": "far", "position": [320, -100]},
                      {"id": "homeward", "position": [320, 0]}, {"id": "exit", "position": [320, 100]}],
            "edges": [{"from": "entry", "to": "fork"}, {"from": "fork", "to": "outward"}, {"from": "outward", "to": "far"},
                      {"from": "far", "to": "homeward"}, {"from": "homeward", "to": "fork", "one_way": true},
                      {"from": "homeward", "to": "exit"}])"},
        {"detour", "Key detour", R"(
            "nodes": [{"id": "entry", "position": [0, 0]}, {"id": "gate", "position": [160, 0]},
                      {"id": "detour", "position": [160, 100]}, {"id": "vault", "key": "key", "position": [320, 100]},
                      {"id": "exit", "position": [320, 0]}],
            "edges": [{"from": "entry", "to": "gate"}, {"from": "gate", "to": "detour"}, {"from": "detour", "to": "vault"},
                      {"from": "gate", "to": "exit", "lock": "key"}])"},
    }};
    return patterns;
}

std::vector<int> insertGraphPattern(Recipe& recipe, const GraphPattern& pattern, int anchor) {
    const Project container =
        readProject(std::format(R"({{"format": 1, "recipes": [{{"id": "p", "method": "graph", {}}}]}})", pattern.json));
    const std::vector<Real2> positions = computeNodePositions(recipe);
    if (anchor < 0)
        anchor = static_cast<int>(positions.size()) - 1;
    const auto getX = [](Real2 position) { return position.x; };
    Real2 offset{0};
    if (anchor >= 0)
        offset = {std::ranges::max(positions | std::views::transform(getX)) + flowNodeSpacing.x, positions[anchor].y};
    std::vector<int> addedNodes = mergeGraph(recipe, *container.recipes[0], offset);
    if (anchor < 0)
        recipe.start = recipe.flowGraph.nodes[addedNodes.front()].id;
    else
        connectNodes(recipe, anchor, addedNodes.front());
    if (anchor < 0 || recipe.goal == recipe.flowGraph.nodes[anchor].id)
        recipe.goal = recipe.flowGraph.nodes[addedNodes.back()].id;
    return addedNodes;
}

Recipe makeGraphRecipe(const Project& project, const std::string& name) {
    Recipe recipe;
    recipe.id = makeUniqueId(project, collections::recipes, name);
    recipe.method = Method::Graph;
    for (const auto& existing : project.recipes)
        if (existing->flowGraph.connectors && !recipe.flowGraph.connectors)
            recipe.flowGraph.connectors = existing->flowGraph.connectors;
    for (const char* tag : {"connector", "corridor", "passage"})
        if (!recipe.flowGraph.connectors &&
            std::ranges::any_of(project.rooms, [tag](const auto& room) { return room->hasTag(tag); }))
            recipe.flowGraph.connectors.emplace().tag = tag;
    return recipe;
}

Recipe convertLevelToGraph(const Project& project, const Level& level) {
    const Layout& layout = level.layout;
    if (layout.rooms.size() > limits::graphNodes)
        throw InputError(std::format("The level has {} rooms, but a graph can have at most {} nodes.",
                                     layout.rooms.size(), limits::graphNodes));
    Recipe recipe = makeGraphRecipe(project, level.getRecipe().id + "_drawn");
    recipe.flowGraph.connectors.reset();
    recipe.themeScope = level.getRecipe().themeScope;
    recipe.balance = level.getRecipe().balance;
    recipe.director = level.getRecipe().director;
    for (int room = 0; room < std::ssize(layout.rooms); ++room) {
        GraphNode& node = recipe.flowGraph.nodes.emplace_back();
        node.id = std::format("{}_{}", level.getPrefab(room).id, room + 1);
        node.tags = level.getPrefab(room).tags;
    }
    for (const PlacedKey& key : layout.keys)
        recipe.flowGraph.nodes[key.room].key = layout.keyNames[key.key];
    for (const Door& door : layout.doors) {
        GraphEdge& edge = recipe.flowGraph.edges.emplace_back();
        edge.from = recipe.flowGraph.nodes[door.rooms[0]].id;
        edge.to = recipe.flowGraph.nodes[door.rooms[1]].id;
        edge.lock = door.lock < 0 ? "" : layout.keyNames[door.lock];
        edge.oneWay = door.oneWay;
    }
    recipe.start = recipe.flowGraph.nodes[layout.start].id;
    recipe.goal = recipe.flowGraph.nodes[layout.goal].id;
    autoLayoutGraph(recipe);
    return recipe;
}

} // namespace warren
