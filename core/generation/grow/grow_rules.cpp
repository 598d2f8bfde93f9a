#include "core/generation/grow/grow_rules.h"

#include "core/model/recipe.h"
#include "core/model/room.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace warren {

GrowRules::GrowRules(const RoomRules& sourceRules)
    : roomRules(sourceRules), prefabSet(sourceRules.prefabSet), recipe(sourceRules.recipe),
      entryInfos(prefabSet.ports.size()), portClosures(prefabSet.getKindCount()) {
    for (int index = 0; index < std::ssize(roomRules.prefabs); ++index) {
        const Room& room = roomRules.getPrefab(index);
        PrefabInfo& prefab = prefabs.emplace_back();
        for (const CurvePoint& point : room.depthWeight)
            prefab.curvePeak = std::max(prefab.curvePeak, point.value);
        const RoomRules::PrefabRules& info = roomRules.prefabs[index];
        const bool canGrow = info.usable && !(info.isConnector && recipe.hasCapability(capability::FlowGraph));
        const double weight = canGrow ? info.weight * (room.depthWeight.empty() ? 1 : prefab.curvePeak) : 0;
        prefab.weights[0] = weight * room.mainPathWeight;
        prefab.weights[1] = weight * room.branchWeight;
        hasDepthCurves = hasDepthCurves || prefab.curvePeak > 0;
        for (std::size_t segment = 0; segment < recipe.grow.segmentConstraints.size(); ++segment)
            prefab.segmentTagMask |= room.hasTag(recipe.grow.segmentConstraints[segment].tag) ? 1U << segment : 0;
        if (room.limit.min > 0)
            requiredPrefabs.push_back(index);
        requiredRoomCount += room.limit.min;
    }
    for (const OrientedPrefab& orientation : prefabSet.orientations)
        countExits(orientation);
    std::vector<bool> isConnectable(prefabSet.getKindCount());
    for (const Port& port : prefabSet.ports)
        if (const int prefab = prefabSet.orientations[port.orientation].prefab;
            port.isTwoWay() && (prefabs[prefab].weights[1] > 0 || roomRules.prefabs[prefab].limit.min > 0))
            isConnectable[port.kind ^ 1] = true;
    for (auto [entry, port] : std::views::zip(entryInfos, prefabSet.ports))
        entry.canStartBranch = port.isTwoWay() && !port.required && isConnectable[port.kind];
    hasRequiredPorts = std::ranges::any_of(prefabSet.ports, &Port::required);
    if (hasRequiredPorts)
        computeClosures();
    const GrowSettings& grow = recipe.grow;
    hasPathRules =
        recipe.method == Method::Grow && (grow.mainPathLength != CountLimit{} || grow.branchCount != CountLimit{} ||
                                          grow.maxBranchDepth || !grow.segmentConstraints.empty());
}

bool GrowRules::isPathOnly() const {
    return recipe.grow.branchCount.max == 0 || recipe.grow.maxBranchDepth == 0;
}

int GrowRules::getMinPathLength(int roomCount) const {
    return std::max(
        {std::min(roomCount, 2), static_cast<int>(recipe.locks.size()) + 1, recipe.grow.mainPathLength.min});
}

std::vector<double> GrowRules::getBranchWeights() const {
    return std::ranges::to<std::vector>(prefabs | std::views::transform([](auto& info) { return info.weights[1]; }));
}

void GrowRules::countExits(const OrientedPrefab& orientation) {
    for (int entry = orientation.firstPort; entry < orientation.getEndPort(); ++entry) {
        const Port& entryPort = prefabSet.ports[entry];
        for (int exit = orientation.firstPort; exit < orientation.getEndPort(); ++exit) {
            const Port& exitPort = prefabSet.ports[exit];
            if (exitPort.group != entryPort.group || (exit == entry && !entryPort.fitsMultipleDoors()) ||
                !roomRules.hasMatchingPort(exitPort))
                continue;
            for (const auto direction : {TravelDirection::Both, TravelDirection::Forward, TravelDirection::Backward})
                entryInfos[entry].exitCounts[static_cast<int>(direction)] += canExit(exitPort, direction) ? 1 : 0;
            entryInfos[entry].maxAscent =
                std::max(entryInfos[entry].maxAscent, exitPort.position.y - entryPort.position.y);
            entryInfos[entry].maxDescent =
                std::max(entryInfos[entry].maxDescent, entryPort.position.y - exitPort.position.y);
        }
        if (entryPort.canEnter && entryInfos[entry].exitCounts[static_cast<int>(TravelDirection::Forward)] > 0)
            prefabs[orientation.prefab].hasEntryAndExit = true;
    }
}

