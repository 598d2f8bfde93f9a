#pragma once

#include "core/base/copy_on_write.h"
#include "core/base/name_matching.h"
#include "core/base/value_types.h"

#include <boost/algorithm/string/case_conv.hpp>

#include <ranges>

namespace warren {

/// Returns the one of `candidateIndices` whose item has `id`, or else the first that matches ignoring case, or -1.
template <class T>
int findIndexIgnoringCase(const CopyOnWriteList<T>& items, std::string_view id, const auto& candidateIndices) {
    int match = -1;
    for (const int index : candidateIndices) {
        if (items[index]->id == id)
            return index;
        if (match < 0 && equalsIgnoringCase(items[index]->id, id))
            match = index;
    }
    return match;
}

template <class T>
const T* findIgnoringCase(const CopyOnWriteList<T>& items, std::string_view id) {
    const int index = findIndexIgnoringCase(items, id, std::views::iota(0, static_cast<int>(items.size())));
    return index < 0 ? nullptr : &*items[index];
}

/// Finds items as findIgnoringCase does, but in logarithmic time, and appends missing items.
template <class T>
class ItemNameIndex {
public:
    explicit ItemNameIndex(CopyOnWriteList<T>& items) : items_(items), firstNewIndex_(items.size()) {
        for (int index = 0; index < std::ssize(items); ++index)
            getCandidates(items[index]->id).push_back(index);
    }

    int find(const std::string& name) { return findIndexIgnoringCase(items_, name, getCandidates(name)); }
    int findOrAdd(const std::string& name) {
        if (find(name) < 0) {
            getCandidates(name).push_back(static_cast<int>(items_.size()));
            items_.emplace_back().edit().id = name;
        }
        return find(name);
    }
    bool isNew(int index) const { return index >= static_cast<int>(firstNewIndex_); }
    std::vector<std::string> getNewNames() const {
        const auto getId = [](const auto& item) { return item->id; };
        return items_ | std::views::drop(firstNewIndex_) | std::views::transform(getId) |
               std::ranges::to<std::vector>();
    }

private:
    std::vector<int>& getCandidates(const std::string& name) {
        return indicesByLowerName_[boost::to_lower_copy(name, std::locale::classic())];
    }

    CopyOnWriteList<T>& items_;
    std::size_t firstNewIndex_;
    NameMap<std::vector<int>> indicesByLowerName_;
};

} // namespace warren
