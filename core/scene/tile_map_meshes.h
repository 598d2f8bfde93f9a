#pragma once

#include "core/geometry/mesh.h"
#include "core/model/room.h"

#include <set>

namespace warren {

struct MapRules;
struct TileMap;

/// 3D form of a tile map, in room space (metres): a textured ground or backdrop with extruded walls.
struct TileMapMeshes {
    std::shared_ptr<const TileMap> map;
    std::shared_ptr<const Mesh> body;
    /// Per socket, a one-cell wall block at the origin, textured like the adjacent wall.
    std::vector<std::shared_ptr<const Mesh>> caps;
    /// Keys of the objects that are drawn into the texture.
    std::set<std::string> bakedObjectKeys;
};

TileMapMeshes buildTileMapMeshes(const std::shared_ptr<const TileMap>& map, const MapRules& rules, const Room& room,
                                 Real3 cellSize);

} // namespace warren
