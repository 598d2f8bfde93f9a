#pragma once

#include "core/tilemap/tile_map.h"

namespace warren {

/// True if the extension is .tmx, .tmj, .json or .ldtk.
bool isMapFile(const std::filesystem::path& file);

/// Reads a Tiled map, or all levels of an LDtk project. Throws InputError with `file` and the cause. `dependencies`
/// receives every path that was accessed, also on failure.
MapFile readMapFile(const std::filesystem::path& file, std::vector<std::filesystem::path>* dependencies = nullptr);

} // namespace warren
