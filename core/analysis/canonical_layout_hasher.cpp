#include "core/analysis/canonical_layout_hasher.h"

#include "core/base/random.h"
#include "core/model/project.h"
#include "core/model/room.h"
#include "core/scene/procedural/room_shell.h"
#include "core/terrain/terrain.h"

#include <algorithm>
#include <utility>

namespace warren {
namespace {

constexpr std::array<std::uint64_t, 8> doorHashes{1, 1, 1, 1, 1, 1, 1, 1};

Placement makeOrientation(int index) {
    return {Int3{0}, static_cast<std::uint8_t>(index % 4), index >= 4};
}

/// Returns the orientation equivalent to applying `inner`, then `outer`.
int composeOrientations(int inner, int outer) {
    const bool outerMirrors = outer >= 4;
    return ((outer + (outerMirrors ? 8 - inner : inner)) % 4) + ((inner >= 4) != outerMirrors ? 4 : 0);
}

Int3 getDoubledCentre(const Box& box, const Placement& placement) {
    return placement.transformDirection(box.position + box.getEnd()) + 2 * placement.position;
}

std::uint64_t hashPoint(std::uint64_t shapeHash, Int3 point) {
    return mixBits(shapeHash + point.x * goldenGamma + point.y * 0xD1B54A32D192ED03U + point.z * 0x8CB92BA72F3D8DD7U);
}

/// Corner hashes alternate in sign, so shared corners cancel and the sum is independent of the box decomposition.
std::uint64_t hashCorners(const Box& box, Int3 doubledOrigin) {
    std::uint64_t sum = 0;
    for (int corner = 0; corner < 8; ++corner) {
        const Int3 cornerMask{corner & 1, corner >> 1 & 1, corner >> 2};
        const std::uint64_t hash = hashPoint(0, 2 * (box.position + cornerMask * box.size) - doubledOrigin);
        sum += (cornerMask.x + cornerMask.y + cornerMask.z) % 2 == 0 ? hash : -hash;
    }
    return sum;
}

/// Hashes only the open cells, because their segmentation into rooms depends on the orientation.
std::uint64_t hashTileLayout(const Level& level) {
    std::vector<Box> boxes;
    for (int room = 0; room < std::ssize(level.layout.rooms); ++room)
        for (const Box& box : level.getPrefab(room).boxes)
            boxes.push_back(level.layout.rooms[room].placement.transformBox(box));
    const Box bounds = std::ranges::fold_left(boxes, boxes.front(), &Box::getUnion);
    std::array<std::uint64_t, 8> sums{};
    for (int outer = 0; outer < 8; ++outer) {
        const Int3 centre = getDoubledCentre(bounds, makeOrientation(outer));
        for (const Box& box : boxes)
            sums[outer] += hashCorners(makeOrientation(outer).transformBox(box), centre);
    }
    return std::ranges::min(sums);
}

std::uint64_t hashOrientedRoom(const Room& room, const Placement& placement) {
    const Int3 centre = getDoubledCentre(room.getBounds(), placement);
    std::uint64_t sum = hashBytes(room.id);
    for (const Box& localBox : room.boxes)
        sum += hashCorners(placement.transformBox(localBox), centre);
    for (const Socket& socket : room.sockets)
        sum += hashPoint(hashBytes(socket.type), getDoubledCentre(getSlideRangeOpening(socket), placement) - centre);
    return sum;
}

} // namespace

CanonicalLayoutHasher::CanonicalLayoutHasher(const Project& project) {
    for (const auto& room : project.rooms) {
        std::array<std::uint64_t, 8> hashes{};
        for (int index = 0; index < 8; ++index)
            hashes[index] = hashOrientedRoom(*room, makeOrientation(index));
        PrefabHashes& prefab = prefabs_.emplace_back(PrefabHashes{room->getBounds()});
        for (int inner = 0; inner < 8; ++inner)
            for (int outer = 0; outer < 8; ++outer)
                prefab.hashes[inner][outer] = hashes[composeOrientations(inner, outer)];
    }
}

std::uint64_t CanonicalLayoutHasher::hashLayout(const Level& level) {
    if (level.tileMap)
        return hashTileLayout(level);
    if (level.isTerrainOnly()) {
        const std::vector<float>& heights = level.terrain->field.heights;
        return hashBytes({reinterpret_cast<const char*>(heights.data()), heights.size() * sizeof(float)});
    }
    features_.clear();
    Aabb3i bounds{Int3{std::numeric_limits<int>::max()}, Int3{std::numeric_limits<int>::min()}};
    for (const PlacedRoom& room : level.layout.rooms) {
        const PrefabHashes& prefab = prefabs_[room.prefab];
        const Int3 centre = getDoubledCentre(prefab.bounds, room.placement);
        features_.push_back({centre, &prefab.hashes[room.placement.quarterTurns + (room.placement.mirror ? 4 : 0)]});
        bounds.expand(centre);
    }
    for (const Door& door : level.layout.doors) {
        const Placement& placement = level.layout.rooms[door.rooms[0]].placement;
        const Box opening = level.getPrefab(door.rooms[0]).sockets[door.sockets[0]].getOpening(door.slideOffsets[0]);
        features_.push_back({getDoubledCentre(opening, placement), &doorHashes});
    }

    std::array<std::uint64_t, 8> sums{};
    for (const Feature& feature : features_) {
        const Int3 offset = 2 * feature.doubledCentre - bounds.min - bounds.max;
#ifdef __GNUC__
#pragma GCC unroll 8
#endif
        for (int outer = 0; outer < 8; ++outer)
            sums[outer] += hashPoint((*feature.hashes)[outer], makeOrientation(outer).transformDirection(offset));
    }
    return std::ranges::min(sums);
}

bool LayoutHashSet::insert(std::uint64_t hash) {
    if (4 * size_ >= 3 * slots_.size()) {
        size_ = 0;
        for (const std::uint64_t oldHash : std::exchange(slots_, std::vector<std::uint64_t>(2 * slots_.size())))
            if (oldHash != 0)
                insert(oldHash);
    }
    // Zero marks an empty slot.
    hash = std::max<std::uint64_t>(hash, 1);
    std::size_t slot = hash & (slots_.size() - 1);
    while (slots_[slot] != 0 && slots_[slot] != hash)
        slot = (slot + 1) & (slots_.size() - 1);
    const bool isNew = std::exchange(slots_[slot], hash) == 0;
    size_ += isNew ? 1 : 0;
    return isNew;
}

} // namespace warren
