#include "core/editing/room_items.h"

#include "core/editing/cell_edits.h"
#include "core/editing/project_items.h"
#include "core/model/collections.h"

#include <algorithm>

namespace warren {
namespace {

constexpr std::array<std::string_view, 5> itemListKeys{"sockets", "structures", "props", "spawns", "mesh"};

/// Calls `visitor(kind, list)` for each of the room's four item lists.
template <class RoomType, class Visitor>
void forEachItemList(RoomType& room, Visitor visitor) {
    visitor(ItemKind::Socket, room.sockets);
    visitor(ItemKind::Structure, room.structures);
    visitor(ItemKind::Prop, room.props);
    visitor(ItemKind::Spawn, room.spawnPoints);
}

/// Retains `items` if `keepListed`, or else all other items.
void filterItems(Room& room, ItemRefs items, bool keepListed) {
    std::ranges::sort(items);
    forEachItemList(room, [&](ItemKind kind, auto& list) {
        std::remove_reference_t<decltype(list)> retained;
        for (int index = 0; index < std::ssize(list); ++index)
            if (std::ranges::binary_search(items, ItemRef{kind, index}) == keepListed)
                retained.push_back(std::move(list[index]));
        list = std::move(retained);
    });
}

bool moveToFreeWall(const Room& room, Socket& socket) {
    const int axis = getAxis(socket.face);
    const int widthAxis = getWidthAxis(socket.face);
    std::optional<Int3> best;
    const auto getDistance = [&socket](Int3 cell) { return glm::length(Real3(cell - socket.position)); };
    for (const Box& box : room.boxes) {
        Socket candidate = socket;
        candidate.position = glm::clamp(socket.position, box.position, box.getEnd() - 1);
        candidate.position[axis] = isPositive(socket.face) ? box.getEnd()[axis] - 1 : box.position[axis];
        for (candidate.position[widthAxis] = box.position[widthAxis];
             candidate.position[widthAxis] < box.getEnd()[widthAxis]; ++candidate.position[widthAxis])
            if ((!best || getDistance(candidate.position) < getDistance(*best)) && canPlaceSocket(room, candidate))
                best = candidate.position;
    }
    socket.position = best.value_or(socket.position);
    return best.has_value();
}

double wrapDegrees(double degrees) {
    return snapToStep(degrees - 360 * std::floor(degrees / 360), 0);
}

} // namespace

bool canPlaceSocket(const Room& room, const Socket& socket) {
    return isSocketAreaFree(room, socket) && isSocketOnOuterWall(room, socket);
}

ItemRefs listAllItems(const Room& room) {
    ItemRefs items;
    forEachItemList(room, [&items](ItemKind kind, const auto& list) {
        for (int index = 0; index < std::ssize(list); ++index)
            items.push_back({kind, index});
    });
    return items;
}

const RoomItem& getItemFlags(const Room& room, ItemRef item) {
    static const RoomItem defaultFlags;
    const RoomItem* result = &defaultFlags;
    forEachItemList(room, [&](ItemKind kind, const auto& list) {
        if (kind == item.kind && item.index >= 0 && item.index < std::ssize(list))
            result = &list[item.index];
    });
    return *result;
}

bool isItemSelectable(const Room& room, ItemRef item) {
    return !getItemFlags(room, item).hidden && !getItemFlags(room, item).locked;
}

void setItemFlag(Room& room, const ItemRefs& items, bool RoomItem::* flag, bool value) {
    forEachItemList(room, [&](ItemKind kind, auto& list) {
        for (const ItemRef item : items)
            if (kind == item.kind)
                list[item.index].*flag = value;
    });
}

ItemRefs toItemRefs(const std::vector<PropertyPath>& selection, int room) {
    ItemRefs items;
    for (const PropertyPath& path : selection) {
        if (path.segments.size() < 3 || path.segments[0] != collections::rooms || path.getIndex(1) != room)
            continue;
        const auto kind =
            static_cast<ItemKind>(std::ranges::find(itemListKeys, path.segments[2]) - itemListKeys.begin());
        if (kind == ItemKind::Mesh || (kind < ItemKind::Mesh && path.getIndex(3) >= 0))
            items.push_back({kind, std::max(0, path.getIndex(3))});
    }
    return items;
}

std::vector<PropertyPath> toItemPaths(const ItemRefs& items, int room) {
    const PropertyPath roomPath = PropertyPath{} / collections::rooms / room;
    std::vector<PropertyPath> paths;
    for (const auto [kind, index] : items) {
        const PropertyPath listPath = roomPath / itemListKeys[static_cast<int>(kind)];
        paths.push_back(kind == ItemKind::Mesh ? listPath : listPath / index);
    }
    return paths.empty() ? std::vector{roomPath} : paths;
}

void moveItems(Room& room, const ItemRefs& items, Real3 offset, Real3 cellSize) {
    const auto translate = [](Real3& position, Real3 delta) { position = snapToStep(position + delta, 0); };
    for (const auto [kind, index] : items) {
        if (kind == ItemKind::Structure) {
            translate(room.structures[index].position, offset);
        } else if (kind == ItemKind::Prop) {
            translate(room.props[index].position, offset);
        } else if (kind == ItemKind::Spawn) {
            translate(room.spawnPoints[index].position, offset);
        } else if (kind == ItemKind::Mesh && room.mesh) {
            translate(room.mesh->offset, offset * cellSize);
        } else if (kind == ItemKind::Socket) {
            Socket moved = room.sockets[index];
            moved.position += Int3(glm::round(offset));
            if (canPlaceSocket(room, moved))
                room.sockets[index] = moved;
        }
    }
}

void rotateItems(Room& room, const ItemRefs& items, Real3 pivot, double degrees, Real3 cellSize) {
    const auto rotatePoint = [&](Real3 position, double angle) {
        const Real3 offset = position * cellSize - pivot;
        const double sine = std::sin(glm::radians(angle));
        const double cosine = std::cos(glm::radians(angle));
        const Real3 rotated(offset.x * cosine + offset.z * sine, offset.y, offset.z * cosine - offset.x * sine);
        return snapToStep((pivot + rotated) / cellSize, 0);
    };
    for (const auto [kind, index] : items) {
        if (kind == ItemKind::Prop) {
            Prop& prop = room.props[index];
            prop.position = rotatePoint(prop.position, degrees);
            prop.rotation.y = wrapDegrees(prop.rotation.y + degrees);
        } else if (kind == ItemKind::Spawn) {
            SpawnPoint& point = room.spawnPoints[index];
            point.position = rotatePoint(point.position, degrees);
            point.yaw = wrapDegrees(point.yaw + degrees);
        } else if (kind == ItemKind::Structure) {
            Structure& structure = room.structures[index];
            const double snappedDegrees = wrapDegrees(snapToStep(degrees, 90));
            const Real3 corner = rotatePoint(structure.position, snappedDegrees);
            const Real3 oppositeCorner = rotatePoint(structure.position + structure.size, snappedDegrees);
            structure.position = glm::min(corner, oppositeCorner);
            structure.size = snapToStep(glm::abs(oppositeCorner - corner), 0);
            const Placement rotation{.quarterTurns = static_cast<std::uint8_t>(snappedDegrees / 90)};
            structure.riseDirection = rotation.transformFace(structure.riseDirection);
        }
    }
}

void scaleItems(Room& room, const ItemRefs& items, Real3 factor, double step) {
    for (const auto [kind, index] : items) {
        if (kind == ItemKind::Prop) {
            Prop& prop = room.props[index];
            const bool swapsAxes = static_cast<int>(wrapDegrees(snapToStep(prop.rotation.y, 90))) % 180 != 0;
            prop.scale = glm::clamp(
                snapToStep(prop.scale * (swapsAxes ? Real3(factor.z, factor.y, factor.x) : factor), 0), 0.01, 1000.0);
        } else if (kind == ItemKind::Structure) {
            Real3& size = room.structures[index].size;
            for (int axis = 0; axis < 3; ++axis)
                if (factor[axis] != 1)
                    size[axis] = std::clamp(snapToStep(size[axis] * factor[axis], step),
                                            std::max(std::min(step, size[axis]), 0.01), 1000.0);
        }
    }
}

void removeItems(Room& room, const ItemRefs& items) {
    room.nextUid = std::max(room.nextUid, room.getMinFreeUid());
    filterItems(room, items, false);
}

Room extractItems(const Room& room, const ItemRefs& items) {
    Room copy = room;
    filterItems(copy, items, true);
    copy.mesh.reset();
    copy.map.reset();
    std::erase_if(copy.propGroups,
                  [&](const PropGroup& group) { return !std::ranges::contains(copy.props, group.id, &Prop::group); });
    return copy;
}

ItemRefs insertItems(Room& room, Room source) {
    ItemRefs added;
    room.nextUid = std::max(room.nextUid, room.getMinFreeUid());
    const auto appendItems = [&]<class Item>(ItemKind kind, std::vector<Item>& list, std::vector<Item>& sourceItems) {
        for (Item& item : sourceItems) {
            item.uid = room.nextUid++;
            if constexpr (std::is_same_v<Item, Socket>)
                if (!moveToFreeWall(room, item))
                    continue;
            added.push_back({kind, static_cast<int>(list.size())});
            list.push_back(std::move(item));
        }
    };
    appendItems(ItemKind::Socket, room.sockets, source.sockets);
    appendItems(ItemKind::Structure, room.structures, source.structures);
    appendItems(ItemKind::Prop, room.props, source.props);
    appendItems(ItemKind::Spawn, room.spawnPoints, source.spawnPoints);
    for (const PropGroup& group : source.propGroups)
        if (std::ranges::count(room.propGroups, group.id, &PropGroup::id) == 0)
            room.propGroups.push_back(group);
    return added;
}

} // namespace warren
