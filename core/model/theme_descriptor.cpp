#include "core/model/collections.h"
#include "core/model/theme.h"
#include "core/reflection/descriptor_builder.h"

namespace warren {

void describeRecord(RecordBuilder<Piece>& builder) {
    builder.type.name = "piece";
    builder.addId("The name by which props, themes and socket types use it.");
    builder.addFile("file", &Piece::file, "The mesh file, relative to the project.").setRequired();
    builder("node", &Piece::node, "One named part of a file that holds a whole kit. Empty takes all of it.");
    builder.addFile("texture", &Piece::texture, "An image to use where the one that the file names is missing.");
    builder("scale", &Piece::scale, "Multiplies its size.").setRange(1e-6, 1e6);
    builder("rotation", &Piece::rotation, "Turns about x, y and z.").setRange(-360, 360, "°");
    builder("offset", &Piece::offset, "Moves it from its pivot.").setUnit("m");
}

void describeRecord(RecordBuilder<ThemeSurface>& builder) {
    builder.type.name = "surface";
    builder("material", &ThemeSurface::material, "A built-in material. Empty keeps that of the theme's look.");
    builder("colour", &ThemeSurface::colour, "Tints the material.").setUsage(StringUsage::Colour);
    builder.addFile("texture", &ThemeSurface::texture, "A PNG or JPEG image to use in place of the material.");
    builder("piece", &ThemeSurface::piece, "A kit piece to lay over the cells in place of a material.")
        .setUncheckedReference(collections::pieces);
}

void describeRecord(RecordBuilder<Theme>& builder) {
    builder.type.name = "theme";
    builder.addId("The theme's name.");
    builder("look", &Theme::preset,
            "The built-in look that it starts from. Empty picks one by its name or its place in the list.");
    builder.addWeight("How often it is picked, against the other themes' weights.");
    builder("floor", &Theme::floor, "What covers floors.");
    builder("wall", &Theme::wall, "What covers walls.");
    builder("ceiling", &Theme::ceiling, "What covers ceilings.");
}

void describeRecord(RecordBuilder<SocketVariant>& builder) {
    builder.type.name = "variant";
    builder("piece", &SocketVariant::piece, "The mesh.").setUncheckedReference(collections::pieces);
    builder.addWeight("How often it is picked, against the other variants' weights.");
    builder("asset", &SocketVariant::asset, "The game engine's own prefab for it.");
}

void describeRecord(RecordBuilder<SocketType>& builder) {
    builder.type.name = "socket type";
    builder.addId("The type, as sockets name it.");
    builder("colour", &SocketType::colour, "Its colour in the editor. Empty picks one.").setUsage(StringUsage::Colour);
    builder("doors", &SocketType::doors, "What stands in a socket that became a door.");
    builder("caps", &SocketType::caps, "What closes a socket that did not.");
}

void describeRecord(RecordBuilder<PlayerCapsule>& builder) {
    builder.type.name = "player";
    builder("height", &PlayerCapsule::height, "The headroom that the player needs.").setRange(0.1, 100, "m");
    builder("radius", &PlayerCapsule::radius, "Half the player's width.").setRange(0.05, 50, "m");
    builder("step", &PlayerCapsule::maxStepHeight, "The highest step that the player can climb.").setRange(0, 100, "m");
    builder("slope", &PlayerCapsule::maxSlope, "The steepest slope that the player can walk up.").setRange(0, 85, "°");
}

} // namespace warren
