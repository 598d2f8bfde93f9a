#pragma once

#include "core/scene/procedural/mesh_builder.h"

namespace warren {

/// `name` must be one of the built-in scatter mesh names.
MeshRef getScatterMesh(std::string_view name);

} // namespace warren
