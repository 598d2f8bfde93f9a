#include "core/generation/prefabs/stored_layouts.h"

#include "core/base/random.h"
#include "core/base/strings.h"
#include "core/generation/prefabs/partial_layout.h"
#include "core/generation/prefabs/room_feasibility.h"
#include "core/generation/progression/level_graph.h"
#include "core/generation/progression/locks_and_keys.h"
#include "core/model/project.h"
#include "core/model/room.h"
#include "core/model/stored_layout.h"

#include <algorithm>

namespace warren {
namespace {

class LayoutRestorer {
public:
    LayoutRestorer(const RoomRules& rules, const PropertyPath& path, const std::string& messagePrefix)
        : rules_(rules), path_(path), messagePrefix_(messagePrefix), partialLayout_(rules) {}

    Layout buildLayout(const StoredLayout& stored) {
        partialLayout_.reset(static_cast<int>(stored.rooms.size()));
        for (int prefab = 0; prefab < std::ssize(rules_.prefabs); ++prefab)
            prefabById_.emplace(rules_.getPrefab(prefab).id, prefab);
        for (const StoredRoom& room : stored.rooms)
            addRoom(room);
        for (const StoredDoor& door : stored.doors)
            addDoor(door);
        for (const StoredKey& key : stored.keys)
            if (!key.key.empty())
                layout_.keys.push_back({internKey(key.key), checkRoomIndex(key.room)});
        layout_.start = stored.start ? checkRoomIndex(*stored.start) : -1;
        layout_.goal = stored.goal ? checkRoomIndex(*stored.goal) : -1;
        return std::move(layout_);
    }

private:
    template <class... Args>
    [[noreturn]] void throwError(std::format_string<Args...> format, Args&&... args) const {
        throwConstraintError(path_, "{}{}", messagePrefix_, std::format(format, std::forward<Args>(args)...));
    }

    int checkRoomIndex(int index) const {
        if (index >= std::ssize(layout_.rooms))
            throwError("it refers to room {}, and has only {}.", index, formatCount(std::ssize(layout_.rooms), "room"));
        return index;
    }

    int internKey(const std::string& name) { return internKeyName(layout_.keyNames, name, path_, messagePrefix_); }

    const Room& getPrefab(int room) const { return rules_.getPrefab(layout_.rooms[room].prefab); }

    void addRoom(const StoredRoom& room) {
        const auto prefab = prefabById_.find(room.room);
        if (prefab == prefabById_.end() || rules_.getPrefab(prefab->second).boxes.empty())
            throwError("the room {} is gone, or has no cells.", room.room);
        const int orientation = rules_.prefabSet.findOrientation(prefab->second, room.quarterTurns, room.mirror);
        if (orientation < 0)
            throwError("{} no longer allows turn {}{}.", room.room, room.quarterTurns, room.mirror ? ", mirrored" : "");
        const int overlapping =
            partialLayout_.findOverlappingRoom(rules_.prefabSet.orientations[orientation], room.position);
        if (overlapping >= 0)
            throwError("{} now overlaps {}.", room.room, getPrefab(overlapping).id);
        const int index = partialLayout_.addRoom(orientation, room.position);
        PlacedRoom& placed = layout_.rooms.emplace_back(partialLayout_.makePlacedRoom(index));
        placed.seed = room.seed.empty() ? deriveSeed(0, layout_.rooms.size()) : parseSeed(room.seed);
        if (!room.node.empty()) {
            const auto [node, inserted] = nodeByName_.try_emplace(room.node, layout_.nodeNames.size());
            if (inserted)
                layout_.nodeNames.push_back(room.node);
            placed.node = node->second;
        }
    }

