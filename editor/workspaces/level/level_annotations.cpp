#include "editor/workspaces/level/level_annotations.h"

#include "core/generation/prefabs/doorways.h"
#include "core/generation/progression/level_graph.h"
#include "core/graph/disjoint_sets.h"
#include "core/model/project.h"
#include "core/model/recipe.h"
#include "core/model/room.h"
#include "core/model/spawning.h"
#include "editor/widgets/string_conversion.h"
#include "editor/widgets/style.h"

#include <algorithm>
#include <ranges>
#include <set>

namespace warren {
namespace {

/// Per kind of marker. More would be illegible and slow every frame.
constexpr std::size_t maxMarkerCount = 4000;
constexpr std::size_t maxLegendEntries = 16;
constexpr float roomTintAlpha = 0.8F;

/// Blue through green to yellow, which stays ordered under colour blindness.
Vec4 sampleColourRamp(float fraction, float alpha = 1) {
    const Vec4 endColour = makeRgbColour(fraction < 0.5F ? 0x4a5fd0 : 0xfbe45a);
    return replaceAlpha(glm::mix(makeRgbColour(0x2fb7a3), endColour, std::abs(fraction * 2 - 1)), alpha);
}

class LevelAnnotator {
public:
    LevelAnnotator(const Level& level, const SceneFilter& filter)
        : level_(level), layout_(level.layout), filter_(filter), graph_(level) {}

    void tintMainPath() {
        const Vec4 pathColour = makeRgbColour(0xffa53d);
        annotations.roomTints.assign(layout_.rooms.size(), makeRgbColour(0x6d7686, roomTintAlpha));
        for (const int room : graph_.getMainPath())
            annotations.roomTints[room] = replaceAlpha(pathColour, roomTintAlpha);
        for (std::size_t step = 0; step < std::min(graph_.getMainPathDoors().size(), maxMarkerCount); ++step) {
            const Vec3 doorPosition = getDoorPoint(layout_.doors[graph_.getMainPathDoors()[step]]);
            for (const int room : {graph_.getMainPath()[step], graph_.getMainPath()[step + 1]})
                if (isRoomVisible(room))
                    annotations.overlay.onTop.addLine(getRoomPoint(room), doorPosition, Vec4(1), 2.5F);
        }
        addLegendEntry(pathColour, Tr::tr("Main path"));
        addLegendEntry(makeRgbColour(0x6d7686), Tr::tr("Branches"));
    }

    void tintByDepth() {
        const float maxDepth = std::max(1, graph_.getMaxDepth());
        for (const int depth : graph_.getDepths())
            annotations.roomTints.push_back(depth < 0 ? Vec4(0) : sampleColourRamp(depth / maxDepth, roomTintAlpha));
        for (const int depth : std::set{0, graph_.getMaxDepth() / 2, graph_.getMaxDepth()})
            addLegendEntry(sampleColourRamp(depth / maxDepth), Tr::tr("Depth %1").arg(depth));
    }

    void tintByFloor() {
        const std::vector<int> floors = findFloorHeights(level_);
        const float topFloor = std::max<int>(1, std::ssize(floors) - 1);
        for (int room = 0; room < std::ssize(layout_.rooms); ++room) {
            const auto floor = std::ranges::lower_bound(floors, level_.getBounds(room).position.y) - floors.begin();
            annotations.roomTints.push_back(sampleColourRamp(floor / topFloor, roomTintAlpha));
        }
        for (int floor = static_cast<int>(floors.size()) - 1; floor >= 0;
             floor -= 1 + static_cast<int>(floors.size()) / 8)
            addLegendEntry(sampleColourRamp(floor / topFloor), Tr::tr("Floor %1").arg(floor + 1));
    }

