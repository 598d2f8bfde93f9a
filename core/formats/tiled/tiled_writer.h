#pragma once

#include "core/formats/output_files.h"

#include <nlohmann/json_fwd.hpp>

// Both writers return the map (JSON if `file` ends in .tmj, otherwise XML), then an image for each generated tileset.
namespace warren {

struct Level;
struct TileLevel;

/// Source tilesets and images are referenced, not copied.
std::vector<OutputFile> encodeTiled(const TileLevel& level, const std::filesystem::path& file);
/// The map is orthogonal or hexagonal. Each band is a tile; scatter, spawns, the start and the goal are point objects.
std::vector<OutputFile> encodeTiledTerrain(const Level& level, const std::filesystem::path& file);

/// The required members of a finite orthogonal map, and of a visible opaque layer.
nlohmann::json makeTiledMap(Int2 size, Int2 tileSize, int nextLayerId, int nextObjectId);
nlohmann::json makeTiledLayer(int id, const char* type, const std::string& name);

} // namespace warren
