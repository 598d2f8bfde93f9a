#include "tests/core/generation/generation_fixtures.h"

#include "core/base/random.h"
#include "core/model/project_file.h"
#include "core/model/room_validation.h"
#include "tests/support/level_oracle.h"

#include <gmock/gmock.h>

namespace warren {
namespace {

/// Has the interface of Random, but each value is a RapidCheck pick, which shrinks independently.
struct ShrinkableRandom {
    int nextInt(int min, int max) { return pickInt(min, max); }
    int nextIndex(std::size_t count) { return pickInt(0, static_cast<int>(count) - 1); }
    double nextDouble() { return pickInt(0, 99) / 100.0; }
    bool nextBool(double probability) { return pickInt(1, 100) > 100 * (1 - probability); }
};

void addRandomSocket(Room& room, auto& random, PrefabFeatures features) {
    const Box& box = room.boxes[random.nextIndex(room.boxes.size())];
    Socket socket;
    socket.face = allFaces[random.nextIndex(6)];
    socket.position =
        box.position + Int3{random.nextIndex(box.size.x), random.nextIndex(box.size.y), random.nextIndex(box.size.z)};
    socket.position[getAxis(socket.face)] =
        isPositive(socket.face) ? box.getEnd()[getAxis(socket.face)] - 1 : box.position[getAxis(socket.face)];
    socket.maxSlide = features.hasSlidingSockets ? random.nextIndex(4) : 0;
    socket.required = features.hasRequiredSockets && random.nextBool(0.4);
    if (features.hasSpecialSockets && !room.sockets.empty()) {
        socket.type = random.nextBool(0.15) ? "gate" : "door";
        socket.size.x = random.nextBool(0.15) ? 2 : 1;
        socket.direction = random.nextBool(0.8)   ? SocketDirection::Both
                           : random.nextBool(0.5) ? SocketDirection::In
                                                  : SocketDirection::Out;
        socket.group = random.nextBool(0.1) ? 1 : 0;
    }
    const auto overlapsSocket = [&](const Socket& existing) {
        return existing.face == socket.face &&
               existing.getCells()
                   .getUnion(existing.getCells(existing.maxSlide))
                   .overlaps(socket.getCells().getUnion(socket.getCells(socket.maxSlide)));
    };
    socket.uid = room.allocateUid();
    if ((getAxis(socket.face) != 1 || features.hasSpecialSockets) && isSocketOnOuterWall(room, socket) &&
        std::none_of(room.sockets.begin(), room.sockets.end(), overlapsSocket))
        room.sockets.push_back(socket);
}

Room makeRandomRoom(auto& random, PrefabFeatures features) {
    Room room;
    room.tags = {random.nextBool(0.5) ? "red" : "blue"};
    room.allowMirror = random.nextBool(0.5);
    room.weight = random.nextBool(0.2) ? 40.0 : 0.2 + 2 * random.nextDouble();
    const Int3 origin{random.nextInt(-5, 5), random.nextInt(-1, 1), random.nextInt(-5, 5)};
    room.boxes = {
        {origin, {random.nextInt(2, 7), features.hasMultipleFloors ? random.nextInt(1, 2) : 1, random.nextInt(2, 7)}}};
    if (random.nextBool(0.5))
        room.boxes.push_back({origin, {random.nextInt(1, 3), 1, random.nextInt(5, 9)}});
    for (int socketCount = random.nextInt(1, 5), attempt = 0; std::ssize(room.sockets) < socketCount && attempt < 200;
         ++attempt)
        addRandomSocket(room, random, features);
    if (features.hasCountLimits && random.nextBool(0.5)) {
        const bool hasOnlySimpleSockets =
            std::all_of(room.sockets.begin(), room.sockets.end(), [](const Socket& socket) {
                return getAxis(socket.face) != 1 &&
                       (!socket.required || (socket.direction == SocketDirection::Both && socket.group == 0 &&
                                             socket.type == "door" && socket.size.x == 1));
            });
        room.limit.min = hasOnlySimpleSockets ? random.nextIndex(3) : 0;
        room.limit.max = room.limit.min + random.nextIndex(4);
    }
    return room;
}

Project assembleProject(auto& random, PrefabFeatures features, const std::function<std::vector<Room>()>& makeRooms) {
    using enum Face;
    Project project;
    project.rooms = {makeBoxRoom("passage", {random.nextInt(1, 3), 1, random.nextInt(2, 5)}, {MinusZ, PlusZ}),
                     makeBoxRoom("fork", {random.nextInt(3, 5), 1, random.nextInt(3, 5)}, {MinusZ, MinusX, PlusX}),
                     makeBoxRoom("closet", {random.nextInt(1, 3), 1, 2}, {MinusZ})};
    for (int index = 0; const Room& room : makeRooms())
        project.rooms.emplace_back(room).edit().id = "room" + std::to_string(index++);
    if (features.hasConnectors) {
        std::vector<Room> connectors{makeBoxRoom("link", {1, 1, 1}, {MinusZ, PlusZ}),
                                     makeBoxRoom("long link", {1, 1, random.nextInt(2, 4)}, {MinusZ, PlusZ}),
                                     makeBoxRoom("elbow", {1, 1, 1}, {MinusZ, PlusX})};
        if (features.hasMultipleFloors)
            connectors.push_back(*makeSmallProject().rooms[4]);
        for (Room& connector : connectors) {
            connector.tags = {"link"};
            project.rooms.emplace_back(connector);
        }
    }
    project.recipes.emplace_back().edit().id = "random";
    return project;
}

} // namespace

Project makeRandomProject(Seed seed, PrefabFeatures features) {
    Random random(mixBits(seed));
    return assembleProject(random, features, [&] {
        std::vector<Room> rooms(random.nextInt(2, 9));
        std::ranges::generate(rooms, [&] { return makeRandomRoom(random, features); });
        return rooms;
    });
}

rc::Gen<Project> genProject(PrefabFeatures features) {
    const rc::Gen<Room> rooms = rc::gen::exec([features] {
        ShrinkableRandom random;
        return makeRandomRoom(random, features);
    });
    return rc::gen::exec([features, rooms] {
        ShrinkableRandom random;
        return assembleProject(random, features,
                               [&] { return *rc::gen::resize(9, rc::gen::container<std::vector<Room>>(rooms)); });
    });
}

void showValue(const Project& project, std::ostream& stream) {
    stream << writeProject(project);
}

int pickInt(int min, int max) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(min, max + 1));
}

