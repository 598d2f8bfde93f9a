#pragma once

#include "core/base/diagnostic.h"
#include "core/generation/prefabs/partial_layout.h"

#include <format>

namespace warren {

// Diagnostics for any recipe that places prefabs. The checks throw JobError with the constraint and a fix.

template <class... Args>
Diagnostic makeFormattedError(const PropertyPath& path, std::format_string<Args...> format, Args&&... args) {
    return makeError(path, std::format(format, std::forward<Args>(args)...));
}

[[noreturn]] inline void throwConstraintError(const PropertyPath& path, const std::string& message) {
    throw JobError(makeError(path, message));
}

template <class... Args>
    requires(sizeof...(Args) > 0)
[[noreturn]] void throwConstraintError(const PropertyPath& path, std::format_string<Args...> format, Args&&... args) {
    throw JobError(makeFormattedError(path, format, std::forward<Args>(args)...));
}

/// Checks that the prefab limits and the level bounds allow `roomCount.min` to `roomCount.max` rooms.
void checkRoomCount(const RoomRules& rules, Range roomCount, const PropertyPath& countPath);

/// Returns the recipe's pinned rooms, after checking them against the limits, bounds and adjacency constraints.
Layout restorePins(const RoomRules& rules);

/// Returns a diagnostic for the most frequent reason, if its count exceeds a quarter of the overlap count.
std::optional<Diagnostic> diagnoseDominantRejection(const RoomRules& rules, const RejectionCounts& rejections,
                                                    const Layout& partialLayout);

/// Completes a sentence such as "The start needs a room, but ...", for a tag that no usable prefab has.
std::string explainMissingTag(const RoomRules& rules, const std::string& tag);

/// Example: `socket 2 of hall (a 2×1 "gate" on its underside)`.
std::string describeSocket(const RoomRules& rules, int prefab, int socket);

/// Describes the socket that would connect to `socket`. Example: `a 2×1 "gate" socket on its underside`.
std::string describeMatchingSocket(const RoomRules& rules, int prefab, int socket);

/// Returns an explanation and a fix if most prefabs that match `prefab`'s sockets are entry-only; else empty.
std::string explainOneWayMismatch(const RoomRules& rules, int prefab);

} // namespace warren