    void annotateStructure() {
        if (graph_.getMainPath().size() > 1) {
            addLabel(layout_.start, getRoomPoint(layout_.start), Tr::tr("Start"), makeRgbColour(0x62e39a));
            addLabel(layout_.goal, getRoomPoint(layout_.goal), Tr::tr("Goal"), fromQColor(colours::warning));
        }
        for (const PlacedKey& key : layout_.keys)
            addLabel(key.room, getRoomPoint(key.room), Tr::tr("Key: %1").arg(toQString(layout_.keyNames[key.key])),
                     toOverlayColour(getKeyColour(key.key)));
        const bool usesPrefabs = level_.getRecipe().hasCapability(capability::PrefabPlacement);
        DisjointSets components(std::vector(layout_.rooms.size(), 1));
        std::set<std::pair<int, int>> connectedPairs;
        for (const Door& door : layout_.doors) {
            const bool wereConnected = !components.unite(door.rooms[0], door.rooms[1]);
            const bool isNewPair =
                graph_.getLoopCount() > 0 && connectedPairs.insert(std::minmax(door.rooms[0], door.rooms[1])).second;
            // A tile map has so many loops that their markers would hide it.
            annotateDoor(door, wereConnected && isNewPair && usesPrefabs);
        }
    }

    void annotateSockets() {
        for (const Door& door : layout_.doors | std::views::take(maxMarkerCount)) {
            const std::string& type = level_.getPrefab(door.rooms[0]).sockets[door.sockets[0]].type;
            addDot(door.rooms[0], getDoorPoint(door), toOverlayColour(getSocketTypeColour(*level_.project, type)),
                   Tr::tr("Socket: %1").arg(toQString(type)));
        }
        for (const auto [room, socket] : findSealedSockets(level_) | std::views::take(maxMarkerCount))
            addDot(room, getDoorway(level_, room, socket).position, makeRgbColour(0x8b93a1), Tr::tr("Sealed socket"),
                   3);
    }

    void annotateSpawns() {
        for (const Spawn& spawn : level_.spawns | std::views::take(maxMarkerCount)) {
            const Entity& entity = *level_.project->entities[spawn.entity];
            addDot(spawn.room, level_.getPosition(spawn), fromQColor(colours::getSeriesColour(spawn.entity)),
                   toQString(entity.id), entity.kind == EntityKind::Enemy ? 5 : 3.5F);
        }
    }

    LevelAnnotations annotations;

private:
    bool isRoomVisible(int room) const {
        return room < filter_.visibleRoomCount &&
               level_.getBounds(room).position.y * level_.project->cellSize.y < filter_.clipHeight;
    }
    Vec3 getRoomPoint(int room) const {
        // The centre of a map room's bottom row is usually solid.
        return (level_.getPrefab(room).map ? findFreeRoomPosition(level_, room) : getRoomCentre(level_, room)) +
               Real3(0, 0.5, 0);
    }
    Vec3 getDoorPoint(const Door& door) const { return getDoorway(level_, door).position + Real3(0, 0.5, 0); }

    void addLegendEntry(Vec4 colour, const QString& text) {
        if (annotations.legend.size() < maxLegendEntries &&
            !std::ranges::contains(annotations.legend, text, &LegendEntry::text))
            annotations.legend.push_back({colour, text});
    }

    void addDot(int room, Vec3 position, Vec4 colour, const QString& legendText, float radius = 4.5F) {
        if (!isRoomVisible(room))
            return;
        annotations.overlay.onTop.addDot(position, makeRgbColour(0x101216), radius + 1.5F, 8);
        annotations.overlay.onTop.addDot(position, colour, radius, 8);
        if (!legendText.isEmpty())
            addLegendEntry(colour, legendText);
    }

    void addLabel(int room, Vec3 position, const QString& text, Vec4 colour) {
        addDot(room, position, colour, {});
        if (isRoomVisible(room))
            annotations.overlay.labels.push_back({position, text.toStdString(), colour});
    }

