#include "core/generation/endless/region_generator.h"

#include "core/generation/grow/pinned_components.h"
#include "core/generation/prefabs/room_feasibility.h"
#include "core/generation/progression/solvability.h"

namespace warren {

RegionGenerator::RegionGenerator(std::shared_ptr<const RoomRules> rules, int roomCount)
    : roomRules_(std::move(rules)), rules_(*roomRules_), state_(rules_), picker_(state_), loopCloser_(state_),
      branchGrower_(state_, picker_, loopCloser_), targetRoomCount_(roomCount) {
    checkRoomCount(*roomRules_, {1, roomCount}, roomRules_->recipePath / "rooms");
    state_.statistics.requiredPortRejections.resize(rules_.prefabSet.ports.size());
    state_.isEndless = true;
    state_.avoidsLoopOnlyPorts = rules_.hasRequiredPorts;

    constexpr int maxGridAttempts = 40;
    RegionGridSampler sampler(*roomRules_, rules_.getBranchWeights(), roomCount);
    Random random(hashStreamName("regions"));
    bool hasGrid = false;
    for (int attempt = 0; attempt < maxGridAttempts; ++attempt) {
        const std::optional<RegionGrid> grid = sampler.sampleGrid(attempt, random);
        hasGrid = hasGrid || grid;
        if (grid && tryGrid(*grid))
            return;
    }
    const char* reason =
        !hasGrid ? "no room turns a corner on one floor, so its four exits cannot be joined. Add a corner or a junction"
        : hasConnectedGateways_
            ? "once its four exits are joined, its required sockets or the rooms' minimums fail too often. Add "
              "small dead ends, or lower the minimums"
            : "its four exits could not be joined exactly. Add junctions, and corridors of several lengths";
    throwConstraintError(roomRules_->recipePath, "These rooms cannot always fill a region of an endless level: {}.",
                         reason);
}

bool RegionGenerator::tryGrid(const RegionGrid& grid) {
    grid_ = grid;
    gatewayLayout_ = {};
    for (int index = 0; index < gatewayCount; ++index) {
        const RegionGrid::Gateway& gateway = grid.gateways[index % 2];
        const OrientedPrefab& orientation = rules_.prefabSet.getOrientation(gateway.negativePort);
        const Int3 position = gateway.position + grid.getOrigin({index == 2, index == 3});
        gatewayLayout_.rooms.push_back({orientation.prefab, {position, orientation.quarterTurns, orientation.mirror}});
    }
    state_.layout.setRegionBounds(grid.interior);
    constexpr int trialSeedCount = 16;
    fallbackLayouts_.clear();
    for (int seed = 0; seed < trialSeedCount && seed - std::ssize(fallbackLayouts_) <= trialSeedCount / 4; ++seed)
        if (Layout layout; searchLayout(seed, layout))
            fallbackLayouts_.push_back(std::move(layout));
    return std::ssize(fallbackLayouts_) >= trialSeedCount * 3 / 4;
}

bool RegionGenerator::runAttempt() {
    if (!state_.loadLayout(gatewayLayout_, targetRoomCount_ + gatewayCount) || !connectComponents(state_, loopCloser_))
        return false;
    hasConnectedGateways_ = true;
    state_.goal = state_.start = 0;
    return branchGrower_.growUntilFull({0, targetRoomCount_ / 2});
}

bool RegionGenerator::searchLayout(Seed seed, Layout& layout) {
    constexpr std::int64_t stepsPerRoom = 70;
    state_.random = Random(deriveSeed(seed, hashStreamName("layout")));
    state_.remainingSteps = stepsPerRoom * std::max(targetRoomCount_, 50);
    for (; state_.remainingSteps > 0; state_.remainingSteps -= 20) {
        if (!runAttempt())
            continue;
        layout.rooms.clear();
        layout.doors.clear();
        state_.writeLayout(layout, seed);
        if (!rules_.hasRequiredPorts || findSoftlockRoom(layout, LevelGraph(roomRules_->project, layout)) < 0)
            return true;
    }
    return false;
}

void RegionGenerator::generateRegion(Seed seed, Layout& layout) {
    if (searchLayout(seed, layout))
        return;
    layout = fallbackLayouts_[Random(seed).nextIndex(fallbackLayouts_.size())];
    for (std::size_t room = 0; room < layout.rooms.size(); ++room)
        layout.rooms[room].seed = deriveSeed(deriveSeed(seed, hashStreamName("contents")), room);
}

} // namespace warren
