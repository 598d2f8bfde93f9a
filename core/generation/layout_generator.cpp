#include "core/generation/layout_generator.h"

#include "core/generation/prefabs/partial_layout.h"
#include "core/generation/prefabs/room_feasibility.h"
#include "core/generation/prefabs/stored_layouts.h"
#include "core/generation/progression/solvability.h"
#include "core/model/project.h"
#include "core/model/recipe.h"
#include "core/model/room.h"
#include "core/model/stored_layout.h"

namespace warren {
namespace {

class SavedLayoutGenerator final : public LayoutGenerator {
public:
    explicit SavedLayoutGenerator(Layout layout) : layout_(std::move(layout)) {}

    std::unique_ptr<LayoutGenerator> clone() const override { return std::make_unique<SavedLayoutGenerator>(layout_); }

    std::optional<LayoutFailure> generateLayout(Seed, Layout& layout) override {
        layout = layout_;
        return {};
    }

private:
    Layout layout_;
};

Layout restoreSavedLevel(const RoomRules& rules, int index) {
    const SavedLevel& saved = *rules.project.savedLevels[index];
    const PropertyPath path = PropertyPath{} / collections::savedLevels / index;
    const std::string prefix = std::format("The saved level {} no longer matches the project's rooms: ", saved.id);
    Layout layout = restoreLayout(rules, saved.layout, path, prefix);
    if (layout.start < 0 || layout.goal < 0)
        throwConstraintError(path, "{}it has no start or no goal.", prefix);

    PartialLayout partialLayout(rules);
    partialLayout.load(layout, static_cast<int>(layout.rooms.size()));
    for (int room = 0; room < partialLayout.getRoomCount(); ++room)
        for (const int port : partialLayout.getOrientation(room).getPortIndexes())
            if (rules.prefabSet.ports[port].required && !partialLayout.hasDoor({room, port}))
                throwConstraintError(
                    path, "{}the required {} has no door.", prefix,
                    describeSocket(rules, layout.rooms[room].prefab, rules.prefabSet.ports[port].socket));
    if (const int room = findSoftlockRoom(layout, LevelGraph(rules.project, layout)); room >= 0)
        throwConstraintError(path, "{}{} cannot be reached, or strands the player.", prefix,
                             rules.getPrefab(layout.rooms[room].prefab).id);
    return layout;
}

} // namespace

std::unique_ptr<LayoutGenerator> makeLayoutGenerator(const Project& project, int recipeIndex,
                                                     const GenerationRequest& request) {
    static constexpr auto factories = []<std::size_t... Index>(std::index_sequence<Index...>) {
        return std::array{&makeGeneratorForMethod<generationMethods[Index].method>...};
    }(std::make_index_sequence<generationMethods.size()>());
    if (project.recipes[recipeIndex]->hasCapability(capability::PrefabPlacement) && !request.savedLevel.empty())
        return std::make_unique<SavedLayoutGenerator>(restoreSavedLevel(
            RoomRules(project, recipeIndex, request), findIndexById(project.savedLevels, request.savedLevel)));
    return factories[static_cast<std::size_t>(project.recipes[recipeIndex]->method)]({project, recipeIndex, request});
}

} // namespace warren
