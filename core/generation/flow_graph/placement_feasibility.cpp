#include "core/base/limits.h"
#include "core/base/strings.h"
#include "core/generation/flow_graph/graph_feasibility.h"
#include "core/generation/prefabs/room_feasibility.h"
#include "core/graph/graph_algorithms.h"
#include "core/model/recipe.h"
#include "core/model/room.h"

#include <algorithm>
#include <set>

namespace warren {
namespace {

/// Whether all rooms lie in one plane, in top or side view, so that no two paths can cross.
bool isConfinedToPlane(const CompiledPrefabSet& prefabSet) {
    const auto coversDoorHeight = [&prefabSet](const OrientedPrefab& orientation) {
        const auto containsDoor = [&](const Aabb3i& box) {
            return Range{box.min.y, box.max.y - 1}.contains(prefabSet.ports[orientation.firstPort].position.y);
        };
        return orientation.portCount == 0 || std::ranges::all_of(prefabSet.getBoxes(orientation), containsDoor);
    };
    return (prefabSet.isFlat() && std::ranges::all_of(prefabSet.orientations, coversDoorHeight)) ||
           (prefabSet.maxSize.z == 1 && !prefabSet.hasPortsAlong(2));
}

class PlacementFeasibilityChecker {
public:
    PlacementFeasibilityChecker(const RoomRules& rules, NodeDomains& nodeDomains, const FlowGraph& graph)
        : rules_(rules), prefabSet_(rules.prefabSet), nodeDomains_(nodeDomains), graph_(graph),
          neighbours_(graph.buildAdjacency()) {}

    void checkAll() {
        checkTotalRoomCount();
        for (int node = 0; node < std::ssize(graph_.nodes); ++node)
            domains_.push_back(&checkNodeDomain(node));
        checkLimits();
        std::set<std::tuple<const PrefabDomain*, const PrefabDomain*, int, bool>> checked;
        for (const FlowGraph::Edge& edge : graph_.edges)
            if (checked.emplace(domains_[edge.from], domains_[edge.to], edge.connectorCount.max, edge.oneWay).second)
                checkEdge(edge);
        checkPlanarity();
    }

private:
    const GraphNode& getRecipeNode(int node) const { return warren::getRecipeNode(rules_, graph_.nodes[node]); }
    PropertyPath getNodePath(int node) const { return rules_.recipePath / "nodes" / graph_.nodes[node].sourceIndex; }
    std::string getNodeLabel(int node) const { return describeNode(rules_, graph_, node); }
    std::string describeCandidates(int node) const {
        return getRecipeNode(node).tags.empty() ? "room" : "room tagged " + formatList(getRecipeNode(node).tags);
    }

    void checkTotalRoomCount() const {
        const Recipe& recipe = rules_.recipe;
        std::int64_t minTotal = std::ssize(graph_.nodes) + recipe.flowGraph.sideRoomCount;
        std::int64_t maxTotal = minTotal;
        for (const FlowGraph::Edge& edge : graph_.edges) {
            minTotal += edge.connectorCount.min;
            maxTotal += edge.connectorCount.max;
        }
        if (maxTotal > limits::levelRooms)
            throwConstraintError(rules_.recipePath / "nodes", "This graph could make {} rooms, and the limit is {}.",
                                 maxTotal, limits::levelRooms);
        if (getConnectorCountRange(rules_).max > 0 && !rules_.prefabs.empty() &&
            rules_.findPrefabsWithTag(recipe.flowGraph.connectors->tag).empty())
            throwConstraintError(rules_.recipePath / "connectors", "The edges need connector rooms, but {}",
                                 explainMissingTag(rules_, recipe.flowGraph.connectors->tag));
        checkRoomCount(rules_, {static_cast<int>(minTotal), static_cast<int>(maxTotal)}, rules_.recipePath / "nodes");
    }

