#include "core/generation/populate/populator.h"

#include "core/model/project.h"
#include "core/model/recipe.h"
#include "core/model/theme.h"

namespace warren {

Populator::Populator(const Project& project, const Recipe& recipe, const GenerationRequest& request)
    : hasThemePerRoom_(recipe.themeScope == ThemeScope::Room), propPicker_(project, request.difficulty),
      roller_(project, request), repairer_(project, recipe, request, roller_.getTables()) {
    std::vector<double> weights;
    for (const auto& theme : project.themes)
        weights.push_back(recipe.allowsTheme(theme->id) ? theme->weight.getValue(request.difficulty) : 0);
    themeChoice_ = WeightedChoice(weights);
    compilePrefabs(project.rooms, 0);
}

void Populator::compilePrefabs(const CopyOnWriteList<Room>& rooms, std::size_t firstIndex) {
    prefabMinY_.resize(firstIndex);
    for (const auto& room : rooms)
        prefabMinY_.push_back(room->getBounds().position.y);
    propPicker_.compilePrefabs(rooms, firstIndex);
    roller_.compilePrefabs(rooms, firstIndex);
}

void Populator::assignThemes(Level& level) const {
    level.themes.assign(level.layout.rooms.size(), -1);
    if (themeChoice_.empty())
        return;
    constexpr std::uint64_t stream = hashStreamName("themes");
    const Seed floorSeed = deriveSeed(level.seed, stream);
    for (int* theme = level.themes.data(); const PlacedRoom& room : level.layout.rooms) {
        const int floor = room.placement.position.y + prefabMinY_[room.prefab];
        *theme++ =
            themeChoice_.sampleIndex(hasThemePerRoom_ ? deriveSeed(room.seed, stream) : deriveSeed(floorSeed, floor));
    }
}

std::optional<Diagnostic> Populator::populate(Level& level) {
    if (level.generatedPrefabs)
        compilePrefabs(*level.generatedPrefabs, level.project->rooms.size());
    assignThemes(level);
    propPicker_.selectProps(level);

    depths_.assign(level.layout.rooms.size(), 0);
    if (roller_.getTables().usesDepth) {
        graph_.build(level);
        const double maxDepth = std::max(1, graph_.getMaxDepth());
        for (std::size_t room = 0; room < depths_.size(); ++room)
            depths_[room] = std::max(0, graph_.getDepths()[room]) / maxDepth;
    }
    roller_.rollLevel(level, depths_);
    return repairer_.repairSpawns(level, roller_, depths_);
}

} // namespace warren
