#include "core/model/collections.h"
#include "core/model/export_target.h"
#include "core/reflection/descriptor_builder.h"

namespace warren {

void describeRecord(RecordBuilder<ExportTarget>& builder) {
    builder.type.name = "export target";
    builder.addId("The target's name.");
    builder
        .addFile(
            "file", &ExportTarget::file,
            "Where it writes, relative to the project. The extension picks the format, and {seed} becomes the seed.")
        .setRequired();
    builder("seeds", &ExportTarget::seeds, "A range of seeds, with one file for each. Without it, the toolbar's seed.")
        .setRange(0, 2e9);
    builder("level", &ExportTarget::savedLevel,
            "A saved level to write, in place of seeds, recipe, size and the toolbar.")
        .setUncheckedReference(collections::savedLevels);
    builder("recipe", &ExportTarget::recipe, "Empty follows the toolbar.").setUncheckedReference(collections::recipes);
    builder("size", &ExportTarget::size, "Empty follows the toolbar.").setUncheckedReference(collections::sizes);
    builder("difficulty", &ExportTarget::difficulty, "Empty follows the toolbar.")
        .setUncheckedReference(collections::difficulties);
    builder("engine", &ExportTarget::engine, {"none", "godot", "unity", "unreal", "blender"},
            "Names collision and navigation meshes as this engine expects. For 3D formats.");
    builder("collision", &ExportTarget::collision, "Adds collision meshes, as any engine preset does. For 3D formats.");
    builder("navmesh", &ExportTarget::navmesh, "Adds a navigation mesh. For 3D formats.");
    builder("merged", &ExportTarget::mergeMeshes,
            "One mesh for each room, in place of nodes that share meshes. For 3D formats.");
}

} // namespace warren
