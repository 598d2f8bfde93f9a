#include "core/model/map_rules.h"
#include "core/reflection/descriptor_builder.h"

namespace warren {

void describeRecord(RecordBuilder<UniqueMapObject>& builder) {
    builder.type.name = "once-per-level object";
    builder("object", &UniqueMapObject::object, "Its class or name in Tiled, or its entity in LDtk.").setRequired();
    builder("in", &UniqueMapObject::allowedRoom, roomRestrictionKeys,
            "With start or goal, grown levels begin or end in a room that holds it.");
}

void describeRecord(RecordBuilder<MapRules>& builder) {
    const auto addList = [&builder](auto... arguments) { builder(arguments...).setMaxItems(100); };
    builder.type.name = "map rules";
    builder("view", &MapRules::view, {"top", "side"}, "Whether the maps show rooms from the top or from the side.");
    builder("jump", &MapRules::jumpHeight,
            "How high the player jumps. A door that cannot be reached then becomes one-way; without it, none does.")
        .setRange(0, 100, "tiles")
        .setCondition("view", "side");
    addList("climbable", &MapRules::climbableNames,
            "Objects, tiles and layers that can be climbed, even through a wall.");
    addList("once", &MapRules::uniqueObjects, "Objects that a level holds just once, such as the player and the exit.");
    addList("solid", &MapRules::solidKeywords, "Words that name solid layers and tiles.");
    addList("fluids", &MapRules::fluidKeywords, "Words that name what one swims in. A door in it joins only its like.");
    addList("platforms", &MapRules::platformKeywords,
            "Words that name tiles which can be stood on and passed through.");
    addList("open", &MapRules::passableKeywords,
            "Words that name other tiles of a solid layer which do not block the way.");
    addList("doors", &MapRules::doorKeywords, "Words that name the objects which mark doors at a room's edge.");
    addList("spawns", &MapRules::spawnKeywords, "Objects that become spawn points, each with a table of its name.");
}

} // namespace warren
