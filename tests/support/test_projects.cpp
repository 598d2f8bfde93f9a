#include "tests/support/test_projects.h"

#include "core/model/project_file.h"
#include "core/model/property_editing.h"
#include "core/model/recipe.h"
#include "core/model/room.h"
#include "tests/support/test_environment.h"

namespace warren {

Room makeBoxRoom(const std::string& id, Int3 size, const std::vector<Face>& faces) {
    Room room;
    room.id = id;
    room.boxes = {{Int3{0}, size}};
    for (const Face face : faces) {
        Socket socket;
        socket.face = face;
        socket.position = {size.x / 2, 0, size.z / 2};
        socket.position[getAxis(face)] = isPositive(face) ? size[getAxis(face)] - 1 : 0;
        socket.uid = room.allocateUid();
        room.sockets.push_back(socket);
    }
    return room;
}

Project makeSmallProject() {
    using enum Face;
    Room stairwell = makeBoxRoom("stairwell", {1, 2, 4}, {MinusZ, PlusZ});
    stairwell.sockets[1].position.y = 1;
    Project project;
    project.rooms = {makeBoxRoom("passage", {1, 1, 3}, {MinusZ, PlusZ}),
                     makeBoxRoom("corner", {1, 1, 1}, {MinusZ, PlusX}),
                     makeBoxRoom("fork", {3, 1, 3}, {MinusZ, MinusX, PlusX}),
                     makeBoxRoom("chamber", {5, 1, 5}, {MinusZ, PlusZ, MinusX, PlusX}),
                     stairwell,
                     makeBoxRoom("closet", {3, 1, 2}, {MinusZ})};
    project.recipes.emplace_back().edit().id = "maze";
    return project;
}

Project makePopulatedProject() {
    Project project = makeSmallProject();
    const PropertyPath root;
    setValue(project, root / "difficulties", R"(["easy", "hard"])");
    setValue(project, root / "themes", R"([{"id": "red"}, {"id": "green"}, {"id": "blue"}])");
    setValue(project, root / "weapons", R"([{"id": "shotgun", "damage": 20, "start_rounds": 40}])");
    setValue(project, root / "loadout", R"(["shotgun"])");
    setValue(project, root / "entities", R"([{"id": "rat", "kind": "enemy", "health": 30},
        {"id": "ogre", "kind": "enemy", "health": 200}, {"id": "shells", "kind": "item", "rounds": {"shotgun": 8}}])");
    setValue(project, root / "tables", R"([
        {"id": "monsters", "entries": [{"entity": "rat", "weight": 6, "count": [1, 3]},
            {"entity": "ogre", "weight": {"easy": 1, "hard": 4}}, {"entity": null, "weight": 3}]},
        {"id": "loot", "chance": {"easy": 0.8, "hard": 0.4}, "entries": [{"entity": "shells"}]}])");
    for (std::size_t room = 0; room < project.rooms.size(); ++room) {
        setValue(project, root / "rooms" / room / "props", R"([{"id": "crate", "at": [0.2, 0, 0.8], "chance": 0.5}])");
        setValue(project, root / "rooms" / room / "spawns",
                 R"([{"table": "monsters", "at": [0.5, 0, 0.5]}, {"table": "loot", "at": [0.7, 0, 0.3]}])");
    }
    return project;
}

Project loadTestProject(const std::string& name) {
    return readProject(readFileOrEmpty(getSourceDirectory() / "tests/inputs/projects" / (name + ".warren")), name);
}

} // namespace warren
