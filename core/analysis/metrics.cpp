#include "core/analysis/metrics.h"

#include "core/generation/populate/compiled_spawn_tables.h"

namespace warren {

std::vector<Metric> listMetrics(const Project& project) {
    using enum Metric::Source;
    std::vector<Metric> metrics{
        {"rooms", "Rooms", "", true},
        {"path_length", "Path length", "rooms", true},
        {"branching", "Branching", "share of rooms off the path"},
        {"dead_ends", "Dead ends", "", true},
        {"loops", "Loops", "", true},
        {"floors", "Floors", "", true},
        {"balance", "Balance", "damage ÷ health"},
        {"supply", "Available damage", ""},
        {"demand", "Enemy health", ""},
        {"enemies", "Enemies", "", true},
        {"items", "Items", "", true},
        {"props", "Props", "", true},
        {"live_eager", "Live objects, all at load", "", true},
        {"triangles_eager", "Triangles, all at load", "", true},
        {"load_eager", "Load time, all at load", "ms"},
        {"won", "Won", "0 or 1", true, Playtest},
        {"ammo_out_room", "Ammunition runs out", "rooms along the route", true, Playtest},
        {"play_time", "Play time", "s", false, Playtest},
        {"released", "Spawns encountered", "share of those planned", false, Playtest},
        {"live_streamed", "Peak live objects, streamed", "", true, Playtest},
        {"triangles_streamed", "Peak triangles, streamed", "", true, Playtest},
        {"load_streamed", "Load time, streamed", "ms", false, Playtest},
        {"layout_time", "Layout time", "µs", false, Timer},
        {"populate_time", "Populate time", "µs", false, Timer},
        {"total_time", "Generation time", "µs", false, Timer},
        {"open", "Open ground", "share of the map that is walkable, or dry"},
        {"relief", "Relief", "m"},
        {"scatter", "Scatter instances", "", true},
    };
    for (const std::string& stat : collectStatNames(project))
        metrics.push_back({"stats." + stat, "Total " + stat});
    return metrics;
}

} // namespace warren
