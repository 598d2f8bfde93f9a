#pragma once

#include "core/analysis/sweep.h"

namespace warren {

struct JobControl;

/// Sweeps on a job's thread, and calls `onSummary` after 20 ms, then every 200 ms, and at the end. Cancellation takes
/// effect only after the first summary, so that charts update during a drag.
void runProgressiveSweep(const std::shared_ptr<const Project>& project, const GenerationRequest& request,
                         SweepOptions options, const JobControl& control,
                         const std::function<void(std::shared_ptr<const SweepSummary>)>& onSummary);

} // namespace warren
