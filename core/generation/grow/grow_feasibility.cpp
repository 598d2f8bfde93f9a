
#include "core/base/strings.h"
#include "core/generation/grow/grow_rules.h"
#include "core/generation/prefabs/room_feasibility.h"
#include "core/model/collections.h"
#include "core/model/recipe.h"
#include "core/model/room.h"

#include <algorithm>
#include <set>

namespace warren {
namespace {

class GrowFeasibilityChecker {
public:
    GrowFeasibilityChecker(const GrowRules& rules, int roomCount)
        : rules_(rules), roomRules_(rules.roomRules), recipe_(rules.recipe), grow_(recipe_.grow),
          prefabSet_(rules.prefabSet), roomCount_(roomCount) {}

    void checkAll() const {
        checkRoomCount(roomRules_, {roomCount_, roomCount_}, roomRules_.recipePath / "rooms");
        checkEndpoints();
        checkPathLengths();
        checkPathSegments();
        if (roomCount_ > 1) {
            checkDoorCount();
            checkConnectivity();
        }
    }

private:
    template <class... Args>
    [[noreturn]] void throwSettingError(std::string_view key, std::format_string<Args...> text, Args&&... args) const {
        throw JobError(makeFormattedError(roomRules_.recipePath / key, text, std::forward<Args>(args)...));
    }

    bool isReferencedByRule(int prefab) const {
        const Room& room = roomRules_.getPrefab(prefab);
        return room.hasTag(recipe_.start) || room.hasTag(recipe_.goal) || rules_.prefabs[prefab].segmentTagMask != 0;
    }

    bool canAppear(int prefab) const {
        const RoomRules::PrefabRules& info = roomRules_.prefabs[prefab];
        return info.usable && (info.weight > 0 || info.limit.min > 0 || isReferencedByRule(prefab));
    }

    void checkEndpoints() const {
        for (const auto& [key, tag] : {std::pair("start", recipe_.start), std::pair("goal", recipe_.goal)})
            if (roomRules_.findPrefabsWithTag(tag).empty())
                throwSettingError(key, "The {} needs a room, but {}", key, explainMissingTag(roomRules_, tag));
        const std::vector<int> starts = roomRules_.findPrefabsWithTag(recipe_.start);
        const std::vector<int> goals = roomRules_.findPrefabsWithTag(recipe_.goal);
        if (roomCount_ == 1 && std::ranges::find_first_of(starts, goals) == starts.end())
            throwSettingError("rooms",
                              "The start and the goal need a room each, since none is tagged both \"{}\" and "
                              "\"{}\". Ask for at least 2 rooms.",
                              recipe_.start, recipe_.goal);
        if (roomCount_ > 1 && starts.size() == 1 && starts == goals && roomRules_.prefabs[starts[0]].limit.max == 1)
            throwSettingError(
                "goal", "The start and the goal are different rooms, but only {} can be either, and its limit is 1.",
                roomRules_.getPrefab(starts[0]).id);
        if (std::ranges::none_of(starts, [this](int prefab) { return canAppear(prefab); }))
            throwConstraintError(getPrefabPath(starts[0]) / "weight",
                                 "Every room has a weight of 0{}, so none can be picked.",
                                 roomRules_.difficulty.empty() ? "" : " on " + roomRules_.difficulty);
    }

    void checkPathLengths() const {
        const int lockCount = static_cast<int>(recipe_.locks.size());
        const int maxLength = std::min(roomCount_, grow_.mainPathLength.max);
        const int minLength = rules_.getMinPathLength(roomCount_);
        if (const auto names = std::ranges::to<std::set>(recipe_.locks);
            std::ssize(names) < lockCount || names.contains(""))
            throwSettingError("locks", "Each lock needs a unique, non-empty name.");
        if (lockCount + 1 > maxLength && lockCount > 0)
            throwSettingError("locks", "The main path needs {} for {}, but can have at most {}.",
                              formatCount(lockCount + 1, "room"), formatCount(lockCount, "lock"), maxLength);
        if (minLength > maxLength)
            throwSettingError("main_path", "The main path must have at least {}, but can have at most {}.",
                              formatCount(minLength, "room"), maxLength);
        const bool isPathOnly = rules_.isPathOnly();
        if (minLength + grow_.branchCount.min > roomCount_ || (isPathOnly && grow_.branchCount.min > 0))
            throwSettingError("branches",
                              "A main path of {} or more leaves no rooms for {} side branches. Ask for fewer "
                              "branches, or more rooms.",
                              isPathOnly ? roomCount_ : minLength, grow_.branchCount.min);
        if (isPathOnly && (maxLength < roomCount_ || grow_.minLoopCount > 0))
            throwSettingError(grow_.minLoopCount > 0 ? "loops" : "main_path",
                              "With no side branches allowed, all {} are on the main path, so it can have no {}.",
                              formatCount(roomCount_, "room"), grow_.minLoopCount > 0 ? "loops" : "fewer");
        if (grow_.minLoopCount > 0 && (grow_.minLoopLength + lockCount > roomCount_ ||
                                       (prefabSet_.isFlat() && grow_.minLoopCount > 2 * roomCount_ - 5)))
            throwSettingError("loops", "{} of at least {} rooms cannot be made of {}{}.",
                              formatCount(grow_.minLoopCount, "loop"), grow_.minLoopLength,
                              formatCount(roomCount_, "room"),
                              lockCount > 0 ? ", with locks that no loop may pass" : "");
    }

