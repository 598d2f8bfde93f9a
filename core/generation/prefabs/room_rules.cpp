#include "core/generation/prefabs/room_rules.h"

#include "core/model/generation_request.h"
#include "core/model/project.h"
#include "core/model/recipe.h"
#include "core/model/room.h"

#include <algorithm>

namespace warren {

PropertyPath getPrefabPath(int prefab) {
    return PropertyPath{} / collections::rooms / prefab;
}

RoomRules::RoomRules(const Project& sourceProject, int recipeIndex, const GenerationRequest& request)
    : project(sourceProject), recipe(*sourceProject.recipes[recipeIndex]),
      recipePath(PropertyPath{} / collections::recipes / recipeIndex), difficulty(request.difficulty),
      prefabSet(sourceProject) {
    double maxWeight = 0;
    for (const CopyOnWrite<Room>& room : project.rooms) {
        PrefabRules& prefab = prefabs.emplace_back(PrefabRules{room->weight.getValue(difficulty), room->limit});
        prefab.usable = !room->boxes.empty() && room->limit.max > 0;
        maxWeight = std::max(maxWeight, prefab.weight);
        prefab.isConnector = recipe.flowGraph.connectors && room->hasTag(recipe.flowGraph.connectors->tag);
        for (int bit = 0; const AdjacencyExclusion& exclusion : recipe.placement.adjacencyExclusions) {
            prefab.exclusionTagMask |= room->hasTag(exclusion.tag) ? 1U << bit : 0;
            prefab.exclusionNeighbourMask |= room->hasTag(exclusion.neighbourTag) ? 1U << bit : 0;
            ++bit;
        }
    }
    for (PrefabRules& prefab : prefabs)
        if (prefab.weight > 0)
            prefab.weight = std::max(prefab.weight / maxWeight, 1e-250);

    // Excluding one prefab can leave another's required socket unmatched, so iterate to a fixed point.
    for (bool changed = true; changed;) {
        directionMasks_.assign(prefabSet.getKindCount(), 0);
        for (const Port& port : prefabSet.ports)
            if (prefabs[prefabSet.orientations[port.orientation].prefab].usable)
                directionMasks_[port.kind] |= port.getDirectionMask();
        changed = false;
        for (int prefab = 0; prefab < std::ssize(prefabs); ++prefab) {
            if (prefabs[prefab].usable && findUnmatchedSocket(prefab) >= 0) {
                prefabs[prefab].usable = false;
                changed = true;
            }
        }
    }

    maxLevelSize = recipe.placement.maxSize.value_or(maxLevelSize);
    maxLevelSize.y = std::min(maxLevelSize.y, recipe.placement.floorCount.max);
    isBounded = maxLevelSize != Int3{unlimited};
    hasAdjacencyRules = !recipe.placement.adjacencyExclusions.empty() || !recipe.placement.allowAdjacentRepeats;
}

int RoomRules::findUnmatchedSocket(int prefab) const {
    int socket = -1;
    const auto isUnmatched = [this](const Port& port) { return port.required && !hasMatchingPort(port); };
    for (const OrientedPrefab& orientation : prefabSet.getOrientations(prefab)) {
        const std::span<const Port> ports = prefabSet.getPorts(orientation);
        const auto unmatched = std::ranges::find_if(ports, isUnmatched);
        if (unmatched == ports.end())
            return -1;
        socket = unmatched->socket;
    }
    return socket;
}

const Room& RoomRules::getPrefab(int prefab) const {
    return *project.rooms[prefab];
}

bool RoomRules::canBeAdjacent(int prefab, int otherPrefab) const {
    return !isExcludedPair(prefab, otherPrefab) && (recipe.placement.allowAdjacentRepeats || prefab != otherPrefab);
}

bool RoomRules::matchesTag(int prefab, const std::string& tag) const {
    return tag.empty() || getPrefab(prefab).hasTag(tag);
}

bool RoomRules::hasAllTags(int prefab, std::span<const std::string> tags) const {
    return std::ranges::all_of(tags, [&](const std::string& tag) { return getPrefab(prefab).hasTag(tag); });
}

std::vector<int> RoomRules::findPrefabsWithTag(const std::string& tag) const {
    std::vector<int> result;
    for (int prefab = 0; prefab < std::ssize(prefabs); ++prefab)
        if (prefabs[prefab].usable && matchesTag(prefab, tag))
            result.push_back(prefab);
    return result;
}

} // namespace warren
