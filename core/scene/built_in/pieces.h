#pragma once

#include "core/scene/procedural/mesh_builder.h"

namespace warren {

/// Returns null for an unknown `name`. Pieces have a base pivot and face +z; wall pieces have their back at z = 0.
MeshRef findBuiltInPiece(std::string_view name);

MeshRef buildKeyMesh(const MaterialRef& material);

} // namespace warren
