#pragma once

#include "core/base/diagnostic.h"
#include "core/model/project.h"
#include "core/model/theme.h"
#include "core/scene/scene_builder.h"
#include "core/tilemap/assets.h"

#include <stop_token>

namespace warren {

/// Runs `validateProject`, then detects unconnectable sockets, unreachable or untraversable rooms, and spawn points in
/// walls or in mid-air. Linked files are checked where they are loaded. A room takes milliseconds, so results are
/// cached per room. Not thread-safe.
class ProjectChecker {
public:
    /// Returns partial results once a stop is requested.
    Diagnostics checkProject(const Project& project, const Assets& assets, const std::stop_token& stopToken = {});

private:
    /// Inputs of a room's check other than the room.
    struct Dependencies {
        Real3 cellSize{0};
        CopyOnWrite<PlayerCapsule> player;
        CopyOnWriteList<Piece> pieces;
        std::optional<CopyOnWrite<Theme>> wallPieceTheme;
        Assets assets;
        bool operator==(const Dependencies&) const = default;
    };
    struct CacheEntry {
        /// Prevents reuse of the address that is the cache key.
        std::optional<CopyOnWrite<Room>> room;
        /// The index used in the paths of `diagnostics`.
        std::size_t roomIndex = 0;
        Diagnostics diagnostics;
    };

    Dependencies dependencies_;
    std::unordered_map<const Room*, CacheEntry> cache_;
    SceneBuilder builder_;
};

/// Uncached, parallel equivalent of ProjectChecker.
Diagnostics checkProject(const Project& project, const Assets& assets);

} // namespace warren
