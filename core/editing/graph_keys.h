#pragma once

#include "core/model/recipe.h"

#include <set>

// Edits to the locks and keys of a graph recipe.
namespace warren {

std::set<std::string> collectLockNames(const Recipe& recipe);
void removeOrphanedKeys(Recipe& recipe, const std::set<std::string>& previousLocks);

/// Unlocks a locked edge, or locks an unlocked one and places its new key on a reachable node.
void toggleEdgeLock(Recipe& recipe, int edge);
/// Removes the node's key or, if it has none, moves the newest lock's key to it.
void toggleNodeKey(Recipe& recipe, int node);
void renameGraphKey(Recipe& recipe, const std::string& oldName, const std::string& newName);

} // namespace warren
