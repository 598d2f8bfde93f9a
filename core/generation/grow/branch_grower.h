#pragma once

#include "core/generation/grow/loop_closer.h"
#include "core/generation/grow/room_picker.h"

namespace warren {

/// Adds branches and loops to the placed rooms until the level has its target room count.
class BranchGrower {
public:
    BranchGrower(GrowState& state, RoomPicker& picker, LoopCloser& loopCloser)
        : state_(state), picker_(picker), loopCloser_(loopCloser), prefabSet_(state.prefabSet) {}

    /// Each of the first `lockCount` lock zones gets a side room for its key, if possible.
    AttemptResult growBranches(const AttemptParameters& parameters, int targetLoopCount, int lockCount);

    /// Adds rooms while they fit, up to the target. Returns whether all required sockets and minimums are satisfied.
    bool growUntilFull(const AttemptParameters& parameters);

private:
    static constexpr int roomsPerChunk = 1000;

    void reset(const AttemptParameters& parameters, int targetLoopCount);
    void addOpenPorts(int room);
    void rebuildOpenPorts();
    void registerNewRooms(const GrowState::Checkpoint& checkpoint);
    PortRef takeOpenPort();
    PlacementConstraints makeConstraints(PortRef portRef) const;
    bool attachRoom(PortRef portRef, bool exhaustive);

    void startBranches(int lockCount);
    void growInChunks();
    void growUntilRemaining(int remainingRoomCount);
    bool runStep();
    bool resolveReservation();
    bool connectLastReservations(PortRef portRef);
    bool placeRequiredPrefab();
    bool closeLoop();
    AttemptResult checkTargets() const;

    GrowState& state_;
    RoomPicker& picker_;
    LoopCloser& loopCloser_;
    const CompiledPrefabSet& prefabSet_;

    AttemptParameters parameters_;
    int targetLoopCount_ = 0;
    int firstGrownRoom_ = 0;
    /// The number of times that growth has stalled. Each retry searches more exhaustively.
    int retryCount_ = 0;
    int targetPrefab_ = -1;
    int unresolvedPort_ = -1;
    std::uint32_t depthFirstThreshold_ = 0;

    std::vector<PortRef> openPorts_;
    std::vector<PortRef> deferredPorts_;
    std::vector<int> openReservations_;
    std::vector<GrowState::Checkpoint> checkpoints_;
};

} // namespace warren
