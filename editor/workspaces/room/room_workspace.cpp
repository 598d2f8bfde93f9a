#include "editor/workspaces/room/room_workspace.h"

#include "core/model/collections.h"
#include "core/model/property_editing.h"
#include "core/model/theme.h"
#include "core/scene/style_catalogue.h"
#include "editor/framework/action_registry.h"
#include "editor/widgets/style.h"
#include "editor/workspaces/room/item_commands.h"

#include <QActionGroup>
#include <QGridLayout>
#include <QLabel>

#include <algorithm>

namespace warren {
namespace {

/// Preserves the current item if it is in `names`.
void setComboItems(QComboBox& combo, const std::vector<std::string>& names) {
    QStringList texts = toQStringList(names);
    texts.removeDuplicates();
    if (combo.property("itemTexts") == texts)
        return;
    const QString currentText = combo.currentText();
    combo.setProperty("itemTexts", texts);
    combo.clear();
    combo.addItems(texts);
    combo.setCurrentIndex(std::max<int>(0, texts.indexOf(currentText)));
}

QComboBox* makeFixedWidthCombo(const QString& name, const QString& toolTip, int characterCount = 9) {
    QComboBox* combo = makeToolBarCombo(name, toolTip);
    combo->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    combo->setMinimumContentsLength(characterCount);
    combo->setMaxVisibleItems(20);
    return combo;
}

} // namespace

RoomWorkspace::RoomWorkspace(const EditorContext& context)
    : Workspace(context, "Room"), view_(new RoomView(context)), pages_(new QStackedLayout(this)),
      optionsBar_(makeWorkspaceToolBar()) {
    auto* page = new QWidget;
    auto* grid = new QGridLayout(page);
    QToolBar* toolBar = makeWorkspaceToolBar();
    toolBar->setOrientation(Qt::Vertical);
    toolBar->setStyleSheet("QToolBar { padding: 2px; spacing: 0; } QToolButton { padding: 2px; }");
    grid->setContentsMargins({});
    grid->setSpacing(0);
    grid->addWidget(optionsBar_, 0, 0, 1, 2);
    grid->addWidget(toolBar, 1, 0);
    grid->addWidget(view_, 1, 1);
    grid->setRowStretch(1, 1);
    pages_->addWidget(makeEmptyState("room", Tr::tr("No rooms yet"),
                                     Tr::tr("Start a room and paint it, or import meshes, Tiled maps or LDtk levels."),
                                     {context.actions.findAction("room.new"), context.actions.findAction("file.import"),
                                      context.actions.findAction("file.import_folder")}));
    pages_->addWidget(page);

    addFloorOptions();
    addViewActions(*view_, "Room", view_->getViewport(), *optionsBar_, [this] { view_->frameSelection(); });
    addSnapOptions();
    addToolOptions();
    addTools(*toolBar);
    addItemCommands(*view_, view_->getToolContext());
    view_->onRoomChanged = [this] {
        const int height = view_->getToolContext().floorHeight;
        floorSpin_->setValue(view_->getToolContext().floorY);
        heightSpin_->setValue(height);
    };
    view_->onEscape = [this] {
        QAction* selectAction = getContext().actions.findAction("room.select");
        selectAction->isChecked() ? view_->getToolContext().selectItems({}) : selectAction->trigger();
    };
    connect(&getDocument(), &Document::changed, this, [this] { syncWithProject(); });
    connect(&getDocument(), &Document::revealRequested, this, [this](const PropertyPath& path) {
        if (const int piece = getDocument().getCurrentIndex(collections::pieces);
            piece >= 0 && path.startsWith(PropertyPath{} / collections::pieces))
            pieceCombo_->setCurrentText(toQString(getDocument().getProject().pieces[piece]->id));
    });
    connect(&getDocument(), &Document::projectReplaced, context.actions.findAction("room.select"), &QAction::trigger);
}

bool RoomWorkspace::canEditPath(const PropertyPath& path) const {
    return path.startsWith(PropertyPath{} / collections::rooms);
}

bool RoomWorkspace::handleEditCommand(EditCommand command) {
    return view_->hasRoom() && executeItemCommand(view_->getToolContext(), command);
}

void RoomWorkspace::addTools(QToolBar& toolBar) {
    auto* group = new QActionGroup(this);
    for (const RoomToolInfo& entry : getRoomTools()) {
        const auto activateTool = [this, &entry] {
            view_->setTool(entry.makeTool(view_->getToolContext()), entry.hint);
            for (const auto& [id, option] : optionActionsByTool_)
                option->setVisible(id == entry.id);
        };
        QAction* action = getContext().actions.addAction({"room." + entry.id, entry.name, "Room/Tools", entry.shortcut,
                                                          "tool_" + entry.id, view_, true, entry.startsGroup},
                                                         activateTool);
        toolBar.addAction(group->addAction(action));
        if (&entry == getRoomTools().data()) {
            action->setChecked(true);
            activateTool();
        }
    }
}

void RoomWorkspace::addFloorOptions() {
    const auto addSpinBox = [this](const QString& name, const QString& prefix, const QString& toolTip, Range range,
                                   int& value) {
        auto* spin = new QSpinBox;
        spin->setObjectName(name);
        spin->setPrefix(prefix);
        spin->setToolTip(toolTip);
        spin->setRange(range.min, range.max);
        spin->setFocusPolicy(Qt::ClickFocus);
        optionsBar_->addWidget(spin);
        connect(spin, &QSpinBox::valueChanged, this, [this, &value](int newValue) {
            value = newValue;
            view_->applyToolSettings();
        });
        return spin;
    };
    floorSpin_ =
        addSpinBox("room.floor", Tr::tr("Floor "), Tr::tr("The floor that is worked on, in cells (Page Up, Page Down)"),
                   {-999, 999}, view_->getToolContext().floorY);
    heightSpin_ =
        addSpinBox("room.height", Tr::tr("Height "), Tr::tr("How many cells high a floor is painted, and stairs rise"),
                   {1, 64}, view_->getToolContext().floorHeight);
    ActionRegistry& actions = getContext().actions;
    actions.addAction({"room.floor_up", Tr::tr("Work a floor higher"), "Room", "PgUp", "up", view_, false, true},
                      [this] { floorSpin_->setValue(floorSpin_->value() + heightSpin_->value()); });
    actions.addAction({"room.floor_down", Tr::tr("Work a floor lower"), "Room", "PgDown", "down", view_},
                      [this] { floorSpin_->setValue(floorSpin_->value() - heightSpin_->value()); });
    QAction* cutaway =
        actions.addAction({"room.cutaway", Tr::tr("Cut away the floors above"), "Room", "C", "cutaway", view_, true});
    connect(cutaway, &QAction::toggled, view_, &RoomView::setForceCutaway);
    QAction* cullWalls = actions.addAction(
        {"room.open_walls", Tr::tr("See through near walls"), "Room", "Shift+C", "open_walls", view_, true});
    cullWalls->setChecked(true);
    connect(cullWalls, &QAction::toggled, view_, &RoomView::setCullNearWalls);
    optionsBar_->addActions({cutaway, cullWalls});
}

void RoomWorkspace::addSnapOptions() {
    QAction* snap = getContext().actions.addAction(
        {"room.snap", Tr::tr("Snap to the grid; Ctrl inverts"), "Room", "Shift+G", "snap", view_, true});
    snap->setChecked(true);
    connect(snap, &QAction::toggled, this, [this](bool enabled) { view_->getToolContext().snapping = enabled; });
    optionsBar_->addAction(snap);
    QComboBox* gridCombo = makeFixedWidthCombo("room.grid", Tr::tr("What things snap to"), 5);
    gridCombo->addItems({Tr::tr("1 cell"), Tr::tr("½ cell"), Tr::tr("¼ cell"), Tr::tr("⅛ cell")});
    gridCombo->setCurrentIndex(2);
    connect(gridCombo, &QComboBox::currentIndexChanged, this,
            [this](int exponent) { view_->getToolContext().gridStep = 1.0 / (1 << exponent); });
    optionsBar_->addWidget(gridCombo);
    optionsBar_->addSeparator();
}

void RoomWorkspace::addToolOptions() {
    RoomToolContext& tools = view_->getToolContext();
    const auto addLabelledCombo = [this](const QString& tool, const QString& label, QComboBox* combo) {
        QWidget* option = makeRowWidget({new QLabel(label), combo});
        option->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
        optionActionsByTool_[tool] = optionsBar_->addWidget(option);
    };
    const auto addToolCombo = [&](const QString& tool, const QString& label, const QString& toolTip,
                                  std::string& target) {
        QComboBox* combo = makeFixedWidthCombo("room." + tool + "_choice", toolTip);
        addLabelledCombo(tool, label, combo);
        connect(combo, &QComboBox::currentTextChanged, this,
                [&target](const QString& text) { target = text.toStdString(); });
        return combo;
    };
    socketTypeCombo_ = addToolCombo("socket", Tr::tr("Type"), Tr::tr("The type of new sockets. Only equal types join."),
                                    tools.socketType);
    tableCombo_ =
        addToolCombo("spawn", Tr::tr("Table"), Tr::tr("The table that new spawn points roll"), tools.spawnTableId);
    pieceCombo_ = addToolCombo("prop", Tr::tr("Piece"), Tr::tr("The piece to place. Lamps and torches give light."),
                               tools.pieceId);
    pieceCombo_->addItem("crate");
    themeCombo_ = makeFixedWidthCombo("room.theme", Tr::tr("The theme in which the room is shown"));
    addLabelledCombo("select", Tr::tr("Theme"), themeCombo_);
    connect(themeCombo_, &QComboBox::activated, view_, &RoomView::setTheme);
}

void RoomWorkspace::syncWithProject() {
    const int page = view_->hasRoom() ? 1 : 0;
    if (pages_->currentIndex() != page) {
        pages_->setCurrentIndex(page);
        // Otherwise the first field gets the focus and consumes the tool shortcuts.
        if (view_->isVisible())
            view_->getViewport().setFocus();
    }
    if (!isVisible() || getDocument().isInGesture())
        return;
    const Project& project = getDocument().getProject();
    std::vector<std::string> types;
    for (const auto& room : project.rooms)
        for (const Socket& socket : room->sockets)
            if (!std::ranges::contains(types, socket.type))
                types.push_back(socket.type);
    types.append_range(getIds(project, collections::socketTypes));
    setComboItems(*socketTypeCombo_, types.empty() ? std::vector{Socket().type} : types);
    setComboItems(*tableCombo_, getIds(project, collections::tables));
    setComboItems(*themeCombo_, getIds(project, collections::themes));
    std::vector<std::string> pieces = getIds(project, collections::pieces);
    for (const std::string& piece : getBuiltInPieceNames())
        if (!piece.ends_with("_marker"))
            pieces.push_back(piece);
    setComboItems(*pieceCombo_, pieces);
}

} // namespace warren
