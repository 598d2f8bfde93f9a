#pragma once

#include "core/generation/populate/prop_picker.h"
#include "core/generation/populate/spawn_repairer.h"
#include "core/generation/progression/level_graph.h"

namespace warren {

/// Assigns themes, props and spawns to a level's layout. Each copy has its own scratch memory, which is reused across
/// levels: use one copy per thread.
class Populator {
public:
    /// `request` must be resolved. Throws JobError if the spawn tables are cyclic or nested too deeply.
    Populator(const Project& project, const Recipe& recipe, const GenerationRequest& request);

    /// Returns a diagnostic if no choice of spawns satisfies the entity limits and the recipe's balance rule.
    std::optional<Diagnostic> populate(Level& level);

private:
    /// Replaces the compiled data of the prefabs from `firstIndex` on.
    void compilePrefabs(const CopyOnWriteList<Room>& rooms, std::size_t firstIndex);
    void assignThemes(Level& level) const;

    WeightedChoice themeChoice_;
    bool hasThemePerRoom_;
    /// By prefab, the y of its lowest cells.
    std::vector<int> prefabMinY_;
    PropPicker propPicker_;
    SpawnRoller roller_;
    SpawnRepairer repairer_;
    LevelGraph graph_;
    std::vector<double> depths_;
};

} // namespace warren
