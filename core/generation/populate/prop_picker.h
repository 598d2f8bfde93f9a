#pragma once

#include "core/model/level.h"
#include "core/model/room.h"

namespace warren {

/// Selects which optional props appear in each room.
class PropPicker {
public:
    PropPicker(const Project& project, const std::string& difficulty);

    void compilePrefabs(const CopyOnWriteList<Room>& rooms, std::size_t firstIndex);
    void selectProps(Level& level);

private:
    struct Candidate {
        int prop = 0;
        int uid = 0;
        /// Index into limits_, or -1.
        int limitIndex = -1;
        double chance = 1;
        RoomRestriction roomRestriction = RoomRestriction::Anywhere;
    };
    struct Group {
        std::uint64_t streamHash = 0;
        Range count;
        std::vector<Candidate> members;
    };
    struct Prefab {
        /// Props that depend only on their own chance.
        std::vector<Candidate> independentProps;
        std::vector<Candidate> constrainedProps;
        std::vector<Group> groups;
    };

    void selectDependentProps(const PlacedRoom& placedRoom, int room);
    void selectFromGroup(const Group& group, Seed seed, int room);
    bool isAllowed(const Candidate& candidate, int room) const;
    void acceptCandidate(const Candidate& candidate, int room);

    std::string difficulty_;
    NameMap<int> limitIndexById_;
    std::vector<Prefab> prefabs_;
    std::vector<int> limits_;

    int startRoom_ = 0;
    int goalRoom_ = 0;
    std::vector<int> remainingCounts_;
    std::vector<int> roomOrder_;
    std::vector<double> memberWeights_;
    std::vector<PlacedProp> dependentProps_;
    std::vector<PlacedProp> mergedProps_;
};

} // namespace warren
