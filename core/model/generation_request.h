#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace warren {

/// Generation parameters other than the seed. An empty `recipe` or `difficulty` selects the project's first.
struct GenerationRequest {
    std::string recipe;
    std::string difficulty;
    /// Id of a size preset. Empty uses the recipe's room count.
    std::string size;
    /// Overrides both `size` and the recipe's room count.
    std::optional<int> roomCount;
    int playerCount = 1;
    /// Ids of the carried weapons. Unset uses the project's loadout.
    std::optional<std::vector<std::string>> loadout;
    /// Id of a saved level to rebuild. Its recipe and seed override the requested ones.
    std::string savedLevel;
    /// Maximum number of search steps. 0 derives a budget from the level's size.
    std::int64_t stepBudget = 0;
    bool operator==(const GenerationRequest&) const = default;
};

} // namespace warren
