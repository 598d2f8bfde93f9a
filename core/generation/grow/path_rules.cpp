#include "core/generation/grow/path_rules.h"

#include "core/model/recipe.h"

#include <algorithm>

namespace warren {

AttemptResult checkPathRules(const GrowRules& rules, const Layout& layout, const MainPathAnalysis& analysis) {
    const GrowSettings& grow = rules.recipe.grow;
    const std::vector<int>& path = analysis.levelGraph.getMainPath();
    if (!grow.mainPathLength.contains(static_cast<int>(path.size())))
        return makeAttemptFailure(FailureCause::PathLength, -1, layout.goal);
    const auto maxDistance = std::ranges::max_element(analysis.distanceToPath);
    if (!grow.branchCount.contains(analysis.branchCount) || *maxDistance > grow.maxBranchDepth.value_or(unlimited))
        return makeAttemptFailure(FailureCause::Branches, -1,
                                  static_cast<int>(maxDistance - analysis.distanceToPath.begin()));
    for (int index = 0; index < std::ssize(grow.segmentConstraints); ++index) {
        const auto [first, last] = getSegmentIndexes(grow.segmentConstraints[index], static_cast<int>(path.size()));
        const bool hasTag = std::any_of(path.begin() + first, path.begin() + last + 1, [&](int room) {
            return (rules.prefabs[layout.rooms[room].prefab].segmentTagMask >> index & 1U) != 0;
        });
        if (hasTag != (grow.segmentConstraints[index].rule == PathSegmentRule::Required))
            return makeAttemptFailure(FailureCause::PathSegment, index, path[first]);
    }
    return {};
}

int findRoomOnShortLoop(const MainPathAnalysis& analysis, int minLength) {
    const AdjacencyList& neighbours = analysis.undirectedGraph;
    std::vector<int> distance(neighbours.getVertexCount(), -1);
    std::vector<int> parent(neighbours.getVertexCount());
    std::vector<int> queue;
    for (int room = 0; room < neighbours.getVertexCount(); ++room) {
        queue = {room};
        distance[room] = 0;
        for (std::size_t index = 0; index < queue.size() && 2 * distance[queue[index]] + 1 < minLength; ++index) {
            for (const Arc& arc : neighbours.getOutArcs(queue[index])) {
                if (distance[arc.to] < 0) {
                    distance[queue.emplace_back(arc.to)] = distance[arc.from] + 1;
                    parent[arc.to] = arc.from;
                } else if (distance[arc.to] >= distance[arc.from] && parent[arc.to] != arc.from &&
                           distance[arc.from] + distance[arc.to] + 1 < minLength) {
                    return room;
                }
            }
        }
        for (const int visited : queue)
            distance[visited] = -1;
    }
    return -1;
}

} // namespace warren
