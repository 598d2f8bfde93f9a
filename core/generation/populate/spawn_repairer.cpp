#include "core/generation/populate/spawn_repairer.h"

#include "core/base/strings.h"
#include "core/model/project.h"
#include "core/model/recipe.h"
#include "core/model/spawning.h"

#include <cmath>
#include <ranges>
#include <utility>

namespace warren {
namespace {

constexpr std::size_t minRepairPasses = 48;
/// A level with few points has few solutions within the tolerance, so it gets more passes.
constexpr std::size_t minRepairRolls = 100'000;

std::int64_t getLimitViolation(const CountLimit& limit, std::int64_t total) {
    return std::max<std::int64_t>({0, limit.min - total, limit.max == unlimited ? 0 : total - limit.max});
}

} // namespace

SpawnRepairer::SpawnRepairer(const Project& project, const Recipe& recipe, const GenerationRequest& request,
                             const CompiledSpawnTables& tables)
    : entityBalances_(tables.entityBalances), startSupply_(tables.startSupply) {
    for (const auto& entity : project.entities)
        hasLimits_ |= limits_.emplace_back(entity->limit.getValue(request.difficulty)) != CountLimit{};
    if (recipe.balance) {
        targetBalance_ = recipe.balance->target.getValue(request.difficulty);
        tolerance_ = recipe.balance->tolerance;
    }
}

void SpawnRepairer::updateTotals(std::span<const Spawn> spawns, int sign) {
    for (const Spawn& spawn : spawns) {
        std::int64_t& total = entityCounts_[spawn.entity];
        limitViolation_ -= getLimitViolation(limits_[spawn.entity], total);
        total += sign * spawn.count;
        limitViolation_ += getLimitViolation(limits_[spawn.entity], total);
        balance_.addScaled(entityBalances_[spawn.entity], sign * spawn.count);
    }
}

double SpawnRepairer::getImbalance() const {
    return targetBalance_ ? std::abs(balance_.supply - *targetBalance_ * balance_.demand) : 0;
}

bool SpawnRepairer::isSatisfied(double toleranceScale) const {
    constexpr double epsilon = 1e-12;
    const double maxImbalance = (tolerance_ * toleranceScale + epsilon) * targetBalance_.value_or(0) * balance_.demand;
    return limitViolation_ == 0 && (!targetBalance_ || (balance_.demand > 0 && getImbalance() <= maxImbalance));
}

void SpawnRepairer::fillSlots(const Level& level, const SpawnRoller& roller) {
    spawnPool_ = level.spawns;
    slots_.clear();
    std::size_t next = 0;
    for (int room = 0; room < std::ssize(level.layout.rooms); ++room) {
        for (const SpawnRoller::Point& point : roller.getPoints(level.layout.rooms[room].prefab)) {
            const std::size_t firstSpawn = next;
            while (next < spawnPool_.size() && spawnPool_[next].room == room && spawnPool_[next].point == point.index)
                ++next;
            slots_.push_back({{room, point.index}, point.table, firstSpawn, next - firstSpawn});
        }
    }
    slotOrder_.assign_range(std::views::iota(0, static_cast<int>(slots_.size())));
}

bool SpawnRepairer::tryReplace(PointSlot& slot, std::size_t firstSpawn, bool force) {
    const std::span current = std::span(spawnPool_).subspan(slot.firstSpawn, slot.spawnCount);
    const std::span replacement = std::span(spawnPool_).subspan(firstSpawn);
    const std::pair previousCost{limitViolation_, getImbalance()};
    const BalanceTotals previousBalance = balance_;
    updateTotals(current, -1);
    updateTotals(replacement, 1);
    // While a limit is violated, a better balance alone does not justify a replacement.
    if (force || limitViolation_ < previousCost.first ||
        (limitViolation_ == 0 && previousCost.first == 0 && getImbalance() < previousCost.second)) {
        slot.firstSpawn = firstSpawn;
        slot.spawnCount = replacement.size();
        return true;
    }
    updateTotals(replacement, -1);
    updateTotals(current, 1);
    balance_ = previousBalance;
    spawnPool_.resize(firstSpawn);
    return false;
}

bool SpawnRepairer::runPass(int passIndex, bool stalled, SpawnRoller& roller, std::span<const double> depths,
                            Random& random) {
    using enum SpawnRoller::Sampling;
    const auto sampling = passIndex >= 3 && passIndex % 2 == 1 ? Uniform : Weighted;
    const bool allowEmpty = passIndex >= 4;
    // Accepting the first roll unconditionally escapes a local minimum.
    const bool forceFirstRoll = stalled && passIndex >= 8;
    // The first pass uses a random fraction of the tolerance, so that results do not cluster at its boundary.
    const double toleranceScale = passIndex == 0 ? random.nextDouble() : 1;
    bool changed = false;
    for (std::size_t index = 0; index < slotOrder_.size() && !isSatisfied(toleranceScale); ++index) {
        std::swap(slotOrder_[index], slotOrder_[index + random.nextIndex(slotOrder_.size() - index)]);
        PointSlot& slot = slots_[slotOrder_[index]];
        const std::size_t firstSpawn = spawnPool_.size();
        roller.rollTable(slot.table, random.nextBits(), depths[slot.location.room], sampling, slot.location,
                         spawnPool_);
        if (tryReplace(slot, firstSpawn, forceFirstRoll && index == 0))
            changed = true;
        else if (allowEmpty && limitViolation_ > 0)
            changed |= tryReplace(slot, firstSpawn, false);
    }
    return changed;
}

std::optional<Diagnostic> SpawnRepairer::repairSpawns(Level& level, SpawnRoller& roller,
                                                      std::span<const double> depths) {
    if (!hasLimits_ && !targetBalance_)
        return std::nullopt;
    entityCounts_.assign(limits_.size(), 0);
    for (const Spawn& spawn : level.spawns)
        entityCounts_[spawn.entity] += spawn.count;
    limitViolation_ = 0;
    balance_ = {startSupply_, 0};
    for (std::size_t entity = 0; entity < entityCounts_.size(); ++entity) {
        limitViolation_ += getLimitViolation(limits_[entity], entityCounts_[entity]);
        balance_.addScaled(entityBalances_[entity], static_cast<double>(entityCounts_[entity]));
    }
    if (isSatisfied(1))
        return std::nullopt;

    fillSlots(level, roller);
    Random random(deriveSeed(level.seed, hashStreamName("repair")));
    const std::size_t passCount = slots_.empty() ? 0 : std::max(minRepairPasses, minRepairRolls / slots_.size());
    bool changed = true;
    for (int passIndex = 0; std::cmp_less(passIndex, passCount) && !isSatisfied(1); ++passIndex)
        changed = runPass(passIndex, !changed, roller, depths, random);
    if (!isSatisfied(1))
        return diagnoseFailure(level);
    level.spawns.clear();
    for (const PointSlot& slot : slots_)
        level.spawns.append_range(std::span(spawnPool_).subspan(slot.firstSpawn, slot.spawnCount));
    return std::nullopt;
}

Diagnostic SpawnRepairer::diagnoseFailure(const Level& level) const {
    const Project& project = *level.project;
    for (std::size_t entity = 0; entity < entityCounts_.size(); ++entity) {
        const CountLimit& limit = limits_[entity];
        if (getLimitViolation(limit, entityCounts_[entity]) == 0)
            continue;
        const std::string range = limit.max == unlimited ? std::format("at least {}", limit.min)
                                                         : std::format("{} to {}", limit.min, limit.max);
        return makeError(
            PropertyPath{} / collections::entities / entity / "limit",
            std::format("The limit of \"{}\" requires {} per level, but the closest count that the spawn points "
                        "produced is {}. Give it a weight in a table that the rooms use, or change the limit.",
                        project.entities[entity]->id, range, entityCounts_[entity]));
    }
    std::string cause = "this level spawns no enemy with health above 0";
    if (balance_.demand > 0)
        cause = std::format("the closest balance of this level is {:.3g}", balance_.supply / balance_.demand);
    return makeError(
        PropertyPath{} / collections::recipes / findIndexById(project.recipes, level.request.recipe) / "balance",
        std::format("The balance rule of \"{}\" requires {} within {:g}%, but {}. Change the tables or the rule.",
                    level.request.recipe, formatNumber(*targetBalance_), tolerance_ * 100, cause));
}

} // namespace warren
