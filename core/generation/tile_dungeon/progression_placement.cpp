#include "core/generation/tile_dungeon/progression_placement.h"

#include "core/base/random.h"
#include "core/base/strings.h"
#include "core/generation/prefabs/room_feasibility.h"
#include "core/generation/progression/locks_and_keys.h"
#include "core/generation/tile_dungeon/chokepoints.h"
#include "core/generation/tile_dungeon/tile_dungeon_plan.h"

#include <algorithm>
#include <tuple>

namespace warren {
namespace {

std::optional<Diagnostic> chooseEndpoints(const Recipe& recipe, const PropertyPath& recipePath, int start, int goal,
                                          Seed seed, CarvedRooms& rooms) {
    Layout& layout = rooms.layout;
    // Returns the highest-ranked of the most suitable rooms: those with `tag`, or else carved non-corridors.
    const auto findBestRoom = [&](const std::string& tag, int excludedRoom, auto getRank) {
        std::tuple<int, std::uint64_t, int> best{-2, 0, 0};
        for (int room = 0; room < std::ssize(layout.rooms); ++room) {
            const int suitability = !tag.empty()            ? (rooms.getPrefab(room).hasTag(tag) ? 3 : 0)
                                    : !rooms.isCarved(room) ? 1
                                                            : (rooms.isCorridor(room) ? 2 : 3);
            const int tier = rooms.isStairwell(room) ? -1 : room == excludedRoom ? 0 : suitability;
            best = std::max(best, {tier, getRank(room), room});
        }
        return std::get<2>(best);
    };
    const auto findFarthestRoom = [&](int from, const std::string& tag) {
        const BreadthFirstSearch bfs(rooms.adjacency, from);
        return findBestRoom(tag, from, [&bfs](int room) -> std::uint64_t { return std::max(bfs.distance[room], 0); });
    };
    const auto getRandomRank = [&](int room) {
        return deriveSeed(seed, room) >> (layout.rooms[room].placement.position.y > 0 ? 32 : 0);
    };
    layout.start = start >= 0 ? start : findBestRoom(recipe.start, goal, getRandomRank);
    layout.goal = goal >= 0 && goal != start ? goal : findFarthestRoom(layout.start, recipe.goal);
    // A tagged or pinned goal cannot move, and locks need a long path, so move an unconstrained start away from it.
    if (start < 0 && recipe.start.empty() && (goal >= 0 || !recipe.goal.empty() || !recipe.locks.empty()))
        layout.start = findFarthestRoom(layout.goal, {});
    for (const auto& [key, tag, room, fixedRoom] :
         {std::tuple("start", recipe.start, layout.start, start), std::tuple("goal", recipe.goal, layout.goal, goal)})
        if (room != fixedRoom && !tag.empty() && !rooms.getPrefab(room).hasTag(tag))
            return makeFormattedError(
                recipePath / key,
                "The {} needs a room tagged {}, but this map has no such room free. Stamp one in, or clear the tag.",
                key, tag);
    return {};
}

/// Requires at least one bridge per lock.
void placeLocksAndKeys(const std::vector<std::string>& names, const CarvedMainPath& path, CarvedRooms& rooms) {
    Layout& layout = rooms.layout;
    const int lockCount = static_cast<int>(names.size());
    layout.keyNames = names;
    auto bridge = path.lockableBridges.begin();
    for (int key = 0; key < lockCount; ++key) {
        const auto getCost = [&](int pathIndex) {
            return std::abs(pathIndex - path.getIdealLockIndex(key, lockCount)) +
                   rooms.getDoorWidth(path.doors[pathIndex]) / 2;
        };
        bridge = std::ranges::min_element(bridge, path.lockableBridges.end() - (lockCount - 1 - key), {}, getCost);
        layout.doors[path.doors[*bridge++]].lock = key;
    }

    // Place each key between its lock and the previous lock, as far from the main path as possible.
    for (const LockZone& zone : findLockZones(layout, path.doors)) {
        const auto getScore = [&](int room) -> std::optional<int> {
            if (!zone.pathIndexes.contains(path.nearestPathIndex[room]) || rooms.isStairwell(room))
                return {};
            const bool isClear = rooms.isCarved(room) || rooms.getPrefab(room).structures.empty();
            return path.distanceToPath[room] + (isClear && !rooms.isCorridor(room) ? 1 << 24 : 0);
        };
        layout.keys.push_back(
            {zone.lock, std::max(0, chooseKeyLocation(layout.rooms.size(), TieBreak::Last, getScore))});
    }
}

} // namespace

std::optional<Diagnostic> placeStartGoalAndLocks(const TileDungeonPlan& plan, Seed seed,
                                                 ProtectedTileMask& protectedTiles, CarvedRooms& rooms) {
    if (rooms.layout.rooms.empty())
        return plan.pinned.makeDiagnostic("the map contains no rooms.");
    if (std::optional<Diagnostic> diagnostic =
            chooseEndpoints(plan.recipe, plan.recipePath, rooms.roomRefs[0].room, rooms.roomRefs[1].room, seed, rooms))
        return diagnostic;
    const int lockCount = static_cast<int>(plan.recipe.locks.size());
    if (lockCount == 0 && plan.pinned.patches.empty() && plan.pinned.stamps.empty())
        return {};
    CarvedMainPath path(rooms);
    if (!path.reachesAllRooms())
        return plan.pinned.makeDiagnostic("a room can no longer be reached.");
    if (lockCount == 0)
        return {};
    if (path.getLength() >= lockCount && (!plan.pinned.isSavedLevel || std::ssize(path.lockableBridges) < lockCount))
        createChokepoints(lockCount, !plan.algorithm.keepsDeadEnds, Random(seed), protectedTiles, path, rooms);
    if (std::ssize(path.lockableBridges) < lockCount)
        return makeFormattedError(
            plan.recipePath / "locks",
            "The map is too small for {}: the goal is {} from the start, and only {} can be made a chokepoint.",
            formatCount(lockCount, "lock"), formatCount(path.getLength(), "door"), path.lockableBridges.size());
    placeLocksAndKeys(plan.recipe.locks, path, rooms);
    return {};
}

} // namespace warren
