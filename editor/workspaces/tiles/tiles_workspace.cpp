#include "editor/workspaces/tiles/tiles_workspace.h"

#include "core/model/collections.h"
#include "core/model/level.h"
#include "core/tilemap/assets.h"
#include "editor/framework/document.h"
#include "editor/framework/preview_model.h"
#include "editor/widgets/style.h"
#include "editor/workspaces/tiles/map_reloader.h"

namespace warren {

TilesWorkspace::TilesWorkspace(const EditorContext& context) : Workspace(context, "Tiles") {
    new MapReloader(context, this);
    sourceCombo_->setObjectName("tiles.subject");
    sourceCombo_->setAccessibleName(Tr::tr("What is shown"));
    sourceCombo_->addItems({Tr::tr("The level"), Tr::tr("The current room")});
    projectionCombo_->setObjectName("tiles.side");
    projectionCombo_->setAccessibleName(Tr::tr("How maps are seen"));
    projectionCombo_->addItems({Tr::tr("Maps are top-down"), Tr::tr("Maps are side-view")});
    floorSpin_->setAccessibleName(Tr::tr("Floor"));
    floorSpin_->setPrefix(Tr::tr("Floor "));

    QToolBar* toolBar = makeWorkspaceToolBar();
    toolBar->addWidget(sourceCombo_);
    floorSpinAction_ = toolBar->addWidget(floorSpin_);
    toolBar->addAction(getIcon("frame"), Tr::tr("Frame all"), this, [this] { view_->frameAll(); });
    toolBar->addSeparator();
    toolBar->addWidget(projectionCombo_);
    toolBar->addAction(getIcon("settings"), Tr::tr("Map rules: jump height, climbables, once per level"), this,
                       [this] { getDocument().revealPath(PropertyPath{} / "maps"); });
    stackVertically(this, {toolBar, view_}, view_);

    connect(sourceCombo_, &QComboBox::currentIndexChanged, this, [this] {
        view_->frameAll();
        refreshView();
    });
    connect(projectionCombo_, &QComboBox::activated, this, [this](int index) {
        getDocument().setJson(PropertyPath{} / "maps" / "view", index == 1 ? "\"side\"" : "\"top\"");
    });
    connect(floorSpin_, &QSpinBox::valueChanged, this, [this](int floor) { view_->setFloor(floor); });
    connect(&getPreview(), &PreviewModel::levelUpdated, this, &TilesWorkspace::refreshView);
    connect(&getDocument(), &Document::selectionChanged, this, [this] {
        const Selection& selection = getDocument().getSelection();
        if (isVisible() && !selection.empty() && selection.front().getIndex(1) >= 0 && canEditPath(selection.front())) {
            sourceCombo_->setCurrentIndex(1);
            view_->frameAll();
            refreshView();
        }
    });
}

bool TilesWorkspace::canEditPath(const PropertyPath& path) const {
    if (path.segments.empty())
        return false;
    const int room = path.segments.front() == collections::rooms ? path.getIndex(1) : -1;
    const CopyOnWriteList<Room>& rooms = getDocument().getProject().rooms;
    return path.segments.front() == "maps" || (room >= 0 && room < std::ssize(rooms) && rooms[room]->map);
}

void TilesWorkspace::refreshView() {
    if (!isVisible())
        return;
    job_.cancel();
    projectionCombo_->setCurrentIndex(getDocument().getProject().mapRules->view == MapView::Side ? 1 : 0);
    sourceCombo_->currentIndex() == 1 ? showRoom() : showLevel();
}

void TilesWorkspace::showRoom() {
    floorSpinAction_->setVisible(false);
    const Project& project = getDocument().getProject();
    const int roomIndex = getDocument().getCurrentRoomIndex();
    const Room* room = roomIndex >= 0 ? &*project.rooms[roomIndex] : nullptr;
    const auto map = room && room->map ? getPreview().getAssets()->findMap(room->map->file, room->map->level) : nullptr;
    if (!map)
        return view_->showMessage(Tr::tr(
            "Pick a room that comes from a map. To add some, drop a Tiled map or an LDtk project on the window."));
    auto tileLevel = std::make_shared<TileLevel>(TileLevel{.tileSize = map->tileSize, .parts = {{map}}});
    forEachLayer(map->layers,
                 [&tileLevel](const MapLayer& layer) { tileLevel->parts.front().objects[&layer] = layer.objects; });
    std::vector<TileView::DoorMarker> doors;
    for (const Socket& socket : room->sockets) {
        QStringList labelParts{toQString(socket.type)};
        if (socket.direction != SocketDirection::Both)
            labelParts << (socket.direction == SocketDirection::In ? Tr::tr("in only") : Tr::tr("out only"));
        if (socket.group > 0)
            labelParts << Tr::tr("group %1").arg(socket.group);
        doors.push_back({MapPlane{project.mapRules->view, map->size.y}.toMapDoor(socket), socket.direction,
                         colours::getSeriesColour(socket.group), labelParts.join(", ")});
    }
    view_->setLevel(tileLevel, std::move(doors));
}

void TilesWorkspace::showLevel() {
    if (!getPreview().getLevel() || getPreview().getFailure()) {
        floorSpinAction_->setVisible(false);
        return view_->showMessage(getPreview().getFailure() ? toQString(getPreview().getFailure()->diagnostic.message)
                                                            : Tr::tr("There is no level yet."));
    }
    job_.start([this, level = getPreview().getLevel(), assets = getPreview().getAssets()](const JobControl& control) {
        try {
            const auto tileLevel = std::make_shared<const TileLevel>(composeTileLevel(*level, *assets));
            control.runOnUiThread([this, tileLevel] {
                const auto [bottomPart, topPart] =
                    std::ranges::minmax_element(tileLevel->parts, {}, &TileLevelPart::floor);
                floorSpin_->setRange(bottomPart->floor, topPart->floor);
                floorSpinAction_->setVisible(bottomPart->floor < topPart->floor);
                view_->setLevel(tileLevel);
            });
        } catch (const JobError& error) {
            control.runOnUiThread([this, message = QString(error.what())] { view_->showMessage(message); });
        }
    });
}

} // namespace warren
