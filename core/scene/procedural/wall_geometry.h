#pragma once

#include "core/scene/procedural/mesh_builder.h"

// Types and functions shared by the procedural shell, structure and door meshes.
namespace warren {

struct ThemeMaterials {
    MaterialRef floor;
    MaterialRef wall;
    /// Also used for exterior wall faces, where its muted colour contrasts with the interiors.
    MaterialRef ceiling;
    MaterialRef trim;
    MaterialRef accent;
};

struct RoomShell {
    /// Floors and walls, with an opening over the full slide range of each socket.
    MeshRef body;
    MeshRef ceiling;
};

/// In metres. Walls lie inside a room's cells. The floor slab lies just below the cells, and the room ends
/// `slabThickness` below their top, so adjacent rooms never overlap.
struct WallDimensions {
    explicit WallDimensions(Real3 size);

    /// Returns the clear height of a door in a socket of `heightInCells`.
    double getDoorHeight(int heightInCells) const;

    Real3 cellSize;
    double wallThickness;
    double slabThickness;
};

struct WallStyle : ThemeMaterials, WallDimensions {};

/// Adds `face` of `box` as a wall, with a skirting band and an accent band per storey.
void addWallFace(MeshBuilder& builder, const Aabb3f& box, Face face, const WallStyle& style);
/// Adds a free-standing wall.
void addWallBox(MeshBuilder& builder, const Aabb3f& box, const WallStyle& style);

// Door space: the origin is the centre of the sill, x runs along the width, y along the height and z into the room.
// Sizes are in metres and include the wall strips beside the door.
MeshRef buildDoorFrame(Vec2 size, const WallStyle& style);
MeshRef buildLockedGate(Vec2 size, const MaterialRef& material);
/// Builds a wall, floor or ceiling panel, according to `face`, from x = `left` to `right`.
MeshRef buildCap(Face face, float left, float right, float height, const WallStyle& style);

} // namespace warren
