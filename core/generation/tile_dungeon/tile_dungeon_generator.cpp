#include "core/generation/layout_generator.h"
#include "core/generation/tile_dungeon/progression_placement.h"
#include "core/generation/tile_dungeon/tile_dungeon_plan.h"

#include <format>

namespace warren {
namespace {

class TileDungeonGenerator final : public LayoutGenerator {
public:
    explicit TileDungeonGenerator(std::shared_ptr<const TileDungeonPlan> plan)
        : plan_(std::move(plan)), recipe_(plan_->recipe), settings_(recipe_.tileDungeon), pinned_(plan_->pinned) {}

    std::unique_ptr<LayoutGenerator> clone() const override { return std::make_unique<TileDungeonGenerator>(plan_); }

    std::optional<LayoutFailure> generateLayout(Seed seed, Layout& layout) override {
        layout.rooms.clear();
        layout.doors.clear();
        layout = {std::move(layout.rooms), std::move(layout.doors)};
        seed = deriveSeed(seed, hashStreamName("tiles"));
        resetMap(seed);
        const std::vector<int> roomCounts = pinned_.isSavedLevel ? std::vector<int>() : carveFloors(seed);
        applyPatches(pinned_, settings_.outdoors, *map_, protectedTiles_);
        for (const auto& [prefab, placement] : pinned_.stamps)
            if (!restoreStamp(*map_, stamps_.emplace_back(PlacedStamp{&prefab, placement})))
                return LayoutFailure{pinned_.makeDiagnostic(
                    std::format("{} now overlaps another room, or the edge of its floor.", prefab.room->id))};
        if (pinned_.isSavedLevel)
            return {};
        if (auto diagnostic = placeStamps(roomCounts, Random(deriveSeed(seed, hashStreamName("stamps")))))
            return LayoutFailure{std::move(*diagnostic)};
        const bool hasOverlays = !stamps_.empty() || !pinned_.patches.empty();
        for (int floor = 0; floor < map_->getFloorCount() && (hasOverlays || !plan_->algorithm.carvesConnectedFloor);
             ++floor)
            connectRegions(*map_, floor);
        if (hasOverlays && !plan_->algorithm.keepsDeadEnds)
            trimDeadEnds(*map_, protectedTiles_);
        if (settings_.outdoors) {
            ProtectedTileMask treeExclusion = protectedTiles_;
            if (start_)
                treeExclusion.add(*map_, 0, start_->tile);
            placeTrees(*map_, settings_.treeChance, deriveSeed(seed, hashStreamName("trees")), treeExclusion);
        }
        return {};
    }

    std::optional<LayoutFailure> completeLevel(Level& level) override {
        if (!prefabs_ || prefabs_.use_count() > 1)
            prefabs_ = std::make_shared<CopyOnWriteList<Room>>(1, plan_->stairwell.room);
        level.generatedPrefabs = prefabs_;
        level.tileMap = map_;
        const StableRoomRef start = pinned_.start.value_or(start_.value_or(StableRoomRef{}));
        const StableRoomRef goal = pinned_.goal.value_or(StableRoomRef{});
        CarvedRooms rooms{{*prefabs_, level, 1}, *map_, stamps_, settings_.outdoors, {start, goal}};
        rooms.roomRefs.insert(rooms.roomRefs.end(), pinned_.roomRefs.begin(), pinned_.roomRefs.end());
        segmentIntoRooms(rooms);
        const Seed roomSeed = deriveSeed(level.seed, hashStreamName("rooms"));
        if (auto diagnostic = placeStartGoalAndLocks(*plan_, ~roomSeed, protectedTiles_, rooms))
            return LayoutFailure{std::move(*diagnostic)};
        // Derive seeds from positions, so that a room's contents do not change when other rooms are added or removed.
        for (int room = 0; PlacedRoom& placed : level.layout.rooms) {
            const Int3 position = placed.placement.position;
            placed.seed = deriveSeed(deriveSeed(rooms.isCarved(room++) ? roomSeed : roomSeed + 1, position.y),
                                     position.z * std::int64_t{1 << 20} + position.x);
        }
        for (std::size_t index = 0; index < pinned_.roomRefs.size(); ++index)
            if (const int room = rooms.roomRefs[2 + index].room; room >= 0)
                level.layout.rooms[room].seed = pinned_.roomSeeds[index];
        markDoorTiles(rooms);
        scatterSpawnsAndProps(rooms);
        return {};
    }

private:
    void resetMap(Seed seed) {
        if (!map_ || map_.use_count() > 1)
            map_ = std::make_shared<CarvedMap>(CarvedMap{pinned_.mapSize, plan_->floorHeight});
        map_->tiles.resize(static_cast<std::size_t>(pinned_.mapSize.x) * pinned_.mapSize.y * pinned_.floorCount);
        std::memset(map_->tiles.data(), static_cast<int>(Tile::Rock), map_->tiles.size());
        map_->steps.clear();
        stamps_.clear();
        protectedTiles_.clear();
        map_->floorBounds.assign(1, TileRect::fromSize(Int2{0}, pinned_.mapSize));
        for (Random random(deriveSeed(seed, hashStreamName("floors"))); map_->getFloorCount() < pinned_.floorCount;)
            map_->floorBounds.push_back(pinned_.isSavedLevel ? pinned_.patches[map_->getFloorCount()].rect
                                                             : sampleNextFloor(random));
    }

