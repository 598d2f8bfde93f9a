#pragma once

#include "core/generation/flow_graph/placement_heuristic.h"

namespace warren {

/// Runs one placement task: samples positions for each node, tries the cheapest, and backtracks within the task.
class TaskPlacer {
public:
    TaskPlacer(GraphSearchState& state, const NodeDomains& nodeDomains)
        : state_(state), nodeDomains_(nodeDomains), edgeRouter_(state, nodeDomains),
          heuristic_(state, nodeDomains, edgeRouter_) {}

    /// Each node takes the best of `sampleCount` samples; with 1, only prefab weights decide. A failure leaves the
    /// search state unchanged.
    bool placeTask(int task, int sampleCount);

private:
    /// A candidate placement of the next node: the source door end, the connector traversals and the entry port.
    struct Candidate {
        float cost;
        DoorEnd from;
        int firstTraversal;
        int traversalCount;
        int entryPort;
        int entryOffset;
    };
    /// Working memory for one arc.
    struct SearchFrame {
        PlacementHeuristic::Context context;
        std::vector<DoorEnd> ends;
        std::vector<Candidate> candidates;
        std::vector<const PortTraversal*> traversals;
    };

    bool placeRoot();
    bool placeArc(int arcIndex);
    void sampleCandidate(SearchFrame& frame, const Arc& arc);
    void listClosingCandidates(SearchFrame& frame, const Arc& arc);
    bool applyCandidate(const SearchFrame& frame, const Candidate& candidate, const Arc& arc);
    bool canPlaceNode(int node, const OrientedPrefab& orientation, Int3 position, int neighbourRoom);

    GraphSearchState& state_;
    const NodeDomains& nodeDomains_;
    EdgeRouter edgeRouter_;
    PlacementHeuristic heuristic_;
    const PlacementTask* task_ = nullptr;
    int sampleCount_ = 1;
    std::int64_t minRemainingSteps_ = 0;
    std::vector<SearchFrame> frames_;
};

} // namespace warren
