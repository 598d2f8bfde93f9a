#include "core/scene/mesh_cache.h"

#include "core/io/image.h"
#include "core/model/carved_map.h"
#include "core/model/project.h"
#include "core/model/theme.h"
#include "core/scene/built_in/materials.h"
#include "core/scene/built_in/pieces.h"
#include "core/scene/procedural/room_shell.h"
#include "core/scene/style_catalogue.h"
#include "core/tilemap/assets.h"
#include "core/tilemap/collision_grid.h"

namespace warren {
namespace {

Vec3 computeMeanWallColour(const Mesh& mesh) {
    Vec4 sum{Vec3{1e-9F}, 3e-9F};
    std::map<const Texture*, Image> images;
    for (const MeshPart& part : mesh.parts) {
        const Texture* texture = part.material->texture.get();
        if (texture && !images.contains(texture))
            images[texture] = decodeImage(texture->bytes);
        const Image& image = images[texture];
        forEachPartTriangle(part, [&](const Triangle& triangle, auto indices) {
            const auto getUv = [&](int corner) { return part.vertices[indices[corner]].uv; };
            const Vec3 areaNormal = getTriangleNormal(triangle);
            Vec3 colour(part.material->colour * part.vertices[indices[0]].colour);
            if (!image.bytes.empty()) {
                const Vec2 centreUv = glm::fract((getUv(0) + getUv(1) + getUv(2)) / 3.0F);
                const Int2 pixel = glm::clamp(Int2(centreUv * Vec2(image.size)), Int2{0}, image.size - 1);
                const auto* bytes = &image.bytes[4 * (static_cast<std::size_t>(pixel.y) * image.size.x + pixel.x)];
                colour *= srgbToLinear(Vec3{bytes[0], bytes[1], bytes[2]} / 255.0F);
            }
            sum += Vec4(colour, 1) * glm::length(Vec2{areaNormal.x, areaNormal.z});
        });
    }
    return Vec3(sum) / sum.w;
}

} // namespace

void MeshCache::beginBuild(const Project& project, const Assets& assets) {
    project_ = &project;
    assets_ = &assets;
    dimensions_ = WallDimensions(project.cellSize);
    themeMaterials_.clear();
    pieces_.clear();
    tileMapMeshesByRoom_.clear();
    proceduralMeshes_.advanceGeneration();
    tileMapMeshes_.advanceGeneration();
    transformedMeshes_.advanceGeneration();
    texturedMaterials_.advanceGeneration();
    meshInfos_.advanceGeneration();
    wallColours_.advanceGeneration();
}

MaterialRef MeshCache::getMaterial(const ThemeSurface& surface, const MaterialPreset& preset) {
    if (surface.texture.empty())
        return getBuiltInMaterial(surface.material.empty() ? preset.material : surface.material,
                                  parseHexColour(surface.colour, parseHexColour(preset.colour)));
    const auto texture = assets_->findTexture(surface.texture);
    if (!texture)
        return getPlaceholderMaterial();
    const Vec4 tint(parseHexColour(surface.colour), 1);
    return texturedMaterials_.getOrCreate(CacheKey().add(texture.get(), tint), [&] {
        return std::make_shared<const Material>(Material{.name = texture->name, .colour = tint, .texture = texture});
    });
}

const ThemeMaterials& MeshCache::getThemeMaterials(int themeIndex) {
    const auto [entry, isNew] = themeMaterials_.try_emplace(themeIndex);
    if (isNew) {
        const ThemeStyle& style = getThemeStyle(*project_, themeIndex);
        const Theme& theme = getThemeOrDefault(*project_, themeIndex);
        entry->second = {getMaterial(theme.floor, style.floor), getMaterial(theme.wall, style.wall),
                         getMaterial(theme.ceiling, style.ceiling), getMaterial({}, style.trim),
                         getMaterial({}, style.accent)};
    }
    return entry->second;
}

MeshRef MeshCache::getTransformedMesh(const MeshRef& source, const std::string& name, const Mat4& transform,
                                      const std::string& texture) {
    const auto fallbackTexture = assets_->findTexture(texture);
    const auto build = [&] {
        MeshBuilder builder;
        for (MeshPart part : source->parts) {
            if (fallbackTexture && part.material->texture == getPlaceholderTexture()) {
                Material material = *part.material;
                material.texture = fallbackTexture;
                part.material = std::make_shared<const Material>(material);
            }
            builder.append(part, transform);
        }
        return TransformedMesh{builder.finishMesh(name), source, fallbackTexture};
    };
    const CacheKey key = CacheKey().add(source.get(), transform, fallbackTexture.get()).addString(name);
    return transformedMeshes_.getOrCreate(key, build).mesh;
}

MeshRef MeshCache::getPiece(const std::string& id) {
    MeshRef& cached = pieces_[id];
    if (cached)
        return cached;
    const Piece* piece = findById(project_->pieces, id);
    if (!piece)
        return cached = findBuiltInPiece(findBuiltInPiece(id) ? std::string_view(id) : "box");
    const MeshRef source = assets_->findMesh(piece->file, piece->node);
    const Mat4 transform = makeTransformMatrix(piece->offset, piece->rotation, Real3{piece->scale});
    return cached =
               source ? getTransformedMesh(source, id, transform, piece->texture) : findBuiltInPiece("placeholder");
}

MeshRef MeshCache::getRoomMesh(const Room& room) {
    const MeshRef source = room.mesh ? assets_->findMesh(room.mesh->file, room.mesh->node) : nullptr;
    return source ? getTransformedMesh(source, room.id, Mat4{1}, room.mesh->texture) : nullptr;
}

const TileMapMeshes* MeshCache::getTileMapMeshes(const Room& room) {
    if (!room.map)
        return nullptr;
    const auto [entry, isNew] = tileMapMeshesByRoom_.try_emplace(&room);
    if (const auto map = isNew ? assets_->findMap(room.map->file, room.map->level) : nullptr) {
        const MapRules& rules = *project_->mapRules;
        CacheKey key;
        key.add(map.get(), project_->cellSize).addString(computeRoomDigest(*map, rules)).addString(room.id);
        for (const Socket& socket : room.sockets)
            key.add(socket.position, socket.size, socket.face);
        const auto build = [&] { return buildTileMapMeshes(map, rules, room, project_->cellSize); };
        entry->second = &tileMapMeshes_.getOrCreate(key, build);
    }
    return entry->second;
}

ThemeMaterials MeshCache::getWallColourMaterials(const MeshRef& mesh) {
    const auto measure = [&] { return std::pair(mesh, computeMeanWallColour(*mesh)); };
    const Vec3 srgb = linearToSrgb(wallColours_.getOrCreate(CacheKey().add(mesh.get()), measure).second);
    // Quantise the colour so that the rooms of one kit share their cap meshes.
    const MaterialRef stone = getBuiltInMaterial("blocks", srgbToLinear(glm::round(srgb * 20.0F) / 18.0F));
    return {stone, stone, stone, stone, stone};
}

const MeshCache::MeshInfo& MeshCache::getMeshInfo(const MeshRef& mesh) {
    return meshInfos_.getOrCreate(CacheKey().add(mesh.get()), [&] {
        Aabb3f emissiveBounds;
        for (const MeshPart& part : mesh->parts)
            if (part.material->emissive != Vec3{0})
                for (const Vertex& vertex : part.vertices)
                    emissiveBounds.expand(vertex.position);
        const Aabb3f bounds = computeMeshBounds(*mesh);
        return MeshInfo{mesh, bounds, (emissiveBounds.isEmpty() ? bounds : emissiveBounds).getCentre()};
    });
}

CacheKey MeshCache::makeCacheKey(std::string_view kind, const ThemeMaterials& materials) const {
    return CacheKey().addString(kind).add(project_->cellSize, materials.floor.get(), materials.wall.get(),
                                          materials.ceiling.get(), materials.trim.get(), materials.accent.get());
}

const RoomShell& MeshCache::getOrBuildShell(const CacheKey& key, const ThemeMaterials& materials, const auto& factory) {
    return proceduralMeshes_.getOrCreate(key, [&] { return std::pair(RoomShell{factory()}, materials); }).first;
}

const RoomShell& MeshCache::getShell(const Room& room, const ThemeMaterials& materials, bool lowerFloor) {
    CacheKey key = makeCacheKey("shell", materials).addString(room.id).add(lowerFloor, room.boxes.size());
    for (const Box& box : room.boxes)
        key.add(box);
    for (const Socket& socket : room.sockets)
        key.add(socket.position, socket.face, socket.size, socket.maxSlide, socket.type == passageSocketType);
    return getOrBuildShell(key, materials, [&] { return buildRoomShell(room, {materials, dimensions_}, lowerFloor); });
}

MeshRef MeshCache::getStructure(const Structure& structure, const ThemeMaterials& materials) {
    CacheKey key = makeCacheKey("structure", materials);
    key.add(structure.kind, structure.position.y, structure.size, structure.riseDirection);
    return getOrBuildShell(key, materials, [&] { return buildStructureMesh(structure, {materials, dimensions_}); })
        .body;
}

MeshRef MeshCache::getDoorFrame(Vec2 size, const ThemeMaterials& materials) {
    const auto build = [&] { return buildDoorFrame(size, {materials, dimensions_}); };
    return getOrBuildShell(makeCacheKey("frame", materials).add(size), materials, build).body;
}

MeshRef MeshCache::getLockedGate(Vec2 size, int keyIndex) {
    const auto build = [&] { return buildLockedGate(size, getBuiltInMaterial("glow", getKeyColour(keyIndex))); };
    return getOrBuildShell(CacheKey().addString("gate").add(size, keyIndex), {}, build).body;
}

MeshRef MeshCache::getCap(Face face, Vec2 xRange, float height, const ThemeMaterials& materials) {
    const auto build = [&] { return buildCap(face, xRange.x, xRange.y, height, {materials, dimensions_}); };
    const Face keyFace = getAxis(face) == 1 ? face : Face::PlusX;
    return getOrBuildShell(makeCacheKey("cap", materials).add(keyFace, xRange, height), materials, build).body;
}

MeshRef MeshCache::getKeyMesh(int keyIndex) {
    const auto build = [&] { return buildKeyMesh(getBuiltInMaterial("glow", getKeyColour(keyIndex))); };
    return getOrBuildShell(CacheKey().addString("key").add(keyIndex), {}, build).body;
}

} // namespace warren
