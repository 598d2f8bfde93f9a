#include "core/generation/populate/prop_picker.h"

#include "core/base/random.h"
#include "core/base/weighted_choice.h"
#include "core/model/project.h"

#include <algorithm>
#include <ranges>

namespace warren {
namespace {

constexpr std::uint64_t propStream = hashStreamName("props");

} // namespace

PropPicker::PropPicker(const Project& project, const std::string& difficulty) : difficulty_(difficulty) {
    for (const auto& room : project.rooms) {
        for (const Prop& prop : room->props) {
            if (!prop.limit)
                continue;
            const int index = limitIndexById_.try_emplace(prop.piece, limits_.size()).first->second;
            limits_.resize(limitIndexById_.size(), unlimited);
            limits_[index] = std::min(limits_[index], *prop.limit);
        }
    }
}

void PropPicker::compilePrefabs(const CopyOnWriteList<Room>& rooms, std::size_t firstIndex) {
    prefabs_.resize(firstIndex);
    for (const auto& room : rooms) {
        Prefab& prefab = prefabs_.emplace_back();
        NameMap<std::size_t> groupIndexById;
        for (const PropGroup& group : room->propGroups) {
            groupIndexById.emplace(group.id, prefab.groups.size());
            prefab.groups.push_back({hashStreamName(group.id), group.count});
        }
        for (int index = 0; index < std::ssize(room->props); ++index) {
            const Prop& prop = room->props[index];
            const auto limit = limitIndexById_.find(prop.piece);
            const auto group = groupIndexById.find(prop.group);
            const Candidate candidate{index, prop.uid < 0 ? index : prop.uid,
                                      limit == limitIndexById_.end() ? -1 : limit->second,
                                      prop.chance.getValue(difficulty_), prop.roomRestriction};
            if (group != groupIndexById.end())
                prefab.groups[group->second].members.push_back(candidate);
            else if (candidate.limitIndex < 0 && prop.roomRestriction == RoomRestriction::Anywhere)
                prefab.independentProps.push_back(candidate);
            else
                prefab.constrainedProps.push_back(candidate);
        }
    }
}

void PropPicker::selectProps(Level& level) {
    const std::vector<PlacedRoom>& rooms = level.layout.rooms;
    std::size_t maxPropCount = 0;
    bool hasDependentProps = false;
    for (const PlacedRoom& placedRoom : rooms) {
        const Prefab& prefab = prefabs_[placedRoom.prefab];
        maxPropCount += prefab.independentProps.size();
        hasDependentProps |= !prefab.constrainedProps.empty() || !prefab.groups.empty();
    }
    level.props.resize(maxPropCount);

    // Branch-free: writes every prop and advances only for selected ones, because a random branch mispredicts.
    PlacedProp* next = level.props.data();
    for (int room = 0; room < std::ssize(rooms); ++room) {
        const Seed seed = deriveSeed(rooms[room].seed, propStream);
        for (const Candidate& candidate : prefabs_[rooms[room].prefab].independentProps) {
            *next = {room, candidate.prop};
            next += toUnitInterval(deriveSeed(seed, candidate.uid)) < candidate.chance ? 1 : 0;
        }
    }
    level.props.resize(next - level.props.data());
    if (!hasDependentProps)
        return;

    // Rooms are processed in random order, so that limited props do not cluster near the start.
    roomOrder_.assign_range(std::views::iota(0, static_cast<int>(rooms.size())));
    Random(deriveSeed(level.seed, propStream)).shuffle(roomOrder_);
    startRoom_ = level.layout.start;
    goalRoom_ = level.layout.goal;
    remainingCounts_ = limits_;
    dependentProps_.clear();
    for (const int room : roomOrder_)
        selectDependentProps(rooms[room], room);
    const auto getSortKey = [](const PlacedProp& prop) { return std::pair(prop.room, prop.prop); };
    std::ranges::sort(dependentProps_, {}, getSortKey);
    mergedProps_.resize(level.props.size() + dependentProps_.size());
    std::ranges::merge(level.props, dependentProps_, mergedProps_.begin(), {}, getSortKey, getSortKey);
    level.props.swap(mergedProps_);
}

void PropPicker::selectDependentProps(const PlacedRoom& placedRoom, int room) {
    const Prefab& prefab = prefabs_[placedRoom.prefab];
    const Seed seed = deriveSeed(placedRoom.seed, propStream);
    for (const Group& group : prefab.groups)
        selectFromGroup(group, deriveSeed(seed, group.streamHash), room);

    const std::size_t firstIndex = Random(seed ^ propStream).nextIndex(prefab.constrainedProps.size());
    for (std::size_t offset = 0; offset < prefab.constrainedProps.size(); ++offset) {
        const Candidate& candidate = prefab.constrainedProps[(firstIndex + offset) % prefab.constrainedProps.size()];
        if (isAllowed(candidate, room) && toUnitInterval(deriveSeed(seed, candidate.uid)) < candidate.chance)
            acceptCandidate(candidate, room);
    }
}

void PropPicker::selectFromGroup(const Group& group, Seed seed, int room) {
    Random random(seed);
    memberWeights_.clear();
    for (const Candidate& member : group.members)
        memberWeights_.push_back(std::max(member.chance, 0.0));
    for (int remainingCount = random.nextInt(group.count.min, group.count.max); remainingCount > 0; --remainingCount) {
        for (std::size_t member = 0; member < group.members.size(); ++member)
            if (!isAllowed(group.members[member], room))
                memberWeights_[member] = 0;
        const int selected = sampleWeightedIndex(memberWeights_, random);
        if (selected < 0)
            return;
        acceptCandidate(group.members[selected], room);
        memberWeights_[selected] = 0;
    }
}

bool PropPicker::isAllowed(const Candidate& candidate, int room) const {
    return (candidate.limitIndex < 0 || remainingCounts_[candidate.limitIndex] > 0) &&
           (candidate.roomRestriction == RoomRestriction::Anywhere ||
            room == (candidate.roomRestriction == RoomRestriction::Start ? startRoom_ : goalRoom_));
}

void PropPicker::acceptCandidate(const Candidate& candidate, int room) {
    dependentProps_.push_back({room, candidate.prop});
    if (candidate.limitIndex >= 0)
        --remainingCounts_[candidate.limitIndex];
}

} // namespace warren
