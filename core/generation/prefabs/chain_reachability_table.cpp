#include "core/generation/prefabs/chain_reachability_table.h"

#include "core/base/random.h"

#include <algorithm>

namespace warren {
namespace {

/// These limit the time to build a table to about 1 ms for any prefab set.
constexpr std::size_t maxTraversalCount = 40'000;
constexpr std::size_t maxTableExpansions = 100'000;
constexpr int maxOffsetSamples = 8;

std::uint64_t hashHop(Int3 displacement, int kind) {
    const auto toUint64 = [](int value) { return static_cast<std::uint64_t>(static_cast<std::int64_t>(value)); };
    return mixBits(toUint64(displacement.x) + (toUint64(displacement.z) << 18) + (toUint64(displacement.y) << 36) +
                   (toUint64(kind) << 50) + goldenGamma);
}

void appendTraversals(const CompiledPrefabSet& prefabSet, int entry, std::vector<PortTraversal>& traversals) {
    const Port& entryPort = prefabSet.ports[entry];
    const OrientedPrefab& orientation = prefabSet.orientations[entryPort.orientation];
    for (int exit = orientation.firstPort; exit < orientation.getEndPort(); ++exit) {
        const Port& exitPort = prefabSet.ports[exit];
        if (exit == entry || !exitPort.isTwoWay() || exitPort.group != entryPort.group ||
            traversals.size() >= maxTraversalCount)
            continue;
        const int entryStep = entryPort.maxSlide / maxOffsetSamples + 1;
        const int exitStep = exitPort.maxSlide / maxOffsetSamples + 1;
        for (int entryOffset = 0; entryOffset <= entryPort.maxSlide; entryOffset += entryStep)
            for (int exitOffset = 0; exitOffset <= exitPort.maxSlide; exitOffset += exitStep)
                traversals.push_back({entry, entryOffset, exit, exitOffset});
    }
}

} // namespace

ChainReachabilityTable::ChainReachabilityTable(const CompiledPrefabSet& prefabSet, std::vector<double> weights,
                                               int maxChainLength)
    : prefabSet_(prefabSet), weights_(std::move(weights)), maxChainLength_(std::min(maxChainLength, 30)),
      hopSets_(prefabSet.getKindCount()), tables_(prefabSet.getKindCount()) {
    for (const OrientedPrefab& orientation : prefabSet.orientations) {
        if (weights_[orientation.prefab] <= 0 || orientation.portCount < 2)
            continue;
        const std::span<const Port> ports = prefabSet.getPorts(orientation);
        Aabb3i portBounds{ports[0].position, ports[0].position};
        for (const Port& port : ports)
            portBounds = portBounds.getUnion({port.position, port.getCorner(port.maxSlide)});
        maxHopSize_ = glm::max(maxHopSize_, portBounds.toBox().size);
    }
}

const std::vector<PortHop>& ChainReachabilityTable::getHops(int kind) {
    if (hopSets_[kind])
        return hopSets_[kind]->hops;
    auto& [hops, indexByHash, sampler] = hopSets_[kind].emplace();

    std::vector<PortTraversal> traversals;
    for (const int entry : prefabSet_.portsByKind[kind ^ 1])
        if (weights_[prefabSet_.getPrefabIndex(entry)] > 0 && prefabSet_.ports[entry].isTwoWay())
            appendTraversals(prefabSet_, entry, traversals);
    std::vector<int> traversalCounts(weights_.size());
    for (const PortTraversal& traversal : traversals)
        ++traversalCounts[prefabSet_.getPrefabIndex(traversal.entry)];

    for (const PortTraversal& traversal : traversals) {
        const Port& exitPort = prefabSet_.ports[traversal.exit];
        const Int3 displacement = traversal.getDisplacement(prefabSet_);
        const auto [it, inserted] = indexByHash.try_emplace(hashHop(displacement, exitPort.kind), hops.size());
        PortHop& hop = inserted ? hops.emplace_back(PortHop{displacement, exitPort.kind}) : hops[it->second];
        const int prefab = prefabSet_.getPrefabIndex(traversal.entry);
        hop.traversals.push_back(traversal);
        hop.traversalWeights.push_back(weights_[prefab] / traversalCounts[prefab]);
    }
    std::vector<double> hopWeights;
    for (const PortHop& hop : hops)
        hopWeights.push_back(std::ranges::fold_left(hop.traversalWeights, 0.0, std::plus{}));
    sampler = WeightedChoice(hopWeights);
    return hops;
}

const PortHop* ChainReachabilityTable::findHop(int kind, Int3 displacement, int endKind) {
    const std::vector<PortHop>& hops = getHops(kind);
    const auto it = hopSets_[kind]->indexByHash.find(hashHop(displacement, endKind));
    return it == hopSets_[kind]->indexByHash.end() ? nullptr : &hops[it->second];
}

const PortTraversal* ChainReachabilityTable::sampleTraversal(int kind, Random& random) {
    if (getHops(kind).empty())
        return nullptr;
    const PortHop& hop = hopSets_[kind]->hops[hopSets_[kind]->sampler.sampleIndex(random.nextBits())];
    return &hop.traversals[hop.traversals.size() == 1 ? 0 : sampleWeightedIndex(hop.traversalWeights, random)];
}

ChainReachabilityTable::Slot& ChainReachabilityTable::Table::findSlot(Int3 displacement, int kind) {
    // 32 bits of the hash suffice: a false positive only makes the search try a chain that then fails.
    const std::uint64_t key = hashHop(displacement, kind);
    const auto hashTag = static_cast<std::uint32_t>(key >> 32);
    std::size_t index = static_cast<std::size_t>(key) & (slots.size() - 1);
    while (slots[index].lengthMask != 0 && slots[index].hashTag != hashTag)
        index = (index + 1) & (slots.size() - 1);
    slots[index].hashTag = hashTag;
    return slots[index];
}

ChainReachabilityTable::Table& ChainReachabilityTable::buildTable(int kind) {
    Table& table = tables_[kind];
    table.slots.resize(std::size_t{1} << 16);
    table.findSlot(Int3{0}, kind).lengthMask = 1;
    std::vector<ChainEnd> frontier{{Int3{0}, kind}};
    std::vector<ChainEnd> nextFrontier;
    std::size_t expansionCount = 0;
    std::size_t usedSlotCount = 1;
    for (table.maxCoveredLength = 0; table.maxCoveredLength < maxChainLength_; ++table.maxCoveredLength) {
        for (const ChainEnd& end : frontier)
            expansionCount += getHops(end.kind).size();
        if (expansionCount > maxTableExpansions)
            break;
        const std::uint32_t lengthBit = 2U << table.maxCoveredLength;
        nextFrontier.clear();
        for (const ChainEnd& end : frontier) {
            for (const PortHop& hop : hopSets_[end.kind]->hops) {
                if (usedSlotCount > table.slots.size() * 3 / 4)
                    return table;
                std::uint32_t& lengthMask =
                    table.findSlot(end.displacement + hop.displacement, hop.exitKind).lengthMask;
                usedSlotCount += lengthMask == 0 ? 1 : 0;
                if ((lengthMask & lengthBit) == 0)
                    nextFrontier.push_back({end.displacement + hop.displacement, hop.exitKind});
                lengthMask |= lengthBit;
            }
        }
        std::swap(frontier, nextFrontier);
    }
    return table;
}

std::uint32_t ChainReachabilityTable::getLengthMask(int kind, Int3 displacement, int endKind) {
    return getTable(kind).findSlot(displacement, endKind).lengthMask;
}

} // namespace warren
