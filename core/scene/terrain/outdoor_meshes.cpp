#include "core/generation/populate/outdoor_trees.h"
#include "core/generation/tile_dungeon/carve_context.h"
#include "core/model/level.h"
#include "core/scene/built_in/materials.h"
#include "core/scene/terrain/scatter_meshes.h"
#include "core/scene/terrain/terrain_scene.h"

#include <ranges>

namespace warren {
namespace {

constexpr int outdoorPatchSize = 32;
/// In metres: above the jump height, but low enough to leave the slopes behind it visible.
constexpr float cliffHeight = 1.5F;

bool isMountain(Tile tile) {
    return tile == Tile::Rock || tile == Tile::StampBorder;
}

class OutdoorFloorMesher {
public:
    OutdoorFloorMesher(const CarvedMap& map, int floor, Vec3 cellSize, std::uint64_t seed)
        : map_(map), floor_(floor), cellSize_(cellSize),
          storeyHeight_(cellSize.y * static_cast<float>(map.floorHeight)), seed_(deriveSeed(seed, floor)),
          upperBounds_(floor + 1 < map.getFloorCount() ? map.floorBounds[floor + 1] : TileRect{}) {}

    void addPatch(const TileRect& rect, int room, Scene& scene) {
        builder_ = {};
        std::vector<Vec3> vertices;
        for (int z = rect.min.y; z <= rect.max.y; ++z)
            for (int x = rect.min.x; x <= rect.max.x; ++x)
                vertices.push_back(toWorldPosition({x, z}, getMountainHeight({x, z})));
        for (int index = 0; index < rect.getArea(); ++index) {
            const Int2 position{rect.min.x + index % rect.getSize().x, rect.min.y + index / rect.getSize().x};
            const Tile tile = map_.getTile(floor_, position);
            const Vec3* nearRow = &vertices[index + index / rect.getSize().x];
            const Vec3* farRow = nearRow + rect.getSize().x + 1;
            if (isMountain(tile))
                addMountain(position, {nearRow[1], farRow[1], farRow[0], nearRow[0]});
            if (tile != Tile::StampUpperFloor && tile < Tile::Stamped)
                addGround(position, tile);
        }
        if (MeshRef mesh = builder_.finishMesh("ground"); !mesh->parts.empty()) {
            scene.instances.push_back({static_cast<int>(scene.meshes.size()), Mat4{1}, InstanceKind::Ground, room});
            scene.meshes.push_back(std::move(mesh));
        }
    }

private:
    Vec3 toWorldPosition(Vec2 tile, float height) const {
        return {tile.x * cellSize_.x, static_cast<float>(floor_) * storeyHeight_ + height, tile.y * cellSize_.z};
    }
    float sampleNoise(Int2 position) const {
        return static_cast<float>(toUnitInterval(deriveSeed(deriveSeed(seed_, position.x), position.y)));
    }

    /// Height increases with the distance from open tiles, except under the next floor, where it is `storeyHeight_`.
    float getMountainHeight(Int2 corner) const {
        if (upperBounds_.getArea() > 0 && TileRect{upperBounds_.min, upperBounds_.max + 1}.contains(corner))
            return storeyHeight_;
        const auto isOpen = [](Tile tile) { return !isMountain(tile); };
        const auto isAllMountain = [&](const TileRect& area) {
            return map_.floorBounds[floor_].contains(area) && !containsTileIf(map_, floor_, area, isOpen);
        };
        int distance = 0;
        while (distance < 6 && isAllMountain(TileRect{corner, corner}.getExpanded(distance + 1)))
            ++distance;
        return cliffHeight + 0.7F * sampleNoise(corner) +
               cellSize_.x * static_cast<float>(distance) * (0.8F + 0.25F * sampleNoise(corner));
    }

