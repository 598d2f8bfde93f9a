
#include "core/base/diagnostic.h"
#include "core/editing/graph_keys.h"
#include "core/editing/graph_patterns.h"
#include "core/model/project_file.h"
#include "editor/framework/action_registry.h"
#include "editor/widgets/style.h"
#include "editor/workspaces/flow/graph_canvas.h"

#include <ranges>

namespace warren {
namespace {

constexpr const char* graphMimeType = "application/x-warren-graph";

struct GraphElementCommand {
    const char* name;
    const char* text;
    const char* shortcut;
    const char* icon;
    bool appliesToEdges;
    void (*apply)(Recipe&, int);
};

void toggleNodeOptional(Recipe& recipe, int node) {
    PerDifficulty<double>& chance = recipe.flowGraph.nodes[node].chance;
    chance = chance == GraphNode{}.chance ? 0.5 : 1.0;
}

void toggleNodeRun(Recipe& recipe, int node) {
    Range& run = recipe.flowGraph.nodes[node].repeatCount;
    run = run.max > 1 ? Range{} : Range{2, 3};
}

constexpr std::array<GraphElementCommand, 7> graphElementCommands{{
    {"start", QT_TRANSLATE_NOOP("Tr", "Make it the start"), "Shift+S", "play", false,
     [](Recipe& recipe, int node) { recipe.start = recipe.flowGraph.nodes[node].id; }},
    {"goal", QT_TRANSLATE_NOOP("Tr", "Make it the goal"), "Shift+G", "flag", false,
     [](Recipe& recipe, int node) { recipe.goal = recipe.flowGraph.nodes[node].id; }},
    {"optional", QT_TRANSLATE_NOOP("Tr", "Optional node"), "P", "optional", false, toggleNodeOptional},
    {"run", QT_TRANSLATE_NOOP("Tr", "Run of rooms"), "R", "copy", false, toggleNodeRun},
    {"key", QT_TRANSLATE_NOOP("Tr", "Put the key here"), "K", "key", false, toggleNodeKey},
    {"lock", QT_TRANSLATE_NOOP("Tr", "Lock or unlock"), "L", "lock", true, toggleEdgeLock},
    {"one_way", QT_TRANSLATE_NOOP("Tr", "One-way door"), "O", "arrow", true, cycleEdgeDirection},
}};

void addElementCommand(const EditorContext& context, GraphCanvas& canvas, QToolBar& toolBar,
                       const GraphElementCommand& command) {
    const auto getElements = [&command](const GraphSelection& selection) {
        return command.appliesToEdges ? selection.edges : selection.nodes;
    };
    QAction* action = context.actions.addAction(
        {QString("flow.") + command.name, Tr::tr(command.text), "Flow", command.shortcut, command.icon, &toolBar},
        [&canvas, &command, getElements] {
            canvas.editGraph(Tr::tr(command.text), [&](Recipe& recipe, GraphSelection& selection) {
                for (const int element : getElements(selection))
                    command.apply(recipe, element);
            });
        });
    action->setEnabled(false);
    QObject::connect(&context.document, &Document::selectionChanged, &canvas, [&canvas, action, getElements] {
        action->setEnabled(!getElements(canvas.getSelection()).empty());
    });
    toolBar.addAction(action);
}

QMenu* makePatternMenu(const EditorContext& context, GraphCanvas& canvas, QToolBar& toolBar) {
    auto* menu = new QMenu(Tr::tr("Add a pattern"), &toolBar);
    for (const GraphPattern& pattern : getGraphPatterns()) {
        QAction* action = context.actions.addAction(
            {QString("flow.") + pattern.id, Tr::tr(pattern.name), "Flow", "", "", &toolBar, false, menu->isEmpty()},
            [&canvas, &pattern] {
                canvas.editGraph(Tr::tr("Add pattern"), [&pattern](Recipe& recipe, GraphSelection& selection) {
                    insertGraphPattern(recipe, pattern, selection.nodes.empty() ? -1 : selection.nodes.front());
                    selection = {};
                });
                canvas.frameAll();
            });
        menu->addAction(action);
    }
    return menu;
}

void pasteGraph(GraphCanvas& canvas, const std::string& text) {
    canvas.editGraph(Tr::tr("Paste nodes"), [&text](Recipe& recipe, GraphSelection& selection) {
        const Project container = readProject(text, Tr::tr("The clipboard").toStdString());
        for (const auto& copiedRecipe : container.recipes)
            selection = {mergeGraph(recipe, *copiedRecipe, {2 * flowGridSize, 3 * flowGridSize})};
    });
}

} // namespace

void addGraphCommands(const EditorContext& context, GraphCanvas& canvas, QToolBar& toolBar) {
    ActionRegistry& actions = context.actions;
    toolBar.addAction(actions.addAction({"flow.node", Tr::tr("Add node"), "Flow", "N", "add", &toolBar, false, true},
                                        [&canvas] { canvas.addNodeAtCursor(); }));
    toolBar.addSeparator();
    for (const GraphElementCommand& command : graphElementCommands)
        addElementCommand(context, canvas, toolBar, command);
    toolBar.addSeparator();
    toolBar.addAction(actions.addAction({"flow.tidy", Tr::tr("Tidy up"), "Flow", "T", "flow", &toolBar}, [&canvas] {
        canvas.editGraph(Tr::tr("Tidy up"), [](Recipe& recipe, GraphSelection&) { autoLayoutGraph(recipe); });
        canvas.frameAll();
    }));
    toolBar.addAction(actions.findAction("flow.frame"));
    QToolButton* patternsButton = addMenuButton(toolBar, Tr::tr("Patterns"), makePatternMenu(context, canvas, toolBar));
    patternsButton->setIcon(getIcon("down"));
    patternsButton->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);

