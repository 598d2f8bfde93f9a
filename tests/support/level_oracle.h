#pragma once

#include <string>
#include <vector>

namespace warren {

struct Level;

/// Returns every recipe rule that `level` violates. It checks cell by cell against the project's values, and shares no
/// code with the generator.
std::vector<std::string> findRuleViolations(const Level& level);

/// Returns the number of rooms on the shortest path from start to goal, inclusive.
int measureMainPathLength(const Level& level);

} // namespace warren
