#pragma once

#include "core/model/recipe.h"

#include <span>

namespace warren {

struct Level;
struct Project;

/// A small template graph.
struct GraphPattern {
    const char* id;
    const char* name;
    /// The JSON members of a graph recipe, in project file syntax.
    const char* json;
};

std::span<const GraphPattern> getGraphPatterns();

/// Inserts `pattern` to the right of any existing nodes, connected to node `anchor` (-1 for the last node). Returns the
/// new node indexes.
std::vector<int> insertGraphPattern(Recipe& recipe, const GraphPattern& pattern, int anchor);

/// An empty graph recipe with a unique id, and with connectors if the project has suitable rooms.
Recipe makeGraphRecipe(const Project& project, const std::string& name);
/// Returns a graph recipe with one node per room and one edge per door of `level`.
Recipe convertLevelToGraph(const Project& project, const Level& level);

} // namespace warren
