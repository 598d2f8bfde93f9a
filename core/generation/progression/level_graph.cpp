#include "core/generation/progression/level_graph.h"

#include "core/model/level.h"
#include "core/model/project.h"
#include "core/model/room.h"

#include <algorithm>

namespace warren {

bool canPassDoor(const Door& door, int fromSide, const Socket& exit, const Socket& entry) {
    return exit.direction != SocketDirection::In && entry.direction != SocketDirection::Out &&
           (fromSide == 0 || !door.oneWay);
}

void LevelGraph::build(const Level& level) {
    build(*level.project, level.layout, level.generatedPrefabs.get());
}

int LevelGraph::getOrAddVertex(int room, int group) {
    if (group == 0)
        return room;
    for (int extraIndex = lastExtraIndexByRoom_[room]; extraIndex >= 0; extraIndex = previousExtraIndexes_[extraIndex])
        if (extraVertices_[extraIndex].second == group)
            return roomCount_ + extraIndex;
    previousExtraIndexes_.push_back(lastExtraIndexByRoom_[room]);
    lastExtraIndexByRoom_[room] = static_cast<int>(extraVertices_.size());
    extraVertices_.emplace_back(room, group);
    return roomCount_ + lastExtraIndexByRoom_[room];
}

void LevelGraph::countLoops(const Layout& layout) {
    loopCount_ = 0;
    if (static_cast<int>(layout.doors.size()) < roomCount_)
        return;
    adjacentPairs_.clear();
    for (const Door& door : layout.doors)
        adjacentPairs_.emplace_back(std::minmax(door.rooms[0], door.rooms[1]));
    std::ranges::sort(adjacentPairs_);
    const auto pairCount = std::ranges::unique(adjacentPairs_).begin() - adjacentPairs_.begin();
    loopCount_ = std::max(0, static_cast<int>(pairCount) - roomCount_ + 1);
}

void LevelGraph::build(const Project& project, const Layout& layout, const CopyOnWriteList<Room>* generatedPrefabs) {
    roomCount_ = static_cast<int>(layout.rooms.size());
    arcs_.clear();
    extraVertices_.clear();
    previousExtraIndexes_.clear();
    lastExtraIndexByRoom_.assign(roomCount_, -1);
    doorCounts_.assign(roomCount_, 0);
    const auto getPrefab = [&](int room) -> const Room& {
        return resolvePrefab(project.rooms, generatedPrefabs, layout.rooms[room].prefab);
    };
    for (int index = 0; index < static_cast<int>(layout.doors.size()); ++index) {
        const Door& door = layout.doors[index];
        const Socket& firstSocket = getPrefab(door.rooms[0]).sockets[door.sockets[0]];
        const Socket& secondSocket = getPrefab(door.rooms[1]).sockets[door.sockets[1]];
        const int from = getOrAddVertex(door.rooms[0], firstSocket.group);
        const int to = getOrAddVertex(door.rooms[1], secondSocket.group);
        if (canPassDoor(door, 0, firstSocket, secondSocket))
            arcs_.push_back({from, to, index});
        if (canPassDoor(door, 1, secondSocket, firstSocket))
            arcs_.push_back({to, from, index});
        ++doorCounts_[door.rooms[0]];
        ++doorCounts_[door.rooms[1]];
    }
    adjacency_.assign(roomCount_ + static_cast<int>(extraVertices_.size()), arcs_);
    startSearch_.run(adjacency_, {&layout.start, roomCount_ > 0 ? 1U : 0U});

    depths_.assign(roomCount_, -1);
    maxDepth_ = 0;
    for (const int vertex : startSearch_.visitOrder)
        if (int& depth = depths_[getVertexRoom(vertex)]; depth < 0)
            maxDepth_ = depth = startSearch_.distance[vertex];

    mainPath_.clear();
    mainPathDoors_.clear();
    if (roomCount_ > 0)
        startSearch_.tracePath(layout.goal, mainPath_, mainPathDoors_);
    for (int& vertex : mainPath_)
        vertex = getVertexRoom(vertex);

    deadEndCount_ = 0;
    for (int room = 0; room < roomCount_; ++room)
        deadEndCount_ += doorCounts_[room] == 1 && room != layout.start && room != layout.goal ? 1 : 0;
    countLoops(layout);
}

} // namespace warren
