#pragma once

#include "core/base/copy_on_write.h"
#include "core/graph/adjacency_list.h"

#include <vector>

namespace warren {

struct Door;
struct Layout;
struct Level;
struct Project;
struct Room;
struct Socket;

/// Whether `door`, ignoring its lock, leads out of the room on `fromSide`, whose socket is `exit`, into `entry`.
bool canPassDoor(const Door& door, int fromSide, const Socket& exit, const Socket& entry);

/// The connectivity of a level's rooms. It respects one-way doors and socket groups, and ignores locks. Call `build`
/// for each level to reuse its memory.
class LevelGraph {
public:
    LevelGraph() = default;
    explicit LevelGraph(const Level& level) { build(level); }
    LevelGraph(const Project& project, const Layout& layout) { build(project, layout); }

    void build(const Level& level);
    void build(const Project& project, const Layout& layout, const CopyOnWriteList<Room>* generatedPrefabs = nullptr);

    /// Arcs are labelled with door indexes. Vertex n is socket group 0 of room n; the vertices of other groups follow.
    const AdjacencyList& getAdjacency() const { return adjacency_; }
    int getVertexRoom(int vertex) const {
        return vertex < roomCount_ ? vertex : extraVertices_[vertex - roomCount_].first;
    }
    const BreadthFirstSearch& getStartSearch() const { return startSearch_; }

    /// By room, the distance from the start in doors; -1 if unreachable, as in a partial level.
    const std::vector<int>& getDepths() const { return depths_; }
    int getMaxDepth() const { return maxDepth_; }
    /// The rooms of a shortest path from start to goal inclusive, and the doors between them.
    const std::vector<int>& getMainPath() const { return mainPath_; }
    const std::vector<int>& getMainPathDoors() const { return mainPathDoors_; }
    /// Indexed by room.
    const std::vector<int>& getDoorCounts() const { return doorCounts_; }
    /// Counts the rooms that have exactly one door, excluding the start and the goal.
    int getDeadEndCount() const { return deadEndCount_; }
    /// Counts independent cycles. Parallel doors between the same two rooms do not form one.
    int getLoopCount() const { return loopCount_; }

private:
    int getOrAddVertex(int room, int group);
    void countLoops(const Layout& layout);

    int roomCount_ = 0;
    int maxDepth_ = 0;
    int deadEndCount_ = 0;
    int loopCount_ = 0;
    std::vector<Arc> arcs_;
    AdjacencyList adjacency_;
    BreadthFirstSearch startSearch_;
    /// The (room, group) of each vertex of a nonzero group. The next two members link them into a list per room.
    std::vector<std::pair<int, int>> extraVertices_;
    std::vector<int> previousExtraIndexes_;
    std::vector<int> lastExtraIndexByRoom_;
    std::vector<std::pair<int, int>> adjacentPairs_;
    std::vector<int> depths_;
    std::vector<int> mainPath_;
    std::vector<int> mainPathDoors_;
    std::vector<int> doorCounts_;
};

} // namespace warren
