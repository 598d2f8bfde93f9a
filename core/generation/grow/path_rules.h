#pragma once

#include "core/generation/grow/attempt_parameters.h"
#include "core/generation/grow/grow_rules.h"
#include "core/generation/progression/main_path_analysis.h"

namespace warren {

/// Fails with the first main path, segment or branch constraint that the finished `layout` violates.
AttemptResult checkPathRules(const GrowRules& rules, const Layout& layout, const MainPathAnalysis& analysis);

/// Returns a room on a cycle of fewer than `minLength` rooms, or -1.
int findRoomOnShortLoop(const MainPathAnalysis& analysis, int minLength);

} // namespace warren
