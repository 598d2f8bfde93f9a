#include "core/generation/grow/placement_constraints.h"

namespace warren {

bool PlacementConstraints::passesStaticChecks(const GrowRules& rules, int entry) const {
    const Port& port = rules.prefabSet.ports[entry];
    const GrowRules::EntryInfo& entryInfo = rules.entryInfos[entry];
    if (!allowsTravel(Port{}, port, direction))
        return false;
    const int exitCount = entryInfo.exitCounts[static_cast<int>(direction)];
    switch (exitRequirement) {
    case ExitRequirement::AnyExit:
        return exitCount > 0;
    case ExitRequirement::Fork:
        return exitCount > 1;
    case ExitRequirement::Ascent:
        return exitCount > 0 && entryInfo.maxAscent > 0;
    case ExitRequirement::Descent:
        return exitCount > 0 && entryInfo.maxDescent > 0;
    case ExitRequirement::PathEnd:
        return port.group == 0;
    default:
        return true;
    }
}

bool PlacementConstraints::passesDynamicChecks(const GrowRules& rules, int entry) const {
    const OrientedPrefab& orientation = rules.prefabSet.getOrientation(entry);
    if ((rules.prefabs[orientation.prefab].segmentTagMask & excludedTagMask) != 0)
        return false;
    if (!targetDistances)
        return true;
    for (int exit = orientation.firstPort; exit < orientation.getEndPort(); ++exit) {
        const Port& port = rules.prefabSet.ports[exit];
        if ((exit != entry || port.fitsMultipleDoors()) && port.group == rules.prefabSet.ports[entry].group &&
            canExit(port, direction) && (*targetDistances)[port.kind] <= maxTargetDistance)
            return true;
    }
    return false;
}

} // namespace warren
