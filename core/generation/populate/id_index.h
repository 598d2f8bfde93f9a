#pragma once

#include "core/base/copy_on_write.h"

#include <map>
#include <string_view>

namespace warren {

/// Map from id to index, for repeated findIndexById lookups. The list must outlive it.
class IdIndex {
public:
    template <class T>
    explicit IdIndex(const CopyOnWriteList<T>& items) {
        for (int index = 0; index < static_cast<int>(items.size()); ++index)
            indexes_.emplace(items[index]->id, index);
    }

    int operator()(std::string_view id) const {
        const auto entry = indexes_.find(id);
        return entry == indexes_.end() ? -1 : entry->second;
    }

private:
    std::map<std::string_view, int> indexes_;
};

} // namespace warren
