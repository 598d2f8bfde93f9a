#include "editor/workspaces/flow/flow_workspace.h"

#include "core/editing/graph_patterns.h"
#include "core/model/collections.h"
#include "core/model/room.h"
#include "editor/framework/action_registry.h"
#include "editor/framework/preview_model.h"
#include "editor/widgets/style.h"
#include "editor/workspaces/level/level_view.h"

#include <QBoxLayout>

namespace warren {
namespace {

enum FlowPage { GraphPage, LevelDiagramPage, NoRecipePage };

/// A larger room graph is illegible and slow to draw.
constexpr std::size_t maxDiagramRooms = 3000;

QLabel* makeHintLabel(const QString& text) {
    QLabel* hint = makeNoteLabel(text);
    hint->setContentsMargins(10, 4, 8, 4);
    return hint;
}

} // namespace

FlowWorkspace::FlowWorkspace(const EditorContext& context)
    : Workspace(context, "Flow"), canvas_(new GraphCanvas(context)) {
    addRecipeActions();
    pages_->addWidget(makeGraphPage());
    pages_->addWidget(makeLevelDiagramPage());
    pages_->addWidget(
        makeEmptyState("flow", Tr::tr("No recipe yet"), Tr::tr("A recipe says how rooms become a level."),
                       {context.actions.findAction("recipe.new"), context.actions.findAction("recipe.new_graph")}));
    failureCard_ = makeFailureCard();
    splitter_->setHandleWidth(3);
    splitter_->addWidget(stackVertically(new QWidget, {pages_, failureCard_}, pages_));
    stackVertically(this, {splitter_});

    for (const auto signal : {&Document::changed, &Document::selectionChanged, &Document::requestChanged})
        connect(&getDocument(), signal, this, &FlowWorkspace::refreshPages);
    connect(&getDocument(), &Document::projectReplaced, this, [this] { displayedRecipe_ = -1; });
    connect(&getPreview(), &PreviewModel::levelUpdated, this, [this] {
        refreshPages();
        updateLevelDiagramPage();
    });
}

void FlowWorkspace::addRecipeActions() {
    ActionRegistry& actions = getContext().actions;
    const auto addRecipe = [this](const std::function<Recipe(const Project&)>& makeRecipe) {
        const PropertyPath path = PropertyPath{} / collections::recipes / getDocument().getProject().recipes.size();
        const auto appendRecipe = [&](Project& project) { project.recipes.emplace_back(makeRecipe(project)); };
        if (getDocument().applyEdit(Tr::tr("New graph recipe"), appendRecipe))
            getDocument().revealPath(path);
    };
    const auto convertLevel = [this](const Project& project) {
        if (!getPreview().getLevel() || getPreview().getFailure())
            throw InputError(Tr::tr("There is no generated level to convert to a graph.").toStdString());
        return convertLevelToGraph(project, *getPreview().getLevel());
    };
    actions.addAction({"recipe.new_graph", Tr::tr("New graph recipe"), "Project", "", "flow"},
                      [=] { addRecipe([](const Project& project) { return makeGraphRecipe(project, "graph"); }); });
    actions.addAction({"flow.from_level", Tr::tr("Draw this level as a graph"), "Flow", "", "level", levelDiagramView_},
                      [=] { addRecipe(convertLevel); });
    actions.addAction({"flow.frame", Tr::tr("Frame all"), "Flow", "F", "frame", this}, [this] {
        canvas_->frameAll();
        levelDiagramView_->frameAll();
    });
}

QWidget* FlowWorkspace::makeGraphPage() {
    QToolBar* toolBar = makeWorkspaceToolBar();
    addGraphCommands(getContext(), *canvas_, *toolBar);
    QList<QAction*> patternActions;
    for (const GraphPattern& pattern : getGraphPatterns())
        patternActions << getContext().actions.findAction(QString("flow.") + pattern.id);
    emptyState_ = makeEmptyState("flow", Tr::tr("Draw the level's flow"),
                                 Tr::tr("Double-click to add a room, or start from a pattern."), patternActions);
    (new QVBoxLayout(canvas_))->addWidget(emptyState_);
    return stackVertically(
        new QWidget,
        {toolBar, canvas_, makeHintLabel(Tr::tr("Double-click adds a node. Drag from its + to connect it."))}, canvas_);
}

QWidget* FlowWorkspace::makeLevelDiagramPage() {
    QToolBar* toolBar = makeWorkspaceToolBar();
    for (const QString id : {"recipe.new_graph", "flow.from_level"})
        addTextButton(*toolBar, getContext().actions.findAction(id));
    toolBar->addAction(getContext().actions.findAction("flow.frame"));
    constraintSummaryLabel_->setObjectName("flow.rules");
    constraintSummaryLabel_->setTextFormat(Qt::RichText);
    constraintSummaryLabel_->setWordWrap(true);
    constraintSummaryLabel_->setContentsMargins(10, 6, 8, 6);
    levelDiagramView_->setObjectName("flow.level");
    levelDiagramView_->onNodeOpened = [this](int room) {
        if (const auto level = getPreview().getLevel())
            revealPrefab(getDocument(), *level, room);
    };
    QLabel* legend = makeHintLabel({});
    legend->setTextFormat(Qt::RichText);
    const auto formatEntry = [](const QColor& colour, const QString& name) {
        return QString("<span style='color: %1'>■</span> %2 &nbsp; ").arg(colour.name(), name);
    };
    legend->setText(formatEntry(colours::success, Tr::tr("start")) + formatEntry(colours::accent, Tr::tr("main path")) +
                    formatEntry(colours::warning, Tr::tr("goal")) +
                    formatEntry(colours::faint.lighter(125), Tr::tr("branch")) + Tr::tr("Double-click opens a room."));
    return stackVertically(new QWidget, {toolBar, constraintSummaryLabel_, levelDiagramView_, legend},
                           levelDiagramView_);
}

QWidget* FlowWorkspace::makeFailureCard() {
    auto* card = new QFrame;
    card->setProperty("role", "failure");
    failureLabel_->setObjectName("flow.failure");
    failureLabel_->setTextFormat(Qt::PlainText);
    failureLabel_->setWordWrap(true);
    fixButton_->setObjectName("flow.fix");
    connect(fixButton_, &QPushButton::clicked, this, [this] {
        const std::optional<LayoutFailure> failure = getPreview().getFailure();
        if (failure && failure->diagnostic.fix && !getPreview().isBusy())
            getDocument().applyEdit(toQString(failure->diagnostic.fix->label), failure->diagnostic.fix->apply);
    });
    auto* layout = new QVBoxLayout(card);
    layout->addWidget(failureLabel_);
    layout->addWidget(fixButton_, 0, Qt::AlignLeft);
    card->hide();
    return card;
}

bool FlowWorkspace::canEditPath(const PropertyPath& path) const {
    return path.startsWith(PropertyPath{} / collections::recipes) ||
           path.startsWith(PropertyPath{} / collections::sizes);
}

bool FlowWorkspace::handleEditCommand(EditCommand command) {
    return pages_->currentIndex() == GraphPage && executeGraphCommand(getContext(), *canvas_, command);
}

void FlowWorkspace::showEvent(QShowEvent*) {
    // The 3D view is expensive, so it is created on first show.
    if (splitter_->count() == 1) {
        splitter_->addWidget(new LevelView(getContext()));
        splitter_->setSizes({6000, 4000});
    }
    refreshPages();
    updateLevelDiagramPage();
}

void FlowWorkspace::refreshPages() {
    if (!isVisible())
        return;
    const int index = getDocument().getCurrentRecipeIndex();
    const Recipe* recipe = index < 0 ? nullptr : &*getDocument().getProject().recipes[index];
    const bool isGraphRecipe =
        recipe && recipe->hasCapability(capability::FlowGraph) && getDocument().getRequest().savedLevel.empty();
    pages_->setCurrentIndex(!recipe ? NoRecipePage : isGraphRecipe ? GraphPage : LevelDiagramPage);
    if (isGraphRecipe) {
        canvas_->rebuildDiagram();
        emptyState_->setVisible(recipe->flowGraph.nodes.empty());
    }
    if (std::exchange(displayedRecipe_, index) != index)
        canvas_->frameAll();
    updateFailureCard();
}

void FlowWorkspace::updateLevelDiagramPage() {
    if (!isVisible() || pages_->currentIndex() != LevelDiagramPage)
        return;
    const Project& project = getDocument().getProject();
    const Recipe& recipe = *project.recipes[getDocument().getCurrentRecipeIndex()];
    const SizePreset* size = findById(project.sizes, getDocument().getRequest().size);
    const std::shared_ptr<const Level> level = getPreview().getLevel();
    constraintSummaryLabel_->setVisible(getDocument().getRequest().savedLevel.empty());
    getContext().actions.findAction("flow.from_level")->setEnabled(recipe.hasCapability(capability::PrefabPlacement));
    constraintSummaryLabel_->setText(
        recipe.hasCapability(capability::PrefabPlacement)
            ? formatConstraintSummary(recipe, size ? size->roomCount : recipe.grow.roomCount,
                                      getPreview().getFailure() ? nullptr : level.get())
            : Tr::tr("This recipe makes a map of its own. Its settings are in the inspector, and its "
                     "areas connect as below."));
    levelDiagramView_->setDiagram(level && level->layout.rooms.size() <= maxDiagramRooms ? makeLevelDiagram(*level)
                                                                                         : Diagram{});
    if (level && level->layout.rooms.size() > maxDiagramRooms)
        constraintSummaryLabel_->setText(
            constraintSummaryLabel_->text() + "<p>" +
            Tr::tr("The graph is drawn for levels of up to %1 rooms.").arg(maxDiagramRooms) + "</p>");
    levelDiagramView_->frameAll();
}

void FlowWorkspace::updateFailureCard() {
    const std::optional<LayoutFailure>& failure = getPreview().getFailure();
    failureCard_->setVisible(failure && pages_->currentIndex() != NoRecipePage && !emptyState_->isVisible());
    if (!failure)
        return;
    failureLabel_->setText(toQString(failure->diagnostic.message));
    fixButton_->setVisible(failure->diagnostic.fix.has_value());
    if (failure->diagnostic.fix)
        fixButton_->setText(toQString(failure->diagnostic.fix->label).replace('&', "&&"));
}

} // namespace warren
