#include "core/generation/populate/spawn_roller.h"

#include "core/model/project.h"
#include "core/model/room.h"
#include "core/model/spawning.h"

namespace warren {
namespace {

/// Remixes `randomBits` with one multiplication, so that the count is independent of the selected entry.
int sampleSpawnCount(Seed randomBits, int minCount, std::uint32_t countRangeSize) {
    return minCount + static_cast<int>((randomBits * goldenGamma >> 32) * countRangeSize >> 32);
}

bool isPossibleOutcome(double probability) {
    return probability > 0;
}

} // namespace

SpawnRoller::SpawnRoller(const Project& project, const GenerationRequest& request)
    : probabilityCaches_(project.tables.size()) {
    CompiledData compiled{CompiledSpawnTables(project, request), {}, IdIndex(project.tables)};
    std::vector<double> probabilities;
    for (const CompiledSpawnTables::CompiledTable& table : compiled.tables.tables) {
        TableSampler& sampler = compiled.samplers.emplace_back();
        sampler.usesFastPath = !table.usesDepth && table.countScale == 1;
        for (const CompiledSpawnTables::Entry& entry : table.entries) {
            const auto countRangeSize = static_cast<std::uint32_t>(entry.count.max - entry.count.min + 1);
            const bool isEmpty = entry.entity < 0 && entry.table < 0;
            sampler.outcomes.push_back(isEmpty ? Outcome{} : Outcome{entry.entity, entry.count.min, countRangeSize});
            sampler.usesFastPath &= entry.table < 0;
        }
        sampler.outcomes.emplace_back();
        table.computeProbabilities(0, probabilities);
        const bool canYield = std::ranges::any_of(probabilities, isPossibleOutcome);
        probabilities.push_back(canYield ? 1 - table.getChance(0) : 1);
        sampler.choice = WeightedChoice(probabilities);
    }
    compiled_ = std::make_shared<CompiledData>(std::move(compiled));
}

void SpawnRoller::compilePrefabs(const CopyOnWriteList<Room>& rooms, std::size_t firstIndex) {
    const IdIndex& tableIds = compiled_->tableIds;
    points_.resize(firstIndex);
    for (const auto& room : rooms) {
        std::vector<Point>& points = points_.emplace_back();
        for (int index = 0; index < std::ssize(room->spawnPoints); ++index)
            if (const SpawnPoint& point = room->spawnPoints[index]; tableIds(point.table) >= 0)
                points.push_back({index, point.uid < 0 ? index : point.uid, tableIds(point.table)});
    }
}

void SpawnRoller::rollLevel(Level& level, std::span<const double> depths) {
    const std::vector<PlacedRoom>& rooms = level.layout.rooms;
    const TableSampler* samplers = compiled_->samplers.data();
    std::size_t pointCount = 0;
    for (const PlacedRoom& placedRoom : rooms)
        pointCount += getPoints(placedRoom.prefab).size();
    level.spawns.resize(pointCount);

    Spawn* next = level.spawns.data();
    for (int room = 0; room < std::ssize(rooms); ++room) {
        const Seed stream = deriveSeed(rooms[room].seed, hashStreamName("spawns"));
        for (const Point& point : getPoints(rooms[room].prefab)) {
            const Seed seed = deriveSeed(stream, point.uid);
            if (const TableSampler& sampler = samplers[point.table]; sampler.usesFastPath) {
                // Branch-free equivalent of rollTable().
                const Outcome& outcome = sampler.outcomes[sampler.choice.sampleIndex(seed)];
                const int count = sampleSpawnCount(seed, outcome.minCount, outcome.countRangeSize);
                *next = {room, point.index, outcome.entity, count};
                next += count > 0 ? 1 : 0;
                continue;
            }
            scratchSpawns_.clear();
            rollTable(point.table, seed, depths[room], Sampling::Weighted, {room, point.index}, scratchSpawns_);
            if (scratchSpawns_.size() > 1) {
                const auto writtenCount = next - level.spawns.data();
                level.spawns.resize(level.spawns.size() + scratchSpawns_.size() - 1);
                next = level.spawns.data() + writtenCount;
            }
            next = std::ranges::copy(scratchSpawns_, next).out;
        }
    }
    level.spawns.resize(next - level.spawns.data());
}

std::size_t SpawnRoller::sampleEntry(int table, Seed seed, double depth, Sampling sampling) {
    const CompiledSpawnTables::CompiledTable& compiledTable = getTables().tables[table];
    if (sampling == Sampling::Weighted && !compiledTable.usesDepth)
        return compiled_->samplers[table].choice.sampleIndex(seed);
    auto& [cachedDepth, probabilities] = probabilityCaches_[table];
    if (cachedDepth != depth)
        compiledTable.computeProbabilities(cachedDepth = depth, probabilities);
    double remaining = toUnitInterval(seed);
    if (sampling == Sampling::Uniform)
        remaining *= std::ranges::count_if(probabilities, isPossibleOutcome) + (compiledTable.getChance(depth) < 1);
    for (std::size_t entry = 0; entry < probabilities.size(); ++entry) {
        remaining -= sampling == Sampling::Uniform && probabilities[entry] > 0 ? 1 : probabilities[entry];
        if (remaining < 0)
            return entry;
    }
    return probabilities.size();
}

void SpawnRoller::rollTable(int table, Seed seed, double depth, Sampling sampling, Spawn location,
                            std::vector<Spawn>& spawns) {
    const std::size_t entryIndex = sampleEntry(table, seed, depth, sampling);
    const Outcome& outcome = compiled_->samplers[table].outcomes[entryIndex];
    const CompiledSpawnTables::CompiledTable& compiledTable = getTables().tables[table];
    int count = sampleSpawnCount(seed, outcome.minCount, outcome.countRangeSize);
    Random random(seed);
    // Stochastic rounding keeps the mean count proportional to the scale.
    if (compiledTable.countScale != 1)
        count = static_cast<int>(count * compiledTable.countScale + random.nextDouble());
    if (count == 0)
        return;
    if (outcome.entity >= 0)
        return spawns.push_back({location.room, location.point, outcome.entity, count});
    for (; count > 0; --count)
        rollTable(compiledTable.entries[entryIndex].table, random.nextBits(), depth, sampling, location, spawns);
}

} // namespace warren
