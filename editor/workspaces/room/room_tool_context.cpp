#include "editor/workspaces/room/room_tool_context.h"

#include "core/base/diagnostic.h"
#include "editor/widgets/string_conversion.h"

#include <algorithm>

namespace warren {
namespace {

std::optional<ItemRef> getInstanceItem(const Instance& instance) {
    if (instance.kind == InstanceKind::Structure)
        return ItemRef{ItemKind::Structure, instance.itemIndex};
    if (instance.kind == InstanceKind::Prop)
        return ItemRef{ItemKind::Prop, instance.itemIndex};
    if (instance.kind == InstanceKind::Spawn)
        return ItemRef{ItemKind::Spawn, instance.itemIndex};
    return std::nullopt;
}

/// Whether `pieceBounds` is a wall piece between the room and a camera that faces `viewDirection`.
bool isNearWall(const Aabb3f& pieceBounds, const Room& room, Real3 cellSize, Vec3 viewDirection) {
    const Vec3 size = pieceBounds.getSize();
    const int normalAxis = size.x < size.z ? 0 : 2;
    const Vec3 towardsCamera = getUnitAxis(normalAxis) * (viewDirection[normalAxis] > 0 ? -1.F : 1.F);
    return size.y > size[normalAxis] && std::abs(viewDirection[normalAxis]) > 0.05F &&
           !room.containsCell(glm::floor(Real3(pieceBounds.getCentre() + towardsCamera * 0.3F) / cellSize));
}

/// The face through which `ray` enters `box` or, if not `entering`, exits it.
CellFace findCrossedFace(const Ray& ray, const Box& box, float distance, bool entering) {
    const Vec3 point = ray.getPoint(distance);
    CellFace best{glm::clamp(Int3(glm::floor(point)), box.position, box.getEnd() - 1), Face::MinusY, point};
    float minDistance = std::numeric_limits<float>::max();
    for (const Face face : allFaces) {
        const int axis = getAxis(face);
        const float outwardComponent = ray.direction[axis] * (isPositive(face) ? 1.F : -1.F);
        const float gap = std::abs(point[axis] - (isPositive(face) ? box.getEnd() : box.position)[axis]);
        if ((entering ? outwardComponent < 0 : outwardComponent > 0) && gap < minDistance) {
            minDistance = gap;
            best.face = face;
        }
    }
    return best;
}

} // namespace

Aabb3f getSweptOpeningBounds(const Socket& socket, Real3 cellSize) {
    return Aabb3f::fromCells(socket.getOpening().getUnion(socket.getOpening(socket.maxSlide)), cellSize);
}

ProjectEdit RoomToolContext::makeRoomEdit(const std::function<void(Room&)>& change) const {
    return [change, roomIndex = document.getCurrentRoomIndex()](Project& project) {
        change(project.rooms[roomIndex].edit());
    };
}

ItemRefs RoomToolContext::getMovableItems() const {
    ItemRefs items = getSelectedItems();
    std::erase_if(items, [this](ItemRef item) { return getItemFlags(getRoom(), item).locked; });
    return items;
}

void RoomToolContext::addItems(const QString& label, const Room& source) const {
    ItemRefs added;
    const auto insertSource = [&](Room& edited) {
        added = insertItems(edited, source);
        if (added.empty())
            throw InputError(Tr::tr("There is no free wall for that socket.").toStdString());
    };
    if (editRoom(label, insertSource))
        selectItems(added);
}

SceneFilter RoomToolContext::makeFilter() const {
    SceneFilter result;
    if (cutaway) {
        result.clipHeight = static_cast<float>((floorY + floorHeight - 0.1) * getCellSize().y);
        result.dimBelowHeight = static_cast<float>(floorY * getCellSize().y - 0.25);
    }
    const bool cullsWalls = cullNearWalls && !getRoom().mesh && !getRoom().map;
    result.predicate = [prefab = document.getProject().rooms[document.getCurrentRoomIndex()], cullsWalls,
                        &scene = sceneIndex, cellSize = getCellSize(),
                        viewDirection = camera.getForward()](const Instance& instance) {
        if (cullsWalls && instance.kind == InstanceKind::Shell && instance.transform != Mat4(1))
            return !isNearWall(scene.getInstanceBounds(instance), *prefab, cellSize, viewDirection);
        const auto item = getInstanceItem(instance);
        return !item || !getItemFlags(*prefab, *item).hidden;
    };
    return result;
}

std::optional<Real3> RoomToolContext::pickPlanePoint(const PointerEvent& pointer) const {
    const int axis = pointer.camera.getDepthAxis();
    const double depth = axis == 1 ? floorY : getRoom().getBounds().getEnd()[axis] - 0.5;
    const auto point = pointer.getRay().intersectPlane(Real3(depth) * getCellSize(), getUnitAxis(axis));
    if (!point || glm::length(Real3(*point) / getCellSize()) > 2000)
        return std::nullopt;
    Real3 cells = Real3(*point) / getCellSize();
    cells[axis] = depth;
    return cells;
}

std::optional<CellFace> RoomToolContext::pickFace(const PointerEvent& pointer) const {
    const Ray ray{pointer.getRay().origin / Vec3(getCellSize()), pointer.getRay().direction / Vec3(getCellSize())};
    std::vector<std::pair<Vec2, Box>> intervals;
    for (Box box : getRoom().boxes) {
        if (cutaway)
            box.size.y = std::min(box.size.y, floorY + floorHeight - box.position.y);
        if (const auto interval = ray.intersectBox(Aabb3f::fromCells(box, Real3(1))); interval && box.size.y > 0)
            intervals.emplace_back(*interval, box);
    }
    if (intervals.empty())
        return std::nullopt;
    std::ranges::sort(intervals, {}, [](const auto& interval) { return interval.first.x; });
    const auto [firstInterval, firstBox] = intervals.front();
    const CellFace entryFace = findCrossedFace(ray, firstBox, firstInterval.x, true);
    const bool entersByWall = getAxis(entryFace.face) != 1 && firstInterval.x > 0;
    CellFace result = entryFace;
    // If the entry face is a hidden ceiling or wall, the exit face is used.
    if (entersByWall ? cullNearWalls && !getRoom().mesh : result.face == Face::PlusY || firstInterval.x == 0) {
        auto lastInterval = intervals.front();
        for (const auto& interval : intervals)
            if (interval.first.x <= lastInterval.first.y + 0.01F && interval.first.y > lastInterval.first.y)
                lastInterval = interval;
        result = findCrossedFace(ray, lastInterval.second, lastInterval.first.y, false);
    }
    if (result.face == Face::MinusY || pointer.camera.isOrthographic()) {
        const int faceAxis = getAxis(result.face);
        float minDistance = 0.3F;
        for (const Face side : allFaces) {
            const int axis = getAxis(side);
            const float gap = std::abs(result.point[axis] - result.cell[axis] - (isPositive(side) ? 1.F : 0.F));
            if (axis != faceAxis && gap < minDistance && !getRoom().containsCell(result.cell + getNormal(side))) {
                minDistance = gap;
                result.face = side;
            }
        }
    }
    // A culled wall takes priority over the floor behind it.
    if (result.face == Face::MinusY && entersByWall && !pointer.camera.isOrthographic())
        result = entryFace;
    result.point *= Vec3(getCellSize());
    return getRoom().containsCell(result.cell + getNormal(result.face)) ? std::nullopt : std::optional(result);
}

std::optional<CellFace> RoomToolContext::pickFaceOrCeiling(const PointerEvent& pointer) const {
    auto face = pickFace(pointer);
    if (face && pointer.shift) {
        face->face = Face::PlusY;
        while (getRoom().containsCell(face->cell + Int3(0, 1, 0)))
            ++face->cell.y;
    }
    return face;
}

std::optional<SurfacePlacement> RoomToolContext::pickPlacement(const PointerEvent& pointer, bool allowWalls) const {
    SceneFilter solidFilter = makeFilter();
    solidFilter.predicate = [basePredicate = solidFilter.predicate](const Instance& instance) {
        return instance.kind != InstanceKind::Spawn && basePredicate(instance);
    };
    const auto isInside = [this](const SceneHit& hit) {
        return getRoom().containsCell(
            glm::floor(Real3(hit.point + hit.normal * 0.05F + Vec3(0, 0.05F, 0)) / getCellSize()));
    };
    // Skips hits on the outside and top of near walls.
    Ray ray = pointer.getRay();
    auto hit = sceneIndex.castRay(ray, solidFilter);
    for (int attempt = 0; hit && !isInside(*hit) && attempt < 4; ++attempt) {
        ray.origin = ray.getPoint(hit->distance + 0.01F);
        hit = sceneIndex.castRay(ray, solidFilter);
    }
    if (hit && hit->normal.y < 0.5F && !allowWalls)
        hit = sceneIndex.castRay({hit->point + hit->normal * 0.6F, {0, -1, 0}}, solidFilter);
    if (!hit || !isInside(*hit))
        return std::nullopt;

    const Real3 unsnapped = Real3(hit->point) / getCellSize();
    SurfacePlacement placement{snapToStep(unsnapped, getSnapStep(pointer))};
    const Vec3 absNormal = glm::abs(hit->normal);
    const int normalAxis = absNormal.y >= 0.5F ? 1 : absNormal.x > absNormal.z ? 0 : 2;
    placement.position[normalAxis] = snapToStep(unsnapped[normalAxis], 0);
    if (normalAxis != 1)
        placement.yaw = snapToStep<double>(glm::degrees(std::atan2(hit->normal.x, hit->normal.z)), 15);
    // Snapping must not move the item into a wall.
    for (const int axis : {0, 2})
        for (const double offset : {-0.01, 0.01})
            if (axis != normalAxis &&
                !getRoom().containsCell(
                    glm::floor(placement.position + Real3(getUnitAxis(axis)) * offset + Real3(hit->normal) * 0.01)))
                placement.position[axis] = snapToStep(unsnapped[axis], 0);
    return placement;
}

std::optional<ItemRef> RoomToolContext::pickItem(const PointerEvent& pointer) const {
    SceneFilter pickFilter = makeFilter();
    pickFilter.predicate = [this](const Instance& instance) {
        return getInstanceItem(instance) && isItemSelectable(getRoom(), *getInstanceItem(instance));
    };
    const auto hit = sceneIndex.castRay(pointer.getRay(), pickFilter);
    auto result = hit ? getInstanceItem(sceneIndex.getScene().instances[hit->instance]) : std::nullopt;
    float minDistance = hit ? hit->distance : std::numeric_limits<float>::max();
    // Spawn markers are thin and sockets have no geometry, so both are picked by their bounds.
    ItemRefs boundsPicked = listAllItems(getRoom());
    std::erase_if(boundsPicked, [this](ItemRef item) {
        return (item.kind != ItemKind::Socket && item.kind != ItemKind::Spawn) || !isItemSelectable(getRoom(), item);
    });
    for (const auto& [item, bounds] : getBoundsByItem(boundsPicked)) {
        const Aabb3f box = bounds.getExpanded(0.15F);
        // An item that is visible through a socket takes priority over the socket.
        const bool isLowerPriority = item.kind == ItemKind::Socket && result && result->kind != ItemKind::Socket;
        if (const auto interval = pointer.getRay().intersectBox(box);
            interval && interval->x < minDistance && box.min.y < pickFilter.clipHeight && !isLowerPriority) {
            minDistance = interval->x;
            result = item;
        }
    }
    return result;
}

std::map<ItemRef, Aabb3f> RoomToolContext::getBoundsByItem(const ItemRefs& items) const {
    std::map<ItemRef, Aabb3f> boxes;
    for (const ItemRef item : items)
        boxes[item] = item.kind == ItemKind::Socket
                          ? getSweptOpeningBounds(getRoom().sockets[item.index], getCellSize())
                          : Aabb3f();
    for (const Instance& instance : sceneIndex.getScene().instances) {
        const auto item = instance.kind == InstanceKind::Shell ? ItemRef{ItemKind::Mesh} : getInstanceItem(instance);
        if (const auto box = item ? boxes.find(*item) : boxes.end(); box != boxes.end())
            box->second.expand(sceneIndex.getInstanceBounds(instance));
    }
    return boxes;
}

Aabb3f RoomToolContext::getBounds(const ItemRefs& items) const {
    Aabb3f result;
    for (const auto& [item, box] : getBoundsByItem(items))
        result.expand(box);
    return result;
}

Vec3 RoomToolContext::getPivot(const ItemRefs& items) const {
    if (items.size() == 1 && items[0].kind == ItemKind::Prop)
        return getRoom().props[items[0].index].position * getCellSize();
    if (items.size() == 1 && items[0].kind == ItemKind::Spawn)
        return getRoom().spawnPoints[items[0].index].position * getCellSize();
    const Aabb3f box = getBounds(items);
    return {box.getCentre().x, box.min.y, box.getCentre().z};
}

} // namespace warren