    TileRect sampleNextFloor(Random& random) const {
        // A floor must have space for two stairwells and a few rooms.
        const int minSize = std::max(2 * plan_->minFloorSize, 2 * plan_->stairwell.bounds.size.z + 18);
        const TileRect lowerFloor = map_->floorBounds.back();
        Int2 corner = lowerFloor.min;
        Int2 size = lowerFloor.getSize();
        for (int axis = random.nextBool(settings_.floorShrinkChance) ? 0 : 2; axis < 2; ++axis) {
            const int reduction = std::clamp(size[axis] - minSize, 0, size[axis] * random.nextInt(15, 35) / 100);
            corner[axis] += random.nextInt(0, reduction);
            size[axis] -= reduction;
        }
        TileRect rect = TileRect::fromSize(corner, size);
        for (const PinnedRegions::Patch& patch : pinned_.patches)
            if (patch.floor >= map_->getFloorCount())
                rect = rect.getUnion(patch.rect.getExpanded(1));
        for (const auto& [prefab, placement] : pinned_.stamps)
            if (const Box box = placement.transformBox(prefab.bounds);
                box.position.y / plan_->floorHeight + prefab.floorCount > map_->getFloorCount())
                rect = rect.getUnion(getFootprint(box).getExpanded(stampMargin));
        return lowerFloor.contains(rect) ? rect : lowerFloor;
    }

    /// Returns the room count of each floor.
    std::vector<int> carveFloors(Seed seed) {
        const bool hasAuthoredAgents = recipe_.hasCapability(capability::Agents) && !recipe_.randomWalk.agents.empty();
        std::vector<int> roomCounts;
        start_.reset();
        for (int floor = 0; floor < map_->getFloorCount(); ++floor) {
            CarveContext context{*map_, floor, recipe_, Random(deriveSeed(seed, floor))};
            plan_->algorithm.carveFloor(context);
            roomCounts.push_back(context.roomCount);
            // Unless the agents are authored, a tagged goal or locks leave the start free, to maximise the path length.
            if (floor == 0 && context.startTile && recipe_.start.empty() &&
                (hasAuthoredAgents || (recipe_.goal.empty() && recipe_.locks.empty())))
                start_ = {0, *context.startTile};
        }
        return roomCounts;
    }

    bool tryPlaceStamp(const StampPrefab& prefab, Range floors, bool exhaustive, Random& random) {
        const auto placed = placeStamp(*map_, protectedTiles_, prefab, floors, exhaustive, random);
        if (placed)
            stamps_.push_back(*placed);
        return placed.has_value();
    }

    int countPinnedCopies(const StampPrefab& prefab, Range floors) const {
        return static_cast<int>(std::ranges::count_if(pinned_.stamps, [&](const PinnedRegions::PinnedStamp& pin) {
            return pin.prefab.prefabIndex == prefab.prefabIndex &&
                   floors.contains(pin.placement.transformBox(pin.prefab.bounds).position.y / plan_->floorHeight);
        }));
    }

