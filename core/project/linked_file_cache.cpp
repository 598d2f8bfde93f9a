#include "core/project/linked_file_cache.h"

#include "core/base/strings.h"
#include "core/formats/map_files.h"
#include "core/formats/mesh/mesh_file.h"
#include "core/io/file_links.h"
#include "core/model/project.h"
#include "core/model/room.h"
#include "core/model/theme.h"
#include "core/terrain/terrain.h"

#include <algorithm>
#include <ranges>
#include <set>

namespace warren {

std::string getFileSignature(const std::filesystem::path& file) {
    std::error_code ignored;
    return std::format("{} {} {}", pathToUtf8(file), file_size(file, ignored),
                       last_write_time(file, ignored).time_since_epoch().count());
}

std::string formatMissingImages(const std::string& link, const std::vector<std::string>& images) {
    return std::format("{} needs the image {}, which is missing or damaged.", link, formatList(images));
}

struct LinkedFileCache::LoadedFile {
    LoadedFile(const std::filesystem::path& path, FileKind kind) : signatures{{path, getFileSignature(path)}} {
        std::vector<std::filesystem::path> dependencies;
        try {
            if (kind == FileKind::Texture) {
                texture = readTextureFile(path);
            } else if (kind == FileKind::Map) {
                maps = std::make_shared<const MapFile>(readMapFile(path, &dependencies));
            } else {
                LoadedMesh loaded = readMeshFile(path);
                mesh = std::make_shared<const MeshFile>(std::move(loaded.file));
                missingImages = std::move(loaded.missingImages);
                dependencies.append_range(loaded.dependencies);
            }
        } catch (const InputError& inputError) {
            error = inputError.what();
            // The cause may be a missing buffer file; creating it changes the directory's modification time.
            if (std::error_code ignored; kind != FileKind::Map && exists(path, ignored))
                dependencies.push_back(path.parent_path());
        }
        for (const std::filesystem::path& dependency : dependencies)
            signatures.emplace(dependency, getFileSignature(dependency));
    }

    bool isCurrent() const {
        return std::ranges::all_of(signatures,
                                   [](auto& entry) { return entry.second == getFileSignature(entry.first); });
    }

    std::map<std::filesystem::path, std::string> signatures;
    std::shared_ptr<const MeshFile> mesh;
    std::shared_ptr<const Texture> texture;
    std::shared_ptr<const MapFile> maps;
    std::vector<std::string> missingImages;
    std::string error;
};

class LinkedFileCache::Resolver {
public:
    Resolver(const std::filesystem::path& directory, LoadedFiles& cache) : directory_(directory), cache_(cache) {}

    /// `Link` is Piece or RoomMesh.
    template <class Link>
    void resolveMesh(const Link& link, const PropertyPath& path) {
        resolveTexture(link.texture, path / "texture");
        const LoadedFile& file = load(link.file, FileKind::Mesh, path / "file");
        if (!file.mesh)
            return;
        files_.meshes[link.file] = file.mesh;
        if (!link.node.empty() && !file.mesh->nodes.contains(link.node))
            diagnostics_.push_back(
                makeError(path / "node", std::format("{} has no part called \"{}\".", link.file, link.node)));
        if (!file.missingImages.empty() && link.texture.empty())
            diagnostics_.push_back(makeWarning(path / "texture", formatMissingImages(link.file, file.missingImages)));
    }

    void resolveMap(const RoomMap& link, const PropertyPath& path) {
        if (!files_.maps.contains(link.file)) {
            files_.maps[link.file] = load(link.file, FileKind::Map, path / "file").maps;
            if (const auto& maps = files_.maps[link.file])
                for (const std::string& warning : maps->warnings)
                    diagnostics_.push_back(makeWarning(path, warning));
        }
        if (const auto& maps = files_.maps[link.file]; maps && !maps->findMap(link.level))
            diagnostics_.push_back(
                makeError(path / "level", std::format("{} no longer has this room's level.{}", link.file,
                                                      maps->errors.empty() ? "" : " " + maps->errors.front())));
    }

    void resolveTexture(const std::string& link, const PropertyPath& path) {
        if (link.empty())
            return;
        if (const auto& texture = load(link, FileKind::Texture, path).texture)
            files_.textures[link] = texture;
    }

    ResolvedFiles finish() {
        std::set<std::filesystem::path> watchedPaths;
        for (const auto& [key, file] : usedFiles_)
            watchedPaths.insert_range(file->signatures | std::views::keys);
        cache_ = std::move(usedFiles_);
        return {Assets(std::move(files_)), std::move(diagnostics_), {watchedPaths.begin(), watchedPaths.end()}};
    }

private:
    const LoadedFile& load(const std::string& link, FileKind kind, const PropertyPath& path) {
        const auto [entry, isNew] = usedFiles_.try_emplace({resolveLink(link, directory_), kind});
        if (isNew) {
            const auto cached = cache_.find(entry->first);
            const bool isCached = cached != cache_.end() && cached->second->isCurrent();
            entry->second = isCached ? cached->second : std::make_shared<const LoadedFile>(entry->first.first, kind);
            if (!entry->second->error.empty())
                diagnostics_.push_back(makeError(path, entry->second->error));
        }
        return *entry->second;
    }

    const std::filesystem::path& directory_;
    LoadedFiles& cache_;
    LoadedFiles usedFiles_;
    Assets::Files files_;
    Diagnostics diagnostics_;
};

ResolvedFiles LinkedFileCache::resolveFiles(const Project& project, const std::filesystem::path& directory) {
    const std::scoped_lock lock(mutex_);
    Resolver resolver(directory, files_);
    for (std::size_t index = 0; index < project.rooms.size(); ++index)
        if (const std::optional<RoomMesh>& mesh = project.rooms[index]->mesh)
            resolver.resolveMesh(*mesh, PropertyPath{} / collections::rooms / index / "mesh");
    for (std::size_t index = 0; index < project.rooms.size(); ++index)
        if (const std::optional<RoomMap>& map = project.rooms[index]->map)
            resolver.resolveMap(*map, PropertyPath{} / collections::rooms / index / "map");
    for (std::size_t index = 0; index < project.pieces.size(); ++index)
        resolver.resolveMesh(*project.pieces[index], PropertyPath{} / collections::pieces / index);
    for (std::size_t index = 0; index < project.themes.size(); ++index) {
        const Theme& theme = *project.themes[index];
        for (const auto& [key, surface] :
             {std::pair{"floor", &theme.floor}, {"wall", &theme.wall}, {"ceiling", &theme.ceiling}})
            resolver.resolveTexture(surface->texture, PropertyPath{} / collections::themes / index / key / "texture");
    }
    ResolvedFiles resolved = resolver.finish();
    for (const auto& recipe : project.recipes)
        if (usesHeightImage(*recipe))
            resolved.watchedPaths.push_back(resolveLink(recipe->terrainSettings.imagePath, directory));
    return resolved;
}

} // namespace warren
