#include "core/runtime/resolve_request.h"

#include "core/base/diagnostic.h"
#include "core/base/limits.h"
#include "core/base/strings.h"
#include "core/model/property_editing.h"
#include "core/model/recipe.h"
#include "core/model/spawning.h"
#include "core/model/stored_layout.h"
#include "core/model/validation.h"

#include <algorithm>

namespace warren {
namespace {

void requireId(const Project& project, std::string_view listKey, std::string_view typeName, const std::string& id) {
    const std::vector<std::string> ids = getIds(project, listKey);
    if (!std::ranges::contains(ids, id))
        throw InputError(std::format("The project has no {} \"{}\". It has {}.", typeName, id,
                                     ids.empty() ? "none" : formatList(ids)));
}

void applySavedLevel(const Project& project, GenerationRequest& request) {
    requireId(project, collections::savedLevels, "saved level", request.savedLevel);
    const int index = findIndexById(project.savedLevels, request.savedLevel);
    const SavedLevel& saved = *project.savedLevels[index];
    if (!findById(project.recipes, saved.recipe))
        throw JobError(
            makeError(PropertyPath{} / collections::savedLevels / index / "recipe",
                      std::format("The saved level {} references the missing recipe \"{}\". Select another recipe.",
                                  saved.id, saved.recipe)));
    request.recipe = saved.recipe;
    request.size.clear();
    request.roomCount.reset();
    if (request.difficulty.empty() && std::ranges::contains(project.difficulties, saved.difficulty))
        request.difficulty = saved.difficulty;
    if (request.playerCount == 1)
        request.playerCount = saved.playerCount;
}

} // namespace

void requirePlayerCount(std::int64_t playerCount) {
    if (playerCount < 1 || playerCount > maxPlayers)
        throw InputError(std::format("The player count must be from 1 to {}, but is {}.", maxPlayers, playerCount));
}

std::vector<std::string> splitCommaSeparated(std::string_view text) {
    std::vector<std::string> names;
    while (!text.empty()) {
        const std::string_view name = text.substr(0, text.find(','));
        names.emplace_back(name.substr(std::min(name.find_first_not_of(' '), name.size())));
        text.remove_prefix(std::min(name.size() + 1, text.size()));
    }
    return names;
}

GenerationRequest resolveRequest(const Project& project, GenerationRequest request) {
    if (!request.savedLevel.empty())
        applySavedLevel(project, request);
    if (request.recipe.empty() && project.recipes.empty())
        throw JobError(
            makeError(PropertyPath{} / collections::recipes, "The project has no recipe. Add one to generate levels."));
    if (request.recipe.empty())
        request.recipe = project.recipes.front()->id;
    requireId(project, collections::recipes, "recipe", request.recipe);

    if (!request.difficulty.empty())
        requireId(project, collections::difficulties, "difficulty", request.difficulty);
    else if (!project.difficulties.empty())
        request.difficulty = project.difficulties.front();

    if (!request.size.empty()) {
        requireId(project, collections::sizes, "size", request.size);
        request.roomCount = request.roomCount.value_or(findById(project.sizes, request.size)->roomCount);
    }
    if (request.roomCount && (*request.roomCount < 1 || *request.roomCount > limits::levelRooms))
        throw InputError(
            std::format("The room count must be from 1 to {}, but is {}.", limits::levelRooms, *request.roomCount));
    const Recipe& recipe = *findById(project.recipes, request.recipe);
    if (!recipe.hasCapability(capability::RoomCount) || !request.savedLevel.empty())
        request.roomCount.reset();
    else if (!request.roomCount)
        request.roomCount = recipe.grow.roomCount;

    requirePlayerCount(request.playerCount);
    for (const std::string& weapon : request.loadout.value_or(std::vector<std::string>{}))
        requireId(project, collections::weapons, "weapon", weapon);
    request.loadout = request.loadout.value_or(project.loadout);
    return request;
}

GenerationRequest resolveRequestAndValidateProject(const Project& project, const GenerationRequest& rawRequest) {
    GenerationRequest request = resolveRequest(project, rawRequest);
    const int recipe = findIndexById(project.recipes, request.recipe);
    for (Diagnostic& diagnostic : validateProject(project)) {
        const bool isInOtherRecipe = diagnostic.path.startsWith(PropertyPath{} / collections::recipes) &&
                                     diagnostic.path.getIndex(1) != recipe && diagnostic.path.segments.back() != "id";
        if (diagnostic.severity == Severity::Error && !isInOtherRecipe)
            throw JobError(std::move(diagnostic));
    }
    return request;
}

} // namespace warren
