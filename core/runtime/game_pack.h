#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace warren {

struct Project;

/// Sections of the single file that a game ships. The views point into the parsed bytes.
struct GamePack {
    std::string_view projectJson;
    /// A GLB file, or empty.
    std::string_view meshes;
    /// Pixels of the terrain height images, or empty.
    std::string_view heightImages;
    /// Hash of all three sections, with which players can verify that their data match.
    std::uint64_t hash = 0;
};

std::string serializeGamePack(std::string_view projectJson, std::string_view meshes,
                              std::string_view heightImages = {});

/// Accepts project JSON as a pack without meshes. Throws InputError if the pack is truncated, corrupt or too new.
GamePack parseGamePack(std::string_view bytes);

/// Serializes GamePack::heightImages from a project whose height images are loaded.
std::string packHeightImages(const Project& project);
/// Loads `heightImages` into the project of the same pack. Throws InputError if they do not match it.
void unpackHeightImages(std::string_view heightImages, Project& project);

} // namespace warren
