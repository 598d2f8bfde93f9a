#include "core/generation/prefabs/doorways.h"
#include "core/model/project_file.h"
#include "core/model/room.h"
#include "core/model/spawning.h"
#include "core/runtime/game_pack.h"
#include "core/runtime/generator.h"
#include "core/runtime/level_hash.h"
#include "tests/core/runtime/c_api/c_api_fixture.h"
#include "tests/support/test_environment.h"

#include <glm/gtc/quaternion.hpp>
#include <gmock/gmock.h>

#include <atomic>
#include <thread>

namespace warren {
namespace {

static_assert(sizeof(warren_object) == 84 && sizeof(warren_event) == 24 && sizeof(warren_error) == 512,
              "the bindings hard-code these sizes");

class CInterface : public CApiFixture {
protected:
    void SetUp() override {
        ASSERT_EQ(loadAndGenerate(pack), WARREN_OK) << error.message;
        ASSERT_EQ(warren_direct(context, level, &director, &error), WARREN_OK);
    }

    /// Calls every function that takes a handle, with otherwise valid arguments. Passes NULL unless `hasOutputs`.
    std::vector<warren_status> callAllFunctions(warren_context* callContext, std::uint32_t projectHandle,
                                                std::uint32_t levelHandle, std::uint32_t directorHandle,
                                                bool hasOutputs) {
        const auto pointerTo = [hasOutputs](auto& value) { return hasOutputs ? &value : nullptr; };
        warren_project_info projectInfo;
        warren_level_info levelInfo;
        warren_director_info directorInfo;
        std::uint32_t output = 0;
        std::int32_t room = 0;
        const warren_event* events = nullptr;
        const float feet[3]{};
        std::vector statuses{
            warren_describe_project(callContext, projectHandle, pointerTo(projectInfo), &error),
            warren_generate(callContext, projectHandle, pointerTo(settings), &output, nullptr),
            warren_generate(callContext, projectHandle, &settings, pointerTo(output), &error),
            warren_describe_level(callContext, levelHandle, pointerTo(levelInfo), &error),
            warren_read(callContext, levelHandle, WARREN_CAPS, nullptr, 0, pointerTo(output), &error),
            warren_room_at(callContext, levelHandle, 0, 0, 0, pointerTo(room), &error),
            warren_rooms_near(callContext, levelHandle, 0, 2, nullptr, hasOutputs ? 0 : 9, &output, &error),
            warren_direct(callContext, levelHandle, pointerTo(output), &error),
            warren_update(callContext, directorHandle, 1, pointerTo(feet[0]), 1, &events, &output, &error),
            warren_update(callContext, directorHandle, 1, feet, 1, pointerTo(events), &output, &error),
            warren_describe_director(callContext, directorHandle, pointerTo(directorInfo), &error),
            warren_read_live(callContext, directorHandle, nullptr, 0, pointerTo(output), &error),
            warren_save(callContext, directorHandle, nullptr, 0, pointerTo(output), &error)};
        if (hasOutputs)
            statuses.insert(statuses.end(),
                            {warren_remove(callContext, directorHandle, 0, 1, &error),
                             warren_wake(callContext, directorHandle, 0, &error),
                             warren_set_sight_test(callContext, directorHandle, nullptr, nullptr, &error)});
        else
            statuses.insert(statuses.end(), {warren_restore(callContext, directorHandle, nullptr, 9, &error),
                                             warren_load(callContext, nullptr, 9, &output, &error)});
        return statuses;
    }

