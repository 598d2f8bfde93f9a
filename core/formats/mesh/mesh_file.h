#pragma once

#include "core/tilemap/assets.h"

#include <filesystem>

namespace warren {

struct LoadedMesh {
    MeshFile file;
    /// Paths of the buffers, images and material files that were accessed, whether or not they exist.
    std::vector<std::filesystem::path> dependencies;
    /// Missing or unreadable images, named as in the file. Their materials use a placeholder.
    std::vector<std::string> missingImages;
};

bool hasMeshExtension(const std::filesystem::path& file);

/// Reads glTF, GLB, OBJ or FBX. Throws InputError with `file` and the cause.
LoadedMesh readMeshFile(const std::filesystem::path& file);

/// Throws InputError.
std::shared_ptr<const Texture> readTextureFile(const std::filesystem::path& file);

} // namespace warren
