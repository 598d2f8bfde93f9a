#pragma once

#include "core/base/diagnostic.h"
#include "core/generation/populate/spawn_roller.h"

namespace warren {

/// Enforces the entity limits and the recipe's balance rule by rerolling spawn points in a seeded order and keeping the
/// rolls that reduce the error. A point only gets a result of its own table, or is emptied to satisfy a maximum.
class SpawnRepairer {
public:
    SpawnRepairer(const Project& project, const Recipe& recipe, const GenerationRequest& request,
                  const CompiledSpawnTables& tables);

    std::optional<Diagnostic> repairSpawns(Level& level, SpawnRoller& roller, std::span<const double> depths);

private:
    /// A spawn point and the range of spawnPool_ that stores its spawns.
    struct PointSlot {
        Spawn location;
        int table = 0;
        std::size_t firstSpawn = 0;
        std::size_t spawnCount = 0;
    };

    void updateTotals(std::span<const Spawn> spawns, int sign);
    double getImbalance() const;
    bool isSatisfied(double toleranceScale) const;
    void fillSlots(const Level& level, const SpawnRoller& roller);
    /// Rerolls each point once, and returns whether any changed. `stalled` means that the previous pass changed none.
    bool runPass(int passIndex, bool stalled, SpawnRoller& roller, std::span<const double> depths, Random& random);
    /// Assigns spawnPool_ from `firstSpawn` on to `slot` if that reduces the error; otherwise discards those spawns.
    bool tryReplace(PointSlot& slot, std::size_t firstSpawn, bool force);
    Diagnostic diagnoseFailure(const Level& level) const;

    std::vector<CountLimit> limits_;
    std::vector<BalanceTotals> entityBalances_;
    double startSupply_ = 0;
    bool hasLimits_ = false;
    std::optional<double> targetBalance_;
    double tolerance_ = 0;

    std::vector<std::int64_t> entityCounts_;
    /// Sum of the amounts by which entityCounts_ lie outside their limits.
    std::int64_t limitViolation_ = 0;
    BalanceTotals balance_;
    std::vector<PointSlot> slots_;
    std::vector<int> slotOrder_;
    std::vector<Spawn> spawnPool_;
};

} // namespace warren
