#include "core/tilemap/rooms/map_room_builder.h"

#include "core/base/diagnostic.h"
#include "core/base/limits.h"
#include "core/base/strings.h"
#include "core/model/spawning.h"
#include "core/tilemap/map_fields.h"
#include "core/tilemap/rooms/door_detection.h"

#include <boost/tokenizer.hpp>

#include <algorithm>
#include <functional>
#include <ranges>

namespace warren {
namespace {

void forEachField(const std::vector<MapField>& fields, const auto& visit) {
    for (const MapField& field : fields) {
        visit(field);
        forEachField(field.items, visit);
    }
}

/// Rebuilds one item list of a room. Items added in Warren (empty `source`) are kept and come first.
template <class Item>
class RoomItemRebuilder {
public:
    RoomItemRebuilder(Room& room, std::vector<Item>& items) : room_(room), items_(items) {
        for (const Item& item : items)
            if (!item.sourceElement.empty())
                previousItems_.emplace(item.sourceElement, item);
        std::erase_if(items, [](const Item& item) { return !item.sourceElement.empty(); });
    }

    Item& add(const std::string& source, const Item& defaultItem = {}) {
        Item& item = items_.emplace_back(previousItems_.contains(source) ? previousItems_.at(source) : defaultItem);
        item.sourceElement = source;
        if (item.uid < 0)
            item.uid = room_.nextUid++;
        return item;
    }

private:
    Room& room_;
    std::vector<Item>& items_;
    NameMap<Item> previousItems_;
};

class MapRoomBuilder {
public:
    MapRoomBuilder(Project& project, Room& room, const TileMap& map, const std::filesystem::path& directory)
        : project_(project), rules_(*project.mapRules), room_(room), map_(map), directory_(directory),
          grid_(map, rules_), plane_{rules_.view, map.size.y} {
        forEachLayer(map.layers, [this](const MapLayer& layer) {
            for (const MapObject& object : layer.objects)
                objects_.push_back(&object);
        });
    }

    std::vector<std::string> build() {
        room_.nextUid = std::max(room_.nextUid, room_.getMinFreeUid());
        room_.boxes.clear();
        const auto isInside = [this](Int2 cell) { return grid_.hasFlag(cell, CollisionGrid::Inside); };
        for (const TileRect& area : mergeCellRuns({Int2{0}, grid_.size}, isInside))
            room_.boxes.push_back(plane_.toRoomBox(area.min, area.getSize()));
        std::vector<DetectedMapDoor> doors = detectMapDoors(map_, grid_, rules_);
        if (room_.boxes.size() > limits::boxesPerRoom || doors.size() > limits::socketsPerRoom)
            throw InputError(std::format("it has more than the limit of {} doors, or too complex an outline",
                                         limits::socketsPerRoom));
        std::vector<Int2> preferredCells;
        for (const MapObject* object : objects_)
            if (const auto* rule = findUniqueRule(*object); rule && rule->allowedRoom != RoomRestriction::Anywhere)
                std::ranges::copy_if(getCoveredCells(*object, map_).getCells(), std::back_inserter(preferredCells),
                                     [this](Int2 cell) { return grid_.isPassable(cell); });
        const auto [anchor, minJumpHeight] = computeDoorConnectivity(doors, grid_, rules_, preferredCells);
        const bool isSideView = rules_.view == MapView::Side;
        const Real2 pivot(0.5, isSideView ? 1 : 0.5);
        room_.map->freePosition =
            anchor.transform([&](Real2 cell) { return plane_.toRoomSpace(cell + pivot, isSideView ? 0.5 : 0); });
        addSockets(doors, minJumpHeight);
        addObjects(doors);
        addTags();
        addFields(room_.properties, map_.fields);
        room_.map->contentHash = computeRoomDigest(map_, rules_);
        reportExternalReferences();
        return std::move(messages_);
    }

private:
    const UniqueMapObject* findUniqueRule(const MapObject& object) const {
        for (const UniqueMapObject& rule : rules_.uniqueObjects)
            if (!rule.object.empty() && (equalsIgnoringCase(rule.object, object.getClassName()) ||
                                         equalsIgnoringCase(rule.object, object.name)))
                return &rule;
        return nullptr;
    }