std::vector<std::string> findGenerationErrors(const Project& project, Seed seed) {
    Level level;
    if (const auto failure = Generator(std::make_shared<const Project>(project), {}).generateLayout(seed, level))
        return {failure->diagnostic.message};
    return findRuleViolations(level);
}

void setRecipeJson(Project& project, const std::string& json) {
    setValue(project, PropertyPath{} / "recipes" / 0, R"({"id": "test", )" + json + "}");
}

void setRoomProperty(Project& project, const std::string& id, const std::string& key, const std::string& json) {
    setValue(project, PropertyPath{} / "rooms" / findIndexById(project.rooms, id) / key, json);
}

void expectValidLevels(const Project& project, int seedCount, const std::function<void(const Level&)>& inspect,
                       const GenerationRequest& request) {
    try {
        Generator generator(std::make_shared<const Project>(project), request);
        Level level;
        for (Seed seed = 0; seed < static_cast<Seed>(seedCount); ++seed) {
            const std::optional<LayoutFailure> failure = generator.generateLayout(seed, level);
            ASSERT_FALSE(failure) << "seed " << seed << ": " << failure->diagnostic.message << "\n"
                                  << writeProject(project);
            ASSERT_THAT(findRuleViolations(level), testing::IsEmpty()) << "seed " << seed << "\n"
                                                                       << writeProject(project);
            if (inspect)
                inspect(level);
        }
    } catch (const JobError& error) {
        ADD_FAILURE() << error.what() << "\n" << writeProject(project);
    }
}

Diagnostic captureGenerationError(const Project& project) {
    try {
        generateLevel(project, {}, 1);
        return {};
    } catch (const JobError& error) {
        return error.diagnostic;
    }
}

} // namespace warren
