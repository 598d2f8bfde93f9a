#pragma once

#include "core/base/property_path.h"
#include "core/geometry/vector_math.h"
#include "core/model/room.h"

// Batch operations on the items in a room.
namespace warren {

/// Mesh is the mesh of an imported room.
enum class ItemKind : std::uint8_t { Socket, Structure, Prop, Spawn, Mesh };

struct ItemRef {
    ItemKind kind = ItemKind::Socket;
    int index = 0;
    auto operator<=>(const ItemRef&) const = default;
};

using ItemRefs = std::vector<ItemRef>;

/// Whether `socket` is on an outer wall of `room`, and overlaps no other socket.
bool canPlaceSocket(const Room& room, const Socket& socket);
ItemRefs listAllItems(const Room& room);
const RoomItem& getItemFlags(const Room& room, ItemRef item);
/// False for a hidden or locked item.
bool isItemSelectable(const Room& room, ItemRef item);
void setItemFlag(Room& room, const ItemRefs& items, bool RoomItem::* flag, bool value);
ItemRefs toItemRefs(const std::vector<PropertyPath>& selection, int room);
/// Returns the room's path if `items` is empty.
std::vector<PropertyPath> toItemPaths(const ItemRefs& items, int room);

/// `offset` is in cells. A socket moves by integer cells, and only to a free position on an outer wall.
void moveItems(Room& room, const ItemRefs& items, Real3 offset, Real3 cellSize);
/// About the vertical axis through `pivot`, in metres. Structures snap to 90 degrees; sockets do not rotate.
void rotateItems(Room& room, const ItemRefs& items, Real3 pivot, double degrees, Real3 cellSize);
/// Along the room's axes. A structure's size snaps to a multiple of `step`, unless `step` is 0.
void scaleItems(Room& room, const ItemRefs& items, Real3 factor, double step);
void removeItems(Room& room, const ItemRefs& items);

/// Returns a copy of `room` that contains only `items`.
Room extractItems(const Room& room, const ItemRefs& items);
/// Adds the items of `source` with new uids, and returns them. A socket moves to the nearest free position on a wall
/// with the same face, and is skipped if there is none.
ItemRefs insertItems(Room& room, Room source);

} // namespace warren
