#pragma once

#include "core/base/property_path.h"
#include "core/base/value_types.h"
#include "core/model/layout.h"

#include <optional>
#include <span>

namespace warren {

/// A set of keys is a 64-bit mask. A `key` of -1 gives the empty set.
inline std::uint64_t getKeyMask(int key) {
    return key < 0 ? 0 : std::uint64_t{1} << key;
}

/// Returns the index of `name` in `keyNames`, appending it if absent; -1 if `name` is empty. If the index does not fit
/// in a key mask, throws JobError at `path`, starting with `messagePrefix`.
int internKeyName(std::vector<std::string>& keyNames, const std::string& name, const PropertyPath& path,
                  std::string_view messagePrefix);

/// A lock on the main path, and the path indexes of the rooms between the previous lock and it.
struct LockZone {
    int lock;
    Range pathIndexes;
};

/// Returns a zone for each locked door of `pathDoors`, in order.
std::vector<LockZone> findLockZones(const Layout& layout, std::span<const int> pathDoors);

enum class TieBreak { First, Last };

/// Returns the index below `candidateCount` with the highest score, or -1 if none has a score. `getScore` is called
/// once for each index, in order, and returns nothing for a location that cannot contain the key.
int chooseKeyLocation(std::size_t candidateCount, TieBreak tieBreak, auto getScore) {
    int best = -1;
    std::optional<int> bestScore;
    for (int candidate = 0; std::cmp_less(candidate, candidateCount); ++candidate) {
        const std::optional<int> score = getScore(candidate);
        if (score && (tieBreak == TieBreak::First ? score > bestScore : score >= bestScore))
            std::tie(best, bestScore) = std::pair(candidate, score);
    }
    return best;
}

} // namespace warren
