#pragma once

#include "core/generation/flow_graph/graph_search_state.h"
#include "core/generation/prefabs/chain_router.h"

namespace warren {

/// Places connector rooms, and routes the edges whose two nodes are both placed.
class EdgeRouter final : public ChainBuilder {
public:
    EdgeRouter(GraphSearchState& state, const NodeDomains& nodeDomains);

    /// Whether `port` of a node's room can be the start (`atStart`) or the end of `arc`.
    bool acceptsPort(const Port& port, const Arc& arc, bool atStart) const;
    /// Appends the free door ends at which `arc` can leave (`atStart`) or enter its placed node.
    void appendDoorEnds(const Arc& arc, bool atStart, std::vector<DoorEnd>& ends);
    bool routeEdge(const Arc& arc);

    bool pushRoom(const DoorEnd& from, const PortTraversal& traversal) override;
    void popRoom() override;
    ChainReachabilityTable& getConnectorReachability() { return router_.getReachability(); }

private:
    struct PortPair {
        int cost;
        DoorEnd from;
        PortRef to;
    };

    bool closeChain(const DoorEnd& from, const DoorEnd& to, int length) override;
    bool connectDirectly();

    GraphSearchState& state_;
    const NodeDomains& nodeDomains_;
    ChainRouter router_;
    Arc arc_;
    std::vector<DoorEnd> starts_;
    std::vector<DoorEnd> ends_;
    std::vector<PortPair> portPairs_;
};

} // namespace warren
