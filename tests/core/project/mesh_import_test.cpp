#include "core/formats/gltf/gltf_writer.h"
#include "core/formats/mesh/mesh_file.h"
#include "core/model/room.h"
#include "core/model/theme.h"
#include "core/project/linked_file_cache.h"
#include "core/project/links.h"
#include "core/project/mesh_import.h"
#include "core/runtime/generator.h"
#include "core/scene/built_in/materials.h"
#include "core/scene/built_in/pieces.h"
#include "core/scene/scene_builder.h"
#include "tests/support/test_environment.h"
#include "tests/support/test_projects.h"

#include <gmock/gmock.h>
#include <meshoptimizer.h>

#include <algorithm>
#include <format>
#include <set>

namespace warren {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using PathList = std::vector<std::filesystem::path>;

std::string formatDoorFaces(const Room& room) {
    std::string faces;
    for (const Socket& socket : room.sockets)
        faces += std::string(isPositive(socket.face) ? "+" : "-") + "xyz"[getAxis(socket.face)];
    return faces;
}

PathList listMeshFiles(const std::filesystem::path& directory) {
    PathList files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(directory))
        if (isMeshFile(entry.path()))
            files.push_back(entry.path());
    std::ranges::sort(files);
    return files;
}

class MeshImport : public testing::Test {
protected:
    /// Writes `room` as a GLB like an authored one: with a ceiling, and offset from the origin.
    std::filesystem::path writeRoomMesh(const Room& room, Real3 cellSize, std::vector<ExportNode> nodes = {}) const {
        Project source;
        source.cellSize = cellSize;
        source.rooms.emplace_back(room);
        const Scene scene = SceneBuilder().buildPrefabScene(source, 0, -1, {});
        nodes.insert(nodes.begin(), {"root", -1, makeYawTransform({-7.3, 1.2, 0.45})});
        for (const Instance& instance : scene.instances)
            nodes.push_back({"part", 0, instance.transform, scene.meshes[instance.meshIndex]});
        return directory.writeFile(room.id + ".glb", encodeGlb(nodes, TargetEngine::None));
    }

    ImportReport importFiles(const PathList& files) { return importMeshes(project, directory.getPath(), files); }

    TemporaryDirectory directory;
    Project project;
};

TEST_F(MeshImport, DetectsCellSizeAndDoorsAtAnyScale) {
    for (const Real3 cellSize : {Real3{3, 3.5, 3}, Real3{2.56, 2.8, 2.56}, Real3{5, 6, 5}, Real3{1.5, 3, 1.5}}) {
        Room bend = makeBoxRoom("bend", {3, 1, 1}, {Face::MinusX});
        bend.boxes.push_back({{2, 0, 1}, {1, 1, 2}});
        bend.sockets.push_back({{}, {2, 0, 2}, Face::MinusX});
        Room stairs = makeBoxRoom("stairs", {1, 2, 6}, {Face::MinusZ, Face::PlusZ});
        stairs.sockets[1].position.y = 1;
        stairs.structures = {{{}, StructureKind::Stairs, {0, 0, 1}, {1, 1, 4}},
                             {{}, StructureKind::Platform, {0, 0, 5}, {1, 1, 1}}};
        project = Project();
        importFiles({writeRoomMesh(makeBoxRoom("hall", {3, 1, 5}, {Face::PlusX, Face::MinusX, Face::MinusZ}), cellSize),
                     writeRoomMesh(bend, cellSize), writeRoomMesh(stairs, cellSize)});
        EXPECT_LT(glm::distance(project.cellSize, cellSize), 0.002)
            << cellSize.x << " became " << project.cellSize.x << ", " << project.cellSize.y;
        ASSERT_EQ(project.rooms.size(), 3U);
        EXPECT_EQ(formatDoorFaces(*project.rooms[0]), "+x-x-z");
        EXPECT_THAT(project.rooms[0]->boxes, ElementsAre(Box{Int3{0}, {3, 1, 5}}));
        EXPECT_LT(glm::distance(project.rooms[0]->mesh->offset, Real3{7.3, -1.2, -0.45}), 0.002);
        EXPECT_EQ(formatDoorFaces(*project.rooms[1]), "-x-x");
        EXPECT_FALSE(project.rooms[1]->containsCell({1, 0, 2}));
        ASSERT_EQ(formatDoorFaces(*project.rooms[2]), "+z-z");
        EXPECT_EQ(project.rooms[2]->sockets[0].position, (Int3{0, 1, 5}));
        EXPECT_EQ(generateLevel(project, {.roomCount = 12}, 1).layout.rooms.size(), 12U);
    }
}

