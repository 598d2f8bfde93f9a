#include "core/generation/progression/locks_and_keys.h"

#include "core/base/diagnostic.h"

#include <algorithm>
#include <format>

namespace warren {

int internKeyName(std::vector<std::string>& keyNames, const std::string& name, const PropertyPath& path,
                  std::string_view messagePrefix) {
    constexpr int maxKeyCount = 64;
    if (name.empty())
        return -1;
    const auto index = std::ranges::find(keyNames, name) - keyNames.begin();
    if (index >= maxKeyCount)
        throw JobError(makeError(path, std::format("{}it has more than {} keys.", messagePrefix, maxKeyCount)));
    if (index == std::ssize(keyNames))
        keyNames.push_back(name);
    return static_cast<int>(index);
}

std::vector<LockZone> findLockZones(const Layout& layout, std::span<const int> pathDoors) {
    std::vector<LockZone> zones;
    for (int pathIndex = 0; pathIndex < std::ssize(pathDoors); ++pathIndex)
        if (const int lock = layout.doors[pathDoors[pathIndex]].lock; lock >= 0)
            zones.push_back({lock, {zones.empty() ? 0 : zones.back().pathIndexes.max + 1, pathIndex}});
    return zones;
}

} // namespace warren