    /// Places required stairs and stamps before optional stairs. Pinned copies count towards the required numbers.
    std::optional<Diagnostic> placeStamps(const std::vector<int>& roomCounts, Random random) {
        const auto makeNoSpaceError = [this](const PropertyPath& path, const std::string& subject) {
            return makeError(path, std::format("A map of {}×{} tiles is too small: it has no space left for {}.",
                                               recipe_.mapSize.x, recipe_.mapSize.y, subject));
        };
        const Range floors{0, settings_.floorCount - 1};
        for (int floor = 0; floor < floors.max; ++floor)
            if (countPinnedCopies(plan_->stairwell, {floor, floor}) == 0 &&
                !tryPlaceStamp(plan_->stairwell, {floor, floor}, true, random))
                return makeNoSpaceError(plan_->recipePath / "size",
                                        std::format("the stairs up from floor {}", floor + 1));
        for (std::size_t index = 0; index < settings_.stamps.size(); ++index) {
            const Stamp& stamp = settings_.stamps[index];
            const int count = random.nextInt(stamp.count.min, stamp.count.max);
            for (int copy = countPinnedCopies(plan_->stamps[index], floors); copy < count; ++copy)
                if (!tryPlaceStamp(plan_->stamps[index], floors, copy < stamp.count.min, random) &&
                    copy < stamp.count.min)
                    return makeNoSpaceError(plan_->recipePath / "stamps" / index,
                                            std::format("copy {} of {}", copy + 1, stamp.room));
        }
        for (int floor = 0; floor < floors.max; ++floor)
            for (int room = 0; room < roomCounts[floor + 1]; ++room)
                if (random.nextBool(settings_.extraStairChance))
                    tryPlaceStamp(plan_->stairwell, {floor, floor}, false, random);
        return {};
    }

    std::shared_ptr<const TileDungeonPlan> plan_;
    const Recipe& recipe_;
    const TileDungeonSettings& settings_;
    const PinnedRegions& pinned_;
    /// Each is reused when no level references it.
    std::shared_ptr<CarvedMap> map_;
    std::shared_ptr<CopyOnWriteList<Room>> prefabs_;
    std::vector<PlacedStamp> stamps_;
    ProtectedTileMask protectedTiles_;
    /// The room where carving started.
    std::optional<StableRoomRef> start_;
};

std::unique_ptr<LayoutGenerator> createTileGenerator(const LayoutInputs& inputs, const TileAlgorithm& algorithm) {
    const int savedLevelIndex = findIndexById(inputs.project.savedLevels, inputs.request.savedLevel);
    return std::make_unique<TileDungeonGenerator>(
        std::make_shared<TileDungeonPlan>(inputs.project, inputs.recipeIndex, savedLevelIndex, algorithm));
}

} // namespace

template <>
std::unique_ptr<LayoutGenerator> makeGeneratorForMethod<Method::Grid>(const LayoutInputs& inputs) {
    return createTileGenerator(inputs,
                               {.carveFloor = carveGrid, .carvesConnectedFloor = true, .usesCorridorWidth = true});
}

template <>
std::unique_ptr<LayoutGenerator> makeGeneratorForMethod<Method::Bsp>(const LayoutInputs& inputs) {
    return createTileGenerator(inputs,
                               {.carveFloor = carveBsp, .carvesConnectedFloor = true, .usesCorridorWidth = true});
}

template <>
std::unique_ptr<LayoutGenerator> makeGeneratorForMethod<Method::Tunnel>(const LayoutInputs& inputs) {
    return createTileGenerator(inputs,
                               {.carveFloor = carveTunnels, .carvesConnectedFloor = true, .keepsDeadEnds = true});
}

template <>
std::unique_ptr<LayoutGenerator> makeGeneratorForMethod<Method::Digger>(const LayoutInputs& inputs) {
    return createTileGenerator(inputs, {.carveFloor = carveRandomWalk, .keepsDeadEnds = true});
}

template <>
std::unique_ptr<LayoutGenerator> makeGeneratorForMethod<Method::Caves>(const LayoutInputs& inputs) {
    return createTileGenerator(inputs, {.carveFloor = carveCaves});
}

} // namespace warren
