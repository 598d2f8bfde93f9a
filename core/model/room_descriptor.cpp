#include "core/base/limits.h"
#include "core/model/collections.h"
#include "core/model/room.h"
#include "core/reflection/descriptor_builder.h"

#include <set>

namespace warren {
namespace {

constexpr int maxCellIndex = limits::cellCoordinate;

template <class Item>
void addRoomItemFields(RecordBuilder<Item>& builder) {
    builder("properties", &Item::properties, "Your own values, which reach the exports.");
    builder("hidden", &Item::hidden, "Hides it in the room editor. Levels still have it.");
    builder("locked", &Item::locked, "Keeps it from being picked or moved in the room editor.");
    builder("source", &Item::sourceElement, "What in the room's map it was made from.").hideInInspector();
    builder("uid", &Item::uid,
            "Unique among its kind in the room and never reused, so that deleting one does not disturb the others. The "
            "default is its index.")
        .setRange(-1, limits::uid)
        .hideInInspector();
}

template <class Item>
void addPositionField(RecordBuilder<Item>& builder, std::string_view help) {
    builder("at", &Item::position, help).setRange(-maxCellIndex, maxCellIndex, "cells").setRequired();
}

void assignMissingUids(void* record) {
    Room& room = *static_cast<Room*>(record);
    const auto assignUids = [&room](auto& items) {
        std::set<int> usedUids;
        for (const RoomItem& item : items)
            usedUids.insert(item.uid);
        for (int index = 0; index < static_cast<int>(items.size()); ++index) {
            if (items[index].uid >= 0)
                continue;
            items[index].uid = usedUids.contains(index) ? std::max(*usedUids.rbegin() + 1, room.nextUid) : index;
            usedUids.insert(items[index].uid);
        }
    };
    assignUids(room.sockets);
    assignUids(room.structures);
    assignUids(room.props);
    assignUids(room.spawnPoints);
    room.nextUid = std::max(room.nextUid, room.getMinFreeUid());
}

} // namespace

void describeRecord(RecordBuilder<Box>& builder) {
    builder.type.name = "box";
    addPositionField(builder, "Its lowest cell.");
    builder("size", &Box::size, "Its extent along each axis.").setRange(1, maxCellIndex, "cells").setRequired();
}

void describeRecord(RecordBuilder<Socket>& builder) {
    builder.type.name = "socket";
    addPositionField(builder, "The lowest of the room's cells right behind the opening.");
    builder("face", &Socket::face, faceKeys, "The way that the opening looks, out of the room.").setRequired();
    builder(
        "size", &Socket::size,
        "Width and height. Width runs along z on x faces and along x on the others; height runs along y, or along z on "
        "y faces.")
        .setRange(1, maxCellIndex, "cells")
        .alwaysSerialize();
    builder("type", &Socket::type, "Only sockets of the same type and size join.")
        .setUncheckedReference(collections::socketTypes);
    builder("slide", &Socket::maxSlide,
            "The opening may sit up to this much further along its width, and the wall may then hold several doors.")
        .setRange(0, maxCellIndex, "cells");
    builder("required", &Socket::required, "It must become a door, and is never sealed.");
    builder("pass", &Socket::direction, {"both", "in", "out"},
            "Whether one can go through both ways, only in to this room, or only out of it.");
    builder(
        "group", &Socket::group,
        "Inside the room, one can walk only between sockets of the same group. Start, goal and keys lie in group 0.")
        .setRange(0, 1e6);
    addRoomItemFields(builder);
}

void describeRecord(RecordBuilder<Light>& builder) {
    builder.type.name = "light";
    builder("colour", &Light::colour, "The colour of the light.").setUsage(StringUsage::Colour);
    builder("brightness", &Light::brightness, "1 is an ordinary lamp.").setRange(0, 1000);
    builder("range", &Light::range, "How far the light reaches.").setRange(0.1, 1000, "m");
}

void describeRecord(RecordBuilder<Prop>& builder) {
    builder.type.name = "prop";
    builder("id", &Prop::piece,
            "What it is: one of the project's pieces or a built-in one. Any other name shows as a box.")
        .setUncheckedReference(collections::pieces)
        .setRequired();
    addPositionField(builder, "Where its pivot stands.");
    builder("rotation", &Prop::rotation, "Turns about x, y and z.").setRange(-360, 360, "°");
    builder("scale", &Prop::scale, "Stretches it along its own axes.").setRange(0.001, 1000);
    builder.addFraction("chance", &Prop::chance,
                        "How likely it is to be there. In a group, its weight among the others.");
    builder("role", &Prop::role, {"obstacle", "decoration", "walkway"},
            "An obstacle blocks the way, a decoration does not, and a walkway can be stood on but is never relied on.");
    builder("group", &Prop::group, "One of the room's prop groups, which then decides how many of its props appear.");
    builder("limit", &Prop::limit, "The most props with its id in one level, whichever rooms they are in.")
        .setRange(0, 1e6);
    builder("only_in", &Prop::roomRestriction, roomRestrictionKeys,
            "Keeps it to the level's start room or its goal room.");
    builder("light", &Prop::light, "Makes it give light.");
    builder("asset", &Prop::asset, "The game engine's own prefab for it.");
    addRoomItemFields(builder);
}

void describeRecord(RecordBuilder<PropGroup>& builder) {
    builder.type.name = "prop group";
    builder.addId("The name by which props join it.");
    builder("count", &PropGroup::count, "How many of its props appear.").setRange(0, 1e6);
}

void describeRecord(RecordBuilder<SpawnPoint>& builder) {
    builder.type.name = "spawn point";
    builder("table", &SpawnPoint::table, "The table that it rolls.").setReference(collections::tables).setRequired();
    addPositionField(builder, "Where things appear.");
    builder("heading", &SpawnPoint::yaw, "The way that they face, as a turn about y.").setRange(-360, 360, "°");
    addRoomItemFields(builder);
}

void describeRecord(RecordBuilder<Structure>& builder) {
    builder.type.name = "structure";
    builder("kind", &Structure::kind, {"wall", "pillar", "platform", "stairs", "ramp"}, "What is built in its box.")
        .setRequired();
    addPositionField(builder, "The lowest corner of its box.");
    builder("size", &Structure::size, "The size of its box.").setRange(0.001, maxCellIndex, "cells").setRequired();
    builder("rises", &Structure::riseDirection, faceKeys, "The way that stairs and ramps go up.");
    addRoomItemFields(builder);
}

void describeRecord(RecordBuilder<RoomMesh>& builder) {
    builder.type.name = "mesh";
    builder.addFile("file", &RoomMesh::file, "The mesh file, relative to the project.").setRequired();
    builder("node", &RoomMesh::node, "One named part of the file. Empty takes all of it.");
    builder.addFile("texture", &RoomMesh::texture, "An image to use where the one that the file names is missing.");
    builder("offset", &RoomMesh::offset, "Where the file's origin lies in the room.").setUnit("m");
}

void describeRecord(RecordBuilder<RoomMap>& builder) {
    builder.type.name = "map";
    builder.addFile("file", &RoomMap::file, "The Tiled map or LDtk project, relative to this project.").setRequired();
    builder("level", &RoomMap::level, "The iid or the name of one of an LDtk project's levels.");
    builder("digest", &RoomMap::contentHash, "Tells whether the map has changed since the room was made from it.")
        .hideInInspector();
    builder("tags", &RoomMap::tags, "Those of the room's tags that came from the map.").hideInInspector();
    builder("anchor", &RoomMap::freePosition, "A free place, found in the map, for the start, the goal or a key.")
        .setRange(-maxCellIndex, maxCellIndex, "cells")
        .hideInInspector();
}

void describeRecord(RecordBuilder<Room>& builder) {
    builder.type.name = "room";
    builder.addId("The room's name.");
    builder.addTag("tags", &Room::tags, "Words by which recipes ask for rooms.").setMaxItems(1000);
    builder.addWeight(
        "How often it is picked, against the other rooms' weights. At 0 it appears only where a rule asks for it.");
    builder("main_path_weight", &Room::mainPathWeight, "Multiplies its weight on the way from start to goal.")
        .setRange(0, 1e6);
    builder("branch_weight", &Room::branchWeight, "Multiplies its weight off that way.").setRange(0, 1e6);
    builder.addCurve("depth_weight", &Room::depthWeight,
                     "A curve that multiplies its weight, from the start (0) to the depth of the goal (1).");
    builder("limit", &Room::limit, "The fewest and the most in one level.").setRange(0, limits::levelRooms);
    builder("turns", &Room::allowedQuarterTurns, "The quarter turns in which it may be placed.")
        .setRange(0, 3)
        .setMaxItems(100);
    builder("mirror", &Room::allowMirror, "It may be mirrored.");
    builder("spawn_distance", &Room::spawnDistance,
            "Overrides the recipe's distance within which this room's spawns appear.")
        .setRange(0, 1e6, "m");
    builder("mesh", &Room::mesh,
            "An artist's mesh that shows the whole room, in place of surfaces built from its cells.");
    builder("map", &Room::map, "The Tiled map or LDtk level that the room is made from.");
    builder("asset", &Room::asset, "The game engine's own prefab for it.");
    builder("properties", &Room::properties, "Your own values, which reach the exports.");
    builder("boxes", &Room::boxes, "Together they are the space that the room takes.")
        .setMaxItems(limits::boxesPerRoom)
        .alwaysSerialize()
        .hideInInspector();
    builder("sockets", &Room::sockets, "Where doors may be.")
        .setMaxItems(limits::socketsPerRoom)
        .alwaysSerialize()
        .hideInInspector();
    builder("structures", &Room::structures, "Inner walls, pillars, platforms, stairs and ramps.").hideInInspector();
    builder("prop_groups", &Room::propGroups,
            "Sets of props of which a number appear, as in \"one or two of these five\".");
    builder("props", &Room::props, "Objects in the room.").hideInInspector();
    builder("spawns", &Room::spawnPoints, "Where enemies and items may appear.").hideInInspector();
    builder("next_uid", &Room::nextUid, "The uid that the next new thing in the room gets.")
        .setRange(0, 2 * limits::uid)
        .hideInInspector();
    builder.type.finalize = assignMissingUids;
}

} // namespace warren
