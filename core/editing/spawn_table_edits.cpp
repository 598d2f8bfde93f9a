#include "core/editing/spawn_table_edits.h"

#include "core/base/diagnostic.h"
#include "core/generation/populate/compiled_spawn_tables.h"
#include "core/model/property_editing.h"
#include "core/reflection/traversal.h"

#include <format>
#include <numeric>

namespace warren {

void addDifficulty(Project& project, const std::string& name) {
    if (name == defaultDifficultyKey || std::ranges::contains(project.difficulties, name))
        throw InputError(std::format("The difficulty name \"{}\" is reserved or already in use.", name));
    std::vector<PropertyPath> pathsWithoutDefault;
    traverseProject(project, [&](const TraversalNode& node) {
        if (node.type.kind == TypeDescriptor::Kind::PerDifficulty &&
            std::ranges::none_of(node.type.getEntries(node.value),
                                 [](const auto& entry) { return entry.first == defaultDifficultyKey; }))
            pathsWithoutDefault.push_back(node.getPath());
    });
    for (const PropertyPath& path : pathsWithoutDefault)
        if (!project.difficulties.empty() && resolvePath(project, path / project.difficulties.back()))
            setValue(project, path / name, getValueJson(project, path / project.difficulties.back()));
    project.difficulties.push_back(name);
}

double solveWeightForProbability(Project project, GenerationRequest request, SheetRow row, const SheetColumn& column,
                                 double target) {
    request.difficulty = column.qualifier;
    setCell(project, row, column, "1", DecimalSeparator::Point);
    const auto probabilities = CompiledSpawnTables(project, request).tables[row.item].computeMeanProbabilities();
    const double entryProbability = probabilities[row.entry];
    const double total = std::accumulate(probabilities.begin(), probabilities.end(), 0.0);
    if (target > 0 && !(entryProbability > 0 && entryProbability < total && target < total))
        throw InputError(std::format("No weight yields that probability: the table's total is {:.3g}% per roll, and "
                                     "the other entries require part of it.",
                                     total * 100));
    return target > 0 ? target / (total - target) * (total - entryProbability) / entryProbability : 0;
}

} // namespace warren
