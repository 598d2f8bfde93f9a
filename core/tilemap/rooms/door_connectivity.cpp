#include "core/base/diagnostic.h"
#include "core/graph/flood_fill.h"
#include "core/tilemap/rooms/door_detection.h"

#include <algorithm>
#include <utility>

namespace warren {
namespace {

constexpr Int2 down{0, 1};
constexpr std::int64_t maxJumpSearchCost = 400'000'000;

/// Returns the connected component label of each cell, or -1 for a wall.
std::vector<int> labelRegions(const CollisionGrid& grid) {
    std::vector<int> regions(grid.cells.size(), -1);
    for (int first = 0; first < std::ssize(regions); ++first) {
        if (regions[first] >= 0 || !grid.isPassable(grid.getCellPosition(first)))
            continue;
        regions[first] = first;
        floodFill(std::vector{grid.getCellPosition(first)}, [&](Int2 cell, const auto& enqueue) {
            for (const Int2 normal : mapSideNormals)
                if (grid.isPassable(cell + normal) &&
                    std::exchange(regions[grid.getCellIndex(cell + normal)], first) < 0)
                    enqueue(cell + normal);
        });
    }
    return regions;
}

/// Finds the cells that a one-tile player can reach. A jump or fall step may also move one cell sideways.
class JumpReachability {
public:
    JumpReachability(const CollisionGrid& grid, int jumpHeight)
        : grid_(grid), jumpHeight_(std::max(jumpHeight, 0)), jumpSteps_(grid.cells.size(), -1) {}

    void searchFromDoor(const MapDoor& door) {
        for (const Int2 cell : door.getCells())
            searchFromCell(cell, door.normal == down ? 1 : 0);
    }

    void searchFromCell(Int2 start, int startSteps) {
        if (!improveJumpSteps(start, startSteps))
            return;
        // A cell is queued again whenever it is reached with more remaining jump steps.
        floodFill(std::vector{start}, [&](Int2 cell, const auto& enqueue) {
            const auto relax = [&](Int2 next, int nextSteps) {
                if (improveJumpSteps(next, std::max(nextSteps, 0)))
                    enqueue(next);
            };
            const int steps = jumpSteps_[grid_.getCellIndex(cell)];
            const bool canRise = (steps > 0 || canClimbOrSwim(cell)) && grid_.isPassable(cell - down);
            for (const Int2 sideways : {Int2(0, 0), Int2(-1, 0), Int2(1, 0)}) {
                if (steps > 0 || isSupported(cell))
                    relax(cell + sideways, steps - 1);
                if (canRise)
                    relax(cell - down + sideways, steps - 1);
                if (grid_.isPassable(cell + down))
                    relax(cell + down + sideways, 0);
            }
        });
    }

    /// A ceiling door requires two remaining jump steps, to land on the floor of the next room.
    bool canExit(const MapDoor& door) const {
        return std::ranges::any_of(door.getCells(), [&](Int2 cell) {
            const int steps = jumpSteps_[grid_.getCellIndex(cell)];
            return steps >= (door.normal == -down && !canClimbOrSwim(cell) ? 2 : 0);
        });
    }

    bool canStandIn(Int2 cell) const { return jumpSteps_[grid_.getCellIndex(cell)] >= 0 && isSupported(cell); }

    std::optional<Int2> findLowestStandingCell() const {
        for (int index = static_cast<int>(jumpSteps_.size()) - 1; index >= 0; --index)
            if (const Int2 cell = grid_.getCellPosition(index); canStandIn(cell))
                return cell;
        return std::nullopt;
    }

private:
    bool canClimbOrSwim(Int2 cell) const {
        return grid_.hasFlag(cell, CollisionGrid::Climbable) || grid_.cells[grid_.getCellIndex(cell)].fluid != 0;
    }
    bool isSupported(Int2 cell) const {
        return canClimbOrSwim(cell) || grid_.hasFlag(cell + down, CollisionGrid::Solid) ||
               grid_.hasFlag(cell + down, CollisionGrid::Platform) ||
               grid_.hasFlag(cell + down, CollisionGrid::Climbable);
    }

    /// Returns whether `cell` is open and was not yet reached with as many steps.
    bool improveJumpSteps(Int2 cell, int steps) {
        if (!grid_.isPassable(cell))
            return false;
        std::int16_t& best = jumpSteps_[grid_.getCellIndex(cell)];
        const int oldSteps = best;
        best = static_cast<std::int16_t>(std::max({oldSteps, steps, isSupported(cell) ? jumpHeight_ : 0}));
        return best > oldSteps;
    }

