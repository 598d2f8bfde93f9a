#include "editor/workspaces/level/room_selection.h"

#include "core/generation/pins.h"
#include "core/model/collections.h"
#include "core/model/property_editing.h"
#include "core/model/recipe.h"
#include "core/model/room.h"
#include "core/model/stored_layout.h"
#include "editor/framework/action_registry.h"
#include "editor/framework/document.h"
#include "editor/framework/preview_model.h"
#include "editor/widgets/string_conversion.h"
#include "editor/workspaces/level/level_view.h"

#include <QMenu>
#include <QRandomGenerator>

#include <utility>

namespace warren {

RoomSelection::RoomSelection(LevelView& view, QWidget& scope, std::function<void()> onChanged)
    : view_(view), onChanged_(std::move(onChanged)) {
    addCommands(scope);
    syncWithPreview();
}

void RoomSelection::addCommands(QWidget& scope) {
    ActionRegistry& actions = view_.getContext().actions;
    actions.addAction(
        {"level.wing", Tr::tr("Select the wing behind it"), "Level", "Ctrl+W", "split", &scope, false, true},
        [this] { selectDominatedRooms(); });
    actions.addAction({"level.pin", Tr::tr("Pin"), "Level", "P", "pin", &scope}, [this] { setPinned(true); });
    actions.addAction({"level.unpin", Tr::tr("Unpin"), "Level", "Shift+P", "", &scope}, [this] { setPinned(false); });
    actions.addAction({"level.unpin_all", Tr::tr("Unpin all"), "Level", "", "", &scope}, [this] {
        if (const int recipe = view_.getDocument().getCurrentRecipeIndex(); recipe >= 0)
            view_.getDocument().applyEdit(Tr::tr("Unpin all"),
                                          [recipe](Project& project) { project.recipes[recipe].edit().pins = {}; });
    });
    actions.addAction({"level.reroll", Tr::tr("Re-roll all that is not pinned"), "Level", "R", "dice", &scope},
                      [this] { view_.getDocument().setSeed(QRandomGenerator::global()->bounded(1'000'000)); });
    actions.addAction({"level.reroll_room", Tr::tr("Re-roll this room"), "Level", "Shift+R", "refresh", &scope},
                      [this] { replacePrefab({}); });
    actions.addAction({"level.save", Tr::tr("Save this level in the project"), "Level", "Ctrl+L", "star"},
                      [this] { addToSavedLevels(); });
}

void RoomSelection::setRooms(std::set<int> rooms) {
    rooms_ = std::move(rooms);
    const ActionRegistry& actions = view_.getContext().actions;
    const bool canEdit = level_ && !view_.getPreview().getFailure() && !level_->isTerrainOnly() && !rooms_.empty();
    actions.findAction("level.wing")->setEnabled(canEdit);
    for (const char* id : {"level.pin", "level.unpin"})
        actions.findAction(id)->setEnabled(canEdit && level_->request.savedLevel.empty());
    actions.findAction("level.reroll_room")->setEnabled(canEdit && rooms_.size() == 1 && !level_->tileMap);
    onChanged_();
}

void RoomSelection::toggleRoom(int room) {
    if (rooms_.erase(room) == 0)
        rooms_.insert(room);
    setRooms(rooms_);
}

void RoomSelection::syncWithPreview() {
    const auto previous = std::exchange(level_, view_.getPreview().getLevel());
    const auto getPlacementKey = [](const Level& level, int room) {
        const auto& [prefab, placement, node, seed] = level.layout.rooms[room];
        return std::tuple(placement.position.x, placement.position.y, placement.position.z, placement.quarterTurns,
                          level.tileMap ? 0 : prefab);
    };
    std::set<decltype(getPlacementKey(*level_, 0))> placementKeys;
    for (const int room : rooms_)
        placementKeys.insert(getPlacementKey(*previous, room));
    std::set<int> retained;
    for (int room = 0; level_ && !placementKeys.empty() && room < std::ssize(level_->layout.rooms); ++room)
        if (placementKeys.contains(getPlacementKey(*level_, room)))
            retained.insert(room);
    setRooms(std::move(retained));
}

void RoomSelection::populateMenu(QMenu& menu) {
    const ActionRegistry& actions = view_.getContext().actions;
    if (rooms_.size() == 1)
        menu.addAction(Tr::tr("Open its prefab"),
                       [this, room = *rooms_.begin()] { revealPrefab(view_.getDocument(), *level_, room); });
    for (const char* id :
         {"level.wing", "level.pin", "level.unpin", "level.unpin_all", "level.reroll", "level.reroll_room"})
        menu.addAction(actions.findAction(id));
    if (!actions.findAction("level.reroll_room")->isEnabled())
        return;
    QMenu* swapMenu = menu.addMenu(Tr::tr("Swap for"));
    for (const int prefab : findSwapCandidates(*level_, *rooms_.begin()))
        if (prefab != level_->layout.rooms[*rooms_.begin()].prefab)
            swapMenu->addAction(toQString(level_->project->rooms[prefab]->id).replace('&', "&&"),
                                [this, prefab] { replacePrefab(prefab); });
    if (swapMenu->isEmpty())
        swapMenu->addAction(Tr::tr("No other room fits these doors"))->setEnabled(false);
}

bool RoomSelection::checkLevelReady() const {
    const bool isReady = level_ && !view_.getPreview().getFailure() && !view_.getPreview().isBusy();
    if (!isReady)
        Q_EMIT view_.getDocument().errorReported(
            Tr::tr("This command requires a successfully generated, up-to-date level."));
    return isReady;
}

void RoomSelection::selectDominatedRooms() {
    std::set<int> dominated;
    for (const int room : rooms_)
        if (!dominated.contains(room))
            dominated.insert_range(findDominatedRooms(*level_, room));
    setRooms(std::move(dominated));
}

void RoomSelection::setPinned(bool pinned) {
    if (!checkLevelReady())
        return;
    std::vector<int> pinnedIndexes = findPinnedRooms(*level_);
    std::erase_if(pinnedIndexes, [this](int room) { return rooms_.contains(room); });
    if (pinned)
        pinnedIndexes.append_range(rooms_);
    view_.getDocument().applyEdit(pinned ? Tr::tr("Pin rooms") : Tr::tr("Unpin rooms"),
                                  [&](Project& project) { setPinnedRooms(project, *level_, pinnedIndexes); });
    setRooms({});
}

void RoomSelection::replacePrefab(std::optional<int> prefab) {
    if (rooms_.size() != 1 || !checkLevelReady())
        return;
    view_.getDocument().applyEdit(prefab ? Tr::tr("Swap room") : Tr::tr("Re-roll room"), [&](Project& project) {
        if (!swapRoom(project, *level_, *rooms_.begin(), prefab, QRandomGenerator::global()->generate64()))
            throw JobError(
                Tr::tr("No prefab matches this room's doors and satisfies the recipe's constraints.").toStdString());
    });
}

void RoomSelection::addToSavedLevels() {
    syncWithPreview();
    if (!checkLevelReady())
        return;
    Document& document = view_.getDocument();
    const std::string name = makeUniqueId(document.getProject(), collections::savedLevels,
                                          level_->request.recipe + "-" + std::to_string(level_->seed));
    if (document.applyEdit(Tr::tr("Save level"), [&](Project& project) { saveLevel(project, *level_, name); }))
        Q_EMIT document.messagePosted(
            Tr::tr("Saved as \"%1\". It is in the library, under Saved levels.").arg(toQString(name)));
}

} // namespace warren
