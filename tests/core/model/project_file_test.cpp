#include "core/model/project_file.h"
#include "core/model/property_editing.h"
#include "core/model/recipe.h"
#include "core/model/room.h"
#include "core/model/spawning.h"
#include "core/model/validation.h"
#include "tests/support/test_projects.h"

#include <gmock/gmock.h>

#include <set>
#include <sstream>

namespace warren {
namespace {

using testing::HasSubstr;

std::string makeRoomProjectJson(const std::string& roomFields) {
    return "{\"format\": 1,\n\"rooms\": [\n{\"id\": \"hall\", \"boxes\": [{\"at\": [0, 0, 0], \"size\": [3, 1, "
           "3]}],\n" +
           roomFields + "}]}";
}

std::string captureReadError(const std::string& text) {
    try {
        readProject(text, "game.warren");
    } catch (const InputError& error) {
        return error.what();
    }
    return "no error";
}

TEST(ProjectFile, RoundTripPreservesValueAndBytes) {
    const Project project = readProject(writeProject(makePopulatedProject()));
    EXPECT_EQ(project, makePopulatedProject());
    EXPECT_EQ(writeProject(project), writeProject(makePopulatedProject()));
}

TEST(ProjectFile, OneEditChangesOneLine) {
    const auto getLines = [](const Project& project) {
        std::multiset<std::string> result;
        std::istringstream text(writeProject(project));
        for (std::string line; std::getline(text, line);)
            result.insert(line);
        return result;
    };
    Project edited = makePopulatedProject();
    removeValue(edited, PropertyPath{} / "rooms" / 3 / "sockets" / 1);
    const auto before = getLines(makePopulatedProject());
    const auto after = getLines(edited);
    EXPECT_EQ(before.size(), after.size() + 1);
    EXPECT_TRUE(std::includes(before.begin(), before.end(), after.begin(), after.end()));
}

TEST(ProjectFile, AcceptsBomCommentsCrlfAndLenientTypes) {
    const Project canonical = readProject(makeRoomProjectJson(R"("limit": [1, null], "tags": ["7"])"));
    EXPECT_EQ(canonical.rooms[0]->limit, (CountLimit{1, unlimited}));
    EXPECT_EQ(
        readProject("\xEF\xBB\xBF" +
                    makeRoomProjectJson(
                        "// a note\r\n\"limit\": [1.0, null], /* and another */ \"tags\": [7], \"mirror\": null\r\n")),
        canonical);
}

TEST(ProjectFile, PreservesUnknownKeysAtEveryDepth) {
    const std::string text = R"({"format": 1, "studio": {"a": [1, 2]}, "rooms": [{"id": "hall", "artist": "é\"",
        "boxes": [{"at": [0, 0, 0], "size": [1, 1, 1], "note": 5}], "sockets": [{"at": [0, 0, 0], "face": "+x", "sound": null}]}]})";
    const std::string saved = writeProject(readProject(text));
    for (const char* expected :
         {R"("studio": {"a":[1,2]})", R"("artist": "é\"")", R"("size": [1, 1, 1], "note": 5})", R"("sound": null)"})
        EXPECT_THAT(saved, HasSubstr(expected));
    EXPECT_EQ(readProject(saved), readProject(text));
}

