/* Checks that this platform reproduces the stored hashes of levels and director events.
 * Usage: check_hashes TABLE [--print]. With --print it prints the table with the computed hashes. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <warren/warren.h>

enum { seedsPerRow = 20, maxPackBytes = 1 << 24, maxObjects = 1 << 16 };

static warren_error error;
static char buffer[maxPackBytes];
static warren_object spawns[maxObjects];

static void requireOk(warren_status status) {
    if (status != WARREN_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(2);
    }
}

static uint64_t mixHash(uint64_t hash, uint64_t value) {
    return (hash << 7 | hash >> 57) * 0x9E3779B97F4A7C15U + value;
}

/* Moves a player to each spawn point in turn, and removes one instance per event. */
static uint64_t hashPlaythrough(warren_context* context, warren_level level, uint64_t hash) {
    warren_director director;
    uint32_t count;
    requireOk(warren_read(context, level, WARREN_SPAWNS, spawns, maxObjects, &count, &error));
    requireOk(warren_direct(context, level, &director, &error));
    for (uint32_t spawn = 0; spawn < count && spawn < 300; ++spawn) {
        const warren_event* events;
        uint32_t eventCount;
        requireOk(warren_update(context, director, 0.3, spawns[spawn].position, 1, &events, &eventCount, &error));
        for (uint32_t index = 0; index < eventCount; ++index) {
            hash =
                mixHash(mixHash(hash, events[index].seed), (uint64_t)events[index].count * 2 + events[index].appears);
            requireOk(warren_remove(context, director, events[index].spawn, 1, &error));
        }
    }
    requireOk(warren_save(context, director, buffer, maxPackBytes, &count, &error));
    for (uint32_t index = 0; index < count; ++index)
        hash = mixHash(hash, (unsigned char)buffer[index]);
    return hash;
}

/* A seed that fails must fail on every platform, so it contributes a hash of 0. */
static void hashRow(const char* path, warren_settings settings, uint64_t* levelHash, uint64_t* playHash) {
    FILE* file = fopen(path, "rb");
    if (!file) {
        fprintf(stderr, "%s cannot be read.\n", path);
        exit(2);
    }
    warren_context* context = warren_create();
    warren_project project;
    requireOk(warren_load(context, buffer, fread(buffer, 1, maxPackBytes, file), &project, &error));
    fclose(file);
    int generatedCount = 0;
    for (uint64_t index = 0; index < seedsPerRow; ++index) {
        warren_level level;
        warren_level_info info = {0};
        settings.seed = index % 2 == 0 ? index : UINT64_MAX - index;
        if (warren_generate(context, project, &settings, &level, &error) == WARREN_OK) {
            requireOk(warren_describe_level(context, level, &info, &error));
            *playHash = generatedCount++ < 2 ? hashPlaythrough(context, level, *playHash) : *playHash;
        }
        *levelHash = mixHash(*levelHash, info.hash);
    }
    requireOk(generatedCount > 0 ? WARREN_OK : WARREN_NO_LEVEL);
    warren_destroy(context);
}

int main(int argc, char** argv) {
    FILE* table = argc > 1 ? fopen(argv[1], "r") : nullptr;
    const bool shouldPrint = argc > 2;
    char line[1024];
    char versionText[16];
    if (!table || !fgets(line, sizeof line, table) || sscanf(line, "generator %15s", versionText) != 1) {
        fputs("Usage: check_hashes TABLE [--print]. TABLE must start with a generator version line.\n", stderr);
        return 2;
    }
    const int version = (int)strtol(versionText, nullptr, 10);
    if (shouldPrint)
        printf("generator %d\n", (int)warren_generator_version());

    int rowCount = 0;
    int mismatchCount = 0;
    while (fgets(line, sizeof line, table)) {
        char path[256], recipe[64], difficulty[64], playerText[8], expected[64], actual[64];
        if (sscanf(line, "%255s %63s %63s %7s %63s", path, recipe, difficulty, playerText, expected) != 5)
            return 2;
        const int players = (int)strtol(playerText, nullptr, 10);
        warren_settings settings;
        warren_default_settings(&settings);
        settings.recipe = recipe;
        settings.difficulty = strcmp(difficulty, "-") == 0 ? nullptr : difficulty;
        settings.players = players;
        uint64_t levelHash = 0, playHash = 0;
        hashRow(path, settings, &levelHash, &playHash);
        snprintf(actual, sizeof actual, "%016" PRIx64 ":%016" PRIx64, levelHash, playHash);
        ++rowCount;
        mismatchCount += strcmp(actual, expected) != 0;
        if (shouldPrint || strcmp(actual, expected) != 0)
            printf("%s %s %s %d %s\n", path, recipe, difficulty, players, actual);
    }
    fclose(table);
    if (shouldPrint)
        return 0;
    printf("%d of %d rows match, for generator %d; this is generator %d.\n", rowCount - mismatchCount, rowCount,
           version, (int)warren_generator_version());
    if (mismatchCount > 0)
        puts("If the change is intended, run ./dev hashes. If no project changed, increment generatorVersion and add a "
             "line to docs/changelog.md first.");
    return mismatchCount == 0 && rowCount > 0 && version == warren_generator_version() ? 0 : 1;
}
