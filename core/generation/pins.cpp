#include "core/generation/pins.h"

#include "core/base/random.h"
#include "core/base/weighted_choice.h"
#include "core/generation/flow_graph/graph_pins.h"
#include "core/generation/grow/path_rules.h"
#include "core/generation/prefabs/partial_layout.h"
#include "core/generation/prefabs/stored_layouts.h"
#include "core/generation/tile_dungeon/pinned_regions.h"
#include "core/model/level.h"
#include "core/model/project.h"
#include "core/model/property_editing.h"
#include "core/model/recipe.h"
#include "core/model/room.h"
#include "core/model/stored_layout.h"

#include <algorithm>
#include <ranges>
#include <set>

namespace warren {
namespace {

StoredLayout storeAllRooms(const Project& project, const Layout& layout) {
    const auto rooms = std::views::iota(0, static_cast<int>(layout.rooms.size()));
    return storeRooms(project, layout, std::ranges::to<std::vector>(rooms));
}

/// Finds replacement prefabs for one room of a generated level.
class RoomSwapper {
public:
    RoomSwapper(const Level& level, int room)
        : rules_(*level.project, findIndexById(level.project->recipes, level.request.recipe), level.request),
          growRules_(rules_), prefabSet_(rules_.prefabSet), layout_(level.layout), room_(room), partialLayout_(rules_) {
        partialLayout_.load(layout_, static_cast<int>(layout_.rooms.size()));
        partialLayout_.visitDoors(room, [this](int door, const DoorEnd& localEnd, const DoorEnd& remoteEnd) {
            doors_.push_back({door, localEnd, remoteEnd});
            return false;
        });
        partialLayout_.eraseRoom(room);
        partialLayout_.recomputeTotalBounds();
    }

    double getWeight(int prefab) const { return rules_.prefabs[prefab].weight; }

    /// Returns the layout with the room replaced by `prefab`, or nothing if it does not fit.
    std::optional<Layout> trySwap(int prefab, Random& random) {
        if (!canSubstitute(prefab))
            return {};
        if (doors_.empty())
            return tryOrientation(prefabSet_.prefabs[prefab].firstOrientation, layout_.rooms[room_].placement.position);
        const DoorEnd& anchorEnd = doors_.front().remoteEnd;
        const int firstPort = prefabSet_.prefabs[prefab].firstPort;
        const int portCount = prefabSet_.prefabs[prefab].endPort - firstPort;
        const Int3 corner = partialLayout_.getCorner(anchorEnd);
        for (int step = 0, startIndex = random.nextIndex(portCount); step < portCount; ++step) {
            const Port& entry = prefabSet_.ports[firstPort + (startIndex + step) % portCount];
            for (int offset = 0; entry.matchesKind(prefabSet_.ports[anchorEnd.port]) && offset <= entry.maxSlide;
                 ++offset)
                if (std::optional<Layout> swapped = tryOrientation(entry.orientation, corner - entry.getCorner(offset)))
                    return swapped;
        }
        return {};
    }

private:
    struct ExistingDoor {
        int index;
        DoorEnd localEnd;
        DoorEnd remoteEnd;
    };

    bool canSubstitute(int prefab) const {
        const Recipe& recipe = rules_.recipe;
        const PlacedRoom& oldRoom = layout_.rooms[room_];
        if (!rules_.prefabs[prefab].usable ||
            (prefab != oldRoom.prefab && partialLayout_.isBelowMinimum(oldRoom.prefab)))
            return false;
        if (recipe.hasCapability(capability::RoomCount))
            return (room_ != layout_.start || rules_.matchesTag(prefab, recipe.start)) &&
                   (room_ != layout_.goal || rules_.matchesTag(prefab, recipe.goal));
        const auto lacksNodeTags = [&](const GraphNode& node) {
            const std::string& name = layout_.nodeNames[oldRoom.node];
            return (name == node.id || name.starts_with(node.id + "#")) && !rules_.hasAllTags(prefab, node.tags);
        };
        return rules_.prefabs[prefab].isConnector == rules_.prefabs[oldRoom.prefab].isConnector &&
               (oldRoom.node < 0 || std::ranges::none_of(recipe.flowGraph.nodes, lacksNodeTags));
    }