TEST_F(MeshImport, FitsThickCentredWallsAndIgnoresWindows) {
    MeshBuilder builder;
    builder.setMaterial(getBuiltInMaterial("paint", "#888")).addBox({{0, -0.2, 0}, {12, 0, 4}});
    for (const float x : {0.0F, 12.0F})
        builder.addBoxAtBase({x, 0, 0.25}, {1, 4, 1.5})
            .addBoxAtBase({x, 0, 3.75}, {1, 4, 1.5})
            .addBoxAtBase({x, 2.7, 2}, {1, 1.3, 2});
    builder.addBoxAtBase({6, 0, 0}, {12, 4, 1})
        .addBoxAtBase({2, 0, 4}, {4, 4, 1})
        .addBoxAtBase({10, 0, 4}, {4, 4, 1})
        .addBoxAtBase({6, 0, 4}, {4, 1, 1});
    importFiles({directory.writeFile(
        "keep.glb", encodeGlb({{"keep", -1, Mat4{1}, builder.finishMesh("keep")}}, TargetEngine::None))});
    EXPECT_EQ(project.cellSize, Real3{4});
    EXPECT_EQ(formatDoorFaces(*project.rooms.at(0)), "+x-x");
    EXPECT_THAT(project.rooms[0]->boxes, ElementsAre(Box{Int3{0}, {3, 1, 1}}));
}

