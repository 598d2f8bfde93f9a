#pragma once

#include "core/generation/grow/attempt_parameters.h"
#include "core/generation/grow/grow_state.h"
#include "core/generation/layout_generator.h"

#include <map>

namespace warren {

/// Counts failed attempts by cause and retains the best layout of each, to diagnose an overall failure.
class AttemptFailureLog {
public:
    void clear() { records_.clear(); }
    void recordFailure(const AttemptFailure& failure, const GrowState& state, Seed seed);
    /// Stores the best partial layout in `layout`.
    LayoutFailure diagnoseFailure(const GrowState& state, Layout& layout) const;

private:
    struct CauseRecord {
        int attemptCount = 0;
        Layout bestLayout;
        int loopCount = 0;
        std::optional<Box> failureBounds;
    };

    std::map<std::pair<FailureCause, int>, CauseRecord> records_;
};

} // namespace warren
