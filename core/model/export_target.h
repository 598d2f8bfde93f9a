#pragma once

#include "core/base/value_types.h"

#include <optional>
#include <string>

// Field documentation is in export_target_descriptor.cpp.
namespace warren {

/// Selects the naming convention for collision and navigation meshes.
enum class TargetEngine { None, Godot, Unity, Unreal, Blender };

/// Export settings stored in the project, so that one shortcut repeats the export.
struct ExportTarget : Record {
    std::string id;
    std::string file;
    std::optional<Range> seeds;
    std::string savedLevel;
    std::string recipe;
    std::string size;
    std::string difficulty;
    TargetEngine engine = TargetEngine::None;
    bool collision = false;
    bool navmesh = false;
    bool mergeMeshes = false;
    bool operator==(const ExportTarget&) const = default;
};

} // namespace warren
