#include "core/base/limits.h"
#include "core/model/collections.h"
#include "core/model/spawning.h"
#include "core/model/stored_layout.h"
#include "core/reflection/descriptor_builder.h"

namespace warren {

void describeRecord(RecordBuilder<StoredRoom>& builder) {
    // The sum of a few positions must fit in an int.
    constexpr double maxCoordinate = 1e8;
    builder.type.name = "placed room";
    builder("room", &StoredRoom::room, "Its prefab.").setUncheckedReference(collections::rooms).setRequired();
    builder("at", &StoredRoom::position, "Where its origin lies. In a carved map, y counts floors.")
        .setRange(-maxCoordinate, maxCoordinate, "cells")
        .setRequired();
    builder("turn", &StoredRoom::quarterTurns, "Its quarter turns.").setRange(0, 3);
    builder("mirror", &StoredRoom::mirror, "Whether it is mirrored.");
    builder("node", &StoredRoom::node, "The graph node that it fills.");
    builder("seed", &StoredRoom::seed, "Decides its props and spawns.");
    builder("tiles", &StoredRoom::tiles,
            "A carved room's or floor's rows: r room, c corridor, v cavern, p porch, # rock, P O B D trees.")
        .setMaxItems(limits::tilesPerAxis);
}

void describeRecord(RecordBuilder<StoredDoor>& builder) {
    builder.type.name = "door";
    builder("rooms", &StoredDoor::rooms, "The indexes of the two rooms.").setRange(0, limits::levelRooms).setRequired();
    builder("socket_uids", &StoredDoor::socketUids, "The uid of the socket in each.")
        .setRange(0, limits::uid)
        .setRequired();
    builder("slides", &StoredDoor::slideOffsets, "How far each opening slid.")
        .setRange(0, limits::cellCoordinate, "cells");
    builder("lock", &StoredDoor::lock, "The key that opens it.");
    builder("one_way", &StoredDoor::oneWay, "Only from the first room to the second.");
}

void describeRecord(RecordBuilder<StoredKey>& builder) {
    builder.type.name = "key";
    builder("key", &StoredKey::key, "Its name.").setRequired();
    builder("room", &StoredKey::room, "The index of its room.").setRange(0, limits::levelRooms).setRequired();
}

void describeRecord(RecordBuilder<StoredLayout>& builder) {
    builder.type.name = "layout";
    builder("start", &StoredLayout::start, "The index of the start, if it is among these rooms.")
        .setRange(0, limits::levelRooms);
    builder("goal", &StoredLayout::goal, "The index of the goal, if it is among them.").setRange(0, limits::levelRooms);
    builder("rooms", &StoredLayout::rooms, "Its rooms.").setMaxItems(limits::levelRooms);
    builder("doors", &StoredLayout::doors, "The doors between them.").setMaxItems(4 * std::size_t{limits::levelRooms});
    builder("keys", &StoredLayout::keys, "The keys in them.");
}

void describeRecord(RecordBuilder<SavedLevel>& builder) {
    builder.type.name = "saved level";
    builder.addId("The level's name.");
    builder("recipe", &SavedLevel::recipe, "The recipe that it came from, which still decides its themes and balance.")
        .setUncheckedReference(collections::recipes)
        .setRequired();
    builder("difficulty", &SavedLevel::difficulty, "The difficulty that it was saved at.")
        .setUncheckedReference(collections::difficulties);
    builder("players", &SavedLevel::playerCount, "The player count that it was saved at.").setRange(1, maxPlayers);
    builder("seed", &SavedLevel::seed, "The seed that it came from.").setRequired();
    builder("layout", &SavedLevel::layout, "Its rooms, doors and keys.").setRequired().hideInInspector();
}

} // namespace warren
