#pragma once

#include "core/model/project.h"

#include <filesystem>
#include <string>
#include <vector>

namespace warren {

/// Auto imports a mesh with a floor and a door as a room, and any other mesh as a piece.
enum class MeshImportMode { Auto, Rooms, Pieces };

struct ImportReport {
    /// Ids of the added rooms and pieces.
    std::vector<std::string> addedRoomIds;
    std::vector<std::string> addedPieceIds;
    /// User-facing descriptions of what was detected and changed.
    std::vector<std::string> messages;
    /// One message per file, or level of a file, that failed to import.
    std::vector<std::string> errors;

    void append(const ImportReport& other);
};

/// True if the extension is .gltf, .glb, .obj or .fbx.
bool isMeshFile(const std::filesystem::path& file);

/// Links `files` into `project`, relative to `directory`, or by absolute path if it is empty. Rooms may change the cell
/// size. An unreadable file is reported and skipped. If it throws InputError, `project` is unchanged.
ImportReport importMeshes(Project& project, const std::filesystem::path& directory,
                          const std::vector<std::filesystem::path>& files, MeshImportMode mode = MeshImportMode::Auto);

} // namespace warren
