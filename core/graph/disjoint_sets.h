#pragma once

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

namespace warren {

/// Union-find with set sizes. Unlike in boost::disjoint_sets, a set's root is its smallest element: levels depend on
/// it.
class DisjointSets {
public:
    explicit DisjointSets(std::vector<int> sizes) : sizes_(std::move(sizes)), parents_(sizes_.size()) {
        std::iota(parents_.begin(), parents_.end(), 0);
    }

    int findRoot(int element) {
        while (parents_[element] != element)
            element = parents_[element] = parents_[parents_[element]];
        return element;
    }
    int getSetSize(int element) { return sizes_[findRoot(element)]; }
    /// Returns false if both were already in the same set.
    bool unite(int lhs, int rhs) {
        const auto [root, child] = std::minmax({findRoot(lhs), findRoot(rhs)});
        if (root == child)
            return false;
        parents_[child] = root;
        sizes_[root] += sizes_[child];
        return true;
    }

private:
    std::vector<int> sizes_;
    std::vector<int> parents_;
};

} // namespace warren
