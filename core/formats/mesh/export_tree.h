#pragma once

#include "core/formats/export_options.h"
#include "core/scene/procedural/mesh_builder.h"
#include "core/scene/scene.h"

#include <optional>

namespace warren {

struct Level;

struct ExportNode {
    std::string name;
    /// Index of an earlier node, or -1 for the root.
    int parent = -1;
    /// Relative to the parent. Never a reflection: mirrored rooms use mirrored meshes, for physics engines.
    Mat4 transform{1};
    MeshRef mesh;
    /// Gameplay data, as the members of a JSON object.
    std::string extras;
    std::optional<SceneLight> light;
};

/// Converts `scene` to the named node hierarchy that the 3D formats store.
std::vector<ExportNode> buildExportTree(const Level& level, const Scene& scene, const ExportOptions& options);

/// Replaces non-alphanumeric ASCII characters with underscores, and escapes Godot's import suffixes.
std::string sanitizeName(std::string_view name);

} // namespace warren
