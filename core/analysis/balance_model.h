#pragma once

#include "core/generation/populate/compiled_spawn_tables.h"

namespace warren {

/// Returns a (prefab index, table index) pair for each spawn point whose table exists, in prefab order.
std::vector<std::pair<std::size_t, int>> listSpawnPointTables(const Project& project);

/// Predicts balance from table weights, chances and spawn point counts, and solves them for a target balance.
class BalanceModel {
public:
    /// An entry weight or table chance that the solver may change.
    struct TuningVariable {
        int tableIndex = 0;
        /// -1 selects the table's chance.
        int entryIndex = -1;
        /// The value in the model's tables, whose weights are scaled.
        double initialValue = 0;
        /// Natural logarithm of the multiplier, and its upper bound.
        double logScale = 0;
        double maxLogScale = 0;
    };

    /// `meanPrefabCounts` is the mean count of each prefab per level; `generatedPointCounts` is that of each
    /// table's spawn points outside prefabs.
    BalanceModel(const Project& project, const GenerationRequest& request, std::span<const double> meanPrefabCounts,
                 std::vector<double> generatedPointCounts);

    double computeBalance() const;
    /// Minimises the change from the initial values. If `target` is unreachable, stops at the nearest balance and
    /// returns false.
    bool solveForTarget(double target);
    const std::vector<TuningVariable>& getVariables() const { return variables_; }

private:
    /// Clamps `logScale` to the variable's bounds.
    void setLogScale(TuningVariable& variable, double logScale);
    BalanceTotals computeLevelTotals() const;
    /// Gradient of log balance with respect to each variable's `logScale`.
    std::vector<double> computeGradient() const;
    /// Change in log balance if each `logScale` became `multiplier` times its derivative, clamped to its bounds.
    double predictLogBalanceChange(std::span<const double> gradient, double multiplier) const;

    CompiledSpawnTables tables_;
    std::vector<double> spawnPointCounts_;
    std::vector<TuningVariable> variables_;
};

} // namespace warren