    /// Assigns to `door` the new room's socket that matches the old one in position, kind, group and direction.
    bool reconnectDoor(const ExistingDoor& oldDoor, const OrientedPrefab& orientation, Int3 position,
                       Door& door) const {
        const Port& oldPort = prefabSet_.ports[oldDoor.localEnd.port];
        const Int3 corner = partialLayout_.getCorner(oldDoor.remoteEnd) - position;
        for (const Port& newPort : prefabSet_.getPorts(orientation)) {
            const int offset = (corner - newPort.position)[newPort.slideAxis];
            if (newPort.kind != oldPort.kind || newPort.getDirectionMask() != oldPort.getDirectionMask() ||
                newPort.group != oldPort.group || !Range{0, newPort.maxSlide}.contains(offset) ||
                newPort.getCorner(offset) != corner)
                continue;
            const int side = door.rooms[0] == room_ ? 0 : 1;
            door.sockets[side] = newPort.socket;
            door.slideOffsets[side] = newPort.toSocketSlide(offset);
            return rules_.canBeAdjacent(orientation.prefab, partialLayout_.getRoom(oldDoor.remoteEnd.room).prefab);
        }
        return false;
    }

    std::optional<Layout> tryOrientation(int orientationIndex, Int3 position) {
        const OrientedPrefab& orientation = prefabSet_.orientations[orientationIndex];
        if (partialLayout_.checkPlacement(orientation, position, -1) != RejectionReason::None ||
            partialLayout_.findOverlappingRoom(orientation, position) >= 0)
            return {};
        if (rules_.recipe.placement.floorCount.min > 1 && !doors_.empty() &&
            partialLayout_.getTotalBounds().getUnion(orientation.bounds + position).toBox().size.y <
                rules_.recipe.placement.floorCount.min)
            return {};
        Layout swappedLayout = layout_;
        swappedLayout.rooms[room_].prefab = orientation.prefab;
        swappedLayout.rooms[room_].placement = {position, orientation.quarterTurns, orientation.mirror};
        std::set<int> usedSockets;
        for (const ExistingDoor& oldDoor : doors_) {
            Door& door = swappedLayout.doors[oldDoor.index];
            if (!reconnectDoor(oldDoor, orientation, position, door))
                return {};
            usedSockets.insert(door.sockets[door.rooms[0] == room_ ? 0 : 1]);
        }
        for (const Port& port : prefabSet_.getPorts(orientation))
            if (port.required && !usedSockets.contains(port.socket))
                return {};
        if (growRules_.hasPathRules && (!analysis_.analyzeLayout(rules_.project, swappedLayout) ||
                                        !checkPathRules(growRules_, swappedLayout, analysis_)))
            return {};
        return swappedLayout;
    }

