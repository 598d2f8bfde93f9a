#include "core/generation/grow/grow_layout_generator.h"

#include "core/base/strings.h"
#include "core/generation/grow/locks.h"
#include "core/generation/grow/path_rules.h"
#include "core/generation/grow/pinned_components.h"
#include "core/generation/prefabs/room_feasibility.h"
#include "core/generation/progression/solvability.h"
#include "core/model/recipe.h"

#include <algorithm>
#include <utility>

namespace warren {
namespace {

/// Returns the recipe's pins, without the locks, keys, start and goal that no longer match the recipe.
Layout restoreGrowPins(const RoomRules& rules, int roomCount) {
    const Recipe& recipe = rules.recipe;
    Layout pins = restorePins(rules);
    if (std::ssize(pins.rooms) > roomCount)
        throwConstraintError(rules.recipePath / "pins",
                             "{} are pinned, but the level has only {}. Unpin some, or ask for more rooms.",
                             formatCount(std::ssize(pins.rooms), "room"), roomCount);

    const auto remapKey = [&](int& key) {
        const auto lock = key < 0 ? recipe.locks.end() : std::ranges::find(recipe.locks, pins.keyNames[key]);
        key = lock == recipe.locks.end() ? -1 : static_cast<int>(lock - recipe.locks.begin());
    };
    for (Door& door : pins.doors) {
        remapKey(door.lock);
        door.oneWay = false;
    }
    std::vector<bool> isKeyPlaced(recipe.locks.size());
    for (PlacedKey key : std::exchange(pins.keys, {}))
        if (remapKey(key.key); key.key >= 0 && !isKeyPlaced[key.key])
            isKeyPlaced[pins.keys.emplace_back(key).key] = true;
    for (PlacedRoom& room : pins.rooms)
        room.node = -1;
    pins.nodeNames.clear();
    pins.keyNames = recipe.locks;
    for (const auto& [endpoint, tag] : {std::pair(&pins.start, recipe.start), std::pair(&pins.goal, recipe.goal)})
        if (*endpoint >= 0 && !rules.matchesTag(pins.rooms[*endpoint].prefab, tag))
            *endpoint = -1;
    if (pins.goal == pins.start && roomCount > 1)
        pins.goal = -1;
    return pins;
}

} // namespace

GrowLayoutGenerator::Plan::Plan(std::shared_ptr<const RoomRules> sourceRules, int targetRoomCount,
                                std::int64_t requestedBudget)
    : roomRules(std::move(sourceRules)), rules(*roomRules), roomCount(targetRoomCount), stepBudget(requestedBudget) {
    if (stepBudget <= 0)
        stepBudget = (rules.recipe.grow.minLoopCount > 0 ? 3 : 1) * (1'500'000 + std::int64_t{200} * roomCount);
    const auto restrictsTravel = [](const Port& port) { return !port.isTwoWay() || port.group != 0; };
    canSoftlock = rules.hasRequiredPorts && std::ranges::any_of(rules.prefabSet.ports, restrictsTravel);
}

GrowLayoutGenerator::GrowLayoutGenerator(std::shared_ptr<const Plan> plan)
    : plan_(std::move(plan)), rules_(plan_->rules), state_(rules_), picker_(state_), pathBuilder_(state_, picker_),
      loopCloser_(state_), branchGrower_(state_, picker_, loopCloser_), restartPolicy_(rules_, plan_->roomCount) {}

std::unique_ptr<LayoutGenerator> GrowLayoutGenerator::clone() const {
    return std::make_unique<GrowLayoutGenerator>(plan_);
}

void GrowLayoutGenerator::startSearch(Seed seed) {
    state_.random = Random(deriveSeed(seed, hashStreamName("layout")));
    state_.remainingSteps = plan_->stepBudget;
    restartPolicy_.configureAttempt(0, state_);
    state_.statistics.rejections = {};
    state_.statistics.branchRuleRejections = state_.statistics.excludedTagRejections = 0;
    state_.statistics.requiredPortRejections.assign(rules_.hasRequiredPorts ? rules_.prefabSet.ports.size() : 0, 0);
}

std::optional<LayoutFailure> GrowLayoutGenerator::generateLayout(Seed seed, Layout& layout) {
    startSearch(seed);
    failureLog_.clear();
    for (AttemptParameters parameters = restartPolicy_.makeInitialParameters(state_.random);;) {
        const AttemptResult result = runAttempt(seed, parameters, layout);
        if (result)
            return {};
        failureLog_.recordFailure(result.error(), state_, seed);
        state_.remainingSteps -= 20 + plan_->roomCount / 8 + std::ssize(rules_.prefabs) / 8;
        if (state_.remainingSteps <= 0)
            return failureLog_.diagnoseFailure(state_, layout);
        parameters = restartPolicy_.adaptParameters(parameters, result.error(), state_);
    }
}

AttemptResult GrowLayoutGenerator::placeMainPath(const AttemptParameters& parameters) {
    if (plan_->pins.rooms.empty()) {
        state_.reset(plan_->roomCount);
        return pathBuilder_.buildPath(parameters);
    }
    if (!state_.loadLayout(plan_->pins, plan_->roomCount))
        return makeAttemptFailure(FailureCause::Pins);
    return buildPathThroughPins(state_, loopCloser_, pathBuilder_, parameters, restartPolicy_.getOffPathRoomCount());
}

void GrowLayoutGenerator::updateTopology() {
    for (int room = 0; room < state_.layout.getRoomCount(); ++room)
        state_.topology[room] = {state_.topology[room].entryPort, analysis_.levelGraph.getDepths()[room],
                                 analysis_.distanceToPath[room], analysis_.branchIndex[room]};
    state_.branchCount = analysis_.branchCount;
    state_.loopCount = analysis_.levelGraph.getLoopCount();
}

AttemptResult GrowLayoutGenerator::runAttempt(Seed seed, const AttemptParameters& parameters, Layout& layout) {
    if (const AttemptResult result = placeMainPath(parameters); !result)
        return result;
    const Recipe& recipe = rules_.recipe;
    layout = plan_->pins;
    if (!layout.rooms.empty() || !recipe.locks.empty()) {
        state_.writeLayout(layout, seed);
        if (!analysis_.analyzeLayout(rules_.roomRules.project, layout))
            return makeAttemptFailure(FailureCause::Softlock, -1, layout.goal);
        updateTopology();
        if (const AttemptResult result = placeLocks(state_, analysis_, layout); !result)
            return result;
    }
    const int lockCount = static_cast<int>(recipe.locks.size());
    return branchGrower_.growBranches(parameters, recipe.grow.minLoopCount, lockCount).and_then([&] {
        state_.writeLayout(layout, seed);
        return finalizeLayout(layout);
    });
}

AttemptResult GrowLayoutGenerator::finalizeLayout(Layout& layout) {
    const Recipe& recipe = rules_.recipe;
    if (state_.layout.countMissingFloors() > 0)
        return makeAttemptFailure(FailureCause::Floors, -1, layout.goal);
    // The remaining constraints hold by construction, unless pins or coincident sockets added doors.
    const bool hasPins = !plan_->pins.rooms.empty();
    const bool checksLoops =
        recipe.grow.minLoopLength > 3 && state_.loopCount > 0 && (hasPins || rules_.hasRequiredPorts);
    const bool checksSoftlock = hasPins || plan_->canSoftlock;
    if (!rules_.hasPathRules && recipe.locks.empty() && !checksLoops && !checksSoftlock)
        return {};

    state_.remainingSteps -= plan_->roomCount;
    if (!analysis_.analyzeLayout(rules_.roomRules.project, layout))
        return makeAttemptFailure(FailureCause::Softlock, -1, layout.goal);
    if (const AttemptResult result = checkPathRules(rules_, layout, analysis_); !result)
        return result;
    if (const int room = checksLoops ? findRoomOnShortLoop(analysis_, recipe.grow.minLoopLength) : -1; room >= 0)
        return makeAttemptFailure(FailureCause::Loops, -1, room);
    if (const AttemptResult result = placeKeys(state_, analysis_, layout); !result)
        return result;
    if (const int room = checksSoftlock ? findSoftlockRoom(layout, analysis_.levelGraph) : -1; room >= 0)
        return makeAttemptFailure(FailureCause::Softlock, -1, room);
    return {};
}

bool GrowLayoutGenerator::addSideRooms(Seed seed, int roomCount, Layout& layout) {
    startSearch(seed);
    if (!state_.loadLayout(layout, static_cast<int>(layout.rooms.size()) + roomCount) ||
        !analysis_.analyzeLayout(rules_.roomRules.project, layout))
        return false;
    updateTopology();
    // A connector has exactly two doors, so exclude it from branching.
    for (int room = 0; room < state_.layout.getRoomCount(); ++room)
        if (layout.rooms[room].node < 0)
            state_.topology[room].pathDistance = unlimited;
    if (!branchGrower_.growBranches({0, static_cast<int>(analysis_.levelGraph.getMainPath().size())}, 0, 0))
        return false;
    state_.writeLayout(layout, deriveSeed(seed, hashStreamName("side rooms")));
    return true;
}

template <>
std::unique_ptr<LayoutGenerator> makeGeneratorForMethod<Method::Grow>(const LayoutInputs& inputs) {
    const auto rules = std::make_shared<const RoomRules>(inputs.project, inputs.recipeIndex, inputs.request);
    const int roomCount = inputs.request.roomCount.value_or(rules->recipe.grow.roomCount);
    const auto plan = std::make_shared<GrowLayoutGenerator::Plan>(rules, roomCount, inputs.request.stepBudget);
    checkGrowFeasibility(plan->rules, roomCount);
    plan->pins = restoreGrowPins(*rules, roomCount);
    return std::make_unique<GrowLayoutGenerator>(plan);
}

} // namespace warren
