#include "core/project/game_pack_builder.h"

#include "core/formats/gltf/gltf_writer.h"
#include "core/generation/populate/scatter.h"
#include "core/generation/tile_dungeon/stamps.h"
#include "core/model/export_target.h"
#include "core/model/project_file.h"
#include "core/model/property_editing.h"
#include "core/model/room.h"
#include "core/model/spawning.h"
#include "core/model/theme.h"
#include "core/model/validation.h"
#include "core/project/linked_file_cache.h"
#include "core/runtime/game_pack.h"
#include "core/scene/scene_builder.h"
#include "core/scene/terrain/scatter_meshes.h"
#include "core/terrain/terrain.h"

#include <algorithm>
#include <ranges>
#include <set>

namespace warren {
namespace {

void throwFirstError(const Diagnostics& diagnostics) {
    for (const Diagnostic& diagnostic : diagnostics)
        if (diagnostic.severity == Severity::Error)
            throw JobError(diagnostic);
}

std::set<std::string> collectUsedPieces(const Project& project) {
    std::set<std::string> ids;
    for (const auto& room : project.rooms)
        ids.insert_range(room->props | std::views::transform(&Prop::piece));
    for (const auto& entity : project.entities)
        ids.insert(entity->piece);
    for (const auto& type : project.socketTypes)
        for (const std::vector<SocketVariant>* variants : {&type->doors, &type->caps})
            ids.insert_range(*variants | std::views::transform(&SocketVariant::piece));
    for (const auto& recipe : project.recipes)
        if (recipe->hasCapability(capability::TileMap))
            ids.insert_range(recipe->tileDungeon.propRules | std::views::transform(&PropDensityRule::piece));
    ids.erase("");
    return ids;
}

/// Maps each scatter shape name to its built-in mesh, or to null if it is a piece.
NameMap<MeshRef> collectScatterMeshes(const Project& project) {
    NameMap<MeshRef> meshes;
    for (const auto& recipe : project.recipes) {
        if (recipe->hasCapability(capability::TileMap) && recipe->tileDungeon.outdoors)
            for (const std::string_view name : treeNames)
                meshes.emplace(name, getScatterMesh(name));
        if (!recipe->hasCapability(capability::HeightField))
            continue;
        for (const ScatterKind& kind : recipe->terrainSettings.scatterKinds)
            for (const ScatterAppearance style(project, kind, 1); const std::string_view shape : style.getMeshNames())
                meshes.emplace(shape, style.isBuiltIn() ? getScatterMesh(shape) : nullptr);
    }
    return meshes;
}

/// Rooms are empty, with all sockets open: doors, caps, props and spawns depend on the level.
std::vector<ExportNode> buildPackNodes(Project project, const Assets& assets) {
    if (std::ranges::any_of(project.recipes, [](const auto& recipe) {
            return recipe->hasCapability(capability::TileMap) && recipe->tileDungeon.floorCount > 1;
        }))
        project.rooms.emplace_back(makeStairwellPrefab(project, computeFloorHeight(project)).room).edit().id =
            "stairwell";
    SceneBuilder builder;
    std::vector<ExportNode> nodes{{"pack"}};
    for (int prefab = 0; prefab < std::ssize(project.rooms); ++prefab) {
        const Scene scene = builder.buildPrefabScene(project, prefab, project.themes.empty() ? -1 : 0, assets);
        const auto parent = static_cast<int>(nodes.size());
        nodes.push_back({"room_" + sanitizeName(project.rooms[prefab]->id), 0});
        for (const Instance& instance : scene.instances)
            if (instance.kind <= InstanceKind::Structure)
                nodes.push_back({nodes[parent].name + "_" + std::to_string(nodes.size() - parent), parent,
                                 instance.transform, scene.meshes[instance.meshIndex]});
    }
    NameMap<MeshRef> pieces = collectScatterMeshes(project);
    for (const std::string& id : collectUsedPieces(project))
        pieces[id] = nullptr;
    for (const auto& [id, mesh] : pieces)
        nodes.push_back(
            {"piece_" + sanitizeName(id), 0, Mat4{1}, mesh ? mesh : builder.buildPieceMesh(project, id, assets)});
    return nodes;
}

} // namespace

std::string buildGamePack(const Project& project, const std::filesystem::path& directory) {
    throwFirstError(validateProject(project));
    const ResolvedFiles files = LinkedFileCache().resolveFiles(project, directory);
    throwFirstError(files.diagnostics);
    for (std::size_t index = 0; index < project.recipes.size(); ++index)
        if (const auto [message, key] = findTerrainError(*project.recipes[index]);
            usesHeightImage(*project.recipes[index]) && !message.empty())
            throw JobError(makeError(PropertyPath{} / collections::recipes / index / key, message));

    // Strip directories from links: they must neither leak to players nor affect the hash.
    Project packedProject = project;
    packedProject.exportTargets.clear();
    rewriteStrings(packedProject, StringUsage::File,
                   [](const std::string& link) { return link.substr(link.find_last_of("/\\") + 1); });
    return serializeGamePack(writeProject(packedProject),
                             encodeGlb(buildPackNodes(project, files.assets), TargetEngine::None),
                             packHeightImages(project));
}

} // namespace warren
