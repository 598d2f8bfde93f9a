#include "core/base/strings.h"
#include "core/generation/progression/level_graph.h"
#include "core/model/level.h"
#include "core/model/recipe.h"
#include "editor/widgets/string_conversion.h"
#include "editor/widgets/style.h"
#include "editor/workspaces/flow/flow_workspace.h"

namespace warren {
namespace {

QString formatLimit(const CountLimit& limit) {
    if (limit.max == unlimited)
        return limit.min == 0 ? Tr::tr("any") : Tr::tr("%1 or more").arg(limit.min);
    return limit.min == limit.max ? Tr::tr("exactly %1").arg(limit.min)
                                  : Tr::tr("%1 to %2").arg(limit.min).arg(limit.max);
}

int getLevelHeightInCells(const Level& level) {
    Box bounds = level.getBounds(0);
    for (int room = 1; room < std::ssize(level.layout.rooms); ++room)
        bounds = bounds.getUnion(level.getBounds(room));
    return bounds.size.y;
}

QString formatPercentage(double fraction) {
    return toQString(std::format("{:.0f}%", fraction * 100));
}

QStringList describeOtherConstraints(const Recipe& recipe) {
    QStringList descriptions;
    if (!recipe.start.empty())
        descriptions << Tr::tr("Starts in #%1").arg(toQString(recipe.start));
    if (!recipe.goal.empty())
        descriptions << Tr::tr("Ends in #%1").arg(toQString(recipe.goal));
    if (recipe.grow.branchCount != CountLimit{})
        descriptions << Tr::tr("Side branches: %1").arg(formatLimit(recipe.grow.branchCount));
    if (recipe.grow.maxBranchDepth)
        descriptions << Tr::tr("Branches at most %1 deep").arg(*recipe.grow.maxBranchDepth);
    for (const PathSegmentConstraint& segment : recipe.grow.segmentConstraints) {
        const QString text = segment.rule == PathSegmentRule::Required ? Tr::tr("Some #%1 from %2 to %3 of the way")
                                                                       : Tr::tr("No #%1 from %2 to %3 of the way");
        descriptions << text.arg(toQString(segment.tag), formatPercentage(segment.from), formatPercentage(segment.to));
    }
    for (const AdjacencyExclusion& exclusion : recipe.placement.adjacencyExclusions)
        descriptions << Tr::tr("No #%1 next to #%2").arg(toQString(exclusion.tag), toQString(exclusion.neighbourTag));
    if (!recipe.placement.allowAdjacentRepeats)
        descriptions << Tr::tr("No room twice in a row");
    if (const auto& size = recipe.placement.maxSize)
        descriptions << Tr::tr("Within %1 × %2 × %3 cells").arg(size->x).arg(size->y).arg(size->z);
    return descriptions;
}

} // namespace

QString formatConstraintSummary(const Recipe& recipe, int roomCount, const Level* level) {
    const LevelGraph graph = level ? LevelGraph(*level) : LevelGraph();
    const QString lockNames = recipe.locks.empty() ? Tr::tr("none") : toQString(formatList(recipe.locks));
    const std::vector<std::tuple<QString, std::ptrdiff_t, QString>> metrics{
        {Tr::tr("Rooms"), level ? std::ssize(level->layout.rooms) : 0, formatLimit({roomCount, roomCount})},
        {Tr::tr("Main path"), std::ssize(graph.getMainPath()), formatLimit(recipe.grow.mainPathLength)},
        {Tr::tr("Dead ends"), graph.getDeadEndCount(), Tr::tr("%1 maze").arg(formatPercentage(recipe.grow.branching))},
        {Tr::tr("Loops"), graph.getLoopCount(), formatLimit({recipe.grow.minLoopCount, unlimited})},
        {Tr::tr("Locks"), level ? std::ssize(level->layout.keys) : 0, lockNames},
        {Tr::tr("Floors"), level ? getLevelHeightInCells(*level) : 0, formatLimit(recipe.placement.floorCount)},
    };
    const QString mutedSpan = "<span style='font-size: 11px; color: " + colours::muted.name() + "'>";
    QString html = "<table width='100%'><tr>";
    for (const auto& [name, actual, requested] : metrics)
        html += "<td width='16%'>" + mutedSpan + name + "</span><br><span style='font-size: 17px; font-weight: 600'>" +
                (level ? QString::number(actual) : "–") + "</span><br>" + mutedSpan + requested.toHtmlEscaped() +
                "</span></td>";
    html += "</tr></table>";
    const QStringList descriptions = describeOtherConstraints(recipe);
    if (!descriptions.isEmpty())
        html += "<p style='margin-top: 6px'>" + descriptions.join(".  ").toHtmlEscaped() + ".</p>";
    return html;
}

} // namespace warren
