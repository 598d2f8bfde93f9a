#include "core/base/limits.h"
#include "core/model/director_settings.h"
#include "core/model/export_target.h"
#include "core/model/map_rules.h"
#include "core/model/project.h"
#include "core/model/recipe.h"
#include "core/model/room.h"
#include "core/model/spawning.h"
#include "core/model/stored_layout.h"
#include "core/model/theme.h"
#include "core/reflection/descriptor_builder.h"

namespace warren {

// Defined in the other *_descriptor files.
void describeRecord(RecordBuilder<Entity>& builder);
void describeRecord(RecordBuilder<ExportTarget>& builder);
void describeRecord(RecordBuilder<GameEstimates>& builder);
void describeRecord(RecordBuilder<MapRules>& builder);
void describeRecord(RecordBuilder<Piece>& builder);
void describeRecord(RecordBuilder<PlayerCapsule>& builder);
void describeRecord(RecordBuilder<Recipe>& builder);
void describeRecord(RecordBuilder<Room>& builder);
void describeRecord(RecordBuilder<SavedLevel>& builder);
void describeRecord(RecordBuilder<SizePreset>& builder);
void describeRecord(RecordBuilder<SocketType>& builder);
void describeRecord(RecordBuilder<SpawnTable>& builder);
void describeRecord(RecordBuilder<Theme>& builder);
void describeRecord(RecordBuilder<Weapon>& builder);

void describeRecord(RecordBuilder<Project>& builder) {
    builder.type.name = "project";
    builder("format", &Project::formatVersion, "The version of this file format.")
        .setRange(1, projectFormatVersion)
        .setRequired()
        .hideInInspector();
    builder("cell", &Project::cellSize, "The size of one cell of the grid; y is the height of a storey.")
        .setRange(0.001, 10'000, "m")
        .alwaysSerialize();
    builder("player", &Project::player, "The body that every room must let across.");
    builder(collections::difficulties, &Project::difficulties,
            "Their names. A weight, chance, count or target may have a value for each.")
        .setUsage(StringUsage::Id)
        .setMaxItems(100);
    builder(collections::sizes, &Project::sizes, "Named room counts.");
    builder(collections::rooms, &Project::rooms, "The room prefabs.").setMaxItems(limits::prefabs).hideInInspector();
    builder(collections::pieces, &Project::pieces, "Meshes from linked files.").hideInInspector();
    builder(collections::socketTypes, &Project::socketTypes, "How each type of socket looks.").hideInInspector();
    builder(collections::themes, &Project::themes, "The looks that floors or rooms pick from.").hideInInspector();
    builder(collections::weapons, &Project::weapons, "The game's weapons.").hideInInspector();
    builder("loadout", &Project::loadout, "The weapons that players carry.").setReference(collections::weapons);
    builder(collections::entities, &Project::entities, "Enemies and items.").hideInInspector();
    builder(collections::tables, &Project::tables, "What spawn points roll.").hideInInspector();
    builder("estimates", &Project::estimates, "What the analysis assumes about the game and its players.");
    builder("maps", &Project::mapRules, "How Tiled maps and LDtk levels become rooms.");
    builder(collections::recipes, &Project::recipes, "The ways to make a level.").hideInInspector();
    builder(collections::savedLevels, &Project::savedLevels, "Levels that were saved whole.").hideInInspector();
    builder(collections::exportTargets, &Project::exportTargets, "Exports that the editor repeats with one key.")
        .setMaxItems(1000)
        .hideInInspector();
    builder.type.formatVersion = projectFormatVersion;
}

// Defined here, where the forward-declared member types are complete.
Project::Project() = default;
bool Project::operator==(const Project&) const = default;

const TypeDescriptor& getProjectDescriptor() {
    return getDescriptor<Project>();
}

} // namespace warren
