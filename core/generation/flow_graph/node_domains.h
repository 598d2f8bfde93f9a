#pragma once

#include "core/generation/flow_graph/flow_graph.h"
#include "core/generation/prefabs/entry_port_table.h"

#include <map>

namespace warren {

/// The candidate prefabs of a graph node, with their weights.
class PrefabDomain {
public:
    PrefabDomain(const RoomRules& rules, std::vector<int> candidates);

    std::vector<int> prefabs;
    /// Uniform if every candidate has a weight of 0.
    std::vector<double> weights;

    /// Samples, by weight, a candidate's port that connects to a port of `kind`; -1 if there is none.
    int sampleEntryPort(int kind, std::uint64_t randomBits);
    int sampleEntryPortUniformly(int kind, std::uint64_t randomBits);
    /// Returns 0 if `prefab` is not a candidate.
    double getWeight(int prefab) const;

private:
    const CompiledPrefabSet& prefabSet_;
    /// By port kind; built on first use.
    std::vector<std::optional<EntryPortTable>> tables_;
};

/// Computes and caches the candidate prefabs of each flow graph node.
class NodeDomains {
public:
    explicit NodeDomains(const RoomRules& rules);

    bool isConnector(int prefab) const { return rules_.prefabs[prefab].isConnector; }
    /// Counts only socket group 0, which contains all of a node's doors.
    int getMaxDoorCount(int prefab) const { return prefabInfos_[prefab].maxDoorCount; }
    int getRequiredPortCount(int prefab) const { return prefabInfos_[prefab].requiredPortCount; }
    /// Returns the usable non-connector prefabs that have all of the node's tags.
    std::vector<int> findTaggedPrefabs(const GraphNode& node) const;
    /// Return, by prefab, its weight as a connector or as the room of any node.
    std::vector<double> computeConnectorWeights() const;
    std::vector<double> computeNodeWeights() const;

    /// The references stay valid for the lifetime of this object.
    PrefabDomain& getDomain(const FlowGraph::Node& node, int degree);
    PrefabDomain& getSingletonDomain(int prefab) { return internDomain({prefab}); }

private:
    struct PrefabInfo {
        int maxDoorCount = 0;
        int requiredPortCount = 0;
    };

    PrefabDomain& internDomain(std::vector<int> prefabs);

    const RoomRules& rules_;
    std::vector<PrefabInfo> prefabInfos_;
    std::map<std::vector<int>, PrefabDomain> domains_;
    std::map<std::pair<std::vector<std::string>, int>, PrefabDomain*> domainCache_;
};

} // namespace warren
