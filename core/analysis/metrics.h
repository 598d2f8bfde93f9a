#pragma once

#include <string>
#include <vector>

namespace warren {

struct Project;

/// Indices into a level's metric values. One value per entity stat follows, from FirstStat.
namespace metric {
enum Index : int {
    Rooms,
    PathLength,
    OffPathFraction,
    DeadEnds,
    Loops,
    Floors,
    Balance,
    AvailableDamage,
    EnemyHealth,
    Enemies,
    Items,
    Props,
    EagerObjectCount,
    EagerTriangleCount,
    EagerLoadTime,
    Won,
    RoomsUntilOutOfAmmo,
    PlayTime,
    SpawnedFraction,
    StreamedObjectCount,
    StreamedTriangleCount,
    StreamedLoadTime,
    LayoutTime,
    PopulateTime,
    TotalTime,
    WalkableFraction,
    HeightRange,
    ScatterInstances,
    FirstStat
};
} // namespace metric

/// Descriptor of a per-level measurement.
struct Metric {
    enum class Source { Level, Playtest, Timer };

    /// Identifier in reports, CSV headers and conditions.
    std::string name;
    std::string label;
    std::string unit;
    bool isInteger = false;
    Source source = Source::Level;

    /// For example, "Path length (rooms)".
    std::string getTitle() const { return unit.empty() ? label : label + " (" + unit + ")"; }
};

/// In the order of metric::Index.
std::vector<Metric> listMetrics(const Project& project);

} // namespace warren
