#pragma once

#include "core/generation/grow/grow_rules.h"

namespace warren {

/// The exits that the next room must have in addition to its entry.
enum class ExitRequirement : std::uint8_t { None, AnyExit, Fork, Ascent, Descent, PathEnd, Count };

/// Constraints that the next prefab must satisfy.
struct PlacementConstraints {
    TravelDirection direction = TravelDirection::Both;
    ExitRequirement exitRequirement = ExitRequirement::None;
    bool isOnPath = false;
    /// The number of main path rooms after this one.
    int remainingPathLength = 0;
    /// The input of the depth curves: 0 at the start and 1 at the goal's depth.
    double depth = 0;
    /// Bit n is set if the tag of path segment n is excluded here.
    std::uint32_t excludedTagMask = 0;
    /// If set, the distances to a prefab that must lie within `maxTargetDistance` rooms after this one.
    const std::vector<int>* targetDistances = nullptr;
    int maxTargetDistance = 0;
    /// The port through which a chain continues immediately, so it needs no reservation even if required; or -1.
    int chainExitPort = -1;

    /// Checks the constraints that do not vary between rooms, so the result can be cached.
    bool passesStaticChecks(const GrowRules& rules, int entry) const;
    /// Checks the excluded tags and the target distance.
    bool passesDynamicChecks(const GrowRules& rules, int entry) const;
};

} // namespace warren
