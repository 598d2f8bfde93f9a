#include "core/generation/endless/region_grid.h"

#include "core/base/random.h"
#include "core/generation/prefabs/room_feasibility.h"
#include "core/model/collections.h"
#include "core/model/recipe.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace warren {
namespace {

/// Whether the two ports are at opposite ends of their prefab along `axis`, and no other port is required.
bool isGateway(const CompiledPrefabSet& prefabSet, int negativePort, int positivePort, int axis) {
    const Port& negative = prefabSet.ports[negativePort];
    const Port& positive = prefabSet.ports[positivePort];
    const OrientedPrefab& orientation = prefabSet.orientations[negative.orientation];
    for (int port = orientation.firstPort; port < orientation.getEndPort(); ++port)
        if (prefabSet.ports[port].required && port != negativePort && port != positivePort)
            return false;
    return negative.face == makeFace(axis, false) && positive.matchesKind(negative) && negative.isTwoWay() &&
           positive.isTwoWay() && negative.group == 0 && positive.group == 0 &&
           negative.position[axis] == orientation.bounds.min[axis] &&
           positive.position[axis] == orientation.bounds.max[axis];
}

int roundToMultiple(double value, int quantum) {
    return quantum == 0 ? 0 : quantum * static_cast<int>(std::floor(value / quantum + 0.5));
}

} // namespace

Int3 RegionGrid::getOrigin(Int2 region) const {
    Int3 origin{0};
    for (const int axisIndex : {0, 1})
        origin[axes[axisIndex]] = region[axisIndex] * period[axisIndex];
    return origin;
}

Int2 RegionGrid::findRegion(Real3 position) const {
    const Real3 offset = position - Real3(interior.max);
    return Int2(glm::floor(Real2(offset[axes[0]], offset[axes[1]]) / Real2(period))) + 1;
}

RegionGridSampler::RegionGridSampler(const RoomRules& rules, const std::vector<double>& weights, int roomsPerRegion)
    : prefabSet_(rules.prefabSet), reachability_(prefabSet_, weights, 1) {
    if (!prefabSet_.hasPortsAlong(2))
        axes_[1] = 1;
    const int normalAxis = 3 - axes_[0] - axes_[1];
    double weightedVolume = 0;
    double totalWeight = 0;
    for (const OrientedPrefab& orientation : prefabSet_.orientations) {
        if (rules.prefabs[orientation.prefab].limit.max != unlimited || weights[orientation.prefab] <= 0)
            continue;
        weightedVolume += weights[orientation.prefab] * static_cast<double>(orientation.getVolume());
        totalWeight += weights[orientation.prefab];
        for (const int negativePort : orientation.getPortIndexes())
            for (const int positivePort : orientation.getPortIndexes())
                for (const int axisIndex : {0, 1})
                    if (isGateway(prefabSet_, negativePort, positivePort, axes_[axisIndex]))
                        gatewayCandidates_[axisIndex].push_back({negativePort, positivePort});
    }
    for (const int axisIndex : {0, 1}) {
        if (gatewayCandidates_[axisIndex].empty())
            throwConstraintError(
                PropertyPath{} / collections::rooms,
                "An endless level needs a room with no limit that leads straight through along {}, with matching "
                "two-way sockets at both ends, to join its regions. Add a straight corridor.",
                "xyz"[axes_[axisIndex]]);
        std::ranges::stable_sort(gatewayCandidates_[axisIndex], {}, [this](const RegionGrid::Gateway& gateway) {
            return prefabSet_.getOrientation(gateway.negativePort).getVolume();
        });
    }

    const int prefabDepth =
        normalAxis == 1 && !prefabSet_.isFlat() ? 2 * prefabSet_.maxSize.y : prefabSet_.maxSize[normalAxis];
    thickness_ = std::min(prefabDepth, rules.maxLevelSize[normalAxis]);
    // Randomly connected rooms fill about a third of the volume.
    targetArea_ = 3 * roomsPerRegion * weightedVolume / totalWeight / std::max(1.0, 0.6 * thickness_);
}

