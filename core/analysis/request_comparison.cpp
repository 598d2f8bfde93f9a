#include "core/analysis/request_comparison.h"

#include "core/base/strings.h"
#include "core/model/project.h"
#include "core/model/recipe.h"

#include <set>

namespace warren {

std::vector<GenerationRequest> expandByDifficulty(const Project& project, const GenerationRequest& request) {
    std::vector<GenerationRequest> requests;
    for (const std::string& difficulty : project.difficulties)
        requests.emplace_back(request).difficulty = difficulty;
    return requests.empty() ? std::vector{request} : requests;
}

std::vector<GenerationRequest> expandBySize(const Project& project, const GenerationRequest& request) {
    const int recipeIndex =
        request.recipe.empty() && !project.recipes.empty() ? 0 : findIndexById(project.recipes, request.recipe);
    if (recipeIndex < 0 || !project.recipes[recipeIndex]->hasCapability(capability::RoomCount) ||
        !request.savedLevel.empty())
        return {request};
    std::vector<GenerationRequest> requests;
    const auto addRequest = [&](const std::string& size, int roomCount) {
        requests.emplace_back(request).size = size;
        requests.back().roomCount = roomCount;
    };
    for (const auto& size : project.sizes)
        addRequest(size->id, size->roomCount);
    if (project.sizes.empty())
        for (const int roomCount : {10, 50, 100})
            addRequest("", roomCount);
    return requests;
}

std::string formatSizeName(const Project& project, const GenerationRequest& request) {
    const Recipe* recipe = findById(project.recipes, request.recipe);
    if (recipe && !recipe->hasCapability(capability::PrefabPlacement))
        return std::format("{}×{}", recipe->mapSize.x, recipe->mapSize.y);
    if (!request.roomCount || (recipe && !recipe->hasCapability(capability::RoomCount)))
        return "as drawn";
    return request.size.empty() ? formatCount(*request.roomCount, "room")
                                : std::format("{} ({})", request.size, *request.roomCount);
}

AdaptabilityResult measureAdaptability(const std::shared_ptr<const Project>& project, const GenerationRequest& request,
                                       int threadCount, const std::stop_token& stopToken) {
    constexpr std::uint64_t seedCount = 25;
    AdaptabilityResult result{.targetCombinationCount = project->estimates->targetCombinationCount};
    for (const auto& recipe : project->recipes)
        for (const GenerationRequest& sizedRequest : expandBySize(
                 *project, {.recipe = recipe->id, .playerCount = request.playerCount, .loadout = request.loadout}))
            for (const GenerationRequest& combination : expandByDifficulty(*project, sizedRequest))
                result.combinations.push_back({combination, recipe->director->mode});

    std::set<std::tuple<GameMode, std::string, std::string>> supported;
    SweepOptions options{.lastSeed = seedCount - 1, .playtestCount = 0, .threadCount = threadCount};
    options.onProgress = [&](auto, auto&) { return !stopToken.stop_requested(); };
    for (CombinationResult& combination : result.combinations) {
        if (stopToken.stop_requested())
            break;
        try {
            const SweepSummary summary = sweepSeeds(project, combination.request, options);
            combination.seedCount = summary.seedCount;
            combination.failedCount = summary.failedCount;
            combination.balance = summary.distributions[metric::Balance].getMean();
            combination.meetsRuntimeBudget = summary.meetsRuntimeBudget();
            if (summary.failedCount > 0)
                combination.firstFailure = summary.failures.front();
        } catch (const JobError& error) {
            combination.seedCount = combination.failedCount = seedCount;
            combination.firstFailure = {0, error.diagnostic};
        }
        if (!combination.firstFailure)
            supported.emplace(combination.mode, formatSizeName(*project, combination.request),
                              combination.request.difficulty);
    }
    result.supportedCombinationCount = static_cast<int>(supported.size());
    return result;
}

} // namespace warren