    RoomRules rules_;
    GrowRules growRules_;
    const CompiledPrefabSet& prefabSet_;
    const Layout& layout_;
    int room_;
    PartialLayout partialLayout_;
    std::vector<ExistingDoor> doors_;
    MainPathAnalysis analysis_;
};

} // namespace

std::vector<int> findPinnedRooms(const Level& level) {
    if (level.tileMap)
        return level.request.savedLevel.empty() ? findPinnedCarvedRooms(level) : std::vector<int>();
    std::set<std::tuple<std::string_view, int, int, int, int, bool>> pins;
    for (const StoredRoom& room : level.getRecipe().pins->rooms)
        pins.emplace(room.room, room.position.x, room.position.y, room.position.z, room.quarterTurns, room.mirror);
    std::vector<int> pinned;
    for (int room = 0; room < std::ssize(level.layout.rooms) && !pins.empty(); ++room)
        if (const auto& [position, quarterTurns, mirror] = level.layout.rooms[room].placement;
            pins.contains({level.getPrefab(room).id, position.x, position.y, position.z, quarterTurns, mirror}))
            pinned.push_back(room);
    return pinned;
}

void setPinnedRooms(Project& project, const Level& level, std::vector<int> rooms) {
    if (level.getRecipe().hasCapability(capability::FlowGraph))
        addRoomsOfSameEdges(level.layout, rooms);
    if (const int recipeIndex = findIndexById(project.recipes, level.request.recipe); recipeIndex >= 0)
        project.recipes[recipeIndex].edit().pins =
            level.tileMap ? storeCarvedRooms(level, rooms) : storeRooms(*level.project, level.layout, std::move(rooms));
}

std::vector<int> findDominatedRooms(const Level& level, int room) {
    const AdjacencyList adjacency = makeUndirectedGraph(level.layout.rooms.size(), level.layout.doors, &Door::rooms);
    BreadthFirstSearch bfs;
    bfs.reset(adjacency.getVertexCount(), {&room, 1});
    bfs.searchFromRoot(adjacency, level.layout.start);
    std::vector<int> dominated;
    for (int candidate = 0; candidate < adjacency.getVertexCount(); ++candidate)
        if (!bfs.isReached(candidate))
            dominated.push_back(candidate);
    return dominated;
}

std::vector<int> findSwapCandidates(const Level& level, int room) {
    RoomSwapper swapper(level, room);
    Random random(0);
    std::vector<int> candidates;
    for (int prefab = 0; prefab < std::ssize(level.project->rooms); ++prefab)
        if (prefab == level.layout.rooms[room].prefab || swapper.trySwap(prefab, random))
            candidates.push_back(prefab);
    return candidates;
}

bool swapRoom(Project& project, const Level& level, int room, std::optional<int> prefab, Seed seed) {
    RoomSwapper swapper(level, room);
    Random random(deriveSeed(seed, level.layout.rooms[room].seed));
    const int currentPrefab = level.layout.rooms[room].prefab;
    if (!prefab) {
        const std::vector<int> candidates = findSwapCandidates(level, room);
        std::vector<double> weights;
        for (const int candidate : candidates)
            weights.push_back(candidate == currentPrefab ? 0 : swapper.getWeight(candidate));
        const int sampledIndex = sampleWeightedIndex(weights, random);
        prefab = sampledIndex < 0 ? currentPrefab : candidates[sampledIndex];
    }
    std::optional<Layout> swappedLayout = swapper.trySwap(*prefab, random);
    if (!swappedLayout && *prefab != currentPrefab)
        return false;
    Level editedLevel = level;
    editedLevel.layout = swappedLayout.value_or(level.layout);
    editedLevel.layout.rooms[room].seed = random.nextBits();
    if (!level.request.savedLevel.empty())
        saveLevel(project, editedLevel, level.request.savedLevel);
    else if (const int recipeIndex = findIndexById(project.recipes, level.request.recipe); recipeIndex >= 0)
        project.recipes[recipeIndex].edit().pins = storeAllRooms(*level.project, editedLevel.layout);
    return true;
}

void saveLevel(Project& project, const Level& level, const std::string& name) {
    const int index = findIndexById(project.savedLevels, name);
    SavedLevel& saved = (index < 0 ? project.savedLevels.emplace_back() : project.savedLevels[index]).edit();
    const GenerationRequest& request = level.request;
    saved = {saved, name, request.recipe, request.difficulty, request.playerCount, std::to_string(level.seed)};
    if (!level.isTerrainOnly()) {
        saved.layout = level.tileMap ? storeCarvedLevel(level) : storeAllRooms(*level.project, level.layout);
    } else if (level.request.savedLevel != name) {
        // The height field is too large to store. A private copy of the recipe regenerates it, despite later edits.
        saved.recipe = makeUniqueId(project, collections::recipes, name);
        project.recipes.emplace_back(level.getRecipe()).edit().id = saved.recipe;
    }
}

} // namespace warren
