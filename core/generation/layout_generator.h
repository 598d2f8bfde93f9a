#pragma once

#include "core/base/diagnostic.h"
#include "core/model/generation_methods.h"
#include "core/model/generation_request.h"
#include "core/model/layout.h"

#include <memory>
#include <optional>

namespace warren {

struct Level;
struct Recipe;

/// Why layout generation failed for a seed.
struct LayoutFailure {
    Diagnostic diagnostic;
    /// The cells of the partial layout where the search failed most often.
    std::optional<Box> failureBounds;
};

/// Places the rooms and doors of one recipe. It is compiled once and then run for any seed.
class LayoutGenerator {
public:
    virtual ~LayoutGenerator() = default;

    /// The clone shares the compiled data and has its own working memory.
    virtual std::unique_ptr<LayoutGenerator> clone() const = 0;
    /// On failure, `layout` receives the best partial layout.
    virtual std::optional<LayoutFailure> generateLayout(Seed seed, Layout& layout) = 0;
    /// Called after `generateLayout` succeeds. Map-based methods derive their rooms and doors here.
    virtual std::optional<LayoutFailure> completeLevel(Level& /*level*/) { return {}; }
};

struct LayoutInputs {
    const Project& project;
    int recipeIndex;
    const GenerationRequest& request;
};

/// Has no generic definition: each method specialises it in its own directory.
template <Method>
std::unique_ptr<LayoutGenerator> makeGeneratorForMethod(const LayoutInputs& inputs);

/// Throws JobError if the recipe's constraints are provably infeasible. `project` must outlive the result.
std::unique_ptr<LayoutGenerator> makeLayoutGenerator(const Project& project, int recipeIndex,
                                                     const GenerationRequest& request);

} // namespace warren
