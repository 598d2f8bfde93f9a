#include "core/generation/prefabs/compiled_prefab_set.h"

#include "core/model/project.h"
#include "core/model/room.h"

#include <algorithm>
#include <map>
#include <tuple>

namespace warren {
namespace {

using KindPairMap = std::map<std::tuple<std::string_view, int, int, int>, int>;

std::vector<Placement> getAllowedPlacements(const Room& room) {
    std::vector<Placement> placements;
    for (std::uint8_t quarterTurns = 0; quarterTurns < 4; ++quarterTurns)
        for (const bool mirror : {false, true})
            if (std::ranges::contains(room.allowedQuarterTurns, quarterTurns) && (room.allowMirror || !mirror))
                placements.push_back({Int3{0}, quarterTurns, mirror});
    return placements;
}

Port makePort(const Socket& socket, const Placement& placement, KindPairMap& kindPairs) {
    const Box startBox = placement.transformBox(socket.getOpening());
    const Box endBox = placement.transformBox(socket.getOpening(socket.maxSlide));
    Port port;
    port.position = glm::min(startBox.position, endBox.position);
    port.size = startBox.size;
    port.face = placement.transformFace(socket.face);
    port.maxSlide = socket.maxSlide;
    port.slideAxis =
        static_cast<std::uint8_t>(getAxis(placement.transformFace(makeFace(getWidthAxis(socket.face), true))));
    port.isSlideReversed = port.position != startBox.position;
    port.group = socket.group;
    port.canEnter = socket.direction != SocketDirection::Out;
    port.canLeave = socket.direction != SocketDirection::In;
    port.required = socket.required;
    const auto pair = kindPairs.try_emplace({socket.type, port.size.x, port.size.y, port.size.z}, kindPairs.size());
    port.kind = 2 * pair.first->second + (isPositive(port.face) ? 0 : 1);
    return port;
}

void addOrientation(CompiledPrefabSet& prefabSet, const Room& room, int prefab, const Placement& placement,
                    KindPairMap& kindPairs) {
    const Aabb3i bounds = Aabb3i::fromBox(placement.transformBox(room.getBounds()));
    const auto getSize = [](const auto& items) { return static_cast<int>(items.size()); };
    OrientedPrefab orientation{bounds,
                               prefab,
                               getSize(prefabSet.ports),
                               getSize(room.sockets),
                               getSize(prefabSet.boxes),
                               getSize(room.boxes),
                               placement.quarterTurns,
                               placement.mirror};
    for (const Box& box : room.boxes)
        prefabSet.boxes.push_back(Aabb3i::fromBox(placement.transformBox(box)));
    for (int socket = 0; socket < orientation.portCount; ++socket) {
        Port& port = prefabSet.ports.emplace_back(makePort(room.sockets[socket], placement, kindPairs));
        port.orientation = static_cast<int>(prefabSet.orientations.size());
        port.socket = socket;
    }
    prefabSet.orientations.push_back(orientation);
}

} // namespace

Aabb3i Port::getFrontCells(int offset) const {
    const Aabb3i opening{getCorner(offset), getCorner(offset) + size};
    return opening.getUnion(opening + getNormal(face));
}

CompiledPrefabSet::CompiledPrefabSet(const Project& project) {
    KindPairMap kindPairs;
    for (const CopyOnWrite<Room>& room : project.rooms) {
        PrefabRanges ranges{static_cast<int>(orientations.size()), 0, static_cast<int>(ports.size()), 0};
        if (!room->boxes.empty())
            for (const Placement& placement : getAllowedPlacements(*room))
                addOrientation(*this, *room, static_cast<int>(prefabs.size()), placement, kindPairs);
        ranges.endOrientation = static_cast<int>(orientations.size());
        ranges.endPort = static_cast<int>(ports.size());
        prefabs.push_back(ranges);
    }
    portsByKind.resize(2 * kindPairs.size());
    for (int port = 0; port < std::ssize(ports); ++port)
        portsByKind[ports[port].kind].push_back(port);

    std::vector<int> sizes(orientations.size());
    for (int axis = 0; axis < 3 && !orientations.empty(); ++axis) {
        for (std::size_t index = 0; index < sizes.size(); ++index)
            sizes[index] = orientations[index].bounds.toBox().size[axis];
        std::ranges::sort(sizes);
        medianSize[axis] = sizes[sizes.size() / 2];
        maxSize[axis] = sizes.back();
    }
}

int CompiledPrefabSet::findOrientation(int prefab, int quarterTurns, bool mirror) const {
    for (const OrientedPrefab& orientation : getOrientations(prefab))
        if (orientation.quarterTurns == quarterTurns && orientation.mirror == mirror)
            return static_cast<int>(&orientation - orientations.data());
    return -1;
}

bool CompiledPrefabSet::isFlat() const {
    return std::ranges::all_of(ports, [this](const Port& port) {
        return getAxis(port.face) != 1 && port.position.y == ports[orientations[port.orientation].firstPort].position.y;
    });
}

bool CompiledPrefabSet::hasPortsAlong(int axis) const {
    return std::ranges::any_of(ports, [axis](const Port& port) { return getAxis(port.face) == axis; });
}

bool canConnectSockets(const Room& room, const Socket& socket, const Room& otherRoom, const Socket& otherSocket) {
    if (socket.type != otherSocket.type)
        return false;
    KindPairMap kindPairs;
    for (const Placement& placement : getAllowedPlacements(room)) {
        const Port port = makePort(socket, placement, kindPairs);
        for (const Placement& otherPlacement : getAllowedPlacements(otherRoom))
            if (const Port other = makePort(otherSocket, otherPlacement, kindPairs); port.matchesKind(other))
                return port.matchesDirection(other);
    }
    return false;
}

PortAlignment alignPorts(const Port& first, Int3 firstPosition, const Port& second, Int3 secondPosition) {
    if (!first.matchesKind(second))
        return {};
    Int3 gap = secondPosition + second.position - firstPosition - first.position;
    PortAlignment alignment;
    if (first.slideAxis == second.slideAxis) {
        alignment.firstOffset = std::max(gap[first.slideAxis], 0);
        alignment.secondOffset = std::max(-gap[first.slideAxis], 0);
    } else {
        alignment.firstOffset = gap[first.slideAxis];
        alignment.secondOffset = -gap[second.slideAxis];
    }
    gap[first.slideAxis] = gap[second.slideAxis] = 0;
    if (gap != Int3{0} || alignment.firstOffset < 0 || alignment.secondOffset < 0)
        return {};
    alignment.maxExtraOffset =
        std::min(first.maxSlide - alignment.firstOffset, second.maxSlide - alignment.secondOffset);
    if (first.slideAxis != second.slideAxis)
        alignment.maxExtraOffset = std::min(alignment.maxExtraOffset, 0);
    return alignment;
}

} // namespace warren
