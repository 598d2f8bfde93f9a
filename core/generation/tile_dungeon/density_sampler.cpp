#include "core/generation/tile_dungeon/density_sampler.h"

#include "core/base/limits.h"
#include "core/base/random.h"
#include "core/generation/prefabs/room_feasibility.h"

#include <algorithm>
#include <format>

namespace warren {
namespace {

/// Derives the stream from `name`, and rehashes it for each earlier use of the same name.
void appendUniqueStream(std::vector<Seed>& streams, Seed seed, std::string_view name) {
    Seed stream = deriveSeed(seed, hashStreamName(name));
    while (std::ranges::contains(streams, stream))
        stream = mixBits(stream);
    streams.push_back(stream);
}

} // namespace

DensitySampler::DensitySampler(const Recipe& recipe) : recipe_(recipe) {
    for (const SpawnDensityRule& rule : recipe.spawnRules)
        appendUniqueStream(spawnStreams_, hashStreamName("spawn points"), rule.table);
    for (const PropDensityRule& rule : recipe.tileDungeon.propRules)
        appendUniqueStream(propStreams_, hashStreamName("spread props"), rule.piece);
}

bool DensitySampler::tryAddSpawnPoint(std::size_t tileIndex, bool inCorridor, Room& room, Real3 position) const {
    for (std::size_t index = 0; index < spawnStreams_.size(); ++index) {
        const SpawnDensityRule& rule = recipe_.spawnRules[index];
        const Seed randomBits = deriveSeed(spawnStreams_[index] ^ roomSeed_, tileIndex);
        if (toUnitInterval(randomBits) >= rule.chance ||
            rule.regionFilter == (inCorridor ? SpawnRegionFilter::Rooms : SpawnRegionFilter::Corridors))
            continue;
        SpawnPoint& point = room.spawnPoints.emplace_back();
        point.uid = static_cast<int>(tileIndex);
        point.table = rule.table;
        point.position = position;
        point.yaw = static_cast<double>(randomBits % 8 * 45);
        return true;
    }
    return false;
}

void DensitySampler::tryAddProp(std::size_t tileIndex, Room& room, Real3 position) const {
    for (std::size_t index = 0; index < propStreams_.size(); ++index) {
        const Seed randomBits = deriveSeed(propStreams_[index] ^ roomSeed_, tileIndex);
        if (toUnitInterval(randomBits) >= recipe_.tileDungeon.propRules[index].chance)
            continue;
        Prop& prop = room.props.emplace_back();
        prop.uid = static_cast<int>(tileIndex);
        prop.piece = recipe_.tileDungeon.propRules[index].piece;
        prop.asset = recipe_.tileDungeon.propRules[index].asset;
        prop.position = position;
        prop.rotation.y = static_cast<double>(randomBits % 4 * 90);
        return;
    }
}

void checkDensityLimits(const Recipe& recipe, const PropertyPath& recipePath, double tileCount) {
    const auto checkRules = [&](const auto& rules, std::string_view key) {
        double probability = 0;
        for (const auto& rule : rules)
            probability += rule.chance;
        if (std::min(probability, 1.0) * tileCount > limits::scatterInstances)
            throwConstraintError(
                recipePath / key,
                std::format(
                    "On a map of this size, these chances could give more than {} {}, which is the limit. Lower them.",
                    limits::scatterInstances, key));
    };
    checkRules(recipe.spawnRules, "spawns");
    if (recipe.hasCapability(capability::TileMap))
        checkRules(recipe.tileDungeon.propRules, "props");
}

} // namespace warren
