#include "core/generation/grow/attempt_failure_log.h"

#include "core/base/strings.h"
#include "core/generation/prefabs/room_feasibility.h"
#include "core/model/collections.h"
#include "core/model/recipe.h"
#include "core/model/room.h"

#include <algorithm>

namespace warren {
namespace {

Diagnostic diagnoseRequiredPort(const GrowRules& rules, int port) {
    const int prefab = rules.prefabSet.getPrefabIndex(port);
    const int socket = rules.prefabSet.ports[port].socket;
    const bool acceptsBranch = rules.prefabSet.ports[port].isTwoWay() && rules.prefabSet.ports[port].group == 0;
    const std::string suggestion =
        acceptsBranch ? "Add a small dead end with " + describeMatchingSocket(rules.roomRules, prefab, socket)
                      : "Only the main path or a loop can connect it, so add short corridors";
    return makeFormattedError(
        getPrefabPath(prefab) / "sockets" / socket,
        "The required {} blocked most attempts. {}, ask for another number of rooms, or make the socket optional.",
        describeSocket(rules.roomRules, prefab, socket), suggestion);
}

/// Diagnoses the most frequent placement rejection, independently of the attempt's failure cause.
std::optional<Diagnostic> diagnoseRejections(const GrowState& state, const Layout& partialLayout) {
    const RejectionStatistics& statistics = state.statistics;
    const RoomRules& rules = state.rules.roomRules;
    const GrowSettings& grow = rules.recipe.grow;
    const std::span counts = statistics.rejections.counts;
    const std::int64_t ruleCount = std::ranges::max(counts.subspan(std::to_underlying(RejectionReason::Bounds)));
    const std::int64_t otherCount = std::max(statistics.rejections[RejectionReason::Overlap] / 4, ruleCount);
    const std::vector<std::int64_t>& portCounts = statistics.requiredPortRejections;
    const auto port = std::ranges::max_element(portCounts) - portCounts.begin();
    if (std::ranges::fold_left(portCounts, std::int64_t{0}, std::plus{}) >
        std::max({otherCount, statistics.branchRuleRejections, statistics.excludedTagRejections}))
        return diagnoseRequiredPort(state.rules, static_cast<int>(port));
    if (statistics.excludedTagRejections > std::max(otherCount, statistics.branchRuleRejections))
        return makeError(rules.recipePath / "stretches", "The tags barred from stretches of the main path blocked most "
                                                         "attempts. Bar fewer, or add rooms without them.");
    if (statistics.branchRuleRejections > otherCount || (grow.maxBranchDepth && grow.mainPathLength.max != unlimited))
        return makeError(
            rules.recipePath / (grow.maxBranchDepth ? "branch_depth" : "branches"),
            "The limits on branches blocked most attempts. Allow more or deeper branches, or a longer main path.");
    return diagnoseDominantRejection(rules, statistics.rejections, partialLayout);
}

Diagnostic diagnoseCause(FailureCause cause, int subject, const GrowState& state, const Layout& partialLayout,
                         int loopCount) {
    const RoomRules& rules = state.rules.roomRules;
    const Recipe& recipe = rules.recipe;
    const auto makeDiagnostic = [&](const PropertyPath& path, const std::string& message, const char* suggestion) {
        const std::optional<Diagnostic> rejection = diagnoseRejections(state, partialLayout);
        return makeFormattedError(rejection ? rejection->path : path, "{} {}", message,
                                  rejection ? rejection->message : suggestion);
    };
    const bool isPrefab = subject >= 0 && cause != FailureCause::RequiredSocket && cause != FailureCause::PathSegment;
    const std::string name = isPrefab ? rules.getPrefab(subject).id : "room";
    // If the goal is hard to enter, attempts also fail with causes that do not mention it.
    if (const std::vector<int> goals = rules.findPrefabsWithTag(recipe.goal);
        recipe.method == Method::Grow && !recipe.goal.empty() && goals.size() == 1 &&
        (cause == FailureCause::PathBlocked || cause == FailureCause::ReservedPrefab ||
         cause == FailureCause::NoOpenPorts))
        if (const std::string oneWayHint = explainOneWayMismatch(rules, goals.front()); !oneWayHint.empty())
            return makeError(rules.recipePath / "goal",
                             "No attempt gave a complete level that reaches the goal. " + oneWayHint);
    switch (cause) {
    case FailureCause::StartOrGoal:
        return makeDiagnostic(rules.recipePath / "start",
                              std::format("The start or goal ({}) could not be placed.", name),
                              "Check its limit, and the tags that stretches bar.");
    case FailureCause::ReservedPrefab:
        return makeDiagnostic(rules.recipePath / "goal", std::format("The main path could not connect to {}.", name),
                              "Add rooms that join its sockets, or give it more of them.");
    case FailureCause::MinimumCount:
        return makeDiagnostic(getPrefabPath(subject) / "limit",
                              std::format("The limit of {} asks for {}, and not all could be placed.", name,
                                          rules.prefabs[subject].limit.min),
                              "Lower its minimum, or add rooms with more sockets.");
    case FailureCause::RequiredSocket:
        return diagnoseRequiredPort(state.rules, subject);
    case FailureCause::Loops:
        return makeFormattedError(
            rules.recipePath / "loops",
            "At most {} of the {} could be closed. Add short corridors and corners of several lengths, "
            "so that ends can meet, or ask for fewer or shorter loops.",
            loopCount, formatCount(recipe.grow.minLoopCount, "loop"));
    case FailureCause::Locks:
        return makeFormattedError(
            rules.recipePath / "locks",
            "The main path has too few doors that cannot be bypassed for {}, with a room for each key "
            "before its lock. Ask for fewer locks, or more rooms.",
            formatCount(std::ssize(recipe.locks), "lock"));
    case FailureCause::Pins:
        return makeError(rules.recipePath / "pins",
                         "The pinned rooms could not be joined into one level with the rooms that are left. Pin the "
                         "rooms between them too, unpin some, or ask for more rooms.");
    case FailureCause::PathLength:
        return makeError(rules.recipePath / "main_path",
                         "No attempt gave the main path a length within its range. Widen the range, or unpin rooms.");
    case FailureCause::Branches:
        return makeError(rules.recipePath / "branches", "No attempt kept to the count and depth of branches. Widen "
                                                        "their ranges, or add rooms with three or more sockets.");
    case FailureCause::PathSegment:
        return makeFormattedError(
            rules.recipePath / "stretches" / subject,
            "The rule on \"{}\" in this stretch of the main path could not be kept. Widen the stretch, "
            "or check the limits of the rooms with that tag.",
            recipe.grow.segmentConstraints[subject].tag);
    case FailureCause::Floors:
        return makeDiagnostic(
            rules.recipePath / "floors",
            std::format("No attempt spanned {}.", formatCount(recipe.placement.floorCount.min, "floor")),
            "Raise the weight of stairs, or ask for fewer floors or more rooms.");
    case FailureCause::Softlock:
        return makeError(PropertyPath{} / collections::rooms,
                         "In every attempt a one-way socket or a socket group cut a room off, or stranded the player. "
                         "Make such sockets optional, or add rooms that lead back.");
    default:
        return makeDiagnostic(rules.recipePath / (recipe.method == Method::Grow ? "rooms" : "side_rooms"),
                              std::format("Only {} of {} could be joined.", partialLayout.rooms.size(),
                                          formatCount(state.getTargetRoomCount(), "room")),
                              "Most attempts ran out of open sockets, or were blocked by placed rooms. Add smaller "
                              "rooms, or rooms with more sockets.");
    }
}

} // namespace

void AttemptFailureLog::recordFailure(const AttemptFailure& failure, const GrowState& state, Seed seed) {
    CauseRecord& record = records_[{failure.cause, failure.subjectIndex}];
    ++record.attemptCount;
    if (std::pair(state.layout.getRoomCount(), state.loopCount) <=
        std::pair(static_cast<int>(record.bestLayout.rooms.size()), record.loopCount))
        return;
    record.bestLayout = {};
    state.writeLayout(record.bestLayout, seed);
    for (int* endpoint : {&record.bestLayout.start, &record.bestLayout.goal})
        *endpoint = std::max(*endpoint, 0);
    record.loopCount = state.loopCount;
    if (failure.room >= 0 && failure.cause == FailureCause::RequiredSocket)
        record.failureBounds = state.layout.getFrontCells({failure.room, failure.subjectIndex}).toBox();
    else if (failure.room >= 0)
        record.failureBounds = state.layout.getBounds(failure.room).toBox();
}

LayoutFailure AttemptFailureLog::diagnoseFailure(const GrowState& state, Layout& layout) const {
    // Attempts that placed more rooms are stronger evidence of the cause.
    const auto getScore = [](const auto& entry) {
        return entry.second.attemptCount * (std::ssize(entry.second.bestLayout.rooms) + 1);
    };
    const auto& [key, record] = *std::ranges::max_element(records_, {}, getScore);
    layout = record.bestLayout;
    return {diagnoseCause(key.first, key.second, state, layout, record.loopCount), record.failureBounds};
}

} // namespace warren
