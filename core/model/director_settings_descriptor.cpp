#include "core/model/collections.h"
#include "core/model/director_settings.h"
#include "core/reflection/descriptor_builder.h"

namespace warren {

void describeRecord(RecordBuilder<DirectorSettings>& builder) {
    using Settings = DirectorSettings;
    builder.type.name = "play";
    builder("mode", &Settings::mode, {"cleanup", "survival"},
            "Cleanup is won by exploring and killing everything, Survival at a kill count.");
    builder("item_distance", &Settings::itemSpawnDistance,
            "Items appear once a player is this near, by the way through the doors.")
        .setRange(0, 1e6, "m");
    builder("enemy_distance", &Settings::enemySpawnDistance,
            "Enemies appear once a player is this near, by the way through the doors.")
        .setRange(0, 1e6, "m");
    builder("enemy_min_distance", &Settings::enemyMinDistance,
            "No enemy appears nearer than this to a player, in a straight line.")
        .setRange(0, 1e6, "m");
    builder("out_of_sight", &Settings::requireOutOfSight, "No enemy appears where a player could see it.");
    builder("interval", &Settings::batchInterval, "The least time between two batches of enemies.")
        .setRange(0, 3600, "s");
    builder("batch", &Settings::batchSize, "The most spawn points that release enemies at once.").setRange(1, 1e6);
    builder("live_cap", &Settings::maxLiveEnemies,
            "The most enemies alive at once. With 0 it is twice what the level's fullest room holds.")
        .setRange(0, 1e9);
    builder("kill_target", &Settings::killTarget, "The kills that win.")
        .setRange(1, 1e6)
        .setCondition("mode", "survival");
    builder("wave_delay", &Settings::respawnDelay, "About how long a spawn point rests after its enemies have died.")
        .setRange(0, 3600, "s")
        .setCondition("mode", "survival");
}

void describeRecord(RecordBuilder<GameEstimates>& builder) {
    using Settings = GameEstimates;
    builder.type.name = "estimates";
    builder("targets", &Settings::balanceTargets,
            "The balance that each difficulty aims at, where the recipe has no balance rule.")
        .setRange(1e-6, 1e6)
        .setReference(collections::difficulties);
    builder.addFraction("within", &Settings::balanceTolerance, "The band around a target, as a share of it.");
    builder("accuracy", &Settings::accuracy, "The share of the simulated player's rounds that hit.").setRange(0.01, 1);
    builder.addFraction("accuracy_spread", &Settings::accuracySpread,
                        "How far one simulated player's accuracy may lie above or below that.");
    builder.addFraction("thoroughness", &Settings::itemFindRate, "The share of items that the simulated player finds.");
    builder("speed", &Settings::playerSpeed, "How fast the simulated player walks.").setRange(0.1, 100, "m/s");
    builder("health", &Settings::playerHealth, "The simulated player's health.").setRange(1e-6, 1e12);
    builder("room_cost", &Settings::roomCreationMs, "The time that the game takes to make a room.")
        .setRange(0, 1e6, "ms");
    builder("prop_cost", &Settings::propCreationMs, "The time that the game takes to make a prop.")
        .setRange(0, 1e6, "ms");
    builder("enemy_cost", &Settings::enemyCreationMs, "The time that the game takes to make an enemy.")
        .setRange(0, 1e6, "ms");
    builder("item_cost", &Settings::itemCreationMs, "The time that the game takes to make an item.")
        .setRange(0, 1e6, "ms");
    builder("room_triangles", &Settings::roomTriangles, "The triangles in a typical room in the game.")
        .setRange(0, 1e9);
    builder("prop_triangles", &Settings::propTriangles, "The triangles in a typical prop.").setRange(0, 1e9);
    builder("enemy_triangles", &Settings::enemyTriangles, "The triangles in a typical enemy.").setRange(0, 1e9);
    builder("item_triangles", &Settings::itemTriangles, "The triangles in a typical item.").setRange(0, 1e9);
    builder("live_budget", &Settings::liveEntityBudget, "The most enemies and items that the game can keep alive.")
        .setRange(1, 1e9);
    builder("triangle_budget", &Settings::triangleBudget, "The most triangles that the game can hold.")
        .setRange(1, 2e9);
    builder("combinations_wanted", &Settings::targetCombinationCount,
            "How many combinations of mode, size and difficulty the game should offer.")
        .setRange(1, 1e6);
}

} // namespace warren