    void addFields(Properties& properties, const std::vector<MapField>& fields) const {
        for (const MapField& field : fields)
            properties[field.name] = toPropertyValue(field, directory_);
    }

    void addSockets(const std::vector<DetectedMapDoor>& doors, std::optional<int> minJumpHeight) {
        RoomItemRebuilder<Socket> sockets(room_, room_.sockets);
        int groupCount = 0;
        int oneWayCount = 0;
        for (const DetectedMapDoor& door : doors) {
            const auto& [position, size, normal] = door.opening;
            const std::string gapKey = std::format("gap {},{} to {},{}", position.x, position.y, normal.x, normal.y);
            Socket& socket = sockets.add(door.markerKey.empty() ? gapKey : door.markerKey);
            plane_.placeSocket(socket, door.opening);
            socket.type = door.type;
            socket.group = door.group;
            socket.direction = door.direction;
            groupCount = std::max(groupCount, door.group + 1);
            oneWayCount += door.direction == SocketDirection::Both ? 0 : 1;
        }
        std::string message = std::format("Room {}: {} × {} tiles, ", room_.id, map_.size.x, map_.size.y);
        if (doors.empty())
            message += grid_.solidLayerNames.empty()
                           ? "with no door: no layer is solid, and no object marks one at its edge"
                           : "with no door: its walls have no gap, so levels cannot reach it";
        else
            message += formatCount(std::ssize(doors), "door");
        if (groupCount > 1)
            message += std::format(" in {} groups that do not connect", groupCount);
        if (oneWayCount > 0)
            message += std::format(", {} one-way", oneWayCount);
        if (minJumpHeight)
            message += std::format(" (with a jump of {}, none is out of reach)", *minJumpHeight);
        messages_.push_back(message + ".");
    }

    /// Returns the table id, or an empty string if `object` is not a spawn point.
    std::string findOrAddSpawnTable(const MapObject& object) {
        const MapField* tableField = findField(object.fields, "table");
        const bool hasName = tableField && tableField->type == FieldType::String && !tableField->value->empty();
        const std::string& className = object.getClassName();
        const auto equalsClassName = std::bind_front(equalsIgnoringCase, className);
        if (!hasName && (className.empty() || std::ranges::none_of(rules_.spawnKeywords, equalsClassName)))
            return {};
        const std::string id = hasName ? *tableField->value : className;
        if (findById(project_.tables, id))
            return id;
        // A new table has one entry: the entity placed in the map.
        const std::string entity = className.empty() ? id : className;
        SpawnTable& table = project_.tables.emplace_back().edit();
        table.id = id;
        table.entries.emplace_back().entity = entity;
        if (!findById(project_.entities, entity)) {
            Entity& newEntity = project_.entities.emplace_back().edit();
            newEntity.id = entity;
            if (containsAnyKeyword(entity, {"enemy", "mob", "monster", "boss"})) {
                newEntity.kind = EntityKind::Enemy;
                newEntity.health = 100;
            }
        }
        messages_.push_back(std::format("Added the table {} for the spawn points of that name.", id));
        return id;
    }

