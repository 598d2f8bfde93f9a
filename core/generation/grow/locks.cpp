#include "core/generation/grow/locks.h"

#include "core/generation/progression/locks_and_keys.h"

#include <algorithm>

namespace warren {
namespace {

bool isTwoWayDoor(const GrowState& state, int door) {
    const auto& [first, second] = state.layout.getDoor(door).ends;
    return allowsTravel(state.prefabSet.ports[first.port], state.prefabSet.ports[second.port], TravelDirection::Both);
}

bool isKeyPlaced(const Layout& layout, int lock) {
    return std::ranges::contains(layout.keys, lock, &PlacedKey::key);
}

/// Removes the pinned locks that are not on a bridge, and returns the locks that have no door.
std::vector<int> validatePinnedLocks(const MainPathAnalysis& analysis, Layout& layout) {
    const std::vector<int>& pathDoors = analysis.levelGraph.getMainPathDoors();
    std::vector<int> doorByLock(layout.keyNames.size(), -1);
    for (std::size_t pathIndex = 0; pathIndex < pathDoors.size(); ++pathIndex)
        if (const int lock = layout.doors[pathDoors[pathIndex]].lock; lock >= 0 && analysis.isBridge(pathIndex))
            doorByLock[lock] = pathDoors[pathIndex];
    for (int door = 0; door < std::ssize(layout.doors); ++door)
        if (int& lock = layout.doors[door].lock; lock >= 0 && doorByLock[lock] != door)
            lock = -1;
    std::vector<int> unplacedLocks;
    for (int lock = 0; lock < std::ssize(doorByLock); ++lock)
        if (doorByLock[lock] < 0)
            unplacedLocks.push_back(lock);
    // A pinned key is valid only before its lock, so order those locks last.
    std::ranges::stable_partition(unplacedLocks, [&layout](int lock) { return !isKeyPlaced(layout, lock); });
    return unplacedLocks;
}

} // namespace

AttemptResult placeLocks(GrowState& state, const MainPathAnalysis& analysis, Layout& layout) {
    const std::vector<int>& pathDoors = analysis.levelGraph.getMainPathDoors();
    const std::vector<int> unplacedLocks = validatePinnedLocks(analysis, layout);
    std::vector<int> freeDoors;
    for (std::size_t pathIndex = 0; pathIndex < pathDoors.size(); ++pathIndex)
        if (analysis.isBridge(pathIndex) && layout.doors[pathDoors[pathIndex]].lock < 0)
            freeDoors.push_back(pathDoors[pathIndex]);
    const int lockCount = static_cast<int>(unplacedLocks.size());
    const int doorCount = static_cast<int>(freeDoors.size());
    if (doorCount < lockCount)
        return makeAttemptFailure(FailureCause::Locks, -1, layout.goal);
    for (int index = 0; index < lockCount; ++index) {
        // Use the second half of each equal interval of the path, to leave space for the key.
        const int first = index * doorCount / lockCount;
        const int last = (index + 1) * doorCount / lockCount - 1;
        layout.doors[freeDoors[state.random.nextInt((first + last + 1) / 2, last)]].lock = unplacedLocks[index];
    }

    const std::vector<LockZone> zones = findLockZones(layout, pathDoors);
    for (int room = 0; room < state.layout.getRoomCount(); ++room) {
        const auto isBefore = [&](const LockZone& zone) {
            return zone.pathIndexes.max < analysis.nearestPathIndex[room];
        };
        state.topology[room].lockZone = static_cast<int>(std::ranges::count_if(zones, isBefore));
    }
    return {};
}

AttemptResult placeKeys(GrowState& state, const MainPathAnalysis& analysis, Layout& layout) {
    const std::vector<int>& pathDoors = analysis.levelGraph.getMainPathDoors();
    for (const LockZone& zone : findLockZones(layout, pathDoors)) {
        Range keyIndexes{zone.pathIndexes.max, zone.pathIndexes.max};
        while (keyIndexes.min > 0 && isTwoWayDoor(state, pathDoors[keyIndexes.min - 1]))
            --keyIndexes.min;
        const auto canContainKey = [&](int room) {
            return keyIndexes.contains(analysis.nearestPathIndex[room]) && state.getEntryGroup(room) == 0;
        };
        const auto getScore = [&](int room) -> std::optional<int> {
            if (!canContainKey(room))
                return {};
            const bool hasKey = std::ranges::contains(layout.keys, room, &PlacedKey::room);
            return (analysis.distanceToPath[room] > 0 ? 4000 : 0) + (hasKey ? 0 : 2000) +
                   (zone.pathIndexes.contains(analysis.nearestPathIndex[room]) ? 1000 : 0) +
                   (analysis.levelGraph.getDoorCounts()[room] == 1 && room != layout.start ? 20 : 0) +
                   4 * std::min(analysis.distanceToPath[room], 6) + state.random.nextIndex(16);
        };
        std::erase_if(layout.keys, [&](PlacedKey key) { return key.key == zone.lock && !canContainKey(key.room); });
        if (isKeyPlaced(layout, zone.lock))
            continue;
        const int keyRoom = chooseKeyLocation(state.layout.getRoomCount(), TieBreak::First, getScore);
        if (keyRoom < 0)
            return makeAttemptFailure(FailureCause::Locks, -1, analysis.levelGraph.getMainPath()[zone.pathIndexes.max]);
        layout.keys.push_back({zone.lock, keyRoom});
    }
    return {};
}

} // namespace warren