    void annotateDoor(const Door& door, bool closesLoop) {
        const int laterRoom = std::max(door.rooms[0], door.rooms[1]);
        if (door.lock >= 0)
            addLabel(laterRoom, getDoorPoint(door), Tr::tr("Lock: %1").arg(toQString(layout_.keyNames[door.lock])),
                     toOverlayColour(getKeyColour(door.lock)));
        if (door.oneWay && isRoomVisible(laterRoom)) {
            const Vec3 arrowOffset = Vec3(getNormal(getDoorway(level_, door).face)) * 1.5F;
            annotations.overlay.onTop.addArrow(getDoorPoint(door) - arrowOffset, getDoorPoint(door) + arrowOffset,
                                               makeRgbColour(0xff79c6), 2.5F);
            addLegendEntry(makeRgbColour(0xff79c6), Tr::tr("One-way door"));
        }
        if (closesLoop && isRoomVisible(laterRoom) && loopMarkerCount_++ < maxMarkerCount) {
            for (const int room : door.rooms)
                annotations.overlay.onTop.addLine(getRoomPoint(room), getDoorPoint(door), makeRgbColour(0x6be4f2),
                                                  2.5F);
            addLegendEntry(makeRgbColour(0x6be4f2), Tr::tr("Closes a loop"));
        }
    }

    const Level& level_;
    const Layout& layout_;
    const SceneFilter& filter_;
    LevelGraph graph_;
    std::size_t loopMarkerCount_ = 0;
};

} // namespace

LevelAnnotations annotateLevel(const Level& level, const AnnotationOptions& options, const SceneFilter& filter) {
    if (level.layout.rooms.empty())
        return {};
    LevelAnnotator annotator(level, filter);
    if (options.colourMode == RoomColourMode::MainPath)
        annotator.tintMainPath();
    else if (options.colourMode == RoomColourMode::Depth)
        annotator.tintByDepth();
    else if (options.colourMode == RoomColourMode::Floors)
        annotator.tintByFloor();
    if (options.showFlowMarkers)
        annotator.annotateStructure();
    if (options.showSockets)
        annotator.annotateSockets();
    if (options.showSpawns)
        annotator.annotateSpawns();
    return std::move(annotator.annotations);
}

void drawRoomOutlines(Overlay& overlay, const Level& level, const SceneFilter& filter) {
    const int roomCount =
        std::min<int>(std::min(level.layout.rooms.size(), maxMarkerCount / 4), filter.visibleRoomCount);
    for (int room = 0; room < roomCount; ++room)
        for (const Box& box : level.getPrefab(room).boxes)
            overlay.depthTested.addBoxEdges(
                Aabb3f::fromCells(level.layout.rooms[room].placement.transformBox(box), level.getCellSize()),
                makeRgbColour(0x14161a), 2);
    for (const Door& door : level.layout.doors)
        if (std::max(door.rooms[0], door.rooms[1]) < roomCount)
            overlay.depthTested.addBoxEdges(Aabb3f::fromCells(getDoorway(level, door).opening, level.getCellSize()),
                                            makeRgbColour(0xffd866), 3);
}

void drawFailureBounds(Overlay& overlay, const Level& level, const std::optional<LayoutFailure>& failure) {
    if (!failure || !failure->failureBounds)
        return;
    const Aabb3f bounds = Aabb3f::fromCells(*failure->failureBounds, level.getCellSize());
    overlay.onTop.addBox(bounds, makeRgbColour(0xff5c55));
    overlay.labels.push_back({{bounds.getCentre().x, bounds.max.y, bounds.getCentre().z},
                              Tr::tr("Stuck here").toStdString(),
                              levelColours::failure});
}

std::vector<int> findFloorHeights(const Level& level) {
    std::set<int> floors;
    for (int room = 0; room < std::ssize(level.layout.rooms); ++room) {
        floors.insert(level.getBounds(room).position.y);
        for (const Socket& socket : level.getPrefab(room).sockets)
            if (getAxis(socket.face) != 1)
                floors.insert(level.layout.rooms[room].placement.position.y + socket.position.y);
    }
    return {floors.begin(), floors.end()};
}

} // namespace warren
