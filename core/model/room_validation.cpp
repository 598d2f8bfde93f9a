#include "core/model/room_validation.h"

#include "core/base/strings.h"
#include "core/model/property_editing.h"

#include <algorithm>
#include <set>

namespace warren {
namespace {

template <class Item>
void checkUids(const Room& room, const std::vector<Item>& items, const PropertyPath& listPath,
               Diagnostics& diagnostics) {
    std::set<int> seenUids;
    for (std::size_t index = 0; index < items.size(); ++index) {
        if (items[index].uid < 0 || seenUids.insert(items[index].uid).second)
            continue;
        const PropertyPath path = listPath / index / "uid";
        diagnostics.push_back(makeError(
            path, std::format("Two {} of {} have the uid {}.", listPath.segments.back(), room.id, items[index].uid)));
        const auto assignNewUid = [path](Project& project) {
            setValue(project, path, std::to_string(project.rooms[path.getIndex(1)].edit().allocateUid()));
        };
        diagnostics.back().fix = {"Give this one a new uid", assignNewUid};
    }
}

void checkRotations(const Project& project, std::size_t index, Diagnostics& diagnostics) {
    const Room& room = *project.rooms[index];
    const PropertyPath path = PropertyPath{} / collections::rooms / index / "turns";
    if (room.allowedQuarterTurns.empty()) {
        diagnostics.push_back(makeError(
            path, std::format("{} has an empty \"turns\" list. Allow turn 0 to place it unrotated.", room.id)));
        diagnostics.back().fix = {"Allow turn 0", [path](Project& target) { setValue(target, path, "[0]"); }};
    }
    if (project.cellSize.x != project.cellSize.z &&
        std::ranges::any_of(room.allowedQuarterTurns, [](int rotation) { return rotation % 2 == 1; })) {
        diagnostics.push_back(
            makeError(path, std::format("{} may make a quarter turn, which needs a cell with equal x and z, not {} and "
                                        "{}. Allow only turns 0 and 2, or make the cell square.",
                                        room.id, formatNumber(project.cellSize.x), formatNumber(project.cellSize.z))));
        diagnostics.back().fix = {"Allow only half turns",
                                  [path](Project& target) { setValue(target, path, "[0, 2]"); }};
    }
}

} // namespace

void validateRoom(const Project& project, std::size_t index, Diagnostics& diagnostics) {
    const Room& room = *project.rooms[index];
    const PropertyPath path = PropertyPath{} / collections::rooms / index;
    checkRotations(project, index, diagnostics);

    for (std::size_t socketIndex = 0; socketIndex < room.sockets.size(); ++socketIndex) {
        if (isSocketOnOuterWall(room, room.sockets[socketIndex]))
            continue;
        const PropertyPath socketPath = path / "sockets" / socketIndex;
        diagnostics.push_back(makeError(
            socketPath,
            std::format("Socket {} of {} is not on an outer wall: it needs the room's cells right behind "
                        "it and none in front{}.",
                        socketIndex, room.id, room.sockets[socketIndex].maxSlide > 0 ? ", wherever it slides" : "")));
        diagnostics.back().fix = {"Remove the socket",
                                  [socketPath](Project& target) { removeValue(target, socketPath); }};
    }

    std::set<std::string_view> groupIds{""};
    for (const PropGroup& group : room.propGroups)
        groupIds.insert(group.id);
    for (std::size_t propIndex = 0; propIndex < room.props.size(); ++propIndex) {
        const std::string& group = room.props[propIndex].group;
        if (groupIds.contains(group))
            continue;
        diagnostics.push_back(makeError(path / "props" / propIndex / "group",
                                        std::format("{} has no prop group \"{}\".", room.id, group)));
        diagnostics.back().fix = {"Add the group", [index, group](Project& target) {
                                      target.rooms[index].edit().propGroups.emplace_back().id = group;
                                  }};
    }

    checkUids(room, room.sockets, path / "sockets", diagnostics);
    checkUids(room, room.structures, path / "structures", diagnostics);
    checkUids(room, room.props, path / "props", diagnostics);
    checkUids(room, room.spawnPoints, path / "spawns", diagnostics);
}

} // namespace warren
