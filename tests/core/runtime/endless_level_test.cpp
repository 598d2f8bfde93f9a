#include "core/base/diagnostic.h"
#include "core/base/random.h"
#include "core/model/property_editing.h"
#include "core/model/recipe.h"
#include "core/model/room.h"
#include "core/runtime/endless_level.h"
#include "tests/support/level_oracle.h"
#include "tests/support/test_environment.h"
#include "tests/support/test_projects.h"

#include <gmock/gmock.h>

#include <set>

namespace warren {
namespace {

using testing::HasSubstr;

EndlessLevel makeEndlessLevel(const Project& project, Seed seed) {
    return {std::make_shared<const Project>(project), {.roomCount = 50}, seed};
}

/// Omits the violations that are expected at the boundary of the loaded regions.
std::set<std::string> findLoadedRegionViolations(EndlessLevel& level) {
    const std::vector<std::string> allViolations = findRuleViolations(level.getMergedLevel());
    std::set<std::string> violations(allViolations.begin(), allViolations.end());
    violations.erase("a room count limit is violated");
    const auto unconnectedCount =
        std::count(allViolations.begin(), allViolations.end(), "a required socket has no door");
    if (unconnectedCount <= 12)
        violations.erase("a required socket has no door");
    return violations;
}

void expectValidAtRandomPositions(const Project& project) {
    EndlessLevel level = makeEndlessLevel(project, 3);
    Random random(1);
    for (int iteration = 0; iteration < 12; ++iteration) {
        const Real3 player =
            Real3{random.nextInt(-1, 1), random.nextInt(-1, 1), random.nextInt(-1, 1)} * 1e6 + Real3{iteration * 1e4};
        level.updateUntilIdle({&player, 1});
        EXPECT_THAT(findLoadedRegionViolations(level), testing::IsEmpty());
        EXPECT_GT(level.getMergedLevel().layout.rooms.size(), 9U * 20);
    }
}

TEST(Endless, RegionsJoinWithNoOverlapAndEveryRoomCanBeReached) {
    expectValidAtRandomPositions(makePopulatedProject());
}

TEST(Endless, SupportsExternalProjectsAndSideViews) {
    for (const char* name : {"bare", "sideview"}) {
        SCOPED_TRACE(name);
        expectValidAtRandomPositions(loadTestProject(name));
    }
}

TEST(Endless, RegionIsIndependentOfThePlayerRoute) {
    EndlessLevel incremental = makeEndlessLevel(makePopulatedProject(), 5);
    Real3 player = incremental.getStartPosition();
    incremental.updateUntilIdle({&player, 1});
    const Level originRegion = *incremental.findRegionLevel({0, 0});
    std::set<std::size_t> spawnCounts;
    for (; incremental.toRegionCoordinates(player).x < 12; player.x += 5) {
        incremental.updateUntilIdle({&player, 1});
        spawnCounts.insert(incremental.findRegionLevel(incremental.toRegionCoordinates(player))->spawns.size());
        ASSERT_LE(incremental.getMergedLevel().layout.rooms.size(), 12U * 52);
    }
    EXPECT_GT(spawnCounts.size(), 4U);
    EXPECT_EQ(incremental.findRegionLevel({0, 0}), nullptr);
    incremental.updateUntilIdle({&player, 1});

    EndlessLevel teleported = makeEndlessLevel(makePopulatedProject(), 5);
    teleported.updateUntilIdle({&player, 1});
    EXPECT_EQ(teleported.findRegionLevel({12, 0})->layout, incremental.findRegionLevel({12, 0})->layout);
    EXPECT_EQ(teleported.findRegionLevel({12, 0})->spawns, incremental.findRegionLevel({12, 0})->spawns);

    player = incremental.getStartPosition();
    incremental.updateUntilIdle({&player, 1});
    EXPECT_EQ(incremental.findRegionLevel({0, 0})->layout, originRegion.layout);
    EXPECT_EQ(incremental.findRegionLevel({0, 0})->props, originRegion.props);
    EXPECT_NE(makeEndlessLevel(makePopulatedProject(), 6).findRegionLevel({0, 0})->layout, originRegion.layout);
}

TEST(Endless, RoomLimitsApplyPerRegion) {
    Project project = makeSmallProject();
    project.rooms[3].edit().limit = {2, 3};
    EndlessLevel level = makeEndlessLevel(project, 1);
    const std::vector<Real3> players{{0, 0, 0}, {5000, 0, 0}, {0, 0, -5000}};
    int regionCount = 0;
    for (auto change = level.update(players); change.kind == EndlessLevel::RegionChange::Kind::Added;
         change = level.update(players), ++regionCount) {
        const std::vector<PlacedRoom>& rooms = level.findRegionLevel(change.region)->layout.rooms;
        EXPECT_THAT(std::count_if(rooms.begin(), rooms.end(), [](const PlacedRoom& room) { return room.prefab == 3; }),
                    testing::AnyOf(2, 3));
    }
    EXPECT_EQ(regionCount, 26);
}

TEST(Endless, ReportsWhyPrefabsCannotFillARegion) {
    Project project = makeSmallProject();
    project.rooms = {project.rooms[1], project.rooms[5]};
    EXPECT_THAT([&] { makeEndlessLevel(project, 0); },
                testing::ThrowsMessage<JobError>(HasSubstr("leads straight through")));
    project.rooms = {makeSmallProject().rooms[0]};
    EXPECT_THAT([&] { makeEndlessLevel(project, 0); },
                testing::ThrowsMessage<JobError>(HasSubstr("no room turns a corner")));
    project.rooms.push_back(makeSmallProject().rooms[1]);
    EXPECT_THAT([&] { makeEndlessLevel(project, 0); }, testing::ThrowsMessage<JobError>(HasSubstr("Add junctions")));
}

} // namespace
} // namespace warren