    const CollisionGrid& grid_;
    int jumpHeight_;
    /// Per cell, the maximum remaining jump steps on arrival, or -1 if unreached.
    std::vector<std::int16_t> jumpSteps_;
};

/// Element [from][to] is true if a player who enters by door `from` can exit by door `to`.
using ReachabilityMatrix = std::vector<std::vector<bool>>;

ReachabilityMatrix computeDoorReachability(const std::vector<DetectedMapDoor>& doors, const CollisionGrid& grid,
                                           int jumpHeight) {
    if (std::ssize(doors) * std::ssize(grid.cells) > maxJumpSearchCost)
        throw InputError("its door count times its cell count exceeds the limit of the jump search");
    ReachabilityMatrix reachable;
    for (const DetectedMapDoor& from : doors) {
        JumpReachability reachability(grid, jumpHeight);
        reachability.searchFromDoor(from.opening);
        std::vector<bool>& row = reachable.emplace_back();
        for (const DetectedMapDoor& to : doors)
            row.push_back(reachability.canExit(to.opening));
        // If this is the only exit, a drop behind the door is a softlock unless the door is reachable from below.
        if (const std::optional<Int2> groundCell = reachability.findLowestStandingCell();
            groundCell && std::ranges::count(row, true) == 1) {
            JumpReachability returnSearch(grid, jumpHeight);
            returnSearch.searchFromCell(*groundCell, 0);
            const std::size_t doorIndex = reachable.size() - 1;
            row[doorIndex] = row[doorIndex] && returnSearch.canExit(from.opening);
        }
    }
    return reachable;
}

/// In a group, every entrance must reach every exit, which holds if all paths pass through one hub door. Greedily picks
/// the hub that connects the most doors, then repeats with the remaining ones.
void groupByReachability(std::vector<DetectedMapDoor>& doors, std::vector<int> remaining,
                         const ReachabilityMatrix& reachable, int& groupCount) {
    while (!remaining.empty()) {
        const auto scoreHub = [&](int hub) {
            std::tuple<int, int, int> score;
            auto& [connectedCount, twoWayCount, entranceCount] = score;
            for (const int door : remaining) {
                // A player can always fall back through a floor door, so that does not count as two-way.
                const bool isOwnFloorDoor = door == hub && doors[hub].opening.normal == down;
                connectedCount += reachable[hub][door] || reachable[door][hub] ? 1 : 0;
                twoWayCount += reachable[hub][door] && reachable[door][hub] && !isOwnFloorDoor ? 1 : 0;
                entranceCount += reachable[door][hub] ? 1 : 0;
            }
            return score;
        };
        const int hub = std::ranges::max(remaining, {}, scoreHub);
        const bool isHubTwoWay = reachable[hub][hub];
        std::erase_if(remaining, [&](int door) {
            const bool canEnter = door == hub || (isHubTwoWay && reachable[door][hub]);
            const bool canExit = reachable[hub][door];
            using enum SocketDirection;
            doors[door].direction = !canEnter ? Out : canExit ? Both : In;
            doors[door].group = groupCount;
            return canEnter || canExit;
        });
        ++groupCount;
    }
}

/// Returns the group count.
int groupDoors(std::vector<DetectedMapDoor>& doors, const CollisionGrid& grid, const std::vector<int>& regions,
               std::optional<int> jumpHeight) {
    std::map<int, std::vector<int>> doorsByRegion;
    for (int door = 0; door < std::ssize(doors); ++door)
        doorsByRegion[regions[grid.getCellIndex(doors[door].opening.position)]].push_back(door);
    const ReachabilityMatrix reachable = jumpHeight ? computeDoorReachability(doors, grid, *jumpHeight)
                                                    : ReachabilityMatrix(doors.size(), std::vector(doors.size(), true));
    int groupCount = 0;
    for (const auto& region : doorsByRegion)
        groupByReachability(doors, region.second, reachable, groupCount);
    return groupCount;
}

std::optional<int> findMinJumpHeight(std::vector<DetectedMapDoor> doors, const CollisionGrid& grid,
                                     const std::vector<int>& regions, int jumpHeight) {
    constexpr int maxJumpHeight = 12;
    const auto isEntryOnly = [](const DetectedMapDoor& door) { return door.direction == SocketDirection::In; };
    // The result is only a hint, so skip it if the search is expensive.
    if (std::ranges::none_of(doors, isEntryOnly) ||
        std::ssize(doors) * std::ssize(grid.cells) > maxJumpSearchCost / 1000)
        return std::nullopt;
    while (++jumpHeight <= maxJumpHeight)
        if (groupDoors(doors, grid, regions, jumpHeight); std::ranges::none_of(doors, isEntryOnly))
            return jumpHeight;
    return std::nullopt;
}

/// Picks a cell reachable from group 0's first entrance. Prefers standable, preferred, dry, then central cells.
std::optional<Int2> findAnchorCell(const std::vector<DetectedMapDoor>& doors, const CollisionGrid& grid,
                                   const std::vector<int>& regions, const MapRules& rules,
                                   const std::vector<Int2>& preferredCells) {
    const auto entrance = std::ranges::find_if(
        doors, [](const DetectedMapDoor& door) { return door.group == 0 && door.direction != SocketDirection::Out; });
    const int region = entrance == doors.end() ? -1 : regions[grid.getCellIndex(entrance->opening.position)];
    const bool isSideView = rules.view == MapView::Side;
    std::optional<JumpReachability> reachability;
    if (region >= 0 && isSideView && rules.jumpHeight)
        reachability.emplace(grid, *rules.jumpHeight).searchFromDoor(entrance->opening);
    std::vector<bool> isPreferred(grid.cells.size());
    for (const Int2 cell : preferredCells)
        isPreferred[grid.getCellIndex(cell)] = true;
    std::optional<Int2> best;
    std::tuple<bool, bool, bool, int> bestScore;
    for (int index = 0; index < std::ssize(regions); ++index) {
        const Int2 cell = grid.getCellPosition(index);
        if (regions[index] < 0 || (region >= 0 && regions[index] != region) || grid.hasFlag(cell, CollisionGrid::Solid))
            continue;
        // An edge cell may become a wall when its door is sealed.
        const bool isInner = std::ranges::none_of(mapSideNormals, [&](Int2 side) { return grid.isEdge(cell, side); });
        const bool hasFloor = !isSideView || grid.hasFlag(cell + down, CollisionGrid::Solid) ||
                              grid.hasFlag(cell + down, CollisionGrid::Platform);
        const Int2 centreOffset = glm::abs(2 * cell + 1 - grid.size);
        const std::tuple score(isInner && hasFloor && (!reachability || reachability->canStandIn(cell)),
                               static_cast<bool>(isPreferred[index]), isInner && grid.cells[index].fluid == 0,
                               -centreOffset.x - centreOffset.y);
        if (!best || score > bestScore)
            std::tie(best, bestScore) = std::pair(cell, score);
    }
    return best;
}

} // namespace

DoorConnectivity computeDoorConnectivity(std::vector<DetectedMapDoor>& doors, CollisionGrid grid, const MapRules& rules,
                                         const std::vector<Int2>& preferredCells) {
    std::vector<Int2> clearedCells;
    for (const DetectedMapDoor& door : doors)
        clearedCells.append_range(grid.findWallCellsBehind(door.opening));
    for (const Int2 cell : clearedCells)
        grid.cells[grid.getCellIndex(cell)].flags &= ~CollisionGrid::Solid;
    const std::vector<int> regions = labelRegions(grid);
    const std::optional<int> jumpHeight = rules.view == MapView::Side ? rules.jumpHeight : std::nullopt;
    std::vector<int> groupScores(groupDoors(doors, grid, regions, jumpHeight));
    for (const DetectedMapDoor& door : doors) {
        const int region = regions[grid.getCellIndex(door.opening.position)];
        const bool isPreferred =
            std::ranges::any_of(preferredCells, [&](Int2 cell) { return regions[grid.getCellIndex(cell)] == region; });
        groupScores[door.group] += (isPreferred ? 10'000 : 0) + (door.direction == SocketDirection::Both ? 2 : 1);
    }
    const auto mainGroup = static_cast<int>(std::ranges::max_element(groupScores) - groupScores.begin());
    for (DetectedMapDoor& door : doors)
        door.group = door.group == mainGroup ? 0 : door.group < mainGroup ? door.group + 1 : door.group;
    const auto minJumpHeight = jumpHeight ? findMinJumpHeight(doors, grid, regions, *jumpHeight) : std::nullopt;
    // A wall that is cleared only when its door is connected cannot be the anchor.
    for (const Int2 cell : clearedCells)
        grid.cells[grid.getCellIndex(cell)].flags |= CollisionGrid::Solid;
    return {findAnchorCell(doors, grid, regions, rules, preferredCells), minJumpHeight};
}

} // namespace warren
