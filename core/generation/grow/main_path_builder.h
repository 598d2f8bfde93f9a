#pragma once

#include "core/generation/grow/attempt_parameters.h"
#include "core/generation/grow/room_picker.h"

namespace warren {

/// Places the main path from start to goal, room by room, with backtracking.
class MainPathBuilder {
public:
    MainPathBuilder(GrowState& state, RoomPicker& picker);

    /// Builds the whole path in an empty layout.
    AttemptResult buildPath(const AttemptParameters& parameters);
    /// Builds both ends of the path around existing rooms, which occupy the path indexes in `pinnedRange`, from
    /// `firstRoom` to `lastRoom`.
    AttemptResult buildAroundPins(const AttemptParameters& parameters, Range pinnedRange, int firstRoom, int lastRoom);

private:
    /// A prefab reserved for a path index: a tagged start or goal, or a room that a path segment requires.
    struct PathReservation {
        int pathIndex;
        int prefab;
    };

    AttemptResult reservePrefabs(Range pinnedRange);
    bool reservePrefabAtIndex(int pathIndex, const std::vector<int>& prefabs, std::uint32_t requiredTagMask);
    const PathReservation* findNextReservation(int pathIndex, int direction) const;
    PlacementConstraints makeConstraints(int pathIndex, int direction) const;
    AttemptResult placeStart();
    AttemptResult buildSection(int parentRoom, int pathIndex, int direction, int laterRoomCount);
    bool isTooCloseToStart(int parentRoom) const;
    bool extendPath(int parentRoom, int pathIndex, int direction, int laterRoomCount);
    bool attachPreferredRoom(PlacementConstraints constraints);
    ExitRequirement chooseExitRequirement(int remainingPathLength);
    bool attachAtAnyExit(int prefab, const PlacementConstraints& constraints);

    GrowState& state_;
    RoomPicker& picker_;
    const GrowRules& rules_;
    std::vector<int> startPrefabs_;
    std::vector<int> goalPrefabs_;
    std::vector<int> weightedStartPrefabs_;
    std::vector<std::vector<int>> segmentPrefabs_;

    AttemptParameters parameters_;
    int sparePortCount_ = 0;
    bool ascends_ = true;
    std::vector<PathReservation> reservations_;
    std::vector<GrowState::Checkpoint> checkpoints_;
    std::vector<PortRef> exits_;
    std::vector<int> candidates_;
};

} // namespace warren
