#pragma once

#include "core/model/level.h"

namespace warren {

/// Player state in one room of the route.
struct RoutePoint {
    int room = 0;
    double elapsedSeconds = 0;
    /// Total damage of the rounds remaining after combat.
    double remainingDamage = 0;
    /// Total health of the enemies fought in the room.
    double enemyHealth = 0;
    /// Peak number of live objects while approaching and inside the room.
    double peakLiveCount = 0;
};

/// Estimates from a simple player model; see docs/analysis.md.
struct PlaytestResult {
    bool won = false;
    /// Index into `route` of the first fight in which ammunition ran out, or -1.
    int outOfAmmoRouteIndex = -1;
    /// Fraction of the planned enemies and items that had spawned when the player reached their room.
    double spawnedOnTimeFraction = 1;
    std::int64_t peakLiveCount = 0;
    /// Counts only enemies and items.
    double peakTriangles = 0;
    /// Spawned before the player's first move.
    std::int64_t initialEnemyCount = 0;
    std::int64_t initialItemCount = 0;
    std::vector<RoutePoint> route;
};

/// Visits every room, side branches first, with the director running. Deterministic for a given `level`.
PlaytestResult simulatePlaytest(const Level& level);

} // namespace warren
