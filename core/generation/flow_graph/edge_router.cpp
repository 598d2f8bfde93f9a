#include "core/generation/flow_graph/edge_router.h"

#include <algorithm>

namespace warren {

EdgeRouter::EdgeRouter(GraphSearchState& state, const NodeDomains& nodeDomains)
    : state_(state), nodeDomains_(nodeDomains),
      router_(state.prefabSet, state.layout,
              {state.prefabSet, nodeDomains.computeConnectorWeights(), getConnectorCountRange(state.rules).max}) {}

bool EdgeRouter::acceptsPort(const Port& port, const Arc& arc, bool atStart) const {
    const FlowGraph::Edge& edge = state_.instance->graph.edges[arc.label];
    return edge.acceptsPort(port, (edge.from == arc.from) == atStart);
}

void EdgeRouter::appendDoorEnds(const Arc& arc, bool atStart, std::vector<DoorEnd>& ends) {
    const PartialLayout& layout = state_.layout;
    const int node = atStart ? arc.from : arc.to;
    const int room = state_.roomByNode[node];
    const bool onlyRequired = nodeDomains_.getRequiredPortCount(layout.getRoom(room).prefab) > 0 &&
                              state_.countOpenRequiredPorts(room) >= state_.openEdgeCounts[node];
    for (int port = layout.getOrientation(room).firstPort; port < layout.getOrientation(room).getEndPort(); ++port) {
        const Port& candidate = state_.prefabSet.ports[port];
        if (!acceptsPort(candidate, arc, atStart) ||
            (onlyRequired && (!candidate.required || layout.hasDoor({room, port}))))
            continue;
        const int offsetStep = candidate.maxSlide / 6 + 1;
        for (int offset = offsetStep > 1 ? state_.random.nextIndex(offsetStep) : 0; offset <= candidate.maxSlide;
             offset += offsetStep)
            if (state_.hasDoorClearance({room, port, offset}))
                ends.push_back({room, port, offset});
    }
}

bool EdgeRouter::pushRoom(const DoorEnd& from, const PortTraversal& traversal) {
    const CompiledPrefabSet& prefabSet = state_.prefabSet;
    const Port& entry = prefabSet.ports[traversal.entry];
    const Int3 position = state_.layout.getCorner(from) - entry.getCorner(traversal.entryOffset);
    const int connectedRequiredCount = (entry.required ? 1 : 0) + (prefabSet.ports[traversal.exit].required ? 1 : 0);
    if (connectedRequiredCount < nodeDomains_.getRequiredPortCount(prefabSet.getPrefabIndex(traversal.entry)) ||
        !state_.canPlace(prefabSet.orientations[entry.orientation], position, from.room))
        return false;
    state_.layout.addDoor(from,
                          {state_.addRoom(entry.orientation, position, -1), traversal.entry, traversal.entryOffset});
    return true;
}

void EdgeRouter::popRoom() {
    state_.truncate(state_.layout.getRoomCount() - 1, state_.layout.getDoorCount() - 1);
}

bool EdgeRouter::closeChain(const DoorEnd& from, const DoorEnd& to, int length) {
    PartialLayout& layout = state_.layout;
    if (!layout.canBeAdjacent(from.room, to.room))
        return false;
    layout.addDoor(from, to);
    state_.completeArc(arc_);
    const auto canFillRequiredPorts = [this](int node) {
        return state_.countOpenRequiredPorts(state_.roomByNode[node]) <= state_.openEdgeCounts[node];
    };
    if (canFillRequiredPorts(arc_.from) && canFillRequiredPorts(arc_.to) &&
        state_.hasSpaceForOpenEdges(layout.getRoomCount() - std::max(length, 1)))
        return true;
    state_.reopenArc(arc_);
    state_.truncate(layout.getRoomCount(), layout.getDoorCount() - 1);
    return false;
}

bool EdgeRouter::connectDirectly() {
    const PartialLayout& layout = state_.layout;
    const int firstRoom = state_.roomByNode[arc_.from];
    const int secondRoom = state_.roomByNode[arc_.to];
    const OrientedPrefab& first = layout.getOrientation(firstRoom);
    const OrientedPrefab& second = layout.getOrientation(secondRoom);
    const std::vector<Port>& ports = state_.prefabSet.ports;
    DoorEnd ends[2];
    for (int exit = first.firstPort; exit < first.getEndPort(); ++exit)
        for (int entry = second.firstPort; entry < second.getEndPort(); ++entry)
            if (ports[exit].matchesKind(ports[entry]) && acceptsPort(ports[exit], arc_, true) &&
                acceptsPort(ports[entry], arc_, false) &&
                layout.findDoorEnds({firstRoom, exit}, {secondRoom, entry}, state_.random.nextBits(), ends) &&
                closeChain(ends[0], ends[1], 0))
                return true;
    return false;
}

bool EdgeRouter::routeEdge(const Arc& arc) {
    arc_ = arc;
    const Range length = state_.instance->graph.edges[arc.label].connectorCount;
    if (length.min == 0 && connectDirectly())
        return true;
    if (length.max == 0)
        return false;

    starts_.clear();
    ends_.clear();
    appendDoorEnds(arc, true, starts_);
    appendDoorEnds(arc, false, ends_);
    ends_.erase(std::ranges::unique(ends_, {}, &DoorEnd::port).begin(), ends_.end());
    portPairs_.clear();
    const Int3 hopSize = glm::max(getConnectorReachability().getMaxHopSize(), 1);
    for (const DoorEnd& from : starts_) {
        for (const DoorEnd& to : ends_) {
            const int chainLength = router_.findMinChainLength(from, {to.room, to.port}, length);
            const int distance =
                getManhattanLength((state_.layout.getCorner(to) - state_.layout.getCorner(from)) / hopSize);
            const int roomCost = chainLength >= 0 ? chainLength : 100 + distance;
            const int kind = state_.prefabSet.ports[from.port].kind;
            if (chainLength >= 0 ||
                (length.max > getConnectorReachability().getMaxCoveredLength(kind) && distance <= 2 * length.max))
                portPairs_.push_back({4 * roomCost + state_.random.nextIndex(6), from, {to.room, to.port}});
        }
    }
    std::ranges::stable_sort(portPairs_, {}, &PortPair::cost);
    portPairs_.resize(std::min<std::size_t>(portPairs_.size(), 4));
    const bool routed = std::ranges::any_of(portPairs_, [&](const PortPair& pair) {
        return router_.findRoute(*this, state_.random, pair.from, pair.to, length, 8 * (length.max + 1));
    });
    state_.remainingSteps -= router_.getAndResetStepCount();
    return routed;
}

} // namespace warren
