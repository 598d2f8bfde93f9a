#pragma once

#include "core/scene/procedural/mesh_builder.h"

namespace warren {

/// Returns the built-in material `name` tinted by `colour`, or "paint" for an unknown name. Results are interned.
MaterialRef getBuiltInMaterial(std::string_view name, Vec3 colour);
MaterialRef getBuiltInMaterial(std::string_view name, std::string_view colour);

/// Magenta chequerboard for missing images. Readers substitute this instance, so compare it by address.
const std::shared_ptr<const Texture>& getPlaceholderTexture();
const MaterialRef& getPlaceholderMaterial();

} // namespace warren
