#pragma once

#include "core/model/project.h"

#include <filesystem>

namespace warren {

struct TileMap;

/// Rebuilds the cells, sockets, props, spawn points, tags and properties of a room from `map`, and adds missing spawn
/// tables. Preserves user edits to items that still exist. Returns report messages. Throws InputError.
std::vector<std::string> buildRoomFromMap(Project& project, std::size_t roomIndex, const TileMap& map,
                                          const std::filesystem::path& directory);

} // namespace warren
