#pragma once

#include "core/base/diagnostic.h"
#include "core/tilemap/assets.h"

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

namespace warren {

/// Changes with the path, size and modification time of `file`, and when it is created or deleted.
std::string getFileSignature(const std::filesystem::path& file);
/// The warning for a mesh file `link` whose `images` could not be loaded.
std::string formatMissingImages(const std::string& link, const std::vector<std::string>& images);

struct ResolvedFiles {
    Assets assets;
    /// Each has the property path of a file link, so that the editor can offer to locate the file.
    Diagnostics diagnostics;
    /// Every path that was accessed, existing or not. Resolve again when one changes or appears.
    std::vector<std::filesystem::path> watchedPaths;
};

/// Loads a project's linked meshes, textures and maps. Rereads a file only if its size or modification time changed, so
/// resolving after every edit is cheap. Thread-safe; calls are serialised.
class LinkedFileCache {
public:
    /// `directory` contains the project file. An unreadable file gives a diagnostic, not an exception.
    ResolvedFiles resolveFiles(const Project& project, const std::filesystem::path& directory);

private:
    class Resolver;
    struct LoadedFile;
    enum class FileKind { Texture, Mesh, Map };
    using LoadedFiles = std::map<std::pair<std::filesystem::path, FileKind>, std::shared_ptr<const LoadedFile>>;

    std::mutex mutex_;
    LoadedFiles files_;
};

} // namespace warren
