#include "core/generation/flow_graph/placement_heuristic.h"

#include <algorithm>
#include <cmath>

namespace warren {
namespace {

constexpr int maxTableNodeCount = 5;
/// In multiples of the median prefab size.
constexpr int densityRadius = 3;
constexpr float outwardBias = 2;

/// With long slides, almost any nearby rooms can connect, so a reachability table would prune little.
bool hasShortSlides(const CompiledPrefabSet& prefabSet) {
    std::size_t totalSlide = 0;
    for (const Port& port : prefabSet.ports)
        totalSlide += port.maxSlide;
    return totalSlide <= 5 * prefabSet.ports.size() / 2;
}

} // namespace

PlacementHeuristic::PlacementHeuristic(GraphSearchState& state, const NodeDomains& nodeDomains, EdgeRouter& edgeRouter)
    : state_(state), prefabSet_(state.prefabSet), edgeRouter_(edgeRouter),
      nodeReachability_(prefabSet_, nodeDomains.computeNodeWeights(), maxTableNodeCount),
      canUseReachability_(std::ranges::all_of(prefabSet_.ports, &Port::isTwoWay) && hasShortSlides(prefabSet_)),
      halfInverseSize_(0.5F / Vec3(prefabSet_.medianSize)) {}

void PlacementHeuristic::prepareContext(Context& context, const PlacementTask& task, int arcIndex,
                                        bool useDensityCost) {
    const PartialLayout& layout = state_.layout;
    context.task = &task;
    context.arcIndex = arcIndex;
    context.repulsors.clear();
    if (useDensityCost) {
        const int sourceNode = task.arcs[arcIndex].from;
        const Int3 radius = prefabSet_.medianSize * Int3{densityRadius, 1, densityRadius};
        layout.findNearbyRooms(layout.getBounds(state_.roomByNode[sourceNode]).getExpanded(radius), nearbyRooms_);
        state_.remainingSteps -= std::ssize(nearbyRooms_) / 2;
        // A room with many pending descendants needs more space than it occupies now.
        for (const int room : nearbyRooms_) {
            const int node = state_.getNode(room);
            const int pendingCount =
                node < 0 || node == sourceNode ? 0 : state_.pendingNodeCounts[node] + state_.openEdgeCounts[node];
            context.repulsors.push_back(
                {getScaledCentre(layout.getBounds(room)), 1 + std::sqrt(static_cast<float>(pendingCount))});
        }
    }
    if (!task.closesCycle)
        return;

    context.remainingNodes = static_cast<int>(task.arcs.size()) - arcIndex - 2;
    int connectorCount = 0;
    for (std::size_t index = arcIndex + 1; index < task.arcs.size(); ++index)
        connectorCount += state_.instance->graph.edges[task.arcs[index].label].connectorCount.max;
    context.hasNoConnectors = connectorCount == 0;
    context.expectedReach =
        0.55F * static_cast<float>(context.remainingNodes) * Vec3(prefabSet_.medianSize) * Vec3(1, 0.3, 1) +
        0.2F * static_cast<float>(connectorCount) * Vec3(edgeRouter_.getConnectorReachability().getMaxHopSize());
    context.targetEnds.clear();
    context.usesReachability =
        canUseReachability_ &&
        (context.hasNoConnectors ? context.remainingNodes <= maxTableNodeCount : context.remainingNodes == 0);
    if (context.usesReachability)
        edgeRouter_.appendDoorEnds(task.arcs.back(), false, context.targetEnds);
}

bool PlacementHeuristic::alignsWithTarget(const Context& context, const OrientedPrefab& orientation,
                                          Int3 position) const {
    const int target = state_.roomByNode[context.task->arcs.back().to];
    const OrientedPrefab& otherOrientation = state_.layout.getOrientation(target);
    for (int exit = orientation.firstPort; exit < orientation.getEndPort(); ++exit)
        for (int entry = otherOrientation.firstPort; entry < otherOrientation.getEndPort(); ++entry)
            if (const Port& exitPort = prefabSet_.ports[exit];
                exitPort.matchesKind(prefabSet_.ports[entry]) &&
                alignPorts(exitPort, position, prefabSet_.ports[entry], state_.layout.getRoom(target).position))
                return true;
    return false;
}

std::optional<bool> PlacementHeuristic::canCloseCycle(const Context& context, int entry, Int3 position) {
    ChainReachabilityTable& table =
        context.hasNoConnectors ? nodeReachability_ : edgeRouter_.getConnectorReachability();
    const Range chainLength = context.hasNoConnectors
                                  ? Range{context.remainingNodes, context.remainingNodes}
                                  : state_.instance->graph.edges[context.task->arcs.back().label].connectorCount;
    const std::uint32_t lengthMask =
        (~0U << std::min(chainLength.min, 31)) & (~0U >> std::max(31 - chainLength.max, 0));
    const OrientedPrefab& orientation = prefabSet_.getOrientation(entry);
    std::optional<bool> canClose = false;
    for (int exit = orientation.firstPort; exit < orientation.getEndPort(); ++exit) {
        const Port& port = prefabSet_.ports[exit];
        if (exit == entry && !port.fitsMultipleDoors())
            continue;
        if (chainLength.max > table.getMaxCoveredLength(port.kind))
            canClose.reset();
        if (chainLength.min > table.getMaxCoveredLength(port.kind))
            continue;
        for (int offset = 0; offset <= port.maxSlide; offset += port.maxSlide / 8 + 1)
            for (const DoorEnd& end : context.targetEnds)
                if (const Int3 gap = state_.layout.getCorner(end) - position - port.getCorner(offset);
                    (table.getLengthMask(port.kind, gap, prefabSet_.ports[end.port].kind ^ 1) & lengthMask) != 0)
                    return true;
    }
    return canClose;
}

void PlacementHeuristic::findClosingTraversals(const Context& context, const DoorEnd& from,
                                               std::vector<const PortTraversal*>& traversals) {
    for (const DoorEnd& targetEnd : context.targetEnds)
        if (const PortHop* hop = nodeReachability_.findHop(
                prefabSet_.ports[from.port].kind, state_.layout.getCorner(targetEnd) - state_.layout.getCorner(from),
                prefabSet_.ports[targetEnd.port].kind ^ 1))
            for (const PortTraversal& traversal : hop->traversals)
                traversals.push_back(&traversal);
    state_.remainingSteps -= std::ssize(context.targetEnds) / 2;
}

float PlacementHeuristic::computeCycleCost(const Context& context, int entry, Int3 position) {
    const OrientedPrefab& orientation = prefabSet_.getOrientation(entry);
    const Aabb3i bounds = orientation.bounds + position;
    const Aabb3i target = state_.layout.getBounds(state_.roomByNode[context.task->arcs.back().to]);
    Int3 gap = glm::max(glm::max(bounds.min - target.max, target.min - bounds.max), 0);
    if (context.hasNoConnectors && context.remainingNodes == 0)
        return gap == Int3{0} && alignsWithTarget(context, orientation, position) ? 0 : infeasibleCost;
    if (context.hasNoConnectors && glm::any(glm::greaterThan(gap, prefabSet_.maxSize * context.remainingNodes)))
        return infeasibleCost;
    if (const auto canClose = context.usesReachability ? canCloseCycle(context, entry, position) : std::nullopt)
        return *canClose ? -10 : infeasibleCost;
    // Adjacent rooms must overlap vertically, not merely touch.
    if (bounds.min.y >= target.max.y || target.min.y >= bounds.max.y)
        ++gap.y;
    const Vec3 excess = glm::max(Vec3(gap) - context.expectedReach, 0.F) * halfInverseSize_;
    return 20 * (excess.x + excess.y + excess.z);
}

float PlacementHeuristic::computeCost(const Context& context, int entry, Int3 position) {
    float cost = context.task->closesCycle ? computeCycleCost(context, entry, position) : 0;
    if (cost >= infeasibleCost)
        return cost;
    const Vec3 centre = getScaledCentre(prefabSet_.getOrientation(entry).bounds + position);

    if (state_.needsOutwardBias())
        cost -= outwardBias * std::sqrt(centre.x * centre.x + centre.z * centre.z);
    for (const auto& [repulsorPosition, strength] : context.repulsors) {
        const Vec3 offset = centre - repulsorPosition;
        cost += strength / (0.5F + offset.x * offset.x + offset.y * offset.y + offset.z * offset.z);
    }
    return cost;
}

} // namespace warren