TEST(ProjectFile, ErrorsReportLocationPathAndCause) {
    EXPECT_EQ(captureReadError(makeRoomProjectJson(R"("weight": "heavy")")),
              "game.warren:4:17: rooms[0].weight: expected a number, but found \"heavy\"");
    EXPECT_THAT(captureReadError(makeRoomProjectJson(R"("sockets": [{"at": [0, 0, 0], "face": "up"}])")),
                HasSubstr("rooms[0].sockets[0].face: expected +x, -x, +y, -y, +z or -z"));
    EXPECT_THAT(captureReadError(makeRoomProjectJson(R"("sockets": [{"at": [0, 0.5, 0], "face": "+x"}])")),
                HasSubstr("at[1]: expected an integer, but found 0.5"));
    EXPECT_THAT(captureReadError(makeRoomProjectJson(R"("sockets": [{"face": "+x"}])")),
                HasSubstr("this socket has no \"at\""));
    EXPECT_THAT(captureReadError(makeRoomProjectJson(R"("limit": [3, 2])")),
                HasSubstr("the minimum, 3, is above the maximum, 2"));
    EXPECT_THAT(captureReadError(makeRoomProjectJson(R"("weight": -1)")), HasSubstr("a number of 0 or more"));
    EXPECT_THAT(captureReadError(makeRoomProjectJson(R"("weight": 1, "weight": 2)")),
                HasSubstr("rooms[0].weight: this key is duplicated"));
    EXPECT_THAT(captureReadError(makeRoomProjectJson(R"("weight": 1,)")),
                HasSubstr("game.warren:4:13: this is not valid JSON"));
    EXPECT_THAT(captureReadError(R"({"format": 2, "rooms": 5})"), HasSubstr("use a newer Warren"));
    EXPECT_THAT(captureReadError(R"({"format": 1, "x": )" + std::string(100'000, '[')),
                HasSubstr("nested more than 64 deep"));
}

TEST(ProjectFile, EveryTruncationReportsAnError) {
    const std::string text = writeProject(makePopulatedProject());
    for (std::size_t length = 0; length + 2 < text.size(); length += 7)
        EXPECT_THAT(captureReadError(text.substr(0, length)), testing::StartsWith("game.warren:"));
}

TEST(ProjectFile, UidsDefaultToIndexesAndAreNeverReused) {
    Project project =
        readProject(makeRoomProjectJson(R"("props": [{"id": "a", "at": [0, 0, 0]}, {"id": "b", "at": [0, 0, 0]}])"));
    const PropertyPath propsPath = PropertyPath{} / "rooms" / 0 / "props";
    EXPECT_EQ(getValueJson(project, propsPath / 1 / "uid"), "1");
    const std::string copiedJson = getValueJson(project, propsPath / 1);
    removeValue(project, propsPath / 1);
    project = readProject(writeProject(project));
    insertValue(project, propsPath / 0, copiedJson);
    EXPECT_EQ(getValueJson(project, propsPath / 0 / "uid"), "2");
    EXPECT_EQ(getValueJson(project, propsPath / 1 / "uid"), "0");
}

TEST(Editing, SharesUnmodifiedRecordsAndRejectsInvalidValues) {
    const Project before = makePopulatedProject();
    Project project = before;
    setValue(project, PropertyPath{} / "rooms" / 1 / "weight" / "hard", "4");
    EXPECT_EQ(project.rooms[1]->weight.getValue("hard"), 4);
    EXPECT_EQ(project.rooms[1]->weight.getValue("easy"), 1);
    EXPECT_EQ(before, makePopulatedProject());
    EXPECT_TRUE(project.rooms[0].sharesDataWith(before.rooms[0]));

    project = before;
    EXPECT_THROW(setValue(project, PropertyPath{} / "tables" / 0 / "chance", "2"), InputError);
    EXPECT_THROW(setValue(project, PropertyPath{} / "tables" / 0 / "entries" / 0 / "count" / "default" / 0, "9"),
                 InputError);
    EXPECT_THROW(setValue(project, PropertyPath{} / "rooms" / 99 / "weight", "2"), InputError);
    EXPECT_EQ(project, before);
}

TEST(Editing, RenamingUpdatesEveryReference) {
    Project project = makePopulatedProject();
    renameItem(project, PropertyPath{} / "tables" / 0, "beasts");
    renameItem(project, PropertyPath{} / "entities" / 0, "mouse");
    renameItem(project, PropertyPath{} / "weapons" / 0, "blunderbuss");
    renameItem(project, PropertyPath{} / "difficulties" / 1, "brutal");
    EXPECT_THAT(validateProject(project), testing::IsEmpty());
    for (const char* oldName : {"monsters", "\"rat\"", "shotgun", "hard"})
        EXPECT_THAT(writeProject(project), testing::Not(HasSubstr(oldName)));
    EXPECT_EQ(project.tables[0]->entries[1].weight.getValue("brutal"), 4);
    EXPECT_THROW(renameItem(project, PropertyPath{} / "tables" / 1, "beasts"), InputError);
}

TEST(Validation, ReportsEachErrorKindAndItsFixResolvesIt) {
    const auto expectDiagnostic = [](const PropertyPath& path, const std::string& json,
                                     const std::string& expectedText) {
        Project project = makePopulatedProject();
        setValue(project, path, json);
        const Diagnostics diagnostics = validateProject(project);
        ASSERT_FALSE(diagnostics.empty()) << expectedText;
        EXPECT_THAT(diagnostics[0].message, HasSubstr(expectedText));
        if (diagnostics[0].fix) {
            diagnostics[0].fix->apply(project);
            EXPECT_EQ(validateProject(project).size(), diagnostics.size() - 1) << expectedText;
        }
    };
    const PropertyPath roomPath = PropertyPath{} / "rooms" / 2;
    expectDiagnostic(roomPath / "spawns" / 0 / "table", R"("monstres")", "Did you mean \"monsters\"?");
    expectDiagnostic(roomPath / "id", R"("passage")", "Two rooms are called \"passage\"");
    expectDiagnostic(roomPath / "weight", R"({"easy": 2})", "no value for hard");
    expectDiagnostic(roomPath / "sockets" / 0 / "at", "[1, 0, 1]", "not on an outer wall");
    expectDiagnostic(roomPath / "sockets" / 0 / "slide", "2", "wherever it slides");
    expectDiagnostic(roomPath / "sockets" / 1 / "uid", "0", "have the uid 0");
    expectDiagnostic(roomPath / "props" / 0 / "group", R"("pile")", "no prop group \"pile\"");
    expectDiagnostic(PropertyPath{} / "cell", "[2, 4, 3]", "a cell with equal x and z");
    expectDiagnostic(PropertyPath{} / "recipes" / 0, R"({"id": "a", "method": "grow", "brancing": 1})",
                     "Did you mean \"branching\"?");
}

} // namespace
} // namespace warren
