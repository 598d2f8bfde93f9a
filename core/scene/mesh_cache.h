#pragma once

#include "core/base/generational_cache.h"
#include "core/scene/procedural/wall_geometry.h"
#include "core/scene/tile_map_meshes.h"

namespace warren {

class Assets;
struct Project;
struct ThemeSurface;
struct MaterialPreset;

/// Caches scene meshes by their inputs, so that each is built once.
class MeshCache {
public:
    /// `project` and `assets` must outlive the subsequent calls.
    void beginBuild(const Project& project, const Assets& assets);
    /// Evicts the meshes built from cells that were not requested since `beginBuild`.
    void evictUnusedProceduralMeshes() { proceduralMeshes_.evictUnused(); }

    const ThemeMaterials& getThemeMaterials(int themeIndex);
    /// Returns the project or built-in piece `id`: a placeholder if its file is missing, a box if `id` is unknown.
    MeshRef getPiece(const std::string& id);
    /// Returns null if `room` has no mesh or its file is missing.
    MeshRef getRoomMesh(const Room& room);
    /// Returns null if `room` has no tile map or its file is missing.
    const TileMapMeshes* getTileMapMeshes(const Room& room);
    /// Stone materials in the mean wall colour of `mesh`.
    ThemeMaterials getWallColourMaterials(const MeshRef& mesh);

    /// `lightPosition` is the centre of the emissive parts, or of `bounds` if there are none.
    struct MeshInfo {
        MeshRef mesh;
        Aabb3f bounds;
        Vec3 lightPosition;
    };
    const MeshInfo& getMeshInfo(const MeshRef& mesh);

    const RoomShell& getShell(const Room& room, const ThemeMaterials& materials, bool lowerFloor);
    MeshRef getStructure(const Structure& structure, const ThemeMaterials& materials);
    MeshRef getDoorFrame(Vec2 size, const ThemeMaterials& materials);
    MeshRef getLockedGate(Vec2 size, int keyIndex);
    MeshRef getCap(Face face, Vec2 xRange, float height, const ThemeMaterials& materials);
    MeshRef getKeyMesh(int keyIndex);

private:
    /// Owns the objects whose addresses are in the cache key, so that the addresses cannot be reused.
    struct TransformedMesh {
        MeshRef mesh;
        MeshRef source;
        std::shared_ptr<const Texture> texture;
    };

    CacheKey makeCacheKey(std::string_view kind, const ThemeMaterials& materials) const;
    MaterialRef getMaterial(const ThemeSurface& surface, const MaterialPreset& preset);
    MeshRef getTransformedMesh(const MeshRef& source, const std::string& name, const Mat4& transform,
                               const std::string& texture);
    /// `factory` returns a RoomShell, or a single mesh that is stored as its `body`.
    const RoomShell& getOrBuildShell(const CacheKey& key, const ThemeMaterials& materials, const auto& factory);

    const Project* project_ = nullptr;
    const Assets* assets_ = nullptr;
    WallDimensions dimensions_{Real3{1}};
    std::unordered_map<int, ThemeMaterials> themeMaterials_;
    std::unordered_map<std::string, MeshRef> pieces_;
    std::unordered_map<const Room*, const TileMapMeshes*> tileMapMeshesByRoom_;

    GenerationalCache<std::pair<RoomShell, ThemeMaterials>> proceduralMeshes_;
    GenerationalCache<TransformedMesh> transformedMeshes_;
    GenerationalCache<TileMapMeshes> tileMapMeshes_;
    GenerationalCache<MaterialRef> texturedMaterials_;
    GenerationalCache<MeshInfo> meshInfos_;
    GenerationalCache<std::pair<MeshRef, Vec3>> wallColours_;
};

} // namespace warren
