#pragma once

#include "core/base/random.h"
#include "core/generation/flow_graph/placement_schedule.h"
#include "core/generation/prefabs/partial_layout.h"

namespace warren {

/// The flow graph for one seed, with the data derived from it.
struct GraphInstance {
    GraphInstance(const RoomRules& rules, NodeDomains& nodeDomains, FlowGraph variant, const Layout& recipePins);

    FlowGraph graph;
    GraphPins pins;
    PlacementSchedule schedule;
    std::vector<int> degrees;
    std::vector<std::string> nodeNames;
};

/// A partly placed GraphInstance. Any task can be undone, together with its dependents.
class GraphSearchState {
public:
    explicit GraphSearchState(const RoomRules& roomRules);

    const RoomRules& rules;
    const CompiledPrefabSet& prefabSet;
    const GraphInstance* instance = nullptr;
    PartialLayout layout;
    Random random{0};
    RejectionCounts rejections;
    std::int64_t remainingSteps = 0;
    /// By node: its candidate prefabs, whether one prefab is reserved for it, and its room index or -1.
    std::vector<PrefabDomain*> domains;
    std::vector<bool> hasReservedPrefab;
    std::vector<int> roomByNode;
    /// By node: the number of its edges without a door, and the number of unplaced nodes beyond them.
    std::vector<int> openEdgeCounts;
    std::vector<int> pendingNodeCounts;
    /// The tasks whose rooms blocked a placement since this list was last cleared.
    std::vector<int> blockingTasks;

    /// Removes everything except the pinned rooms.
    void reset();

    void beginTask(int task);
    /// `neighbourRoom` is the room across the new door, or -1. Records the reason for a rejection.
    bool canPlace(const OrientedPrefab& orientation, Int3 position, int neighbourRoom);
    /// `node` is -1 for a connector.
    int addRoom(int orientation, Int3 position, int node);
    /// Records the most recent door as the last door of `arc`.
    void completeArc(const Arc& arc);
    void reopenArc(const Arc& arc);
    /// Removes the current task's most recent rooms and doors.
    void truncate(int roomCount, int doorCount);
    void commitTask();

    bool isTaskCompleted(int task) const { return taskRanges_[task].isCompleted; }
    /// Without an outward bias, a branch of hundreds of rooms repeatedly encloses itself.
    bool needsOutwardBias() const { return taskRanges_.size() > 400 && !rules.isBounded; }
    int getCompletedTaskCount() const { return completedTaskCount_; }
    /// Returns the weighted count of the nodes that undoing `task` would remove. Counting stops at `maxCost`.
    int computeUndoCost(int task, int maxCost) const;
    void undoTask(int task);

    int getNode(int room) const { return rooms_[room].node; }
    int getTask(int room) const { return rooms_[room].task; }
    /// Whether the cells in front of `end` are free, to the minimum prefab depth. Records the blocking task.
    bool hasDoorClearance(const DoorEnd& end);
    /// Whether the nodes near the rooms with index >= `firstRoom` still have space for their open edges.
    bool hasSpaceForOpenEdges(int firstRoom);
    int countOpenRequiredPorts(int room) const;

    /// Compacts the room and door indexes. Only completed edges get their locks and one-way doors.
    void writeLayout(Layout& output, Seed seed) const;

private:
    struct RoomOwner {
        int node;
        int task;
    };
    struct TaskRange {
        Range rooms;
        Range doors;
        bool isCompleted = false;
    };

    void releaseNode(int room);
    void adjustPendingNodeCount(int task, int sign);
    bool hasEnoughClearPorts(int room);

    int clearance_ = 1;
    int currentTask_ = -1;
    int completedTaskCount_ = 0;
    std::vector<RoomOwner> rooms_;
    std::vector<TaskRange> taskRanges_;
    std::vector<int> doorByEdge_;
    std::vector<bool> isEdgeReversed_;
    std::vector<int> scratch_;
};

} // namespace warren
