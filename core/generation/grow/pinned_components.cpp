#include "core/generation/grow/pinned_components.h"

#include "core/generation/progression/level_graph.h"
#include "core/model/recipe.h"

#include <algorithm>

namespace warren {
namespace {

std::vector<PortRef> findOpenPorts(const GrowState& state) {
    std::vector<PortRef> openPorts;
    for (int room = 0; room < state.layout.getRoomCount(); ++room)
        for (const int port : state.layout.getOrientation(room).getPortIndexes())
            if (const Aabb3i front = state.layout.getFrontCells({room, port, state.prefabSet.ports[port].maxSlide / 2});
                state.prefabSet.ports[port].group == state.getEntryGroup(room) && state.layout.isInRegion(front) &&
                state.layout.findOverlappingRoom(front) < 0)
                openPorts.push_back({room, port});
    return openPorts;
}

/// Finds the rooms that are connected to the most recent room.
BreadthFirstSearch searchFromLastRoom(const PartialLayout& layout) {
    const auto getRooms = [&layout](int door) { return layout.makePlacedDoor(door).rooms; };
    const int roomCount = layout.getRoomCount();
    return {makeUndirectedGraph(roomCount, std::views::iota(0, layout.getDoorCount()), getRooms), roomCount - 1};
}

bool connectNextComponent(GrowState& state, LoopCloser& loopCloser, const BreadthFirstSearch& bfs) {
    std::vector<PortRef> openPorts = findOpenPorts(state);
    std::erase_if(openPorts, [&](PortRef portRef) { return !state.prefabSet.ports[portRef.port].isTwoWay(); });
    const auto isConnected = [&](PortRef portRef) { return bfs.isReached(portRef.room); };
    const std::span<const PortRef> disconnectedPorts = std::ranges::stable_partition(openPorts, isConnected);
    const std::span<const PortRef> connectedPorts(openPorts.data(), openPorts.size() - disconnectedPorts.size());
    const std::size_t pairCount = std::min<std::size_t>(connectedPorts.size() * disconnectedPorts.size(), 2000);
    state.remainingSteps -= std::ssize(openPorts);
    for (int attempt = 0; attempt < 12 && pairCount > 0; ++attempt) {
        // Take the closest pair of a sample. The sample shrinks so that later attempts try other pairs.
        std::pair<PortRef, PortRef> bestPair;
        int minDistance = unlimited;
        for (std::size_t sample = 0; sample <= pairCount / (attempt + 1); ++sample) {
            const PortRef from = connectedPorts[state.random.nextIndex(connectedPorts.size())];
            const PortRef to = disconnectedPorts[state.random.nextIndex(disconnectedPorts.size())];
            const int distance = getManhattanLength(state.layout.getCorner({from.room, from.port}) -
                                                    state.layout.getCorner({to.room, to.port}));
            if (distance < minDistance)
                std::tie(bestPair, minDistance) = std::pair(std::pair(from, to), distance);
        }
        const int maxLength = std::min(state.getRemainingRoomCount(), 6 + attempt + minDistance);
        if (loopCloser.connectPorts(bestPair.first, bestPair.second, {0, maxLength}, 60 + 8 * maxLength))
            return true;
    }
    return false;
}

/// Samples the pinned room where the path attaches. If no rooms remain, that room is itself the endpoint.
int sampleEndpoint(GrowState& state, const std::vector<PortRef>& openPorts, const std::string& tag, int otherEnd) {
    if (state.getRemainingRoomCount() > 1 && !openPorts.empty())
        return openPorts[state.random.nextIndex(openPorts.size())].room;
    const int firstRoom = state.random.nextIndex(state.layout.getRoomCount());
    for (int offset = 0; offset < state.layout.getRoomCount(); ++offset)
        if (const int room = (firstRoom + offset) % state.layout.getRoomCount();
            room != otherEnd && state.rules.roomRules.matchesTag(state.layout.getRoom(room).prefab, tag))
            return room;
    return openPorts.empty() ? firstRoom : openPorts[state.random.nextIndex(openPorts.size())].room;
}

} // namespace

bool connectComponents(GrowState& state, LoopCloser& loopCloser) {
    for (;;) {
        const BreadthFirstSearch bfs = searchFromLastRoom(state.layout);
        if (std::ssize(bfs.visitOrder) == state.layout.getRoomCount())
            return true;
        if (state.remainingSteps <= 0 || !connectNextComponent(state, loopCloser, bfs))
            return false;
    }
}

AttemptResult buildPathThroughPins(GrowState& state, LoopCloser& loopCloser, MainPathBuilder& pathBuilder,
                                   AttemptParameters parameters, int offPathRoomCount) {
    if (!connectComponents(state, loopCloser))
        return makeAttemptFailure(FailureCause::Pins, -1, state.layout.getRoomCount() - 1);

    const Recipe& recipe = state.rules.recipe;
    const std::vector<PortRef> openPorts = findOpenPorts(state);
    const bool needsStart = state.start < 0;
    const bool needsGoal = state.goal < 0;
    if (needsStart)
        state.start = sampleEndpoint(state, openPorts, recipe.start, state.goal);
    if (needsGoal)
        state.goal = sampleEndpoint(state, openPorts, recipe.goal, state.start);
    Layout pinnedLayout;
    state.writeLayout(pinnedLayout, 0);
    const LevelGraph graph(state.rules.roomRules.project, pinnedLayout);
    const int pinnedLength = static_cast<int>(graph.getMainPath().size());

    const auto lacksTag = [&](int room, const std::string& tag) {
        return !state.rules.roomRules.matchesTag(state.layout.getRoom(room).prefab, tag);
    };
    const int minBefore = needsStart && lacksTag(state.start, recipe.start) ? 1 : 0;
    const int minAfter = needsGoal && lacksTag(state.goal, recipe.goal) ? 1 : 0;
    const int minAdded = std::max(minBefore + minAfter, pinnedLength == 1 && state.getTargetRoomCount() > 1 ? 1 : 0);
    const int preferredCount =
        std::min(parameters.pathLength - pinnedLength, state.getRemainingRoomCount() - offPathRoomCount);
    const int addedCount = needsStart || needsGoal ? std::max(minAdded, preferredCount) : 0;
    if (pinnedLength == 0 || addedCount > state.getRemainingRoomCount())
        return makeAttemptFailure(FailureCause::Pins, -1, state.goal);
    const int countBefore = !needsStart  ? 0
                            : !needsGoal ? addedCount
                                         : state.random.nextInt(minBefore, addedCount - minAfter);
    parameters.pathLength = pinnedLength + addedCount;
    return pathBuilder.buildAroundPins(parameters, {countBefore, countBefore + pinnedLength - 1}, state.start,
                                       state.goal);
}

} // namespace warren
