#include "core/formats/level_json/level_json.h"

#include "core/formats/json_writer.h"
#include "core/generation/populate/scatter.h"
#include "core/generation/populate/socket_variants.h"
#include "core/generation/prefabs/doorways.h"
#include "core/generation/progression/level_graph.h"
#include "core/model/carved_map.h"
#include "core/model/level.h"
#include "core/model/project.h"
#include "core/model/recipe.h"
#include "core/model/room.h"
#include "core/model/spawning.h"
#include "core/model/theme.h"
#include "core/reflection/json_writing.h"
#include "core/runtime/level_hash.h"
#include "core/terrain/terrain.h"

namespace warren {
namespace {

/// Rounds a double or vector to hide floating-point error. Adding 0 converts -0 to 0.
template <class Value>
Value roundValue(Value value, double stepsPerUnit = 1e6) {
    return glm::round(value * stepsPerUnit) / stepsPerUnit + 0.0;
}

class LevelJsonWriter {
public:
    explicit LevelJsonWriter(const Level& level) : level_(level), layout_(level.layout), graph_(level) {}

    std::string write() {
        // Reserve up front: reallocation would briefly double the memory, while unused capacity is never touched.
        json_.reserve((level_.tileMap ? 4 * level_.tileMap->tiles.size() : 0) +
                      (level_.terrain ? 7 * level_.terrain->field.heights.size() + 128 * level_.scatter.size() : 0) +
                      400 * (layout_.rooms.size() + layout_.doors.size()));
        writeSettings();
        writeArray("rooms", layout_.rooms);
        writeArray("doors", layout_.doors);
        writeArray("sealed", findSealedSockets(level_));
        writeArray("keys", layout_.keys);
        writeArray("props", level_.props);
        writeArray("spawns", level_.spawns);
        if (level_.tileMap)
            writeTiles(*level_.tileMap);
        if (level_.terrain) {
            writeTerrain(*level_.terrain);
            writeArray("scatter", level_.scatter);
        }
        return json_.takeText() + "\n}\n";
    }

private:
    /// Terrain positions are rounded to 0.1 mm.
    static constexpr double terrainStepsPerMetre = 1e4;

    void writeArray(const char* key, const auto& items) {
        json_.breakLine().addKey(key).beginArray();
        for (const auto& item : items) {
            json_.breakLine(1).beginObject();
            writeMembers(item);
            json_.endObject();
        }
        json_.endArray();
    }

    void writeTransform(const Mat4& orientation, Real3 position) {
        json_.addKey("transform").beginArray();
        for (const int column : {0, 1, 2, 3}) {
            const Real3 xyz = roundValue(column < 3 ? Real3(orientation[column]) : position);
            json_.addValue(xyz.x).addValue(xyz.y).addValue(xyz.z).addValue(column < 3 ? 0 : 1);
        }
        json_.endArray();
    }

    void writeSettings() {
        const GenerationRequest& request = level_.request;
        json_.beginObject().breakLine().addMembers("format", levelFormatVersion, "generator", generatorVersion);
        json_.addMembers("cell", roundValue(level_.getCellSize()), "recipe", request.recipe);
        json_.addKey("difficulty").addRaw(request.difficulty.empty() ? "null" : toJsonString(request.difficulty));
        json_.addNonEmptyMembers("size", request.size, "level", request.savedLevel);
        json_.addMembers("room_count", layout_.rooms.size(), "players", request.playerCount);
        json_.addMembers("loadout", request.loadout.value_or(level_.project->loadout));
        const TypeDescriptor& recipeType = *getProjectDescriptor().findField(collections::recipes)->type->elementType;
        const auto& recipe = level_.project->recipes[findIndexById(level_.project->recipes, request.recipe)];
        json_.breakLine().addKey("settings").addRaw(writeJsonValue(recipeType, &recipe, DefaultsPolicy::Include));
        json_.breakLine().addMembers("seed", std::to_string(level_.seed));
        json_.addMembers("hash", std::format("{:016x}", hashLevel(level_)));
        json_.addMembers("start", layout_.start, "goal", layout_.goal);
        json_.addMembers("start_position", roundValue(findFreeRoomPosition(level_, layout_.start)));
        json_.addMembers("goal_position", roundValue(findFreeRoomPosition(level_, layout_.goal)));
        json_.breakLine().addMembers("main_path", graph_.getMainPath());
    }