    const PrefabDomain& checkNodeDomain(int node) {
        const int degree = static_cast<int>(neighbours_.getOutArcs(node).size());
        const PrefabDomain& domain = nodeDomains_.getDomain(graph_.nodes[node], degree);
        if (!domain.prefabs.empty())
            return domain;
        for (const std::string& tag : getRecipeNode(node).tags)
            if (rules_.findPrefabsWithTag(tag).empty())
                throwConstraintError(getNodePath(node) / "tags", "There is no room for {}: {}", getNodeLabel(node),
                                     explainMissingTag(rules_, tag));
        const std::vector<int> taggedPrefabs = nodeDomains_.findTaggedPrefabs(getRecipeNode(node));
        if (taggedPrefabs.empty())
            throwConstraintError(
                getNodePath(node) / "tags",
                "There is no room for {}: it needs a {}{} that is not a connector. Tag a room, or remove "
                "tags from the node.",
                getNodeLabel(node), describeCandidates(node),
                getRecipeNode(node).tags.size() > 1 ? ", all at once," : "");
        const auto getDoorCount = [this](int prefab) { return nodeDomains_.getMaxDoorCount(prefab); };
        const int maxDoorPrefab = std::ranges::max(taggedPrefabs, {}, getDoorCount);
        if (getDoorCount(maxDoorPrefab) < degree)
            throwConstraintError(getNodePath(node),
                                 "There are too many doors at {}: it has {}, but no {} can have more than {} ({}). Add "
                                 "a room with more sockets, or split the node.",
                                 getNodeLabel(node), formatCount(degree, "edge"), describeCandidates(node),
                                 formatCount(getDoorCount(maxDoorPrefab), "door"), rules_.getPrefab(maxDoorPrefab).id);
        throwConstraintError(getNodePath(node),
                             "There is no room for {}: it has {}, and every {} with enough sockets has more that are "
                             "required. Make some optional.",
                             getNodeLabel(node), formatCount(degree, "edge"), describeCandidates(node));
    }

    /// The nodes that only a given set of prefabs can fill must not outnumber the sum of those prefabs' limits.
    void checkLimits() const {
        std::map<const PrefabDomain*, int> nodeCounts;
        for (const PrefabDomain* domain : domains_)
            ++nodeCounts[domain];
        std::set<const PrefabDomain*> visited;
        for (int node = 0; node < std::ssize(domains_); ++node) {
            const std::vector<int>& prefabs = domains_[node]->prefabs;
            if (!visited.insert(domains_[node]).second)
                continue;
            std::int64_t allowedCount = 0;
            std::vector<std::string> names;
            for (const int prefab : prefabs) {
                allowedCount += rules_.prefabs[prefab].limit.max;
                names.push_back(rules_.getPrefab(prefab).id);
            }
            int requiredCount = 0;
            for (const auto& [otherDomain, count] : nodeCounts)
                requiredCount += std::ranges::includes(prefabs, otherDomain->prefabs) ? count : 0;
            if (requiredCount > allowedCount)
                throwConstraintError(getNodePath(node),
                                     "{} nodes, {} among them, can only be filled by {}, whose limits allow {}. Raise "
                                     "a limit, or add a room.",
                                     requiredCount, getNodeLabel(node), formatList(names, "or"), allowedCount);
        }
        for (int prefab = 0; prefab < std::ssize(rules_.prefabs); ++prefab) {
            const int minCount = rules_.prefabs[prefab].limit.min;
            int nodeCount = 0;
            for (const auto& [domain, count] : nodeCounts)
                nodeCount += minCount > 0 && std::ranges::binary_search(domain->prefabs, prefab) ? count : 0;
            if (!nodeDomains_.isConnector(prefab) && minCount > nodeCount + rules_.recipe.flowGraph.sideRoomCount)
                throwConstraintError(getPrefabPath(prefab) / "limit",
                                     "The limit of {} asks for at least {}, but it can fill only {} of this graph. "
                                     "Lower the minimum, or draw a node for it.",
                                     rules_.getPrefab(prefab).id, minCount, formatCount(nodeCount, "node"));
        }
    }

    /// Returns the ports by which `edge` can leave its first node (`isExit`) or enter its second.
    std::vector<int> findUsablePorts(const FlowGraph::Edge& edge, bool isExit) const {
        std::vector<int> ports;
        for (const int prefab : domains_[isExit ? edge.from : edge.to]->prefabs)
            for (int port = prefabSet_.prefabs[prefab].firstPort; port < prefabSet_.prefabs[prefab].endPort; ++port)
                if (edge.acceptsPort(prefabSet_.ports[port], isExit))
                    ports.push_back(port);
        return ports;
    }

