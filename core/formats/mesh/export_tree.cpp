#include "core/formats/mesh/export_tree.h"

#include "core/base/name_matching.h"
#include "core/formats/mesh/node_extras.h"
#include "core/generation/prefabs/doorways.h"
#include "core/generation/progression/level_graph.h"
#include "core/model/level.h"
#include "core/model/project.h"
#include "core/model/room.h"
#include "core/model/spawning.h"
#include "core/scene/navigation/navmesh.h"

#include <glm/gtc/matrix_inverse.hpp>

#include <algorithm>
#include <format>
#include <utility>

namespace warren {
namespace {

const MaterialRef& getInvisibleMaterial() {
    static const auto material = std::make_shared<const Material>(Material{"unseen", Vec4{0}});
    return material;
}

/// Merges all parts into one, since collision needs no materials.
MeshRef makeCollisionMesh(const Mesh& mesh) {
    MeshPart merged{getInvisibleMaterial()};
    for (const MeshPart& part : mesh.parts) {
        for (const std::uint32_t index : part.indices)
            merged.indices.push_back(static_cast<std::uint32_t>(merged.vertices.size()) + index);
        merged.vertices.insert(merged.vertices.end(), part.vertices.begin(), part.vertices.end());
    }
    const auto copy = std::make_shared<Mesh>(mesh.name + " collision");
    if (!merged.indices.empty())
        copy->parts.push_back(std::move(merged));
    return copy;
}

MeshRef makeMirroredMesh(const Mesh& mesh) {
    const auto copy = std::make_shared<Mesh>(mesh.name + " mirrored", mesh.parts);
    for (MeshPart& part : copy->parts) {
        for (Vertex& vertex : part.vertices) {
            vertex.position.x = -vertex.position.x;
            vertex.normal.x = -vertex.normal.x;
        }
        for (std::size_t index = 0; index < part.indices.size(); index += 3)
            std::swap(part.indices[index + 1], part.indices[index + 2]);
    }
    return copy;
}

using DerivedMeshCache = std::unordered_map<const Mesh*, MeshRef>;

MeshRef getDerivedMesh(DerivedMeshCache& cache, const Mesh& source, MeshRef (*deriveMesh)(const Mesh&)) {
    MeshRef& cached = cache[&source];
    return cached ? cached : cached = deriveMesh(source);
}

class ExportTreeBuilder {
public:
    ExportTreeBuilder(const Level& level, const Scene& scene, const ExportOptions& options)
        : level_(level), layout_(level.layout), scene_(scene), options_(options) {}

    std::vector<ExportNode> build() {
        nodes_.reserve(3 + layout_.rooms.size() + layout_.doors.size() + scene_.lights.size() +
                       scene_.instances.size() * (needsCollision() ? 2 : 1));
        nodes_.push_back({.name = "level", .extras = formatLevelExtras(level_)});
        addRoomsAndDoors();
        std::vector<MeshBuilder> visualMeshes(options_.mergeRoomMeshes ? layout_.rooms.size() : 0);
        std::vector<MeshBuilder> collisionMeshes(visualMeshes.size());
        for (const Instance& instance : scene_.instances) {
            if (!options_.mergeRoomMeshes || instance.kind == InstanceKind::Door ||
                instance.kind >= InstanceKind::Spawn) {
                addInstance(instance);
                continue;
            }
            const Mat4 roomTransform = worldToLocal_[getRoomNode(instance.room)] * instance.transform;
            visualMeshes[instance.room].append(*scene_.meshes[instance.meshIndex], roomTransform);
            if (instance.solid && needsCollision())
                collisionMeshes[instance.room].append(*scene_.meshes[instance.meshIndex], roomTransform);
            if (instance.kind == InstanceKind::Prop)
                addInstance(instance, false);
        }
        for (int room = 0; room < std::ssize(visualMeshes); ++room) {
            const std::string name = std::format("mesh_{}", room);
            nodes_.push_back(
                {name, getRoomNode(room), Mat4{1}, std::exchange(visualMeshes[room], {}).finishMesh(name)});
            if (needsCollision() && options_.engine != TargetEngine::Unreal)
                addCollision(makeCollisionMesh(*std::exchange(collisionMeshes[room], {}).finishMesh(name)));
        }
        for (const SceneLight& light : scene_.lights) {
            addNode(std::format("light_{}", &light - scene_.lights.data()), getRoomNode(light.room),
                    makeYawTransform(light.position));
            nodes_.back().light = light;
        }
        addNode("start", 0, makeYawTransform(findFreeRoomPosition(level_, layout_.start)), R"("kind":"start")");
        addNode("goal", 0, makeYawTransform(findFreeRoomPosition(level_, layout_.goal)), R"("kind":"goal")");
        if (options_.navmesh)
            addNavmesh();
        return std::move(nodes_);
    }

private:
    static int getRoomNode(int room) { return 1 + room; }
    int getDoorNode(int door) const { return 1 + static_cast<int>(layout_.rooms.size()) + door; }
    const Entity& getSpawnedEntity(int spawn) const { return *level_.project->entities[level_.spawns[spawn].entity]; }
    bool needsCollision() const { return options_.collision || options_.engine != TargetEngine::None; }

