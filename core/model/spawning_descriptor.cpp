#include "core/model/collections.h"
#include "core/model/spawning.h"
#include "core/reflection/descriptor_builder.h"

namespace warren {

void describeRecord(RecordBuilder<Weapon>& builder) {
    builder.type.name = "weapon";
    builder.addId("The weapon's name.");
    builder("damage", &Weapon::damage, "The damage that one round does.").setRange(0, 1e12).alwaysSerialize();
    builder("start_rounds", &Weapon::startRounds, "The rounds that the players start with, between them.")
        .setRange(0, 1e12)
        .alwaysSerialize();
    builder("rate", &Weapon::fireRate, "The rounds that it fires a second, in simulated play.")
        .setRange(0.01, 1e6, "/s");
}

void describeRecord(RecordBuilder<Entity>& builder) {
    builder.type.name = "entity";
    builder.addId("The entity's name.");
    builder("kind", &Entity::kind, {"enemy", "item"}, "An enemy or an item.").alwaysSerialize();
    builder("health", &Entity::health, "The damage that kills it.").setRange(0, 1e12).setCondition("kind", "enemy");
    builder("attack", &Entity::damagePerSecond,
            "The health that it takes from a simulated player for each second that it is fought.")
        .setRange(0, 1e12, "/s")
        .setCondition("kind", "enemy");
    builder("rounds", &Entity::roundsByWeapon, "The rounds that it gives, by weapon.")
        .setRange(0, 1e12)
        .setReference(collections::weapons);
    builder("stats", &Entity::stats,
            "Any other numbers, such as gold or healing. Each can be charted; simulated play uses \"healing\".")
        .setRange(-1e12, 1e12);
    builder("limit", &Entity::limit, "The fewest and the most in one level. A minimum makes it a guaranteed drop.")
        .setRange(0, 1e9);
    builder("piece", &Entity::piece, "The mesh that marks it.").setUncheckedReference(collections::pieces);
    builder("asset", &Entity::asset, "The game engine's own prefab for it.");
    builder("properties", &Entity::properties, "Your own values, which reach the exports.");
}

void describeRecord(RecordBuilder<SpawnTableEntry>& builder) {
    builder.type.name = "entry";
    builder("entity", &SpawnTableEntry::entity, "What appears; null is nothing.")
        .setReference(collections::entities)
        .alwaysSerialize();
    builder("table", &SpawnTableEntry::table, "Another table to roll in place of an entity.")
        .setReference(collections::tables);
    builder.addWeight("How often it is picked, against the other entries' weights.").alwaysSerialize();
    builder("count", &SpawnTableEntry::count, "How many appear; each number in the range is as likely.")
        .setRange(0, 1e6);
    builder.addCurve("depth_weight", &SpawnTableEntry::depthWeight,
                     "A curve that multiplies its weight, from the start (0) to the deepest room (1).");
    builder("locked", &SpawnTableEntry::weightLocked, "Tuning leaves its weight alone.");
}

void describeRecord(RecordBuilder<SpawnTable>& builder) {
    builder.type.name = "table";
    builder.addId("The table's name.");
    builder.addFraction("chance", &SpawnTable::chance, "How likely a spawn point is to roll at all.");
    builder("chance_locked", &SpawnTable::chanceLocked, "Tuning leaves the chance alone.");
    builder.addCurve("depth_chance", &SpawnTable::depthChance,
                     "A curve that multiplies the chance, from the start (0) to the deepest room (1).");
    builder("player_scale", &SpawnTable::countScaleByPlayerCount,
            "Multiplies the counts with one, two, three and four players. The last number serves for more.")
        .setRange(0, 100)
        .setMaxItems(maxPlayers);
    builder("carried_boost", &SpawnTable::carriedAmmoWeightScale,
            "Multiplies the weight of items that give rounds for a weapon that is carried.")
        .setRange(0, 1e6);
    builder("entries", &SpawnTable::entries, "What a roll may give.").alwaysSerialize().hideInInspector();
}

} // namespace warren
