#include "core/runtime/endless_level.h"

#include "core/generation/endless/region_generator.h"
#include "core/generation/prefabs/doorways.h"
#include "core/model/project.h"
#include "core/model/recipe.h"
#include "core/runtime/resolve_request.h"

#include <cmath>
#include <format>

namespace warren {
namespace {

constexpr int ownedGatewayCount = 2;
/// Keeps every cell coordinate within the range of an int.
constexpr double maxEndlessCoordinate = 1e9;
constexpr int maxPopulateRetries = 8;

std::unique_ptr<RegionGenerator> makeRegionGenerator(const Project& project, const GenerationRequest& request) {
    const int recipe = findIndexById(project.recipes, request.recipe);
    if (!project.recipes[recipe]->hasCapability(capability::Endless) || !request.savedLevel.empty())
        throw JobError(makeError(PropertyPath{} / collections::recipes / recipe / "method",
                                 "An endless level requires a grow recipe."));
    auto rules = std::make_shared<const RoomRules>(project, recipe, request);
    return std::make_unique<RegionGenerator>(std::move(rules), *request.roomCount);
}

} // namespace

const EndlessLevel::LoadedRegion* EndlessLevel::findRegion(Int2 coordinates) const {
    const auto match = std::ranges::find(regions_, coordinates, &LoadedRegion::coordinates);
    return match == regions_.end() ? nullptr : &*match;
}

/// Copies `scratchLayout_` to the origin of `region`, without the gateways that the next regions own.
void EndlessLevel::copyScratchLayout(LoadedRegion& region) {
    const auto isForeign = [](int room) { return room >= ownedGatewayCount && room < RegionGenerator::gatewayCount; };
    Layout& layout = region.level.layout;
    layout.rooms = scratchLayout_.rooms;
    layout.rooms.erase(layout.rooms.begin() + ownedGatewayCount, layout.rooms.begin() + RegionGenerator::gatewayCount);
    for (PlacedRoom& room : layout.rooms)
        room.placement.position += regionGenerator_->getGrid().getOrigin(region.coordinates);
    layout.doors.clear();
    for (Door door : scratchLayout_.doors) {
        if (isForeign(door.rooms[1]))
            door.swapSides();
        const bool isExit = isForeign(door.rooms[0]);
        for (int& room : door.rooms)
            room -= room >= ownedGatewayCount ? ownedGatewayCount : 0;
        (isExit ? region.exits[door.rooms[0]] : layout.doors.emplace_back()) = door;
    }
    layout.start = 0;
    layout.goal = region.exits[0].rooms[1];
}

void EndlessLevel::loadRegion(Int2 coordinates) {
    LoadedRegion region = std::move(recycledRegion_);
    region.coordinates = coordinates;
    region.level.project = project_;
    region.level.request = request_;
    // Floor themes derive from the level seed, so they match across regions.
    region.level.seed = seed_;
    const glm::uvec2 streamIds(coordinates);
    const Seed regionSeed =
        deriveSeed(deriveSeed(deriveSeed(seed_, hashStreamName("endless")), streamIds.x), streamIds.y);
    for (int attempt = 0;; ++attempt) {
        regionGenerator_->generateRegion(deriveSeed(regionSeed, attempt), scratchLayout_);
        copyScratchLayout(region);
        std::optional<Diagnostic> diagnostic = populator_.populate(region.level);
        if (!diagnostic)
            break;
        if (attempt == maxPopulateRetries)
            throw JobError(makeError(diagnostic->path, std::format("Region ({}, {}) of the endless level: {}",
                                                                   coordinates.x, coordinates.y, diagnostic->message)));
    }
    const auto getSortKey = [](const LoadedRegion& item) { return std::pair(item.coordinates.x, item.coordinates.y); };
    regions_.insert(std::ranges::upper_bound(regions_, getSortKey(region), {}, getSortKey), std::move(region));
}

void EndlessLevel::mergeRegions() {
    mergedLevel_.project = project_;
    mergedLevel_.request = request_;
    mergedLevel_.request.roomCount.reset();
    mergedLevel_.seed = seed_;
    Layout& layout = mergedLevel_.layout;
    layout.rooms.clear();
    layout.doors.clear();
    mergedLevel_.themes.clear();
    mergedLevel_.props.clear();
    mergedLevel_.spawns.clear();
    std::vector<int> roomOffsets;
    for (const LoadedRegion& region : regions_) {
        const int roomOffset = roomOffsets.emplace_back(static_cast<int>(layout.rooms.size()));
        const Level& regionLevel = region.level;
        layout.rooms.append_range(regionLevel.layout.rooms);
        mergedLevel_.themes.append_range(regionLevel.themes);
        for (const Door& door : regionLevel.layout.doors)
            layout.doors.emplace_back(door).rooms = {door.rooms[0] + roomOffset, door.rooms[1] + roomOffset};
        for (const PlacedProp& prop : regionLevel.props)
            mergedLevel_.props.emplace_back(prop).room += roomOffset;
        for (const Spawn& spawn : regionLevel.spawns)
            mergedLevel_.spawns.emplace_back(spawn).room += roomOffset;
    }
    for (std::size_t index = 0; index < regions_.size(); ++index)
        for (const int axis : {0, 1})
            if (const LoadedRegion* neighbour = findRegion(regions_[index].coordinates + Int2{axis == 0, axis == 1}))
                layout.doors.emplace_back(regions_[index].exits[axis]).rooms = {
                    roomOffsets[neighbour - regions_.data()] + axis,
                    roomOffsets[index] + regions_[index].exits[axis].rooms[1]};
    const LoadedRegion* originRegion = findRegion({0, 0});
    layout.start = originRegion ? roomOffsets[originRegion - regions_.data()] : 0;
    layout.goal = std::max(0, static_cast<int>(layout.rooms.size()) - 1);
}

EndlessLevel::EndlessLevel(std::shared_ptr<const Project> project, const GenerationRequest& request, Seed seed)
    : project_(std::move(project)), request_(resolveRequestAndValidateProject(*project_, request)), seed_(seed),
      regionGenerator_(makeRegionGenerator(*project_, request_)),
      populator_(*project_, *findById(project_->recipes, request_.recipe), request_) {
    loadRegion({0, 0});
    startPosition_ = findFreeRoomPosition(regions_.front().level, 0);
}

EndlessLevel::~EndlessLevel() = default;

Int2 EndlessLevel::toRegionCoordinates(Real3 position) const {
    const Real3 cells = position / project_->cellSize;
    if (!glm::all(glm::lessThan(glm::abs(cells), Real3{maxEndlessCoordinate})))
        throw InputError("A player position is NaN or more than 1e9 cells from the origin.");
    return regionGenerator_->getGrid().findRegion(cells);
}

EndlessLevel::RegionChange EndlessLevel::update(std::span<const Real3> players) {
    const auto isOutOfRange = [&](const LoadedRegion& region) {
        return std::ranges::all_of(players, [&](Real3 player) {
            return glm::any(glm::greaterThan(glm::abs(toRegionCoordinates(player) - region.coordinates), Int2{2}));
        });
    };
    RegionChange change;
    // Unloading comes first: it is nearly free, and bounds memory use at any player speed.
    if (const auto distantRegion = std::ranges::find_if(regions_, isOutOfRange);
        distantRegion != regions_.end() && !players.empty()) {
        change = {RegionChange::Kind::Removed, distantRegion->coordinates};
        recycledRegion_ = std::move(*distantRegion);
        regions_.erase(distantRegion);
    }
    constexpr Int2 neighbourOffsets[]{{0, 0}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
    for (const Int2 offset : neighbourOffsets) {
        for (const Real3 player : players) {
            if (const Int2 coordinates = toRegionCoordinates(player) + offset;
                change.kind == RegionChange::Kind::None && !findRegion(coordinates)) {
                change = {RegionChange::Kind::Added, coordinates};
                loadRegion(coordinates);
            }
        }
    }
    isMergedLevelValid_ &= change.kind == RegionChange::Kind::None;
    return change;
}

bool EndlessLevel::updateUntilIdle(std::span<const Real3> players) {
    bool changed = false;
    while (update(players).kind != RegionChange::Kind::None)
        changed = true;
    return changed;
}

const Level* EndlessLevel::findRegionLevel(Int2 region) const {
    const LoadedRegion* match = findRegion(region);
    return match ? &match->level : nullptr;
}

const Level& EndlessLevel::getMergedLevel() {
    if (!isMergedLevelValid_)
        mergeRegions();
    isMergedLevelValid_ = true;
    return mergedLevel_;
}

} // namespace warren