    void addNode(std::string name, int parent, const Mat4& world, std::string extras = {}, MeshRef mesh = nullptr) {
        Mat4 local = worldToLocal_[parent] * world;
        if (glm::determinant(glm::mat3(local)) < 0) {
            local[0] = -local[0];
            mesh = mesh ? getDerivedMesh(mirroredMeshes_, *mesh, makeMirroredMesh) : nullptr;
        }
        nodes_.push_back({std::move(name), parent, local, std::move(mesh), std::move(extras)});
    }

    void addRoomsAndDoors() {
        const auto addParentNode = [this](std::string name, const Mat4& world, std::string extras) {
            addNode(std::move(name), 0, world, std::move(extras));
            worldToLocal_.push_back(glm::affineInverse(nodes_.back().transform));
        };
        std::vector<std::vector<int>> doorsByRoom(layout_.rooms.size());
        for (int door = 0; door < std::ssize(layout_.doors); ++door)
            for (const int room : layout_.doors[door].rooms)
                doorsByRoom[room].push_back(door);
        const LevelGraph graph(level_);
        for (int room = 0; room < std::ssize(layout_.rooms); ++room)
            addParentNode(std::format("room_{}_{}", room, sanitizeName(level_.getPrefab(room).id)),
                          layout_.rooms[room].placement.toMatrix(level_.getCellSize()),
                          formatRoomExtras(level_, room, graph.getDepths()[room], doorsByRoom[room]));
        for (int door = 0; door < std::ssize(layout_.doors); ++door) {
            const Doorway doorway = getDoorway(level_, layout_.doors[door]);
            const Real3 forward(getNormal(doorway.face));
            addParentNode(std::format("door_{}", door),
                          makeYawTransform(doorway.position, glm::degrees(std::atan2(forward.x, forward.z))),
                          formatDoorExtras(level_, door));
        }
    }

    std::string makeInstanceName(const Instance& instance) const {
        const auto& [meshIndex, transform, kind, room, item, isSolid] = instance;
        const std::size_t index = &instance - scene_.instances.data();
        switch (kind) {
        case InstanceKind::Shell:
            return std::format("shell_{}", index);
        case InstanceKind::Ceiling:
            return std::format("ceiling_{}", index);
        case InstanceKind::Structure:
            return std::format("{}_{}", scene_.meshes[meshIndex]->name, index);
        case InstanceKind::Cap:
            return std::format("cap_{}", index);
        case InstanceKind::Door:
            return std::format("fitting_{}_{}", index, sanitizeName(scene_.meshes[meshIndex]->name));
        case InstanceKind::Prop:
            return std::format("prop_{}_{}", item,
                               sanitizeName(level_.getPrefab(room).props[level_.props[item].prop].piece));
        case InstanceKind::Key:
            return std::format("key_{}_{}", item, sanitizeName(layout_.keyNames[layout_.keys[item].key]));
        case InstanceKind::Spawn:
            return std::format("spawn_{}_{}", item, sanitizeName(getSpawnedEntity(item).id));
        default:
            return std::format("{}_{}", sanitizeName(scene_.meshes[meshIndex]->name), index);
        }
    }