    void checkPathSegments() const {
        for (std::size_t index = 0; index < grow_.segmentConstraints.size(); ++index) {
            const PathSegmentConstraint& segment = grow_.segmentConstraints[index];
            const PropertyPath path = roomRules_.recipePath / "stretches" / index;
            if (segment.from > segment.to)
                throwConstraintError(path, "This stretch ends at {}, before it begins at {}.", formatNumber(segment.to),
                                     formatNumber(segment.from));
            if (segment.rule == PathSegmentRule::Forbidden)
                continue;
            const std::vector<int> taggedPrefabs = roomRules_.findPrefabsWithTag(segment.tag);
            if (taggedPrefabs.empty())
                throwConstraintError(path, "This stretch of the main path requires a room, but {}",
                                     explainMissingTag(roomRules_, segment.tag));
            const auto isTraversable = [this](int prefab) { return rules_.prefabs[prefab].hasEntryAndExit; };
            if (segment.from > 0 && segment.to < 1 && std::ranges::none_of(taggedPrefabs, isTraversable))
                throwConstraintError(path,
                                     "The main path must pass through a room tagged \"{}\", but none has both an "
                                     "entrance and an exit. Give one a second socket.",
                                     segment.tag);
            for (const PathSegmentConstraint& otherSegment : grow_.segmentConstraints)
                if (otherSegment.rule == PathSegmentRule::Forbidden && otherSegment.tag == segment.tag &&
                    otherSegment.from <= segment.from && segment.to <= otherSegment.to)
                    throwConstraintError(path,
                                         "\"{}\" is required in a stretch of the main path where another rule bars it.",
                                         segment.tag);
        }
    }

    /// Every door uses one socket in each of two rooms.
    void checkDoorCount() const {
        std::vector<std::pair<int, int>> doorSupply;
        std::int64_t socketCount = 0;
        int remainingCount = roomCount_;
        int zeroWeightCount = 0;
        const auto hasMatch = [this](const Port& port) { return roomRules_.hasMatchingPort(port); };
        for (int prefab = 0; prefab < std::ssize(roomRules_.prefabs); ++prefab) {
            const RoomRules::PrefabRules& info = roomRules_.prefabs[prefab];
            remainingCount -= info.limit.min;
            if (!info.usable)
                continue;
            const int doorCount = prefabSet_.countMaxDoors(prefab, hasMatch);
            const int referenceCount =
                isReferencedByRule(prefab) ? 2 + static_cast<int>(grow_.segmentConstraints.size()) : 0;
            doorSupply.emplace_back(
                doorCount, std::min(info.limit.max - info.limit.min, info.weight > 0 ? unlimited : referenceCount));
            zeroWeightCount += info.weight == 0 ? 1 : 0;
            socketCount += std::int64_t{info.limit.min} * doorCount;
        }
        std::sort(doorSupply.rbegin(), doorSupply.rend());
        for (const auto& [doorCount, count] : doorSupply) {
            socketCount += std::int64_t{doorCount} * std::min(remainingCount, count);
            remainingCount -= std::min(remainingCount, count);
        }
        if (remainingCount > 0)
            throwSettingError(
                "rooms",
                "The level needs {}, but the limits allow only {}, since {} a weight of 0. Raise a limit or a weight.",
                formatCount(roomCount_, "room"), roomCount_ - remainingCount,
                zeroWeightCount == 1 ? "one room has" : "some rooms have");
        if (doorSupply.front().first == 0)
            throwConstraintError(
                PropertyPath{} / collections::rooms,
                "No two rooms can be joined. Give rooms sockets of the same type and size, which can face each other.");
        if (socketCount < 2 * std::int64_t{roomCount_ - 1})
            throwSettingError("rooms",
                              "{} cannot be joined into one level: too many of them are dead ends. Add a room with "
                              "two or more sockets, or raise such a room's limit.",
                              formatCount(roomCount_, "room"));
        if (socketCount < 2 * (std::int64_t{roomCount_} - 1 + grow_.minLoopCount))
            throwSettingError(
                "loops",
                "The rooms have too few sockets for {}. Add a room with three or more, or ask for fewer loops.",
                formatCount(grow_.minLoopCount, "loop"));
    }