    const std::string projectJson = readFileOrEmpty(getSourceDirectory() / "tests/game/every_rule.warren");
    const std::string pack = serializeGamePack(projectJson, "meshes");
    warren_director director = 0;
};

Vec3 applyObjectTransform(const warren_object& object, Vec3 local) {
    const auto& [x, y, z, w] = object.rotation;
    return Vec3(object.position[0], object.position[1], object.position[2]) +
           glm::quat(w, x, y, z) * (local * Vec3(object.scale[0], object.scale[1], object.scale[2]));
}

TEST_F(CInterface, MatchesTheCppApiInHashTransformsAndAssets) {
    const Level reference = generateLevel(readProject(projectJson), {}, 0);
    warren_level_info info;
    ASSERT_EQ(warren_describe_level(context, level, &info, nullptr), WARREN_OK);
    EXPECT_EQ(info.hash, hashLevel(reference));
    const Vec3 localPoint{0.3, 1.1, -0.7};
    const auto expectNear = [](Vec3 actual, Vec3 expected) { EXPECT_LT(glm::distance(actual, expected), 1e-3); };
    const auto getRoomMatrix = [&reference](int room) {
        return reference.layout.rooms[room].placement.toMatrix(reference.project->cellSize);
    };

    for (const warren_object& room : readObjects(WARREN_ROOMS)) {
        EXPECT_EQ(getString(room.asset), reference.getPrefab(room.room).asset);
        expectNear(applyObjectTransform(room, localPoint), getRoomMatrix(room.room) * Vec4(localPoint, 1));
    }
    const std::vector<warren_object> props = readObjects(WARREN_PROPS);
    ASSERT_EQ(props.size(), reference.props.size());
    for (std::size_t index = 0; index < props.size(); ++index) {
        const Prop& prop = reference.getPrefab(reference.props[index].room).props[reference.props[index].prop];
        expectNear(applyObjectTransform(props[index], localPoint),
                   getRoomMatrix(props[index].room) *
                       makeTransformMatrix(prop.position * reference.project->cellSize, prop.rotation, prop.scale) *
                       Vec4(localPoint, 1));
    }
    const std::vector<warren_object> spawns = readObjects(WARREN_SPAWNS);
    ASSERT_EQ(spawns.size(), reference.spawns.size());
    for (std::size_t index = 0; index < spawns.size(); ++index) {
        const Spawn& spawn = reference.spawns[index];
        const double yaw = glm::radians(reference.layout.rooms[spawn.room].placement.transformYaw(
            reference.getPrefab(spawn.room).spawnPoints[spawn.point].yaw));
        expectNear(applyObjectTransform(spawns[index], {0, 0, 1}),
                   reference.getPosition(spawn) + Real3{std::sin(yaw), 0, std::cos(yaw)});
        EXPECT_TRUE(getString(spawns[index].name) == reference.project->entities[spawn.entity]->id &&
                    spawns[index].count == spawn.count);
    }
    for (const warren_object& door : readObjects(WARREN_DOORS)) {
        const Vec3 pointPastDoor = applyObjectTransform(door, {0, 1, 0.5});
        int room = -1;
        warren_room_at(context, level, pointPastDoor.x, pointPastDoor.y, pointPastDoor.z, &room, nullptr);
        EXPECT_EQ(room, door.to_room);
    }
    EXPECT_EQ(readObjects(WARREN_CAPS).size(), findSealedSockets(reference).size());
    EXPECT_EQ(getString(readObjects(WARREN_CAPS).front().asset), "Doors/wall");
    EXPECT_THAT((std::vector{getString(readObjects(WARREN_KEYS)[0].name), getString(readObjects(WARREN_KEYS)[1].name)}),
                testing::UnorderedElementsAre("red", "blue"));
}

TEST_F(CInterface, NullStaleAndInvalidArgumentsReturnErrorCodes) {
    using testing::Each;
    EXPECT_THAT(callAllFunctions(context, project, level, director, true), Each(WARREN_OK));
    EXPECT_THAT(callAllFunctions(context, project, level, director, false), Each(WARREN_BAD_ARGUMENT));
    EXPECT_THAT(callAllFunctions(nullptr, project, level, director, true), Each(WARREN_BAD_ARGUMENT));
    EXPECT_THAT(callAllFunctions(context, 0, 0, 0, true), Each(WARREN_BAD_HANDLE));
    EXPECT_THAT(callAllFunctions(context, director, project, level, true), Each(WARREN_BAD_HANDLE));

    warren_object singleObject{};
    std::uint32_t count = 0;
    EXPECT_EQ(warren_read(context, level, WARREN_ROOMS, &singleObject, 1, &count, &error), WARREN_TOO_SMALL);
    EXPECT_EQ(count, 40U);
    EXPECT_EQ(warren_read(context, level, 99, nullptr, 0, &count, &error), WARREN_BAD_INPUT);
    EXPECT_EQ(warren_rooms_near(context, level, 40, 1, nullptr, 0, &count, &error), WARREN_BAD_INPUT);
    settings.step_budget = 1;
    EXPECT_EQ(warren_generate(context, project, &settings, &count, &error), WARREN_NO_LEVEL);
    const std::string longName(2000, 'x');
    settings.recipe = longName.c_str();
    EXPECT_EQ(warren_generate(context, project, &settings, &count, &error), WARREN_BAD_INPUT);
    EXPECT_EQ(std::string(error.message).size(), sizeof error.message - 1);
    const std::vector<std::uint32_t> truncatedSettings{8, 1};
    EXPECT_EQ(warren_generate(context, project, reinterpret_cast<const warren_settings*>(truncatedSettings.data()),
                              &count, &error),
              WARREN_BAD_ARGUMENT);

    EXPECT_EQ(warren_release(context, project, &error), WARREN_OK);
    EXPECT_EQ(readObjects(WARREN_ROOMS).size(), 40U) << "a level outlives its project";
    for (const std::uint32_t handle : {level, director})
        EXPECT_EQ(warren_release(context, handle, &error), WARREN_OK);
    EXPECT_EQ(warren_release(context, level, &error), WARREN_BAD_HANDLE);
    EXPECT_THAT(callAllFunctions(context, project, level, director, true), Each(WARREN_BAD_HANDLE));
    warren_destroy(nullptr);
}

TEST_F(CInterface, RejectsEveryTruncatedOrCorruptPack) {
    warren_project loaded = 0;
    for (std::size_t size = 1; size < pack.size(); ++size) {
        const std::vector<char> truncated(pack.begin(), pack.begin() + static_cast<std::ptrdiff_t>(size));
        ASSERT_EQ(warren_load(context, truncated.data(), size, &loaded, &error), WARREN_BAD_INPUT) << size;
        std::string corrupted = pack;
        corrupted[size] ^= 4;
        ASSERT_EQ(warren_load(context, corrupted.data(), corrupted.size(), &loaded, &error), WARREN_BAD_INPUT) << size;
    }
    EXPECT_NE(parseGamePack(serializeGamePack(projectJson, "other meshes")).hash, parseGamePack(pack).hash);
}

TEST_F(CInterface, ReentrantOrThrowingSightTestReturnsAnErrorCode) {
    warren_level_info info;
    warren_describe_level(context, level, &info, nullptr);
    const warren_event* events = nullptr;
    std::uint32_t count = 0;
    std::function<int()> sightTest = [&] { return warren_wake(context, director, 0, &error); };
    warren_set_sight_test(
        context, director,
        [](void* user, const float*, const float*) { return (*static_cast<std::function<int()>*>(user))(); },
        &sightTest, nullptr);
    EXPECT_EQ(warren_update(context, director, 1, info.start, 1, &events, &count, nullptr), WARREN_OK);
    EXPECT_EQ(error.status, WARREN_BUSY);
    sightTest = []() -> int { throw 1; };
    EXPECT_EQ(warren_update(context, director, 1, info.start, 1, &events, &count, nullptr), WARREN_INTERNAL);
    EXPECT_EQ(warren_wake(context, director, 0, nullptr), WARREN_OK);
}

TEST_F(CInterface, EndlessLevelReloadsIdenticalRooms) {
    settings.recipe = "tunnel";
    warren_endless endless = 0;
    float start[3];
    ASSERT_EQ(warren_start_endless(context, project, &settings, &endless, start, &error), WARREN_OK) << error.message;
    const auto loadRoomsAround = [&](const float* feet) {
        for (int changed = 1; changed != 0;)
            if (warren_update_endless(context, endless, feet, 1, &changed, nullptr) != WARREN_OK)
                break;
        EXPECT_EQ(warren_endless_level(context, endless, &level, nullptr), WARREN_OK);
        std::map<int, std::pair<float, float>> rooms;
        for (const warren_object& room : readObjects(WARREN_ROOMS))
            rooms[room.uid] = {room.position[0], room.position[2]};
        return rooms;
    };
    const auto initialRooms = loadRoomsAround(start);
    EXPECT_EQ(initialRooms.size(), readObjects(WARREN_ROOMS).size());
    EXPECT_FALSE(loadRoomsAround(std::array{9000.F, 0.F, 0.F}.data()).contains(initialRooms.begin()->first));
    EXPECT_EQ(loadRoomsAround(start), initialRooms);
    int changed = 0;
    EXPECT_EQ(warren_update_endless(context, endless, std::array{NAN, 0.F, 0.F}.data(), 1, &changed, nullptr),
              WARREN_BAD_INPUT);
    EXPECT_EQ(warren_update_endless(context, level, start, 1, &changed, nullptr), WARREN_BAD_HANDLE);
}

TEST_F(CInterface, ThreadsThatShareAProjectGetTheSameLevels) {
    const auto computeHashes = [this](int threadCount) {
        std::vector<std::uint64_t> hashes(120);
        std::atomic<std::size_t> nextSeed = 0;
        const auto runWorker = [&] {
            for (std::size_t seed = 0; (seed = nextSeed++) < hashes.size();) {
                warren_settings threadSettings = settings;
                threadSettings.seed = seed;
                threadSettings.recipe = std::array{"maze", "tunnel", "ring"}[seed % 3];
                warren_level generated = 0;
                warren_level_info info{};
                int room = 0;
                EXPECT_EQ(warren_generate(context, project, &threadSettings, &generated, nullptr), WARREN_OK);
                warren_describe_level(context, generated, &info, nullptr);
                EXPECT_EQ(warren_room_at(context, level, 1, 1, 1, &room, nullptr), WARREN_OK);
                EXPECT_THAT(warren_remove(context, director, 0, 1, nullptr), testing::AnyOf(WARREN_OK, WARREN_BUSY));
                warren_release(context, generated, nullptr);
                hashes[seed] = info.hash;
            }
        };
        std::vector<std::jthread> threads(threadCount);
        for (std::jthread& thread : threads)
            thread = std::jthread(runWorker);
        threads.clear();
        return hashes;
    };
    const std::vector<std::uint64_t> parallelHashes = computeHashes(6);
    EXPECT_EQ(parallelHashes, computeHashes(1));
}

} // namespace
} // namespace warren