    void checkEdge(const FlowGraph::Edge& edge) const {
        const PropertyPath path =
            edge.sourceIndex < 0 ? getNodePath(edge.from) : rules_.recipePath / "edges" / edge.sourceIndex;
        const std::vector<int> exits = findUsablePorts(edge, true);
        const std::vector<int> entries = findUsablePorts(edge, false);
        if (const int node = exits.empty() ? edge.from : edge.to; exits.empty() || entries.empty())
            throwConstraintError(path,
                                 "No {} has a socket that lets a player through as this edge does, for {}. Change a "
                                 "socket's direction, or the edge's direction.",
                                 describeCandidates(node), getNodeLabel(node));

        std::map<int, int> portByKind;
        for (const int port : exits)
            portByKind.try_emplace(prefabSet_.ports[port].kind, port);
        int unmatchedPort = exits.front();
        const auto isMatched = [&](int port) { return portByKind.contains(prefabSet_.ports[port].kind ^ 1); };
        const auto describeMissingSocket = [&] {
            const int prefab = prefabSet_.getPrefabIndex(unmatchedPort);
            return describeMatchingSocket(rules_, prefab, prefabSet_.ports[unmatchedPort].socket);
        };
        for (int chainLength = 0; chainLength <= edge.connectorCount.max && !portByKind.empty(); ++chainLength) {
            if (chainLength >= edge.connectorCount.min && std::ranges::any_of(entries, isMatched))
                return;
            unmatchedPort = std::ranges::min(portByKind | std::views::values);
            portByKind = advanceByConnector(portByKind);
            if (portByKind.empty() && chainLength < edge.connectorCount.min)
                throwConstraintError(path, "No connector can follow {}: none has two sockets, of which one is {}.",
                                     getNodeLabel(edge.from), describeMissingSocket());
        }
        throwConstraintError(path, "No {} has {}, so {} cannot be joined to {}. Add such a socket.",
                             describeCandidates(edge.to), describeMissingSocket(), getNodeLabel(edge.to),
                             getNodeLabel(edge.from));
    }

    std::map<int, int> advanceByConnector(const std::map<int, int>& portByKind) const {
        std::map<int, int> nextPorts;
        for (const auto& [kind, unused] : portByKind)
            for (const int entry : prefabSet_.portsByKind[kind ^ 1])
                for (const int exit : prefabSet_.getOrientation(entry).getPortIndexes())
                    if (exit != entry && nodeDomains_.isConnector(prefabSet_.getPrefabIndex(entry)))
                        nextPorts.try_emplace(prefabSet_.ports[exit].kind, exit);
        return nextPorts;
    }

    void checkPlanarity() const {
        if (!isConfinedToPlane(prefabSet_) && rules_.maxLevelSize.y > 1)
            return;
        const auto edges =
            std::ranges::to<EdgeList>(graph_.edges | std::views::transform(&FlowGraph::Edge::getEndpoints));
        const std::vector<int> nonPlanarNodes = findNonPlanarVertices(static_cast<int>(graph_.nodes.size()), edges);
        std::vector<std::string> names;
        for (const int node : nonPlanarNodes)
            names.push_back(std::format("\"{}\"", getRecipeNode(node).id));
        if (!nonPlanarNodes.empty())
            throwConstraintError(getNodePath(nonPlanarNodes.front()),
                                 "The graph cannot lie flat (it is not planar): the edges between nodes {} would have "
                                 "to cross, and {}. Remove one of those edges, or {}.",
                                 formatList(names),
                                 rules_.maxLevelSize.y > 1 ? "no room leads to another floor"
                                                           : "the level may have only one floor",
                                 rules_.maxLevelSize.y > 1 ? "add stairs" : "allow more floors");
    }

    const RoomRules& rules_;
    const CompiledPrefabSet& prefabSet_;
    NodeDomains& nodeDomains_;
    const FlowGraph& graph_;
    AdjacencyList neighbours_;
    std::vector<const PrefabDomain*> domains_;
};

} // namespace

void checkPlacementFeasibility(const RoomRules& rules, NodeDomains& nodeDomains, const FlowGraph& graph) {
    PlacementFeasibilityChecker(rules, nodeDomains, graph).checkAll();
}

} // namespace warren
