#pragma once

#include <expected>

namespace warren {

/// The targets of one attempt. RestartPolicy adjusts them after each failure.
struct AttemptParameters {
    int attempt = 0;
    int pathLength = 1;
    /// The number of ports that the main path should leave open for side rooms and loops.
    int sparePortCount = 0;
    /// Below this number of open ports, only rooms with an exit are placed.
    int minOpenPorts = 3;
};

enum class FailureCause {
    StartOrGoal,
    PathBlocked,
    ReservedPrefab,
    NoOpenPorts,
    MinimumCount,
    RequiredSocket,
    Loops,
    Locks,
    Pins,
    PathLength,
    Branches,
    PathSegment,
    Floors,
    Softlock
};

/// Why an attempt failed.
struct AttemptFailure {
    FailureCause cause = FailureCause::PathBlocked;
    /// The index of the prefab, port or path segment that `cause` refers to, or -1.
    int subjectIndex = -1;
    /// The room where the attempt failed, or -1.
    int room = -1;
};

using AttemptResult = std::expected<void, AttemptFailure>;

inline AttemptResult makeAttemptFailure(FailureCause cause, int subjectIndex = -1, int room = -1) {
    return std::unexpected<AttemptFailure>({cause, subjectIndex, room});
}

} // namespace warren
