#include "core/model/tile_and_terrain_descriptor.h"

#include "core/base/limits.h"
#include "core/model/collections.h"

namespace warren {

void describeRecord(RecordBuilder<RandomWalkAgent>& builder) {
    builder.type.name = "agent";
    builder("at", &RandomWalkAgent::position, "Its first tile, as x and z. Left out, the seed picks one.")
        .setRange(0, limits::tilesPerAxis);
    builder("heading", &RandomWalkAgent::direction, {"any", "+x", "+z", "-x", "-z"}, "The way it sets off.");
    builder("first_room", &RandomWalkAgent::startsWithRoom, "It begins by digging a room.");
}

void describeRecord(RecordBuilder<Stamp>& builder) {
    builder.type.name = "stamp";
    builder("room", &Stamp::room, "The authored room.").setReference(collections::rooms).setRequired();
    builder("count", &Stamp::count, "How many of it the level has.").setRange(0, 1000).alwaysSerialize();
}

void describeRecord(RecordBuilder<SpawnDensityRule>& builder) {
    builder.type.name = "spread of spawn points";
    builder("table", &SpawnDensityRule::table, "The table that the points roll.")
        .setReference(collections::tables)
        .setRequired();
    builder.addFraction("chance", &SpawnDensityRule::chance, "That a tile, or a sample of dry ground, gets a point.")
        .alwaysSerialize();
    builder("where", &SpawnDensityRule::regionFilter, {"rooms", "corridors", "anywhere"},
            "The tiles that may get one. Caverns and terrain count as rooms.");
}

void describeRecord(RecordBuilder<PropDensityRule>& builder) {
    builder.type.name = "spread of props";
    builder("piece", &PropDensityRule::piece, "The piece that shows them.")
        .setUncheckedReference(collections::pieces)
        .setRequired();
    builder.addFraction("chance", &PropDensityRule::chance, "That a room's tile gets one, where it blocks no way.")
        .alwaysSerialize();
    builder("asset", &PropDensityRule::asset, "The game engine's own prefab for them.");
}

void describeRecord(RecordBuilder<TerrainForce>& builder) {
    builder.type.name = "force";
    builder.addFraction("at", &TerrainForce::position, "Where it starts, as shares of the map's width and depth.")
        .alwaysSerialize();
    builder("strength", &TerrainForce::strength, "How far it raises the ground. Below 0 it digs.")
        .setRange(-1, 1)
        .alwaysSerialize();
    builder("radius", &TerrainForce::radius, "Its reach, as a share of the map's longer side.").setRange(0.01, 1);
    builder("wander", &TerrainForce::stepDistance, "How far it moves in an iteration, as a share of its radius.")
        .setRange(0, 2);
}

void describeRecord(RecordBuilder<HeightBand>& builder) {
    builder.type.name = "band";
    builder.addId("The band's name.");
    builder.addFraction("up_to", &HeightBand::maxHeight, "The height at which it ends.").alwaysSerialize();
    builder("colour", &HeightBand::colour, "The colour of its ground.").setUsage(StringUsage::Colour).alwaysSerialize();
}

void describeRecord(RecordBuilder<ScatterKind>& builder) {
    builder.type.name = "scattered kind";
    builder.addId("Its name. tree, pine, oak, birch, dead_tree, rock and grass have meshes of their own.");
    builder("piece", &ScatterKind::piece, "The piece that shows it, if not the one that its name gives.")
        .setUncheckedReference(collections::pieces);
    builder.addFraction("band", &ScatterKind::heightRange, "The heights at which it stands.").alwaysSerialize();
    builder("slope", &ScatterKind::slopeRange, "The slopes on which it stands.").setRange(0, 90, "°");
    builder.addFraction("chance", &ScatterKind::chance, "That one try places one.").alwaysSerialize();
    builder("tries", &ScatterKind::attemptCount, "Tries for each sample.").setRange(1, 16);
    builder("radius", &ScatterKind::radius, "The ground that it keeps to itself.")
        .setRange(0.01, 32, "cells")
        .alwaysSerialize();
    builder("asset", &ScatterKind::asset, "The game engine's own prefab for it.");
}

namespace {

void describeTileDungeonFields(RecordBuilder<Recipe>& builder) {
    using Settings = TileDungeonSettings;
    const auto addField = builder.bindCondition("method");
    const auto addTileField = builder.bindCondition("method", getMethodKeys<capability::TileMap>());
    addTileField("floors", &Settings::floorCount, "How many floors, joined by stairs.")
        .setRange(1, limits::carvedFloors);
    addField("grid bsp tunnel digger", "room_size", &Settings::roomSize, "The length of a room's sides.")
        .setRange(2, 200, "tiles");
    addField("grid bsp", "corridor_width", &Settings::corridorWidth, "No more than the smallest room's side.")
        .setRange(1, 16, "tiles");
    addField("grid bsp tunnel", "extra_links", &Settings::loopCorridorChance,
             "The chance of a corridor that closes a loop.")
        .setRange(0, 1);
    addField("tunnel", "tunnel_width", &TunnelSettings::tunnelWidth,
             "The first tunnel is the widest, and branches narrow.")
        .setRange(1, 16, "tiles");
    addField("tunnel digger", "fill", &Settings::fillFraction, "Digging stops when this share of a floor is open.")
        .setRange(0.01, 0.7);
    addField("digger", "agents", &RandomWalkSettings::agents,
             "Those who dig. With none listed, four start where the seed puts them.")
        .setMaxItems(256);
    addField("digger", "steps", &RandomWalkSettings::stepCount,
             "Each agent walks this far on a floor, whatever the fill.")
        .setRange(0, 1e7, "tiles");
    addField("tunnel digger", "turn_chance", &Settings::turnChance, "That a digger turns when it may.").setRange(0, 1);
    addField("tunnel digger", "room_chance", &Settings::roomChance, "That a digger tries a room when it may.")
        .setRange(0, 1);
    addField("digger", "merge_rooms", &RandomWalkSettings::mergeRooms, "Rooms may run into each other.");
    addField("caves", "openness", &CaveSettings::openFraction, "About this share of the rock is hollow.")
        .setRange(0.1, 0.9);
    addField("caves", "cave_size", &CaveSettings::caveSize, "The usual breadth of a cavern.").setRange(2, 500, "tiles");
    addField("caves", "smoothing", &CaveSettings::smoothingPasses, "Rounds in which each tile follows its neighbours.")
        .setRange(0, 20);
    addTileField("stair_chance", &Settings::extraStairChance,
                 "That a room brings one more flight of stairs than the first.")
        .setRange(0, 1);
    addTileField("smaller_chance", &Settings::floorShrinkChance, "That a floor is smaller than the one below.")
        .setRange(0, 1);
    addTileField("outdoors", &Settings::outdoors,
                 "Sand, earth and mountain under a sky, in place of walls and ceilings.");
    addTileField("tree_chance", &Settings::treeChance, "Outdoors, that a tile gets a tree, where it blocks no way.")
        .setRange(0, 1);
    addTileField("stamps", &Settings::stamps, "Authored rooms to set in, with corridors led to their sockets.")
        .setMaxItems(100);
    addTileField("props", &Settings::propRules, "Props to spread over the rooms.").setMaxItems(100);
}

void describeTerrainFields(RecordBuilder<Recipe>& builder) {
    using Settings = TerrainSettings;
    const auto addField = builder.bindCondition("heights");
    const auto addTerrainField = builder.bindCondition("method", "terrain");
    builder("heights", &Settings::heightSource,
            {"fbm", "perlin", "value", "random", "diamond_square", "forces", "image"},
            "Where the heights come from. fbm, perlin, value and random have no end.")
        .setCondition("method", "terrain");
    addField("fbm perlin value", "frequency", &Settings::frequency, "Waves a sample: lower gives broader hills.")
        .setRange(1e-4, 1);
    addField("fbm", "octaves", &Settings::octaves, "Layers of ever finer noise.").setRange(1, limits::octaves);
    addField("fbm", "lacunarity", &Settings::lacunarity, "How much finer each layer is.").setRange(1, 4);
    addField("fbm", "persistence", &Settings::persistence, "How much of its strength each layer passes on.")
        .setRange(0, 1);
    addField("fbm perlin value random", "offset", &Settings::offset, "Which part of the endless ground the map shows.")
        .setRange(-1e9, 1e9, "samples");
    addField("diamond_square", "roughness", &Settings::roughness, "From rolling (0) to jagged (1).").setRange(0, 1);
    addField("diamond_square", "top", &Settings::peakHeight, "The height of the highest point.").setRange(0, 1);
    addField("forces", "forces", &Settings::forces, "What shapes the ground. With none listed, the seed places twelve.")
        .setMaxItems(256);
    addField("forces", "iterations", &Settings::iterations, "How often the forces act, and the ground is smoothed.")
        .setRange(1, 200);
    addField("image", "image", &Settings::imagePath,
             "A grey PNG or JPEG, stretched over the map: black is 0 and white 1.")
        .setUsage(StringUsage::File);
    addTerrainField("height", &Settings::heightScale, "How far a height of 1 lies above one of 0.")
        .setRange(0, 10'000, "m");
    addTerrainField("water", &Settings::waterLevel, "The height of the water. At 0 there is none.").setRange(0, 1);
    addTerrainField("hexagons", &Settings::hexagonal, "Each sample is a flat hexagon, as on a strategy map.");
    addTerrainField("bands", &Settings::bands, "Colours by height. With none listed, they run from sea bed to snow.")
        .setMaxItems(64);
    addTerrainField("scatter", &Settings::scatterKinds, "Things strewn over the ground. No two overlap.")
        .setMaxItems(32);
}

} // namespace

void describeTileAndTerrainFields(RecordBuilder<Recipe>& builder) {
    const std::string_view mapMethods = getMethodKeys<capability::TileMap | capability::HeightField>();
    builder("size", &Recipe::mapSize, "The map's width and depth, in tiles or in samples of height.")
        .setRange(1, limits::samplesPerAxis)
        .setCondition("method", mapMethods)
        .alwaysSerialize();
    describeTileDungeonFields(builder);
    describeTerrainFields(builder);
    builder("spawns", &Recipe::spawnRules, "Spawn points to spread over the map.")
        .setCondition("method", mapMethods)
        .setMaxItems(100);
}

} // namespace warren
