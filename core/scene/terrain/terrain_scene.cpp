#include "core/scene/terrain/terrain_scene.h"

#include "core/generation/populate/scatter.h"
#include "core/geometry/colour.h"
#include "core/model/project.h"
#include "core/scene/terrain/scatter_meshes.h"

#include <algorithm>

namespace warren {
namespace {

int getNextRoomIndex(const Level& level, const Scene& scene) {
    int next = static_cast<int>(level.layout.rooms.size());
    for (const Instance& instance : scene.instances)
        next = std::max(next, instance.room + 1);
    return next;
}

/// Adds the meshes of every scatter kind, and one scene instance in room `getRoom(position)` per item of `scatter`.
void addScatter(const Project& project, const Terrain& terrain, const std::vector<ScatterInstance>& scatter,
                const PieceProvider& getPiece, const auto& getRoom, Scene& scene) {
    static const std::array<Mat4, 256> rotations = [] {
        std::array<Mat4, 256> result{};
        for (int step = 0; step < 256; ++step)
            result[step] = makeYawTransform(Vec3{0}, getInstanceYaw({.yawBits = static_cast<std::uint8_t>(step)}));
        return result;
    }();
    std::vector<std::tuple<int, int, double, bool>> kinds;
    for (const ScatterKind& kind : terrain.recipe->terrainSettings.scatterKinds) {
        const ScatterAppearance appearance(project, kind, terrain.scatterRadiusUnit);
        kinds.emplace_back(scene.meshes.size(), appearance.getMeshNames().size(), appearance.scale,
                           appearance.hasCollision);
        for (const std::string_view name : appearance.getMeshNames())
            scene.meshes.push_back(appearance.isBuiltIn() ? getScatterMesh(name) : getPiece(std::string(name)));
    }
    for (const ScatterInstance& instance : scatter) {
        const auto [firstMesh, meshCount, scale, isSolid] = kinds[instance.kind];
        Mat4 transform = rotations[instance.yawBits] * static_cast<float>(scale * getInstanceScale(instance));
        transform[3] = Vec4(terrain.toWorldPosition(instance.position), 1);
        scene.instances.push_back({firstMesh + instance.variantBits % meshCount, transform, InstanceKind::Scatter,
                                   getRoom(instance.position), instance.kind, isSolid});
    }
}

void addTerrainPatch(const Terrain& terrain, const TileRect& region, int stride, TerrainShading shading, int room,
                     Scene& scene) {
    const auto [ground, water] = buildTerrainMeshes(terrain, region, stride, shading);
    const auto addMesh = [&](const MeshRef& mesh, InstanceKind kind, bool isSolid) {
        scene.instances.emplace_back(scene.meshes.size(), makeYawTransform(terrain.origin), kind, room, -1, isSolid);
        scene.meshes.push_back(mesh);
    };
    if (ground)
        addMesh(ground, InstanceKind::Ground, true);
    if (water)
        addMesh(water, InstanceKind::Water, terrain.recipe->terrainSettings.hexagonal);
}

void addHeightFieldTerrain(const Level& level, const PieceProvider& getPiece, TerrainShading shading, Scene& scene) {
    const Terrain& terrain = *level.terrain;
    const Int2 quadCount = terrain.field.size - 1;
    int stride = 1;
    const int maxQuadCount = maxTerrainQuadsPerSide / (terrain.recipe->terrainSettings.hexagonal ? 2 : 1);
    while (std::max(quadCount.x, quadCount.y) > stride * maxQuadCount)
        stride *= 2;
    const int patchSize = TerrainChunkStreamer::chunkSize * stride;
    const Int2 patchCount = (quadCount + patchSize - 1) / patchSize;
    const int firstRoom = getNextRoomIndex(level, scene);
    scene.instances.reserve(scene.instances.size() + 2 * patchCount.x * patchCount.y + level.scatter.size());
    for (int patch = 0; patch < patchCount.x * patchCount.y; ++patch) {
        const Int2 min = Int2{patch % patchCount.x, patch / patchCount.x} * patchSize;
        const TileRect region{min, glm::min(min + patchSize, quadCount)};
        addTerrainPatch(terrain, region, stride, shading, firstRoom + patch, scene);
    }
    const auto getRoom = [&](Int3 sample) {
        return firstRoom + sample.z / patchSize * patchCount.x + sample.x / patchSize;
    };
    if (shading == TerrainShading::Natural)
        addScatter(*level.project, terrain, level.scatter, getPiece, getRoom, scene);
}

Scene buildChunkScene(const Level& level, Int2 chunk, const PieceProvider& getPiece, TerrainShading shading) {
    // Edge normals depend on the samples outside the chunk. An even border preserves the hexagon row parity.
    constexpr int border = 2;
    constexpr int size = TerrainChunkStreamer::chunkSize;
    Scene scene;
    addTerrainPatch(generateChunk(*level.terrain, chunk * size - border, Int2{size + 1 + 2 * border}),
                    TileRect::fromSize(Int2{border}, Int2{size}), 1, shading, 0, scene);
    const Terrain chunkTerrain = generateChunk(*level.terrain, chunk * size, Int2{size + 1});
    std::vector<ScatterInstance> scatter;
    if (shading == TerrainShading::Natural && generateScatter(chunkTerrain, scatter))
        addScatter(*level.project, chunkTerrain, scatter, getPiece, [](Vec3) { return 0; }, scene);
    return scene;
}

/// Appends the instances that satisfy `predicate` and their meshes, adding `roomOffset` to each room index.
void appendInstances(const Scene& source, int roomOffset, const auto& predicate, Scene& target) {
    std::vector<int> meshIndices(source.meshes.size(), -1);
    std::vector<MeshRef>& meshes = target.meshes;
    for (Instance instance : source.instances) {
        if (!predicate(instance))
            continue;
        int& meshIndex = meshIndices[instance.meshIndex];
        if (meshIndex < 0) {
            const MeshRef& mesh = source.meshes[instance.meshIndex];
            const auto match = isTerrainKind(instance.kind) ? std::ranges::find(meshes, mesh) : meshes.end();
            meshIndex = static_cast<int>(match - meshes.begin());
            if (match == meshes.end())
                meshes.push_back(mesh);
        }
        instance.meshIndex = meshIndex;
        instance.room += roomOffset;
        target.instances.push_back(instance);
    }
}

} // namespace

bool isOutdoorRoom(const Level& level, int room) {
    return level.tileMap ? level.getRecipe().tileDungeon.outdoors && level.tileMap->roomKinds[room] != Tile::Stamped
                         : level.isTerrainOnly();
}

void addTerrainToScene(const Level& level, const PieceProvider& getPiece, TerrainShading shading, Scene& scene) {
    const bool isOutdoor = level.isOutdoorTileMap();
    if (isOutdoor)
        addOutdoorTileMeshes(level, getNextRoomIndex(level, scene), scene);
    if (level.terrain)
        addHeightFieldTerrain(level, getPiece, shading, scene);
    if (isOutdoor || level.terrain)
        scene.skyColour = parseHexColour("#9cc3e4");
}

Scene copyWithoutTerrain(const Scene& scene) {
    Scene result{.lights = scene.lights, .skyColour = scene.skyColour};
    appendInstances(scene, 0, [](const Instance& instance) { return !isTerrainKind(instance.kind); }, result);
    return result;
}

Int2 TerrainChunkStreamer::getChunkCoordinates(const Terrain& terrain, Real3 position) {
    const Real2 chunkPosition = Real2{position.x / terrain.scale.x, position.z / terrain.scale.z} / double{chunkSize};
    return glm::clamp(glm::floor(chunkPosition), -1e7, 1e7);
}

void TerrainChunkStreamer::addChunksAround(Int2 chunk, const Level& level, const PieceProvider& getPiece,
                                           TerrainShading shading, Scene& scene) {
    if (terrain_ != level.terrain || shading_ != shading)
        chunks_.clear();
    terrain_ = level.terrain;
    shading_ = shading;
    std::erase_if(chunks_, [chunk](const auto& entry) {
        return std::max(std::abs(entry.first.first - chunk.x), std::abs(entry.first.second - chunk.y)) > loadRadius + 1;
    });
    int room = getNextRoomIndex(level, scene);
    for (int z = chunk.y - loadRadius; z <= chunk.y + loadRadius; ++z) {
        for (int x = chunk.x - loadRadius; x <= chunk.x + loadRadius; ++x) {
            const auto [entry, isNew] = chunks_.try_emplace({x, z});
            if (isNew)
                entry->second = buildChunkScene(level, {x, z}, getPiece, shading);
            appendInstances(entry->second, room++, [](const Instance&) { return true; }, scene);
        }
    }
}

} // namespace warren
