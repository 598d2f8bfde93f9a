#include "core/runtime/c_api/object_array_builder.h"

#include "core/base/diagnostic.h"
#include "core/generation/populate/outdoor_trees.h"
#include "core/generation/populate/scatter.h"
#include "core/generation/populate/socket_variants.h"
#include "core/generation/prefabs/doorways.h"
#include "core/model/project.h"
#include "core/model/room.h"
#include "core/model/spawning.h"
#include "core/model/stored_layout.h"
#include "core/model/theme.h"
#include "core/terrain/terrain.h"

#include <glm/gtc/quaternion.hpp>

#include <format>

namespace warren {
namespace {

constexpr warren_object defaultApiObject{
    .to_room = -1, .uid = -1, .count = 1, .rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};

void setRotation(warren_object& object, const Mat4& matrix) {
    const glm::quat rotation = glm::quat_cast(matrix);
    std::ranges::copy(std::array{rotation.x, rotation.y, rotation.z, rotation.w}, object.rotation);
}

/// Mirroring is stored in the x scale, so that the rotation stays proper. `appliesMirror` is set for meshes but not for
/// spawn points.
void addOrientations(std::array<std::vector<warren_object>, 8>& lists, warren_object object, Real3 position,
                     Real3 rotation, Real3 scale, bool appliesMirror, std::uint8_t orientationCount) {
    for (std::uint8_t index = 0; index < orientationCount; ++index) {
        const Placement placement{Int3{0}, static_cast<std::uint8_t>(index % 4), index >= 4};
        const Real3 mirrorScale{placement.mirror ? -1 : 1, 1, 1};
        copyPoint(placement.transformDirection(position), object.position);
        setRotation(object, placement.toMatrix(Real3{0}) * makeTransformMatrix(Real3{0}, rotation, mirrorScale));
        copyPoint(appliesMirror ? scale * mirrorScale : scale, object.scale);
        lists[index].push_back(object);
    }
}

} // namespace

void copyPoint(Real3 point, float* target) {
    for (const int axis : {0, 1, 2})
        target[axis] = static_cast<float>(point[axis]);
}

warren_object ObjectArrayBuilder::makeNamedObject(const std::string& name, const std::string& asset,
                                                  const std::string& piece, int uid) {
    warren_object object = defaultApiObject;
    object.name = internString(name);
    object.asset = internString(asset);
    object.piece = internString(piece);
    object.uid = uid;
    return object;
}

void ObjectArrayBuilder::addPrefab(const Room& room, std::uint8_t orientationCount) {
    PrefabObjects& prefab = prefabs_.emplace_back();
    addOrientations(prefab.room, makeNamedObject(room.id, room.asset, "", -1), Real3{0}, Real3{0}, Real3{1}, true,
                    orientationCount);
    for (const Prop& prop : room.props)
        addOrientations(prefab.props, makeNamedObject(prop.piece, prop.asset, prop.piece, prop.uid),
                        prop.position * cellSize_, prop.rotation, prop.scale, true, orientationCount);
    for (const SpawnPoint& point : room.spawnPoints)
        addOrientations(prefab.spawnPoints, makeNamedObject("", "", "", point.uid), point.position * cellSize_,
                        {0, point.yaw, 0}, Real3{1}, false, orientationCount);
    for (const Socket& socket : room.sockets)
        internString(socket.type);
}

ObjectArrayBuilder::ObjectArrayBuilder(const Level& level, const ObjectArrayBuilder& projectBuilder)
    : projectBuilder_(&projectBuilder), entityObjects_(projectBuilder.entityObjects_),
      themeStringIndexes_(projectBuilder.themeStringIndexes_), cellSize_(level.getCellSize()) {
    for (const auto& room : *level.generatedPrefabs)
        addPrefab(*room, room->allowedQuarterTurns.empty() ? 1 : 8);
}

ObjectArrayBuilder::ObjectArrayBuilder(const Project& project) : cellSize_(project.cellSize) {
    internString("");
    for (const auto& room : project.rooms)
        addPrefab(*room, 8);
    for (const auto& entity : project.entities)
        entityObjects_.emplace_back(makeNamedObject(entity->id, entity->asset, entity->piece, -1)).flags =
            entity->kind == EntityKind::Enemy ? WARREN_ENEMY : 0;
    for (const auto& theme : project.themes)
        themeStringIndexes_.push_back(internString(theme->id));
    for (const auto& type : project.socketTypes)
        for (const std::vector<SocketVariant>* variants : {&type->doors, &type->caps})
            for (const SocketVariant& variant : *variants)
                internStrings(variant.asset, variant.piece);
    internLayoutNames(project);
    internTileAndTerrainNames(project);
}

void ObjectArrayBuilder::internTileAndTerrainNames(const Project& project) {
    for (const auto& recipe : project.recipes) {
        if (recipe->hasCapability(capability::PrefabPlacement))
            continue;
        internStrings("room", "corridor", "cavern", "stairwell", "ground", "door", "passage");
        for (const std::string_view meshName : builtInScatterMeshes)
            internString(meshName);
        for (const PropDensityRule& rule : recipe->tileDungeon.propRules)
            internStrings(rule.piece, rule.asset);
        for (const ScatterKind& kind : recipe->terrainSettings.scatterKinds)
            internStrings(kind.id, kind.piece, kind.asset);
        for (const HeightBand& band : resolveHeightBands(recipe->terrainSettings))
            internString(band.id);
    }
}

void ObjectArrayBuilder::writeScatter(const Level& level, warren_object* objects) const {
    const auto appendObject = [&objects](warren_object object, Real3 position, double yaw, double scale) {
        object.room = -1;
        copyPoint(position, object.position);
        setRotation(object, makeTransformMatrix(Real3{0}, {0, yaw, 0}, Real3{1}));
        copyPoint(Real3{scale}, object.scale);
        *objects++ = object;
    };
    for (const OutdoorTree& tree : computeOutdoorTrees(level)) {
        warren_object object = defaultApiObject;
        object.name = object.piece = findStringIndex(getTreeName(tree.kind));
        object.size[0] = static_cast<float>(tree.radius);
        appendObject(object, tree.position, tree.yaw, tree.radius);
    }
    if (!level.terrain)
        return;
    // For each scatter kind, its scale and one object per mesh variant.
    std::vector<std::pair<double, std::vector<warren_object>>> kinds;
    for (const ScatterKind& kind : level.terrain->recipe->terrainSettings.scatterKinds) {
        const ScatterAppearance appearance(*level.project, kind, level.terrain->scatterRadiusUnit);
        kinds.emplace_back().first = appearance.scale;
        for (const std::string_view meshName : appearance.getMeshNames()) {
            warren_object& object = kinds.back().second.emplace_back(defaultApiObject);
            object.name = findStringIndex(kind.id);
            object.asset = findStringIndex(kind.asset);
            object.piece = findStringIndex(meshName);
            object.size[0] = static_cast<float>(appearance.radius);
        }
    }
    for (const ScatterInstance& instance : level.scatter) {
        const auto& [scale, variants] = kinds[instance.kind];
        appendObject(variants[instance.variantBits % variants.size()],
                     level.terrain->toWorldPosition(instance.position), getInstanceYaw(instance),
                     scale * getInstanceScale(instance));
    }
}

/// Interns every key name and graph node id that a level can reference.
void ObjectArrayBuilder::internLayoutNames(const Project& project) {
    const auto internStoredNames = [this](const StoredLayout& layout) {
        for (const StoredKey& key : layout.keys)
            internString(key.key);
        for (const StoredDoor& door : layout.doors)
            internString(door.lock);
        for (const StoredRoom& room : layout.rooms)
            internString(room.node);
    };
    for (const auto& recipe : project.recipes) {
        for (const std::string& lock : recipe->locks)
            internString(lock);
        for (const GraphNode& node : recipe->flowGraph.nodes)
            internStrings(node.id, node.key);
        for (const GraphEdge& edge : recipe->flowGraph.edges)
            internString(edge.lock);
        internStoredNames(*recipe->pins);
    }
    for (const auto& saved : project.savedLevels)
        internStoredNames(saved->layout);
}

int ObjectArrayBuilder::internString(std::string_view text) {
    if (projectBuilder_)
        return projectBuilder_->findStringIndex(text);
    const auto [entry, inserted] = stringIndexes_.try_emplace(std::string(text), static_cast<int>(strings_.size()));
    if (inserted)
        strings_.push_back(entry->first.c_str());
    return entry->second;
}

int ObjectArrayBuilder::findStringIndex(std::string_view text) const {
    if (projectBuilder_)
        return projectBuilder_->findStringIndex(text);
    auto entry = stringIndexes_.find(text);
    if (entry == stringIndexes_.end())
        entry = stringIndexes_.find(text.substr(0, text.rfind('#')));
    return entry == stringIndexes_.end() ? 0 : entry->second;
}

warren_object ObjectArrayBuilder::makePlacedObject(const Level& level, int room, OrientedObjects PrefabObjects::* list,
                                                   int index) const {
    const PlacedRoom& placedRoom = level.layout.rooms[room];
    const std::vector<PrefabObjects>& projectPrefabs = projectBuilder_ ? projectBuilder_->prefabs_ : prefabs_;
    const PrefabObjects& prefab = placedRoom.prefab < std::ssize(projectPrefabs)
                                      ? projectPrefabs[placedRoom.prefab]
                                      : prefabs_[placedRoom.prefab - projectPrefabs.size()];
    const Placement& placement = placedRoom.placement;
    warren_object object = (prefab.*list)[placement.quarterTurns + (placement.mirror ? 4 : 0)][index];
    object.room = room;
    for (const int axis : {0, 1, 2})
        object.position[axis] += static_cast<float>(placement.position[axis] * cellSize_[axis]);
    return object;
}

warren_object ObjectArrayBuilder::makeDoorwayObject(const Doorway& doorway, int room, const Socket& socket,
                                                    const SocketVariant* variant) const {
    static constexpr double faceAngles[6][2]{{0, 90}, {0, -90}, {-90, 0}, {90, 0}, {0, 0}, {0, 180}};
    warren_object object = defaultApiObject;
    object.name = findStringIndex(socket.type);
    object.asset = variant ? findStringIndex(variant->asset) : 0;
    object.piece = variant ? findStringIndex(variant->piece) : 0;
    object.room = room;
    object.uid = socket.uid;
    copyPoint(doorway.position, object.position);
    const auto [pitch, yaw] = faceAngles[static_cast<int>(doorway.face)];
    setRotation(object, makeTransformMatrix(Real3{0}, {pitch, yaw, 0}, Real3{1}));
    std::ranges::copy(std::array{static_cast<float>(doorway.size.x), static_cast<float>(doorway.size.y)}, object.size);
    return object;
}

std::size_t ObjectArrayBuilder::countObjects(const Level& level, int kind) {
    switch (kind) {
    case WARREN_ROOMS:
        return level.layout.rooms.size();
    case WARREN_DOORS:
        return level.layout.doors.size();
    case WARREN_CAPS:
        return findSealedSockets(level).size();
    case WARREN_KEYS:
        return level.layout.keys.size();
    case WARREN_PROPS:
        return level.props.size();
    case WARREN_SPAWNS:
        return level.spawns.size();
    case WARREN_SCATTER:
        return computeOutdoorTrees(level).size() + level.scatter.size();
    default:
        throw InputError(std::format("kind {} is not a valid object kind.", kind));
    }
}

void ObjectArrayBuilder::writeObjects(const Level& level, int kind, warren_object* objects) const {
    const Layout& layout = level.layout;
    if (kind == WARREN_ROOMS) {
        for (int room = 0; room < std::ssize(layout.rooms); ++room) {
            warren_object& object = *objects++ = makePlacedObject(level, room, &PrefabObjects::room, 0);
            object.uid = static_cast<std::int32_t>(layout.rooms[room].seed >> 33);
            object.tag = level.themes[room] < 0 ? 0 : themeStringIndexes_[level.themes[room]];
            object.piece = layout.rooms[room].node < 0 ? 0 : findStringIndex(layout.nodeNames[layout.rooms[room].node]);
        }
    } else if (kind == WARREN_DOORS) {
        for (const Door& door : layout.doors) {
            const Socket& socket = level.getPrefab(door.rooms[0]).sockets[door.sockets[0]];
            warren_object& object = *objects++ =
                makeDoorwayObject(getDoorway(level, door), door.rooms[0], socket, selectDoorVariant(level, door));
            object.to_room = door.rooms[1];
            object.tag = door.lock < 0 ? 0 : findStringIndex(layout.keyNames[door.lock]);
            object.flags = door.oneWay ? WARREN_ONE_WAY : 0;
        }
    } else if (kind == WARREN_CAPS) {
        for (const auto& [room, socket] : findSealedSockets(level))
            *objects++ = makeDoorwayObject(getDoorway(level, room, socket), room, level.getPrefab(room).sockets[socket],
                                           selectCapVariant(level, room, socket));
    } else if (kind == WARREN_KEYS) {
        for (const PlacedKey& key : layout.keys) {
            warren_object& object = *objects++ = defaultApiObject;
            object.name = findStringIndex(layout.keyNames[key.key]);
            object.room = key.room;
            copyPoint(findFreeRoomPosition(level, key.room), object.position);
        }
    } else if (kind == WARREN_SCATTER) {
        writeScatter(level, objects);
    } else if (kind == WARREN_PROPS) {
        for (const PlacedProp& prop : level.props)
            *objects++ = makePlacedObject(level, prop.room, &PrefabObjects::props, prop.prop);
    } else {
        for (const Spawn& spawn : level.spawns) {
            warren_object& object = *objects++ =
                makePlacedObject(level, spawn.room, &PrefabObjects::spawnPoints, spawn.point);
            const warren_object& entity = entityObjects_[spawn.entity];
            object.name = entity.name;
            object.asset = entity.asset;
            object.piece = entity.piece;
            object.flags = entity.flags;
            object.count = spawn.count;
        }
    }
}

} // namespace warren