    canvas.onNodeOpened = [&actions](int) { actions.findAction("edit.rename")->trigger(); };
    canvas.onContextMenu = [&actions, &canvas, patternsButton](QPoint pixel) {
        QMenu menu(&canvas);
        menu.addAction(actions.findAction("flow.node"));
        menu.addMenu(patternsButton->menu());
        menu.addSeparator();
        for (const GraphElementCommand& command : graphElementCommands)
            if (QAction* action = actions.findAction(QString("flow.") + command.name); action->isEnabled())
                menu.addAction(action);
        menu.addSeparator();
        menu.addActions({actions.findAction("edit.duplicate"), actions.findAction("edit.delete")});
        menu.exec(canvas.mapToGlobal(pixel));
    };
}

bool executeGraphCommand(const EditorContext& context, GraphCanvas& canvas, EditCommand command) {
    const Recipe recipe = *context.document.getProject().recipes[context.document.getCurrentRecipeIndex()];
    GraphSelection selection = canvas.getSelection();
    if (command == EditCommand::SelectAll) {
        canvas.setSelection(
            {std::views::iota(0, static_cast<int>(recipe.flowGraph.nodes.size())) | std::ranges::to<std::vector>()});
        return true;
    }
    if (command == EditCommand::Paste) {
        const auto text = getClipboardData(graphMimeType);
        if (text)
            pasteGraph(canvas, *text);
        return text.has_value();
    }
    if (selection.nodes.empty() && selection.edges.empty())
        return false;

    Project container;
    container.recipes = {extractSubgraph(recipe, selection.nodes)};
    if (command == EditCommand::Duplicate)
        pasteGraph(canvas, writeProject(container));
    if (command == EditCommand::Copy || command == EditCommand::Cut)
        setClipboardData(graphMimeType, writeProject(container));
    if (command == EditCommand::Delete || command == EditCommand::Cut)
        canvas.editGraph(Tr::tr("Delete"), [](Recipe& edited, GraphSelection& deleted) {
            removeNodesAndEdges(edited, deleted.nodes, deleted.edges);
            deleted = {};
        });
    return true;
}

} // namespace warren
