#pragma once

#include "core/base/diagnostic.h"
#include "core/model/generation_request.h"
#include "core/model/layout.h"
#include "core/model/project.h"

#include <stop_token>

namespace warren {

struct TuneOptions {
    /// Target mean balance by difficulty. The key is "default" if the project has no difficulties.
    NameMap<double> targets;
    /// Inclusive. If unset, the tuner uses as many seeds as it needs, starting at 10^12.
    std::optional<std::pair<Seed, Seed>> seedRange;
    int threadCount = 0;
    std::stop_token stopToken;
};

struct TunedValue {
    std::string difficulty;
    int tableIndex = 0;
    /// Index of the entry whose weight changed, or -1 for the table's chance.
    int entryIndex = -1;
    double oldValue = 0;
    double newValue = 0;
};

struct TunedDifficulty {
    std::string difficulty;
    double target = 0;
    /// Measured means. `newBalance` uses seeds that the search did not, unless `seedRange` is set.
    double oldBalance = 0;
    double newBalance = 0;
};

struct TuningResult {
    std::vector<TunedDifficulty> difficulties;
    std::vector<TunedValue> values;
};

/// Finds the change to the unlocked weights and chances with the least sum of squared log ratios that brings each
/// difficulty's measured mean balance to its target. The recipe's balance rule is disabled while measuring. Throws
/// InputError for an invalid target and JobError for an unreachable one.
TuningResult tuneTables(const Project& project, const GenerationRequest& request, const TuneOptions& options);

/// Writes the tuned values to `project`. Other difficulties are unchanged.
void applyTuning(Project& project, const TuningResult& tuning);

/// For example, "enemies: walker" or "items: chance".
std::string formatTunedValueName(const Project& project, const TunedValue& value);

} // namespace warren
