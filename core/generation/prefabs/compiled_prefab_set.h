#pragma once

#include "core/geometry/aabb.h"

#include <algorithm>
#include <ranges>
#include <span>
#include <vector>

namespace warren {

struct Project;
struct Room;
struct Socket;

/// A socket of a rotated and mirrored prefab.
struct Port {
    /// The minimum corner of the opening at slide offset 0.
    Int3 position{0};
    /// Ports of kinds k and k ^ 1 have the same socket type and size, and opposite faces.
    int kind = 0;
    int orientation = 0;
    /// Index into the prefab's sockets.
    int socket = 0;
    /// The maximum offset along `slideAxis`. If `isSlideReversed`, the socket's slide starts at the other end.
    int maxSlide = 0;
    int group = 0;
    /// The size of the opening, with zero thickness.
    Int3 size{0};
    std::uint8_t slideAxis = 0;
    bool isSlideReversed = false;
    Face face = Face::PlusX;
    bool canEnter = true;
    bool canLeave = true;
    bool required = false;

    static constexpr int enterBit = 1;
    static constexpr int leaveBit = 2;
    int getDirectionMask() const { return (canEnter ? enterBit : 0) | (canLeave ? leaveBit : 0); }
    /// A door to another port is passable if that port has one of these directions.
    int getMatchingDirectionMask() const { return (canLeave ? enterBit : 0) | (canEnter ? leaveBit : 0); }
    bool matchesKind(const Port& other) const { return kind == (other.kind ^ 1); }
    bool matchesDirection(const Port& other) const {
        return (getMatchingDirectionMask() & other.getDirectionMask()) != 0;
    }
    bool isTwoWay() const { return canEnter && canLeave; }
    bool fitsMultipleDoors() const { return maxSlide >= size[slideAxis]; }
    int toSocketSlide(int offset) const { return isSlideReversed ? maxSlide - offset : offset; }
    Int3 getCorner(int offset) const {
        return {position.x + (slideAxis == 0 ? offset : 0), position.y, position.z + (slideAxis == 2 ? offset : 0)};
    }
    /// Returns the cells directly outside the opening.
    Aabb3i getFrontCells(int offset) const;
};

/// A prefab in one rotation and mirroring.
struct OrientedPrefab {
    Aabb3i bounds;
    int prefab = 0;
    int firstPort = 0;
    int portCount = 0;
    int firstBox = 0;
    int boxCount = 0;
    std::uint8_t quarterTurns = 0;
    bool mirror = false;

    int getEndPort() const { return firstPort + portCount; }
    auto getPortIndexes() const { return std::views::iota(firstPort, getEndPort()); }
    std::int64_t getVolume() const { return bounds.toBox().getVolume(); }
};

/// A project's prefabs, precomputed in every allowed orientation, with ports indexed by kind.
struct CompiledPrefabSet {
    explicit CompiledPrefabSet(const Project& project);

    /// A prefab's index ranges in `orientations` and `ports`. Both are empty if it has no cells.
    struct PrefabRanges {
        int firstOrientation = 0;
        int endOrientation = 0;
        int firstPort = 0;
        int endPort = 0;
    };

    std::vector<PrefabRanges> prefabs;
    std::vector<OrientedPrefab> orientations;
    std::vector<Port> ports;
    std::vector<Aabb3i> boxes;
    /// Each list is sorted by prefab index.
    std::vector<std::vector<int>> portsByKind;
    /// The median and maximum prefab size along each axis.
    Int3 medianSize{1};
    Int3 maxSize{1};

    int getKindCount() const { return static_cast<int>(portsByKind.size()); }
    const OrientedPrefab& getOrientation(int port) const { return orientations[ports[port].orientation]; }
    int getPrefabIndex(int port) const { return getOrientation(port).prefab; }
    std::span<const Aabb3i> getBoxes(const OrientedPrefab& orientation) const {
        return {boxes.data() + orientation.firstBox, static_cast<std::size_t>(orientation.boxCount)};
    }
    std::span<const Port> getPorts(const OrientedPrefab& orientation) const {
        return std::span(ports).subspan(orientation.firstPort, orientation.portCount);
    }
    std::span<const OrientedPrefab> getOrientations(int prefab) const {
        return {orientations.data() + prefabs[prefab].firstOrientation,
                orientations.data() + prefabs[prefab].endOrientation};
    }
    /// Returns the most doors that fit, in one orientation, on the ports of `prefab` that satisfy `predicate`.
    int countMaxDoors(int prefab, auto predicate) const {
        int maxDoorCount = 0;
        for (const OrientedPrefab& orientation : getOrientations(prefab)) {
            int doorCount = 0;
            for (const Port& port : getPorts(orientation))
                doorCount += predicate(port) ? 1 + port.maxSlide / port.size[port.slideAxis] : 0;
            maxDoorCount = std::max(maxDoorCount, doorCount);
        }
        return maxDoorCount;
    }
    /// Returns -1 if the prefab does not allow this rotation and mirroring.
    int findOrientation(int prefab, int quarterTurns, bool mirror) const;
    /// Whether each prefab's ports are all in walls and at one height, so that no room can pass over another.
    bool isFlat() const;
    bool hasPortsAlong(int axis) const;
};

/// Whether type, size and direction are compatible, and the allowed rotations let the sockets face each other.
bool canConnectSockets(const Room& room, const Socket& socket, const Room& otherRoom, const Socket& otherSocket);

/// The slide offsets at which the openings of two ports coincide.
struct PortAlignment {
    int firstOffset = 0;
    int secondOffset = 0;
    /// Both offsets can increase together by up to this amount. Negative if the ports cannot align.
    int maxExtraOffset = -1;
    explicit operator bool() const { return maxExtraOffset >= 0; }
};

/// `firstPosition` and `secondPosition` are the positions of the ports' rooms, in cells.
PortAlignment alignPorts(const Port& first, Int3 firstPosition, const Port& second, Int3 secondPosition);

} // namespace warren
