#include "core/base/diagnostic.h"
#include "core/formats/csv/sheet_import.h"
#include "core/model/project_file.h"
#include "core/model/property_editing.h"
#include "core/model/spawning.h"
#include "core/model/validation.h"
#include "tests/support/test_environment.h"
#include "tests/support/test_projects.h"

#include <gmock/gmock.h>

namespace warren {
namespace {

using testing::HasSubstr;

Project applySheet(const CsvTable& csv, Project project) {
    SheetMapping mapping = inferSheetMapping(project, csv);
    mapping.defaultTable = "drops";
    importSheet(project, csv, mapping);
    return project;
}

Project applySheet(const std::string& text, const Project& project = makePopulatedProject()) {
    return applySheet(parseCsv(text), project);
}

std::string captureSheetError(const std::string& text) {
    try {
        applySheet(text);
    } catch (const InputError& error) {
        return error.what();
    }
    return "none";
}

TEST(Sheets, AllCsvDialectsImportIdentically) {
    const Project expected = applySheet(
        "table,entity,weight,count,chance\nden,rat,1234.5,1..3,0.07\nden,ogre,0.5,2,0.07\nden,nothing,3,1,0.07\n");
    const SpawnTable& den = *expected.tables.back();
    ASSERT_EQ(den.entries.size(), 3U);
    EXPECT_TRUE(den.chance.getValue("easy") == 0.07 && den.entries[0].weight.getValue("hard") == 1234.5 &&
                den.entries[0].count.getValue("easy") == Range(1, 3));
    EXPECT_TRUE(den.entries[1].entity == "ogre" && !den.entries[2].entity);
    for (const char* variant : {
             "\xEF\xBB\xBFTable;Entity;Weight;Count;Chance\r\nden;rat;1.234,5;1-3;7%\r\nden;ogre;0,5;2;7 "
             "%\r\nden;nothing;3;1;0,07\r\n",
             "Spawn list, draft 3;;;;\n;;;;\nTABLE;ENTITY;WEIGHT;COUNT;CHANCE\nden;RAT;1 234,5;1 – "
             "3;0,07\n;;;;\n;Ogre;0,5;2;\n;NONE;3;;\nTotal;;1238;;\n",
             "sep=|\n\"table\" | entity | weight | count | Chance (%)\nden | rat | 1,234.5 | 1 to 3 | "
             "7\nden|ogre|.5|2.0|7\nden||3|1|7\n---\n\nFrom the design notes\n",
             "\tweight\tmax\tmin\tname\ttable\tchance\tnotes\r\t1234.5\t3\t1\trat\tden\t7%\t\"a, "
             "\"\"b\"\"\nc\"\r\t5e-1\t2\t2\togre\tDEN\r\t3\t\t\t-\r",
         })
        EXPECT_EQ(writeProject(applySheet(variant)), writeProject(expected)) << variant;
}

TEST(Sheets, ErrorsNameInvalidOrAmbiguousCell) {
    for (const auto& [text, message] : std::initializer_list<std::pair<const char*, const char*>>{
             {"name;hp\nrat;1.234\n", "Cell B2 (hp): \"1.234\" may mean 1.234 or 1234"},
             {"name\thp\nrat\t2.000\n", "may mean 2 or 2000"},
             {"entity,weight\n,1\n,2\n", "The whole column is empty"},
             {"name,hp\nrat,\"1,234\"\n", "Cell B2 (hp): \"1,234\" may mean"},
             {"name,hp\nrat,1,5\n", "Cell C2: It lies beyond the last header"},
             {"Title\n\nname,hp\nrat,lots\n", "Cell B4 (hp): \"lots\" is not a number"},
             {"name,hp\nrat,-3\n", "must be at least 0"},
             {"name,hp\nrat,3\nRat,4\n", "Cell A3 (name): Row 2 is called"},
             {"name,hp,health\nrat,3,4\n", "Cell C1: Cell B1 is the health already"},
             {"entity,weight,chance\nrat,1,50\n", "write 50%"},
             {"entity,weight,chance\nrat,1,0.5\nogre,1,0.6\n", "Cell C3 (chance): Cell C2 gave this chance as 0.5"},
             {"entity,weight\nrat,25%\nogre,30\n", "Cell B3 (weight): This column mixes"},
             {"entity,weight,count\nrat,1,03-Jan\n", "into a date"},
             {"entity,weight,count\nrat,,2\n", "Cell B2 (weight): It is empty"},
             {"entity,weight_brutal\nrat,1\n", "no difficulty \"brutal\""},
             {"entity,weight\n\"rat,1\n", "Cell A2 opens a quotation mark"},
             {"entity,weight\nr\xE4t,1\n", "Line 2 is not UTF-8"},
             {"foo,bar\n1,2\n", "No column names"},
             {"", "No column names"},
         })
        EXPECT_THAT(captureSheetError(text), HasSubstr(message));
    EXPECT_EQ(applySheet("name;hp\nrat;1.234\nogre;2,5\n").entities[0]->health, 1234);
}

TEST(Sheets, ImportsDifficultyColumnsAndPreservesUnmappedFields) {
    Project project = makePopulatedProject();
    project.tables[0].edit().entries[0].weightLocked = true;
    project = applySheet(
        "table,entity,Easy,Weight (hard),HP\nmonsters,rat,5,,\nmonsters,wolf,1,9,80\nmonsters,loot,2,2,\n", project);
    const std::vector<SpawnTableEntry>& entries = project.tables[0]->entries;
    ASSERT_EQ(entries.size(), 3U);
    EXPECT_TRUE(entries[0].weightLocked && entries[0].count.getValue("easy") == Range(1, 3));
    EXPECT_TRUE(entries[0].weight.getValue("easy") == 5 &&
                entries[0].weight.getValue("hard") ==
                    makePopulatedProject().tables[0]->entries[0].weight.getValue("hard") &&
                entries[1].weight.getValue("hard") == 9);
    EXPECT_EQ(entries[2].table, "loot");
    EXPECT_TRUE(project.entities[0]->health == 30 && project.entities[3]->health == 80 &&
                project.entities[3]->kind == EntityKind::Enemy);
    EXPECT_THAT(validateProject(project), testing::IsEmpty());
}

TEST(Sheets, EmptyCellsKeepExistingValues) {
    for (const char* text : {"entity,health,attack,limit_max\nrat,,,\n",
                             "table,entity,weight,count,locked\nmonsters,rat,,,\nmonsters,ogre,,,\n"}) {
        const Project project = applySheet(text);
        EXPECT_EQ(project.entities, makePopulatedProject().entities) << text;
        EXPECT_EQ(project.tables[0]->entries[0], makePopulatedProject().tables[0]->entries[0]) << text;
    }
    EXPECT_EQ(applySheet("table,entity,easy,hard\nmonsters,wolf,1,\n").tables[0]->entries[0].weight.getValue("hard"),
              0);
}

TEST(Sheets, RoundTripsAndEscapesFormulas) {
    Project project = makePopulatedProject();
    const PropertyPath root;
    setValue(project, root / "entities" / 1, R"({"id": "ogre", "kind": "enemy", "health": 1.234, "attack": 2,
        "stats": {"Gold coins": -5}, "limit": {"easy": [0, 2], "hard": [1, null]}, "asset": "@boss"})");
    setValue(
        project, root / "tables" / 1,
        R"({"id": "loot", "chance": {"easy": 0.125, "hard": 1}, "chance_locked": true, "depth_chance": [[0, 1.125]],
        "player_scale": [1, 1.5], "carried_boost": 2, "entries": [{"table": "monsters", "locked": true, "depth_weight": [[0, 0], [1, 2]]}]})");
    insertValue(project, root / "tables" / 2, R"({"id": "empty", "entries": []})");
    renameItem(project, root / "entities" / 0, "=1+1;\"x\",\n@y");
    renameItem(project, root / "entities" / 2, "'-shells");
    renameItem(project, root / "tables" / 0, "+SUM(A1)");
    for (const char separator : {',', '\t'}) {
        Project rebuilt = project;
        rebuilt.tables.clear();
        rebuilt.entities.clear();
        rebuilt.weapons.clear();
        rebuilt.loadout.clear();
        for (const Sheet sheet : {Sheet::Weapons, Sheet::Entities, Sheet::Tables}) {
            const std::string text = formatSheetCsv(project, sheet, separator);
            EXPECT_THAT(text, testing::Not(testing::ContainsRegex("(\n|[,\t])\"?(=|\\+|@b)")));
            rebuilt = applySheet(text, rebuilt);
        }
        EXPECT_EQ(writeProject(rebuilt), writeProject(project));
    }
}

TEST(Sheets, ImportsThirdPartyTables) {
    SKIP_WITHOUT_SHARED_DIRECTORY();
    const std::filesystem::path directory = getSharedDirectory() / "corpus" / "tables";
    const Project creatures =
        applySheet(readSheetFile(directory / "arcade-roguelike" / "creatures.tsv"), makeSmallProject());
    ASSERT_EQ(creatures.entities.size(), 5U);
    const Entity& troll = *creatures.entities[1];
    EXPECT_TRUE(troll.id == "Troll" && troll.kind == EntityKind::Enemy && troll.health == 16 &&
                troll.damagePerSecond == 4);
    EXPECT_EQ(troll.stats, (NameMap<double>{{"challenge", 2}, {"defense", 1}, {"xp", 100}}));

    const Project spawns = applySheet(readSheetFile(directory / "survivespace" / "spawns.csv"), makeSmallProject());
    ASSERT_EQ(spawns.tables[0]->entries.size(), 12U);
    EXPECT_TRUE(spawns.tables[0]->entries[2].weight.getValue("") == 0.5 &&
                spawns.tables[0]->entries[5].count.getValue("") == Range(25, 25));
}

} // namespace
} // namespace warren
