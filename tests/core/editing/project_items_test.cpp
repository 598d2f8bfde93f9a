#include "core/editing/project_items.h"
#include "core/model/property_editing.h"
#include "core/model/room.h"
#include "core/model/spawning.h"
#include "core/model/validation.h"
#include "tests/support/test_projects.h"

#include <gmock/gmock.h>

namespace warren {
namespace {

using testing::ElementsAre;

TEST(ProjectItemsTest, DuplicatesWithUniqueIdsAndRemovesInEveryCollection) {
    for (const CollectionInfo& collection : getLibraryCollections()) {
        Project project;
        const PropertyPath firstPath = PropertyPath{} / collection.key / std::size_t{0};
        if (&collection == findCollection("pieces") || &collection == findCollection("levels"))
            insertValue(project, firstPath,
                        R"({"id": "a", "file": "a.glb", "recipe": "maze", "seed": "1", "layout": {}})");
        else
            addProjectItem(project, collection.key);
        const std::string name = getIds(project, collection.key).at(0);
        const Selection copies = duplicateProjectItems(project, {firstPath, firstPath, firstPath});
        removeProjectItems(project, {firstPath, copies.at(1)});
        EXPECT_THAT(getIds(project, collection.key), ElementsAre(name + "_2", name + "_4"));
    }
}

TEST(ProjectItemsTest, PastedRoomIncludesDependenciesAndConformsToTargetDifficulties) {
    Project source = makePopulatedProject();
    setValue(source, PropertyPath{} / "rooms" / std::size_t{0} / "weight", R"({"easy": 4, "hard": 9})");
    setValue(source, PropertyPath{} / "rooms" / std::size_t{0} / "mesh", R"({"file": "art/a.glb"})");
    const std::string serialized = serializeItems(source, "/one/game", {PropertyPath{} / "rooms" / std::size_t{0}});

    Project target = makeDefaultProject();
    target.difficulties = {"hard", "insane"};
    EXPECT_EQ(deserializeItems(target, "/one/other", serialized).size(), 1U);
    EXPECT_THAT(validateProject(target), testing::IsEmpty());
    EXPECT_TRUE(findById(target.entities, "ogre"));
    EXPECT_EQ(target.rooms[0]->weight.getValue("hard"), 9);
    EXPECT_EQ(target.rooms[0]->mesh->file, "../game/art/a.glb");

    const std::size_t tableCount = target.tables.size();
    deserializeItems(target, "/one/other", serialized);
    EXPECT_THAT(getIds(target, "rooms"), ElementsAre("passage", "passage_2"));
    EXPECT_EQ(target.tables.size(), tableCount);
}

} // namespace
} // namespace warren
