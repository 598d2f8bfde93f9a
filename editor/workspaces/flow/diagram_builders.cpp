#include "core/editing/graph_edits.h"
#include "core/generation/progression/level_graph.h"
#include "core/graph/graph_drawing.h"
#include "core/model/level.h"
#include "core/model/room.h"
#include "editor/viewport/hud_images.h"
#include "editor/widgets/string_conversion.h"
#include "editor/workspaces/flow/diagram.h"

#include <algorithm>

namespace warren {
namespace {

QString formatNodeBadge(const GraphNode& node, const std::string& difficulty) {
    QStringList parts;
    if (node.chance != GraphNode{}.chance)
        parts << QString("%1%").arg(qRound(node.chance.getValue(difficulty) * 100));
    if (const auto [min, max] = node.repeatCount; max > 1)
        parts << (min == max ? QString("×%1").arg(max) : QString("×%1–%2").arg(min).arg(max));
    return parts.join(' ');
}

} // namespace

Diagram makeRecipeDiagram(const Recipe& recipe, const std::vector<Real2>& positions, const Level* level) {
    std::vector<std::string> keyNames;
    NameMap<std::string> prefabIdByNode;
    if (level && level->request.recipe == recipe.id) {
        keyNames = level->layout.keyNames;
        for (int room = 0; room < std::ssize(level->layout.rooms); ++room)
            if (const int node = level->layout.rooms[room].node; node >= 0)
                prefabIdByNode.emplace(level->layout.nodeNames[node], level->getPrefab(room).id);
    }
    // Keys keep the colours that they have in the level.
    const auto getColourForKey = [&keyNames](const std::string& key) {
        if (key.empty())
            return QColor();
        if (!std::ranges::contains(keyNames, key))
            keyNames.push_back(key);
        return getKeyQColor(static_cast<int>(std::ranges::find(keyNames, key) - keyNames.begin()));
    };

    Diagram diagram;
    for (const GraphNode& node : recipe.flowGraph.nodes) {
        const QString subtitle =
            node.tags.empty() ? toQString(prefabIdByNode[node.id]) : "#" + toQStringList(node.tags).join(" #");
        diagram.nodes.push_back({.position = toQPoint(positions[diagram.nodes.size()]),
                                 .title = toQString(node.id),
                                 .subtitle = subtitle,
                                 .badge = formatNodeBadge(node, level ? level->request.difficulty : ""),
                                 .keyColour = getColourForKey(node.key),
                                 .isGoal = node.id == recipe.goal,
                                 .isOptional = node.chance != GraphNode{}.chance,
                                 .highlighted = node.repeatCount.max > 1});
    }
    if (!diagram.nodes.empty())
        diagram.nodes[findStartNode(recipe)].isStart = true;
    for (const auto& [from, to] : getEdgeEndpoints(recipe)) {
        const GraphEdge& edge = recipe.flowGraph.edges[diagram.edges.size()];
        diagram.edges.push_back({from, to, getColourForKey(edge.lock), edge.oneWay});
    }
    return diagram;
}

Diagram makeLevelDiagram(const Level& level) {
    const Layout& layout = level.layout;
    const int roomCount = static_cast<int>(layout.rooms.size());
    Diagram diagram{.compact = true};
    if (roomCount == 0)
        return diagram;
    DiagramEdges edges;
    for (const Door& door : layout.doors) {
        edges.emplace_back(door.rooms[0], door.rooms[1]);
        diagram.edges.push_back(
            {door.rooms[0], door.rooms[1], door.lock < 0 ? QColor() : getKeyQColor(door.lock), door.oneWay});
    }
    const LevelGraph graph(level);
    for (const Real2 cell :
         computeLayeredLayout(roomCount, edges, std::clamp(layout.start, 0, roomCount - 1), layout.goal)) {
        const int room = static_cast<int>(diagram.nodes.size());
        const int depth = std::max(0, graph.getDepths()[room]);
        const QString subtitle =
            depth == 1 ? Tr::tr("1 door from the start") : Tr::tr("%1 doors from the start").arg(depth);
        diagram.nodes.push_back({.position = {cell.x * 52, cell.y * 48},
                                 .title = toQString(level.getPrefab(room).id),
                                 .subtitle = subtitle,
                                 .isStart = room == layout.start,
                                 .isGoal = room == layout.goal});
    }
    for (const int room : graph.getMainPath())
        diagram.nodes[room].highlighted = true;
    for (const int door : graph.getMainPathDoors())
        diagram.edges[door].highlighted = true;
    for (const PlacedKey& key : layout.keys)
        diagram.nodes[key.room].keyColour = getKeyQColor(key.key);
    return diagram;
}

} // namespace warren
