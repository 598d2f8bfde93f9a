// tests/inputs/format_1 uses every setting of project format 1. It is frozen: if a test fails, fix the reader.
#include "core/generation/pins.h"
#include "core/model/project_file.h"
#include "core/model/recipe.h"
#include "core/model/stored_layout.h"
#include "core/model/validation.h"
#include "core/project/linked_file_cache.h"
#include "core/project/project_store.h"
#include "core/reflection/traversal.h"
#include "core/runtime/generator.h"
#include "tests/support/test_environment.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace warren {
namespace {

class Format1 : public testing::Test {
protected:
    const std::filesystem::path path = getSourceDirectory() / "tests/inputs/format_1/everything.warren";
    const Project project = loadProject(path);
};

TEST_F(Format1, HasNoUnknownKeys) {
    traverseProject(project, [](const TraversalNode& node) {
        if (node.type.kind != TypeDescriptor::Kind::Record || !node.type.getUnknownKeys)
            return;
        EXPECT_THAT(*node.type.getUnknownKeys(const_cast<void*>(node.type.getRecord(node.value))), testing::IsEmpty())
            << node.getPath().toString();
    });
    for (const Diagnostics& diagnostics :
         {validateProject(project), LinkedFileCache().resolveFiles(project, path.parent_path()).diagnostics})
        for (const Diagnostic& diagnostic : diagnostics)
            ADD_FAILURE() << diagnostic.message;
}

TEST_F(Format1, SavePreservesEveryValue) {
    using nlohmann::json;
    EXPECT_EQ(json::diff(json::parse(readFileOrEmpty(path)), json::parse(serializeForSave(project))), json::array());
}

TEST_F(Format1, EveryRecipeGeneratesLevel) {
    for (const CopyOnWrite<Recipe>& recipe : project.recipes)
        EXPECT_NO_THROW(generateLevel(project, {recipe->id}, 1)) << recipe->id;
}

TEST_F(Format1, SavedLevelsRoundTrip) {
    ASSERT_EQ(project.savedLevels.size(), 2U);
    Project resaved = project;
    resaved.savedLevels.clear();
    for (const CopyOnWrite<SavedLevel>& saved : project.savedLevels)
        saveLevel(resaved, generateLevel(project, {.savedLevel = saved->id}, 0), saved->id);
    EXPECT_EQ(writeProject(resaved), writeProject(project));
}

} // namespace
} // namespace warren
