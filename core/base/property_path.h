#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace warren {

/// Path to a project value by JSON keys and indexes: PropertyPath{} / "rooms" / 3 / "sockets" / 1. Used for diagnostic
/// locations and editor selections.
struct PropertyPath {
    std::vector<std::string> segments;

    PropertyPath operator/(std::string_view key) const;
    PropertyPath operator/(std::size_t index) const;

    /// Returns the first `count` segments.
    PropertyPath getPrefix(std::size_t count) const;
    PropertyPath getParent() const { return getPrefix(segments.empty() ? 0 : segments.size() - 1); }
    bool startsWith(const PropertyPath& prefix) const;
    /// Returns segment `depth` as an index, or -1 if it is a key or the path is shorter.
    int getIndex(std::size_t depth) const;
    /// For example "rooms[3].sockets[1]".
    std::string toString() const;

    auto operator<=>(const PropertyPath&) const = default;
};

} // namespace warren
