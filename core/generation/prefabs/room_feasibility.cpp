#include "core/generation/prefabs/room_feasibility.h"

#include "core/base/name_suggestion.h"
#include "core/base/strings.h"
#include "core/generation/prefabs/stored_layouts.h"
#include "core/model/project.h"
#include "core/model/recipe.h"
#include "core/model/room.h"

#include <algorithm>
#include <set>

namespace warren {
namespace {

std::string describeFace(Face face, bool canRotate) {
    if (getAxis(face) == 1)
        return isPositive(face) ? "on its top" : "on its underside";
    return canRotate ? "in a wall"
                     : std::format("in its {}{} wall", isPositive(face) ? '+' : '-', "xyz"[getAxis(face)]);
}

bool fitsBounds(const RoomRules& rules, int prefab) {
    return std::ranges::any_of(rules.prefabSet.getOrientations(prefab), [&](const OrientedPrefab& orientation) {
        return glm::all(glm::lessThanEqual(orientation.bounds.toBox().size, rules.maxLevelSize));
    });
}

void checkAvailableSpace(const RoomRules& rules, int roomCount) {
    const int minFloorCount = rules.recipe.placement.floorCount.min;
    if (minFloorCount > rules.maxLevelSize.y)
        throwConstraintError(rules.recipePath / "floors", "The level must span {}, but its bounds are only {} high.",
                             formatCount(minFloorCount, "floor"), rules.maxLevelSize.y);
    if (rules.prefabSet.isFlat() && minFloorCount > 2 * rules.prefabSet.maxSize.y - 1)
        throwConstraintError(
            rules.recipePath / "floors",
            "The level must span {}, but no room has doors on two floors, or in a floor or ceiling. Add stairs.",
            formatCount(minFloorCount, "floor"));

    const char* boundsKey = rules.recipe.placement.maxSize ? "bounds" : "floors";
    double minVolume = -1;
    for (const int prefab : rules.findPrefabsWithTag("")) {
        const Box largestBox = std::ranges::max(rules.getPrefab(prefab).boxes, {}, &Box::getVolume);
        if (const auto volume = static_cast<double>(largestBox.getVolume()); fitsBounds(rules, prefab))
            minVolume = minVolume < 0 ? volume : std::min(minVolume, volume);
        else if (rules.prefabs[prefab].limit.min > 0)
            throwConstraintError(rules.recipePath / boundsKey, "{} must appear, but is too large for the level's {}.",
                                 rules.getPrefab(prefab).id, boundsKey);
    }
    const Real3 maxSize = rules.maxLevelSize;
    if (minVolume < 0 || minVolume * roomCount > maxSize.x * maxSize.y * maxSize.z)
        throwConstraintError(
            rules.recipePath / boundsKey,
            "{} cannot fit within the level's {}, even at the smallest size. Widen them, or ask for fewer rooms.",
            formatCount(roomCount, "room"), boundsKey);
}

/// Returns a clause that completes a sentence.
std::string explainUnusablePrefab(const RoomRules& rules, int prefab) {
    const Room& room = rules.getPrefab(prefab);
    if (const int socket = rules.findUnmatchedSocket(prefab); socket >= 0 && room.limit.max > 0)
        return std::format("{} is required, and no room has {}", describeSocket(rules, prefab, socket),
                           describeMatchingSocket(rules, prefab, socket));
    return room.boxes.empty() ? room.id + " has no cells" : std::format("the limit of {} allows none", room.id);
}

} // namespace

std::string describeSocket(const RoomRules& rules, int prefab, int socket) {
    const Socket& info = rules.getPrefab(prefab).sockets[socket];
    return std::format("socket {} of {} (a {}×{} \"{}\" {})", socket, rules.getPrefab(prefab).id, info.size.x,
                       info.size.y, info.type, describeFace(info.face, false));
}

std::string describeMatchingSocket(const RoomRules& rules, int prefab, int socket) {
    constexpr std::array suffixByDirection{"", " that is an exit", " that is an entrance"};
    const Socket& info = rules.getPrefab(prefab).sockets[socket];
    const std::string face =
        describeFace(getOppositeFace(info.face), rules.getPrefab(prefab).allowedQuarterTurns.size() > 1);
    return std::format("a {}×{} \"{}\" socket {}{}", info.size.x, info.size.y, info.type, face,
                       suffixByDirection[std::to_underlying(info.direction)]);
}

std::string explainOneWayMismatch(const RoomRules& rules, int prefab) {
    const CompiledPrefabSet& prefabSet = rules.prefabSet;
    std::set<int> entryOnlyPrefabs;
    std::set<int> exitablePrefabs;
    for (const Port& port : prefabSet.ports)
        if (port.canEnter && prefabSet.orientations[port.orientation].prefab == prefab)
            for (const int matchingPort : prefabSet.portsByKind[port.kind ^ 1])
                (prefabSet.ports[matchingPort].canLeave ? exitablePrefabs : entryOnlyPrefabs)
                    .insert(prefabSet.getPrefabIndex(matchingPort));
    if (entryOnlyPrefabs.size() <= exitablePrefabs.size())
        return {};
    std::vector<std::string> names;
    for (const int blockedPrefab : entryOnlyPrefabs)
        names.push_back(rules.getPrefab(blockedPrefab).id);
    return std::format("{} needs {} that lets the player out, and in {} it only lets in. {}",
                       rules.getPrefab(prefab).id, describeMatchingSocket(rules, prefab, 0), formatList(names),
                       rules.getPrefab(*entryOnlyPrefabs.begin()).map
                           ? "It is out of the player's reach there: raise the jump height, or draw a way up to it."
                           : "Let one be passed both ways, or add a room.");
}

std::string explainMissingTag(const RoomRules& rules, const std::string& tag) {
    std::vector<std::string> knownTags;
    for (int prefab = 0; prefab < std::ssize(rules.prefabs); ++prefab) {
        const Room& room = rules.getPrefab(prefab);
        if (room.hasTag(tag))
            return std::format("no room tagged \"{}\" can be used: {}.", tag, explainUnusablePrefab(rules, prefab));
        knownTags.insert(knownTags.end(), room.tags.begin(), room.tags.end());
    }
    const std::string hint = formatSuggestion(tag, knownTags);
    return std::format("no room is tagged \"{}\".{}", tag, hint.empty() ? " Give a room that tag." : hint);
}

void checkRoomCount(const RoomRules& rules, Range roomCount, const PropertyPath& countPath) {
    if (rules.prefabs.empty())
        throwConstraintError(PropertyPath{} / collections::rooms, "The project has no rooms yet. Paint or import one.");
    std::int64_t minTotal = 0;
    std::int64_t maxTotal = 0;
    std::vector<std::string> minimumLabels;
    std::vector<std::string> maximumLabels;
    for (int prefab = 0; prefab < std::ssize(rules.prefabs); ++prefab) {
        const CountLimit limit = rules.prefabs[prefab].limit;
        const bool usable = rules.prefabs[prefab].usable;
        const std::string& id = rules.getPrefab(prefab).id;
        if (limit.min > 0 && !usable)
            throwConstraintError(getPrefabPath(prefab) / "limit", "The limit of {} asks for at least {}, but {}.", id,
                                 limit.min, explainUnusablePrefab(rules, prefab));
        minTotal += limit.min;
        maxTotal += usable ? limit.max : 0;
        if (limit.min > 0)
            minimumLabels.push_back(std::format("{} {}", limit.min, id));
        if (usable)
            maximumLabels.push_back(std::format("{} {}", limit.max, id));
    }
    if (maximumLabels.empty())
        throwConstraintError(getPrefabPath(0), "No room can be used: {}.", explainUnusablePrefab(rules, 0));
    if (minTotal > roomCount.max)
        throwConstraintError(countPath,
                             "The rooms' limits call for at least {} ({}), but the level has {}. Lower a minimum, or "
                             "ask for more rooms.",
                             formatCount(minTotal, "room"), formatList(minimumLabels), roomCount.max);
    if (maxTotal < roomCount.min)
        throwConstraintError(
            countPath,
            "The level needs {}, but the rooms' limits allow at most {} ({}). Raise a limit, or ask for fewer rooms.",
            formatCount(roomCount.min, "room"), maxTotal, formatList(maximumLabels));
    const Int3 maxSize = rules.prefabSet.maxSize;
    if (static_cast<double>(std::max({maxSize.x, maxSize.y, maxSize.z})) * roomCount.max > 5e8)
        throwConstraintError(
            countPath, "{} this large could reach past 500 million cells, the limit of the grid. Ask for fewer rooms.",
            formatCount(roomCount.max, "room"));
    checkAvailableSpace(rules, roomCount.min);
}

Layout restorePins(const RoomRules& rules) {
    const PropertyPath path = rules.recipePath / "pins";
    Layout pins = restoreLayout(rules, *rules.recipe.pins, path,
                                "The pins are no longer valid, so unpin them or undo the edit: ");
    PartialLayout layout(rules);
    layout.reset(static_cast<int>(pins.rooms.size()));
    for (const PlacedRoom& room : pins.rooms) {
        const auto& [position, quarterTurns, mirror] = room.placement;
        const int orientation = rules.prefabSet.findOrientation(room.prefab, quarterTurns, mirror);
        const RejectionReason reason = layout.checkPlacement(rules.prefabSet.orientations[orientation], position, -1);
        if (reason == RejectionReason::CountLimit)
            throwConstraintError(path, "More copies of {} are pinned than its limit allows. Unpin some.",
                                 rules.getPrefab(room.prefab).id);
        if (reason != RejectionReason::None)
            throwConstraintError(path, "The pinned rooms do not fit within the level's {}. Unpin some.",
                                 reason == RejectionReason::Floors ? "floors" : "bounds");
        layout.addRoom(orientation, position);
    }
    for (const Door& door : pins.doors)
        if (const int firstPrefab = pins.rooms[door.rooms[0]].prefab, secondPrefab = pins.rooms[door.rooms[1]].prefab;
            !rules.canBeAdjacent(firstPrefab, secondPrefab))
            throwConstraintError(
                path, "A pinned {} leads to a pinned {}, which the recipe does not allow as neighbours. Unpin one.",
                rules.getPrefab(firstPrefab).id, rules.getPrefab(secondPrefab).id);
    return pins;
}

std::optional<Diagnostic> diagnoseDominantRejection(const RoomRules& rules, const RejectionCounts& rejections,
                                                    const Layout& partialLayout) {
    constexpr std::array candidates{RejectionReason::Bounds, RejectionReason::Floors, RejectionReason::CountLimit,
                                    RejectionReason::ExcludedPair, RejectionReason::RepeatedPrefab};
    const RejectionReason dominant = std::ranges::max(candidates, {}, [&](auto reason) { return rejections[reason]; });
    if (rejections[dominant] * 4 <= rejections[RejectionReason::Overlap])
        return {};
    switch (dominant) {
    case RejectionReason::Bounds:
        return makeError(rules.recipePath / "bounds",
                         "The level's bounds blocked most attempts. Widen them, or use fewer or smaller rooms.");
    case RejectionReason::Floors:
        return makeError(rules.recipePath / "floors",
                         "The limit on floors blocked most attempts. Allow more, or add rooms that stay on one floor.");
    case RejectionReason::ExcludedPair:
        return makeError(rules.recipePath / "apart",
                         "The adjacency exclusions blocked most attempts. Add a room that can be placed between them.");
    case RejectionReason::RepeatedPrefab:
        return makeError(rules.recipePath / "repeats",
                         "The rule against repeats blocked most attempts. Allow repeats, or add another kind of room.");
    default:
        break;
    }
    std::vector<int> useCounts(rules.prefabs.size());
    std::vector<std::string> exhaustedIds;
    PropertyPath path = PropertyPath{} / collections::rooms;
    for (const PlacedRoom& room : partialLayout.rooms) {
        if (++useCounts[room.prefab] == rules.prefabs[room.prefab].limit.max) {
            exhaustedIds.push_back(rules.getPrefab(room.prefab).id);
            path = getPrefabPath(room.prefab) / "limit";
        }
    }
    return makeFormattedError(path, "The rooms' limits blocked most attempts{}. Raise a limit.",
                              exhaustedIds.empty() ? "" : ": " + formatList(exhaustedIds) + " ran out");
}

} // namespace warren