    void writeMembers(const PlacedRoom& room) {
        const auto index = static_cast<int>(&room - layout_.rooms.data());
        const Room& prefab = level_.getPrefab(index);
        const auto& [position, rotation, mirror] = room.placement;
        json_.addMembers("room", prefab.id, "at", position, "turn", rotation, "mirror", mirror);
        json_.addMembers("depth", graph_.getDepths()[index]);
        if (room.node >= 0)
            json_.addNonEmptyMembers("node", layout_.nodeNames[room.node]);
        if (!level_.themes.empty() && level_.themes[index] >= 0)
            json_.addNonEmptyMembers("theme", level_.project->themes[level_.themes[index]]->id);
        writeTransform(room.placement.toMatrix(level_.getCellSize()), level_.getPosition(index, Real3{0}));
        json_.addKey("boxes").beginArray();
        for (const Box& localBox : prefab.boxes) {
            const Box box = room.placement.transformBox(localBox);
            json_.addObject("at", box.position, "size", box.size);
        }
        json_.endArray();
        if (prefab.mesh) {
            json_.addNonEmptyMembers("mesh", prefab.mesh->file, "mesh_node", prefab.mesh->node);
            json_.addMembers("mesh_offset", roundValue(Real3(prefab.mesh->offset)));
        }
        json_.addNonEmptyMembers("tags", prefab.tags, "asset", prefab.asset, "properties", prefab.properties);
    }

    void writeDoorway(const Doorway& doorway, const Socket& socket, const SocketVariant* variant) {
        json_.addNonEmptyMembers("type", socket.type).addMembers("position", roundValue(doorway.position));
        json_.addMembers("normal", getNormal(doorway.face), "size", roundValue(Real2(doorway.size)));
        if (variant)
            json_.addNonEmptyMembers("piece", variant->piece, "asset", variant->asset);
    }

    void writeMembers(const Door& door) {
        const Socket& first = level_.getPrefab(door.rooms[0]).sockets[door.sockets[0]];
        const Socket& second = level_.getPrefab(door.rooms[1]).sockets[door.sockets[1]];
        json_.addMembers("rooms", door.rooms, "sockets", door.sockets, "slides", door.slideOffsets);
        if (door.lock >= 0)
            json_.addNonEmptyMembers("lock", layout_.keyNames[door.lock]);
        if (door.oneWay)
            json_.addMembers("one_way", true);
        writeDoorway(getDoorway(level_, door), first, selectDoorVariant(level_, door));
        if (!first.properties.empty() || !second.properties.empty())
            json_.addKey("properties").beginArray().addValue(first.properties).addValue(second.properties).endArray();
    }

    void writeMembers(const SealedSocket& sealed) {
        const Socket& socket = level_.getPrefab(sealed.room).sockets[sealed.socket];
        const SocketVariant* variant = selectCapVariant(level_, sealed.room, sealed.socket);
        json_.addMembers("room", sealed.room, "socket", sealed.socket);
        writeDoorway(getDoorway(level_, sealed.room, sealed.socket), socket, variant);
        json_.addNonEmptyMembers("properties", socket.properties);
    }

    void writeMembers(const PlacedKey& key) {
        json_.addMembers("key", layout_.keyNames[key.key], "room", key.room);
        json_.addMembers("position", roundValue(findFreeRoomPosition(level_, key.room)));
    }

