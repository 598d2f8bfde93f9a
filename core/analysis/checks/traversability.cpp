#include "core/analysis/checks/room_checks.h"
#include "core/model/property_editing.h"
#include "core/model/room.h"
#include "core/model/theme.h"
#include "core/scene/navigation/walkable_heightfield.h"
#include "core/scene/procedural/room_shell.h"

#include <algorithm>
#include <format>

namespace warren {
namespace {

class TraversabilityChecker {
public:
    TraversabilityChecker(const Project& project, std::size_t roomIndex, const Scene& scene)
        : project_(project), room_(*project.rooms[roomIndex]), path_(PropertyPath{} / collections::rooms / roomIndex),
          scene_(scene), instances_(scene.instances) {
        for (std::size_t socketIndex = 0; socketIndex < room_.sockets.size(); ++socketIndex) {
            const Socket& socket = room_.sockets[socketIndex];
            if (getAxis(socket.face) == 1)
                continue;
            socketIndices_.push_back(socketIndex);
            portals_.push_back({Aabb3f::fromCells(getSlideRangeOpening(socket), project.cellSize), socket.face});
        }
        const auto props = std::ranges::partition(
            instances_, [](const Instance& instance) { return instance.kind != InstanceKind::Prop; });
        nonPropCount_ = props.begin() - instances_.begin();
    }

    void checkPortals(Diagnostics& diagnostics) {
        if (portals_.empty())
            return;
        const std::vector<int> regionsWithProps = findPortalRegions(instances_.size());
        if (regionsWithProps.empty()) {
            diagnostics.push_back(
                makeWarning(path_, std::format("{} is too large to check that the player can cross it.", room_.id)));
            return;
        }
        std::vector<int> regionsWithoutProps;
        for (std::size_t portal = 0; portal < regionsWithProps.size(); ++portal) {
            const std::size_t reference = findReferencePortal(portal, regionsWithProps);
            if (areConnected(regionsWithProps, portal, reference))
                continue;
            if (regionsWithoutProps.empty())
                regionsWithoutProps = findPortalRegions(nonPropCount_);
            diagnostics.push_back(areConnected(regionsWithoutProps, portal, reference)
                                      ? diagnoseBlockingProp(portal, reference)
                                      : diagnoseRoomGeometry(portal, reference, regionsWithoutProps[portal] >= 0));
        }
    }

private:
    static bool areConnected(const std::vector<int>& regions, std::size_t portal, std::size_t reference) {
        return regions[portal] >= 0 && regions[portal] == regions[reference];
    }

    std::vector<int> findPortalRegions(std::size_t instanceCount) const {
        const Aabb3f bounds = Aabb3f::fromCells(room_.getBounds(), project_.cellSize);
        const WalkableHeightfield heightfield(scene_, {instances_.data(), instanceCount}, bounds, portals_,
                                              *project_.player);
        return heightfield.isValid() ? heightfield.findPortalRegions() : std::vector<int>{};
    }

    /// Returns the portal of the same group that the most portals reach. One-way sockets at other heights are skipped.
    std::size_t findReferencePortal(std::size_t portal, const std::vector<int>& regions) const {
        const Socket& origin = room_.sockets[socketIndices_[portal]];
        std::size_t best = portal;
        std::ptrdiff_t bestCount = 0;
        for (std::size_t candidate = 0; candidate < regions.size(); ++candidate) {
            const Socket& socket = room_.sockets[socketIndices_[candidate]];
            const bool isTwoWay =
                origin.direction == SocketDirection::Both && socket.direction == SocketDirection::Both;
            const bool isOneWayDrop = !isTwoWay && origin.position.y != socket.position.y;
            const bool isEligible = regions[candidate] >= 0 && socket.group == origin.group && !isOneWayDrop;
            const auto reachableCount = isEligible ? std::ranges::count(regions, regions[candidate]) : 0;
            if (reachableCount > bestCount) {
                bestCount = reachableCount;
                best = candidate;
            }
        }
        return best;
    }

    Diagnostic diagnoseRoomGeometry(std::size_t portal, std::size_t reference, bool canStand) const {
        const std::size_t from = socketIndices_[reference];
        const std::size_t to = socketIndices_[portal];
        const PropertyPath path = path_ / "sockets" / to;
        if (!canStand)
            return makeWarning(path, std::format("The player cannot stand in socket {} of {}: it has no floor, or is "
                                                 "too low, too narrow or walled off.",
                                                 to, room_.id));
        const bool isLevel = room_.sockets[from].position.y == room_.sockets[to].position.y;
        return makeWarning(
            path, std::format(
                      "The player cannot walk from socket {} to socket {} of {}. {}, or put them in different groups.",
                      from, to, room_.id, isLevel ? "Clear a path" : "Add stairs or a ramp"));
    }

    /// Sorts the props by distance from `portal` and bisects for the first one that blocks it.
    Diagnostic diagnoseBlockingProp(std::size_t portal, std::size_t reference) {
        const Vec3 centre = portals_[portal].opening.getCentre();
        std::ranges::sort(std::span(instances_).subspan(nonPropCount_), {},
                          [&](const Instance& prop) { return glm::distance(Vec3(prop.transform[3]), centre); });
        std::size_t passableCount = nonPropCount_;
        std::size_t blockedCount = instances_.size();
        while (blockedCount - passableCount > 1) {
            const std::size_t midpoint = (passableCount + blockedCount) / 2;
            (areConnected(findPortalRegions(midpoint), portal, reference) ? passableCount : blockedCount) = midpoint;
        }
        const auto prop = static_cast<std::size_t>(instances_[passableCount].itemIndex);
        const PropertyPath path = path_ / "props" / prop;
        const std::string message = std::format("The {} (prop {}) blocks the way to socket {} of {}.",
                                                room_.props[prop].piece, prop, socketIndices_[portal], room_.id);
        const QuickFix fix{"Remove the prop", [path](Project& project) { removeValue(project, path); }};
        return {Severity::Warning, message, path, fix};
    }

    const Project& project_;
    const Room& room_;
    PropertyPath path_;
    const Scene& scene_;
    /// The first `nonPropCount_` instances are not props.
    std::vector<Instance> instances_;
    std::size_t nonPropCount_ = 0;
    std::vector<std::size_t> socketIndices_;
    std::vector<Portal> portals_;
};

} // namespace

void checkTraversability(const Project& project, std::size_t roomIndex, const Scene& scene, Diagnostics& diagnostics) {
    // Skip side-view rooms: they are traversed by jumping and climbing, which this check does not model.
    const Room& room = *project.rooms[roomIndex];
    if (room.getBounds().size.z > 1 || room.getBounds().size.y == 1 || room.allowedQuarterTurns != std::vector{0})
        TraversabilityChecker(project, roomIndex, scene).checkPortals(diagnostics);
}

} // namespace warren