    void addDoor(const StoredDoor& stored) {
        Door door{.rooms{checkRoomIndex(stored.rooms.x), checkRoomIndex(stored.rooms.y)},
                  .slideOffsets{stored.slideOffsets.x, stored.slideOffsets.y},
                  .lock = internKey(stored.lock),
                  .oneWay = stored.oneWay};
        DoorEnd ends[2];
        for (const int side : {0, 1}) {
            const Room& prefab = getPrefab(door.rooms[side]);
            door.sockets[side] = findIndexByUid(prefab.sockets, stored.socketUids[side]);
            if (door.sockets[side] < 0)
                throwError("{} has lost the socket of its door to {}.", prefab.id, getPrefab(door.rooms[1 - side]).id);
            const int port = partialLayout_.getOrientation(door.rooms[side]).firstPort + door.sockets[side];
            ends[side] = {door.rooms[side], port, rules_.prefabSet.ports[port].toSocketSlide(door.slideOffsets[side])};
        }
        const Port& exitPort = rules_.prefabSet.ports[ends[0].port];
        const Port& entryPort = rules_.prefabSet.ports[ends[1].port];
        const Socket& firstSocket = getPrefab(door.rooms[0]).sockets[door.sockets[0]];
        const Socket& secondSocket = getPrefab(door.rooms[1]).sockets[door.sockets[1]];
        const bool isPassable =
            canPassDoor(door, 0, firstSocket, secondSocket) || canPassDoor(door, 1, secondSocket, firstSocket);
        if (!exitPort.matchesKind(entryPort) || !isPassable || door.slideOffsets[0] > exitPort.maxSlide ||
            door.slideOffsets[1] > entryPort.maxSlide ||
            partialLayout_.getCorner(ends[0]) != partialLayout_.getCorner(ends[1]))
            throwError("socket {} of {} no longer joins socket {} of {}.", exitPort.socket, getPrefab(door.rooms[0]).id,
                       entryPort.socket, getPrefab(door.rooms[1]).id);
        layout_.doors.push_back(door);
    }

    const RoomRules& rules_;
    const PropertyPath& path_;
    const std::string& messagePrefix_;
    PartialLayout partialLayout_;
    Layout layout_;
    NameMap<int> prefabById_;
    NameMap<int> nodeByName_;
};

} // namespace

StoredLayout storeRooms(const Project& project, const Layout& layout, std::vector<int> rooms) {
    std::ranges::sort(rooms);
    rooms.erase(std::ranges::unique(rooms).begin(), rooms.end());
    const auto getName = [](const std::vector<std::string>& names, int index) {
        return index < 0 ? std::string() : names[index];
    };
    StoredLayout stored;
    std::vector<int> storedIndexes(layout.rooms.size(), -1);
    for (const int index : rooms) {
        const PlacedRoom& room = layout.rooms[index];
        storedIndexes[index] = static_cast<int>(stored.rooms.size());
        if (index == layout.start)
            stored.start = storedIndexes[index];
        if (index == layout.goal)
            stored.goal = storedIndexes[index];
        const auto& [position, quarterTurns, mirror] = room.placement;
        const std::string& id = project.rooms[room.prefab]->id;
        const std::string nodeName = getName(layout.nodeNames, room.node);
        stored.rooms.push_back({{}, id, position, quarterTurns, mirror, nodeName, std::to_string(room.seed)});
    }
    for (const Door& door : layout.doors) {
        const Int2 ends{storedIndexes[door.rooms[0]], storedIndexes[door.rooms[1]]};
        const auto getSocketUid = [&](int side) {
            return project.rooms[layout.rooms[door.rooms[side]].prefab]->sockets[door.sockets[side]].uid;
        };
        const Int2 slideOffsets{door.slideOffsets[0], door.slideOffsets[1]};
        const std::string lock = getName(layout.keyNames, door.lock);
        if (ends.x >= 0 && ends.y >= 0)
            stored.doors.push_back({{}, ends, {getSocketUid(0), getSocketUid(1)}, slideOffsets, lock, door.oneWay});
    }
    for (const PlacedKey& key : layout.keys)
        if (storedIndexes[key.room] >= 0)
            stored.keys.push_back({{}, layout.keyNames[key.key], storedIndexes[key.room]});
    return stored;
}

Layout restoreLayout(const RoomRules& rules, const StoredLayout& stored, const PropertyPath& path,
                     const std::string& messagePrefix) {
    return LayoutRestorer(rules, path, messagePrefix).buildLayout(stored);
}

} // namespace warren
