#pragma once

#include "core/base/value_types.h"
#include "core/geometry/geometry.h"

#include <optional>
#include <string>
#include <vector>

// Field documentation, units and ranges are in room_descriptor.cpp.
namespace warren {

/// Base of sockets, structures, props and spawn points.
struct RoomItem : Record {
    /// Unique among the room's items of the same kind, and never reused. Get a new one from Room::allocateUid.
    int uid = -1;
    bool hidden = false;
    bool locked = false;
    Properties properties;
    /// The element of the room's map that the item was imported from. Empty if it was added in Warren.
    std::string sourceElement;
    bool operator==(const RoomItem&) const = default;
};

enum class SocketDirection : std::uint8_t { Both, In, Out };

struct Socket : RoomItem {
    Int3 position{0};
    Face face = Face::PlusX;
    Int2 size{1};
    std::string type = "door";
    int maxSlide = 0;
    bool required = false;
    SocketDirection direction = SocketDirection::Both;
    int group = 0;

    /// Returns the room's cells directly behind the opening at `slideOffset`.
    Box getCells(int slideOffset = 0) const;
    /// Returns the opening as a box of zero thickness.
    Box getOpening(int slideOffset = 0) const;
    /// Returns the cells behind the opening over its entire slide range.
    Box getSweptCells() const { return getCells().getUnion(getCells(maxSlide)); }
    bool operator==(const Socket&) const = default;
};

enum class PropRole : std::uint8_t { Obstacle, Decoration, Walkway };
enum class RoomRestriction : std::uint8_t { Anywhere, Start, Goal };
inline constexpr std::array<std::string_view, 3> roomRestrictionKeys{"anywhere", "start", "goal"};

struct Light : Record {
    std::string colour = "#ffe9c4";
    double brightness = 1;
    double range = 8;
    bool operator==(const Light&) const = default;
};

struct Prop : RoomItem {
    /// Id of the piece that renders the prop. Its key in a project file is `id`.
    std::string piece;
    Real3 position{0};
    Real3 rotation{0};
    Real3 scale{1};
    PerDifficulty<double> chance = 1.0;
    PropRole role = PropRole::Obstacle;
    std::string group;
    std::optional<int> limit;
    RoomRestriction roomRestriction = RoomRestriction::Anywhere;
    std::optional<Light> light;
    std::string asset;
    bool operator==(const Prop&) const = default;
};

struct PropGroup : Record {
    std::string id;
    Range count;
    bool operator==(const PropGroup&) const = default;
};

struct SpawnPoint : RoomItem {
    std::string table;
    Real3 position{0};
    double yaw = 0;
    bool operator==(const SpawnPoint&) const = default;
};

enum class StructureKind : std::uint8_t { Wall, Pillar, Platform, Stairs, Ramp };

/// Interior geometry that fills the box from `position` to `position + size`.
struct Structure : RoomItem {
    StructureKind kind = StructureKind::Wall;
    Real3 position{0};
    Real3 size{1};
    Face riseDirection = Face::PlusZ;
    bool operator==(const Structure&) const = default;
};

/// An imported mesh that renders the whole room instead of the surfaces generated from its cells.
struct RoomMesh : Record {
    std::string file;
    std::string node;
    std::string texture;
    Real3 offset{0};
    bool operator==(const RoomMesh&) const = default;
};

/// The Tiled map or LDtk level that a room is imported from and rendered with.
struct RoomMap : Record {
    std::string file;
    std::string level;
    std::string contentHash;
    std::vector<std::string> tags;
    std::optional<Real3> freePosition;
    bool operator==(const RoomMap&) const = default;
};

struct Room : Record {
    std::string id;
    std::vector<std::string> tags;
    PerDifficulty<double> weight = 1.0;
    double mainPathWeight = 1;
    double branchWeight = 1;
    Curve depthWeight;
    CountLimit limit;
    std::vector<int> allowedQuarterTurns{0, 1, 2, 3};
    bool allowMirror = false;
    std::vector<Box> boxes;
    std::vector<Socket> sockets;
    std::vector<Structure> structures;
    std::vector<Prop> props;
    std::vector<PropGroup> propGroups;
    std::vector<SpawnPoint> spawnPoints;
    std::optional<RoomMesh> mesh;
    std::optional<RoomMap> map;
    std::optional<double> spawnDistance;
    std::string asset;
    Properties properties;
    int nextUid = 0;

    bool hasTag(std::string_view tag) const;
    bool containsCell(Int3 cell) const;
    /// Returns the bounding box of all cells, with size zero if there are none.
    Box getBounds() const;
    /// Returns the largest uid of the current items plus one.
    int getMinFreeUid() const;
    int allocateUid();
    bool operator==(const Room&) const = default;
};

/// Returns the at most six disjoint parts of `box` that are outside `hole`. The two must overlap.
std::vector<Box> getBoxDifference(Box box, const Box& hole);
bool containsAllCells(const Room& room, const Box& cells);
/// Whether, at every slide offset, all cells behind the opening belong to `room` and none in front of it do.
bool isSocketOnOuterWall(const Room& room, const Socket& socket);

/// Returns -1 if no item has `uid`.
template <class Item>
int findIndexByUid(const std::vector<Item>& items, int uid) {
    for (std::size_t index = 0; index < items.size(); ++index)
        if (items[index].uid == uid)
            return static_cast<int>(index);
    return -1;
}

} // namespace warren
