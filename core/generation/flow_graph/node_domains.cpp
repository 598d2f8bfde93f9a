#include "core/generation/flow_graph/node_domains.h"

#include "core/model/recipe.h"
#include "core/model/room.h"

#include <algorithm>

namespace warren {

PrefabDomain::PrefabDomain(const RoomRules& rules, std::vector<int> candidates)
    : prefabs(std::move(candidates)), prefabSet_(rules.prefabSet), tables_(prefabSet_.getKindCount()) {
    for (const int prefab : prefabs)
        weights.push_back(rules.prefabs[prefab].weight);
    if (std::ranges::all_of(weights, [](double weight) { return weight == 0; }))
        weights.assign(prefabs.size(), 1);
}

int PrefabDomain::sampleEntryPort(int kind, std::uint64_t randomBits) {
    std::optional<EntryPortTable>& table = tables_[kind];
    if (!table) {
        std::vector<int> entries;
        for (const int prefab : prefabs)
            for (int port = prefabSet_.prefabs[prefab].firstPort; port < prefabSet_.prefabs[prefab].endPort; ++port)
                if (const Port& entry = prefabSet_.ports[port];
                    entry.kind == (kind ^ 1) && entry.group == 0 && getWeight(prefab) > 0)
                    entries.push_back(port);
        table.emplace(prefabSet_, std::move(entries), [this](int prefab) { return getWeight(prefab); });
    }
    return table->sampler.empty() ? -1 : table->entries[table->sampler.sampleIndex(randomBits)];
}

int PrefabDomain::sampleEntryPortUniformly(int kind, std::uint64_t randomBits) {
    return sampleEntryPort(kind, randomBits) < 0
               ? -1
               : tables_[kind]->entries[(randomBits >> 32) * tables_[kind]->entries.size() >> 32];
}

double PrefabDomain::getWeight(int prefab) const {
    const auto it = std::ranges::lower_bound(prefabs, prefab);
    return it != prefabs.end() && *it == prefab ? weights[it - prefabs.begin()] : 0;
}

NodeDomains::NodeDomains(const RoomRules& rules) : rules_(rules), prefabInfos_(rules.prefabs.size()) {
    for (int prefab = 0; prefab < std::ssize(prefabInfos_); ++prefab) {
        PrefabInfo& info = prefabInfos_[prefab];
        info.maxDoorCount = rules.prefabSet.countMaxDoors(prefab, [](const Port& port) { return port.group == 0; });
        // No edge can connect to a required socket outside group 0.
        for (const Socket& socket : rules.getPrefab(prefab).sockets)
            info.requiredPortCount += !socket.required ? 0 : socket.group == 0 ? 1 : 100'000;
    }
}

std::vector<int> NodeDomains::findTaggedPrefabs(const GraphNode& node) const {
    std::vector<int> prefabs = rules_.findPrefabsWithTag("");
    std::erase_if(prefabs, [&](int prefab) { return isConnector(prefab) || !rules_.hasAllTags(prefab, node.tags); });
    return prefabs;
}

std::vector<double> NodeDomains::computeConnectorWeights() const {
    std::vector<int> prefabs = rules_.findPrefabsWithTag("");
    std::erase_if(prefabs, [this](int prefab) { return !isConnector(prefab) || getRequiredPortCount(prefab) > 2; });
    const PrefabDomain connectors(rules_, prefabs);
    std::vector<double> weights(prefabInfos_.size());
    for (const auto& [prefab, weight] : std::views::zip(prefabs, connectors.weights))
        weights[prefab] = rules_.prefabs[prefab].limit.min > 0 ? std::ranges::max(connectors.weights) : weight;
    return weights;
}

std::vector<double> NodeDomains::computeNodeWeights() const {
    std::vector<double> weights(prefabInfos_.size());
    for (const int prefab : findTaggedPrefabs({}))
        weights[prefab] = 1;
    return weights;
}

PrefabDomain& NodeDomains::internDomain(std::vector<int> prefabs) {
    return domains_.try_emplace(prefabs, rules_, prefabs).first->second;
}

PrefabDomain& NodeDomains::getDomain(const FlowGraph::Node& node, int degree) {
    const GraphNode& recipeNode = getRecipeNode(rules_, node);
    PrefabDomain*& domain = domainCache_[{recipeNode.tags, degree}];
    if (!domain) {
        std::vector<int> prefabs = findTaggedPrefabs(recipeNode);
        std::erase_if(prefabs, [&](int prefab) {
            return getMaxDoorCount(prefab) < degree || getRequiredPortCount(prefab) > degree;
        });
        domain = &internDomain(std::move(prefabs));
    }
    return *domain;
}

} // namespace warren
