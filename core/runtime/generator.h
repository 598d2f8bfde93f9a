#pragma once

#include "core/generation/layout_generator.h"
#include "core/generation/populate/populator.h"

namespace warren {

/// Durations of the last call, in microseconds.
struct StageTimes {
    /// Placing rooms and doors, or generating tiles or heights. Segmenting those into rooms counts as populateTime.
    double layoutTime = 0;
    double populateTime = 0;
};

/// A project compiled for one request, which generates the level for any seed. Copies share the compiled data and have
/// their own scratch memory: use one copy per thread.
class Generator {
public:
    /// Throws InputError if `request` references an id that the project lacks, and JobError if the project has an error
    /// or its rules are provably infeasible.
    Generator(std::shared_ptr<const Project> project, const GenerationRequest& request);
    Generator(const Generator& other);
    Generator& operator=(const Generator&) = delete;

    /// Fills `level`, reusing its memory. On failure, `level` has the best partial layout and no contents.
    std::optional<LayoutFailure> generate(Seed seed, Level& level);
    /// Like generate, but without themes, props and spawns.
    std::optional<LayoutFailure> generateLayout(Seed seed, Level& level);

    /// Returns the request with its defaults resolved.
    const GenerationRequest& getRequest() const { return request_; }
    const StageTimes& getStageTimes() const { return times_; }

private:
    std::optional<Diagnostic> populate(Level& level);

    std::shared_ptr<const Project> project_;
    GenerationRequest request_;
    int recipeIndex_;
    std::unique_ptr<LayoutGenerator> layoutGenerator_;
    int baseTerrainRecipe_;
    Populator populator_;
    std::optional<Seed> savedLevelSeed_;
    StageTimes times_;
};

/// Throws the same exceptions as Generator, and JobError if generation fails for `seed`.
Level generateLevel(const Project& project, const GenerationRequest& request, Seed seed);

} // namespace warren
