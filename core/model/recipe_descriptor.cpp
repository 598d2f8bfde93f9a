#include "core/base/limits.h"
#include "core/model/collections.h"
#include "core/model/director_settings.h"
#include "core/model/recipe.h"
#include "core/model/stored_layout.h"
#include "core/model/tile_and_terrain_descriptor.h"

#include <ranges>

namespace warren {

// Defined in director_settings_descriptor.cpp and stored_layout_descriptor.cpp.
void describeRecord(RecordBuilder<DirectorSettings>& builder);
void describeRecord(RecordBuilder<StoredLayout>& builder);

// Defined here, where the forward-declared member types are complete.
Recipe::Recipe() = default;
bool Recipe::operator==(const Recipe&) const = default;

void describeRecord(RecordBuilder<PathSegmentConstraint>& builder) {
    builder.type.name = "stretch";
    builder.addTag("tag", &PathSegmentConstraint::tag, "The rooms that the rule is about.").setRequired();
    builder("rule", &PathSegmentConstraint::rule, {"required", "barred"},
            "Whether this stretch of the main path must hold such a room, or may hold none.")
        .alwaysSerialize();
    builder.addFraction("from", &PathSegmentConstraint::from,
                        "Where the stretch begins: 0 is the start and 1 the goal.");
    builder.addFraction("to", &PathSegmentConstraint::to, "Where it ends.");
}

void describeRecord(RecordBuilder<AdjacencyExclusion>& builder) {
    builder.type.name = "pair of tags";
    builder.addTag("tag", &AdjacencyExclusion::tag, "Rooms with this tag...").setRequired();
    builder.addTag("from", &AdjacencyExclusion::neighbourTag, "...share no door with rooms that have this one.")
        .setRequired();
}

void describeRecord(RecordBuilder<GraphNode>& builder) {
    builder.type.name = "node";
    builder.addId("The name by which edges refer to it.");
    builder.addTag("tags", &GraphNode::tags, "Tags that its room must all carry.").setMaxItems(1000);
    builder("key", &GraphNode::key, "A key that lies there.");
    builder.addFraction(
        "chance", &GraphNode::chance,
        "Below 1 the node is optional. Left out, it takes what lies only behind it along; between two edges, they "
        "become one.");
    builder("run", &GraphNode::repeatCount,
            "It stands for this many rooms in a row. Edges to it meet the first, and edges from it the last.")
        .setRange(1, 1000);
    builder("position", &GraphNode::position, "Where it is drawn in the Flow workspace.").hideInInspector();
}

void describeRecord(RecordBuilder<GraphEdge>& builder) {
    builder.type.name = "edge";
    builder("from", &GraphEdge::from, "The node at one end.").setRequired();
    builder("to", &GraphEdge::to, "The node at the other.").setRequired();
    builder("lock", &GraphEdge::lock, "The key that opens it.");
    builder("one_way", &GraphEdge::oneWay, "It can be walked only from the first node to the second.");
    builder("direct", &GraphEdge::skipsConnectors, "One door, with no connector rooms.");
}

void describeRecord(RecordBuilder<ConnectorSettings>& builder) {
    builder.type.name = "connectors";
    builder.addTag("tag", &ConnectorSettings::tag, "The rooms that are chained along edges. They fill no node.")
        .setRequired();
    builder("count", &ConnectorSettings::count, "How many along each edge.").setRange(0, 100).alwaysSerialize();
}

void describeRecord(RecordBuilder<BalanceRule>& builder) {
    builder.type.name = "balance";
    builder("target", &BalanceRule::target, "Available damage ÷ enemy health.").setRange(1e-6, 1e6).setRequired();
    builder("within", &BalanceRule::tolerance, "Every level is this close to the target, as a share of it.")
        .setRange(0, 100)
        .alwaysSerialize();
}

void describeRecord(RecordBuilder<Recipe>& builder) {
    constexpr int maxRooms = limits::levelRooms;
    builder.type.name = "recipe";
    const auto addGrowField = builder.bindCondition("method", "grow");
    const auto addGraphField = builder.bindCondition("method", "graph");
    const auto addPlacementField = builder.bindCondition("method", getMethodKeys<capability::PrefabPlacement>());
    const std::string_view roomMethods = getMethodKeys<capability::PrefabPlacement | capability::TileMap>();
    builder.addId("The recipe's name.");
    builder(
        "method", &Recipe::method, generationMethods | std::views::transform(&MethodDescriptor::key),
        "grow joins rooms at random, under rules; graph lays out the rooms that you draw; grid, bsp, tunnel, digger "
        "and caves carve a map of tiles; terrain makes open ground.")
        .setRequired();
    addGrowField("rooms", &GrowSettings::roomCount, "The exact number of rooms.")
        .setRange(1, maxRooms)
        .alwaysSerialize();
    addGrowField("branching", &GrowSettings::branching, "From one long tunnel (0) to a dense maze (1).").setRange(0, 1);
    describeTileAndTerrainFields(builder);
    builder
        .addTag("start", &Recipe::start,
                "A tag that the first room must carry; for graph, its node. Empty is any room, or the first node.")
        .setCondition("method", roomMethods);
    builder
        .addTag("goal", &Recipe::goal, "A tag that the last room must carry; for graph, its node. Empty is any room.")
        .setCondition("method", roomMethods);
    addGrowField("loops", &GrowSettings::minLoopCount, "At least this many independent cycles.").setRange(0, maxRooms);
    addGrowField("loop_length", &GrowSettings::minLoopLength, "No cycle is shorter.").setRange(3, 1000, "rooms");
    builder("locks", &Recipe::locks,
            "Key names. Each has one key and one door, and the goal cannot be reached without it.")
        .setCondition("method", getMethodKeys<capability::Locks>())
        .setMaxItems(limits::locks);
    addGrowField("main_path", &GrowSettings::mainPathLength,
                 "The length of the shortest way from start to goal, both included.")
        .setRange(0, maxRooms, "rooms");
    addGrowField("branches", &GrowSettings::branchCount, "How many side branches leave the main path.")
        .setRange(0, maxRooms);
    addGrowField("branch_depth", &GrowSettings::maxBranchDepth, "No room is more doors than this from the main path.")
        .setRange(0, maxRooms);
    addGrowField("stretches", &GrowSettings::segmentConstraints,
                 "Rooms that a stretch of the main path must hold, or may not.")
        .setMaxItems(32);
    addGraphField("connectors", &FlowGraphSettings::connectors,
                  "Rooms to chain along each edge. Without them, an edge is one door.");
    addGraphField("side_rooms", &FlowGraphSettings::sideRoomCount,
                  "This many more rooms are grown onto the drawn ones.")
        .setRange(0, maxRooms);
    addPlacementField("floors", &PlacementSettings::floorCount, "How many storeys of cells the level spans.")
        .setRange(0, maxRooms);
    addPlacementField("bounds", &PlacementSettings::maxSize, "The level fits in a box of this size.")
        .setRange(0, 1e9, "cells");
    addPlacementField("apart", &PlacementSettings::adjacencyExclusions, "Tags that may not be neighbours.")
        .setMaxItems(32);
    addPlacementField("repeats", &PlacementSettings::allowAdjacentRepeats,
                      "A room may lead straight into another of its kind.");
    builder("themes", &Recipe::themes, "The themes that it picks from. With none listed, all of them.")
        .setReference(collections::themes)
        .setCondition("method", roomMethods)
        .setMaxItems(1000);
    builder("theme_by", &Recipe::themeScope, {"floor", "room"}, "Whether each floor or each room picks a theme.")
        .setCondition("method", roomMethods);
    builder("terrain", &Recipe::terrainRecipe, "A terrain recipe for the level to stand on.")
        .setReference(collections::recipes)
        .setCondition("method", roomMethods);
    builder("balance", &Recipe::balance, "Holds every level close to a balance, by changing its spawns.");
    builder("play", &Recipe::director, "How its levels are played.");
    addGraphField("nodes", &FlowGraphSettings::nodes, "The drawn rooms.")
        .setMaxItems(limits::graphNodes)
        .alwaysSerialize()
        .hideInInspector();
    addGraphField("edges", &FlowGraphSettings::edges, "The drawn connections.")
        .setMaxItems(3 * limits::graphNodes)
        .alwaysSerialize()
        .hideInInspector();
    builder("pins", &Recipe::pins, "Rooms that stay where they are, whatever the seed.").hideInInspector();
}

void describeRecord(RecordBuilder<SizePreset>& builder) {
    builder.type.name = "size";
    builder.addId("The size's name.");
    builder("rooms", &SizePreset::roomCount, "The number of rooms that a grow recipe then makes.")
        .setRange(1, limits::levelRooms)
        .setRequired();
}

} // namespace warren