    /// Returns, by prefab, whether a chain of rooms can connect it to a start, ignoring collisions.
    std::vector<bool> findConnectablePrefabs() const {
        std::vector<bool> isConnectable(roomRules_.prefabs.size());
        std::vector<bool> visited(prefabSet_.getKindCount());
        std::vector<int> kindQueue;
        const auto enqueueExits = [&](const OrientedPrefab& orientation, int entry, int group) {
            for (int port = orientation.firstPort; port < orientation.getEndPort(); ++port) {
                const Port& exitPort = prefabSet_.ports[port];
                if ((port != entry || exitPort.fitsMultipleDoors()) && exitPort.canLeave && exitPort.group == group &&
                    !visited[exitPort.kind])
                    visited[kindQueue.emplace_back(exitPort.kind)] = true;
            }
        };
        for (const OrientedPrefab& orientation : prefabSet_.orientations)
            if (canAppear(orientation.prefab) && roomRules_.matchesTag(orientation.prefab, recipe_.start))
                enqueueExits(orientation, -1, 0);
        for (std::size_t index = 0; index < kindQueue.size(); ++index) {
            for (const int entry : prefabSet_.portsByKind[kindQueue[index] ^ 1]) {
                if (!prefabSet_.ports[entry].canEnter || !canAppear(prefabSet_.getPrefabIndex(entry)))
                    continue;
                isConnectable[prefabSet_.getPrefabIndex(entry)] = true;
                if (kindQueue.size() < visited.size())
                    enqueueExits(prefabSet_.getOrientation(entry), entry, prefabSet_.ports[entry].group);
            }
        }
        return isConnectable;
    }

    std::string explainUnreachable(int prefab) const {
        const Room& room = roomRules_.getPrefab(prefab);
        if (room.sockets.empty())
            return std::format("{} has no socket.", room.id);
        if (std::string oneWayHint = explainOneWayMismatch(roomRules_, prefab); !oneWayHint.empty())
            return oneWayHint;
        return std::format("No room reachable from the start has {}, to join {}.",
                           describeMatchingSocket(roomRules_, prefab, 0), room.id);
    }

    void checkConnectivity() const {
        const std::vector<bool> isConnectable = findConnectablePrefabs();
        const auto canConnect = [&isConnectable](int prefab) { return isConnectable[prefab]; };
        if (std::ranges::none_of(roomRules_.findPrefabsWithTag(""), canConnect)) {
            const int start = roomRules_.findPrefabsWithTag(recipe_.start).front();
            const Room& room = roomRules_.getPrefab(start);
            throwSettingError("start", "Nothing can be joined to the start: {} {}.", room.id,
                              room.sockets.empty() ? "has no socket"
                                                   : "needs an exit in group 0, and a room with " +
                                                         describeMatchingSocket(roomRules_, start, 0));
        }
        if (const auto goals = roomRules_.findPrefabsWithTag(recipe_.goal); std::ranges::none_of(goals, canConnect))
            throwSettingError("goal", "No room tagged \"{}\" can be reached as the goal. {}", recipe_.goal,
                              explainUnreachable(goals.front()));
        for (const int prefab : rules_.requiredPrefabs)
            if (!isConnectable[prefab] &&
                (roomRules_.prefabs[prefab].limit.min > 1 || !roomRules_.matchesTag(prefab, recipe_.start)))
                throwConstraintError(getPrefabPath(prefab) / "limit",
                                     "The limit of {} asks for it to appear, but it cannot be reached. {}",
                                     roomRules_.getPrefab(prefab).id, explainUnreachable(prefab));
    }

    const GrowRules& rules_;
    const RoomRules& roomRules_;
    const Recipe& recipe_;
    const GrowSettings& grow_;
    const CompiledPrefabSet& prefabSet_;
    int roomCount_;
};

} // namespace

void checkGrowFeasibility(const GrowRules& rules, int roomCount) {
    GrowFeasibilityChecker(rules, roomCount).checkAll();
}

} // namespace warren