    /// Side n of the tile runs from corner n to corner n + 1.
    void addMountain(Int2 position, const std::array<Vec3, 4>& corners) {
        for (int half = 0; half < 2 && !upperBounds_.contains(position); ++half) {
            const std::array triangle{corners[0], corners[3 - half], corners[2 - half]};
            const float meanY = (triangle[0].y + triangle[1].y + triangle[2].y) / 3;
            const float elevation = (meanY - toWorldPosition({}, cliffHeight).y) / cellSize_.x;
            const int band = elevation < 1.1F ? 0 : elevation < 2.8F ? 1 : elevation < 4.9F ? 2 : 3;
            builder_.setMaterial(slopeMaterials_[band]).addPolygon({triangle[0], triangle[1], triangle[2]});
        }
        builder_.setMaterial(rock_);
        const auto projectToFloor = [this](Vec3 top) { return Vec3{top.x, toWorldPosition({}, 0).y, top.z}; };
        for (int side = 0; side < 4; ++side) {
            const Int2 next = position + tileDirections[side];
            const Vec3 to = corners[(side + 1) % 4];
            if (!map_.floorBounds[floor_].contains(next) || !isMountain(map_.getTile(floor_, next)))
                builder_.addPolygon({corners[side], to, projectToFloor(to), projectToFloor(corners[side])});
        }
    }

    void addGround(Int2 position, Tile tile) {
        const Aabb3f slab{toWorldPosition(position, -0.02F), toWorldPosition(position + 1, 0)};
        if (!isMountain(tile))
            builder_.setMaterial(tile == Tile::Room || tile == Tile::Cavern || isTree(tile) ? earth_ : sand_)
                .addFace(slab, Face::PlusY);
        if (floor_ > 0 && isWalkable(map_.getTile(floor_ - 1, position)))
            builder_.setMaterial(rock_).addFace(slab, Face::MinusY);
    }

    const CarvedMap& map_;
    int floor_;
    Vec3 cellSize_;
    float storeyHeight_;
    std::uint64_t seed_;
    TileRect upperBounds_;
    MaterialRef sand_ = getBuiltInMaterial("earth", "#e6cf94");
    MaterialRef earth_ = getBuiltInMaterial("earth", "#86a04e");
    MaterialRef rock_ = getBuiltInMaterial("rock", "#a39484");
    /// Ordered by elevation; the last is snow.
    std::array<MaterialRef, 4> slopeMaterials_{
        getBuiltInMaterial("paint", "#80725f"), getBuiltInMaterial("paint", "#8f867b"),
        getBuiltInMaterial("paint", "#a9a5a0"), getBuiltInMaterial("paint", "#eef0f2")};
    MeshBuilder builder_;
};

} // namespace

void addOutdoorTileMeshes(const Level& level, int firstRoom, Scene& scene) {
    const CarvedMap& map = *level.tileMap;
    std::vector<int> firstRooms;
    for (int floor = 0; floor < map.getFloorCount(); ++floor) {
        firstRooms.push_back(firstRoom);
        OutdoorFloorMesher mesher(map, floor, level.getCellSize(), level.seed);
        const TileRect& bounds = map.floorBounds[floor];
        for (int z = bounds.min.y; z < bounds.max.y; z += outdoorPatchSize)
            for (int x = bounds.min.x; x < bounds.max.x; x += outdoorPatchSize)
                mesher.addPatch({{x, z}, glm::min(Int2{x, z} + outdoorPatchSize, bounds.max)}, firstRoom++, scene);
    }
    const int firstTree = static_cast<int>(scene.meshes.size());
    scene.meshes.append_range(std::views::transform(treeNames, getScatterMesh));
    for (const OutdoorTree& tree : computeOutdoorTrees(level)) {
        const TileRect& bounds = map.floorBounds[tree.floor];
        const Int2 patch = (tree.tile - bounds.min) / outdoorPatchSize;
        scene.instances.push_back(
            {firstTree + static_cast<int>(tree.kind) - static_cast<int>(Tile::Pine),
             makeTransformMatrix(tree.position, {0, tree.yaw, 0}, Real3{tree.radius}), InstanceKind::Scatter,
             firstRooms[tree.floor] + patch.y * ((bounds.getSize().x - 1) / outdoorPatchSize + 1) + patch.x});
    }
}

} // namespace warren
