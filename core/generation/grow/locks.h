#pragma once

#include "core/generation/grow/attempt_parameters.h"
#include "core/generation/grow/grow_state.h"
#include "core/generation/progression/main_path_analysis.h"

namespace warren {

/// Distributes locks evenly over the main path's bridges, and sets each room's `lockZone`. Pinned locks are retained
/// where valid. `layout` and `analysis` must reflect the current `state`.
AttemptResult placeLocks(GrowState& state, const MainPathAnalysis& analysis, Layout& layout);

/// Places each key before its lock, preferably in a side room, where no one-way door can make it unreachable.
AttemptResult placeKeys(GrowState& state, const MainPathAnalysis& analysis, Layout& layout);

} // namespace warren