    void addInstance(const Instance& instance, bool includeMesh = true) {
        using enum InstanceKind;
        const auto& [meshIndex, transform, kind, room, item, isSolid] = instance;
        // Omit the editor's placeholder mesh, which the game must not display.
        const bool isPlaceholder = kind == Spawn && getSpawnedEntity(item).piece.empty();
        const MeshRef mesh = includeMesh && !isPlaceholder ? scene_.meshes[meshIndex] : nullptr;
        const bool isTerrain = kind == Ground || kind == Water || kind == Scatter;
        const int parent = kind == Door ? getDoorNode(item) : isTerrain ? 0 : getRoomNode(room);
        addNode(makeInstanceName(instance), parent, transform, formatInstanceExtras(level_, instance), mesh);
        if (!mesh || !isSolid || !needsCollision())
            return;
        if (options_.engine == TargetEngine::Unreal) {
            // Unreal imports named collision meshes only if convex, which shells and stairs are not.
            if (kind == Prop || kind == Cap)
                addConvexHull();
            return;
        }
        addCollision(getDerivedMesh(collisionMeshes_, *nodes_.back().mesh, makeCollisionMesh));
    }

    /// Adds a sibling of the last node, with the same transform.
    void addCollisionNode(const std::string& name, const MeshRef& mesh) {
        nodes_.push_back({name, nodes_.back().parent, nodes_.back().transform, mesh, R"("kind":"collision")"});
    }

    void addCollision(const MeshRef& mesh) {
        const std::string& name = nodes_.back().name;
        const bool isGodot = options_.engine == TargetEngine::Godot;
        addCollisionNode(isGodot ? "solid_" + name + "-colonly" : "collision_" + name, mesh);
    }

    /// Unreal assigns a UCX_ hull by name to a mesh and all its instances. The mesh is renamed after its first node, so
    /// that the hull matches either name.
    void addConvexHull() {
        ExportNode& visualNode = nodes_.back();
        const auto [entry, isFirst] = hullOwners_.try_emplace(visualNode.mesh.get());
        if (isFirst)
            entry->second = std::make_shared<const Mesh>(Mesh{visualNode.name, visualNode.mesh->parts});
        visualNode.mesh = entry->second;
        if (!isFirst)
            return;
        const std::string name = "UCX_" + visualNode.name + "_00";
        const Aabb3f bounds = computeMeshBounds(*visualNode.mesh);
        addCollisionNode(name, MeshBuilder().setMaterial(getInvisibleMaterial()).addBox(bounds).finishMesh(name));
    }

    void addNavmesh() {
        const Navmesh navmesh = buildNavmesh(level_, scene_);
        MeshPart part{getInvisibleMaterial(), {}, navmesh.indices};
        for (const Vec3& point : navmesh.vertices)
            part.vertices.push_back({point});
        if (!part.indices.empty())
            addNode(options_.engine == TargetEngine::Godot ? "walkable-navmesh" : "navmesh", 0, Mat4{1},
                    R"("kind":"navmesh")", std::make_shared<const Mesh>(Mesh{"navmesh", {std::move(part)}}));
    }

    const Level& level_;
    const Layout& layout_;
    const Scene& scene_;
    const ExportOptions& options_;
    std::vector<ExportNode> nodes_;
    /// Indexed by node, for the parent nodes: the root, the rooms and the doors.
    std::vector<Mat4> worldToLocal_{Mat4{1}};
    DerivedMeshCache mirroredMeshes_;
    DerivedMeshCache collisionMeshes_;
    DerivedMeshCache hullOwners_;
};

} // namespace

std::vector<ExportNode> buildExportTree(const Level& level, const Scene& scene, const ExportOptions& options) {
    return ExportTreeBuilder(level, scene, options).build();
}

std::string sanitizeName(std::string_view name) {
    std::string result(name);
    for (char& character : result)
        if (const auto byte = static_cast<unsigned char>(character); byte < 128 && std::isalnum(byte) == 0)
            character = '_';
    // Godot converts or drops a node whose name ends in one of these, with or without a trailing number.
    static constexpr std::array godotSuffixes{"col",     "colonly", "convcol", "convcolonly", "rigid",
                                              "navmesh", "noimp",   "vehicle", "wheel",       "occ",
                                              "occonly", "alpha",   "vcol"};
    const std::string_view stem = std::string_view(result).substr(0, result.find_last_not_of("0123456789_") + 1);
    const std::string_view lastWord = stem.substr(stem.rfind('_') + 1);
    if (std::ranges::any_of(godotSuffixes, std::bind_front(equalsIgnoringCase, lastWord)))
        result += 'x';
    return result;
}

} // namespace warren
