#include "core/project/map_import.h"

#include "core/base/diagnostic.h"
#include "core/base/limits.h"
#include "core/formats/map_files.h"
#include "core/io/file_links.h"
#include "core/model/property_editing.h"
#include "core/model/recipe.h"
#include "core/project/cell_size.h"
#include "core/tilemap/assets.h"
#include "core/tilemap/collision_grid.h"
#include "core/tilemap/rooms/map_room_builder.h"

#include <algorithm>
#include <format>
#include <ranges>
#include <set>

namespace warren {
namespace {

constexpr Real3 sideViewCellSize{1, 1, 1};
constexpr Real3 topViewCellSize{1, 3, 1};

bool isMapRoom(const CopyOnWrite<Room>& room) {
    return room->map.has_value();
}

std::set<std::string> collectMapTags(const Project& project) {
    std::set<std::string> tags;
    for (const auto& room : project.rooms | std::views::filter(isMapRoom))
        tags.insert_range(room->map->tags);
    return tags;
}

/// 90-degree rotation requires square tiles, and LDtk cannot rotate manually placed tiles.
void setAllowedOrientations(Room& room, const TileMap& map, const Project& project) {
    const bool isSideView = project.mapRules->view == MapView::Side;
    const bool canRotate90 = !map.ldtk && map.tileSize.x == map.tileSize.y && project.cellSize.x == project.cellSize.z;
    room.allowedQuarterTurns = isSideView ? std::vector{0} : canRotate90 ? std::vector{0, 1, 2, 3} : std::vector{0, 2};
    room.allowMirror = true;
}

void rebuildMapRoom(Project& project, std::size_t index, const TileMap& map, const std::filesystem::path& directory,
                    ImportReport& report) {
    Room& room = project.rooms[index].edit();
    if (room.boxes.empty() ||
        parseDigestView(room.map->contentHash).value_or(project.mapRules->view) != project.mapRules->view)
        setAllowedOrientations(room, map, project);
    const std::string id = room.id;
    report.append({.addedRoomIds = {id}, .messages = buildRoomFromMap(project, index, map, directory)});
}

/// Once per level also means at least once, so levels must include a room that contains the object.
void requireUniqueObjects(Project& project, const std::set<std::string>& previousTags, ImportReport& report) {
    const auto findTaggedRooms = [&project](const std::string& tag) {
        std::vector<CopyOnWrite<Room>*> taggedRooms;
        for (CopyOnWrite<Room>& room : project.rooms)
            if (room->hasTag(tag))
                taggedRooms.push_back(&room);
        return taggedRooms;
    };
    for (CopyOnWrite<Recipe>& recipe : project.recipes) {
        if (!recipe->hasCapability(capability::RoomCount))
            continue;
        for (const auto& [tagMember, location] :
             {std::pair(&Recipe::start, RoomRestriction::Start), {&Recipe::goal, RoomRestriction::Goal}}) {
            std::string tag = (*recipe).*tagMember;
            if (previousTags.contains(tag) && findTaggedRooms(tag).empty())
                tag.clear();
            for (const UniqueMapObject& rule : project.mapRules->uniqueObjects)
                if (rule.allowedRoom == location && tag.empty() && !findTaggedRooms(rule.object).empty())
                    tag = rule.object;
            if (tag != (*recipe).*tagMember)
                recipe.edit().*tagMember = tag;
        }
    }
    for (const UniqueMapObject& rule : project.mapRules->uniqueObjects) {
        const std::vector<CopyOnWrite<Room>*> taggedRooms = findTaggedRooms(rule.object);
        if (taggedRooms.empty() && !rule.object.empty())
            report.messages.push_back(std::format("No room holds an object called {}.", rule.object));
        else if (rule.allowedRoom == RoomRestriction::Anywhere && taggedRooms.size() == 1 &&
                 !(*taggedRooms[0])->sockets.empty() && !previousTags.contains(rule.object) &&
                 (*taggedRooms[0])->limit.max > 0)
            taggedRooms[0]->edit().limit.min = std::max((*taggedRooms[0])->limit.min, 1);
    }
}

/// The cell size follows the view while all rooms are maps and the user has not changed it.
void updateMapCellSize(Project& project, bool wasEmpty) {
    if (hasTileOrTerrainRecipes(project))
        return;
    const bool hasOnlyMaps = std::ranges::all_of(project.rooms, isMapRoom);
    if (wasEmpty || (hasOnlyMaps && (project.cellSize == sideViewCellSize || project.cellSize == topViewCellSize)))
        project.cellSize = project.mapRules->view == MapView::Side ? sideViewCellSize : topViewCellSize;
}

/// Returns a name in `map` that suggests gravity, such as "ladder", or an empty string.
std::string findSideViewHint(const TileMap& map) {
    std::string hint;
    const auto checkName = [&hint](const std::string& name) {
        static const std::vector<std::string> keywords{"ladder", "rope", "vine", "platform", "oneway"};
        if (hint.empty() && containsAnyKeyword(name, keywords))
            hint = name;
    };
    forEachLayer(map.layers, [&](const MapLayer& layer) {
        checkName(layer.name);
        for (const MapObject& object : layer.objects)
            checkName(object.getClassName());
        if (layer.intGridDefinition)
            for (const auto& value : layer.intGridDefinition->values)
                checkName(value.second.name);
    });
    for (const TilesetRef& tileset : map.tilesets)
        for (const auto& entry : tileset->entries)
            checkName(entry.second.className);
    return hint;
}

void reportRuleHints(const Project& project, ImportReport& report) {
    const MapRules& rules = *project.mapRules;
    std::set<std::string> ladders;
    for (const auto& room : project.rooms)
        for (const Prop& prop : room->props)
            if (containsAnyKeyword(prop.piece, {"ladder", "rope", "vine"}) &&
                !containsAnyKeyword(prop.piece, rules.climbableNames))
                ladders.insert(prop.piece);
    for (const std::string& ladder : ladders)
        report.messages.push_back(
            std::format("If {} can be climbed, name it as climbable: doors may then connect through it.", ladder));
    if (rules.view == MapView::Side && !rules.jumpHeight)
        report.messages.emplace_back(
            "No jump height is set, so doors that are out of the player's reach are not one-way yet.");
}

std::size_t findOrAddMapRoom(Project& project, const std::filesystem::path& directory,
                             const std::filesystem::path& file, const TileMap& map) {
    for (std::size_t index = 0; index < project.rooms.size(); ++index)
        if (const std::optional<RoomMap>& link = project.rooms[index]->map;
            link && (link->level == map.key || link->level == map.name) && resolveLink(link->file, directory) == file)
            return index;
    if (project.rooms.size() >= limits::prefabs)
        throw InputError(std::format("A project may have at most {} rooms.", limits::prefabs));
    Room room;
    room.id = makeUniqueId(project, collections::rooms, map.name.empty() ? "room" : map.name);
    room.map.emplace().file = makeRelativeLink(file, directory);
    room.map->level = map.ldtk && map.key.empty() ? map.name : map.key;
    project.rooms.emplace_back(std::move(room));
    return project.rooms.size() - 1;
}

} // namespace

ImportReport importMaps(Project& project, const std::filesystem::path& directory,
                        const std::vector<std::filesystem::path>& files, bool detectView) {
    ImportReport report;
    const bool isViewUndecided = !hasMapRooms(project) && project.mapRules->view == MapView::Top;
    std::string hint;
    const std::set<std::string> previousTags = collectMapTags(project);
    // Each import works on a copy, so that a failure leaves `project` unchanged.
    const auto tryImport = [&](const std::filesystem::path& file, const TileMap& map) {
        Project copy = project;
        if (detectView && !hint.empty())
            copy.mapRules.edit().view = MapView::Side;
        if (report.addedRoomIds.empty())
            updateMapCellSize(copy, project.rooms.empty());
        try {
            rebuildMapRoom(copy, findOrAddMapRoom(copy, directory, file, map), map, directory, report);
            project = std::move(copy);
        } catch (const InputError& error) {
            report.errors.emplace_back(error.what());
        }
    };
    for (const std::filesystem::path& file : files) {
        try {
            const MapFile mapFile = readMapFile(file);
            for (const auto& map : mapFile.maps)
                if (isViewUndecided && hint.empty() && report.addedRoomIds.empty())
                    hint = findSideViewHint(*map);
            for (const auto& map : mapFile.maps)
                tryImport(resolveLink(makeRelativeLink(absolute(file).lexically_normal(), directory), directory), *map);
            report.append({.messages = mapFile.warnings, .errors = mapFile.errors});
        } catch (const InputError& error) {
            report.errors.emplace_back(error.what());
        }
    }
    if (report.addedRoomIds.empty())
        return report;
    const char* const outcome =
        detectView ? "and so were taken as side-view."
                   : "but were taken as top-down. If they are not, import them again with --view side.";
    if (!hint.empty())
        report.messages.insert(report.messages.begin(), std::format("The maps hold {}, {}", hint, outcome));
    requireUniqueObjects(project, previousTags, report);
    reportRuleHints(project, report);
    return report;
}

ImportReport refreshMapRooms(Project& project, const Assets& assets, const std::filesystem::path& directory) {
    ImportReport report;
    const std::set<std::string> previousTags = collectMapTags(project);
    for (std::size_t index = 0; index < project.rooms.size(); ++index) {
        const std::optional<RoomMap> link = project.rooms[index]->map;
        const auto map = link ? assets.findMap(link->file, link->level) : nullptr;
        if (!map || link->contentHash == computeRoomDigest(*map, *project.mapRules))
            continue;
        if (parseDigestView(link->contentHash) != project.mapRules->view)
            updateMapCellSize(project, false);
        rebuildMapRoom(project, index, *map, directory, report);
    }
    if (!report.addedRoomIds.empty())
        requireUniqueObjects(project, previousTags, report);
    return report;
}

bool hasMapRooms(const Project& project) {
    return std::ranges::any_of(project.rooms, isMapRoom);
}

std::vector<std::string> listMapObjectNames(const Project& project) {
    std::set<std::string> names;
    for (const auto& room : project.rooms | std::views::filter(isMapRoom)) {
        names.insert_range(room->props | std::views::transform(&Prop::piece));
        names.insert_range(room->spawnPoints | std::views::transform(&SpawnPoint::table));
    }
    return {names.begin(), names.end()};
}

RoomRestriction inferRoomRestriction(std::string_view objectName) {
    return containsAnyKeyword(objectName, {"player", "hero", "start", "entrance"}) ? RoomRestriction::Start
           : containsAnyKeyword(objectName, {"exit", "goal", "finish", "end"})     ? RoomRestriction::Goal
                                                                                   : RoomRestriction::Anywhere;
}

} // namespace warren
