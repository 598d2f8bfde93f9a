#include "editor/workspaces/level/level_workspace.h"

#include "core/model/collections.h"
#include "editor/framework/action_registry.h"
#include "editor/panels/map/level_map_view.h"
#include "editor/widgets/style.h"
#include "editor/workspaces/level/seed_gallery.h"

#include <QActionGroup>

#include <ranges>

namespace warren {

LevelWorkspace::LevelWorkspace(const EditorContext& context)
    : Workspace(context, "Level"), view_(new LevelEditorView(context, *this)), toolBar_(makeWorkspaceToolBar()) {
    stackVertically(this, {toolBar_, splitter_, replaySlider_}, splitter_);
    splitter_->addWidget(view_);
    view_->getViewport().setObjectName("level.viewport");

    addCutawayControls();
    view_->getTerrainTools().addToToolBar(*toolBar_);
    addOverlayMenu();
    addViewActions(*this, "Level", view_->getViewport(), *toolBar_, [this] { view_->frameSelection(); });
    addReplayControls();
    addMapViews();
    toolBar_->addSeparator();
    for (const char* id : {"level.wing", "level.pin", "level.reroll", "level.reroll_room", "level.save"})
        toolBar_->addAction(context.actions.findAction(id));
    view_->onLevelChanged = [this] {
        updateFloorList();
        replayTimer_.stop();
        replayAction_->setChecked(false);
        replaySlider_->hide();
        view_->replayStep.reset();
    };
}

bool LevelWorkspace::canEditPath(const PropertyPath& path) const {
    return path.startsWith(PropertyPath{} / collections::savedLevels);
}

bool LevelWorkspace::handleEditCommand(EditCommand command) {
    if (command != EditCommand::SelectAll || !view_->getLevel())
        return false;
    const auto roomCount = static_cast<int>(view_->getLevel()->layout.rooms.size());
    view_->getRoomSelection().setRooms(std::views::iota(0, roomCount) | std::ranges::to<std::set>());
    return true;
}

void LevelWorkspace::addCutawayControls() {
    floorCombo_ = makeToolBarCombo("level.floor", Tr::tr("Cuts away everything above a floor (Page Up, Page Down)"));
    toolBar_->addWidget(floorCombo_);
    updateFloorList();
    connect(floorCombo_, &QComboBox::currentIndexChanged, this, [this] {
        view_->cutawayFloor = floorCombo_->currentData().toInt();
        view_->updateDecorations();
    });
    const auto stepFloor = [this](int delta) {
        floorCombo_->setCurrentIndex(std::clamp(floorCombo_->currentIndex() + delta, 0, floorCombo_->count() - 1));
    };
    getContext().actions.addAction(
        {"level.floor_up", Tr::tr("Cut a floor higher"), "Level", "PgUp", "up", this, false, true},
        [stepFloor] { stepFloor(-1); });
    getContext().actions.addAction({"level.floor_down", Tr::tr("Cut a floor lower"), "Level", "PgDown", "down", this},
                                   [stepFloor] { stepFloor(1); });
}

void LevelWorkspace::updateFloorList() {
    const QSignalBlocker blocker(floorCombo_);
    floorCombo_->clear();
    floorCombo_->addItem(Tr::tr("All floors"), -1);
    for (int floor = static_cast<int>(view_->getFloorHeights().size()) - 1; floor >= 0; --floor)
        floorCombo_->addItem(Tr::tr("Floor %1").arg(floor + 1), floor);
    floorCombo_->setCurrentIndex(floorCombo_->findData(view_->cutawayFloor));
}

void LevelWorkspace::addOverlayMenu() {
    auto* menu = new QMenu(this);
    auto* colourModeGroup = new QActionGroup(this);
    const auto addOption = [&](const QString& id, const QString& text, bool checked, const auto& applyOption) {
        const ActionSpec spec{id, text, "Level/Overlays", "", "", this, true, menu->actions().empty()};
        QAction* action = getContext().actions.addAction(spec, [this, applyOption] {
            applyOption();
            view_->updateDecorations();
        });
        action->setChecked(checked);
        menu->addAction(action);
        return action;
    };
    RoomColourMode& current = view_->annotationOptions.colourMode;
    const auto addColourMode = [&](const QString& id, const QString& text, RoomColourMode mode) {
        colourModeGroup->addAction(addOption(id, text, mode == current, [&current, mode] { current = mode; }));
    };
    addColourMode("level.natural", Tr::tr("Natural colours"), RoomColourMode::Natural);
    addColourMode("level.main_path", Tr::tr("Colour the main path"), RoomColourMode::MainPath);
    addColourMode("level.depth", Tr::tr("Colour by depth"), RoomColourMode::Depth);
    addColourMode("level.floors", Tr::tr("Colour by floor"), RoomColourMode::Floors);
    menu->addSeparator();
    const auto addToggle = [&](const QString& id, const QString& text, bool& enabled) {
        addOption(id, text, enabled, [&enabled] { enabled = !enabled; });
    };
    addToggle("level.structure", Tr::tr("Show start, goal, locks and loops"), view_->annotationOptions.showFlowMarkers);
    addToggle("level.sockets", Tr::tr("Show sockets"), view_->annotationOptions.showSockets);
    addToggle("level.spawns", Tr::tr("Show spawns"), view_->annotationOptions.showSpawns);
    addToggle("level.ceilings", Tr::tr("Show ceilings"), view_->showCeilings);
    addMenuButton(*toolBar_, Tr::tr("Overlays"), menu);
}

void LevelWorkspace::addMapViews() {
    auto* mapView = new LevelMapView(getPreview());
    mapView->onRoomOpened = [this](int room) { revealPrefab(getDocument(), *view_->getLevel(), room); };
    mapView->onRoomClicked = [this](int room, bool additive) {
        if (room >= 0 && additive)
            view_->getRoomSelection().toggleRoom(room);
        else if (!additive)
            view_->getRoomSelection().setRooms(room < 0 ? std::set<int>{} : std::set{room});
    };
    view_->onDecorationsUpdated = [this, mapView] {
        const std::vector<int>& heights = view_->getFloorHeights();
        const int floor = view_->cutawayFloor;
        const auto floorY = floor >= 0 && floor < std::ssize(heights) ? std::optional(heights[floor]) : std::nullopt;
        mapView->setFloorAndSelection(floorY, view_->getRoomSelection().getRooms());
    };
    const auto addToggle = [this](QWidget* view, const ActionSpec& spec) {
        splitter_->addWidget(view);
        view->hide();
        QAction* action = getContext().actions.addAction(spec);
        connect(action, &QAction::toggled, view, [this, view](bool visible) {
            view->setVisible(visible);
            splitter_->setSizes(QList<int>(splitter_->count(), splitter_->width()));
        });
        toolBar_->addAction(action);
    };
    addToggle(mapView, {"level.map", Tr::tr("Map"), "Level", "M", "map", this, true});
    addToggle(new SeedGallery(getContext()),
              {"level.gallery", Tr::tr("Gallery of seeds"), "Level", "G", "gallery", this, true});
}

void LevelWorkspace::addReplayControls() {
    replaySlider_->setObjectName("level.replay_position");
    replaySlider_->hide();
    replayAction_ = getContext().actions.addAction(
        {"level.replay", Tr::tr("Replay the generation"), "Level", "Shift+Space", "play", this, true, true}, [this] {
            const Level* level = replayAction_->isChecked() ? view_->getLevel() : nullptr;
            const int stepCount = static_cast<int>(!level           ? 0
                                                   : level->tileMap ? level->tileMap->steps.size()
                                                                    : level->layout.rooms.size());
            replayAction_->setChecked(stepCount > 0);
            replaySlider_->setVisible(stepCount > 0);
            replaySlider_->setRange(1, std::max(1, stepCount));
            replaySlider_->setValue(1);
            view_->replayStep = stepCount > 0 ? std::optional(1) : std::nullopt;
            view_->updateDecorations();
            if (stepCount > 0)
                replayTimer_.start(std::clamp(6000 / stepCount, 40, 300));
        });
    toolBar_->addAction(replayAction_);
    connect(&replayTimer_, &QTimer::timeout, this, [this] {
        if (!replayAction_->isChecked() || replaySlider_->value() == replaySlider_->maximum())
            return replayTimer_.stop();
        replaySlider_->setValue(replaySlider_->value() + 1 + replaySlider_->maximum() / 150);
    });
    connect(replaySlider_, &QSlider::actionTriggered, &replayTimer_, &QTimer::stop);
    connect(replaySlider_, &QSlider::valueChanged, this, [this](int step) {
        view_->replayStep = step;
        view_->updateDecorations();
    });
}

} // namespace warren
