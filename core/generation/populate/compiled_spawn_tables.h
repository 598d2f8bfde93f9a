#pragma once

#include "core/base/value_types.h"
#include "core/model/generation_request.h"

#include <algorithm>
#include <span>

namespace warren {

struct Project;

/// Terms of the balance ratio: `supply` is the available damage, and `demand` the total enemy health.
struct BalanceTotals {
    double supply = 0;
    double demand = 0;

    void addScaled(const BalanceTotals& other, double factor) {
        supply += other.supply * factor;
        demand += other.demand * factor;
    }
};

/// A project's spawn tables and entities, resolved for one difficulty, player count and loadout. Indexes match those in
/// the project.
struct CompiledSpawnTables {
    /// Per spawn point.
    static constexpr int maxNestedRolls = 1000;

    struct Entry {
        /// At most one of these is a valid index. An entry with neither yields nothing.
        int entity = -1;
        int table = -1;
        /// Relative to the table's maximum weight, including the boost for carried weapons.
        double weight = 0;
        Range count;
        Curve depthWeight;
    };
    struct CompiledTable {
        double chance = 1;
        Curve depthChance;
        /// Count multiplier for the requested number of players.
        double countScale = 1;
        std::vector<Entry> entries;
        bool usesDepth = !depthChance.empty();

        double getChance(double depth) const { return std::min(1.0, chance * evaluateCurve(depthChance, depth)); }
        double getMeanCount(const Entry& entry) const { return countScale * (entry.count.min + entry.count.max) / 2; }
        /// Overwrites `probabilities` with each entry's probability at `depth`, including the table's chance.
        void computeProbabilities(double depth, std::vector<double>& probabilities) const;
        /// Averages the entry probabilities over all depths.
        std::vector<double> computeMeanProbabilities() const;
    };

    /// Throws JobError if a table references itself or exceeds `maxNestedRolls`.
    CompiledSpawnTables(const Project& project, const GenerationRequest& request);

    /// Returns the totals of one unit of `entry`. `tableBalances` has the totals of one roll of each table.
    BalanceTotals getEntryBalance(const Entry& entry, std::span<const BalanceTotals> tableBalances) const {
        return entry.entity >= 0  ? entityBalances[entry.entity]
               : entry.table >= 0 ? tableBalances[entry.table]
                                  : BalanceTotals{};
    }
    /// Returns the expected totals of one roll of each table at `depth`.
    std::vector<BalanceTotals> computeExpectedBalances(double depth) const;
    /// Averages computeExpectedBalances over `sampleCount` evenly spaced depths.
    std::vector<BalanceTotals> computeMeanBalances(int sampleCount) const;

    std::vector<CompiledTable> tables;
    /// Table indexes, each after the tables that it references.
    std::vector<int> topologicalOrder;
    bool usesDepth = false;
    /// Indexes into Project::weapons.
    std::vector<int> carriedWeapons;
    /// Totals of one instance of each entity.
    std::vector<BalanceTotals> entityBalances;
    /// Total damage of the starting ammunition.
    double startSupply = 0;
};

/// Returns the sorted names of all entity stats in `project`.
std::vector<std::string> collectStatNames(const Project& project);

/// Returns distinct indexes into Project::weapons.
std::vector<int> findCarriedWeapons(const Project& project, const GenerationRequest& request);

} // namespace warren