/// Returns the ends of all chains of one or two rooms from a port of `kind`.
std::vector<ChainEnd> RegionGridSampler::findChainEnds(int kind) {
    constexpr std::size_t maxChainEndCount = 20'000;
    std::vector<ChainEnd> chainEnds;
    for (const PortHop& hop : reachability_.getHops(kind))
        chainEnds.push_back({hop.displacement, hop.exitKind});
    for (std::size_t index = 0, count = chainEnds.size(); index < count && chainEnds.size() < maxChainEndCount; ++index)
        for (const PortHop& hop : reachability_.getHops(chainEnds[index].kind))
            chainEnds.push_back({chainEnds[index].displacement + hop.displacement, hop.exitKind});
    return chainEnds;
}

std::optional<RegionGrid> RegionGridSampler::sampleGrid(int attempt, Random& random) {
    RegionGrid grid{{axes_[0], axes_[1]}};
    int kinds[2];
    for (const int axisIndex : {0, 1}) {
        grid.gateways[axisIndex] = gatewayCandidates_[axisIndex][random.nextIndex(
            std::min<std::size_t>(gatewayCandidates_[axisIndex].size(), 1 + attempt / 4))];
        kinds[axisIndex] = prefabSet_.ports[grid.gateways[axisIndex].positivePort].kind;
    }
    // Displacements between ports of one kind are always multiples of `quantum`.
    const int normalAxis = 3 - axes_[0] - axes_[1];
    Int3 quantum{0};
    std::vector<Int3> cornerOffsets;
    for (const int axisIndex : {0, 1}) {
        for (const ChainEnd& chainEnd : findChainEnds(kinds[axisIndex])) {
            for (int axis = 0; axis < 3 && chainEnd.kind == kinds[axisIndex]; ++axis)
                quantum[axis] = std::gcd(quantum[axis], chainEnd.displacement[axis]);
            if (axisIndex == 0 && chainEnd.kind == kinds[1] && chainEnd.displacement[normalAxis] == 0)
                cornerOffsets.push_back(chainEnd.displacement);
        }
    }
    if (cornerOffsets.empty())
        return {};

    // The first gateway's inner door is at the origin. The second's is at a corner offset plus a multiple of `quantum`.
    constexpr double areaScales[]{1, 0.6, 0.35, 1.4};
    const Real2 medianSize{prefabSet_.medianSize[axes_[0]], prefabSet_.medianSize[axes_[1]]};
    const Real2 regionSize =
        medianSize * (std::sqrt(targetArea_ * areaScales[attempt % 4] / (medianSize.x * medianSize.y)) + 1);
    Int3 corners[2]{Int3{0}, cornerOffsets[random.nextIndex(cornerOffsets.size())]};
    corners[1][axes_[0]] += roundToMultiple(regionSize.x / 2 - corners[1][axes_[0]], quantum[axes_[0]]);
    corners[1][axes_[1]] += roundToMultiple(-regionSize.y / 2 - corners[1][axes_[1]], quantum[axes_[1]]);
    for (const int index : {0, 1}) {
        const int axis = axes_[index];
        RegionGrid::Gateway& gateway = grid.gateways[index];
        const int length = prefabSet_.getOrientation(gateway.negativePort).bounds.toBox().size[axis];
        gateway.position = corners[index] - prefabSet_.ports[gateway.positivePort].position;
        grid.period[index] = roundToMultiple(regionSize[index] + length, quantum[axis]) +
                             random.nextIndex(attempt < 4 ? 1 : 3) * quantum[axis];
        grid.interior.min[axis] = corners[index][axis];
        grid.interior.max[axis] = corners[index][axis] + grid.period[index] - length;
    }
    const auto& [first, second] = grid.gateways;
    const Aabb3i firstBounds = prefabSet_.getOrientation(first.negativePort).bounds + first.position;
    const Aabb3i secondBounds = prefabSet_.getOrientation(second.negativePort).bounds + second.position;
    grid.interior.min[normalAxis] = std::min(firstBounds.min[normalAxis], secondBounds.min[normalAxis]) -
                                    (thickness_ - prefabSet_.maxSize[normalAxis] > 1 ? 1 : 0);
    grid.interior.max[normalAxis] = grid.interior.min[normalAxis] + thickness_;
    const auto fitsStrip = [&grid](const Aabb3i& gateway, int axis) {
        return grid.interior.min[axis] <= gateway.min[axis] && gateway.max[axis] <= grid.interior.max[axis];
    };
    if (!fitsStrip(firstBounds, axes_[1]) || !fitsStrip(secondBounds, axes_[0]))
        return {};
    return grid;
}

} // namespace warren
