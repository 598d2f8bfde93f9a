#pragma once

#include "core/base/property_path.h"
#include "core/model/generation_request.h"
#include "core/model/project.h"

#include <map>

namespace warren {

using Selection = std::vector<PropertyPath>;

/// Maps paths and ids from one project version to the next, across renames, deletions and moves.
class PathRemapper {
public:
    PathRemapper(const Project& before, const Project& after) : before_(before), after_(after) {}

    /// Matches an item of `collection` (such as "rooms") by id or, if the id no longer exists, by index.
    int remapIndex(const std::string& collection, int index);
    /// Omits deleted items.
    Selection remapSelection(const Selection& paths);
    /// The id of a deleted item becomes empty.
    GenerationRequest remapRequest(GenerationRequest request) const;

private:
    std::string remapId(const char* collection, const std::string& oldId) const;

    const Project& before_;
    const Project& after_;
    /// For each collection queried so far, the index of each id in `after_`.
    std::map<std::string, std::map<std::string, int>> indexById_;
};

/// Empty if `collection` has no item at `index`.
std::string getItemId(const Project& project, const std::string& collection, int index);
/// 0 if `listPath` does not resolve to a list.
std::size_t getListLength(const Project& project, const PropertyPath& listPath);

} // namespace warren
