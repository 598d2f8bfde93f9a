#pragma once

#include "core/base/random.h"
#include "core/base/weighted_choice.h"
#include "core/generation/populate/compiled_spawn_tables.h"
#include "core/generation/populate/id_index.h"
#include "core/model/level.h"

#include <memory>

namespace warren {

/// Rolls the table of each spawn point, using a separate random stream per point.
class SpawnRoller {
public:
    struct Point {
        /// Index into the prefab's spawn points.
        int index = 0;
        int uid = 0;
        int table = 0;
    };
    /// Uniform gives every possible outcome the same probability, so that rare entries are found quickly.
    enum class Sampling { Weighted, Uniform };

    SpawnRoller(const Project& project, const GenerationRequest& request);

    void compilePrefabs(const CopyOnWriteList<Room>& rooms, std::size_t firstIndex);
    /// `depths` has the normalised depth in [0, 1] of each room.
    void rollLevel(Level& level, std::span<const double> depths);
    /// Appends the result of one roll to `spawns`. `location` supplies the room and the point.
    void rollTable(int table, Seed seed, double depth, Sampling sampling, Spawn location, std::vector<Spawn>& spawns);

    const CompiledSpawnTables& getTables() const { return compiled_->tables; }
    std::span<const Point> getPoints(int prefab) const { return points_[prefab]; }

private:
    struct Outcome {
        int entity = -1;
        int minCount = 0;
        /// Number of possible counts, starting at `minCount`.
        std::uint32_t countRangeSize = 1;
    };
    /// One outcome per entry, plus a last one for a roll that fails the table's chance.
    struct TableSampler {
        WeightedChoice choice;
        std::vector<Outcome> outcomes;
        /// No nested tables, no count scaling and no depth dependence.
        bool usesFastPath = true;
    };
    struct CompiledData {
        CompiledSpawnTables tables;
        std::vector<TableSampler> samplers;
        IdIndex tableIds;
    };
    struct ProbabilityCache {
        double depth = -1;
        std::vector<double> probabilities;
    };

    /// Returns an index into the table's entries, or the entry count if the roll yields nothing.
    std::size_t sampleEntry(int table, Seed seed, double depth, Sampling sampling);

    std::shared_ptr<const CompiledData> compiled_;
    std::vector<std::vector<Point>> points_;
    std::vector<ProbabilityCache> probabilityCaches_;
    std::vector<Spawn> scratchSpawns_;
};

} // namespace warren