void GrowRules::computeClosures() {
    static constexpr int infiniteCost = 1 << 20;
    constexpr std::size_t maxDeadEndPortCount = 4;
    const auto countPendingRooms = [this](int entry) {
        int pendingCount = 0;
        for (const int port : prefabSet.getOrientation(entry).getPortIndexes())
            if (port != entry && prefabSet.ports[port].required)
                pendingCount = std::min(infiniteCost, pendingCount + portClosures[prefabSet.ports[port].kind].roomCost);
        return pendingCount;
    };
    const auto canClose = [this](int entry) {
        return prefabSet.ports[entry].isTwoWay() && prefabs[prefabSet.getPrefabIndex(entry)].weights[1] > 0;
    };

    for (PortClosure& closure : portClosures)
        closure.roomCost = infiniteCost;
    for (bool changed = true; std::exchange(changed, false);) {
        for (int entry = 0; entry < std::ssize(prefabSet.ports); ++entry) {
            int& cost = portClosures[prefabSet.ports[entry].kind ^ 1].roomCost;
            const int candidate = canClose(entry) && cost > 1 ? 1 + countPendingRooms(entry) : infiniteCost;
            changed |= candidate < cost;
            cost = std::min(cost, candidate);
        }
    }
    for (int entry = 0; entry < std::ssize(prefabSet.ports); ++entry) {
        PortClosure& closure = portClosures[prefabSet.ports[entry].kind ^ 1];
        if (canClose(entry) && 1 + countPendingRooms(entry) == closure.roomCost)
            closure.deadEndPorts.push_back(entry);
    }
    for (PortClosure& closure : portClosures) {
        const auto getVolume = [this](int port) { return prefabSet.getOrientation(port).getVolume(); };
        std::ranges::stable_sort(closure.deadEndPorts, {}, getVolume);
        closure.deadEndPorts.resize(std::min(closure.deadEndPorts.size(), maxDeadEndPortCount));
        closure.roomCost = closure.deadEndPorts.empty() ? 1 : closure.roomCost;
    }
    for (int entry = 0; entry < std::ssize(prefabSet.ports); ++entry) {
        EntryInfo& candidate = entryInfos[entry];

        for (const int port : prefabSet.getOrientation(entry).getPortIndexes()) {
            const Port& otherPort = prefabSet.ports[port];
            if (port == entry || !otherPort.required)
                continue;
            const bool isSameGroup = otherPort.group == prefabSet.ports[entry].group;
            if (isSameGroup)
                candidate.pendingRoomReduction =
                    std::max(candidate.pendingRoomReduction, portClosures[otherPort.kind].roomCost);
            if (!isSameGroup || !acceptsBranch(otherPort)) {
                ++candidate.loopOnlyPortCount;
                candidate.pathCanUseLoopOnlyPort |= isSameGroup && otherPort.canLeave;
            }
        }
    }
}

std::vector<int> GrowRules::computeDistancesTo(int prefab) const {
    std::vector<int> distances(prefabSet.getKindCount(), unlimited);
    std::vector<int> kindQueue;
    const auto enqueueEntry = [&](int entry, int distance) {
        const int kind = prefabSet.ports[entry].kind ^ 1;
        if (distances[kind] == unlimited)
            distances[kindQueue.emplace_back(kind)] = distance;
    };
    for (int entry = prefabSet.prefabs[prefab].firstPort; entry < prefabSet.prefabs[prefab].endPort; ++entry)
        enqueueEntry(entry, 1);
    for (std::size_t index = 0; index < kindQueue.size() && kindQueue.size() < distances.size(); ++index) {
        for (const int exit : prefabSet.portsByKind[kindQueue[index]]) {
            const OrientedPrefab& orientation = prefabSet.getOrientation(exit);
            if (prefabs[orientation.prefab].weights[0] + prefabs[orientation.prefab].weights[1] <= 0 &&
                roomRules.prefabs[orientation.prefab].limit.min == 0)
                continue;
            for (int entry = orientation.firstPort; entry < orientation.getEndPort(); ++entry)
                if (entry != exit && prefabSet.ports[entry].group == prefabSet.ports[exit].group)
                    enqueueEntry(entry, distances[kindQueue[index]] + 1);
        }
    }
    return distances;
}

Range getSegmentIndexes(const PathSegmentConstraint& segment, int pathLength) {
    const double lastIndex = pathLength - 1;
    const Range covered{static_cast<int>(std::ceil(segment.from * lastIndex - 1e-9)),
                        static_cast<int>(std::floor(segment.to * lastIndex + 1e-9))};
    const int nearest = static_cast<int>(std::floor((segment.from + segment.to) / 2 * lastIndex + 0.5));
    return covered.min <= covered.max ? covered : Range{nearest, nearest};
}

} // namespace warren
