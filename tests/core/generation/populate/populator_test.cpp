#include "core/generation/progression/level_graph.h"
#include "core/model/property_editing.h"
#include "core/model/room.h"
#include "core/model/spawning.h"
#include "tests/core/generation/tile_dungeon/map_test_support.h"
#include "tests/support/test_projects.h"

#include <gmock/gmock.h>

#include <set>

namespace warren {
namespace {

using testing::HasSubstr;

const PropertyPath monstersPath = PropertyPath{} / "tables" / 0;
enum { rat, ogre, shells };

std::vector<Level> generateLevels(const Project& project, int count, const GenerationRequest& request = {}) {
    Generator generator(std::make_shared<const Project>(project), request);
    std::vector<Level> levels(count);
    for (int seed = 0; seed < count; ++seed)
        if (const auto failure = generator.generate(seed, levels[seed]))
            throw JobError(failure->diagnostic);
    return levels;
}

int countEntity(const Level& level, int entity) {
    int total = 0;
    for (const Spawn& spawn : level.spawns)
        total += spawn.entity == entity ? spawn.count : 0;
    return total;
}

double getMeanPerRoom(const std::vector<Level>& levels, int entity) {
    double total = 0;
    for (const Level& level : levels)
        total += countEntity(level, entity) / static_cast<double>(level.layout.rooms.size());
    return total / static_cast<double>(levels.size());
}

void setInEveryRoom(Project& project, const char* key, const char* json) {
    for (std::size_t room = 0; room < project.rooms.size(); ++room)
        setValue(project, PropertyPath{} / "rooms" / room / key, json);
}

TEST(Spawns, RollsAndCountsFitTheWeightsByChiSquared) {
    // The first project uses the fast path, and `depthWeighted` the general path.
    Project depthWeighted = makePopulatedProject();
    setValue(depthWeighted, monstersPath / "entries" / 0 / "depth_weight", "[[0, 1]]");
    for (const Project& project : {makePopulatedProject(), depthWeighted}) {
        std::map<std::pair<int, int>, double> observed;
        for (const Level& level : generateLevels(project, 2000, {.difficulty = "hard"}))
            for (const Spawn& spawn : level.spawns)
                ++observed[{spawn.entity, spawn.count}];
        constexpr double rollCount = 2000 * 20;
        const auto chiSquaredTerm = [](double actual, double probability) {
            return std::pow(actual - probability * rollCount, 2) / (probability * rollCount);
        };
        double statistic = chiSquaredTerm(observed[{ogre, 1}], 4.0 / 13);
        double emptyCount = rollCount - observed[{ogre, 1}];
        for (const int count : {1, 2, 3}) {
            statistic += chiSquaredTerm(observed[{rat, count}], 2.0 / 13);
            emptyCount -= observed[{rat, count}];
        }
        statistic += chiSquaredTerm(emptyCount, 3.0 / 13) + chiSquaredTerm(observed[{shells, 1}], 0.4) +
                     chiSquaredTerm(rollCount - observed[{shells, 1}], 0.6);
        EXPECT_EQ(observed.size(), 5U);
        EXPECT_LT(statistic, 20.5) << "critical value for p = 0.001 with five degrees of freedom";
    }
}

GenerationRequest drawRequest() {
    return {.difficulty = *rc::gen::element<std::string>("easy", "hard").as("difficulty"),
            .roomCount = *genInt(2, 20).as("room count")};
}

RC_GTEST_PROP(Spawns, EditingATableAffectsOnlyItsOwnSpawns, ()) {
    Project changed = makePopulatedProject();
    SpawnTableEntry& entry = changed.tables[0].edit().entries[*genInt(0, 1).as("entry")];
    entry.weight = *genInt(0, 50).as("weight");
    entry.count = Range{1, *genInt(1, 5).as("maximum count")};
    const GenerationRequest request = drawRequest();
    const Seed seed = *genSeed();
    Level before = generateLevel(makePopulatedProject(), request, seed);
    Level after = generateLevel(changed, request, seed);
    RC_ASSERT(before.layout == after.layout);
    RC_ASSERT(before.props == after.props);
    RC_ASSERT(before.themes == after.themes);
    for (Level* level : {&before, &after})
        std::erase_if(level->spawns, [](const Spawn& spawn) { return spawn.entity != shells; });
    RC_ASSERT(before.spawns == after.spawns);
}

RC_GTEST_PROP(Spawns, DeletingAPointDoesNotAffectOtherPoints, ()) {
    const int deletedPoint = *genInt(0, 1).as("deleted point");
    Project reduced = makePopulatedProject();
    for (auto& room : reduced.rooms)
        room.edit().spawnPoints.erase(room.edit().spawnPoints.begin() + deletedPoint);
    const GenerationRequest request = drawRequest();
    const Seed seed = *genSeed();
    std::vector<Spawn> expected;
    for (const Spawn& spawn : generateLevel(makePopulatedProject(), request, seed).spawns)
        if (spawn.point != deletedPoint)
            expected.push_back({spawn.room, 0, spawn.entity, spawn.count});
    RC_ASSERT(generateLevel(reduced, request, seed).spawns == expected);
}

TEST(Spawns, NestedTablesRollCountTimes) {
    Project project = makePopulatedProject();
    setValue(project, monstersPath / "entries", R"([{"table": "loot", "count": [2, 4]}])");
    const auto levels = generateLevels(project, 500);
    EXPECT_NEAR(getMeanPerRoom(levels, shells), 0.8 + 3 * 0.8, 0.05);
    for (const Level& level : levels)
        EXPECT_TRUE(std::ranges::is_sorted(level.spawns, {},
                                           [](const Spawn& spawn) { return std::pair(spawn.room, spawn.point); }));
}

TEST(Spawns, RejectsCyclicTablesAndExcessiveNesting) {
    Project project = makePopulatedProject();
    setValue(project, monstersPath / "entries", R"([{"table": "loot", "count": [1, 5000]}])");
    EXPECT_THAT(captureGenerationErrorText(project), HasSubstr("5000 rolls"));
    setValue(project, PropertyPath{} / "tables" / 1 / "entries", R"([{"table": "loot"}])");
    EXPECT_THAT(captureGenerationErrorText(project), HasSubstr("\"loot\" rolls itself"));
}

TEST(Spawns, DepthCurvesScaleWeightsAndChances) {
    Project project = makePopulatedProject();
    setValue(project, monstersPath / "entries" / 1 / "depth_weight", "[[0.5, 0], [1, 10]]");
    setValue(project, PropertyPath{} / "tables" / 1 / "depth_chance", "[[0, 2], [0.5, 0]]");
    const auto levels = generateLevels(project, 100);
    for (const Level& level : levels) {
        const LevelGraph graph(level);
        for (const Spawn& spawn : level.spawns)
            EXPECT_TRUE(spawn.entity == rat ||
                        (spawn.entity == ogre) == (2 * graph.getDepths()[spawn.room] > graph.getMaxDepth()));
    }
    EXPECT_GT(getMeanPerRoom(levels, ogre), 0.05);
    EXPECT_GT(getMeanPerRoom(levels, shells), 0.05);
}

TEST(Spawns, CountsScaleWithPlayersAndCarriedAmmunitionIsBoosted) {
    Project project = makePopulatedProject();
    setValue(project, monstersPath / "player_scale", "[1, 1.5, 2.5]");
    EXPECT_NEAR(getMeanPerRoom(generateLevels(project, 500, {.playerCount = 2}), rat), 1.2 * 1.5, 0.06);
    EXPECT_NEAR(getMeanPerRoom(generateLevels(project, 500, {.playerCount = 4}), rat), 1.2 * 2.5, 0.1);

    setValue(project, PropertyPath{} / "tables" / 1,
             R"({"id": "loot", "carried_boost": 3, "entries": [{"entity": "shells"}, {"entity": null}]})");
    EXPECT_NEAR(getMeanPerRoom(generateLevels(project, 500), shells), 0.75, 0.02);
    EXPECT_NEAR(getMeanPerRoom(generateLevels(project, 500, {.loadout = std::vector<std::string>{}}), shells), 0.5,
                0.02);
}

TEST(Spawns, SupportsExtremeWeightsAndZeroWeightTables) {
    Project project = makePopulatedProject();
    setValue(project, monstersPath / "entries",
             R"([{"entity": "rat", "weight": 1.5e308}, {"entity": "ogre", "weight": 5e307}])");
    setValue(project, PropertyPath{} / "tables" / 1 / "entries" / 0 / "weight", "0");
    const auto levels = generateLevels(project, 300);
    EXPECT_NEAR(getMeanPerRoom(levels, rat), 0.75, 0.03);
    EXPECT_EQ(getMeanPerRoom(levels, shells), 0);
}

TEST(Guarantees, EveryLevelSatisfiesLimitsDropsAndBalance) {
    Project project = makePopulatedProject();
    insertValue(project, PropertyPath{} / "entities" / 3, R"({"id": "relic", "limit": [1, 1]})");
    insertValue(project, PropertyPath{} / "tables" / 1 / "entries" / 1, R"({"entity": "relic", "weight": 1e-9})");
    setValue(project, PropertyPath{} / "entities" / ogre / "limit", "[2, 4]");
    setValue(project, PropertyPath{} / "recipes" / 0 / "balance",
             R"({"target": {"easy": 3, "hard": 1.2}, "within": 0.01})");
    for (const auto& [difficulty, target] : {std::pair("easy", 3.0), {"hard", 1.2}}) {
        const auto baseline = generateLevels(makePopulatedProject(), 300, {.difficulty = difficulty});
        for (const Level& level : generateLevels(project, 300, {.difficulty = difficulty})) {
            EXPECT_EQ(countEntity(level, 3), 1);
            EXPECT_TRUE(Range(2, 4).contains(countEntity(level, ogre)));
            const double balance = (800.0 + 160 * countEntity(level, shells)) /
                                   (30 * countEntity(level, rat) + 200 * countEntity(level, ogre));
            EXPECT_NEAR(balance / target, 1, 0.01 + 1e-9);
            EXPECT_EQ(level.layout, baseline[level.seed].layout);
            EXPECT_EQ(level.props, baseline[level.seed].props);
            for (const Spawn& spawn : level.spawns)
                EXPECT_TRUE((spawn.point == 0) == (spawn.entity <= ogre) &&
                            spawn.count <= (spawn.entity == rat ? 3 : 1));
        }
    }
}

RC_GTEST_PROP(Guarantees, AnyFeasibleEntityLimitsAreSatisfied, ()) {
    Project project = makePopulatedProject();
    const GenerationRequest request = drawRequest();
    std::map<int, CountLimit> limits;
    for (const int entity : {ogre, shells}) {
        // Each room has one point that yields at most one instance of the entity.
        const int min = *genInt(0, *request.roomCount).as("minimum");
        project.entities[entity].edit().limit = limits[entity] = {min, min + *genInt(0, 3).as("maximum - minimum")};
    }
    const Level level = generateLevel(project, request, *genSeed());
    for (const auto& [entity, limit] : limits)
        RC_ASSERT(limit.contains(countEntity(level, entity)));
}

TEST(Guarantees, MaximumEmptiesPointsWithNoAlternativeEntry) {
    Project project = makePopulatedProject();
    setValue(project, monstersPath / "entries", R"([{"entity": "ogre"}])");
    setValue(project, PropertyPath{} / "entities" / ogre / "limit", "[0, 1]");
    std::set<int> rooms;
    for (const Level& level : generateLevels(project, 100)) {
        ASSERT_EQ(countEntity(level, ogre), 1);
        rooms.insert(std::ranges::find(level.spawns, ogre, &Spawn::entity)->room);
    }
    EXPECT_GT(rooms.size(), 15U);
}

TEST(Guarantees, InfeasibleConstraintsAreReportedWithTheirPath) {
    Project project = makePopulatedProject();
    setValue(project, PropertyPath{} / "recipes" / 0 / "balance", R"({"target": 0.01})");
    EXPECT_THAT(captureGenerationErrorText(project),
                HasSubstr("recipes[0].balance: The balance rule of \"maze\" requires 0.01"));
    setValue(project, PropertyPath{} / "entities" / ogre / "limit", "[21, null]");
    EXPECT_THAT(captureGenerationErrorText(project),
                HasSubstr("entities[1].limit: The limit of \"ogre\" requires at least 21"));
}

TEST(Props, RespectChancesGroupCountsAndLimits) {
    Project project = makePopulatedProject();
    setInEveryRoom(project, "prop_groups", R"([{"id": "junk", "count": [1, 2]}])");
    setInEveryRoom(project, "props", R"([{"id": "crate", "at": [0,0,0], "chance": 0.3},
        {"id": "can", "at": [0,0,0], "group": "junk"}, {"id": "box", "at": [0,0,0], "group": "junk", "chance": 0.1},
        {"id": "idol", "at": [0,0,0], "group": "junk", "limit": 3}, {"id": "idol", "at": [0,0,0]},
        {"id": "ghost", "at": [0,0,0], "group": "junk", "chance": 0}])");
    std::array<double, 6> useCounts{};
    double idolRoomIndexSum = 0;
    for (const Level& level : generateLevels(project, 400)) {
        std::vector<int> junkCounts(20);
        int idolCount = 0;
        for (const PlacedProp& prop : level.props) {
            ++useCounts[prop.prop];
            junkCounts[prop.room] += prop.prop >= 1 && prop.prop <= 3 ? 1 : 0;
            idolCount += prop.prop == 3 || prop.prop == 4 ? 1 : 0;
            idolRoomIndexSum += prop.prop == 3 || prop.prop == 4 ? prop.room : 0;
        }
        EXPECT_THAT(junkCounts, testing::Each(testing::AnyOf(1, 2)));
        EXPECT_EQ(idolCount, 3);
        EXPECT_TRUE(std::ranges::is_sorted(level.props, {}, &PlacedProp::room));
    }
    EXPECT_NEAR(useCounts[0] / 8000, 0.3, 0.02);
    EXPECT_GT(useCounts[1], 1.5 * useCounts[2]);
    EXPECT_EQ(useCounts[5], 0);
    EXPECT_NEAR(idolRoomIndexSum / 1200, 9.5, 1) << "limited props must be uniform over room indexes";
}

TEST(Themes, AreSelectedPerFloorOrPerRoomByWeight) {
    Project project = makePopulatedProject();
    setValue(project, PropertyPath{} / "themes" / 2 / "weight", "0");
    std::set<int> usedThemes;
    for (const Level& level : generateLevels(project, 50)) {
        std::map<int, int> themeByFloor;
        for (int room = 0; room < 20; ++room)
            EXPECT_EQ(themeByFloor.emplace(level.getBounds(room).position.y, level.themes[room]).first->second,
                      level.themes[room]);
        usedThemes.insert(level.themes.begin(), level.themes.end());
    }
    EXPECT_EQ(usedThemes, (std::set{0, 1}));

    setValue(project, PropertyPath{} / "recipes" / 0 / "theme_by", R"("room")");
    project.rooms.erase(project.rooms.begin() + findIndexById(project.rooms, "stairwell"));
    EXPECT_THAT(generateLevels(project, 1)[0].themes, testing::IsSupersetOf({0, 1}));
}

} // namespace
} // namespace warren