TEST_F(MeshImport, DecodesMeshoptCompression) {
    const std::array<Vec3, 3> vertices{{{0, 0, 0}, {2, 0, 0}, {0, 3, 1}}};
    std::vector<unsigned char> encoded(meshopt_encodeVertexBufferBound(3, sizeof(Vec3)));
    encoded.resize(meshopt_encodeVertexBuffer(encoded.data(), encoded.size(), vertices.data(), 3, sizeof(Vec3)));
    directory.writeFile("packed.bin", {encoded.begin(), encoded.end()});
    const auto file = directory.writeFile(
        "packed.gltf", R"({"asset": {"version": "2.0"}, "extensionsRequired": ["EXT_meshopt_compression"],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "buffers": [{"uri": "packed.bin"}, {}],
        "bufferViews": [{"buffer": 1, "byteLength": 36, "extensions": {"EXT_meshopt_compression":
            {"buffer": 0, "byteStride": 12, "count": 3, "mode": "ATTRIBUTES", "byteLength": )" +
                           std::to_string(encoded.size()) + "}}}]}");
    EXPECT_EQ(computeMeshBounds(*readMeshFile(file).file.merged).max, (Vec3{2, 3, 1}));
}

TEST_F(MeshImport, RefiningCellSizePreservesExistingRoomSizes) {
    project = makePopulatedProject();
    const Project original = project;
    Room offGridRoom = makeBoxRoom("odd", {5, 1, 4}, {Face::PlusX});
    offGridRoom.sockets[0] = {{}, {4, 0, 1}, Face::PlusX, {2, 1}};
    EXPECT_THAT(importFiles({writeRoomMesh(offGridRoom, original.cellSize / Real3{2, 1, 2})}).messages[0],
                HasSubstr("rescaled"));
    ASSERT_EQ(project.cellSize, (original.cellSize / Real3{2, 1, 2}));
    for (std::size_t room = 0; room < original.rooms.size(); ++room) {
        EXPECT_EQ(project.rooms[room]->props[0].position * project.cellSize,
                  original.rooms[room]->props[0].position * original.cellSize);
        const Aabb3f opening = Aabb3f::fromCells(project.rooms[room]->sockets[0].getOpening(), project.cellSize);
        const Aabb3f originalOpening =
            Aabb3f::fromCells(original.rooms[room]->sockets[0].getOpening(), original.cellSize);
        EXPECT_TRUE(opening.min == originalOpening.min && opening.max == originalOpening.max);
    }
    EXPECT_EQ(project.rooms.back()->sockets[0].size, project.rooms[0]->sockets[0].size);
}

TEST_F(MeshImport, SocketNodesDefineDoorPositions) {
    importFiles({writeRoomMesh(
        makeBoxRoom("vault", {3, 1, 3}, {Face::PlusZ}), {2, 4, 2},
        {{"Socket.001", 0, makeYawTransform({0, 0, 3})}, {"socket_east", 0, makeYawTransform({6, 1, 3})}})});
    ASSERT_EQ(formatDoorFaces(*project.rooms.at(0)), "-x+x");
    for (const Socket& socket : project.rooms[0]->sockets) {
        const Aabb3f opening = Aabb3f::fromCells(socket.getOpening(), project.cellSize);
        EXPECT_EQ(opening.getCentre().z, 3);
        EXPECT_EQ(opening.min.y, 0);
    }
}

TEST_F(MeshImport, KitFileImportsOnePiecePerNodeAtItsPivot) {
    const auto kitFile = directory.writeFile(
        "kit.gltf", encodeGltf({{"kit"},
                                {"crate", 0, makeYawTransform({5, 0, 0}), findBuiltInPiece("crate")},
                                {"tank", 0, makeYawTransform({10, 0, 3}), findBuiltInPiece("tank")}},
                               TargetEngine::None));
    EXPECT_THAT(importFiles({kitFile}).addedPieceIds, ElementsAre("crate", "tank"));
    EXPECT_LT(
        glm::distance(computeMeshBounds(*readMeshFile(kitFile).file.nodes.at("crate")).getCentre(), Vec3{0, 0.45, 0}),
        1e-4);
    EXPECT_THAT(importFiles({kitFile}).addedPieceIds, testing::IsEmpty());
}

TEST_F(MeshImport, RejectsCorruptFilesWithoutChangingProject) {
    const auto validFile = writeRoomMesh(makeBoxRoom("hall", {2, 1, 2}, {Face::PlusX}), {2, 4, 2});
    const std::string bytes = encodeGlb({{"box", -1, Mat4{1}, findBuiltInPiece("box")}}, TargetEngine::None);
    for (std::size_t length = 0; length < bytes.size(); length += 7)
        EXPECT_THROW(readMeshFile(directory.writeFile("cut.glb", bytes.substr(0, length))), InputError) << length;
    std::string corruptBytes = bytes;
    corruptBytes.back() = 9;
    const auto cyclicFile = directory.writeFile(
        "loop.gltf", R"({"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[{"children":[0]}]})");
    EXPECT_THAT(importFiles({cyclicFile}).errors, testing::ElementsAre(HasSubstr("do not form a tree")));
    EXPECT_EQ(project, Project());
    EXPECT_THAT(importFiles({directory.writeFile("wild.glb", corruptBytes), validFile}).errors,
                testing::ElementsAre(HasSubstr("wild.glb cannot be read. A triangle uses vertex")));
    EXPECT_EQ(project.rooms.size(), 1U);
}

TEST_F(MeshImport, ReloadsChangedFilesAndKeepsMissingLinks) {
    const std::string triangle = "mtllib sign.mtl\nusemtl paint\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n";
    directory.writeFile("sign.mtl", "newmtl paint\nmap_Kd C:\\art\\paint.png\n");
    importFiles({directory.writeFile("sign.obj", triangle)});
    LinkedFileCache cache;
    const ResolvedFiles first = cache.resolveFiles(project, directory.getPath());
    ASSERT_EQ(first.diagnostics.size(), 1U);
    EXPECT_EQ(first.diagnostics[0].path.toString(), "pieces[0].texture");
    EXPECT_THAT(first.watchedPaths,
                testing::IsSupersetOf({directory / "sign.obj", directory / "sign.mtl", directory / "paint.png"}));
    EXPECT_EQ(cache.resolveFiles(project, directory.getPath()).assets, first.assets);

    const std::string image = getBuiltInMaterial("tiles", "#fff")->texture->bytes;
    Project relinkedProject = project;
    setLink(relinkedProject, directory.getPath(), first.diagnostics[0].path,
            directory.writeFile("elsewhere/tiles.png", image));
    const ResolvedFiles repaired = cache.resolveFiles(relinkedProject, directory.getPath());
    EXPECT_TRUE(repaired.diagnostics.empty());
    EXPECT_EQ(
        SceneBuilder().buildPieceMesh(relinkedProject, "sign", repaired.assets)->parts[0].material->texture->bytes,
        image);

    directory.writeFile("paint.png", image);
    EXPECT_TRUE(cache.resolveFiles(project, directory.getPath()).diagnostics.empty());
    directory.writeFile("sign.obj", triangle + "f 3/1 2/1 1/1\n");
    EXPECT_EQ(countTriangles(*cache.resolveFiles(project, directory.getPath()).assets.findMesh("sign.obj", "")), 2U);
    std::filesystem::remove(directory / "sign.obj");
    EXPECT_EQ(cache.resolveFiles(project, directory.getPath()).diagnostics.at(0).path.toString(), "pieces[0].file");
}

TEST_F(MeshImport, DetectsKenneyDoorsInBatchAndIncrementalImports) {
    SKIP_WITHOUT_SHARED_DIRECTORY();
    const NameMap<std::string> expectedDoors{{"corridor", "+x-x"},
                                             {"corridor-corner", "-x-z"},
                                             {"corridor-end", "+x"},
                                             {"corridor-junction", "+x-x-z"},
                                             {"corridor-intersection", "+x-x+z-z"},
                                             {"room-corner", "-x-z"},
                                             {"room-small", "+x-x+z-z"},
                                             {"room-wide", "+x-x+z-z"},
                                             {"room-large", "+x-x+z-z"},
                                             {"corridor-wide", "+x-x"},
                                             {"corridor-wide-corner", "-x-z"},
                                             {"corridor-transition", "+x-x"},
                                             {"stairs", "+z-z"}};
    PathList files = listMeshFiles(getSharedDirectory() / "corpus/kenney-dungeon");
    for (int order = 0; order < 2; ++order) {
        project = Project();
        std::ranges::reverse(files);
        if (order == 0)
            importFiles(files);
        else
            for (const auto& file : files)
                importFiles({file});
        EXPECT_EQ(project.cellSize, (Real3{2, 3, 2}));
        EXPECT_EQ(project.rooms.size(), expectedDoors.size());
        std::set<std::string> socketKinds;
        for (const CopyOnWrite<Room>& room : project.rooms) {
            EXPECT_EQ(formatDoorFaces(*room), expectedDoors.at(room->id));
            EXPECT_EQ(room->getBounds().size.y, room->id == "stairs" ? 2 : 1);
            for (const Socket& socket : room->sockets)
                socketKinds.insert(std::format("{} {}x{}", socket.type, socket.size.x, socket.size.y));
        }
        EXPECT_THAT(socketKinds, ElementsAre("door 2x1", "door 4x1"));
    }
}

TEST(MeshFiles, AllFormatsGiveSameTriangleCountAndBounds) {
    SKIP_WITHOUT_SHARED_DIRECTORY();
    const NameMap<std::size_t> expectedTriangles{{"Box", 12},
                                                 {"MeshPrimitiveModes", 16},
                                                 {"MultipleScenes", 2},
                                                 {"NegativeScaleTest", 7724},
                                                 {"OrientationTest", 524},
                                                 {"RiggedSimple", 188},
                                                 {"SimpleMeshes", 2},
                                                 {"SimpleSparseAccessor", 12},
                                                 {"wall", 494},
                                                 {"stairs", 358},
                                                 {"SimpleInstancing", 1500}};
    NameMap<Aabb3f> expectedBounds{{"wall", {{-2, 0, -0.5}, {2, 4, 0.5}}},
                                   {"stairs", {{-2.5, 0, 0}, {2.5, 5.1, 4}}},
                                   {"SimpleSparseAccessor", {Vec3{0}, {6, 4, 0}}},
                                   {"AnimatedMorphCube", {Vec3{-1}, Vec3{1}}}};
    for (const char* corpus : {"corpus/khronos", "corpus/kaykit-dungeon"}) {
        for (const auto& file : listMeshFiles(getSharedDirectory() / corpus)) {
            const LoadedMesh loaded = readMeshFile(file);
            const std::string name = file.stem().stem().string();
            EXPECT_TRUE(loaded.missingImages.empty() && !loaded.file.isKit) << file;
            if (expectedTriangles.contains(name)) {
                EXPECT_EQ(countTriangles(*loaded.file.merged), expectedTriangles.at(name)) << file;
            }
            // The OBJ versions of these models have their moving parts in separate files.
            if (file.extension() == ".obj" && (name == "chest" || name == "floor_tile_big_spikes"))
                continue;
            const Aabb3f bounds = computeMeshBounds(*loaded.file.merged);
            const Aabb3f& first = expectedBounds.try_emplace(name, bounds).first->second;
            EXPECT_LT(glm::distance(bounds.min, first.min) + glm::distance(bounds.max, first.max), 0.02) << file;
        }
    }
}

} // namespace
} // namespace warren
