#pragma once

#include "core/base/weighted_choice.h"
#include "core/generation/prefabs/compiled_prefab_set.h"

namespace warren {

/// The ports by which new rooms can attach to one port kind. A prefab's weight is divided equally among its ports.
struct EntryPortTable {
    /// A prefab and its index range in `entries`.
    struct Candidate {
        int prefab;
        int firstEntry;
        int endEntry;
    };

    /// `ports` must be sorted.
    EntryPortTable(const CompiledPrefabSet& prefabSet, std::vector<int> ports, auto getPrefabWeight)
        : entries(std::move(ports)) {
        for (int index = 0; index < std::ssize(entries); ++index) {
            const int prefab = prefabSet.getPrefabIndex(entries[index]);
            if (candidates.empty() || candidates.back().prefab != prefab)
                candidates.push_back({prefab, index, index});
            ++candidates.back().endEntry;
        }
        std::vector<double> weights;
        for (const auto& [prefab, first, end] : candidates)
            weights.resize(end, getPrefabWeight(prefab) / (end - first));
        sampler = WeightedChoice(weights);
    }

    std::vector<int> entries;
    std::vector<Candidate> candidates;
    /// Samples an index into `entries`.
    WeightedChoice sampler;
};

} // namespace warren
