#include "app/cli/level_options.h"

#include "core/base/random.h"
#include "core/runtime/resolve_request.h"

namespace warren {

std::vector<CliOption> LevelOptions::getOptions(std::vector<CliOption> commandOptions) {
    std::vector<CliOption> options{
        {"PROJECT", "The .warren file", "", &projectPath, true},
        {"--recipe", "The recipe (default: the first)", "ID", &request_.recipe},
        {"--difficulty", "The difficulty (default: the first)", "ID", &request_.difficulty},
        {"--size", "One of the project's sizes", "ID", &request_.size},
        {"--rooms", "The number of rooms, in place of the recipe's", "N", &request_.roomCount},
        {"--players", "The player count, 1 to 4 (default: 1)", "N", &playerCount_},
        {"--loadout", "The weapons carried, separated by commas (default: the project's)", "IDS", &loadout_},
        {"--level", "A level saved in the project, in place of a recipe and a seed", "NAME", &request_.savedLevel},
        {"--seed", "A number below 2^64, or any text", "SEED", &seedText_},
        {"--seeds", "A range of seeds; both ends are included", "A..B", &seedRangeText_},
    };
    options.append_range(commandOptions);
    return options;
}

GenerationRequest LevelOptions::getRequest() const {
    GenerationRequest request = request_;
    request.playerCount = playerCount_.value_or(1);
    if (!request.savedLevel.empty() && (!request.recipe.empty() || !request.size.empty() || request.roomCount ||
                                        !seedText_.empty() || !seedRangeText_.empty()))
        throw InputError("--level cannot be combined with --recipe, --size, --rooms, --seed or --seeds.");
    if (!loadout_.empty())
        request.loadout = splitCommaSeparated(loadout_);
    return request;
}

SeedRange LevelOptions::getSeedRange(SeedRange defaultRange) const {
    if (!seedText_.empty() && !seedRangeText_.empty())
        throw InputError("Give --seed or --seeds, not both.");
    if (!seedText_.empty())
        return {parseSeed(seedText_), parseSeed(seedText_)};
    if (seedRangeText_.empty())
        return request_.savedLevel.empty() ? defaultRange : SeedRange{};

    const std::size_t separator = seedRangeText_.find("..");
    const auto first = parseDecimal<Seed>(seedRangeText_.substr(0, separator));
    const auto last =
        separator == std::string::npos ? std::nullopt : parseDecimal<Seed>(seedRangeText_.substr(separator + 2));
    if (!first || !last || *last < *first)
        throw InputError(
            std::format("--seeds takes two numbers, the lower first, as in 0..999, not \"{}\".", seedRangeText_));
    return {*first, *last};
}

CliOption makeThreadsOption(std::optional<int>& threads) {
    return {"--threads", "The most threads to use (default: one a core)", "N", &threads};
}

int validateThreadsOption(std::optional<int> threads) {
    if (threads.value_or(1) < 1)
        throw InputError(std::format("--threads must be at least 1, not {}.", *threads));
    return threads.value_or(0);
}

} // namespace warren