    void writeMembers(const PlacedProp& placed) {
        const Prop& prop = level_.getPrefab(placed.room).props[placed.prop];
        const Real3 position = level_.getPosition(placed.room, prop.position);
        const Mat4 roomOrientation = layout_.rooms[placed.room].placement.toMatrix(Real3{0});
        json_.addMembers("room", placed.room, "prop", prop.uid, "id", prop.piece, "position", roundValue(position));
        writeTransform(roomOrientation * makeTransformMatrix(Real3{0}, prop.rotation, prop.scale), position);
        if (const auto& light = prop.light)
            json_.addKey("light").addObject("colour", light->colour, "brightness", light->brightness, "range",
                                            light->range);
        json_.addNonEmptyMembers("asset", prop.asset, "properties", prop.properties);
    }

    void writeMembers(const Spawn& spawn) {
        const SpawnPoint& point = level_.getPrefab(spawn.room).spawnPoints[spawn.point];
        const Entity& entity = *level_.project->entities[spawn.entity];
        const double yaw = layout_.rooms[spawn.room].placement.transformYaw(point.yaw);
        json_.addMembers("room", spawn.room, "point", point.uid, "entity", entity.id, "count", spawn.count);
        json_.addMembers("position", roundValue(level_.getPosition(spawn)), "heading", roundValue(yaw));
        json_.addNonEmptyMembers("asset", entity.asset, "properties", entity.properties);
        json_.addNonEmptyMembers("point_properties", point.properties);
    }

    void writeMembers(const ScatterInstance& instance) {
        const Terrain& terrain = *level_.terrain;
        const ScatterKind& kind = terrain.recipe->terrainSettings.scatterKinds[instance.kind];
        json_.addMembers("id", kind.id, "radius",
                         roundValue<double>(kind.radius * terrain.scatterRadiusUnit, terrainStepsPerMetre));
        json_.addMembers("position", roundValue(terrain.toWorldPosition(instance.position), terrainStepsPerMetre));
        json_.addMembers("heading", getInstanceYaw(instance));
        json_.addMembers("scale", roundValue<double>(getInstanceScale(instance), terrainStepsPerMetre));
    }

    void writeTiles(const CarvedMap& map) {
        json_.breakLine().addMembers("storey", map.floorHeight).addKey("legend").beginObject();
        for (const Tile tree : {Tile::Pine, Tile::Oak, Tile::Birch, Tile::DeadTree})
            json_.addMembers(std::string{toTileSymbol(tree)}, getTreeName(tree));
        json_.endObject().breakLine().addKey("tiles").beginArray();
        // No tile symbol needs escaping.
        std::string quotedRow(map.size.x + 2, '"');
        for (int floor = 0; floor < map.getFloorCount(); ++floor) {
            json_.beginArray();
            for (int z = 0; z < map.size.y; ++z) {
                std::transform(map.getRow(floor, z), map.getRow(floor, z + 1), quotedRow.begin() + 1, toTileSymbol);
                json_.breakLine(1).addRaw(quotedRow);
            }
            json_.endArray();
        }
        json_.endArray();
    }

    void writeTerrain(const Terrain& terrain) {
        const auto& settings = terrain.recipe->terrainSettings;
        const HeightField& field = terrain.field;
        json_.breakLine().addKey("terrain").beginObject().addMembers("recipe", terrain.recipe->id, "size", field.size);
        json_.addMembers("origin", roundValue(terrain.origin, terrainStepsPerMetre), "scale", terrain.scale);
        json_.addMembers("hexagons", settings.hexagonal, "water", settings.waterLevel).addKey("bands").beginArray();
        for (const HeightBand& band : resolveHeightBands(settings))
            json_.addObject("id", band.id, "up_to", band.maxHeight, "colour", band.colour);
        json_.endArray().addKey("heights").beginArray();
        const auto quantise = std::views::transform([](float height) { return quantiseHeight(height); });
        for (int z = 0; z < field.size.y; ++z)
            json_.breakLine(1).addValue(std::span(field.getRow(z), field.size.x) | quantise);
        json_.endArray().endObject();
    }

    const Level& level_;
    const Layout& layout_;
    LevelGraph graph_;
    JsonWriter json_{JsonWriter::FloatNotation::Readable};
};

} // namespace

std::string encodeLevelJson(const Level& level) {
    return LevelJsonWriter(level).write();
}

} // namespace warren
