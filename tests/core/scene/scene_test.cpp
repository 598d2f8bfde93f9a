#include "core/base/random.h"
#include "core/generation/prefabs/doorways.h"
#include "core/model/recipe.h"
#include "core/model/room.h"
#include "core/model/theme.h"
#include "core/runtime/generator.h"
#include "core/scene/built_in/materials.h"
#include "core/scene/scene_builder.h"
#include "core/scene/style_catalogue.h"
#include "core/tilemap/assets.h"
#include "tests/core/scene/ray_cast.h"
#include "tests/support/test_projects.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <set>

namespace warren {
namespace {

Project makeSingleRoomProject(Room room) {
    Project project;
    project.rooms.emplace_back(std::move(room));
    return project;
}

/// Adds a mirrorable room with a notch, a sliding socket and hatches.
Project makeIrregularRoomProject() {
    Project project = makeSmallProject();
    Room hall = makeBoxRoom("hall", {6, 1, 2}, {Face::MinusX, Face::PlusY, Face::MinusY});
    hall.boxes.push_back({{0, 0, 2}, {2, 2, 2}});
    Socket& slidingSocket = hall.sockets.emplace_back();
    slidingSocket.face = Face::MinusZ;
    slidingSocket.maxSlide = 4;
    slidingSocket.uid = hall.allocateUid();
    hall.weight = 4.0;
    hall.allowMirror = true;
    project.rooms.emplace_back(hall);
    return project;
}

std::ptrdiff_t countInstances(const Scene& scene, InstanceKind kind) {
    return std::ranges::count(scene.instances, kind, &Instance::kind);
}

TEST(Scene, LevelIsWatertightAndEveryDoorIsOpen) {
    SceneBuilder builder;
    for (Seed seed = 0; seed < 4; ++seed) {
        const Level level = generateLevel(makeIrregularRoomProject(), {.roomCount = 8}, seed);
        const Scene scene = builder.buildLevelScene(level, {});
        Random random(seed);
        for (int room = 0; room < 8; ++room) {
            const Room& prefab = level.getPrefab(room);
            for (const Socket& socket : prefab.sockets) {
                const Box socketCells = socket.getCells().getUnion(socket.getCells(socket.maxSlide));
                for (int ray = 0; ray < 25; ++ray) {
                    const auto sampleFraction = [&] { return 0.1 + 0.8 * random.nextDouble(); };
                    const Real3 origin =
                        Real3(socketCells.position) +
                        Real3(socketCells.size) * Real3{sampleFraction(), sampleFraction(), sampleFraction()};
                    const Real3 direction = Real3(getNormal(socket.face)) +
                                            Real3{sampleFraction(), sampleFraction(), sampleFraction()} - 0.5;
                    EXPECT_TRUE(castRay(scene, level.getPosition(room, origin),
                                        level.layout.rooms[room].placement.transformDirection(direction)))
                        << "seed " << seed << ", " << prefab.id;
                }
            }
        }
        for (const Door& door : level.layout.doors) {
            const Doorway doorway = getDoorway(level, door);
            const Vec3 direction(getNormal(doorway.face));
            const Vec3 heightOffset{0, direction.y == 0 ? 1.5 : 0, 0};
            EXPECT_GT(castRay(scene, Vec3(doorway.position) + heightOffset - direction, direction).value_or(0), 2)
                << "seed " << seed;
        }
    }
}

TEST(Scene, TriangleCountIsIndependentOfBoxDecomposition) {
    Room painted = makeBoxRoom("hall", Int3{1}, {});
    for (int cell = 1; cell < 400; ++cell)
        painted.boxes.push_back({{cell % 20, 0, cell / 20}, Int3{1}});
    const auto countShellTriangles = [](const Room& room) {
        return countTriangles(*SceneBuilder().buildPrefabScene(makeSingleRoomProject(room), 0, -1, {}).meshes[0]);
    };
    EXPECT_EQ(countShellTriangles(painted), countShellTriangles(makeBoxRoom("hall", {4000, 1, 4000}, {})));
    EXPECT_LT(countShellTriangles(painted), 100U);
}

TEST(Scene, StairsAndRampsAscendInConfiguredDirection) {
    for (const StructureKind kind : {StructureKind::Stairs, StructureKind::Ramp}) {
        for (const Face ascent : {Face::PlusX, Face::MinusX, Face::PlusZ, Face::MinusZ}) {
            Room room = makeBoxRoom("well", {6, 2, 6}, {});
            room.structures.push_back({{}, kind, {1, 0, 1}, {4, 1, 4}, ascent});
            const Scene scene = SceneBuilder().buildPrefabScene(makeSingleRoomProject(room), 0, -1, {});
            const Vec3 origin = Vec3{6.01, 7, 6.01} + 2.0F * Vec3(getNormal(ascent));
            EXPECT_NEAR(7 - castRay(scene, origin, {0, -1, 0}).value_or(0), 3, 0.21);
        }
    }
}

TEST(Scene, EditReusesUnaffectedMeshes) {
    SceneBuilder builder;
    Project project = makePopulatedProject();
    const auto shell = builder.buildPrefabScene(project, 0, 0, {}).meshes[0];
    project.rooms[0].edit().props[0].position.x += 0.1;
    EXPECT_EQ(builder.buildPrefabScene(project, 0, 0, {}).meshes[0], shell);
    project.rooms[0].edit().sockets.pop_back();
    EXPECT_NE(builder.buildPrefabScene(project, 0, 0, {}).meshes[0], shell);
}

TEST(Scene, DefaultThemesHaveDistinctColours) {
    Project project;
    std::set<std::string> colours;
    for (int theme = 0; theme < 12; ++theme) {
        project.themes.emplace_back();
        colours.insert(formatHexColour(getThemeColour(project, theme)));
    }
    EXPECT_EQ(colours.size(), 12U);
    EXPECT_EQ(formatHexColour(parseHexColour("#3aF")), "#33aaff");
}

TEST(Scene, WallPiecesTileFacesExceptSockets) {
    Project project = makeSingleRoomProject(makeBoxRoom("hall", {4, 1, 5}, {Face::PlusX}));
    Theme& theme = project.themes.emplace_back().edit();
    theme.wall.piece = "partition";
    const Scene scene = SceneBuilder().buildPrefabScene(project, 0, 0, {});
    // The piece is 2 m wide and 2.3 m high, so each of the 17 closed cell walls needs two.
    EXPECT_EQ(countInstances(scene, InstanceKind::Shell), 1 + 2 * 17);
    EXPECT_FALSE(castRay(scene, {4, 1, 5}, {1, 0, 0}));
    EXPECT_NEAR(castRay(scene, {4, 1, 5}, {-1, 0, 0}).value_or(0), 3.79, 0.02);
}

TEST(Scene, SelectsDoorAndCapVariantsByWeight) {
    Project project = makeSmallProject();
    SocketType& type = project.socketTypes.emplace_back().edit();
    type.id = "door";
    type.doors = {{{}, "vent", 3.0}, {{}, "screen", 1.0}, {{}, "tank", 0.0}};
    type.caps = {{{}, "lockers"}};
    const Level level = generateLevel(project, {.roomCount = 400}, 1);
    const Scene scene = SceneBuilder().buildLevelScene(level, {});
    NameMap<double> instanceCounts;
    for (const Instance& instance : scene.instances)
        ++instanceCounts[scene.meshes[instance.meshIndex]->name];
    EXPECT_NEAR(instanceCounts["vent"] / 399, 0.75, 0.07);
    EXPECT_EQ(instanceCounts["vent"] + instanceCounts["screen"], level.layout.doors.size());
    EXPECT_EQ(instanceCounts["lockers"], findSealedSockets(level).size());
}

TEST(Scene, MissingMeshUsesPlaceholderAndKeepsItsLight) {
    Room room = makeBoxRoom("hall", {4, 1, 4}, {});
    room.props.push_back({{}, "statue", {1, 0, 2}});
    room.props[0].light.emplace().colour = "#ff0000";
    Project project = makeSingleRoomProject(room);
    project.pieces.emplace_back(Piece{{}, "statue", "gone.glb"});
    const Scene scene = SceneBuilder().buildPrefabScene(project, 0, -1, {});
    EXPECT_EQ(scene.meshes[scene.instances.back().meshIndex]->parts[0].material, getPlaceholderMaterial());
    ASSERT_EQ(scene.lights.size(), 1U);
    EXPECT_EQ(scene.lights[0].position, (Vec3{2, 0.5, 4}));
    EXPECT_EQ(scene.lights[0].colour, (Vec3{1, 0, 0}));
}

} // namespace
} // namespace warren