    void addObjects(const std::vector<DetectedMapDoor>& doors) {
        RoomItemRebuilder<Prop> props(room_, room_.props);
        RoomItemRebuilder<SpawnPoint> spawns(room_, room_.spawnPoints);
        const std::set markerKeys(std::from_range, std::views::transform(doors, &DetectedMapDoor::markerKey));
        Prop decoration;
        decoration.role = PropRole::Decoration;
        for (const MapObject* object : objects_) {
            if (markerKeys.contains(object->key) || isBoundaryObject(*object) ||
                grid_.wallObjectKeys.contains(object->key))
                continue;
            const UniqueMapObject* uniqueRule = findUniqueRule(*object);
            const Real3 position = getObjectRoomPosition(*object, map_, rules_.view);
            if (const std::string table = uniqueRule ? "" : findOrAddSpawnTable(*object); !table.empty()) {
                SpawnPoint& point = spawns.add(object->key);
                if (point.table.empty() || findField(object->fields, "table"))
                    point.table = table;
                point.position = position;
                addFields(point.properties, object->fields);
                continue;
            }
            Prop& prop = props.add(object->key, decoration);
            if (uniqueRule || std::ranges::contains(room_.map->tags, prop.piece)) {
                prop.limit = uniqueRule ? std::optional(1) : std::nullopt;
                prop.roomRestriction = uniqueRule ? uniqueRule->allowedRoom : RoomRestriction::Anywhere;
            }
            prop.piece = uniqueRule ? uniqueRule->object : object->getClassName();
            if (prop.piece.empty())
                prop.piece = object->tile ? "tile" : "shape";
            prop.position = position;
            addFields(prop.properties, object->fields);
            if (uniqueRule)
                tags_.insert(uniqueRule->object);
        }
    }

    void addTags() {
        const auto splitTags = [this](const std::string& list, const char* separators) {
            const boost::tokenizer<boost::char_separator<char>> tokens(list, boost::char_separator<char>(separators));
            tags_.insert(tokens.begin(), tokens.end());
        };
        // A multi-value Tiled enum is stored as a comma-separated string.
        forEachField(map_.fields, [&](const MapField& field) {
            if (field.type == FieldType::Enum && field.value)
                splitTags(*field.value, ",");
        });
        if (const MapField* list = findField(map_.fields, "tags"); list && list->type == FieldType::String)
            splitTags(*list->value, ", ");
        std::erase_if(room_.tags, [this](const std::string& tag) {
            return !tags_.contains(tag) && std::ranges::contains(room_.map->tags, tag);
        });
        for (const std::string& tag : tags_)
            if (!room_.hasTag(tag))
                room_.tags.push_back(tag);
        room_.map->tags.assign(tags_.begin(), tags_.end());
    }

    void reportExternalReferences() {
        const std::set<std::string_view> keys(std::from_range, std::views::transform(objects_, &MapObject::key));
        std::map<std::string, int> externalCounts;
        const auto countExternal = [&](const std::string& owner, const std::vector<MapField>& fields) {
            forEachField(fields, [&](const MapField& field) {
                if (field.type == FieldType::Reference && field.value && !keys.contains(*field.value))
                    ++externalCounts[owner];
            });
        };
        countExternal("the room itself", map_.fields);
        for (const MapObject* object : objects_)
            countExternal(object->getClassName().empty() ? "an object" : object->getClassName(), object->fields);
        for (const auto& [owner, count] : externalCounts)
            messages_.push_back(std::format("In {}, {} has {} into other rooms, which exports leave empty.", room_.id,
                                            owner, formatCount(count, "reference")));
    }

    Project& project_;
    const MapRules& rules_;
    Room& room_;
    const TileMap& map_;
    const std::filesystem::path& directory_;
    CollisionGrid grid_;
    MapPlane plane_;
    std::vector<const MapObject*> objects_;
    std::set<std::string> tags_;
    std::vector<std::string> messages_;
};

} // namespace

std::vector<std::string> buildRoomFromMap(Project& project, std::size_t roomIndex, const TileMap& map,
                                          const std::filesystem::path& directory) {
    try {
        return MapRoomBuilder(project, project.rooms[roomIndex].edit(), map, directory).build();
    } catch (const InputError& error) {
        throw InputError(std::format("{} cannot be a room: {}.", map.name, error.what()));
    }
}

} // namespace warren
