#pragma once

#include "core/generation/grow/attempt_parameters.h"
#include "core/generation/grow/grow_state.h"

namespace warren {

/// Chooses each attempt's main path length and spare port count, and adapts them after a failure.
class RestartPolicy {
public:
    RestartPolicy(const GrowRules& rules, int roomCount);

    AttemptParameters makeInitialParameters(Random& random) const;
    AttemptParameters adaptParameters(AttemptParameters parameters, const AttemptFailure& failure,
                                      GrowState& state) const;
    /// Sets the handling of required sockets. It alternates by `attempt`, since each mode suits different prefabs.
    void configureAttempt(int attempt, GrowState& state) const;
    /// Counts the rooms of loops and branches, and the dead ends with a minimum count.
    int getOffPathRoomCount() const { return offPathRoomCount_; }

private:
    static void excludeFailingPrefab(const AttemptFailure& failure, GrowState& state);

    const GrowRules& rules_;
    /// Whether some prefab has an exit and no required socket that only a loop can connect.
    bool hasPrefabWithoutLoopOnlyPorts_ = false;
    int roomCount_;
    int offPathRoomCount_ = 0;
    int sparePortCount_ = 0;
    Range allowedLength_;
    Range preferredLength_;
};

} // namespace warren
