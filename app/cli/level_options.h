#pragma once

#include "app/cli/command.h"
#include "core/model/generation_request.h"
#include "core/model/layout.h"

namespace warren {

/// Inclusive range.
struct SeedRange {
    Seed first = 0;
    Seed last = 0;
};

/// Arguments shared by generate, export, analyze and tune: the project and the levels to generate.
struct LevelOptions {
    std::filesystem::path projectPath;

    /// Returns the shared options, which point into this object, followed by `commandOptions`.
    std::vector<CliOption> getOptions(std::vector<CliOption> commandOptions);
    GenerationRequest getRequest() const;
    /// Throws InputError for a malformed range, or if both --seed and --seeds are given.
    SeedRange getSeedRange(SeedRange defaultRange) const;

private:
    GenerationRequest request_;
    std::optional<int> playerCount_;
    std::string loadout_;
    std::string seedText_;
    std::string seedRangeText_;
};

CliOption makeThreadsOption(std::optional<int>& threads);
/// Returns 0 if `threads` is unset. Throws InputError if it is less than 1.
int validateThreadsOption(std::optional<int> threads);

} // namespace warren
