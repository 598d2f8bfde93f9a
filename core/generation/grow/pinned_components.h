#pragma once

#include "core/generation/grow/loop_closer.h"
#include "core/generation/grow/main_path_builder.h"

namespace warren {

/// Connects the components of the rooms loaded into `state`, using chains of new rooms.
bool connectComponents(GrowState& state, LoopCloser& loopCloser);

/// Connects the pinned rooms and builds the main path through them, adding a start and a goal unless those are pinned.
AttemptResult buildPathThroughPins(GrowState& state, LoopCloser& loopCloser, MainPathBuilder& pathBuilder,
                                   AttemptParameters parameters, int offPathRoomCount);

} // namespace warren
